#include "drive/control/drift.h"

#include "perceive/drift_trial.h"
#include "vehicle/limits.h"

#define PRESSING_WHEEL 0.1f /* into the drift, which is enough to choose its direction */
#define MOST_GRIP 1.25f     /* asking for more than this share of the grip only scrubs the tyres */
#define YAW_GAIN 0.3f       /* rate of yaw that is asked on top, for each unit that is missing */

static kwit_drift_span present_span(const kwit_view *view) {
    return kwit_drift_span_of(view->vehicle, (float)view->self->pose.drift);
}

/* Radians/s, outside a drift. */
static float lock_rate(const kwit_control_tick *tick) {
    return kwit_maxf(kwit_turn_rate_at(tick->view->vehicle, tick->steered), KWIT_LEAST_TURN_RATE);
}

/* Radians/s, once the controls sent now will act. */
static float coming_kick(const kwit_view *view) {
    const kwit_kick *kick = &view->perception->drift.kick;
    return kick->seconds > view->vehicle->input_delay ? kick->rate : 0.0f;
}

float kwit_drift_wheel(const kwit_control_tick *tick, kwit_turn *turn) {
    const kwit_view *view = tick->view;
    bool airborne = view->self->pose.condition & KWIT_AIRBORNE;
    float kick = coming_kick(view);
    float rate = lock_rate(tick);
    float steered = (airborne ? turn->bend : tick->controller->curvature) * tick->steered - kick;
    /* A plan knows less of the racers alongside than the bounds do. */
    if (tick->path->drifts_by_plan && !tick->controller->gave_room) {
        steered += rate * kwit_plan_bias(&view->perception->drift.plan, 0.0f, kick != 0.0f);
    }
    float most = MOST_GRIP * turn->grip / tick->steered * (tick->drifting ? view->vehicle->drift.grip : 1.0f);
    steered = kwit_clampf(steered, -most, most);
    kwit_drift_span span = present_span(view);
    float reachable = kwit_clampf(steered / rate, span.middle - span.reach, span.middle + span.reach);
    turn->yaw = rate * reachable + kick;
    turn->granted = turn->yaw / tick->steered;
    float missing = airborne ? 0.0f : steered + kick - view->self->yaw_rate;
    return kwit_stick_for_turn(span, (steered + YAW_GAIN * missing) / rate);
}

float kwit_drift_plain_wheel(const kwit_control_tick *tick, float wheel) {
    const kwit_view *view = tick->view;
    return kwit_turn_of_stick(present_span(view), wheel) + coming_kick(view) / lock_rate(tick);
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
