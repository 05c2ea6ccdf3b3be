/* Where a rival is going across the road. */
#ifndef KWIT_PERCEIVE_RIVAL_PATH_H
#define KWIT_PERCEIVE_RIVAL_PATH_H

#include "perceive/lanes.h"

/* The path that a rival seems to be on, from its place and its motion alone. */
typedef struct kwit_rival_path {
    kwit_lane base;
    float lane;          /* counted from that line */
    float stray;         /* m to the left of that lane */
    float drift;         /* m/s with which that is changing */
    float drift_seconds; /* for which it is taken to go on */
    float offset;        /* m, now */
} kwit_rival_path;

kwit_rival_path kwit_watch_rival(const kwit_view *view, const kwit_neighbour *rival);
/* Its offset after `seconds`, when it has come to `section`, which has the path's base. */
float kwit_rival_offset_in(const kwit_rival_path *path, const kwit_section *section, float seconds);
/* Both steps, for a single look. */
float kwit_predict_offset(const kwit_view *view, const kwit_neighbour *rival, float seconds);

/* The lane that it is making for: as a bot shows it, or else as its path suggests. */
float kwit_rival_lane(const kwit_view *view, const kwit_neighbour *rival);

#endif
