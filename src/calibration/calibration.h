/* Self-calibration: a driver compares what it asked of its vehicle with what the vehicle did, and keeps its
 * own copy of the vehicle's figures, a factor for each corner, and the speed limits that follow from both. */
#ifndef KWIT_CALIBRATION_CALIBRATION_H
#define KWIT_CALIBRATION_CALIBRATION_H

#include "perceive/view.h"

enum {
    KWIT_BANDS = 6, /* speeds at which each figure is held, evenly from rest to the top speed */
};

#define KWIT_LEAST_CORNER_SHARE 0.5f
#define KWIT_MOST_CORNER_SHARE 1.25f
#define KWIT_TOWED 0.08f /* a speed factor this near 1 is a slipstream, not a boost */

typedef enum kwit_figure {
    KWIT_FIGURE_TURN_RADIUS,
    KWIT_FIGURE_GRIP,
    KWIT_FIGURE_BRAKING,
    KWIT_FIGURE_BRAKE_PEDAL, /* the slowing that a full pedal would give if the wheels never locked */
    KWIT_FIGURE_ACCELERATION,
    KWIT_FIGURE_COUNT,
} kwit_figure;

/* What the driver asked for on the last tick, and how it was getting on. */
typedef struct kwit_effort {
    float wheel, throttle, brake;
    float curvature; /* 1/m */
    float wide;      /* m outside its lane */
    float slip;      /* radians between nose and course */
    bool racing;     /* on ordinary steering, forwards */
    bool settled;    /* on one lane, with nobody in the way */
    bool pressing;   /* the lane's limit, at full pace, is what holds its speed down */
    bool full_power; /* no director changes its engine */
} kwit_effort;

/* Causes and effects, smoothed alike so that they can be compared. */
typedef struct kwit_feel {
    kwit_v3 velocity;      /* m/s, on the last tick */
    float lagged_wheel;    /* these two trail the driver by the steering's lag */
    float lagged_asked;    /* m/s^2 */
    float wheel, asked;    /* as above */
    float throttle, brake; /* the brake times the traction */
    float turning;         /* m/s^2 to the left */
    float sideways;        /* the tyres' part of that */
    float lengthways;      /* m/s^2 from the tyres */
    float traction, lock;
    float short_seconds; /* for which it has turned less than it asked to */
    float calm_seconds;  /* since the last hit, flight or boost */
} kwit_feel;

/* One pass through one corner. */
typedef struct kwit_visit {
    int32_t route, corner; /* -1 for none */
    float strain;          /* the worst so far; 1 is as much as is safe */
    float grip;            /* the sum over the bands, as believed on the way in */
    float pressed_seconds;
    float settled_seconds; /* without a break; it carries over from corner to corner */
    bool spoilt;           /* by traffic or a hit, so an easy pass proves nothing */
} kwit_visit;

/* Where a backward sweep of a lane's limits has got to. */
typedef struct kwit_sweep {
    int32_t route, lane, station;
    int32_t left; /* stations, before it starts again */
} kwit_sweep;

typedef struct kwit_calibration {
    uint32_t bytes;       /* its size, rows included; 0 while it is free */
    uint32_t owner;       /* a racer's id */
    kwit_vehicle vehicle; /* as believed */
    kwit_by_speed brake_pedal;
    float seconds[KWIT_FIGURE_COUNT][KWIT_BANDS]; /* of evidence */
    kwit_feel feel;
    kwit_visit visit;
    kwit_sweep ahead[KWIT_LANE_COUNT], everywhere;
    float rows[]; /* as kwit_learnt has them */
} kwit_calibration;

/* The size of one, rows included; a multiple of its alignment. */
size_t kwit_calibration_bytes(const kwit_track *track);
float *kwit_calibration_row(kwit_calibration *calibration, const kwit_track *track, int32_t route,
                            int32_t row);

/* What a view reads of one, which may be NULL. */
static inline kwit_learnt kwit_calibration_learnt(const kwit_calibration *calibration) {
    if (!calibration) {
        return (kwit_learnt){0};
    }
    return (kwit_learnt){&calibration->vehicle, &calibration->brake_pedal, calibration->rows};
}

kwit_by_speed *kwit_calibration_figure(kwit_calibration *calibration, kwit_figure figure);
/* `value`, or the nearest to it that is not absurd beside what the game told. */
float kwit_credible(const kwit_vehicle *told, kwit_figure figure, float speed, float value);

/* Real tyres and springs turn only part of the load that a dip adds into grip, so only part is counted on. */
float kwit_trusted_dip(float dip);

/* Forgets everything, and believes a little less than it was told. The limits are left to be swept. */
void kwit_calibration_start(kwit_calibration *calibration, const kwit_line *line);

/* The steps of a tick. `view` is the driver's own, and reads this calibration. */
void kwit_calibration_learn(kwit_calibration *calibration, const kwit_view *view, const kwit_effort *effort,
                            float dt);
void kwit_calibration_judge_corner(kwit_calibration *calibration, const kwit_view *view,
                                   const kwit_effort *effort, float dt);
/* Brings a fixed number of limits up to date, most of them on the road ahead. */
void kwit_calibration_sweep(kwit_calibration *calibration, const kwit_view *view);

/* Brings them all up to date; too long for a tick. */
void kwit_calibration_sweep_all(kwit_calibration *calibration, const kwit_line *line);

/* For a corner as it was saved. The line may have moved since, so it is whichever has that apex in it now. */
void kwit_calibration_set_share(kwit_calibration *calibration, const kwit_line *line, int32_t route,
                                float apex, float share);

/* The share for the corner that a station belongs to. */
float kwit_corner_share(const kwit_view *view, float distance);

#endif
