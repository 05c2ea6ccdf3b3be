#!/bin/bash
# Leaves kartwit-VERSION.tgz, the npm package, in the empty folder that is its argument.
set -euo pipefail
HERE=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=src/packages/targets.sh
. "$HERE/../targets.sh"
out=$(cd "$1" && pwd)
package=$WORK/npm
library=$WORK/npm-wasm
# At -O2 the module is over 400 KB gzipped. Meson's own setting for size is clang's -Oz, which is much slower.
FLAGS=(-Os -msign-ext -mnontrapping-fptoint)

build_library() {
    describe_target wasm
    one_at_a_time wasm prepare_root wasm
    [ -f "$library/build.ninja" ] ||
        configure "$library" -Dtool=disabled -Dtests=disabled -Dexamples=disabled -Ddebug=false -Doptimization=2 \
            -Dc_args="${FLAGS[*]}" --cross-file "$WORK/wasm-root/cross.ini"
    ninja -C "$library" --quiet src/libkartwit.a >&2
}

# link_module FUNCTION...: the stack comes first, so that an overflow would trap instead of overwriting data. With at
# most 2 GB, no address is negative in JavaScript. Tests add their own callbacks to the table.
link_module() {
    "${TARGET_CC[@]}" -std=c11 -Wall -Wextra -Werror "${FLAGS[@]}" -I"$ROOT/include" -c "$HERE/bridge.c" \
        -o "$library/bridge.o"
    "${TARGET_CC[@]}" -mexec-model=reactor "${@/#/-Wl,--export=}" -Wl,--export=malloc,--export=free \
        -Wl,--stack-first,-z,stack-size=$((1 << 20)),--max-memory=$((1 << 31)),--export-table,--growable-table \
        -Wl,--strip-all \
        "$library/bridge.o" "$library/src/libkartwit.a" "$WORK/wasm-root/libyaml.a" -o "$library/linked.wasm"
    wasm-opt -O2 --zero-filled-memory --low-memory-unused --enable-sign-ext --enable-nontrapping-float-to-int \
        "$library/linked.wasm" -o "$package/kartwit.wasm"
}

copy_licences() {
    mkdir "$package/licences"
    cp "$ROOT/LICENSE" "$package"
    cp "$WORK/sources/libyaml/License" "$package/licences/libyaml.txt"
    cp /usr/share/doc/libcglm-dev/copyright "$package/licences/cglm.txt"
    cp /usr/share/doc/wasi-libc/copyright "$package/licences/wasi-libc.txt"
}

install_missing "${BUILD_NEEDS[@]}" xz-utils=xz binaryen=wasm-opt nodejs=node npm=npm >&2
build_library

mkdir -p "$package"
find "$package" -mindepth 1 -maxdepth 1 ! -name node_modules -exec rm -r {} +
cp -R "$HERE"/{lib,package.json,tsconfig.json,README.md} "$package"
cp -R "$ROOT/examples/canvas" "$package/example"
copy_licences
functions=$(node "$HERE/generator/generate.js" "$ROOT/include" "$package/lib")
# shellcheck disable=SC2086 # a list of names
link_module $functions

cd "$package"
npm install --no-audit --no-fund --no-package-lock --prefer-offline --silent >&2
node_modules/.bin/tsc >&2
npm pkg set version="$VERSION"
npm pkg delete devDependencies
npm pack --silent --pack-destination "$out" >/dev/null
