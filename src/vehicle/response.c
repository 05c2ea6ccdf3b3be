/* For each delay d, least squares fit
 *
 *     asked[k - d] = steady * got[k] + lead * (got[k] - got[k - 1])
 *
 * and the delay that leaves the least wins. Steering that is smooth says little about how the whole splits
 * into delay and lag, but then the split matters little. Steering that starts to weave says a lot, and at
 * just the frequency where it matters. */
#include "vehicle/response.h"

#include "base/maths.h"

#include <string.h>

#define PERIOD KWIT_RESPONSE_PERIOD
#define LONGEST_TICK 0.1f /* s; a longer one is a stall, and shows nothing */
#define TREND_SHARE 0.15f /* of a sample goes to the trend, which hides understeer and trim from the fit */
#define NEGLIGIBLE 1e-7f  /* less would fade into denormals, which are slow */

#define WEIGHT_RISE 1.5f  /* the factor by which the weight recovers with each sample */
#define LOST_WEIGHT 0.01f /* from which it does so */
#define OUTLIER 3.0f      /* times the usual miss, at which a sample counts for half */
#define MISS_RATE 0.05f   /* share by which the usual miss moves with each sample */
#define LEAST_MISS 0.002f /* radians/s */

/* In samples. The memory grows by a share of each, so that a poor start is soon forgotten. */
#define FIRST_MEMORY 20.0f
#define MEMORY_GROWTH 0.4f
#define LONGEST_MEMORY 900.0f
#define FIRST_FITS 4.0f  /* from one fit to the next, at first */
#define LAST_FITS 20.0f  /* and in the end */
#define FITS_SPREAD 0.1f /* share of the memory that is added to the first */

/* (radians/s)^2 of evidence that the present figures count as, so that they stay when there is no other. */
#define HABIT 1e-4f
#define STEP_HABIT 5e-6f
#define ENOUGH 3e-3f       /* of evidence, for half of the trust */
#define FINE_MISFIT 0.003f /* a fit that leaves less is no better for it */
#define LOYALTY 0.01f /* share of the misfit added for each period that a delay lies from the present one */
/* And for each period of the delay, if it explains nothing. A tail that swings slowly fits many delays about
 * as badly. Taking a long one would smooth the steering, which would then show even less. */
#define PROMPTNESS 0.05f
#define CLEAN_FIT 0.3f /* see refit */
#define FIT_SHARE 0.5f /* of the way to a fully trusted fit that the figures move */
#define MOST_GAIN 16.0f

void kwit_yaw_response_start(kwit_yaw_response *response, const kwit_vehicle *vehicle) {
    *response = (kwit_yaw_response){.delay = vehicle->input_delay,
                                    .lag = vehicle->steering_lag,
                                    .gain = 1.0f,
                                    .weight = 1.0f,
                                    .memory = FIRST_MEMORY};
}

void kwit_yaw_response_interrupt(kwit_yaw_response *response) {
    response->weight = 0.0f;
}

/* ---- Fitting ---- */

typedef struct fit {
    float steady;  /* the inverse of the gain */
    float periods; /* of lag: the lead over the steady part */
    float misfit;  /* share that it leaves unexplained */
    int32_t delay; /* periods */
} fit;

typedef struct sums {
    float got_got, got_step, step_step, asked_got, asked_step, asked_asked;
} sums;

static sums sums_for(const kwit_yaw_response *r, int32_t delay) {
    float steady = 1.0f / r->gain;
    float lead = steady * r->lag / PERIOD;
    return (sums){
        .got_got = r->got_got + HABIT,
        .got_step = r->got_step,
        .step_step = r->step_step + STEP_HABIT,
        .asked_got = r->asked_got[delay] + HABIT * steady,
        .asked_step = r->asked_step[delay] + STEP_HABIT * lead,
        .asked_asked = r->asked_asked[delay] + HABIT * steady * steady + STEP_HABIT * lead * lead,
    };
}

static float nonzero(float value, float least) {
    return copysignf(kwit_maxf(fabsf(value), least), value);
}

/* Takes the errors to be in what was asked, as they are when the vehicle's figures are off. */
static fit explain_stick(const sums *s, float most_periods) {
    float steady = s->asked_got * s->step_step - s->asked_step * s->got_step;
    float lead = s->asked_step * s->got_got - s->asked_got * s->got_step;
    float way = kwit_signf(steady + lead / most_periods);
    float periods = most_periods;
    if (way * lead < most_periods * way * steady) {
        periods = kwit_maxf(lead / steady, 0.0f);
    }
    float both = s->asked_got + periods * s->asked_step;
    steady = both / (s->got_got + periods * (2.0f * s->got_step + periods * s->step_step));
    return (fit){nonzero(steady, 1.0f / MOST_GAIN), periods, 1.0f - steady * both / s->asked_asked, 0};
}

/* Takes them to be in the step, as they are when bumps and tyres turn the nose too:
 * step = push * asked - decay * before. */
static fit explain_step(const sums *s, float most_periods) {
    float before_before = s->got_got - 2.0f * s->got_step + s->step_step;
    float before_step = s->got_step - s->step_step;
    float asked_before = s->asked_got - s->asked_step;
    float determinant = s->asked_asked * before_before - asked_before * asked_before;
    float decay = (asked_before * s->asked_step - s->asked_asked * before_step) / determinant;
    decay = kwit_clampf(decay, 1.0f / (1.0f + most_periods), 1.0f);
    float push = (s->asked_step + decay * asked_before) / s->asked_asked;
    float left =
        s->step_step + decay * (decay * before_before + 2.0f * before_step) - push * push * s->asked_asked;
    float steady = decay / nonzero(push, decay / MOST_GAIN);
    return (fit){steady, 1.0f / decay - 1.0f, left / s->step_step, 0};
}

typedef struct contest {
    fit best;
    float cost;
} contest;

/* A weave is also explained by the opposite sign and half a swing more delay, and steering by that would keep
 * it going. Steering that really is reversed is for the health report to find. */
static void enter(contest *c, const kwit_yaw_response *r, fit candidate, int32_t delay) {
    if (candidate.steady < 0.0f) {
        return;
    }
    candidate.delay = delay;
    candidate.misfit = kwit_maxf(kwit_minf(candidate.misfit, 1.0f), 0.0f);
    float prejudice = LOYALTY * fabsf((float)delay - r->delay / PERIOD);
    prejudice += PROMPTNESS * candidate.misfit * (float)delay;
    float cost = (candidate.misfit + FINE_MISFIT) * (1.0f + prejudice);
    if (cost < c->cost) {
        *c = (contest){candidate, cost};
    }
}

/* Explaining the step finds the delay well, but errors in the figures make its lag too long. Explaining the
 * stick finds the sum of the two well, unless the nose is disturbed; it is used where it fits far better. */
static fit best_fit(const kwit_yaw_response *r, float longest_lag) {
    contest by_step = {{1.0f, 0.0f, 1.0f, 0}, INFINITY};
    contest by_stick = by_step;
    for (int32_t delay = 0; delay < KWIT_RESPONSE_DELAYS; delay++) {
        sums s = sums_for(r, delay);
        enter(&by_step, r, explain_step(&s, longest_lag / PERIOD), delay);
        enter(&by_stick, r, explain_stick(&s, longest_lag / PERIOD), delay);
    }
    fit best = by_stick.best;
    if (best.misfit >= CLEAN_FIT * by_step.best.misfit) {
        return by_step.best;
    }
    best.delay = kwit_mini(best.delay, by_step.best.delay);
    best.periods += (float)(by_stick.best.delay - best.delay);
    return best;
}

static float moved(float value, float towards, float share) {
    value = kwit_lerpf(value, towards, share);
    return value > NEGLIGIBLE ? value : 0.0f;
}

static void refit(kwit_yaw_response *r, float longest_lag) {
    fit best = best_fit(r, longest_lag);
    r->trust = kwit_clampf((1.0f - best.misfit) * r->got_got / (r->got_got + ENOUGH), 0.0f, 1.0f);
    float share = FIT_SHARE * r->trust * r->trust;
    r->delay = moved(r->delay, (float)best.delay * PERIOD, share);
    r->lag = moved(r->lag, best.periods * PERIOD, share);
    r->gain = kwit_clampf(kwit_lerpf(r->gain, 1.0f / best.steady, share), 1.0f / MOST_GAIN, MOST_GAIN);
}

/* ---- Sampling ---- */

static float detrend(float *trend, float value) {
    float rest = value - *trend;
    if (fabsf(rest) < NEGLIGIBLE) {
        return 0.0f;
    }
    *trend += TREND_SHARE * rest;
    return rest;
}

/* Tyres that let go, kerbs and knocks give samples that no fit explains. Those count for less, by Cauchy's
 * weight, the further they miss the present one. */
static float weigh_by_miss(kwit_yaw_response *r, float step) {
    float periods = kwit_clampf(r->delay / PERIOD, 0.0f, KWIT_RESPONSE_DELAYS - 1);
    int32_t whole = kwit_mini((int32_t)periods, KWIT_RESPONSE_DELAYS - 2);
    float asked = kwit_lerpf(r->asked[whole], r->asked[whole + 1], periods - (float)whole);
    float miss = fabsf(r->got + step * r->lag / PERIOD - r->gain * asked);
    float usual = r->usual_miss > 0.0f ? r->usual_miss : miss;
    usual *= miss > usual ? 1.0f + MISS_RATE : 1.0f - MISS_RATE;
    r->usual_miss = kwit_maxf(usual, LEAST_MISS);
    return 1.0f / (1.0f + kwit_squaref(miss / (OUTLIER * r->usual_miss)));
}

static void add_to_sums(kwit_yaw_response *r, float step, float weight) {
    r->memory = kwit_minf(r->memory + MEMORY_GROWTH * weight, LONGEST_MEMORY);
    float kept = 1.0f - weight / r->memory;
    float got = r->got;
    weight *= weigh_by_miss(r, step);
    r->got_got = kept * r->got_got + weight * got * got;
    r->got_step = kept * r->got_step + weight * got * step;
    r->step_step = kept * r->step_step + weight * step * step;
    for (int32_t delay = 0; delay < KWIT_RESPONSE_DELAYS; delay++) {
        float weighed = weight * r->asked[delay];
        r->asked_asked[delay] = kept * r->asked_asked[delay] + weighed * r->asked[delay];
        r->asked_got[delay] = kept * r->asked_got[delay] + weighed * got;
        r->asked_step[delay] = kept * r->asked_step[delay] + weighed * step;
    }
}

static void end_sample(kwit_yaw_response *r, float longest_lag) {
    float before = r->got;
    float weight = r->weight;
    memmove(r->asked + 1, r->asked, sizeof r->asked - sizeof *r->asked);
    r->asked[0] = detrend(&r->asked_trend, r->asked_sum / PERIOD);
    r->got = detrend(&r->got_trend, r->got_sum / PERIOD);
    r->elapsed = r->asked_sum = r->got_sum = 0.0f;
    r->weight = kwit_minf(WEIGHT_RISE * kwit_maxf(weight, LOST_WEIGHT), 1.0f);
    if (weight < 2.0f * LOST_WEIGHT || (r->asked[0] == 0.0f && r->got == 0.0f)) {
        return;
    }
    add_to_sums(r, r->got - before, weight);
    r->unfitted += 1.0f;
    if (r->unfitted >= kwit_minf(FIRST_FITS + FITS_SPREAD * (r->memory - FIRST_MEMORY), LAST_FITS)) {
        r->unfitted = 0.0f;
        refit(r, longest_lag);
    }
}

void kwit_yaw_response_observe(kwit_yaw_response *r, const kwit_yaw_tick *tick) {
    float weight = tick->dt > LONGEST_TICK ? 0.0f : tick->weight;
    float left = kwit_minf(tick->dt, LONGEST_TICK);
    /* The slack keeps rounding from splitting a tick that ends with its sample. */
    const float slack = 1e-3f * PERIOD;
    do {
        float part = kwit_clampf(PERIOD - r->elapsed, 0.0f, left);
        r->weight = kwit_minf(r->weight, weight);
        r->elapsed = kwit_maxf(r->elapsed, 0.0f) + part;
        r->asked_sum += tick->asked * part;
        r->got_sum += tick->got * part;
        left -= part;
        if (r->elapsed > PERIOD - slack) {
            end_sample(r, tick->longest_lag);
        }
    } while (left > slack);
}
