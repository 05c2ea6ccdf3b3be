#!/bin/bash
# kartwit compare.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

quick() {
    kartwit compare "$@" "$ROOT/examples/tracks/quarry.yaml" --laps 1 --racers 4
}

test_a_behaviour_ties_with_itself_because_the_grid_is_swapped() {
    expect 0 quick racer.yaml racer.yaml --seeds 2 --json
    holds out '.races == 4 and .places_ahead == 0 and .a.mean_place == 2.5 and .interval_95 == [0, 0]'
}

test_a_much_slower_behaviour_loses_by_half_the_field() {
    printf '%s\n' 'kartwit: 1' 'extends: racer.yaml' 'params: {pace: 0.5}' >slow.yaml
    expect 0 quick slow.yaml racer.yaml --seeds 2 --no-items
    contains out 'B is better by 2.00 places'
}

test_an_interval_has_width_and_is_no_wider_than_the_field() {
    printf '%s\n' 'kartwit: 1' 'extends: expert.yaml' 'params: {pace: 0.5}' >slow.yaml
    expect 0 quick slow.yaml expert.yaml --seeds 3 --no-items --json
    holds out 'if .different_races < 4 then .interval_95 == [null, null] else .interval_95[0] < .interval_95[1] end'
    expect 0 quick hard.yaml racer.yaml --seeds 2 --json
    holds out '.interval_95 | .[0] >= -2 and .[0] < .[1] and .[1] <= 2'
}

test_merged_ranges_equal_one_run_on_any_threads() {
    quick hard.yaml racer.yaml --seeds 3 --json --threads 1 >whole.json
    for seeds in 3-3 1-2; do
        quick hard.yaml racer.yaml --seeds "$seeds" --json --threads 2
    done >parts.json
    expect 0 kartwit compare --merge parts.json --json
    [ "$(jq -c 'del(.heats)' out)" = "$(jq -c 'del(.heats)' whole.json)" ]
    jq . out >pretty.json
    expect 0 kartwit compare --merge pretty.json
    contains out 'quarry.yaml'
    expect 1 kartwit compare --merge parts.json whole.json
    contains err 'is there twice'
    jq '.b.behaviour = "other.yaml"' whole.json >other.json
    expect 1 kartwit compare --merge whole.json other.json
    contains err 'merge only runs of one pair'
    head -c -40 parts.json >cut.json
    expect 1 kartwit compare --merge cut.json
    contains err 'cut.json:2:1'
}

test_a_range_of_generated_tracks_is_the_same_as_its_members() {
    local options=(--seeds 1 --laps 1 --racers 2 --json)
    expect 0 kartwit compare easy.yaml hard.yaml generated:4-5+hills docks "${options[@]}"
    holds out '[.heats[].track] == ["generated:4+hills", "generated:5+hills", "docks"]'
    kartwit compare easy.yaml hard.yaml generated:4+hills generated:5+hills docks "${options[@]}" | cmp - out
    expect 2 kartwit compare easy.yaml hard.yaml generated:1-501
    contains err 'more than 500 generated tracks'
    expect 2 kartwit compare easy.yaml hard.yaml generated:5-4
    contains err 'rising range'
}

test_without_a_track_it_races_every_shipped_one() {
    expect 0 kartwit compare easy.yaml hard.yaml --seeds 1 --laps 1 --racers 2 --json
    holds out '.races == 2 * (.heats | length) and .places_ahead < 0'
    for file in "$ROOT"/examples/tracks/*.yaml; do
        holds out "any(.heats[]; .track == \"$(basename "$file")\")"
    done
}

test_bad_calls_and_files_are_refused() {
    expect 2 kartwit compare racer.yaml
    expect 2 kartwit compare racer.yaml racer.yaml --racers 3
    expect 2 quick racer.yaml racer.yaml "$ROOT/examples/tracks/quarry.yaml"
    for seeds in 0 5-4 1- x 1.5; do
        expect 2 quick racer.yaml racer.yaml --seeds "$seeds"
    done
    expect 1 quick racer.yaml nobody.yaml
}

run_tests
