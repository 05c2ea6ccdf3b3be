#!/bin/bash
# Builds the amalgamation and the Windows package, and tries them and an installed kartwit as a user would, outside the
# checkout. It uses what tests/run.sh has built.
#
#     tests/packages/check.sh [CHECK...]    all the checks below, or those named
#
# shellcheck disable=SC2317 # the checks are called by name
set -uo pipefail
HERE=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=src/packages/targets.sh
. "$HERE/../../src/packages/targets.sh"
# shellcheck source=tests/support/wine.sh
. "$ROOT/tests/support/wine.sh"

CHECKS=(lint amalgamation installed windows)
PACKAGES=$(mktemp -d)
export PACKAGES
trap 'rm -rf "$PACKAGES"' EXIT

lint() {
    local source=$ROOT/src/packages/amalgamation
    install_missing flake8=flake8 mypy=mypy && flake8 --max-line-length 120 "$source" "$HERE" &&
        mypy --strict --cache-dir /dev/null "$source"
}

amalgamation() {
    install_missing cmake=cmake clang=clang binutils=objdump qemu-user=qemu-aarch64 &&
        describe_target windows && target_library aarch64 && target_files x86 src/sim/libsim.a &&
        "$ROOT/src/packages/build.sh" "$PACKAGES" amalgamation >/dev/null &&
        PYTHONPATH=$ROOT/src/packages/amalgamation python3 -B "$HERE/renaming_test.py" &&
        X86_SIM=$WORK/x86/src/sim/libsim.a CGLM=$WORK/x86-root ARM=$WORK/aarch64 bash "$HERE/amalgamation.sh"
}

installed() {
    install_missing cmake=cmake && bash "$HERE/installed.sh"
}

# The tool's own tests are those that meson runs with it.
windows_tests() {
    local script scripts status=0
    mapfile -t scripts < <(meson introspect --tests "$ROOT/build" |
        jq -r '.[] | select(.name | startswith("tool_")) | .cmd[-1] | select(endswith(".sh"))')
    [ "${#scripts[@]}" -gt 0 ] || return 1
    for script in "$HERE/windows.sh" "${scripts[@]}"; do
        echo "# ${script#"$ROOT/"}"
        KARTWIT=$PACKAGES/windows/kartwit.exe timeout 1200 bash "$script" </dev/null || status=1
    done
    return "$status"
}

windows() {
    install_missing cmake=cmake bsdutils=script "${TEST_NEEDS[@]}" &&
        "$ROOT/src/packages/build.sh" "$PACKAGES" windows >/dev/null &&
        with_wine windows_tests
}

[ $# -gt 0 ] || set -- "${CHECKS[@]}"
failed=()
for name in "$@"; do
    [[ " ${CHECKS[*]} " == *" $name "* ]] || { echo "No check is called '$name'; name some of: ${CHECKS[*]}" >&2 && exit 2; }
    echo "# $name"
    "$name" || failed+=("$name")
done
[ "${#failed[@]}" -eq 0 ] || { echo "Failed: ${failed[*]}" && exit 1; }
