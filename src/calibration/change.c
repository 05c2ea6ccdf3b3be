/* A calibration whose vehicle the game has changed. */
#include "calibration/calibration.h"

#include "vehicle/limits.h"

#include <string.h>

#define NOTABLE 1.04f       /* times; a figure that changes by more makes the speed limits unsafe at once */
#define MOST_TO_CENTRE 0.9f /* of the way to the centre line that a wider vehicle's line is drawn in */

static bool differ(float a, float b) {
    return a > NOTABLE * b || b > NOTABLE * a;
}

bool kwit_is_notable_change(const kwit_vehicle *before, const kwit_vehicle *after) {
    kwit_line_needs then = kwit_line_needs_of(before), now = kwit_line_needs_of(after);
    return differ(then.turning[0], now.turning[0]) || differ(then.turning[1], now.turning[1]) ||
           differ(then.braking, now.braking) || differ(before->top_speed, after->top_speed) ||
           before->width != after->width;
}

/* The line's racing lane runs to the edges at its own vehicle's width. For a wider one it is drawn in towards
 * the centre line, which keeps it smooth, until it has been laid again. */
static void fit_width(kwit_calibration *calibration, const kwit_line *line) {
    kwit_new_line *new_line = &calibration->new_line;
    float wider = calibration->told.width - line->vehicle.width;
    memset(new_line, 0, sizeof *new_line);
    new_line->laid_for = kwit_line_needs_of(&line->vehicle);
    if (wider <= 0.0f) {
        return;
    }
    const kwit_strip *strip = &line->track->ribbons[0].route;
    float narrowest = INFINITY;
    for (int32_t i = 0; i <= strip->count; i++) {
        narrowest =
            kwit_minf(narrowest, strip->stations[i].width[KWIT_LEFT] + strip->stations[i].width[KWIT_RIGHT]);
    }
    float share = kwit_minf(wider / kwit_maxf(narrowest - line->vehicle.width, wider), MOST_TO_CENTRE);
    const kwit_lane_point *centre = line->routes[0].lanes[KWIT_LANE_CENTRE];
    kwit_lane_point *points = kwit_calibration_points(calibration, line->track);
    for (int32_t i = 0; i <= strip->count; i++) {
        points[i] = kwit_lane_blend(&line->routes[0].lanes[KWIT_LANE_RACING][i], &centre[i], share);
    }
    new_line->own = true;
}

void kwit_calibration_begin(kwit_calibration *calibration, const kwit_line *line) {
    kwit_calibration_start(calibration, line);
    if (calibration->changed) {
        fit_width(calibration, line);
        kwit_new_line_ask_soon(calibration);
    }
}

void kwit_calibration_retell(kwit_calibration *calibration, const kwit_line *line, const kwit_vehicle *told,
                             bool relearn) {
    kwit_vehicle before;
    memcpy(&before, &calibration->told, sizeof before);
    memcpy(&calibration->told, told, sizeof *told);
    calibration->changed = true;
    if (relearn) {
        kwit_calibration_begin(calibration, line);
    } else if (calibration->only_told) {
        kwit_learner_believe(&calibration->learner, told);
    } else {
        kwit_learner_retell(&calibration->learner, &before, told);
    }
    if (!relearn && told->width != before.width) {
        fit_width(calibration, line);
    }
    if (relearn || kwit_is_notable_change(&before, told)) {
        kwit_calibration_sweep_all(calibration, line);
    }
    kwit_calibration_hurry(calibration);
    kwit_new_line_ask_soon(calibration);
}
