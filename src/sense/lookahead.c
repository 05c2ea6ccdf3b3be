/* Sensors of what looking ahead expects. */
#include "sense/sensors.h"

static const kwit_lookahead *found(const kwit_senses *s) {
    return &s->view->perception->lookahead;
}

static float in_buckets(const kwit_senses *s, float gain) {
    float bucket = s->view->settings->gain_bucket;
    return bucket > 0.0f ? bucket * floorf(gain / bucket + 0.5f) : gain;
}

static float gain_of(const kwit_senses *s, kwit_macro macro) {
    return in_buckets(s, found(s)->gains[macro]);
}

float kwit_sense_ahead_left(const kwit_senses *s) {
    return gain_of(s, KWIT_MACRO_LEFT);
}

float kwit_sense_ahead_right(const kwit_senses *s) {
    return gain_of(s, KWIT_MACRO_RIGHT);
}

float kwit_sense_ahead_left_lane(const kwit_senses *s) {
    return found(s)->plans[KWIT_MACRO_LEFT].lane;
}

float kwit_sense_ahead_right_lane(const kwit_senses *s) {
    return -found(s)->plans[KWIT_MACRO_RIGHT].lane;
}

float kwit_sense_ahead_cover(const kwit_senses *s) {
    return gain_of(s, KWIT_MACRO_COVER);
}

float kwit_sense_ahead_boost(const kwit_senses *s) {
    return gain_of(s, KWIT_MACRO_BOOST);
}

float kwit_sense_branch_gain(const kwit_senses *s) {
    return in_buckets(s, kwit_sense_branch_saving(s) + found(s)->gains[KWIT_MACRO_CLEAR]);
}
