#!/bin/bash
# Builds the npm package, installs its tarball into an empty project, and tries it there.
#
#     tests/npm/check.sh [STEP...]    of lint, types, members, api, hash, browser and manual; by default all of them
#     tests/npm/check.sh bench        the cost of a tick against the native library's, and the module's size
#
# shellcheck disable=SC2317 # the steps are called by name
set -euo pipefail
HERE=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=src/packages/targets.sh
. "$HERE/../../src/packages/targets.sh"
# shellcheck source=tests/compat/members.sh
. "$ROOT/tests/compat/members.sh"
BIN=$HERE/node_modules/.bin
STEPS=(lint types members api hash browser manual)

[ $# -gt 0 ] || set -- "${STEPS[@]}"
for step in "$@"; do
    [[ " ${STEPS[*]} bench " == *" $step "* ]] || { echo "The steps are: ${STEPS[*]} bench" >&2 && exit 2; }
done
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export KARTWIT_ROOT=$ROOT KARTWIT_PROJECT=$scratch/project

# The tests that import "kartwit" are copied into the project, so that Node.js finds it as it would for a user.
make_project() {
    "$ROOT/src/packages/build.sh" "$scratch" npm >/dev/null
    mkdir "$KARTWIT_PROJECT"
    cd "$KARTWIT_PROJECT"
    echo '{"type": "module"}' >package.json
    npm install --offline --no-audit --no-fund --silent "$scratch/npm/kartwit-$VERSION.tgz"
    cp "$HERE"/project/* "$ROOT"/examples/canvas/*.js .
}

# The native library, playing back the states that a race in JavaScript had.
build_replay() {
    # shellcheck disable=SC2046 # a list of flags
    cc -O2 -std=c11 -Wall -Wextra -Werror -I"$ROOT/include" "$HERE/replay.c" "$ROOT/build/src/libkartwit.a" \
        $(pkg-config --libs yaml-0.1) -lm -o replay
}

step_lint() (
    cd "$ROOT"
    local sources=(src/packages/npm examples/canvas tests/npm)
    "$BIN/prettier" --print-width 120 --log-level warn --check "${sources[@]/%//**/*.{js,ts,html\}}"
    "$BIN/eslint" --max-warnings 0 --config "$HERE/eslint.config.js" "${sources[@]}"
)

# Building the package has checked its own source. This checks its declarations from the outside, and its generator.
step_types() {
    local options=(--noEmit --strict --allowJs --checkJs --target es2022 --module nodenext)
    "$BIN/tsc" "${options[@]}" usage.ts game.js
    "$BIN/tsc" "${options[@]}" --skipLibCheck --typeRoots "$HERE/node_modules/@types" --types node \
        "$ROOT"/src/packages/npm/generator/*.js
}

step_members() {
    node "$HERE/members.js" node_modules/kartwit/types/index.d.ts >members.txt
    keep_members javascript.txt members.txt
}

step_api() {
    build_replay
    for file in ./*.test.js; do node --expose-gc --test-reporter=spec "$file"; done
}

# tests/bits/race.c and the reference game become a module of their own. Of the library it holds only the helpers that
# the game borrows, such as the YAML reader, so every track, behaviour and race is the installed kartwit.wasm's.
step_hash() {
    local objects=$WORK/npm-wasm/src hash
    describe_target wasm
    ninja -C "$WORK/npm-wasm" --quiet src/sim/libsim.a
    "$TARGET_AR" rcs borrowed.a "$objects"/libkartwit.so.*.p/{base,text}_*.o
    "${TARGET_CC[@]}" -mexec-model=reactor -O1 -I"$ROOT/include" -I"$ROOT/src" -I"$WORK/wasm-root" \
        "$HERE/guest.c" "$ROOT/tests/bits/race.c" "$objects/sim/libsim.a" borrowed.a "$WORK/wasm-root/libyaml.a" \
        -Wl,--import-memory,--global-base=$((16 << 20)),-z,stack-size=$((1 << 20)),--export-table,--allow-undefined \
        -o guest.wasm
    hash=$(node "$HERE/pinned.js" node_modules/kartwit/kartwit.wasm guest.wasm)
    echo "$hash, where $(cat "$ROOT/tests/bits/pinned.txt") is pinned"
    [ "$hash" = "$(cat "$ROOT/tests/bits/pinned.txt")" ]
}

step_browser() {
    install_missing chromium=chromium
    node --test-reporter=spec "$HERE/browser.test.js"
}

# The blocks of a page run as one program, in order.
step_manual() {
    local page
    cp -r "$ROOT"/examples/{tracks,villager} .
    for page in "$ROOT/docs/javascript.md" node_modules/kartwit/README.md; do
        awk '/^```/ {inside = $0 == "```javascript"; next} inside' "$page" >manual.js
        [ -s manual.js ]
        node manual.js >/dev/null
    done
}

step_bench() {
    build_replay
    node bench.js
}

install_missing nodejs=node npm=npm
[ "$HERE/node_modules" -nt "$HERE/package-lock.json" ] || npm ci --prefix "$HERE" --no-audit --no-fund
[ "$*" = lint ] || make_project
for step in "$@"; do
    echo "npm: $step"
    "step_$step"
done
