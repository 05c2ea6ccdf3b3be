# shellcheck shell=bash
# Sourced by each part's build.sh: builds the library for each platform once, for all the parts that need it.
#
#     target_library TARGET [NINJA_TARGET...]
#
# TARGET is linux, windows, wasm or aarch64. It leaves $WORK/TARGET/src/libkartwit.a, and the part of libyaml that
# the library uses as $WORK/TARGET-root/libyaml.a. Both can be linked into a shared library.

# shellcheck source=tests/prepare.sh
. "$(dirname "${BASH_SOURCE[0]}")/../../tests/prepare.sh"

WORK=${KARTWIT_PACKAGES_WORK:-$ROOT/build-packages}
# shellcheck disable=SC2034 # for the scripts that source this one
VERSION=$(sed -n "s/^  version: '\(.*\)',/\1/p" "$ROOT/meson.build")

# fetch_source PACKAGE: unpacks the upstream source of a Debian package as $WORK/sources/PACKAGE. The lists of sources
# are fetched into our own folder, which leaves the system's as they are.
fetch_source() {
    local apt=$WORK/apt unpacked=$WORK/sources/$1.part
    [ ! -d "$WORK/sources/$1" ] || return 0
    mkdir -p "$apt/lists/partial" "$apt/cache" "$apt/none" "$unpacked" || return 1
    # shellcheck disable=SC2016 # these are apt's variables
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Component: main' \
        "Codename: $(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" | head -n 1 >"$apt/sources.list"
    local options=(-qq -o Dir::Etc::SourceList="$apt/sources.list" -o Dir::Etc::SourceParts="$apt/none"
        -o Dir::State::Lists="$apt/lists" -o Dir::Cache="$apt/cache" -o APT::Sandbox::User="$(id -un)")
    (cd "$apt" && apt-get "${options[@]}" update && apt-get "${options[@]}" source --download-only "$1") >&2 &&
        tar -xf "$apt/$1"_*.orig.tar.*z -C "$unpacked" --strip-components=1 &&
        mv "$unpacked" "$WORK/sources/$1"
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
    esac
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
        "pkgconfig = 'pkg-config'" '[properties]' "pkg_config_libdir = '$root'" '[host_machine]' \
        "system = '$TARGET_SYSTEM'" "cpu_family = '$TARGET_CPU'" "cpu = '$TARGET_CPU'" "endian = 'little'" \
        >"$root/cross.ini"
}

target_library() {
    local target=$1
    shift
    install_missing "${BUILD_NEEDS[@]}" xz-utils=xz >&2 && describe_target "$target" && prepare_root "$target" || return 1
    [ -f "$WORK/$target/build.ninja" ] ||
        configure "$WORK/$target" -Dtool=disabled -Dtests=disabled -Dexamples=disabled -Ddebug=false \
            -Doptimization=2 --cross-file "$WORK/$target-root/cross.ini" || return 1
    ninja -C "$WORK/$target" --quiet src/libkartwit.a "$@" >&2
}
