#include "drive/avoid/reflex.h"

#include "perceive/gates.h"
#include "vehicle/limits.h"

#define SIDE_RATE 2.5f       /* 1/s at which the room at our side may be used up */
#define FOLLOW_SECONDS 0.35f /* in which a following distance is made good */
#define BRAKING_SHARE 0.7f   /* of the brakes that following and stopping count on; the rest is reserve */
#define NOSE_LENGTHS 0.25f   /* kept free ahead even at rest */
#define SQUEEZED_PACE 0.92f  /* of a rival's speed, to drop back from a gap that is closing */
#define CONCEDE_SECONDS 0.8f /* to the corner */
#define CONCEDE_WIDTHS 3.0f
#define CONCEDE_CLOSING                                                                                      \
    0.3f /* share of our speed; a racer that is slower by more is no rival for the corner */
#define USUAL_CLEARANCE 0.5f /* widths */
#define WARNING_SECONDS 0.3f /* a rival that will be level by then is given room already */

static void limit_speed(kwit_bounds *bounds, float speed, float acceleration) {
    if (speed < bounds->speed) {
        bounds->speed = speed;
        bounds->acceleration = acceleration;
    }
}

static void give_room(const kwit_view *view, const kwit_driver *driver, const kwit_neighbour *rival,
                      float apart, kwit_bounds *bounds) {
    float side = kwit_side_of(view, rival, apart);
    float room = fabsf(apart) - rival->reach_across;
    float wanted = 0.6f * driver->temper.clearance * view->self->width;
    /* With less care, the bound gives way as if the rival were further off. */
    float slack = (1.0f - driver->intent.care) * 4.0f * view->self->width;
    float away = side * rival->across - SIDE_RATE * (room + slack - wanted);
    if (side > 0.0f) {
        bounds->least_across = kwit_maxf(bounds->least_across, away);
    } else {
        bounds->most_across = kwit_minf(bounds->most_across, -away);
    }
    float way_out = side > 0.0f ? kwit_minf(bounds->left_out, bounds->most_across)
                                : kwit_minf(bounds->right_out, -bounds->least_across);
    if (away > kwit_maxf(way_out, 0.0f) && rival->gap > 0.25f * rival->reach_along) {
        limit_speed(bounds, SQUEEZED_PACE * kwit_maxf(rival->along, kwit_road_speed(view) * 0.5f), 0.0f);
    }
}

/* Side by side, a corner is slower for both; the one that is behind loses least by falling in. */
static void concede(const kwit_view *view, const kwit_driver *driver, const kwit_neighbour *rival,
                    kwit_bounds *bounds) {
    const kwit_intent *intent = &driver->intent;
    const kwit_motion *motion = &view->outlook->motion;
    if (rival->id == intent->pass_target || rival->gap < intent->concede * view->self->length ||
        rival->along < (1.0f - CONCEDE_CLOSING) * motion->along) {
        return;
    }
    float ahead =
        kwit_lane_limit(view, intent->base, 0.0f, motion->distance + CONCEDE_SECONDS * motion->along);
    if (ahead < kwit_maxf(motion->along, 0.8f * view->vehicle->top_speed)) {
        limit_speed(bounds, SQUEEZED_PACE * kwit_maxf(rival->along, kwit_road_speed(view) * 0.5f),
                    kwit_minf(kwit_body_of(view, rival)->acceleration, 0.0f));
    }
}

static bool is_in_the_way(const kwit_view *view, const kwit_driver *driver, const kwit_neighbour *rival,
                          float apart, float between) {
    const kwit_motion *motion = &view->outlook->motion;
    float braking = kwit_maxf(view->self->acceleration - kwit_body_of(view, rival)->acceleration, 0.0f);
    float closing = motion->along - rival->along + WARNING_SECONDS * braking;
    float meeting = between / kwit_maxf(closing, 0.01f * view->vehicle->top_speed);
    float soon = apart + (motion->across - rival->across) * kwit_clampf(meeting, 0.0f, 0.4f);
    /* Far off, the plan is the better guess; close up, what the vehicles are really doing. A driver that
     * keeps more than the usual clearance stops trusting the plan sooner. */
    float doubt = kwit_maxf(driver->temper.clearance / USUAL_CLEARANCE, 1.0f);
    float room = kwit_lerpf(fabsf(soon) - rival->reach_across, rival->planned_room,
                            kwit_rampf(meeting / doubt, 0.25f, 0.7f));
    return room < 0.1f * doubt * view->self->width;
}

/* The rival may brake down to `slowest`. If we then brake as hard, we must still end up behind it:
 * (v - slowest)^2 <= (theirs - slowest)^2 + 2 b gap. */
static void follow(const kwit_view *view, const kwit_driver *driver, const kwit_neighbour *rival,
                   float between, float braking, kwit_bounds *bounds) {
    const kwit_motion *motion = &view->outlook->motion;
    float care = driver->intent.care;
    float slowing = kwit_minf(kwit_body_of(view, rival)->acceleration, 0.0f);
    float theirs = kwit_maxf(rival->along, 0.0f);
    float spare = between -
                  care * (NOSE_LENGTHS * view->self->length + driver->intent.headway * fabsf(motion->along)) +
                  (1.0f - care) * 2.0f * view->self->length + kwit_minf(rival->along, 0.0f);
    float bound = theirs + spare / FOLLOW_SECONDS;
    if (spare > 0.0f) {
        float ahead =
            kwit_lane_limit(view, KWIT_LANE_RACING, 0.0f, motion->distance + rival->gap + 0.7f * theirs);
        float slowest = kwit_clampf(kwit_minf(0.9f * ahead, theirs + 0.7f * slowing), 0.0f, theirs);
        bound = kwit_minf(bound, slowest + sqrtf(kwit_squaref(theirs - slowest) + 2.0f * braking * spare));
    }
    float closing = kwit_maxf(motion->along - theirs, 0.0f);
    float needed = closing * closing / (2.0f * kwit_maxf(spare, view->self->length));
    limit_speed(bounds, kwit_maxf(bound, 0.0f), slowing - needed);
}

static float stopping_speed(const kwit_view *view, float gap, float braking) {
    return sqrtf(2.0f * braking * kwit_maxf(gap - NOSE_LENGTHS * view->self->length, 0.0f));
}

static void stop_short(const kwit_view *view, kwit_driver *driver, float braking, kwit_bounds *bounds) {
    float gap = driver->stop_gap;
    kwit_gate_ahead gate = kwit_next_gate(view);
    if (gate.wait > 0.0f && gate.gap - view->self->length < gap) {
        gap = gate.gap - view->self->length;
        driver->waiting = gate.seconds < 2.0f;
    }
    float speed = stopping_speed(view, gap, braking);
    if (speed < bounds->speed) {
        limit_speed(bounds, speed, speed < 1.1f * view->self->speed ? -braking : 0.0f);
        driver->account.reflexes |= speed < view->self->speed ? KWIT_REFLEX_STOPS : 0;
    }
}

kwit_bounds kwit_reflex_bounds(const kwit_view *view, kwit_driver *driver) {
    const kwit_motion *motion = &view->outlook->motion;
    const kwit_station *station = kwit_station_at(view, motion->distance);
    float keep = 0.6f * view->self->width;
    kwit_bounds bounds = {
        .least_across = -INFINITY,
        .most_across = INFINITY,
        .left_out = SIDE_RATE * (station->width[KWIT_LEFT] - keep - motion->offset),
        .right_out = SIDE_RATE * (station->width[KWIT_RIGHT] - keep + motion->offset),
        .speed = INFINITY,
    };
    float speed = fabsf(view->self->speed);
    float braking = BRAKING_SHARE * kwit_braking_at(view->vehicle, speed) *
                    kwit_traction_at(view->vehicle, station, 0.7f * speed);
    for (int32_t i = 0; i < view->outlook->neighbour_count; i++) {
        const kwit_neighbour *rival = &view->outlook->neighbours[i];
        if (!rival->close) {
            continue;
        }
        float apart = motion->offset - rival->offset;
        float between = fabsf(rival->gap) - rival->reach_along;
        float closing = kwit_maxf(kwit_signf(rival->gap) * (motion->along - rival->along), 0.0f);
        bool level = between < 0.15f * view->self->length && kwit_is_beside(rival, apart);
        bool nearly = between < WARNING_SECONDS * closing && fabsf(apart) > rival->reach_across;
        if (level || nearly) {
            give_room(view, driver, rival, apart, &bounds);
        }
        if (level && fabsf(apart) < CONCEDE_WIDTHS * rival->reach_across) {
            concede(view, driver, rival, &bounds);
        }
        if (!level && rival->gap > 0.0f && is_in_the_way(view, driver, rival, apart, between)) {
            follow(view, driver, rival, between, braking, &bounds);
        }
    }
    driver->account.reflexes |= bounds.speed < view->self->speed ? KWIT_REFLEX_FOLLOWS : 0;
    stop_short(view, driver, braking, &bounds);
    return bounds;
}
