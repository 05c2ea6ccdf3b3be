#!/bin/bash
# Builds or runs every fenced block of README.md and docs/, or of the pages that are named. Its tag says how:
#
#   c            A block with a main() is built and run. A page's other blocks are compiled together, in order,
#                against game.h.
#   csharp       Compiled against the binding, the Unity package and Engines.cs.
#   yaml         Given to `kartwit check`. One without a format version is taken to extend racer.yaml.
#   yaml NAME    The same, and kept as the file NAME for the page's later blocks.
#   yaml +BASE   It extends BASE instead; with a bare +, nothing. This goes with a NAME too.
#   yaml node    A node of a tree, which is checked as an action's score.
#   yaml bad     Must be refused.
#   csv NAME     Kept as the file NAME.
#   sh           Run in the page's own folder, which has build/, examples/, behaviours/, race.jsonl and
#                all in files/.
#   console      Its lines that start with "$ " are run likewise, and must print the others, but for spacing.
#   sh fails, console fails    Must exit with 1.
#   sh unrun     Too slow, or not for a test to do: its syntax, and the tool's commands and flags, are checked.
#   javascript   Its syntax is checked as a module's. tests/npm/check.sh runs those of docs/javascript.md.
#   gdscript     Left to the Godot add-on's checks, which have an engine to parse it.
#   json         Parsed.
#   text         Not code.
#
# It also checks that every relative link in those pages leads to a file and a heading that exist.
set -uo pipefail
HERE=$(cd "$(dirname "$0")" && pwd)
ROOT=$(cd "$HERE/../.." && pwd)
export PATH=$ROOT/build:$PATH
cd "$ROOT" || exit 1
mapfile -t manual < <(find README.md docs -name '*.md' | sort)
pages=("$@")
[ $# -gt 0 ] || pages=("${manual[@]}")

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
C_FLAGS=(-std=c11 -Wall -Werror -Wno-unused -I"$ROOT/include")
checked=0
failed=0

# check PLACE COMMAND...
check() {
    local place=$1
    shift
    checked=$((checked + 1))
    "$@" </dev/null >"$scratch/log" 2>&1 && return
    failed=$((failed + 1))
    echo "$place: this snippet fails"
    tail -n 12 "$scratch/log" | cut -c 1-200 | sed 's/^/    /'
}

exits_with_1() {
    "$@"
    [ $? -eq 1 ]
}

c_program() {
    cc "${C_FLAGS[@]}" -x c "$1" -o "$scratch/program" -L"$ROOT/build/src" -lkartwit -lm &&
        LD_LIBRARY_PATH=$ROOT/build/src timeout 60 "$scratch/program"
}

c_fragments() {
    awk -v page="$page" -f "$HERE/c.awk" "$@" >"$scratch/page.c" &&
        cc "${C_FLAGS[@]}" -I"$HERE" -I"$ROOT/src" -I"$ROOT/tests" -fsyntax-only "$scratch/page.c"
}

csharp() {
    if grep -qw class "$1"; then
        cat "$1"
    else
        printf 'using Kartwit;\nclass Snippet : Fragment { void Run() {\n%s\n}}\n' "$(cat "$1")"
    fi >"$scratch/snippet.cs"
    mcs -unsafe -target:library -out:"$scratch/snippet.dll" "$scratch/snippet.cs" "$HERE/Engines.cs" \
        "$ROOT"/src/packages/{csharp/Kartwit,unity/package/Runtime}/*.cs "$ROOT"/tests/unity/engine/*.cs
}

javascript() {
    node --input-type=module --check <"$1"
}

# yaml BLOCK [NAME] [+BASE]
yaml() {
    local block=$1 name=snippet.yaml base=racer.yaml word
    for word in "${@:2}"; do
        if [[ $word == +* ]]; then base=${word#+}; else name=$word; fi
    done
    {
        grep -q '^kartwit:' "$block" || echo 'kartwit: 1'
        grep -Eq '^(kartwit|extends):' "$block" || [ -z "$base" ] || echo "extends: $base"
        cat "$block"
    } >"$name"
    kartwit check "$name"
}

yaml_node() {
    { printf 'actions:\n  example:\n    score:\n' && sed 's/^/      /' "$1"; } >"$scratch/node"
    yaml "$scratch/node"
}

shell() {
    timeout 90 bash -e -o pipefail "$1"
}

console() {
    awk 'sub(/^\$ /, "") || more {print; more = /\\$/}' "$1" >"$scratch/commands"
    [ -s "$scratch/commands" ] || return 2
    shell "$scratch/commands" >"$scratch/printed" 2>&1
    local status=$?
    if awk 'sub(/^\$ /, "") || more {more = /\\$/; next} NF' "$1" | tr -s ' ' |
        grep -Fxv -f <(tr -s ' ' <"$scratch/printed"); then
        echo "It does not print the lines above, but:"
        tail -n 8 "$scratch/printed"
        return 2
    fi
    return "$status"
}

unrun() {
    local command flags flag help script
    bash -n "$1" || return 1
    while read -r command flags; do
        help=$(kartwit "$command" --help) || return 1
        for flag in $flags; do
            [[ $flag != --* ]] || grep -qw -e "${flag%%=*}" <<<"$help" || ! echo "$command has no $flag" || return 1
        done
    done < <(sed -nE 's/ #.*//; s/^(.*[ /])?kartwit ([a-z]+)/\2/p' "$1")
    while read -r script; do
        ls "$ROOT/$script" || return 1
    done < <(grep -Eo '(examples|tests)/[a-z_/-]*\.sh' "$1")
}

# check_block FILE TAG WORDS
check_block() {
    local place=$page:${1##*/} words
    read -ra words <<<"$3"
    case "$2 $3" in
    'text ' | 'gdscript ') ;;
    'javascript ') check "$place" javascript "$1" ;;
    'c ') if grep -q '^int main(' "$1"; then check "$place" c_program "$1"; else fragments+=("$1"); fi ;;
    'csharp ') check "$place" csharp "$1" ;;
    'yaml node') check "$place" yaml_node "$1" ;;
    'yaml bad') check "$place" exits_with_1 yaml "$1" ;;
    'yaml '*) check "$place" yaml "$1" "${words[@]}" ;;
    'csv '?*) cp "$1" "$3" ;;
    'sh ') check "$place" shell "$1" ;;
    'console ') check "$place" console "$1" ;;
    'sh fails') check "$place" exits_with_1 shell "$1" ;;
    'console fails') check "$place" exits_with_1 console "$1" ;;
    'sh unrun') check "$place" unrun "$1" ;;
    'json ') check "$place" jq . "$1" ;;
    *) check "$place" sh -c 'echo "give it one of the tags in tests/snippets/run.sh" && false' ;;
    esac
}

check 'the links' awk -f "$HERE/links.awk" "${manual[@]}"
kartwit race examples/tracks/quarry.yaml --laps 1 --dump "$scratch/race.jsonl" >/dev/null || exit 1
for page in "${pages[@]}"; do
    rm -rf "$scratch/blocks" "$scratch/page"
    mkdir -p "$scratch/blocks" "$scratch/page"
    awk -v folder="$scratch/blocks" -f "$HERE/split.awk" "$ROOT/$page" >"$scratch/list" || exit 1
    [ -s "$scratch/list" ] || continue
    cd "$scratch/page" || exit 1
    cp -r "$HERE"/files/* "$scratch/race.jsonl" "$ROOT/examples" "$ROOT/behaviours" .
    ln -s "$ROOT/build" .
    fragments=()
    while read -r line tag word; do
        check_block "$scratch/blocks/$line" "$tag" "$word"
    done <"$scratch/list"
    [ "${#fragments[@]}" -eq 0 ] || check "$page" c_fragments "${fragments[@]}"
    cd "$ROOT" || exit 1
done
echo "$checked checks of snippets, $failed failed"
[ "$failed" -eq 0 ] && [ "$checked" -gt 0 ]
