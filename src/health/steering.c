/* Whether the nose turns the way that the stick asks. Only a stick that has kept to one side for a while
 * counts, so that no delay can pass for a wrong sign; reversed steering soon holds it at full lock. */
#include "health/report.h"
#include "health/sample.h"

#define HELD_STICK 0.1f   /* of full lock */
#define HELD_SECONDS 0.5f /* longer than the usual delay and lag together */
#define TURN_MEMORY 12.0f /* radians */
#define TURN_NEEDED 0.5f  /* radians against the stick, before a verdict */
#define TURN_ODDS 3.0f    /* times what went with it; a spin goes against the stick too, but is rare */
#define DYING_AWAY 0.95f  /* a turn that has fallen to this share since the last sample is being caught */

#define FIRM_STICK 0.5f
#define LENGTHS_MEMORY 100.0f
#define LENGTHS_NEEDED 3.0f
#define LEAST_TURN 0.001f /* radians a length; a bike at full speed makes 0.007 */

static void watch_direction(kwit_steering_evidence *steering, const kwit_health_sample *sample) {
    float turned = kwit_signf(sample->demand.wheel) * sample->yaw_rate * sample->seconds;
    if (turned < 0.0f && fabsf(sample->yaw_rate) < DYING_AWAY * fabsf(sample->last->yaw_rate)) {
        return;
    }
    float kept = kwit_fading(steering->with + steering->against, TURN_MEMORY);
    steering->with = kept * steering->with + kwit_maxf(turned, 0.0f);
    steering->against = kept * steering->against + kwit_maxf(-turned, 0.0f);
}

void kwit_watch_steering(kwit_steering_evidence *steering, const kwit_health_sample *sample) {
    const kwit_demand *demand = &sample->demand;
    if (sample->reversals > 1) {
        steering->held_seconds = 0.0f; /* it may have been on the other side between samples */
    }
    if (fabsf(demand->wheel) < HELD_STICK) {
        steering->held_seconds += kwit_signf(steering->held_seconds) * sample->seconds;
        return;
    }
    float side = kwit_signf(demand->wheel);
    float held = kwit_maxf(side * steering->held_seconds, 0.0f);
    steering->held_seconds = side * (held + sample->seconds);
    /* Games differ in which way a vehicle turns while it backs, and a drift turns its own way. */
    const kwit_pose *pose = &sample->body->pose;
    bool backing = demand->reverse || v3_dot(sample->step, pose->forward) < 0.0f;
    if (held < HELD_SECONDS || backing || pose->drift != 0 || (sample->conditions & KWIT_HELPLESS)) {
        return;
    }
    if (!(sample->crowded && (sample->conditions & KWIT_TOUCHING))) {
        watch_direction(steering, sample);
    }
    if (fabsf(demand->wheel) > FIRM_STICK && !(sample->conditions & KWIT_TOUCHING)) {
        float kept = kwit_fading(steering->lengths, LENGTHS_MEMORY);
        steering->lengths = kept * steering->lengths + sample->metres / sample->body->length;
        steering->turned = kept * steering->turned + fabsf(sample->yaw_rate) * sample->seconds;
    }
}

void kwit_check_steering(const kwit_checkup *racer, kwit_health_report *report) {
    const kwit_steering_evidence *steering = &racer->monitor->steering;
    if (steering->against > TURN_NEEDED && steering->against > TURN_ODDS * steering->with) {
        float against = steering->against / KWIT_DEGREE, with = steering->with / KWIT_DEGREE;
        kwit_report_add(
            report, KWIT_FAULT_STEERING_REVERSED, against, with,
            "The steering is reversed: the nose has turned %.0f degrees against the stick, and %.0f with it.",
            (double)against, (double)with);
    } else if (steering->lengths > LENGTHS_NEEDED && steering->turned < LEAST_TURN * steering->lengths) {
        float turned = steering->turned / KWIT_DEGREE;
        kwit_report_add(
            report, KWIT_FAULT_STEERING_IGNORED, turned, 0.0f,
            "The steering does nothing: forward has turned %.1f degrees in %.0f m with the stick held over.",
            (double)turned, (double)(steering->lengths * racer->body->length));
    }
}
