#!/bin/bash
# The race file's sandbox: a stand-in player, a designer's items, meters and inputs, and what nothing feeds.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

race_file() {
    printf '%s\n' 'kartwit: 1' 'track: quarry' 'laps: 1' "$@" >race.yaml
}

# rams DUMP: the targets of the decisions that `ram` won, and how many of racer 0's contacts came within a
# second after one of them.
rams() {
    jq -s '([.[0].behaviours[].actions | map(.name) | index("ram") | values][0]) as $ram
        | (.[0].behaviours[] | select(.actions[$ram].name == "ram") | .id) as $bully
        | map(select(.type == "decision" and .behaviour == $bully and .winners[0] == $ram)) as $rams
        | {targets: ($rams | map(.targets[0]) | unique),
           contacts: map(select(.event == "contact" and .agent == 0) | .t as $t
               | select(any($rams[]; .t <= $t and .t > $t - 1))) | length}' "$1"
}

test_the_bully_rams_the_stand_in_and_nobody_else() {
    local field='{behaviour: normal.yaml}, {behaviour: bully.yaml}, {behaviour: bully.yaml}'
    race_file 'items: false' "racers: [{behaviour: normal.yaml, role: player}, $field]"
    expect 0 kartwit race race.yaml --dump race.jsonl
    rams race.jsonl >found
    holds found '.targets == [0] and .contacts > 0'
    race_file 'items: false' "racers: [{behaviour: normal.yaml}, $field]"
    expect 0 kartwit race race.yaml --dump race.jsonl
    rams race.jsonl >found
    holds found '.targets == []'
}

record_a_lap() {
    kartwit race quarry --racers 1 --laps 3 --no-items --behaviour normal.yaml --trace laps.csv >/dev/null
    kartwit learn quarry laps.csv -o ada.yaml --ghost ada.csv >/dev/null
}

test_a_recorded_stand_in_starts_at_rest_and_then_repeats_its_lap() {
    record_a_lap
    race_file 'racers: [{ghost: ada.csv}, {ghost: ada.csv, role: player}]'
    expect 0 kartwit race race.yaml --laps 2 --json
    holds out '.racers as [$ghost, $solid] | ($solid.best_lap_s - $ghost.best_lap_s | fabs) < 0.05
        and $solid.time_s > $ghost.time_s + 0.5 and $solid.time_s < $ghost.time_s + 4'
    expect 0 kartwit race race.yaml --rolling-start --json
    holds out '(.racers[0].time_s - .racers[1].time_s | fabs) < 0.05'
}

test_the_bully_rams_a_stand_in_that_a_style_or_a_recorded_lap_drives() {
    record_a_lap
    for driver in 'style: ada.yaml' 'ghost: ada.csv'; do
        race_file 'items: false' "racers: [{$driver, role: player}, {behaviour: bully.yaml}, {behaviour: bully.yaml}]"
        expect 0 kartwit race race.yaml --dump race.jsonl --json
        holds out 'all(.racers[]; .finished)'
        rams race.jsonl >found
        holds found '.targets == [0] and .contacts > 0'
    done
}

run_tests
