#!/bin/bash
# The JSON Schemas against the loaders, by another project's validator. It needs yq and python3-jsonschema, so
# it is a step of .ci/run and not one of the ordinary tests.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

# Each value of a document in turn, written in other ways that a loader may or may not take.
# shellcheck disable=SC2016
RESPELLINGS='. as $file | [paths] | unique_by(map(strings)[-2:] + [.[-1] | type])[] as $path | $file | setpath($path;
    getpath($path) | (select(type == "number") | tostring | ., "+" + ., . + "e0"), (booleans | tostring), "Yes", "OFF", true, 1, null,
    [.], (arrays | first))'

# valid KIND FILE.json...
valid() {
    local kind=$1 instances=("${@:2}")
    jsonschema --error-format $'{file_name}: {error.json_path}: {error.message:.200}\n' \
        "${instances[@]/#/--instance=}" "$ROOT/docs/reference/$kind.schema.json"
}

# loaded KIND FILE...: those of the files that the loader takes for that kind.
loaded() {
    { kartwit check --load-only --json "${@:2}" 2>/dev/null || true; } | jq -r --arg kind "$1" 'select(.ok and .kind == $kind).file'
}

# agrees KIND SAMPLE: every respelling of the sample that loads is valid. JSON is YAML too.
agrees() {
    local files
    cp "$ROOT"/tests/faults/samples/* .
    yq -c "$RESPELLINGS" "$2" | split -l 1 -a 4 --additional-suffix=.yaml - respelt-
    mapfile -t files < <(loaded "$1" respelt-*)
    [ "${#files[@]}" -ge 20 ] || fail "only ${#files[@]} respellings of $2 load"
    valid "$1" "${files[@]}"
}

test_a_behaviour_that_loads_is_valid() { agrees behaviour behaviour.yaml; }
test_a_racer_that_loads_is_valid() { agrees behaviour racer.yaml; }
test_a_track_that_loads_is_valid() { agrees track track.yaml; }
test_a_vehicle_that_loads_is_valid() { agrees vehicle vehicle.yaml; }
test_a_director_that_loads_is_valid() { agrees director director.yaml; }

test_a_race_that_loads_is_valid() {
    cat >field.yaml <<'END'
{kartwit: 1, track: circuit.csv, laps: 2, seed: 5, items: false, reverse: true, director: true, rolling_start: false,
 obstacles: [{at: [20, 30], radius: 0.5}],
 racers: [{name: Ada, params: {pace: 0.9}, team: 1, role: player, calibrate: true, start: {at: [10, 0], heading: 180}}]}
END
    agrees race field.yaml
}

test_the_shipped_files_are_valid() {
    local kind file shipped
    mapfile -t shipped < <(find "$ROOT/behaviours" "$ROOT/examples" -name '*.yaml')
    for kind in behaviour race track vehicle director; do
        mkdir "$kind"
        loaded "$kind" "${shipped[@]}" | while read -r file; do
            yq . "$file" >"$kind/$(basename "$file").json"
        done
        valid "$kind" "$kind"/*.json
    done
}

test_mistakes_are_not_valid() {
    local kind text
    while read -r kind text; do
        yq . <<<"{kartwit: 1, $text}" >wrong.json
        expect 1 valid "$kind" wrong.json
    done <<'END'
behaviour actions: {a: {scor: 1}}
behaviour actions: {a: {score: "0,5"}}
behaviour actions: {a: {score: 1, commit: maybe}}
race track: quarry
race track: quarry, racers: [{role: boss}]
track points: [[0], [1, 1], [2, 0]]
track points: [[0, 0], [9, 9], [20, 0]], edge: cliff
vehicle top_speed: fast
vehicle drift: {tiers: [{charge: 1}]}
director ahead: {skill: {range: [0]}}
END
}

run_tests
