/* How quickly a driver closes on a lane. Control steers by these gains, and forecasts count on them. */
#ifndef KWIT_PERCEIVE_LANE_CHANGE_H
#define KWIT_PERCEIVE_LANE_CHANGE_H

#include "perceive/view.h"

#define KWIT_COURSE_GAIN 6.0f    /* 1/s: rate of turn for each radian of course error */
#define KWIT_COURSE_LENGTHS 1.0f /* at low speed the course is mended over this distance instead */
#define KWIT_OFFSET_GAIN 1.6f    /* 1/s: sideways speed for each metre of offset */
#define KWIT_AGILITY 0.42f       /* and at most this times the root of grip over width, for a large vehicle */
#define KWIT_CLOSING_SHARE 0.85f /* of the ideal rate, since the steering has limits and lag */

/* The share of the gains that applies: 1 at speed, and less where they would act within a vehicle length. */
static inline float kwit_gain_share(const kwit_view *view, float speed) {
    return kwit_minf(speed / (KWIT_COURSE_GAIN * KWIT_COURSE_LENGTHS * view->self->length), 1.0f);
}

/* 1/s */
static inline float kwit_offset_gain(const kwit_view *view) {
    float agility = KWIT_AGILITY * sqrtf(view->line->vehicle.grip.value[0] / view->self->width);
    return kwit_minf(KWIT_OFFSET_GAIN, agility) * view->settings->steering_gain;
}

/* 1/s: the natural frequency with which an offset from the lane dies away. */
static inline float kwit_closing_rate(const kwit_view *view) {
    return KWIT_CLOSING_SHARE * sqrtf(KWIT_COURSE_GAIN * kwit_offset_gain(view)) *
           kwit_gain_share(view, kwit_road_speed(view));
}

#endif
