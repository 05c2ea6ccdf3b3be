#include "steer/recover.h"

#include "line/limits.h"

#define REGAINED_LENGTHS 12.0f /* of steady driving, after which ground lost earlier is forgotten */
#define RECOVERY_PACE 0.25f    /* of the top speed */
#define ALIGNED 0.5f           /* radians */
#define BLOCKED_SECONDS 0.35f
#define LEAST_REVERSE_SECONDS 0.7f
#define MOST_REVERSE_SECONDS 2.0f

void kwit_headway_watch(const kwit_view *view, kwit_driver *driver, float dt) {
    const kwit_body *self = view->self;
    kwit_headway *headway = &driver->headway;
    double progress = self->laps.progress;
    if (self->moved) {
        *headway =
            (kwit_headway){.mark = progress, .best = progress, .lowest = progress, .good = self->place};
        return;
    }
    if (!(self->pose.condition & KWIT_HELPLESS) && !driver->waiting) {
        headway->stuck_seconds += dt;
        headway->lost_seconds += dt;
    }
    bool grounded = !(self->pose.condition & KWIT_AIRBORNE) && fabsf(self->place.height) < self->length;
    if (progress > headway->mark + self->length) {
        headway->mark = progress;
        headway->stuck_seconds = 0.0f;
        headway->good = grounded && self->off_road < 0.0f ? self->place : headway->good;
    }
    headway->lowest = progress < headway->lowest ? progress : headway->lowest;
    if (progress > headway->best + self->length ||
        progress > headway->lowest + REGAINED_LENGTHS * self->length) {
        headway->best = headway->lowest = progress;
        headway->lost_seconds = 0.0f;
    }
}

/* Radians from the nose to a point on the road ahead, positive to the left. */
static float bearing(const kwit_view *view) {
    float distance = view->outlook->motion.distance;
    float ahead = distance + 2.0f * kwit_turn_radius_at(view->vehicle, 0.0f) + 2.0f * view->self->length;
    kwit_v3 to = v3_sub(kwit_strip_point(view->strip, ahead, 0.0f), view->self->pose.position);
    kwit_v3 nose = view->self->pose.forward;
    return kwit_atan2f(v3_dot(v3_cross(nose, to), kwit_station_at(view, distance)->up), v3_dot(nose, to));
}

bool kwit_recover_decide(const kwit_view *view, kwit_driver *driver, bool starting) {
    kwit_recovery *recovery = &driver->recovery;
    const kwit_body *self = view->self;
    if (starting) {
        recovery->reversing = driver->headway.stuck_seconds > 0.5f;
        recovery->gear_seconds = recovery->blocked_seconds = 0.0f;
    }
    bool racing = !recovery->reversing && self->off_road < 0.0f && view->outlook->motion.nose_along > 0.85f &&
                  self->speed > 0.4f * RECOVERY_PACE * view->vehicle->top_speed;
    if (racing) {
        driver->headway.mark = self->laps.progress;
        driver->headway.stuck_seconds = 0.0f;
    }
    return racing;
}

void kwit_recover_steer(const kwit_view *view, kwit_driver *driver, float dt) {
    kwit_recovery *recovery = &driver->recovery;
    float turn = bearing(view);
    float pace = RECOVERY_PACE * view->vehicle->top_speed;
    float speed = recovery->reversing ? -view->self->speed : view->self->speed;
    recovery->gear_seconds += dt;
    recovery->blocked_seconds = fabsf(speed) < 0.1f * pace ? recovery->blocked_seconds + dt : 0.0f;
    bool backed_enough =
        recovery->gear_seconds > (fabsf(turn) < ALIGNED ? LEAST_REVERSE_SECONDS : MOST_REVERSE_SECONDS);
    if (recovery->blocked_seconds > BLOCKED_SECONDS || (recovery->reversing && backed_enough)) {
        recovery->reversing = !recovery->reversing;
        recovery->gear_seconds = recovery->blocked_seconds = 0.0f;
    }
    pace *= fabsf(turn) > ALIGNED || recovery->reversing ? 0.6f : 1.0f;
    driver->account.wanted_speed = recovery->reversing ? -pace : pace;
    driver->pad = (kwit_pad){
        .wheel = kwit_clampf(turn / ALIGNED, -1.0f, 1.0f) * (recovery->reversing ? -1.0f : 1.0f),
        .throttle = speed < -0.1f * pace ? 0.0f : kwit_rampf(speed, pace, 0.7f * pace),
        .brake = speed < -0.1f * pace || speed > 1.3f * pace ? 1.0f : 0.0f,
        .reverse = recovery->reversing,
    };
}

kwit_landing kwit_warp_landing(const kwit_world *world, const kwit_body *body, const kwit_driver *driver) {
    const kwit_strip *strip = &world->track->ribbons[driver->headway.good.ribbon].strip;
    const kwit_station *station =
        &strip->stations[kwit_strip_cursor(strip, driver->headway.good.distance - body->length).index];
    float middle = 0.5f * (station->width[KWIT_LEFT] - station->width[KWIT_RIGHT]);
    return (kwit_landing){v3_move(station->centre, station->left, middle), station->forward, station->up};
}
