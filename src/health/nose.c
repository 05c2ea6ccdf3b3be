/* Whether the throttle moves the vehicle, and towards where the game says that its nose points.
 *
 * A vehicle may slide any way at all, but it only keeps its speed while it moves more or less the way that it
 * is pushed. Steps count by their time and not their length, so this works as well for a bot that creeps or
 * shunts as for one that races. */
#include "health/report.h"
#include "health/sample.h"

#define SETTLED_GEAR 0.3f /* s since the throttle changed direction, which outlasts the usual delays */
#define CREEPING 0.02f    /* lengths a second; less is the jitter of a body at rest */
#define COASTING 0.3f     /* 1/s; a speed that falls faster is left over from before */
#define MEMORY 30.0f      /* s */
#define NEEDED 1.5f       /* s of evidence before a verdict */
#define LEAST_AHEAD 0.45f /* the mean cosine from the nose; a hover craft that is thrown about has 0.7 */
#define CLEARLY 0.4f      /* the mean cosine that names another direction */
#define SQUARELY 0.85f    /* the mean sine from the nose; one that is fixed in the world has 0.64 */
#define UPRIGHT 0.85f     /* the cosine from the road's up or down; about 30 degrees */
#define UPRIGHT_SECONDS 2.0f
#define STILL_SECONDS 6.0f /* of throttle; longer than a countdown that the game has not told of */
#define STILL_LENGTHS 0.25f

static void watch_progress(kwit_nose_evidence *nose, const kwit_health_sample *sample) {
    nose->metres += sample->metres;
    if (nose->metres > STILL_LENGTHS * sample->body->length) {
        nose->metres = nose->pressing_seconds = 0.0f;
        nose->has_moved = true;
        return;
    }
    bool pressing = sample->drive_seconds != 0.0f;
    /* One that has never moved may have given up on the throttle, and be turning on the spot. */
    bool counts = nose->has_moved ? pressing && !sample->crowded : pressing || nose->pressing_seconds > 0.0f;
    if (counts) {
        nose->pressing_seconds += sample->seconds;
    }
}

static void watch_gear(kwit_nose_evidence *nose, const kwit_health_sample *sample) {
    if (sample->drive_seconds != 0.0f && sample->drive_seconds * nose->gear_seconds <= 0.0f) {
        nose->gear_seconds = sample->drive_seconds;
    } else if (nose->gear_seconds != 0.0f) {
        nose->gear_seconds += kwit_signf(nose->gear_seconds) * sample->seconds;
    }
}

void kwit_watch_nose(kwit_nose_evidence *nose, const kwit_health_sample *sample) {
    if (sample->conditions & KWIT_HELPLESS) {
        return;
    }
    const kwit_pose *pose = &sample->body->pose;
    bool upright = fabsf(v3_dot(pose->forward, sample->station->up)) > UPRIGHT;
    nose->upright_seconds = upright ? nose->upright_seconds + sample->seconds : 0.0f;
    watch_progress(nose, sample);
    watch_gear(nose, sample);

    bool driven = sample->speed > sample->last->speed * (1.0f - COASTING * sample->seconds) &&
                  sample->speed > CREEPING * sample->body->length && fabsf(nose->gear_seconds) > SETTLED_GEAR;
    if (!driven || (sample->conditions & KWIT_TOUCHING)) {
        return;
    }
    float weight = kwit_signf(nose->gear_seconds) / sample->speed;
    float kept = kwit_fading(nose->seconds, MEMORY);
    nose->seconds = kept * nose->seconds + sample->seconds;
    nose->ahead = kept * nose->ahead + weight * v3_dot(sample->step, pose->forward);
    float left = weight * v3_dot(sample->step, v3_cross(sample->station->up, pose->forward));
    nose->left = kept * nose->left + left;
    nose->aside = kept * nose->aside + fabsf(left);
}

static void check_direction(const kwit_nose_evidence *nose, kwit_health_report *report) {
    float ahead = nose->ahead / nose->seconds, left = nose->left / nose->seconds;
    if (ahead >= LEAST_AHEAD) {
        return;
    }
    float degrees = fabsf(kwit_atan2f(left, ahead)) / KWIT_DEGREE;
    if (-ahead > kwit_maxf(CLEARLY, fabsf(left))) {
        kwit_report_add(report, KWIT_FAULT_FORWARD, degrees, 0.0f,
                        "Forward points backwards: the throttle sends the vehicle %.0f degrees away from it.",
                        (double)degrees);
    } else if (fabsf(left) > CLEARLY) {
        kwit_report_add(
            report, KWIT_FAULT_FORWARD, degrees, 0.0f,
            "Forward points sideways: the throttle sends the vehicle %.0f degrees to the %s of it.",
            (double)degrees, left > 0.0f ? "left" : "right");
    } else if (nose->aside > SQUARELY * nose->seconds) {
        kwit_report_add(report, KWIT_FAULT_FORWARD, 90.0f, 0.0f,
                        "Forward points sideways: the vehicle moves square to it.");
    } else {
        degrees = kwit_atan2f(sqrtf(1.0f - ahead * ahead), ahead) / KWIT_DEGREE;
        kwit_report_add(report, KWIT_FAULT_FORWARD, degrees, 0.0f,
                        "Forward does not follow the vehicle: the throttle sends it about %.0f degrees away, "
                        "now to one side and now to the other.",
                        (double)degrees);
    }
}

void kwit_check_nose(const kwit_checkup *racer, kwit_health_report *report) {
    const kwit_nose_evidence *nose = &racer->monitor->nose;
    if (nose->upright_seconds > UPRIGHT_SECONDS) {
        kwit_report_add(report, KWIT_FAULT_FORWARD, 90.0f, 0.0f,
                        "Forward is the wrong axis: it has pointed straight out of the road for %.0f s.",
                        (double)nose->upright_seconds);
    } else if (nose->pressing_seconds > STILL_SECONDS && !nose->has_moved) {
        kwit_report_add(report, KWIT_FAULT_NOT_MOVING, nose->pressing_seconds, 0.0f,
                        "The vehicle has not moved in the %.0f s since it was first given throttle.",
                        (double)nose->pressing_seconds);
    } else if (nose->seconds > NEEDED) {
        check_direction(nose, report);
    }
}

void kwit_check_stuck(const kwit_checkup *racer, kwit_health_report *report) {
    const kwit_nose_evidence *nose = &racer->monitor->nose;
    if (nose->pressing_seconds > STILL_SECONDS) {
        kwit_symptom *symptom =
            kwit_report_add(report, KWIT_FAULT_STUCK, nose->pressing_seconds, 0.0f,
                            "The vehicle is stuck %.0f m into the lap: %.0f s of throttle have not moved it.",
                            (double)racer->body->lap_progress, (double)nose->pressing_seconds);
        symptom->has_place = true;
        symptom->place = racer->body->place;
    }
}
