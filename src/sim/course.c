/* The marshals: the grid, laps and places, warps and rescues. */
#include "sim/parts.h"

#define GRID_ROW_LENGTHS 4.0f       /* between a kart and the next in its column */
#define GRID_TIGHT_ROW_LENGTHS 1.5f /* the same for a field that would not fit */
#define GRID_LAP_SHARE 0.45f        /* further back than half a lap would count as ahead */

typedef struct grid {
    int32_t columns;
    float step; /* along the road from one kart to the next */
} grid;

double sim_shorter_way(const sim_game *game, double difference) {
    double length = game->track.length;
    if (!game->track.closed || fabs(difference) <= 0.5 * length) {
        return difference;
    }
    return difference - length * floor(difference / length + 0.5);
}

static double lap_place_of(const sim_game *game, const sim_kart *kart) {
    double place = kwit_track_progress_at(game->desc.track, kart->ground.location);
    double length = game->track.length;
    if (game->track.closed && (place < 0.0 || place >= length)) {
        place -= length * floor(place / length);
    }
    return place;
}

static grid plan_grid(const sim_game *game) {
    float widest = 0.0f;
    for (int32_t i = 0; i < game->kart_count; i++) {
        widest = kwit_maxf(widest, game->karts[i].vehicle.width);
    }
    int32_t most_columns = (int32_t)kwit_clampf(game->track.width / (1.5f * widest), 1.0f, 64.0f);
    float room = GRID_LAP_SHARE * (float)game->track.length / (float)game->kart_count;
    grid plan = {kwit_mini(2, most_columns), 0.0f};
    while (plan.columns < most_columns && GRID_ROW_LENGTHS * game->length / (float)plan.columns > room) {
        plan.columns++;
    }
    float per_column = game->length / (float)plan.columns;
    plan.step = kwit_clampf(room, GRID_TIGHT_ROW_LENGTHS * per_column, GRID_ROW_LENGTHS * per_column);
    return plan;
}

/* Stands a kart at `distance` from the line, or behind any gap there. Returns where. */
static float stand_on_grid(sim_game *game, int32_t index, int32_t columns, float distance) {
    sim_kart *kart = &game->karts[index];
    float length = (float)game->track.length;
    kwit_location at = {0};
    for (int tries = 0; tries < 256; tries++) {
        at.distance = game->track.closed ? distance - length * floorf(distance / length) : distance;
        sim_read_ground(game, at, &kart->ground);
        if (!kart->ground.gap) {
            break;
        }
        distance -= game->length;
    }
    float width = kart->ground.width[0] + kart->ground.width[1];
    float pitch = kwit_minf(width / (float)columns, 2.5f * game->length);
    float middle = 0.5f * (kart->ground.width[0] - kart->ground.width[1]);
    at.offset = middle + pitch * (0.5f * (float)(columns - 1) - (float)(index % columns));
    sim_stand(game, kart, at, kart->ground.forward, 0.0f);
    return distance;
}

static void stand_at_start(sim_game *game, sim_kart *kart, sim_start start) {
    sim_stand(game, kart, sim_find_level(game, start.at, start.forward, start.any_level), start.forward,
              start.speed);
}

void sim_line_up(sim_game *game, const sim_racer *racers) {
    grid plan = plan_grid(game);
    /* A stage has no road behind its start, so there the grid stands ahead of it. */
    float next =
        game->track.closed ? -game->length : plan.step * (float)(game->kart_count - 1) + game->length;
    for (int32_t i = 0; i < game->kart_count; i++) {
        sim_kart *kart = &game->karts[i];
        if (racers[i].start.given) {
            stand_at_start(game, kart, racers[i].start);
            kart->lap_place = lap_place_of(game, kart);
            kart->progress = sim_shorter_way(game, kart->lap_place);
            kart->began_beyond_line = kart->progress > game->length;
        } else {
            next = stand_on_grid(game, i, plan.columns, next);
            kart->lap_place = lap_place_of(game, kart);
            kart->progress = next + sim_shorter_way(game, kart->lap_place - next);
        }
        next -= plan.step;
        kart->record = kart->progress;
        kart->safe = kart->ground.location;
        game->order[game->kart_count - 1 - i].kart = i;
    }
    sim_sort_karts(game);
}

/* A first lap from a start beyond the line is short, so it is the best only until there is a whole one. */
static void complete_lap(sim_game *game, sim_kart *kart, double time) {
    sim_result *result = &kart->result;
    int32_t short_laps = kart->began_beyond_line;
    bool best_is_whole = result->laps > short_laps;
    result->last_lap = time - kart->lap_began;
    if (!best_is_whole || result->last_lap < result->best_lap) {
        result->best_lap = result->last_lap;
    }
    kart->lap_began = time;
    result->laps++;
    if (result->laps == game->desc.race.laps || !game->track.closed) {
        result->finished = true;
        result->time = time;
        game->clock->finished++;
    }
}

/* Progress is signed and a lap is counted once, so crossing the line to and fro gains nothing. */
void sim_count_progress(sim_game *game, sim_kart *kart) {
    double place = lap_place_of(game, kart);
    double gain = sim_shorter_way(game, place - kart->lap_place);
    kart->lap_place = place;
    kart->progress += gain;
    if (kart->result.finished) {
        return;
    }
    /* The end of a stage is taken a hair early, since progress may stop there. */
    double early = game->track.closed ? 0.0 : 0.01 * game->length;
    double line = game->track.length * (kart->result.laps + 1) - early;
    if (kart->progress >= line && gain > 0.0) {
        /* A kart that was put down beyond the line did not cross it in this step. */
        double since = game->desc.dt * fmin((kart->progress - line) / gain, 1.0);
        complete_lap(game, kart, fmax(game->clock->time - since, kart->lap_began));
    }
    if (kart->progress > kart->record + STALL_LENGTHS * game->length) {
        kart->record = kart->progress;
        game->clock->moved_on = game->clock->time;
    }
}

void sim_put(sim_game *game, int32_t kart, sim_start start) {
    stand_at_start(game, &game->karts[kart], start);
    game->karts[kart].warped = true;
    sim_count_progress(game, &game->karts[kart]);
}

/* Goes where the controls say. Without a pose there, it goes back to where it last stood on the road. */
void sim_warp(sim_game *game, sim_kart *kart, bool fell) {
    kwit_v3 forward = sim_vector_in(game, kart->controls.warp_forward);
    kwit_vec3 point = kart->controls.warp_position;
    kwit_location to = {.ribbon = kart->safe.ribbon, .distance = kart->safe.distance};
    if (v3_length(forward) > 0.0f && isfinite(point.x + point.y + point.z)) {
        to = kwit_track_locate(game->desc.track, point, kart->controls.warp_forward);
    }
    sim_stand(game, kart, to, forward, 0.0f);
    kart->warped = true;
    float gained = kwit_maxf((float)sim_shorter_way(game, lap_place_of(game, kart) - kart->lap_place), 0.0f);
    kart->warping = WARP_SECONDS + gained / (WARP_PACE * kart->vehicle.top_speed);
    kart->ghost = kart->immune = kart->warping + GHOST_SECONDS;
    kart->spinning = kart->boost = kart->tow = 0.0f;
    if (!kart->result.finished) {
        kart->result.resets++;
        kart->result.falls += fell;
    }
}

static bool is_ahead(const sim_kart *a, const sim_kart *b) {
    if (a->result.finished != b->result.finished) {
        return a->result.finished;
    }
    double lead = a->result.finished ? b->result.time - a->result.time : a->progress - b->progress;
    return lead > 0.0 || (lead == 0.0 && a < b);
}

int32_t sim_place(const sim_game *game, int32_t kart) {
    int32_t place = 1;
    for (int32_t i = 0; i < game->kart_count; i++) {
        place += is_ahead(&game->karts[i], &game->karts[kart]);
    }
    return place;
}

sim_start sim_start_on(const kwit_track *track, float distance, float offset, float speed) {
    kwit_location at = {.distance = distance, .offset = offset};
    kwit_road road = {.size = sizeof road};
    kwit_track_get_road(track, at, &road);
    return (sim_start){
        .given = true,
        .at = kwit_track_point_at(track, at),
        .forward = v3((float)road.forward.x, (float)road.forward.y, (float)road.forward.z),
        .speed = speed,
    };
}

sim_start sim_start_turned(sim_start start, float degrees) {
    float c = kwit_cosf(degrees * KWIT_DEGREE);
    float s = kwit_sinf(degrees * KWIT_DEGREE);
    kwit_v3 f = start.forward;
    start.forward = v3(f.x * c - f.y * s, f.x * s + f.y * c, f.z);
    return start;
}
