/* The JSON Schemas of race, track, vehicle and director files. */
#include "cli/docs/pages.h"
#include "cli/docs/schema_writer.h"
#include "race/director_keys.h"
#include "sim/race_keys.h"
#include "track/keys.h"
#include "track/source.h"
#include "vehicle/keys.h"
#include "vehicle/presets.h"

static const schema_type RACE = {.keys = sim_race_keys, .required = "\"kartwit\", \"track\", \"racers\""};
static const schema_type RACE_TYPES[] = {
    {"racer", .keys = sim_racer_keys},
    {"role", .words = sim_role_names},
    {"start", .keys = sim_start_keys, .required = "\"at\""},
    {"obstacle", .keys = sim_obstacle_keys, .required = "\"at\", \"radius\""},
    {"items", .forms = REF("flag") ", {\"type\": \"object\", \"additionalProperties\": " REF("item") "}"},
    {"item", .forms = "{\"type\": \"null\"}", .keys = sim_item_keys},
    {"item_kind", .words = sim_item_kind_names},
    {"item_hits", .words = sim_item_hits_names},
    {"meter", .keys = sim_meter_keys},
    {"timeline", .forms = REF("value") ", " LIST_OF(TUPLE_OF(2, 2, REF("value")))},
    {0},
};

static const schema_type TRACK = {.keys = kwit_track_keys, .required = "\"kartwit\", \"points\""};
static const schema_type TRACK_TYPES[] = {
    {"position", .forms = TUPLE_OF(2, 3, REF("constant"))},
    {"point", .forms = REF("position"), .keys = kwit_point_keys, .required = "\"at\""},
    {"branch", .keys = kwit_branch_keys, .required = "\"points\""},
    {"section", .keys = kwit_section_keys},
    {"spot", .keys = kwit_spot_keys, .required = "\"tag\""},
    {"gate", .keys = kwit_gate_keys, .required = "\"from\""},
    {"off_road", .keys = kwit_off_road_keys},
    {"origin", .keys = kwit_origin_keys},
    {"edge", .words = kwit_edge_names},
    {"access", .words = kwit_access_names},
    {"gate_kind", .words = kwit_gate_kind_names},
    {0},
};

static const schema_type VEHICLE = {.keys = kwit_vehicle_keys, .required = "\"kartwit\""};
static const schema_type VEHICLE_TYPES[] = {
    {"preset", .words = kwit_preset_names},
    {"figure", .forms = REF("constant") ", " LIST_OF(TUPLE_OF(2, 2, REF("constant")))},
    {"drift", .forms = REF("flag") ", {\"const\": \"none\"}", .keys = kwit_drift_keys},
    {"tier", .keys = kwit_tier_keys, .required = "\"charge\", \"boost\", \"duration\""},
    {0},
};

/* Nothing else is required, since a director may extend another. */
static const schema_type DIRECTOR = {.keys = kwit_director_keys, .required = "\"kartwit\""};
static const schema_type DIRECTOR_TYPES[] = {
    {"focus", .words = kwit_focus_names},
    {"band", .keys = kwit_band_keys},
    {"trailing_player", .keys = kwit_trailing_player_keys},
    {"script", .keys = kwit_script_keys},
    {"response", .keys = kwit_response_keys},
    {0},
};

bool cli_write_race_schema(FILE *out, const kwit_vocabulary *vocabulary) {
    (void)vocabulary;
    schema_begin(out, "A kartwit race", &RACE, RACE_TYPES);
    schema_end(out);
    return true;
}

bool cli_write_track_schema(FILE *out, const kwit_vocabulary *vocabulary) {
    (void)vocabulary;
    schema_begin(out, "A kartwit track", &TRACK, TRACK_TYPES);
    schema_end(out);
    return true;
}

bool cli_write_vehicle_schema(FILE *out, const kwit_vocabulary *vocabulary) {
    (void)vocabulary;
    schema_begin(out, "A kartwit vehicle", &VEHICLE, VEHICLE_TYPES);
    schema_end(out);
    return true;
}

bool cli_write_director_schema(FILE *out, const kwit_vocabulary *vocabulary) {
    (void)vocabulary;
    schema_begin(out, "A kartwit director", &DIRECTOR, DIRECTOR_TYPES);
    schema_define_curves(out);
    schema_end(out);
    return true;
}
