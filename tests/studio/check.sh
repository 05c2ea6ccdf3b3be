#!/bin/bash
# The studio's checks, which need what tests/run.sh builds. With no parts named, it runs them all:
#
#     lint      formatting, eslint and types; clang-tidy and strict warnings for the engine's C
#     edits     the edits of YAML, and the engine against the native tool
#     page      the page in headless Chromium and Firefox
set -euo pipefail
# shellcheck source=src/packages/studio/engine.sh
. "$(dirname "$0")/../../src/packages/studio/engine.sh"
cd "$ROOT"
here=tests/studio
bin=$here/node_modules/.bin
wanted=${*:-lint edits page}

src/packages/build.sh "$WORK/checked" studio >/dev/null
install_node_packages $here

if [[ $wanted == *lint* ]]; then
    install_missing clang-tidy=clang-tidy
    $bin/prettier --print-width 110 --check src/studio/*.js src/studio/page/*.{js,css} $here/*.js
    $bin/eslint --max-warnings 0 --config $here/eslint.config.js src/studio/*.js src/studio/page $here/*.js
    $bin/tsc --project $here
    $bin/tsc --project $here/tsconfig.bundle.json
    make_engine check-own CHECK='clang-tidy --quiet --warnings-as-errors=\*'
fi
if [[ $wanted == *edits* ]]; then
    node --import ./$here/imports.js --test $here/{splice,files,engine}.test.js
fi
if [[ $wanted == *page* ]]; then
    install_missing chromium=chromium firefox-esr=firefox-esr fonts-dejavu-core=/usr/share/fonts/truetype/dejavu
    node --test $here/page.test.js
    node --test $here/panes.test.js
fi
