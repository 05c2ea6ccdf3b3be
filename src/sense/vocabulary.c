/* The racing inputs, lists of targets and settings: one row each, read by the loader, the schema, the
 * reference and the inspector. Each file of sensors is included here alone. */
#include "drive/manoeuvres/manoeuvres.h"
#include "sense/ahead.h"
#include "sense/kit.h"
#include "sense/rivals.h"
#include "sense/road.h"
#include "sense/self.h"

#include <string.h>

#define NUMBER(name, unit, low, high, family, help, absent, read)                                            \
    { {name, unit, low, high, KWIT_KIND_NUMBER, family, help, absent, NULL}, read }
#define FLAG(name, family, help, read)                                                                       \
    { {name, "", 0, 1, KWIT_KIND_FLAG, family, help, NULL, NULL}, read }
#define CATEGORY(name, family, help, absent, choices, read)                                                  \
    { {name, "", 0, 0, KWIT_KIND_CATEGORY, family, help, absent, choices}, read }

static const char *const hazard_kinds[] = {"solid", "trap", "shot", "pickup", NULL};

/* clang-format off */
static const kwit_sensor sensors[] = {
    NUMBER("speed", "top speeds", -1, 3, NULL, "Speed along the nose; negative in reverse.", NULL, sense_speed),
    NUMBER("speed_factor", "factor", 0, 3, NULL, "Above 1 while boosted or towed, below 1 while slowed.", "1", sense_speed_factor),
    FLAG("on_grid", NULL, "Waiting for the start.", sense_on_grid),
    FLAG("stunned", NULL, "The controls do nothing.", sense_stunned),
    FLAG("airborne", NULL, "Off the ground.", sense_airborne),
    FLAG("in_control", NULL, "Not on the grid, stunned or airborne.", sense_in_control),
    FLAG("immune", NULL, "Items cannot hurt us.", sense_immune),
    FLAG("touching", NULL, "In contact with a wall, an obstacle or a racer.", sense_touching),
    NUMBER("offset", "share", -2, 2, NULL, "Across the road: -1 at the left edge, 1 at the right.", NULL, sense_offset),
    NUMBER("off_road", "lengths", 0, 99, NULL, "How far our centre is beyond the edge.", "0", sense_off_road),
    NUMBER("fallen", "lengths", 0, 99, NULL, "How far we are below our road.", "0", sense_fallen),
    NUMBER("heading_error", "degrees", 0, 180, NULL, "Between the nose and the road's direction.", NULL, sense_heading_error),
    NUMBER("room_to_turn", "lengths", -99, 99, NULL, "What would be left to the wall or drop that we face, after turning back along the road; negative if we cannot.", "99", sense_room_to_turn),
    NUMBER("wrong_way_seconds", "s", 0, 99, NULL, "How long we have faced against the road.", "0", sense_wrong_way_seconds),
    NUMBER("stuck_seconds", "s", 0, 99, NULL, "Since we last gained a length or finished a recovery. It stands still while we are not in control or wait at a gate.", NULL, sense_stuck_seconds),
    NUMBER("lost_seconds", "s", 0, 99, NULL, "As stuck_seconds, but only getting further than before starts it again.", NULL, sense_lost_seconds),
    NUMBER("skill", "factor", 0.5f, 1.5f, NULL, "The director's factor on our pace: below 1 when it wants us to ease off.", "1", sense_skill),
    FLAG("can_warp", NULL, "The game answers requests for a warp.", sense_can_warp),

    NUMBER("race.place", "place", 1, 99, NULL, "1 for the leader.", NULL, sense_place),
    NUMBER("race.place_share", "share", 0, 1, NULL, "0 for the leader, 1 for the last.", "0", sense_place_share),
    NUMBER("race.leader_seconds", "s", 0, 99, NULL, "How far behind the leader we are, at our top speed.", "0", sense_leader_seconds),
    NUMBER("race.seconds", "s", 0, 3600, NULL, "Since we left the grid.", "0", sense_race_seconds),
    NUMBER("race.laps_left", "laps", 0, 99, NULL, "To the finish, with the fraction.", "99", sense_laps_left),
    FLAG("race.finished", NULL, "We have crossed the finish.", sense_finished),

    NUMBER("corner.seconds", "s", 0, 99, NULL, "Until the next corner starts; 0 in it.", "99", sense_corner_seconds),
    NUMBER("corner.brake_seconds", "s", 0, 99, NULL, "Until its braking point; 0 from there on.", "99", sense_corner_brake_seconds),
    NUMBER("corner.apex_seconds", "s", 0, 99, NULL, "Until its apex; 0 from there to its exit.", "99", sense_corner_apex_seconds),
    NUMBER("corner.angle", "degrees", 0, 360, NULL, "How far it turns, either way.", "0", sense_corner_angle),
    NUMBER("corner.speed", "top speeds", 0, 1, NULL, "Its lowest speed on the racing line.", "1", sense_corner_speed),
    NUMBER("turn.lock", "full locks", -2, 2, NULL, "The steering that our path takes now; negative when it is against a drift.", NULL, sense_turn_lock),
    NUMBER("turn.lock_soon", "full locks", -2, 2, NULL, "The same a quarter of a second on; negative when the road turns the other way.", NULL, sense_turn_lock_soon),
    NUMBER("turn.lock_later", "full locks", -2, 2, NULL, "The same three quarters of a second on.", NULL, sense_turn_lock_later),
    FLAG("drift.possible", NULL, "The vehicle can drift, and is fast enough to.", sense_drift_possible),
    NUMBER("drift.tier", "tiers", 0, 3, NULL, "The boost that a release would earn, with the fraction of the next.", "0", sense_drift_tier),
    NUMBER("road.rough_seconds", "s", 0, 99, NULL, "Until slow ground on our route, looking 1.5 s ahead; 0 on it.", "99", sense_rough_seconds),
    NUMBER("road.blocked_seconds", "s", 0, 99, NULL, "Until an obstacle that no lane gets round.", "99", sense_blocked_seconds),
    FLAG("road.on_branch", NULL, "We are on a branch.", sense_on_branch),
    NUMBER("road.boost_cut_seconds", "s", 0, 99, NULL, "At top speed, until the next branch before the finish that a boost makes worth half a second more; 0 on it.", "99", sense_shortcut_seconds),
    NUMBER("gate.seconds", "s", 0, 99, NULL, "Until the next gate on our route.", "99", sense_gate_seconds),
    NUMBER("gate.wait", "s", 0, 10, NULL, "How long it would hold us up; 10 if that is not known.", "0", sense_gate_wait),

    CATEGORY("item.role", NULL, "The role of the first item held.", "no role", NULL, sense_item_role),
    NUMBER("item.count", "items", 0, 4, NULL, "How many slots are filled.", "0", sense_item_count),
    NUMBER("item.boosts", "items", 0, 4, NULL, "How many of them boost.", "0", sense_item_boosts),
    NUMBER("item.guards", "items", 0, 4, NULL, "How many of them can be trailed behind.", "0", sense_item_guards),
    NUMBER("item.boost_gain", "share", 0, 3, NULL, "How much of our boost's extra speed the road ahead would let us use; above 1 out of a slow corner or over slow ground.", "0", sense_boost_gain),
    NUMBER("threat.seconds", "s", 0, 99, NULL, "Until a noticed shot or trap hits us on our present path.", "99", sense_threat_seconds),
    NUMBER("threat.behind_seconds", "s", 0, 99, NULL, "The same for shots from behind.", "99", sense_threat_behind_seconds),
    NUMBER("threat.armed_seconds", "s", 0, 99, NULL, "The gap to the nearest racer ahead that holds an item which shoots backwards.", "99", sense_threat_armed_seconds),

    NUMBER("ahead.left", "s", -3, 3, NULL, "What looking ahead expects the best way on the left to gain over the racing line in the next three seconds: past rivals, through a box, round a trap.", "0", sense_ahead_left),
    NUMBER("ahead.right", "s", -3, 3, NULL, "The same on the right.", "0", sense_ahead_right),
    NUMBER("ahead.left_lane", "share", 0, 1, NULL, "How far towards the left lane that way goes: an `amount` for `follow`.", "0", sense_ahead_left_lane),
    NUMBER("ahead.right_lane", "share", 0, 1, NULL, "The same on the right.", "0", sense_ahead_right_lane),
    NUMBER("ahead.cover", "s", -3, 3, NULL, "What covering the inside would gain.", "0", sense_ahead_cover),
    NUMBER("ahead.boost", "s", -3, 3, NULL, "What spending a boost now would gain, traffic and corners allowed for.", "0", sense_ahead_boost),

    NUMBER("rival.gap_seconds", "s", 0, 10, "rival", "From nose to tail, ahead or behind; 0 when level.", NULL, sense_rival_gap_seconds),
    NUMBER("rival.lead", "lengths", -99, 99, "rival", "From our centre to its centre; negative when it is behind.", NULL, sense_rival_lead),
    NUMBER("rival.lead_soon", "lengths", -99, 99, "rival", "Its lead in 2.4 s, if we both drive the racing line unhindered.", "its lead now, when over 1.5 s away", sense_rival_lead_soon),
    NUMBER("rival.lead_if_inside", "lengths", -99, 99, "rival", "The same if we take the inside; negative when we would be past.", "likewise", sense_rival_lead_if_inside),
    NUMBER("rival.lead_if_outside", "lengths", -99, 99, "rival", "The same if we take the outside.", "likewise", sense_rival_lead_if_outside),
    NUMBER("rival.lead_if_our_side", "lengths", -99, 99, "rival", "The same on the side that we are passing it on, or else are on.", "likewise", sense_rival_lead_if_ours),
    NUMBER("rival.closing_speed", "lengths/s", -50, 50, "rival", "How fast the gap shrinks; negative when it grows.", NULL, sense_rival_closing_speed),
    NUMBER("rival.catch_seconds", "s", 0, 99, "rival", "Until the gap is gone, at that rate.", "99", sense_rival_catch_seconds),
    NUMBER("rival.slowness", "share", -1, 1, "rival", "How much slower than us it has been of late, boosts and spins aside; negative when faster.", NULL, sense_rival_slowness),
    NUMBER("rival.room_inside", "widths", 0, 50, "rival", "Free road beside it, on the inside of the coming corner.", NULL, sense_rival_room_inside),
    NUMBER("rival.room_outside", "widths", 0, 50, "rival", "The same on the outside.", NULL, sense_rival_room_outside),
    NUMBER("rival.room_our_side", "widths", 0, 50, "rival", "The same on the side that we are passing it on, or else are on.", NULL, sense_rival_room_ours),
    NUMBER("rival.inside_us", "widths", -50, 50, "rival", "How much nearer to the inside it is than we are.", NULL, sense_rival_inside_us),
    NUMBER("rival.apart", "widths", 0, 50, "rival", "Between its centre and ours, across the road.", NULL, sense_rival_apart),
    FLAG("rival.alongside", "rival", "It overlaps us along the road.", sense_rival_alongside),
    FLAG("rival.is_player", "rival", "A person drives it.", sense_rival_is_player),
    FLAG("rival.is_team_mate", "rival", "It is on our team.", sense_rival_is_team_mate),
    FLAG("rival.same_lap", "rival", "It races us for a place, rather than lapping or being lapped.", sense_rival_same_lap),
    FLAG("rival.immune", "rival", "Items cannot hurt it.", sense_rival_immune),
    FLAG("rival.stunned", "rival", "It has no control.", sense_rival_stunned),
    FLAG("rival.armed", "rival", "It holds an item that shoots ahead.", sense_rival_armed),
    NUMBER("rival.hit_chance", "chance", 0, 1, "rival", "Of our best item against it, forwards or backwards. 0 if it is immune, a team-mate or behind one, or the item has been held for less than the reaction time.", "0", sense_rival_hit_chance),

    NUMBER("branch.seconds", "s", 0, 30, "branch", "Until the fork.", NULL, sense_target_seconds),
    NUMBER("branch.saving", "s", -30, 30, "branch", "What it saves this vehicle with the items that we hold, waits at gates included; negative if it costs time.", NULL, sense_branch_saving),
    NUMBER("branch.plain_saving", "s", -30, 30, "branch", "The same without a boost.", NULL, sense_branch_plain_saving),
    NUMBER("branch.boosted_saving", "s", -30, 30, "branch", "The same with one.", NULL, sense_branch_boosted_saving),
    NUMBER("branch.gain", "s", -30, 30, "branch", "Its saving, plus what looking ahead expects the traffic on our present road to cost.", "the saving alone", sense_branch_gain),
    NUMBER("branch.risk", "share", 0, 1, "branch", "From its narrowness, drops and jumps.", "0", sense_branch_risk),
    CATEGORY("branch.name", "branch", "Its name in the track file.", NULL, NULL, sense_branch_name),

    CATEGORY("spot.tag", "spot", "item_box, boost_pad or the game's own.", NULL, NULL, sense_spot_tag),
    CATEGORY("spot.role", "spot", "The role of the item that it holds.", "no role, when the game does not say", NULL, sense_spot_role),
    NUMBER("spot.seconds", "s", 0, 2, "spot", "Until we are there.", NULL, sense_target_seconds),
    NUMBER("spot.detour", "widths", 0, 50, "spot", "From the racing line.", NULL, sense_target_detour),
    NUMBER("spot.swerve", "share", 0, 10, "spot", "Of our grip that it takes to reach it from our present path.", NULL, sense_target_swerve),

    CATEGORY("hazard.kind", "hazard", "What it is.", NULL, hazard_kinds, sense_hazard_kind),
    FLAG("hazard.ahead", "hazard", "It is in front of us.", sense_hazard_ahead),
    NUMBER("hazard.seconds", "s", 0, 30, "hazard", "Until we reach where it is; 0 if it is behind.", NULL, sense_target_seconds),
    NUMBER("hazard.detour", "widths", 0, 50, "hazard", "From the racing line.", NULL, sense_target_detour),

    CATEGORY("slot.role", "slot", "The role of its item.", NULL, NULL, sense_slot_role),
    CATEGORY("slot.name", "slot", "The name of its item.", NULL, NULL, sense_slot_name),
    NUMBER("slot.charges", "uses", 1, 255, "slot", "Left in it.", NULL, sense_slot_charges),
    NUMBER("slot.held_seconds", "s", 0, 99, "slot", "Since we picked it up.", NULL, sense_slot_held_seconds),
};

static const kwit_target_list lists[] = {
    {{"rival", "rival", 4, "The nearest racers on our road, ahead or behind."}, kwit_list_rivals},
    {{"rival_ahead", "rival", 2, "The nearest racers ahead of us or level with us."}, kwit_list_rivals_ahead},
    {{"rival_behind", "rival", 2, "The nearest racers behind us or level with us."}, kwit_list_rivals_behind},
    {{"branch", "branch", 3, "The branches that fork soon, are open to the AI and suit the vehicle."}, kwit_list_branches},
    {{"spot", "spot", 3, "The handiest boxes, pads and tagged places of the next two seconds that will be ready."}, kwit_list_spots},
    {{"hazard", "hazard", 4, "The nearest hazards and pick-ups that we have noticed."}, kwit_list_hazards},
    {{"slot", "slot", KWIT_ITEM_SLOTS, "The slots that hold an item."}, kwit_list_slots},
};

/* In the order of kwit_temper's fields. */
static const kwit_argument_row settings[] = {
    {"reaction", KWIT_KIND_NUMBER, 0.2f, 0.0f, 5.0f, "s", "Before a new trap or shot is seen, and before a new item can be aimed.", NULL},
    {"alertness", KWIT_KIND_NUMBER, 1.0f, 0.0f, 1.0f, "chance", "Of noticing each trap and shot. Players want theirs to work sometimes.", NULL},
    {"mistakes", KWIT_KIND_NUMBER, 0.0f, 0.0f, 1.0f, "chance", "Of misjudging each corner's speed, by up to 12% either way.", NULL},
    {"clearance", KWIT_KIND_NUMBER, 0.5f, 0.0f, 5.0f, "widths", "To keep beside racers and obstacles.", NULL},
    {"greed", KWIT_KIND_NUMBER, 1.0f, 0.0f, 10.0f, "factor", "On the pull of the pick-ups that the game adds as hazards.", NULL},
    {"rollouts", KWIT_KIND_NUMBER, 7.0f, 0.0f, 64.0f, "rollouts", "The budget of looking ahead, at each decision. Under 3 turns it off, as does reading none of its inputs.", NULL},
    {"place_seconds", KWIT_KIND_NUMBER, 0.1f, 0.0f, 10.0f, "s", "What looking ahead takes one place to be worth.", NULL},
    {"item_seconds", KWIT_KIND_NUMBER, 0.0f, 0.0f, 10.0f, "s", "What looking ahead takes an `item_box` or a pick-up to be worth.", NULL},
    {"hit_seconds", KWIT_KIND_NUMBER, 2.0f, 0.0f, 30.0f, "s", "What it takes running into a trap or an obstacle to cost.", NULL},
    {"tow_gain", KWIT_KIND_NUMBER, 0.0f, 0.0f, 1.0f, "share", "Of the top speed, that looking ahead expects the game's slipstream to add.", NULL},
    {"tow_lengths", KWIT_KIND_NUMBER, 10.0f, 0.0f, 100.0f, "lengths", "Behind a racer, within which it expects that.", NULL},
    {"gain_bucket", KWIT_KIND_NUMBER, 0.0f, 0.0f, 10.0f, "s", "Looking ahead rounds its gains to this, so that a merely good option can tie with the best; 0 for exact.", NULL},
};
/* clang-format on */

kwit_temper kwit_sense_temper(kwit_blackboard blackboard) {
    float values[KWIT_COUNT(settings)];
    kwit_temper temper;
    _Static_assert(sizeof values == sizeof temper, "each setting is one field");
    for (int32_t i = 0; i < (int32_t)KWIT_COUNT(settings); i++) {
        values[i] = kwit_blackboard_setting(blackboard, i);
    }
    memcpy(&temper, values, sizeof temper);
    return temper;
}

const kwit_vocabulary *kwit_racing_vocabulary(void) {
    static const kwit_vocabulary vocabulary = {KWIT_TABLE(sensors), KWIT_TABLE(lists),
                                               KWIT_TABLE(kwit_manoeuvres), KWIT_TABLE(settings)};
    return &vocabulary;
}
