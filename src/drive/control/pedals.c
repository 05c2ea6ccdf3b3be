#include "drive/control/pedals.h"

#include "drive/manoeuvres/habit.h"
#include "vehicle/limits.h"

#define RESERVE 0.985f     /* of a lane's limit, which is for a point mass that makes no errors */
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

#define BEST_LOCK 0.15f   /* wheel slip that anti-lock holds */
#define TURNING_LOCK 0.1f /* and while turning at the limit */
#define BEST_SPIN 0.15f   /* the same for traction control */
#define TURNING_SPIN 0.08f
#define SLIP_RATE 1.5f  /* 1/s: of the pedal's travel, for a slip that is twice the best one, or none */
#define MOST_CUT 0.85f  /* so that a wheel that chatters cannot stop the vehicle for good */
#define SLIP_EASE 0.25f /* share of the pedal that is let go at once at that slip */

static float lane_speed(const kwit_view *view, const kwit_driver *driver, float distance) {
    const kwit_intent *intent = &driver->intent;
    float limit = kwit_lane_limit(view, intent->base, driver->lane, distance);
    if (driver->leaving_lane != driver->lane) {
        limit = kwit_minf(limit, kwit_lane_limit(view, intent->base, driver->leaving_lane, distance));
    }
    if (view->self->pose.drift != 0 && view->vehicle->drift.enabled) {
        float grip = view->vehicle->drift.grip;
        limit *= sqrtf(kwit_minf(grip, kwit_lerpf(1.0f, grip, intent->lean)));
    }
    float pace = intent->pace * driver->skill;
    float speed =
        kwit_habit_speed(view, driver, distance, limit, RESERVE) * pace * (1.0f + driver->misjudged);
    if (pace < 1.0f) {
        speed = kwit_minf(speed, pace * view->vehicle->top_speed * view->self->pose.speed_factor);
    }
    /* No pace is so easy that it falls short at a jump. */
    return kwit_minf(kwit_maxf(speed, kwit_station_at(view, distance)->least_speed), intent->most_speed);
}

/* Anti-lock and traction control alike: eases a pedal until the wheels' slip is the `best`. `cut` is the
 * travel that is barred. A game that reports no slip gets neither. */
static float hold_slip(float pedal, float *cut, float slip, float best, float dt) {
    float excess = kwit_clampf(slip / best - 1.0f, -1.0f, 3.0f);
    float barred = excess > 0.0f ? kwit_maxf(*cut, 1.0f - pedal) : *cut;
    *cut = kwit_clampf(barred + SLIP_RATE * dt * excess, 0.0f, MOST_CUT);
    return kwit_minf(pedal, 1.0f - *cut) * kwit_clampf(1.0f - SLIP_EASE * excess, 0.0f, 1.0f);
}

void kwit_pedals_assist(const kwit_view *view, kwit_driver *driver, float straight, float dt) {
    const kwit_pose *pose = &view->self->pose;
    kwit_pad *pad = &driver->pad;
    pad->throttle =
        hold_slip(pad->throttle, &driver->throttle_cut, pad->throttle > 0.0f ? pose->wheel_spin : 0.0f,
                  kwit_lerpf(TURNING_SPIN, BEST_SPIN, straight), dt);
    pad->brake = hold_slip(pad->brake, &driver->brake_cut, pad->brake > 0.0f ? pose->wheel_lock : 0.0f,
                           kwit_lerpf(TURNING_LOCK, BEST_LOCK, straight), dt);
}

/* Sets the pedals for an acceleration in m/s^2 along the nose. */
static void accelerate(const kwit_view *view, kwit_driver *driver, const kwit_turn *turn, float acceleration,
                       float dt) {
    const kwit_vehicle *vehicle = view->vehicle;
    const kwit_pose *pose = &view->self->pose;
    const kwit_station *station = kwit_station_at(view, view->outlook->motion.distance);
    float speed = fabsf(view->self->speed);
    float force =
        acceleration + vehicle->drag * speed * speed - kwit_pull_at(vehicle, station, pose->forward);
    float traction = kwit_traction_at(vehicle, station, speed);
    float tyres = kwit_braking_at(vehicle, speed) * traction;
    float full_pedal =
        view->calibration ? kwit_by_speed_at(&view->calibration->brake_pedal, speed) * traction : tyres;
    float curvature = view->self->yaw_rate / kwit_road_speed(view);
    float left = kwit_maxf(kwit_ellipse_left(vehicle, station, speed, curvature, 1.0f), LEAST_ELLIPSE);
    float throttle = kwit_clampf(kwit_minf(force, left * tyres) / kwit_acceleration_at(vehicle, speed), 0.0f,
                                 1.0f - turn->slide);
    float brake = kwit_clampf(kwit_minf(-force, (left + TRAIL) * tyres) / full_pedal, 0.0f, 1.0f) *
                  (1.0f - SLIDE_BRAKE * turn->slide);
    kwit_pad *pad = &driver->pad;
    pad->reverse = false;
    if (pose->condition & KWIT_AIRBORNE) { /* free wheels answer at once, and must land rolling */
        pad->throttle = pose->wheel_spin > 0.0f ? 0.0f : throttle;
        pad->brake = 0.0f;
        return;
    }
    pad->throttle = throttle;
    pad->brake = brake;
    kwit_pedals_assist(view, driver, kwit_rampf(left, LEAST_ELLIPSE, 1.0f), dt);
}

/* What the turn needs, as a share of what the grip and the lock give. */
static float turn_share(const kwit_view *view, const kwit_turn *turn, float speed) {
    const kwit_vehicle *vehicle = view->vehicle;
    /* Where the lock runs out before the grip, slowing only makes the turn take longer. */
    float slowest = sqrtf(kwit_grip_at(vehicle, speed) * kwit_turn_radius_at(vehicle, speed));
    if (speed <= kwit_minf(SLOWEST_WIDE * vehicle->top_speed, slowest) || view->self->pose.drift != 0) {
        return 0.0f;
    }
    const kwit_station *station = kwit_station_at(view, view->outlook->motion.distance);
    float grip = kwit_lateral_available(vehicle, station, speed, kwit_signf(turn->needed), 1.0f);
    return fabsf(turn->needed) * kwit_maxf(speed * speed / grip, kwit_turn_radius_at(vehicle, speed));
}

bool kwit_pedals_press(const kwit_view *view, kwit_driver *driver, const kwit_bounds *bounds,
                       const kwit_turn *turn, float dt) {
    const kwit_vehicle *vehicle = view->vehicle;
    float speed = view->self->speed;
    float pace = kwit_road_speed(view);
    float near = view->outlook->motion.distance + NEAR_SECONDS * pace * turn->stretch;
    float wanted = lane_speed(view, driver, near);
    float later = lane_speed(view, driver, near + SLOPE_SECONDS * pace * turn->stretch);
    /* A style's speeds were matched to a person's, so it must not trail them out of a corner. */
    float steepest = view->laid->habits ? INFINITY : 0.0f;
    float acceleration =
        kwit_minf((later - wanted) / SLOPE_SECONDS, steepest) + SPEED_GAIN * (wanted - speed);
    bool pressing = speed > PRESSING * wanted && wanted < bounds->speed &&
                    wanted < driver->intent.most_speed && driver->intent.pace * driver->skill >= 1.0f;

    float share = turn_share(view, turn, speed);
    if (share > WIDE_FROM) {
        float slower = speed * kwit_lerpf(1.0f, WIDE_SHARE, kwit_rampf(share, WIDE_LIFT, WIDE_FULL));
        float drive = kwit_acceleration_at(vehicle, speed) * kwit_rampf(share, WIDE_LIFT, WIDE_FROM);
        wanted = share > WIDE_LIFT ? kwit_minf(wanted, slower) : wanted;
        acceleration = kwit_minf(acceleration, drive + SPEED_GAIN * (slower - speed));
    }
    acceleration = kwit_minf(acceleration, bounds->acceleration + SPEED_GAIN * (bounds->speed - speed));
    acceleration = kwit_minf(acceleration, kwit_habit_acceleration(view, driver));
    driver->account.wanted_speed =
        kwit_minf(kwit_minf(wanted, bounds->speed), KWIT_UNLIMITED * vehicle->top_speed);
    accelerate(view, driver, turn, acceleration, dt);
    if (driver->account.wanted_speed < 0.01f * vehicle->top_speed) {
        driver->pad.throttle = 0.0f;
        driver->pad.brake = 1.0f;
    }
    return pressing;
}
