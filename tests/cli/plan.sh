#!/bin/bash
# kartwit plan
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

STEPS=$ROOT/examples/woodcutter/steps.yaml
MORNING='sees_axe sees_tree sees_box !has_axe'

test_found_met_and_unreachable_all_exit_with_0() {
    expect 0 kartwit plan "$STEPS" --state "$MORNING" --goal wood_stored --json
    holds out '.status == "found" and .cost == 4 and .steps == ["pickup_axe", "cut_tree", "pickup_wood", "store_wood"]'
    expect 0 kartwit plan "$STEPS" --state="$MORNING" --goal='!has_axe' --json
    holds out '.status == "met" and .cost == 0 and .steps == []'
    expect 0 kartwit plan "$STEPS" --state 'has_wood' --goal wood_stored --json
    holds out '.status == "unreachable" and .cost == null and .steps == [] and .blocked_by == "sees_box"'
}

test_people_get_a_list_or_the_atom_that_blocks() {
    expect 0 kartwit plan "$STEPS" --state "$MORNING" --goal wood_stored
    contains out '4  store_wood'
    expect 0 kartwit plan "$STEPS" --state has_wood --goal wood_stored
    contains out 'wood_stored is blocked by sees_box'
    expect 0 kartwit plan "$STEPS" --goal wood_stord
    contains out 'blocked by wood_stord'
    contains err "did you mean 'wood_stored'?"
}

test_a_spent_budget_is_its_own_answer() {
    expect 1 kartwit plan "$STEPS" --state "$MORNING" --goal wood_stored --budget 2 --json
    holds out '.status == "over_budget"'
    contains err 'raise --budget'
}

test_bad_options_exit_with_2() {
    expect 2 kartwit plan "$STEPS"
    contains err 'add --goal'
    expect 2 kartwit plan "$STEPS" --gaol a
    contains err "did you mean '--goal'?"
    expect 2 kartwit plan "$STEPS" --goal --json
    contains err '--goal needs a value'
    expect 2 kartwit plan "$STEPS" --goal a --json=yes
    expect 2 kartwit plan "$STEPS" --goal a b
    expect 2 kartwit plan "$STEPS" --goal a --budget 1.5
    expect 2 kartwit plan "$STEPS" --goal 'hungry !hungry'
}

test_a_bad_file_exits_with_1_and_shows_the_line() {
    printf 'kartwit: 1\nsteps:\n  s: {gives: a, cots: 2}\n' >steps.yaml
    expect 1 kartwit plan steps.yaml --goal a
    contains err "steps.yaml:3:17: unknown key 'cots'"
    contains err '  s: {gives: a, cots: 2}'
}

run_tests
