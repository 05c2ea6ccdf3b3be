/* What the racer has measured of its vehicle, against what the game told. */
#include "health/report.h"
#include "vehicle/limits.h"

#define FAR 1.8f         /* ratio; calibration starts a little below what it was told, and keeps a reserve */
#define FAR_ENGINE 2.5f  /* ratio; gear changes and wheelspin take up to half of an engine's figure */
#define LEARNING 25.0f   /* s in motion, before which the learnt figures are still unsettled */
#define COLLAPSED 4.0f   /* ratio, for a grip that was only estimated */
#define SLIDE_SHARE 0.3f /* of the time in motion */
#define SLIDE_NEEDED 10.0f /* s of evidence before a verdict */

static void check_sliding(const kwit_checkup *racer, kwit_health_report *report) {
    const kwit_speed_evidence *speed = &racer->monitor->speed;
    if (racer->learnt || kwit_has_slip_lag(racer->told) || speed->moving_seconds < SLIDE_NEEDED) {
        return;
    }
    float share = speed->sliding_seconds / speed->moving_seconds;
    if (share > SLIDE_SHARE) {
        kwit_report_add(
            report, KWIT_FAULT_SLIDING, share, 0.0f,
            "The vehicle slides at over 12 degrees for %.0f%% of the time, but is told as one that grips.",
            100.0 * share);
    }
}

/* A racer cannot well tell the brakes or the engine from the drag, so they are compared together. */
static float slowing_at(const kwit_vehicle *vehicle, float speed) {
    return kwit_braking_at(vehicle, speed) + kwit_drag_at(vehicle, speed);
}

static float gaining_at(const kwit_vehicle *vehicle, float speed) {
    return kwit_maxf(kwit_acceleration_at(vehicle, speed) - kwit_drag_at(vehicle, speed), 0.0f);
}

static const struct {
    kwit_fault fault;
    const char *name, *unit;
    float speed; /* share of the highest so far, at which the figure is most used */
    float far;   /* the ratio that is reported */
    float (*at)(const kwit_vehicle *vehicle, float speed);
} FIGURES[] = {
    {KWIT_FAULT_LEARNT_GRIP, "grip", "m/s^2", 0.7f, FAR, kwit_grip_at},
    {KWIT_FAULT_LEARNT_BRAKING, "braking with drag", "m/s^2", 0.7f, FAR, slowing_at},
    {KWIT_FAULT_LEARNT_ACCELERATION, "acceleration less drag", "m/s^2", 0.5f, FAR_ENGINE, gaining_at},
    {KWIT_FAULT_LEARNT_TURNING, "turn radius", "m", 0.6f, FAR, kwit_turn_radius_at},
};

/* A figure that comes from the size and the top speed alone is no claim of the game's, so it cannot be wrong.
 */
static bool is_estimated(const kwit_vehicle *told, size_t figure) {
    const float rounding = 1e-3f;
    kwit_vehicle guess = kwit_vehicle_default();
    if (kwit_vehicle_estimate(&guess, told->length, told->width, told->top_speed, NULL, NULL) != KWIT_OK) {
        return false;
    }
    float speed = 0.5f * told->top_speed;
    return fabsf(FIGURES[figure].at(told, speed) / FIGURES[figure].at(&guess, speed) - 1.0f) < rounding;
}

static void compare(const kwit_checkup *racer, size_t figure, kwit_health_report *report) {
    kwit_fault fault = FIGURES[figure].fault;
    float speed = FIGURES[figure].speed * kwit_minf(racer->monitor->speed.fastest, racer->told->top_speed);
    float told = FIGURES[figure].at(racer->told, speed), learnt = FIGURES[figure].at(racer->learnt, speed);
    float radius_by_grip = speed * speed / kwit_grip_at(racer->told, speed);
    if (fault == KWIT_FAULT_LEARNT_TURNING && kwit_maxf(told, learnt) < radius_by_grip) {
        return; /* the tyres let go before either lock is reached */
    }
    /* A lack of grip may be learnt as a wide turn, which comes to the same. */
    if (fault == KWIT_FAULT_LEARNT_GRIP && kwit_turn_radius_at(racer->told, speed) < radius_by_grip) {
        learnt = kwit_minf(learnt, speed * speed / kwit_turn_radius_at(racer->learnt, speed));
    }
    bool far = kwit_maxf(told, learnt) > FIGURES[figure].far * kwit_minf(told, learnt);
    bool collapsed = fault == KWIT_FAULT_LEARNT_GRIP && told > COLLAPSED * learnt;
    if (collapsed || (far && !is_estimated(racer->told, figure))) {
        kwit_report_add(report, fault, learnt, told,
                        "The racer has learnt that its %s is %.3g %s at %.3g m/s. It was told %.3g %s.",
                        FIGURES[figure].name, (double)learnt, FIGURES[figure].unit, (double)speed,
                        (double)told, FIGURES[figure].unit);
    }
}

void kwit_check_figures(const kwit_checkup *racer, kwit_health_report *report) {
    check_sliding(racer, report);
    if (!racer->learnt || racer->monitor->speed.moving_seconds < LEARNING) {
        return;
    }
    for (size_t figure = 0; figure < KWIT_COUNT(FIGURES); figure++) {
        compare(racer, figure, report);
    }
}
