/* Sensors of the racer itself and its standing. The table in vocabulary.c says what each means. */
#ifndef KWIT_SENSE_SELF_H
#define KWIT_SENSE_SELF_H

#include "drive/recover/recover.h"
#include "sense/sense.h"

static inline float sense_speed(const kwit_senses *s) {
    return s->self->speed / s->self->top_speed;
}

static inline float sense_on_grid(const kwit_senses *s) {
    return (s->self->pose.condition & KWIT_ON_GRID) != 0;
}

static inline float sense_stunned(const kwit_senses *s) {
    return (s->self->pose.condition & KWIT_STUNNED) != 0;
}

static inline float sense_airborne(const kwit_senses *s) {
    return (s->self->pose.condition & KWIT_AIRBORNE) != 0;
}

static inline float sense_in_control(const kwit_senses *s) {
    return !(s->self->pose.condition & KWIT_HELPLESS);
}

static inline float sense_immune(const kwit_senses *s) {
    return (s->self->pose.condition & KWIT_IMMUNE) != 0;
}

static inline float sense_touching(const kwit_senses *s) {
    return (s->self->pose.condition & KWIT_TOUCHING) != 0;
}

static inline float sense_speed_factor(const kwit_senses *s) {
    return s->self->pose.speed_factor;
}

static inline float sense_off_road(const kwit_senses *s) {
    return kwit_maxf(s->self->off_road, 0.0f) / s->self->length;
}

static inline float sense_fallen(const kwit_senses *s) {
    return kwit_maxf(-s->self->place.height, 0.0f) / s->self->length;
}

static inline float sense_offset(const kwit_senses *s) {
    float offset = s->view->outlook->motion.offset;
    float width = kwit_station_at(s->view, s->distance)->width[offset > 0.0f ? KWIT_LEFT : KWIT_RIGHT];
    return -offset / kwit_maxf(width, s->self->width);
}

static inline float sense_heading_error(const kwit_senses *s) {
    const kwit_motion *motion = &s->view->outlook->motion;
    return kwit_atan2f(fabsf(motion->nose_across), motion->nose_along) / KWIT_DEGREE;
}

static inline float sense_room_to_turn(const kwit_senses *s) {
    return kwit_clampf(kwit_room_to_turn(s->view) / s->self->length, -99.0f, 99.0f);
}

static inline float sense_wrong_way_seconds(const kwit_senses *s) {
    return s->driver->headway.wrong_way_seconds;
}

static inline float sense_stuck_seconds(const kwit_senses *s) {
    return s->driver->headway.stuck_seconds;
}

static inline float sense_lost_seconds(const kwit_senses *s) {
    return s->driver->headway.lost_seconds;
}

static inline float sense_skill(const kwit_senses *s) {
    return s->driver->skill;
}

static inline float sense_can_warp(const kwit_senses *s) {
    return s->view->world->can_warp;
}

static inline float sense_place(const kwit_senses *s) {
    return (float)s->self->rank;
}

static inline float sense_place_share(const kwit_senses *s) {
    return (float)(s->self->rank - 1) / (float)kwit_maxi(s->view->world->state->racer_count - 1, 1);
}

static inline float sense_leader_seconds(const kwit_senses *s) {
    const kwit_world *world = s->view->world;
    double lead = world->bodies[world->ranking[0].slot].laps.progress - s->self->laps.progress;
    return kwit_maxf((float)lead, 0.0f) / s->self->top_speed;
}

static inline float sense_race_seconds(const kwit_senses *s) {
    return (float)s->self->laps.time;
}

static inline float sense_laps_left(const kwit_senses *s) {
    const kwit_strip *main = kwit_main_strip(s->view->world);
    int32_t laps = main->closed ? s->view->world->laps : 1;
    return laps == 0 ? KWIT_NEVER : kwit_maxf((float)(laps - s->self->laps.progress / main->length), 0.0f);
}

static inline float sense_finished(const kwit_senses *s) {
    return s->self->laps.finished;
}

#endif
