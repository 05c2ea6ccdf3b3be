/* Costs are in metres of driving forwards on the road. */
#include "drive/recover/search.h"

#include "drive/recover/recover.h"
#include "vehicle/limits.h"

#include <string.h>

#define CRAWL_PACE 0.08f /* of kwit_recovery_scale */
#define CRAWL_COST 1.8f  /* for each metre */
#define ROUGH_COST 0.3f  /* more for each metre off the road */
#define TIGHT_COST 1.5f  /* about to touch something */
#define MARK_COST 12.0f  /* on a place where it got stuck */
#define GEAR_CHANGE_STEPS 1.2f
#define GREED 1.45f /* on the estimate: a way soon is worth more than the shortest way */
enum {
    MOVES_A_GAIT = 6,
    CRAMPED_MOVES = 4, /* of them blocked */
};

kwit_flat_pose kwit_way_advance(const kwit_way *way, kwit_flat_pose from, int move) {
    const kwit_gait *gait = kwit_move_gait(way, move);
    float gear = kwit_move_gear(move);
    float turn = kwit_move_turn(move);
    float sin = turn * gear * gait->step_sin;
    float cos = turn != 0.0f ? gait->step_cos : 1.0f;
    float ahead = gear * (turn != 0.0f ? gait->radius * gait->step_sin : gait->step);
    float aside = turn * gait->radius * (1.0f - cos);
    return (kwit_flat_pose){from.x + ahead * from.cos - aside * from.sin,
                            from.y + ahead * from.sin + aside * from.cos, from.cos * cos - from.sin * sin,
                            from.sin * cos + from.cos * sin};
}

/* ---- The heap and the set ---- */

static bool is_cheaper(const kwit_escape *e, int32_t a, int32_t b) {
    return e->nodes[a].estimate < e->nodes[b].estimate;
}

static void push(kwit_escape *e, kwit_escape_node node) {
    int32_t index = e->node_count++;
    e->nodes[index] = node;
    int32_t at = e->open_count++;
    for (; at > 0 && is_cheaper(e, index, e->open[(at - 1) / 2]); at = (at - 1) / 2) {
        e->open[at] = e->open[(at - 1) / 2];
    }
    e->open[at] = (uint16_t)index;
}

static int32_t pop(kwit_escape *e) {
    int32_t best = e->open[0];
    int32_t last = e->open[--e->open_count];
    int32_t at = 0;
    for (int32_t child = 1; child < e->open_count; child = 2 * at + 1) {
        child += child + 1 < e->open_count && is_cheaper(e, e->open[child + 1], e->open[child]);
        if (!is_cheaper(e, e->open[child], last)) {
            break;
        }
        e->open[at] = e->open[child];
        at = child;
    }
    e->open[at] = (uint16_t)last;
    return best;
}

/* The set's entry for a pose: 0 if it has not been reached, and then `key` is what to put there. */
static uint32_t *cell_of(kwit_escape *e, kwit_flat_pose pose, bool crawls, uint32_t *key) {
    float per_cell = 1.0f / (0.7f * e->way.gaits[crawls].step);
    uint32_t x = (uint32_t)kwit_clampf(pose.x * per_cell + 256.0f, 0.0f, 511.0f);
    uint32_t y = (uint32_t)kwit_clampf(pose.y * per_cell + 256.0f, 0.0f, 511.0f);
    /* The direction's place on a ring of cells stands for its angle. */
    float ring = crawls ? 5.9f : 2.9f;
    uint32_t heading = (uint32_t)kwit_clampf(pose.cos * ring + 8.0f, 0.0f, 15.0f) * 16u +
                       (uint32_t)kwit_clampf(pose.sin * ring + 8.0f, 0.0f, 15.0f);
    *key = 1u << 31 | (uint32_t)crawls << 30 | x << 17 | y << 8 | heading;
    uint32_t at = (*key * 2654435769u) >> 20;
    for (int probes = 0; probes < KWIT_ESCAPE_CELLS && e->cells[at] != 0 && e->cells[at] != *key; probes++) {
        at = (at + 1) % KWIT_ESCAPE_CELLS;
    }
    return &e->cells[at];
}

/* ---- The search ---- */

static kwit_gait gait_for(const kwit_view *view, float pace, float angle) {
    float speed = pace * kwit_recovery_scale(view);
    float radius = kwit_maxf(1.05f * kwit_turn_radius_at(view->vehicle, speed), view->self->length);
    radius = kwit_maxf(radius, speed * speed / kwit_grip_at(view->vehicle, 0.0f));
    return (kwit_gait){speed, radius, angle * radius, kwit_sinf(angle), kwit_cosf(angle)};
}

static void begin(kwit_escape *e, const kwit_view *view, const kwit_driver *driver) {
    const kwit_body *self = view->self;
    const kwit_station *station = kwit_station_at(view, view->outlook->motion.distance);
    e->ticket = driver->recovery.ticket;
    e->owner = self->id;
    e->route = view->outlook->route;
    e->node_count = e->open_count = 0;
    memset(e->cells, 0, sizeof e->cells);

    kwit_way *way = &e->way;
    *way = (kwit_way){.origin = self->pose.position, .x = station->forward, .y = station->left};
    /* After ways that could not be found or kept to, the next is slower and so turns tighter. */
    float care = driver->recovery.failures > 1 ? 0.6f : 1.0f;
    way->gaits[0] = gait_for(view, care * KWIT_MANOEUVRE_PACE, 0.3f);
    way->gaits[1] = gait_for(view, care * CRAWL_PACE, 0.15f);
    way->from = kwit_way_pose(way, self);
    kwit_surroundings_survey(&e->around, way, view, driver);

    float distance = view->outlook->motion.distance;
    push(e, (kwit_escape_node){.cos = way->from.cos,
                               .sin = way->from.sin,
                               .distance = distance,
                               .parent = -1,
                               .room =
                                   kwit_surroundings_judge(&e->around, way, view, way->from, distance).room});
}

/* Returns whether something was in the way. */
static bool try_move(kwit_escape *e, const kwit_view *view, int32_t parent, int move) {
    const kwit_escape_node *from = &e->nodes[parent];
    kwit_flat_pose pose =
        kwit_way_advance(&e->way, (kwit_flat_pose){from->x, from->y, from->cos, from->sin}, move);
    uint32_t key;
    uint32_t *cell = cell_of(e, pose, kwit_move_crawls(move), &key);
    if (*cell != 0) {
        return false;
    }
    kwit_verdict v = kwit_surroundings_judge(&e->around, &e->way, view, pose, from->distance);
    float width = view->self->width;
    /* A vehicle that starts against something may scrape along it, but not push further in. */
    bool scrapes = from->room < 0.0f && v.room > from->room - 0.02f * width && from->depth < 4;
    if (v.room < 0.0f && !scrapes) {
        return true;
    }
    float step = kwit_move_gait(&e->way, move)->step;
    float rate = (kwit_move_crawls(move) ? CRAWL_COST : 1.0f) + (v.rough ? ROUGH_COST : 0.0f) +
                 (v.marked ? MARK_COST : 0.0f) + TIGHT_COST * kwit_rampf(v.room, 0.3f * width, 0.0f);
    float change = from->move * move < 0 ? GEAR_CHANGE_STEPS : from->move != move ? 0.15f : 0.0f;
    float cost = from->cost + rate * step + change * e->way.gaits[0].step;
    bool arrived = v.racing && move > 0;
    *cell = key;
    /* Only a pose that is racing again has no estimate left, which is how the search knows it. */
    push(e, (kwit_escape_node){pose.x, pose.y, pose.cos, pose.sin, v.distance, cost,
                               arrived ? cost : cost + GREED * (v.remaining + 0.5f * step), v.room,
                               (int16_t)parent, (int8_t)move, (uint8_t)(from->depth + 1)});
    return false;
}

/* The short moves are tried only where the long ones do not fit, or they would flood the search. */
static void expand(kwit_escape *e, const kwit_view *view, int32_t node) {
    static const int moves[MOVES_A_GAIT] = {2, 1, 3, -2, -1, -3};
    int blocked = 0;
    for (int i = 0; i < MOVES_A_GAIT; i++) {
        blocked += try_move(e, view, node, moves[i]);
    }
    for (int i = 0; i < MOVES_A_GAIT && blocked >= CRAMPED_MOVES; i++) {
        try_move(e, view, node, moves[i] + (moves[i] < 0 ? -3 : 3));
    }
}

static void hand_over(const kwit_escape *e, int32_t last, kwit_way *way) {
    *way = e->way;
    way->count = e->nodes[last].depth;
    for (int32_t i = way->count - 1, node = last; i >= 0 && node > 0; i--, node = e->nodes[node].parent) {
        way->moves[i] = e->nodes[node].move;
    }
}

static kwit_recovery_stage advance(kwit_escape *e, const kwit_view *view, kwit_way *way, int32_t *budget) {
    for (; *budget > 0; --*budget) {
        if (e->open_count == 0) {
            return KWIT_RECOVERY_SHUNTS;
        }
        int32_t best = pop(e);
        if (best > 0 && e->nodes[best].estimate == e->nodes[best].cost) {
            hand_over(e, best, way);
            return KWIT_RECOVERY_FOLLOWS;
        }
        if (e->node_count + 2 * MOVES_A_GAIT <= KWIT_ESCAPE_NODES && e->nodes[best].depth < KWIT_WAY_MOVES) {
            expand(e, view, best);
        }
    }
    return KWIT_RECOVERY_SEARCHES;
}

void kwit_escape_serve(kwit_escape *pool, int32_t slots, const kwit_view *view, kwit_driver *driver,
                       int32_t *budget) {
    uint64_t tick = view->world->state->tick;
    kwit_escape *own = NULL;
    kwit_escape *spare = NULL;
    for (kwit_escape *e = pool; e < pool + slots; e++) {
        /* A search that was not served on the last tick has lost its owner. */
        bool live = e->ticket != 0 && e->served + 1 >= tick;
        own = live && e->owner == view->self->id ? e : own;
        spare = !live && !spare ? e : spare;
    }
    kwit_escape *e = own ? own : spare;
    if (!e) {
        return;
    }
    if (!own || e->ticket != driver->recovery.ticket || e->route != view->outlook->route) {
        if (*budget < KWIT_ESCAPE_BUDGET) {
            return;
        }
        /* Surveying the surroundings costs as much as a whole tick's searching. */
        begin(e, view, driver);
        *budget = 0;
    }
    e->served = tick;
    driver->recovery.stage_seconds = 0.0f;
    kwit_recovery_stage stage = advance(e, view, &driver->recovery.way, budget);
    if (stage != KWIT_RECOVERY_SEARCHES) {
        e->ticket = 0;
        driver->recovery.failures += stage == KWIT_RECOVERY_SHUNTS;
        kwit_recovery_enter(&driver->recovery, stage);
    }
}

bool kwit_escape_valid(const kwit_escape *e, const kwit_track *track) {
    if (e->ticket == 0) {
        return true;
    }
    bool valid = e->route >= 0 && e->route < track->ribbon_count && e->node_count > 0 &&
                 e->node_count <= KWIT_ESCAPE_NODES && e->open_count >= 0 && e->open_count <= e->node_count &&
                 e->around.disc_count >= 0 && e->around.disc_count <= KWIT_DISCS && e->way.index == 0;
    for (int32_t i = 0; valid && i < e->open_count; i++) {
        valid = e->open[i] < e->node_count;
    }
    for (int32_t i = 0; valid && i < e->node_count; i++) {
        valid = e->nodes[i].parent < i && e->nodes[i].depth <= KWIT_WAY_MOVES;
    }
    return valid;
}
