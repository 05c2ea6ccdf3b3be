#!/bin/bash
# No command loses a file, and paths and names mean what they do to the shell.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

ESCAPE=$'\e'
BRIEF=(--racers 1 --laps 1)

set_up() {
    cp "$ROOT"/tests/faults/samples/{circuit.csv,laps.csv,vehicle.yaml,behaviour.yaml,rows.csv,style.yaml} .
    echo '{kartwit: 1, extends: racer.yaml}' >base.yaml
    echo '{kartwit: 1, extends: base.yaml}' >mine.yaml
    echo '{kartwit: 1, track: circuit.csv, laps: 1, racers: [{behaviour: mine.yaml}]}' >race.yaml
}

# Every file but those that `expect` writes, with a sum of its content.
list_files() {
    find . -type f ! -name out ! -name err -exec cksum {} + | sort
}

# changes_nothing MESSAGE ARGUMENTS...
changes_nothing() {
    local message=$1 before
    shift
    before=$(list_files)
    expect 1 kartwit "$@"
    contains err "$message"
    [ "$before" = "$(list_files)" ] || fail "'$*' changed a file"
}

test_no_output_replaces_a_file_that_was_read() {
    set_up
    ln -s vehicle.yaml soft.yaml
    ln vehicle.yaml hard.yaml
    for name in vehicle.yaml ./soft.yaml hard.yaml; do
        changes_nothing 'also an input' line circuit.csv --vehicle vehicle.yaml -o "$name"
    done
    changes_nothing 'also an input' track circuit.csv --vehicle vehicle.yaml --yaml vehicle.yaml
    changes_nothing 'also an input' learn circuit.csv laps.csv --vehicle vehicle.yaml -o vehicle.yaml
    changes_nothing 'also an input' race circuit.csv "${BRIEF[@]}" --behaviour mine.yaml --dump base.yaml
    changes_nothing 'also an input' race race.yaml --trace circuit.csv
    changes_nothing 'also an input' race race.yaml --report base.yaml
    changes_nothing 'also an input' score behaviour.yaml --inputs rows.csv --dump rows.csv
}

test_a_redirected_file_counts_as_an_input_or_an_output() {
    skip_on_windows "wine cannot identify a file that Linux's shell opened; tests/packages/windows.sh uses cmd"
    set_up
    kartwit score behaviour.yaml --inputs rows.csv --dump dump.jsonl >/dev/null
    # shellcheck disable=SC2094 # the mistake under test
    changes_nothing 'also an input' inspect - -o dump.jsonl <dump.jsonl
    changes_nothing 'two outputs' track circuit.csv --yaml out
}

test_two_outputs_never_share_a_file() {
    set_up
    mkdir folder
    ln -s folder linked
    for other in folder/new ./folder/../folder/new linked/new; do
        changes_nothing 'two outputs' track circuit.csv --yaml folder/new --svg "$other"
    done
    changes_nothing 'two outputs' track circuit.csv --yaml - --svg -
    changes_nothing 'two outputs' learn circuit.csv laps.csv -o ada.yaml --ghost ada-vehicle.yaml
    expect 0 kartwit track circuit.csv --yaml /dev/null --svg /dev/null
}

test_a_link_stays_a_link() {
    skip_on_windows "$NO_LINKS"
    set_up
    mkdir folder
    ln -s new.yaml folder/second
    ln -s folder/second first
    changes_nothing 'two outputs' track circuit.csv --yaml folder/new.yaml --svg first
    for _ in 'dangling' 'then not'; do
        expect 0 kartwit track circuit.csv --yaml first
        [[ -L first && -L folder/second ]] || fail 'a link was replaced'
        contains folder/new.yaml points
    done
    ln -s circle circle
    changes_nothing 'cannot write' track circuit.csv --yaml circle
    [ -L circle ]
}

test_a_hard_link_is_not_parted() {
    set_up
    echo old >one
    ln one two
    expect 0 kartwit track circuit.csv --yaml one
    [ one -ef two ] || fail 'the hard link was parted'
    kartwit track circuit.csv --yaml new.yaml >/dev/null
    cmp two new.yaml
}

test_a_file_that_was_not_named_is_kept() {
    set_up
    expect 0 kartwit learn circuit.csv laps.csv -o ada.yaml
    cp ada-vehicle.yaml first.yaml
    kartwit race circuit.csv --racers 1 --trace other.csv >/dev/null
    expect 0 kartwit learn circuit.csv other.csv -o ada.yaml
    ! cmp -s first.yaml ada-vehicle.yaml || fail 'a vehicle that nobody edited was not replaced'
    echo '# tuned by hand' >>ada-vehicle.yaml
    changes_nothing '--vehicle-out' learn circuit.csv laps.csv -o ada.yaml
    expect 0 kartwit learn circuit.csv laps.csv -o ada.yaml --vehicle-out ada-vehicle.yaml
    lacks ada-vehicle.yaml 'tuned by hand'
    expect 0 kartwit reference -o .
    expect 0 kartwit reference -o .
    echo 'My own notes' >inputs.md
    changes_nothing 'did not name it' reference -o .
    echo 'mine' >page.html.watch.js
    expect 1 kartwit race circuit.csv "${BRIEF[@]}" --report page.html --watch
    contains page.html.watch.js mine
}

test_a_command_that_fails_changes_none_of_its_outputs() {
    set_up
    echo old >old.yaml
    changes_nothing 'cannot write' track circuit.csv --yaml old.yaml --svg missing/map.svg
    changes_nothing 'cannot write' race circuit.csv "${BRIEF[@]}" --dump old.yaml --trace /dev/full
    changes_nothing 'cannot write' learn circuit.csv laps.csv -o /dev/full --vehicle-out old.yaml --ghost new.csv
    echo '{kartwit: 1, turn_radius: 500}' >liner.yaml
    changes_nothing warning track circuit.csv --vehicle liner.yaml --strict --yaml old.yaml
}

test_dots_after_a_linked_folder_lead_where_the_shell_goes() {
    skip_on_windows 'Windows resolves the dots before it follows links'
    mkdir -p project/races project/parts home/parts
    ln -s ../project/races home/races
    echo '{kartwit: 1, name: meant, width: 10, points: [[0, 0], [99, 0], [99, 80], [0, 80]]}' >project/parts/t.yaml
    sed 's/meant/other/' project/parts/t.yaml >home/parts/t.yaml
    expect 0 kartwit track home/races/../parts/t.yaml
    contains out meant
    echo '{kartwit: 1, inputs: {x: number}, actions: {meant: {score: 1}}}' >project/parts/base.yaml
    sed 's/meant/other/' project/parts/base.yaml >home/parts/base.yaml
    echo '{kartwit: 1, extends: ../parts/base.yaml}' >project/races/b.yaml
    printf 'x\n1\n' >rows.csv
    expect 0 kartwit score home/races/b.yaml --inputs rows.csv --dump dump.jsonl
    contains out meant
    expect 0 kartwit explain dump.jsonl
    contains out meant
    echo '{kartwit: 1, extends: ../races/circle.yaml}' >project/races/circle.yaml
    expect 1 kartwit check project/races/circle.yaml
    contains err 'in a circle'
    cp project/parts/t.yaml 'back\slash.yaml'
    expect 0 kartwit track 'back\slash.yaml'
}

stays_text() {
    kartwit "$@" >shown 2>&1 || true
    contains shown '[31m'
    lacks shown "$ESCAPE"
    lacks shown $'\xc2\x9b'
}

test_names_stay_text_in_the_terminal() {
    local name='"a\e[31m\x9b"' file="b${ESCAPE}[31m.yaml"
    cat >"$file" <<EOF
kartwit: 1
name: $name
width: 10
points: [[0, 0], [100, 0], [200, 0], [200, 80], [0, 80]]
branches: [{name: $name, width: 6, points: [[100, 0], [130, 40], [100, 80]]}]
spots: [{tag: $name, point: 1}]
EOF
    stays_text track "$file"
    stays_text check "$file"
    stays_text track "missing$file"
    stays_text line "$file" -o "missing/$file"
    stays_text explain "$file"
    stays_text compare racer.yaml easy.yaml "$file" --seeds 1 --racers 2 --laps 1
    echo "{kartwit: 1, steps: {$name: {gives: g}}}" >plan.yaml
    stays_text plan plan.yaml --goal g
    expect 0 kartwit plan plan.yaml --goal "a${ESCAPE}c"
    cat out err >shown
    lacks shown "$ESCAPE"
    echo "{kartwit: 1, inputs: {x: number}, actions: {$name: {score: 1}}}" >b.yaml
    printf 'x\n1\n' >rows.csv
    stays_text score b.yaml --inputs rows.csv --dump dump.jsonl
    stays_text explain dump.jsonl
}

test_export_writes_categories_as_words_and_suits_a_spreadsheet() {
    cat >b.yaml <<'END'
kartwit: 1
inputs: {tool: category, mood: {categories: [calm, énervé]}}
actions: {a: {score: {product: [{input: tool, is: "=axe"}, {input: mood, is: calm}]}}}
END
    printf 'tool,mood\n=axe,énervé\n,\n' >rows.csv
    expect 0 kartwit score b.yaml --inputs rows.csv --dump dump.jsonl
    expect 0 kartwit export dump.jsonl -o plain.csv
    contains plain.csv "\"'=axe\""
    contains plain.csv '"énervé"'
    [ "$(wc -l <plain.csv)" -eq 2 ] || fail 'the empty row at the end was scored'
    expect 0 kartwit export dump.jsonl --spreadsheet -o sheet.csv
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' plain.csv; } | cmp - sheet.csv
}

test_a_race_waits_for_a_gate_and_says_why_it_stops() {
    local track='kartwit: 1, width: 10, closed: false, points: [[0, 0], [60, 0], [120, 0]]'
    echo "{$track, gates: [{from: 1, open: 8, shut: 70, phase: 8}]}" >slow.yaml
    expect 0 kartwit race slow.yaml --racers 1 --json
    holds out '.ended == "finished" and .racers[0].time_s > 70'
    echo "{$track, gates: [{from: 1, open: 0, shut: 70}]}" >shut.yaml
    expect 0 kartwit race shut.yaml --racers 1
    contains out 'nobody still racing had made headway for 45 s'
    echo '{kartwit: 1, width: 5, closed: false, points: [[0, 0], [20, 0]]}' >short.yaml
    expect 1 kartwit race short.yaml --racers 40
    contains err 'reaches past the finish'
}

run_tests
