#include "perceive/rollout.h"

#include "perceive/items.h"
#include "perceive/lane_change.h"

#define EXIT_SECONDS 0.6f    /* for which the speed at the horizon goes on counting, and the tow */
#define MOST_SLOWNESS 0.25f  /* a rival that is slower still is soon passed */
#define SURE_SECONDS 1.2f    /* a thing counts in full when it is this near */
#define UNSURE_SECONDS 1.7f  /* and not at all while there is still this long to think */
#define PURSUIT_LENGTHS 3.0f /* a rival that ends up closer behind than this has a chance at our place */
#define BLOCKING_WIDTHS 1.5f /* of contact, within which we are in its way */
/* The path is only a guess, so a box must be hit squarely and a trap missed by a margin. As shares of the
 * distance between centres at contact: */
#define BOX_SURE 0.4f
#define BOX_MISSED 1.2f
#define TRAP_SURE 0.8f
#define TRAP_MISSED 1.6f

enum {
    STEPS = KWIT_SCENARIO_STEPS
};

/* Steering closes on a lane like a critically damped spring, as in drive/avoid/repellers.c. */
void kwit_trial_open(kwit_trial *trial, const kwit_view *view) {
    kwit_scenario_make(&trial->scenario, view);
    float lane = view->perception->last.lane;
    float closing_rate = kwit_closing_rate(view);
    const kwit_motion *motion = &view->perception->motion;
    const kwit_strip *main = kwit_main_strip(view->world);
    int32_t slot = kwit_first_slot(view->world, view->self, kwit_item_boosts);
    trial->boost = slot < 0 ? NULL : kwit_item_in(view->world, view->self, slot);
    trial->usual_speed = main->length / view->line->routes[0].lanes[KWIT_LANE_RACING][main->count].time;
    trial->here = kwit_section_at(view, KWIT_LANE_RACING, motion->distance);
    trial->sideways =
        motion->across - motion->along * kwit_lane_at(view, KWIT_LANE_RACING, lane, motion->distance).aside;
    for (int steps = 0; steps <= STEPS; steps++) {
        float seconds = (float)steps * KWIT_FORECAST_STEP;
        float x = closing_rate * kwit_maxf(seconds - kwit_lane_change_delay(view), 0.0f);
        trial->error_left[steps] = (1.0f + x) * kwit_decay(x);
        trial->drift_left[steps] = seconds * kwit_decay(x);
    }
}

/* Where a plan has the racer across the road: `share` of the way out to its lane, and `stray` m off that. */
typedef struct stance {
    float lane, share, stray;
} stance;

static stance stance_after(const kwit_trial *trial, kwit_macro_plan plan, int32_t steps) {
    float error =
        trial->scenario.view->perception->motion.offset - kwit_section_offset(&trial->here, plan.lane);
    int32_t returning = steps > plan.steps ? steps - kwit_maxi(plan.steps, 0) : 0;
    return (stance){plan.lane, trial->error_left[returning],
                    error * trial->error_left[steps] + trial->sideways * trial->drift_left[steps]};
}

static float offset_in(const kwit_section *section, stance at) {
    return kwit_lerpf(section->offsets[KWIT_SECTION_BASE], kwit_section_offset(section, at.lane), at.share) +
           at.stray;
}

typedef struct rollout {
    kwit_traffic_mass self;
    stance from, to;                 /* of the latest step */
    float box;                       /* the best chance of one, since a row gives no more */
    float hits;                      /* expected */
    float blocking[KWIT_NEIGHBOURS]; /* share of the time for which we are in each pursuer's way */
} rollout;

static bool pursues(const kwit_course *course) {
    return course->rival->gap < -course->rival->reach_along;
}

static void meet_rivals(const kwit_scenario *scenario, rollout *r) {
    for (int32_t i = 0; i < scenario->course_count; i++) {
        const kwit_course *course = &scenario->courses[i];
        const kwit_escapepoint *theirs = &course->after[r->self.steps - 1];
        /* Compared where the rival is, since both paths bend with the road. */
        float apart = offset_in(&theirs->section, r->to) - theirs->offset;
        if (!pursues(course)) {
            kwit_traffic_mass_meet(scenario, &r->self, course, apart);
        } else if (fabsf(apart) < BLOCKING_WIDTHS * course->rival->reach_across) {
            r->blocking[i] += 1.0f / STEPS;
        }
    }
}

static void meet_things(const kwit_scenario *scenario, rollout *r) {
    float before = r->self.before, after = r->self.mass.at;
    for (const kwit_thing *thing = scenario->things; thing < scenario->things + scenario->thing_count;
         thing++) {
        if (thing->gap <= before || thing->gap > after) {
            continue;
        }
        float offset = kwit_lerpf(offset_in(&thing->section, r->from), offset_in(&thing->section, r->to),
                                  (thing->gap - before) / (after - before));
        float miss = fabsf(offset - thing->offset) / thing->touch;
        float seconds = thing->gap / kwit_road_speed(scenario->view);
        float chance = thing->chance * kwit_rampf(seconds, UNSURE_SECONDS, SURE_SECONDS);
        if (thing->is_box) {
            r->box = kwit_maxf(r->box, chance * kwit_rampf(miss, BOX_MISSED, BOX_SURE));
        } else {
            r->hits += chance * kwit_rampf(miss, TRAP_MISSED, TRAP_SURE);
        }
    }
}

static float chance_to_lead(const kwit_scenario *scenario, const rollout *r, int32_t rival, bool covers) {
    const kwit_course *course = &scenario->courses[rival];
    float lead = (r->self.mass.at - course->after[STEPS - 1].at) / scenario->view->self->length;
    if (!pursues(course)) {
        return kwit_rampf(lead, -1.0f, 1.0f);
    }
    float clear = kwit_rampf(lead, 0.0f, PURSUIT_LENGTHS);
    return covers ? 1.0f
                  : kwit_lerpf(clear, 1.0f, scenario->view->settings->blocking_chance * r->blocking[rival]);
}

static float worth_of(const kwit_trial *trial, const rollout *r, bool covers) {
    const kwit_scenario *scenario = &trial->scenario;
    const kwit_settings *settings = scenario->view->settings;
    float worth = (r->self.mass.at + EXIT_SECONDS * r->self.mass.speed) / trial->usual_speed +
                  EXIT_SECONDS * r->self.tow * settings->tow_gain + r->box * settings->item_seconds -
                  r->hits * settings->hit_seconds;
    for (int32_t i = 0; i < scenario->course_count; i++) {
        float held_up =
            settings->held_up_seconds * kwit_clampf(scenario->courses[i].slowness, 0.0f, MOST_SLOWNESS);
        worth += chance_to_lead(scenario, r, i, covers) * (settings->place_seconds + held_up);
    }
    return worth;
}

float kwit_roll_out(const kwit_trial *trial, kwit_macro macro, kwit_macro_plan plan) {
    const kwit_scenario *scenario = &trial->scenario;
    const kwit_view *view = scenario->view;
    rollout r = {.self = kwit_traffic_mass_of(scenario, view->self,
                                              kwit_forecast_self(view, view->perception->last.pace)),
                 .to = stance_after(trial, plan, 0)};
    r.self.mass.learnt = view->learnt_rows != NULL;
    if (macro == KWIT_MACRO_BOOST) {
        r.self.mass.factor = kwit_maxf(r.self.mass.factor, trial->boost->boost);
        r.self.mass.factor_seconds = trial->boost->duration;
    }
    for (int32_t step = 1; step <= STEPS; step++) {
        r.from = r.to;
        r.to = stance_after(trial, plan, step);
        kwit_traffic_mass_step(scenario, &r.self, plan.lane * r.to.share);
        if (macro != KWIT_MACRO_CLEAR) {
            meet_rivals(scenario, &r);
        }
        meet_things(scenario, &r);
    }
    /* A point mass neither scrubs its tyres nor breaks off a drift, so a lane costs more than it shows here.
     */
    float toll = view->settings->side_lane_cost * fabsf(plan.lane) * (float)plan.steps * KWIT_FORECAST_STEP;
    return worth_of(trial, &r, macro == KWIT_MACRO_COVER) - toll;
}
