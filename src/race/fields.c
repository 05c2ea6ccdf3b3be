/* Every member of a saved struct has a row here, and a test holds that. A snapshot of another release gives:
 *
 *     KEPT, KEPT_LIST        its value, if it has a member of that size by the same path of names
 *     WITHIN, WITHIN_LIST    what the inner struct's own rows say
 *     AFRESH                 nothing, since the member is worked out again or soon fills by itself
 *
 * What it does not give starts as in a new racer's driver, or at zero, and then upgrade.c has its say. So a
 * kept member keeps its name for as long as it keeps its meaning, type and unit, and no longer. */
#include "race/fields.h"

#include "race/custom.h"
#include "race/rails.h"

#define MEMBER(type, member) (((type *)0)->member)
#define FIELD(type, member, item, shape, kept)                                                               \
    { #member, offsetof(type, member), sizeof MEMBER(type, member), sizeof(item), shape, kept }
#define KEPT(type, member) FIELD(type, member, MEMBER(type, member), NULL, true)
#define KEPT_LIST(type, member) FIELD(type, member, MEMBER(type, member)[0], NULL, true)
#define WITHIN(type, member, inner) FIELD(type, member, MEMBER(type, member), &inner##_shape, true)
#define WITHIN_LIST(type, member, inner) FIELD(type, member, MEMBER(type, member)[0], &inner##_shape, true)
#define AFRESH(type, member) FIELD(type, member, MEMBER(type, member), NULL, false)
#define SHAPE(type, fields) const kwit_shape type##_shape = {#type, fields, KWIT_COUNT(fields)}

static const kwit_member PLACE[] = {
    KEPT(kwit_place, ribbon),
    KEPT(kwit_place, distance),
    KEPT(kwit_place, offset),
    KEPT(kwit_place, height),
};
static SHAPE(kwit_place, PLACE);

static const kwit_member MOTION[] = {
    KEPT(kwit_motion, distance), KEPT(kwit_motion, offset),     KEPT(kwit_motion, along),
    KEPT(kwit_motion, across),   KEPT(kwit_motion, nose_along), KEPT(kwit_motion, nose_across),
};
static SHAPE(kwit_motion, MOTION);

static const kwit_member POSE[] = {
    KEPT(kwit_pose, position),   KEPT(kwit_pose, forward),      KEPT(kwit_pose, velocity),
    KEPT(kwit_pose, condition),  KEPT(kwit_pose, speed_factor), KEPT(kwit_pose, factor_seconds),
    KEPT(kwit_pose, wheel_spin), KEPT(kwit_pose, wheel_lock),   KEPT(kwit_pose, drift_seconds),
    KEPT(kwit_pose, drift),      KEPT_LIST(kwit_pose, items),   KEPT_LIST(kwit_pose, charges),
};
static SHAPE(kwit_pose, POSE);

static const kwit_member LAPS[] = {
    KEPT(kwit_laps, progress), KEPT(kwit_laps, time),     KEPT(kwit_laps, lap_started),
    KEPT(kwit_laps, last),     KEPT(kwit_laps, best),     KEPT(kwit_laps, crossings),
    KEPT(kwit_laps, done),     KEPT(kwit_laps, finished),
};
static SHAPE(kwit_laps, LAPS);

static const kwit_member BODY[] = {
    AFRESH(kwit_body, id),
    KEPT(kwit_body, team),
    KEPT(kwit_body, told),
    KEPT(kwit_body, present),
    AFRESH(kwit_body, player),
    KEPT(kwit_body, moved),
    KEPT(kwit_body, length),
    KEPT(kwit_body, width),
    KEPT(kwit_body, top_speed),
    WITHIN(kwit_body, pose, kwit_pose),
    WITHIN(kwit_body, place, kwit_place),
    AFRESH(kwit_body, motion),
    KEPT(kwit_body, last_position),
    KEPT(kwit_body, last_forward),
    KEPT(kwit_body, speed),
    KEPT(kwit_body, acceleration),
    KEPT(kwit_body, yaw_rate),
    KEPT(kwit_body, off_road),
    KEPT(kwit_body, lap_progress),
    KEPT(kwit_body, astray_seconds),
    KEPT(kwit_body, astray_metres),
    KEPT_LIST(kwit_body, held_seconds),
    KEPT_LIST(kwit_body, held_items),
    WITHIN(kwit_body, laps, kwit_laps),
    KEPT(kwit_body, rank),
};
SHAPE(kwit_body, BODY);

static const kwit_member OUTLOOK[] = {
    KEPT(kwit_outlook, route),
    WITHIN(kwit_outlook, motion, kwit_motion),
    AFRESH(kwit_outlook, neighbour_count),
    AFRESH(kwit_outlook, neighbours),
};
static SHAPE(kwit_outlook, OUTLOOK);

static const kwit_member INTENT[] = {
    KEPT(kwit_intent, base),        KEPT(kwit_intent, lane),       KEPT(kwit_intent, pace),
    KEPT(kwit_intent, most_speed),  KEPT(kwit_intent, care),       KEPT(kwit_intent, go_round),
    KEPT(kwit_intent, headway),     KEPT(kwit_intent, concede),    KEPT(kwit_intent, lean),
    KEPT(kwit_intent, pass_target), KEPT(kwit_intent, pulled_out), KEPT(kwit_intent, pass_side),
    KEPT(kwit_intent, block_side),  KEPT(kwit_intent, patience),   KEPT(kwit_intent, branch),
    KEPT(kwit_intent, use_slot),    KEPT(kwit_intent, hold_slot),  KEPT(kwit_intent, buttons),
    KEPT(kwit_intent, drives),      KEPT(kwit_intent, recovers),   KEPT(kwit_intent, warps),
    KEPT(kwit_intent, drifts),      KEPT(kwit_intent, backwards),
};
static SHAPE(kwit_intent, INTENT);

static const kwit_member HEADWAY[] = {
    KEPT(kwit_headway, mark),          KEPT(kwit_headway, best),
    KEPT(kwit_headway, lowest),        KEPT(kwit_headway, stuck_seconds),
    KEPT(kwit_headway, lost_seconds),  KEPT(kwit_headway, wrong_way_seconds),
    KEPT(kwit_headway, good_route),    KEPT(kwit_headway, good_distance),
    KEPT(kwit_headway, good_progress), KEPT(kwit_headway, warped_from),
    KEPT(kwit_headway, warps),         KEPT(kwit_headway, started),
};
static SHAPE(kwit_headway, HEADWAY);

static const kwit_member PAD[] = {
    KEPT(kwit_pad, wheel),   KEPT(kwit_pad, throttle), KEPT(kwit_pad, brake),
    KEPT(kwit_pad, reverse), KEPT(kwit_pad, drift),
};
static SHAPE(kwit_pad, PAD);

static const kwit_member DRIVER[] = {
    WITHIN(kwit_driver, outlook, kwit_outlook),
    WITHIN(kwit_driver, intent, kwit_intent),
    AFRESH(kwit_driver, temper),
    KEPT(kwit_driver, lane),
    KEPT(kwit_driver, leaving_lane),
    KEPT(kwit_driver, stop_gap),
    KEPT(kwit_driver, curvature),
    KEPT(kwit_driver, lagged_yaw),
    KEPT(kwit_driver, trim),
    KEPT(kwit_driver, throttle_cut),
    KEPT(kwit_driver, brake_cut),
    AFRESH(kwit_driver, misjudged),
    AFRESH(kwit_driver, whim),
    KEPT(kwit_driver, skill),
    AFRESH(kwit_driver, sees_hazards),
    KEPT(kwit_driver, waiting),
    AFRESH(kwit_driver, foresight),
    WITHIN(kwit_driver, headway, kwit_headway),
    AFRESH(kwit_driver, recovery),
    WITHIN(kwit_driver, pad, kwit_pad),
    AFRESH(kwit_driver, effort),
    AFRESH(kwit_driver, account),
};
static SHAPE(kwit_driver, DRIVER);

static const kwit_member PILOT[] = {
    WITHIN(kwit_pilot, driver, kwit_driver),
    KEPT(kwit_pilot, since_decision),
    KEPT(kwit_pilot, power),
    AFRESH(kwit_pilot, fresh),
    AFRESH(kwit_pilot, decides),
    KEPT(kwit_pilot, calibration),
};
SHAPE(kwit_pilot, PILOT);

static const kwit_member RAIL[] = {
    KEPT(kwit_rail, detail),    KEPT(kwit_rail, fixed),        KEPT(kwit_rail, laid),
    KEPT(kwit_rail, carried),   KEPT(kwit_rail, asleep),       AFRESH(kwit_rail, base),
    KEPT(kwit_rail, route),     AFRESH(kwit_rail, lane),       AFRESH(kwit_rail, astray),
    AFRESH(kwit_rail, slope),   AFRESH(kwit_rail, slip),       AFRESH(kwit_rail, height),
    AFRESH(kwit_rail, pace),    AFRESH(kwit_rail, most_speed), AFRESH(kwit_rail, acceleration),
    AFRESH(kwit_rail, braking), KEPT(kwit_rail, since_look),   AFRESH(kwit_rail, lane_speed),
    AFRESH(kwit_rail, stretch), AFRESH(kwit_rail, speed),      WITHIN(kwit_rail, motion, kwit_motion),
    KEPT(kwit_rail, position),  KEPT(kwit_rail, forward),      AFRESH(kwit_rail, up),
    KEPT(kwit_rail, velocity),
};
SHAPE(kwit_rail, RAIL);

static const kwit_member SHOWN[] = {
    KEPT(kwit_shown, set),
    KEPT_LIST(kwit_shown, values),
};
SHAPE(kwit_shown, SHOWN);

static const kwit_member EYE[] = {
    KEPT(kwit_eye, position), KEPT(kwit_eye, forward), KEPT(kwit_eye, cone),
    KEPT(kwit_eye, reaches),  KEPT(kwit_eye, unseen),  KEPT(kwit_eye, hysteresis),
};
static SHAPE(kwit_eye, EYE);

static const kwit_member EYES[] = {
    KEPT(kwit_eyes, count),
    WITHIN_LIST(kwit_eyes, list, kwit_eye),
};
SHAPE(kwit_eyes, EYES);

static const kwit_member VEHICLE[] = {
    AFRESH(kwit_vehicle, size),      AFRESH(kwit_vehicle, length),     AFRESH(kwit_vehicle, width),
    AFRESH(kwit_vehicle, top_speed), KEPT(kwit_vehicle, acceleration), KEPT(kwit_vehicle, braking),
    KEPT(kwit_vehicle, grip),        KEPT(kwit_vehicle, turn_radius),  AFRESH(kwit_vehicle, drag),
    AFRESH(kwit_vehicle, downforce), AFRESH(kwit_vehicle, gravity),    AFRESH(kwit_vehicle, steering_lag),
    AFRESH(kwit_vehicle, drift),
};
static SHAPE(kwit_vehicle, VEHICLE);

static const kwit_member CALIBRATION[] = {
    KEPT(kwit_calibration, bytes),
    KEPT(kwit_calibration, owner),
    WITHIN(kwit_calibration, vehicle, kwit_vehicle),
    KEPT(kwit_calibration, brake_pedal),
    KEPT_LIST(kwit_calibration, seconds),
    AFRESH(kwit_calibration, feel),
    AFRESH(kwit_calibration, visit),
    AFRESH(kwit_calibration, ahead),
    AFRESH(kwit_calibration, everywhere),
};
SHAPE(kwit_calibration, CALIBRATION);

static const kwit_member OBSTACLE[] = {
    KEPT(kwit_obstacle, generation),
    KEPT(kwit_obstacle, serial),
    KEPT(kwit_obstacle, kind),
    KEPT(kwit_obstacle, owner),
    KEPT(kwit_obstacle, target),
    KEPT(kwit_obstacle, position),
    KEPT(kwit_obstacle, velocity),
    KEPT(kwit_obstacle, radius),
    KEPT(kwit_obstacle, strength),
    KEPT(kwit_obstacle, age),
    WITHIN(kwit_obstacle, place, kwit_place),
    AFRESH(kwit_obstacle, lap_progress),
};
SHAPE(kwit_obstacle, OBSTACLE);

static const kwit_member SPOT_STATE[] = {
    KEPT(kwit_spot_state, ready_at),
    KEPT(kwit_spot_state, item),
};
SHAPE(kwit_spot_state, SPOT_STATE);

static const kwit_member GATE_STATE[] = {
    KEPT(kwit_gate_state, changes_at),
    KEPT(kwit_gate_state, shut),
};
SHAPE(kwit_gate_state, GATE_STATE);

static const kwit_member WORLD_STATE[] = {
    KEPT(kwit_world_state, clock),         KEPT(kwit_world_state, tick),
    AFRESH(kwit_world_state, racer_count), AFRESH(kwit_world_state, hazard_count),
    AFRESH(kwit_world_state, free_hazard), KEPT(kwit_world_state, hazards_added),
    KEPT(kwit_world_state, widest_hazard),
};
SHAPE(kwit_world_state, WORLD_STATE);
