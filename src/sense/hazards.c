/* Sensors of the hazards that a racer has noticed, and of what else threatens it. */
#include "sense/sensors.h"

#include "perceive/items.h"

/* Widths from our centre to a hazard's rim, for it to threaten: half a width and a margin. */
#define THREAT_WIDTHS 0.7f
#define SETTLED_SECONDS 1.0f /* after which we are taken to be on our lane, whatever we are doing now */

/* s until it reaches us, if it homes on us or its course meets ours. */
static float seconds_to_hit(const kwit_senses *s, const kwit_seen_hazard *seen) {
    const kwit_motion *motion = &s->view->perception->motion;
    float closing = kwit_signf(seen->gap) * (motion->along - seen->along);
    if (closing <= 0.0f) {
        return KWIT_NEVER;
    }
    float seconds =
        kwit_maxf(fabsf(seen->gap) - seen->hazard->radius - 0.5f * s->self->length, 0.0f) / closing;
    if (seen->hazard->target == s->self->id) {
        return kwit_minf(seconds, KWIT_NEVER);
    }
    kwit_section section = kwit_section_at(s->view, s->last->base, s->distance + motion->along * seconds);
    float ours =
        kwit_lerpf(motion->offset + motion->across * seconds, kwit_section_offset(&section, s->last->lane),
                   kwit_minf(seconds / SETTLED_SECONDS, 1.0f));
    float miss = fabsf(seen->offset + seen->across * seconds - ours);
    return miss < seen->hazard->radius + THREAT_WIDTHS * s->self->width ? kwit_minf(seconds, KWIT_NEVER)
                                                                        : KWIT_NEVER;
}

/* Of the traps and shots ahead (1), behind (-1) or either (0). */
static float soonest_threat(const kwit_senses *s, float direction) {
    float soonest = KWIT_NEVER;
    for (int32_t i = 0; i < s->view->hazards->count; i++) {
        const kwit_seen_hazard *seen = &s->view->hazards->list[i];
        bool hurts = seen->hazard->kind == KWIT_HAZARD_SHOT || seen->hazard->kind == KWIT_HAZARD_TRAP;
        if (hurts && direction * seen->gap >= 0.0f) {
            soonest = kwit_minf(soonest, seconds_to_hit(s, seen));
        }
    }
    return soonest;
}

float kwit_sense_threat_seconds(const kwit_senses *s) {
    return soonest_threat(s, 0.0f);
}

float kwit_sense_threat_behind_seconds(const kwit_senses *s) {
    return soonest_threat(s, -1.0f);
}

float kwit_sense_threat_armed_seconds(const kwit_senses *s) {
    const kwit_perception *perception = s->view->perception;
    for (const kwit_neighbour *rival = perception->neighbours;
         rival < perception->neighbours + perception->neighbour_count; rival++) {
        if (rival->same_road && rival->gap > rival->reach_along &&
            kwit_first_slot(s->view->world, kwit_body_of(s->view, rival), kwit_item_shoots_back) >= 0) {
            return (rival->gap - rival->reach_along) / s->speed;
        }
    }
    return KWIT_NEVER;
}

float kwit_sense_blocked_seconds(const kwit_senses *s) {
    return kwit_clampf(s->view->perception->blocked_gap / s->speed, 0.0f, KWIT_NEVER);
}

float kwit_sense_hazard_kind(const kwit_senses *s) {
    return (float)s->target->hazard->kind;
}

float kwit_sense_hazard_ahead(const kwit_senses *s) {
    return s->target->gap > 0.0f;
}
