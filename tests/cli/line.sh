#!/bin/bash
# kartwit line.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

CAR="$ROOT/examples/vehicles/point-mass.yaml"

# circle RADIUS [WIDTHS]: 72 points round the origin.
circle() {
    awk -v r="$1" -v rest="${2:-}" 'BEGIN {
        for (i = 0; i < 72; i++) printf "%.4f,%.4f%s\n", r * cos(i * atan2(1, 0) / 18), r * sin(i * atan2(1, 0) / 18), rest
    }'
}

# radii_within FILE LOW HIGH
radii_within() {
    awk -F, -v low="$2" -v high="$3" 'NR > 1 { r = sqrt($1 * $1 + $2 * $2); bad += r < low || r > high }
        END { exit NR < 50 || bad }' "$1" || fail "$1 is not between the radii $2 and $3"
}

test_the_line_keeps_its_margin_from_the_files_own_edges() {
    circle 60 ,5,5 >ring.csv
    expect 0 kartwit line ring.csv --vehicle "$CAR" --margin 0.7
    head -1 out | grep -q '^x,y,'
    radii_within out 55.69 55.78
    # A circle takes 2 pi sqrt(r / grip).
    expect 0 kartwit line ring.csv --vehicle "$CAR" --margin 0.7 --json
    holds out '(.lap_time_s - 13.54 | fabs) < 0.1 and .lane_times_s.right > .lane_times_s.left'
    expect 0 kartwit line ring.csv --lane right --reverse -o inner.csv
    radii_within inner.csv 55 59
}

test_a_supplied_line_is_followed_and_a_pin_is_passed() {
    circle 60 ,5,5 >ring.csv
    circle 63 >mine.csv
    expect 0 kartwit line ring.csv --follow mine.csv
    radii_within out 62.9 63.1
    printf 'X;Y;Radius\n0;63,5;0,2\n' >pins.csv
    expect 0 kartwit line ring.csv --pins pins.csv
    awk -F, 'NR > 1 && $2 > 63.2 { found = 1 } END { exit !found }' out
}

test_branches_are_listed_and_written() {
    expect 0 kartwit line "$ROOT/examples/tracks/quarry.yaml" --json
    holds out '.branches[0] | .passable and .boosted_saving_s > .saving_s'
    holds out 'any(.corners[]; .type == "hairpin")'
    expect 0 kartwit line "$ROOT/examples/tracks/quarry.yaml" --branch 1
    expect 2 kartwit line "$ROOT/examples/tracks/quarry.yaml" --branch 9
}

test_bad_input_is_named() {
    circle 60 ,5,5 >ring.csv
    expect 2 kartwit line ring.csv --margin -1
    expect 2 kartwit line ring.csv --lane inside
    contains err 'racing, centre, left or right'
    expect 1 kartwit line ring.csv --vehicle none.yaml
    printf 'x,y\n60,0\n0,0\n' >pins.csv
    expect 1 kartwit line ring.csv --pins pins.csv -o line.csv
    contains err 'pin 2 is off the road'
    [ ! -e line.csv ]
    printf 'x,y\n60,0\n0,north\n' >pins.csv
    expect 1 kartwit line ring.csv --pins pins.csv
    contains err 'pins.csv:3:3'
}

run_tests
