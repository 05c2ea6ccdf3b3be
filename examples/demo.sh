#!/bin/bash
# Installs what is missing, builds the tool as build/kartwit and runs a race. Arguments go to `kartwit race`.
set -euo pipefail
# shellcheck source=tests/prepare.sh
. "$(dirname "$0")/../tests/prepare.sh"
cd "$ROOT"

install_missing "${BUILD_NEEDS[@]}"
configure build -Dtool=enabled
ninja -C build kartwit

mkdir -p build/demo
race=(build/kartwit race examples/tracks/quarry.yaml --dump build/demo/race.jsonl --report build/demo/race.html "$@")
printf '\n$ %s\n\n' "${race[*]}"
"${race[@]}"

echo
echo "Every decision, with its scores: $ROOT/build/demo/race.jsonl"
echo "Open this page to watch the race and see why each racer did what it did: $ROOT/build/demo/race.html"
