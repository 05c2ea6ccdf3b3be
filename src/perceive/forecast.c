#include "perceive/forecast.h"

#include "vehicle/limits.h"

#define USUAL_FACTOR_SECONDS 0.8f /* for a boost or a slowing whose length the game does not give */
#define FORM_SECONDS 2.5f
#define FLAT_OUT_SHARE 0.4f /* of our engine: a rival that gains speed faster is not showing its pace */

static kwit_runner runner_of(const kwit_body *body, float at, float form) {
    float seconds = body->pose.factor_seconds;
    return (kwit_runner){.at = at,
                         .speed = kwit_maxf(body->speed, 0.0f),
                         .top = body->top_speed,
                         .form = form,
                         .factor = body->pose.speed_factor,
                         .factor_seconds = seconds > 0.0f ? seconds : USUAL_FACTOR_SECONDS};
}

kwit_runner kwit_runner_self(const kwit_view *view, float pace) {
    return runner_of(view->self, 0.0f, pace);
}

kwit_runner kwit_runner_rival(const kwit_view *view, const kwit_neighbour *rival) {
    return runner_of(kwit_body_of(view, rival), rival->gap, rival->form);
}

static inline void step_runner(const kwit_view *view, kwit_runner *runner, float lane) {
    float distance = view->outlook->motion.distance + runner->at + runner->speed * KWIT_FORECAST_STEP;
    int32_t index = kwit_strip_cursor(view->strip, distance).index;
    const kwit_lane_point *line = &view->laid->lanes[KWIT_LANE_RACING][index];
    kwit_lane beside = lane > 0.0f ? KWIT_LANE_LEFT : KWIT_LANE_RIGHT;
    const kwit_lane_point *side = &view->laid->lanes[beside][index];
    float share = kwit_minf(fabsf(lane), 1.0f);
    float factor = kwit_lerpf(1.0f, runner->factor,
                              kwit_clampf(runner->factor_seconds / KWIT_FORECAST_STEP, 0.0f, 1.0f));
    float limit = runner->learnt ? kwit_lerpf(kwit_station_limit(view, KWIT_LANE_RACING, index),
                                              kwit_station_limit(view, beside, index), share)
                                 : kwit_lerpf(line->limit, side->limit, share);
    float most = runner->form * kwit_minf(limit, runner->top * factor);
    float engine = kwit_acceleration_at(view->vehicle, runner->speed) * factor * factor;
    float speed = kwit_clampf(most, 0.8f * runner->speed, runner->speed + engine * KWIT_FORECAST_STEP);
    float stretch = kwit_clampf(view->strip->spacing / kwit_lerpf(line->step, side->step, share), 0.5f, 2.0f);
    runner->at += 0.5f * (runner->speed + speed) * KWIT_FORECAST_STEP * stretch;
    runner->speed = speed;
    runner->factor_seconds -= KWIT_FORECAST_STEP;
}

void kwit_runner_step(const kwit_view *view, kwit_runner *runner, float lane) {
    step_runner(view, runner, lane);
}

/* Each step waits for the one before, so runners that go side by side cost little more than one. */
void kwit_runners_run(const kwit_view *view, kwit_runner *runners, const float *lanes, int count) {
    for (int step = 0; step < KWIT_FORECAST_STEPS; step++) {
        for (int i = 0; i < count; i++) {
            step_runner(view, &runners[i], lanes[i]);
        }
    }
}

void kwit_watch_form(const kwit_view *view, float dt) {
    float engine = kwit_acceleration_at(view->vehicle, view->self->speed);
    for (int32_t i = 0; i < view->outlook->neighbour_count; i++) {
        kwit_neighbour *rival = &view->outlook->neighbours[i];
        const kwit_body *body = kwit_body_of(view, rival);
        if (!rival->same_road || (body->pose.condition & KWIT_HELPLESS)) {
            continue;
        }
        int32_t index = kwit_strip_cursor(view->strip, view->outlook->motion.distance + rival->gap).index;
        const kwit_lane_point *line = &view->laid->lanes[KWIT_LANE_RACING][index];
        float ours = kwit_minf(0.5f * (line->limit + line[1].limit),
                               body->top_speed * kwit_maxf(body->pose.speed_factor, 0.1f));
        float shown = kwit_clampf(body->speed / ours, 0.0f, 2.0f);
        if (body->acceleration < FLAT_OUT_SHARE * engine || shown > rival->form) {
            rival->form = kwit_lerpf(rival->form, shown, dt / (FORM_SECONDS + dt));
        }
    }
}
