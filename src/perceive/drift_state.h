/* What a driver knows of its own drifts, for a vehicle whose drifts must be planned. */
#ifndef KWIT_PERCEIVE_DRIFT_STATE_H
#define KWIT_PERCEIVE_DRIFT_STATE_H

#include "vehicle/drift.h"

/* The parts of a plan in which the steering can be biased. */
typedef enum kwit_drift_phase {
    KWIT_PHASE_LAST_KICK, /* what is left of the kick of the drift before */
    KWIT_PHASE_LEAD_IN,   /* which may swing out, to make room for a drift that cannot go straight */
    KWIT_PHASE_HOLD,
    KWIT_PHASE_FLICK, /* the end of the hold, where the stick sets the size of the kick */
    KWIT_PHASE_KICK,
    KWIT_PHASE_COUNT, /* also any time outside those */
} kwit_drift_phase;

/* One drift, and how the racer departs from its lane's turns and speeds to fit it in. All zero is no plan. */
typedef struct kwit_drift_plan {
    float start, release;            /* s from now at which the button goes down and up; negative once past */
    int8_t direction;                /* 1 left, -1 right */
    int8_t biases[KWIT_PHASE_COUNT]; /* turn that is added, in KWIT_BIAS_STEPs */
    int8_t
        hastes[2]; /* speed over the lane's limit, in KWIT_HASTE_STEPs: before the start, and from then on */
} kwit_drift_plan;

#define KWIT_BIAS_STEP 0.02f  /* of full lock */
#define KWIT_HASTE_STEP 0.01f /* of the limit */

typedef struct kwit_drift_state {
    kwit_drift_plan plan; /* the best that is known */
    float gain;           /* s that it saves over not drifting, or over letting go at once */
    float charge, turn;   /* of the drift under way; 0 outside one */
    kwit_kick kick;       /* what is left of the latest */
    float boost_seconds;  /* that are left of the latest drift's boost */
    uint16_t searches;    /* counts them, for their random draws */
    uint8_t tier;         /* that the plan earns */
} kwit_drift_state;

#endif
