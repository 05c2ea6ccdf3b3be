#include "vehicle/learner.h"

#include "vehicle/limits.h"

#include <string.h>

#define FIRST_TRUST 0.85f  /* of the told grip and braking, before there is any evidence */
#define SPOT_PACE 0.02f    /* of the top speed: as good as at rest */
#define LEAST_PACE 0.05f   /* from which the rest is learnt; below KWIT_CRAWL, so that a crawl teaches too */
#define SPINNING 0.94f     /* the sine of the slip beyond which nothing is learnt */
#define SLIP_RESERVE 1.25f /* times the slip that a gentle turn's force takes, which a hard one's may */
#define SLIP_KNOWN_SECONDS 0.4f /* of evidence */
#define GENTLE_TURN 0.6f        /* share of the grip */
#define HIDDEN_SLIP 0.12f       /* lengths */
#define TOLD_SPOT_SECONDS 1.0f  /* of evidence that being told of turning on the spot counts as */

#define LARGEST 1e9f

const kwit_handling_number kwit_handling_numbers[KWIT_HANDLING_NUMBERS + 1] = {
    {"input_delay", offsetof(kwit_vehicle_learner, vehicle.input_delay), 0.0f, KWIT_LONGEST_DELAY},
    {"steering_lag", offsetof(kwit_vehicle_learner, vehicle.steering_lag), 0.0f, KWIT_LONGEST_LAG},
    {"damping", offsetof(kwit_vehicle_learner, vehicle.damping), 0.0f, KWIT_MOST_DAMPING},
    {"thrust", offsetof(kwit_vehicle_learner, vehicle.thrust), 0.0f, 1.0f},
    {"throttle_steering", offsetof(kwit_vehicle_learner, vehicle.throttle_steering), 0.0f, 1.0f},
    {"drive_share", offsetof(kwit_vehicle_learner, drive_share), KWIT_LEAST_DRIVE_SHARE,
     KWIT_MOST_DRIVE_SHARE},
    {"proven_grip", offsetof(kwit_vehicle_learner, proven_grip), 0.0f, LARGEST},
    {"wall_touches", offsetof(kwit_vehicle_learner, wall_touches), 0.0f, LARGEST},
    {"spot_rate", offsetof(kwit_vehicle_learner, spot_rate), 0.0f, KWIT_FASTEST_TURN},
    {"spot_seconds", offsetof(kwit_vehicle_learner, spot_seconds), 0.0f, LARGEST},
    {0},
};

void kwit_learner_resume(kwit_vehicle_learner *learner, const kwit_vehicle *told) {
    for (int32_t figure = 0; figure < KWIT_FIGURE_COUNT; figure++) {
        kwit_by_speed *believed = kwit_learner_figure(learner, figure);
        for (int32_t band = 0; band < KWIT_BANDS; band++) {
            believed->value[band] = kwit_credible(told, figure, believed->speed[band], believed->value[band]);
        }
    }
    kwit_learner_resume_engine(learner, told);
    kwit_learner_set_turn_rate(learner);
}

/* `tyre_trust` is the share of the told grip and braking that is believed. */
static void start_from(kwit_vehicle_learner *learner, const kwit_vehicle *told, float tyre_trust) {
    memset(learner, 0, sizeof *learner);
    memcpy(&learner->vehicle, told, sizeof *told);
    for (int32_t figure = 0; figure < KWIT_FIGURE_COUNT; figure++) {
        kwit_by_speed *believed = kwit_learner_figure(learner, figure);
        float trust = figure == KWIT_FIGURE_GRIP || figure == KWIT_FIGURE_BRAKING ? tyre_trust : 1.0f;
        *believed = (kwit_by_speed){.count = KWIT_BANDS};
        for (int32_t band = 0; band < KWIT_BANDS; band++) {
            believed->speed[band] = told->top_speed * (float)band / (KWIT_BANDS - 1);
            believed->value[band] =
                trust * kwit_by_speed_at(kwit_told_figure(told, figure), believed->speed[band]);
        }
    }
    learner->drive_share = 1.0f;
    learner->usual_throttle = 1.0f;
    learner->spot_rate = told->turn_rate.value[0];
    learner->spot_seconds = kwit_turns_on_the_spot(told) ? TOLD_SPOT_SECONDS : 0.0f;
    kwit_learner_resume(learner, told);
}

void kwit_learner_start(kwit_vehicle_learner *learner, const kwit_vehicle *told) {
    start_from(learner, told, FIRST_TRUST);
}

void kwit_learner_believe(kwit_vehicle_learner *learner, const kwit_vehicle *told) {
    start_from(learner, told, 1.0f);
}

/* By the ratio of the told figures, or by their difference where the first was nothing. */
static float carry_over(float believed, float before, float after) {
    return before > 0.0f ? believed * (after / before) : believed + after;
}

void kwit_learner_retell(kwit_vehicle_learner *learner, const kwit_vehicle *before,
                         const kwit_vehicle *told) {
    kwit_vehicle_learner learnt, then, now;
    memcpy(&learnt, learner, sizeof learnt);
    kwit_learner_believe(&then, before);
    kwit_learner_believe(&now, told);
    /* What is never learnt, such as the size and the drift, is simply the new vehicle's. */
    memcpy(&learner->vehicle, &now.vehicle, sizeof now.vehicle);
    learner->brake_pedal = now.brake_pedal;
    for (int32_t figure = 0; figure < KWIT_FIGURE_COUNT; figure++) {
        for (int32_t band = 0; band < KWIT_BANDS; band++) {
            float *value = &kwit_learner_figure(learner, figure)->value[band];
            *value = carry_over(kwit_learner_figure(&learnt, figure)->value[band],
                                kwit_learner_figure(&then, figure)->value[band], *value);
        }
    }
    for (const kwit_handling_number *row = kwit_handling_numbers; row->key; row++) {
        float change = *kwit_handling_number_of(&now, row) - *kwit_handling_number_of(&then, row);
        *kwit_handling_number_of(learner, row) =
            kwit_clampf(*kwit_handling_number_of(&learnt, row) + change, row->low, row->high);
    }
    float top = told->top_speed;
    learner->proven_grip = carry_over(learnt.proven_grip, kwit_grip_at(before, top), kwit_grip_at(told, top));
    kwit_learner_resume(learner, told);
}

static float excess_slip(const kwit_vehicle *vehicle, const kwit_feel *feel) {
    float explained = SLIP_RESERVE * kwit_slip_lag_at(vehicle, feel->speed) * fabsf(feel->sideways);
    /* A car's middle runs inside its nose, which hides part of its tyres' slip, and of their reserve. */
    explained += HIDDEN_SLIP * vehicle->length * fabsf(feel->now.yaw_rate);
    return (kwit_signf(feel->sideways) * feel->slide - explained) / feel->speed;
}

float kwit_learner_learn(kwit_vehicle_learner *learner, const kwit_vehicle *told, kwit_feel *feel,
                         const kwit_lesson_setting *setting) {
    const kwit_vehicle *vehicle = &learner->vehicle;
    bool calm = kwit_feel_is_calm(feel);
    if (calm && feel->speed < SPOT_PACE * told->top_speed) {
        kwit_learn_turning_on_the_spot(learner, feel);
    }
    bool driving = feel->ahead > 0.0f && feel->speed >= LEAST_PACE * told->top_speed &&
                   fabsf(feel->slide) < SPINNING * feel->speed;
    if (!calm || !setting->racing || !driving) {
        feel->short_seconds = 0.0f;
        return setting->surface;
    }
    float drift = setting->drifting ? vehicle->drift.grip : 1.0f;
    kwit_lesson lesson = {
        .learner = learner,
        .told = told,
        .feel = feel,
        .setting = setting,
        .band = kwit_clampf(feel->speed / told->top_speed, 0.0f, 1.0f) * (KWIT_BANDS - 1),
        .grip = kwit_grip_at(vehicle, feel->speed) * feel->traction * drift * setting->surface,
    };
    /* Until some slip has been measured, a gentle turn's cannot be called too much. */
    bool measuring = kwit_learner_evidence(learner, KWIT_FIGURE_SLIP_LAG) < SLIP_KNOWN_SECONDS &&
                     fabsf(feel->sideways) < GENTLE_TURN * lesson.grip;
    lesson.excess = setting->drifting || measuring ? 0.0f : excess_slip(vehicle, feel);
    feel->short_seconds = kwit_tyres_have_let_go(&lesson) ? feel->short_seconds + feel->period : 0.0f;
    kwit_learn_turning(&lesson);
    kwit_learn_pedals(&lesson);
    feel->excess = lesson.excess;
    return kwit_learn_grip(&lesson);
}
