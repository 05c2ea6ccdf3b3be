/* Trying a drift plan: a point that turns and gains speed as the vehicle does is steered along the driver's
 * lane for a few seconds, as control would steer it. Places are measured from that lane. */
#ifndef KWIT_PERCEIVE_DRIFT_TRIAL_H
#define KWIT_PERCEIVE_DRIFT_TRIAL_H

#include "perceive/lane_change.h"

#define KWIT_TRIAL_SECONDS 4.2f
#define KWIT_LATEST_RELEASE 3.3f /* s; a trial must see the kick out */
#define KWIT_LEAD_IN_SECONDS 0.5f
#define KWIT_LEAST_TURN_RATE 1e-3f /* radians/s, where a rate divides */
#define KWIT_FLICK_SECONDS 0.3f

enum {
    KWIT_COURSE_SLICES = 80,
    KWIT_COURSE_SPEEDS = 24,
    KWIT_COURSE_THINGS = 24,
};

typedef struct kwit_course_slice {
    float curvature;   /* 1/m */
    float room[2];     /* m that the vehicle can stray to each side */
    float harm[2];     /* factor on the cost of straying further */
    float offset;      /* m: of the lane from the road's centre */
    float limit;       /* m/s at the driver's pace */
    float least_speed; /* m/s, for a jump */
    float ground;      /* factor on the top speed */
    float pull;        /* m/s^2 of gravity along the road */
    float dip, weight; /* 1/m and m/s^2 that press the vehicle on the road */
    float seconds;     /* that the lane takes to here */
    bool gap;
} kwit_course_slice;

/* What the vehicle can do at one speed. */
typedef struct kwit_course_ability {
    float lock_rate, grip_rate;  /* radians/s that the steering and the tyres allow */
    float engine, drag, braking; /* m/s^2 */
    float course_gain, offset_gain;
} kwit_course_ability;

/* A trap, an obstacle, a racer or something to collect. */
typedef struct kwit_course_thing {
    float gap, speed;    /* m and m/s along the lane */
    float offset;        /* m from the road's centre */
    float length, width; /* m between the centres, within which the vehicle touches it */
    float cost;          /* s; negative if it is wanted */
} kwit_course_thing;

/* All that the trials of one decision share. */
typedef struct kwit_drift_course {
    const kwit_view *view;
    const kwit_drift_state *state;
    kwit_course_slice slices[KWIT_COURSE_SLICES];
    kwit_course_ability abilities[KWIT_COURSE_SPEEDS];
    kwit_course_thing things[KWIT_COURSE_THINGS]; /* those that move, then the rest in order of their gaps */
    int32_t moving_count, thing_count;
    float slices_a_metre, abilities_a_speed;
    float error, heading, speed; /* of the vehicle now: m and radians to the left, and m/s */
    float pace;                  /* the driver's share of the lane's speed */
    float lag;                   /* s in which the turn follows the stick */
    float preview;               /* s from asking for a turn to getting it */
} kwit_drift_course;

void kwit_drift_course_survey(const kwit_view *view, const kwit_drift_state *state,
                              kwit_drift_course *course);
/* The mean turn, as a share of the lock, that the lane takes between two times at the present speed. */
float kwit_drift_course_bend(const kwit_drift_course *course, float from, float to);

/* Where the stick has got to, as far as it acts. */
float kwit_drift_felt_stick(const kwit_view *view, const kwit_drift_state *state);

/* Seconds, of which only differences mean anything. A plan with no direction lets go of any drift at once.
 * The trial may stop with INFINITY once it cannot come in under `to_beat`. */
float kwit_drift_trial(const kwit_drift_course *course, const kwit_drift_plan *plan, float to_beat);

/* The two below are what a plan asks of control, `time` seconds from now. `kicking` is whether a kick is
 * under way then. */

static inline float kwit_plan_bias(const kwit_drift_plan *plan, float time, bool kicking) {
    kwit_drift_phase phase = KWIT_PHASE_COUNT;
    if (plan->direction == 0 || time < plan->start) {
        bool leads_in = plan->direction != 0 && time >= plan->start - KWIT_LEAD_IN_SECONDS;
        phase = leads_in ? KWIT_PHASE_LEAD_IN : phase;
        phase = kicking ? KWIT_PHASE_LAST_KICK : phase;
    } else if (time < plan->release) {
        phase = time < plan->release - KWIT_FLICK_SECONDS ? KWIT_PHASE_HOLD : KWIT_PHASE_FLICK;
    } else if (kicking) {
        phase = KWIT_PHASE_KICK;
    }
    return phase < KWIT_PHASE_COUNT ? KWIT_BIAS_STEP * (float)plan->biases[phase] : 0.0f;
}

/* The factor on the lane's limit. */
static inline float kwit_plan_haste(const kwit_drift_plan *plan, float time, bool kicking) {
    if (time >= plan->release && !kicking) {
        return 1.0f;
    }
    return 1.0f + KWIT_HASTE_STEP * (float)plan->hastes[plan->direction != 0 && time >= plan->start];
}

#endif
