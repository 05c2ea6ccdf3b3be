#!/bin/bash
# What is particular to the Windows package. check.sh also runs the tool's own tests with kartwit.exe.
# shellcheck source=tests/packages/host.sh
. "$(dirname "$0")/host.sh"

DIR=$PACKAGES/windows
FOLDER='José 東'

write_project() {
    mkdir "$FOLDER"
    cp "$ROOT/examples/tracks/quarry.yaml" "$FOLDER/峠.yaml"
    echo '{kartwit: 1, extends: easy.yaml}' >"$FOLDER/básico.yaml"
    echo '{kartwit: 1, extends: básico.yaml}' >"$FOLDER/Zoë.yaml"
}

# await FILE TEXT
await() {
    for _ in $(seq 1200); do
        ! grep -qsF -- "$2" "$1" || return 0
        sleep 0.1
    done
    fail "$1 never had '$2'"
}

test_it_reads_and_writes_a_folder_named_in_any_script() {
    write_project
    expect 0 kartwit check "$FOLDER\\Zoë.yaml"
    contains out "$FOLDER/Zoë.yaml: ok"
    expect 0 kartwit race "$FOLDER\\峠.yaml" --racers 1 --laps 1 --behaviour "Z:${PWD//\//\\}\\$FOLDER\\Zoë.yaml" \
        --dump "$FOLDER\\走.jsonl"
    gzip "$FOLDER/走.jsonl"
    cd "$FOLDER" || exit 1
    expect 0 kartwit inspect 走.jsonl.gz -o 走.html
    contains 走.html '<html'
    echo '{kartwit: 1, actoins: {}}' >básico.yaml
    expect 1 kartwit check Zoë.yaml
    contains err 'básico.yaml:1:'
}

# Wine makes a console of a terminal, and draws on it with escape codes.
test_a_console_shows_any_script() {
    write_project
    script --quiet --return --command "'$KARTWIT' check '$FOLDER/Zoë.yaml' '$FOLDER/無.yaml'" /dev/null >drawn || true
    sed 's/\x1b\[[0-9?]*[a-zA-Z]//g' drawn >shown
    contains shown '東/Zoë.yaml'
    contains shown '東/無.yaml'
    contains shown José
}

test_it_writes_the_same_bytes_as_on_linux_on_any_number_of_threads() {
    local race=(race generated:1+all --racers 4 --laps 1 --json)
    "$ROOT/build/kartwit" "${race[@]}" --dump linux.jsonl >linux.json
    kartwit "${race[@]}" --dump windows.jsonl | cmp linux.json -
    cmp linux.jsonl windows.jsonl
    "$ROOT/build/kartwit" "${race[@]}" --seeds 4 --threads 1 >linux.json
    kartwit "${race[@]}" --seeds 4 --threads 3 | cmp linux.json -
}

test_watch_follows_a_save_and_tidies_up_after_ctrl_c() {
    write_project
    cd "$FOLDER" || exit 1
    "$KARTWIT" race 峠.yaml --racers 1 --laps 1 --behaviour Zoë.yaml --report 頁.html --watch >out 2>err &
    watcher=$!
    trap 'kill "$watcher" 2>/dev/null || true' EXIT
    await err 'wrote 頁.html'
    echo '{kartwit: 1, actoins: {}}' >básico.yaml
    await err 'kept 頁.html'
    contains 頁.html.watch.js actoins
    interrupt "$watcher"
    wait "$watcher" || true
    [ ! -e 頁.html.watch.js ] && [ -z "$(find . -name '.kartwit-*')" ]
}

test_a_tuned_file_names_its_base_by_a_relative_path() {
    write_project
    mkdir out東
    # So small a search may miss its goal, and it writes its best all the same.
    kartwit tune "$FOLDER\\Zoë.yaml" generated:1 --check generated:2 --vary pace=0.5..1 --lap-time 120% --of racer.yaml \
        --laps 1 --budget 26 -o 'out東\tuned.yaml' || true
    contains out東/tuned.yaml "extends: \"../$FOLDER/Zoë.yaml\""
}

test_it_expands_wildcards_as_the_shell_does_not() {
    write_project
    expect 0 kartwit check "$FOLDER\\*.yaml"
    [ "$(grep -c ': ok' out)" -eq 3 ]
}

test_no_file_is_lost_to_a_name_in_other_capitals_or_to_a_redirection() {
    cp "$ROOT"/tests/faults/samples/{circuit.csv,behaviour.yaml,rows.csv} "$DIR/kartwit.exe" .
    expect 1 kartwit line circuit.csv -o CIRCUIT.CSV
    contains err 'also an input'
    expect 1 kartwit track circuit.csv --yaml été --svg ÉTÉ
    contains err 'two outputs'
    expect 0 kartwit track circuit.csv --yaml NUL --svg NUL
    kartwit score behaviour.yaml --inputs rows.csv --dump dump.jsonl >/dev/null
    expect 1 wine cmd /c 'kartwit inspect - -o dump.jsonl <dump.jsonl'
    contains err 'also an input'
    expect 1 wine cmd /c 'kartwit track circuit.csv --yaml both >both'
    contains err 'two outputs'
}

test_the_files_need_only_what_windows_has() {
    x86_64-w64-mingw32-objdump -p "$DIR"/kartwit.{exe,dll} | awk '/DLL Name/ {print tolower($3)}' | sort -u >needs
    contains needs kernel32.dll
    ! grep -Evx '(kernel32|msvcrt|advapi32)\.dll' needs || fail 'these would have to be shipped'
    has_notices "$DIR" licences/{kartwit,libyaml,cglm,expat,cjson,zlib,mingw-w64}.txt
}

test_the_host_races_with_the_dll_from_find_package() {
    build_host -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc -DCMAKE_PREFIX_PATH="$DIR"
    cp "$DIR/kartwit.dll" build
    races_as_the_checkout_does wine build/host.exe
}

# This game has no manifest, so its own code page is Windows-1252.
test_the_dll_takes_paths_in_utf_8() {
    write_project
    cat >game.c <<'END'
#include <kartwit/race.h>
#include <stdio.h>
int main(void) {
    const char *paths[] = {"José 東\\Zoë.yaml", "caf\xe9.yaml", "José 東"};
    for (int i = 0; i < 3; i++) {
        kwit_error error;
        puts(kwit_racing_load(paths[i], NULL, &error) ? "loaded" : error.message);
    }
}
END
    cp "$FOLDER/básico.yaml" café.yaml
    cp "$DIR/kartwit.dll" .
    x86_64-w64-mingw32-gcc -I "$DIR/include" game.c "$DIR/lib/kartwit.lib" -o game.exe
    wine game.exe | tr -d '\r' | diff - <(printf '%s\n' loaded loaded 'cannot read it: it is a folder; name a file in it')
}

run_tests
