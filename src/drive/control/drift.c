#include "drive/control/drift.h"

#include "perceive/drift_trial.h"
#include "vehicle/limits.h"

#define PRESSING_WHEEL 0.1f /* into the drift, which is enough to choose its direction */
#define YAW_GAIN 0.3f       /* rate of yaw that is asked on top, for each unit that is missing */

bool kwit_drift_steers(const kwit_control_tick *tick) {
    const kwit_view *view = tick->view;
    return kwit_drift_is_planned(view->vehicle) &&
           (tick->drifting || tick->path->drifts_by_plan || view->perception->drift.kick.seconds > 0.0f);
}

float kwit_drift_wheel(const kwit_control_tick *tick, kwit_turn *turn) {
    const kwit_view *view = tick->view;
    const kwit_drift_state *state = &view->perception->drift;
    bool kicking = state->kick.seconds > view->vehicle->input_delay;
    bool airborne = view->self->pose.condition & KWIT_AIRBORNE;
    turn->yaw = (airborne ? turn->bend : tick->controller->curvature) * tick->steered;
    float rate = kwit_turn_rate_at(view->vehicle, tick->steered);
    /* A plan knows less of the racers alongside than the bounds do. */
    if (tick->path->drifts_by_plan && !tick->controller->gave_room) {
        turn->yaw += rate * kwit_plan_bias(&state->plan, 0.0f, kicking);
    }
    float missing = airborne ? 0.0f : turn->yaw - view->self->yaw_rate;
    float steered = turn->yaw + YAW_GAIN * missing - (kicking ? state->kick.rate : 0.0f);
    return kwit_stick_for_turn(kwit_drift_span_of(view->vehicle, (float)view->self->pose.drift),
                               steered / rate);
}

void kwit_drift_follow_plan(const kwit_control_tick *tick) {
    const kwit_drift_plan *plan = &tick->view->perception->drift.plan;
    kwit_driver_controls *controls = tick->controls;
    bool was_down = controls->drift;
    controls->drift = plan->direction != 0 && plan->start <= 0.0f && plan->release > 0.0f;
    if (controls->drift && !was_down) {
        controls->wheel =
            (float)plan->direction * kwit_maxf((float)plan->direction * controls->wheel, PRESSING_WHEEL);
    }
}
