#!/bin/bash
# Dumps from the tool, and what reads them: inspect, explain, replay, export and the manual's jq recipes.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

short_race() {
    kartwit race "$ROOT/examples/tracks/quarry.yaml" --racers 4 --laps 1 --json "$@"
}

# eat is has_food * (hunger / 100)^2, and beats idle from a hunger of 50.
village() {
    cat >village.yaml <<'YAML'
kartwit: 1
inputs:
  hunger: {range: [0, 100]}
  has_food: flag
params: {sloth: 0.25}
actions:
  idle: {score: $sloth}
  eat:
    score:
      product:
        - {name: food, input: has_food}
        - {input: hunger, curve: {power: 2}}
YAML
    printf 'hunger,has_food\n40,1\n60,1\n80,0\n' >rows.csv
    kartwit score village.yaml --inputs rows.csv --dump d.jsonl >/dev/null
}

test_recording_leaves_the_race_as_it_was() {
    short_race >plain
    short_race --dump d.jsonl --report r.html --dump-rate all --dump-candidates | cmp - plain
    short_race --dump threads.jsonl --dump-rate all --dump-candidates --threads 2 >/dev/null
    cmp d.jsonl threads.jsonl
    contains r.html '</html>'
}

test_the_dump_holds_every_switch_that_the_game_counted() {
    short_race --dump d.jsonl >results
    # The game counts from the end of the countdown to each racer's finish.
    jq -s --slurpfile results results '. as $lines | $results[0].racers | map(. as $racer
        | [$lines[] | select(.type == "decision" and .agent == $racer.id and .t <= $racer.time_s + 1.017)]
        | [range(1; length) as $i | select(.[$i].t > 1.001 and .[$i].winners[0] != .[$i - 1].winners[0])] | length)' d.jsonl >switches
    holds results "(.racers | map(.switches)) as \$counted | \$counted == $(cat switches) and (\$counted | add) > 0"
}

test_filters_pick_racers_and_times() {
    short_race --dump d.jsonl --dump-racers 3,1 --dump-from 5 --dump-to 7 >/dev/null
    jq -s 'map(select(.type == "decision"))' d.jsonl >decisions
    holds decisions '(map(.agent) | unique) == [1, 3] and all(.t >= 5 and .t <= 7) and length >= 40'
    expect 1 short_race --dump d.jsonl --dump-racers 4
    contains err 'the ids run from 0 to 3'
    expect 2 short_race --dump d.jsonl --dump-racers 1,,2
    expect 2 short_race --dump-rate 5
    expect 2 short_race --dump same --report same
    expect 2 short_race --watch
}

test_a_full_disk_fails_the_race() {
    expect 1 short_race --dump /dev/full
    contains err 'cannot write /dev/full'
}

test_a_race_replays_with_no_change() {
    printf 'kartwit: 1\nextends: easy.yaml\ninputs: {rival.gap_seconds: {delay: 0.3, smooth: 0.2}}\n' >slow.yaml
    short_race --behaviour slow.yaml --dump d.jsonl >/dev/null
    expect 0 kartwit replay d.jsonl --behaviour slow.yaml --json --check
    holds out '.decisions > 1000 and .changes == [] and (.inputs_missing | not)'
    # The dump needs none of the files that it was made from.
    rm slow.yaml
    expect 0 kartwit replay d.jsonl --check
    contains out '0 of '
}

# Its writer had a row and a list that this release lacks, and its lists and inputs in the opposite order.
test_a_dump_from_a_release_with_other_rows_replays_with_no_change() {
    short_race --dump d.jsonl --dump-to 12 >/dev/null
    jq -c 'if .behaviours then
            .behaviours[] |= (.rows |= ["1"] + . | .inputs |= reverse | .lists[].inputs |= reverse
                | .lists |= [{name: "comet", family: "comet", most: 1, inputs: []}] + reverse)
        elif .type == "decision" then
            .state[][0] += 1 | .state += [[0, 7]] | .inputs |= reverse | .lists[][] |= .[:1] + (.[1:] | reverse)
                | .lists |= [[[9]]] + reverse
        else . end' d.jsonl >other.jsonl
    expect 0 kartwit replay other.jsonl --json --check
    holds out '.decisions > 300 and .changes == []'
    kartwit explain d.jsonl --racer 1 --time 9 >ours
    kartwit explain other.jsonl --racer 1 --time 9 | diff ours -
}

test_random_choices_and_timers_replay_with_no_change() {
    cat >random.yaml <<'YAML'
kartwit: 1
inputs: {x: {range: [0, 1], default: $usual, delay: 0.2}}
params: {usual: 0.5}
select: {policy: weighted_random}
actions:
  a: {score: {input: x}, cooldown: 0.3, timeout: 0.4}
  b: {score: 0.5, chance: 0.5, min_time: 0.2, timeout: 0.3}
  c: {score: {input: action.time_since, of: a, range: [0, 1]}, timeout: 0.2}
YAML
    { echo "x,\$usual" && seq 2 401 | awk '{ print ($1 % 5 ? ($1 * 37 % 10) / 10 : "") "," ($1 == 200 ? 0.9 : "") }'; } >rows.csv
    kartwit score random.yaml --inputs rows.csv --seed 99 --dump d.jsonl >/dev/null
    jq -s 'map(.winners[0]?) | unique' d.jsonl >winners
    holds winners 'contains([0, 1, 2])'
    expect 0 kartwit replay d.jsonl --behaviour random.yaml --check
    contains out '0 of 400 decisions change'
}

test_a_plan_replays_with_no_change() {
    cat >plan.yaml <<'YAML'
kartwit: 1
inputs: {axe: flag, wood: flag}
facts: {has_axe: {input: axe}, has_wood: {input: wood}}
steps:
  fetch: {needs: "!has_axe", gives: has_axe}
  borrow: {needs: "!has_axe", gives: has_axe, cost: 3}
  chop: {needs: has_axe, gives: has_wood}
actions:
  idle: {score: 0.1}
  work: {score: 0.5, goal: has_wood}
YAML
    printf 'axe,wood,action.report\n0,0,\n0,0,failed\n0,0,\n1,0,done\n1,0,\n1,1,done\n1,1,\n0,0,\n' >rows.csv
    kartwit score plan.yaml --inputs rows.csv --dump d.jsonl >/dev/null
    jq -s '.[0].behaviours[0].steps as $names | .[1:7] | map($names[.steps[0] // 9])' d.jsonl >steps
    holds steps '. == ["fetch", "borrow", "borrow", "chop", "chop", null]'
    expect 0 kartwit replay d.jsonl --check
    expect 0 kartwit replay d.jsonl --behaviour plan.yaml --check
}

test_replay_lists_the_decisions_that_change() {
    village
    printf 'kartwit: 1\nextends: village.yaml\nparams: {sloth: 0.1}\n' >keen.yaml
    expect 0 kartwit replay d.jsonl --behaviour keen.yaml --json
    holds out '.changed == 1 and (.changes[0] | .t == 0.1 and .was.action == "idle" and .now == {action: "eat", target: null, score: 0.16})'
    expect 1 kartwit replay d.jsonl --behaviour keen.yaml --check
    contains out 'idle -> eat'
}

test_replay_names_the_inputs_that_the_dump_lacks() {
    village
    printf 'kartwit: 1\nextends: village.yaml\ninputs: {thirst: flag}\nactions: {drink: {score: {input: thirst}}, dodge: {for_each: rival, score: {input: rival.armed}}}\n' >new.yaml
    expect 0 kartwit replay d.jsonl --behaviour new.yaml --json
    contains err "lacks the input 'thirst'"
    contains err "lacks the input 'rival.armed' of 'rival'"
    holds out .inputs_missing
}

test_explain_prints_the_decision_in_force() {
    village
    expect 0 kartwit explain d.jsonl --time 0.25 --json
    holds out '.t == 0.2 and .winners.main == "eat" and (.rows[-1] | .value == 60 and .line == 12 and (.score - 0.36 | fabs) < 1e-6)'
    expect 0 kartwit explain d.jsonl
    grep -q 'food .* <- veto .* has_food = 0 .* village.yaml:11' out
    expect 1 kartwit explain d.jsonl --racer 5
    contains err 'no decision of agent 5'
}

test_a_zero_under_a_sum_is_not_blamed_for_a_loss() {
    local villager=("$ROOT/examples/villager/villager.yaml" --set energy=100 --set hunger=10 --json)
    local blamed='[.rows[] | select(.action == "eat" and .depth > 0 and .verdict != "") | [.input, .verdict]]'
    expect 0 kartwit explain "${villager[@]}" --set has_food=0
    holds out "$blamed"' == [["has_food", "veto"]]'
    expect 0 kartwit explain "${villager[@]}" --set has_food=1
    holds out "$blamed"' == [["hunger", "weakest"]]'
}

test_a_dump_and_explain_give_every_patch_in_order() {
    printf 'kartwit: 1\ninputs: {x: {}}\nparams: {p: 1}\ntrees: {t: {product: [{name: n, input: x}]}}\nactions:\n  a: {score: {use: t}}\n  b: {score: {use: t}}\n  c: {score: 0.1}\n' >base.yaml
    printf 'kartwit: 1\nextends: base.yaml\nactions:\n  a: {nodes: {n: {range: [0, 2]}}}\n  c: null\n' >one.yaml
    printf 'kartwit: 1\nextends: base.yaml\nparams: {p: 2}\n\nactions:\n  a: {nodes: {n: {weight: 3}}}\n  c: {score: 0.2}\n' >two.yaml
    printf 'kartwit: 1\nextends: [one.yaml, two.yaml]\n' >both.yaml
    printf 'x\n1\n' >rows.csv
    kartwit score both.yaml --inputs rows.csv --dump d.jsonl >/dev/null 2>&1
    head -n 1 d.jsonl | jq '.behaviours[0]' >header
    local places='[.sources[]? | .at[:2] + (.keys // [])]'
    holds header "[.nodes[] | select(.name == \"n\") | $places] == [[[0, 4], [1, 4, \"range\"], [2, 6, \"weight\"]], []]"
    holds header '[.nodes[] | select(.sources) | .range, .weight] == [[0, 2], 3]'
    holds header "[.actions[] | $places] == [[[0, 6], [1, 4, \"nodes\"], [2, 6, \"nodes\"]], [], []]"
    holds header "(.params[0] | $places) == [[0, 3], [2, 3, \"value\"]]"
    expect 0 kartwit explain d.jsonl
    contains out 'two.yaml:6 over one.yaml:4 over base.yaml:4'
    expect 0 kartwit explain d.jsonl --json
    holds out '[.rows[] | select(.name == "n") | [.file, .line, (.sources | length)]] == [["two.yaml", 6, 3], ["base.yaml", 4, 0]]'
}

test_explain_blames_a_weight_or_an_aggregation_that_makes_the_zero() {
    cat >zero.yaml <<'YAML'
kartwit: 1
inputs: {x: {}}
actions:
  idle: {score: 0.1}
  unwanted: {weight: 0, score: {product: [{input: x}]}}
  ranged: {score: {product: [{input: x}], range: [0.5, 1]}}
YAML
    expect 0 kartwit explain zero.yaml --set x=0.4 --json
    holds out '[.rows[] | select(.depth > 0 and .verdict != "") | [.action, .kind]] == [["ranged", "product"]]'
    expect 0 kartwit explain zero.yaml --set x=0.4
    grep -q 'unwanted .* its weight is 0' out
}

test_explain_tells_a_users_file_from_the_built_in_one_of_its_name() {
    printf 'kartwit: 1\nextends: racer.yaml\nactions: {defend: {weight: 0}}\n' >mine.yaml
    expect 0 kartwit explain mine.yaml
    contains out 'mine.yaml:3 over <built in>/racer.yaml:'
}

test_a_category_that_nothing_tests_for_is_given_as_its_word() {
    printf 'kartwit: 1\nextends: racer.yaml\nactions:\n  odd: {for_each: slot, score: {input: slot.name, is: x}}\n' >any.yaml
    short_race --behaviour any.yaml --dump d.jsonl >/dev/null
    local racer time item
    read -r racer time item < <(jq -r 'select(.event == "pickup") | "\(.agent) \(.t + 0.11) \(.what)"' d.jsonl)
    expect 0 kartwit explain d.jsonl --racer "$racer" --time "$time"
    contains out "slot.name = $item"
    lacks out '= other'
    expect 0 kartwit export d.jsonl --racer "$racer"
    contains out "\"$item\""
    expect 0 kartwit explain any.yaml --set slot.name=custard
    contains out 'slot.name = custard'
}

test_a_meters_own_role_is_among_the_words() {
    printf 'kartwit: 1\ntrack: quarry\nlaps: 1\nmeters: {tank: {role: siren}}\nracers: [{}]\n' >race.yaml
    kartwit race race.yaml --dump d.jsonl --dump-to 1 >/dev/null
    jq -s '[.[] | select(.type == "words") | .words[][1]]' d.jsonl >words
    holds words 'index("tank") and index("siren")'
}

test_a_file_of_another_kind_gets_one_error() {
    # refused KIND WORD...
    refused() {
        expect 1 kartwit "${@:2}"
        contains err "this looks like $1"
        lacks err 'unknown key'
    }
    printf 'kartwit: 1\nextends: %s\n' "$ROOT/examples/vehicles/kart.yaml" >mine.yaml
    refused 'a track' explain "$ROOT/examples/tracks/quarry.yaml"
    refused 'a vehicle' explain mine.yaml
    refused 'a race file' race quarry --behaviour "$ROOT/examples/races/grand-prix.yaml"
    refused 'a behaviour' race quarry --vehicle "$ROOT/behaviours/racer.yaml"
    printf 'kartwit: 1\nactions: {idle: {score: 1}}\npoints: 3\n' >stray.yaml
    expect 1 kartwit explain stray.yaml
    contains err "unknown key 'points'"
}

test_why_not_gives_the_smallest_change_of_one_input() {
    village
    expect 0 kartwit explain d.jsonl --time 0:00.1 --why-not eat --json
    holds out '.why_not.changes | length == 1 and (.[0] | .input == "hunger" and .from == 40 and .to > 50 and .to <= 51)'
    expect 0 kartwit explain d.jsonl --why-not eat
    contains out 'if has_food were 1 instead of 0'
    expect 0 kartwit explain d.jsonl --time 0.2 --why-not idle --json
    holds out '[.why_not.changes[] | [.input, .to]] == [["hunger", 50], ["has_food", 0]]'
    expect 0 kartwit explain village.yaml --set hunger=10 --set has_food=0 --why-not eat
    contains out 'it needs more than one change'
    expect 2 kartwit explain d.jsonl --why-not eet
    contains err "did you mean 'eat'?"
}

test_why_not_finds_the_hump_of_a_curve_behind_a_delay() {
    printf 'kartwit: 1\ninputs: {x: {range: [0, 10], delay: 5}}\nactions:\n  a: {score: 0.5}\n  b: {score: {input: x, curve: {points: [[0, 0], [0.4, 0], [0.5, 1], [0.6, 0]]}}}\n' >hump.yaml
    expect 0 kartwit explain hump.yaml --set x=9 --why-not b --json
    holds out '.why_not.changes[0].to | . < 5.5 and . >= 5.4'
}

test_an_answer_about_a_target_holds_when_it_is_set_by_hand() {
    cat >pass.yaml <<'YAML'
kartwit: 1
actions:
  follow: {score: 0.5}
  pass: {for_each: rival_ahead, score: {input: rival.room_inside, range: [1, 2]}}
YAML
    local rivals=(--set rival.room_inside=0.1 --set 'rival_ahead[1].room_inside=1.2' --set 'rival_ahead[1].id=9')
    expect 0 kartwit explain pass.yaml "${rivals[@]}" --why-not pass --json
    holds out '.winners.main == "follow" and (.why_not.changes[0] | .target == 9 and .to > 1.5 and .to < 1.52)'
    room=$(jq '.why_not.changes[0].to' out)
    expect 0 kartwit explain pass.yaml "${rivals[@]}" --set "rival_ahead[1].room_inside=$room" --why-not pass
    contains out 'pass does win'
    expect 0 kartwit explain pass.yaml --why-not pass
    contains out 'it has no target'
}

test_inputs_and_parameters_are_set_by_hand() {
    village
    expect 0 kartwit explain village.yaml --set hunger=40 --set has_food=1 --set sloth=0.1 --json
    holds out '.winners.main == "eat"'
    expect 2 kartwit explain village.yaml --set hungr=1
    contains err "did you mean 'hunger'?"
    expect 2 kartwit explain village.yaml --set hunger=lots
    expect 2 kartwit explain village.yaml --set hunger
    expect 2 kartwit explain village.yaml --time 3
    cp village.yaml VILLAGE.YAML
    expect 0 kartwit explain VILLAGE.YAML
}

test_export_gives_a_row_for_each_decision() {
    village
    expect 0 kartwit export d.jsonl
    diff out - <<'CSV'
"time","agent","behaviour","winner.main","target.main","why.main","score.idle","score.eat","input.hunger","input.has_food"
0.1,0,"village.yaml","idle",,"score",0.25,0.16,40,1
0.2,0,"village.yaml","eat",,"score",0.25,0.36,60,1
0.3,0,"village.yaml","idle",,"score",0.25,0,80,0
CSV
    short_race --dump d.jsonl --dump-to 3 >/dev/null
    kartwit export d.jsonl --racer 2 -o race.csv
    [ "$(wc -l <race.csv)" -eq $((1 + $(grep -c '"decision","t":[0-9.]*,"agent":2,' d.jsonl))) ]
    [ "$(awk -F, '{ print NF }' race.csv | sort -u | wc -l)" -eq 1 ]
    contains race.csv '"list.rival_ahead[0].gap_seconds"'
}

test_a_name_is_never_a_formula_or_a_terminal_code() {
    village
    jq -c '(.behaviours[]?.actions[0].name) = "=cmd|\"x\"" | (.behaviours[]?.name) = "\t@SUM(1)"' d.jsonl >odd.jsonl
    expect 0 kartwit export odd.jsonl
    contains out "\"'=cmd|\"\"x\"\"\""
    contains out "\"'	@SUM(1)\""
    contains out '"score.=cmd'
    sed 's/name: food/name: "a\\e[2Jb"/' village.yaml >odd.yaml
    kartwit explain odd.yaml >out 2>&1 || true
    lacks out $'\e'
}

test_a_cut_dump_is_read_up_to_its_last_whole_line() {
    village
    head -c -20 d.jsonl >cut.jsonl
    expect 0 kartwit replay cut.jsonl
    contains out '0 of 2 decisions'
    contains err 'cut off in line 4'
    expect 0 kartwit inspect cut.jsonl -o page.html
    contains page.html 'cut off in line 4'
    head -c 100 d.jsonl >cut.jsonl
    expect 1 kartwit inspect cut.jsonl -o page.html
    contains err 'within its header'
    contains page.html 'cut off in line 4'
}

test_a_dump_reads_the_same_however_it_was_saved() {
    village
    kartwit export d.jsonl >clean
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' d.jsonl && printf '\r\n'; } >windows.jsonl
    head -c -1 d.jsonl >unended.jsonl
    jq -cS . d.jsonl >sorted.jsonl
    gzip -c d.jsonl >d.jsonl.gz
    for file in windows.jsonl unended.jsonl sorted.jsonl d.jsonl.gz; do
        expect 0 kartwit export "$file"
        cmp out clean
        [ ! -s err ]
        kartwit replay - --check <"$file" >/dev/null
    done
}

test_a_bad_dump_is_refused_with_its_line() {
    village
    refused() {
        jq -c "$1" d.jsonl >bad.jsonl
        expect 1 kartwit replay bad.jsonl
        contains err "bad.jsonl:$2"
    }
    refused 'select(.type != "header")' "1:1: the first line is not a dump's header"
    refused '.kartwit = 2' '1:1: the dump has format 2'
    refused '.behaviour = 3' '2:1: no line describes'
    refused '.inputs = [1]' "2:1: 'inputs' does not match"
    refused '.winners = [2]' '2:1: a winner is not'
    refused '.state = [[1000000, 1]]' "2:1: the decision's 'state'"
    refused 'del(.t)' '2:1: the record lacks its time'
    refused '.behaviours[]?.rows = []' "3:1: the decision's 'state'"
    refused 'if .t == 0.2 then [] else . end' '3:1: this line is not a JSON object'
    refused '. + ([range(300) | {key: "k\(.)", value: .}] | from_entries)' '1:1: an object here has over 256 members'
    refused '.behaviours[]?.actions += [range(3000)]' '1:1: a behaviour has over 2048 names'
    cat d.jsonl d.jsonl >twice.jsonl
    expect 1 kartwit inspect twice.jsonl -o page.html
    contains err 'twice.jsonl:5:1: a second dump starts here'
    [ ! -e page.html ]
    for file in village.yaml /dev/null missing.jsonl . /dev/zero; do
        expect 1 kartwit inspect "$file" -o page.html
    done
    expect 1 kartwit inspect d.jsonl -o ./d.jsonl
    contains err 'also an input'
}

# await FILE TEXT
await() {
    for _ in $(seq 1200); do
        ! grep -qF -- "$2" "$1" 2>/dev/null || return 0
        sleep 0.05
    done
    fail "$1 never came to hold '$2'"
}

test_watch_races_again_on_a_save_and_keeps_the_page_after_a_bad_one() {
    printf 'kartwit: 1\nextends: [racer.yaml, late.yaml]\n' >mine.yaml
    "$KARTWIT" race "$ROOT/examples/tracks/quarry.yaml" --racers 1 --laps 1 --behaviour mine.yaml --report r.html --watch >out 2>err &
    watcher=$!
    trap 'kill "$watcher" 2>/dev/null || true' EXIT
    await r.html.watch.js "cannot read 'late.yaml'"
    printf 'kartwit: 1\n' >late.yaml
    await r.html.watch.js '"error":""'
    cp r.html good.html
    printf 'kartwit: 1\nactoins: {}\n' >late.yaml
    await r.html.watch.js 'late.yaml:2:1'
    cmp r.html good.html
    interrupt "$watcher"
    wait "$watcher" || true
    [ ! -e r.html.watch.js ]
}

test_watch_tells_the_page_that_a_race_is_running() {
    printf 'kartwit: 1\ntrack: quarry\nlaps: 1\nracers: [{}]\n' >race.yaml
    "$KARTWIT" race race.yaml --racers 16 --report r.html --dump-to 1 --watch >out 2>err &
    watcher=$!
    trap 'kill "$watcher" 2>/dev/null || true' EXIT
    await r.html.watch.js '"racing":false'
    # This one is still running when it is interrupted.
    printf 'kartwit: 1\ntrack: quarry\nlaps: 999\nracers: [{}]\n' >race.yaml
    await r.html.watch.js '"racing":true'
    interrupt "$watcher"
    wait "$watcher" || true
    [ ! -e r.html.watch.js ]
}

test_the_manuals_jq_recipes_run() {
    short_race --dump race.jsonl >results
    awk '/^## Querying with jq/ { on = 1; next } /^## / { on = 0 } on && /^```sh/ { file = "recipe" ++n; next } /^```/ { file = "" } file { print >file }' \
        "$ROOT/docs/dumps.md"
    [ -f recipe5 ]
    for recipe in recipe*; do
        PATH=$(dirname "$KARTWIT"):$PATH expect 0 bash -eo pipefail "$recipe"
        [ -s out ] || fail "$recipe printed nothing"
        cp out "$recipe.out"
    done
    contains recipe1.out follow_line
    holds recipe2.out '.follow_line | . > 0 and . <= 1'
}

run_tests
