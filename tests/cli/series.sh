#!/bin/bash
# kartwit race over many seeds and tracks.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

short() {
    kartwit race "$@" --laps 1 --racers 3
}

# The quick racer starts behind a very slow one, so it passes once and leads from there.
write_chase() {
    cat >chase.yaml <<'END'
kartwit: 1
track: quarry
laps: 1
items: false
racers:
  - {name: Slow, params: {pace: 0.4}}
  - {name: Quick}
END
}

test_the_table_adds_up_the_single_races() {
    for seed in 4 5 6; do
        short quarry --seed "$seed" --json
    done >singles.json
    expect 0 short quarry --seeds 4-6 --json
    jq -s '{table: .[0], singles: .[1:]}' out singles.json >both.json
    holds both.json '[.table.heats[0].races[].places] == [.singles[] | [.racers[].place]]'
    for key in hits_given hits_taken contacts resets; do
        holds both.json "[.table.heats[0].sums[].$key] == ([.singles[] | [.racers[].$key]] | transpose | map(add))"
    done
    holds both.json '(.table.racers[0].best_lap_s - ([.singles[].racers[0].best_lap_s] | min) | fabs) < 0.002'
    holds out 'all(.racers[]; .places | add == 3) and ([.racers[].mean_place] | add - 6 | fabs) < 0.001'
    holds out '([.heats[0].sums[] | .passes_made - .passes_lost] | add) == 0'
}

test_a_pass_and_the_lead_go_to_the_racer_that_took_them() {
    write_chase
    expect 0 kartwit race chase.yaml --seeds 2 --json
    holds out '.lead_changes == 1 and [.racers[] | [.name, .places, .leads_taken]] == [["Slow", [0, 2], 0], ["Quick", [2, 0], 1]]'
    holds out '[.racers[] | [.passes_made, .passes_lost]] == [[0, 1], [1, 0]]'
}

test_time_is_lost_where_the_racer_is_slow() {
    cat >mud.yaml <<'END'
kartwit: 1
extends: racer.yaml
actions:
  dawdle:
    rank: 3
    score: {product: [{input: race.laps_left, range: [0.41, 0.42]}, {input: race.laps_left, range: [0.49, 0.48]}]}
    do: {follow: {pace: 0.3}}
END
    echo '{kartwit: 1, track: quarry, laps: 1, items: false, racers: [{}, {behaviour: mud.yaml}]}' >race.yaml
    expect 0 kartwit race race.yaml --seeds 1 --json
    holds out '(.racers[1].loses_most[0].from_m / .heats[0].length_m * 10 | round) == 5'
    holds out '(.racers[1].lost_s - .racers[0].lost_s - (.racers[1].mean_lap_s - .racers[0].mean_lap_s) | fabs) < 1'
}

test_identical_races_are_one_piece_of_evidence() {
    expect 0 kartwit race quarry --behaviour expert.yaml --racers 1 --laps 1 --no-items --seeds 3 --json
    holds out '.races == 3 and .different_races == 1 and .racers[0].interval_95 == [null, null]'
    expect 0 kartwit race quarry --behaviour expert.yaml --racers 1 --laps 1 --no-items --seeds 3
    contains out 'repeat exactly'
}

test_an_interval_has_width_and_stays_within_the_field() {
    write_chase
    expect 0 kartwit race chase.yaml --seeds 3 --json
    holds out 'all(.racers[].interval_95; . == [null, null] or (.[0] >= 1 and .[0] < .[1] and .[1] <= 2))'
    expect 0 short quarry --seeds 2 --json
    holds out 'all(.racers[].interval_95; .[0] >= 1 and .[0] < .[1] and .[1] <= 3)'
}

test_merged_ranges_equal_one_run_on_any_threads() {
    short quarry generated:4 --seeds 2 --json --threads 1 >whole.json
    for seeds in 2-2 1-1; do
        short quarry generated:4 --seeds "$seeds" --json --threads 2
    done >parts.json
    expect 0 kartwit race --merge parts.json --json
    [ "$(jq -c 'del(.heats)' out)" = "$(jq -c 'del(.heats)' whole.json)" ]
    jq . out >pretty.json
    expect 0 kartwit race --merge pretty.json
    contains out '4 races: 2 seeds on 2 tracks'
    expect 1 kartwit race --merge parts.json whole.json
    contains err 'is there twice'
    short quarry --seeds 9-9 --json --behaviour easy.yaml >other.json
    expect 1 kartwit race --merge whole.json other.json
    contains err 'other racers or rules'
    head -c -40 parts.json >cut.json
    expect 1 kartwit race --merge cut.json
    contains err 'cut.json:2:1'
    jq '.heats[0].races[0].places[0] = 4' whole.json >beyond.json
    expect 1 kartwit race --merge beyond.json
}

test_a_race_files_field_runs_on_other_tracks() {
    write_chase
    expect 0 kartwit race chase.yaml generated:1-2 --json
    holds out '[.heats[].track] == ["generated:1", "generated:2"] and [.racers[].name] == ["Slow", "Quick"]'
}

test_bad_calls_are_refused() {
    write_chase
    expect 2 short quarry --seeds 5-4
    expect 2 short quarry --seeds 2 --seed 1
    expect 2 short quarry quarry
    expect 2 short quarry chase.yaml
    expect 2 short quarry --seeds 2 --dump race.jsonl
    contains err '--dump is for one race'
    [ ! -e race.jsonl ]
}

run_tests
