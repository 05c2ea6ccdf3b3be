#!/bin/bash
# kartwit check
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

SAMPLES=$ROOT/tests/faults/samples

test_the_kind_is_told_by_content() {
    for pair in behaviour.yaml:behaviour racer.yaml:behaviour plan.yaml:plan track.yaml:track circuit.csv:track \
        vehicle.yaml:vehicle style.yaml:style director.yaml:director calibration.yaml:calibration; do
        cp "$SAMPLES/${pair%:*}" file
        expect 0 kartwit check file
        contains out "file: ok (${pair#*:}"
    done
    printf 'kartwit: 1\ntrack: %s\nracers: [{behaviour: easy.yaml}]\n' "$SAMPLES/circuit.csv" >file
    expect 0 kartwit check file
    contains out 'file: ok (race'
}

test_a_dump_and_a_built_in_name_without_its_ending_are_recognised() {
    kartwit race "$SAMPLES/circuit.csv" --racers 1 --laps 1 --dump dump.jsonl --dump-to 0.2 >/dev/null
    expect 1 kartwit check dump.jsonl
    contains err 'this is a dump'
    expect 1 kartwit race "$SAMPLES/circuit.csv" --behaviour hard
    contains err "the built-in one is 'hard.yaml'"
}

test_every_shipped_file_is_clean() {
    mapfile -t files < <(find "$ROOT/behaviours" "$ROOT/examples" -name '*.yaml')
    expect 0 kartwit check --strict "${files[@]}"
}

test_every_file_and_every_error_is_reported_in_one_run() {
    printf 'kartwit: 1\nactions:\n  a: {scor: 1}\n  b: {score: {input: nonsense}}\n' >first.yaml
    printf 'kartwit: 1\ntop_sped: 20\n' >second.yaml
    expect 1 kartwit check first.yaml absent.yaml second.yaml "$SAMPLES/plan.yaml"
    contains err "first.yaml:3:7: unknown key 'scor'"
    contains err 'first.yaml:4:'
    contains err 'absent.yaml: cannot read it: there is no such file'
    contains err "did you mean 'top_speed'?"
    contains out 'plan.yaml: ok'
}

test_a_race_is_checked_with_its_files() {
    printf 'kartwit: 1\ntrack: %s\nracers: [{behaviour: mine.yaml}]\n' "$SAMPLES/circuit.csv" >race.yaml
    printf 'kartwit: 1\nextends: racer.yaml\nactoins: {}\n' >mine.yaml
    expect 1 kartwit check race.yaml
    contains err 'mine.yaml:3:1:'
}

test_a_file_of_no_kind_or_a_later_version_says_so() {
    echo 'kartwit: 1' >bare.yaml
    printf 'kartwit: 2\nactions: {}\n' >later.yaml
    : >empty.yaml
    expect 1 kartwit check bare.yaml later.yaml empty.yaml
    contains err 'cannot tell what this file is'
    contains err 'format version 2'
    contains err 'the file is empty'
}

test_warnings_fail_only_when_strict() {
    printf 'kartwit: 1\nsteps: {rest: {needs: tired}}\n' >steps.yaml
    expect 0 kartwit check steps.yaml
    contains err 'steps.yaml:2:9: warning:'
    expect 1 kartwit check steps.yaml --strict --json
    holds out '.kind == "plan" and (.ok | not) and (.diagnostics[0] | .severity == "warning" and .line == 2)'
}

test_a_file_saved_on_windows_reads_the_same() {
    { echo '# café' && cat "$SAMPLES/behaviour.yaml"; } | sed 's/$/\r/' >windows
    cp "$SAMPLES/behaviour.yaml" saved
    kartwit check saved >plain
    for encoding in UTF-16 UTF-16BE ISO-8859-1; do
        iconv -f UTF-8 -t "$encoding" windows >saved
        kartwit check saved | cmp - plain
    done
}

test_a_file_that_is_piped_in_reads_the_same() {
    skip_on_windows 'Windows has no /dev/stdin'
    kartwit check /dev/stdin <"$SAMPLES/behaviour.yaml" >plain
    iconv -f UTF-8 -t UTF-16 "$SAMPLES/behaviour.yaml" | kartwit check /dev/stdin | cmp - plain
}

run_tests
