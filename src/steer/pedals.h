/* Throttle and brake: follow the lane's speed limit, inside the friction ellipse. */
#ifndef KWIT_STEER_PEDALS_H
#define KWIT_STEER_PEDALS_H

#include "steer/wheel.h"

void kwit_pedals_press(const kwit_view *view, kwit_driver *driver, const kwit_bounds *bounds,
                       const kwit_turn *turn);

/* Sets the pedals for an acceleration in m/s^2 along the nose, while turning at `curvature`. */
void kwit_pedals_accelerate(const kwit_view *view, kwit_pad *pad, float acceleration, float curvature);

#endif
