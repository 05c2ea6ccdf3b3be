#include "drive/manoeuvres/habit.h"

#include "base/random.h"
#include "vehicle/limits.h"

#define LANE_WIDTHS 0.3f   /* road widths from the racing line to a side lane, on average */
#define WIDEST_WANDER 0.8f /* of the way to a side lane */
#define MOVING_OFF 0.12f   /* share of the top speed below which everyone uses full throttle */
#define LEAST_KNOTS 4      /* draws in a lap */

static const kwit_habit *habit_at(const kwit_view *view, float distance) {
    return &view->laid->habits[kwit_strip_cursor(view->strip, distance).index];
}

/* A normal deviate that drifts along the race, with a fresh draw about once a corner. */
static float wander(const kwit_view *view, uint64_t purpose) {
    const kwit_line *line = view->line;
    double knots = kwit_maxi(line->routes[0].corner_count, LEAST_KNOTS);
    double at = view->self->laps.progress * knots / line->track->ribbons[0].strip.length;
    uint64_t knot = (uint64_t)(int64_t)floor(at);
    float t = (float)(at - floor(at));
    t = t * t * (3.0f - 2.0f * t);
    float from = kwit_draw_normal(view->world->seed, view->self->id, purpose, knot);
    float to = kwit_draw_normal(view->world->seed, view->self->id, purpose, knot + 1);
    return kwit_lerpf(from, to, t) / sqrtf(kwit_squaref(1.0f - t) + t * t);
}

void kwit_habit_plan(const kwit_view *view, kwit_driver *driver) {
    if (!view->laid->habits) {
        return;
    }
    kwit_intent *intent = &driver->intent;
    kwit_caps caps = view->line->caps;
    const kwit_habit *habit = habit_at(view, view->outlook->motion.distance);
    intent->care = kwit_maxf(intent->care, 1.0f - caps.contact);
    if (intent->block_side != 0.0f && caps.blocking < 1.0f) {
        intent->lane = kwit_clampf(intent->lane, -caps.blocking, caps.blocking);
    } else if (intent->lane == 0.0f && intent->base == KWIT_LANE_RACING) {
        float lanes = habit->place_spread / (LANE_WIDTHS * view->line->track->width);
        intent->lane =
            kwit_clampf(lanes * wander(view, KWIT_DRAW_HABIT_PLACE), -WIDEST_WANDER, WIDEST_WANDER);
    }
    driver->whim = kwit_clampf(habit->pace_spread * wander(view, KWIT_DRAW_HABIT_PACE), -0.5f, 0.5f);
}

float kwit_habit_speed(const kwit_view *view, const kwit_driver *driver, float distance, float limit,
                       float reserve) {
    if (!view->laid->habits) {
        return limit * reserve;
    }
    /* It keeps its habitual speed in any lane, for as long as the grip that its style leaves unused allows.
     */
    const kwit_habit *habit = habit_at(view, distance);
    float bolder = kwit_minf(1.0f + driver->whim, 1.0f / sqrtf(habit->braking)); /* as the brakes allow */
    float habitual = kwit_lane_limit(view, KWIT_LANE_RACING, 0.0f, distance) * bolder;
    float top = habit->top_speed * view->vehicle->top_speed * view->self->pose.speed_factor;
    return kwit_minf(kwit_minf(habitual, top), limit * reserve / sqrtf(habit->cornering));
}

float kwit_habit_acceleration(const kwit_view *view, const kwit_driver *driver) {
    const kwit_vehicle *vehicle = view->vehicle;
    float distance = view->outlook->motion.distance;
    float speed = view->self->speed;
    if (!view->laid->habits || speed < MOVING_OFF * vehicle->top_speed ||
        view->self->pose.speed_factor > 1.1f) {
        return INFINITY;
    }
    float throttle = habit_at(view, distance)->throttle * (1.0f + driver->whim);
    float net = kwit_drive_available(vehicle, kwit_station_at(view, distance), speed, 0.0f, 1.0f, throttle);
    return throttle < 1.0f && net > 0.0f ? net : INFINITY;
}
