#!/bin/bash
# The race file's sandbox: a stand-in player, a designer's items, meters and inputs, and what nothing feeds.
# shellcheck disable=SC2016 # jq has variables of its own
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

test_the_example_uses_its_lightning_its_shell_for_the_leader_and_its_nitro() {
    expect 0 kartwit race "$ROOT/examples/races/sandbox.yaml" --laps 1 --dump race.jsonl --json
    [ ! -s err ] || fail "it warned: $(cat err)"
    holds out 'all(.racers[]; .finished and .actions.spend_from_meter > 0)'
    jq -s '{meters: .[0].meters, levels: map(select(.agent == 2) | .meters.nitro | values),
        hits: map(select(.event == "hit") | .what)}' race.jsonl >found
    holds found '.meters == [{name: "nitro", capacity: 3, button: 0}] and .levels[0] == 3 and (.levels | min) < 1'
    holds found '(.hits | index("lightning")) and (.hits | index("blue_shell"))'
    expect 0 kartwit replay race.jsonl
}

test_the_nitro_example_races_without_items() {
    expect 0 kartwit race "$ROOT/examples/races/nitro.yaml" --laps 1 --json
    holds out 'all(.racers[]; .finished and .items_used == 0 and .actions.spend_from_meter > 0.5)'
}

test_boxes_give_items_by_the_odds_for_each_place() {
    race_file 'items:' '  shell: {odds: 0}' '  homing_shell: {odds: 0}' '  trap: {odds: 0}' '  shield: {odds: 0}' \
        '  boost: {odds: [1, 0]}' '  rocket: {kind: boost, odds: [0, 1]}' \
        'racers: [{}, {params: {pace: 0.7}}]'
    expect 0 kartwit race race.yaml --laps 2 --dump race.jsonl
    jq -s 'map(select(.event == "pickup" and .t > 10) | [.agent, .what]) | unique' race.jsonl >found
    holds found '. == [[0, "boost"], [1, "rocket"]]'
}

write_moody() {
    cat >moody.yaml <<'END'
kartwit: 1
extends: racer.yaml
inputs:
  anger: {range: [0, 10]}
  weather: {categories: [dry, wet]}
  rival.bounty: {range: [0, 100], default: 0}
channels: {mood: {}}
actions:
  fume: {channel: mood, score: {input: anger}}
  sulk: {channel: mood, score: {input: weather, is: wet}}
  hunt: {channel: mood, for_each: rival, score: {input: rival.bounty}}
END
}

test_the_games_own_inputs_are_fixed_or_change_over_time() {
    write_moody
    race_file 'inputs: {anger: [[2, 0], [6, 8]], weather: [[0, dry], [3, wet]]}' \
        'racers: [{behaviour: moody.yaml}, {behaviour: moody.yaml, inputs: {anger: 5, rival.bounty: 30}}]'
    expect 0 kartwit race race.yaml --dump race.jsonl --dump-to 9
    [ ! -s err ] || fail "it warned: $(cat err)"
    # The dump's clock starts a second before the green light.
    jq -s '(.[0].behaviours[0].actions | map(.name)) as $names | map(select(.type == "decision")
        | {agent, t: (.t - 1)} + ([$names, .scores] | transpose | map({(.[0]): .[1]}) | add | {fume, sulk, hunt}))' \
        race.jsonl >found
    holds found 'map(select(.agent == 0)) | length > 50 and any(.hunt == 0.3)
        and all((.fume - ([0, 0.2 * (.t - 2), 0.8] | sort[1]) | fabs) < 0.01)'
    holds found 'map(select(.agent == 1)) | all(.fume == 0.5 and (.hunt // 0) == 0)'
    holds found 'map(select(.t - 3 | fabs > 0.05)) | all((.sulk == 1) == (.t > 3))'
}

test_race_warns_of_what_nothing_feeds() {
    write_moody
    cat >>moody.yaml <<'END'
  honk: {channel: mood, score: 0.1, do: {press: {button: horn}}}
  lob: {channel: mood, for_each: slot, score: {input: slot.role, is: projectle}}
  burn: {channel: mood, for_each: our_meter, score: {input: our_meter.fill}}
events: {taunted: {}}
variables: {sore: {range: [0, 1], changes: [{event: taunted, add: 1}]}}
END
    race_file 'racers: [{behaviour: moody.yaml}, {behaviour: moody.yaml}, {behaviour: bully.yaml}]'
    expect 0 kartwit race race.yaml
    contains err "moody.yaml:4:"
    contains err "nothing in this race sets the input 'anger'"
    contains err "nothing in this race reports the event 'taunted'"
    contains err "this race has no button 'horn'"
    contains err "has the role 'projectle'; did you mean 'projectile'?"
    contains err "this race has no meters, so 'burn' never wins"
    contains err "no racer in this race is a player, so 'ram' never wins"
    [ "$(grep -c "no button" err)" -eq 1 ] || fail "it repeats itself: $(cat err)"
}

test_the_stock_racers_draw_no_warning() {
    race_file 'items: false' 'racers: [{}, {behaviour: expert.yaml}, {behaviour: strategist.yaml}, {behaviour: grudge.yaml}]'
    expect 0 kartwit race race.yaml
    [ ! -s err ] || fail "it warned: $(cat err)"
}

test_many_races_warn_too_and_do_not_merge_with_those_of_another_meter() {
    race_file 'meters: {nitro: {capacity: 2}}' 'racers: [{behaviour: bully.yaml}]'
    expect 0 kartwit race race.yaml --seeds 1-2 --json
    contains err "no racer in this race is a player"
    mv out small.json
    kartwit race race.yaml --seeds 3-4 --json >same.json 2>err
    expect 0 kartwit race --merge small.json same.json
    race_file 'meters: {nitro: {capacity: 9}}' 'racers: [{behaviour: bully.yaml}]'
    kartwit race race.yaml --seeds 3-4 --json >large.json 2>err
    expect 1 kartwit race --merge small.json large.json
}

# refuses KEYS RACER MESSAGE: the message comes with a place in the file.
refuses() {
    race_file "$1" "racers: [{behaviour: moody.yaml, $2}]"
    expect 1 kartwit race race.yaml
    contains err "$3"
    grep -q 'race.yaml:[45]:[0-9]' err || fail "no place in: $(cat err)"
}

test_a_bad_name_or_range_gets_its_place_and_cause() {
    write_moody
    refuses 'items: {shel: {odds: 0}}' '' "did you mean 'shell'?"
    refuses 'items: {zap: {odds: 1}}' '' "has no 'kind'"
    refuses 'items: {zap: {kind: strike, hits: leeder}}' '' "leader"
    refuses 'items: {zap: {kind: strike, speed: 2}}' '' "a strike has no 'speed'"
    refuses 'items: {zap: {kind: shot, hits: all_ahead}}' '' "a shot hits one racer"
    refuses 'items: {zap: {kind: shot, hits: leader, speed: 0.5}}' '' "would never reach the leader"
    refuses 'items: {a: {kind: shield, backwards_as: b}, b: {kind: trap}}' '' "'b' does not come before 'a'"
    refuses 'items: {trap: {odds: -1}}' '' "odds"
    refuses 'item_slots: 5' '' "item_slots"
    refuses 'item_slots: 1' 'items: [shell, trap]' "item_slots is 1"
    refuses '' 'items: [bost]' "boost"
    refuses 'meters: {nitro: {capacty: 2}}' '' "did you mean 'capacity'?"
    refuses 'meters: {nitro: {capacity: 2, start: 3}}' '' "start"
    refuses 'meters: {a: {}, b: {}, c: {}, d: {}}' '' "use at most 3"
    refuses 'meters: {nitro: {}}' 'meters: {nitor: 1}' "did you mean 'nitro'?"
    refuses '' 'meters: {nitro: 1}' "the race has no meters"
    refuses 'inputs: {angre: 1}' '' "did you mean 'anger'?"
    refuses 'inputs: {speed: 1}' '' "'speed' is built in"
    refuses 'inputs: {weather: damp}' '' "'weather' cannot be 'damp'"
    refuses 'inputs: {anger: [[5, 1], [2, 0]]}' '' "in order of time"
    refuses 'inputs: {anger: [5, 1]}' '' "must be [seconds, value]"
}

run_tests
