#include "perceive/forecast.h"

#include "vehicle/limits.h"

#define USUAL_FACTOR_SECONDS 0.8f /* for a boost or a slowing whose length the game does not give */
#define HARDEST_BRAKING 0.8f      /* share of its speed that a racer keeps through one step, at the least */
#define MOST_STRETCH 2.0f         /* by which a lane is taken to be longer or shorter than the centre line */

static kwit_point_mass point_mass_of(const kwit_body *body, const kwit_vehicle *vehicle, float at,
                                     float form) {
    float seconds = body->pose.factor_seconds;
    return (kwit_point_mass){.vehicle = vehicle,
                             .at = at,
                             .speed = kwit_course_speed(body),
                             .top = body->top_speed,
                             .form = form,
                             .factor = body->pose.speed_factor,
                             .factor_seconds = seconds > 0.0f ? seconds : USUAL_FACTOR_SECONDS};
}

kwit_point_mass kwit_forecast_self(const kwit_view *view, float pace) {
    return point_mass_of(view->self, view->vehicle, 0.0f, pace);
}

kwit_point_mass kwit_forecast_rival(const kwit_view *view, const kwit_neighbour *rival) {
    return point_mass_of(kwit_body_of(view, rival), kwit_vehicle_of(view, rival), rival->gap, rival->form);
}

static inline void step_point_mass(const kwit_view *view, kwit_point_mass *mass, float lane) {
    float distance = view->perception->motion.distance + mass->at + mass->speed * KWIT_FORECAST_STEP;
    int32_t index = kwit_strip_cursor(view->strip, distance).index;
    const kwit_lane_point *line = &view->route_line->lanes[KWIT_LANE_RACING][index];
    kwit_lane beside = lane > 0.0f ? KWIT_LANE_LEFT : KWIT_LANE_RIGHT;
    const kwit_lane_point *side = &view->route_line->lanes[beside][index];
    float share = kwit_minf(fabsf(lane), 1.0f);
    float factor =
        kwit_lerpf(1.0f, mass->factor, kwit_clampf(mass->factor_seconds / KWIT_FORECAST_STEP, 0.0f, 1.0f));
    float limit = mass->learnt ? kwit_lerpf(kwit_station_limit(view, KWIT_LANE_RACING, index),
                                            kwit_station_limit(view, beside, index), share)
                               : kwit_lerpf(line->limit, side->limit, share);
    float most = mass->form * kwit_minf(limit, mass->top * factor);
    float engine = kwit_acceleration_at(mass->vehicle, mass->speed) * factor * factor;
    engine = kwit_maxf(engine - kwit_drag_at(mass->vehicle, mass->speed), 0.0f);
    float speed = kwit_clampf(most, HARDEST_BRAKING * mass->speed, mass->speed + engine * KWIT_FORECAST_STEP);
    float stretch = kwit_clampf(view->strip->spacing / kwit_lerpf(line->step, side->step, share),
                                1.0f / MOST_STRETCH, MOST_STRETCH);
    mass->at += 0.5f * (mass->speed + speed) * KWIT_FORECAST_STEP * stretch;
    mass->speed = speed;
    mass->factor_seconds -= KWIT_FORECAST_STEP;
}

void kwit_forecast_step(const kwit_view *view, kwit_point_mass *mass, float lane) {
    step_point_mass(view, mass, lane);
}

/* Each step waits for the one before, so masses that go side by side cost little more than one. */
void kwit_forecast_run(const kwit_view *view, kwit_point_mass *masses, const float *lanes, int count) {
    for (int step = 0; step < KWIT_FORECAST_STEPS; step++) {
        for (int i = 0; i < count; i++) {
            step_point_mass(view, &masses[i], lanes[i]);
        }
    }
}
