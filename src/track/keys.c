#include "track/keys.h"

/* clang-format off */
#define SURFACE_KEYS \
    {"grip", "constant", "A factor on a vehicle's grip; 1 by default."}, \
    {"speed", "constant", "A factor on its top speed; 1 by default. A boosted vehicle ignores it."}, \
    {"edge", "edge", "What lies past the run-off on both sides; a wall by default."}, \
    {"left_edge", "edge", "What lies past the run-off on the left."}, \
    {"right_edge", "edge", "What lies past the run-off on the right."}, \
    {"run_off", "constant", "The metres of slow ground on each side of the road."}, \
    {"left_run_off", "constant", "The metres of slow ground on the left."}, \
    {"right_run_off", "constant", "The metres of slow ground on the right."}, \
    {"holds", "flag", "Anti-gravity: the road holds the vehicle, whichever way is up."}

#define ROAD_KEYS \
    {"name", "text", "Its name."}, \
    {"width", "constant", "Metres from edge to edge. A branch has the main road's by default."}, \
    {"smooth", "flag", "`false` joins the points with straight lines."}, \
    {"points", "[point", "The centre line, in driving order. Each point is [x, y], [x, y, z] or a map."}, \
    {"sections", "[section", "Stretches with another surface or other edges. A later one wins where they overlap."}, \
    {"spots", "[spot", "Places with a tag, such as item boxes."}, \
    {"gates", "[gate", "Stretches that the game opens and shuts."}, \
    SURFACE_KEYS

#define FROM_KEY {"from", "text", "Where it starts: a point's name, or its number from 0, which may have a fraction."}
#define TO_KEY {"to", "text", "Where it ends, given as `from` is."}

const kwit_key kwit_track_keys[] = {
    {"kartwit", "version", "The format version: 1."},
    {"closed", "flag", "`false` makes a stage, from the first point to the last."},
    {"origin", "origin", "Where x and y are 0 on the globe. GPS logs are placed by it."},
    {"off_road", "off_road", "Factors on a vehicle's grip and top speed on run-off."},
    {"branches", "[branch", "Roads that leave the main road and join it again."},
    ROAD_KEYS,
    {0},
};

const kwit_key kwit_branch_keys[] = {
    {"forks_from", "text", "The name of the road that it leaves; the nearest by default. The main road is `main`."},
    {"joins", "text", "The name of the road that it joins; the nearest by default."},
    {"access", "access", "In which race direction a racer may choose it; both by default."},
    ROAD_KEYS,
    {0},
};

const kwit_key kwit_point_keys[] = {
    {"at", "position", "[x, y] or [x, y, z], in metres with z up."},
    {"name", "text", "A name by which `from`, `to` and `point` on the same road can refer to it."},
    {"width", "constant", "Metres from edge to edge."},
    {"left", "constant", "Metres from the point to the left edge."},
    {"right", "constant", "Metres from the point to the right edge."},
    {"bank", "constant", "Degrees of banking. A positive angle lowers the left edge."},
    {"up", "position", "The road's normal."},
    {"across", "position", "The direction to the road's left edge."},
    {0},
};

const kwit_key kwit_section_keys[] = {
    FROM_KEY,
    TO_KEY,
    {"jump_speed", "constant", "Above 0, the section is a gap in the road, and this is the speed in m/s that clears it."},
    SURFACE_KEYS,
    {0},
};

const kwit_key kwit_spot_keys[] = {
    {"tag", "text", "`item_box`, `boost_pad`, `fixed_trap`, `must_pass`, or any word of the game's own."},
    {"at", "position", "Its position, in place of `point`."},
    {"point", "text", "Its place along the road: a point's name, or its number from 0, which may have a fraction."},
    {"offset", "constant", "With `point`: metres to the left of the centre line."},
    {"row", "constant", "With `point`: makes this many spots, spread across the road."},
    {"radius", "constant", "Its size in metres."},
    {"drop", "flag", "With `at`: moves it down onto the road's surface."},
    {0},
};

const kwit_key kwit_gate_keys[] = {
    {"name", "text", "Its name."},
    FROM_KEY,
    TO_KEY,
    {"kind", "gate_kind", "A shut `barrier` is a wall, and a shut `platform` is a hole."},
    {"open", "constant", "The seconds for which the reference game keeps it open."},
    {"shut", "constant", "The seconds for which the reference game keeps it shut."},
    {"phase", "constant", "The seconds into that timetable at which a race starts."},
    {0},
};

const kwit_key kwit_off_road_keys[] = {
    {"grip", "constant", "A factor on the grip; 0.7 by default."},
    {"speed", "constant", "A factor on the top speed; 0.5 by default."},
    {0},
};

const kwit_key kwit_origin_keys[] = {
    {"latitude", "constant", "Degrees north, in WGS 84."},
    {"longitude", "constant", "Degrees east, in WGS 84."},
    {0},
};
/* clang-format on */
