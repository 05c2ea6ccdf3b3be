/* The saved members of a calibration. */
#include "race/snapshot/fields.h"

#include "race/race.h"

/* clang-format off */
static const kwit_member VEHICLE[] = {
    AFRESH(kwit_vehicle, size),
    AFRESH(kwit_vehicle, length),
    AFRESH(kwit_vehicle, width),
    AFRESH(kwit_vehicle, top_speed),
    KEPT(kwit_vehicle, acceleration, "acceleration"),
    KEPT(kwit_vehicle, braking, "braking"),
    KEPT(kwit_vehicle, grip, "grip"),
    KEPT(kwit_vehicle, turn_radius, "turn_radius"),
    AFRESH(kwit_vehicle, drag),
    AFRESH(kwit_vehicle, downforce),
    AFRESH(kwit_vehicle, gravity),
    KEPT(kwit_vehicle, steering_lag, "steering_lag"),
    AFRESH(kwit_vehicle, drift),
    KEPT(kwit_vehicle, input_delay, "input_delay"),
    KEPT(kwit_vehicle, damping, "damping"),
    KEPT(kwit_vehicle, thrust, "thrust"),
    KEPT(kwit_vehicle, throttle_steering, "throttle_steering"),
    AFRESH(kwit_vehicle, turn_rate),
    KEPT(kwit_vehicle, slip_lag, "slip_lag"),
    AFRESH(kwit_vehicle, drift_least_turn),
    AFRESH(kwit_vehicle, drift_kick),
    AFRESH(kwit_vehicle, drift_kick_seconds),
    AFRESH(kwit_vehicle, drift_lockout),
    AFRESH(kwit_vehicle, drift_boost_at_once),
};
static SHAPE(kwit_vehicle, VEHICLE);

/* One that the game has changed is kept whole, since the race that restores it was set up with another. */
static const kwit_member TOLD_VEHICLE[] = {
    AFRESH(kwit_vehicle, size),
    KEPT(kwit_vehicle, length, "length"),
    KEPT(kwit_vehicle, width, "width"),
    KEPT(kwit_vehicle, top_speed, "top_speed"),
    KEPT(kwit_vehicle, acceleration, "acceleration"),
    KEPT(kwit_vehicle, braking, "braking"),
    KEPT(kwit_vehicle, grip, "grip"),
    KEPT(kwit_vehicle, turn_radius, "turn_radius"),
    KEPT(kwit_vehicle, drag, "drag"),
    KEPT(kwit_vehicle, downforce, "downforce"),
    KEPT(kwit_vehicle, gravity, "gravity"),
    KEPT(kwit_vehicle, steering_lag, "steering_lag"),
    KEPT(kwit_vehicle, drift, "drift"),
    KEPT(kwit_vehicle, input_delay, "input_delay"),
    KEPT(kwit_vehicle, damping, "damping"),
    KEPT(kwit_vehicle, thrust, "thrust"),
    KEPT(kwit_vehicle, throttle_steering, "throttle_steering"),
    KEPT(kwit_vehicle, turn_rate, "turn_rate"),
    KEPT(kwit_vehicle, slip_lag, "slip_lag"),
    KEPT(kwit_vehicle, drift_least_turn, "drift_least_turn"),
    KEPT(kwit_vehicle, drift_kick, "drift_kick"),
    KEPT(kwit_vehicle, drift_kick_seconds, "drift_kick_seconds"),
    KEPT(kwit_vehicle, drift_lockout, "drift_lockout"),
    KEPT(kwit_vehicle, drift_boost_at_once, "drift_boost_at_once"),
};
static const kwit_shape told_vehicle_shape = {"kwit_vehicle", TOLD_VEHICLE, KWIT_COUNT(TOLD_VEHICLE)};

static const kwit_member LEARNER[] = {
    WITHIN(kwit_vehicle_learner, vehicle, "vehicle", kwit_vehicle),
    KEPT(kwit_vehicle_learner, brake_pedal, "brake_pedal"),
    KEPT_LIST(kwit_vehicle_learner, seconds, "seconds"),
    KEPT(kwit_vehicle_learner, drive_share, "drive_share"),
    KEPT(kwit_vehicle_learner, proven_grip, "proven_grip"),
    KEPT(kwit_vehicle_learner, wall_touches, "wall_touches"),
    KEPT(kwit_vehicle_learner, spot_rate, "spot_rate"),
    KEPT(kwit_vehicle_learner, spot_seconds, "spot_seconds"),
    AFRESH(kwit_vehicle_learner, usual_throttle),
    AFRESH(kwit_vehicle_learner, engine),
};
static SHAPE(kwit_vehicle_learner, LEARNER);

static const kwit_member CALIBRATION[] = {
    KEPT(kwit_calibration, bytes, "bytes"),
    AFRESH(kwit_calibration, points_at),
    KEPT(kwit_calibration, owner, "owner"),
    AFRESH(kwit_calibration, busy_seconds),
    KEPT(kwit_calibration, group, "group"),
    KEPT(kwit_calibration, changed, "changed"),
    KEPT(kwit_calibration, only_told, "only_told"),
    WITHIN(kwit_calibration, told, "told", told_vehicle),
    WITHIN(kwit_calibration, learner, "", kwit_vehicle_learner),
    AFRESH(kwit_calibration, everywhere),
    AFRESH(kwit_calibration, swept_for),
    AFRESH(kwit_calibration, new_line),
    AFRESH(kwit_calibration, news),
    AFRESH(kwit_calibration, pupils),
};
SHAPE(kwit_calibration, CALIBRATION);
/* clang-format on */
