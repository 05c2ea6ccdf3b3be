#include "line/profile.h"

#include "vehicle/limits.h"

/* Times the top speed: the range of speeds over which a flight is judged, boosts included, and the step. */
static const float FASTEST_FLIGHT = 1.4f;
static const float SLOWEST_FLIGHT = 0.3f;
static const float FLIGHT_STEP = 0.98f;
/* The share of the grip that can be found to stop a drift, even in a bend that takes it all. */
static const float LEAST_SPARE_GRIP = 0.3f;

enum {
    LONGEST_FLIGHT = 100 /* stations */
};

static const kwit_habit FLAT_OUT = {
    .cornering = 1.0f, .braking = 1.0f, .throttle = 1.0f, .top_speed = KWIT_UNLIMITED};

static const kwit_habit *habit_at(const kwit_run *run, int32_t index) {
    return run->habits ? &run->habits[index] : &FLAT_OUT;
}

/* m/s^2 by which the road falls away from a vehicle at `speed`; negative while it is pressed on. */
static float lift_at(const kwit_vehicle *vehicle, const kwit_station *station, float speed) {
    if (station->flags & KWIT_STATION_HOLDS) {
        return -HUGE_VALF;
    }
    return -(station->dip + vehicle->downforce) * speed * speed - vehicle->gravity * station->up.z;
}

/* Follows a flight from a crest, in which the vehicle can neither turn nor brake. It is safe if the vehicle
 * lands slowly enough, and can stop its drift from the lane before the edge. */
static bool lands_safely(const kwit_run *run, const kwit_lane_point *points, int32_t index, float speed) {
    const kwit_strip *strip = run->strip;
    float height = 0.0f;
    float rise = 0.0f;
    float wide = 0.0f; /* m left of the lane */
    float drift = 0.0f;
    for (int32_t k = 0; k < LONGEST_FLIGHT && (k == 0 || height > 0.0f) && index < strip->count; k++) {
        const kwit_station *station = &strip->stations[index];
        if (station->least_speed > 0.0f) {
            return true; /* a jump is made to be flown */
        }
        float dt = points[index].step / speed;
        rise += lift_at(run->vehicle, station, speed) * dt;
        height += rise * dt;
        drift +=
            (kwit_pull_at(run->vehicle, station, station->left) - speed * speed * points[index].curvature) *
            dt;
        wide += drift * dt;
        index = strip->closed ? (index + 1) % strip->count : index + 1;
    }
    const kwit_station *landing = &strip->stations[index];
    float side = -kwit_signf(drift);
    float grip = kwit_lateral_available(run->vehicle, landing, speed, side, 1.0f);
    float spare = kwit_maxf(grip - side * speed * speed * points[index].curvature, LEAST_SPARE_GRIP * grip);
    float furthest = points[index].offset + wide + drift * fabsf(drift) / (2.0f * spare);
    bool known = points[index].limit > 0.0f; /* past the start line, the first sweep has not been yet */
    return furthest <= landing->width[KWIT_LEFT] && -furthest <= landing->width[KWIT_RIGHT] &&
           (!known || speed <= points[index].limit);
}

/* Lowers the limit on a crest until the flight is safe, or there is none. */
static float limit_on_crest(const kwit_run *run, const kwit_lane_point *points, int32_t index, float limit) {
    const kwit_station *station = &run->strip->stations[index];
    float speed = kwit_minf(limit, FASTEST_FLIGHT * run->vehicle->top_speed);
    while (station->dip < 0.0f && station->up.z > 0.0f && speed > SLOWEST_FLIGHT * run->vehicle->top_speed &&
           lift_at(run->vehicle, station, speed) > 0.0f && !lands_safely(run, points, index, speed)) {
        speed *= FLIGHT_STEP;
        limit = speed;
    }
    return limit;
}

/* A loop is swept again from the end's result, until it meets what the last sweep left. */
static void sweep_limits(const kwit_run *run, kwit_lane_point *points) {
    const kwit_strip *strip = run->strip;
    const kwit_vehicle *vehicle = run->vehicle;
    int32_t n = strip->count;
    for (int32_t i = 0; i < n; i++) {
        points[i].limit = 0.0f;
    }
    points[n].limit = strip->closed ? KWIT_UNLIMITED * vehicle->top_speed : run->last_limit;
    for (int32_t sweep = 0; sweep < (strip->closed ? 3 : 1); sweep++) {
        for (int32_t i = n - 1; i >= 0; i--) {
            const kwit_habit *habit = habit_at(run, i);
            const kwit_station *station = &strip->stations[i];
            float limit = kwit_limit_before(vehicle, station, points[i].curvature, points[i].step,
                                            points[i + 1].limit, habit->cornering, habit->braking);

            limit = limit_on_crest(run, points, i, limit);
            if (sweep > 0 && limit == points[i].limit && n - i > LONGEST_FLIGHT) {
                return;
            }
            points[i].limit = limit;
        }
        points[n].limit = points[strip->closed ? 0 : n].limit;
    }
}

static float speed_after(const kwit_run *run, int32_t index, const kwit_lane_point *point) {
    const kwit_vehicle *vehicle = run->vehicle;
    const kwit_station *station = &run->strip->stations[index];
    /* A habit's corner speed is a choice, so the tyres still have all their grip to drive out with. */
    float throttle = habit_at(run, index)->throttle;
    float squared = point->speed * point->speed;
    float early = kwit_drive_available(vehicle, station, point->speed, point->curvature, 1.0f, throttle);
    float guess = sqrtf(kwit_maxf(squared + 2.0f * point->step * early, 0.0f));
    float late = kwit_drive_available(vehicle, station + 1, guess, point[1].curvature, 1.0f, throttle);
    float speed = sqrtf(kwit_maxf(squared + point->step * (early + late), 0.0f));
    float top =
        vehicle->top_speed * kwit_minf(run->boosted ? 1.0f : station->speed, habit_at(run, index)->top_speed);
    if (point->speed > top) { /* slow ground drags the speed down; it is no wall */
        float dragged = squared - 2.0f * point->step * kwit_braking_at(vehicle, point->speed);
        top = kwit_maxf(top, sqrtf(kwit_maxf(dragged, 0.0f)));
    }
    return kwit_minf(kwit_maxf(kwit_minf(speed, top), KWIT_CRAWL * vehicle->top_speed), point[1].limit);
}

static void sweep_speeds(const kwit_run *run, kwit_lane_point *points) {
    const kwit_strip *strip = run->strip;
    int32_t n = strip->count;
    points[0].speed = kwit_minf(strip->closed ? run->vehicle->top_speed : run->first_speed, points[0].limit);
    for (int32_t sweep = 0; sweep < (strip->closed ? 4 : 1); sweep++) {
        for (int32_t i = 0; i < n; i++) {
            float speed = speed_after(run, i, &points[i]);
            if (sweep > 0 && speed == points[i + 1].speed) {
                return;
            }
            points[i + 1].speed = speed;
        }
        points[0].speed = points[strip->closed ? n : 0].speed;
    }
}

void kwit_profile(const kwit_run *run, kwit_lane_point *points) {
    sweep_limits(run, points);
    sweep_speeds(run, points);
    double time = 0.0;
    points[0].time = 0.0f;
    for (int32_t i = 0; i < run->strip->count; i++) {
        time += 2.0f * points[i].step / (points[i].speed + points[i + 1].speed);
        points[i + 1].time = (float)time;
    }
}
