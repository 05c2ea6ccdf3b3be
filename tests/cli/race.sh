#!/bin/bash
# kartwit race, and race files.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

# ring FILE [HEIGHT]: a circle of 50 m radius and 12 m width round the origin, anticlockwise from (50, 0).
ring() {
    awk -v z="${2:-0}" 'BEGIN {
        print "x,y,z,width"
        for (i = 0; i < 120; i++) printf "%.4f,%.4f,%s,12\n", 50 * cos(i * 3.14159265 / 60), 50 * sin(i * 3.14159265 / 60), z
    }' >"$1"
}

race_file() {
    printf '%s\n' 'kartwit: 1' 'track: ring.csv' 'laps: 1' "$@"
}

test_the_defaults_are_eight_racers_and_three_laps() {
    ring ring.csv
    expect 0 kartwit race ring.csv --json
    holds out '[.racers[].id] == [range(8)] and ([.racers[].place] | sort) == [range(1; 9)]'
    holds out '.racers | sort_by(.place) | map(.time_s) | . == sort'
    # The inner edge is 276 m long, and nothing goes faster than 35 m/s.
    holds out 'all(.racers[]; .finished and .laps == 3 and .best_lap_s > 276 / 35 and .time_s >= 3 * .best_lap_s)'
    holds out 'all(.racers[]; has("resets") and has("off_track_s") and has("contacts") and has("switches"))'
    holds out 'all(.racers[]; .actions.follow_line > 0 and .actions.follow_line <= .time_s + 0.02)'
}

test_the_hash_follows_the_seed_and_not_the_threads_or_the_trace() {
    ring ring.csv
    kartwit race ring.csv --laps 2 --json >one
    kartwit race ring.csv --laps 2 --json --threads 3 --trace t.csv | cmp - one
    kartwit race ring.csv --laps 2 --json --seed 2 >two
    [ "$(jq .hash one)" != "$(jq .hash two)" ]
}

test_the_trace_has_twenty_rows_a_second_and_reverse_goes_the_other_way() {
    ring ring.csv
    kartwit race ring.csv --racers 1 --laps 1 --trace forth.csv
    kartwit race ring.csv --racers 1 --laps 1 --trace back.csv --reverse --rate 50
    contains forth.csv 'time,racer,x,y,z,speed'
    awk -F, 'NR > 2 && $1 - last > 0.0501 { exit 1 } { last = $1 }' forth.csv
    awk -F, 'NR > 2 && $1 - last > 0.0501 { exit 1 } { last = $1 }' back.csv
    awk -F, '$1 == 3 { found = $4 > 10 } END { exit !found }' forth.csv
    awk -F, '$1 == 3 { found = $4 < -10 } END { exit !found }' back.csv
}

test_paths_are_relative_to_the_race_file_and_flags_override_it() {
    mkdir races
    ring races/ring.csv
    printf '%s\n' 'kartwit: 1' 'top_speed: 10' 'acceleration: 5' 'braking: 10' 'grip: 10' >races/slow.yaml
    echo 'not the one that is meant' >racer.yaml
    race_file 'items: false' 'racers:' '  - {behaviour: racer.yaml, name: "Zoë", vehicle: slow.yaml}' \
        '  - {behaviour: easy.yaml, team: 2}' >races/race.yaml
    expect 0 kartwit race races/race.yaml --json
    holds out '.racers[0].name == "Zoë" and .racers[0].time_s > 27 and .racers[1].place == 1'
    expect 0 kartwit race races/race.yaml --json --racers 3 --laps 2 --vehicle races/slow.yaml
    holds out '(.racers | length) == 3 and all(.racers[]; .laps == 2 and .time_s > 54 and .items_used == 0)'
    expect 0 kartwit race races/race.yaml
    contains out 'Zoë'
}

test_a_racers_params_reach_it() {
    ring ring.csv
    race_file 'items: false' 'racers: [{params: {pace: 0.5}}, {}]' >race.yaml
    expect 0 kartwit race race.yaml --json
    holds out '.racers[0].time_s > 1.2 * .racers[1].time_s'
}

test_a_start_is_on_lap_one_in_the_first_half_and_behind_the_line_in_the_second() {
    ring ring.csv 40
    race_file 'racers:' '  - start: {at: [0, 50], heading: 180}' '  - start: {at: [0, -50], heading: 90}' >race.yaml
    expect 0 kartwit race race.yaml --trace t.csv
    awk -F, '$1 == 0 && $2 == 0 { found = $4 > 49.9 && $5 == 40 && ($8 - 78.5) ^ 2 < 1 } END { exit !found }' t.csv
    awk -F, '$1 == 0 && $2 == 1 { found = ($7 - 90) ^ 2 < 0.1 && ($8 + 78.5) ^ 2 < 1 } END { exit !found }' t.csv
}

test_a_race_that_cannot_finish_ends_with_null_times() {
    ring ring.csv
    printf '%s\n' 'kartwit: 1' 'actions: {idle: {score: 1, do: {follow: {pace: 0}}}}' >parked.yaml
    race_file 'racers: [{behaviour: parked.yaml}, {behaviour: parked.yaml, start: {at: [0, 50]}}, {}]' >race.yaml
    expect 0 kartwit race race.yaml --json
    holds out '[.racers[].place] == [3, 2, 1] and [.racers[].finished] == [false, false, true]'
    holds out '.racers[0].time_s == null and .racers[0].best_lap_s == null'
}

test_a_behaviour_that_forgot_its_base_is_pointed_out() {
    ring ring.csv
    printf '%s\n' 'kartwit: 1' 'actions: {ram: {for_each: rival_ahead, score: 1, do: {steer_at: {}}}}' >ram.yaml
    expect 0 kartwit race ring.csv --racers 1 --laps 1 --behaviour ram.yaml
    contains out 'extend racer.yaml'
    expect 0 kartwit race ring.csv --racers 1 --laps 1
    lacks out 'extend racer.yaml'
}

test_two_outputs_may_not_share_a_file() {
    ring ring.csv
    mkdir folder
    echo old >folder/both
    expect 1 kartwit race ring.csv --laps 1 --trace folder/both --dump ./folder/both
    contains err 'two outputs'
    [ "$(cat folder/*)" = old ]
}

test_an_obstacle_is_never_driven_through() {
    ring ring.csv 40
    race_file 'racers: [{}, {}]' 'obstacles: [{at: [0, 45], radius: 3}]' >race.yaml
    expect 0 kartwit race race.yaml --trace t.csv --json
    holds out 'all(.racers[]; .finished)'
    awk -F, 'NR > 1 && $3 ^ 2 + ($4 - 45) ^ 2 < 3.3 ^ 2 { exit 1 }' t.csv
}

refused() {
    local message=$1
    shift
    race_file "$@" >race.yaml
    expect 1 kartwit race race.yaml --trace t.csv
    contains err "$message"
    contains err 'race.yaml:'
    [ ! -e t.csv ]
}

test_a_bad_race_file_names_the_place_and_the_mend() {
    ring ring.csv
    refused "did you mean 'behaviour'" 'racers: [{behavior: racer.yaml}]'
    refused "did you mean 'pace'" 'racers: [{params: {pase: 1}}]'
    refused "the behaviour 'nobody.yaml' cannot be used" 'racers: [{behaviour: nobody.yaml}]'
    refused "the vehicle 'none.yaml' cannot be used" 'racers: [{vehicle: none.yaml}]'
    refused "the style 'none.yaml' cannot be used" 'racers: [{style: none.yaml}]'
    refused 'no racers' 'racers: []'
    refused 'racers' 'seed: 1'
    refused 'whole number' 'seed: 1.5' 'racers: [{}]'
    refused 'radius' 'racers: [{}]' 'obstacles: [{at: [1, 2]}]'
    refused '10,000 km' 'racers: [{start: {at: [1e9, 0]}}]'
    rm ring.csv
    refused "the track 'ring.csv' cannot be used" 'racers: [{}]'
}

test_bad_options_exit_with_2() {
    ring ring.csv
    for option in '--racers=0' '--laps=-1' '--seed=x' '--threads=0' '--rate=1'; do
        expect 2 kartwit race ring.csv "$option"
    done
}

test_the_example_races_finish() {
    for file in "$ROOT"/examples/races/*.yaml; do
        expect 0 kartwit race "$file" --laps 1 --json
        holds out 'all(.racers[]; .finished)'
    done
}

test_the_handbrake_keeps_a_long_car_on_the_road_in_a_hairpin() {
    printf 'kartwit: 1\npreset: car\nturn_radius: 12\ntop_speed: 35\n' >long.yaml
    printf '%s\n' 'kartwit: 1' 'width: 10' 'points: [[0, 0], [50, 0], [100, 0], [105.7, 2.3], [108, 8], [105.7, 13.7],' \
        '  [100, 16], [50, 16], [0, 16], [-5.7, 13.7], [-8, 8], [-5.7, 2.3]]' >hairpins.yaml
    for behaviour in racer.yaml "$ROOT/examples/behaviours/handbrake.yaml"; do
        kartwit race hairpins.yaml --racers 1 --laps 2 --vehicle long.yaml --behaviour "$behaviour" --json
    done | jq -s 'map(.racers[0].off_track_s)' >found
    holds found '.[0] > 2 and .[1] < .[0] / 2'
}

# The trace starts at the green light. The pace speed is half of the kart's 25 m/s.
test_a_rolling_start_comes_from_a_flag_or_the_race_file() {
    printf 'kartwit: 1\ntrack: quarry\nlaps: 1\nrolling_start: true\nracers: [{}, {}]\n' >race.yaml
    expect 0 kartwit race race.yaml --json --trace trace.csv
    kartwit race quarry --laps 1 --racers 2 --rolling-start --json | cmp - out
    awk -F, 'NR == 2 {exit !($1 == 0 && $6 > 12 && $6 < 13 && $8 < 0)}' trace.csv || fail "$(head -n 2 trace.csv)"
    expect 0 kartwit race quarry --laps 1 --racers 2 --trace trace.csv
    awk -F, 'NR == 2 {exit !($1 == 0 && $6 == 0)}' trace.csv || fail "$(head -n 2 trace.csv)"
    expect 1 kartwit race quarry --racers 5000 --rolling-start
    contains err 'does not fit'
}

run_tests
