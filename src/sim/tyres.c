/* A vehicle that grips: from its pad to its heading and velocity, in the plane of the road.
 *
 * The nose turns as the wheel asks. The velocity does not follow at once: the tyres pull it round in
 * proportion to their slip, and no harder than the friction ellipse allows. */
#include "sim/drive.h"

/* Turns the nose. Returns by how much the wheel asks for more than the tyres hold, from 0 to 1. */
static float turn_nose(sim_kart *kart, const sim_limits *can, float speed, float pull_left, float dt) {
    kwit_v3 left = v3_cross(kart->up, kart->forward);
    float ahead = v3_dot(kart->velocity, kart->forward);
    float curvature = -kart->wheel * can->steering / can->turn_radius;
    if (kart->drift != 0) {
        float way = (float)-kart->drift;
        float tightest = kwit_minf(1.0f / can->turn_radius, can->grip / (speed * speed));
        curvature = way * kwit_maxf(way * curvature, DRIFT_WIDEST * tightest);
    }
    float rate = curvature * ahead;
    float way = kwit_signf(curvature);
    float held = kwit_maxf(can->grip + way * pull_left, 0.0f); /* a banked road helps one way */
    float asked = fabsf(rate) * speed;
    float excess = 0.0f;
    if (asked > held) {
        float most = held / speed;
        float slip = -way * v3_dot(kart->velocity, left) / speed;
        float settled = most * kart->vehicle.steering_lag * BODY_LAG_SHARE;
        excess = kwit_minf(asked / held - 1.0f, 1.0f);
        most += (settled + can->slide_angle * excess - slip) / kwit_maxf(SLIDE_SECONDS, dt);
        rate = kwit_signf(rate) * kwit_clampf(most, 0.0f, fabsf(rate));
    }
    kart->forward = v3_unit(v3_move(kart->forward, left, rate * dt), kart->forward);
    return excess;
}

/* The engine gets the `room` that is left in the ellipse. Returns the new speed along the nose. */
static float apply_engine(sim_kart *kart, const sim_limits *can, sim_pad asked, float ahead, float room,
                          float drag, float dt) {
    float top = asked.gear > 0.0f ? can->top_speed : can->top_speed * REVERSE_SHARE;
    float wanted = kwit_minf(asked.throttle * can->engine, (top - asked.gear * ahead) / dt + drag);
    if (wanted <= 0.0f) {
        return ahead;
    }
    kart->wheel_spin = wanted > room ? MOST_WHEEL_SPIN * (1.0f - room / wanted) : 0.0f;
    return ahead + asked.gear * kwit_minf(wanted, room) * dt;
}

static void apply_tyres(sim_kart *kart, sim_limits can, sim_pad asked, kwit_v3 pull, float dt) {
    /* A rolling tyre turns the velocity and takes nothing from it, so its forces are along the path and
     * across it. A kart that is going sideways only skids, and then they are along the nose and across it. */
    float nosewards = v3_dot(kart->velocity, kart->forward);
    kwit_v3 nose_left = v3_cross(kart->up, kart->forward);
    float slip = v3_dot(kart->velocity, nose_left);
    float slope = nosewards != 0.0f ? slip / nosewards : 0.0f;
    float rolling = 1.0f - kwit_rampf(fabsf(slope), ROLLING_SLOPE, 2.0f * ROLLING_SLOPE);
    kwit_v3 axis = v3_unit(v3_move(kart->forward, nose_left, rolling * slope), kart->forward);
    kwit_v3 left = v3_cross(kart->up, axis);
    float ahead = v3_dot(kart->velocity, axis);
    float aside = v3_dot(kart->velocity, left);
    float pull_left = v3_dot(pull, left);
    float drag = kart->vehicle.drag * ahead * ahead + kart->vehicle.damping * fabsf(ahead);

    /* Shares of the ellipse's two axes. Brakes and cornering give way alike when they overfill it. */
    float relax = 1.0f / (kart->vehicle.steering_lag * BODY_LAG_SHARE + dt);
    float side = kwit_clampf((-slip * relax - pull_left) / can.grip, -1.0f, 1.0f);
    float brake = kwit_maxf(asked.brake, SCRUB_SHARE * kart->sliding);
    float fill = sqrtf(side * side + brake * brake);
    if (fill > 1.0f) {
        kart->wheel_lock = asked.brake * (1.0f - 1.0f / fill);
        side /= fill;
        brake /= fill;
    }
    float new_aside = aside + (side * can.grip + pull_left) * dt;
    float turned = rolling * kwit_maxf(new_aside * new_aside - aside * aside, 0.0f);
    ahead = kwit_signf(ahead) * sqrtf(kwit_maxf(ahead * ahead - turned, 0.0f)) + v3_dot(pull, axis) * dt;

    float over = sqrtf(ahead * ahead + new_aside * new_aside) - can.top_speed;
    float slowing = kwit_maxf(brake * can.braking, kwit_minf(over / dt, can.overspeed_drag));
    can.top_speed = sqrtf(kwit_maxf(can.top_speed * can.top_speed - new_aside * new_aside, 0.0f));
    /* Brakes and engine pull the same way while the kart rolls against its gear. */
    float braked = asked.gear * ahead < 0.0f ? brake : 0.0f;
    float room = can.braking * (sqrtf(kwit_maxf(1.0f - side * side, 0.0f)) - braked);
    ahead = apply_engine(kart, &can, asked, ahead, kwit_maxf(room, 0.0f), drag, dt);
    ahead = sim_towards_zero(ahead, (slowing + drag) * dt);
    kart->velocity = v3_move(v3_scale(axis, ahead), left, new_aside);
}

void sim_drive_tyres(sim_kart *kart, sim_limits can, sim_pad asked, kwit_v3 pull, float dt) {
    float pull_left = v3_dot(pull, v3_cross(kart->up, kart->forward));
    kart->sliding = turn_nose(kart, &can, sim_speed(kart), pull_left, dt);
    apply_tyres(kart, can, asked, pull, dt);
}
