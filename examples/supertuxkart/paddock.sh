# shellcheck shell=bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Sourced by race.sh and table.sh: SuperTuxKart with the adapter, in a private folder and off the network.

HERE=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
DATA=/usr/share/games/supertuxkart/data
WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT

# What both scripts can be told.
kart=tux laps=3 reverse='' estimate='' behaviour=$HERE/driver.yaml adapter=''
# shellcheck disable=SC2034 # for the scripts that source this one
SHARED_USAGE="  --kart NAME       tux; every driver gets the same
  --laps N          3
  --reverse         drive the other way round
  --behaviour FILE  driver.yaml
  --estimate        tell kartwit only the kart's size, top speed and skid, and let it calibrate
  --adapter DIR     use DIR/kartwit.so from build.sh; by default it is built"

# refuse MESSAGE [STATUS]
refuse() {
    echo "$0: $1" >&2
    exit "${2:-2}"
}

race_tracks() {
    grep -LE '(arena|soccer|cutscene|internal) *= *"[YyTt]' "$DATA"/tracks/*/track.xml | awk -F/ '{ print $(NF - 1) }'
}

check_track() {
    grep -qxF -e "$1" <<<"$(race_tracks)" || refuse "no track '$1'; there are: $(race_tracks | paste -sd ' ')"
}

# Checks the shared options, and builds the adapter unless one was given.
prepare() {
    [[ $laps =~ ^[1-9][0-9]?$ ]] || refuse "--laps is '$laps'; give 1 to 99"
    [[ -f $behaviour && -r $behaviour ]] || refuse "cannot read the behaviour '$behaviour'"
    [ -n "$adapter" ] || "$HERE/build.sh" "${adapter:=$HERE/../../build-supertuxkart/adapter}" >&2
    [ -f "$adapter/kartwit.so" ] || refuse "$adapter has no adapter; run $HERE/build.sh $adapter"
    [[ $kart =~ ^[[:alnum:]_]+$ && -d $DATA/karts/$kart ]] ||
        refuse "no kart '$kart'; there are: $(basename -a "$DATA"/karts/*/ | paste -sd ' ')"
    behaviour=$(realpath "$behaviour")
    cp "$adapter/kartwit.so" "$WORK" # LD_PRELOAD cannot take a path with a space in it
}

# karts N: a list of that many for the game's command line.
karts() {
    seq "$1" | sed "s/.*/$kart/" | paste -sd ,
}

# Gives the game a player, and the answer that it may not use the network. offline.cpp sees to that as well.
furnish() {
    local config=$1/config/supertuxkart/config-0.10
    [ ! -d "$config" ] || return 0
    mkdir -p "$config"
    echo '<stkconfig version="8"><enable_internet value="2"/><discord_client_id value="-1"/></stkconfig>' >"$config/config.xml"
    echo '<players version="1"><current player="You"/><player name="You" guest="false" use-frequency="1" unique-id="1"/></players>' \
        >"$config/players.xml"
}

# play HOME ARGUMENT...: runs the game, and exits if it fails. Its log is HOME/log.
play() {
    local authority=${XAUTHORITY:-${HOME:-}/.Xauthority} status=0
    furnish "$1"
    XAUTHORITY=$authority HOME=$1 XDG_CONFIG_HOME=$1/config XDG_DATA_HOME=$1/data XDG_CACHE_HOME=$1/cache \
        KARTWIT_ESTIMATE=$estimate LD_PRELOAD=$WORK/kartwit.so \
        /usr/games/supertuxkart --disable-polling --difficulty=3 ${reverse:+--reverse} "${@:2}" >"$1/log" 2>&1 || status=$?
    ! grep -a -A 2 '^kartwit: ' "$1/log" >&2 || exit 1
    [ "$status" -eq 0 ] || refuse "the game failed with status $status: $(tail -n 5 "$1/log")" 1
}

# session kartwit|game solo|pack TRACK SEED: the first says who drives the last kart. Alone it is a time trial.
# Prints "driver place finished seconds rescues" for each kart.
session() {
    local home mode=1 count=1 driven_by=''
    home=$(mktemp -d -p "$WORK")
    [ "$1" = game ] || driven_by=$behaviour
    [ "$2" = solo ] || mode=0 count=8
    KARTWIT_BEHAVIOUR=$driven_by KARTWIT_SEED=$4 KARTWIT_RESULTS=$home/results play "$home" --no-graphics --no-sound \
        --mode=$mode --track="$3" --seed="$4" --aiNP="$(karts $count)" --profile-laps="$laps"
    [ -s "$home/results" ] || refuse "the game gave no results on $3: $(tail -n 5 "$home/log")" 1
    cat "$home/results"
    rm -rf "$home"
}
