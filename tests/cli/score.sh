#!/bin/bash
# kartwit score, bench and reference, and expectations in check.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

VILLAGER=$ROOT/examples/villager/villager.yaml

# score BEHAVIOUR_TEXT CSV_TEXT [OPTION...]: leaves the rows as one JSON array in `rows`.
score() {
    printf 'kartwit: 1\n%b\n' "$1" >b.yaml
    printf '%b' "$2" >in.csv
    expect 0 kartwit score b.yaml --inputs in.csv --json "${@:3}"
    jq -s . out >rows
}

# The scores are those of Godot's baked curves, which are within 0.006 of the exact ones.
test_the_villager_scores_as_it_does_in_godot() {
    printf 'hunger,energy,stress,safe,has_food,food_exists\n' >head.csv
    while read -r rows winner scores; do
        tr ';' '\n' <<<"$rows" | cat head.csv - >in.csv
        expect 0 kartwit score "$VILLAGER" --inputs in.csv --json
        holds out ".winner == \"$winner\" and ([[.scores[]][1:], $scores] | transpose | all(.[0] - .[1] | fabs < 0.01))"
    done <<'END'
0,100,0,1,0,1 idle [0,0,0.125,0.139,0,0]
80,60,10,1,0,1 find_food [0,0.073,0.158,0.720,0,0]
80,60,10,1,1,1 eat [0.720,0.073,0.158,0,0,0]
30,20,40,0,0,1 go_to_sleep [0,0,0,0.180,0.353,0.753]
30,30,0,1,0,1 sleep [0,0.560,0.125,0.180,0,0]
30,30,0,1,0,1;0,50,100,1,0,0 relax [0,1.094,1.3,0,0,0]
END
}

test_an_empty_cell_is_unset_and_nan_is_not() {
    score 'inputs: {x: {default: 0.25}, y: number}\nactions: {a: {score: {input: x}}, b: {score: {input: y}}}' \
        'x,y\n0.5,1\n,\nNaN,\n'
    holds rows 'map(.winner) == ["b", "a", null] and map(.scores.a) == [0.5, 0.25, 0]'
    score 'inputs: {x: flag}\nactions: {a: {score: {input: x}}}' 'x\ntrue\n\n1\n'
    holds rows 'map(.winner) == ["a", null, "a"]'
}

test_a_row_is_a_tick_of_dt() {
    local behaviour='inputs: {x: flag}\nactions: {a: {score: {input: x}, cooldown: 1}}'
    score "$behaviour" 'x\n1\n0\n1\n1\n1\n' --dt 0.5
    holds rows 'map(.winner) == ["a", null, null, "a", "a"] and .[2].scores.a == 1'
}

test_the_seed_picks_the_draws() {
    local behaviour='select: {policy: random, cooldown: 0}\nactions: {a: {score: 1, timeout: 0.1}, b: {score: 1, timeout: 0.1}}'
    score "$behaviour" "row\n$(seq 40)\n" --seed 1
    cp rows first
    score "$behaviour" "row\n$(seq 40)\n" --seed 1
    cmp first rows
    score "$behaviour" "row\n$(seq 40)\n" --seed 2
    ! cmp -s first rows || fail 'two seeds made the same 40 draws'
}

test_columns_give_targets_parameters_and_reports() {
    # shellcheck disable=SC2016
    score 'params: {w: 1}\ntargets: {t: {}}\ninputs: {t.x: number}\nactions: {a: {for_each: t, score: {input: t.x}, weight: $w, cooldown: 9}}' \
        't.x,t[1].x,t[1].id,$w,action.report\n0.25,0.5,7,2,\n0.25,0.5,7,,done\n,,,,\n,,,3,\n'
    holds rows 'map(.target) == [7, 0, null, null] and map(.scores.a) == [1, 1, 0, 0]'
}

test_a_table_from_a_spreadsheet_reads_like_a_clean_one() {
    local behaviour='inputs: {x: number, has_food: flag}\nactions: {a: {score: {product: [{input: x}, {input: has_food}]}}}'
    score "$behaviour" '\xef\xbb\xbfX;"Has Food"\r\n0,5;TRUE\r\n'
    holds rows 'map(.scores.a) == [0.5]'
}

test_racing_inputs_need_no_declaring() {
    printf 'speed\n10\n' >in.csv
    expect 0 kartwit score racer.yaml --inputs in.csv
    contains out 'follow_line'
}

test_a_bad_table_is_refused_with_its_place() {
    printf 'hungr,energy\n1,2\n3,lots\n' >in.csv
    expect 1 kartwit score "$VILLAGER" --inputs in.csv
    contains err "did you mean 'hunger'?"
    contains err "in.csv:3:3: energy cannot be 'lots'"
    printf 'energy,stress\n1,2\n#DIV/0!,3\n' >in.csv
    expect 1 kartwit score "$VILLAGER" --inputs in.csv
    contains err "in.csv:3:1: energy cannot be '#DIV/0!'"
    printf 'energy,energy\n1,2\n' >in.csv
    expect 1 kartwit score "$VILLAGER" --inputs in.csv
    expect 1 kartwit score "$VILLAGER" --inputs lost.csv
    expect 2 kartwit score "$VILLAGER"
    expect 2 kartwit score "$VILLAGER" --inputs in.csv --dt 0
}

test_check_runs_expectations() {
    expect 0 kartwit check --strict "$VILLAGER"
    contains out '6 expectations'
    sed 's/score: 0.217082/score: 0.1/' "$VILLAGER" >restless.yaml
    expect 1 kartwit check restless.yaml
    contains err "the expectation 'content' fails: 'find_food' wins"
}

test_bench_times_any_behaviour() {
    for agents in 1 100; do
        expect 0 kartwit bench racer.yaml --agents $agents --seconds 0.02 --json
        holds out ".ns_per_decision > 0 and .agents == $agents"
    done
    expect 0 kartwit bench "$VILLAGER" --agents 20 --seconds 0.02 --simd plain
    contains out 'ns a decision'
    expect 2 kartwit bench "$VILLAGER" --agents 0
    expect 2 kartwit bench "$VILLAGER" --simd mmx
}

test_the_reference_is_in_step_with_the_tables() {
    mkdir pages
    expect 0 kartwit reference -o pages
    diff -r pages "$ROOT/docs/reference" || fail "run 'kartwit reference -o docs/reference'"
    for schema in pages/*.schema.json; do
        # shellcheck disable=SC2016
        holds "$schema" '([.. | .["$ref"]? // empty | ltrimstr("#/definitions/")] - (.definitions | keys)) == []'
    done
    expect 2 kartwit reference nonsense
}

run_tests
