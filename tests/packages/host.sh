# shellcheck shell=bash
# Sourced by the tests of the packages, which check.sh runs.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "${BASH_SOURCE[0]}")/../cli/harness.sh"

VERSION=$("$ROOT/build/kartwit" --version | cut -d ' ' -f 2)

# races_as_the_checkout_does COMMAND...: examples/host, however it was built, prints the same results.
races_as_the_checkout_does() {
    "$ROOT/build/examples/host_example" >expected
    contains expected '4. car'
    "$@" | tr -d '\r' | diff expected -
}

# build_host OPTION...: builds a copy of examples/host with CMake, in the folder `build`. A test may have made the copy.
build_host() {
    [ -d host ] || cp -R "$ROOT/examples/host" host
    cmake -G Ninja -S host -B build -Werror=dev "$@"
    cmake --build build
}

# has_notices FOLDER LICENCE...
has_notices() {
    contains "$1/README.md" "kartwit $VERSION"
    local licence
    for licence in "${@:2}"; do
        grep -qi 'copyright' "$1/$licence"
    done
}
