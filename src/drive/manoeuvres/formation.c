/* Keeping a place in the formation of a rolling start. */
#include "drive/manoeuvres/call.h"

#include "vehicle/limits.h"
#include "world/rolling_start.h"

#define CLOSING_SECONDS 1.0f /* in which an error in the gap would be made up, at its first rate */
/* How far it foresees the racer ahead gaining speed; without that each reacts later than the last. */
#define FORESIGHT_SECONDS 0.3f
#define DROPPING_BACK 0.6f  /* of the speed of the racer ahead: the slowest that one drives to open a gap */
#define PASSED_LENGTHS 2.0f /* that are kept behind a racer that stood further back on the grid */
/* A share of the pace speed; a racer that chooses to go slower is waiting, not stuck. */
#define WAITING_FRACTION 0.25f
#define JUMP_RESERVE 1.1f /* the factor on a jump's speed at which it is taken */

enum {
    MOST_SKIPPED = 8 /* standing racers; behind any more, a racer drives at the pace speed */
};

/* The nearest racer ahead that has not stood for longer than `patience`; NULL for the leader. */
static const kwit_body *racer_to_follow(const kwit_view *view, float patience) {
    const kwit_world *world = view->world;
    int32_t own = kwit_mini(view->self->rank, world->state->racer_count) - 1;
    for (int32_t i = own - 1; i >= 0 && own - i <= MOST_SKIPPED; i--) {
        const kwit_body *other = &world->bodies[world->ranking[i].slot];
        if (other->formation.standing_seconds <= patience) {
            return other;
        }
    }
    return NULL;
}

/* Metres driven for each metre of progress: below 1 on the inside of a bend. */
static float path_stretch(const kwit_world *world, const kwit_body *body) {
    const kwit_strip *strip = &world->track->ribbons[body->place.ribbon].strip;
    float curvature = kwit_strip_station(strip, kwit_strip_cursor(strip, body->place.distance))->curvature;
    return kwit_clampf(1.0f - curvature * body->place.offset, 0.5f, 2.0f);
}

static float speed_to_keep_gap(const kwit_call *call, const kwit_body *ahead) {
    const kwit_world *world = call->view->world;
    const kwit_body *self = call->view->self;
    float on_grid = self->formation.behind - ahead->formation.behind;
    bool has_passed_us = on_grid < 0.0f;
    float wanted =
        has_passed_us ? PASSED_LENGTHS * self->length : kwit_argument(call, KWIT_FORMATION_GAP) * on_grid;
    float gap = (float)(ahead->laps.progress - self->laps.progress);
    float their_speed = ahead->motion.along + FORESIGHT_SECONDS * kwit_maxf(ahead->acceleration, 0.0f);
    float their_rate = their_speed / path_stretch(world, ahead);
    float rate = kwit_maxf(their_rate + (gap - wanted) / CLOSING_SECONDS, DROPPING_BACK * their_rate);
    return rate * path_stretch(world, self);
}

/* The speed of the fastest jump that is near enough to accelerate for, or 0. */
static float jump_speed_ahead(const kwit_view *view) {
    float top = view->vehicle->top_speed;
    float run_up = top * top / kwit_acceleration_at(view->vehicle, 0.5f * top);
    int32_t stations = (int32_t)(kwit_minf(run_up, view->strip->length) * view->strip->per_metre);
    float fastest = 0.0f;
    for (int32_t i = 0; i <= stations; i++) {
        float gap = (float)i * view->strip->spacing;
        float speed =
            JUMP_RESERVE * kwit_station_at(view, view->perception->motion.distance + gap)->least_speed;
        if (gap * top * top <= run_up * speed * speed) {
            fastest = kwit_maxf(fastest, speed);
        }
    }
    return fastest;
}

static float formation_speed(const kwit_call *call) {
    float pace = call->view->world->state->rolling.pace_speed;
    const kwit_body *ahead = racer_to_follow(call->view, kwit_argument(call, KWIT_FORMATION_PATIENCE));
    float speed = pace;
    if (ahead) {
        speed = kwit_clampf(speed_to_keep_gap(call, ahead), 0.0f,
                            kwit_argument(call, KWIT_FORMATION_CATCH_UP) * pace);
    }
    return kwit_maxf(speed, jump_speed_ahead(call->view));
}

kwit_outcome kwit_run_keep_formation(const kwit_call *call) {
    const kwit_view *view = call->view;
    kwit_take_wheel(call);
    if (!kwit_is_rolling(view->world)) {
        return KWIT_OUTCOME_DONE;
    }
    float gap = KWIT_HOLD_SECONDS * kwit_road_speed(view);
    const kwit_station *station = kwit_station_at(view, view->perception->motion.distance + gap);
    float across = kwit_argument(call, KWIT_FORMATION_SPREAD) * view->self->formation.across;
    call->intent->base = KWIT_LANE_CENTRE;
    call->intent->lane =
        kwit_lane_through(call, gap, across * station->width[across > 0.0f ? KWIT_LEFT : KWIT_RIGHT]);
    call->intent->most_speed = formation_speed(call);
    call->intent->waits =
        call->intent->most_speed < WAITING_FRACTION * view->world->state->rolling.pace_speed;
    return KWIT_OUTCOME_NONE;
}
