#include "drive/control/pedals.h"

#include "vehicle/limits.h"

#define SPEED_GAIN 6.0f      /* 1/s */
#define NEAR_SECONDS 0.04f   /* the limit is read this far ahead, for the pedals' own delay */
#define SLOPE_SECONDS 0.1f   /* and its slope over this much more */
#define DELAY_CAUTION 6.0f   /* 1/s: a delay of the inverse of this halves the gain */
#define SPEED_TRIM_RATE 1.9f /* 1/s^2, for drag and engine that are not as believed */
#define SPEED_TRIM_LEAK 0.5f /* 1/s */
#define TRIMMED_ERROR 0.15f  /* share of the wanted speed within which it is trimmed */
#define STANDING 0.01f       /* of the top speed; a wanted speed below it holds the brake on */
#define FULL_PACE 0.97f      /* a pace from this up is as good as all of it */
#define PRESSING 0.98f       /* of the wanted speed */

/* When the turn needs more than the vehicle has, only less speed will make it. As shares of what it has: */
#define WIDE_FROM 1.15f /* the throttle starts to close */
#define WIDE_LIFT 1.5f  /* the speed is held */
#define WIDE_FULL 2.3f  /* the wanted speed is down to WIDE_SHARE of the present one */
#define WIDE_SHARE 0.88f
#define SLOWEST_WIDE 0.3f /* of the top speed; above it, running wide always slows the vehicle */

/* Running wide towards a drop cannot wait for that, since a calibrating driver may have less grip than it
 * believes. As shares of the way from the lane to the brink: */
#define BRINK_FROM 0.12f   /* the throttle starts to close */
#define BRINK_LIFT 0.25f   /* the speed is held */
#define BRINK_FULL 0.6f    /* the wanted speed is down to WIDE_SHARE of the present one */
#define BRINK_SECONDS 1.0f /* ahead, within which a drop counts */

#define LEAST_ELLIPSE 0.3f    /* of the tyres is always left to the pedals, so that a slide can be slowed */
#define TRAIL 0.2f            /* and this much more to the brakes */
#define BEND_IN_HAND 0.9f     /* share of the lane's bend that they leave room for, however little it turns */
#define NEARLY_STRAIGHT 0.75f /* of the tyres left to the pedals */
#define SLIGHT_BANK 0.05f     /* its sine; a road that tilts less takes too little from the tyres to matter */
#define SLIDE_BRAKE 0.85f     /* of the brakes is given up in a full slide, as is all of the throttle */

/* A sliding vehicle turns by its thrust, so the pedals serve the turn too. */
/* The pedals go this far from the turn under way, or the lane's, to the one asked for. */
#define ASKED_TURN_SHARE 0.3f
#define STEERING_SLOPE 0.6f            /* the cotangent of the most slip that braking may call for */
#define STEERABLE_SHARE 0.8f           /* of the braking that still leaves a slip which turns it */
#define STEERING_THROTTLE 0.7f         /* the most that is opened only to steer */
#define SLIGHT_THROTTLE_STEERING 0.15f /* below which none is, and above the next all of it */
#define MUCH_THROTTLE_STEERING 0.4f
#define PUSH_SECONDS 0.1f

#define BEST_LOCK 0.15f   /* wheel slip that anti-lock holds by default; the setting scales all of it */
#define TURNING_LOCK 0.1f /* and while turning at the limit */
#define BEST_SPIN 0.15f   /* the same for traction control */
#define TURNING_SPIN 0.08f
#define SLIP_RATE 1.5f  /* 1/s: of the pedal's travel, for a slip that is twice the best one, or none */
#define MOST_CUT 0.85f  /* so that a wheel that chatters cannot stop the vehicle for good */
#define SLIP_EASE 0.25f /* share of the pedal that is let go at once at that slip */

/* Anti-lock and traction control alike: eases a pedal until the wheels' slip is the `best`. `cut` is the
 * travel that is barred. A game that reports no slip gets neither. */
static float hold_slip(float pedal, float *cut, float slip, float best, float dt) {
    float excess = kwit_clampf(slip / best - 1.0f, -1.0f, 3.0f);
    float barred = excess > 0.0f ? kwit_maxf(*cut, 1.0f - pedal) : *cut;
    *cut = kwit_clampf(barred + SLIP_RATE * dt * excess, 0.0f, MOST_CUT);
    return kwit_minf(pedal, 1.0f - *cut) * kwit_clampf(1.0f - SLIP_EASE * excess, 0.0f, 1.0f);
}

void kwit_pedals_assist(const kwit_control_tick *tick, float straight) {
    const kwit_view *view = tick->view;
    float dt = tick->dt;
    const kwit_pose *pose = &view->self->pose;
    kwit_driver_controls *controls = tick->controls;
    bool slipping = pose->wheel_spin > 0.0f || pose->wheel_lock > 0.0f;
    if (!slipping && tick->controller->throttle_cut == 0.0f && tick->controller->brake_cut == 0.0f) {
        return;
    }
    controls->throttle = hold_slip(
        controls->throttle, &tick->controller->throttle_cut,
        controls->throttle > 0.0f ? pose->wheel_spin : 0.0f,
        kwit_lerpf(TURNING_SPIN, BEST_SPIN, straight) * (view->settings->traction_slip / BEST_SPIN), dt);
    controls->brake = hold_slip(
        controls->brake, &tick->controller->brake_cut, controls->brake > 0.0f ? pose->wheel_lock : 0.0f,
        kwit_lerpf(TURNING_LOCK, BEST_LOCK, straight) * (view->settings->anti_lock_slip / BEST_LOCK), dt);
}

/* m/s^2 along the nose, less drag, that gives a sliding vehicle an `acceleration` along its course. */
static float thrust_for(const kwit_control_tick *tick, const kwit_turn *turn, float acceleration) {
    const kwit_vehicle *vehicle = tick->view->vehicle;
    float speed = fabsf(tick->speed);
    float asked = turn->granted * speed * speed;
    float bending = fabsf(kwit_lerpf(turn->bend * speed * speed, asked, ASKED_TURN_SHARE));
    float most_braking = STEERABLE_SHARE * (kwit_slip_stiffness(vehicle, speed) - STEERING_SLOPE * bending);
    float gain = kwit_maxf(acceleration, -kwit_maxf(most_braking, 0.0f));
    float under_way = (tick->view->self->yaw_rate - turn->slip_rate) * speed;
    return gain * turn->cosine + kwit_lerpf(under_way, asked, ASKED_TURN_SHARE) * turn->slip;
}

/* The throttle that the steering needs, for a vehicle that steers by it; negative if it needs none. */
static float steering_throttle(const kwit_control_tick *tick, const kwit_turn *turn) {
    const kwit_vehicle *vehicle = tick->view->vehicle;
    float reliance = kwit_rampf(vehicle->throttle_steering, SLIGHT_THROTTLE_STEERING, MUCH_THROTTLE_STEERING);
    if (reliance == 0.0f) {
        return -1.0f;
    }
    float spare = 1.0f - fabsf(turn->yaw) / kwit_turn_rate_at(vehicle, tick->steered);
    return kwit_minf(1.0f - spare / vehicle->throttle_steering, STEERING_THROTTLE * reliance);
}

/* m/s^2 to ask of the pedals for an `acceleration` along the course. */
static float force_for(const kwit_control_tick *tick, const kwit_turn *turn, float acceleration,
                       float engine) {
    const kwit_vehicle *vehicle = tick->view->vehicle;
    float speed = fabsf(tick->speed);
    if (vehicle->thrust > 0.0f) {
        acceleration = kwit_lerpf(acceleration, thrust_for(tick, turn, acceleration), vehicle->thrust);
        speed *= kwit_lerpf(1.0f, turn->cosine, vehicle->thrust);
    }
    float force = acceleration + kwit_drag_at(vehicle, speed) -
                  kwit_pull_at(vehicle, &tick->place, tick->view->self->pose.forward);
    float least = steering_throttle(tick, turn);
    return least > 0.0f ? kwit_maxf(force, least * engine) : force;
}

/* m/s^2 that the pedals can give here in a straight line. */
typedef struct pedal_reach {
    float engine, full_brake; /* if the tyres held */
    float driven, braked;     /* through the tyres */
} pedal_reach;

static pedal_reach reach_of(const kwit_control_tick *tick) {
    const kwit_view *view = tick->view;
    float speed = fabsf(tick->speed);
    float traction = kwit_traction_at(view->vehicle, &tick->place, speed);
    float engine = kwit_acceleration_at(view->vehicle, speed);
    float tyres = kwit_braking_at(view->vehicle, speed) * traction;
    if (!view->learnt.vehicle) {
        return (pedal_reach){engine, tyres, tyres, tyres};
    }
    /* The pedal was measured against the road as the track tells it. */
    float told_grip = kwit_station_at(view, view->perception->motion.distance)->grip;
    float full_brake =
        kwit_by_speed_at(view->learnt.brake_pedal, speed) * traction * told_grip / tick->place.grip;
    float driven = kwit_maxf(tyres, engine * tick->place.grip);
    return (pedal_reach){engine, full_brake, driven, tyres};
}

/* 1/m that the pedals must leave the tyres. Front tyres that are braked too hard turn less, so going by the
 * turn under way alone would brake them harder still. */
static float curvature_in_hand(const kwit_control_tick *tick, const kwit_turn *turn) {
    float under_way = tick->view->self->yaw_rate / kwit_road_speed(tick->view);
    float bend = BEND_IN_HAND * turn->bend;
    return fabsf(bend) > fabsf(under_way) ? bend : under_way;
}

/* A tail that steps out under power does so in a turn, so little is held back on a straight. A bank takes
 * from the tyres too, but at any speed: holding back for it would leave a slow vehicle crawling along it. */
static float drive_share(const kwit_control_tick *tick, float curvature, float left) {
    const kwit_view *view = tick->view;
    if (!view->learnt.vehicle) {
        return 1.0f;
    }
    if (fabsf(tick->place.left.z) > SLIGHT_BANK) {
        kwit_station level = tick->place;
        level.left.z = 0.0f;
        left = kwit_maxf(left, kwit_ellipse_left(view->vehicle, &level, fabsf(tick->speed), curvature, 1.0f));
    }
    float share = view->learnt.drive_share;
    return kwit_lerpf(share, kwit_maxf(share, 1.0f), kwit_rampf(left, NEARLY_STRAIGHT, 1.0f));
}

/* Sets the pedals for an acceleration in m/s^2 along the course. Returns whether the tyres hold the throttle
 * back. */
static bool accelerate(const kwit_control_tick *tick, const kwit_turn *turn, float acceleration) {
    const kwit_view *view = tick->view;
    const kwit_vehicle *vehicle = view->vehicle;
    const kwit_pose *pose = &view->self->pose;
    pedal_reach reach = reach_of(tick);
    float force = force_for(tick, turn, acceleration, reach.engine);
    float curvature = curvature_in_hand(tick, turn);
    float left = kwit_maxf(kwit_ellipse_left(vehicle, &tick->place, fabsf(tick->speed), curvature, 1.0f),
                           LEAST_ELLIPSE);
    float most_drive =
        left * reach.driven * drive_share(tick, curvature, left) + vehicle->thrust * reach.engine;
    float throttle = kwit_clampf(kwit_minf(force, most_drive) / reach.engine, 0.0f, 1.0f - turn->slide);
    float brake =
        kwit_clampf(kwit_minf(-force, (left + TRAIL) * reach.braked) / reach.full_brake, 0.0f, 1.0f) *
        (1.0f - SLIDE_BRAKE * turn->slide);
    tick->controller->push =
        kwit_lerpf(tick->controller->push, throttle * reach.engine - brake * reach.full_brake,
                   tick->dt / (PUSH_SECONDS + tick->dt));
    kwit_driver_controls *controls = tick->controls;
    controls->reverse = false;
    if (pose->condition & KWIT_AIRBORNE) { /* free wheels answer at once, and must land rolling */
        controls->throttle = pose->wheel_spin > 0.0f ? 0.0f : throttle;
        controls->brake = 0.0f;
        return false;
    }
    controls->throttle = throttle;
    controls->brake = brake;
    kwit_pedals_assist(tick, kwit_rampf(left, LEAST_ELLIPSE, 1.0f));
    return most_drive < kwit_minf(force, reach.engine);
}

/* What the turn needs, as a share of what the grip and the lock give. */
static float turn_share(const kwit_control_tick *tick, const kwit_turn *turn) {
    const kwit_vehicle *vehicle = tick->view->vehicle;
    float speed = tick->speed;
    float radius = kwit_turn_radius_at(vehicle, speed);
    /* Where the lock runs out before the grip, slowing only makes the turn take longer. */
    bool slow =
        speed <= SLOWEST_WIDE * vehicle->top_speed && speed <= sqrtf(kwit_grip_at(vehicle, speed) * radius);
    if (slow || tick->view->self->pose.drift != 0 || tick->path->drifts_by_plan) {
        return 0.0f;
    }
    return fabsf(turn->needed) * kwit_maxf(speed * speed / turn->grip, radius);
}

/* How far the vehicle has run from its lane towards a drop on the outside of the bend: 1 with its side at the
 * brink, and 0 if there is none. */
static float brink_share(const kwit_control_tick *tick, const kwit_turn *turn) {
    const kwit_view *view = tick->view;
    if (turn->wide <= 0.0f || tick->speed <= SLOWEST_WIDE * view->vehicle->top_speed) {
        return 0.0f;
    }
    const kwit_motion *motion = &view->perception->motion;
    int side = turn->bend > 0.0f ? KWIT_RIGHT : KWIT_LEFT;
    float flank = kwit_side_sign(side) * motion->offset + 0.5f * view->self->width;
    float room = INFINITY;
    for (int look = 0; look < 2; look++) {
        const kwit_station *there =
            kwit_station_at(view, motion->distance + (float)look * BRINK_SECONDS * tick->speed);
        if (there->edge[side] == KWIT_EDGE_DROP && !there->flags && there->least_speed == 0.0f) {
            room = kwit_clampf(there->width[side] + there->run_off[side] - flank, 0.0f, room);
        }
    }
    return turn->wide / (turn->wide + kwit_maxf(room, 0.5f * view->self->width));
}

/* Only for a driver that calibrates. Any other keeps the little that it falls short by as a reserve. */
static void wind_speed_trim(const kwit_control_tick *tick, const kwit_turn *turn, float wanted) {
    const kwit_driver_controls *last = tick->controls;
    kwit_controller *controller = tick->controller;
    float error = wanted - tick->speed;
    bool in_hand =
        last->throttle < 1.0f && last->brake < 1.0f && !controller->effort.held_back && turn->slide == 0.0f;
    bool tracking = in_hand && wanted < tick->path->bounds.speed && fabsf(error) < TRIMMED_ERROR * wanted;
    float growth = (tracking ? SPEED_TRIM_RATE * error : 0.0f) - SPEED_TRIM_LEAK * controller->speed_trim;
    controller->speed_trim += growth * kwit_minf(tick->dt, 0.1f);
}

void kwit_pedals_press(const kwit_control_tick *tick, const kwit_turn *turn, kwit_effort *effort) {
    const kwit_view *view = tick->view;
    const kwit_path *path = tick->path;
    const kwit_bounds *bounds = &path->bounds;
    const kwit_vehicle *vehicle = view->vehicle;
    float delay = tick->controller->stick.response.delay;
    float speed = tick->speed;
    float pace = kwit_road_speed(view) * turn->stretch;
    float near = view->perception->motion.distance + (NEAR_SECONDS + delay) * pace;
    float wanted = kwit_path_speed(view, path, near);
    float later = kwit_path_speed(view, path, near + SLOPE_SECONDS * pace);
    /* A style's speeds were matched to a person's, so it must not trail them out of a corner. */
    float steepest = view->route_line->habits ? INFINITY : 0.0f;
    float gain = SPEED_GAIN / (1.0f + DELAY_CAUTION * delay);
    float coming = speed + delay * view->self->acceleration;
    if (view->learnt.vehicle) {
        wind_speed_trim(tick, turn, wanted);
    }
    float acceleration = kwit_minf((later - wanted) / SLOPE_SECONDS, steepest) + gain * (wanted - coming) +
                         tick->controller->speed_trim;
    effort->pressing = speed > PRESSING * wanted && wanted < bounds->speed && wanted < path->most_speed &&
                       path->pace >= FULL_PACE;

    float share = turn_share(tick, turn);
    if (share > WIDE_FROM) {
        float slower = speed * kwit_lerpf(1.0f, WIDE_SHARE, kwit_rampf(share, WIDE_LIFT, WIDE_FULL));
        float drive = kwit_acceleration_at(vehicle, speed) * kwit_rampf(share, WIDE_LIFT, WIDE_FROM);
        wanted = share > WIDE_LIFT ? kwit_minf(wanted, slower) : wanted;
        acceleration = kwit_minf(acceleration, drive + SPEED_GAIN * (slower - speed));
    }
    float brink = view->learnt.vehicle ? brink_share(tick, turn) : 0.0f;
    if (brink > BRINK_FROM) {
        float slower = speed * kwit_lerpf(1.0f, WIDE_SHARE, kwit_rampf(brink, BRINK_LIFT, BRINK_FULL));
        float drive = kwit_acceleration_at(vehicle, speed) * kwit_rampf(brink, BRINK_LIFT, BRINK_FROM);
        acceleration = kwit_minf(acceleration, drive + SPEED_GAIN * (slower - speed));
    }
    acceleration = kwit_minf(acceleration, bounds->acceleration + gain * (bounds->speed - coming));
    acceleration = kwit_minf(acceleration, kwit_path_acceleration(view, path));
    tick->controller->wanted_speed =
        kwit_minf(kwit_minf(wanted, bounds->speed), KWIT_UNLIMITED * vehicle->top_speed);
    effort->held_back = accelerate(tick, turn, acceleration);
    if (tick->controller->wanted_speed < STANDING * vehicle->top_speed) {
        tick->controls->throttle = 0.0f;
        tick->controls->brake = 1.0f;
    }
}
