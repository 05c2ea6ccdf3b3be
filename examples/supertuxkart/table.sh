#!/bin/bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Measures kartwit against the game's best AI on every race track: the tables of docs/supertuxkart.md.
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=examples/supertuxkart/paddock.sh
. "$(dirname "$0")/paddock.sh"

usage() {
    cat <<END
usage: $0 [OPTION...] solo|pack [TRACK...]
  solo              one time trial on each track, against the best of the AI's with each seed
  pack              a race with items for each track and seed, from last of eight
  --seeds A-B       1-3 for solo, and 1-8 for pack
  --json            a line of JSON for each race, and one for the whole table
  --dumps DIR       record each race in DIR/TRACK-SEED.jsonl
  --ai-times DIR    keep the AI's solo times there, and use those that it has
  --jobs N          races at once; by default one for each core
$SHARED_USAGE
END
}

seeds='' json='' dumps='' ai_times=$WORK/ai jobs=$(nproc) words=()
while [ $# -gt 0 ]; do
    name=${1#--}
    case $1 in
    --kart | --laps | --behaviour | --adapter | --seeds | --dumps | --ai-times | --jobs)
        [ $# -gt 1 ] || refuse "$1 needs a value"
        printf -v "${name/-/_}" %s "$2"
        shift
        ;;
    --reverse | --estimate | --json) printf -v "$name" 1 ;;
    -h | --help) usage && exit ;;
    -*) refuse "no option $1; see --help" ;;
    *) words+=("$1") ;;
    esac
    shift
done
mode=${words[0]:-} tracks=("${words[@]:1}")
case $mode in
solo) seeds=${seeds:-1-3} ;;
pack) seeds=${seeds:-1-8} ;;
*) usage >&2 && exit 2 ;;
esac
[[ $seeds =~ ^([0-9]{1,9})(-([0-9]{1,9}))?$ ]] || refuse "--seeds is '$seeds'; give a range such as 1-8"
first=$((10#${BASH_REMATCH[1]})) last=$((10#${BASH_REMATCH[3]:-${BASH_REMATCH[1]}}))
((first <= last && last - first < 1000)) || refuse "--seeds is '$seeds'; give 1 to 1,000 seeds, the lowest first"
[[ $jobs =~ ^[1-9][0-9]{0,2}$ ]] || refuse "--jobs is '$jobs'; give 1 to 999"
prepare
[ "${#tracks[@]}" -gt 0 ] || mapfile -t tracks < <(race_tracks)
for track in "${tracks[@]}"; do check_track "$track"; done
mkdir -p "$ai_times" "$WORK/rows" ${dumps:+"$dumps"}

ours() {
    KARTWIT_DUMP=${dumps:+$(realpath "$dumps")/$1-$2.jsonl} session kartwit "$mode" "$1" "$2"
}

ai_alone() {
    local seed kept result
    for ((seed = first; seed <= last; seed++)); do
        kept=$ai_times/$1${reverse:+-reversed}-$kart-$laps-$seed
        [ -s "$kept" ] || { result=$(session game solo "$1" "$seed") && echo "$result" >"$kept"; }
        cat "$kept"
    done
}

# race_row TRACK SEED: prints "track seed won finished place seconds ai-seconds rescues ai-rescues". The AI's time is
# its best, and its rescues are the mean for one kart.
race_row() {
    {
        ours "$1" "$2"
        [ "$mode" = pack ] || ai_alone "$1"
    } | awk -v track="$1" -v seed="$2" '
        $1 == "kartwit" { place = $2; finished = $3; time = $4; rescues = $5; next }
        { others++; ai_rescues += $5; if (!best || $4 < best) best = $4 }
        END { if (place && others) print track, seed, finished && time < best, finished, place, time, best, rescues, ai_rescues / others }'
}

count=0
for track in "${tracks[@]}"; do
    for ((seed = first; seed <= last; seed++)); do
        [ "$mode" = pack ] || [ "$seed" -eq "$first" ] || break
        [ "$count" -lt "$jobs" ] || wait -n || { wait && exit 1; }
        race_row "$track" "$seed" >"$WORK/rows/$(printf %06d "$count")" &
        count=$((count + 1))
    done
done
wait
[ "$(cat "$WORK"/rows/* | wc -l)" -eq "$count" ] || exit 1
cat "$WORK"/rows/* | LC_ALL=C awk -v mode="$mode" -v json="$json" -f "$HERE/table.awk"
