/* Sensors of other racers. */
#include "sense/sensors.h"

#include "perceive/forecast.h"
#include "perceive/items.h"
#include "perceive/neighbours.h"
#include "perceive/rival_path.h"

#define ROOM_SECONDS 0.4f /* room is measured where the rival will be after this long */
/* The distance along the road within which a third racer narrows the room beside a rival. */
#define ABREAST_REACHES 1.5f
#define ATTACKING_LINES 0.5f /* of the lane of a pass, from which a racer that we watch has made its move */
#define KEEPING_UP 0.01f     /* share of our speed by which it may be dropping back meanwhile */
#define FORECAST_GAP_SECONDS 1.5f /* a rival further off than this is taken to keep its lead */

static const kwit_body *rival_body(const kwit_senses *s) {
    return kwit_body_of(s->view, s->target->rival);
}

static float rival_between(const kwit_senses *s) {
    return kwit_maxf(kwit_gap_between(s->target->rival), 0.0f);
}

static float rival_closing(const kwit_senses *s) {
    return kwit_closing_speed(s->view, s->target->rival);
}

float kwit_sense_rival_gap_seconds(const kwit_senses *s) {
    return rival_between(s) / (s->target->gap > 0.0f ? s->speed : kwit_maxf(s->target->along, s->speed));
}

float kwit_sense_rival_lead(const kwit_senses *s) {
    return s->target->gap / s->self->length;
}

float kwit_sense_rival_closing_speed(const kwit_senses *s) {
    return rival_closing(s) / s->self->length;
}

float kwit_sense_rival_catch_seconds(const kwit_senses *s) {
    float closing = rival_closing(s);
    return closing > 0.0f ? kwit_minf(rival_between(s) / closing, KWIT_NEVER) : KWIT_NEVER;
}

float kwit_sense_rival_slowness(const kwit_senses *s) {
    return kwit_slowness(s->view, s->target->rival, s->last->pace);
}

static float lead_if(const kwit_senses *s, float side) {
    kwit_forecasts *known = s->forecasts;
    if (fabsf(s->target->gap) > FORECAST_GAP_SECONDS * s->speed) {
        return kwit_sense_rival_lead(s);
    }
    if (!known->has_target) {
        float passing = kwit_abreast_lane(s->view);
        float lanes[] = {kwit_rival_lane(s->view, s->target->rival), -passing, 0.0f, passing};
        kwit_point_mass self = kwit_forecast_self(s->view, s->last->pace);
        kwit_point_mass masses[] = {kwit_forecast_rival(s->view, s->target->rival), self, self, self};
        kwit_forecast_run(s->view, masses, lanes, known->has_own ? 1 : 4);
        known->target_reach = masses[0].at;
        for (int i = 0; i < 3 && !known->has_own; i++) {
            known->own_reaches[i] = masses[1 + i].at;
        }
        known->has_target = known->has_own = true;
    }
    return (known->target_reach - known->own_reaches[(int)side + 1]) / s->self->length;
}

/* Own widths between the rival's flank and the edge on `side`, or another racer that fills that gap. */
static float room_beside(const kwit_senses *s, float side) {
    const kwit_neighbour *rival = s->target->rival;
    const kwit_perception *perception = s->view->perception;
    float offset = side * kwit_predict_offset(s->view, rival, ROOM_SECONDS);
    const kwit_station *station =
        kwit_station_at(s->view, s->distance + rival->gap + ROOM_SECONDS * rival->along);
    float room = station->width[side > 0.0f ? KWIT_LEFT : KWIT_RIGHT] - offset;
    for (const kwit_neighbour *other = perception->neighbours;
         other < perception->neighbours + perception->neighbour_count; other++) {
        float beyond = side * (other->offset - rival->offset) - 0.5f * kwit_body_of(s->view, other)->width;
        if (other->same_road && other->gap > 0.0f && beyond > 0.0f &&
            fabsf(other->gap - rival->gap) < ABREAST_REACHES * rival->reach_along) {
            /* There may still be a way round the two of them. */
            room = kwit_maxf(kwit_minf(room, beyond), room - beyond - kwit_body_of(s->view, other)->width);
        }
    }
    return kwit_maxf(room - 0.5f * rival_body(s)->width, 0.0f) / s->self->width;
}

static float inside_for(const kwit_senses *s) {
    return kwit_inside_side(s->view, s->distance + s->target->gap);
}

float kwit_sense_rival_room_inside(const kwit_senses *s) {
    return room_beside(s, inside_for(s));
}

float kwit_sense_rival_room_outside(const kwit_senses *s) {
    return room_beside(s, -inside_for(s));
}

static float our_side(const kwit_senses *s) {

    bool chosen = s->last->pass_side != 0.0f && s->last->pass_target == s->target->id;
    return kwit_signf(chosen ? s->last->pass_side : kwit_offset_from(s->view, s->target->rival));
}

float kwit_sense_rival_room_ours(const kwit_senses *s) {
    return room_beside(s, our_side(s));
}

float kwit_sense_rival_lead_soon(const kwit_senses *s) {
    return lead_if(s, 0.0f);
}

float kwit_sense_rival_lead_if_inside(const kwit_senses *s) {
    return lead_if(s, inside_for(s));
}

float kwit_sense_rival_lead_if_outside(const kwit_senses *s) {
    return lead_if(s, -inside_for(s));
}

float kwit_sense_rival_lead_if_ours(const kwit_senses *s) {
    return lead_if(s, our_side(s));
}

float kwit_sense_rival_inside_cover(const kwit_senses *s) {
    return inside_for(s) * kwit_rival_lane(s->view, s->target->rival) / kwit_abreast_lane(s->view);
}

float kwit_sense_rival_is_attacking(const kwit_senses *s) {
    const kwit_neighbour *rival = s->target->rival;
    if (kwit_shows_its_plan(rival_body(s))) {
        return rival_body(s)->attacks == s->self->id;
    }
    float lines = fabsf(kwit_rival_lane(s->view, rival)) / kwit_abreast_lane(s->view);
    return rival->gap < 0.0f && lines > ATTACKING_LINES && rival_closing(s) > -KEEPING_UP * s->speed;
}

float kwit_sense_rival_laps_us(const kwit_senses *s) {
    double lead = rival_body(s)->laps.progress - s->self->laps.progress;
    return lead >= 0.5 * kwit_main_strip(s->view->world)->length;
}

float kwit_sense_rival_inside_us(const kwit_senses *s) {
    return -inside_for(s) * kwit_offset_from(s->view, s->target->rival) / s->self->width;
}

float kwit_sense_rival_apart(const kwit_senses *s) {
    return fabsf(s->target->offset - s->view->perception->motion.offset) / s->self->width;
}

float kwit_sense_rival_alongside(const kwit_senses *s) {
    return rival_between(s) == 0.0f;
}

float kwit_sense_rival_is_player(const kwit_senses *s) {
    return kwit_counts_as_player(rival_body(s));
}

float kwit_sense_rival_is_team_mate(const kwit_senses *s) {
    return kwit_are_team_mates(s->self, rival_body(s));
}

float kwit_sense_rival_team_rank(const kwit_senses *s) {
    return (float)rival_body(s)->team_rank;
}

float kwit_sense_rival_name(const kwit_senses *s) {
    return rival_body(s)->name_code;
}

float kwit_sense_rival_place(const kwit_senses *s) {
    return (float)rival_body(s)->rank;
}

float kwit_sense_rival_race_lead(const kwit_senses *s) {
    return (float)(rival_body(s)->laps.progress - s->self->laps.progress) / s->self->top_speed;
}

float kwit_sense_rival_finished(const kwit_senses *s) {
    return rival_body(s)->laps.finished;
}

float kwit_sense_rival_immune(const kwit_senses *s) {
    return (rival_body(s)->pose.condition & KWIT_IMMUNE) != 0;
}

float kwit_sense_rival_stunned(const kwit_senses *s) {
    return (rival_body(s)->pose.condition & KWIT_STUNNED) != 0;
}

float kwit_sense_rival_armed(const kwit_senses *s) {
    return kwit_first_slot(s->view->world, rival_body(s), kwit_item_shoots_ahead) >= 0;
}

float kwit_sense_rival_same_lap(const kwit_senses *s) {
    return fabs(rival_body(s)->laps.progress - s->self->laps.progress) <
           0.5 * kwit_main_strip(s->view->world)->length;
}

float kwit_sense_rival_hit_chance(const kwit_senses *s) {
    return kwit_best_shot(s->view, s->target->rival).chance;
}

float kwit_sense_rival_raw_hit_chance(const kwit_senses *s) {
    return kwit_likeliest_shot(s->view, s->target->rival).chance;
}

float kwit_sense_rival_team_mate_risk(const kwit_senses *s) {
    int32_t slot = kwit_likeliest_shot(s->view, s->target->rival).slot;
    return slot < 0 ? 0.0f : kwit_team_risk(s->view, slot, s->target->rival);
}

float kwit_sense_rival_likeliest_item(const kwit_senses *s) {
    int32_t slot = kwit_likeliest_shot(s->view, s->target->rival).slot;
    return slot < 0 ? 0.0f : kwit_item_in(s->view->world, s->self, slot)->name_code;
}
