#!/bin/bash
# Builds the studio, and times it in headless Chromium and Firefox. It needs build/kartwit, and a quiet machine.
set -euo pipefail
# shellcheck source=src/packages/studio/engine.sh
. "$(dirname "$0")/../../src/packages/studio/engine.sh"

install_missing chromium=chromium firefox-esr=firefox-esr
"$ROOT/src/packages/build.sh" "$WORK/checked" studio >/dev/null
install_node_packages "$ROOT/tests/studio"
node "$ROOT/tests/studio/benchmark.js"
