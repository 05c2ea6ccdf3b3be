#!/bin/bash
# Every command, when what it writes has nowhere to go.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

TUNE='tune racer.yaml circuit.csv --check generated:1 --vary pace=0.5..1 --lap-time 120% --of racer.yaml --laps 1 --budget 26'

TO_FILES=(
    'line circuit.csv -o old/file'
    'track circuit.csv --yaml old/file'
    'track circuit.csv --svg old/file'
    'race circuit.csv --racers 1 --laps 1 --trace old/file'
    'race circuit.csv --racers 1 --laps 1 --dump old/file'
    'race circuit.csv --racers 1 --laps 1 --report old/file'
    "$TUNE -o old/file"
    'inspect dump.jsonl -o old/file'
    'export dump.jsonl -o old/file'
    'score behaviour.yaml --inputs rows.csv --dump old/file'
    'learn circuit.csv laps.csv -o old/file --vehicle vehicle.yaml'
    'learn circuit.csv laps.csv -o /dev/null --vehicle-out old/file'
    'learn circuit.csv laps.csv -o /dev/null --vehicle vehicle.yaml --ghost old/file'
)

TO_STANDARD_OUTPUT=(
    'check behaviour.yaml'
    'plan plan.yaml --goal has_wood'
    'line circuit.csv'
    'track circuit.csv'
    'race circuit.csv --racers 1 --laps 1'
    'race circuit.csv --racers 1 --laps 1 --seeds 2'
    'compare racer.yaml racer.yaml circuit.csv --seeds 1 --racers 2 --laps 1'
    "$TUNE -o /dev/null"
    'inspect dump.jsonl -o -'
    'health dump.jsonl'
    'explain dump.jsonl'
    'replay dump.jsonl'
    'export dump.jsonl'
    'score behaviour.yaml --inputs rows.csv'
    'learn circuit.csv laps.csv -o - --vehicle vehicle.yaml'
    'bench behaviour.yaml --agents 1 --seconds 0.01'
    'reference keys'
)

set_up() {
    cp "$ROOT"/tests/faults/samples/* .
    kartwit score behaviour.yaml --inputs rows.csv --dump dump.jsonl >/dev/null
    mkdir old
    echo good >old/file
    mkfifo pipe
    # shellcheck disable=SC2094 # opening both ends, then closing the reading one, leaves a pipe with no reader
    exec 3<>pipe 4>pipe 3<&- 5>/dev/full
}

# cannot_write DESCRIPTOR ARGUMENTS: with that as standard output, and no room for any file to grow.
cannot_write() {
    local status=0 words
    read -ra words <<<"$2"
    (ulimit -f "${ROOM:-0}" && kartwit "${words[@]}" 2>&1 >&"$1") | cat >err || status=$?
    [ "$status" -eq 1 ] || fail "'$2' exited with $status: $(cat err)"
    contains err 'cannot write'
    [ "$(cat old/*)" = good ] || fail "'$2' left: $(ls old)"
}

test_a_full_disk_is_an_error_and_leaves_the_old_file() {
    set_up
    exec 6>/dev/null
    for call in "${TO_FILES[@]}"; do
        cannot_write 6 "$call"
        cannot_write 6 "${call/old\/file//dev/full}"
    done
    rm old/file
    echo good >old/other
    cannot_write 6 'reference keys -o old'
}

test_every_command_reports_a_full_disk_or_a_closed_pipe_as_its_output() {
    set_up
    sed -n 's/^COMMAND(\(.*\))$/\1/p' "$ROOT/src/cli/commands/commands.inc" | sort >commands
    printf '%s\n' "${TO_STANDARD_OUTPUT[@]%% *}" | sort -u | diff commands -
    for call in "${TO_STANDARD_OUTPUT[@]}"; do
        cannot_write 4 "$call"
        contains err 'cannot write standard output'
        cannot_write 5 "$call"
    done
}

test_scoring_that_a_closed_pipe_cuts_short_leaves_the_old_dump() {
    set_up
    { echo hunger && seq 1000; } >rows.csv
    ROOM=unlimited cannot_write 4 'score behaviour.yaml --inputs rows.csv --dump old/file'
}

run_tests
