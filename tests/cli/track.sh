#!/bin/bash
# kartwit track: its report, warnings, conversion and drawing, and the SuperTuxKart importer.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

FIXTURES=$ROOT/tests/track/fixtures

# A square of side 100 m that turns left, with a lay-by of two quads on the right of its first side.
write_supertuxkart_track() {
    mkdir square
    echo '<?xml version="1.0"?><track name = "Caf&#233; &lt;1&gt;" reverse="Y"/>' >square/track.xml
    cat >square/quads.xml <<'END'
<quads>
  <height-testing min="-1" max="5"/>
  <quad p0="-4 0 0" p1="4 0 0" p2="4 0 90" p3="-4 0 90"/>
  <quad p0="0:3" p1="0:2" p2="4 0 104" p3="-4 0 96"/>
  <quad p0="1:3" p1="1:2" p2="-104 0 104" p3="-96 0 96"/>
  <quad p0="2:3" p1="2:2" p2="-104 0 -4" p3="-96 0 4"/>
  <quad p0="3:3" p1="3:2" p2="0:1" p3="0:0"/>
  <quad p0="0 0 22" p1="4 0 18" p2="22 0 50" p3="16 0 50" direction="forward"/>
  <quad p0="5:3" p1="5:2" p2="4 0 82" p3="0 0 78"/>
</quads>
END
    cat >square/graph.xml <<'END'
<graph>
  <node-list from-quad="0" to-quad="6"/>
  <edge-loop from="0" to="4"/>
  <edge from="0" to="5"/> <edge-line from="5" to="6"/> <edge from="6" to="1"/>
</graph>
END
    cat >square/scene.xml <<'END'
<scene>
  <item x="-50" y="3" z="100"/> <item x="-50" y="0" z="102" ctf="true"/>
  <banana x="-100" z="50"/> <small-nitro x="-100" y="0" z="40"/> <big-nitro x="-100" y="0" z="30"/>
  <checks><cannon p1="-4 0 90" p2="4 0 90" target-p1="-4 0 96" target-p2="4 0 104"/></checks>
  <object><item x="0" y="0" z="0"/></object>
</scene>
END
}

test_supertuxkart_files_need_be_no_better_formed_than_the_game_asks() {
    write_supertuxkart_track
    kartwit track square --json | jq 'del(.name)' >before
    cat >square/track.xml <<'END'

<?xml version="1.0"?>
<!-- by me -- do not edit --->
<track name="first" designer='A&B'name="R&D <2> &amp; &copy;"> this & that </track>
</track>
END
    expect 0 kartwit track square --json
    holds out '.name == "R&D <2> & &copy;"'
    jq 'del(.name)' out | cmp - before
}

test_a_csv_has_the_length_of_its_points_in_3d() {
    printf 'x,y,z,width\n0,0,0,8\n100,0,0,8\n100,40,30,8\n0,40,30,8\n' >hill.csv
    expect 0 kartwit track hill.csv --json
    holds out '.length_m == 300 and .branches == 0 and .closed'
    expect 0 kartwit track hill.csv
    contains out 'hill: a loop of 300.0 m, with 0 branches'
}

test_our_tracks_have_no_warning_and_shortcuts_that_are_a_choice() {
    for track in "$ROOT"/examples/tracks/*.yaml; do
        expect 0 kartwit track "$track" --strict --reverse
        expect 0 kartwit track "$track" --strict --json
        holds out 'all(.routes[]; .boosted_saving_s > 1)'
    done
    expect 0 kartwit track "$ROOT/examples/tracks/quarry.yaml" --json
    holds out '.routes[0].saving_s < -0.5'
}

test_conversion_to_yaml_loses_nothing() {
    write_supertuxkart_track
    printf '0,0,4,6\n100.5,0,4,5\n100.5,80,3,6\n0,80,4,6\n' >box.csv
    for track in square box.csv "$FIXTURES"/*.yaml "$ROOT/examples/tracks/pass.yaml"; do
        for way in --json --reverse; do
            kartwit track "$track" --json "$way" --yaml once.yaml >before 2>/dev/null
            kartwit track once.yaml --json --yaml twice.yaml >after 2>/dev/null
            cmp before after
            cmp once.yaml twice.yaml
        done
    done
}

test_what_will_hurt_is_named_with_its_place() {
    cat >bad.yaml <<'END'
kartwit: 1
width: 10
points:
  - [0, 0]
  - [100, 0]
  - {at: [103, 3], across: [-1, 0, 0]}
  - [100, 6]
  - {at: [60, 40], bank: 100}
  - {at: [0, 60], width: 0.5}
  - [-40, 30]
sections: [{from: 0.4, to: 0.5, jump_speed: 40}]
spots: [{tag: coin, at: [50, -30]}]
END
    printf 'kartwit: 1\ntop_speed: 30\nacceleration: 5\nbraking: 9\ngrip: 9\nturn_radius: 20\n' >bus.yaml
    expect 0 kartwit track bad.yaml --vehicle bus.yaml --json
    contains err 'the left edge folds over itself'
    contains err 'turns no tighter than 20 m'
    contains err 'a jump needs 40 m/s'
    contains err 'and the vehicle 0.8 m'
    contains err "'holds: true'"
    contains err "bad.yaml: warning: on 'main' at [50.0, -30.0], a spot (coin)"
    holds out '.warnings | length >= 6'
    expect 1 kartwit track bad.yaml --strict
}

# jump_track FROM TO SPEED: a gap on a straight between two hairpins. Point 1 is 190 m along, and 10 m before one.
jump_track() {
    cat >jump.yaml <<END
kartwit: 1
width: 8
points: [[0, 0], [190, 0], [200, 0], [208.5, 3.5], [212, 12],
         [208.5, 20.5], [200, 24], [190, 24], [0, 24], [-10, 24], [-18.5, 20.5], [-22, 12], [-18.5, 3.5], [-10, 0]]
sections: [{from: $1, to: $2, jump_speed: $3}]
END
}

# At 16 m/s^2, braking from 24 m/s to the hairpin's 15 takes 11 m. A race gives the second opinion.
test_a_jump_that_lands_too_near_a_corner_is_warned_of() {
    local trouble='.racers[0] | .falls + .contacts + .off_track_s'
    jump_track 1 1.9 24
    expect 1 kartwit track jump.yaml --strict
    contains err 'a jump needs 24 m/s, and above'
    contains err 'cannot make the next corner'
    expect 0 kartwit race jump.yaml --racers 1 --no-items --json
    holds out "$trouble > 0"
    for sound in '0.85 0.9 24' '1 1.9 13'; do
        read -r from to speed <<<"$sound"
        jump_track "$from" "$to" "$speed"
        expect 0 kartwit track jump.yaml --strict
        expect 0 kartwit race jump.yaml --racers 1 --no-items --json
        holds out "$trouble == 0"
    done
}

test_a_jump_straight_after_a_corner_is_warned_of() {
    jump_track 0.01 0.06 24
    expect 1 kartwit track jump.yaml --strict
    contains err 'lengthen the run-up'
    expect 0 kartwit race jump.yaml --racers 1 --no-items --json
    holds out '.racers[0].falls > 0'
    jump_track 0.01 0.06 15
    expect 0 kartwit track jump.yaml --strict
}

# ring LAPS RADIUS WIDTH: rows of a CSV track. The last two are jq expressions of $i, with 100 points to a lap.
ring() {
    jq -rn "range($1 * 100) as \$i | (\$i * 0.06283185) as \$a | [($2) * (\$a | cos), ($2) * (\$a | sin), $3] | @csv"
}

test_check_gives_every_warning_that_track_does() {
    jump_track 1 1.9 24
    echo 'spots: [{tag: coin, at: [50, -30]}]' >>jump.yaml
    kartwit track jump.yaml --json 2>/dev/null | jq .warnings >of-track
    holds of-track 'length == 2'
    { kartwit check jump.yaml --json 2>/dev/null || true; } |
        jq '[.diagnostics[] | select(.severity == "warning").message]' | cmp - of-track
}

# shellcheck disable=SC2016 # the variables are jq's
test_check_fails_a_track_that_strands_the_vehicle() {
    jump_track 0.4 0.6 32
    expect 1 kartwit check jump.yaml
    contains err 'falls off the road at ['
    expect 0 kartwit check jump.yaml --load-only --strict
    printf 'kartwit: 1\ntop_speed: 45\nacceleration: 14\nbraking: 25\ngrip: 20\n' >fast.yaml
    expect 0 kartwit check jump.yaml --vehicle fast.yaml
    printf 'kartwit: 1\ntrack: jump.yaml\nracers: [{}]\n' >race.yaml
    expect 1 kartwit check race.yaml
    echo 'vehicle: fast.yaml' >>race.yaml
    expect 0 kartwit check race.yaml
    ring 1 80 'if $i > 20 and $i < 30 then 0.3 else 10 end' >neck.csv
    expect 0 kartwit track neck.csv --yaml neck.yaml
    echo 'run_off: 0' >>neck.yaml
    expect 1 kartwit check neck.yaml
    contains err 'does not fit between the walls at ['
}

# shellcheck disable=SC2016 # the variables are jq's
test_check_fails_points_that_are_no_centre_line() {
    ring 2 'if $i < 100 then 80 else 90 end' 4 >borders.csv
    expect 1 kartwit check borders.csv
    contains err 'look like two edges'
    expect 0 kartwit track borders.csv
    contains err 'look like two edges'
    jq -rn 'range(80) | if . < 40 then [5 * ., 0, 10] else [400 - 5 * ., 2, 10] end | @csv' >there-and-back.csv
    expect 1 kartwit check there-and-back.csv
    contains err 'not a centre line'
    ring 1.1 80 10 >overshoots.csv
    expect 0 kartwit check overshoots.csv
    contains err 'runs on past its start'
}

test_a_generated_track_written_as_yaml_gives_the_same_race() {
    expect 0 kartwit track generated:7+all --strict --yaml seven.yaml --json
    holds out '.name == "generated:7+all" and .gates == 1'
    kartwit race generated:7+jumps+gates+shortcuts+hills --laps 1 --racers 2 --json >named.json
    kartwit race seven.yaml --laps 1 --racers 2 --json | cmp - named.json
}

test_a_track_can_be_named_in_any_command_and_in_a_race_file() {
    mkdir races
    for name in quarry pass.yaml generated:3+hills; do
        expect 0 kartwit check "$name"
        expect 0 kartwit line "$name"
        expect 0 kartwit race "$name" --racers 1 --reverse --json --trace laps.csv
        mv out direct.json
        expect 0 kartwit learn "$name" laps.csv --reverse -o style.yaml
        printf 'kartwit: 1\ntrack: %s\nreverse: true\nracers: [{}]\n' "$name" >races/race.yaml
        kartwit race races/race.yaml --json | cmp - direct.json
    done
    kartwit track quarry --json | cmp - <(kartwit track "$ROOT/examples/tracks/quarry.yaml" --json)
}

test_a_file_comes_before_a_shipped_track_of_the_same_name() {
    mkdir races
    printf 'kartwit: 1\nwidth: 8\npoints: [[0, 0], [40, 0], [40, 40], [0, 40]]\n' >quarry.yaml
    expect 0 kartwit track quarry.yaml --json
    holds out '.length_m < 200'
    printf 'kartwit: 1\ntrack: quarry.yaml\nlaps: 1\nracers: [{}]\n' | tee race.yaml >races/race.yaml
    expect 0 kartwit race race.yaml --json
    holds out '.length_m < 200'
    expect 0 kartwit race races/race.yaml --json
    holds out '.length_m > 800'
}

test_a_bad_track_name_is_explained() {
    expect 1 kartwit track generated:7+hils
    contains err 'give hills, shortcuts'
    expect 1 kartwit line generated:1-5
    contains err 'give one seed'
    printf 'kartwit: 1\ntrack: generated:x\nracers: [{}]\n' >race.yaml
    expect 1 kartwit race race.yaml
    contains err 'no valid seed'
    contains err 'race.yaml:2:8'
}

test_the_drawing_has_lines_in_several_colours_and_escapes_names() {
    write_supertuxkart_track
    expect 0 kartwit track square --svg -
    contains out 'Café &#60;1&#62;'
    expect 0 kartwit track "$ROOT/examples/tracks/docks.yaml" --svg docks.svg
    contains docks.svg 'class="gate"'
    [ "$(grep -o 'class="line" stroke="#[0-9a-f]*' docks.svg | sort -u | wc -l)" -gt 20 ]
}

test_a_supertuxkart_folder_keeps_its_sides_branches_and_items() {
    write_supertuxkart_track
    expect 0 kartwit track square --json --yaml square.yaml
    holds out '.length_m == 400 and .branches == 1 and (.routes[0].barred | not)'
    holds out '.spots == {item_box: 1, banana: 1, small_nitro: 1, big_nitro: 1}'
    contains square.yaml '{at: [0, 90], across: [-1, 0, 0]}'
    contains square.yaml '{from: 0, to: 3, holds: true}'
    expect 0 kartwit track square/track.xml --json --reverse
    holds out '.length_m == 400 and .routes[0].barred'
    sed -i 's/direction="forward"/ai-ignore="yes"/' square/quads.xml
    expect 0 kartwit track square
    contains out 'barred to the AI'
    rm square/graph.xml
    expect 0 kartwit track square
    contains err 'needs its graph.xml'
}

# refused FILE EDIT MESSAGE
refused() {
    rm -rf square
    write_supertuxkart_track
    sed -i "$2" "square/$1"
    expect 1 kartwit track square
    contains err "$3"
}

test_a_bad_supertuxkart_folder_is_refused_at_its_place() {
    refused quads.xml 's/"1:3"/"9:3"/' 'quads.xml:5:3: p0="9:3" names no corner'
    refused quads.xml 's/"-4 0 0"/"-4,0,0"/' 'is not three numbers'
    refused quads.xml 's/quads>/navmesh>/' 'the root is <navmesh>'
    refused quads.xml '/<quad /d' 'has no quads'
    refused graph.xml 's/to="4"/to="40"/' 'use 0 to 6'
    refused graph.xml 's/from="6" to="1"/from="6" to="5"/' 'without passing the start'
    refused scene.xml 's/<\/scene>//' 'not well-formed XML'
    refused scene.xml '1i<!DOCTYPE scene [<!ENTITY a "b">]>' 'DOCTYPE'
    refused track.xml 's/reverse/arena/' 'choose a race track'
    mkdir empty
    expect 1 kartwit track empty
    contains err "'empty' has no quads.xml"
}

test_the_fixtures_can_be_raced_both_ways() {
    for track in "$FIXTURES"/*.yaml; do
        for way in --json --reverse; do
            expect 0 kartwit race "$track" --racers 1 --laps 1 --json "$way"
            holds out '.racers[0] | .finished and .resets == 0'
        done
    done
}

# lap_time SCALE SHIFT: a lone racer's lap of a five-lobed ring, with the vehicle scaled alike.
lap_time() {
    jq -rn --argjson s "$1" --argjson d "$2" 'range(120) | (. / 120 * 6.283185307) as $a | (80 + 22 * (5 * $a | sin)) as $r
        | [$d + $s * $r * ($a | cos), $d + $s * $r * ($a | sin), 8 * $s] | @csv' >ring.csv
    jq -n --argjson s "$1" '{length: 1.4, width: 0.8, top_speed: 25, acceleration: 6, braking: 16, grip: 16, turn_radius: 3,
        gravity: 9.81} | map_values(. * $s) + {kartwit: 1}' >kart.yaml
    echo '{kartwit: 1, track: ring.csv, vehicle: kart.yaml, laps: 2, items: false, racers: [{behaviour: racer.yaml}]}' >race.yaml
    kartwit race race.yaml --json | jq '.racers[0].best_lap_s'
}

test_a_lap_takes_as_long_at_a_tenth_of_the_scale_and_far_from_the_origin() {
    echo "[$(lap_time 1 0), $(lap_time 0.1 0), $(lap_time 1 20000)]" | tee times.json
    holds times.json 'length == 3 and min > 0 and max < 1.01 * min'
}

run_tests
