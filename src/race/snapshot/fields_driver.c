/* The saved members of a driver. */
#include "race/snapshot/fields.h"

#include "race/race.h"

/* clang-format off */
static const kwit_member OUTLOOK[] = {
    KEPT(kwit_outlook, route, "route"),
    WITHIN(kwit_outlook, motion, "motion", kwit_motion),
    AFRESH(kwit_outlook, neighbour_count),
    AFRESH(kwit_outlook, neighbours),
};
static SHAPE(kwit_outlook, OUTLOOK);

static const kwit_member INTENT[] = {
    KEPT(kwit_intent, base, "base"),
    KEPT(kwit_intent, lane, "lane"),
    KEPT(kwit_intent, pace, "pace"),
    KEPT(kwit_intent, most_speed, "most_speed"),
    KEPT(kwit_intent, care, "care"),
    KEPT(kwit_intent, go_round, "go_round"),
    KEPT(kwit_intent, headway, "headway"),
    KEPT(kwit_intent, concede, "concede"),
    KEPT(kwit_intent, lean, "lean"),
    KEPT(kwit_intent, pass_target, "pass_target"),
    KEPT(kwit_intent, pulled_out, "pulled_out"),
    KEPT(kwit_intent, pass_side, "pass_side"),
    KEPT(kwit_intent, block_side, "block_side"),
    KEPT(kwit_intent, patience, "patience"),
    KEPT(kwit_intent, branch, "branch"),
    KEPT(kwit_intent, use_slot, "use_slot"),
    KEPT(kwit_intent, hold_slot, "hold_slot"),
    KEPT(kwit_intent, buttons, "buttons"),
    KEPT(kwit_intent, drives, "drives"),
    KEPT(kwit_intent, recovers, "recovers"),
    KEPT(kwit_intent, warps, "warps"),
    KEPT(kwit_intent, drifts, "drifts"),
    KEPT(kwit_intent, backwards, "backwards"),
};
static SHAPE(kwit_intent, INTENT);

static const kwit_member HEADWAY[] = {
    KEPT(kwit_headway, mark, "mark"),
    KEPT(kwit_headway, best, "best"),
    KEPT(kwit_headway, lowest, "lowest"),
    KEPT(kwit_headway, stuck_seconds, "stuck_seconds"),
    KEPT(kwit_headway, lost_seconds, "lost_seconds"),
    KEPT(kwit_headway, wrong_way_seconds, "wrong_way_seconds"),
    KEPT(kwit_headway, good_route, "good_route"),
    KEPT(kwit_headway, good_distance, "good_distance"),
    KEPT(kwit_headway, good_progress, "good_progress"),
    KEPT(kwit_headway, warped_from, "warped_from"),
    KEPT(kwit_headway, warps, "warps"),
    KEPT(kwit_headway, started, "started"),
};
static SHAPE(kwit_headway, HEADWAY);

static const kwit_member PAD[] = {
    KEPT(kwit_pad, wheel, "wheel"),
    KEPT(kwit_pad, throttle, "throttle"),
    KEPT(kwit_pad, brake, "brake"),
    KEPT(kwit_pad, reverse, "reverse"),
    KEPT(kwit_pad, drift, "drift"),
};
static SHAPE(kwit_pad, PAD);

static const kwit_member DRIVER[] = {
    WITHIN(kwit_driver, outlook, "outlook", kwit_outlook),
    WITHIN(kwit_driver, intent, "intent", kwit_intent),
    AFRESH(kwit_driver, temper),
    KEPT(kwit_driver, lane, "lane"),
    KEPT(kwit_driver, leaving_lane, "leaving_lane"),
    KEPT(kwit_driver, stop_gap, "stop_gap"),
    KEPT(kwit_driver, curvature, "curvature"),
    KEPT(kwit_driver, lagged_yaw, "lagged_yaw"),
    KEPT(kwit_driver, trim, "trim"),
    KEPT(kwit_driver, throttle_cut, "throttle_cut"),
    KEPT(kwit_driver, brake_cut, "brake_cut"),
    AFRESH(kwit_driver, misjudged),
    AFRESH(kwit_driver, whim),
    KEPT(kwit_driver, skill, "skill"),
    AFRESH(kwit_driver, sees_hazards),
    KEPT(kwit_driver, waiting, "waiting"),
    AFRESH(kwit_driver, foresight),
    WITHIN(kwit_driver, headway, "headway", kwit_headway),
    AFRESH(kwit_driver, recovery),
    WITHIN(kwit_driver, pad, "pad", kwit_pad),
    AFRESH(kwit_driver, effort),
    AFRESH(kwit_driver, account),
};
static SHAPE(kwit_driver, DRIVER);

static const kwit_member PILOT[] = {
    WITHIN(kwit_pilot, driver, "driver", kwit_driver),
    KEPT(kwit_pilot, since_decision, "since_decision"),
    KEPT(kwit_pilot, power, "power"),
    AFRESH(kwit_pilot, fresh),
    AFRESH(kwit_pilot, decides),
    KEPT(kwit_pilot, calibration, "calibration"),
};
SHAPE(kwit_pilot, PILOT);
/* clang-format on */
