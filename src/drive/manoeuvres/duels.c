/* The manoeuvres against one rival: passing and blocking. */
#include "drive/manoeuvres/call.h"

#define SHADOW_WIDTHS 0.3f /* a block stays this far beyond its attacker, on the side that it covers */
#define LEAST_CLOSING                                                                                        \
    0.05f /* share of our speed with which a tow is expected to bring us up, at the least                    \
           */

/* The side of a rival that has more road. */
static float open_side(const kwit_view *view, const kwit_neighbour *rival) {
    const kwit_station *station = kwit_station_at(view, view->perception->motion.distance + rival->gap);
    return kwit_signf(station->width[KWIT_LEFT] - station->width[KWIT_RIGHT] - 2.0f * rival->offset);
}

static float side_to_pass(const kwit_call *call, const kwit_neighbour *rival) {
    if (!call->starting && call->previous->pass_side != 0.0f) {
        return call->previous->pass_side;
    }
    int32_t side = (int32_t)kwit_argument(call, KWIT_PASS_SIDE);
    if (side == KWIT_SIDE_ANY) {
        return open_side(call->view, rival);
    }
    return kwit_chosen_side(call->view, side, call->view->perception->motion.distance + rival->gap);
}

/* Once it has pulled out, a pass does not tuck in again. */
static bool stays_in_the_tow(const kwit_call *call, const kwit_neighbour *rival) {
    const kwit_view *view = call->view;
    float seconds = kwit_argument(call, KWIT_PASS_TOW);
    if (!(seconds > 0.0f) || (!call->starting && call->previous->pulled_out)) {
        return false;
    }
    float between = rival->gap - rival->reach_along - view->self->length;
    float closing = view->perception->motion.along - rival->along;
    return between > seconds * kwit_maxf(closing, LEAST_CLOSING * kwit_road_speed(view));
}

kwit_outcome kwit_run_pass(const kwit_call *call) {
    kwit_intent *intent = call->intent;
    kwit_take_wheel(call);
    if (kwit_is_on(kwit_argument(call, KWIT_PASS_GUARD))) {
        kwit_hold_guard(call);
    }
    if (!call->target || !call->target->rival) {
        return KWIT_OUTCOME_DONE;
    }
    const kwit_neighbour *rival = call->target->rival;
    bool towed = stays_in_the_tow(call, rival);
    intent->pass_side = side_to_pass(call, rival);
    intent->pass_target = rival->id;
    intent->pulled_out = !towed;
    intent->lane = towed ? kwit_lane_through(call, rival->gap, rival->offset) : 0.0f;
    return KWIT_OUTCOME_NONE;
}

/* The lane that an attacker is moving into, `beyond` metres further to the left. */
static float lane_of_attacker(const kwit_call *call, const kwit_neighbour *rival, float beyond) {
    float offset = rival->offset + KWIT_HOLD_SECONDS * rival->across + beyond;
    return kwit_lane_through(call, KWIT_HOLD_SECONDS * kwit_road_speed(call->view), offset);
}

static float side_to_block(const kwit_call *call, const kwit_neighbour *rival) {
    int32_t side = (int32_t)kwit_argument(call, KWIT_BLOCK_SIDE);
    if (side == KWIT_SIDE_ANY && rival) {
        return kwit_signf(lane_of_attacker(call, rival, 0.0f));
    }
    return kwit_chosen_side(call->view, side == KWIT_SIDE_ANY ? KWIT_SIDE_INSIDE : side,
                            call->view->perception->motion.distance);
}

kwit_outcome kwit_run_block(const kwit_call *call) {
    kwit_intent *intent = call->intent;
    const kwit_intent *previous = call->previous;
    const kwit_neighbour *rival = call->target ? call->target->rival : NULL;
    kwit_take_wheel(call);
    if (kwit_is_on(kwit_argument(call, KWIT_BLOCK_GUARD))) {
        kwit_hold_guard(call);
    }
    float cover = kwit_argument(call, KWIT_BLOCK_COVER);
    float least = kwit_argument(call, KWIT_BLOCK_LEAST);
    if (cover == 0.0f && least == 0.0f) {
        return KWIT_OUTCOME_NONE;
    }
    /* With one move, the side stands and the lane only ever goes further that way, whoever attacks. */
    bool has_moved = previous->block_side != 0.0f && !kwit_is_on(kwit_argument(call, KWIT_BLOCK_WEAVE));
    float side = has_moved ? previous->block_side : side_to_block(call, rival);
    float so_far = has_moved ? previous->block_share : 0.0f;
    float needed = cover;
    if (rival) {
        needed = side * lane_of_attacker(call, rival, side * SHADOW_WIDTHS * call->view->self->width);
    }
    intent->block_side = side;
    intent->block_share = kwit_maxf(kwit_minf(kwit_maxf(so_far, needed), cover), least);
    intent->lane = side * intent->block_share;
    return KWIT_OUTCOME_NONE;
}
