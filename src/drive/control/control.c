#include "drive/control/control.h"

#include "drive/control/pedals.h"
#include "perceive/trouble.h"
#include "vehicle/limits.h"

/* In a crawl, as shares of kwit_manoeuvring_scale by which the speed is off: */
#define FULL_THROTTLE 0.02f
#define BRAKE_FROM 0.005f
#define FULL_BRAKE 0.03f

static void begin_tick(kwit_controller *controller) {
    controller->effort.racing = false;
    controller->gave_room = false;
}

void kwit_control_follow(const kwit_view *view, const kwit_path *path, kwit_controller *controller,
                         kwit_driver_controls *controls, float dt) {
    begin_tick(controller);
    const kwit_control_tick tick = {view, path, controller, controls, dt};
    kwit_turn turn = kwit_wheel_steer(&tick);
    bool pressing = kwit_pedals_press(&tick, &turn);
    controls->handbrake = path->handbrake;
    controller->effort = (kwit_effort){
        .wheel = controls->wheel,
        .throttle = controls->throttle,
        .brake = controls->brake,
        .curvature = turn.granted,
        .wide = turn.wide,
        .slip = turn.slip,
        .racing = path->racing,
        .settled = path->leaving_lane == path->lane && path->misjudged <= 0.0f && !controller->gave_room,
        .pressing = pressing,
    };
}

static kwit_driver_controls controls_for(const kwit_view *view, const kwit_crawl *crawl) {
    float scale = kwit_manoeuvring_scale(view);
    float speed = crawl->gear * view->self->speed;
    kwit_driver_controls controls = {
        .wheel =
            kwit_clampf(crawl->curvature * kwit_turn_radius_at(view->vehicle, fabsf(speed)), -1.0f, 1.0f),
        .brake = 1.0f,
        .reverse = crawl->gear < 0.0f,
    };
    if (crawl->spin != 0.0f) {
        controls.wheel = kwit_clampf(crawl->spin / kwit_turn_rate_at(view->vehicle, 0.0f), -1.0f, 1.0f);
    }
    bool rolling_back = speed < -0.5f * KWIT_STOPPED_SHARE * scale;
    if (rolling_back) {
        return controls;
    }
    controls.throttle = kwit_rampf(crawl->speed - speed, 0.0f, FULL_THROTTLE * scale);
    if (crawl->speed != 0.0f) {
        controls.brake = kwit_rampf(speed - crawl->speed, BRAKE_FROM * scale, FULL_BRAKE * scale);
    }
    return controls;
}

void kwit_control_crawl(const kwit_view *view, const kwit_crawl *crawl, kwit_controller *controller,
                        kwit_driver_controls *controls, float dt) {
    begin_tick(controller);
    if (crawl) {
        *controls = controls_for(view, crawl);
        controller->wanted_speed = crawl->gear * crawl->speed;
    }
    kwit_pedals_assist(&(kwit_control_tick){view, NULL, controller, controls, dt}, 1.0f);
    controller->lagged_yaw = controller->trim = 0.0f;
}

void kwit_control_idle(kwit_controller *controller, kwit_driver_controls *controls) {
    begin_tick(controller);
    *controls = (kwit_driver_controls){0};
}

void kwit_control_restart(kwit_controller *controller, kwit_driver_controls *controls) {
    *controls = (kwit_driver_controls){0};
    controller->lagged_yaw = controller->trim = 0.0f;
}
