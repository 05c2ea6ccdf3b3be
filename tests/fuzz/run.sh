#!/bin/bash
# Fuzzes the readers under ASan and UBSan, from our own samples.
# Usage: tests/fuzz/run.sh [SECONDS for each, default 600] [READER...]
# Findings go to build-fuzz/findings. Once one is mended, keep it as tests/fuzz/cases/READER.NAME.
set -euo pipefail
# shellcheck source=tests/prepare.sh
. "$(dirname "$0")/../prepare.sh"
cd "$ROOT"

seconds=${1:-600}
wanted=" ${*:2} "
fuzzer=build-fuzz/tests/faults/fuzz

install_missing "${TEST_NEEDS[@]}" clang=clang libclang-rt-dev=/usr/share/doc/libclang-rt-dev
CC=clang configure build-fuzz -Doptimization=1 -Db_lundef=false -Db_sanitize=address,undefined -Dtests=enabled \
    -Dc_args='-fsanitize=fuzzer-no-link,float-cast-overflow -fno-sanitize-recover=all'
ninja -C build-fuzz --quiet "${fuzzer#*/}"
mkdir -p build-fuzz/findings

ran=0
failed=0
while read -r name sample; do
    [[ $wanted == "  " || $wanted == *" $name "* ]] || continue
    ran=$((ran + 1))
    mkdir -p "build-fuzz/corpus/$name"
    cp "tests/faults/samples/$sample" "build-fuzz/corpus/$name"
    if "$fuzzer" --reader="$name" -max_total_time="$seconds" -timeout=20 -dict=tests/fuzz/words.dict \
        -artifact_prefix="build-fuzz/findings/$name." "build-fuzz/corpus/$name" 2>"build-fuzz/$name.log"; then
        echo "$name: $(tail -n 1 "build-fuzz/$name.log")"
    else
        failed=$((failed + 1))
        echo "$name: FAILED; see build-fuzz/$name.log"
    fi
done < <("$fuzzer")
[ "$ran" -gt 0 ] || echo "No such reader; $fuzzer lists them." >&2
[ "$ran" -gt 0 ] && [ "$failed" -eq 0 ]
