#!/bin/bash
# kartwit tune. The races are short, on small rings, and the answers follow from arithmetic.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

# ring NAME RADIUS
ring() {
    echo "{kartwit: 1, width: 12, points: [[$2, 0], [0, $2], [-$2, 0], [0, -$2]]}" >"$1"
}

# It holds a share of its top speed, so its lap time goes with 1 / speed.
write_cruiser() {
    ring a.yaml 30
    ring b.yaml 36
    cat >cruiser.yaml <<'END'
kartwit: 1
params: {speed: 0.6, unused: 1}
actions:
  cruise: {score: 1, cooldown: $unused, do: {hold_speed: {speed: $speed}}}
END
}

level() {
    kartwit tune cruiser.yaml a.yaml --check b.yaml --laps 2 --budget 60 --of cruiser.yaml "$@"
}

test_a_lap_time_is_met_by_the_speed_that_gives_it() {
    write_cruiser
    expect 0 level --vary speed=0.3..0.7 --lap-time 125% -o slow.yaml --json
    holds out '.verdict == "met" and (.params.speed - 0.6 / 1.25 | fabs) < 0.005 and .races <= .budget'
    holds out '[.checked[].track] == ["b.yaml"] and (.checked[0].result - 125 | fabs) < 0.5'
    contains slow.yaml 'extends: cruiser.yaml'
    expect 0 kartwit check slow.yaml
}

test_a_level_of_the_expert_carries_over_to_other_tracks() {
    expect 0 kartwit tune expert.yaml generated:1-3 --vary pace=0.7..1 --lap-time 115% --of expert.yaml \
        --check generated:11-13 --laps 2 --budget 80 -o level.yaml --json
    holds out 'all(.checked[]; .result - 115 | fabs < 1.5)'
}

test_the_answer_repeats_on_any_threads_and_works_from_another_folder() {
    write_cruiser
    mkdir -p 'far/a way' elsewhere
    expect 0 level --vary speed=0.3..0.7 --lap-time 110% -o 'far/a way/one.yaml' --threads 1
    expect 0 level --vary speed=0.3..0.7 --lap-time 110% -o 'far/a way/two.yaml' --threads 2
    cmp far/*/one.yaml far/*/two.yaml
    cd elsewhere
    expect 0 kartwit check '../far/a way/one.yaml'
}

test_a_parameter_that_changes_nothing_is_not_written() {
    write_cruiser
    expect 0 level --vary speed=0.3..0.7 --vary unused=0.5..1 --lap-time 110% -o slow.yaml
    contains out 'unused, which changes nothing'
    lacks slow.yaml unused
}

test_a_goal_out_of_reach_is_said_and_the_old_file_stays() {
    write_cruiser
    echo old >slow.yaml
    expect 1 level --vary speed=0.5..0.7 --lap-time 150% -o slow.yaml
    contains out 'out of reach: the closest values found give 120.'
    [ "$(cat slow.yaml)" = old ]
}

duel() {
    kartwit tune plodder.yaml a.yaml --check b.yaml --laps 1 --racers 2 --beat plodder.yaml --budget 120 -o boss.yaml "$@"
}

test_a_rival_is_beaten_by_going_faster_and_not_by_going_slower() {
    write_cruiser
    echo '{kartwit: 1, extends: racer.yaml, params: {pace: 0.6}}' >plodder.yaml
    expect 1 duel --vary pace=0.4..0.5
    contains out 'out of reach'
    [ ! -e boss.yaml ]
    expect 0 duel --vary pace=0.4..1 --json
    holds out '.verdict == "met" and .params.pace > 0.6 and .interval_95[0] > 0 and .interval_95[1] <= 1'
}

# The player is the slower of two, so it wins only if the director holds the other back.
test_a_director_is_tuned_to_give_the_player_its_place() {
    ring a.yaml 30
    ring b.yaml 36
    cat >brake.yaml <<'END'
kartwit: 1
params: {skill: 1}
ahead: {skill: {range: [0, 1], to: [$skill, $skill]}}
behind: {skill: {range: [0, 1], to: [$skill, $skill]}}
smoothing: 0
END
    echo '{kartwit: 1, track: a.yaml, laps: 1, racers: [{role: player, params: {pace: 0.7}}, {}]}' >race.yaml
    expect 0 kartwit tune brake.yaml race.yaml --check b.yaml --vary skill=0.3..1 --places 1..1 --budget 100 -o kind.yaml --json
    holds out '.params.skill < 0.7 and .result >= 80'
    expect 0 kartwit check kind.yaml
    contains out 'ok (director)'
    expect 0 kartwit race race.yaml --director kind.yaml --json
    holds out '.racers[0].place == 1'
    expect 0 kartwit race race.yaml --director brake.yaml --json
    holds out '.racers[0].place == 2'
}

# interrupt_after TICKS: of the search's own processor time, so that it does not matter how busy the machine is.
interrupt_after() {
    local search status=0
    "$KARTWIT" tune cruiser.yaml a.yaml --check b.yaml --laps 1 --racers 2 --beat cruiser.yaml --vary speed=0.3..0.7 \
        --budget 20000 --threads 1 -o best.yaml >progress &
    search=$!
    exec 3<progress
    read -r <&3 # the plan, which comes as the search starts
    while [ "$(cut -d ' ' -f 14 "/proc/$search/stat")" -lt "$1" ]; do sleep 0.1; done
    interrupt "$search"
    cat <&3 >out
    wait "$search" || status=$?
    if $ON_WINDOWS; then [ "$status" -eq 130 ]; else [ "$status" -eq 143 ]; fi
}

test_an_interrupted_run_keeps_its_best() {
    write_cruiser
    mkfifo progress
    # A slow build takes longer over its first round, and has no best until then.
    for ticks in 30 120 480 1920; do
        interrupt_after "$ticks"
        [ ! -e best.yaml ] || break
        contains out 'before it had raced'
    done
    contains best.yaml 'interrupted'
    expect 0 kartwit check best.yaml
}

test_a_bad_name_range_or_goal_is_refused_and_no_file_is_lost() {
    write_cruiser
    echo old >slow.yaml
    local words arguments
    while IFS='|' read -r words arguments; do
        # shellcheck disable=SC2086 # a list of arguments
        expect 2 kartwit tune cruiser.yaml a.yaml -o slow.yaml --budget 60 --laps 1 $arguments
        contains err "$words"
    done <<'END'
did you mean 'speed'?|--vary sped=0.3..1 --beat easy.yaml
runs backwards|--vary speed=1..0.3 --beat easy.yaml
has no range|--vary speed=0.5 --beat easy.yaml
decimal points|--vary speed=0,3..1 --beat easy.yaml
leaves nothing to search|--vary speed=1..1 --beat easy.yaml
twice|--vary speed=0..1 --vary speed=0..1 --beat easy.yaml
nothing to vary|--beat easy.yaml
there is no goal|--vary speed=0.3..1
are two goals|--vary speed=0.3..1 --beat easy.yaml --lap-time 109%
needs a reference|--vary speed=0.3..1 --lap-time 109%
give a percentage|--vary speed=0.3..1 --lap-time 1.09 --of easy.yaml
is a behaviour|--vary speed=0.3..1 --places 2..4
goes beyond what cruiser.yaml allows|--vary unused=-1..1 --beat easy.yaml
is too small|--vary speed=0.3..1 --beat easy.yaml --budget 3
is a track that is searched|--vary speed=0.3..1 --beat easy.yaml --check a.yaml
END
    expect 2 kartwit tune climb.yaml a.yaml --vary spread=1..9 --places 2..4 -o slow.yaml
    contains err 'needs a stand-in player'
    [ "$(cat slow.yaml)" = old ]
}

test_the_answer_never_replaces_a_file_that_it_needs() {
    write_cruiser
    printf '%s\n' 'kartwit: 1' 'extends: cruiser.yaml' >child.yaml
    cksum ./*.yaml >before
    for output in child.yaml cruiser.yaml a.yaml b.yaml; do
        expect 1 kartwit tune child.yaml a.yaml --check b.yaml --vary speed=0.3..1 --beat easy.yaml -o "$output" \
            --budget 40 --laps 1 --racers 2
    done
    expect 1 kartwit tune expert.yaml a.yaml --vary pace=0.5..1 --beat easy.yaml -o racer.yaml
    contains err 'would hide the built-in racer.yaml'
    cksum ./*.yaml | cmp - before
}

run_tests
