#include "drive/control/control.h"

#include "drive/control/crawl.h"
#include "drive/control/drift.h"
#include "drive/control/pedals.h"
#include "drive/control/stick.h"
#include "drive/control/wheel.h"

/* The part of an effort that is about the tick which has just ended. */
static kwit_effort last_effort(const kwit_control_tick *tick) {
    const kwit_stick *stick = &tick->controller->stick;
    return (kwit_effort){
        .wheel = stick->acting,
        .throttle = tick->controls->throttle,
        .brake = tick->controls->brake,
    };
}

static void forget_turn(kwit_controller *controller) {
    controller->lagged_yaw = controller->trim = controller->course_bias = 0.0f;
    controller->speed_trim = controller->slide = 0.0f;
    controller->gave_room = false;
    controller->effort = (kwit_effort){0};
}

void kwit_control_follow(const kwit_view *view, const kwit_path *path, kwit_controller *controller,
                         kwit_driver_controls *controls, float dt) {
    kwit_control_tick tick = {
        .view = view, .path = path, .controller = controller, .controls = controls, .dt = dt};
    kwit_stick_watch(&tick);
    kwit_effort effort = last_effort(&tick);
    controller->gave_room = false;
    kwit_turn turn = kwit_wheel_steer(&tick);
    kwit_pedals_press(&tick, &turn, &effort);
    controls->handbrake = path->handbrake;
    effort.turning = turn.granted * tick.speed * tick.speed;
    effort.error = turn.error;
    effort.wide = turn.wide;
    effort.slip = turn.slip;
    effort.following = true;
    effort.racing = path->racing;
    effort.settled = path->leaving_lane == path->lane && path->misjudged <= 0.0f && !controller->gave_room;
    if (kwit_drift_steers(&tick)) {
        effort.wheel = kwit_drift_plain_wheel(&tick, effort.wheel);
        effort.settled = false; /* it leaves its lane on purpose */
    }
    controller->effort = effort;
    controller->slide = turn.slide;
}

void kwit_control_crawl(const kwit_view *view, const kwit_crawl *crawl, kwit_controller *controller,
                        kwit_driver_controls *controls, float dt) {
    kwit_control_tick tick = {.view = view, .controller = controller, .controls = controls, .dt = dt};
    kwit_stick_watch(&tick);
    forget_turn(controller);
    controller->effort = last_effort(&tick);
    if (crawl) {
        *controls = kwit_crawl_controls(&tick, crawl);
        controller->wanted_speed = crawl->gear * crawl->speed;
    }
    kwit_pedals_assist(&tick, 1.0f);
}

void kwit_control_idle(kwit_controller *controller, kwit_driver_controls *controls) {
    kwit_stick_forget(&controller->stick);
    forget_turn(controller);
    *controls = (kwit_driver_controls){0};
}

void kwit_control_restart(kwit_controller *controller, kwit_driver_controls *controls) {
    kwit_control_idle(controller, controls);
    kwit_yaw_response_interrupt(&controller->stick.response);
}
