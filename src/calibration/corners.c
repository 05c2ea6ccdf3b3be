/* Learning, corner by corner, how much is left. A corner runs from the exit of the one before, so its share
 * also sets the braking for it. */
#include "calibration/calibration.h"

#include "vehicle/limits.h"

/* A pass is judged by its worst strain, which is 1 where any of these is reached. Running a little wide where
 * there is room is none of them, since that is as quick as the line. */
#define WALL_ROOM 0.85f    /* vehicle widths from its middle to what lies past the run-off */
#define EDGE_ROOM 0.2f     /* and to the road's edge */
#define FAR_WIDE 1.2f      /* vehicle widths outside the lane */
#define SAFE_SLIP 1.45f    /* times the usual slip */
#define LEAST_ROOM 0.25f   /* vehicle widths that any lane is taken to have */
#define INSIDE_SHARE 0.7f  /* of the strain, for straying to the inside, which slowing may not mend */
#define CRASH_STRAIN 10.0f /* for a touch after too much strain */
#define GRAZE_STRAIN 1.5f  /* and for one after less, but as much as using all the room on the inside is */

#define ARRIVED 0.25f        /* vehicle widths from a new lane */
#define BLAME_SECONDS 0.5f   /* trouble this soon after an exit is still that corner's */
#define EARLY_SECONDS 0.8f   /* and for this much longer it is both corners' */
#define SETTLED_SECONDS 0.4f /* on its lane, before being off it is the corner's fault */
#define PRESSED_SECONDS 0.2f /* at the limit, for an easy pass to prove anything */
#define RAISE 0.04f          /* of the share, after a pass with no strain at all */
#define EASY 0.8f            /* the strain from which it is not raised */
#define LOWER 0.09f          /* for each unit of strain too many */
#define SLIDING_SECONDS 0.5f /* in one pass, from which it is lowered by the next */
#define SLIDING_LOWER 0.015f
#define MOST_LOWERED 0.18f

#define FORGETTING_SECONDS 600.0f /* in which one touch of a wall is forgotten */

#define SLIPPERY 0.65f     /* share of the grip, below which a patch can carry a racer wide */
#define PATCH_SECONDS 3.0f /* that it takes to get back to the lane after one */

enum {
    PATCH_LOOKS = 12 /* over that time */
};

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
        sum += calibration->learner.vehicle.grip.value[band];
    }
    return sum;
}

static void lower(float *share, float strain, float taken) {
    float lost = kwit_maxf(kwit_minf(LOWER * (strain - 1.0f), MOST_LOWERED) - taken, 0.0f);
    *share = kwit_maxf(*share * (1.0f - lost), KWIT_LEAST_CORNER_SHARE);
}

static void close_visit(kwit_calibration *calibration, const kwit_visit *visit, const kwit_track *track) {
    if (visit->corner == 0) {
        return;
    }
    float *shares = kwit_calibration_row(calibration, track, visit->route, KWIT_SHARES_ROW);
    float *share = &shares[visit->corner - 1];
    /* What the vehicle's own figure has lost meanwhile is not taken twice. */
    float taken = kwit_maxf(1.0f - total_grip(calibration) / visit->grip, 0.0f);
    if (visit->last_corner > 0 && visit->early_strain > 1.0f) {
        lower(&shares[visit->last_corner - 1], visit->early_strain, taken);
    }
    if (visit->strain > 1.0f) {
        lower(share, visit->strain, taken);
    } else if (visit->sliding_seconds > SLIDING_SECONDS) {
        /* Sliding is slower than gripping, however safe. The vehicle's own grip answers for it below 1. */
        *share = kwit_maxf(*share * (1.0f - SLIDING_LOWER), kwit_minf(*share, 1.0f));
    } else if (!visit->spoilt && visit->pressed_seconds > PRESSED_SECONDS) {
        *share *= 1.0f + RAISE * kwit_rampf(visit->strain, EASY, 0.0f) *
                             kwit_rampf(visit->sliding_seconds, SLIDING_SECONDS, 0.0f);
    }
    *share = kwit_clampf(*share, KWIT_LEAST_CORNER_SHARE, KWIT_MOST_CORNER_SHARE);
}

/* The share that the racer has used of the room between its lane and the edge that it is straying towards. */
static float edge_strain(const kwit_view *view, const kwit_effort *effort) {
    const kwit_motion *motion = &view->perception->motion;
    const kwit_station *station = kwit_station_at(view, motion->distance);
    float width = view->self->width;
    int side = effort->error > 0.0f ? KWIT_LEFT : KWIT_RIGHT;
    float kept = kwit_maxf(WALL_ROOM * width - station->run_off[side], EDGE_ROOM * width);
    float left = station->width[side] - (float)kwit_side_sign(side) * motion->offset - kept;
    float strayed = fabsf(effort->error);
    float strain = strayed / kwit_maxf(left + strayed, LEAST_ROOM * width);
    return effort->wide < 0.0f ? INSIDE_SHARE * strain : strain;
}

static float surface_at(const kwit_view *view, float distance) {
    int32_t station = kwit_strip_cursor(view->strip, distance).index;
    return view->learnt_rows[KWIT_SURFACE_ROW * (view->strip->count + 1) + station];
}

static bool has_crossed_a_patch(const kwit_view *view) {
    float distance = view->perception->motion.distance;
    for (int32_t look = 0; look <= PATCH_LOOKS; look++) {
        float back = PATCH_SECONDS * view->self->speed * (float)look / PATCH_LOOKS;
        if (surface_at(view, distance - back) < SLIPPERY) {
            return true;
        }
    }
    return false;
}

/* Slowing the whole of a corner does little to stop a slippery patch from carrying the racer wide. So there
 * only the room that is left counts. */
static float wide_strain(const kwit_view *view, const kwit_effort *effort) {
    float strain = effort->wide / (FAR_WIDE * view->self->width);
    return strain > EASY && has_crossed_a_patch(view) ? EASY : strain;
}

static float strain_of(const kwit_view *view, const kwit_effort *effort) {
    float strain = kwit_maxf(edge_strain(view, effort), wide_strain(view, effort));
    if (view->self->pose.drift != 0) {
        return strain;
    }
    float safe_slip = SAFE_SLIP * kwit_usual_slip(view->vehicle, kwit_road_speed(view));
    return kwit_maxf(kwit_squaref(effort->slip / safe_slip), strain);
}

static void follow_corners(const kwit_practice *p) {
    const kwit_view *view = p->view;
    kwit_visit *visit = &p->pupil->visit;
    int32_t route = view->perception->route;
    int32_t corner =
        1 + corner_at(view, view->perception->motion.distance - BLAME_SECONDS * view->self->speed);
    if (corner != visit->corner || route != visit->route) {
        visit->spoilt = visit->spoilt || route != visit->route;
        close_visit(p->calibration, visit, view->world->track);
        *visit = (kwit_visit){.route = route,
                              .corner = corner,
                              .last_corner = route == visit->route ? visit->corner : 0,
                              .grip = total_grip(p->calibration),
                              .settled_seconds = visit->settled_seconds};
    }
}

/* Going slower does not stop a racer that cannot hold its lane from brushing the walls. A first visit and a
 * slippery patch are excused, since the speed will be mended there. */
static void keep_off_walls(const kwit_practice *p) {
    const kwit_view *view = p->view;
    const kwit_motion *motion = &view->perception->motion;
    const kwit_station *station = kwit_station_at(view, motion->distance);
    int side = motion->offset > 0.0f ? KWIT_LEFT : KWIT_RIGHT;
    float to_wall = station->width[side] + station->run_off[side] - fabsf(motion->offset);
    bool at_wall = to_wall < 0.5f * (view->self->length + view->self->width);
    bool known = surface_at(view, motion->distance + view->self->speed * BLAME_SECONDS) < KWIT_UNSEEN;
    if (at_wall && known && !has_crossed_a_patch(view)) {
        p->calibration->learner.wall_touches += 1.0f;
        kwit_new_line_ask_soon(p->calibration);
    }
}

void kwit_calibration_judge_corner(const kwit_practice *p, float seconds) {
    const kwit_body *self = p->view->self;
    const kwit_effort *effort = p->effort;
    kwit_visit *visit = &p->pupil->visit;
    follow_corners(p);
    visit->seconds += seconds;
    float *touches = &p->calibration->learner.wall_touches;
    *touches = kwit_maxf(*touches - seconds / FORGETTING_SECONDS, 0.0f);
    bool settled = visit->settled_seconds >= SETTLED_SECONDS;
    if (settled && (self->pose.condition & KWIT_TOUCHING)) {
        if (visit->strain > INSIDE_SHARE) {
            visit->strain = visit->strain > 1.0f ? CRASH_STRAIN : GRAZE_STRAIN;
        }
        keep_off_walls(p);
    }
    bool hit = self->moved || (self->pose.condition & (KWIT_TOUCHING | KWIT_STUNNED));
    bool boosted = self->pose.speed_factor > 1.0f + KWIT_TOWED;
    bool arriving = !settled && fabsf(effort->wide) > ARRIVED * self->width;
    bool own_doing = effort->racing && effort->settled && !hit && !boosted && !arriving;
    visit->settled_seconds = own_doing ? kwit_minf(visit->settled_seconds + seconds, SETTLED_SECONDS) : 0.0f;
    if (visit->settled_seconds < SETTLED_SECONDS) {
        visit->spoilt = visit->spoilt || effort->pressing || visit->pressed_seconds > 0.0f;
    } else if (!(self->pose.condition & KWIT_AIRBORNE)) {
        visit->strain = kwit_maxf(strain_of(p->view, effort), visit->strain);
        visit->early_strain = visit->seconds < EARLY_SECONDS ? visit->strain : visit->early_strain;
        visit->sliding_seconds += p->pupil->feel.short_seconds > 0.0f ? seconds : 0.0f;
        visit->pressed_seconds += effort->pressing ? seconds : 0.0f;
    }
}
