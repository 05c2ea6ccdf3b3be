/* What fitting a style and fitting a vehicle share: the mean lap, and the line laid through it. */
#ifndef KWIT_STYLE_FIT_H
#define KWIT_STYLE_FIT_H

#include "style/learner.h"

typedef struct kwit_fitter {
    const kwit_learner *learner;
    const kwit_strip *strip;
    const kwit_vehicle *vehicle; /* the caller's */
    kwit_error *error;
    kwit_status status;
    kwit_arena scratch;
    kwit_usual *usual;
    float lap_time;
    kwit_style *style;
    kwit_line *line; /* the latest */
} kwit_fitter;

/* Each returns false with the reason in `status` and `error`. Call kwit_fit_end in any case. */
bool kwit_fit_begin(kwit_fitter *f, kwit_learner *learner, const kwit_vehicle *vehicle, kwit_error *error);
/* Cuts the style's own track at the latest line's corners, notes the driver's places, and lays that line. */
bool kwit_fit_places(kwit_fitter *f);
void kwit_fit_end(kwit_fitter *f);

static inline const kwit_lane_point *kwit_fit_lane(const kwit_fitter *f) {
    return f->line->routes[0].lanes[KWIT_LANE_RACING];
}

static inline int32_t kwit_fit_wrap(const kwit_fitter *f, int32_t index) {
    int32_t n = f->strip->count;
    return f->strip->closed ? (index + n) % n : kwit_mini(kwit_maxi(index, 0), n);
}

#endif
