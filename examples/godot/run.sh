#!/bin/bash
# Builds the Godot add-on into the demo project, and starts the demo. It fetches Godot if there is none.
#
#     examples/godot/run.sh [ARGUMENT...]
#
# The arguments go to Godot, so --editor opens the project in the editor.
set -euo pipefail
HERE=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=src/packages/godot/find_godot.sh
. "$HERE/../../src/packages/godot/find_godot.sh"

find_godot
platform=linux
[ "$(uname)" = Linux ] || platform=host
echo "Building the add-on. The first time, this takes a minute or two."
GODOT=$GODOT "$ROOT/src/packages/godot/build.sh" "$HERE" "$platform"
# A copy that is already there may have been edited.
[ -f "$HERE/village/villager.yaml" ] || cp "$ROOT/examples/villager/villager.yaml" "$HERE/village"
# Godot finds script classes when it imports a project.
"$GODOT" --headless --quiet --path "$HERE" --import
exec "$GODOT" --path "$HERE" "$@"
