#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Runs one TORCS race without a window, in a private folder, and prints the result.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
data=/usr/share/games/torcs

usage() {
    cat <<END
usage: $0 [OPTION...] [TRACK]
Races kartwit on TRACK (g-track-1), from last on the grid behind six of the game's robots.
  --solo         race alone
  --laps N       3
  --car NAME     car1-trb1; every driver gets the same
  --dump FILE    record kartwit's decisions, for 'kartwit inspect'
  --driver DIR   race DIR/kartwit from build.sh, and keep what it learns there; by default a fresh one is built
  --check        exit 1 unless kartwit finishes, with a valid lap
END
}

refuse() {
    echo "$0: $1" >&2
    exit "${2:-2}"
}

rivals=(berniw bt inferno olethros lliaw tita)
track=g-track-1 laps=3 car=car1-trb1 dump='' driver='' check=''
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

root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
[ -n "$driver" ] || "$here/build.sh" "${driver:=$root/built}" >&2
[ -f "$driver/kartwit/kartwit.so" ] || refuse "$driver/kartwit has no driver; run $here/build.sh $driver"
system=$(dirname "$(compgen -G '/usr/lib/*/torcs/torcs-bin' | head -n 1)")

# names FOLDER...: their own names, on one line.
names() { basename -a "$@" | paste -sd ' '; }
[[ $car =~ ^[[:alnum:]-]+$ && -d $data/cars/$car ]] || refuse "no car '$car'; there are: $(names "$data"/cars/*/)"
if ! [[ $track =~ ^[[:alnum:]-]+$ ]] || ! folder=$(compgen -G "$data/tracks/*/$track"); then
    refuse "no track '$track'; there are: $(names "$data"/tracks/*/*/)"
fi

mkdir -p "$root"/{config,lib/drivers,drivers/kartwit} "$driver/kartwit/learnt"
cp "$data/config/raceengine.xml" "$root/config"
ln -s "$(realpath "$driver/kartwit")"/* "$root/drivers/kartwit"
sed -i "s/\(\"car name\" val=\"\)[^\"]*/\1$car/" "$root/drivers/kartwit/kartwit.xml" # replaces the link
ln -s "$system/modules" "$root/lib"
ln -s "$system"/drivers/* "$root/drivers/kartwit" "$root/lib/drivers"

grid='' slot=0
for module in "${rivals[@]}" kartwit; do
    index=0
    if [ "$module" != kartwit ]; then
        index=$(awk -F'"' -v car="$car" '/<section name="[0-9]+"/ { index_ = $2 }
            $2 == "car name" && $4 == car { print index_; exit }' "$data/drivers/$module/$module.xml")
        [ -n "$index" ] || continue # this robot has no such car
    fi
    grid+="<section name=\"$((++slot))\"><attstr name=\"module\" val=\"$module\"/>"
    grid+="<attnum name=\"idx\" val=\"$index\"/></section>"
done
cat >"$root/race.xml" <<END
<?xml version="1.0" encoding="UTF-8"?>
<params name="kartwit">
  <section name="Tracks"><section name="1">
    <attstr name="name" val="$track"/><attstr name="category" val="$(basename "$(dirname "$folder")")"/>
  </section></section>
  <section name="Races"><section name="1"><attstr name="name" val="Race"/></section></section>
  <section name="Race">
    <attnum name="laps" val="$laps"/><attstr name="type" val="race"/>
    <section name="Starting Grid">
      <attnum name="distance to start" val="25"/><attnum name="distance between columns" val="20"/>
      <attnum name="offset within a column" val="10"/><attnum name="initial height" val="0.2"/>
    </section>
  </section>
  <section name="Drivers">$grid</section>
</params>
END

[ -z "$dump" ] || KARTWIT_DUMP=$(realpath "$dump")
export KARTWIT_DUMP
# TORCS exits 0 after most failures, so the results say whether it worked.
(cd "$data" && LD_LIBRARY_PATH=$system/lib "$system/torcs-bin" -l "$root" -L "$root/lib" -D "$data" \
    -r "$root/race.xml") >"$root/log" 2>&1 || true
! grep -a -A 2 '^kartwit: ' "$root/log" >&2 || exit 1
results=$(compgen -G "$root/results/race/*.xml") || refuse "TORCS gave no results: $(tail -n 5 "$root/log")" 1

echo "$track, $car, laps: $laps"
awk -F'"' -v laps="$laps" -v check="$check" '
    BEGIN { printf "%5s  %-9s %4s %9s %9s %7s\n", "place", "driver", "laps", "time", "best lap", "damage" }
    /<section name="Rank"/ { ranking = 1 }
    ranking && /<att/ { row[$2] = $(NF - 1) }
    ranking && /<\/section>/ && ("module" in row) {
        best = row["best lap time"] > 0 ? sprintf("%.2f", row["best lap time"]) : "none"
        printf "%5d  %-9s %4d %9.2f %9s %7d\n", ++place, row["module"], row["laps"], row["time"], best, row["dammages"]
        if (row["module"] == "kartwit") good = row["laps"] >= laps && best != "none"
        delete row
    }
    END { exit check && !good }' "$results"
