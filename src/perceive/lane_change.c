#include "perceive/lane_change.h"

#include "vehicle/limits.h"

#define YAW_SECONDS 0.08f  /* radians of a car's front wheel for each radian/s of yaw that is missing */
#define QUICK_YAW 0.08f    /* s: any longer lag is cut to this by the yaw gain, if it may */
#define MOST_YAW_GAIN 3.0f /* more only drives the stick to its stops */
#define YAW_LAGS 0.4f      /* the most yaw gain for each tick in the lag; more would ring */
/* The delay is looked past, but never exactly. These shares of it count as longer ticks, and as more lag. */
#define DELAY_AS_TICK 0.8f
#define DELAY_AS_LAG 0.4f

/* Each loop's gain, as a share of the quickness of what lies inside it. */
#define SLIP_SHARE 0.55f
#define COURSE_SHARE 0.8f
#define OFFSET_SHARE 0.44f

#define MOST_SLIP_GAIN 6.0f /* 1/s */
#define COURSE_LENGTHS 1.0f /* at low speed the course is mended over this distance, and no quicker */
#define OFFSET_GAIN 1.6f    /* 1/s at most */
#define AGILITY 0.42f       /* and at most this times the root of grip over width, for a large vehicle */

/* A car's front tyres push it sideways before its slip has built, so only part of its slip lag holds back the
 * course, and only part is looked past. */
#define TYRE_TURN_LAG 0.15f
#define TYRE_PREVIEW 0.45f
#define PREVIEWED_LAG 0.1f /* s of a lag that is looked past, however well the yaw gain hides it */

#define CLOSING_SHARE 0.85f     /* of the ideal rate, since the steering has limits and lag */
#define USUAL_DT (1.0f / 60.0f) /* s */

kwit_steering_gains kwit_steering_gains_at(const kwit_view *view, kwit_steering_timing timing, float speed) {
    const kwit_vehicle *vehicle = view->vehicle;
    const kwit_body *self = view->self;
    kwit_steering_gains gains;
    float for_a_car = YAW_SECONDS * speed / (KWIT_WHEELBASE_LENGTHS * self->length);
    float wanted = kwit_minf(kwit_maxf(for_a_car, timing.lag / QUICK_YAW - 1.0f), MOST_YAW_GAIN);
    gains.yaw = kwit_minf(wanted, YAW_LAGS * timing.lag / (timing.dt + DELAY_AS_TICK * timing.delay));

    float own_lag = KWIT_WHEEL_FILTER + 0.5f * timing.dt;
    float quickened = timing.lag / (1.0f + gains.yaw);
    float yaw_lag = quickened + own_lag + DELAY_AS_LAG * timing.delay;
    float slip_lag = kwit_slip_lag_at(vehicle, speed);
    gains.slip = kwit_minf(SLIP_SHARE / yaw_lag, MOST_SLIP_GAIN);
    /* Steering by the slip pays where that is quicker than waiting for it to build. */
    gains.sliding = vehicle->thrust * kwit_rampf(slip_lag * gains.slip, 0.5f, 1.0f);
    gains.preview = timing.delay + kwit_clampf(PREVIEWED_LAG, quickened, timing.lag) + own_lag +
                    (1.0f - gains.sliding) * TYRE_PREVIEW * slip_lag;

    float turn_lag = kwit_lerpf(TYRE_TURN_LAG * slip_lag, 1.0f / gains.slip, gains.sliding);
    float pace_share = kwit_minf(speed / (KWIT_COURSE_GAIN * COURSE_LENGTHS * self->length), 1.0f);
    float agile = AGILITY * sqrtf(kwit_told_vehicle(view)->grip.value[0] / self->width);
    gains.course = kwit_minf(COURSE_SHARE / (yaw_lag + turn_lag), KWIT_COURSE_GAIN * pace_share);
    gains.offset = kwit_minf(kwit_minf(OFFSET_GAIN, agile) * pace_share, OFFSET_SHARE * gains.course) *
                   view->settings->steering_gain;
    return gains;
}

float kwit_closing_rate(const kwit_view *view) {
    kwit_steering_timing timing = {view->vehicle->input_delay, view->vehicle->steering_lag, USUAL_DT};
    kwit_steering_gains gains = kwit_steering_gains_at(view, timing, kwit_road_speed(view));
    return CLOSING_SHARE * sqrtf(gains.course * gains.offset);
}

float kwit_lane_change_delay(const kwit_view *view) {
    const kwit_vehicle *vehicle = view->vehicle;
    float slip_lag = kwit_slip_lag_at(vehicle, kwit_road_speed(view));
    /* The gains cut a long lag short. */
    return vehicle->input_delay + kwit_minf(vehicle->steering_lag, 2.0f * QUICK_YAW) +
           kwit_minf(slip_lag, 2.0f * QUICK_YAW);
}
