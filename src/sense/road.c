/* Sensors of the road ahead: corners, turns, gates and spots. */
#include "sense/sensors.h"

#include "perceive/gates.h"
#include "vehicle/limits.h"

#define SOON_SECONDS 0.25f        /* `turn.lock_soon`: about as long as a drift takes to start */
#define LATER_SECONDS 0.75f       /* `turn.lock_later`: about as long as one takes to be worth starting */
#define GROUND_STEP_SECONDS 0.15f /* between looks at the ground ahead */
#define LEAST_SWERVE_SECONDS 0.1f /* for a swerve, so that a spot beside us reads a finite number */
#define MOST_DRIFT_GAIN 10.0f     /* s */
enum {
    GROUND_STEPS = 10
};

static float seconds_to(const kwit_senses *s, float distance) {
    return kwit_clampf(kwit_strip_gap(s->view->strip, distance - s->distance) / s->speed, 0.0f, KWIT_NEVER);
}

float kwit_sense_corner_seconds(const kwit_senses *s) {
    const kwit_corner *corner = kwit_corner_ahead(s->view, s->distance, 0);
    return corner ? seconds_to(s, corner->entry) : KWIT_NEVER;
}

float kwit_sense_corner_brake_seconds(const kwit_senses *s) {
    const kwit_corner *corner = kwit_corner_ahead(s->view, s->distance, 0);
    return corner ? seconds_to(s, corner->brake) : KWIT_NEVER;
}

float kwit_sense_corner_apex_seconds(const kwit_senses *s) {
    const kwit_corner *corner = kwit_corner_ahead(s->view, s->distance, 0);
    return corner ? seconds_to(s, corner->apex) : KWIT_NEVER;
}

float kwit_sense_corner_angle(const kwit_senses *s) {
    const kwit_corner *corner = kwit_corner_ahead(s->view, s->distance, 0);
    return corner ? fabsf(corner->angle) / KWIT_DEGREE : 0.0f;
}

float kwit_sense_corner_speed(const kwit_senses *s) {
    const kwit_corner *corner = kwit_corner_ahead(s->view, s->distance, 0);
    return corner ? corner->speed / s->self->top_speed : 1.0f;
}

/* The lock that a curvature takes, positive when it is the way that we are drifting or turning. */
static float lock_for(const kwit_senses *s, float curvature) {
    float direction = s->self->pose.drift != 0 ? (float)s->self->pose.drift : kwit_signf(s->last->curvature);
    return direction * curvature * kwit_turn_radius_at(s->view->vehicle, s->speed);
}

static float lock_after(const kwit_senses *s, float seconds) {
    return lock_for(
        s, kwit_lane_curvature(s->view, s->last->base, s->last->lane, s->distance + seconds * s->speed));
}

float kwit_sense_turn_lock(const kwit_senses *s) {
    return lock_for(s, s->last->curvature);
}

float kwit_sense_turn_lock_soon(const kwit_senses *s) {
    return lock_after(s, SOON_SECONDS);
}

float kwit_sense_turn_lock_later(const kwit_senses *s) {
    return lock_after(s, LATER_SECONDS);
}

float kwit_sense_drift_possible(const kwit_senses *s) {
    const kwit_drift *drift = &s->view->vehicle->drift;
    return drift->enabled && s->self->speed > drift->min_speed && !(s->self->pose.condition & KWIT_HELPLESS);
}

float kwit_sense_drift_tier(const kwit_senses *s) {
    const kwit_drift *drift = &s->view->vehicle->drift;
    float charge = s->self->pose.drift != 0 ? s->self->pose.drift_seconds : 0.0f;
    float earlier = 0.0f;
    for (int32_t tier = 0; tier < drift->tier_count; tier++) {
        if (charge < drift->tiers[tier].charge) {
            return (float)tier + kwit_rampf(charge, earlier, drift->tiers[tier].charge);
        }
        earlier = drift->tiers[tier].charge;
    }
    return (float)drift->tier_count;
}

float kwit_sense_drift_is_planned(const kwit_senses *s) {
    return kwit_drift_is_planned(s->view->vehicle);
}

float kwit_sense_drift_gain(const kwit_senses *s) {
    return kwit_clampf(s->view->perception->drift.gain, -MOST_DRIFT_GAIN, MOST_DRIFT_GAIN);
}

float kwit_sense_drift_planned_tier(const kwit_senses *s) {
    return s->view->perception->drift.tier;
}

static float ground_speed_after(const kwit_senses *s, float seconds) {
    return kwit_station_at(s->view, s->distance + seconds * s->speed)->speed;
}

float kwit_sense_rough_seconds(const kwit_senses *s) {
    for (int step = 0; step <= GROUND_STEPS; step++) {
        float seconds = GROUND_STEP_SECONDS * (float)step;
        if (ground_speed_after(s, seconds) < s->view->settings->rough_ground_speed) {
            return seconds;
        }
    }
    return KWIT_NEVER;
}

float kwit_sense_slowest_ground(const kwit_senses *s) {
    float slowest = INFINITY;
    for (int step = 0; step <= GROUND_STEPS; step++) {
        slowest = kwit_minf(slowest, ground_speed_after(s, GROUND_STEP_SECONDS * (float)step));
    }
    return slowest;
}

float kwit_sense_on_branch(const kwit_senses *s) {
    return s->self->place.ribbon != 0;
}

float kwit_sense_gate_seconds(const kwit_senses *s) {
    return kwit_minf(kwit_next_gate(s->view).seconds, KWIT_NEVER);
}

float kwit_sense_gate_wait(const kwit_senses *s) {
    return kwit_next_gate(s->view).wait;
}

float kwit_sense_target_seconds(const kwit_senses *s) {
    return kwit_maxf(s->target->gap, 0.0f) / s->speed;
}

float kwit_sense_target_detour(const kwit_senses *s) {
    kwit_cursor at = kwit_strip_cursor(s->view->strip, s->distance + s->target->gap);
    return fabsf(s->target->offset - s->view->route_line->lanes[KWIT_LANE_RACING][at.index].offset) /
           s->self->width;
}

/* The share of the grip that it takes to get there from the present path, there and then straight again: a
 * steady acceleration a, reversed half-way, moves it by a t^2 / 4. */
float kwit_sense_target_swerve(const kwit_senses *s) {
    kwit_section section = kwit_section_at(s->view, s->last->base, s->distance + s->target->gap);
    float miss = fabsf(s->target->offset - kwit_section_offset(&section, s->last->lane)) - s->self->width;
    float seconds = kwit_maxf(s->target->gap / s->speed, LEAST_SWERVE_SECONDS);
    return 4.0f * kwit_maxf(miss, 0.0f) / (seconds * seconds * kwit_grip_at(s->view->vehicle, s->speed));
}

float kwit_sense_spot_tag(const kwit_senses *s) {
    return kwit_category(s->view->world->track->spots[s->target->id].tag);
}

float kwit_sense_spot_role(const kwit_senses *s) {
    return s->view->world->items[s->view->world->spots[s->target->id].item].role_code;
}
