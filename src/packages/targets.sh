# shellcheck shell=bash
# Sourced by each part's build.sh: builds the library for each platform once, for all the parts that need it.
#
#     target_library TARGET [NINJA_TARGET...]
#
# TARGET is linux, windows, wasm, aarch64 or x86. It leaves $WORK/TARGET/src/libkartwit.a, and the part of libyaml that
# the library uses as $WORK/TARGET-root/libyaml.a. Both can be linked into a shared library. Scripts may call it side
# by side.

# shellcheck source=tests/prepare.sh
. "$(dirname "${BASH_SOURCE[0]}")/../../tests/prepare.sh"

WORK=${KARTWIT_PACKAGES_WORK:-$ROOT/build-packages}
# shellcheck disable=SC2034 # for the scripts that source this one
VERSION=$(sed -n "s/^  version: '\(.*\)',/\1/p" "$ROOT/meson.build")

# one_at_a_time NAME COMMAND...: runs the command once no other script is running one under that name.
one_at_a_time() {
    mkdir -p "$WORK" && { flock 9 && "${@:2}" 9>&-; } 9>"$WORK/$1.lock"
}

# The lists of sources are fetched into our own folder, which leaves the system's as they are.
unpack_source() {
    local apt=$WORK/apt unpacked=$WORK/sources/$1.part
    [ ! -d "$WORK/sources/$1" ] || return 0
    install_missing dpkg-dev=dpkg-source patch=patch xz-utils=xz >&2 || return 1
    rm -rf "$unpacked" "$apt/$1"_*
    mkdir -p "$apt/lists/partial" "$apt/cache" "$apt/none" "$WORK/sources" || return 1
    # shellcheck disable=SC2016 # these are apt's variables
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Component: main' \
        "Codename: $(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" | head -n 1 >"$apt/sources.list"
    local options=(-qq -o Dir::Etc::SourceList="$apt/sources.list" -o Dir::Etc::SourceParts="$apt/none"
        -o Dir::State::Lists="$apt/lists" -o Dir::Cache="$apt/cache" -o APT::Sandbox::User="$(id -un)")
    (cd "$apt" && apt-get "${options[@]}" update && apt-get "${options[@]}" source --download-only "$1") >&2 &&
        dpkg-source -q --no-check --no-copy -x "$apt/$1"_*.dsc "$unpacked" >&2 &&
        mv "$unpacked" "$WORK/sources/$1"
}

# fetch_source PACKAGE: unpacks the source of a Debian package, with Debian's fixes, as $WORK/sources/PACKAGE.
fetch_source() {
    one_at_a_time sources unpack_source "$1"
}

# describe_target TARGET: installs its toolchain, and sets TARGET_CC (an array), TARGET_AR, TARGET_SYSTEM and TARGET_CPU.
describe_target() {
    case $1 in
    linux)
        TARGET_CC=(gcc) TARGET_AR=ar TARGET_SYSTEM=linux TARGET_CPU=$(uname -m)
        ;;
    aarch64)
        TARGET_CC=(aarch64-linux-gnu-gcc) TARGET_AR=aarch64-linux-gnu-ar TARGET_SYSTEM=linux TARGET_CPU=aarch64
        install_missing gcc-aarch64-linux-gnu=aarch64-linux-gnu-gcc \
            libc6-dev-arm64-cross=/usr/aarch64-linux-gnu/include/stdio.h >&2
        ;;
    x86)
        TARGET_CC=(i686-linux-gnu-gcc) TARGET_AR=i686-linux-gnu-ar TARGET_SYSTEM=linux TARGET_CPU=x86
        install_missing gcc-i686-linux-gnu=i686-linux-gnu-gcc libc6-dev-i386-cross=/usr/i686-linux-gnu/include/stdio.h >&2
        ;;
    windows)
        TARGET_CC=(x86_64-w64-mingw32-gcc) TARGET_AR=x86_64-w64-mingw32-ar TARGET_SYSTEM=windows TARGET_CPU=x86_64
        install_missing gcc-mingw-w64-x86-64-win32=x86_64-w64-mingw32-gcc >&2
        ;;
    wasm)
        TARGET_CC=(clang --target=wasm32-wasi) TARGET_AR=llvm-ar TARGET_SYSTEM=wasi TARGET_CPU=wasm32
        install_missing clang=clang lld=wasm-ld llvm=llvm-ar wasi-libc=/usr/lib/wasm32-wasi/libc.a \
            libclang-rt-dev-wasm32=/usr/share/doc/libclang-rt-dev-wasm32 >&2
        ;;
    *)
        echo "There is no target named '$1'." >&2
        return 1
        ;;
    esac || return 1
    ! command -v ccache >/dev/null || TARGET_CC=(ccache "${TARGET_CC[@]}")
}

# prepare_root TARGET: libyaml, cglm's headers and a cross file, in $WORK/TARGET-root. Debian has no libyaml for the
# other platforms, and the machine's own include folder must stay out of a cross build.
prepare_root() {
    local root=$WORK/$1-root yaml=$WORK/sources/libyaml part pic=(-fPIC)
    [ ! -f "$root/cross.ini" ] || return 0
    [ "$TARGET_SYSTEM" = linux ] || pic=()
    fetch_source libyaml && mkdir -p "$root" || return 1
    for part in api reader scanner parser; do
        "${TARGET_CC[@]}" -O2 -w "${pic[@]}" -fvisibility=hidden -DYAML_DECLARE_STATIC \
            -DYAML_VERSION_{MAJOR,MINOR,PATCH}=0 -DYAML_VERSION_STRING='"0"' -I"$yaml/include" \
            -c "$yaml/src/$part.c" -o "$root/$part.o" || return 1
    done
    "$TARGET_AR" rcs "$root/libyaml.a" "$root"/*.o || return 1
    ln -sfn "$(pkg-config --variable=includedir cglm)/cglm" "$root/cglm"
    printf 'Name: cglm\nDescription:\nVersion: %s\nCflags: -I%s\n' "$(pkg-config --modversion cglm)" "$root" \
        >"$root/cglm.pc"
    printf 'Name: yaml\nDescription:\nVersion: 0\nCflags: -DYAML_DECLARE_STATIC -I%s\nLibs: -L%s -lyaml\n' \
        "$yaml/include" "$root" >"$root/yaml-0.1.pc"
    printf '%s\n' '[binaries]' "c = [$(printf "'%s'," "${TARGET_CC[@]}")]" "ar = '$TARGET_AR'" \
        "windres = '${TARGET_AR%ar}windres'" "pkgconfig = 'pkg-config'" '[properties]' \
        "pkg_config_libdir = '$root'" '[host_machine]' \
        "system = '$TARGET_SYSTEM'" "cpu_family = '$TARGET_CPU'" "cpu = '$TARGET_CPU'" "endian = 'little'" \
        >"$root/cross.ini"
}

# build_target TARGET NINJA_TARGET...: for a caller that has called describe_target, and holds the target's lock.
build_target() {
    prepare_root "$1" || return 1
    [ -f "$WORK/$1/build.ninja" ] ||
        configure "$WORK/$1" -Dtool=disabled -Dtests=disabled -Dexamples=disabled -Ddebug=false \
            -Doptimization=2 --cross-file "$WORK/$1-root/cross.ini" || return 1
    local log
    log=$(ninja -C "$WORK/$1" --quiet "${@:2}" 2>&1) && return 0
    echo "$log" >&2
    return 1
}

# target_files TARGET NINJA_TARGET...: as target_library, but it builds only what is named.
target_files() {
    install_missing "${BUILD_NEEDS[@]}" >&2 && describe_target "$1" && one_at_a_time "$1" build_target "$@"
}

target_library() {
    target_files "$1" src/libkartwit.a "${@:2}"
}
