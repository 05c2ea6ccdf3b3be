#!/bin/bash
# The inspector's checks: `lint` (format, eslint and types), `page` (in headless Chromium), or both.
# They need Node.js, which building the tool does not.
set -euo pipefail
cd "$(dirname "$0")/../.."
here=tests/inspector
bin=$here/node_modules/.bin
wanted=${1:-lint page}

[ $here/node_modules -nt $here/package-lock.json ] || npm ci --prefix $here --no-audit --no-fund

if [[ $wanted == *lint* ]]; then
    $bin/prettier --print-width 110 --check src/inspector/page/*.{js,css} $here/*.js
    $bin/eslint --max-warnings 0 --config $here/eslint.config.js src/inspector/page $here/*.js
    $bin/tsc --project $here
fi
if [[ $wanted == *page* ]]; then
    # One file at a time, since each runs a browser.
    for tests in "$here"/*.test.js; do
        node --test "$tests"
    done
fi
