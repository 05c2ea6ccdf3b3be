/* Sensors of other racers. */
#ifndef KWIT_SENSE_RIVALS_H
#define KWIT_SENSE_RIVALS_H

#include "perceive/forecast.h"
#include "perceive/items.h"
#include "sense/sense.h"

#define ROOM_SECONDS 0.4f /* room is measured where the rival will be after this long */
#define PASSING_LANE 0.45f
#define FORECAST_GAP_SECONDS 1.5f /* a rival further off than this is taken to keep its lead */

static inline const kwit_body *rival_body(const kwit_senses *s) {
    return kwit_body_of(s->view, s->target->rival);
}

static inline float rival_between(const kwit_senses *s) {
    return kwit_maxf(fabsf(s->target->gap) - s->target->rival->reach_along, 0.0f);
}

static inline float rival_closing(const kwit_senses *s) {
    return kwit_signf(s->target->gap) * (s->view->outlook->motion.along - s->target->along);
}

static inline float sense_rival_gap_seconds(const kwit_senses *s) {
    return rival_between(s) / (s->target->gap > 0.0f ? s->pace : kwit_maxf(s->target->along, s->pace));
}

static inline float sense_rival_lead(const kwit_senses *s) {
    return s->target->gap / s->self->length;
}

static inline float sense_rival_closing_speed(const kwit_senses *s) {
    return rival_closing(s) / s->self->length;
}

static inline float sense_rival_catch_seconds(const kwit_senses *s) {
    float closing = rival_closing(s);
    return closing > 0.0f ? kwit_minf(rival_between(s) / closing, KWIT_NEVER) : KWIT_NEVER;
}

static inline float sense_rival_slowness(const kwit_senses *s) {
    return kwit_slowness(s->view, s->target->rival, s->driver->intent.pace * s->driver->skill);
}

static inline float lead_if(const kwit_senses *s, float side) {
    kwit_notes *notes = s->notes;
    if (fabsf(s->target->gap) > FORECAST_GAP_SECONDS * s->pace) {
        return sense_rival_lead(s);
    }
    if (!notes->knows_target) {
        static const float lanes[] = {0.0f, -PASSING_LANE, 0.0f, PASSING_LANE};
        kwit_runner self = kwit_runner_self(s->view, s->driver->intent.pace * s->driver->skill);
        kwit_runner runners[] = {kwit_runner_rival(s->view, s->target->rival), self, self, self};
        kwit_runners_run(s->view, runners, lanes, notes->knows_own ? 1 : 4);
        notes->target_reach = runners[0].at;
        for (int i = 0; i < 3 && !notes->knows_own; i++) {
            notes->own_reaches[i] = runners[1 + i].at;
        }
        notes->knows_target = notes->knows_own = true;
    }
    return (notes->target_reach - notes->own_reaches[(int)side + 1]) / s->self->length;
}

/* Own widths between the rival's flank and the edge on `side`, or another racer that fills that gap. */
static inline float room_beside(const kwit_senses *s, float side) {
    const kwit_neighbour *rival = s->target->rival;
    const kwit_outlook *outlook = s->view->outlook;
    float offset = side * kwit_predict_offset(s->view, rival, ROOM_SECONDS);
    const kwit_station *station =
        kwit_station_at(s->view, s->distance + rival->gap + ROOM_SECONDS * rival->along);
    float room = station->width[side > 0.0f ? KWIT_LEFT : KWIT_RIGHT] - offset;
    for (const kwit_neighbour *other = outlook->neighbours;
         other < outlook->neighbours + outlook->neighbour_count; other++) {
        float beyond = side * (other->offset - rival->offset) - 0.5f * kwit_body_of(s->view, other)->width;
        if (other->same_road && other->gap > 0.0f && beyond > 0.0f &&
            fabsf(other->gap - rival->gap) < 1.5f * rival->reach_along) {
            /* There may still be a way round the two of them. */
            room = kwit_maxf(kwit_minf(room, beyond), room - beyond - kwit_body_of(s->view, other)->width);
        }
    }
    return kwit_maxf(room - 0.5f * rival_body(s)->width, 0.0f) / s->self->width;
}

static inline float inside_for(const kwit_senses *s) {
    return kwit_inside_side(s->view, s->distance + s->target->gap);
}

static inline float sense_rival_room_inside(const kwit_senses *s) {
    return room_beside(s, inside_for(s));
}

static inline float sense_rival_room_outside(const kwit_senses *s) {
    return room_beside(s, -inside_for(s));
}

static inline float our_side(const kwit_senses *s) {
    const kwit_intent *intent = &s->driver->intent;
    bool chosen = intent->pass_side != 0.0f && intent->pass_target == s->target->id;
    return chosen ? intent->pass_side : kwit_signf(s->view->outlook->motion.offset - s->target->offset);
}

static inline float sense_rival_room_ours(const kwit_senses *s) {
    return room_beside(s, our_side(s));
}

static inline float sense_rival_lead_soon(const kwit_senses *s) {
    return lead_if(s, 0.0f);
}

static inline float sense_rival_lead_if_inside(const kwit_senses *s) {
    return lead_if(s, inside_for(s));
}

static inline float sense_rival_lead_if_outside(const kwit_senses *s) {
    return lead_if(s, -inside_for(s));
}

static inline float sense_rival_lead_if_ours(const kwit_senses *s) {
    return lead_if(s, our_side(s));
}

static inline float sense_rival_inside_us(const kwit_senses *s) {
    return inside_for(s) * (s->target->offset - s->view->outlook->motion.offset) / s->self->width;
}

static inline float sense_rival_apart(const kwit_senses *s) {
    return fabsf(s->target->offset - s->view->outlook->motion.offset) / s->self->width;
}

static inline float sense_rival_alongside(const kwit_senses *s) {
    return rival_between(s) == 0.0f;
}

static inline float sense_rival_is_player(const kwit_senses *s) {
    return rival_body(s)->player;
}

static inline float sense_rival_is_team_mate(const kwit_senses *s) {
    return s->self->team != 0 && rival_body(s)->team == s->self->team;
}

static inline float sense_rival_immune(const kwit_senses *s) {
    return (rival_body(s)->pose.condition & KWIT_IMMUNE) != 0;
}

static inline float sense_rival_stunned(const kwit_senses *s) {
    return (rival_body(s)->pose.condition & KWIT_STUNNED) != 0;
}

static inline float sense_rival_armed(const kwit_senses *s) {
    return kwit_first_slot(s->view->world, rival_body(s), kwit_item_shoots_ahead) >= 0;
}

static inline float sense_rival_same_lap(const kwit_senses *s) {
    return fabs(rival_body(s)->laps.progress - s->self->laps.progress) <
           0.5 * kwit_main_strip(s->view->world)->length;
}

static inline float sense_rival_hit_chance(const kwit_senses *s) {
    return kwit_best_shot(s->view, s->target->rival, s->driver->temper.reaction).chance;
}

#endif
