#include "drive/manoeuvres/manoeuvres.h"

#include "drive/recover/recover.h"
#include "perceive/items.h"

#define HOLD_SECONDS 0.4f  /* an offset is turned into the lane that has it this far ahead */
#define SHADOW_WIDTHS 0.3f /* a block stays this far to the inside of its attacker */

/* Every manoeuvre that takes the wheel starts with these arguments. */
enum {
    PACE,
    CARE,
    GO_ROUND,
    HEADWAY,
    CONCEDE,
    OWN, /* the first of a manoeuvre's own */
};

/* clang-format off */
#define DRIVING_ARGUMENTS \
    {"pace", KWIT_KIND_NUMBER, 1.0f, 0.0f, 1.5f, "share", "Of the speed that the lane allows. Above 1 risks running wide.", NULL}, \
    {"care", KWIT_KIND_NUMBER, 1.0f, 0.0f, 1.0f, "share", "1 avoids contact with other racers by reflex; 0 does not try.", NULL}, \
    {"go_round", KWIT_KIND_NUMBER, 0.5f, 0.0f, 2.0f, "share", "A racer ahead is steered round like an obstacle when we close on it by this share of our speed. A faster one is followed.", NULL}, \
    {"headway", KWIT_KIND_NUMBER, 0.06f, 0.0f, 5.0f, "s", "The gap to keep behind a racer that we follow.", NULL}, \
    {"concede", KWIT_KIND_NUMBER, 0.3f, -2.0f, 2.0f, "lengths", "Where a corner is coming and a racer beside us leads by this much, drop in behind it rather than run side by side. A pass never concedes to its target.", NULL}
#define GUARD_ARGUMENT \
    {"guard", KWIT_KIND_FLAG, 0.0f, 0.0f, 0.0f, "", "Trail an item behind meanwhile, if one that can be is held.", NULL}
/* clang-format on */

static float argument(const kwit_call *call, int32_t index) {
    return kwit_blackboard_argument(call->blackboard, call->command, index);
}

/* The first manoeuvre at the wheel sets them all; a later channel's sets only those that its file gives. */
static kwit_intent *take_wheel(const kwit_call *call) {
    kwit_intent *intent = &call->driver->intent;
    float *fields[OWN] = {&intent->pace, &intent->care, &intent->go_round, &intent->headway,
                          &intent->concede};
    for (int32_t i = 0; i < OWN; i++) {
        if (!intent->drives || call->command->arguments[i].given) {
            *fields[i] = argument(call, i);
        }
    }
    intent->drives = true;
    return intent;
}

static float lane_through(const kwit_call *call, float gap, float offset) {
    kwit_section section =
        kwit_section_at(call->view, call->driver->intent.base, call->view->outlook->motion.distance + gap);
    return kwit_section_lane(&section, offset);
}

static float inside(const kwit_call *call, float gap) {
    return kwit_inside_side(call->view, call->view->outlook->motion.distance + gap);
}

static void hold_guard(const kwit_call *call) {
    call->driver->intent.hold_slot = kwit_first_slot(call->view->world, call->view->self, kwit_item_guards);
}

/* ---- follow ---- */

enum {
    SIDE_LEFT,
    SIDE_RIGHT,
    SIDE_INSIDE,
    SIDE_OUTSIDE,
    SIDE_OTHER, /* each list's own choices follow */
};

static float side_sign(int32_t side, float inside_sign) {
    return (side < SIDE_INSIDE ? 1.0f : inside_sign) * (side % 2 ? -1.0f : 1.0f);
}

static const char *const lane_names[] = {"left", "right", "inside", "outside", "racing", "centre", NULL};
static const kwit_argument_row follow_arguments[] = {
    DRIVING_ARGUMENTS,
    {"lane", KWIT_KIND_CATEGORY, SIDE_OTHER, 0.0f, 0.0f, "", "The line to drive.", lane_names},
    {"amount", KWIT_KIND_NUMBER, 1.0f, 0.0f, 2.0f, "share",
     "For a side lane: 0 is the racing line, 1 the lane itself, and 2 hugs the edge.", NULL},
    GUARD_ARGUMENT,
};

static kwit_outcome follow(const kwit_call *call) {
    kwit_intent *intent = take_wheel(call);
    if (argument(call, OWN + 2) > 0.5f) {
        hold_guard(call);
    }
    int32_t lane = (int32_t)argument(call, OWN);
    intent->base = lane == SIDE_OTHER + 1 ? KWIT_LANE_CENTRE : KWIT_LANE_RACING;
    intent->lane = lane >= SIDE_OTHER ? 0.0f : side_sign(lane, inside(call, 0.0f)) * argument(call, OWN + 1);
    return KWIT_OUTCOME_NONE;
}

/* ---- pass ---- */

static const char *const pass_sides[] = {"left", "right", "inside", "outside", "open", NULL};
static const kwit_argument_row pass_arguments[] = {
    DRIVING_ARGUMENTS,
    {"side", KWIT_KIND_CATEGORY, SIDE_OTHER, 0.0f, 0.0f, "",
     "Settled when the pass starts. `inside` is that of the coming corner; `open` has more room.",
     pass_sides},
    {"tow", KWIT_KIND_NUMBER, 0.0f, 0.0f, 10.0f, "s",
     "Stay in the rival's slipstream until we are this long from reaching it; 0 pulls out at once.", NULL},
    GUARD_ARGUMENT,
};

static float open_side(const kwit_call *call) {
    const kwit_station *station =
        kwit_station_at(call->view, call->view->outlook->motion.distance + call->target->gap);
    return kwit_signf(station->width[KWIT_LEFT] - station->width[KWIT_RIGHT] - 2.0f * call->target->offset);
}

static kwit_outcome pass(const kwit_call *call) {
    kwit_intent *intent = take_wheel(call);
    if (argument(call, OWN + 2) > 0.5f) {
        hold_guard(call);
    }
    if (!call->target || !call->target->rival) {
        return KWIT_OUTCOME_DONE;
    }
    const kwit_neighbour *rival = call->target->rival;
    const kwit_motion *motion = &call->view->outlook->motion;
    int32_t side = (int32_t)argument(call, OWN);
    intent->pass_side = !call->starting && call->previous->pass_side != 0.0f ? call->previous->pass_side
                        : side == SIDE_OTHER                                 ? open_side(call)
                                             : side_sign(side, inside(call, rival->gap));
    float between = rival->gap - rival->reach_along - call->view->self->length;
    float tow = argument(call, OWN + 1);
    bool towed = tow > 0.0f && (call->starting || !call->previous->pulled_out) &&
                 between > tow * kwit_maxf(motion->along - rival->along, 0.05f * kwit_road_speed(call->view));
    intent->pass_target = rival->id;
    intent->pulled_out = !towed;
    intent->lane = towed ? lane_through(call, rival->gap, rival->offset) : 0.0f;
    return KWIT_OUTCOME_NONE;
}

/* ---- block ---- */

static const kwit_argument_row block_arguments[] = {
    DRIVING_ARGUMENTS,
    {"cover", KWIT_KIND_NUMBER, 1.0f, 0.0f, 2.0f, "share",
     "How far it may move, from the racing line at 0 to the inside lane at 1. It moves only as far as a "
     "target rival makes it.",
     NULL},
    GUARD_ARGUMENT,
    {"least", KWIT_KIND_NUMBER, 0.0f, 0.0f, 2.0f, "share", "How far it moves in any case.", NULL},
};

static kwit_outcome block(const kwit_call *call) {
    kwit_intent *intent = take_wheel(call);
    const kwit_intent *previous = call->previous;
    const kwit_neighbour *rival = call->target ? call->target->rival : NULL;
    float cover = argument(call, OWN);
    if (argument(call, OWN + 1) > 0.5f) {
        hold_guard(call);
    }
    float least = argument(call, OWN + 2);
    if (cover == 0.0f && least == 0.0f) {
        return KWIT_OUTCOME_NONE;
    }
    /* One move: the side stands, and the lane only ever goes further that way, whoever attacks meanwhile. */
    intent->block_side = previous->block_side != 0.0f ? previous->block_side : inside(call, 0.0f);
    float share = previous->block_side != 0.0f ? intent->block_side * previous->lane : 0.0f;
    float needed = cover;
    if (rival) {
        float offset = rival->offset + HOLD_SECONDS * rival->across +
                       intent->block_side * SHADOW_WIDTHS * call->view->self->width;
        needed = intent->block_side * lane_through(call, HOLD_SECONDS * kwit_road_speed(call->view), offset);
    }
    intent->lane = intent->block_side * kwit_maxf(kwit_minf(kwit_maxf(share, needed), cover), least);
    return KWIT_OUTCOME_NONE;
}

/* ---- The general ones ---- */

static const kwit_argument_row driving_arguments[] = {DRIVING_ARGUMENTS};

static kwit_outcome steer_at(const kwit_call *call) {
    kwit_intent *intent = take_wheel(call);
    const kwit_target *target = call->target;
    if (!target) {
        return KWIT_OUTCOME_DONE;
    }
    if (target->rival) {
        float ahead = HOLD_SECONDS * target->along;
        intent->lane = lane_through(call, target->gap + ahead,
                                    kwit_predict_offset(call->view, target->rival, HOLD_SECONDS));
    } else {
        intent->lane = lane_through(call, target->gap, target->offset);
    }
    return KWIT_OUTCOME_NONE;
}

static const kwit_argument_row offset_arguments[] = {
    DRIVING_ARGUMENTS,
    {"offset", KWIT_KIND_NUMBER, 0.0f, -1.0f, 1.0f, "share",
     "-1 is the left edge, 0 the centre and 1 the right edge.", NULL},
};

static kwit_outcome hold_offset(const kwit_call *call) {
    kwit_intent *intent = take_wheel(call);
    float gap = HOLD_SECONDS * kwit_road_speed(call->view);
    const kwit_station *station = kwit_station_at(call->view, call->view->outlook->motion.distance + gap);
    float share = argument(call, OWN);
    intent->base = KWIT_LANE_CENTRE;
    intent->lane = lane_through(call, gap, -share * station->width[share < 0.0f ? KWIT_LEFT : KWIT_RIGHT]);
    return KWIT_OUTCOME_NONE;
}

static const kwit_argument_row speed_arguments[] = {
    DRIVING_ARGUMENTS,
    {"speed", KWIT_KIND_NUMBER, 1.0f, 0.0f, 3.0f, "share",
     "Of the top speed. Corners may call for less; 0 stops.", NULL},
};

static kwit_outcome hold_speed(const kwit_call *call) {
    take_wheel(call)->most_speed = argument(call, OWN) * call->view->vehicle->top_speed;
    return KWIT_OUTCOME_NONE;
}

static const kwit_argument_row press_arguments[] = {
    {"button", KWIT_KIND_CATEGORY, 0.0f, 0.0f, 0.0f, "", "A name that the game gave to kwit_race_add_button.",
     NULL},
};

static kwit_outcome press(const kwit_call *call) {
    const kwit_world *world = call->view->world;
    for (int32_t bit = 0; bit < world->button_count; bit++) {
        if (world->buttons[bit] == argument(call, 0)) {
            call->driver->intent.buttons |= 1u << bit;
            return KWIT_OUTCOME_NONE;
        }
    }
    return KWIT_OUTCOME_FAILED;
}

/* ---- Routes and trouble ---- */

static kwit_outcome take_branch(const kwit_call *call) {
    kwit_view *view = call->view;
    if (call->target_id >= (uint32_t)view->world->track->ribbon_count) {
        return KWIT_OUTCOME_FAILED;
    }
    int32_t branch = (int32_t)call->target_id;
    if (kwit_view_locate(view, branch)) {
        kwit_view_gather(view);
    }
    if (view->outlook->route != branch) {
        return KWIT_OUTCOME_FAILED;
    }
    call->driver->intent.branch = branch;
    bool through = view->outlook->motion.distance > view->world->track->ribbons[branch].route_join;
    return through ? KWIT_OUTCOME_DONE : KWIT_OUTCOME_NONE;
}

static const kwit_argument_row recover_arguments[] = {
    DRIVING_ARGUMENTS,
    {"patience", KWIT_KIND_NUMBER, 2.0f, 0.0f, 60.0f, "s",
     "How long in all it may wait rather than cut across traffic.", NULL},
};

static kwit_outcome recover(const kwit_call *call) {
    kwit_intent *intent = take_wheel(call);
    intent->patience = argument(call, OWN);
    intent->recovers = !kwit_recover_decide(call->view, call->driver, !call->previous->recovers);
    return intent->recovers ? KWIT_OUTCOME_NONE : KWIT_OUTCOME_DONE;
}

static kwit_outcome warp(const kwit_call *call) {
    call->driver->intent.warps = true;
    return KWIT_OUTCOME_NONE;
}

/* ---- Items and drifting ---- */

static const char *const directions[] = {"target", "forwards", "backwards", NULL};
static const kwit_argument_row use_arguments[] = {
    {"role", KWIT_KIND_CATEGORY, 0.0f, 0.0f, 0.0f, "",
     "Use the first item with this role. Without it: the target slot, the best shot at the target rival, or "
     "the first item.",
     NULL},
    {"direction", KWIT_KIND_CATEGORY, 0.0f, 0.0f, 0.0f, "", "Which way to send it, if it can go either way.",
     directions},
};

static int32_t slot_to_use(const kwit_call *call) {
    const kwit_view *view = call->view;
    float role = argument(call, 0);
    if (role != 0.0f) {
        for (int32_t slot = 0; slot < KWIT_ITEM_SLOTS; slot++) {
            const kwit_item *item = kwit_item_in(view->world, view->self, slot);
            if (item && item->role_code == role) {
                return slot;
            }
        }
        return -1;
    }
    if (call->target && call->target->family == KWIT_FAMILY_SLOT) {
        return (int32_t)call->target->id;
    }
    int32_t best = call->target && call->target->rival
                       ? kwit_best_shot(view, call->target->rival, call->driver->temper.reaction).slot
                       : -1;
    return best >= 0 ? best : kwit_first_slot(view->world, view->self, kwit_item_any);
}

static kwit_outcome use_item(const kwit_call *call) {
    int32_t slot = slot_to_use(call);
    if (slot < 0) {
        return KWIT_OUTCOME_FAILED;
    }
    const kwit_item *item = kwit_item_in(call->view->world, call->view->self, slot);
    int32_t direction = (int32_t)argument(call, 1);
    bool back = direction == 0 ? call->target && call->target->gap < 0.0f : direction == 2;
    call->driver->intent.use_slot = slot;
    call->driver->intent.backwards = item->backwards && (back || !item->forwards);
    return KWIT_OUTCOME_NONE;
}

static kwit_outcome hold_item(const kwit_call *call) {
    hold_guard(call);
    return call->driver->intent.hold_slot < 0 ? KWIT_OUTCOME_FAILED : KWIT_OUTCOME_NONE;
}

static const kwit_argument_row drift_arguments[] = {
    {"lean", KWIT_KIND_NUMBER, 0.0f, 0.0f, 1.0f, "share",
     "Of the drift's extra grip, if it gives any, that is turned into speed.", NULL},
};

static kwit_outcome drift(const kwit_call *call) {
    call->driver->intent.lean = argument(call, 0);
    call->driver->intent.drifts = call->view->vehicle->drift.enabled;
    return call->driver->intent.drifts ? KWIT_OUTCOME_NONE : KWIT_OUTCOME_FAILED;
}

#define ARGUMENTS(array) array, (int32_t)KWIT_COUNT(array)

const kwit_manoeuvre kwit_manoeuvres[] = {
    {{"follow", "Drives a lane, braking for corners and steering round obstacles.", NULL,
      ARGUMENTS(follow_arguments), false},
     follow},
    {{"pass", "Moves out beside a rival and holds that side until clear of it.", "rival",
      ARGUMENTS(pass_arguments), false},
     pass},
    {{"block", "Covers the inside of the coming corner with one move, and leaves room for a racer alongside.",
      NULL, ARGUMENTS(block_arguments), false},
     block},
    {{"steer_at", "Takes the lane that leads through the target. With `care: 0` it rams.", "*",
      ARGUMENTS(driving_arguments), false},
     steer_at},
    {{"hold_offset", "Keeps one position across the road.", NULL, ARGUMENTS(offset_arguments), false},
     hold_offset},
    {{"hold_speed", "Drives no faster than a given speed.", NULL, ARGUMENTS(speed_arguments), false},
     hold_speed},
    {{"take_branch",
      "Routes the racer through a branch; done where it rejoins. It leaves the wheel to another channel.",
      "branch", NULL, 0, false},
     take_branch},
    {{"recover",
      "Plans a way back onto the road with hybrid A*, reverse gear included, and drives it; done once racing "
      "again.",
      NULL, ARGUMENTS(recover_arguments), false},
     recover},
    {{"warp", "Asks the game to put the vehicle back on the road.", NULL, NULL, 0, false}, warp},
    {{"use_item", "Uses an item, once.", NULL, ARGUMENTS(use_arguments), true}, use_item},
    {{"hold_item", "Trails an item behind as a guard.", NULL, NULL, 0, false}, hold_item},
    {{"drift", "Holds the drift button, pressing it once the wheel is turned into the bend.", NULL,
      ARGUMENTS(drift_arguments), false},
     drift},
    {{"press", "Holds down one of the game's own buttons.", NULL, ARGUMENTS(press_arguments), false}, press},
};
