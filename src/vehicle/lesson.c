#include "vehicle/lesson.h"

#include "vehicle/limits.h"

#define MOST_CORRECTION 16.0f /* a learnt figure stays within this factor of the told one */
#define MOST_SLIP_LAG 10.0f   /* s */

#define LIMIT_SECONDS 0.3f /* of sliding; less may be a first corner, before the slip is known */

#define FIRST_RATE 5.0f     /* 1/s at which a limit moves to what is measured, at first */
#define LAST_RATE 0.25f     /* and in the end, so that it still follows wear and weather */
#define SETTLE_SECONDS 0.6f /* of evidence, which halve the rate */
#define SPILL_SECONDS 0.3f  /* a band with less evidence than this follows the others */

kwit_by_speed *kwit_learner_figure(kwit_vehicle_learner *learner, kwit_figure figure) {
    kwit_vehicle *vehicle = &learner->vehicle;
    kwit_by_speed *figures[KWIT_FIGURE_COUNT] = {&vehicle->turn_radius,  &vehicle->grip,
                                                 &vehicle->braking,      &learner->brake_pedal,
                                                 &vehicle->acceleration, &vehicle->slip_lag};
    return figures[figure];
}

const kwit_by_speed *kwit_told_figure(const kwit_vehicle *told, kwit_figure figure) {
    const kwit_by_speed *figures[KWIT_FIGURE_COUNT] = {&told->turn_radius,  &told->grip,
                                                       &told->braking,      &told->braking,
                                                       &told->acceleration, &told->slip_lag};
    return figures[figure];
}

float kwit_credible(const kwit_vehicle *told, kwit_figure figure, float speed, float value) {
    if (figure == KWIT_FIGURE_SLIP_LAG) {
        return kwit_clampf(value, 0.0f, MOST_SLIP_LAG);
    }
    float anchor = kwit_by_speed_at(kwit_told_figure(told, figure), speed);
    float least = anchor / MOST_CORRECTION;
    if (figure == KWIT_FIGURE_ACCELERATION) { /* an engine that was told to fade to nothing may not */
        anchor = kwit_maxf(anchor, told->acceleration.value[0]);
    }
    return kwit_clampf(value, least, anchor * MOST_CORRECTION);
}

float kwit_learner_evidence(const kwit_vehicle_learner *learner, kwit_figure figure) {
    float seconds = 0.0f;
    for (int32_t band = 0; band < KWIT_BANDS; band++) {
        seconds += learner->seconds[figure][band];
    }
    return seconds;
}

bool kwit_has_met_its_limit(const kwit_vehicle_learner *learner) {
    return kwit_learner_evidence(learner, KWIT_FIGURE_GRIP) > LIMIT_SECONDS;
}

float kwit_lesson_figure(const kwit_lesson *l, kwit_figure figure) {
    return kwit_by_speed_at(kwit_learner_figure(l->learner, figure), l->feel->speed);
}

float kwit_lesson_evidence(const kwit_lesson *l, kwit_figure figure) {
    return l->learner->seconds[figure][(int32_t)(l->band + 0.5f)];
}

void kwit_lesson_correct(const kwit_lesson *l, kwit_figure figure, float ratio, float proof) {
    kwit_by_speed *values = kwit_learner_figure(l->learner, figure);
    float *seconds = l->learner->seconds[figure];
    float rate = LAST_RATE + FIRST_RATE * SETTLE_SECONDS / (SETTLE_SECONDS + kwit_lesson_evidence(l, figure));
    float change = (kwit_clampf(ratio, 0.5f, 2.0f) - 1.0f) * kwit_minf(rate * l->feel->period, 0.5f);
    float here = kwit_by_speed_at(values, l->feel->speed) * (1.0f + change);
    for (int32_t band = 0; band < KWIT_BANDS; band++) {
        float near = kwit_band_nearness(l, band);
        float before = values->value[band];
        float moved = before * (1.0f + near * change);
        /* A band follows the others only as far as their value, or it would add up the changes of them all.
         */
        float spilt = before * (1.0f + change * SPILL_SECONDS / (SPILL_SECONDS + seconds[band]));
        spilt = kwit_clampf(spilt, kwit_minf(before, here), kwit_maxf(before, here));
        float after = fabsf(spilt - before) > fabsf(moved - before) ? spilt : moved;
        values->value[band] = kwit_credible(l->told, figure, values->speed[band], after);
        seconds[band] += near * proof * l->feel->period;
    }
}
