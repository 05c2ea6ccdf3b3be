# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Sourced by race.sh and table.sh: TORCS without a window, in a private folder. Drivers keep what they learn
# for as long as that folder lasts.

HERE=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
DATA=/usr/share/games/torcs
# shellcheck disable=SC2034 # for the scripts that source this one
PACK=(berniw bt inferno olethros lliaw tita)
WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT

# refuse MESSAGE [STATUS]
refuse() {
    echo "$0: $1" >&2
    exit "${2:-2}"
}

names() { basename -a "$@" | paste -sd ' '; }

# prepare DIR CAR: sets DRIVER and SYSTEM. With an empty DIR it builds a driver.
prepare() {
    local folder=$1
    [ -n "$folder" ] || "$HERE/build.sh" "${folder:=$WORK/built}" >&2
    [ -f "$folder/kartwit/kartwit.so" ] || refuse "$folder/kartwit has no driver; run $HERE/build.sh $folder"
    DRIVER=$(realpath "$folder/kartwit")
    SYSTEM=$(dirname "$(compgen -G '/usr/lib/*/torcs/torcs-bin' | head -n 1)")
    [[ $2 =~ ^[[:alnum:]-]+$ && -d $DATA/cars/$2 ]] || refuse "no car '$2'; there are: $(names "$DATA"/cars/*/)"
}

# find_track NAME: prints its folder.
find_track() {
    [[ $1 =~ ^[[:alnum:]-]+$ ]] && compgen -G "$DATA/tracks/*/$1" && return
    refuse "no track '$1'; there are: $(names "$DATA"/tracks/*/*/)"
}

# open_paddock CAR TRACK-FOLDER: a fresh one, in which nobody has learnt anything.
open_paddock() {
    CAR=$1 TRACK=$2 PADDOCK=$WORK/paddock
    rm -rf "$PADDOCK"
    mkdir -p "$PADDOCK"/{config,lib/drivers,drivers/kartwit}
    cp "$DATA/config/raceengine.xml" "$PADDOCK/config"
    ln -s "$DRIVER"/*.{so,yaml} "$PADDOCK/drivers/kartwit"
    sed "s/\(\"car name\" val=\"\)[^\"]*/\1$CAR/" "$DRIVER/kartwit.xml" >"$PADDOCK/drivers/kartwit/kartwit.xml"
    ln -s "$SYSTEM/modules" "$PADDOCK/lib"
    ln -s "$SYSTEM"/drivers/* "$PADDOCK/drivers/kartwit" "$PADDOCK/lib/drivers"
}

# grid_of MODULE...: leaves out a robot that has no such car.
grid_of() {
    local module index slot=0
    for module in "$@"; do
        index=0
        [ "$module" = kartwit ] || index=$(awk -F'"' -v car="$CAR" '/<section name="[0-9]+"/ { found = $2 }
            $2 == "car name" && $4 == car { print found; exit }' "$DATA/drivers/$module/$module.xml")
        [ -z "$index" ] || printf '<section name="%d"><attstr name="module" val="%s"/>%s</section>' \
            $((++slot)) "$module" "<attnum name=\"idx\" val=\"$index\"/>"
    done
}

# session race|practice LAPS MODULE...: prints "driver laps time best-lap damage" for each, the winner first.
# The best lap is 0 when every lap touched a wall or cut a corner.
session() {
    local grid results
    grid=$(grid_of "${@:3}")
    [ -n "$grid" ] || return 0
    cat >"$PADDOCK/race.xml" <<END
<?xml version="1.0" encoding="UTF-8"?>
<params name="kartwit">
  <section name="Tracks"><section name="1">
    <attstr name="name" val="${TRACK##*/}"/><attstr name="category" val="$(basename "${TRACK%/*}")"/>
  </section></section>
  <section name="Races"><section name="1"><attstr name="name" val="Race"/></section></section>
  <section name="Race">
    <attnum name="laps" val="$2"/><attstr name="type" val="$1"/>
    <section name="Starting Grid">
      <attnum name="distance to start" val="25"/><attnum name="distance between columns" val="20"/>
      <attnum name="offset within a column" val="10"/><attnum name="initial height" val="0.2"/>
    </section>
  </section>
  <section name="Drivers">$grid</section>
</params>
END
    rm -rf "$PADDOCK/results"
    # TORCS exits 0 after most failures, so it is the results that say whether it worked.
    (cd "$DATA" && LD_LIBRARY_PATH=$SYSTEM/lib "$SYSTEM/torcs-bin" -l "$PADDOCK" -L "$PADDOCK/lib" -D "$DATA" \
        -r "$PADDOCK/race.xml") >"$WORK/log" 2>&1 || true
    ! grep -a -A 2 '^kartwit: ' "$WORK/log" >&2 || exit 1
    [ "$1" = race ] || return 0
    results=$(compgen -G "$PADDOCK/results/race/*.xml") || refuse "TORCS gave no results: $(tail -n 5 "$WORK/log")" 1
    awk -F'"' '/<section name="Rank"/ { ranking = 1 }
        ranking && /<att/ { row[$2] = $(NF - 1) }
        ranking && /<\/section>/ && ("dammages" in row) {
            print row["module"], row["laps"] + 0, row["time"], row["best lap time"], row["dammages"] + 0
            delete row
        }' "$results"
}
