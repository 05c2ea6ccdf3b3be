#include "world/foresight.h"

#include "base/random.h"
#include "world/items.h"

#define CAST_SECONDS 1.6f     /* rivals further off than this play no part */
#define LANE_KEPT 0.55f       /* share of the way to a new lane that is still to go after a step */
#define RIVAL_LANE_KEPT 0.88f /* the same for a rival's drift back to the racing line */
#define ROOM_WIDTHS 0.35f     /* between two racers, for one to get by */
#define FOLLOW_LENGTHS 1.1f   /* from nose to tail when following */
#define BEATEN_PACE                                                                                          \
    0.93f                 /* of a rival's speed, when it leads by a nose and the road is too narrow for two  \
                           */
#define EXIT_SECONDS 0.6f /* for which the speed at the horizon goes on counting */
#define HELD_UP_SECONDS                                                                                      \
    5.0f /* for which a slower racer that is still ahead at the horizon goes on costing                      \
          */
#define COVER_LANE 0.6f
enum {
    STEPS = 10
};

/* Where the rivals will be after each step, whatever we do; only one that we hold up changes its course. */
typedef struct cast {
    int32_t count;
    const kwit_neighbour *who[KWIT_NEIGHBOURS];
    float at[STEPS][KWIT_NEIGHBOURS], offset[STEPS][KWIT_NEIGHBOURS], speed[STEPS][KWIT_NEIGHBOURS];
} cast;

static float lane_offset(const kwit_view *view, float at, float lane) {
    int32_t index = kwit_strip_cursor(view->strip, view->outlook->motion.distance + at).index;
    float line = view->laid->lanes[KWIT_LANE_RACING][index].offset;
    return kwit_lerpf(line, view->laid->lanes[lane > 0.0f ? KWIT_LANE_LEFT : KWIT_LANE_RIGHT][index].offset,
                      fabsf(lane));
}

static bool share_a_lane(const kwit_view *view, const kwit_neighbour *rival, float a, float b) {
    return fabsf(a - b) < rival->reach_across + ROOM_WIDTHS * view->self->width;
}

static void hold_behind(const kwit_view *view, kwit_runner *runner, float before, float their_at,
                        float their_speed) {
    float most = kwit_maxf(their_at - (1.0f + FOLLOW_LENGTHS) * view->self->length, before);
    if (runner->at > most) {
        runner->at = most;
        runner->speed = kwit_minf(runner->speed, their_speed);
    }
}

/* The furthest ahead runs first, so that each can be held up by those before it. */
static void add_to_cast(const kwit_view *view, cast *c, const kwit_neighbour *rival) {
    if (!rival->same_road || fabsf(rival->gap) > CAST_SECONDS * kwit_pace_of(view)) {
        return;
    }
    int32_t self = c->count++;
    c->who[self] = rival;
    kwit_runner runner = kwit_runner_rival(view, rival);
    float stray = rival->offset - lane_offset(view, rival->gap, 0.0f);
    for (int step = 0; step < STEPS; step++) {
        float before = runner.at;
        kwit_runner_step(view, &runner, 0.0f);
        stray *= RIVAL_LANE_KEPT;
        for (int32_t other = 0; other < self; other++) {
            float their_stray = c->offset[step][other] - lane_offset(view, c->at[step][other], 0.0f);
            if (c->who[other]->gap > rival->gap + rival->reach_along &&
                share_a_lane(view, rival, stray, their_stray)) {
                hold_behind(view, &runner, before, c->at[step][other], c->speed[step][other]);
            }
        }
        c->at[step][self] = runner.at;
        c->speed[step][self] = runner.speed;
        c->offset[step][self] = lane_offset(view, runner.at, 0.0f) + stray;
    }
}

static void gather_cast(const kwit_view *view, cast *c) {
    const kwit_outlook *outlook = view->outlook;
    c->count = 0;
    for (int32_t i = outlook->neighbour_count - 1; i >= 0; i--) {
        if (outlook->neighbours[i].gap > 0.0f) {
            add_to_cast(view, c, &outlook->neighbours[i]);
        }
    }
    for (int32_t i = 0; i < outlook->neighbour_count; i++) {
        if (outlook->neighbours[i].gap <= 0.0f) {
            add_to_cast(view, c, &outlook->neighbours[i]);
        }
    }
}

typedef struct search {
    const kwit_view *view;
    const kwit_item *boost;
    kwit_foresight_terms terms;
    float usual_speed; /* m/s over a lap, which turns metres into seconds */
    cast cast;
} search;

static void meet_traffic(const search *s, int step, kwit_runner *runner, float before, float stray,
                         float lane) {
    const kwit_view *view = s->view;
    const cast *c = &s->cast;
    for (int32_t i = 0; i < c->count; i++) {
        const kwit_neighbour *rival = c->who[i];
        float lead = (step > 0 ? c->at[step - 1][i] : rival->gap) - before;
        float next_lead = c->at[step][i] - runner->at;
        if (lead < 0.0f || next_lead > (1.0f + FOLLOW_LENGTHS) * view->self->length) {
            continue;
        }
        /* Compared where the rival is, since both paths bend with the road. */
        if (!share_a_lane(view, rival, lane_offset(view, c->at[step][i], lane) + stray, c->offset[step][i])) {
            continue;
        }
        if (lead > rival->reach_along) {
            hold_behind(view, runner, before, c->at[step][i], c->speed[step][i]);
        } else {
            runner->speed = kwit_minf(runner->speed, BEATEN_PACE * c->speed[step][i]);
            runner->at = kwit_minf(runner->at, c->at[step][i] - lead);
        }
    }
}

/* Seconds' worth of ground covered and places held. */
static float roll_out(const search *s, kwit_macro macro, kwit_macro_plan plan) {
    const kwit_view *view = s->view;
    kwit_runner runner = kwit_runner_self(view, s->terms.pace);
    if (macro == KWIT_MACRO_BOOST) {
        runner.factor = kwit_maxf(runner.factor, s->boost->boost);
        runner.factor_seconds = s->boost->duration;
    }
    float lane = plan.lane;
    float stray = view->outlook->motion.offset - lane_offset(view, 0.0f, lane);
    for (int step = 0; step < STEPS; step++) {
        lane *= (float)step * KWIT_FORECAST_STEP < plan.seconds ? 1.0f : LANE_KEPT;
        stray *= step == 0 ? 0.85f : LANE_KEPT;
        float before = runner.at;
        kwit_runner_step(view, &runner, lane);
        if (macro != KWIT_MACRO_CLEAR) {
            meet_traffic(s, step, &runner, before, stray, lane);
        }
    }
    float places = 0.0f;
    for (int32_t i = 0; i < s->cast.count; i++) {
        bool held = macro == KWIT_MACRO_COVER && s->cast.who[i]->gap < -s->cast.who[i]->reach_along;
        float ahead =
            kwit_rampf(runner.at - s->cast.at[STEPS - 1][i], -view->self->length, view->self->length);
        float slowness = kwit_slowness(view, s->cast.who[i], s->terms.pace);
        places += (held ? 1.0f : ahead) *
                  (s->terms.place_seconds + HELD_UP_SECONDS * kwit_clampf(slowness, 0.0f, 0.25f));
    }
    return (runner.at + EXIT_SECONDS * runner.speed) / s->usual_speed + places;
}

static kwit_macro_plan draw_plan(const kwit_view *view, kwit_macro macro, uint32_t turn) {
    uint64_t bits = kwit_draw_bits(view->world->seed, view->self->id, KWIT_DRAW_PLAN, turn);
    float amount = 0.2f * (float)(1 + bits % 5);
    float seconds = KWIT_FORECAST_STEP * (float)(4 + (bits >> 8) % (STEPS - 3));
    float side = macro == KWIT_MACRO_LEFT    ? 1.0f
                 : macro == KWIT_MACRO_RIGHT ? -1.0f
                                             : (float)((bits >> 16) % 3) - 1.0f;
    return (kwit_macro_plan){side * amount, seconds};
}

/* Returns the rollouts spent. The best plan so far is tried again from the present, against a new one. */
static int32_t take_up(const search *s, kwit_foresight *foresight, kwit_macro macro, float staying) {
    const kwit_view *view = s->view;
    kwit_macro_plan *plan = &foresight->plans[macro];
    bool attacked = s->cast.count > 0 && s->cast.who[s->cast.count - 1]->gap < 0.0f;
    bool applies = macro == KWIT_MACRO_BOOST   ? s->boost != NULL
                   : macro == KWIT_MACRO_COVER ? attacked
                   : macro == KWIT_MACRO_CLEAR
                       ? s->cast.count > 0 && view->world->track->ribbon_count > 1
                       : s->cast.count > 0 && s->cast.who[0]->gap > -s->cast.who[0]->reach_along;
    if (!applies) {
        foresight->gains[macro] = 0.0f;
        return 0;
    }
    if (macro == KWIT_MACRO_COVER || macro == KWIT_MACRO_CLEAR) {
        float lane = macro == KWIT_MACRO_COVER
                         ? COVER_LANE * kwit_inside_side(view, view->outlook->motion.distance)
                         : 0.0f;
        *plan = (kwit_macro_plan){lane, 5.0f * KWIT_FORECAST_STEP};
        foresight->gains[macro] = roll_out(s, macro, *plan) - staying;
        return 1;
    }
    kwit_macro_plan rival_plan = draw_plan(view, macro, foresight->turn);
    float challenger = roll_out(s, macro, rival_plan);
    float holder = plan->seconds > 0.0f ? roll_out(s, macro, *plan) : -INFINITY;
    *plan = challenger > holder ? rival_plan : *plan;
    foresight->gains[macro] = kwit_maxf(challenger, holder) - staying;
    return 2;
}

void kwit_foresight_advance(const kwit_view *view, kwit_foresight *foresight, kwit_foresight_terms terms) {
    search s;
    s.view = view;
    s.terms = terms;
    const kwit_strip *main = kwit_main_strip(view->world);
    s.usual_speed = main->length / view->line->routes[0].lanes[KWIT_LANE_RACING][main->count].time;
    int32_t slot = kwit_first_slot(view->world, view->self, kwit_item_boosts);
    s.boost = slot < 0 ? NULL : kwit_item_in(view->world, view->self, slot);
    s.cast.count = 0;
    if (terms.rollouts >= 3) {
        gather_cast(view, &s.cast);
    }
    if (terms.rollouts < 3 || (s.cast.count == 0 && !s.boost)) {
        *foresight = (kwit_foresight){.turn = foresight->turn};
        return;
    }
    float staying = roll_out(&s, KWIT_MACRO_LEFT, (kwit_macro_plan){0});
    int32_t left = terms.rollouts - 1;
    for (int tried = 0; left >= 2 && tried < 4 * KWIT_MACRO_COUNT; tried++) {
        foresight->turn++;
        left -= take_up(&s, foresight, (kwit_macro)(foresight->turn % KWIT_MACRO_COUNT), staying);
    }
}
