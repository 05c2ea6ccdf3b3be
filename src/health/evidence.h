/* What the health report remembers of one racer. Nothing here is saved, hashed or read by a driver.
 * Sums fade as new evidence arrives, so a fault that has been mended is soon forgotten. */
#ifndef KWIT_HEALTH_EVIDENCE_H
#define KWIT_HEALTH_EVIDENCE_H

#include "base/vec.h"

enum {
    KWIT_KEPT_WALLS = 3,
    KWIT_KEPT_CORNERS = 5,
};

/* Follows a signal, to count the times that it turns back. */
typedef struct kwit_swing {
    float extreme;
    float direction; /* 1 or -1; 0 at first */
} kwit_swing;

/* The told velocity against the change in position. */
typedef struct kwit_travel_evidence {
    float seconds;
    float moved, claimed; /* m, by the positions and by the velocities */
    float agreed;         /* m of `moved` that lay along the velocity */
} kwit_travel_evidence;

/* Which way the throttle sends it, from the told nose. */
typedef struct kwit_nose_evidence {
    float seconds;          /* in which the throttle kept it moving */
    float ahead, left;      /* the parts of those spent moving in each direction */
    float aside;            /* and to either side */
    float gear_seconds;     /* since the throttle last changed direction; negative in reverse */
    float upright_seconds;  /* for which the nose has pointed out of the road */
    float pressing_seconds; /* of throttle since it last got anywhere */
    float metres;           /* covered meanwhile */
    bool has_moved;
} kwit_nose_evidence;

/* How the nose answers a stick that is held to one side. */
typedef struct kwit_steering_evidence {
    float held_seconds;  /* since it was last on the other side; negative to the right */
    float with, against; /* radians turned */
    float lengths;       /* covered with the stick well over */
    float turned;        /* radians meanwhile */
} kwit_steering_evidence;

typedef struct kwit_speed_evidence {
    float fastest;          /* m/s, without a boost */
    float flat_out_seconds; /* near that speed, at full throttle and gaining nothing */
    float over_seconds;     /* far above the top speed */
    float free_lap_seconds; /* of the line's time that it has covered with nothing to hold it back */
    float moving_seconds;
    float sliding_seconds; /* among those */
} kwit_speed_evidence;

typedef struct kwit_response_evidence {
    float delay, lag;          /* s; the means of what its steering has measured, which wavers */
    float seconds;             /* in those means, each counted by how far it was trusted */
    float pedal, acceleration; /* in the last sample */
    float changes[2];          /* of the pedal, in that sample and the one before */
    float lateness;            /* above 0 if the acceleration follows the pedals late */
    bool was_clean;
} kwit_response_evidence;

typedef struct kwit_weave_evidence {
    kwit_swing nose, line;
    float seconds;
    float swings, line_swings;
    float swung; /* radians/s, summed over the nose's swings */
    float reversals;
    bool following; /* the last sample counted too */
} kwit_weave_evidence;

typedef struct kwit_wall_spot {
    float distance, offset; /* m */
    int16_t ribbon;
    int16_t hits; /* 0 while it is free */
    int32_t lap;  /* of the last */
} kwit_wall_spot;

typedef struct kwit_wall_evidence {
    kwit_wall_spot spots[KWIT_KEPT_WALLS];
    float quiet_seconds; /* since the last contact or flight */
    float stalled_seconds;
    int16_t hits;       /* anywhere, since it last went two laps without one */
    bool tells_contact; /* the game has set KWIT_TOUCHING */
    bool has_moved;
} kwit_wall_evidence;

typedef struct kwit_corner_loss {
    int32_t corner;     /* from 1; 0 while it is free */
    float last, before; /* s lost on the last two passes that had nothing in the way */
} kwit_corner_loss;

typedef struct kwit_corner_evidence {
    kwit_corner_loss worst[KWIT_KEPT_CORNERS];
    int32_t corner;   /* that it is in, from 1; 0 for none */
    float lost;       /* s there so far */
    float usual_loss; /* over the line's time, in all its corners lately */
    bool spoilt, warped;
} kwit_corner_evidence;

/* The racer at the last sample. */
typedef struct kwit_last_sample {
    kwit_v3 position, velocity, nose;
    float speed, yaw_rate, line_time;
    float drive_seconds; /* for which the throttle had been open; negative in reverse */
} kwit_last_sample;

typedef struct kwit_monitor {
    /* Touched on every tick. */
    uint32_t tick;       /* the low bits of the last one that was watched */
    uint32_t conditions; /* all that have held since the last sample */
    float seconds;       /* likewise */
    float pedal_seconds; /* the throttle less the brake, summed over them */
    int16_t reversals;   /* of the stick, likewise */
    bool joined;         /* those ticks follow on from the last sample */
    kwit_swing stick;

    uint32_t line;   /* the low bits of the hash of the line that `corners` is of */
    float top_speed; /* m/s, as told, that `speed` is of */
    kwit_last_sample last;
    kwit_travel_evidence travel;
    kwit_nose_evidence nose;
    kwit_steering_evidence steering;
    kwit_speed_evidence speed;
    kwit_response_evidence response;
    kwit_weave_evidence weave;
    kwit_wall_evidence walls;
    kwit_corner_evidence corners;
} kwit_monitor;

/* Whether a signal has turned back by more than `least`. */
static inline bool kwit_swings_back(kwit_swing *swing, float value, float least) {
    float travel = value - swing->extreme;
    if (travel * swing->direction >= 0.0f && swing->direction != 0.0f) {
        swing->extreme = value;
        return false;
    }
    if (!(fabsf(travel) > least)) {
        return false;
    }
    *swing = (kwit_swing){value, kwit_signf(travel)};
    return true;
}

/* The factor by which sums fade, so that `total` stays within `most`. */
static inline float kwit_fading(float total, float most) {
    return total > most ? most / total : 1.0f;
}

#endif
