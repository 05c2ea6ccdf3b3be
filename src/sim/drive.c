/* What all vehicles share: boosts, the drift, the load and the limits that follow from it, and flight. The
 * limits are those at the top of kartwit/vehicle.h. */
#include "sim/drive.h"

float sim_speed_factor(const sim_kart *kart) {
    float boost = kwit_maxf(kart->boost > 0.0f ? kart->boost_factor : 1.0f, kart->meter_boost);
    float slow = kart->slowed > 0.0f ? kart->slow_factor : 1.0f;
    return boost * slow * (1.0f + TOW_GAIN * kart->tow);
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

static sim_pad pad_that_acts(const sim_game *game, const sim_kart *kart) {
    if (kart->spinning > 0.0f) {
        return (sim_pad){.brake = SPIN_BRAKE, .gear = 1.0f};
    }
    if (kart->result.finished && !game->track.closed) {
        return (sim_pad){.brake = 1.0f, .gear = 1.0f, .drift = kart->pad.drift};
    }
    return kart->pad;
}

/* Only letting go of the button pays out; a drift that is broken off loses its charge. */
static void run_drift(sim_kart *kart, sim_pad asked, float dt) {
    const kwit_drift *drift = &kart->vehicle.drift;
    bool able =
        drift->enabled && kart->spinning <= 0.0f && v3_dot(kart->velocity, kart->forward) >= drift->min_speed;
    if (able && asked.drift) {
        if (kart->drift == 0 && fabsf(asked.steer) >= DRIFT_LEAST_STEER && !kart->airborne) {
            kart->drift = asked.steer < 0.0f ? -1 : 1;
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

static sim_limits find_limits(const sim_kart *kart, sim_pad asked, float speed, float load) {
    const kwit_vehicle *vehicle = &kart->vehicle;
    bool boosted = kart->boost > 0.0f;
    float power = kart->controls.power > 0.0f ? kwit_minf(kart->controls.power, MOST_POWER) : 1.0f;
    float thrust = kwit_maxf(boosted ? BOOST_THRUST : 1.0f, kart->meter_acceleration);
    float rough = boosted || kart->meter_boost > 1.0f ? 1.0f : kart->ground.speed;
    float braking = sim_at_speed(&vehicle->braking, speed);
    sim_limits can = {
        .grip = sim_at_speed(&vehicle->grip, speed) * load * kart->ground.grip,
        .braking = braking * load * kart->ground.grip,
        .turn_radius = sim_at_speed(&vehicle->turn_radius, speed),
        .steering = 1.0f - vehicle->throttle_steering * (1.0f - asked.throttle),
        .slide_angle = SLIDE_ANGLE,
        .top_speed = vehicle->top_speed * sim_speed_factor(kart) * rough * power,
        .engine = sim_at_speed(&vehicle->acceleration, speed) * thrust * power,
        .overspeed_drag = braking * (rough < 1.0f ? ROUGH_DRAG : OVERSPEED_DRAG),
    };
    if (kart->drift != 0) {
        can.grip *= vehicle->drift.grip;
        can.turn_radius *= vehicle->drift.turn_radius;
        can.top_speed *= vehicle->drift.speed;
    }
    return can;
}

/* It locks the rear wheels, so it does nothing for the share of a vehicle that moves by thrust. */
static void pull_handbrake(const kwit_vehicle *vehicle, sim_limits *can, sim_pad *asked) {
    float wheels = 1.0f - vehicle->thrust;
    can->grip *= kwit_lerpf(1.0f, HANDBRAKE_GRIP, wheels);
    can->turn_radius *= kwit_lerpf(1.0f, HANDBRAKE_RADIUS, wheels);
    can->slide_angle = kwit_lerpf(SLIDE_ANGLE, HANDBRAKE_SLIDE, wheels);
    can->engine *= vehicle->thrust;
    asked->brake = kwit_maxf(asked->brake, HANDBRAKE_BRAKE * wheels);
}

static void fly(sim_kart *kart, float speed, float dt) {
    kwit_v3 up = sim_against_gravity(&kart->ground);
    float slowing = kwit_minf((kart->vehicle.drag * speed + kart->vehicle.damping) * dt, 1.0f);
    kart->velocity = v3_move(kart->velocity, kart->velocity, -slowing);
    kart->velocity = v3_move(kart->velocity, up, -kart->vehicle.gravity * dt);
}

void sim_drive(const sim_game *game, sim_kart *kart) {
    float dt = game->desc.dt;
    float speed = sim_speed(kart);
    sim_pad asked = pad_that_acts(game, kart);
    run_drift(kart, asked, dt);
    float wheel_lag = kart->vehicle.steering_lag * (1.0f - BODY_LAG_SHARE);
    kart->wheel = sim_flushed(kart->wheel + (asked.steer - kart->wheel) * dt / (wheel_lag + dt));
    kart->wheel_spin = kart->wheel_lock = kart->sliding = 0.0f;

    float load = load_on(kart, speed);
    kart->airborne = kart->airborne || load <= 0.0f;
    if (kart->airborne) {
        fly(kart, speed, dt);
        return;
    }
    kwit_v3 pull = v3(0.0f, 0.0f, kart->ground.holds ? 0.0f : -kart->vehicle.gravity);
    sim_limits can = find_limits(kart, asked, speed, load);
    if (asked.handbrake) {
        pull_handbrake(&kart->vehicle, &can, &asked);
    }
    if (sim_slides(&kart->vehicle)) {
        sim_drive_hull(kart, can, asked, pull, dt);
    } else {
        sim_drive_tyres(kart, can, asked, pull, dt);
    }
}
