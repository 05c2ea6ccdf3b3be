#!/bin/bash
# Runs the tests, and fails unless they reach 90% of the library's lines. The tool, the reference game and the
# inspector are not the library. build-coverage/missed.txt then lists the lines that never ran.
set -euo pipefail
# shellcheck source=tests/prepare.sh
. "$(dirname "$0")/prepare.sh"
cd "$ROOT"

LEAST_PERCENT=90
FOLDER=build-coverage

install_missing "${TEST_NEEDS[@]}" gcovr=gcovr
CC=gcc configure "$FOLDER" -Db_coverage=true -Doptimization=g -Ddebug=false -Dtool=enabled -Dtests=enabled \
    -Dexamples=disabled
ninja -C "$FOLDER" --quiet
find "$FOLDER" -name '*.gcda' -delete
meson test -C "$FOLDER" --no-rebuild --quiet --print-errorlogs --timeout-multiplier 5

# Threads race on the counters, which can leave a branch with a negative count. gcovr passes over each at length.
if ! gcovr "$FOLDER/src" --root . --filter src/ --exclude 'src/(cli|sim|inspector|embed)/' --gcov-ignore-parse-errors \
    --output "$FOLDER/missed.txt" --print-summary --fail-under-line "$LEAST_PERCENT" 2>"$FOLDER/gcovr.log"; then
    tail -n 1 "$FOLDER/gcovr.log" >&2
    exit 1
fi
