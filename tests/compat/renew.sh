#!/bin/bash
# Records the release that meson.build names: its ABI, its names and a sample of each format. It also refreshes the C#
# binding. Run it just before a release. The records of a release that is out must never be made again.
# shellcheck source=tests/compat/common.sh
. "$(dirname "$0")/common.sh"

is_recorded_machine || fail "Make the records on 64-bit x86."
ninja -C "$BUILD" --quiet kartwit tests/compat/compat_{samples,names} "src/$(basename "$(readlink -m "$LIBRARY")")"
"$ROOT/src/packages/csharp/generate.sh"

mkdir "$scratch/records"
cd "$scratch/records"
cp "$ROOT"/tests/faults/samples/{behaviour,plan,track,vehicle,director,style}.yaml "$ROOT/tests/faults/samples/circuit.csv" .
cp "$ROOT/behaviours/racer.yaml" racing.yaml
cp "$HERE"/seeds/* .
samples write
kartwit race race.yaml --dump "$scratch/dump.jsonl" --dump-racers 1 --dump-from 2 --dump-to 4 >/dev/null
gzip -9n <"$scratch/dump.jsonl" >dump.jsonl.gz
print_facts >"$scratch/facts.txt"
mv "$scratch/facts.txt" .
record_behaviours "$ROOT"
record_programs "$ROOT"
print_vocabulary >vocabulary.txt
KARTWIT_RECORDS=$PWD "$ROOT/tests/npm/check.sh" members
KARTWIT_RECORDS=$PWD "$ROOT/tests/unity/check.sh" >/dev/null
print_layout >layout.txt
print_abi layout.txt | gzip -9n >libkartwit.abi.gz

records=$HERE/records/$(meson introspect --projectinfo "$BUILD" | jq -r .version)
rm -rf "$records"
mkdir -p "$HERE/records"
cp -r . "$records"
echo "Recorded in ${records#"$ROOT"/}. Commit it, with src/packages/csharp/Kartwit/Api.cs."
