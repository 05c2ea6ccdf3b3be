/* Costs are counted in vehicle widths of straying from the wished-for lane. */
#include "drive/avoid/field.h"

#include "drive/control/wheel.h"

#include <string.h>

#define URGENT_SECONDS 1.3f   /* what is nearer than this repels in full */
#define HORIZON_SECONDS 2.6f  /* and what is further off not at all */
#define PASS_SECONDS 0.9f     /* a pass aims to be clear of its target by then, even when not closing */
#define WISH_SECONDS 0.7f     /* lanes are compared this far ahead */
#define CHANGE_COST 0.35f     /* under 1, or a lane once left would never be regained */
#define STEADY_COST 0.25f     /* for any change at all, so that the wheel is not worked for a trifle */
#define MARGIN_COST 4.0f      /* for each width inside the clearance */
#define TOUCH_COST 12.0f      /* for contact, and again for each width of it */
#define OVERSPEED_COST 120.0f /* for a lane whose limit is exceeded by 100% */
#define WALL_COST 0.5f        /* of an edge lane */
#define DROP_COST 3.0f
#define PICKUP_WIDTHS 3.0f /* a pick-up of strength 1 is worth a detour of this much */
#define FINE_STEP (1.0f / 30.0f)

const char *const kwit_field_term_names[KWIT_TERM_COUNT] = {"wish",    "change", "rivals",
                                                            "hazards", "speed",  "edge"};

/* The last three places are for the wish, the present lane and the one half-way between. */
static const float coarse_lanes[KWIT_CANDIDATES] = {0.0f, 0.25f, -0.25f, 0.5f,  -0.5f, 0.75f, -0.75f,
                                                    1.0f, -1.0f, 1.5f,   -1.5f, 2.0f,  -2.0f};

/* Something to keep clear of, seen at the start and the end of the time that we spend beside it. */
typedef struct repeller {
    kwit_section beside[2]; /* our offset less its own, for each lane */
    float touch;            /* m between centres at contact */
    float margin;           /* m wanted on top of that */
    float weight;           /* negative attracts */
    float side;             /* the side that we must keep to, or 0 for either */
    kwit_field_term term;
} repeller;

typedef struct field {
    const kwit_view *view;
    kwit_driver *driver;
    kwit_section here;
    float sideways; /* m/s across the road */
    float rate;     /* 1/s at which the wheel closes on a lane */
    int32_t count;
    repeller repellers[KWIT_NEIGHBOURS + KWIT_SIGHTINGS];
    /* For each repeller, what it stands for: one of the two. */
    kwit_neighbour *neighbours[KWIT_NEIGHBOURS + KWIT_SIGHTINGS];
    const kwit_sighting *sightings[KWIT_NEIGHBOURS + KWIT_SIGHTINGS];
} field;

static void open_field(field *f, const kwit_view *view, kwit_driver *driver) {
    const kwit_motion *motion = &view->outlook->motion;
    f->view = view;
    f->driver = driver;
    f->here = kwit_section_at(view, driver->intent.base, motion->distance);
    kwit_lane_point lane = kwit_lane_at(view, driver->intent.base, driver->lane, motion->distance);
    f->sideways = motion->across - motion->along * lane.aside;
    f->rate = kwit_wheel_closing_rate(view);
    f->count = 0;
}

/* The wheel closes on a lane like a critically damped spring: an error e with rate r leaves
 * (e + (r + w e) t) exp(-w t). */
static kwit_section reach(const field *f, float seconds, float gap) {
    const kwit_view *view = f->view;
    const kwit_motion *motion = &view->outlook->motion;
    kwit_section there = kwit_section_at(view, f->driver->intent.base, motion->distance + gap);
    float x = f->rate * kwit_maxf(seconds - view->vehicle->steering_lag, 0.0f);
    float decay = kwit_decay(x);
    for (int i = 0; i < 5; i++) {
        float error = motion->offset - f->here.offsets[i];
        there.offsets[i] += (error * (1.0f + x) + f->sideways * seconds) * decay;
    }
    return there;
}

static kwit_section less(kwit_section section, float offset) {
    for (int i = 0; i < 5; i++) {
        section.offsets[i] -= offset;
    }
    return section;
}

static float urgency(float seconds) {
    return kwit_rampf(seconds, HORIZON_SECONDS, URGENT_SECONDS);
}

/* A rival that we are beside is taken to leave us the width of our vehicle, as most do. */
static float leaving_room(const field *f, const kwit_neighbour *rival, float side, float offset, float gap) {
    const kwit_station *station = kwit_station_at(f->view, f->view->outlook->motion.distance + gap);
    float most =
        station->width[side > 0.0f ? KWIT_LEFT : KWIT_RIGHT] - f->view->self->width - rival->reach_across;
    return side * kwit_minf(side * offset, kwit_maxf(most, side * rival->offset));
}

static void add_rival(field *f, kwit_neighbour *rival) {
    const kwit_view *view = f->view;
    const kwit_motion *motion = &view->outlook->motion;
    const kwit_intent *intent = &f->driver->intent;
    float pace = kwit_road_speed(view);
    float closing = kwit_signf(rival->gap) * (motion->along - rival->along);
    float between = fabsf(rival->gap) - rival->reach_along;
    float meeting = kwit_maxf(between, 0.0f) / kwit_maxf(closing, 0.01f * pace);
    float apart = motion->offset - rival->offset;
    bool level = between < 0.15f * view->self->length && kwit_is_beside(rival, apart);

    repeller r = {.touch = rival->reach_across,
                  .margin = f->driver->temper.clearance * view->self->width,
                  .weight = intent->care,
                  .term = KWIT_TERM_RIVALS};
    float start = kwit_maxf(meeting, 0.3f);
    if (level || (rival->gap < 0.0f && meeting < 0.5f && fabsf(apart) > rival->reach_across)) {
        r.side = kwit_side_of(view, rival, apart);
        start = 0.35f;
        level = true;
    } else if (rival->gap < 0.0f) {
        return;
    } else if (intent->pulled_out && rival->id == intent->pass_target) {
        r.side = intent->pass_side;
        r.weight = 1.0f;
        start = kwit_minf(start, kwit_maxf(PASS_SECONDS, between / (0.2f * pace)));
    } else {
        r.weight *= closing >= intent->go_round * pace ? urgency(meeting) : 0.0f;
        start = r.weight > 0.0f ? start : kwit_minf(start, PASS_SECONDS);
    }
    float beside = kwit_minf(2.0f * rival->reach_along / kwit_maxf(fabsf(closing), 0.01f * pace), 0.5f);
    for (int i = 0; i < 2; i++) {
        float seconds = start + (float)i * beside;
        float offset = kwit_predict_offset(view, rival, seconds);
        offset = level ? leaving_room(f, rival, r.side, offset, pace * seconds) : offset;
        /* Compared where the rival will be, since both paths bend with the road. */
        r.beside[i] = less(reach(f, seconds, rival->gap + rival->along * seconds), offset);
    }
    f->neighbours[f->count] = rival;
    f->sightings[f->count] = NULL;
    f->repellers[f->count++] = r;
}

static void add_hazard(field *f, const kwit_sighting *sighting) {
    const kwit_view *view = f->view;
    const kwit_hazard_state *hazard = sighting->hazard;
    float pace = kwit_road_speed(view);
    float closing = kwit_signf(sighting->gap) * (pace - sighting->along);
    float extent = hazard->radius + 0.5f * view->self->length;
    float between = fabsf(sighting->gap) - extent;
    if (between > kwit_maxf(closing, 0.0f) * HORIZON_SECONDS || hazard->target == view->self->id) {
        return;
    }
    closing = kwit_maxf(closing, 0.1f * pace);
    repeller r = {.touch = hazard->radius + 0.5f * view->self->width,
                  .margin = f->driver->temper.clearance * view->self->width,
                  .weight = hazard->strength * urgency(between / closing),
                  .term = KWIT_TERM_HAZARDS};
    r.weight *= hazard->kind == KWIT_HAZARD_PICKUP  ? -f->driver->temper.greed
                : hazard->kind == KWIT_HAZARD_SOLID ? 2.0f
                                                    : 1.0f;
    for (int i = 0; i < 2; i++) {
        /* A circle is widest at its middle, so both looks stay near that. */
        float seconds = kwit_maxf(fabsf(sighting->gap) + (i ? 0.5f : -0.5f) * extent, 0.0f) / closing;
        r.beside[i] = less(reach(f, seconds, pace * seconds), sighting->offset + sighting->across * seconds);
    }
    f->neighbours[f->count] = NULL;
    f->sightings[f->count] = sighting;
    f->repellers[f->count++] = r;
}

/* Candidates, as the shares by which each mixes the five lanes of a section. */
typedef struct mixes {
    float shares[5][KWIT_CANDIDATES];
} mixes;

static void mix(const mixes *m, const kwit_section *section, float *restrict out) {
    const float *k = section->offsets;
    for (int c = 0; c < KWIT_CANDIDATES; c++) {
        out[c] = m->shares[0][c] * k[0] + m->shares[1][c] * k[1] + m->shares[2][c] * k[2] +
                 m->shares[3][c] * k[3] + m->shares[4][c] * k[4];
    }
}

/* The least distance between centres over the time beside it; negative when on the wrong side. */
static float separation(float side, float first, float last) {
    float left = kwit_minf(first, last);
    float right = -kwit_maxf(first, last);
    return side > 0.0f ? left : side < 0.0f ? right : kwit_maxf(left, right);
}

static void repel(const mixes *m, const repeller *r, float per_width, float *restrict costs) {
    float first[KWIT_CANDIDATES], last[KWIT_CANDIDATES], room[KWIT_CANDIDATES];
    mix(m, &r->beside[0], first);
    mix(m, &r->beside[1], last);
    for (int c = 0; c < KWIT_CANDIDATES; c++) {
        room[c] = (separation(r->side, first[c], last[c]) - r->touch) * per_width;
    }
    if (r->weight < 0.0f) {
        for (int c = 0; c < KWIT_CANDIDATES; c++) {
            costs[c] += r->weight * PICKUP_WIDTHS * kwit_clampf(-4.0f * room[c], 0.0f, 1.0f);
        }
        return;
    }
    float margin = r->margin * per_width;
    for (int c = 0; c < KWIT_CANDIDATES; c++) {
        float contact = kwit_maxf(-room[c], 0.0f);
        costs[c] += r->weight * (MARGIN_COST * kwit_maxf(margin - room[c], 0.0f) +
                                 TOUCH_COST * (kwit_minf(4.0f * contact, 1.0f) + 0.25f * contact));
    }
}

/* What every candidate of a decision is measured against. */
typedef struct yardstick {
    kwit_section ahead;
    kwit_section overspeed; /* in place of offsets: our speed over each lane's limit */
    kwit_section edge;      /* and the cost of each lane's nearness to an edge */
} yardstick;

static yardstick measure_road(const field *f) {
    const kwit_view *view = f->view;
    const kwit_motion *motion = &view->outlook->motion;
    kwit_lane base = f->driver->intent.base;
    float ahead = motion->distance + WISH_SECONDS * kwit_road_speed(view);
    yardstick y = {.ahead = kwit_section_at(view, base, ahead)};
    for (int i = 0; i < 5; i++) {
        y.overspeed.offsets[i] =
            view->self->speed / kwit_lane_limit(view, base, (float)(i - 2), motion->distance);
    }
    const kwit_station *station = kwit_station_at(view, ahead);
    y.edge.offsets[0] = station->edge[KWIT_RIGHT] == KWIT_EDGE_DROP ? DROP_COST : WALL_COST;
    y.edge.offsets[4] = station->edge[KWIT_LEFT] == KWIT_EDGE_DROP ? DROP_COST : WALL_COST;
    return y;
}

static float cheapest(const field *f, const yardstick *y, const float *lanes,
                      float costs[KWIT_TERM_COUNT][KWIT_CANDIDATES]) {
    const kwit_driver *driver = f->driver;
    float per_width = 1.0f / f->view->self->width;
    mixes m;
    for (int i = 0; i < 5; i++) {
        for (int c = 0; c < KWIT_CANDIDATES; c++) {
            m.shares[i][c] = kwit_maxf(1.0f - fabsf(lanes[c] - (float)(i - 2)), 0.0f);
        }
    }
    float ahead[KWIT_CANDIDATES], overspeed[KWIT_CANDIDATES];
    mix(&m, &y->ahead, ahead);
    mix(&m, &y->overspeed, overspeed);
    mix(&m, &y->edge, costs[KWIT_TERM_EDGE]);
    float wish = driver->intent.lane;
    float present = driver->lane;
    float wished = kwit_section_offset(&y->ahead, wish);
    float held = kwit_section_offset(&y->ahead, present);
    for (int c = 0; c < KWIT_CANDIDATES; c++) {
        costs[KWIT_TERM_WISH][c] = fabsf(ahead[c] - wished) * per_width + fabsf(lanes[c] - wish);
        float change = fabsf(ahead[c] - held) * per_width + fabsf(lanes[c] - present);
        costs[KWIT_TERM_CHANGE][c] = CHANGE_COST * change + (lanes[c] != present ? STEADY_COST : 0.0f);
        costs[KWIT_TERM_SPEED][c] = OVERSPEED_COST * kwit_maxf(overspeed[c] - 1.0f, 0.0f);
        costs[KWIT_TERM_RIVALS][c] = 0.0f;
        costs[KWIT_TERM_HAZARDS][c] = 0.0f;
    }
    for (int32_t i = 0; i < f->count; i++) {
        if (f->repellers[i].weight != 0.0f) {
            repel(&m, &f->repellers[i], per_width, costs[f->repellers[i].term]);
        }
    }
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

static float room_in_lane(const repeller *r, float side, float lane) {
    return separation(side, kwit_section_offset(&r->beside[0], lane),
                      kwit_section_offset(&r->beside[1], lane)) -
           r->touch;
}

static bool wish_is_clear(const field *f) {
    float wish = f->driver->intent.lane;
    for (int32_t i = 0; i < f->count; i++) {
        const repeller *r = &f->repellers[i];
        if (r->weight < 0.0f || (r->weight > 0.0f && room_in_lane(r, r->side, wish) < r->margin)) {
            return false;
        }
    }
    const kwit_view *view = f->view;
    return wish == f->driver->lane || view->self->speed <= kwit_lane_limit(view, f->driver->intent.base, wish,
                                                                           view->outlook->motion.distance);
}

static float search(const field *f) {
    kwit_account *account = &f->driver->account;
    yardstick y = measure_road(f);
    memcpy(account->candidates, coarse_lanes, sizeof coarse_lanes);
    account->candidates[KWIT_CANDIDATES - 3] = f->driver->intent.lane;
    account->candidates[KWIT_CANDIDATES - 2] = f->driver->lane;
    account->candidates[KWIT_CANDIDATES - 1] = 0.5f * (f->driver->lane + f->driver->intent.lane);
    account->candidate_count = KWIT_CANDIDATES;
    float coarse = cheapest(f, &y, account->candidates, account->costs);

    float lanes[KWIT_CANDIDATES], costs[KWIT_TERM_COUNT][KWIT_CANDIDATES];
    for (int c = 0; c < KWIT_CANDIDATES; c++) {
        int steps = c % 2 ? (c + 1) / 2 : -c / 2;
        lanes[c] = kwit_clampf(coarse + FINE_STEP * (float)steps, -KWIT_EDGE_LANE, KWIT_EDGE_LANE);
    }
    return cheapest(f, &y, lanes, costs);
}

static void note_what_remains(const field *f) {
    kwit_driver *driver = f->driver;
    driver->stop_gap = INFINITY;
    for (int32_t i = 0; i < f->count; i++) {
        float room = room_in_lane(&f->repellers[i], 0.0f, driver->lane);
        const kwit_sighting *sighting = f->sightings[i];
        if (f->neighbours[i]) {
            f->neighbours[i]->planned_room = room;
        } else if (room < 0.0f && sighting->hazard->kind == KWIT_HAZARD_SOLID && sighting->gap > 0.0f) {
            float gap = sighting->gap - sighting->hazard->radius - 0.5f * f->view->self->length;
            driver->stop_gap = kwit_minf(driver->stop_gap, gap);
        }
    }
}

void kwit_field_choose(const kwit_view *view, kwit_driver *driver, const kwit_sightings *sightings) {
    field f;
    open_field(&f, view, driver);
    for (int32_t i = 0; i < view->outlook->neighbour_count; i++) {
        kwit_neighbour *rival = &view->outlook->neighbours[i];
        if (rival->close || (rival->same_road && rival->id == driver->intent.pass_target)) {
            add_rival(&f, rival);
        }
    }
    for (int32_t i = 0; i < sightings->count; i++) {
        add_hazard(&f, &sightings->list[i]);
    }
    driver->account.candidate_count = 0;
    driver->lane = wish_is_clear(&f) ? driver->intent.lane : search(&f);
    driver->account.reflexes = driver->lane != driver->intent.lane ? KWIT_REFLEX_SWERVES : 0;
    note_what_remains(&f);
}
