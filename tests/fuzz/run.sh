#!/bin/bash
# Fuzzes the readers under ASan and UBSan, from our own samples. A sample named READER.KIND.EXT is a further seed.
# Usage: tests/fuzz/run.sh [SECONDS for each, default 600] [READER...]
# Findings go to build-fuzz/findings. Once one is mended, keep it as tests/fuzz/cases/READER.NAME.
set -euo pipefail
# shellcheck source=tests/prepare.sh
. "$(dirname "$0")/../prepare.sh"
cd "$ROOT"

seconds=${1:-600}
wanted=" ${*:2} "
work=$ROOT/build-fuzz
samples=$ROOT/tests/faults/samples

install_missing "${TEST_NEEDS[@]}" clang=clang libclang-rt-dev=/usr/share/doc/libclang-rt-dev
CC=clang configure build-fuzz -Doptimization=1 -Db_lundef=false -Db_sanitize=address,undefined -Dtests=enabled \
    -Dc_args="-fsanitize=fuzzer-no-link,float-cast-overflow -fno-sanitize-recover=all
        -fsanitize-coverage-ignorelist=$ROOT/tests/fuzz/unguided.txt"
ninja -C build-fuzz --quiet kartwit tests/fuzz/library tests/fuzz/tool
mkdir -p "$work/findings" "$work/corpus/dump"
"$work/kartwit" race "$samples/circuit.csv" --racers 1 --laps 1 --behaviour "$samples/behaviour.yaml" \
    --dump "$work/corpus/dump/dump.jsonl" --dump-to 0.3 >/dev/null
"$work/kartwit" score "$samples/behaviour.yaml" --inputs "$samples/rows.csv" \
    --dump "$work/corpus/dump/agent.jsonl" >/dev/null

ran=0
failed=0
for fuzzer in "$work"/tests/fuzz/{library,tool}; do
    while read -r name sample; do
        [[ $wanted == "  " || $wanted == *" $name "* ]] || continue
        ran=$((ran + 1))
        mkdir -p "$work/corpus/$name" "$work/folders/$name"
        [ ! -f "$samples/$sample" ] || cp "$samples/$sample" "$work/corpus/$name"
        find "$samples" -name "$name.*.*" -exec cp {} "$work/corpus/$name" \;
        cd "$work/folders/$name"
        if "$fuzzer" --reader="$name" -max_total_time="$seconds" -timeout=20 -malloc_limit_mb=256 \
            -entropic_scale_per_exec_time=1 -dict="$ROOT/tests/fuzz/words.dict" \
            -close_fd_mask=3 -artifact_prefix="$work/findings/$name." "$work/corpus/$name" 2>"$work/$name.log"; then
            echo "$name: $(tail -n 1 "$work/$name.log")"
        else
            failed=$((failed + 1))
            echo "$name: FAILED; see $work/$name.log"
        fi
    done < <("$fuzzer")
done
[ "$ran" -gt 0 ] || echo "No such reader; $work/tests/fuzz/library and tool list theirs." >&2
[ "$ran" -gt 0 ] && [ "$failed" -eq 0 ]
