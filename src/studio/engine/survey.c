/* `survey`: the roads of a race's track, and its first racer's line and lap time. It is quick enough to
 * follow a drag. It takes the options of `race`. */
#include "cli/commands/race_run.h"
#include "cli/import/tracks.h"
#include "studio/engine/bridge.h"
#include "text/json.h"

enum {
    MOST_SAMPLES = 4000 /* along one road */
};

typedef enum strand {
    LEFT_EDGE,
    RIGHT_EDGE,
    RACING_LINE,
} strand;

static kwit_vec3 point_on(const kwit_track *track, const kwit_line *line, kwit_location at, strand which) {
    if (which == RACING_LINE) {
        kwit_line_sample sample = kwit_line_sample_default();
        (void)kwit_line_get_sample(line, KWIT_LANE_RACING, at.ribbon, at.distance, &sample);
        return sample.position;
    }
    kwit_road road = kwit_road_default();
    (void)kwit_track_get_road(track, at, &road);
    at.offset = which == LEFT_EDGE ? road.left_width : -road.right_width;
    return kwit_track_point_at(track, at);
}

/* Each strand is a flat list of x and y. */
static void write_road(kwit_json *json, const kwit_track *track, const kwit_line *line, int32_t ribbon) {
    static const char *const KEYS[] = {[LEFT_EDGE] = "left", [RIGHT_EDGE] = "right", [RACING_LINE] = "line"};
    kwit_ribbon_info info = kwit_ribbon_info_default();
    (void)kwit_track_get_ribbon(track, ribbon, &info);
    int32_t steps = (int32_t)kwit_clampf(info.length / info.spacing, 1, MOST_SAMPLES);
    kwit_json_object(json, NULL);
    for (strand which = LEFT_EDGE; which <= RACING_LINE; which++) {
        kwit_json_array(json, KEYS[which]);
        for (int32_t i = 0; i <= steps; i++) {
            kwit_location at = {.ribbon = ribbon, .distance = info.length * (float)i / (float)steps};
            kwit_vec3 point = point_on(track, line, at, which);
            kwit_json_fixed(json, NULL, point.x, 3);
            kwit_json_fixed(json, NULL, point.y, 3);
        }
        kwit_json_array_end(json);
    }
    kwit_json_object_end(json);
}

static void print_survey(const kwit_track *track, const kwit_line *line) {
    kwit_track_info info = kwit_track_info_default();
    (void)kwit_track_get_info(track, &info);
    kwit_json json;
    kwit_json_begin(&json, cli_sink(stdout));
    kwit_json_object(&json, NULL);
    kwit_json_fixed(&json, "length", info.length, 2);
    kwit_json_fixed(&json, "lapTime", kwit_line_lap_time(line, KWIT_LANE_RACING), 3);
    kwit_json_array(&json, "roads");
    for (int32_t ribbon = 0; ribbon < info.ribbon_count; ribbon++)
        write_road(&json, track, line, ribbon);
    kwit_json_array_end(&json);
    kwit_json_object_end(&json);
    (void)kwit_json_end_line(&json);
}

int studio_survey(const cli_call *call) {
    cli_race_options options;
    if (!cli_read_race_options(call, 1, &options))
        return CLI_BAD_CALL;
    sim_assets assets = sim_assets_make(&call->host, cli_open_track);
    sim_desc desc;
    const kwit_line *line = NULL;
    if (sim_load_race(&assets, call->operands[0], &options.overrides, &desc))
        line = sim_make_line(&assets, desc.track, desc.racers[0].vehicle, NULL);
    if (line)
        print_survey(desc.track, line);
    sim_assets_free(&assets);
    return line ? CLI_OK : CLI_FAILED;
}
