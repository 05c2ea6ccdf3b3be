#!/bin/bash
# Builds the SuperTuxKart adapter with warnings as errors, lints it, and runs a solo and a pack race in Debian's game.
set -euo pipefail
# shellcheck source=tests/prepare.sh
. "$(dirname "$0")/../prepare.sh"
cd "$ROOT"
install_missing clang-tidy=clang-tidy shellcheck=shellcheck jq=jq
example=examples/supertuxkart out=build-supertuxkart/check

rm -rf "$out"
CXXFLAGS=-Werror "$example/build.sh" "$out"
shellcheck -x "$example"/*.sh "$0"
printf '%s\n' "$example"/*.cpp | xargs -P "$(nproc)" -n 1 clang-tidy -p "$out" --quiet --header-filter='examples/supertuxkart/'

# Alone, it must beat the game's AI, and leave a dump that the tool can read.
"$example/table.sh" --adapter "$out" --json --seeds 1-1 --laps 2 --dumps "$out" solo hacienda | tee "$out/solo.json"
tail -n 1 "$out/solo.json" | jq -e '.races == 1 and .finished == 1 and .won == 1 and .median_gain_percent > 0'
build/kartwit inspect "$out/hacienda-1.jsonl" -o "$out/solo.html"

# From last of eight, it must finish in the front half.
"$example/race.sh" --adapter "$out" --check sandtrack | tee "$out/pack.txt"
grep -Eq '^ +[1-4] +kartwit' "$out/pack.txt"

# A behaviour that does not load must stop the race, and not leave the game's AI to drive it.
echo 'kartwit: [' >"$out/broken.yaml"
if "$example/race.sh" --adapter "$out" --solo --behaviour "$out/broken.yaml" 2>"$out/refusal.txt"; then
    echo "$0: a broken behaviour was raced" >&2
    exit 1
fi
grep -q '^kartwit: .*broken.yaml:[0-9]' "$out/refusal.txt"
