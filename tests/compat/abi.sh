#!/bin/bash
# Programs built against any recorded release still work with this one.
# shellcheck source=tests/compat/common.sh
. "$(dirname "$0")/common.sh"

# compare_layouts OLD NEW: prints each change but those that are allowed: new functions, constants and structs,
# and new fields that lie wholly past the old end of a struct with a size. Old padding is no place for a field,
# since old programs leave anything there.
compare_layouts() {
    awk 'NR == FNR {
            old[$0]
            if ($1 == "struct") bytes[$2] = $3
            if ($1 == "field" && $3 == "size" && $4 == 0) grows[$2]
            next
        }
        $0 in old {delete old[$0]; next}
        $1 == "struct" && ($2 in grows) && $3 > bytes[$2] {delete old["struct " $2 " " bytes[$2]]}
        $1 == "field" && ($2 in bytes) && !(($2 in grows) && $4 >= bytes[$2]) {print "not past the old end: " $0}
        END {for (line in old) print "changed or gone: " line}' "$1" "$2" | sort
}

# run_old_programs RECORDS: compiles a release's examples against its own headers, and runs them with today's
# shared library. Each fails by itself if its agents or racers go wrong.
run_old_programs() (
    mkdir "$scratch/$(basename "$1")"
    cd "$scratch/$(basename "$1")"
    tar -xzf "$1/programs.tar.gz"
    for name in crowd host villager woodcutter; do
        cc -O1 -Iinclude "examples/$name/$name.c" "$LIBRARY" -Wl,-rpath,"$BUILD/src" -lm -o "$name" || return 1
    done
    ./host && ./crowd 100 8 && ./villager examples/villager/villager.yaml && ./woodcutter examples/woodcutter/steps.yaml
)

for records in "$HERE"/records/*; do
    run_old_programs "$records" >"$scratch/log" 2>&1 ||
        fail "A program built against $(basename "$records") fails: $(tail -n 5 "$scratch/log")"
    echo "ok: programs built against the headers of $(basename "$records") run"
done

print_layout >"$scratch/layout.txt"

awk '$1 == "function" && sub(/_init$/, "_default", $2) {print $2}' "$scratch/layout.txt" | while read -r name; do
    grep -qw "$name" "$HERE/sizes.c" || fail "tests/compat/sizes.c does not try a struct from $name()."
done

if ! is_recorded_machine; then
    echo "skipped: the ABI is recorded for 64-bit x86"
    exit 0
fi
print_abi "$scratch/layout.txt" >"$scratch/now.abi"
grep -q "name='kwit_race_desc'" "$scratch/now.abi" || fail "The library has no debugging information to compare."

for records in "$HERE"/records/*; do
    release=$(basename "$records")
    if compare_layouts "$records/layout.txt" "$scratch/layout.txt" | grep .; then
        fail "The headers break programs built against $release; see docs/compatibility.md."
    fi
    gzip -dc "$records/libkartwit.abi.gz" >"$scratch/then.abi"
    abidiff --no-added-syms --suppressions "$HERE/growth.suppr" "$scratch/then.abi" "$scratch/now.abi" ||
        fail "The library breaks programs built against $release; see docs/compatibility.md."
    echo "ok: the ABI of $release holds"
done
