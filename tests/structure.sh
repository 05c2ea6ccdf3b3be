#!/bin/bash
# Holds the code to the table of layers in docs/architecture.md, and finds circles of calls and of includes.
# It uses what tests/run.sh has built.
set -euo pipefail
export LC_ALL=C
cd "$(dirname "$0")/.."

ENGINE='base text plan utility dump' # the folders that know nothing of racing
LENT_TO_SIM='base text generator'

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# "FOLDER ROW" for each folder in the table.
rows() {
    # shellcheck disable=SC2016 # Markdown's backquotes
    sed -n '/^## Layers/,/^## /s/^| `\([^|]*\)` |.*/\1/p' docs/architecture.md | tr -d '`,' |
        awk '{for (i = 1; i <= NF; i++) print $i, NR}'
}

# "FILE TYPE NAME" for each global name that a source file of the library, the reference game or the tool defines or
# uses. Files are named from src/.
symbols() {
    jq -r '.[] | select(.output | test("^(src/|kartwit\\.p/)")) | "build/\(.output) \(.file)"' build/compile_commands.json |
        sed -n 's| \.\./src/| |p' | grep -v ' embed/' >"$scratch/objects"
    cut -d ' ' -f 1 "$scratch/objects" | xargs nm -gAP |
        awk 'NR == FNR {source[$1 ":"] = $2; next} {print source[$1], $3, $2}' "$scratch/objects" -
}

# "USER USED NAME" for each name that one file uses and another defines.
calls() {
    awk '$2 == "U" {used[$1 " " $3]; next} {home[$3] = $1}
        END {for (pair in used) {split(pair, p); if (p[2] in home) print p[1], home[p[2]], p[2]}}' "$scratch/symbols" | sort
}

# "USER USED #include" for each include of a file in src/.
includes() {
    grep -rHoE --include='*.[ch]' --include='*.inc' '^#include "[a-z]+/[^"]*' src |
        sed -E 's|^src/([^:]*):#include "(.*)|\1 \2 #include|' | sort
}

# Reads lines of calls or includes, and prints those that the table does not allow.
against_the_table() {
    awk -v engine=" $ENGINE " -v lent=" $LENT_TO_SIM " '
        function folder(file) {sub(/\/[^\/]*$/, "", file); return file}
        function top(file) {sub(/\/.*/, "", file); return file}
        FILENAME == ARGV[1] {row[$1] = $2; next}
        FILENAME == ARGV[2] {public[$NF]; next}
        {
            user = folder($1); used = folder($2); what = $1 " uses " $2 " (" $3 ")"
            if (!(user in row) || !(used in row)) {print (user in row ? used : user) " is not in the table of layers"; next}
            if (used == user || used == top(user)) next
            if (top(user) != top(used)) {user = top(user); used = top(used)}
        }
        row[used] >= row[user] {print what ", but " used " is not above " user}
        index(engine, " " top(user) " ") && !index(engine, " " top(used) " ") {print what ", which is racing code"}
        (user == "sim" || user == "generator") && !index(lent, " " used " ") && !($3 in public) {print what ", behind the public headers"}
        ' "$scratch/rows" "$scratch/public" - | sort -u
}

# Reads lines of calls or includes, and prints the files of each circle among them.
circles() {
    cut -d ' ' -f 1,2 | sort -u | { tsort 2>&1 >/dev/null || true; } |
        awk '/loop/ {printf "%sa circle:", (NR > 1 ? "\n" : ""); next} {printf " %s", $2} END {if (NR) print ""}'
}

# racing_code_in EXAMPLE: the names in it that a racing folder defines.
racing_code_in() {
    comm -12 <(nm -g --defined-only "build/examples/$1_example" | awk '{print $3}' | sort) \
        <(awk -v engine=" $ENGINE " '{sub(/\/.*/, "", $1)} $2 != "U" && $3 != "main" && !index(engine, " " $1 " ") {print $3}' \
            "$scratch/symbols" | sort -u)
}

racing_code_in_the_engine() {
    racing_code_in villager | sed 's/^/the villager links /'
    racing_code_in woodcutter | sed 's/^/the woodcutter links /'
    [ -n "$(racing_code_in host)" ] || echo "racing code is not recognised even in the racing host"
}

# noticed CHECK FACTS FAULT: the check says more about the real calls or includes once a faulty one is added.
noticed() {
    [ "$("$1" <"$scratch/$2")" != "$(echo "$3" | cat "$scratch/$2" - | "$1")" ] || echo "$1 misses: $3"
}

# Each circle here closes a chain that the real code has, so it also shows that the real code was read.
planted_faults() {
    noticed against_the_table calls 'base/memory.c text/yaml.c a_later_row'
    noticed against_the_table calls 'plan/search.c track/track.c the_same_row'
    noticed against_the_table calls 'utility/run/group.c utility/load/rows.c a_later_sub_folder'
    noticed against_the_table calls 'utility/tree.c utility/run/group.c its_own_later_sub_folder'
    noticed against_the_table calls 'drive/control/a.c drive/avoid/b.c a_sub_folder_in_the_same_row'
    noticed against_the_table calls 'sense/a.c drive/control/b.c a_sub_folder_of_the_same_row'
    noticed against_the_table calls 'utility/tree.c track/track.c racing_code'
    noticed against_the_table calls 'sim/game.c track/track.c a_private_name'
    noticed against_the_table includes 'unlisted/a.c base/memory.h #include'
    noticed circles calls 'utility/run/timers.c utility/run/group.c a_call_back'
    noticed circles calls 'base/loader.c sim/race_file.c a_call_back'
    noticed circles calls 'base/loader.c cli/commands/check.c a_call_back'
    noticed circles includes 'utility/tree.h utility/run/group.h #include'
}

status=0
# judge CHECK FAULTS
judge() {
    echo "${2:-ok: $1}"
    [ -z "$2" ] || status=1
}

rows >"$scratch/rows"
symbols >"$scratch/symbols"
calls >"$scratch/calls"
includes >"$scratch/includes"
nm -D --defined-only build/src/libkartwit.so >"$scratch/public"

judge 'folders call only the rows above' "$(against_the_table <"$scratch/calls")"
judge 'folders include only the rows above' "$(against_the_table <"$scratch/includes")"
judge 'no circle of calls' "$(circles <"$scratch/calls")"
judge 'no circle of includes' "$(circles <"$scratch/includes")"
judge 'deciding and planning link no racing code' "$(racing_code_in_the_engine)"
judge 'planted faults are noticed' "$(planted_faults)"
exit "$status"
