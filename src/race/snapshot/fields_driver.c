/* The saved members of a driver. A racer decides at once after a restore from another release, so what only a
 * decision sets need not be kept. */
#include "race/snapshot/fields.h"

#include "race/race.h"

/* clang-format off */
static const kwit_member PROGRESS[] = {
    KEPT(kwit_progress, mark, "mark"),
    KEPT(kwit_progress, best, "best"),
    KEPT(kwit_progress, lowest, "lowest"),
    KEPT(kwit_progress, stuck_seconds, "stuck_seconds"),
    KEPT(kwit_progress, lost_seconds, "lost_seconds"),
    KEPT(kwit_progress, wrong_way_seconds, "wrong_way_seconds"),
    KEPT(kwit_progress, fallen_seconds, "fallen_seconds"),
    KEPT(kwit_progress, good_route, "good_route"),
    KEPT(kwit_progress, good_distance, "good_distance"),
    KEPT(kwit_progress, good_progress, "good_progress"),
    KEPT(kwit_progress, warped_from, "warped_from"),
    KEPT(kwit_progress, warps, "warps"),
    KEPT(kwit_progress, started, "started"),
};
static SHAPE(kwit_progress, PROGRESS);

static const kwit_member FAILURE[] = {
    KEPT(kwit_failure, distance, "distance"),
    KEPT(kwit_failure, length, "length"),
    KEPT(kwit_failure, route, "route"),
    KEPT(kwit_failure, count, "count"),
    KEPT(kwit_failure, side, "side"),
};
static SHAPE(kwit_failure, FAILURE);

static const kwit_member WALL[] = {
    KEPT(kwit_wall, distance, "distance"),
    KEPT(kwit_wall, offset, "offset"),
    KEPT(kwit_wall, route, "route"),
    KEPT(kwit_wall, known, "known"),
};
static SHAPE(kwit_wall, WALL);

static const kwit_member SETBACKS[] = {
    WITHIN_LIST(kwit_setbacks, failures, "failures", kwit_failure),
    WITHIN_LIST(kwit_setbacks, walls, "walls", kwit_wall),
    KEPT(kwit_setbacks, jostled_metres, "jostled_metres"),
    KEPT(kwit_setbacks, oldest_wall, "oldest_wall"),
    KEPT(kwit_setbacks, last_side, "last_side"),
    KEPT(kwit_setbacks, has_walls, "has_walls"),
    KEPT(kwit_setbacks, in_trouble, "in_trouble"),
    KEPT(kwit_setbacks, landing, "landing"),
};
static SHAPE(kwit_setbacks, SETBACKS);

static const kwit_member PERCEPTION[] = {
    KEPT(kwit_perception, route, "outlook.route"),
    WITHIN(kwit_perception, motion, "outlook.motion", kwit_motion),
    AFRESH(kwit_perception, blocked_gap),
    AFRESH(kwit_perception, neighbour_count),
    AFRESH(kwit_perception, neighbours),
    WITHIN(kwit_perception, progress, "headway", kwit_progress),
    WITHIN(kwit_perception, setbacks, "setbacks", kwit_setbacks),
    AFRESH(kwit_perception, lookahead),
    AFRESH(kwit_perception, drift),
    AFRESH(kwit_perception, last),
};
static SHAPE(kwit_perception, PERCEPTION);

static const kwit_member INTENT[] = {
    KEPT(kwit_intent, drives, "drives"),
    KEPT(kwit_intent, base, "base"),
    KEPT(kwit_intent, lane, "lane"),
    KEPT(kwit_intent, branch, "branch"),
    KEPT(kwit_intent, pace, "pace"),
    KEPT(kwit_intent, most_speed, "most_speed"),
    AFRESH(kwit_intent, misjudged),
    AFRESH(kwit_intent, pace_noise),
    KEPT(kwit_intent, handbrake, "handbrake"),
    KEPT(kwit_intent, drifts, "drifts"),
    AFRESH(kwit_intent, drifts_by_plan),
    KEPT(kwit_intent, waits, "waits"),
    KEPT(kwit_intent, lean, "lean"),
    AFRESH(kwit_intent, aim),
    KEPT(kwit_intent, care, "care"),
    KEPT(kwit_intent, go_round, "go_round"),
    KEPT(kwit_intent, headway, "headway"),
    KEPT(kwit_intent, concede, "concede"),
    KEPT(kwit_intent, pass_target, "pass_target"),
    KEPT(kwit_intent, pulled_out, "pulled_out"),
    AFRESH(kwit_intent, shut_out),
    KEPT(kwit_intent, pass_side, "pass_side"),
    AFRESH(kwit_intent, outbrake),
    AFRESH(kwit_intent, yield_side),
    KEPT(kwit_intent, block_side, "block_side"),
    AFRESH(kwit_intent, contested_apex),
    KEPT(kwit_intent, block_share, "block_share"),
    KEPT(kwit_intent, recovers, "recovers"),
    AFRESH(kwit_intent, escapes),
    AFRESH(kwit_intent, blocked),
    AFRESH(kwit_intent, method),
    AFRESH(kwit_intent, stuck_after),
    KEPT(kwit_intent, patience, "patience"),
    KEPT(kwit_intent, warps, "warps"),
    KEPT(kwit_intent, use_slot, "use_slot"),
    KEPT(kwit_intent, hold_slot, "hold_slot"),
    KEPT(kwit_intent, backwards, "backwards"),
    KEPT(kwit_intent, buttons, "buttons"),
};
static SHAPE(kwit_intent, INTENT);

static const kwit_member PATH[] = {
    AFRESH(kwit_path, base),
    KEPT(kwit_path, lane, "lane"),
    KEPT(kwit_path, leaving_lane, "leaving_lane"),
    AFRESH(kwit_path, pace),
    AFRESH(kwit_path, most_speed),
    AFRESH(kwit_path, misjudged),
    AFRESH(kwit_path, pace_noise),
    AFRESH(kwit_path, lean),
    AFRESH(kwit_path, drifts),
    AFRESH(kwit_path, drifts_by_plan),
    AFRESH(kwit_path, handbrake),
    AFRESH(kwit_path, racing),
    AFRESH(kwit_path, bounds),
    KEPT(kwit_path, stop_gap, "stop_gap"),
    AFRESH(kwit_path, running_up),
    KEPT(kwit_path, waiting, "waiting"),
    AFRESH(kwit_path, planned_room),
    AFRESH(kwit_path, lane_reflexes),
    AFRESH(kwit_path, speed_reflexes),
};
static SHAPE(kwit_path, PATH);

static const kwit_member CONTROLS[] = {
    KEPT(kwit_driver_controls, wheel, "wheel"),
    KEPT(kwit_driver_controls, throttle, "throttle"),
    KEPT(kwit_driver_controls, brake, "brake"),
    KEPT(kwit_driver_controls, reverse, "reverse"),
    KEPT(kwit_driver_controls, drift, "drift"),
    KEPT(kwit_driver_controls, handbrake, "handbrake"),
};
static SHAPE(kwit_driver_controls, CONTROLS);

static const kwit_member CONTROLLER[] = {
    AFRESH(kwit_controller, stick),
    KEPT(kwit_controller, lagged_yaw, "lagged_yaw"),
    KEPT(kwit_controller, trim, "trim"),
    AFRESH(kwit_controller, course_bias),
    AFRESH(kwit_controller, slide),
    AFRESH(kwit_controller, push),
    AFRESH(kwit_controller, speed_trim),
    KEPT(kwit_controller, throttle_cut, "throttle_cut"),
    KEPT(kwit_controller, brake_cut, "brake_cut"),
    AFRESH(kwit_controller, effort),
    KEPT(kwit_controller, curvature, "curvature"),
    AFRESH(kwit_controller, aim_distance),
    AFRESH(kwit_controller, wanted_speed),
    AFRESH(kwit_controller, gave_room),
};
static SHAPE(kwit_controller, CONTROLLER);

static const kwit_member DRIVER[] = {
    AFRESH(kwit_driver, settings),
    KEPT(kwit_driver, skill, "skill"),
    WITHIN(kwit_driver, perception, "", kwit_perception),
    WITHIN(kwit_driver, intent, "intent", kwit_intent),
    WITHIN(kwit_driver, path, "", kwit_path),
    WITHIN(kwit_driver, controls, "pad", kwit_driver_controls),
    WITHIN(kwit_driver, controller, "", kwit_controller),
    AFRESH(kwit_driver, recovery),
    AFRESH(kwit_driver, lane_costs),
};
static SHAPE(kwit_driver, DRIVER);

static const kwit_member RACER_STATE[] = {
    WITHIN(kwit_racer_state, driver, "driver", kwit_driver),
    KEPT(kwit_racer_state, since_decision, "since_decision"),
    KEPT(kwit_racer_state, power, "power"),
    AFRESH(kwit_racer_state, fresh),
    AFRESH(kwit_racer_state, decides),
    KEPT(kwit_racer_state, calibration, "calibration"),
};
SHAPE(kwit_racer_state, RACER_STATE);
/* clang-format on */
