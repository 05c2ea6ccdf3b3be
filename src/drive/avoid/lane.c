/* Choosing the lane: a coarse set of candidates is weighed, and then a fine one round the best. Costs are
 * counted in vehicle widths of straying from the wished-for lane. */
#include "drive/avoid/repellers.h"

#include "base/assert.h"

#include <string.h>

#define FINE_STEP (1.0f / 30.0f) /* lanes; the fine candidates then reach the coarse ones on either side */
#define HARD_BRAKING 1.15f       /* our speed over the limit at the preview, from which braking is hard */
#define GRAZE_WIDTHS 0.25f       /* of overlap, by which a contact or a pick-up counts in full */
#define DEPTH_COST 0.25f /* of the cost of contact, for each further width, so that there is a way out */

const char *const kwit_cost_term_names[KWIT_TERM_COUNT] = {"wish",    "change", "rivals",
                                                           "hazards", "speed",  "edge"};

/* The last three places are for the wish, the present lane and the one half-way between. */
static const float COARSE_LANES[KWIT_CANDIDATES] = {0.0f, 0.25f, -0.25f, 0.5f,  -0.5f, 0.75f, -0.75f,
                                                    1.0f, -1.0f, 1.5f,   -1.5f, 2.0f,  -2.0f};

typedef float candidate_costs[KWIT_TERM_COUNT][KWIT_CANDIDATES];

/* What every candidate of a decision is measured against. */
typedef struct choice {
    const kwit_view *view;
    const kwit_repellers *repellers;
    float wish, present; /* lanes */
    float change_cost;   /* for each width */
    kwit_section ahead;
    kwit_section overspeed; /* in place of offsets: our speed over each lane's limit */
    kwit_section edge;      /* and the cost of each lane's nearness to an edge */
} choice;

/* Candidates, as the shares by which each mixes the lanes of a section. */
typedef struct mixes {
    float shares[KWIT_SECTION_LANES][KWIT_CANDIDATES];
} mixes;

static void mix(const mixes *m, const kwit_section *section, float *restrict out) {
    const float *k = section->offsets;
    for (int c = 0; c < KWIT_CANDIDATES; c++) {
        out[c] = m->shares[0][c] * k[0] + m->shares[1][c] * k[1] + m->shares[2][c] * k[2] +
                 m->shares[3][c] * k[3] + m->shares[4][c] * k[4];
    }
}

static void repel(const kwit_settings *settings, const mixes *m, const kwit_repeller *r, float per_width,
                  float *restrict costs) {
    float first[KWIT_CANDIDATES], last[KWIT_CANDIDATES], room[KWIT_CANDIDATES];
    mix(m, &r->beside[0], first);
    mix(m, &r->beside[1], last);
    for (int c = 0; c < KWIT_CANDIDATES; c++) {
        room[c] = (kwit_separation(r->side, first[c], last[c]) - r->touch) * per_width;
    }
    if (r->weight < 0.0f) {
        float worth = r->weight * settings->pickup_detour_widths;
        for (int c = 0; c < KWIT_CANDIDATES; c++) {
            costs[c] += worth * kwit_clampf(-room[c] / GRAZE_WIDTHS, 0.0f, 1.0f);
        }
        return;
    }
    float margin = r->margin * per_width;
    float clearance_cost = settings->clearance_cost, contact_cost = settings->contact_cost;
    for (int c = 0; c < KWIT_CANDIDATES; c++) {
        float overlap = kwit_maxf(-room[c], 0.0f);
        float contact = kwit_minf(overlap / GRAZE_WIDTHS, 1.0f) + DEPTH_COST * overlap;
        costs[c] += r->weight * (clearance_cost * kwit_maxf(margin - room[c], 0.0f) + contact_cost * contact);
    }
}

static float edge_cost(const kwit_settings *settings, const kwit_station *station, int side) {
    return station->edge[side] == KWIT_EDGE_DROP ? settings->drop_cost : settings->edge_cost;
}

static void measure_road(choice *c, kwit_lane base) {
    const kwit_view *view = c->view;
    float here = view->perception->motion.distance;
    float ahead = here + view->settings->lane_preview_seconds * kwit_road_speed(view);
    c->ahead = kwit_section_at(view, base, ahead);
    for (int i = 0; i < KWIT_SECTION_LANES; i++) {
        float lane = (float)(i - KWIT_SECTION_BASE);
        c->overspeed.offsets[i] = view->self->speed / kwit_lane_limit(view, base, lane, here);
    }
    /* A change of lane takes grip, and under braking there is none to spare. */
    float braking =
        kwit_rampf(view->self->speed / kwit_lane_limit(view, base, c->present, ahead), 1.0f, HARD_BRAKING);
    c->change_cost = view->settings->lane_change_cost + braking * view->settings->braking_change_cost;
    const kwit_station *station = kwit_station_at(view, ahead);
    c->edge.offsets[0] = edge_cost(view->settings, station, KWIT_RIGHT);
    c->edge.offsets[KWIT_SECTION_LANES - 1] = edge_cost(view->settings, station, KWIT_LEFT);
}

static void weigh(const choice *choosing, const float *restrict lanes, candidate_costs costs) {
    const kwit_settings *settings = choosing->view->settings;
    float per_width = 1.0f / choosing->view->self->width;
    mixes m;
    for (int i = 0; i < KWIT_SECTION_LANES; i++) {
        for (int c = 0; c < KWIT_CANDIDATES; c++) {
            m.shares[i][c] = kwit_maxf(1.0f - fabsf(lanes[c] - (float)(i - KWIT_SECTION_BASE)), 0.0f);
        }
    }
    float ahead[KWIT_CANDIDATES], overspeed[KWIT_CANDIDATES];
    mix(&m, &choosing->ahead, ahead);
    mix(&m, &choosing->overspeed, overspeed);
    mix(&m, &choosing->edge, costs[KWIT_TERM_EDGE]);
    /* Copies, since the compiler cannot know that writing a cost changes none of these. */
    float wish = choosing->wish, present = choosing->present;
    float change_cost = choosing->change_cost, hysteresis = settings->lane_hysteresis;
    float overspeed_cost = settings->overspeed_cost;
    float wished = kwit_section_offset(&choosing->ahead, wish);
    float held = kwit_section_offset(&choosing->ahead, present);
    for (int c = 0; c < KWIT_CANDIDATES; c++) {
        float change = fabsf(ahead[c] - held) * per_width + fabsf(lanes[c] - present);
        costs[KWIT_TERM_WISH][c] = fabsf(ahead[c] - wished) * per_width + fabsf(lanes[c] - wish);
        costs[KWIT_TERM_CHANGE][c] = change_cost * change + (lanes[c] != present ? hysteresis : 0.0f);
        costs[KWIT_TERM_SPEED][c] = overspeed_cost * kwit_maxf(overspeed[c] - 1.0f, 0.0f);
        costs[KWIT_TERM_RIVALS][c] = 0.0f;
        costs[KWIT_TERM_HAZARDS][c] = 0.0f;
    }
    for (int32_t i = 0; i < choosing->repellers->count; i++) {
        const kwit_repeller *r = &choosing->repellers->list[i];
        if (r->weight != 0.0f) {
            repel(settings, &m, r, per_width, costs[r->rival ? KWIT_TERM_RIVALS : KWIT_TERM_HAZARDS]);
        }
    }
}

static float cheapest(const choice *choosing, const float *lanes, candidate_costs costs) {
    weigh(choosing, lanes, costs);
    float total[KWIT_CANDIDATES] = {0};
    for (int term = 0; term < KWIT_TERM_COUNT; term++) {
        for (int c = 0; c < KWIT_CANDIDATES; c++) {
            total[c] += costs[term][c];
        }
    }
    int best = 0;
    for (int c = 1; c < KWIT_CANDIDATES; c++) {
        best = total[c] < total[best] ? c : best;
    }
    return lanes[best];
}

static float search(const choice *choosing, kwit_lane_costs *weighed) {
    memcpy(weighed->lanes, COARSE_LANES, sizeof COARSE_LANES);
    weighed->lanes[KWIT_CANDIDATES - 3] = choosing->wish;
    weighed->lanes[KWIT_CANDIDATES - 2] = choosing->present;
    weighed->lanes[KWIT_CANDIDATES - 1] = 0.5f * (choosing->present + choosing->wish);
    weighed->count = KWIT_CANDIDATES;
    float coarse = cheapest(choosing, weighed->lanes, weighed->costs);

    /* The nearest first, since the first of equals wins. */
    float lanes[KWIT_CANDIDATES];
    for (int c = 0; c < KWIT_CANDIDATES; c++) {
        int steps = c % 2 ? (c + 1) / 2 : -c / 2;
        lanes[c] = kwit_clampf(coarse + FINE_STEP * (float)steps, -KWIT_EDGE_LANE, KWIT_EDGE_LANE);
    }
    candidate_costs costs;
    return cheapest(choosing, lanes, costs);
}

static bool wish_is_clear(const kwit_view *view, const kwit_intent *intent, const kwit_repellers *repellers,
                          float wish, float present) {
    for (const kwit_repeller *r = repellers->list; r < repellers->list + repellers->count; r++) {
        if (r->weight < 0.0f || (r->weight > 0.0f && kwit_room_in_lane(r, r->side, wish) < r->margin)) {
            return false;
        }
    }
    float distance = view->perception->motion.distance;
    return wish == present || view->self->speed <= kwit_lane_limit(view, intent->base, wish, distance);
}

/* Why the lane chosen is not the one wished for: each thing that it does better by. */
static uint32_t reflexes_behind(const kwit_repellers *repellers, float wish, float chosen) {
    uint32_t reflexes = 0;
    bool explained = false;
    for (const kwit_repeller *r = repellers->list; r < repellers->list + repellers->count; r++) {
        if (r->weight == 0.0f) {
            continue;
        }
        float on_wish = kwit_room_in_lane(r, r->side, wish);
        float on_chosen = kwit_room_in_lane(r, r->side, chosen);
        bool avoids = r->weight > 0.0f && on_wish < r->margin && on_chosen > on_wish;
        bool collects = r->weight < 0.0f && on_chosen < 0.0f && on_chosen < on_wish;
        if (avoids || collects) {
            reflexes |= r->reflex;
            explained = true;
        }
    }
    return explained ? reflexes : KWIT_REFLEX_HOLDS_LANE;
}

static void note_what_remains(const kwit_view *view, const kwit_repellers *repellers, kwit_path *path) {
    path->stop_gap = INFINITY;
    memset(path->planned_room, 0, sizeof path->planned_room);
    for (const kwit_repeller *r = repellers->list; r < repellers->list + repellers->count; r++) {
        float room = kwit_room_in_lane(r, 0.0f, path->lane);
        if (r->rival) {
            path->planned_room[r->rival - view->perception->neighbours] = room;
        } else if (room < 0.0f && r->seen->hazard->kind == KWIT_HAZARD_SOLID && r->seen->gap > 0.0f) {
            float gap = r->seen->gap - r->seen->hazard->radius - 0.5f * view->self->length;
            path->stop_gap = kwit_minf(path->stop_gap, gap);
        }
    }
}

/* The lane wished for, as far as it leaves the racers at our sides a line of their own. */
static float shared_lane(const kwit_repellers *repellers, float wish) {
    if (repellers->least_lane > repellers->most_lane) {
        return 0.5f * (repellers->least_lane + repellers->most_lane);
    }
    return kwit_clampf(wish, repellers->least_lane, repellers->most_lane);
}

void kwit_avoid_choose_lane(const kwit_view *view, const kwit_intent *intent,
                            const kwit_seen_hazard *remembered, int32_t remembered_count, kwit_path *path,
                            kwit_lane_costs *weighed) {
    kwit_repellers repellers;
    kwit_repellers_gather(view, intent, path->lane, remembered, remembered_count, &repellers);
    path->base = intent->base;
    weighed->count = 0;
    float wish = shared_lane(&repellers, intent->lane);
    if (wish_is_clear(view, intent, &repellers, wish, path->lane)) {
        path->lane = wish;
    } else {
        choice choosing = {.view = view, .repellers = &repellers, .wish = wish, .present = path->lane};
        measure_road(&choosing, intent->base);
        path->lane = search(&choosing, weighed);
    }
    KWIT_ASSERT(fabsf(path->lane) <= KWIT_EDGE_LANE);
    path->lane_reflexes = path->lane == wish ? 0 : reflexes_behind(&repellers, wish, path->lane);
    if (wish != intent->lane && !intent->pulled_out) {
        path->lane_reflexes |= KWIT_REFLEX_GIVES_ROOM;
    }
    note_what_remains(view, &repellers, path);
}
