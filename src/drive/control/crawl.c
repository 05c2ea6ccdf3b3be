#include "drive/control/crawl.h"

#include "perceive/trouble.h"
#include "vehicle/limits.h"

/* As shares of kwit_manoeuvring_scale by which the speed is off: */
#define FULL_THROTTLE 0.02f
#define BRAKE_FROM 0.005f
#define FULL_BRAKE 0.03f
/* A pedal reaches its stop no sooner than would mend the speed in this many delays, or it would overshoot. */
#define MENDING_DELAYS 2.0f

static float wheel_for(const kwit_control_tick *tick, const kwit_crawl *crawl) {
    if (crawl->spin != 0.0f) {
        return kwit_clampf(crawl->spin / kwit_turn_rate_at(tick->view->vehicle, 0.0f), -1.0f, 1.0f);
    }
    float wheel = crawl->curvature * kwit_turn_radius_at(tick->view->vehicle, fabsf(tick->speed));
    bool swings_with_stick = crawl->gear < 0.0f && tick->controller->stick.reversing_turn > 0.0f;
    return kwit_clampf(swings_with_stick ? -wheel : wheel, -1.0f, 1.0f);
}

kwit_driver_controls kwit_crawl_controls(const kwit_control_tick *tick, const kwit_crawl *crawl) {
    const kwit_view *view = tick->view;
    float scale = kwit_manoeuvring_scale(view);
    float speed = crawl->gear * view->self->speed;
    kwit_driver_controls controls = {
        .wheel = wheel_for(tick, crawl), .brake = 1.0f, .reverse = crawl->gear < 0.0f};
    bool rolling_back = speed < -0.5f * KWIT_STOPPED_SHARE * scale;
    if (rolling_back) {
        return controls;
    }
    float mending = MENDING_DELAYS * tick->controller->stick.response.delay + tick->dt;
    float engine = kwit_acceleration_at(view->vehicle, 0.0f);
    float holding = crawl->speed * view->vehicle->damping / engine;
    float shortfall = (crawl->speed - speed) / kwit_maxf(FULL_THROTTLE * scale, engine * mending);
    controls.throttle = kwit_clampf(holding + shortfall, 0.0f, 1.0f);
    if (crawl->speed != 0.0f) {
        float full = kwit_maxf(FULL_BRAKE * scale, kwit_braking_at(view->vehicle, 0.0f) * mending);
        controls.brake = kwit_rampf(speed - crawl->speed, BRAKE_FROM * scale, full);
    }
    return controls;
}
