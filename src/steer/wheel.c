#include "steer/wheel.h"

#include "line/limits.h"

#define COURSE_GAIN 6.0f       /* 1/s: rate of turn for each radian of course error */
#define OFFSET_GAIN 1.6f       /* 1/s: sideways speed for each metre of offset */
#define COURSE_LENGTHS 1.0f    /* at low speed the course is mended over this distance instead */
#define STEEPEST_APPROACH 0.6f /* radians */
#define CHANGE_GRIP 0.45f      /* share of the grip with which a change of lane is stopped */
#define MOST_GRIP 1.2f         /* asking for more than this share of the grip only scrubs the tyres */
#define FILTER_SECONDS 0.02f
#define FREE_SLIP 0.16f /* radians between nose and course; beyond it the tail is sliding */
#define EASY_SLIP 0.7f
#define LOST_SLIP 0.3f
#define COUNTERSTEER 6.0f /* 1/s: rate of turn given up for each radian of slide */
#define YAW_SECONDS 0.06f /* radians of front wheel for each radian/s of yaw that is missing */
#define TRIM_LAG 0.7f
#define COURSE_RATE 0.0f
#define MOST_TRIM 0.06f
#define TRIM_RATE 4.0f
#define TRIM_LEAK 0.5f
#define BRAKING_GRIP 0.4f
#define LANE_GRIP 0.4f
#define YAW_LAGS 0.4f
#define LEAD_SHARE 0.3f
#define WHEELBASE_LENGTHS 0.6f
#define DRIFT_WHEEL 0.1f

/* 1 at speed, and less where the gains would act over less than a vehicle length. */
static float gain_share(const kwit_view *view, float speed) {
    return kwit_minf(speed / (COURSE_GAIN * COURSE_LENGTHS * view->self->length), 1.0f);
}

float kwit_wheel_closing_rate(const kwit_view *view) {
    return 0.85f * sqrtf(COURSE_GAIN * OFFSET_GAIN) * gain_share(view, kwit_pace_of(view));
}

/* The direction of travel relative to the lane, in radians; `slip` gets the nose's angle to it. */
static float course_error(const kwit_view *view, const kwit_lane_point *lane, float *slip) {
    const kwit_motion *m = &view->outlook->motion;
    /* Near rest the velocity says nothing, so the nose takes over. */
    float nose = kwit_maxf(0.08f * view->vehicle->top_speed - view->self->speed, 0.0f) * 2.0f;
    float along = m->along + nose * m->nose_along;
    float across = m->across + nose * m->nose_across;
    *slip = (along * m->nose_across - across * m->nose_along) /
            kwit_maxf(sqrtf(along * along + across * across), 1e-9f);
    return kwit_atan2f(across * lane->along - along * lane->aside,
                       along * lane->along + across * lane->aside);
}

/* Keeps a sideways speed off the racers beside us, as far as the edges allow. */
static float bounded(const kwit_bounds *bounds, float across) {
    float least = kwit_minf(bounds->least_across, kwit_maxf(bounds->left_out, across));
    float most = kwit_maxf(bounds->most_across, kwit_minf(-bounds->right_out, across));
    return least > most ? 0.5f * (least + most) : kwit_clampf(across, least, most);
}

kwit_turn kwit_wheel_steer(const kwit_view *view, kwit_driver *driver, const kwit_bounds *bounds, float dt) {
    const kwit_body *self = view->self;
    const kwit_vehicle *vehicle = view->vehicle;
    const kwit_motion *motion = &view->outlook->motion;
    const kwit_station *station = kwit_station_at(view, motion->distance);
    float speed = kwit_maxf(self->speed, 0.05f * vehicle->top_speed);
    float lag = vehicle->steering_lag + FILTER_SECONDS + 0.5f * dt;
    float share = gain_share(view, speed);

    kwit_lane_point here = kwit_lane_at(view, driver->intent.base, driver->lane, motion->distance);
    float stretch = kwit_clampf(view->strip->spacing / here.step, 0.25f, 4.0f);
    kwit_lane_point near =
        kwit_lane_at(view, driver->intent.base, driver->lane, motion->distance + speed * lag * stretch);

    float error = (motion->offset - here.offset) * here.along;
    float grip = kwit_lateral_available(vehicle, station, speed, kwit_signf(near.curvature), 1.0f);
    float turning = kwit_minf(grip, speed * speed / kwit_turn_radius_at(vehicle, speed));
    float closing =
        kwit_minf(OFFSET_GAIN * share * fabsf(error), sqrtf(2.0f * CHANGE_GRIP * turning * fabsf(error)));
    float approach = -copysignf(kwit_minf(closing / speed, STEEPEST_APPROACH), error);

    float across = speed * (here.aside + approach * here.along);
    float allowed = bounded(bounds, across);
    if (allowed != across) {
        approach += kwit_clampf((allowed - across) / speed, -STEEPEST_APPROACH, STEEPEST_APPROACH);
        driver->account.reflexes |= KWIT_REFLEX_GIVES_ROOM;
    }

    float slip;
    float course = course_error(view, &here, &slip);
    /* The turn that is already under way goes on for the length of the lag. */
    course += (self->yaw_rate - self->speed * here.curvature) * kwit_minf(lag, LEAD_SHARE / COURSE_GAIN);
    float mending = COURSE_GAIN * share / speed;
    float curvature = near.curvature + (approach - course) * mending;
    /* What it takes to stop drifting off the lane comes first. Getting back to it can wait for the brakes. */
    float holding = near.curvature - course * mending;
    float spare = kwit_lerpf(MOST_GRIP, BRAKING_GRIP,
                             driver->effort.pressing ? kwit_minf(2.0f * driver->pad.brake, 1.0f) : 0.0f) *
                  grip / (speed * speed);
    curvature = kwit_clampf(curvature, kwit_minf(holding, near.curvature - spare),
                            kwit_maxf(holding, near.curvature + spare));
    float wish = LANE_GRIP * grip / (speed * speed);
    float needed = kwit_clampf(curvature, kwit_minf(holding - wish, 0.0f), kwit_maxf(holding + wish, 0.0f));

    bool drifting = self->pose.drift != 0 && vehicle->drift.enabled;
    float most = MOST_GRIP * grip * (drifting ? vehicle->drift.grip : 1.0f) / (speed * speed);
    float radius = kwit_turn_radius_at(vehicle, speed) * (drifting ? vehicle->drift.turn_radius : 1.0f);
    float granted = kwit_clampf(curvature, -most, most);
    float yaw = granted * speed;
    float course_rate = self->yaw_rate - kwit_clampf((slip - driver->effort.slip) / dt, -2.0f, 2.0f);
    yaw += COURSE_RATE * (driver->lagged_yaw - course_rate);
    float free = drifting ? 1.0f : FREE_SLIP / kwit_maxf(share, 0.01f);
    yaw = kwit_clampf(yaw, course_rate - COUNTERSTEER * (free + slip),
                      course_rate + COUNTERSTEER * (free - slip));
    float sliding = kwit_maxf(fabsf(slip) - EASY_SLIP * free, 0.0f);
    float gain = kwit_minf(YAW_SECONDS * speed / (WHEELBASE_LENGTHS * self->length),
                           YAW_LAGS * vehicle->steering_lag / dt);
    driver->lagged_yaw = kwit_lerpf(driver->lagged_yaw, yaw, dt / (TRIM_LAG * lag + dt));
    float missing = (driver->lagged_yaw - self->yaw_rate) / speed;
    missing = fabsf(driver->pad.wheel) > 0.98f && missing * driver->pad.wheel > 0.0f ? 0.0f : missing * share;
    missing = self->speed < speed || (self->pose.condition & KWIT_HELPLESS) ? 0.0f : missing;
    float most_trim = MOST_TRIM / (WHEELBASE_LENGTHS * self->length);
    driver->trim =
        kwit_clampf(driver->trim + (TRIM_RATE * (1.0f + gain) * missing - TRIM_LEAK * driver->trim) *
                                       kwit_minf(dt, 0.03f),
                    -most_trim, most_trim);
    float told = kwit_minf(kwit_turn_radius_at(&view->line->vehicle, speed), radius);
    float wheel = yaw / speed * radius + (gain * (yaw - self->yaw_rate) / speed + driver->trim) * told;
    driver->pad.wheel =
        kwit_lerpf(driver->pad.wheel, kwit_clampf(wheel, -1.0f, 1.0f), dt / (FILTER_SECONDS + dt));

    /* The button locks whichever way the wheel points, so it waits until that is into the bend. */
    bool turned_in = driver->pad.wheel * kwit_signf(near.curvature) > DRIFT_WHEEL;
    driver->pad.drift = driver->intent.drifts && (drifting || turned_in);
    driver->curvature = curvature;
    driver->account.aim_distance = motion->distance + stretch * speed / (OFFSET_GAIN * share);
    return (kwit_turn){.curvature = needed,
                       .granted = granted,
                       .wide = -error * kwit_signf(here.curvature),
                       .slip = slip,
                       .slide = kwit_minf(fabsf(sliding) / (LOST_SLIP - FREE_SLIP), 1.0f),
                       .stretch = stretch};
}
