#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Runs one TORCS race without a window, and prints the result.
set -euo pipefail
# shellcheck source=examples/torcs/paddock.sh
. "$(dirname "$0")/paddock.sh"

usage() {
    cat <<END
usage: $0 [OPTION...] [TRACK]
Races kartwit on TRACK (g-track-1), from last on the grid behind six of the game's robots.
  --solo         race alone
  --laps N       5
  --car NAME     car1-trb1; every driver gets the same
  --dump FILE    record kartwit's decisions, for 'kartwit inspect'
  --driver DIR   race DIR/kartwit from build.sh, and keep what it learns there; by default one is built
  --check        exit 1 unless kartwit finishes, with a valid lap
END
}

rivals=("${PACK[@]}")
track=g-track-1 laps=5 car=car1-trb1 dump='' driver='' check=''
while [ $# -gt 0 ]; do
    case $1 in
    --laps | --car | --dump | --driver)
        [ $# -gt 1 ] || refuse "$1 needs a value"
        printf -v "${1#--}" %s "$2"
        shift
        ;;
    --solo) rivals=() ;;
    --check) check=1 ;;
    -h | --help) usage && exit ;;
    -*) refuse "no option $1; see --help" ;;
    *) track=$1 ;;
    esac
    shift
done
[[ $laps =~ ^[1-9][0-9]{0,2}$ ]] || refuse "--laps is '$laps'; give 1 to 999"

prepare "$driver" "$car"
folder=$(find_track "$track")
open_paddock "$car" "$folder"
mkdir -p "$DRIVER/learnt"
ln -s "$DRIVER/learnt" "$PADDOCK/drivers/kartwit"
[ -z "$dump" ] || KARTWIT_DUMP=$(realpath "$dump")
export KARTWIT_DUMP
results=$(session race "$laps" "${rivals[@]}" kartwit)

echo "$track, $car"
awk -v laps="$laps" -v check="$check" '
    BEGIN { printf "%5s  %-9s %4s %9s %9s %7s\n", "place", "driver", "laps", "time", "best lap", "damage" }
    { printf "%5d  %-9s %4d %9.2f %9s %7d\n", NR, $1, $2, $3, ($4 > 0 ? sprintf("%.2f", $4) : "none"), $5 }
    $1 == "kartwit" { good = $2 >= laps && $4 > 0 }
    END { exit check && !good }' <<<"$results"
