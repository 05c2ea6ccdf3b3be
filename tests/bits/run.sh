#!/bin/bash
# Checks that every compiler and platform gives the hash in pinned.txt.
#
#     tests/bits/run.sh [BUILD...]    all the builds below, or those named
#     tests/bits/run.sh --renew       pins the hash anew, after a change to how racers drive
#
# shellcheck disable=SC2317 # the builds are called by name
set -uo pipefail
# shellcheck source=tests/prepare.sh
. "$(dirname "$0")/../prepare.sh"
cd "$ROOT" || exit 1

WORK=$ROOT/build-bits
PINNED=tests/bits/pinned.txt
BUILDS=(gcc_debug gcc_fast_math clang_debug_threads clang_release aarch64 windows)

# build NAME COMPILER 'HOST FLAGS' MESON_OPTION...: the library, the reference game, and race.c as their host.
build() {
    local folder=$WORK/$1 compiler=$2 host_flags=$3 source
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
    CC=gcc build gcc-debug gcc -pthread -Doptimization=0 && "$WORK/gcc-debug/race.exe"
}

# As a game's own flags reach the library when it is a subproject.
gcc_fast_math() {
    local flags='-ffast-math -march=native'
    CC=gcc build gcc-fast-math gcc "-O2 $flags -pthread" -Doptimization=3 -Dc_args="$flags" &&
        "$WORK/gcc-fast-math/race.exe"
}

# Under ThreadSanitizer, which cannot cope with the widest address randomisation of some kernels.
clang_debug_threads() {
    local plain=(setarch -R) folder=$WORK/clang-debug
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
        "$WORK/clang-release/race.exe"
}

# Debian has no libyaml for Windows, so both cross builds compile its source package. The lists of sources are
# fetched into our own folder, which leaves the system's as they are.
fetch_libyaml() {
    local apt=$WORK/apt
    [ ! -d "$WORK/libyaml" ] || return 0
    mkdir -p "$apt/lists/partial" "$apt/cache" "$apt/none" "$apt/unpacked" || return 1
    # shellcheck disable=SC2016 # these are apt's variables
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Component: main' \
        "Codename: $(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" | head -n 1 >"$apt/sources.list"
    local options=(-qq -o Dir::Etc::SourceList="$apt/sources.list" -o Dir::Etc::SourceParts="$apt/none"
        -o Dir::State::Lists="$apt/lists" -o Dir::Cache="$apt/cache" -o APT::Sandbox::User="$(id -un)")
    (cd "$apt" && apt-get "${options[@]}" update && apt-get "${options[@]}" source --download-only libyaml) >&2 &&
        tar -xf "$apt"/libyaml_*.orig.tar.* -C "$apt/unpacked" --strip-components=1 &&
        mv "$apt/unpacked" "$WORK/libyaml"
}

# cross NAME TRIPLET SYSTEM CPU 'HOST FLAGS'
cross() {
    local root=$WORK/$1-root part
    fetch_libyaml && mkdir -p "$root" || return 1
    for part in api reader scanner parser; do
        "$2-gcc" -O1 -DYAML_DECLARE_STATIC -DYAML_VERSION_{MAJOR,MINOR,PATCH}=0 -DYAML_VERSION_STRING='"0"' \
            -I"$WORK/libyaml/include" -c "$WORK/libyaml/src/$part.c" -o "$root/$part.o" || return 1
    done
    "$2-ar" rcs "$root/libyaml.a" "$root"/*.o || return 1
    # The machine's own include folder must stay out of a cross build.
    ln -sfn "$(pkg-config --variable=includedir cglm)/cglm" "$root/cglm"
    printf 'Name: cglm\nDescription:\nVersion: %s\nCflags: -I%s\n' "$(pkg-config --modversion cglm)" "$root" \
        >"$root/cglm.pc"
    printf 'Name: yaml\nDescription:\nVersion: 0\nCflags: -DYAML_DECLARE_STATIC -I%s\nLibs: -L%s -lyaml\n' \
        "$WORK/libyaml/include" "$root" >"$root/yaml-0.1.pc"
    printf '%s\n' '[binaries]' "c = '$2-gcc'" "ar = '$2-ar'" "strip = '$2-strip'" "pkgconfig = 'pkg-config'" \
        '[host_machine]' "system = '$3'" "cpu_family = '$4'" "cpu = '$4'" "endian = 'little'" >"$root/cross.ini"
    PKG_CONFIG_LIBDIR=$root build "$1" "$2-gcc" "-static $5" -Doptimization=2 \
        --cross-file "$root/cross.ini"
}

aarch64() {
    install_missing gcc-aarch64-linux-gnu=aarch64-linux-gnu-gcc qemu-user=qemu-aarch64 \
        libc6-dev-arm64-cross=/usr/aarch64-linux-gnu/include/stdio.h >&2 &&
        cross aarch64 aarch64-linux-gnu linux aarch64 -pthread && qemu-aarch64 "$WORK/aarch64/race.exe"
}

windows() {
    install_missing gcc-mingw-w64-x86-64-win32=x86_64-w64-mingw32-gcc wine=wine wine64=/usr/lib/wine/wine64 >&2 &&
        cross windows x86_64-w64-mingw32 windows x86_64 '' &&
        WINEPREFIX=$WORK/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' \
            wine "$WORK/windows/race.exe" 2> >(grep 'thread\|race' >&2) | tr -d '\r'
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
