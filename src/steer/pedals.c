#include "steer/pedals.h"

#include "line/limits.h"
#include "steer/habit.h"

#define RESERVE 0.985f     /* of a lane's limit, which is for a point mass that makes no errors */
#define SPEED_GAIN 6.0f    /* 1/s */
#define NEAR_SECONDS 0.04f /* the limit is read this far ahead, for the pedals' own delay */
#define SLOPE_SECONDS 0.1f /* and its slope over this much more */
#define WIDE_SHARE 0.88f   /* running wide takes the wanted speed down to this share of the present one */
#define SLOWEST_WIDE 0.3f  /* of the top speed; below it, slowing only makes the turn take longer */
#define LEAST_ELLIPSE 0.3f /* of the tyres is always left to the pedals, so that a slide can be slowed */
#define WIDE_FROM 1.1f
#define WIDE_LIFT 1.4f
#define WIDE_FULL 2.3f
#define TRAIL 0.3f
#define BEST_LOCK 0.15f /* wheel slip that anti-lock holds */
#define BEST_SPIN 0.15f /* and traction control, in a straight line */
#define TURNING_SPIN 0.08f
#define SLIP_RATE 15.0f /* 1/s: of the pedal's travel, for each unit of wheel slip */
#define SLIDE_THROTTLE 1.0f
#define SLIDE_BRAKE 0.7f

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

/* Anti-lock and traction control alike: the most pedal that brings the wheels' slip back to `best`. A game
 * that reports no slip gets neither. */
static float most_pedal(float before, float slip, float best, float dt) {
    return slip > 0.5f * best
               ? kwit_clampf(before + kwit_minf(SLIP_RATE * dt, 1.0f) * (best - slip), 0.0f, 1.0f)
               : 1.0f;
}

/* Sets the pedals for an acceleration in m/s^2 along the nose. */
static void accelerate(const kwit_view *view, kwit_pad *pad, const kwit_turn *turn, float acceleration,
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
    float curvature = view->self->yaw_rate / kwit_pace_of(view);
    float left = kwit_maxf(kwit_ellipse_left(vehicle, station, speed, curvature, 1.0f), LEAST_ELLIPSE);
    float drive = kwit_minf(force, left * tyres) / kwit_acceleration_at(vehicle, speed);
    float slow = kwit_minf(-force, (left + TRAIL) * tyres) / full_pedal;
    float spin = kwit_lerpf(TURNING_SPIN, BEST_SPIN, kwit_rampf(left, LEAST_ELLIPSE, 1.0f));
    drive = kwit_minf(drive, 1.0f - SLIDE_THROTTLE * turn->slide);
    pad->throttle = kwit_clampf(drive, 0.0f, most_pedal(pad->throttle, pose->wheel_spin, spin, dt));
    pad->brake = kwit_clampf(slow * (1.0f - SLIDE_BRAKE * turn->slide), 0.0f,
                             most_pedal(pad->brake, pose->wheel_lock, BEST_LOCK, dt));
    pad->reverse = false;
}

bool kwit_pedals_press(const kwit_view *view, kwit_driver *driver, const kwit_bounds *bounds,
                       const kwit_turn *turn, float dt) {
    const kwit_vehicle *vehicle = view->vehicle;
    float speed = view->self->speed;
    float pace = kwit_pace_of(view);
    float near = view->outlook->motion.distance + NEAR_SECONDS * pace * turn->stretch;
    float wanted = lane_speed(view, driver, near);
    float later = lane_speed(view, driver, near + SLOPE_SECONDS * pace * turn->stretch);
    /* A style's speeds were matched to a person's, so it must not trail them out of a corner. */
    float steepest = view->laid->habits ? INFINITY : 0.0f;
    float acceleration =
        kwit_minf((later - wanted) / SLOPE_SECONDS, steepest) + SPEED_GAIN * (wanted - speed);

    /* When the turn asks for more than the vehicle has, only less speed will make it. */
    const kwit_station *station = kwit_station_at(view, view->outlook->motion.distance);
    float grip = kwit_lateral_available(vehicle, station, speed, kwit_signf(turn->curvature), 1.0f);
    float asked =
        fabsf(turn->curvature) * kwit_maxf(speed * speed / grip, kwit_turn_radius_at(vehicle, speed));
    if (asked > WIDE_FROM && speed > SLOWEST_WIDE * vehicle->top_speed && view->self->pose.drift == 0) {
        float slower = speed * kwit_lerpf(1.0f, WIDE_SHARE, kwit_rampf(asked, WIDE_LIFT, WIDE_FULL));
        wanted = asked > WIDE_LIFT ? kwit_minf(wanted, slower) : wanted;
        acceleration = kwit_minf(acceleration,
                                 SPEED_GAIN * (slower - speed) + kwit_acceleration_at(vehicle, speed) *
                                                                     kwit_rampf(asked, WIDE_LIFT, WIDE_FROM));
    }
    acceleration = kwit_minf(acceleration, bounds->acceleration + SPEED_GAIN * (bounds->speed - speed));
    acceleration = kwit_minf(acceleration, kwit_habit_acceleration(view, driver));
    driver->account.wanted_speed =
        kwit_minf(kwit_minf(wanted, bounds->speed), KWIT_UNLIMITED * vehicle->top_speed);
    accelerate(view, &driver->pad, turn, acceleration, dt);
    if (driver->account.wanted_speed < 0.01f * vehicle->top_speed) {
        driver->pad.throttle = 0.0f;
        driver->pad.brake = 1.0f;
    }
    return speed > 0.98f * wanted && wanted < bounds->speed && wanted < driver->intent.most_speed &&
           driver->intent.pace * driver->skill >= 1.0f;
}
