/* Sensors of the racer itself and its standing. */
#include "sense/sensors.h"

#include "perceive/setbacks.h"
#include "perceive/trouble.h"
#include "world/rolling_start.h"

float kwit_sense_speed(const kwit_senses *s) {
    /* A craft that turns by sliding is not slow because its nose points across its course. */
    float speed = kwit_lerpf(s->self->speed, s->view->perception->motion.along,
                             s->self->speed > 0.0f ? s->view->vehicle->thrust : 0.0f);
    return speed / s->self->top_speed;
}

float kwit_sense_on_grid(const kwit_senses *s) {
    return (s->self->pose.condition & KWIT_ON_GRID) != 0;
}

float kwit_sense_stunned(const kwit_senses *s) {
    return (s->self->pose.condition & KWIT_STUNNED) != 0;
}

float kwit_sense_airborne(const kwit_senses *s) {
    return (s->self->pose.condition & KWIT_AIRBORNE) != 0;
}

float kwit_sense_in_control(const kwit_senses *s) {
    return !(s->self->pose.condition & KWIT_HELPLESS);
}

float kwit_sense_immune(const kwit_senses *s) {
    return (s->self->pose.condition & KWIT_IMMUNE) != 0;
}

float kwit_sense_touching(const kwit_senses *s) {
    return (s->self->pose.condition & KWIT_TOUCHING) != 0;
}

float kwit_sense_speed_factor(const kwit_senses *s) {
    return s->self->pose.speed_factor;
}

float kwit_sense_off_road(const kwit_senses *s) {
    return kwit_maxf(s->self->off_road, 0.0f) / s->self->length;
}

float kwit_sense_fallen(const kwit_senses *s) {
    return kwit_maxf(-s->self->place.height, 0.0f) / s->self->length;
}

float kwit_sense_fallen_seconds(const kwit_senses *s) {
    return kwit_minf(s->view->perception->progress.fallen_seconds, KWIT_NEVER);
}

float kwit_sense_beached_seconds(const kwit_senses *s) {
    return kwit_is_beached(s->self) ? kwit_minf(s->self->perched_seconds, KWIT_NEVER) : 0.0f;
}

float kwit_sense_offset(const kwit_senses *s) {
    float offset = s->view->perception->motion.offset;
    float width = kwit_station_at(s->view, s->distance)->width[offset > 0.0f ? KWIT_LEFT : KWIT_RIGHT];
    return -offset / kwit_maxf(width, s->self->width);
}

float kwit_sense_heading_error(const kwit_senses *s) {
    const kwit_motion *motion = &s->view->perception->motion;
    /* While it makes way, a craft that turns by sliding points far into the bend on purpose. */
    const float making_way = 0.2f; /* of the top speed */
    const float meant = 0.4f;      /* share of the angle */
    float excused = motion->along > making_way * s->self->top_speed ? meant * s->view->vehicle->thrust : 0.0f;
    return (1.0f - excused) * kwit_atan2f(fabsf(motion->nose_across), motion->nose_along) / KWIT_DEGREE;
}

float kwit_sense_slip_angle(const kwit_senses *s) {
    const kwit_motion *m = &s->view->perception->motion;
    if (v3_length(s->self->pose.velocity) < KWIT_STOPPED_SHARE * kwit_manoeuvring_scale(s->view)) {
        return 0.0f;
    }
    float aside = m->along * m->nose_across - m->across * m->nose_along;
    return kwit_atan2f(fabsf(aside), m->along * m->nose_along + m->across * m->nose_across) / KWIT_DEGREE;
}

float kwit_sense_room_to_turn(const kwit_senses *s) {
    return kwit_clampf(kwit_room_to_turn(s->view) / s->self->length, -KWIT_NEVER, KWIT_NEVER);
}

float kwit_sense_wrong_way_seconds(const kwit_senses *s) {
    return s->view->perception->progress.wrong_way_seconds;
}

float kwit_sense_stuck_seconds(const kwit_senses *s) {
    return s->view->perception->progress.stuck_seconds;
}

float kwit_sense_lost_seconds(const kwit_senses *s) {
    return s->view->perception->progress.lost_seconds;
}

float kwit_sense_skill(const kwit_senses *s) {
    return s->last->skill;
}

float kwit_sense_can_warp(const kwit_senses *s) {
    return s->view->world->rules.can_warp;
}

float kwit_sense_warp_saving(const kwit_senses *s) {
    float cost = s->view->world->rules.warp_seconds;
    return cost > 0.0f ? kwit_clampf(kwit_seconds_to_get_going(s->view) - cost, -KWIT_NEVER, KWIT_NEVER)
                       : -KWIT_NEVER;
}

float kwit_sense_setback_seconds(const kwit_senses *s) {
    float gap;
    return kwit_next_failure(s->view, &gap) ? kwit_minf(gap / s->speed, KWIT_NEVER) : KWIT_NEVER;
}

float kwit_sense_setback_count(const kwit_senses *s) {
    float gap;
    const kwit_failure *failure = kwit_next_failure(s->view, &gap);
    return failure ? (float)failure->count : 0.0f;
}

float kwit_sense_place(const kwit_senses *s) {
    return (float)s->self->rank;
}

float kwit_sense_place_share(const kwit_senses *s) {
    return (float)(s->self->rank - 1) / (float)kwit_maxi(s->view->world->state->racer_count - 1, 1);
}

float kwit_sense_team_rank(const kwit_senses *s) {
    return (float)s->self->team_rank;
}

float kwit_sense_leader_seconds(const kwit_senses *s) {
    const kwit_world *world = s->view->world;
    double lead = world->bodies[world->ranking[0].slot].laps.progress - s->self->laps.progress;
    return kwit_maxf((float)lead, 0.0f) / s->self->top_speed;
}

float kwit_sense_race_seconds(const kwit_senses *s) {
    return (float)s->self->laps.time;
}

float kwit_sense_laps_left(const kwit_senses *s) {
    const kwit_strip *main = kwit_main_strip(s->view->world);
    int32_t laps = main->closed ? s->view->world->laps : 1;
    return laps == 0 ? KWIT_NEVER : kwit_maxf((float)(laps - s->self->laps.progress / main->length), 0.0f);
}

float kwit_sense_finished(const kwit_senses *s) {
    return s->self->laps.finished;
}

float kwit_sense_race_is_stage(const kwit_senses *s) {
    return !kwit_main_strip(s->view->world)->closed;
}

float kwit_sense_rolling(const kwit_senses *s) {
    return kwit_is_rolling(s->view->world);
}

float kwit_sense_rolling_seconds(const kwit_senses *s) {
    const kwit_world *world = s->view->world;
    if (!kwit_is_rolling(world)) {
        return KWIT_NEVER;
    }
    float distance = kwit_rolling_distance_left(world, &world->bodies[world->ranking[0].slot]);
    return kwit_clampf(distance / world->state->rolling.pace_speed, 0.0f, KWIT_NEVER);
}
