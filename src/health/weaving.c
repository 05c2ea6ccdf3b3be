/* Steering that will not settle: a nose that swings more often than the road bends, and a stick that shakes.
 */
#include "health/report.h"
#include "health/sample.h"
#include "health/surroundings.h"

#define SWING 0.35f        /* radians/s by which the rate of turn must come back to count */
#define MOVING 0.1f        /* share of the top speed */
#define DODGING 2.0f       /* s from an obstacle within which a swing may be meant */
#define MEMORY 40.0f       /* s */
#define NEEDED 12.0f       /* s of evidence before a verdict */
#define SWINGS_A_BEND 2.0f /* for each of the line's; a craft that slides turns in, then checks it */
#define WEAVING 0.8f       /* more swings a second than that */
#define CHATTER 8.0f       /* reversals a second; a quick player makes 4 */

void kwit_watch_weaving(kwit_weave_evidence *weave, const kwit_health_sample *sample) {
    const kwit_body *body = sample->body;
    if (!sample->free || !sample->on_line || body->speed < MOVING * body->top_speed ||
        body->pose.drift != 0) {
        weave->following = false;
        return;
    }
    float line_rate = sample->on_line->curvature * sample->told_speed;
    if (!weave->following) { /* what changed while it was not watched is no swing */
        weave->nose.extreme = sample->yaw_rate;
        weave->line.extreme = line_rate;
        weave->following = true;
    }
    float kept = kwit_fading(weave->seconds, MEMORY);
    weave->seconds = kept * weave->seconds + sample->seconds;
    weave->reversals = kept * weave->reversals + (float)sample->reversals;
    weave->swings *= kept;
    weave->swung *= kept;
    weave->line_swings *= kept;
    if (kwit_swings_back(&weave->line, line_rate, SWING)) {
        weave->line_swings += 1.0f;
    }
    float before = weave->nose.extreme;
    if (kwit_swings_back(&weave->nose, sample->yaw_rate, SWING) &&
        !kwit_is_near_obstacle(sample->world, body->lap_progress, DODGING * sample->told_speed)) {
        weave->swings += 1.0f;
    }
    weave->swung += fabsf(weave->nose.extreme - before);
}

void kwit_check_weaving(const kwit_checkup *racer, kwit_health_report *report) {
    const kwit_weave_evidence *weave = &racer->monitor->weave;
    if (weave->seconds < NEEDED) {
        return;
    }
    float swings = weave->swings / weave->seconds, bends = weave->line_swings / weave->seconds;
    float reversals = weave->reversals / weave->seconds;
    if (swings > SWINGS_A_BEND * bends + WEAVING) {
        kwit_report_add(report, KWIT_FAULT_WEAVING, swings, bends,
                        "The vehicle weaves: its rate of turn swings %.1f times a second, by about %.0f "
                        "degrees a second, where the road asks for %.1f times.",
                        (double)swings, (double)(weave->swung / weave->swings / KWIT_DEGREE), (double)bends);
    }
    if (reversals > CHATTER) {
        kwit_report_add(report, KWIT_FAULT_CHATTER, reversals, CHATTER,
                        "The steering chatters: the stick changes direction %.0f times a second.",
                        (double)reversals);
    }
}
