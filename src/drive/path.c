#include "drive/path.h"

#include "perceive/drift_trial.h"
#include "vehicle/limits.h"

#define RESERVE 0.985f          /* of a lane's limit, which is for a point mass that makes no errors */
#define FREE_RUNNING_PACE 0.98f /* from which a racer is let run beyond its share of the top speed */
#define MOVING_OFF 0.12f        /* share of the top speed below which everyone uses full throttle */
#define BOOSTED 1.1f            /* a speed factor above this is a boost, which nobody wastes by lifting */
#define BEND_SECONDS 1.0f       /* ahead, within which a drifting racer looks for a slower bend */

enum {
    BEND_SAMPLES = 3
};

const char *const kwit_reflex_names[KWIT_REFLEX_COUNT] = {
    "swerves",    "gives_room", "follows",   "stops",     "goes_round", "detours",
    "holds_lane", "concedes",   "backs_out", "gives_way", "runs_up",
};

/* A driver with a style keeps its habitual speed in any lane, for as long as the grip that the style leaves
 * unused allows. */
static float habitual_speed(const kwit_view *view, const kwit_path *path, float distance, float limit) {
    const kwit_habit *habit = kwit_habit_at(view, distance);
    if (!habit) {
        return limit * RESERVE;
    }
    float bolder = kwit_minf(1.0f + path->pace_noise, 1.0f / sqrtf(habit->braking)); /* as the brakes allow */
    float habitual = kwit_lane_limit(view, KWIT_LANE_RACING, 0.0f, distance) * bolder;
    float top = habit->top_speed * view->vehicle->top_speed * view->self->pose.speed_factor;
    return kwit_minf(kwit_minf(habitual, top), limit * RESERVE / sqrtf(habit->cornering));
}

/* An easy pace also holds a racer below its top speed. At full pace nothing does, and it runs on down a hill
 * or after a boost, so the limit is lifted smoothly as the pace nears that. */
static float paced_top_speed(const kwit_view *view, float pace) {
    float held = kwit_rampf(pace, 1.0f, FREE_RUNNING_PACE);
    if (held == 0.0f) {
        return INFINITY;
    }
    float headroom = (1.0f - FREE_RUNNING_PACE) * (1.0f - held) / held;
    return (pace + headroom) * view->vehicle->top_speed * view->self->pose.speed_factor;
}

/* A drift adds grip sideways, and nothing to the brakes. So on the way into a slower bend, the square of the
 * speed may gain only as much as it will have gained in that bend. */
static float drifting_limit(const kwit_view *view, const kwit_path *path, float distance, float limit) {
    float grip = view->vehicle->drift.grip;
    float factor = kwit_minf(grip, kwit_lerpf(1.0f, grip, path->lean));
    if (factor <= 1.0f) {
        return limit * sqrtf(factor);
    }
    float slowest = limit;
    for (int32_t i = 1; i <= BEND_SAMPLES; i++) {
        float ahead = distance + limit * BEND_SECONDS * (float)i / BEND_SAMPLES;
        slowest = kwit_minf(slowest, kwit_lane_limit(view, path->base, path->lane, ahead));
    }
    return sqrtf(limit * limit + (factor - 1.0f) * slowest * slowest);
}

float kwit_path_speed(const kwit_view *view, const kwit_path *path, float distance) {
    float limit = kwit_lane_limit(view, path->base, path->lane, distance);
    if (path->leaving_lane != path->lane) {
        limit = kwit_minf(limit, kwit_lane_limit(view, path->base, path->leaving_lane, distance));
    }
    if (path->drifts_by_plan) {
        const kwit_drift_state *drift = &view->perception->drift;
        limit *= kwit_plan_haste(&drift->plan, 0.0f, drift->kick.seconds > 0.0f);
    } else if (view->self->pose.drift != 0 && view->vehicle->drift.enabled) {
        limit = drifting_limit(view, path, distance, limit);
    }
    float speed = habitual_speed(view, path, distance, limit) * path->pace * (1.0f + path->misjudged);
    speed = kwit_minf(speed, paced_top_speed(view, path->pace));
    /* No pace is so easy that it falls short at a jump. */
    return kwit_minf(kwit_maxf(speed, kwit_station_at(view, distance)->least_speed), path->most_speed);
}

float kwit_path_acceleration(const kwit_view *view, const kwit_path *path) {
    const kwit_vehicle *vehicle = view->vehicle;
    float distance = view->perception->motion.distance;
    float speed = view->self->speed;
    const kwit_habit *habit = kwit_habit_at(view, distance);
    if (!habit || speed < MOVING_OFF * vehicle->top_speed || view->self->pose.speed_factor > BOOSTED) {
        return INFINITY;
    }
    float throttle = habit->throttle * (1.0f + path->pace_noise);
    float net = kwit_drive_available(vehicle, kwit_station_at(view, distance), speed, 0.0f, 1.0f, throttle);
    return throttle < 1.0f && net > 0.0f ? net : INFINITY;
}
