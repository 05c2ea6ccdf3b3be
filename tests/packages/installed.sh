#!/bin/bash
# CMake's find_package, with a kartwit that meson has installed and that has then been moved.
# shellcheck disable=SC2119 # build_host needs no options here
# shellcheck source=tests/packages/host.sh
. "$(dirname "$0")/host.sh"

install_and_move() {
    local prefix
    prefix=$(meson introspect --buildoptions "$ROOT/build" | jq -r '.[] | select(.name == "prefix") | .value')
    meson install -C "$ROOT/build" --no-rebuild --quiet --destdir "$PWD/staged"
    mv "staged$prefix" 'José 東'
    export CMAKE_PREFIX_PATH="$PWD/José 東"
}

# ask_for ARGUMENTS: makes the host give these to find_package.
ask_for() {
    rm -rf host build
    cp -R "$ROOT/examples/host" host
    sed -i "s/find_package(kartwit .*)/find_package(kartwit $1 REQUIRED)/" host/CMakeLists.txt
}

needs_the_shared_library() {
    readelf -d build/host >needs
    grep -q libkartwit needs
}

test_the_shared_library_is_the_default() {
    install_and_move
    build_host
    races_as_the_checkout_does build/host
    needs_the_shared_library
}

test_the_static_library_can_be_asked_for() {
    install_and_move
    ask_for 'COMPONENTS static'
    build_host
    races_as_the_checkout_does build/host
    ! needs_the_shared_library || fail 'the host is not static'
}

test_the_static_library_serves_when_it_is_the_only_one() {
    install_and_move
    find "$CMAKE_PREFIX_PATH" -name 'libkartwit.so*' -delete
    build_host
    races_as_the_checkout_does build/host
}

# is_refused ARGUMENTS REASON
is_refused() {
    ask_for "$1"
    expect 1 cmake -G Ninja -S host -B build
    contains err "$2"
}

test_versions_and_components_are_checked() {
    install_and_move
    for version in 1.0 "$VERSION EXACT" 0.9...2; do
        ask_for "$version"
        cmake -G Ninja -S host -B build
    done
    for version in 0.9 1.999 2 "1.0...<$VERSION"; do
        is_refused "$version" 'requested version'
    done
    is_refused 'COMPONENTS dynamic' "no component 'dynamic'"
}

run_tests
