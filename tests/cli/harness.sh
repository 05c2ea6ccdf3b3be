# shellcheck shell=bash
# Sourced by each test script, which defines functions named test_* and ends with `run_tests`.
# A test runs in an empty folder of its own and fails at its first failing command. Results are TAP.
# By hand: bash tests/cli/usage.sh. With ONLY=START, it runs just the tests whose names start with test_START.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
KARTWIT=${KARTWIT:-$ROOT/build/kartwit}
# A sanitizer's finding must not pass for the tool's own exit status 1.
export ASAN_OPTIONS="exitcode=99:${ASAN_OPTIONS:-}" UBSAN_OPTIONS="halt_on_error=1:exitcode=99:${UBSAN_OPTIONS:-}"

# A tool for Windows is run by wine, through a script so that tests can treat $KARTWIT as a program.
ON_WINDOWS=false
if [[ $KARTWIT == *.exe ]]; then
    export KARTWIT_EXE=$KARTWIT
    KARTWIT=$ROOT/tests/cli/wine/kartwit
    ON_WINDOWS=true
fi
SKIPPED=77
# shellcheck disable=SC2034 # for the scripts that source this one
NO_LINKS="wine does not show a program Linux's symbolic links"

# skip_on_windows REASON: ends a test that needs something which Windows, or wine, does not have.
skip_on_windows() {
    ! $ON_WINDOWS || { echo "$1" && exit "$SKIPPED"; }
}

# interrupt PID: asks the tool to stop. Wine turns SIGINT into Ctrl-C; a script's background jobs ignore it on Linux.
interrupt() {
    if $ON_WINDOWS; then
        kill -INT "$1"
    else
        kill -TERM "$1"
    fi
}

kartwit() {
    "$KARTWIT" "$@"
}

fail() {
    echo "$*" >&2
    exit 1
}

# expect STATUS COMMAND...: runs the command, leaving what it prints in the files `out` and `err`.
expect() {
    local wanted=$1 status=0
    shift
    "$@" >out 2>err || status=$?
    [ "$status" -eq "$wanted" ] || fail "'$*' exited with $status, not $wanted: $(head -c 2000 err)"
}

# contains FILE TEXT, and lacks FILE TEXT
contains() {
    grep -qF -- "$2" "$1" || fail "$1 lacks '$2': $(head -c 2000 "$1")"
}

lacks() {
    if [ ! -f "$1" ] || grep -qF -- "$2" "$1"; then
        fail "$1 is missing or has '$2': $(head -c 2000 "$1")"
    fi
}

# holds FILE FILTER: the jq filter is true of the file's (last) JSON value.
holds() {
    if [ ! -s "$1" ] || ! jq -e "$2" "$1" >/dev/null; then
        fail "'$2' is not true of: $(head -c 2000 "$1")"
    fi
}

run_tests() {
    local names name number=0 failed=0 status scratch
    mapfile -t names < <(compgen -A function "test_${ONLY:-}")
    scratch=$(mktemp -d)
    echo "1..${#names[@]}"
    set +e
    for name in "${names[@]}"; do
        number=$((number + 1))
        mkdir "$scratch/$name"
        (
            set -eu -o pipefail
            cd "$scratch/$name"
            "$name"
        ) >"$scratch/log" 2>&1
        status=$?
        if [ "$status" -eq 0 ]; then
            echo "ok $number - ${name#test_}"
        elif [ "$status" -eq "$SKIPPED" ] && $ON_WINDOWS; then
            echo "ok $number - ${name#test_} # SKIP $(tail -n 1 "$scratch/log")"
        else
            failed=1
            echo "not ok $number - ${name#test_}"
            sed 's/^/# /' "$scratch/log"
        fi
    done
    rm -rf "$scratch"
    return "$failed"
}
