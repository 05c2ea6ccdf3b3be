#!/bin/bash
# The behaviours that users wrote against each release still load and race on top of today's shipped files.
# shellcheck source=tests/compat/common.sh
. "$(dirname "$0")/common.sh"

# loads FILE: it has no error, and no warning but those that a shipped file's `moved` gives. A parameter or a tree
# that has gone shows as one that is never used.
loads() {
    kartwit check "$1" >"$scratch/said" 2>&1 &&
        awk '/warning:/ && !/has retired the/ {exit 1}' "$scratch/said"
}

# races FILE
races() {
    kartwit race "$records/track.yaml" --racers 3 --laps 1 --behaviour "$1" --json 2>/dev/null |
        jq -e '[.racers[].finished] == [true, true, true]' >/dev/null
}

# misses KIND EDIT: the check fails on top of the release's own racer.yaml, once sed has taken a name out of it.
misses() {
    sed "$2" "$records/racing.yaml" >"$scratch/dropped/racer.yaml"
    loads "$scratch/dropped/racer.yaml" || fail "The edit $2 breaks racer.yaml itself: $(cat "$scratch/said")"
    if loads "$scratch/dropped/patches-racer.yaml" && loads "$scratch/dropped/uses-racer.yaml"; then
        fail "A racer.yaml that has lost $1 passes."
    fi
}

print_vocabulary >"$scratch/vocabulary"
for records in "$HERE"/records/*; do
    release=$(basename "$records")
    if [ -f "$records/vocabulary.txt" ] && grep -vxFf "$scratch/vocabulary" "$records/vocabulary.txt"; then
        fail "The names above, which $release has, are gone."
    fi
    cd "$records/behaviours"
    for file in ./*.yaml names/*.yaml directors/*.yaml; do
        loads "$file" || fail "$file of $release no longer loads cleanly; keep the name, or list it under 'moved':
$(cat "$scratch/said")"
    done
    for file in ./*.yaml names/*-racer.yaml; do
        races "$file" || fail "A racer with $file of $release no longer finishes."
    done
    kartwit explain dump.jsonl.gz --racer 1 --time 5 >"$scratch/said"
    grep -q '^ *\*' "$scratch/said" || fail "The dump of $release has no winner."
    kartwit replay dump.jsonl.gz --behaviour strategist.yaml >/dev/null 2>&1 || fail "The dump of $release does not replay."
    echo "ok: the behaviours of $release load and race"
done

records=$HERE/records/1.0.0
mkdir "$scratch/dropped"
cp "$records"/behaviours/names/*-racer.yaml "$scratch/dropped"
misses 'a node' 's/name: inside shut/name: closed/'
misses 'a node of a tree' 's/name: armed rival ahead/name: armed/'
misses 'a parameter' 's/thrift/saving/g'
misses 'a tree' 's/pass_is_on/passing/g'
misses 'an action' 's/approach_gate/creep/'
misses 'a channel' 's/errand/detour/g'
echo "ok: a name that is dropped is noticed"
