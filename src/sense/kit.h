/* Sensors of the items that a racer holds and the hazards that it has noticed. */
#ifndef KWIT_SENSE_KIT_H
#define KWIT_SENSE_KIT_H

#include "perceive/items.h"
#include "sense/sense.h"

static inline const kwit_item *first_item(const kwit_senses *s, kwit_item_test *test) {
    int32_t slot = kwit_first_slot(s->view->world, s->self, test);
    return slot < 0 ? NULL : kwit_item_in(s->view->world, s->self, slot);
}

static inline float sense_item_role(const kwit_senses *s) {
    const kwit_item *item = first_item(s, kwit_item_any);
    return item ? item->role_code : 0.0f;
}

static inline float count_items(const kwit_senses *s, kwit_item_test *test) {
    int count = 0;
    for (int slot = 0; slot < KWIT_ITEM_SLOTS; slot++) {
        const kwit_item *item = kwit_item_in(s->view->world, s->self, slot);
        count += item && test(item);
    }
    return (float)count;
}

static inline float sense_item_count(const kwit_senses *s) {
    return count_items(s, kwit_item_any);
}

static inline float sense_item_boosts(const kwit_senses *s) {
    return count_items(s, kwit_item_boosts);
}

static inline float sense_item_guards(const kwit_senses *s) {
    return count_items(s, kwit_item_guards);
}

static inline float sense_boost_gain(const kwit_senses *s) {
    enum {
        SAMPLES = 5
    };
    const kwit_item *item = first_item(s, kwit_item_boosts);
    if (!item) {
        return 0.0f;
    }
    float top = s->self->top_speed;
    float gain = 0.0f;
    for (int i = 1; i <= SAMPLES; i++) {
        float ahead = item->duration * top * (float)i / SAMPLES;
        const kwit_lane_point *line =
            &s->view->laid
                 ->lanes[KWIT_LANE_RACING][kwit_strip_cursor(s->view->strip, s->distance + ahead).index];
        gain += kwit_minf(line->limit, item->boost * top) - line->speed;
    }
    return gain / (SAMPLES * (item->boost - 1.0f) * top);
}

static inline const kwit_item *slot_item(const kwit_senses *s) {
    return kwit_item_in(s->view->world, s->self, (int32_t)s->target->id);
}

static inline float sense_slot_role(const kwit_senses *s) {
    return slot_item(s)->role_code;
}

static inline float sense_slot_name(const kwit_senses *s) {
    return slot_item(s)->name_code;
}

static inline float sense_slot_charges(const kwit_senses *s) {
    int32_t left = s->self->pose.charges[s->target->id];
    return (float)(left > 0 ? left : slot_item(s)->charges);
}

static inline float sense_slot_held_seconds(const kwit_senses *s) {
    return s->self->held_seconds[s->target->id];
}

/* s until it reaches us, if it homes on us or its course meets ours. */
static inline float seconds_to_hit(const kwit_senses *s, const kwit_sighting *seen) {
    const kwit_motion *motion = &s->view->outlook->motion;
    float closing = kwit_signf(seen->gap) * (motion->along - seen->along);
    if (closing <= 0.0f) {
        return KWIT_NEVER;
    }
    float seconds =
        kwit_maxf(fabsf(seen->gap) - seen->hazard->radius - 0.5f * s->self->length, 0.0f) / closing;
    if (seen->hazard->target == s->self->id) {
        return kwit_minf(seconds, KWIT_NEVER);
    }
    kwit_section section =
        kwit_section_at(s->view, s->driver->intent.base, s->distance + motion->along * seconds);
    float ours = kwit_lerpf(motion->offset + motion->across * seconds,
                            kwit_section_offset(&section, s->driver->lane), kwit_minf(seconds, 1.0f));
    float miss = fabsf(seen->offset + seen->across * seconds - ours);
    return miss < seen->hazard->radius + 0.7f * s->self->width ? kwit_minf(seconds, KWIT_NEVER) : KWIT_NEVER;
}

/* Of the traps and shots ahead (1), behind (-1) or either (0). */
static inline float soonest_threat(const kwit_senses *s, float way) {
    float soonest = KWIT_NEVER;
    for (int32_t i = 0; i < s->sightings->count; i++) {
        const kwit_sighting *seen = &s->sightings->list[i];
        bool hurts = seen->hazard->kind == KWIT_HAZARD_SHOT || seen->hazard->kind == KWIT_HAZARD_TRAP;
        if (hurts && way * seen->gap >= 0.0f) {
            soonest = kwit_minf(soonest, seconds_to_hit(s, seen));
        }
    }
    return soonest;
}

static inline float sense_threat_seconds(const kwit_senses *s) {
    return soonest_threat(s, 0.0f);
}

static inline float sense_threat_behind_seconds(const kwit_senses *s) {
    return soonest_threat(s, -1.0f);
}

static inline float sense_threat_armed_seconds(const kwit_senses *s) {
    const kwit_outlook *outlook = s->view->outlook;
    for (const kwit_neighbour *rival = outlook->neighbours;
         rival < outlook->neighbours + outlook->neighbour_count; rival++) {
        if (rival->same_road && rival->gap > rival->reach_along &&
            kwit_first_slot(s->view->world, kwit_body_of(s->view, rival), kwit_item_shoots_back) >= 0) {
            return (rival->gap - rival->reach_along) / s->pace;
        }
    }
    return KWIT_NEVER;
}

static inline float sense_blocked_seconds(const kwit_senses *s) {
    return kwit_clampf(s->driver->stop_gap / s->pace, 0.0f, KWIT_NEVER);
}

static inline float sense_hazard_kind(const kwit_senses *s) {
    return (float)s->target->hazard->kind;
}

static inline float sense_hazard_ahead(const kwit_senses *s) {
    return s->target->gap > 0.0f;
}

#endif
