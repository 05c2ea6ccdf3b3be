/* A coarse model of the next few seconds: racers as point masses that speed up and brake along lanes. */
#ifndef KWIT_PERCEIVE_FORECAST_H
#define KWIT_PERCEIVE_FORECAST_H

#include "perceive/lanes.h"

#define KWIT_FORECAST_STEP 0.3f    /* s */
#define KWIT_MOST_SPEED_RATIO 2.0f /* of a rival's top speed to ours; beyond it, it is simply much faster */
/* The least pace that a speed is compared with, so that a parked driver does not divide by 0. */
#define KWIT_LEAST_PACE 0.1f
enum {
    KWIT_FORECAST_STEPS = 8
};

typedef struct kwit_point_mass {
    const kwit_vehicle *vehicle;
    float at;    /* m along the route, from where the driver is now */
    float speed; /* m/s */
    float top;   /* m/s */
    float form;  /* share of what the lane allows that it uses */
    float factor, factor_seconds;
    bool learnt; /* its form is a share of the limits that the driver has learnt, not of the laid ones */
} kwit_point_mass;

kwit_point_mass kwit_forecast_self(const kwit_view *view, float pace);
kwit_point_mass kwit_forecast_rival(const kwit_view *view, const kwit_neighbour *rival);
/* One step. A rival gains speed as its own vehicle does; how it corners beside ours is in its form. */
void kwit_forecast_step(const kwit_view *view, kwit_point_mass *mass, float lane);

/* Moves each on by KWIT_FORECAST_STEPS in its own lane, with nobody in its way. */
void kwit_forecast_run(const kwit_view *view, kwit_point_mass *masses, const float *lanes, int count);

/* The share by which a rival has lately been slower than we are at `pace`; negative if it is faster. */
static inline float kwit_slowness(const kwit_view *view, const kwit_neighbour *rival, float pace) {
    float top =
        kwit_minf(kwit_body_of(view, rival)->top_speed / view->self->top_speed, KWIT_MOST_SPEED_RATIO);
    return 1.0f - top * rival->form / kwit_maxf(pace, KWIT_LEAST_PACE);
}

/* Near to exp(-x), for x of 0 or more. */
static inline float kwit_decay(float x) {
    return 1.0f / (1.0f + x * (1.0f + x * (0.5f + x * (1.0f / 6.0f + x / 24.0f))));
}

#endif
