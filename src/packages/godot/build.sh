#!/bin/bash
# Fills OUT with addons/kartwit, the Godot add-on.
#
#     src/packages/godot/build.sh OUT [PLATFORM...]
#
# A platform is linux, windows or host. The default is the first two, or on macOS the last, which builds for this
# machine with its own compiler and libyaml.
set -euo pipefail
HERE=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=src/packages/godot/find_godot.sh
. "$HERE/find_godot.sh"

addon=${1:?usage: src/packages/godot/build.sh OUT [PLATFORM...]}/addons/kartwit
shift
if [ $# -eq 0 ] && [ "$(uname)" = Darwin ]; then
    set -- host
elif [ $# -eq 0 ]; then
    set -- linux windows
fi

FLAGS=(-std=c11 -O2 -fvisibility=hidden -shared -I"$ROOT/include" -isystem "$WORK/godot")
# Godot links its own libraries, so ours keeps its names to itself.
LINUX_FLAGS=(-fPIC -s '-Wl,--exclude-libs,ALL' '-Wl,--no-undefined' -lm)

# The engine writes its own interface's header.
write_header() {
    [ ! -s "$WORK/godot/gdextension_interface.h" ] || return 0
    find_godot
    mkdir -p "$WORK/godot"
    (cd "$WORK/godot" && "$GODOT" --headless --quiet --dump-gdextension-interface)
}

# copy_licence NAME PKG_CONFIG_NAME: Homebrew keeps it in the package's prefix, and Debian with the documents.
copy_licence() {
    local prefix licence
    prefix=$(pkg-config --variable=prefix "$2")
    for licence in "$prefix"/{License,LICENSE,"share/doc/lib${1#lib}-dev/copyright"}; do
        [ ! -f "$licence" ] || { cp "$licence" "$addon/licences/$1.txt" && return; }
    done
    echo "The licence of $1 is not in $prefix. Put it in $addon/licences before you ship the add-on." >&2
}

build_cross() {
    target_library "$1"
    cp "$WORK/sources/libyaml/License" "$addon/licences/libyaml.txt"
    cp /usr/share/doc/libcglm-dev/copyright "$addon/licences/cglm.txt"
    local parts=("$HERE"/core/*.c "$WORK/$1/src/libkartwit.a" "$WORK/$1-root/libyaml.a")
    if [ "$1" = windows ]; then
        cp /usr/share/doc/mingw-w64-common/copyright "$addon/licences/mingw-w64.txt"
        "${TARGET_CC[@]}" "${FLAGS[@]}" "${parts[@]}" -s -static -o "$addon/bin/kartwit.windows.x86_64.dll"
    else
        "${TARGET_CC[@]}" "${FLAGS[@]}" "${parts[@]}" "${LINUX_FLAGS[@]}" -o "$addon/bin/libkartwit.linux.$TARGET_CPU.so"
    fi
}

build_host() {
    local name=libkartwit.macos.dylib
    [ "$(uname)" = Darwin ] || name=libkartwit.linux.$(uname -m).so
    configure "$WORK/host" -Dtool=disabled -Dtests=disabled -Dexamples=disabled -Ddebug=false -Doptimization=2
    ninja -C "$WORK/host" --quiet src/libkartwit.a >&2
    copy_licence libyaml yaml-0.1
    copy_licence cglm cglm
    local yaml
    yaml=$(pkg-config --variable=libdir yaml-0.1)/libyaml.a
    # Debian's static libyaml cannot go into a shared library.
    [ "$(uname)" = Darwin ] || yaml=-lyaml
    "${CC:-cc}" "${FLAGS[@]}" -fPIC "$HERE"/core/*.c "$WORK/host/src/libkartwit.a" "$yaml" -lm -o "$addon/bin/$name"
}

write_header
mkdir -p "$addon/bin" "$addon/licences"
cp -R "$HERE/addon/." "$addon"
sed "s/@VERSION@/$VERSION/" "$HERE/addon/README.md" >"$addon/README.md"
cp "$ROOT/LICENSE" "$addon/LICENSE"
for platform in "$@"; do
    if [ "$platform" = host ]; then
        build_host
    else
        build_cross "$platform"
    fi
done
