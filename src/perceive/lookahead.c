#include "perceive/lookahead.h"

#include "base/random.h"

#define COVER_LANE 0.6f
#define LEAST_LANE 0.15f /* of a blind plan */
#define NUDGE_LANES 0.2f /* the most by which a plan is varied */
enum {
    LEAST_ROLLOUTS = 3, /* staying, the best plan so far and a new one */
    COVER_STEPS = 5,
    LEAST_STEPS = 3,
    /* A plan is back on the line by the horizon. One that ended on the inside of a bend would be credited
     * with the shorter way, and never pay for the slower exit. */
    MOST_STEPS = KWIT_PROSPECT_STEPS - 3,
};

/* Through a box on that side, from the `pick`th thing on; no plan if there is none. */
static kwit_macro_plan aim_at_a_box(const kwit_prospect *prospect, float side, int32_t pick) {
    for (int32_t i = 0; i < prospect->thing_count; i++) {
        const kwit_thing *thing = &prospect->things[(pick + i) % prospect->thing_count];
        float lane = kwit_section_lane(&thing->section, thing->offset);
        if (thing->is_box && thing->chance > 0.5f && side * lane > 0.0f) {
            float steps = thing->gap / (kwit_road_speed(prospect->view) * KWIT_FORECAST_STEP);
            return (kwit_macro_plan){kwit_clampf(lane, -1.0f, 1.0f), 1 + (int32_t)steps};
        }
    }
    return (kwit_macro_plan){0};
}

/* A third of the new plans go for a box, a third vary the best so far, and the rest are blind. */
static kwit_macro_plan draw_plan(const kwit_prospect *prospect, kwit_macro macro, kwit_macro_plan best,
                                 uint32_t turn) {
    const kwit_view *view = prospect->view;
    uint64_t bits = kwit_draw_bits(view->world->seed, view->self->id, KWIT_DRAW_PLAN, turn);
    int32_t manner = (uint8_t)bits % 3, pick = (uint8_t)(bits >> 8);
    float unit = (float)(uint8_t)(bits >> 16) / UINT8_MAX;
    int32_t steps = LEAST_STEPS + (uint8_t)(bits >> 24) % (MOST_STEPS - LEAST_STEPS + 1);
    float side = macro == KWIT_MACRO_LEFT    ? 1.0f
                 : macro == KWIT_MACRO_RIGHT ? -1.0f
                                             : (float)((bits >> 32) % 3) - 1.0f;
    kwit_macro_plan aimed = manner == 0 ? aim_at_a_box(prospect, side, pick) : (kwit_macro_plan){0};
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
    const kwit_prospect *p = &trial->prospect;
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
static int32_t take_turn(const kwit_trial *trial, kwit_foresight *foresight, kwit_macro macro, float staying,
                         bool first) {
    const kwit_view *view = trial->prospect.view;
    kwit_macro_plan *plan = &foresight->plans[macro];
    float *gain = &foresight->gains[macro];
    if (!applies(trial, macro)) {
        *plan = (kwit_macro_plan){0};
        *gain = 0.0f;
        return 0;
    }
    if (macro == KWIT_MACRO_COVER || macro == KWIT_MACRO_CLEAR) { /* each has one plan only */
        if (first) {
            float cover = COVER_LANE * kwit_inside_side(view, view->outlook->motion.distance);
            *plan = (kwit_macro_plan){macro == KWIT_MACRO_COVER ? cover : 0.0f, COVER_STEPS};
            *gain = kwit_roll_out(trial, macro, *plan) - staying;
        }
        return first;
    }
    bool replays = first && plan->steps > 0;
    if (first) {
        *gain = replays ? kwit_roll_out(trial, macro, *plan) - staying : -INFINITY;
    }
    kwit_macro_plan challenger = draw_plan(&trial->prospect, macro, *plan, foresight->turn);
    float challenge = kwit_roll_out(trial, macro, challenger) - staying;
    if (!(challenge <= *gain)) {
        *plan = challenger;
        *gain = challenge;
    }
    return 1 + replays;
}

void kwit_foresight_advance(const kwit_view *view, const kwit_sightings *sightings, kwit_foresight *foresight,
                            const kwit_foresight_terms *terms) {
    kwit_trial trial;
    bool searches = terms->rollouts >= LEAST_ROLLOUTS;
    if (searches) {
        kwit_prospect_make(&trial.prospect, view, sightings, terms->premises);
        trial.stakes = terms->stakes;
        kwit_trial_open(&trial, terms->lane, terms->closing_rate);
        searches = trial.boost || trial.prospect.course_count > 0 || trial.prospect.thing_count > 0;
    }
    if (!searches) {
        *foresight = (kwit_foresight){.turn = foresight->turn};
        return;
    }
    float staying = kwit_roll_out(&trial, KWIT_MACRO_LEFT, (kwit_macro_plan){0});
    int32_t left = terms->rollouts - 1;
    for (int32_t turns = 0; left >= 2 && turns < terms->rollouts * KWIT_MACRO_COUNT; turns++) {
        kwit_macro macro = (kwit_macro)(++foresight->turn % KWIT_MACRO_COUNT);
        left -= take_turn(&trial, foresight, macro, staying, turns < KWIT_MACRO_COUNT);
    }
}
