#include "perceive/progress.h"

#include "vehicle/limits.h"

#define REGAINED_LENGTHS 12.0f   /* of steady driving, after which ground lost earlier is forgotten */
#define SAME_PLACE_LENGTHS 10.0f /* a warp from this near to the last is a repeat */
#define LAUNCH_SECONDS 0.6f      /* in which a vehicle that is free makes one stride from rest */
/* s of one update; any more is a pause of the game's, in which nobody could drive. */
#define LONGEST_COUNTED 0.5f
#define AGAINST_COS (-0.2f) /* of the nose's angle to the road: a little beyond square on */
#define FALLEN_LENGTHS 2.0f /* below the road, from which the time there counts */
enum {
    MOST_REPEATS = 100 /* of a warp that are counted, which bounds how far on its landing moves */
};

bool kwit_is_at_last_warp(const kwit_progress *progress, const kwit_body *body) {
    return progress->good_progress < progress->warped_from + SAME_PLACE_LENGTHS * body->length;
}

static void note_good_place(const kwit_view *view, kwit_progress *progress) {
    progress->good_route = view->perception->route;
    progress->good_distance = view->perception->motion.distance;
    progress->good_progress = view->self->laps.progress;
}

static void restart(const kwit_view *view, kwit_progress *progress) {
    if (progress->started) {
        bool repeat = kwit_is_at_last_warp(progress, view->self);
        progress->warps = repeat ? kwit_mini(progress->warps + 1, MOST_REPEATS) : 1;
        progress->warped_from = progress->good_progress;
    } else {
        progress->warps = 0;
        progress->warped_from = -INFINITY;
    }
    progress->mark = progress->best = progress->lowest = view->self->laps.progress;
    progress->stuck_seconds = progress->lost_seconds = 0.0f;
    progress->started = true;
    note_good_place(view, progress);
}

/* The progress that shows a racer is not stuck: its length, or less for one too long or too weak to cover
 * that soon from rest. */
static float stride_of(const kwit_view *view) {
    float launch = 0.5f * kwit_acceleration_at(view->vehicle, 0.0f) * LAUNCH_SECONDS * LAUNCH_SECONDS;
    return kwit_minf(view->self->length, launch);
}

void kwit_progress_watch(const kwit_view *view, kwit_progress *progress, float dt) {
    const kwit_body *self = view->self;
    const kwit_feedback *last = &view->perception->last;
    dt = kwit_minf(dt, LONGEST_COUNTED);
    bool helpless = self->pose.condition & KWIT_HELPLESS;
    bool against = view->perception->motion.nose_along < AGAINST_COS && !helpless;
    progress->wrong_way_seconds = against ? progress->wrong_way_seconds + dt : 0.0f;
    bool fallen = self->place.height < -FALLEN_LENGTHS * self->length && !self->moved;
    progress->fallen_seconds = fallen ? progress->fallen_seconds + dt : 0.0f;
    if (self->moved) {
        restart(view, progress);
        return;
    }
    if (last->escaped) {
        progress->mark = last->escaped_at;
        progress->stuck_seconds = 0.0f;
    }
    if (!helpless && !last->waiting) {
        progress->stuck_seconds += dt;
        progress->lost_seconds += dt;
    }
    double now = self->laps.progress;
    if (now > progress->mark + stride_of(view)) {
        progress->mark = now;
        progress->stuck_seconds = 0.0f;
        if (!(self->pose.condition & KWIT_AIRBORNE) && fabsf(self->place.height) < self->length &&
            self->off_road < 0.0f) {
            note_good_place(view, progress);
        }
    }
    progress->lowest = now < progress->lowest ? now : progress->lowest;
    if (now > progress->best + self->length || now > progress->lowest + REGAINED_LENGTHS * self->length) {
        progress->best = progress->lowest = now;
        progress->lost_seconds = 0.0f;
    }
}
