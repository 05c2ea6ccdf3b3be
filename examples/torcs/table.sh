#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Measures kartwit against the game's robots on many tracks: the tables of docs/torcs.md.
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=examples/torcs/paddock.sh
. "$(dirname "$0")/paddock.sh"

usage() {
    cat <<END
usage: $0 [--car NAME] [--driver DIR] MODE [CATEGORY-or-TRACK...]
  solo        the best valid lap of three on a first visit, against the best of four robots
  practised   the same in the tenth race, against the robots after their own training
  pack        five laps from last on the grid, behind six robots
The categories are road (the default), dirt and oval.
END
}

car=car1-trb1 driver=''
while [[ ${1:-} == --car || ${1:-} == --driver ]] && [ $# -gt 1 ]; do
    printf -v "${1#--}" %s "$2"
    shift 2
done
mode=${1:-}
case $mode in
solo | practised | pack) shift ;;
-h | --help) usage && exit ;;
*) usage >&2 && exit 2 ;;
esac
prepare "$driver" "$car"
folders=()
for name in "${@:-road}"; do
    case $name in
    road | dirt | oval) for folder in "$DATA/tracks/$name"/*/; do folders+=("${folder%/}"); done ;;
    *) folders+=("$(find_track "$name")") ;;
    esac
done

# Of the robots, bt learns in races and olethros in practice.
alone() {
    case $mode/$1 in
    practised/olethros) session practice 20 "$1" ;;
    practised/bt | practised/kartwit) for _ in {1..9}; do session race 3 "$1" >/dev/null; done ;;
    esac
    session race 3 "$1"
}

# Each prints "track won finished damage" and two figures of its own.
lap_row() {
    for module in kartwit berniw inferno bt olethros; do alone "$module"; done | awk -v track="${TRACK##*/}" '
        $1 == "kartwit" { lap = $4; finished = $2 >= 3; damage = $5; next }
        $4 > 0 && (!best || $4 < best) { best = $4 }
        END { print track, (lap > 0 && (!best || lap < best)), finished, damage, lap, best + 0 }'
}

pack_row() {
    session race 5 "${PACK[@]}" kartwit | nl | sort -n -k 6 | awk -v track="${TRACK##*/}" '
        $2 == "kartwit" { place = $1; finished = $3 >= 5; damage = $6; next }
        { others[++n] = $6 }
        END { print track, place == 1, finished, damage, place, (others[int((n + 1) / 2)] + others[int(n / 2) + 1]) / 2 }'
}

row=lap_row heads=(lap robot)
[ "$mode" != pack ] || row=pack_row heads=(place 'rival damage')
format='%-12s %4s %9s %7s %9s %13s\n'
# shellcheck disable=SC2059 # the format is ours
printf "$format" track won finished damage "${heads[@]}"
for folder in "${folders[@]}"; do
    open_paddock "$car" "$folder"
    "$row" >>"$WORK/rows"
    # shellcheck disable=SC2046,SC2059 # one word a column
    printf "$format" $(tail -n 1 "$WORK/rows")
done
awk '{ print ($5 > 0 && $6 > 0 ? 100 * (1 - $5 / $6) : $2 ? 100 : -100), $0 }' "$WORK/rows" | sort -g | awk -v mode="$mode" '
    { gain[NR] = $1; won += $3; finished += $4; damage += $5; places += $6; rivals += $7 }
    END {
        printf "%d tracks: %d won, %d finished, damage %d, ", NR, won, finished, damage
        if (mode == "pack") printf "median rival %d, mean place %.2f\n", rivals, places / NR
        else printf "median gain %.2f%%\n", (gain[int((NR + 1) / 2)] + gain[int(NR / 2) + 1]) / 2
    }'
