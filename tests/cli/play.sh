#!/bin/bash
# The SDL game of examples/play, on an X server of its own, with real key presses.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

PLAY=${PLAY:-$ROOT/build/examples/play/kartwit-play}
export SDL_VIDEODRIVER=x11
# D-Bus and the graphics driver leak, and SDL unloads the driver, so no suppression can name it.
export ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0

if [ -z "${INSIDE_XVFB:-}" ]; then
    if ! command -v xvfb-run >/dev/null || ! command -v xdotool >/dev/null; then
        echo '1..0 # SKIP needs xvfb and xdotool'
        exit 0
    fi
    INSIDE_XVFB=1 exec xvfb-run -a -s '-screen 0 1280x720x24' bash "$0"
fi

# soon COMMAND...: it succeeds within a minute.
soon() {
    for _ in $(seq 600); do
        "$@" >/dev/null 2>&1 && return 0
        sleep 0.1
    done
    fail "never true: $*; $(cat err)"
}

# has_colour FILE RRGGBB: some pixel of a 24-bit BMP has that colour.
has_colour() {
    od -An -v -tx1 -w3 -j54 "$1" | grep -c " ${2:4:2} ${2:2:2} ${2:0:2}" >/dev/null
}

test_the_autopilot_races_and_the_picture_shows_road_and_player() {
    expect 0 "$PLAY" --autopilot --difficulty hard --seed 1 --seconds 6 --screenshot shot.bmp
    has_colour shot.bmp 464b55
    has_colour shot.bmp f0413c
    [ "$(echo laps-*)" = 'laps-*' ]
}

test_keys_drive_the_kart_while_saved_yaml_is_reloaded() {
    echo 'kartwit: 1' >mine.yaml
    "$PLAY" --behaviour mine.yaml --record laps.csv 2>err &
    game=$!
    trap 'kill "$game" 2>/dev/null || true' EXIT
    soon xdotool search --onlyvisible --name kartwit windowfocus --sync
    xdotool key Right Return keydown Up
    soon test -e laps.csv
    printf '%s\n' 'kartwit: 1' 'params: {pace: fast}' >saved && mv saved mine.yaml
    soon grep -q 'mine.yaml:2:' err
    printf '%s\n' 'kartwit: 1' 'params: {pace: 0.5}' >saved && mv saved mine.yaml
    soon grep -q 'Reloaded' err
    xdotool keyup Up key Escape Escape
    wait "$game"
    contains laps.csv 'time,x,y,z,speed,lap'
    awk -F, 'NR == 2 { first = $5 } END { exit !($5 > first && $2 != "") }' laps.csv
}

test_bad_arguments_and_files_are_refused() {
    expect 2 "$PLAY" --difficulty impossible
    expect 1 "$PLAY" nowhere.csv
    contains err 'nowhere.csv'
    SDL_VIDEODRIVER=dummy expect 1 "$PLAY"
    contains err 'no display'
}

run_tests
