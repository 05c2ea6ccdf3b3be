#!/bin/bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Runs one SuperTuxKart race, and prints the result.
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=examples/supertuxkart/paddock.sh
. "$(dirname "$0")/paddock.sh"

usage() {
    cat <<END
usage: $0 [OPTION...] [TRACK]
Races kartwit on TRACK (lighthouse), from last on the grid behind seven of the game's best AI.
  --solo            a time trial, alone
  --window          race against it yourself, in the game's window
  --seed N          1
  --dump FILE       record kartwit's decisions, for 'kartwit inspect'
  --save-track FILE write the track as the probe found it, for 'kartwit track'
  --check           exit 1 unless kartwit finishes
$SHARED_USAGE
END
}

track=lighthouse field=pack seed=1 dump='' save_track='' window='' check=''
while [ $# -gt 0 ]; do
    name=${1#--}
    case $1 in
    --kart | --laps | --behaviour | --adapter | --seed | --dump | --save-track)
        [ $# -gt 1 ] || refuse "$1 needs a value"
        printf -v "${name/-/_}" %s "$2"
        shift
        ;;
    --reverse | --estimate | --window | --check) printf -v "$name" 1 ;;
    --solo) field=solo ;;
    -h | --help) usage && exit ;;
    -*) refuse "no option $1; see --help" ;;
    *) track=$1 ;;
    esac
    shift
done
[[ $seed =~ ^(0|[1-9][0-9]{0,8})$ ]] || refuse "--seed is '$seed'; give a whole number of up to nine digits"
[[ -z $window || -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]] || refuse "--window needs a display, and DISPLAY is not set"
prepare
check_track "$track"
[ -z "$dump" ] || KARTWIT_DUMP=$(realpath "$dump")
[ -z "$save_track" ] || KARTWIT_SAVE_TRACK=$(realpath "$save_track")
export KARTWIT_DUMP KARTWIT_SAVE_TRACK

if [ -n "$window" ]; then
    # This home is kept, for the player's keys and graphics settings and the game's converted textures.
    home=$(realpath -m "${KARTWIT_CACHE:-${XDG_CACHE_HOME:-${HOME:-/tmp}/.cache}/kartwit}/supertuxkart-home")
    mode=0
    [ "$field" = pack ] || mode=1
    KARTWIT_BEHAVIOUR=$behaviour KARTWIT_SEED=$seed play "$home" --no-start-screen --mode=$mode \
        --track="$track" --laps="$laps" --kart="$kart" --ai="$kart"
    exit
fi

results=$(session kartwit "$field" "$track" "$seed")
echo "$track${reverse:+ reversed}, $kart"
sort -n -k 2 <<<"$results" | awk -v check="$check" '
    BEGIN { printf "%5s  %-8s %9s %8s\n", "place", "driver", "time", "rescues" }
    { printf "%5d  %-8s %9s %8d\n", $2, $1, ($3 ? sprintf("%.2f", $4) : "none"), $5 }
    $1 == "kartwit" { finished = $3 }
    END { exit check && !finished }'
