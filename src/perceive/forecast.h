/* A coarse model of the next few seconds: racers as points that speed up and brake along lanes. */
#ifndef KWIT_PERCEIVE_FORECAST_H
#define KWIT_PERCEIVE_FORECAST_H

#include "perceive/lanes.h"

#define KWIT_FORECAST_STEP 0.3f /* s */
enum {
    KWIT_FORECAST_STEPS = 8
};

typedef struct kwit_runner {
    float at;    /* m along the route, from where the driver is now */
    float speed; /* m/s */
    float top;   /* m/s */
    float form;  /* share of what the lane allows that it uses */
    float factor, factor_seconds;
    bool learnt; /* its form is a share of the limits that the driver has learnt, not of the laid ones */
} kwit_runner;

kwit_runner kwit_runner_self(const kwit_view *view, float pace);
kwit_runner kwit_runner_rival(const kwit_view *view, const kwit_neighbour *rival);
/* One step, in the driver's own vehicle; a rival's differences are in its form. */
void kwit_runner_step(const kwit_view *view, kwit_runner *runner, float lane);

/* Moves each on by KWIT_FORECAST_STEPS in its own lane, with nobody in its way. */
void kwit_runners_run(const kwit_view *view, kwit_runner *runners, const float *lanes, int count);

/* The share by which a rival has lately been slower than we are at `pace`; negative if it is faster. */
static inline float kwit_slowness(const kwit_view *view, const kwit_neighbour *rival, float pace) {
    float top = kwit_minf(kwit_body_of(view, rival)->top_speed / view->self->top_speed, 2.0f);
    return 1.0f - top * rival->form / kwit_maxf(pace, 0.1f);
}

/* Near to exp(-x), for x of 0 or more. */
static inline float kwit_decay(float x) {
    return 1.0f / (1.0f + x * (1.0f + x * (0.5f + x * (1.0f / 6.0f + x / 24.0f))));
}

/* Updates each neighbour's `form`, `dt` seconds after the last time. */
void kwit_watch_form(const kwit_view *view, float dt);

#endif
