#!/bin/bash
# kartwit health, on dumps of the reference game.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

OLD_DUMP=$ROOT/tests/compat/records/1.0.0/dump.jsonl.gz

# The second racer's drag stops it at the square root of 9 / 0.04, which is 15 m/s.
record() {
    echo '{kartwit: 1, top_speed: 25, acceleration: 9, braking: 16, grip: 16, drag: 0.04}' >draggy.yaml
    printf '%s\n' 'kartwit: 1' "track: $ROOT/examples/tracks/orchard.yaml" 'laps: 1' 'items: false' \
        'racers: [{}, {name: "Ada\e[2J", vehicle: draggy.yaml}]' >race.yaml
    kartwit race race.yaml --dump race.jsonl >/dev/null
}

test_it_names_what_is_wrong_with_one_racer_and_clears_the_other() {
    record
    expect 0 kartwit health race.jsonl
    grep -q '^Racer 0, at .* s: nothing looks wrong$' out
    contains out 'Racer 1, Ada?[2J, at'
    contains out '  top_speed_unreached'
    contains out '    What to do: '
    awk 'length > 100 { exit 1 }' out
}

test_json_has_the_ids_and_the_numbers() {
    record
    gzip race.jsonl
    expect 0 kartwit health race.jsonl.gz --json
    holds out '[.racers[].id] == [0, 1] and .racers[0].findings == []'
    holds out '.racers[1].findings[0] | .id == "top_speed_unreached" and .expected == 25 and (.measured - 15 | fabs) < 1'
}

test_a_racer_and_a_time_can_be_chosen() {
    record
    expect 0 kartwit health race.jsonl --racer 1 --time 2 --json
    holds out '.racers | length == 1 and .[0].time_s <= 2 and .[0].findings == []'
    expect 1 kartwit health race.jsonl --racer 7
    contains err 'no health report of racer 7'
}

test_a_dump_of_the_first_release_opens_and_has_no_report() {
    expect 0 kartwit health "$OLD_DUMP"
    contains out 'holds no health report'
    expect 0 kartwit health "$OLD_DUMP" --json
    holds out '.racers == []'
}

test_a_damaged_report_is_refused_with_its_line() {
    record
    for damage in '"findings":[7]' '"findings":{}' '"findings":[{"id":"a","text":"b"}]'; do
        { head -n 1 race.jsonl && echo "{\"type\":\"health\",\"t\":1,\"agent\":0,$damage}"; } >bad.jsonl
        expect 1 kartwit health bad.jsonl
        contains err 'bad.jsonl:2:1: a health report needs findings'
        expect 1 kartwit inspect bad.jsonl -o bad.html
    done
}

run_tests
