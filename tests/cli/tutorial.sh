#!/bin/bash
# docs/tutorial.md, followed in an empty folder with nothing but the tool. tests/package.sh runs it.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

# Saves each block that is tagged with a file's name, and collects the commands in steps.sh.
follow_the_page() {
    awk '/^```/ {file = $1 == "```yaml" ? $2 : $1 == "```sh" ? "steps.sh" : ""; next} file {print >file}' "$ROOT/docs/tutorial.md"
    # shellcheck disable=SC1091 # it has just been written
    . ./steps.sh >printed
}

test_the_character_cracks_and_is_tuned() {
    follow_the_page
    contains printed 'rattled-tests.yaml: ok'
    contains duel.html 'kartwit inspector'

    expect 0 kartwit race duel.yaml --json
    holds out '.racers[0].actions.crack > 1'
    kartwit race duel.yaml generated:1-3 --seeds 2 --json >duels.json
    kartwit race duel.yaml generated:1-3 --seeds 2 --json --behaviour racer.yaml >>duels.json
    jq -s 'map(.racers[1].places[0])' duels.json >wins.json
    holds wins.json '.[0] > .[1]'

    for behaviour in rattled-medium.yaml expert.yaml; do
        kartwit race generated:2+hills+shortcuts --behaviour "$behaviour" --racers 1 --no-items --json
    done | jq -s 'map(.racers[0].best_lap_s)' >laps.json
    holds laps.json '(100 * .[0] / .[1] - 109 | fabs) < 1.5'

    sed -i 's/{step: 1}/{step: 0.1}/' rattled.yaml
    expect 1 kartwit check rattled-tests.yaml
    contains err 'shrugs off a short attack'
}

run_tests
