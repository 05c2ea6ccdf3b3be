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
    AFRESH(kwit_vehicle, steering_lag),
    AFRESH(kwit_vehicle, drift),
    AFRESH(kwit_vehicle, input_delay),
    AFRESH(kwit_vehicle, damping),
    AFRESH(kwit_vehicle, thrust),
    AFRESH(kwit_vehicle, throttle_steering),
    AFRESH(kwit_vehicle, turn_rate),
    AFRESH(kwit_vehicle, slip_lag),
};
static SHAPE(kwit_vehicle, VEHICLE);

static const kwit_member CALIBRATION[] = {
    KEPT(kwit_calibration, bytes, "bytes"),
    KEPT(kwit_calibration, owner, "owner"),
    WITHIN(kwit_calibration, vehicle, "vehicle", kwit_vehicle),
    KEPT(kwit_calibration, brake_pedal, "brake_pedal"),
    KEPT_LIST(kwit_calibration, seconds, "seconds"),
    AFRESH(kwit_calibration, feel),
    AFRESH(kwit_calibration, visit),
    AFRESH(kwit_calibration, ahead),
    AFRESH(kwit_calibration, everywhere),
};
SHAPE(kwit_calibration, CALIBRATION);
/* clang-format on */
