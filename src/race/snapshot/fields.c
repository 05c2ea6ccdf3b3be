/* The saved members of the world, the rails and the viewers. */
#include "race/snapshot/fields.h"

#include "race/custom.h"
#include "race/encounters.h"
#include "race/rails.h"
#include "race/surface.h"

/* clang-format off */
static const kwit_member PLACE[] = {
    KEPT(kwit_place, ribbon, "ribbon"),
    KEPT(kwit_place, distance, "distance"),
    KEPT(kwit_place, offset, "offset"),
    KEPT(kwit_place, height, "height"),
};
static SHAPE(kwit_place, PLACE);

static const kwit_member MOTION[] = {
    KEPT(kwit_motion, distance, "distance"),
    KEPT(kwit_motion, offset, "offset"),
    KEPT(kwit_motion, along, "along"),
    KEPT(kwit_motion, across, "across"),
    KEPT(kwit_motion, nose_along, "nose_along"),
    KEPT(kwit_motion, nose_across, "nose_across"),
};
SHAPE(kwit_motion, MOTION);

static const kwit_member POSE[] = {
    KEPT(kwit_pose, position, "position"),
    KEPT(kwit_pose, forward, "forward"),
    KEPT(kwit_pose, velocity, "velocity"),
    KEPT(kwit_pose, condition, "condition"),
    KEPT(kwit_pose, speed_factor, "speed_factor"),
    KEPT(kwit_pose, factor_seconds, "factor_seconds"),
    KEPT(kwit_pose, wheel_spin, "wheel_spin"),
    KEPT(kwit_pose, wheel_lock, "wheel_lock"),
    KEPT(kwit_pose, drift_seconds, "drift_seconds"),
    KEPT(kwit_pose, drift, "drift"),
    KEPT_LIST(kwit_pose, items, "items"),
    KEPT_LIST(kwit_pose, charges, "charges"),
    KEPT(kwit_pose, attached_item, "attached_item"),
    KEPT(kwit_pose, attached_seconds, "attached_seconds"),
};
static SHAPE(kwit_pose, POSE);

static const kwit_member LAPS[] = {
    KEPT(kwit_laps, progress, "progress"),
    KEPT(kwit_laps, time, "time"),
    KEPT(kwit_laps, lap_started, "lap_started"),
    KEPT(kwit_laps, last, "last"),
    KEPT(kwit_laps, best, "best"),
    KEPT(kwit_laps, crossings, "crossings"),
    KEPT(kwit_laps, done, "done"),
    KEPT(kwit_laps, finished, "finished"),
};
static SHAPE(kwit_laps, LAPS);

static const kwit_member FORMATION[] = {
    KEPT(kwit_formation_place, placed, "placed"),
    KEPT(kwit_formation_place, behind, "behind"),
    KEPT(kwit_formation_place, across, "across"),
    KEPT(kwit_formation_place, standing_seconds, "standing_seconds"),
};
static SHAPE(kwit_formation_place, FORMATION);

static const kwit_member BODY[] = {
    AFRESH(kwit_body, id),
    KEPT(kwit_body, team, "team"),
    AFRESH(kwit_body, team_rank),
    AFRESH(kwit_body, name_code),
    KEPT(kwit_body, told, "told"),
    KEPT(kwit_body, present, "present"),
    AFRESH(kwit_body, player),
    AFRESH(kwit_body, stands_in),
    KEPT(kwit_body, moved, "moved"),
    KEPT(kwit_body, length, "length"),
    KEPT(kwit_body, width, "width"),
    KEPT(kwit_body, top_speed, "top_speed"),
    WITHIN(kwit_body, pose, "pose", kwit_pose),
    WITHIN(kwit_body, place, "place", kwit_place),
    AFRESH(kwit_body, motion),
    KEPT(kwit_body, last_position, "last_position"),
    KEPT(kwit_body, last_forward, "last_forward"),
    KEPT(kwit_body, speed, "speed"),
    KEPT(kwit_body, acceleration, "acceleration"),
    KEPT(kwit_body, yaw_rate, "yaw_rate"),
    KEPT(kwit_body, off_road, "off_road"),
    KEPT(kwit_body, lap_progress, "lap_progress"),
    KEPT(kwit_body, astray_seconds, "astray_seconds"),
    KEPT(kwit_body, astray_metres, "astray_metres"),
    KEPT(kwit_body, perched_seconds, "perched_seconds"),
    KEPT_LIST(kwit_body, held_seconds, "held_seconds"),
    KEPT_LIST(kwit_body, held_items, "held_items"),
    KEPT_LIST(kwit_body, meter_levels, "meter_levels"),
    WITHIN(kwit_body, laps, "laps", kwit_laps),
    AFRESH(kwit_body, pace),
    AFRESH(kwit_body, lane),
    AFRESH(kwit_body, keeps_to_centre),
    AFRESH(kwit_body, blocks),
    AFRESH(kwit_body, attacks),
    KEPT(kwit_body, rank, "rank"),
    WITHIN(kwit_body, formation, "formation", kwit_formation_place),
};
SHAPE(kwit_body, BODY);

static const kwit_member RAIL[] = {
    KEPT(kwit_rail, detail, "detail"),
    KEPT(kwit_rail, fixed, "fixed"),
    KEPT(kwit_rail, laid, "laid"),
    KEPT(kwit_rail, carried, "carried"),
    KEPT(kwit_rail, asleep, "asleep"),
    AFRESH(kwit_rail, base),
    KEPT(kwit_rail, route, "route"),
    AFRESH(kwit_rail, lane),
    AFRESH(kwit_rail, astray),
    AFRESH(kwit_rail, slope),
    AFRESH(kwit_rail, slip),
    AFRESH(kwit_rail, height),
    AFRESH(kwit_rail, pace),
    AFRESH(kwit_rail, most_speed),
    AFRESH(kwit_rail, acceleration),
    AFRESH(kwit_rail, braking),
    KEPT(kwit_rail, since_look, "since_look"),
    AFRESH(kwit_rail, lane_speed),
    AFRESH(kwit_rail, stretch),
    AFRESH(kwit_rail, speed),
    WITHIN(kwit_rail, motion, "motion", kwit_motion),
    KEPT(kwit_rail, position, "position"),
    KEPT(kwit_rail, forward, "forward"),
    AFRESH(kwit_rail, up),
    KEPT(kwit_rail, velocity, "velocity"),
};
SHAPE(kwit_rail, RAIL);

static const kwit_member SHOWN[] = {
    KEPT(kwit_rival_inputs, set, "set"),
    KEPT_LIST(kwit_rival_inputs, values, "values"),
};
SHAPE(kwit_rival_inputs, SHOWN);

static const kwit_member ENCOUNTERS[] = {
    KEPT(kwit_encounters, place, "place"),
    KEPT(kwit_encounters, passed, "passed"),
    KEPT(kwit_encounters, touched, "touched"),
    KEPT(kwit_encounters, touch_until, "touch_until"),
};
SHAPE(kwit_encounters, ENCOUNTERS);

static const kwit_member VIEWER[] = {
    KEPT(kwit_viewer_state, position, "position"),
    KEPT(kwit_viewer_state, forward, "forward"),
    KEPT(kwit_viewer_state, cone, "cone"),
    KEPT(kwit_viewer_state, reaches, "reaches"),
    KEPT(kwit_viewer_state, unseen, "unseen"),
    KEPT(kwit_viewer_state, hysteresis, "hysteresis"),
};
static SHAPE(kwit_viewer_state, VIEWER);

static const kwit_member VIEWERS[] = {
    KEPT(kwit_viewer_list, count, "count"),
    WITHIN_LIST(kwit_viewer_list, list, "list", kwit_viewer_state),
};
SHAPE(kwit_viewer_list, VIEWERS);

static const kwit_member OBSTACLE[] = {
    KEPT(kwit_hazard_state, generation, "generation"),
    KEPT(kwit_hazard_state, serial, "serial"),
    KEPT(kwit_hazard_state, kind, "kind"),
    KEPT(kwit_hazard_state, owner, "owner"),
    KEPT(kwit_hazard_state, target, "target"),
    KEPT(kwit_hazard_state, position, "position"),
    KEPT(kwit_hazard_state, velocity, "velocity"),
    KEPT(kwit_hazard_state, radius, "radius"),
    KEPT(kwit_hazard_state, strength, "strength"),
    KEPT(kwit_hazard_state, age, "age"),
    WITHIN(kwit_hazard_state, place, "place", kwit_place),
    AFRESH(kwit_hazard_state, lap_progress),
};
SHAPE(kwit_hazard_state, OBSTACLE);

static const kwit_member SPOT_STATE[] = {
    KEPT(kwit_spot_state, ready_at, "ready_at"),
    KEPT(kwit_spot_state, item, "item"),
};
SHAPE(kwit_spot_state, SPOT_STATE);

static const kwit_member GATE_STATE[] = {
    KEPT(kwit_gate_state, changes_at, "changes_at"),
    KEPT(kwit_gate_state, shut, "shut"),
};
SHAPE(kwit_gate_state, GATE_STATE);

static const kwit_member GRIP_PATCH[] = {
    KEPT(kwit_grip_patch, number, "number"),
    KEPT(kwit_grip_patch, ribbon, "ribbon"),
    KEPT(kwit_grip_patch, from, "from"),
    KEPT(kwit_grip_patch, to, "to"),
    KEPT(kwit_grip_patch, grip, "grip"),
};
static SHAPE(kwit_grip_patch, GRIP_PATCH);

static const kwit_member GRIP_PATCHES[] = {
    KEPT(kwit_grip_patches, count, "count"),
    WITHIN_LIST(kwit_grip_patches, list, "list", kwit_grip_patch),
};
SHAPE(kwit_grip_patches, GRIP_PATCHES);

static const kwit_member ROLLING[] = {
    KEPT(kwit_rolling_state, pace_speed, "pace_speed"),
    KEPT(kwit_rolling_state, green_at, "green_at"),
    KEPT(kwit_rolling_state, formation_laps, "formation_laps"),
};
static SHAPE(kwit_rolling_state, ROLLING);

static const kwit_member WORLD_STATE[] = {
    KEPT(kwit_world_state, clock, "clock"),
    KEPT(kwit_world_state, tick, "tick"),
    AFRESH(kwit_world_state, racer_count),
    AFRESH(kwit_world_state, hazard_count),
    AFRESH(kwit_world_state, free_hazard),
    KEPT(kwit_world_state, hazards_added, "hazards_added"),
    KEPT(kwit_world_state, widest_hazard, "widest_hazard"),
    WITHIN(kwit_world_state, rolling, "rolling", kwit_rolling_state),
};
SHAPE(kwit_world_state, WORLD_STATE);
/* clang-format on */
