/* A burst is valued by driving a point along the racing line twice, with it and without. */
#include "perceive/meters.h"

#include "vehicle/limits.h"

#define BURST_SECONDS 0.25f
#define STEP_SECONDS 0.22f   /* of road at the top speed */
#define USUAL_SHORTFALL 0.2f /* share of the top speed that is lacking at the start of a straight */
#define SLOWEST_STEP 0.3f    /* share of the top speed at which a step is timed when setting off */
#define LEAST_BOOST 0.1f     /* share of the top speed that is taken to fade, so that other boosts do too */
#define LEAST_FADE 0.01f     /* s */

enum {
    STEPS = 16 /* enough for a burst and for what it leaves behind */
};

/* What one step of the road allows. */
typedef struct stretch {
    float limit;  /* m/s at its end, from which what follows can be made */
    float ground; /* factor on the top speed; a boost is taken to ignore it, as branches' savings do */
} stretch;

/* Factors that hold for the first `seconds` of a run. */
typedef struct push {
    float boost, acceleration, seconds;
} push;

typedef struct trial {
    const kwit_vehicle *vehicle;
    stretch road[STEPS];
    float speed;     /* m/s at the start */
    float fading;    /* m/s² at which any speed above the top speed is lost */
    float top_speed; /* m/s, at the racer's pace */
    push present;    /* what the racer has already */
    bool boosts_add_up;
} trial;

static const push NO_PUSH = {1.0f, 1.0f, 0.0f};

/* The share of the `dt` from `time` for which a push holds. */
static float share_of(push whole, float time, float dt) {
    return kwit_clampf((whole.seconds - time) / dt, 0.0f, 1.0f);
}

/* After `dt` on a stretch of road, with both pushes all the while. */
static float speed_after(const trial *t, const stretch *road, float speed, float dt, push had, push added) {
    const kwit_vehicle *vehicle = t->vehicle;
    float factor = t->boosts_add_up ? had.boost + added.boost - 1.0f : kwit_maxf(had.boost, added.boost);
    if (had.boost < 1.0f) { /* in any game, a boost acts on a racer that has been slowed */
        factor = had.boost * added.boost;
    }
    float top = t->top_speed * factor * (factor > 1.0f ? 1.0f : road->ground);
    float power = t->boosts_add_up ? had.acceleration + added.acceleration - 1.0f
                                   : kwit_maxf(had.acceleration, added.acceleration);
    float engine = kwit_acceleration_at(vehicle, speed) * power - kwit_drag_at(vehicle, speed);
    float faded = kwit_maxf(top, speed - t->fading * dt);
    return kwit_minf(speed + engine * dt, faded);
}

static float seconds_to_drive(const trial *t, push burst) {
    float step = STEP_SECONDS * t->vehicle->top_speed;
    float least = KWIT_LEAST_ROAD_SPEED * t->vehicle->top_speed;
    float speed = t->speed;
    float time = 0.0f;
    for (const stretch *road = t->road; road < t->road + STEPS; road++) {
        float dt = step / kwit_maxf(speed, SLOWEST_STEP * t->vehicle->top_speed);
        push had = share_of(t->present, time, dt) > 0.5f ? t->present : NO_PUSH;
        /* The part of the step with the burst comes first. */
        float bursting = share_of(burst, time, dt) * dt;
        float next = bursting > 0.0f ? speed_after(t, road, speed, bursting, had, burst) : speed;
        next = speed_after(t, road, next, dt - bursting, had, NO_PUSH);
        next = kwit_maxf(kwit_minf(next, road->limit), least);
        time += 2.0f * step / (speed + next);
        speed = next;
    }
    return time;
}

static trial road_ahead(const kwit_view *view, const kwit_meter *meter) {
    const kwit_pose *pose = &view->self->pose;
    /* A boost that the racer has already is taken to drive the engine as the meter would. */
    float acceleration = pose->speed_factor > 1.0f ? meter->acceleration : 1.0f;
    float extra_speed = kwit_maxf(meter->boost - 1.0f, LEAST_BOOST) * view->vehicle->top_speed;
    trial t = {.vehicle = view->vehicle,
               .boosts_add_up = view->world->rules.boosts_add_up,
               .fading = extra_speed / kwit_maxf(meter->fade, LEAST_FADE),
               .speed = kwit_road_speed(view),
               .present = {pose->speed_factor, acceleration, pose->factor_seconds}};
    const kwit_lane_point *line = view->route_line->lanes[KWIT_LANE_RACING];
    float pace = view->perception->last.pace > 0.0f ? view->perception->last.pace : 1.0f;
    t.top_speed = kwit_minf(pace, 1.0f) * view->vehicle->top_speed;
    for (int i = 0; i < STEPS; i++) {
        float ahead = STEP_SECONDS * view->vehicle->top_speed * (float)(i + 1);
        int32_t station = kwit_strip_cursor(view->strip, view->perception->motion.distance + ahead).index;
        t.road[i] = (stretch){pace * line[station].limit, view->strip->stations[station].speed};
    }
    return t;
}

float kwit_meter_gain(const kwit_view *view, const kwit_meter *meter) {
    /* Holding the boosted speed for a second saves boost - 1 seconds. A stronger engine instead brings the
     * top speed sooner, and the time saved is its extra share times the share of the speed that was lacking.
     */
    float usual_rate = kwit_maxf(meter->boost - 1.0f, USUAL_SHORTFALL * (meter->acceleration - 1.0f));
    if (usual_rate <= 0.0f) {
        return 0.0f;
    }
    push burst = {meter->boost, meter->acceleration, BURST_SECONDS + meter->linger};
    trial here = road_ahead(view, meter);
    float saved = seconds_to_drive(&here, NO_PUSH) - seconds_to_drive(&here, burst);
    return kwit_maxf(saved, 0.0f) / (usual_rate * burst.seconds);
}
