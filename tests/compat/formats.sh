#!/bin/bash
# The samples that each release stored still open whole, and the same files from a later format are refused.
# shellcheck source=tests/compat/common.sh
. "$(dirname "$0")/common.sh"

# refused FILE COMMAND...: with FILE from format 99 among good samples, the command fails and names the version.
refused() {
    local file=$1 status=0
    shift
    cp "$scratch/later/$file" .
    "$@" >/dev/null 2>"$scratch/error" || status=$?
    if [ "$status" -ne 1 ] || ! grep -Eq 'format( version)? 99' "$scratch/error"; then
        fail "$file of format 99 was not refused by name (exit $status): $(cat "$scratch/error")"
    fi
    cp "$records/$file" .
}

later_formats_are_refused() {
    rm -rf "$scratch/later"
    cp -r "$records" "$scratch/later"
    (
        cd "$scratch/later"
        sed -i 's/^kartwit: [0-9]*/kartwit: 99/' ./*.yaml
        gzip -dc "$records/dump.jsonl.gz" | sed '1s/"kartwit": *[0-9]*/"kartwit":99/' | gzip >dump.jsonl.gz
        samples bump
    )
    for file in {behaviour,racing,plan,track,vehicle,race,director,style}.yaml; do
        refused "$file" kartwit check "$file"
    done
    refused dump.jsonl.gz kartwit explain dump.jsonl.gz
    for file in calibration.yaml snapshot.bin agent.bin; do
        refused "$file" samples read
    done
}

for records in "$HERE"/records/*; do
    release=$(basename "$records")
    cp -r "$records" "$scratch/$release"
    cd "$scratch/$release"
    print_facts >"$scratch/facts" || fail "A sample of $release no longer opens; see docs/compatibility.md."
    # A later release may find more in a file, but never less.
    if grep -vxFf "$scratch/facts" facts.txt; then
        fail "The samples of $release no longer give the facts above; see docs/compatibility.md."
    fi
    later_formats_are_refused
    read_samples >"$scratch/whole"
    samples age
    read_samples | diff "$scratch/whole" - || fail "The snapshot of $release loses that when read field by field."
    echo "ok: the samples of $release give their $(wc -l <facts.txt) facts, and later formats are refused"
done
