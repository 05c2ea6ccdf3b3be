/* Finds what makes a track unfit to race, though it loads: points that are no centre line, and places that
 * strand a racer. */
#include "cli/commands/track_output.h"

#include "sim/race_file.h"
#include "track/build.h"

/* Shares of the main road. */
#define MOSTLY_OVER 0.4f
#define MOSTLY_BESIDE 0.8f
#define BESIDE_LENGTH 0.01f /* within which another part of it is beside it */

#define BESIDE_WIDTHS 5.0f /* the same in road widths; the larger counts */
#define OWN_STRETCH 2.5f   /* times that distance, either way, which is not another part */
#define SAME_HEADING 0.9f  /* cosine */

#define LONGEST_TRIAL 1200.0 /* s; a longer lap is driven only this far */
#define SLOWEST_LAP 3.0      /* times the racing line's */
#define START_SECONDS 30.0
#define GENTLE_PACE 0.7f

enum {
    SAMPLES = 500
};

/* m from a station to the nearest other part of the main road on its level, or infinity beyond `reach`. */
static float other_part(const kwit_track *track, int32_t index, float reach, bool same_heading) {
    const kwit_strip *lap = &track->ribbons[0].strip;
    const kwit_station *here = &lap->stations[index];
    kwit_road_search search = kwit_search_nearby(here->centre);
    search.cost = reach;
    search.skip_at = index;
    search.skip = (int32_t)(OWN_STRETCH * kwit_maxf(reach, track->width) * lap->per_metre);
    if (!kwit_search_ribbon(track, 0, &search) || fabsf(search.place.height) > KWIT_LEVEL * track->width) {
        return INFINITY;
    }
    const kwit_station *there = kwit_strip_station(lap, kwit_strip_cursor(lap, search.place.distance));
    return same_heading && v3_dot(here->forward, there->forward) < SAME_HEADING ? INFINITY : search.cost;
}

static float share_near_itself(const kwit_track *track, float reach, bool same_heading) {
    int32_t count = 0;
    for (int32_t i = 0; i < SAMPLES; i++) {
        int32_t index = (int32_t)((int64_t)track->ribbons[0].strip.count * i / SAMPLES);
        count += other_part(track, index, reach, same_heading) < INFINITY;
    }
    return (float)count / SAMPLES;
}

bool cli_doubt_centre_line(const kwit_track *track, char *text, size_t size) {
    const kwit_strip *lap = &track->ribbons[0].strip;
    float over = share_near_itself(track, 0.1f * track->width, false);
    if (over > MOSTLY_OVER) {
        (void)kwit_format(
            text, size,
            "%.0f%% of the road lies on other parts of itself, so these points are not a centre "
            "line; list one lap in driving order, and give the points and widths in the same unit",
            100.0 * over);
        return true;
    }
    float reach = kwit_maxf(BESIDE_WIDTHS * track->width, BESIDE_LENGTH * lap->length);
    if (lap->closed && share_near_itself(track, reach, true) > MOSTLY_BESIDE) {
        (void)kwit_format(
            text, size,
            "the road goes round twice, side by side, so these points look like two edges or two "
            "laps; give one lap of the centre line");
        return true;
    }
    return false;
}

/* NULL if the racer gets round, or else what befell it, with its place in `at`. */
static const char *drive(sim_game *game, const kwit_track *track, const kwit_line *line, bool falls_count,
                         kwit_vec3 *at) {
    const sim_kart *kart = &game->karts[0];
    double slowest = SLOWEST_LAP * kwit_line_lap_time(line, KWIT_LANE_RACING) + START_SECONDS;
    for (bool running = true; running && game->clock->time < LONGEST_TRIAL;) {
        *at = kart->position;
        running = sim_step(game);
        if (kart->result.finished) {
            return NULL;
        }
        if (falls_count && kart->result.falls > 0) {
            return "falls off the road";
        }
        if (!running || kart->result.resets > kart->result.falls ||
            (track->gate_count == 0 && game->clock->time > slowest)) {
            return "is stranded";
        }
    }
    return NULL;
}

/* The reference game's walls would let the vehicle squeeze through. */
static const char *find_bottleneck(const kwit_track *track, const kwit_vehicle *vehicle, kwit_vec3 *at) {
    const kwit_strip *lap = &track->ribbons[0].strip;
    for (const kwit_station *s = lap->stations; s <= lap->stations + lap->count; s++) {
        bool is_walled = s->edge[KWIT_LEFT] == KWIT_EDGE_WALL && s->edge[KWIT_RIGHT] == KWIT_EDGE_WALL;
        if (is_walled && s->width[0] + s->width[1] + s->run_off[0] + s->run_off[1] < vehicle->width) {
            *at = kwit_point_out(&track->space, s->centre);
            return "does not fit between the walls";
        }
    }
    return NULL;
}

bool cli_try_a_lap(kwit_loader *loader, kwit_origin origin, const kwit_track *track,
                   const kwit_vehicle *vehicle, const kwit_line *line, bool falls_count) {
    kwit_error error;
    kwit_behaviour *stock = kwit_racing_load(KWIT_BUILTIN_FOLDER "racer.yaml", NULL, &error);
    kwit_vec3 at = {0};
    const char *fate = find_bottleneck(track, vehicle, &at);
    bool ran = stock != NULL;
    /* A slip at full pace is the racer's fault, so it gets a second, gentler try. */
    for (int attempt = 0; ran && attempt < 2 && (fate != NULL) == (attempt > 0); attempt++) {
        const sim_param gently = {"pace", GENTLE_PACE};
        sim_racer racer = {
            .behaviour = stock, .vehicle = vehicle, .line = line, .params = &gently, .param_count = attempt};
        sim_desc desc = sim_desc_default(track, &racer, 1);
        desc.race.laps = 1;
        desc.boxes = false;
        sim_game *game = sim_create(&desc, &error);
        ran = game != NULL;
        fate = ran ? drive(game, track, line, falls_count, &at) : NULL;
        sim_destroy(game);
    }
    kwit_behaviour_destroy(stock);
    if (!ran) {
        return kwit_fail(loader, error.status, origin, "%s", error.message);
    }
    return !fate ||
           kwit_fail(
               loader, KWIT_BAD_FILE, origin,
               "on a trial lap, a vehicle %.3g m wide with a top speed of %.3g m/s %s at [%.1f, %.1f]; mend "
               "the road there, or check it for your own vehicle with --vehicle",
               (double)vehicle->width, (double)vehicle->top_speed, fate, at.x, at.y);
}
