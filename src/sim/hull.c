/* A vehicle that slides, such as a sphere kart, a hover craft or a boat: from its pad to its heading and
 * velocity, in the plane of the road.
 *
 * It keeps to the vehicle's figures, but not by the library's equations, so that a racer here meets the small
 * surprises of a real game. The nose has inertia, the engine takes time to spool, the side force rounds off
 * before the grip, and drag and brakes act against the velocity, whichever way the nose points. */
#include "sim/drive.h"

/* The velocity in the hull's own axes. */
typedef struct flow {
    float ahead, aside; /* aside is to the left */
    float speed;
} flow;

/* Radians/s to the left that the wheel asks for. */
static float turn_asked(const sim_kart *kart, const sim_limits *can, sim_pad asked, flow now) {
    const kwit_vehicle *vehicle = &kart->vehicle;
    float wheel = kart->wheel;
    if (kart->drift != 0) {
        wheel = (float)kart->drift * kwit_maxf((float)kart->drift * wheel, DRIFT_WIDEST);
    }
    if (!sim_is_given(&vehicle->turn_rate)) {
        return -wheel * can->steering * now.ahead / can->turn_radius;
    }
    float rate = sim_at_speed(&vehicle->turn_rate, now.speed);
    if (kart->drift != 0) {
        rate /= vehicle->drift.turn_radius;
    }
    bool backing = asked.gear < 0.0f && now.ahead < 0.0f; /* the stick then works as a car's does */
    return (backing ? wheel : -wheel) * can->steering * rate;
}

/* Wheels cannot swing the nose much further than it takes to build all of the side force. Thrust can. */
static float turn_held(const sim_kart *kart, const sim_limits *can, flow now, float rate) {
    const kwit_vehicle *vehicle = &kart->vehicle;
    if (fabsf(rate) * now.speed <= can->grip) {
        return rate;
    }
    float way = kwit_signf(rate * now.ahead);
    float full_slip = HULL_FULL_SLIP * can->grip * sim_at_speed(&vehicle->slip_lag, now.speed) / now.speed;
    float spare_slip = kwit_minf(full_slip + can->slide_angle, HULL_MOST_SLIP) + way * now.aside / now.speed;
    float settling = kwit_maxf(SLIDE_SECONDS, 2.0f * vehicle->steering_lag);
    float most = kwit_clampf(can->grip / now.speed + spare_slip / settling, 0.0f, fabsf(rate));
    return kwit_lerpf(kwit_signf(rate) * most, rate, vehicle->thrust);
}

static void turn_nose(sim_kart *kart, float rate, float dt) {
    float inertia = kart->vehicle.steering_lag * BODY_LAG_SHARE;
    kart->yaw_rate = sim_flushed(kwit_lerpf(kart->yaw_rate, rate, dt / (inertia + dt)));
    float angle = kart->yaw_rate * dt;
    kwit_v3 left = v3_cross(kart->up, kart->forward);
    kwit_v3 turned = v3_move(v3_scale(kart->forward, kwit_cosf(angle)), left, kwit_sinf(angle));
    kart->forward = v3_unit(turned, kart->forward);
}

static flow flow_past(const sim_kart *kart) {
    float ahead = v3_dot(kart->velocity, kart->forward);
    float aside = v3_dot(kart->velocity, v3_cross(kart->up, kart->forward));
    return (flow){ahead, aside, sqrtf(ahead * ahead + aside * aside)};
}

/* Follows `wanted` while that is small, is 84% of `most` when the two are equal, and never passes `most`. */
static float rounded_off(float wanted, float most) {
    float excess = kwit_minf(kwit_squaref(wanted / most), 1e9f);
    return wanted / sqrtf(sqrtf(1.0f + excess * excess));
}

/* The share of a pedal's force that acts: all that needs no grip, and as much more as there is `room` for. */
static float with_traction(const sim_kart *kart, float force, float room) {
    float thrust = kart->vehicle.thrust * force;
    return thrust + kwit_minf(force - thrust, room);
}

/* Drag alone may set the top speed, so a tow raises the engine with it. */
static float engine_push(sim_kart *kart, const sim_limits *can, sim_pad asked, float room, float dt) {
    float spool = kwit_minf(kart->vehicle.steering_lag, HULL_LONGEST_SPOOL);
    kart->engine = sim_flushed(kwit_lerpf(kart->engine, asked.gear * asked.throttle, dt / (spool + dt)));
    float wanted = fabsf(kart->engine) * can->engine * (1.0f + TOW_GAIN * kart->tow);
    float push = with_traction(kart, wanted, room);
    if (push < wanted) {
        kart->wheel_spin = MOST_WHEEL_SPIN * (1.0f - push / wanted);
    }
    return kwit_signf(kart->engine) * push;
}

void sim_drive_hull(sim_kart *kart, sim_limits can, sim_pad asked, kwit_v3 pull, float dt) {
    const kwit_vehicle *vehicle = &kart->vehicle;
    flow before = flow_past(kart);
    turn_nose(kart, turn_held(kart, &can, before, turn_asked(kart, &can, asked, before)), dt);
    kwit_v3 left = v3_cross(kart->up, kart->forward);
    flow now = flow_past(kart);

    /* Drag slows a slide too, and the vehicle's slip_lag counts both. Ice weakens the rest. */
    float drag_rate = vehicle->drag * now.speed + vehicle->damping;
    float slip_rate = 1.0f / kwit_maxf(sim_at_speed(&vehicle->slip_lag, now.speed), dt);
    float keel_rate = kwit_maxf(slip_rate - drag_rate, 0.0f) * kwit_minf(kart->ground.grip, 1.0f);
    float side = rounded_off(-keel_rate * now.aside, can.grip);
    float room = can.braking * sqrtf(kwit_maxf(1.0f - kwit_squaref(side / can.grip), 0.0f));

    float push = engine_push(kart, &can, asked, room, dt);
    float brake = with_traction(kart, asked.brake * sim_at_speed(&vehicle->braking, now.speed), room);
    float slowing = drag_rate * now.speed + brake;
    float top = push < 0.0f ? REVERSE_SHARE * can.top_speed : can.top_speed;
    if (push * now.ahead > 0.0f) {
        float to_top = kwit_maxf((top - now.speed) / dt + slowing, 0.0f);
        push = kwit_clampf(push, -to_top, to_top);
    }
    slowing += kwit_clampf((now.speed - can.top_speed) / dt - slowing, 0.0f, can.overspeed_drag);

    float ahead = now.ahead + (push + v3_dot(pull, kart->forward)) * dt;
    float aside = now.aside + (side + v3_dot(pull, left)) * dt;
    kwit_v3 velocity = v3_move(v3_scale(kart->forward, ahead), left, aside);
    float speed = sim_flushed(sim_towards_zero(v3_length(velocity), slowing * dt));
    kart->velocity = v3_scale(v3_unit(velocity, kart->forward), speed);
    kart->sliding = kwit_rampf(fabsf(aside), 0.0f, HULL_SKID_SHARE * vehicle->top_speed);
}
