/* The manoeuvres against one rival: passing, making way and blocking. */
#include "drive/manoeuvres/call.h"

#include "perceive/neighbours.h"
#include "perceive/rival_path.h"

/* Share of our speed with which a tow is expected to bring us up, at the least. */
#define LEAST_CLOSING 0.05f
#define TOWING_SPEED 0.5f      /* share of our speed; a slower racer is an obstacle, and gives no tow */
#define COMMITTED_LENGTHS 0.7f /* from nose to tail, within which a pass that is out of line goes on */
#define COVERING_LANES 0.6f    /* share of the lane of a pass that a rival must take to have covered it */
#define TUCKED_SHARE 0.5f      /* of a blocker's lane: still in its tow, but nearer to the quicker line */
#define CORNERING_SPEED 1.15f  /* times our speed: a lower limit just ahead means that we are cornering */
#define PULL_OUT_SECONDS 2.0f  /* ahead of a rival, at which a pass looks for hard braking */
#define HARD_BRAKING 0.85f     /* share of our speed: a limit below this calls for it */
#define STRIKING_SECONDS 0.4f  /* behind a rival, from which out-braking it can draw level */
#define BUSY_LOAD 0.65f        /* share of the grip; a turn that takes more leaves too little to pull out */
#define SHADOW_WIDTHS 0.1f     /* a block stays this far beyond its attacker, on the side that it covers */
#define SHADOW_SECONDS 0.2f    /* for which it takes the attacker's sideways motion to go on */
#define LEAST_LANE_WIDTHS 3.0f /* where the lanes meet, a step aside must not read as a whole lane */

/* Of the corner that a duel `gap` metres ahead is about. */
static float contested_apex(const kwit_view *view, float gap) {
    const kwit_corner *corner = kwit_deciding_corner(view, view->perception->motion.distance + gap);
    return corner ? corner->apex : 0.0f;
}

static bool is_the_same_corner(const kwit_call *call) {
    return call->previous->contested_apex == call->intent->contested_apex;
}

/* Whether it is the road, and not the engine or the top speed, that limits the vehicle here or just ahead. */
static bool is_cornering(const kwit_view *view) {
    float speed = kwit_road_speed(view);
    float here = view->perception->motion.distance;
    float limit = kwit_minf(kwit_lane_limit(view, KWIT_LANE_RACING, 0.0f, here),
                            kwit_lane_limit(view, KWIT_LANE_RACING, 0.0f, here + KWIT_HOLD_SECONDS * speed));
    return limit < CORNERING_SPEED * speed;
}

/* ---- Passing ---- */

/* The side of a rival that has more road. */
static float open_side(const kwit_view *view, const kwit_neighbour *rival) {
    const kwit_station *station = kwit_station_at(view, view->perception->motion.distance + rival->gap);
    return kwit_signf(station->width[KWIT_LEFT] - station->width[KWIT_RIGHT] - 2.0f * rival->offset);
}

static bool is_on_its_tail(const kwit_view *view, const kwit_neighbour *rival) {
    return kwit_gap_between(rival) < COMMITTED_LENGTHS * view->self->length;
}

/* Whether this is still the same attempt. One that has not drawn up by an apex starts again for the next
 * corner, on whichever side that calls for. */
static bool goes_on(const kwit_call *call, const kwit_neighbour *rival) {
    return !call->starting && (is_the_same_corner(call) || is_on_its_tail(call->view, rival));
}

/* The side is settled once the pass has pulled out. */
static float side_to_pass(const kwit_call *call, const kwit_neighbour *rival) {
    if (goes_on(call, rival) && call->previous->pass_side != 0.0f && call->previous->pulled_out) {
        return kwit_signf(call->previous->pass_side);
    }
    int32_t side = (int32_t)kwit_argument(call, KWIT_PASS_SIDE);
    if (side == KWIT_SIDE_ANY) {
        return open_side(call->view, rival);
    }
    return kwit_chosen_side(call->view, side, call->view->perception->motion.distance + rival->gap);
}

static bool has_a_wake(const kwit_view *view, const kwit_neighbour *rival) {
    return rival->along > TOWING_SPEED * kwit_road_speed(view);
}

/* A bot that is blocking our side would go on covering it; one that is there to pass is followed through. Of
 * any other racer we know only where it is, and try as long as the side lane is free. */
static bool is_covered(const kwit_view *view, const kwit_neighbour *rival, float side) {
    float theirs = side * kwit_rival_lane(view, rival);
    float beside = kwit_abreast_lane(view);
    if (kwit_shows_its_plan(kwit_body_of(view, rival))) {
        return kwit_body_of(view, rival)->blocks && theirs > COVERING_LANES * beside;
    }
    return theirs > kwit_maxf(1.0f - beside, COVERING_LANES * beside);
}

/* Once the rival has covered our side, it stays covered for this corner, unless our nose is already through.
 */
static bool is_shut_out(const kwit_call *call, const kwit_neighbour *rival) {
    const kwit_view *view = call->view;
    bool covered = is_covered(view, rival, call->intent->pass_side) ||
                   (goes_on(call, rival) && call->previous->shut_out);
    bool out_of_line = call->intent->pass_side * kwit_offset_from(view, rival) >= rival->reach_across;
    bool through = kwit_is_level(view, rival) || (out_of_line && is_on_its_tail(view, rival));
    return covered && !through && has_a_wake(view, rival) &&
           kwit_is_on(kwit_argument(call, KWIT_PASS_RESPECTS_BLOCKS));
}

/* In a rival's line we must brake when it does, so a pass under braking has to be out of that line first. */
static bool must_soon_brake(const kwit_view *view, const kwit_neighbour *rival) {
    float speed = kwit_road_speed(view);
    float there = view->perception->motion.distance + rival->gap + PULL_OUT_SECONDS * speed;
    return kwit_gap_between(rival) < STRIKING_SECONDS * speed &&
           kwit_lane_limit(view, KWIT_LANE_RACING, 0.0f, there) < HARD_BRAKING * speed;
}

/* Once it has pulled out, a pass does not go back for the tow. */
static bool stays_in_the_tow(const kwit_call *call, const kwit_neighbour *rival) {
    const kwit_view *view = call->view;
    float seconds = kwit_argument(call, KWIT_PASS_TOW);
    if (!(seconds > 0.0f) || !has_a_wake(view, rival) ||
        (goes_on(call, rival) && call->previous->pulled_out)) {
        return false;
    }
    /* A move in the middle of a corner only spoils the exit. */
    if (kwit_turning_load(view) > BUSY_LOAD && !kwit_is_level(view, rival)) {
        return true;
    }
    if (must_soon_brake(view, rival)) {
        return false;
    }
    float between = kwit_gap_between(rival) - view->self->length;
    float closing = view->perception->motion.along - rival->along;
    return rival->gap > 0.0f && between > seconds * kwit_maxf(closing, LEAST_CLOSING * kwit_road_speed(view));
}

static float lane_in_the_tow(const kwit_call *call, const kwit_neighbour *rival) {
    /* In a corner the racing line is worth more than the tow, since it gives the better exit. */
    if (is_cornering(call->view)) {
        return 0.0f;
    }
    if (!kwit_shows_its_plan(kwit_body_of(call->view, rival))) {
        return kwit_lane_through(call, rival->gap, rival->offset);
    }
    return (call->intent->shut_out ? TUCKED_SHARE : 1.0f) * kwit_rival_lane(call->view, rival);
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
    const kwit_view *view = call->view;
    const kwit_neighbour *rival = call->target->rival;
    float beside = kwit_abreast_lane(view);
    intent->pass_target = rival->id;
    intent->contested_apex = contested_apex(view, rival->gap);
    intent->pass_side = side_to_pass(call, rival);
    intent->shut_out = is_shut_out(call, rival);
    intent->pulled_out = !intent->shut_out && !stays_in_the_tow(call, rival);
    intent->lane = intent->pulled_out ? intent->pass_side * beside : lane_in_the_tow(call, rival);
    intent->outbrake =
        intent->pulled_out && is_cornering(view) ? kwit_argument(call, KWIT_PASS_OUTBRAKE) : 0.0f;
    return KWIT_OUTCOME_NONE;
}

/* ---- Making way ---- */

/* The side is settled once, so that the racer that is coming through can count on it. */
static float side_to_yield(const kwit_call *call, const kwit_neighbour *rival) {
    const kwit_view *view = call->view;
    bool settled = !call->starting && call->previous->yield_side != 0.0f;
    if (settled && !kwit_is_level(view, rival)) {
        return kwit_signf(call->previous->yield_side);
    }
    if (fabsf(kwit_offset_from(view, rival)) > KWIT_BESIDE_SHARE * rival->reach_across) {
        return kwit_side_of(view, rival);
    }
    return -kwit_inside_side(view, view->perception->motion.distance);
}

kwit_outcome kwit_run_make_way(const kwit_call *call) {
    kwit_take_wheel(call);
    if (!call->target || !call->target->rival) {
        return KWIT_OUTCOME_DONE;
    }
    call->intent->yield_side = side_to_yield(call, call->target->rival);
    call->intent->lane = call->intent->yield_side * kwit_argument(call, KWIT_MAKE_WAY_AMOUNT);
    return KWIT_OUTCOME_NONE;
}

/* ---- Blocking ---- */

/* The lane that an attacker is moving into. For one that must be watched, it is `beyond` metres further to
 * the left than it seems. */
static float lane_of_attacker(const kwit_view *view, const kwit_neighbour *rival, float beyond) {
    if (kwit_shows_its_plan(kwit_body_of(view, rival))) {
        return kwit_rival_lane(view, rival);
    }
    const kwit_motion *motion = &view->perception->motion;
    kwit_section here = kwit_section_at(view, KWIT_LANE_RACING, motion->distance);
    float line = here.offsets[KWIT_SECTION_BASE];
    float drift = SHADOW_SECONDS * (kwit_matching_across(view, rival) - motion->across);
    float off_line = motion->offset - kwit_offset_from(view, rival) + drift + beyond - line;
    float spread = fabsf(kwit_section_offset(&here, kwit_signf(off_line)) - line);
    return off_line / kwit_maxf(spread, LEAST_LANE_WIDTHS * view->self->width);
}

static float side_to_block(const kwit_call *call, const kwit_neighbour *rival) {
    int32_t side = (int32_t)kwit_argument(call, KWIT_BLOCK_SIDE);
    float attack = side == KWIT_SIDE_ANY && rival ? lane_of_attacker(call->view, rival, 0.0f) : 0.0f;
    if (attack != 0.0f) {
        return kwit_signf(attack);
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
    /* With one move for each corner, the side stands and the lane only goes further that way, whoever
     * attacks. */
    intent->contested_apex = contested_apex(call->view, 0.0f);
    bool has_moved = previous->block_side != 0.0f && is_the_same_corner(call) &&
                     !kwit_is_on(kwit_argument(call, KWIT_BLOCK_WEAVE));
    float side = has_moved ? previous->block_side : side_to_block(call, rival);
    float so_far = has_moved ? previous->block_share : 0.0f;
    float needed = cover;
    if (rival) {
        needed = side * lane_of_attacker(call->view, rival, side * SHADOW_WIDTHS * call->view->self->width);
    }
    intent->outbrake = is_cornering(call->view) ? kwit_argument(call, KWIT_BLOCK_OUTBRAKE) : 0.0f;
    intent->block_side = side;
    intent->block_share = kwit_maxf(kwit_minf(kwit_maxf(so_far, needed), cover), least);
    intent->lane = side * intent->block_share;
    return KWIT_OUTCOME_NONE;
}
