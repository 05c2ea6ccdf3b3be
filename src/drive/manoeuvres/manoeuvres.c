/* The table of manoeuvres and their arguments, and running one. */
#include "drive/manoeuvres/manoeuvres.h"

#include "drive/manoeuvres/call.h"

/* clang-format off */
#define NUMBER(name, preset, low, high, unit, help) {name, KWIT_KIND_NUMBER, preset, low, high, unit, help, NULL}
#define FLAG(name, help) {name, KWIT_KIND_FLAG, 0, 0, 0, "", help, NULL}
#define CHOICE(name, preset, choices, help) {name, KWIT_KIND_CATEGORY, preset, 0, 0, "", help, choices}
#define TEXT(name, help) CHOICE(name, 0, NULL, help)

#define DRIVING \
    [KWIT_DRIVING_PACE] = NUMBER("pace", 1, 0, 1.5f, "share", "The fraction of the speed that the lane allows. Above 1 the racer risks running wide."), \
    [KWIT_DRIVING_CARE] = NUMBER("care", 1, 0, 1, "share", "At 1 the racer avoids contact with other racers by reflex; at 0 it does not try."), \
    [KWIT_DRIVING_GO_ROUND] = NUMBER("go_round", 0.5f, 0, 2, "share", "When we close on a racer ahead by this fraction of our own speed or more, we steer round it like an obstacle. When we close more slowly, we follow it."), \
    [KWIT_DRIVING_HEADWAY] = NUMBER("headway", 0.06f, 0, 5, "s", "The time gap to keep behind a racer that we follow."), \
    [KWIT_DRIVING_CONCEDE] = NUMBER("concede", 0.3f, -2, 2, "lengths", "Before a corner, if a racer beside us leads by this much, drop in behind it instead of running side by side. A pass on the inside does not concede to its target while `expects_room` is on.")
#define OUTBRAKE NUMBER("outbrake", 0, 0, 0.5f, "share", "Added to `pace` under braking and in corners, during a block or once a pass has pulled out. It never takes the pace above 1, so it spends only what the driver has in hand.")
#define GUARD FLAG("guard", "Also hold an item behind the vehicle as a guard, if we have one that can be held.")

static const char *const lanes[] = {"left", "right", "inside", "outside", "racing", "centre", NULL};
static const char *const pass_sides[] = {"left", "right", "inside", "outside", "open", NULL};
static const char *const block_sides[] = {"left", "right", "inside", "outside", "attacker", NULL};
static const char *const methods[] = {"search", "shunt", "merge", NULL};
static const char *const directions[] = {"target", "forwards", "backwards", NULL};

static const kwit_argument_row follow[] = {
    DRIVING,
    [KWIT_FOLLOW_LANE] = CHOICE("lane", KWIT_FOLLOW_RACING, lanes, "The line to drive."),
    [KWIT_FOLLOW_AMOUNT] = NUMBER("amount", 1, 0, 2, "share", "For a side lane: 0 is the racing line, 1 the lane itself, and 2 hugs the edge."),
    [KWIT_FOLLOW_GUARD] = GUARD,
};

static const kwit_argument_row pass[] = {
    DRIVING,
    [KWIT_PASS_SIDE] = CHOICE("side", KWIT_SIDE_ANY, pass_sides, "The side to pass on, which is fixed when the pass pulls out. `inside` means the inside of the coming corner, and `open` is the side with more room."),
    [KWIT_PASS_TOW] = NUMBER("tow", 0, 0, 10, "s", "Stay in the rival's slipstream until we would reach it within this time. At 0 we pull out at once."),
    [KWIT_PASS_GUARD] = GUARD,
    [KWIT_PASS_OUTBRAKE] = OUTBRAKE,
    [KWIT_PASS_RESPECTS_BLOCKS] = FLAG("respects_blocks", "If the rival covers our side before our nose is through, tuck in behind it until the next corner. Without this the pass tries further out."),
};

static const kwit_argument_row block[] = {
    DRIVING,
    [KWIT_BLOCK_COVER] = NUMBER("cover", 1, 0, 2, "share", "How far it may move, from the racing line at 0 to the side lane at 1. With a target rival, it moves only as far as it must to stay in front of that rival."),
    [KWIT_BLOCK_GUARD] = GUARD,
    [KWIT_BLOCK_LEAST] = NUMBER("least", 0, 0, 2, "share", "The least that it moves, whatever the rival does."),
    [KWIT_BLOCK_SIDE] = CHOICE("side", KWIT_SIDE_INSIDE, block_sides, "The side to cover. `inside` means the inside of the coming corner, and `attacker` is the side of the racing line that the target rival is moving to."),
    [KWIT_BLOCK_WEAVE] = FLAG("weave", "Choose the side and the lane afresh at each decision. Without it a block makes one move, and never goes back."),
    [KWIT_BLOCK_OUTBRAKE] = OUTBRAKE,
};

static const kwit_argument_row make_way[] = {
    DRIVING,
    [KWIT_MAKE_WAY_AMOUNT] = NUMBER("amount", 0.7f, 0, 2, "share", "How far it moves over, from the racing line at 0 to the side lane at 1."),
};

static const kwit_argument_row steer_at[] = {DRIVING};

static const kwit_argument_row hold_offset[] = {
    DRIVING,
    [KWIT_HOLD_OFFSET_OFFSET] = NUMBER("offset", 0, -1, 1, "share", "-1 is the left edge, 0 the centre and 1 the right edge."),
};

static const kwit_argument_row hold_speed[] = {
    DRIVING,
    [KWIT_HOLD_SPEED_SPEED] = NUMBER("speed", 1, 0, 3, "share", "The fraction of the top speed. Corners may call for less, and 0 stops the racer."),
};

static const kwit_argument_row keep_formation[] = {
    DRIVING,
    [KWIT_FORMATION_GAP] = NUMBER("gap", 1, 0, 10, "factor", "On the gap to the racer ahead, as it was on the grid."),
    [KWIT_FORMATION_SPREAD] = NUMBER("spread", 1, -1, 1, "factor", "On our place across the road, as it was on the grid. At 0 the field runs in single file."),
    [KWIT_FORMATION_CATCH_UP] = NUMBER("catch_up", 1.3f, 1, 10, "factor", "On the pace speed: the fastest that it drives to close a gap."),
    [KWIT_FORMATION_PATIENCE] = NUMBER("patience", 1, 0, 60, "s", "How long it waits for a racer ahead that is standing, before it goes on without that one."),
};

static const kwit_argument_row recover[] = {
    DRIVING,
    [KWIT_RECOVER_PATIENCE] = NUMBER("patience", 2, 0, 60, "s", "The total time that it will wait for a gap in traffic before it pulls out anyway."),
    [KWIT_RECOVER_METHOD] = CHOICE("method", KWIT_RECOVER_BY_SEARCH, methods, "What it does when ordinary steering cannot bring it back. `search` stops and plans an escape path, `shunt` goes forwards and backwards with no plan, and `merge` keeps trying with ordinary steering."),
    [KWIT_RECOVER_STUCK_AFTER] = NUMBER("stuck_after", 0.8f, 0, 60, "s", "After this long without progress, it assumes that something is in the way and gives up ordinary steering."),
    [KWIT_RECOVER_MERGE_ANGLE] = NUMBER("merge_angle", 72, 0, 180, "degrees", "It also gives up ordinary steering when the nose is further than this from the road's direction."),
    [KWIT_RECOVER_DONE_ANGLE] = NUMBER("done_angle", 32, 1, 90, "degrees", "It is done once it is moving on the road with the nose within this angle of the road's direction."),
};

static const kwit_argument_row try_differently[] = {
    DRIVING,
    [KWIT_RETRY_SPREAD] = NUMBER("spread", 0.6f, 0, 1, "share", "How far from the middle of the road towards an edge it goes, on the attempts that take a side."),
    [KWIT_RETRY_EASE] = NUMBER("ease", 0.3f, 0, 0.9f, "share", "The fraction of its speed that it gives up, on the attempts that go slowly."),
};

static const kwit_argument_row use_item[] = {
    [KWIT_USE_ROLE] = TEXT("role", "Use the first item with this role. One that has it in only one direction is sent that way. With neither this nor `item`, it uses the target slot, or the best shot at the target rival, or else the first item."),
    [KWIT_USE_DIRECTION] = CHOICE("direction", KWIT_SEND_AT_TARGET, directions, "Which way to send it, if it can go either way."),
    [KWIT_USE_ITEM] = TEXT("item", "Use the first item with this name."),
};

static const kwit_argument_row drift[] = {
    [KWIT_DRIFT_LEAN] = NUMBER("lean", 0, 0, 1, "share", "The fraction of a drift's extra grip that the racer uses to corner faster."),
    [KWIT_DRIFT_BY_PLAN] = FLAG("by_plan", "If the vehicle's drifts are planned, carry out the plan that `drift.gain` rates: its lead-in, its press, its release and its speed. Otherwise the button is simply held."),
};

static const kwit_argument_row press[] = {
    [KWIT_PRESS_BUTTON] = TEXT("button", "A name that the game gave to kwit_race_add_button."),
};

static const kwit_argument_row spend_meter[] = {
    [KWIT_SPEND_METER] = TEXT("meter", "The name of the meter. Without it, the target meter is spent, or else the first that has a button."),
};

#define ARGUMENTS(array) array, (int32_t)KWIT_COUNT(array)
#define NO_ARGUMENTS NULL, 0

static const kwit_manoeuvre MANOEUVRES[] = {
    {{"follow", "Drives a lane, braking for corners and steering round obstacles.", NULL, ARGUMENTS(follow), false}, kwit_run_follow},
    {{"pass", "Moves out beside a rival and holds that side until clear of it.", "rival", ARGUMENTS(pass), false}, kwit_run_pass},
    {{"block", "Covers one side of the road, and leaves room for a racer alongside.", NULL, ARGUMENTS(block), false}, kwit_run_block},
    {{"steer_at", "Takes the lane that leads through the target. With `care: 0` it rams.", "*", ARGUMENTS(steer_at), false}, kwit_run_steer_at},
    {{"hold_offset", "Keeps one position across the road.", NULL, ARGUMENTS(hold_offset), false}, kwit_run_hold_offset},
    {{"hold_speed", "Drives no faster than a given speed.", NULL, ARGUMENTS(hold_speed), false}, kwit_run_hold_speed},
    {{"take_branch", "Routes the racer through a branch, and ends where the branch rejoins. It leaves the steering to another channel.", "branch", NO_ARGUMENTS, false}, kwit_run_take_branch},
    {{"recover", "Gets back onto the road, if necessary along a path planned with hybrid A*, reverse gear included. It is done once the racer is racing again.", NULL, ARGUMENTS(recover), false}, kwit_run_recover},
    {{"warp", "Asks the game to put the vehicle back on the road.", NULL, NO_ARGUMENTS, false}, kwit_run_warp},
    {{"use_item", "Uses one item.", NULL, ARGUMENTS(use_item), true}, kwit_run_use_item},
    {{"hold_item", "Trails an item behind as a guard.", NULL, NO_ARGUMENTS, false}, kwit_run_hold_item},
    {{"drift", "Holds the drift button, pressing it once the racer is steering into the bend.", NULL, ARGUMENTS(drift), false}, kwit_run_drift},
    {{"press", "Holds down one of the game's own buttons.", NULL, ARGUMENTS(press), false}, kwit_run_press},
    {{"pull_handbrake", "Holds the handbrake, to swing the tail round a tight corner. A vehicle that has no drift gets the drift button too, since many games put the handbrake there.", NULL, NO_ARGUMENTS, false}, kwit_run_handbrake},
    {{"keep_formation", "During a rolling start, keeps our lane and our gap to the racer ahead, or leads at the pace speed. It is done at the green light.", NULL, ARGUMENTS(keep_formation), false}, kwit_run_keep_formation},
    {{"make_way", "Moves to the side that a rival behind is not on, or else to the outside of the coming corner, and stays there.", "rival", ARGUMENTS(make_way), false}, kwit_run_make_way},
    {{"spend_meter", "Holds down the button that drains a meter. It is done when the meter is empty.", NULL, ARGUMENTS(spend_meter), false}, kwit_run_spend_meter},
    {{"try_differently", "Takes the next place where we have failed in another way for each failure there: down the middle, then slowly, then on each side, and then slowly on each side. It fails if there is no such place.", NULL, ARGUMENTS(try_differently), false}, kwit_run_try_differently},
};
/* clang-format on */

kwit_table kwit_manoeuvres_table(void) {
    return (kwit_table)KWIT_TABLE(MANOEUVRES);
}

kwit_intent kwit_intent_idle(void) {
    return (kwit_intent){
        .base = KWIT_LANE_RACING,
        .pace = 1.0f,
        .most_speed = INFINITY,
        .care = 1.0f,
        .pass_target = KWIT_NOBODY,
        .use_slot = -1,
        .hold_slot = -1,
    };
}

kwit_intent kwit_intent_cruising(const kwit_intent *intent) {
    kwit_intent cruising = kwit_intent_idle();
    cruising.drives = true;
    cruising.base = intent->base;
    cruising.pace = intent->pace;
    return cruising;
}

/* As with a built-in manoeuvre, the first at the wheel gets the default and a later one keeps what was there.
 */
static void obey_argument(const kwit_intent *intent, int32_t argument, float ordered, float *into) {
    const kwit_argument_row *row = &follow[argument];
    if (!isnan(ordered)) {
        *into = kwit_clampf(ordered, row->low, row->high);
    } else if (!intent->drives) {
        *into = row->preset;
    }
}

static void obey(const kwit_pending_orders *orders, int32_t channel, kwit_intent *intent) {
    if (channel == orders->wheel_channel) {
        obey_argument(intent, KWIT_DRIVING_GO_ROUND, orders->go_round, &intent->go_round);
        obey_argument(intent, KWIT_DRIVING_HEADWAY, orders->headway, &intent->headway);
        obey_argument(intent, KWIT_DRIVING_CONCEDE, orders->concede, &intent->concede);
        intent->drives = true;
        intent->base = KWIT_LANE_RACING;
        intent->lane = orders->lane;
        intent->pace = orders->pace;
        intent->most_speed = orders->most_speed;
        intent->care = orders->care;
    }
    if (orders->use_slot >= 0) {
        intent->use_slot = orders->use_slot;
        intent->backwards = orders->backwards;
    }
    intent->buttons |= orders->buttons;
    intent->drifts |= orders->drift;
}

void kwit_run_winner(const kwit_view *view, kwit_blackboard blackboard, int32_t channel,
                     const kwit_pending_orders *orders, const kwit_intent *previous, kwit_intent *intent) {
    const kwit_command *command = kwit_blackboard_command(blackboard, channel);
    if (!command) {
        return;
    }
    if (!kwit_is_built_in(blackboard, command)) {
        obey(orders, channel, intent);
        return;
    }
    int32_t list = blackboard.behaviour->actions[kwit_blackboard_winner(blackboard, channel)].list;
    uint32_t target_id = kwit_blackboard_target(blackboard, channel);
    kwit_target target;
    kwit_neighbour far_off;
    kwit_call call = {.view = view,
                      .blackboard = blackboard,
                      .command = command,
                      .target_id = target_id,
                      .target = kwit_find_target(view, list, target_id, &target, &far_off) ? &target : NULL,
                      .starting = kwit_blackboard_started(blackboard, channel),
                      .previous = previous,
                      .intent = intent};
    kwit_outcome outcome = MANOEUVRES[command->manoeuvre].run(&call);
    if (outcome != KWIT_OUTCOME_NONE) {
        kwit_blackboard_report(blackboard, channel, outcome);
    }
}
