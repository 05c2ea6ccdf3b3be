#!/bin/bash
# Fills the folder OUT with the tool and the library for 64-bit Windows, built with mingw-w64.
set -euo pipefail
HERE=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=src/packages/targets.sh
. "$HERE/../targets.sh"
OUT=$1
BUILD=$WORK/windows
LIBRARIES=$WORK/windows-root
MINGW=x86_64-w64-mingw32

# static_library PC_NAME SOURCE_FLAGS USER_FLAGS SOURCE...: builds a library that Debian does not have for Windows.
static_library() {
    local name=$1 source objects=() flags
    read -ra flags <<<"$2 $3"
    for source in "${@:4}"; do
        objects+=("$LIBRARIES/$name-${source##*/}.obj")
        "${TARGET_CC[@]}" -O2 -w "${flags[@]}" -c "$source" -o "${objects[-1]}" || return 1
    done
    "$TARGET_AR" rcs "$LIBRARIES/$name.a" "${objects[@]}" &&
        printf 'Name: %s\nDescription:\nVersion: 0\nCflags: %s\nLibs: %s\n' "$name" "$3" "$LIBRARIES/$name.a" \
            >"$LIBRARIES/$name.pc"
}

# The tool joins the library's own build, so that the library is compiled once for every package.
enable_tool() {
    local expat=$WORK/sources/expat/expat/lib cjson=$WORK/sources/cjson
    [ ! -f "$BUILD/has-tool" ] || return 0
    fetch_source expat && fetch_source cjson && ln -sfn "$cjson" "$LIBRARIES/cjson" || return 1
    printf '#define %s\n' 'BYTEORDER 1234' 'XML_CONTEXT_BYTES 1024' XML_{DTD,NS,GE}' 1' >"$LIBRARIES/expat_config.h"
    printf 'Name: zlib\nDescription:\nVersion: 0\nLibs: /usr/%s/lib/libz.a\n' "$MINGW" >"$LIBRARIES/zlib.pc"
    static_library expat "-I$LIBRARIES" "-DXML_STATIC -I$expat" "$expat"/xml{parse,role,tok}.c &&
        static_library libcjson -std=c99 "-DCJSON_HIDE_SYMBOLS -I$cjson" "$cjson/cJSON.c" &&
        configure "$BUILD" -Dtool=enabled && touch "$BUILD/has-tool"
}

copy_tool() {
    "$MINGW-strip" "$BUILD/kartwit.exe" -o "$OUT/kartwit.exe"
    mkdir "$OUT/behaviours"
    cp -R "$ROOT"/behaviours/{*.yaml,directors} "$OUT/behaviours"
}

# Visual Studio's linker wants an import library in its own format, which LLVM writes.
copy_library() {
    mkdir "$OUT/lib"
    "$MINGW-gcc" -shared -s -o "$OUT/kartwit.dll" -Wl,--output-def,"$BUILD/kartwit.def" \
        -Wl,--whole-archive "$BUILD/src/libkartwit.a" -Wl,--no-whole-archive "$LIBRARIES/libyaml.a"
    llvm-dlltool -m i386:x86-64 -D kartwit.dll -d "$BUILD/kartwit.def" -l "$OUT/lib/kartwit.lib"
    cp -R "$ROOT/include" "$OUT"
    mkdir -p "$OUT/lib/cmake/kartwit"
    cp "$HERE/kartwit-config.cmake" "$OUT/lib/cmake/kartwit"
    sed "s/@VERSION@/$VERSION/; s/@POINTER_BYTES@/8/" "$HERE/../cmake/kartwit-config-version.cmake.in" \
        >"$OUT/lib/cmake/kartwit/kartwit-config-version.cmake"
}

copy_notices() {
    local licences=$OUT/licences
    mkdir "$licences"
    cp "$ROOT/LICENSE" "$licences/kartwit.txt"
    cp "$WORK/sources/libyaml/License" "$licences/libyaml.txt"
    cp "$WORK/sources/expat/expat/COPYING" "$licences/expat.txt"
    cp "$WORK/sources/cjson/LICENSE" "$licences/cjson.txt"
    cp /usr/share/doc/libcglm-dev/copyright "$licences/cglm.txt"
    cp /usr/share/doc/libz-mingw-w64-dev/copyright "$licences/zlib.txt"
    cp /usr/share/doc/mingw-w64-common/copyright "$licences/mingw-w64.txt"
    sed "s/@VERSION@/$VERSION/" "$HERE/README.md" >"$OUT/README.md"
}

install_missing libz-mingw-w64-dev="/usr/$MINGW/lib/libz.a" llvm=llvm-dlltool >&2
target_library windows
one_at_a_time windows enable_tool
target_files windows kartwit.exe
copy_tool
one_at_a_time windows copy_library
copy_notices
