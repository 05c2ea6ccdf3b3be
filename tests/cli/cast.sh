#!/bin/bash
# The shipped characters do what their files say, as their dumps show it over many tracks. Also what the
# tool shows of variables.
# shellcheck disable=SC2016 # the dollars in single quotes are jq's
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

# races COUNT RACER FILTER LINE...: races a file of these lines on COUNT generated tracks. For each, it prints
# what FILTER makes of the dump of RACER, in which `won(NAME)` gives the time and target of each win.
races() {
    local count=$1 racer=$2 filter=$3 seed
    shift 3
    for seed in $(seq 1001 $((1000 + count))); do
        printf '%s\n' 'kartwit: 1' "track: generated:$seed" "seed: $seed" "$@" >race.yaml
        kartwit race race.yaml --dump race.jsonl --dump-racers "$racer" --dump-rate 1 >/dev/null
        jq -sc '.[0].behaviours as $behaviours
            | def won($name): .[] | select(.type == "decision") | . as $d
                | ($behaviours[] | select(.id == $d.behaviour) | .actions) as $actions
                | .winners | to_entries[] | select(.value != null and $actions[.value].name == $name)
                | {t: $d.t, target: $d.targets[.key]};
              def events($name): .[] | select(.event == $name);
              def place: map(.pose.place | values) | last;
            '"$filter" race.jsonl
    done | jq -s .
}

test_each_character_meets_its_expectations() {
    expect 0 kartwit check "$ROOT"/behaviours/{grudge,wingman,nervous}.yaml "$ROOT/examples/villager/footsore.yaml"
    [ ! -s err ] || fail "$(cat err)"
}

test_the_rival_attacks_those_who_hit_it_and_nobody_else() {
    local other='{params: {pace: 0.9}}' rival='{behaviour: grudge.yaml, params: {pace: 0.9}}'
    local four="$other, $other, $other, $other"
    races 16 4 '[events("hit")] as $hits | [won("ram_back", "shoot_back", "fire_item")] as $attacks
        | {attacks: ($attacks | length),
           unprovoked: ($attacks | map(. as $a | select(any($hits[]; .other == $a.target and .t <= $a.t) | not)) | length),
           spared: (8 - ($hits | map(.other | values) | unique | length)),
           revenge: ([events("landed_hit", "touch") | . as $e
               | select(any($attacks[]; .target == $e.other and .t <= $e.t and .t > $e.t - 3))] | length)}' \
        'laps: 3' "racers: [$four, $rival, $four]" >found
    holds found 'all(.[]; .unprovoked == 0) and any(.[]; .attacks > 0 and .spared > 0)'
    holds found '(map(.attacks) | add) >= 20 and (map(.revenge) | add) >= 3'
}

test_the_rival_attacks_nobody_when_nobody_can_hit_it() {
    races 2 1 '[won("ram_back", "shoot_back")] | length' \
        'laps: 1' 'items: false' 'racers: [{}, {behaviour: grudge.yaml}, {}]' >found
    holds found 'add == 0'
}

test_the_wingmans_leader_finishes_higher_than_with_a_plain_team_mate() {
    local mate
    for mate in racer wingman; do
        races 24 1 'place' 'laps: 1' 'items: false' \
            "racers: [{behaviour: $mate.yaml, team: 1, team_rank: 2}, {team: 1}, {}, {}]" >"$mate"
    done
    # The mean gain in places, and whether it is more than twice its standard error.
    jq -s 'transpose | map(.[0] - .[1]) | (add / length) as $mean
        | {$mean, error: ((map(. - $mean | . * .) | add) / (length - 1) / length | sqrt)}' racer wingman >found
    holds found '.mean > 0.4 and .mean > 2 * .error'
}

test_the_wingman_lets_only_its_leader_by_and_blocks_only_the_others() {
    races 6 0 '{yields: [won("let_leader_by").target], blocks: [won("block_for_leader").target],
                passed: any(events("was_passed"); .other == 1)}' 'laps: 1' 'items: false' \
        'racers: [{behaviour: wingman.yaml, team: 1, team_rank: 2}, {team: 1}, {}, {}]' >found
    holds found '(map(.yields[]) | unique) == [1] and (map(select(.passed)) | length) >= 5'
    holds found 'map(.blocks[]) | length > 0 and all(. > 1)'
}

test_the_nervous_racer_cracks_when_it_is_hounded_and_never_alone() {
    local filter='[won("crack")] as $cracks | {cracks: ($cracks | length), costly: any(events("was_passed"); . as $e
        | any($cracks[]; .t <= $e.t and .t > $e.t - 4))}'
    races 8 0 "$filter" 'laps: 2' 'items: false' 'racers: [{behaviour: nervous.yaml}, {}, {}]' >found
    holds found 'map(select(.costly)) | length >= 4'
    races 2 0 "$filter" 'laps: 1' 'racers: [{behaviour: nervous.yaml}]' >found
    holds found 'all(.[]; .cracks == 0)'
}

test_a_dump_holds_variables_which_explain_shows_and_replay_repeats() {
    printf '%s\n' 'kartwit: 1' 'extends: grudge.yaml' \
        'variables: {rival.grudge: {changes: [{event: was_passed, add: 1}]}}' 'expect: []' >sore_loser.yaml
    printf '%s\n' 'kartwit: 1' 'track: quarry' 'laps: 1' 'items: false' \
        'racers: [{behaviour: sore_loser.yaml, params: {pace: 0.7}}, {}]' >race.yaml
    expect 0 kartwit race race.yaml --dump race.jsonl --dump-racers 0
    local passed
    passed=$(jq -s 'map(select(.event == "was_passed"))[0].t' race.jsonl)
    jq -s --argjson t "$passed" 'map(select(.type == "decision"))
        | {before: (map(select(.t < $t)) | last), after: map(select(.t > $t + 15))[0], $t}' race.jsonl >found
    holds found '.before.variables == [[]] and .after.variables[0][0][0] == 1'
    holds found '.after.variables[0][0][1] - pow(0.5; (.after.t - .t) / 30) | fabs < 0.01'
    expect 0 kartwit explain race.jsonl --racer 0 --time "$(jq .after.t found)"
    contains out 'for rival 1, 0 by default'
    expect 0 kartwit explain race.jsonl --racer 0 --time "$(jq .after.t found)" --json
    holds out '.variables[0] | .name == "rival.grudge" and .target == 1'
    expect 0 kartwit replay race.jsonl --json
    holds out '.decisions > 0 and .changed == 0'
}

run_tests
