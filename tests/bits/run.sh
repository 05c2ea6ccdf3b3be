#!/bin/bash
# Checks that every compiler and platform gives the hash in pinned.txt.
#
#     tests/bits/run.sh [BUILD...]    all the builds below, or those named
#     tests/bits/run.sh --renew       pins the hash anew, after a change to how racers drive
#
# shellcheck disable=SC2317 # the builds are called by name
set -uo pipefail
# shellcheck source=src/packages/targets.sh
. "$(dirname "$0")/../../src/packages/targets.sh"
# shellcheck source=tests/support/wine.sh
. "$ROOT/tests/support/wine.sh"
cd "$ROOT" || exit 1

BITS=$ROOT/build-bits
PINNED=tests/bits/pinned.txt
BUILDS=(gcc_debug gcc_fast_math clang_debug_threads clang_release aarch64 x86 windows)

# build NAME COMPILER 'HOST FLAGS' MESON_OPTION...: the library, the reference game, and race.c as their host.
build() {
    local folder=$BITS/$1 compiler=$2 host_flags=$3 source
    shift 3
    configure "$folder" -Dtool=disabled -Dtests=disabled -Dexamples=disabled -Ddebug=false "$@" &&
        ninja -C "$folder" --quiet src/libkartwit.a src/sim/libsim.a >&2 || return 1
    # The host reads the library's private headers, which refuse -ffast-math. It gets that flag when it is linked,
    # which is how the flag reaches a library: by code that sets flush-to-zero for the whole program.
    for source in tests/bits/race.c src/cli/pool.c; do
        # shellcheck disable=SC2046,SC2086 # lists of flags
        "$compiler" -Iinclude -Isrc $host_flags -fno-fast-math $(pkg-config --cflags-only-I cglm) -c "$source" \
            -o "$folder/${source##*/}.o" || return 1
    done
    # shellcheck disable=SC2046,SC2086
    "$compiler" $host_flags "$folder"/{race,pool}.c.o -o "$folder/race.exe" "$folder/src/sim/libsim.a" \
        "$folder/src/libkartwit.a" $(pkg-config --libs yaml-0.1) -lm
}

gcc_debug() {
    CC=gcc build gcc-debug gcc -pthread -Doptimization=0 && "$BITS/gcc-debug/race.exe"
}

# As a game's own flags reach the library when it is a subproject.
gcc_fast_math() {
    local flags='-ffast-math -march=native'
    CC=gcc build gcc-fast-math gcc "-O2 $flags -pthread" -Doptimization=3 -Dc_args="$flags" &&
        "$BITS/gcc-fast-math/race.exe"
}

# Under ThreadSanitizer, which cannot cope with the widest address randomisation of some kernels.
clang_debug_threads() {
    local plain=(setarch -R) folder=$BITS/clang-debug
    "${plain[@]}" true 2>/dev/null || plain=(env)
    CC=clang build clang-debug clang '-fsanitize=thread -pthread' -Doptimization=0 -Db_sanitize=thread \
        -Db_lundef=false || return 1
    # shellcheck disable=SC2046 # a list of flags
    clang -fsanitize=thread -pthread -Iinclude -Isrc tests/bits/sharing.c "$folder/pool.c.o" -o "$folder/sharing.exe" \
        "$folder/src/sim/libsim.a" "$folder/src/libkartwit.a" $(pkg-config --cflags-only-I cglm) \
        $(pkg-config --libs yaml-0.1) -lm &&
        TSAN_OPTIONS=halt_on_error=1 "${plain[@]}" "$folder/sharing.exe" &&
        TSAN_OPTIONS=halt_on_error=1 "${plain[@]}" "$folder/race.exe"
}

clang_release() {
    CC=clang build clang-release clang '-O2 -ffast-math -pthread' -Doptimization=3 -Dc_args=-march=native &&
        "$BITS/clang-release/race.exe"
}

# cross TARGET HOST_FLAG...: race.c as the host of the very library that the packages for that platform hold.
cross() {
    local target=$1
    shift
    target_library "$target" src/sim/libsim.a && mkdir -p "$BITS/$target" &&
        "${TARGET_CC[@]}" -static "$@" -Iinclude -Isrc -I"$WORK/$target-root" tests/bits/race.c src/cli/pool.c \
            -o "$BITS/$target/race.exe" "$WORK/$target"/src/{sim/libsim.a,libkartwit.a} "$WORK/$target-root/libyaml.a" -lm
}

aarch64() {
    install_missing qemu-user=qemu-aarch64 >&2 && cross aarch64 -pthread && qemu-aarch64 "$BITS/aarch64/race.exe"
}

# The compiler's own choice is x87 maths, which meson overrides.
x86() {
    cross x86 -pthread -msse2 -mfpmath=sse && "$BITS/x86/race.exe"
}

windows() {
    cross windows && with_wine wine "$BITS/windows/race.exe" | tr -d '\r'
}

install_missing "${BUILD_NEEDS[@]}" || exit 1
if [ "${1:-}" = --renew ]; then
    hash=$(gcc_debug) && echo "$hash" >"$PINNED" && echo "Pinned $hash in $PINNED"
    exit
fi

install_missing clang=clang libclang-rt-dev=/usr/share/doc/libclang-rt-dev || exit 1
[ $# -gt 0 ] || set -- "${BUILDS[@]}"
status=0
for name in "$@"; do
    [[ " ${BUILDS[*]} " == *" $name "* ]] || { echo "No build is called '$name'; name some of: ${BUILDS[*]}" >&2; exit 2; }
    echo "$name" >&2
    started=$SECONDS
    if hash=$("$name") && [ "$hash" = "$(cat "$PINNED")" ]; then
        echo "$name: $hash, as pinned ($((SECONDS - started)) s)"
    else
        echo "$name: FAILED with ${hash:-no hash}, where $(cat "$PINNED") is pinned"
        status=1
    fi
done
[ "$status" -eq 0 ] || echo "If all builds agree and racers were meant to drive differently: tests/bits/run.sh --renew"
exit "$status"
