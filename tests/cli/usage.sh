#!/bin/bash
# The tool's arguments, help and exit statuses.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

commands() {
    sed -n 's/^COMMAND(\(.*\))$/\1/p' "$ROOT/src/cli/commands/commands.inc"
}

test_every_command_has_help_and_a_manual_entry() {
    kartwit --help >overview
    kartwit --man >manual
    for name in $(commands); do
        contains overview "  $name "
        contains manual "kartwit $name "
        expect 0 kartwit "$name" --help
        contains out "Usage: kartwit $name"
        kartwit help "$name" | cmp - out
    done
}

test_the_version_is_the_projects() {
    expect 0 kartwit --version
    contains out "kartwit $(sed -n "s/^  version: '\(.*\)',/\1/p" "$ROOT/meson.build")"
}

test_a_bad_call_exits_with_2_and_says_how_to_mend_it() {
    expect 2 kartwit
    contains err 'Commands:'
    expect 2 kartwit chekc
    contains err "did you mean 'check'?"
    expect 2 kartwit check
    contains err 'give FILE...'
}

test_two_dashes_end_the_options() {
    expect 1 kartwit check -- --help
    contains err '--help: cannot read'
}

test_a_full_disk_is_an_error() {
    status=0
    kartwit --help >/dev/full 2>err || status=$?
    [ "$status" -eq 1 ]
    contains err 'cannot write standard output'
}

test_a_closed_pipe_is_an_error_and_not_a_signal() {
    mkfifo pipe
    # shellcheck disable=SC2094 # opening both ends, then closing the reading one, leaves a pipe with no reader
    exec 3<>pipe 4>pipe 3<&-
    status=0
    kartwit --help >&4 2>err || status=$?
    [ "$status" -eq 1 ]
    contains err 'its reader stopped early'
}

test_a_write_that_fails_leaves_the_old_file_and_no_other() {
    mkdir folder
    echo old >folder/track.svg
    (
        ulimit -f 1
        export GCOV_PREFIX=$PWD/counts # the limit would cut short the files that tests/coverage.sh counts in
        expect 1 kartwit track "$ROOT/examples/tracks/quarry.yaml" --svg folder/track.svg
    )
    contains err 'cannot write'
    [ "$(cat folder/*)" = old ]
}

test_an_output_never_replaces_the_file_that_was_read() {
    cp "$ROOT/examples/tracks/quarry.yaml" track.yaml
    ln -s track.yaml link.yaml
    expect 1 kartwit line track.yaml -o link.yaml
    contains err 'also an input'
    expect 1 kartwit race track.yaml --trace ./track.yaml
    cmp track.yaml "$ROOT/examples/tracks/quarry.yaml"
}

test_an_output_is_written_through_a_link_and_keeps_its_mode() {
    skip_on_windows "$NO_LINKS"
    echo old >real.svg
    chmod 640 real.svg
    ln -s real.svg link.svg
    expect 0 kartwit track "$ROOT/examples/tracks/quarry.yaml" --svg link.svg
    contains real.svg '<svg'
    [ -L link.svg ]
    [ -n "$(find real.svg -perm 640)" ]
}

test_an_output_in_a_missing_folder_is_refused() {
    expect 1 kartwit track "$ROOT/examples/tracks/quarry.yaml" --svg absent/track.svg
    contains err 'create its folder first'
}

run_tests
