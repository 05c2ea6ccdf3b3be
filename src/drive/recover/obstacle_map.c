#include "drive/recover/obstacle_map.h"

#include "base/assert.h"
#include "perceive/hazards.h"
#include "perceive/trouble.h"

#define ALIGNED_COS 0.9f            /* of the angle to the road, at which ordinary steering can take over */
#define FREE_ANGLE 0.3f             /* radians off the road's direction that cost nothing to mend */
#define CLUSTER_LENGTHS 4.0f        /* obstacles this near to the last are part of what has to be passed */
#define FURTHEST_GOAL_LENGTHS 12.0f /* which the map still covers */
#define RESTING_SHARE 0.1f          /* of kwit_manoeuvring_scale, under which another racer is an obstacle */
#define RACER_WIDTHS 0.6f           /* the radius of the two discs that stand for it, corners included */
#define OWN_WIDTHS 0.55f            /* and of our own capsule */
#define CELL_LENGTHS 0.5f           /* fine enough to show a gap that the vehicle fits */
#define BLOCKED_COST 30.0f   /* for a metre through something: finite, since the racer may be touching it */
#define UNREACHED_CELLS 1e3f /* further than any path on the map */
/* Of the lesser of travelling and turning, the share that does not come free with the other. Among obstacles
 * turning takes changes of gear, so little of it does. */
#define CRAMPED_OVERLAP 0.9f
#define OPEN_OVERLAP 0.3f
enum {
    COLUMNS_BEHIND = 14,
    SWEEPS = 3, /* each escape; a way out turns back on itself no more often */
};

static kwit_place place_of(const kwit_escape *escape, const kwit_view *view, float x, float y, float near) {
    return kwit_strip_project(view->strip, v3_move(v3_move(escape->origin, escape->x, x), escape->y, y),
                              near);
}

/* ---- Obstacles ---- */

static void add_disc(kwit_obstacle_map *around, const kwit_escape *escape, kwit_v3 position, float radius,
                     bool soft) {
    kwit_v3 to = v3_sub(position, escape->origin);
    KWIT_ASSERT(around->disc_count < KWIT_DISCS);
    around->discs[around->disc_count++] =
        (kwit_disc){v3_dot(to, escape->x), v3_dot(to, escape->y), radius, soft};
}

/* What lies just ahead has to be passed, not merely backed away from. Things come nearest first. */
static void extend_goal(kwit_obstacle_map *around, const kwit_body *self, float gap, float radius) {
    float beyond = kwit_maxf(around->goal, 0.0f) + CLUSTER_LENGTHS * self->length;
    if (gap + radius > 0.0f && gap - radius < beyond && gap + radius < FURTHEST_GOAL_LENGTHS * self->length) {
        around->goal = kwit_maxf(around->goal, gap + 0.5f * radius);
    }
}

static void gather_discs(kwit_obstacle_map *around, const kwit_escape *escape, const kwit_view *view,
                         const kwit_stuck_mark marks[KWIT_MARKS]) {
    const kwit_body *self = view->self;
    for (int32_t i = 0; i < KWIT_MARKS; i++) {
        if (marks[i].strength > 0.0f) {
            kwit_hazard_state mark = kwit_mark_as_hazard(view, &marks[i]);
            add_disc(around, escape, mark.position, mark.radius, true);
            extend_goal(around, self,
                        kwit_strip_gap(kwit_main_strip(view->world), mark.lap_progress - self->lap_progress),
                        mark.radius);
        }
    }
    for (int32_t i = 0; i < view->perception->neighbour_count; i++) {
        const kwit_neighbour *rival = &view->perception->neighbours[i];
        const kwit_body *other = kwit_body_of(view, rival);
        if (rival->same_road && fabsf(other->speed) < RESTING_SHARE * kwit_manoeuvring_scale(view)) {
            float spine = 0.5f * kwit_maxf(other->length - other->width, 0.0f);
            add_disc(around, escape, v3_move(other->pose.position, other->pose.forward, spine),
                     RACER_WIDTHS * other->width, false);
            add_disc(around, escape, v3_move(other->pose.position, other->pose.forward, -spine),
                     RACER_WIDTHS * other->width, false);
            extend_goal(around, self, rival->gap, 0.0f);
        }
    }
    kwit_seen_hazards solids;
    kwit_hazards_gather_solids(view, &solids);
    for (const kwit_seen_hazard *seen = solids.list; seen < solids.list + solids.count; seen++) {
        add_disc(around, escape, seen->hazard->position, seen->hazard->radius, false);
        extend_goal(around, self, seen->gap, seen->hazard->radius);
    }
}

/* ---- The map ---- */

typedef float cell_costs[KWIT_MAP_ROWS][KWIT_MAP_COLUMNS];

static void paint_road(kwit_obstacle_map *around, const kwit_escape *escape, const kwit_view *view,
                       cell_costs costs) {
    float cell = CELL_LENGTHS * view->self->length;
    float half_width = 0.5f * view->self->width;
    for (int row = 0; row < KWIT_MAP_ROWS; row++) {
        float near = around->start;
        for (int column = 0; column < KWIT_MAP_COLUMNS; column++) {
            kwit_place place = place_of(escape, view, cell * (float)(column - COLUMNS_BEHIND),
                                        cell * (float)(row - KWIT_MAP_ROWS / 2.0f), near);
            const kwit_station *station = kwit_station_at(view, place.distance);
            int side = place.offset > 0.0f ? KWIT_LEFT : KWIT_RIGHT;
            float outside = fabsf(place.offset) + half_width - station->width[side];
            bool walled = station->edge[side] != KWIT_EDGE_OPEN && outside > station->run_off[side];
            bool beyond = kwit_strip_gap(view->strip, place.distance - around->start) >= around->goal;
            costs[row][column] = cell * (walled ? BLOCKED_COST : 1.0f);
            around->map[row][column] = beyond && outside < 0.0f ? 0.0f : UNREACHED_CELLS * cell;
            near = place.distance;
        }
    }
}

static void paint_discs(const kwit_obstacle_map *around, const kwit_body *self, cell_costs costs) {
    float cell = CELL_LENGTHS * self->length;
    for (const kwit_disc *disc = around->discs; disc < around->discs + around->disc_count; disc++) {
        float x = disc->x / cell + COLUMNS_BEHIND;
        float y = disc->y / cell + KWIT_MAP_ROWS / 2.0f;
        float reach = (disc->radius + 0.5f * self->width) / cell;
        int last_row = (int)kwit_clampf(y + reach, -1.0f, KWIT_MAP_ROWS - 1);
        int last_column = (int)kwit_clampf(x + reach, -1.0f, KWIT_MAP_COLUMNS - 1);
        for (int row = (int)kwit_clampf(y - reach, 0.0f, KWIT_MAP_ROWS); row <= last_row; row++) {
            for (int column = (int)kwit_clampf(x - reach, 0.0f, KWIT_MAP_COLUMNS); column <= last_column;
                 column++) {
                bool covered = kwit_squaref((float)column - x) + kwit_squaref((float)row - y) < reach * reach;
                costs[row][column] = covered ? cell * BLOCKED_COST : costs[row][column];
            }
        }
    }
}

/* Lets each cell take its distance from the four neighbours that a scan in this direction has passed. */
static void sweep(kwit_obstacle_map *around, cell_costs costs, int direction) {
    const float diagonal = 1.41421356f;
    for (int r = 1; r < KWIT_MAP_ROWS; r++) {
        int row = direction > 0 ? r : KWIT_MAP_ROWS - 1 - r;
        float *here = around->map[row];
        const float *before = around->map[row - direction];
        for (int c = 1; c < KWIT_MAP_COLUMNS - 1; c++) {
            int column = direction > 0 ? c : KWIT_MAP_COLUMNS - 1 - c;
            float straight = kwit_minf(here[column - direction], before[column]) + costs[row][column];
            float slanted = kwit_minf(before[column - 1], before[column + 1]) + diagonal * costs[row][column];
            here[column] = kwit_minf(here[column], kwit_minf(straight, slanted));
        }
    }
}

void kwit_obstacle_map_survey(kwit_obstacle_map *around, const kwit_escape *escape, const kwit_view *view,
                              const kwit_stuck_mark marks[KWIT_MARKS]) {
    around->start = view->perception->motion.distance;
    around->goal = -1.0f;
    around->disc_count = 0;
    gather_discs(around, escape, view, marks);
    if (around->goal < 0.0f) {
        return;
    }
    cell_costs costs;
    paint_road(around, escape, view, costs);
    paint_discs(around, view->self, costs);
    for (int i = 0; i < 2 * SWEEPS; i++) {
        sweep(around, costs, i % 2 ? 1 : -1);
    }
}

/* ---- Judging a pose ---- */

static float metres_to_goal(const kwit_obstacle_map *around, const kwit_body *self, kwit_flat_pose pose) {
    float cell = CELL_LENGTHS * self->length;
    float x = pose.x / cell + COLUMNS_BEHIND;
    float y = pose.y / cell + KWIT_MAP_ROWS / 2.0f;
    int column = (int)kwit_clampf(x, 1.0f, KWIT_MAP_COLUMNS - 3);
    int row = (int)kwit_clampf(y, 1.0f, KWIT_MAP_ROWS - 3);
    /* By way of the best of the four cells round it, so that a blocked one beside it does not count. */
    float least = INFINITY;
    for (int i = 0; i < 4; i++) {
        int c = column + i % 2;
        int r = row + i / 2;
        least = kwit_minf(least, around->map[r][c] +
                                     cell * sqrtf(kwit_squaref(x - (float)c) + kwit_squaref(y - (float)r)));
    }
    return least;
}

static float room_among_discs(const kwit_obstacle_map *around, const kwit_body *self, kwit_flat_pose pose,
                              bool *marked) {
    float spine = 0.5f * kwit_maxf(self->length - self->width, 0.0f);
    float room = INFINITY;
    for (const kwit_disc *disc = around->discs; disc < around->discs + around->disc_count; disc++) {
        float dx = disc->x - pose.x;
        float dy = disc->y - pose.y;
        float along = kwit_clampf(dx * pose.cos + dy * pose.sin, -spine, spine);
        float squared = kwit_squaref(dx - along * pose.cos) + kwit_squaref(dy - along * pose.sin);
        float touch = disc->radius + OWN_WIDTHS * self->width;
        if (disc->soft) {
            *marked = *marked || squared < touch * touch;
        } else if (squared < kwit_squaref(touch + self->width)) {
            room = kwit_minf(room, sqrtf(squared) - touch);
        }
    }
    return room;
}

kwit_verdict kwit_obstacle_map_judge(const kwit_obstacle_map *around, const kwit_escape *escape,
                                     const kwit_view *view, kwit_flat_pose pose, float near) {
    const kwit_body *self = view->self;
    kwit_place place = place_of(escape, view, pose.x, pose.y, near);
    kwit_cursor at = kwit_strip_cursor(view->strip, place.distance);
    const kwit_station *station = kwit_strip_station(view->strip, at);
    kwit_v3 nose = v3_move(v3_scale(escape->x, pose.cos), escape->y, pose.sin);
    float along = v3_dot(nose, station->forward);
    float across = v3_dot(nose, station->left);
    float reach = 0.5f * (self->length * fabsf(across) + self->width * fabsf(along));
    float radius = escape->primitives[0].radius;
    float per_radian = escape->spin_metres > 0.0f ? kwit_minf(escape->spin_metres, radius) : radius;

    kwit_verdict v = {.distance = place.distance};
    v.room =
        station->flags & KWIT_STATION_GAP ? -self->length : room_among_discs(around, self, pose, &v.marked);
    float outside = 0.0f;
    bool heading_out = false;
    for (int side = KWIT_LEFT; side <= KWIT_RIGHT; side++) {
        float inside = kwit_strip_width(view->strip, at, side) - kwit_side_sign(side) * place.offset;
        if (station->edge[side] != KWIT_EDGE_OPEN) {
            v.room = kwit_minf(v.room, inside + station->run_off[side] - reach);
        }
        v.rough = v.rough || inside < 0.0f;
        outside = kwit_maxf(outside, 0.5f * self->width - inside);
        heading_out = heading_out || kwit_side_sign(side) * across * radius > kwit_maxf(inside - reach, 0.0f);
    }
    bool short_of_goal =
        around->goal >= 0.0f && kwit_strip_gap(view->strip, place.distance - around->start) < around->goal;
    float turn = kwit_maxf(kwit_atan2f(fabsf(across), along) - FREE_ANGLE, 0.0f) * per_radian;
    float travel = short_of_goal ? metres_to_goal(around, self, pose) : outside;
    v.remaining =
        kwit_maxf(travel, turn) + (short_of_goal ? CRAMPED_OVERLAP : OPEN_OVERLAP) * kwit_minf(travel, turn);
    v.racing = outside == 0.0f && !short_of_goal && along > ALIGNED_COS && !heading_out;
    return v;
}
