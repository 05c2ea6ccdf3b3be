#!/bin/bash
# Tracks and logs in the forms that only the tool reads: borders, waypoints, GeoJSON, GPX and degrees.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

# Two straights of 200 m and two half circles of radius 40 m, anticlockwise.
LAP=651.33

# oval STEP LAPS [OFFSET]: "x y" for every STEP metres, OFFSET metres to the left of the centre line.
oval() {
    awk -v step="$1" -v laps="$2" -v offset="${3:-0}" 'BEGIN {
        pi = atan2(0, -1); half = 200 + 40 * pi; r = 40 - offset
        for (s = 0; s < laps * 2 * half - step / 2; s += step) {
            u = s % half; way = int(s / half) % 2 ? -1 : 1; a = (u - 200) / 40
            if (u < 200) printf "%.3f %.3f\n", way * (u - 100), -way * r
            else printf "%.3f %.3f\n", way * (100 + r * sin(a)), -way * r * cos(a)
        }
    }'
}

# From "x y" to "longitude latitude" about 60 degrees north and LONGITUDE. There, a degree of WGS 84 is
# 55,800 m east and 111,412 m north.
degrees() {
    awk -v east="${1:-10}" '{ lon = east + $1 / 55800; printf "%.8f %.8f\n", (lon > 180 ? lon - 360 : lon), 60 + $2 / 111412 }'
}

positions() {
    awk '{ printf "%s[%s, %s]", (NR > 1 ? ", " : "["), $1, $2 } END { print "]" }'
}

# is_oval FILE TOLERANCE [OPTION...]: it reads as a loop of the right length, 10 m wide.
is_oval() {
    expect 0 kartwit track "$1" --json "${@:3}"
    holds out ".closed and (.length_m - $LAP | fabs) < $2 and (.median_width_m - 10 | fabs) < 0.1 and .least_width_m > 9"
}

refuses() {
    expect 1 kartwit track "$1" "${@:3}"
    contains err "$2"
    [ "$(grep -c '^[^ ]' err)" -eq 1 ] || fail "not one message: $(cat err)"
}

# The x of the YAML track's first point, and its y.
first_point() {
    grep -m 1 -A 1 '^points:' "$1" | tail -n 1 | tr -d '[]{},' | sed 's/^ *- \(at: \)\?//' | awk '{ printf "[%s, %s]\n", $1, $2 }'
}

# ---- CSV ----

test_borders_give_the_road_between_them() {
    paste -d ' ' <(oval 3 1 5) <(oval 3 1 -5) | tr ' ' , >rows
    cat <(echo 'left_border_x,left_border_y,right_border_x,right_border_y') rows >sides.csv
    is_oval sides.csv 1 --strict
    cat <(echo 'X inner (m),Y inner (m),X outer (m),Y outer (m)') rows >rings.csv
    is_oval rings.csv 1 --strict
    { echo 'xl,yl,xr,yr' && paste -d ' ' <(oval 2 1 5) <(oval 5 1 -5) | tr ' ' ,; } >uneven.csv
    is_oval uneven.csv 1 --strict
    { echo 'side,lon,lat' && oval 3 1 5 | degrees | sed 's/^/Left /' && oval 4 1 -5 | degrees | sed 's/^/right /'; } | tr ' ' , >long.csv
    is_oval long.csv 1 --strict
    expect 0 kartwit race sides.csv --racers 2 --laps 1 --json
    holds out 'all(.racers[]; .finished and .resets == 0)'
    cut -d , -f 1-3 sides.csv >three.csv
    refuses three.csv "no column gives the right one's y"
}

test_a_centre_line_with_widths_is_read_before_its_borders() {
    { echo 'x,y,width,left_x,left_y,right_x,right_y' && oval 3 1 | sed 's/$/ 10 0 0 0 0/' | tr ' ' ,; } >both.csv
    is_oval both.csv 1 --strict
    is_oval both.csv 1 --width 4
    contains err 'widths of its own'
}

test_rows_with_more_words_than_numbers_are_not_taken_for_units() {
    { echo 'name,kind,surface,note,x,y,width' && oval 3 1 | sed 's/^/p road tar ok /; s/$/ 10/' | tr ' ' ,; } >wordy.csv
    is_oval wordy.csv 1 --strict
}

test_waypoints_take_a_width_and_may_have_y_up() {
    oval 5 1 | awk '{ print $1 "," $1 / 100 "," (-$2) }' >godot.csv
    refuses godot.csv 'x, y and z with y up'
    is_oval godot.csv 1 --width 10 --yaml guessed.yaml
    holds out '.height_range_m < 3'
    contains err 'y looks like the height'
    is_oval godot.csv 1 --width 10 --axes y-up --strict --yaml godot.yaml
    cmp guessed.yaml godot.yaml
    first_point godot.yaml >point
    holds point '. == [-100, -40]'
    is_oval godot.csv 1 --width 10 --axes unity --strict --yaml unity.yaml
    first_point unity.yaml >point
    holds point '. == [-100, 40]'
    { echo 'x,z' && oval 5 1 | tr ' ' ,; } >flat.csv
    is_oval flat.csv 1 --width 10
    oval 5 1 | tr ' ' , >plan.csv
    refuses plan.csv 'has no widths'
    is_oval plan.csv 1 --width 10 --strict
    sed 's/$/,0/' plan.csv >level.csv
    refuses level.csv 'looks like x, y and z'
    expect 2 kartwit track plan.csv --width 10 --axes sideways
}

test_a_yaml_track_with_no_width_takes_one() {
    echo "{kartwit: 1, smooth: false, points: $(oval 5 1 | positions)}" >bare.yaml
    is_oval bare.yaml 1 --width 10 --strict
}

test_degrees_are_read_by_the_names_of_their_columns() {
    { echo 'Latitude;Longitude;Width' && oval 3 1 | degrees | awk '{ print $2 ";" $1 ";10" }' | tr . ,; } >german.csv
    is_oval german.csv 0.5 --strict
    { echo 'lng,lat' && oval 3 1 | degrees 180 | tr ' ' ,; } >date-line.csv
    refuses date-line.csv 'latitudes and longitudes has no widths'
    is_oval date-line.csv 0.5 --width 10 --strict
    sed '1s/.*/lat,lng/' date-line.csv >swapped.csv
    refuses swapped.csv 'check their order' --width 10
    { echo 'X,Y' && oval 3 1 | degrees | tr ' ' ,; } >unnamed.csv
    refuses unnamed.csv 'look like degrees' --width 10
    { cat date-line.csv && echo '0,0'; } >stray.csv
    refuses stray.csv 'remove the stray point' --width 10
}

# ---- GeoJSON and GPX ----

feature() {
    echo "{\"type\": \"Feature\", \"properties\": ${3:-null}, \"geometry\": {\"type\": \"$1\", \"coordinates\": $2}}"
}

collection() {
    local IFS=,
    echo "{\"type\": \"FeatureCollection\", \"features\": [$*]}"
}

test_a_geojson_line_keeps_its_length_its_name_and_its_place() {
    feature LineString "$(oval 3 1 | degrees | positions)" '{"Name": "N\u00fcr \ud83c\udfc1\u0085\uffff"}' >ring.geojson
    refuses ring.geojson '--width 10'
    is_oval ring.geojson 0.5 --width 10 --strict --yaml ring.yaml
    holds out '.name | startswith("Nür 🏁")'
    mv out direct
    is_oval ring.yaml 0.5 --strict
    cmp out direct
    contains ring.yaml 'origin: {latitude: 59.99964097, longitude: 9.99820789}'
    feature LineString "$(oval 3 1 | degrees | positions)" '{"width": "10"}' >wide.json
    is_oval wide.json 0.5 --strict
    expect 0 kartwit check --strict wide.json
}

test_a_line_of_a_few_points_that_does_not_come_back_is_a_stage() {
    feature LineString "$(printf '0 0\n300 0\n600 0\n' | degrees | positions)" >strip.geojson
    expect 0 kartwit track strip.geojson --width 10 --json
    holds out '(.closed | not) and (.length_m - 600 | fabs) < 0.1'
    contains err 'the road is a stage'
}

test_pieces_of_a_road_are_joined_and_other_lines_are_left_out() {
    local first second third pit
    { oval 3 1 && oval 3 1 | sed -n 1p; } | degrees >ring
    first=$(feature LineString "$(sed -n 1,50p ring | positions)")
    second=$(feature LineString "$(sed -n 50,170p ring | positions)")
    third=$(feature MultiLineString "[$(sed -n '170,$p' ring | tac | positions)]")
    pit=$(feature LineString "$(oval 3 0.2 12 | degrees | positions)")
    collection "$(feature Point '[10, 60]')" "$first" "$pit" "$third" "$second" >pieces.geojson
    is_oval pieces.geojson 0.5 --width 10 --yaml pieces.yaml
    contains err '1 other is left out'
    contains pieces.yaml 'latitude: 59.99964097, longitude: 9.99820789'
    collection "$first" "$second" "$third" "$(feature LineString "[[$(sed -n 170p ring | tr ' ' ,)], [10, 60]]")" >fork.geojson
    refuses fork.geojson 'the lines fork at latitude 60.000' --width 10
}

test_a_polygon_with_a_hole_is_the_surface_of_the_road() {
    feature Polygon "[$(oval 3 1 -5 | degrees | positions), $(oval 4 1 5 | degrees | tac | positions)]" >surface.geojson
    is_oval surface.geojson 1 --strict
    feature Polygon "[$(oval 3 1 | degrees | positions)]" >outline.geojson
    is_oval outline.geojson 0.5 --width 10 --strict
}

test_bad_geojson_is_refused_with_its_cause() {
    printf '{"type": "LineString",\n "coordinates": [[10, 60] [11, 60]]}' >comma.geojson
    refuses comma.geojson 'comma.geojson:2:27: ' --width 10
    feature LineString '[[10, 60], ["10.001", "60"], [10, 60.001]]' >quoted.geojson
    refuses quoted.geojson 'position 2' --width 10
    feature LineString '[[500000, 6650000], [500100, 6650000], [500000, 6650100]]' >grid.geojson
    refuses grid.geojson 'decimal degrees of WGS 84' --width 10
    collection "$(feature LineString '[[10, 60], [10.001, 60], [10, 60.001]]')" "$(feature linestring '[]')" >lower.geojson
    refuses lower.geojson "'linestring' is not a type" --width 10
    feature MultiPoint '[[10, 60], [10.001, 60], [10, 60.001]]' >dots.geojson
    refuses dots.geojson 'no LineString' --width 10
}

test_a_gpx_route_gives_a_road_with_smooth_heights() {
    # A hill of 10 m, in the steps of 2 m that a map of heights gives.
    oval 3 1 | degrees | awk 'BEGIN { print "<gpx xmlns=\"http://www.topografix.com/GPX/1/1\"><wpt lat=\"1\" lon=\"2\"/><rte><name>A &amp; B</name>" }
        { printf "<rtept lon=\"%s\" lat=\"%s\"><ele>%d</ele><name>p</name></rtept>\n", $1, $2, 2 * int(53 - 2.5 * cos(NR / 217 * 6.2832)) }
        END { print "</rte></gpx>" }' >route.xml
    refuses route.xml 'has no widths'
    is_oval route.xml 1 --width 10 --strict
    holds out '.name == "A & B" and (.height_range_m - 10 | fabs) < 1.5'
    expect 1 kartwit learn route.xml route.xml --width 10 -o style.yaml
    contains err 'have no times'
    echo '<gpx><trk><trkseg><trkpt lat="60"/></trkseg></trk></gpx>' >half.gpx
    refuses half.gpx 'half.gpx:1:19: this <trkpt> has no lon' --width 10
}

# ---- Logs ----

# "seconds longitude latitude" at 10 Hz and 15 m/s: a wait with no fix, a drive from the paddock, and six laps
# with noise of up to 0.3 m. In the third lap, the signal strays 25 m for five seconds.
recording() {
    { seq 60 -1.5 1 | awk '{ print -100 - $1, -40 - $1 / 2 }' && oval 1.5 6.2; } |
        awk 'BEGIN { srand(7) } { print $1 + 0.6 * rand() - 0.3, $2 + 0.6 * rand() - 0.3 + (NR > 950 && NR < 1000 ? 25 * sin((NR - 950) / 16) ^ 2 : 0) }' |
        degrees | awk 'BEGIN { print 0, 0, 0 } { print NR / 10, $0 }'
}

recorded_csv() {
    { echo 'Time,GPS Longitude,GPS Latitude' && recording | tr ' ' ,; } >laps.csv
}

test_a_track_is_traced_from_a_log_and_the_log_is_learnt_on_it() {
    recorded_csv
    is_oval laps.csv 3 --width 10 --yaml traced.yaml
    contains err 'is traced from'
    contains err 'laps.csv:2:1: warning: this point has no fix'
    holds out '.tightest_radius_m > 20'
    expect 0 kartwit learn traced.yaml laps.csv -o style.yaml --json
    holds out "[.laps[] | select(.time_s > 40)] | length == 6 and (map(select(.used)) | length == 5 and all(.time_s - $LAP / 15 | fabs < 0.3))"
    expect 0 kartwit learn laps.csv laps.csv --width 10 -o again.yaml
    cmp style-vehicle.yaml again-vehicle.yaml
}

test_a_gpx_log_is_learnt_on_a_map_of_the_same_place() {
    recording | awk 'BEGIN { print "<gpx><trk><trkseg>" } NR > 1 {
        t = 86300 + $1; printf "<trkpt lon=\"%s\" lat=\"%s\"><ele>%d</ele><time>2024-05-%dT%02d:%02d:%04.1fZ</time></trkpt>\n", $2, $3, 300 + NR % 5, 17 + (t >= 86400), t / 3600 % 24, t / 60 % 60, t % 60
    } END { print "</trkseg></trk></gpx>" }' >laps.gpx
    feature LineString "$(oval 3 1 | degrees | positions)" '{"width": 10}' >here.geojson
    expect 0 kartwit learn here.geojson laps.gpx -o style.yaml --json
    holds out "[.laps[] | select(.used)] | length == 5 and all(.time_s - $LAP / 15 | fabs < 0.3)"
    is_oval laps.gpx 3 --width 10
    holds out '.height_range_m < 1'
    feature LineString "$(oval 3 1 | degrees 20 | positions)" '{"width": 10}' >there.geojson
    expect 1 kartwit learn there.geojson laps.gpx -o other.yaml
    contains err 'over 200 km from the track'
    expect 1 kartwit learn quarry laps.gpx -o other.yaml
    contains err "give it an 'origin'"
}

test_a_log_of_one_fix_a_second_keeps_its_corners() {
    { echo 'time,lon,lat' && oval 23 5.2 | degrees | awk '{ print NR "," $1 "," $2 }'; } >laps.csv
    is_oval laps.csv 2 --width 10
}

test_a_log_with_y_up_is_traced_and_learnt() {
    { echo 'time,x,y,z' && oval 1.5 3.2 | awk '{ print NR / 10 "," $1 ",1," (-$2) }'; } >laps.csv
    is_oval laps.csv 1 --width 10
    expect 0 kartwit learn laps.csv laps.csv --width 10 -o style.yaml --json
    holds out '[.laps[] | select(.used)] | length >= 2'
}

# ---- What is not read ----

test_a_file_of_another_kind_is_named_in_one_message() {
    echo '[gd_scene format=3]' >scene.txt
    refuses scene.txt 'a Godot scene'
    printf 'PK\3\4\0\0' >road.xlsx
    refuses road.xlsx 'a spreadsheet'
    expect 1 kartwit check road.xlsx
    contains err 'save it as CSV'
    echo '<?xml version="1.0"?><kml/>' >road.xml
    refuses road.xml 'KML'
    echo '[ {"x": 0, "y": 0} ]' >points.json
    refuses points.json 'JSON other than GeoJSON'
    refuses "$ROOT/behaviours/racer.yaml" 'a behaviour'
    refuses "$ROOT/examples/vehicles/kart.yaml" 'a vehicle'
    refuses "$ROOT/examples/styles/careful.yaml" 'a style'
    { echo 'tag,x,y,right,left' && oval 5 1 2 | sed 's/^/blue /; s/$/ 0 1/' && oval 5 1 -2 | sed 's/^/yellow /; s/$/ 1 0/'; } | tr ' ' , >cones.csv
    refuses cones.csv 'a list of cones'
}

# ---- The drawing ----

test_named_points_and_distances_are_labelled_and_names_survive_conversion() {
    cat >named.yaml <<'END'
kartwit: 1
width: 10
points: [[0, 0], {at: [90, 0], name: "<b>&\uFFFF"}, {at: [140, 50], name: "0"}, {at: [40, 90], name: back}, [-50, 45]]
sections: [{from: 0.0, to: back, grip: 0.5}]
END
    expect 0 kartwit track named.yaml --svg named.svg --yaml again.yaml --json
    contains named.svg '>&#60;b&#62;&#38; </text>'
    contains named.svg '>back</text>'
    contains named.svg '>200 m</text>'
    contains again.yaml 'name: "back"'
    mv out direct
    expect 0 kartwit track again.yaml --json
    cmp out direct
    expect 0 kartwit track named.yaml --reverse --svg reversed.svg
    contains reversed.svg '>back</text>'
}

run_tests
