/* Costs are in metres of driving forwards on the road. */
#include "drive/recover/search.h"

#include "base/assert.h"
#include "perceive/trouble.h"
#include "vehicle/limits.h"

#include <string.h>

#define CRAWL_COST 1.8f /* for each metre */
/* The extra cost of each metre backwards, for a vehicle that could turn on the spot. */
#define NEEDLESS_REVERSE_COST 3.0f
#define ROUGH_COST 0.3f         /* more for each metre off the road */
#define TIGHT_COST 1.5f         /* about to touch something */
#define TIGHT_WIDTHS 0.3f       /* of room, from which that cost rises */
#define MARK_COST 12.0f         /* on a place where it got stuck */
#define GEAR_CHANGE_STEPS 1.2f  /* the cost of stopping and starting, in moves */
#define TURN_CHANGE_STEPS 0.15f /* and of moving the wheel, which breaks ties towards smooth paths */
#define HEURISTIC_WEIGHT 1.45f  /* on the estimate: a path soon is worth more than the shortest path */

#define CRAWL_SHARE 0.08f /* of kwit_manoeuvring_scale */
/* The share of the speeds after paths that could not be found or kept to; it turns tighter. */
#define RETRY_SHARE 0.6f
#define MOVE_ANGLE 0.3f /* radians that a turning move makes */
#define CRAWL_ANGLE 0.15f
#define SPARE_RADIUS 1.05f  /* times the tightest, which leaves some steering to keep to the path with */
#define BRUSH_WIDTHS 0.25f  /* that a corner may go into something in a spin */
#define SCRAPE_WIDTHS 0.02f /* that a vehicle which starts against something may go further into it */

/* Poses that share a cell count as one. */
#define CELL_STEPS 0.7f /* a cell's side; under 1, so that a move always leaves its cell */
/* Cells: the radius of a ring on which a direction's place stands for its angle. */
#define HEADING_RING 2.9f
#define CRAWL_HEADING_RING 5.9f
enum {
    MOVES_OF_A_SIZE = 6,
    MOST_MOVES = 2 * MOVES_OF_A_SIZE + 2, /* from one pose, spins included */
    CRAMPED_MOVES = 4,                    /* of them blocked */
    SCRAPING_MOVES = 4,                   /* at the start of a path, in which it may touch something */
    PLACE_CELLS = 512,                    /* along each axis */
    HEADING_CELLS = 16,
};

_Static_assert(KWIT_SEARCH_CELLS >= 2 * KWIT_SEARCH_NODES,
               "the set must stay half empty, or probing is slow");

/* ---- The heap and the set ---- */

static bool is_cheaper(const kwit_search *search, int32_t a, int32_t b) {
    return search->nodes[a].estimate < search->nodes[b].estimate;
}

static void push(kwit_search *search, kwit_search_node node) {
    KWIT_ASSERT(search->node_count < KWIT_SEARCH_NODES);
    int32_t index = search->node_count++;
    search->nodes[index] = node;
    int32_t at = search->open_count++;
    for (; at > 0 && is_cheaper(search, index, search->open[(at - 1) / 2]); at = (at - 1) / 2) {
        search->open[at] = search->open[(at - 1) / 2];
    }
    search->open[at] = (uint16_t)index;
}

static int32_t pop(kwit_search *search) {
    int32_t best = search->open[0];
    int32_t last = search->open[--search->open_count];
    int32_t at = 0;
    for (int32_t child = 1; child < search->open_count; child = 2 * at + 1) {
        child += child + 1 < search->open_count &&
                 is_cheaper(search, search->open[child + 1], search->open[child]);
        if (!is_cheaper(search, search->open[child], last)) {
            break;
        }
        search->open[at] = search->open[child];
        at = child;
    }
    search->open[at] = (uint16_t)last;
    return best;
}

/* `value` is in cells from the middle of `count`. */
static uint32_t cell_index(float value, int32_t count) {
    return (uint32_t)kwit_clampf(value + 0.5f * (float)count, 0.0f, (float)(count - 1));
}

/* The set's entry for a pose: 0 if it has not been reached, and then `key` is what to put there. */
static uint32_t *cell_of(kwit_search *search, kwit_flat_pose pose, bool crawls, uint32_t *key) {
    float per_cell = 1.0f / (CELL_STEPS * search->escape.primitives[crawls].step);
    float ring = crawls ? CRAWL_HEADING_RING : HEADING_RING;
    uint32_t place =
        cell_index(pose.x * per_cell, PLACE_CELLS) * PLACE_CELLS + cell_index(pose.y * per_cell, PLACE_CELLS);
    uint32_t heading = cell_index(pose.cos * ring, HEADING_CELLS) * HEADING_CELLS +
                       cell_index(pose.sin * ring, HEADING_CELLS);
    *key = 1u << 31 | (uint32_t)crawls << 30 | (place * HEADING_CELLS * HEADING_CELLS + heading);
    /* Fibonacci hashing: the top bits of a product with 2^32 over the golden ratio. */
    uint32_t at = (*key * 2654435769u) >> (32 - KWIT_SEARCH_CELL_BITS);
    for (int probes = 0; probes < KWIT_SEARCH_CELLS && search->cells[at] != 0 && search->cells[at] != *key;
         probes++) {
        at = (at + 1) % KWIT_SEARCH_CELLS;
    }
    return &search->cells[at];
}

/* ---- The search ---- */

static kwit_primitive primitive_for(const kwit_view *view, float share, float angle) {
    float speed = share * kwit_manoeuvring_scale(view);
    float radius = kwit_maxf(SPARE_RADIUS * kwit_turn_radius_at(view->vehicle, speed), view->self->length);
    radius = kwit_maxf(radius, speed * speed / kwit_grip_at(view->vehicle, 0.0f));
    return (kwit_primitive){speed, radius, angle * radius, kwit_sinf(angle), kwit_cosf(angle)};
}

static void begin(kwit_search *search, const kwit_view *view, const kwit_recovery *recovery) {
    const kwit_body *self = view->self;
    const kwit_station *station = kwit_station_at(view, view->perception->motion.distance);
    search->ticket = recovery->ticket;
    search->owner = self->id;

    search->route = view->perception->route;
    search->node_count = search->open_count = 0;
    memset(search->cells, 0, sizeof search->cells);

    kwit_escape *escape = &search->escape;
    *escape = (kwit_escape){.origin = self->pose.position, .x = station->forward, .y = station->left};
    float slowed = recovery->failures > 1 ? RETRY_SHARE : 1.0f;
    escape->primitives[0] = primitive_for(view, slowed * KWIT_TURNING_SHARE, MOVE_ANGLE);
    escape->primitives[1] = primitive_for(view, slowed * CRAWL_SHARE, CRAWL_ANGLE);
    if (kwit_recovery_may_spin(view, recovery)) {
        escape->spin_metres = escape->primitives[0].speed / kwit_turn_rate_at(view->vehicle, 0.0f);
    }
    escape->from = kwit_escape_pose(escape, self);
    kwit_obstacle_map_survey(&search->around, escape, view, recovery->marks);

    float distance = view->perception->motion.distance;
    push(search,
         (kwit_search_node){
             .cos = escape->from.cos,
             .sin = escape->from.sin,
             .distance = distance,
             .parent = -1,
             .room = kwit_obstacle_map_judge(&search->around, escape, view, escape->from, distance).room});
}

static float steps_to_change(int from, int to) {
    bool stops = from * to < 0 || (from != 0 && kwit_move_spins(from) != kwit_move_spins(to));
    if (stops) {
        return GEAR_CHANGE_STEPS;
    }
    return from != to ? TURN_CHANGE_STEPS : 0.0f;
}

/* Returns whether something was in the way. */
static bool try_move(kwit_search *search, const kwit_view *view, int32_t parent, int move) {
    const kwit_search_node *from = &search->nodes[parent];
    kwit_flat_pose pose =
        kwit_escape_advance(&search->escape, (kwit_flat_pose){from->x, from->y, from->cos, from->sin}, move);
    uint32_t key;
    uint32_t *cell = cell_of(search, pose, kwit_move_crawls(move), &key);
    if (*cell != 0) {
        return false;
    }
    kwit_verdict v = kwit_obstacle_map_judge(&search->around, &search->escape, view, pose, from->distance);
    float width = view->self->width;
    /* A vehicle that starts against something may scrape along it, but not push further in. */
    bool scrapes =
        from->room < 0.0f && v.room > from->room - SCRAPE_WIDTHS * width && from->depth < SCRAPING_MOVES;
    /* A corner that brushes a wall in a spin pushes the vehicle off it. */
    bool brushes = kwit_move_spins(move) && v.room > -BRUSH_WIDTHS * width;
    if (v.room < 0.0f && !scrapes && !brushes) {
        return true;
    }
    float step = kwit_move_spins(move) ? search->escape.spin_metres * KWIT_SPIN_ANGLE
                                       : kwit_move_primitive(&search->escape, move)->step;
    float rate = (kwit_move_crawls(move) ? CRAWL_COST : 1.0f) + (v.rough ? ROUGH_COST : 0.0f) +
                 (v.marked ? MARK_COST : 0.0f) + TIGHT_COST * kwit_rampf(v.room, TIGHT_WIDTHS * width, 0.0f);

    if (move < 0 && search->escape.spin_metres > 0.0f) {
        rate += NEEDLESS_REVERSE_COST;
    }
    float cost =
        from->cost + rate * step + steps_to_change(from->move, move) * search->escape.primitives[0].step;
    bool arrived = v.racing && move > 0 && !kwit_move_spins(move);
    *cell = key;
    /* Only a pose that is racing again has no estimate left, which is how the search knows it. */
    push(search, (kwit_search_node){pose.x, pose.y, pose.cos, pose.sin, v.distance, cost,
                                    arrived ? cost : cost + HEURISTIC_WEIGHT * (v.remaining + 0.5f * step),
                                    v.room, (int16_t)parent, (int8_t)move, (uint8_t)(from->depth + 1)});
    return false;
}

/* The short moves are tried only where the long ones do not fit, or they would flood the search. */
static void expand(kwit_search *search, const kwit_view *view, int32_t node) {
    static const int moves[MOVES_OF_A_SIZE] = {KWIT_MOVE_STRAIGHT,  KWIT_MOVE_RIGHT,  KWIT_MOVE_LEFT,
                                               -KWIT_MOVE_STRAIGHT, -KWIT_MOVE_RIGHT, -KWIT_MOVE_LEFT};
    if (search->escape.spin_metres > 0.0f) {
        try_move(search, view, node, KWIT_MOVE_SPIN_RIGHT);
        try_move(search, view, node, KWIT_MOVE_SPIN_LEFT);
    }
    int blocked = 0;
    for (int i = 0; i < MOVES_OF_A_SIZE; i++) {
        blocked += try_move(search, view, node, moves[i]);
    }
    for (int i = 0; i < MOVES_OF_A_SIZE && blocked >= CRAMPED_MOVES; i++) {
        try_move(search, view, node, moves[i] + (moves[i] < 0 ? -KWIT_MOVE_TURNS : KWIT_MOVE_TURNS));
    }
}

static void hand_over(const kwit_search *search, int32_t last, kwit_escape *escape) {
    *escape = search->escape;
    escape->count = search->nodes[last].depth;
    for (int32_t i = escape->count - 1, node = last; i >= 0 && node > 0;
         i--, node = search->nodes[node].parent) {
        escape->moves[i] = search->nodes[node].move;
    }
}

static kwit_recovery_stage advance(kwit_search *search, const kwit_view *view, kwit_escape *escape,
                                   int32_t *budget) {
    for (; *budget > 0; --*budget) {
        if (search->open_count == 0) {
            return KWIT_RECOVERY_SHUNTS;
        }
        int32_t best = pop(search);
        if (best > 0 && search->nodes[best].estimate == search->nodes[best].cost) {
            hand_over(search, best, escape);
            return KWIT_RECOVERY_FOLLOWS;
        }
        if (search->node_count + MOST_MOVES <= KWIT_SEARCH_NODES &&
            search->nodes[best].depth < KWIT_ESCAPE_MOVES) {
            expand(search, view, best);
        }
    }
    return KWIT_RECOVERY_SEARCHES;
}

void kwit_search_serve(kwit_search *pool, int32_t slots, const kwit_view *view, kwit_recovery *recovery,
                       int32_t *budget) {
    uint64_t tick = view->world->state->tick;
    kwit_search *own = NULL;
    kwit_search *spare = NULL;
    for (kwit_search *search = pool; search < pool + slots; search++) {
        /* A search that was not served on the last tick has lost its owner. */
        bool live = search->ticket != 0 && search->served + 1 >= tick;
        own = live && search->owner == view->self->id ? search : own;
        spare = !live && !spare ? search : spare;
    }
    kwit_search *search = own ? own : spare;
    if (!search) {
        return;
    }
    if (!own || search->ticket != recovery->ticket || search->route != view->perception->route) {
        if (*budget < KWIT_SEARCH_BUDGET) {
            return;
        }
        /* Surveying the surroundings costs as much as a whole tick's searching. */
        begin(search, view, recovery);
        *budget = 0;
    }
    search->served = tick;
    recovery->stage_seconds = 0.0f;
    kwit_recovery_stage stage = advance(search, view, &recovery->escape, budget);
    if (stage != KWIT_RECOVERY_SEARCHES) {
        search->ticket = 0;
        recovery->failures += stage == KWIT_RECOVERY_SHUNTS;
        kwit_recovery_enter(recovery, stage);
    }
}

bool kwit_search_valid(const kwit_search *search, const kwit_track *track) {
    if (search->ticket == 0) {
        return true;
    }
    bool valid = search->route >= 0 && search->route < track->ribbon_count && search->node_count > 0 &&
                 search->node_count <= KWIT_SEARCH_NODES && search->open_count >= 0 &&
                 search->open_count <= search->node_count && search->around.disc_count >= 0 &&
                 search->around.disc_count <= KWIT_DISCS && search->escape.index == 0;
    for (int32_t i = 0; valid && i < search->open_count; i++) {
        valid = search->open[i] < search->node_count;
    }
    for (int32_t i = 0; valid && i < search->node_count; i++) {
        valid = search->nodes[i].parent < i && search->nodes[i].depth <= KWIT_ESCAPE_MOVES;
    }
    return valid;
}
