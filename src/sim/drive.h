/* What drive.c hands to the two kinds of physics: tyres.c for vehicles that grip, hull.c for those that
 * slide. */
#ifndef KWIT_SIM_DRIVE_H
#define KWIT_SIM_DRIVE_H

#include "sim/parts.h"

/* What the kart can do in this step. */
typedef struct sim_limits {
    float grip, braking;
    float turn_radius;
    float steering;    /* the share of the turn that the throttle leaves */
    float slide_angle; /* radians that the nose can run ahead of the path when the tyres let go */
    float top_speed, engine;
    float overspeed_drag;
} sim_limits;

static inline float sim_towards_zero(float value, float by) {
    return kwit_signf(value) * kwit_maxf(fabsf(value) - by, 0.0f);
}

/* A value that decays would end in denormals, which are slow. */
static inline float sim_flushed(float value) {
    return fabsf(value) < 1e-9f ? 0.0f : value;
}

/* Whether an optional figure is above 0 at any speed. */
static inline bool sim_is_given(const kwit_by_speed *figure) {
    for (int32_t i = 0; i < figure->count; i++) {
        if (figure->value[i] > 0.0f) {
            return true;
        }
    }
    return false;
}

/* `pull` is gravity's acceleration. */
void sim_drive_tyres(sim_kart *kart, sim_limits can, sim_pad asked, kwit_v3 pull, float dt);
void sim_drive_hull(sim_kart *kart, sim_limits can, sim_pad asked, kwit_v3 pull, float dt);

#endif
