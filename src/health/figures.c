/* What the racer has measured of its vehicle, against what the game told. */
#include "health/report.h"
#include "vehicle/limits.h"

#define LEAST_TRUST 0.5f
#define LONG_DELAY 0.075f /* s more than was told; two frames of a game's own pipeline are less */
#define FAR 1.8f          /* ratio; calibration starts a little below what it was told, and keeps a reserve */
#define COLLAPSED 4.0f    /* ratio, for a grip that was only estimated */
#define SLIDE_SHARE 0.3f  /* of the time in motion */
#define SLIDE_NEEDED 10.0f /* s of evidence before a verdict */
#define COMPARED_AT 0.7f   /* share of the highest speed so far; a racer spends most of its time near there */

static void check_delay(const kwit_checkup *racer, kwit_health_report *report) {
    const kwit_vehicle *told = racer->told;
    if (racer->trust >= LEAST_TRUST && racer->delay - told->input_delay > LONG_DELAY) {
        kwit_report_add(report, KWIT_FAULT_DELAY, racer->delay, told->input_delay,
                        "The vehicle starts to answer the stick %.0f ms late, and then lags by %.0f ms. It "
                        "was told %.0f ms and %.0f ms.",
                        1e3 * racer->delay, 1e3 * racer->lag, 1e3 * told->input_delay,
                        1e3 * told->steering_lag);
    }
}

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

/* The tightest circle that the steering and the grip allow, since a racer can learn nothing of a tighter one.
 */
static float tightest_turn(const kwit_vehicle *vehicle, float speed) {
    return kwit_turn_radius_at(vehicle, speed);
}

static const struct {
    kwit_fault fault;
    const char *name, *unit;
    float (*at)(const kwit_vehicle *vehicle, float speed);
} FIGURES[] = {
    {KWIT_FAULT_LEARNT_GRIP, "grip", "m/s^2", kwit_grip_at},
    {KWIT_FAULT_LEARNT_BRAKING, "braking", "m/s^2", kwit_braking_at},
    {KWIT_FAULT_LEARNT_ACCELERATION, "acceleration", "m/s^2", kwit_acceleration_at},
    {KWIT_FAULT_LEARNT_TURNING, "turn radius", "m", tightest_turn},
};

/* Whether the game gave only a size and a top speed. It has then claimed nothing that could be wrong. */
static bool is_estimate(const kwit_vehicle *told) {
    const float rounding = 1e-3f;
    kwit_vehicle guess = kwit_vehicle_default();
    if (kwit_vehicle_estimate(&guess, told->length, told->width, told->top_speed, NULL, NULL) != KWIT_OK) {
        return false;
    }
    return fabsf(kwit_grip_at(told, 0.0f) / kwit_grip_at(&guess, 0.0f) - 1.0f) < rounding &&
           fabsf(kwit_braking_at(told, 0.0f) / kwit_braking_at(&guess, 0.0f) - 1.0f) < rounding;
}

static void check_learnt(const kwit_checkup *racer, kwit_health_report *report) {
    float speed = COMPARED_AT * kwit_minf(racer->monitor->speed.fastest, racer->told->top_speed);
    bool estimated = is_estimate(racer->told);
    for (size_t i = 0; i < KWIT_COUNT(FIGURES); i++) {
        float told = FIGURES[i].at(racer->told, speed), learnt = FIGURES[i].at(racer->learnt, speed);
        bool far = learnt > FAR * told || told > FAR * learnt;
        bool collapsed = FIGURES[i].fault == KWIT_FAULT_LEARNT_GRIP && told > COLLAPSED * learnt;
        if (estimated ? collapsed : far) {
            kwit_report_add(report, FIGURES[i].fault, learnt, told,
                            "The racer has learnt that its %s is %.3g %s at %.3g m/s. It was told %.3g %s.",
                            FIGURES[i].name, (double)learnt, FIGURES[i].unit, (double)speed, (double)told,
                            FIGURES[i].unit);
        }
    }
}

void kwit_check_figures(const kwit_checkup *racer, kwit_health_report *report) {
    check_delay(racer, report);
    check_sliding(racer, report);
    if (racer->learnt) {
        check_learnt(racer, report);
    }
}
