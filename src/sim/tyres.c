/* From a kart's controls to its heading and velocity, in the plane of the road. The limits are those at the
 * top of kartwit/vehicle.h.
 *
 * The nose turns as the wheel asks. The velocity does not follow at once: the tyres pull it round in
 * proportion to their slip, and no harder than the friction ellipse allows. */
#include "sim/parts.h"

/* What the pedals and the wheel ask for. */
typedef struct request {
    float steer, throttle, brake;
    float gear; /* 1 or -1 */
} request;

/* What the kart can do in this step. */
typedef struct limits {
    float grip, braking;
    float turn_radius;
    float top_speed, engine;
    float overspeed_drag;
} limits;

float sim_at_speed(const kwit_by_speed *figure, float speed) {
    if (speed <= figure->speed[0]) {
        return figure->value[0];
    }
    for (int32_t i = 1; i < figure->count; i++) {
        if (speed < figure->speed[i]) {
            float t = (speed - figure->speed[i - 1]) / (figure->speed[i] - figure->speed[i - 1]);
            return kwit_lerpf(figure->value[i - 1], figure->value[i], t);
        }
    }
    return figure->value[figure->count - 1];
}

float sim_speed_factor(const sim_kart *kart) {
    return (kart->boost > 0.0f ? kart->boost_factor : 1.0f) * (1.0f + TOW_GAIN * kart->tow);
}

/* Boosts do not add up: the stronger and the longer count. */
void sim_boost(sim_kart *kart, float factor, float seconds) {
    kart->boost_factor = kart->boost > 0.0f ? kwit_maxf(kart->boost_factor, factor) : factor;
    kart->boost = kwit_maxf(kart->boost, seconds);
}

int32_t sim_drift_tier(const sim_kart *kart) {
    const kwit_drift *drift = &kart->vehicle.drift;
    int32_t tier = 0;
    while (tier < drift->tier_count && kart->drift_seconds >= drift->tiers[tier].charge) {
        tier++;
    }
    return tier;
}

static request read_controls(const sim_game *game, const sim_kart *kart) {
    const kwit_controls *controls = &kart->controls;
    if (kart->spinning > 0.0f) {
        return (request){.brake = SPIN_BRAKE, .gear = 1.0f};
    }
    if (kart->result.finished && !game->track.closed) {
        return (request){.brake = 1.0f, .gear = 1.0f};
    }
    return (request){
        .steer = isnan(controls->steer) ? 0.0f : kwit_clampf(controls->steer, -1.0f, 1.0f),
        .throttle = kwit_clampf(controls->throttle, 0.0f, 1.0f),
        .brake = kwit_clampf(controls->brake, 0.0f, 1.0f),
        .gear = controls->reverse ? -1.0f : 1.0f,
    };
}

/* Only letting go of the button pays out; a drift that is broken off loses its charge. */
static void run_drift(sim_kart *kart, float steer, float dt) {
    const kwit_drift *drift = &kart->vehicle.drift;
    bool able =
        drift->enabled && kart->spinning <= 0.0f && v3_dot(kart->velocity, kart->forward) >= drift->min_speed;
    if (able && kart->controls.drift) {
        if (kart->drift == 0 && fabsf(steer) >= DRIFT_LEAST_STEER && !kart->airborne) {
            kart->drift = steer < 0.0f ? -1 : 1;
        }
        if (kart->drift != 0 && !kart->airborne && !kart->ground.off_road) {
            kart->drift_seconds += dt;
        }
        return;
    }
    int32_t tier = able && kart->drift != 0 ? sim_drift_tier(kart) : 0;
    if (tier > 0) {
        sim_boost(kart, drift->tiers[tier - 1].boost, drift->tiers[tier - 1].duration);
        kart->result.drift_boosts++;
    }
    kart->drift = 0;
    kart->drift_seconds = 0.0f;
}

/* Below 0 the road falls away faster than gravity can follow. */
static float load_on(const sim_kart *kart, float speed) {
    const sim_ground *ground = &kart->ground;
    const kwit_vehicle *vehicle = &kart->vehicle;
    float pressed = vehicle->downforce * speed * speed;
    if (ground->holds) {
        return 1.0f + pressed / vehicle->gravity;
    }
    float along = v3_dot(kart->velocity, ground->forward);
    return ground->up.z + (ground->dip * along * along + pressed) / vehicle->gravity;
}

static limits find_limits(const sim_kart *kart, float speed, float load) {
    const kwit_vehicle *vehicle = &kart->vehicle;
    bool boosted = kart->boost > 0.0f;
    float power = kart->controls.power > 0.0f ? kwit_minf(kart->controls.power, 2.0f) : 1.0f;
    float rough = boosted ? 1.0f : kart->ground.speed;
    float braking = sim_at_speed(&vehicle->braking, speed);
    limits can = {
        .grip = sim_at_speed(&vehicle->grip, speed) * load * kart->ground.grip,
        .braking = braking * load * kart->ground.grip,
        .turn_radius = sim_at_speed(&vehicle->turn_radius, speed),
        .top_speed = vehicle->top_speed * sim_speed_factor(kart) * rough * power,
        .engine = sim_at_speed(&vehicle->acceleration, speed) * (boosted ? BOOST_THRUST : 1.0f) * power,
        .overspeed_drag = braking * (rough < 1.0f ? ROUGH_DRAG : OVERSPEED_DRAG),
    };
    if (kart->drift != 0) {
        can.grip *= vehicle->drift.grip;
        can.turn_radius *= vehicle->drift.turn_radius;
        can.top_speed *= vehicle->drift.speed;
    }
    return can;
}

/* Turns the nose. Returns by how much the wheel asks for more than the tyres hold, from 0 to 1. */
static float turn_nose(sim_kart *kart, const limits *can, float speed, float pull_left, float dt) {
    kwit_v3 left = v3_cross(kart->up, kart->forward);
    float ahead = v3_dot(kart->velocity, kart->forward);
    float curvature = -kart->wheel / can->turn_radius;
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
        float settled = most * kart->vehicle.steering_lag * TYRE_LAG_SHARE;
        excess = kwit_minf(asked / held - 1.0f, 1.0f);
        most += (settled + SLIDE_ANGLE * excess - slip) / kwit_maxf(SLIDE_SECONDS, dt);
        rate = kwit_signf(rate) * kwit_clampf(most, 0.0f, fabsf(rate));
    }
    kart->forward = v3_unit(v3_move(kart->forward, left, rate * dt), kart->forward);
    return excess;
}

static float towards_zero(float value, float by) {
    return kwit_signf(value) * kwit_maxf(fabsf(value) - by, 0.0f);
}

/* The engine gets the `room` that is left in the ellipse. Returns the new speed along the nose. */
static float apply_engine(sim_kart *kart, const limits *can, request asked, float ahead, float room,
                          float drag, float dt) {
    float top = asked.gear > 0.0f ? can->top_speed : can->top_speed * REVERSE_SHARE;
    float wanted = kwit_minf(asked.throttle * can->engine, (top - asked.gear * ahead) / dt + drag);
    if (wanted <= 0.0f) {
        return ahead;
    }
    kart->wheel_spin = wanted > room ? 0.3f * (1.0f - room / wanted) : 0.0f;
    return ahead + asked.gear * kwit_minf(wanted, room) * dt;
}

static void apply_tyres(sim_kart *kart, limits can, request asked, kwit_v3 pull, float dt) {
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
    float drag = kart->vehicle.drag * ahead * ahead;

    /* Shares of the ellipse's two axes. Brakes and cornering give way alike when they overfill it. */
    float relax = 1.0f / (kart->vehicle.steering_lag * TYRE_LAG_SHARE + dt);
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
    ahead = towards_zero(ahead, (slowing + drag) * dt);
    kart->velocity = v3_move(v3_scale(axis, ahead), left, new_aside);
}

static void fly(sim_kart *kart, float speed, float dt) {
    const sim_ground *ground = &kart->ground;
    kwit_v3 up = ground->holds ? ground->up : v3(0.0f, 0.0f, 1.0f);
    kart->velocity =
        v3_move(kart->velocity, kart->velocity, -kwit_minf(kart->vehicle.drag * speed * dt, 1.0f));
    kart->velocity = v3_move(kart->velocity, up, -kart->vehicle.gravity * dt);
}

void sim_drive(const sim_game *game, sim_kart *kart) {
    float dt = game->desc.dt;
    float speed = sim_speed(kart);
    request asked = read_controls(game, kart);
    run_drift(kart, asked.steer, dt);
    float wheel_lag = kart->vehicle.steering_lag * (1.0f - TYRE_LAG_SHARE);
    kart->wheel += (asked.steer - kart->wheel) * dt / (wheel_lag + dt);
    if (fabsf(kart->wheel) < 1e-9f) {
        kart->wheel = 0.0f; /* it would decay into denormals, which are slow */
    }
    kart->wheel_spin = kart->wheel_lock = kart->sliding = 0.0f;

    float load = load_on(kart, speed);
    kart->airborne = kart->airborne || load <= 0.0f;
    if (kart->airborne) {
        fly(kart, speed, dt);
        return;
    }
    kwit_v3 pull = v3(0.0f, 0.0f, kart->ground.holds ? 0.0f : -kart->vehicle.gravity);
    limits can = find_limits(kart, speed, load);
    kart->sliding = turn_nose(kart, &can, speed, v3_dot(pull, v3_cross(kart->up, kart->forward)), dt);
    apply_tyres(kart, can, asked, pull, dt);
}
