/* Least squares that take one measurement at a time and follow slow change: a Kalman filter whose unknowns
 * are a figure at each band of speed, and one more number. Neighbouring bands start out correlated, so
 * what is learnt at one speed is the first guess at the next. */
#ifndef KWIT_VEHICLE_REGRESSION_H
#define KWIT_VEHICLE_REGRESSION_H

#include "base/maths.h"

enum {
    KWIT_BANDS = 6,          /* speeds at which each figure is held, evenly from rest to the top speed */
    KWIT_EXTRA = KWIT_BANDS, /* the index of the unknown that is no band */
    KWIT_UNKNOWNS = 8,       /* the last only pads a row to a width that compilers vectorise */
};

typedef struct kwit_regression {
    float value[KWIT_UNKNOWNS];
    float covariance[KWIT_UNKNOWNS][KWIT_UNKNOWNS];
} kwit_regression;

/* Deviations, in the unknowns' own units. */
typedef struct kwit_doubt {
    float common; /* of all the bands together */
    float band;   /* of each, on top of that */
    float extra;
} kwit_doubt;

/* Sets the doubt, and leaves the values. The `seconds` of evidence at each band lessen it. */
void kwit_regression_start(kwit_regression *regression, kwit_doubt doubt, const float *seconds);

/* Takes `measured`, which should be the sum of each unknown times its factor, give or take `noise`.
 * A measurement that misses by far more than the doubt and the noise explain counts for less. */
void kwit_regression_add(kwit_regression *regression, const float *factors, float measured, float noise);

/* Lets the unknowns that a measurement touched wander by `share` of their first doubt's variance. */
void kwit_regression_age(kwit_regression *regression, kwit_doubt doubt, int32_t band, float share);

#endif
