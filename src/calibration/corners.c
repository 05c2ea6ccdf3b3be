/* Learning, corner by corner, how much is left. A corner runs from the exit of the one before, so its share
 * also sets the braking for it. */
#include "calibration/calibration.h"

#define SAFE_WIDE 0.35f      /* vehicle widths outside the lane */
#define SAFE_SLIP 0.2f       /* radians */
#define BLAME_SECONDS 0.5f   /* trouble this soon after an exit is still that corner's */
#define SETTLED_SECONDS 0.4f /* on its lane, before being off it is the corner's fault */
#define PRESSED_SECONDS 0.2f /* at the limit, for an easy pass to prove anything */
#define RAISE 0.04f          /* of the share, after a pass with no strain at all */
#define LOWER 0.03f          /* for each unit of strain too many */
#define MOST_LOWERED 0.12f

static int32_t corner_at(const kwit_view *view, float distance) {
    const kwit_route_line *laid = view->route_line;
    return laid->corner_count > 0 ? laid->next_corner[kwit_strip_cursor(view->strip, distance).index] : -1;
}

float kwit_corner_share(const kwit_view *view, float distance) {
    int32_t corner = view->learnt_rows ? corner_at(view, distance) : -1;
    return corner < 0 ? 1.0f : view->learnt_rows[KWIT_SHARES_ROW * (view->strip->count + 1) + corner];
}

void kwit_calibration_set_share(kwit_calibration *calibration, const kwit_line *line, int32_t route,
                                float apex, float share) {
    const kwit_route_line *laid = &line->routes[route];
    int32_t station = kwit_strip_cursor(&line->track->ribbons[route].route, apex).index;
    int32_t corner = laid->corner_count > 0 ? laid->next_corner[station] : -1;
    if (corner >= 0) {
        kwit_calibration_row(calibration, line->track, route, KWIT_SHARES_ROW)[corner] =
            kwit_clampf(share, KWIT_LEAST_CORNER_SHARE, KWIT_MOST_CORNER_SHARE);
    }
}

static float total_grip(const kwit_calibration *calibration) {
    float sum = 0.0f;
    for (int32_t band = 0; band < KWIT_BANDS; band++) {
        sum += calibration->vehicle.grip.value[band];
    }
    return sum;
}

static void close_visit(kwit_calibration *calibration, const kwit_track *track) {
    const kwit_visit *visit = &calibration->visit;
    if (visit->corner < 0) {
        return;
    }
    float *share = &kwit_calibration_row(calibration, track, visit->route, KWIT_SHARES_ROW)[visit->corner];
    if (visit->strain > 1.0f) {
        /* What the vehicle's own figure has lost meanwhile is not taken twice. */
        float taken = kwit_maxf(1.0f - total_grip(calibration) / visit->grip, 0.0f);
        *share *= 1.0f - kwit_maxf(kwit_minf(LOWER * (visit->strain - 1.0f), MOST_LOWERED) - taken, 0.0f);
    } else if (!visit->spoilt && visit->pressed_seconds > PRESSED_SECONDS) {
        *share *= 1.0f + RAISE * (1.0f - visit->strain);
    }
    *share = kwit_clampf(*share, KWIT_LEAST_CORNER_SHARE, KWIT_MOST_CORNER_SHARE);
}

void kwit_calibration_judge_corner(kwit_calibration *calibration, const kwit_view *view,
                                   const kwit_effort *effort, float dt) {
    const kwit_body *self = view->self;
    kwit_visit *visit = &calibration->visit;
    int32_t route = view->perception->route;
    int32_t corner = corner_at(view, view->perception->motion.distance - BLAME_SECONDS * self->speed);
    if (corner != visit->corner || route != visit->route) {
        visit->spoilt = visit->spoilt || route != visit->route;
        close_visit(calibration, view->world->track);
        *visit = (kwit_visit){.route = route,
                              .corner = corner,
                              .grip = total_grip(calibration),
                              .settled_seconds = visit->settled_seconds};
    }
    bool hit = self->moved || (self->pose.condition & (KWIT_TOUCHING | KWIT_STUNNED));
    bool boosted = self->pose.speed_factor > 1.0f + KWIT_TOWED;
    bool arriving =
        visit->settled_seconds < SETTLED_SECONDS && fabsf(effort->wide) > 0.7f * SAFE_WIDE * self->width;
    bool own_doing = effort->racing && effort->settled && !hit && !boosted && !arriving;
    visit->settled_seconds = own_doing ? kwit_minf(visit->settled_seconds + dt, SETTLED_SECONDS) : 0.0f;
    if (visit->settled_seconds < SETTLED_SECONDS) {
        visit->spoilt = visit->spoilt || effort->pressing || visit->pressed_seconds > 0.0f;
        return;
    }
    if (self->pose.condition & KWIT_AIRBORNE) {
        return;
    }
    float slide = self->pose.drift == 0 ? fabsf(effort->slip) / SAFE_SLIP : 0.0f;
    visit->strain =
        kwit_maxf(kwit_maxf(effort->wide / (SAFE_WIDE * self->width), slide * slide), visit->strain);
    visit->pressed_seconds += effort->pressing ? dt : 0.0f;
}
