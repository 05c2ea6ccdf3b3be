#!/bin/bash
# Holds the code to the table of layers in docs/architecture.md. It uses what tests/run.sh has built.
set -euo pipefail
export LC_ALL=C
cd "$(dirname "$0")/.."

ENGINE='base text plan utility dump' # the folders that know nothing of racing
LENT_TO_SIM='base text'

# "FOLDER ROW", a line each.
rows() {
    # shellcheck disable=SC2016 # Markdown's backquotes
    sed -n '/^## Layers/,/^## /s/^| `\([^|]*\)` |.*/\1/p' docs/architecture.md | tr -d '`,' |
        awk '{for (i = 1; i <= NF; i++) print $i, NR}'
}

# "FOLDER TYPE NAME" for each global name that the library or the reference game defines or uses.
names() {
    nm -gA build/src/libkartwit.a | sed -En 's/^[^:]*:([a-z]+)_[^:]*:.* (\w) (\w+)$/\1 \2 \3/p'
    nm -gA build/src/sim/libsim.a | sed -En 's/.* (\w) (\w+)$/sim \1 \2/p'
}

# "USER USED WHAT" for each include of another folder's header, and each use of a name that another defines.
uses() {
    grep -rHoE '^#include "[a-z]+/[^"]*' src | sed -E 's|^(src/([a-z]+)/[^:]*):#include "(([a-z]+)/.*)|\2 \4 \1:\3|'
    names | awk '$2 != "U" {home[$3] = $1} $2 == "U" {used[$1 " " $3]}
        END {for (pair in used) {split(pair, p); if (p[2] in home) print p[1], home[p[2]], p[2]}}' | sort
}

uses_against_the_table() {
    awk -v engine=" $ENGINE " -v lent=" $LENT_TO_SIM " '
        FILENAME == ARGV[1] {row[$1] = $2; next}
        FILENAME == ARGV[2] {public[$NF]; next}
        {seen++}
        $1 == $2 || ($1 == "cli" && $2 == "inspector") {next}
        !($1 in row) || !($2 in row) {print $1 " or " $2 " is not in the table of layers"; next}
        row[$2] >= row[$1] {print $1 " uses " $2 ", which is not above it: " $3}
        index(engine, " " $1 " ") && !index(engine, " " $2 " ") {print $1 " uses racing code: " $3}
        $1 == "sim" && !index(lent, " " $2 " ") && !($3 in public) {print "sim goes behind the public headers: " $3}
        END {if (!seen) print "no folder uses anything"}' <(rows) <(nm -D --defined-only build/src/libkartwit.so) <(uses)
}

# racing_code_in EXAMPLE: the names in it that a racing folder defines.
racing_code_in() {
    comm -12 <(nm -g --defined-only "build/examples/$1_example" | awk '{print $3}' | sort) \
        <(names | awk -v engine=" $ENGINE " '$2 != "U" && !index(engine, " " $1 " ") {print $3}' | sort)
}

racing_code_in_the_engine() {
    racing_code_in villager | sed 's/^/the villager links /'
    racing_code_in woodcutter | sed 's/^/the woodcutter links /'
    [ -n "$(racing_code_in host)" ] || echo "racing code is not recognised even in the racing host"
}

status=0
# judge CHECK FAULTS
judge() {
    echo "${2:-ok: $1}"
    [ -z "$2" ] || status=1
}

judge 'folders use only the rows above' "$(uses_against_the_table)"
judge 'deciding and planning link no racing code' "$(racing_code_in_the_engine)"
exit "$status"
