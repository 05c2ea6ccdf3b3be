#include "vehicle/regression.h"

#include <string.h>

#define NEIGHBOUR_CORRELATION 0.6f
#define OUTLIER 2.0f          /* deviations */
#define HALVING_SECONDS 0.02f /* of evidence, which halve a band's variance */

void kwit_regression_start(kwit_regression *regression, kwit_doubt doubt, const float *seconds) {
    float left[KWIT_BANDS];
    float least_left = 1.0f;
    for (int32_t i = 0; i < KWIT_BANDS; i++) {
        left[i] = sqrtf(HALVING_SECONDS / (HALVING_SECONDS + seconds[i]));
        least_left = kwit_minf(least_left, left[i]);
    }
    memset(regression->covariance, 0, sizeof regression->covariance);
    for (int32_t i = 0; i < KWIT_BANDS; i++) {
        float own = doubt.band * doubt.band;
        for (int32_t k = i; k < KWIT_BANDS; k++) {
            float covariance =
                kwit_squaref(kwit_minf(left[i], left[k])) * (doubt.common * doubt.common + own);
            regression->covariance[i][k] = regression->covariance[k][i] = covariance;
            own *= NEIGHBOUR_CORRELATION;
        }
    }
    regression->covariance[KWIT_EXTRA][KWIT_EXTRA] = kwit_squaref(least_left * doubt.extra);
}

void kwit_regression_add(kwit_regression *regression, const float *factors, float measured, float noise) {
    float spread[KWIT_UNKNOWNS] = {0};
    float miss = measured;
    for (int32_t i = 0; i <= KWIT_EXTRA; i++) {
        if (factors[i] == 0.0f) {
            continue;
        }
        miss -= factors[i] * regression->value[i];
        for (int32_t k = 0; k < KWIT_UNKNOWNS; k++) {
            spread[k] += factors[i] * regression->covariance[i][k];
        }
    }
    float doubt = 0.0f;
    for (int32_t i = 0; i <= KWIT_EXTRA; i++) {
        doubt += factors[i] * spread[i];
    }
    float variance = doubt + noise * noise;
    if (!(doubt > 0.0f) || !isfinite(variance + miss)) {
        return;
    }
    /* Huber's weight: a wild measurement pulls no harder than one at OUTLIER deviations. */
    variance = kwit_maxf(variance, fabsf(miss) * sqrtf(variance) / OUTLIER);
    float per_deviation = 1.0f / sqrtf(variance);
    for (int32_t i = 0; i < KWIT_UNKNOWNS; i++) {
        spread[i] *= per_deviation;
        regression->value[i] += spread[i] * miss * per_deviation;
    }
    for (int32_t i = 0; i <= KWIT_EXTRA; i++) {
        for (int32_t k = 0; k < KWIT_UNKNOWNS; k++) {
            regression->covariance[i][k] -= spread[i] * spread[k];
        }
    }
}

/* The doubt never grows past where it began, however long a band goes without telling evidence. */
static void add_variance(float *variance, float first, float share) {
    *variance += *variance < first ? share * first : 0.0f;
}

void kwit_regression_age(kwit_regression *regression, kwit_doubt doubt, int32_t band, float share) {
    add_variance(&regression->covariance[band][band], doubt.band * doubt.band, share);
    add_variance(&regression->covariance[KWIT_EXTRA][KWIT_EXTRA], doubt.extra * doubt.extra, share);
}
