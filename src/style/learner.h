/* Laps as the learner keeps them: what the driver did at each of a row of marks along the main road. */
#ifndef KWIT_STYLE_LEARNER_H
#define KWIT_STYLE_LEARNER_H

#include "line/style.h"

typedef struct kwit_mark {
    kwit_v3 position;
    float time;     /* s into the lap */
    float speed;    /* m/s as observed; negative if it was not */
    float offset;   /* m left of the centre */
    bool own;       /* the driver's own doing, on the main road */
    int16_t ribbon; /* that they were placed on */
} kwit_mark;

typedef struct kwit_lap {
    int32_t number;
    int32_t slot; /* of its marks; -1 if it was spoilt as it was driven */
    double start; /* s on the observations' clock */
    float time, distance;
    kwit_lap_verdict seen;    /* from its own samples */
    kwit_lap_verdict verdict; /* and beside the other laps */
} kwit_lap;

/* The last observation that was believed. */
typedef struct kwit_sighting {
    kwit_mark mark;
    double clock;   /* s */
    float progress; /* m since the start of the lap in progress; it falls when the driver goes backwards */
    float pace;     /* m/s along the road, lately; negative at first */
    float interval; /* s since the one before */
} kwit_sighting;

struct kwit_learner {
    kwit_arena arena;
    const kwit_track *track;
    int32_t intervals; /* a lap has one more mark than this */
    float spacing;     /* m between marks */
    kwit_mark *marks;  /* by slot */
    float *usual;      /* m/s by mark; scratch for judging */
    int32_t slot_count, next_slot;
    kwit_lap *laps; /* a ring; the newest is in progress */
    int32_t lap_capacity, oldest, lap_count, laps_seen;
    bool judged;

    kwit_sighting last;
    kwit_place place;
    bool tracking;
    int32_t first_mark, next_mark; /* those that the lap in progress has passed */
    int32_t doubted;               /* observations since `last` */
    bool strayed;                  /* some of them were off the road */

    int64_t observed, on_road;
    double net_progress; /* m */
};

static inline kwit_lap *kwit_learner_lap(const kwit_learner *learner, int32_t index) {
    return &learner->laps[(learner->oldest + index) % learner->lap_capacity];
}

static inline kwit_mark *kwit_lap_marks(const kwit_learner *learner, const kwit_lap *lap) {
    return learner->marks + (size_t)lap->slot * ((size_t)learner->intervals + 1);
}

/* m/s at a mark: as observed, or else from the positions round it. */
float kwit_mark_speed(const kwit_learner *learner, const kwit_mark *marks, int32_t index);

/* Completes the lap in progress if it has all but reached the line. Returns what it is, by its own samples.
 */
kwit_lap_verdict kwit_learner_settle(kwit_learner *learner, kwit_lap *lap);
/* Gives every lap its verdict, and returns how many are clean (laps.c). */
int32_t kwit_learner_judge(kwit_learner *learner);
/* As above; with no clean lap, or no learner, it says why and fails. */
kwit_status kwit_learner_need_laps(kwit_learner *learner, kwit_error *error);

/* The clean laps together, at one station of the main road. */
typedef struct kwit_usual {
    float speed, offset; /* means */
    float speed_spread;  /* m/s */
    float offset_spread; /* m */
    float weight;        /* 0 where the driver was never seen undisturbed */
    bool boosted;        /* the speed is not all their own, though they were not said to be disturbed */
} kwit_usual;

/* Fills count + 1 stations. Returns the mean lap time, or 0 if the laps were too disturbed for it to be the
 * driver's own. */
float kwit_learner_usual(const kwit_learner *learner, kwit_usual *usual);

#endif
