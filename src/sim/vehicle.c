/* Reading and scaling a vehicle's figures. */
#include "sim/drive.h"

float sim_at_speed(const kwit_by_speed *figure, float speed) {
    if (figure->count < 1) {
        return 0.0f;
    }
    if (speed <= figure->speed[0]) {
        return figure->value[0];
    }
    for (int32_t i = 1; i < figure->count; i++) {
        if (speed < figure->speed[i]) {
            float t = (speed - figure->speed[i - 1]) / (figure->speed[i] - figure->speed[i - 1]);
            return kwit_lerpf(figure->value[i - 1], figure->value[i], t);
        }
    }
    return figure->value[figure->count - 1];
}

bool sim_slides(const kwit_vehicle *vehicle) {
    return vehicle->thrust > 0.0f || sim_is_given(&vehicle->turn_rate) || sim_is_given(&vehicle->slip_lag);
}

static void scale_speeds(kwit_by_speed *figure, float factor) {
    for (int32_t i = 0; i < figure->count; i++) {
        figure->speed[i] *= factor;
    }
}

static void scale_figure(kwit_by_speed *figure, float factor) {
    scale_speeds(figure, factor);
    for (int32_t i = 0; i < figure->count; i++) {
        figure->value[i] *= factor;
    }
}

kwit_vehicle sim_vehicle_scaled(const kwit_vehicle *vehicle, float factor) {
    kwit_vehicle scaled = *vehicle;
    scaled.length *= factor;
    scaled.width *= factor;
    scaled.top_speed *= factor;
    scale_figure(&scaled.acceleration, factor);
    scale_figure(&scaled.braking, factor);
    scale_figure(&scaled.grip, factor);
    scale_figure(&scaled.turn_radius, factor);
    scale_speeds(&scaled.turn_rate, factor);
    scale_speeds(&scaled.slip_lag, factor);
    scaled.drag /= factor;
    scaled.downforce /= factor;
    scaled.gravity *= factor;
    scaled.drift.min_speed *= factor;
    return scaled;
}
