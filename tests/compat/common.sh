# shellcheck shell=bash
# Sourced by the scripts of this folder. They use what tests/run.sh has built.
set -euo pipefail
export LC_ALL=C

HERE=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
ROOT=$(cd "$HERE/../.." && pwd)
BUILD=$ROOT/build
LIBRARY=$BUILD/src/libkartwit.so

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "$*" >&2
    exit 1
}

kartwit() {
    "$BUILD/kartwit" "$@"
}

samples() {
    "$BUILD/tests/compat/compat_samples" "$@"
}

# The records are of 64-bit x86, which other processors need not match.
is_recorded_machine() {
    [ "$(uname -m)" = x86_64 ]
}

# Every public struct, field, constant and function, as a C compiler sees them.
print_layout() {
    local header=$ROOT/include/kartwit/kartwit.h macros
    macros=$(clang -I"$ROOT/include" -dM -E "$header" | awk '$2 ~ /^KWIT_/ && $3 ~ /^[0-9]/ {print $2}')
    clang -I"$ROOT/include" -fsyntax-only -Xclang -ast-dump=json -x c "$header" |
        jq -r --arg macros "$macros" -f "$HERE/layout.jq" >"$scratch/layout.c"
    cc -I"$ROOT/include" "$scratch/layout.c" -o "$scratch/layout"
    "$scratch/layout" | sort
}

# print_abi LAYOUT
print_abi() {
    abidw --drop-undefined-syms --no-show-locs --no-corpus-path --no-comp-dir-path --no-elf-needed \
        --no-parameter-names "$LIBRARY" | awk -f "$HERE/opaque.awk" "$1" -
}

# Every name that users' files and scripts can hold, apart from those of C and of the shipped behaviours.
print_vocabulary() {
    local schema command
    {
        for schema in "$ROOT"/docs/reference/*.schema.json; do
            jq -r '.. | objects | (.properties | objects | keys[]), (.enum | arrays | .[] | strings)' "$schema" |
                sed "s/^/$(basename "$schema" .schema.json) /"
        done
        # shellcheck disable=SC2016 # Markdown's backquotes
        sed -n 's/^| `\([^`]*\)` |.*/input \1/p' "$ROOT/docs/reference/inputs.md"
        for command in $(kartwit --help | sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z]*\) .*/\1/p'); do
            kartwit "$command" --help | sed -n "s/^  \(--[a-z-]*\).*/flag $command \1/p"
        done
        grep -rl --include='*.gd' '^class_name' "$ROOT/src/packages/godot/addon" | while read -r script; do
            awk '$1 == "class_name" {class = $2}
                /^(@export.* var|var|signal|func|static func) [a-z]/ {
                    sub(/^(@export.* var|var|signal|func|static func) /, ""); sub(/[^a-z0-9_].*/, "")
                    print "godot", class, $0
                }' "$script"
        done
    } | sort -u
}

# A later release may lay its line otherwise, so of the corners that were learnt only the first's share is a fact.
read_samples() {
    samples read | awk '
        $1 != "-" {in_corners = $1 == "corners:"; seen = 0}
        $1 != "-" || !in_corners {print; next}
        !seen++ {print "first corner:", $4 + 0}'
}

tell_facts() {
    read_samples
    echo "== check"
    kartwit check behaviour.yaml racing.yaml plan.yaml track.yaml vehicle.yaml race.yaml director.yaml style.yaml \
        >/dev/null 2>&1 && echo accepted
    echo "== behaviour"
    kartwit score behaviour.yaml --inputs rows.csv --json | jq -c '[.winner, (.scores | map_values(. * 1000 | round))]'
    echo "== plan"
    kartwit plan plan.yaml --state 'sees_axe sees_tree !has_axe' --goal has_wood --json | jq -c '[.status, .cost, .steps]'
    echo "== track"
    kartwit track track.yaml --yaml "$scratch/track.yaml" --json 2>/dev/null | jq -c '[(.length_m | round), .branches]'
    # A named point is given twice: as it is, and without its name, which 1.0.0 did not write.
    sed -E '/- \{at: \[[^]]*\], name: "[^"]*"\}$/{p;s/\{at: (\[[^]]*\]).*/\1/}' "$scratch/track.yaml"
    echo "== circuit"
    kartwit track circuit.csv --json 2>/dev/null | jq -c '.length_m | round'
    echo "== race"
    kartwit race race.yaml --json | jq -c '.racers[] | [.id, .name, .finished]'
    echo "== dump"
    kartwit export dump.jsonl.gz -o "$scratch/dump.csv" >/dev/null 2>&1
    echo "$(wc -l <"$scratch/dump.csv") rows"
    kartwit explain dump.jsonl.gz --racer 1 --time 3 | awk '$1 == "*" {print "wins:", $2}'
    kartwit inspect dump.jsonl.gz -o "$scratch/dump.html" >/dev/null 2>&1 && echo inspected
    kartwit replay dump.jsonl.gz --behaviour racing.yaml | grep -o -i -E '[a-z0-9]+ of [0-9]+ decisions'
}

# What this build makes of the samples in the current folder: a fact a line, after the name of its sample.
print_facts() {
    tell_facts | awk '$1 == "==" {sample = $2; next} {sub(/ *#.*/, "")} NF {print sample ": " $0}'
}

# record_behaviours SOURCE: writes behaviours/ in the current folder. Its files stand for those of users, so
# racer.yaml is not among them, and they extend that of the library that loads them.
record_behaviours() {
    local source=$1 file name
    mkdir -p behaviours/names
    for file in "$source"/behaviours/*.yaml; do
        name=$(basename "$file" .yaml)
        "$BUILD/tests/compat/compat_names" patches "$name.yaml" >"behaviours/names/patches-$name.yaml"
        "$BUILD/tests/compat/compat_names" uses "$name.yaml" >"behaviours/names/uses-$name.yaml"
    done
    cp -r "$source"/behaviours/*.yaml "$source/behaviours/directors" "$source"/examples/behaviours/*.yaml behaviours
    cp "$source/examples/torcs/driver.yaml" behaviours/torcs.yaml
    rm behaviours/racer.yaml
    kartwit race track.yaml --racers 3 --laps 1 --behaviour behaviours/strategist.yaml \
        --dump "$scratch/extended.jsonl" --dump-racers 1 --dump-from 4 --dump-to 6 >/dev/null
    gzip -9n <"$scratch/extended.jsonl" >behaviours/dump.jsonl.gz
}

# record_programs SOURCE: writes programs.tar.gz, which holds the headers and the examples that need no others.
record_programs() {
    tar -C "$1" --sort=name --mtime=@0 --owner=0 --group=0 --numeric-owner --exclude=meson.build -c \
        include/kartwit examples/{crowd,host,villager,woodcutter} | gzip -9n >programs.tar.gz
}
