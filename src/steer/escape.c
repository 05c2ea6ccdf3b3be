/* Costs are in metres of driving forwards on the road. */
#include "steer/escape.h"

#include "line/limits.h"
#include "steer/recover.h"

#include <string.h>

#define REVERSE_COST 1.2f /* for each metre */
#define ROUGH_COST 0.3f   /* more for each metre off the road */
#define GEAR_CHANGE_STEPS 2.0f
#define TIGHT_STEPS 2.0f /* for a pose that is about to touch something */
#define MARK_STEPS 12.0f /* for a pose on a place where it got stuck */
#define GREED 1.6f       /* on the estimate: a way soon is worth more than the shortest way */
#define ALIGNED_COS 0.9f
#define CLUSTER_LENGTHS 4.0f /* obstacles this near to the last are part of what has to be passed */
#define FURTHEST_GOAL_LENGTHS 16.0f
#define RESTING_SHARE 0.1f /* of the top speed, under which another racer is an obstacle */

kwit_flat_pose kwit_way_advance(const kwit_way *way, kwit_flat_pose from, int move) {
    float gear = kwit_move_gear(move);
    float turn = kwit_move_turn(move);
    float sin = turn * gear * way->step_sin;
    float cos = turn != 0.0f ? way->step_cos : 1.0f;
    float ahead = gear * (turn != 0.0f ? way->radius * way->step_sin : way->step);
    float aside = turn * way->radius * (1.0f - cos);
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
static uint32_t *cell_of(kwit_escape *e, kwit_flat_pose pose, uint32_t *key) {
    float per_cell = 1.0f / (0.7f * e->way.step);
    uint32_t x = (uint32_t)kwit_clampf(pose.x * per_cell + 512.0f, 0.0f, 1023.0f);
    uint32_t y = (uint32_t)kwit_clampf(pose.y * per_cell + 512.0f, 0.0f, 1023.0f);
    /* The direction's place on a ring of cells stands for its angle. */
    uint32_t heading = (uint32_t)kwit_clampf(pose.cos * 2.9f + 3.0f, 0.0f, 7.0f) * 8u +
                       (uint32_t)kwit_clampf(pose.sin * 2.9f + 3.0f, 0.0f, 7.0f);
    *key = 1u << 31 | x << 16 | y << 6 | heading;
    uint32_t at = (*key * 2654435769u) >> 20;
    for (int probes = 0; probes < KWIT_ESCAPE_CELLS && e->cells[at] != 0 && e->cells[at] != *key; probes++) {
        at = (at + 1) % KWIT_ESCAPE_CELLS;
    }
    return &e->cells[at];
}

/* ---- Judging a pose ---- */

typedef struct verdict {
    float room;      /* m to the nearest wall, drop or obstacle */
    float distance;  /* m along the route */
    float remaining; /* m at least, to be racing again */
    bool rough, marked, racing;
} verdict;

static float room_among_discs(const kwit_escape *e, const kwit_body *self, kwit_flat_pose pose,
                              bool *marked) {
    float spine = 0.5f * kwit_maxf(self->length - self->width, 0.0f);
    float room = INFINITY;
    for (const kwit_disc *disc = e->discs; disc < e->discs + e->disc_count; disc++) {
        float dx = disc->x - pose.x;
        float dy = disc->y - pose.y;
        float along = kwit_clampf(dx * pose.cos + dy * pose.sin, -spine, spine);
        float squared = kwit_squaref(dx - along * pose.cos) + kwit_squaref(dy - along * pose.sin);
        float touch = disc->radius + 0.55f * self->width;
        if (disc->soft) {
            *marked = *marked || squared < touch * touch;
        } else if (squared < kwit_squaref(touch + self->width)) {
            room = kwit_minf(room, sqrtf(squared) - touch);
        }
    }
    return room;
}

static verdict judge(const kwit_escape *e, const kwit_view *view, kwit_flat_pose pose, float near) {
    const kwit_body *self = view->self;
    const kwit_way *way = &e->way;
    kwit_place place =
        kwit_strip_project(view->strip, v3_move(v3_move(way->origin, way->x, pose.x), way->y, pose.y), near);
    kwit_cursor at = kwit_strip_cursor(view->strip, place.distance);
    const kwit_station *station = kwit_strip_station(view->strip, at);
    kwit_v3 nose = v3_move(v3_scale(way->x, pose.cos), way->y, pose.sin);
    float along = v3_dot(nose, station->forward);
    float across = v3_dot(nose, station->left);
    float reach = 0.5f * (self->length * fabsf(across) + self->width * fabsf(along));

    verdict v = {.distance = place.distance};
    v.room = station->flags & KWIT_STATION_GAP ? -self->length : room_among_discs(e, self, pose, &v.marked);
    float outside = 0.0f;
    bool heading_out = false;
    for (int side = KWIT_LEFT; side <= KWIT_RIGHT; side++) {
        float inside = kwit_strip_width(view->strip, at, side) - kwit_side_sign(side) * place.offset;
        if (station->edge[side] != KWIT_EDGE_OPEN) {
            v.room = kwit_minf(v.room, inside + station->run_off[side] - reach);
        }
        v.rough = v.rough || inside < 0.0f;
        outside = kwit_maxf(outside, 0.5f * self->width - inside);
        heading_out = heading_out ||
                      kwit_side_sign(side) * across * 2.0f * way->radius > kwit_maxf(inside - reach, 0.0f);
    }
    float short_by =
        e->goal < 0.0f ? 0.0f : e->goal - kwit_strip_gap(view->strip, place.distance - e->nodes[0].distance);
    short_by = kwit_maxf(short_by, 0.0f);
    float turn = kwit_maxf(kwit_atan2f(fabsf(across), along) - 0.3f, 0.0f) * way->radius;
    v.remaining = kwit_maxf(sqrtf(outside * outside + short_by * short_by), turn);
    v.racing = outside == 0.0f && short_by == 0.0f && along > ALIGNED_COS && !heading_out;
    return v;
}

/* ---- The search ---- */

static void add_disc(kwit_escape *e, kwit_v3 position, float radius, bool soft) {
    kwit_v3 to = v3_sub(position, e->way.origin);
    e->discs[e->disc_count++] = (kwit_disc){v3_dot(to, e->way.x), v3_dot(to, e->way.y), radius, soft};
}

/* What lies just ahead has to be passed, not merely backed away from. Things come nearest first. */
static void extend_goal(kwit_escape *e, const kwit_body *self, float gap, float radius) {
    float beyond = kwit_maxf(e->goal, 0.0f) + CLUSTER_LENGTHS * self->length;
    if (gap + radius > 0.0f && gap - radius < beyond && gap < FURTHEST_GOAL_LENGTHS * self->length) {
        e->goal = kwit_maxf(e->goal, gap + 0.5f * radius);
    }
}

static void gather_discs(kwit_escape *e, const kwit_view *view, const kwit_driver *driver) {
    const kwit_body *self = view->self;
    for (int32_t i = 0; i < KWIT_MARKS; i++) {
        const kwit_obstacle *mark = &driver->recovery.marks[i];
        if (mark->strength > 0.0f) {
            add_disc(e, mark->position, mark->radius, true);
            extend_goal(e, self,
                        kwit_strip_gap(kwit_main_strip(view->world), mark->lap_progress - self->lap_progress),
                        mark->radius);
        }
    }
    for (int32_t i = 0; i < view->outlook->neighbour_count; i++) {
        const kwit_neighbour *rival = &view->outlook->neighbours[i];
        const kwit_body *other = kwit_body_of(view, rival);
        if (rival->same_road && fabsf(other->speed) < RESTING_SHARE * self->top_speed) {
            float spine = 0.5f * kwit_maxf(other->length - other->width, 0.0f);
            add_disc(e, v3_move(other->pose.position, other->pose.forward, spine), 0.6f * other->width,
                     false);
            add_disc(e, v3_move(other->pose.position, other->pose.forward, -spine), 0.6f * other->width,
                     false);
            extend_goal(e, self, rival->gap, 0.0f);
        }
    }
    kwit_sightings sightings;
    kwit_view_sight_solids(view, &sightings);
    for (const kwit_sighting *seen = sightings.list; seen < sightings.list + sightings.count; seen++) {
        add_disc(e, seen->hazard->position, seen->hazard->radius, false);
        extend_goal(e, self, seen->gap, seen->hazard->radius);
    }
}

static void begin(kwit_escape *e, const kwit_view *view, const kwit_driver *driver) {
    const kwit_body *self = view->self;
    const kwit_station *station = kwit_station_at(view, view->outlook->motion.distance);
    e->ticket = driver->recovery.ticket;
    e->owner = self->id;
    e->route = view->outlook->route;
    e->goal = -1.0f;
    e->node_count = e->open_count = e->disc_count = 0;
    memset(e->cells, 0, sizeof e->cells);

    kwit_way *way = &e->way;
    *way = (kwit_way){.origin = self->pose.position, .x = station->forward, .y = station->left};
    /* After a way that could not be found or kept to, the next is slower and so turns tighter. */
    way->speed = KWIT_MANOEUVRE_PACE * self->top_speed * (driver->recovery.failures > 0 ? 0.5f : 1.0f);
    way->radius = 1.05f * kwit_turn_radius_at(view->vehicle, way->speed);
    way->radius = kwit_maxf(
        way->radius, kwit_maxf(self->length, way->speed * way->speed / kwit_grip_at(view->vehicle, 0.0f)));
    way->step = 0.3f * way->radius;
    way->step_sin = kwit_sinf(0.3f);
    way->step_cos = kwit_cosf(0.3f);
    way->from = kwit_way_pose(way, self);
    gather_discs(e, view, driver);

    kwit_escape_node start = {
        .cos = way->from.cos, .sin = way->from.sin, .distance = view->outlook->motion.distance, .parent = -1};
    e->nodes[0] = start;
    start.room = judge(e, view, way->from, start.distance).room;
    push(e, start);
}

static void try_move(kwit_escape *e, const kwit_view *view, int32_t parent, int move) {
    const kwit_escape_node *from = &e->nodes[parent];
    kwit_flat_pose pose =
        kwit_way_advance(&e->way, (kwit_flat_pose){from->x, from->y, from->cos, from->sin}, move);
    uint32_t key;
    uint32_t *cell = cell_of(e, pose, &key);
    if (*cell != 0) {
        return;
    }
    verdict v = judge(e, view, pose, from->distance);
    float width = view->self->width;
    /* A vehicle that starts against something may scrape along it, but not push further in. */
    if (v.room < 0.0f && (from->room >= 0.1f * width ||
                          v.room < kwit_minf(from->room, 0.0f) - 0.05f * width || from->depth > 3)) {
        return;
    }
    float steps = (move < 0 ? REVERSE_COST : 1.0f) + (v.rough ? ROUGH_COST : 0.0f) +
                  (v.marked ? MARK_STEPS : 0.0f) +
                  (from->move * move < 0 ? GEAR_CHANGE_STEPS
                   : from->move != move  ? 0.15f
                                         : 0.0f) +
                  TIGHT_STEPS * kwit_rampf(v.room, 0.4f * width, 0.0f);
    float cost = from->cost + steps * e->way.step;
    bool arrived = v.racing && move > 0;
    *cell = key;
    /* Only a pose that is racing again has no estimate left, which is how the search knows it. */
    push(e, (kwit_escape_node){pose.x, pose.y, pose.cos, pose.sin, v.distance, cost,
                               arrived ? cost : cost + GREED * (v.remaining + 0.5f * e->way.step), v.room,
                               (int16_t)parent, (int8_t)move, (uint8_t)(from->depth + 1)});
}

static void hand_over(const kwit_escape *e, int32_t last, kwit_way *way) {
    *way = e->way;
    way->count = e->nodes[last].depth;
    for (int32_t i = way->count - 1, node = last; i >= 0 && node > 0; i--, node = e->nodes[node].parent) {
        way->moves[i] = e->nodes[node].move;
    }
}

static kwit_recovery_stage advance(kwit_escape *e, const kwit_view *view, kwit_way *way, int32_t *budget) {
    static const int moves[] = {2, 1, 3, -2, -1, -3};
    for (; *budget > 0; --*budget) {
        if (e->open_count == 0) {
            return KWIT_RECOVERY_SHUNTS;
        }
        int32_t best = pop(e);
        if (best > 0 && e->nodes[best].estimate == e->nodes[best].cost) {
            hand_over(e, best, way);
            return KWIT_RECOVERY_FOLLOWS;
        }
        if (e->node_count + (int32_t)KWIT_COUNT(moves) > KWIT_ESCAPE_NODES) {
            continue;
        }
        for (size_t i = 0; i < KWIT_COUNT(moves) && e->nodes[best].depth < KWIT_WAY_MOVES; i++) {
            try_move(e, view, best, moves[i]);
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
        begin(e, view, driver);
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
                 e->disc_count >= 0 && e->disc_count <= KWIT_ESCAPE_DISCS && e->way.index == 0;
    for (int32_t i = 0; valid && i < e->open_count; i++) {
        valid = e->open[i] < e->node_count;
    }
    for (int32_t i = 0; valid && i < e->node_count; i++) {
        valid = e->nodes[i].parent < i && e->nodes[i].depth <= KWIT_WAY_MOVES;
    }
    return valid;
}
