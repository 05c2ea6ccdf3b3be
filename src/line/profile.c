#include "line/profile.h"

#include "line/limits.h"

static const kwit_habit FLAT_OUT = {
    .cornering = 1.0f, .braking = 1.0f, .throttle = 1.0f, .top_speed = KWIT_UNLIMITED};

static const kwit_habit *habit_at(const kwit_run *run, int32_t index) {
    return run->habits ? &run->habits[index] : &FLAT_OUT;
}

/* A loop is swept again from the end's result, until it meets what the last sweep left. */
static void sweep_limits(const kwit_run *run, kwit_lane_point *points) {
    const kwit_strip *strip = run->strip;
    const kwit_vehicle *vehicle = run->vehicle;
    int32_t n = strip->count;
    points[n].limit = strip->closed ? KWIT_UNLIMITED * vehicle->top_speed : run->last_limit;
    for (int32_t sweep = 0; sweep < (strip->closed ? 3 : 1); sweep++) {
        for (int32_t i = n - 1; i >= 0; i--) {
            const kwit_habit *habit = habit_at(run, i);
            const kwit_station *station = &strip->stations[i];
            float limit = kwit_limit_before(vehicle, station, points[i].curvature, points[i].step,
                                            points[i + 1].limit, habit->cornering, habit->braking);

            if (sweep > 0 && limit == points[i].limit) {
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
