/* Sensors of what looking ahead expects. The search runs when the first of them is read. */
#ifndef KWIT_SENSE_AHEAD_H
#define KWIT_SENSE_AHEAD_H

#include "drive/control/wheel.h"
#include "sense/road.h"

static inline const kwit_foresight *foreseen(const kwit_senses *s) {
    if (!s->notes->looked_ahead) {
        const kwit_driver *driver = s->driver;
        const kwit_temper *temper = &driver->temper;
        kwit_foresight_terms terms = {
            .premises = {driver->intent.pace * driver->skill, temper->tow_gain,
                         temper->tow_lengths * s->self->length},
            .stakes = {temper->place_seconds, temper->item_seconds, temper->hit_seconds},
            .lane = driver->lane,
            .closing_rate = kwit_wheel_closing_rate(s->view),
            .rollouts = (int32_t)kwit_clampf(temper->rollouts, 0.0f, 64.0f),
        };
        kwit_foresight_advance(s->view, s->sightings, s->notes->foresight, &terms);
        s->notes->looked_ahead = true;
    }
    return s->notes->foresight;
}

static inline float in_buckets(const kwit_senses *s, float gain) {
    float bucket = s->driver->temper.gain_bucket;
    return bucket > 0.0f ? bucket * floorf(gain / bucket + 0.5f) : gain;
}

static inline float gain_of(const kwit_senses *s, kwit_macro macro) {
    return in_buckets(s, foreseen(s)->gains[macro]);
}

static inline float sense_ahead_left(const kwit_senses *s) {
    return gain_of(s, KWIT_MACRO_LEFT);
}

static inline float sense_ahead_right(const kwit_senses *s) {
    return gain_of(s, KWIT_MACRO_RIGHT);
}

static inline float sense_ahead_left_lane(const kwit_senses *s) {
    return foreseen(s)->plans[KWIT_MACRO_LEFT].lane;
}

static inline float sense_ahead_right_lane(const kwit_senses *s) {
    return -foreseen(s)->plans[KWIT_MACRO_RIGHT].lane;
}

static inline float sense_ahead_cover(const kwit_senses *s) {
    return gain_of(s, KWIT_MACRO_COVER);
}

static inline float sense_ahead_boost(const kwit_senses *s) {
    return gain_of(s, KWIT_MACRO_BOOST);
}

static inline float sense_branch_gain(const kwit_senses *s) {
    return in_buckets(s, sense_branch_saving(s) + foreseen(s)->gains[KWIT_MACRO_CLEAR]);
}

#endif
