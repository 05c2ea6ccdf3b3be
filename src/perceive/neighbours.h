/* The racers round a driver. */
#ifndef KWIT_PERCEIVE_NEIGHBOURS_H
#define KWIT_PERCEIVE_NEIGHBOURS_H

#include "perceive/view.h"

#define KWIT_LEVEL_LENGTHS 0.15f /* from nose to tail, within which two racers overlap */
#define KWIT_BESIDE_SHARE 0.6f   /* of the distance at contact, beyond which one is not in the other's line */
#define KWIT_OBSTACLE_CLOSING 0.4f /* share of our top speed by which an obstacle is slower than we are */

/* Picks them afresh. */
void kwit_neighbours_gather(const kwit_view *view, kwit_perception *perception);
/* Measures the close ones again. */
void kwit_neighbours_refresh(const kwit_view *view, kwit_perception *perception);
/* Updates each one's `form`, `dt` seconds after the last time. */
void kwit_neighbours_watch_form(const kwit_view *view, kwit_perception *perception, float dt);

/* Any other racer, however far off, as if it were a neighbour. */
kwit_neighbour kwit_measure_racer(const kwit_view *view, int32_t slot);
/* NULL if that racer is no neighbour. */
const kwit_neighbour *kwit_find_neighbour(const kwit_view *view, uint32_t id);

/* m from our nose to its tail, or from its nose to our tail; negative when we overlap. */
static inline float kwit_gap_between(const kwit_neighbour *neighbour) {
    return fabsf(neighbour->gap) - neighbour->reach_along;
}

/* m from its centre to ours, to the left. */
static inline float kwit_offset_from(const kwit_view *view, const kwit_neighbour *neighbour) {
    return view->perception->motion.offset - neighbour->offset + neighbour->skew;
}

/* m/s to the left at which we would keep that distance. */
static inline float kwit_matching_across(const kwit_view *view, const kwit_neighbour *neighbour) {
    return neighbour->across + neighbour->slope * (view->perception->motion.along - neighbour->along);
}

/* m/s at which the gap shrinks. */
static inline float kwit_closing_speed(const kwit_view *view, const kwit_neighbour *neighbour) {
    return kwit_signf(neighbour->gap) * (view->perception->motion.along - neighbour->along);
}

/* Whether it is so much slower that it must be missed, and not raced. */
static inline bool kwit_is_obstacle(const kwit_view *view, const kwit_neighbour *neighbour) {
    return view->perception->motion.along - neighbour->along >
           KWIT_OBSTACLE_CLOSING * view->vehicle->top_speed;
}

/* Whether it is at our side, rather than at our nose or tail or further off. */
static inline bool kwit_is_level(const kwit_view *view, const kwit_neighbour *neighbour) {
    if (!(kwit_gap_between(neighbour) < KWIT_LEVEL_LENGTHS * view->self->length)) {
        return false;
    }
    return fabsf(kwit_offset_from(view, neighbour)) > KWIT_BESIDE_SHARE * neighbour->reach_across ||
           fabsf(neighbour->gap) < KWIT_BESIDE_SHARE * neighbour->reach_along;
}

/* 1 if we are on its left, otherwise -1. Two racers in one spot part by their ids. */
static inline float kwit_side_of(const kwit_view *view, const kwit_neighbour *neighbour) {
    float apart = kwit_offset_from(view, neighbour);
    bool left = apart == 0.0f ? view->self->id < neighbour->id : apart > 0.0f;
    return left ? 1.0f : -1.0f;
}

#endif
