#include "sim/pilot.h"

#include "base/space.h"

#define STIFFNESS 9.0f     /* 1/s^2, of the pull back to the line */
#define DAMPING 5.0f       /* 1/s */
#define PEDAL_SECONDS 0.1f /* in which the pedals try to reach the line's speed */

static kwit_line_sample sample_ahead(const sim_kart *kart, const kwit_line *line, float seconds) {
    kwit_line_sample sample = kwit_line_sample_default();
    kwit_location at = kart->ground.location;
    kwit_line_get_sample(line, KWIT_LANE_RACING, at.ribbon, at.distance + seconds * sim_speed(kart), &sample);
    return sample;
}

void pilot_drive(sim_game *game, int32_t index, const kwit_line *line, float pace) {
    sim_kart *kart = &game->karts[index];
    const kwit_vehicle *vehicle = &kart->vehicle;
    float speed = sim_speed(kart);
    kwit_line_sample here = sample_ahead(kart, line, 0.0f);
    kwit_vec3 along = kwit_axes_in(game->desc.host.axes, here.forward);
    kwit_v3 left = v3_cross(kart->up, v3((float)along.x, (float)along.y, (float)along.z));

    kwit_vec3 on_line = kwit_axes_in(game->desc.host.axes, here.position);
    float too_far_left =
        v3_dot(left, v3((float)(kart->position.x - on_line.x), (float)(kart->position.y - on_line.y),
                        (float)(kart->position.z - on_line.z)));
    kwit_line_sample soon = sample_ahead(kart, line, vehicle->steering_lag);
    float pull_right = STIFFNESS * too_far_left + DAMPING * v3_dot(kart->velocity, left);
    float curvature =
        -soon.curvature + pull_right / kwit_squaref(kwit_maxf(speed, 0.3f * vehicle->top_speed));
    kart->controls.steer = curvature * sim_at_speed(&vehicle->turn_radius, speed);

    float wanted = (pace * sample_ahead(kart, line, PEDAL_SECONDS).speed - speed) / PEDAL_SECONDS;
    kart->controls.throttle = wanted / sim_at_speed(&vehicle->acceleration, speed);
    kart->controls.brake = -wanted / sim_at_speed(&vehicle->braking, speed);
}

kwit_vehicle pilot_vehicle(const kwit_vehicle *vehicle, float pace) {
    float factor = kwit_maxf(pace, 1.0f);
    kwit_vehicle better = *vehicle;
    kwit_by_speed *figures[] = {&better.acceleration, &better.braking, &better.grip};
    better.top_speed *= factor;
    for (int f = 0; f < 3; f++) {
        for (int32_t i = 0; i < figures[f]->count; i++) {
            figures[f]->speed[i] *= factor;
            figures[f]->value[i] *= factor * factor;
        }
    }
    return better;
}
