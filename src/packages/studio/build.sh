#!/bin/bash
# Builds the studio into the folder OUT: one page that holds its engine, its scripts and its licences.
set -euo pipefail
# shellcheck source=src/packages/studio/engine.sh
. "$(dirname "$0")/engine.sh"

make_engine engine.wasm
install_node_packages "$ROOT/src/studio"
node "$ROOT/src/studio/bundle.js" "$1" "$VERSION" "$WORK/studio/engine.wasm" \
    "kartwit=$ROOT/LICENSE" "libyaml=$WORK/sources/libyaml/License" "cJSON=$WORK/sources/cjson/LICENSE" \
    cglm=/usr/share/doc/libcglm-dev/copyright wasi-libc=/usr/share/doc/wasi-libc/copyright
sed "s/@VERSION@/$VERSION/" "$ROOT/src/packages/studio/README.txt" >"$1/README.txt"
