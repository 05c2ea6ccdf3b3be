#include "drive/control/pedals.h"

#include "vehicle/limits.h"

#define SPEED_GAIN 6.0f    /* 1/s */
#define NEAR_SECONDS 0.04f /* the limit is read this far ahead, for the pedals' own delay */
#define SLOPE_SECONDS 0.1f /* and its slope over this much more */
#define PRESSING 0.98f     /* of the wanted speed */

/* When the turn needs more than the vehicle has, only less speed will make it. As shares of what it has: */
#define WIDE_FROM 1.1f /* the throttle starts to close */
#define WIDE_LIFT 1.4f /* the speed is held */
#define WIDE_FULL 2.3f /* the wanted speed is down to WIDE_SHARE of the present one */
#define WIDE_SHARE 0.88f
#define SLOWEST_WIDE 0.3f /* of the top speed; above it, running wide always slows the vehicle */

#define LEAST_ELLIPSE 0.3f /* of the tyres is always left to the pedals, so that a slide can be slowed */
#define TRAIL 0.3f         /* and this much more to the brakes */
#define SLIDE_BRAKE 0.7f   /* of the brakes is given up in a full slide, as is all of the throttle */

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
    controls->throttle = hold_slip(
        controls->throttle, &tick->controller->throttle_cut,
        controls->throttle > 0.0f ? pose->wheel_spin : 0.0f,
        kwit_lerpf(TURNING_SPIN, BEST_SPIN, straight) * (view->settings->traction_slip / BEST_SPIN), dt);
    controls->brake = hold_slip(
        controls->brake, &tick->controller->brake_cut, controls->brake > 0.0f ? pose->wheel_lock : 0.0f,
        kwit_lerpf(TURNING_LOCK, BEST_LOCK, straight) * (view->settings->anti_lock_slip / BEST_LOCK), dt);
}

/* Sets the pedals for an acceleration in m/s^2 along the nose. */
static void accelerate(const kwit_control_tick *tick, const kwit_turn *turn, float acceleration) {
    const kwit_view *view = tick->view;
    const kwit_vehicle *vehicle = view->vehicle;
    const kwit_pose *pose = &view->self->pose;
    const kwit_station *station = kwit_station_at(view, view->perception->motion.distance);
    float speed = fabsf(view->self->speed);
    float force =
        acceleration + vehicle->drag * speed * speed - kwit_pull_at(vehicle, station, pose->forward);
    float traction = kwit_traction_at(vehicle, station, speed);
    float tyres = kwit_braking_at(vehicle, speed) * traction;
    float full_pedal =
        view->learnt.brake_pedal ? kwit_by_speed_at(view->learnt.brake_pedal, speed) * traction : tyres;
    float curvature = view->self->yaw_rate / kwit_road_speed(view);
    float left = kwit_maxf(kwit_ellipse_left(vehicle, station, speed, curvature, 1.0f), LEAST_ELLIPSE);
    float throttle = kwit_clampf(kwit_minf(force, left * tyres) / kwit_acceleration_at(vehicle, speed), 0.0f,
                                 1.0f - turn->slide);
    float brake = kwit_clampf(kwit_minf(-force, (left + TRAIL) * tyres) / full_pedal, 0.0f, 1.0f) *
                  (1.0f - SLIDE_BRAKE * turn->slide);
    kwit_driver_controls *controls = tick->controls;
    controls->reverse = false;
    if (pose->condition & KWIT_AIRBORNE) { /* free wheels answer at once, and must land rolling */
        controls->throttle = pose->wheel_spin > 0.0f ? 0.0f : throttle;
        controls->brake = 0.0f;
        return;
    }
    controls->throttle = throttle;
    controls->brake = brake;
    kwit_pedals_assist(tick, kwit_rampf(left, LEAST_ELLIPSE, 1.0f));
}

/* What the turn needs, as a share of what the grip and the lock give. */
static float turn_share(const kwit_view *view, const kwit_turn *turn, float speed) {
    const kwit_vehicle *vehicle = view->vehicle;
    /* Where the lock runs out before the grip, slowing only makes the turn take longer. */
    float slowest = sqrtf(kwit_grip_at(vehicle, speed) * kwit_turn_radius_at(vehicle, speed));
    if (speed <= kwit_minf(SLOWEST_WIDE * vehicle->top_speed, slowest) || view->self->pose.drift != 0) {
        return 0.0f;
    }
    const kwit_station *station = kwit_station_at(view, view->perception->motion.distance);
    float grip = kwit_lateral_available(vehicle, station, speed, kwit_signf(turn->needed), 1.0f);
    return fabsf(turn->needed) * kwit_maxf(speed * speed / grip, kwit_turn_radius_at(vehicle, speed));
}

bool kwit_pedals_press(const kwit_control_tick *tick, const kwit_turn *turn) {
    const kwit_view *view = tick->view;
    const kwit_path *path = tick->path;
    const kwit_bounds *bounds = &path->bounds;
    const kwit_vehicle *vehicle = view->vehicle;
    float speed = view->self->speed;
    float road_speed = kwit_road_speed(view);
    float near = view->perception->motion.distance + NEAR_SECONDS * road_speed * turn->stretch;
    float wanted = kwit_path_speed(view, path, near);
    float later = kwit_path_speed(view, path, near + SLOPE_SECONDS * road_speed * turn->stretch);
    /* A style's speeds were matched to a person's, so it must not trail them out of a corner. */
    float steepest = view->route_line->habits ? INFINITY : 0.0f;
    float acceleration =
        kwit_minf((later - wanted) / SLOPE_SECONDS, steepest) + SPEED_GAIN * (wanted - speed);
    bool pressing = speed > PRESSING * wanted && wanted < bounds->speed && wanted < path->most_speed &&
                    path->pace >= 1.0f;

    float share = turn_share(view, turn, speed);
    if (share > WIDE_FROM) {
        float slower = speed * kwit_lerpf(1.0f, WIDE_SHARE, kwit_rampf(share, WIDE_LIFT, WIDE_FULL));
        float drive = kwit_acceleration_at(vehicle, speed) * kwit_rampf(share, WIDE_LIFT, WIDE_FROM);
        wanted = share > WIDE_LIFT ? kwit_minf(wanted, slower) : wanted;
        acceleration = kwit_minf(acceleration, drive + SPEED_GAIN * (slower - speed));
    }
    acceleration = kwit_minf(acceleration, bounds->acceleration + SPEED_GAIN * (bounds->speed - speed));
    acceleration = kwit_minf(acceleration, kwit_path_acceleration(view, path));
    tick->controller->wanted_speed =
        kwit_minf(kwit_minf(wanted, bounds->speed), KWIT_UNLIMITED * vehicle->top_speed);
    accelerate(tick, turn, acceleration);
    if (tick->controller->wanted_speed < 0.01f * vehicle->top_speed) {
        tick->controls->throttle = 0.0f;
        tick->controls->brake = 1.0f;
    }
    return pressing;
}
