#!/bin/bash
# Installs what is missing, builds the small kart game and starts it. Arguments go to the game; try --help.
set -euo pipefail
# shellcheck source=tests/prepare.sh
. "$(dirname "$0")/../tests/prepare.sh"

install_missing "${BUILD_NEEDS[@]}" libsdl2-dev=pc:sdl2
configure "$ROOT/build" -Dexamples=enabled
ninja -C "$ROOT/build" examples/play/kartwit-play
exec "$ROOT/build/examples/play/kartwit-play" "$@"
