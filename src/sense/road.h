/* Sensors of the road ahead: corners, turns, gates, branches and spots. */
#ifndef KWIT_SENSE_ROAD_H
#define KWIT_SENSE_ROAD_H

#include "perceive/gates.h"
#include "perceive/items.h"
#include "sense/self.h"
#include "vehicle/limits.h"

static inline float seconds_to(const kwit_senses *s, float distance) {
    return kwit_clampf(kwit_strip_gap(s->view->strip, distance - s->distance) / s->pace, 0.0f, KWIT_NEVER);
}

static inline float sense_corner_seconds(const kwit_senses *s) {
    const kwit_corner *corner = kwit_corner_ahead(s->view, s->distance, 0);
    return corner ? seconds_to(s, corner->entry) : KWIT_NEVER;
}

static inline float sense_corner_brake_seconds(const kwit_senses *s) {
    const kwit_corner *corner = kwit_corner_ahead(s->view, s->distance, 0);
    return corner ? seconds_to(s, corner->brake) : KWIT_NEVER;
}

static inline float sense_corner_apex_seconds(const kwit_senses *s) {
    const kwit_corner *corner = kwit_corner_ahead(s->view, s->distance, 0);
    return corner ? seconds_to(s, corner->apex) : KWIT_NEVER;
}

static inline float sense_corner_angle(const kwit_senses *s) {
    const kwit_corner *corner = kwit_corner_ahead(s->view, s->distance, 0);
    return corner ? fabsf(corner->angle) / KWIT_DEGREE : 0.0f;
}

static inline float sense_corner_speed(const kwit_senses *s) {
    const kwit_corner *corner = kwit_corner_ahead(s->view, s->distance, 0);
    return corner ? corner->speed / s->self->top_speed : 1.0f;
}

/* The lock that a curvature takes, positive when it is the way that we are drifting or turning. */
static inline float lock_for(const kwit_senses *s, float curvature) {
    float way = s->self->pose.drift != 0 ? (float)s->self->pose.drift : kwit_signf(s->driver->curvature);
    return way * curvature * kwit_turn_radius_at(s->view->vehicle, s->pace);
}

static inline float lock_after(const kwit_senses *s, float seconds) {
    const kwit_driver *driver = s->driver;
    return lock_for(
        s,
        kwit_lane_at(s->view, driver->intent.base, driver->lane, s->distance + seconds * s->pace).curvature);
}

static inline float sense_turn_lock(const kwit_senses *s) {
    return lock_for(s, s->driver->curvature);
}

static inline float sense_turn_lock_soon(const kwit_senses *s) {
    return lock_after(s, 0.25f);
}

static inline float sense_turn_lock_later(const kwit_senses *s) {
    return lock_after(s, 0.75f);
}

static inline float sense_drift_possible(const kwit_senses *s) {
    const kwit_drift *drift = &s->view->vehicle->drift;
    return drift->enabled && s->self->speed > drift->min_speed && !(s->self->pose.condition & KWIT_HELPLESS);
}

static inline float sense_drift_tier(const kwit_senses *s) {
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

static inline float sense_rough_seconds(const kwit_senses *s) {
    for (int step = 0; step <= 10; step++) {
        float seconds = 0.15f * (float)step;
        if (kwit_station_at(s->view, s->distance + seconds * s->pace)->speed < 0.9f) {
            return seconds;
        }
    }
    return KWIT_NEVER;
}

static inline float sense_on_branch(const kwit_senses *s) {
    return s->self->place.ribbon != 0;
}

static inline float sense_gate_seconds(const kwit_senses *s) {
    return kwit_minf(kwit_next_gate(s->view).seconds, KWIT_NEVER);
}

static inline float sense_gate_wait(const kwit_senses *s) {
    return kwit_next_gate(s->view).wait;
}

static inline float sense_target_seconds(const kwit_senses *s) {
    return kwit_maxf(s->target->gap, 0.0f) / s->pace;
}

static inline float sense_branch_plain_saving(const kwit_senses *s) {
    int32_t branch = (int32_t)s->target->id;
    return s->view->line->routes[branch].saving - kwit_branch_wait(s->view, branch);
}

static inline float sense_branch_boosted_saving(const kwit_senses *s) {
    int32_t branch = (int32_t)s->target->id;
    return s->view->line->routes[branch].boosted_saving - kwit_branch_wait(s->view, branch);
}

static inline float sense_branch_saving(const kwit_senses *s) {
    bool boost = kwit_first_slot(s->view->world, s->self, kwit_item_boosts) >= 0;
    return boost ? sense_branch_boosted_saving(s) : sense_branch_plain_saving(s);
}

/* The next branch before the finish that a boost would make worth at least this many seconds more. */
#define WORTH_A_BOOST 0.5f

static inline float sense_shortcut_seconds(const kwit_senses *s) {
    const kwit_track *track = s->view->world->track;
    float lap = kwit_main_strip(s->view->world)->length;
    float soonest = KWIT_NEVER * s->self->top_speed;
    for (int32_t b = 1; b < track->ribbon_count; b++) {
        const kwit_route_line *route = &s->view->line->routes[b];
        if (track->ribbons[b].barred || !route->passable ||
            route->boosted_saving < kwit_maxf(route->saving, 0.0f) + WORTH_A_BOOST) {
            continue;
        }
        float gap = track->ribbons[b].strip.stations[0].progress - s->self->lap_progress;
        gap = s->view->outlook->route == b && s->distance < track->ribbons[b].route_join
                  ? kwit_maxf(gap, 0.0f)
              : gap < 0.0f ? gap + lap
                           : gap;
        soonest = gap < sense_laps_left(s) * lap ? kwit_minf(soonest, gap) : soonest;
    }
    return soonest / s->self->top_speed;
}

static inline float sense_branch_risk(const kwit_senses *s) {
    enum {
        SAMPLES = 8
    };
    const kwit_strip *strip = &s->view->world->track->ribbons[s->target->id].strip;
    float risk = 0.0f;
    for (int32_t i = 1; i <= SAMPLES; i++) {
        const kwit_station *station = &strip->stations[i * strip->count / (SAMPLES + 1)];
        float widths = (station->width[KWIT_LEFT] + station->width[KWIT_RIGHT]) / s->self->width;
        bool drop = station->edge[KWIT_LEFT] == KWIT_EDGE_DROP || station->edge[KWIT_RIGHT] == KWIT_EDGE_DROP;
        float here = kwit_rampf(widths, 8.0f, 2.0f) * (drop ? 1.0f : 0.6f);
        risk = kwit_maxf(risk, station->least_speed > 0.0f ? kwit_maxf(here, 0.5f) : here);
    }
    return risk;
}

static inline float sense_branch_name(const kwit_senses *s) {
    const char *name = s->view->world->track->ribbons[s->target->id].name;
    return kwit_category(name ? name : "");
}

static inline float sense_target_detour(const kwit_senses *s) {
    kwit_cursor at = kwit_strip_cursor(s->view->strip, s->distance + s->target->gap);
    return fabsf(s->target->offset - s->view->laid->lanes[KWIT_LANE_RACING][at.index].offset) /
           s->self->width;
}

/* The share of the grip that it takes to get there from the present path, there and then straight again. */
static inline float sense_target_swerve(const kwit_senses *s) {
    const kwit_driver *driver = s->driver;
    kwit_section section = kwit_section_at(s->view, driver->intent.base, s->distance + s->target->gap);
    float miss = fabsf(s->target->offset - kwit_section_offset(&section, driver->lane)) - s->self->width;
    float seconds = kwit_maxf(s->target->gap / s->pace, 0.1f);
    return 4.0f * kwit_maxf(miss, 0.0f) / (seconds * seconds * kwit_grip_at(s->view->vehicle, s->pace));
}

static inline float sense_spot_tag(const kwit_senses *s) {
    return kwit_category(s->view->world->track->spots[s->target->id].tag);
}

static inline float sense_spot_role(const kwit_senses *s) {
    return s->view->world->items[s->view->world->spots[s->target->id].item].role_code;
}

#endif
