#!/bin/bash
# kartwit learn, and racing with what it writes.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

CAR="$ROOT/examples/vehicles/point-mass.yaml"
STYLES="$ROOT/examples/styles"

# circuit PIECES: twice through pieces of "metres:degrees" that turn half a circle in all.
circuit() {
    awk -v pieces="$1 $1" 'BEGIN {
        for (p = 1; p <= split(pieces, list, " "); p++) {
            split(list[p], piece, ":")
            steps = int(piece[1] / 4)
            turn = piece[2] * atan2(1, 0) / 90 / steps
            for (i = 0; i < steps; i++) {
                printf "%.3f,%.3f,6,6\n", x, y
                x += piece[1] / steps * cos(heading + turn / 2)
                y += piece[1] / steps * sin(heading + turn / 2)
                heading += turn
            }
        }
    }'
}

circuits() {
    circuit '260:0 50:-160 120:0 28:50 12:0 28:-50 90:0 60:160 220:0 230:120 130:0 50:60 100:0' >home.csv
    circuit '300:0 64:90 150:0 200:100 140:0 56:-170 180:0 70:160 120:0 32:-55 32:55 160:0' >away.csv
}

# race TRACK RACERS [OPTION...]
race() {
    printf 'kartwit: 1\ntrack: %s\nvehicle: %s\nitems: false\nracers: [%s]\n' "$1" "$CAR" "$2" >race.yaml
    kartwit race race.yaml --json "${@:3}"
}

test_three_styles_learnt_on_one_circuit_give_their_lap_times_on_another() {
    circuits
    for name in careful point-and-squirt hates-hairpins; do
        race home.csv "{style: $STYLES/$name.yaml}" --laps 4 --trace trace.csv >/dev/null
        expect 0 kartwit learn home.csv trace.csv --vehicle "$CAR" -o learnt.yaml
        race away.csv "{style: $STYLES/$name.yaml}" >both
        race away.csv "{style: learnt.yaml}" >>both
        jq -s 'map(.racers[0].time_s)' both >seconds
        holds seconds '(.[1] / .[0] - 1 | fabs) < 0.02'
    done
    # The last of them has 0.45 of the grip in hairpins and 0.92 elsewhere: 0.67 and 0.96 of the speed.
    kartwit line away.csv --vehicle "$CAR" --json >all
    kartwit line away.csv --vehicle "$CAR" --style "$STYLES/$name.yaml" --json >>all
    kartwit line away.csv --vehicle "$CAR" --style learnt.yaml --json >>all
    jq -s 'map(.corners) | transpose | map({type: .[0].type, of_fastest: (.[2].speed_m_s / .[0].speed_m_s),
        of_true: (.[2].speed_m_s / .[1].speed_m_s)})' all >shares
    holds shares 'all(.of_true > 0.96 and .of_true < 1.04)'
    holds shares 'map(select(.type == "hairpin")) | length == 4 and all(.of_fastest < 0.72)'
    holds shares 'map(select(.of_fastest > 0.9)) | length >= 6'
}

test_laps_through_a_shortcut_teach_nothing_of_the_turns_that_it_bypasses() {
    local CAR=$ROOT/examples/vehicles/kart.yaml true=$STYLES/point-and-squirt.yaml style
    race quarry "{style: $true}" --laps 4 --trace trace.csv >/dev/null
    # The gravel is the only road through this place.
    awk -F, '$3 > 55 && $3 < 70 && $4 > 90 && $4 < 100 {found = 1} END {exit !found}' trace.csv
    expect 0 kartwit learn quarry trace.csv --vehicle "$CAR" -o learnt.yaml
    for style in "$true" learnt.yaml; do
        kartwit line quarry --style "$style" --json >>main_road
        race pass "{style: $style}" >>elsewhere
    done
    jq -s 'map(.lap_time_s)' main_road >seconds
    holds seconds '(.[1] / .[0] - 1 | fabs) < 0.05'
    jq -s 'map(.racers[0].time_s)' elsewhere >seconds
    holds seconds '(.[1] / .[0] - 1 | fabs) < 0.02'
}

test_variation_comes_from_the_seed() {
    circuits
    for seed in 1 1 2; do
        race home.csv "{style: $STYLES/point-and-squirt.yaml}" --laps 1 --seed "$seed" >>all
    done
    (cat "$STYLES/point-and-squirt.yaml" && echo 'variation: 0') >steady.yaml
    for seed in 1 2; do
        race home.csv "{style: steady.yaml}" --laps 1 --seed "$seed" >>all
    done
    jq -s 'map(.racers[0].time_s)' all >seconds
    holds seconds '.[0] == .[1] and (.[0] - .[2] | fabs) > 0.05 and (.[3] - .[4] | fabs) < 0.02'
}

test_a_cap_on_contact_tames_a_bully() {
    circuits
    for cap in 1 0; do
        printf 'kartwit: 1\ncaps: {contact: %s}\n' "$cap" >capped.yaml
        printf 'kartwit: 1\nextends: racer.yaml\nactions:\n  ram: {for_each: rival_ahead, rank: 9, score: 1, do: {steer_at: {care: 0}}}\n' >ram.yaml
        race home.csv "{params: {pace: 0.7}}, {behaviour: ram.yaml, style: capped.yaml}" --laps 1 >>both
    done
    jq -s 'map(.racers[1].contacts)' both >contacts
    holds contacts '.[0] > 0 and .[1] == 0'
}

test_a_vehicle_and_a_ghost_are_written_and_can_be_raced() {
    circuits
    race home.csv "{style: $STYLES/careful.yaml}" --trace trace.csv >first
    cut -d, -f1,3,4 trace.csv >laps.csv
    expect 0 kartwit learn home.csv laps.csv -o ada.yaml --ghost ghost.csv
    contains out 'dropped: not at speed over the line'
    contains out 'ada-vehicle.yaml'
    expect 0 kartwit check ada.yaml ada-vehicle.yaml
    race home.csv "{style: ada.yaml, vehicle: ada-vehicle.yaml}, {ghost: ghost.csv}" >>first
    jq -s '{lap: .[0].racers[0].best_lap_s, copies: .[1].racers}' first >result
    holds result ".lap as \$lap | all(.copies[]; (.best_lap_s / \$lap - 1 | fabs) < 0.02 and .contacts == 0)"
}

test_a_useless_log_is_refused_and_nothing_is_written() {
    circuits
    race home.csv '{}' --laps 2 --trace trace.csv >/dev/null
    expect 1 kartwit learn away.csv trace.csv -o s.yaml
    contains err 'another track'
    expect 1 kartwit learn home.csv trace.csv --reverse -o s.yaml
    contains err 'the other way round'
    head -500 trace.csv >short.csv
    expect 1 kartwit learn home.csv short.csv -o s.yaml
    contains err 'not a whole lap'
    printf 'time,lat,lon\n0,51.1,0.1\n1,51.2,0.1\n' >gps.csv
    expect 1 kartwit learn home.csv gps.csv -o s.yaml
    contains err 'latitudes'
    expect 1 kartwit learn home.csv trace.csv --racer 5 -o s.yaml
    contains err 'not in the log'
    expect 2 kartwit learn home.csv trace.csv
    [ ! -e s.yaml ] && [ ! -e s-vehicle.yaml ]
    expect 0 kartwit learn home.csv trace.csv -o s.yaml --json
    holds out '[.laps[] | select(.used)] | length == 1'
}

run_tests
