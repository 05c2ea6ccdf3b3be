#!/bin/bash
# Installs what is missing, builds everything into build/ and runs the tests. Arguments go to `meson test`.
set -euo pipefail
# shellcheck source=tests/prepare.sh
. "$(dirname "$0")/prepare.sh"
cd "$ROOT"

install_missing "${TEST_NEEDS[@]}"
configure build -Dtool=enabled -Dtests=enabled
rm -f build/meson-logs/testlog.json
ninja -C build

status=0
meson test -C build --print-errorlogs "$@" || status=$?
if [ -f build/meson-logs/testlog.json ]; then
    read -r passed failed < <(count_cases build)
    echo "$passed passed, $failed failed"
fi
exit "$status"
