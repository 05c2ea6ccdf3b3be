#include "perceive/lookahead.h"

#include "base/random.h"
#include "perceive/rollout.h"

#define LEAST_LANE 0.15f /* of a blind plan */
#define NUDGE_LANES 0.2f /* the most by which a plan is varied */
#define LIKELY 0.5f      /* chance that a box is still there, for a plan to go for it */
enum {
    LEAST_ROLLOUTS = 3, /* staying, the best plan so far and a new one */
    MOST_ROLLOUTS = 64, /* the setting's own limit, held here against a forged snapshot */
    COVER_STEPS = 5,    /* for which covering holds its lane */
    LEAST_STEPS = 3,    /* of a plan; in fewer the racer would not even reach its lane */
    /* A plan is back on the line by the horizon. One that ended on the inside of a bend would be credited
     * with the shorter way, and never pay for the slower exit. */
    MOST_STEPS = KWIT_SCENARIO_STEPS - 3,
};

/* Through a box on that side, from the `pick`th thing on; no plan if there is none. */
static kwit_macro_plan aim_at_a_box(const kwit_scenario *scenario, float side, int32_t pick) {
    for (int32_t i = 0; i < scenario->thing_count; i++) {
        const kwit_thing *thing = &scenario->things[(pick + i) % scenario->thing_count];
        float lane = kwit_section_lane(&thing->section, thing->offset);
        if (thing->is_box && thing->chance > LIKELY && side * lane > 0.0f) {
            float steps = thing->gap / (kwit_road_speed(scenario->view) * KWIT_FORECAST_STEP);
            return (kwit_macro_plan){kwit_clampf(lane, -1.0f, 1.0f), 1 + (int32_t)steps};
        }
    }
    return (kwit_macro_plan){0};
}

/* 1 for the left and -1 for the right. A macro that has no side draws one, or 0 for the racing line. */
static float side_of(kwit_macro macro, uint64_t bits) {
    switch (macro) {
    case KWIT_MACRO_LEFT:
        return 1.0f;
    case KWIT_MACRO_RIGHT:
        return -1.0f;
    default:
        return (float)(bits % 3) - 1.0f;
    }
}

/* A third of the new plans go for a box, a third vary the best so far, and the rest are blind. */
static kwit_macro_plan draw_plan(const kwit_scenario *scenario, kwit_macro macro, kwit_macro_plan best,
                                 uint32_t turn) {
    const kwit_view *view = scenario->view;
    uint64_t bits = kwit_draw_bits(view->world->seed, view->self->id, KWIT_DRAW_PLAN, turn);
    int32_t manner = (uint8_t)bits % 3, pick = (uint8_t)(bits >> 8);
    float unit = (float)(uint8_t)(bits >> 16) / UINT8_MAX;
    int32_t steps = LEAST_STEPS + (uint8_t)(bits >> 24) % (MOST_STEPS - LEAST_STEPS + 1);
    float side = side_of(macro, bits >> 32);
    kwit_macro_plan aimed = manner == 0 ? aim_at_a_box(scenario, side, pick) : (kwit_macro_plan){0};
    if (aimed.steps > 0) {
        return aimed;
    }
    if (manner == 1 && side * best.lane > 0.0f) {
        float amount = side * best.lane + NUDGE_LANES * (2.0f * unit - 1.0f);
        return (kwit_macro_plan){side * kwit_clampf(amount, 0.0f, 1.0f), pick % 2 ? steps : best.steps};
    }
    return (kwit_macro_plan){side * kwit_lerpf(LEAST_LANE, 1.0f, unit), steps};
}

static bool applies(const kwit_trial *trial, kwit_macro macro) {
    const kwit_scenario *p = &trial->scenario;
    switch (macro) {
    case KWIT_MACRO_BOOST:
        return trial->boost != NULL;
    case KWIT_MACRO_COVER:
        return p->course_count > 0 && p->courses[p->course_count - 1].rival->gap < 0.0f;
    case KWIT_MACRO_CLEAR:
        return p->course_count > 0 && p->view->world->track->ribbon_count > 1;
    default:
        return p->thing_count > 0 ||
               (p->course_count > 0 && p->courses[0].rival->gap > -p->courses[0].rival->reach_along);
    }
}

/* Returns the rollouts spent. At a macro's `first` turn of a decision, its best plan so far is played again
 * from the present. At every turn, a new one challenges it. */
static int32_t take_turn(const kwit_trial *trial, kwit_lookahead *lookahead, kwit_macro macro, float staying,
                         bool first) {
    const kwit_view *view = trial->scenario.view;
    kwit_macro_plan *plan = &lookahead->plans[macro];
    float *gain = &lookahead->gains[macro];
    if (!applies(trial, macro)) {
        *plan = (kwit_macro_plan){0};
        *gain = 0.0f;
        return 0;
    }
    if (macro == KWIT_MACRO_COVER || macro == KWIT_MACRO_CLEAR) { /* each has one plan only */
        if (first) {
            float cover =
                view->settings->cover_lane * kwit_inside_side(view, view->perception->motion.distance);
            *plan = (kwit_macro_plan){macro == KWIT_MACRO_COVER ? cover : 0.0f, COVER_STEPS};
            *gain = kwit_roll_out(trial, macro, *plan) - staying;
        }
        return first;
    }
    bool replays = first && plan->steps > 0;
    if (first) {
        *gain = replays ? kwit_roll_out(trial, macro, *plan) - staying : -INFINITY;
    }
    kwit_macro_plan challenger = draw_plan(&trial->scenario, macro, *plan, lookahead->turn);
    float challenge = kwit_roll_out(trial, macro, challenger) - staying;
    if (!(challenge <= *gain)) {
        *plan = challenger;
        *gain = challenge;
    }
    return 1 + replays;
}

void kwit_lookahead_advance(const kwit_view *view, kwit_lookahead *lookahead) {
    int32_t rollouts = (int32_t)kwit_clampf(view->settings->rollouts, 0.0f, MOST_ROLLOUTS);
    kwit_trial trial;
    bool searches = rollouts >= LEAST_ROLLOUTS;
    if (searches) {
        kwit_trial_open(&trial, view);
        searches = trial.boost || trial.scenario.course_count > 0 || trial.scenario.thing_count > 0;
    }
    if (!searches) {
        *lookahead = (kwit_lookahead){.turn = lookahead->turn};
        return;
    }
    float staying = kwit_roll_out(&trial, KWIT_MACRO_LEFT, (kwit_macro_plan){0});
    int32_t left = rollouts - 1;
    for (int32_t turns = 0; left >= 2 && turns < rollouts * KWIT_MACRO_COUNT; turns++) {
        kwit_macro macro = (kwit_macro)(++lookahead->turn % KWIT_MACRO_COUNT);
        left -= take_turn(&trial, lookahead, macro, staying, turns < KWIT_MACRO_COUNT);
    }
}
