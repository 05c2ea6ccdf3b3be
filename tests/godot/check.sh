#!/bin/bash
# Builds the Godot add-on, and runs it in real Godot: $GODOT, or `godot` from the path, or else Debian's.
#
#     tests/godot/check.sh [STEP...]
#
# With no steps named, it runs all but the last two, `bench` and `tune`, which only print figures.
# shellcheck disable=SC2317 # the steps are called by name
set -uo pipefail
HERE=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=src/packages/godot/find_godot.sh
. "$HERE/../../src/packages/godot/find_godot.sh"
# shellcheck source=tests/support/wine.sh
. "$ROOT/tests/support/wine.sh"
CORE=$ROOT/src/packages/godot/core
[ $# -gt 0 ] || set -- core interface windows scripts scenes jolt editor demo

asked_for=${GODOT:-}
if ! find_godot; then
    [ -z "$asked_for" ] || exit 1
    echo "The Godot checks were skipped."
    exit 0
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export GODOT XDG_DATA_HOME=$scratch/data XDG_CONFIG_HOME=$scratch/config XDG_CACHE_HOME=$scratch/cache

# run_godot PROJECT ARGUMENT...: as fast as it can, in steps of a sixtieth of a second. Its output is in $scratch/log.
run_godot() {
    timeout 900 "$GODOT" --headless --no-header --fixed-fps 60 --path "$@" >"$scratch/log" 2>&1
}

# Godot's exit status says nothing of the errors that it has printed.
log_is_clean() {
    ! grep -q 'ERROR\|WARNING' "$scratch/log"
}

show_log() {
    grep -v '% \]' "$scratch/log" | tail -n 60
    return 1
}

# make_project NAME SOURCE: a copy in $scratch/NAME, with the add-on, and with warnings as errors.
make_project() {
    [ ! -d "$scratch/$1/.godot" ] || return 0
    mkdir -p "$scratch/$1" && tar -C "$2" -c --exclude=.godot --exclude=./addons/kartwit . | tar -C "$scratch/$1" -x &&
        cp -R "$scratch/built/addons" "$scratch/$1" && cat "$HERE/strict.cfg" >>"$scratch/$1/project.godot" || return 1
    if [ "$1" = demo ]; then
        cp "$ROOT/examples/villager/villager.yaml" "$scratch/demo/village" &&
            cp "$HERE"/{play_demo.gd,export_presets.cfg,project/tools/lint.gd} "$scratch/demo" || return 1
    fi
    { run_godot "$scratch/$1" --import && log_is_clean; } || show_log
}

# run_tests ENGINE ARGUMENT...: the test project, under "GodotPhysics3D" or "Jolt Physics".
run_tests() {
    make_project tests "$HERE/project" || return 1
    printf '[physics]\n3d/physics_engine="%s"\n' "$1" >"$scratch/tests/override.cfg"
    run_godot "$scratch/tests" --log-file user://log "${@:2}" || { grep -A 6 '^not ok' "$scratch/log" || show_log; return 1; }
}

core() {
    local flags=(-std=c11 -I"$ROOT/include" -isystem "$WORK/godot")
    install_missing clang-tidy=clang-tidy &&
        cc "${flags[@]}" -fsyntax-only -Werror -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes \
            -Wmissing-prototypes -Wvla -Wformat=2 -Wfloat-conversion "$CORE"/*.c &&
        clang-tidy --quiet "$CORE"/*.c -- "${flags[@]}" 2> >(grep -v 'warnings\? generated' >&2)
}

# The engine's header says in which release each function of its interface came.
interface() {
    local name since
    cat "$CORE"/*.c | tr -d ' \n' | grep -oP 'find\("\K\w+' >"$scratch/functions" || return 1
    while read -r name; do
        since=$(grep -A 2 -x " \* @name $name" "$WORK/godot/gdextension_interface.h" | grep -oP '@since \K[\d.]+')
        [[ $since == 4.[0-4] ]] || { echo "Godot 4.4 does not have $name" && return 1; }
    done <"$scratch/functions"
}

windows() {
    describe_target windows &&
        "$ROOT/src/packages/godot/build.sh" "$scratch/windows" windows &&
        "${TARGET_CC[@]}" -Werror -Wall -Wextra -isystem "$WORK/godot" "$HERE/load_library.c" -o "$scratch/load.exe" ||
        return 1
    with_wine wine "$scratch/load.exe" "$scratch/windows/addons/kartwit/bin/kartwit.windows.x86_64.dll"
}

# The add-on, the tests, the demo and the manual's snippets. A planted fault shows that the add-on is not exempt.
scripts() {
    make_project tests "$HERE/project" && make_project demo "$ROOT/examples/godot" || return 1
    mkdir -p "$scratch/tests/manual"
    awk -v folder="$scratch/tests/manual" '/^```/ {file = ""} file {print >file}
        /^```gdscript/ {file = folder "/snippet_" ++count ".gd"}' "$ROOT/README.md" "$ROOT"/docs/*.md
    { run_godot "$scratch/tests" -s tools/lint.gd && run_godot "$scratch/demo" -s lint.gd; } || show_log || return 1
    local planted=$scratch/demo/addons/kartwit/planted.gd
    echo 'var untyped = 1' >"$planted"
    run_godot "$scratch/demo" -s lint.gd
    rm "$planted"
    grep -q 'has no static type' "$scratch/log"
}

scenes() {
    run_tests GodotPhysics3D -s run.gd && grep '^#\| passed' "$scratch/log"
}

jolt() {
    run_tests 'Jolt Physics' -s run.gd -- laps: vehicles: ray_casts && grep '^#\| passed' "$scratch/log"
}

editor() {
    make_project tests "$HERE/project" && cp -R "$scratch/tests" "$scratch/edited" || return 1
    printf '[editor_plugins]\nenabled=PackedStringArray("res://addons/editor_check/plugin.cfg")\n' \
        >>"$scratch/edited/project.godot"
    { run_godot "$scratch/edited" --editor --quit-after 5000 && log_is_clean && grep 'has 0 failures' "$scratch/log"; } ||
        show_log
}

# The demo is played from an exported pack, in a folder that has only that and the library.
demo() {
    local game=$scratch/game
    make_project demo "$ROOT/examples/godot" && mkdir -p "$game/addons/kartwit" &&
        cp -R "$scratch/built/addons/kartwit/bin" "$game/addons/kartwit" || return 1
    printf '[autoload]\nPlayDemo="*res://play_demo.gd"\n' >>"$scratch/demo/project.godot"
    { run_godot "$scratch/demo" --export-pack Linux "$game/demo.pck" &&
        run_godot "$game" --main-pack demo.pck --quit-after 20000 && log_is_clean &&
        grep -B 20 'has 0 failures' "$scratch/log"; } || show_log
}

# under_both_engines SCRIPT
under_both_engines() {
    local engine
    for engine in GodotPhysics3D 'Jolt Physics'; do
        echo "$engine"
        run_tests "$engine" -s "$1" && cat "$scratch/log" || return 1
    done
}

bench() {
    under_both_engines tools/bench.gd
}

tune() {
    under_both_engines tools/tune_pursuit.gd
}

"$ROOT/src/packages/godot/build.sh" "$scratch/built" linux || exit 1
status=0
for step in "$@"; do
    [[ $step =~ ^(core|interface|windows|scripts|scenes|jolt|editor|demo|bench|tune)$ ]] ||
        { echo "There is no step named '$step'." >&2 && exit 2; }
    if "$step"; then
        echo "ok: $step"
    else
        echo "FAILED: $step"
        status=1
    fi
done
exit "$status"
