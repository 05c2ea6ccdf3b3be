#include "perceive/drift_plan.h"

#include "base/random.h"
#include "perceive/drift_trial.h"

#define LATEST_START 1.8f   /* s */
#define SHORTEST_HOLD 0.2f  /* s */
#define TIER_RESERVE 0.06f  /* s past a tier's charge, since the game counts from when it sees the button */
#define LONGEST_CHARGE 1e3f /* s */
#define TIME_STEP 0.35f     /* s: the most by which a variation moves the start or the release */
#define BIAS_STEP 45.0f     /* and the same in the plan's own steps */
#define HASTE_STEP 25.0f
#define MOST_BIAS 125.0f
#define LEAST_HASTE (-40.0f)
#define MOST_HASTE 100.0f
#define UNHURRIED_PACE 0.9f /* at which a driver takes no corner faster for a plan */
#define VARIED_SHARE 0.3f   /* of a plan's numbers that one variation changes */
#define FRESH_SHARE 0.5f    /* of the budget, which goes to new plans while the one in hand has not begun */
#define KICK_SHARE 0.25f    /* more, during a kick, for plans with no drift after it */

enum {
    FRESH_PLANS = 4 /* of which the best is then varied */
};

/* ---- Keeping time ---- */

static void note_release(const kwit_vehicle *vehicle, kwit_drift_state *state) {
    const kwit_drift_plan done = state->plan;
    int32_t tiers = kwit_drift_tiers_earned(&vehicle->drift, state->charge);
    state->kick = kwit_kick_after(vehicle, state->turn, state->charge);
    state->boost_seconds = tiers > 0 ? vehicle->drift.tiers[tiers - 1].duration : state->boost_seconds;
    state->charge = state->turn = 0.0f;
    state->tier = 0;
    /* The way through the kick is all that is left of the plan. */
    state->plan = (kwit_drift_plan){.biases[KWIT_PHASE_LAST_KICK] = done.biases[KWIT_PHASE_KICK],
                                    .hastes[0] = done.hastes[1]};
}

void kwit_drift_watch(const kwit_view *view, kwit_drift_state *state, float dt) {
    const kwit_pose *pose = &view->self->pose;
    if (view->self->moved || (pose->condition & (KWIT_ON_GRID | KWIT_STUNNED))) {
        *state = (kwit_drift_state){.searches = state->searches};
        return;
    }
    state->plan.start -= dt;
    state->plan.release -= dt;
    state->kick.seconds = kwit_maxf(state->kick.seconds - dt, 0.0f);
    state->kick.lockout = kwit_maxf(state->kick.lockout - dt, 0.0f);
    state->boost_seconds = kwit_maxf(state->boost_seconds - dt, 0.0f);
    if (pose->drift != 0) {
        /* A game need not count the seconds. */
        state->charge = pose->drift_seconds > 0.0f ? pose->drift_seconds : state->charge + dt;
        state->charge = kwit_minf(state->charge, LONGEST_CHARGE);
        state->turn = kwit_turn_of_stick(kwit_drift_span_of(view->vehicle, (float)pose->drift),
                                         kwit_drift_felt_stick(view, state));
    } else if (state->charge > 0.0f) {
        note_release(view->vehicle, state);
        if (view->self->speed < view->vehicle->drift.min_speed) { /* it broke off, which gives nothing */
            *state = (kwit_drift_state){.searches = state->searches};
        }
    }
}

/* ---- Searching ---- */

typedef struct search {
    const kwit_view *view;
    const kwit_drift_state *state;
    const kwit_drift_course *course;
    uint64_t key; /* of the next draw */
} search;

typedef struct candidate {
    kwit_drift_plan plan;
    float cost;
} candidate;

/* Uniform in [0, 1). */
static float draw(search *s) {
    return (float)(kwit_mix(s->key++) >> 40) / (float)(1 << 24);
}

/* A step of up to `most`, in one of every few calls. Small steps are the likeliest. */
static float nudge(search *s, float most) {
    if (draw(s) >= VARIED_SHARE) {
        return 0.0f;
    }
    float step = 2.0f * draw(s) - 1.0f;
    return most * step * fabsf(step);
}

/* Makes a plan one that can be carried out from here. */
static kwit_drift_plan possible(const search *s, kwit_drift_plan plan) {
    int32_t drifting = s->view->self->pose.drift;
    float most_haste = MOST_HASTE * kwit_rampf(s->course->pace, UNHURRIED_PACE, 1.0f);
    for (int i = 0; i < 2; i++) {
        plan.hastes[i] = (int8_t)kwit_minf(plan.hastes[i], most_haste);
    }
    if (plan.direction == 0) {
        plan.start = plan.release = 0.0f;
        return plan;
    }
    float hold = kwit_maxf(plan.release - plan.start, SHORTEST_HOLD);
    if (drifting != 0) {
        plan.direction = (int8_t)drifting;
        plan.start = -s->state->charge;
        plan.release = kwit_clampf(plan.release, 0.0f, KWIT_LATEST_RELEASE);
        return plan;
    }
    plan.start = kwit_maxf(kwit_minf(plan.start, LATEST_START), s->state->kick.lockout);
    plan.release = kwit_minf(plan.start + hold, KWIT_LATEST_RELEASE);
    return plan;
}

static kwit_drift_plan varied(search *s, kwit_drift_plan plan) {
    float shift = nudge(s, TIME_STEP);
    plan.start += shift + nudge(s, TIME_STEP);
    plan.release += shift + nudge(s, TIME_STEP);
    for (int i = 0; i < KWIT_PHASE_COUNT; i++) {
        plan.biases[i] =
            (int8_t)kwit_clampf(plan.biases[i] + (int)nudge(s, BIAS_STEP), -MOST_BIAS, MOST_BIAS);
    }
    for (int i = 0; i < 2; i++) {
        plan.hastes[i] =
            (int8_t)kwit_clampf(plan.hastes[i] + (int)nudge(s, HASTE_STEP), LEAST_HASTE, MOST_HASTE);
    }
    return possible(s, plan);
}

/* A drift that just earns a tier, or one of any length. It keeps the way through the present kick. */
static kwit_drift_plan fresh(search *s) {
    const kwit_drift *drift = &s->view->vehicle->drift;
    const kwit_drift_plan *held = &s->state->plan;
    kwit_drift_plan plan = {.biases[KWIT_PHASE_LAST_KICK] = held->biases[KWIT_PHASE_LAST_KICK],
                            .hastes[0] = held->hastes[0]};
    plan.start = kwit_lerpf(s->state->kick.lockout, LATEST_START, kwit_squaref(draw(s)));
    plan.start = s->view->self->pose.drift != 0 ? -s->state->charge : plan.start;
    int32_t tier = (int32_t)(kwit_squaref(draw(s)) * (float)(drift->tier_count + 1));
    float hold = tier < drift->tier_count ? drift->tiers[tier].charge + TIER_RESERVE : 0.0f;
    plan.release = plan.start + hold + (draw(s) < 0.5f ? draw(s) : 0.0f);
    float bend = kwit_drift_course_bend(s->course, plan.start, plan.release);
    plan.direction = bend + 0.2f * (2.0f * draw(s) - 1.0f) > 0.0f ? 1 : -1;
    plan.hastes[1] = (int8_t)(0.5f * MOST_HASTE * draw(s));
    if (fabsf(bend) < kwit_drift_widest(s->view->vehicle)) {
        plan.biases[KWIT_PHASE_LEAD_IN] = (int8_t)(-(float)plan.direction * BIAS_STEP * draw(s));
    }
    return possible(s, plan);
}

static void try_plan(const search *s, kwit_drift_plan plan, candidate *best) {
    float cost = kwit_drift_trial(s->course, &plan, best->cost);
    if (cost < best->cost) {
        *best = (candidate){plan, cost};
    }
}

static void improve(search *s, candidate *best, int32_t trials) {
    for (int32_t i = 0; i < trials; i++) {
        try_plan(s, varied(s, best->plan), best);
    }
}

static candidate best_plan(search *s) {
    int32_t budget = (int32_t)s->view->settings->drift_rollouts;
    candidate held = {s->state->plan, INFINITY}, other = held;
    int32_t fresh_trials = budget;
    if (held.plan.direction != 0) {
        try_plan(s, possible(s, held.plan), &held);
        fresh_trials = (int32_t)(FRESH_SHARE * (float)budget);
        improve(s, &held, budget - fresh_trials);
    }
    int32_t plans = held.plan.direction != 0 ? kwit_mini(FRESH_PLANS, fresh_trials) : (budget + 1) / 2;
    for (int32_t i = 0; i < plans; i++) {
        try_plan(s, fresh(s), &other);
    }
    improve(s, &other, fresh_trials - plans);
    return other.cost < held.cost ? other : held;
}

/* The way through a kick may matter where no drift is to follow it. */
static void try_without_drift(search *s, candidate *best) {
    candidate bare = {best->plan, INFINITY};
    bare.plan.direction = 0;
    try_plan(s, possible(s, bare.plan), &bare);
    improve(s, &bare, (int32_t)(KICK_SHARE * s->view->settings->drift_rollouts));
    *best = bare.cost < best->cost ? bare : *best;
}

void kwit_drift_search(const kwit_view *view, kwit_drift_state *state) {
    const kwit_body *self = view->self;
    bool able = self->speed > 0.5f * view->vehicle->drift.min_speed &&
                view->perception->motion.along > 0.0f &&
                !(self->pose.condition & (KWIT_ON_GRID | KWIT_STUNNED));
    state->gain = 0.0f;
    state->tier = 0;
    if (!able || view->settings->drift_rollouts < 1.0f) {
        state->plan = (kwit_drift_plan){0};
        return;
    }
    kwit_drift_course course;
    kwit_drift_course_survey(view, state, &course);
    search s = {view, state, &course,
                kwit_draw_bits(view->world->seed, self->id, KWIT_DRAW_DRIFT, state->searches++)};
    candidate best = best_plan(&s);
    if (state->kick.seconds > 0.0f && self->pose.drift == 0) {
        try_without_drift(&s, &best);
    }
    if (best.cost < INFINITY) {
        state->plan = best.plan;
        state->gain = kwit_drift_trial(&course, &(kwit_drift_plan){0}, INFINITY) - best.cost;
        state->tier =
            (uint8_t)kwit_drift_tiers_earned(&view->vehicle->drift, best.plan.release - best.plan.start);
    }
}
