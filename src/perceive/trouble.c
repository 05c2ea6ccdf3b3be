#include "perceive/trouble.h"

#include "vehicle/limits.h"

/* Times the root of acceleration and length: the speed that a vehicle reaches in 28 lengths from rest. */
#define NIMBLENESS 7.5f

/* Radians/s; a half turn any slower takes over 6 s. */
#define LEAST_SPIN_RATE 0.5f

bool kwit_can_spin(const kwit_view *view) {
    const kwit_vehicle *vehicle = view->vehicle;
    /* One that steers by its thrust moves off as it turns. */
    float idling = kwit_turn_rate_at(vehicle, 0.0f) * (1.0f - vehicle->throttle_steering);
    return kwit_turns_on_the_spot(vehicle) && idling >= LEAST_SPIN_RATE;
}

float kwit_manoeuvring_scale(const kwit_view *view) {
    float nimble = NIMBLENESS * sqrtf(view->vehicle->acceleration.value[0] * view->self->length);
    return kwit_minf(view->self->top_speed, nimble);
}

float kwit_room_to_turn(const kwit_view *view) {
    const kwit_motion *motion = &view->perception->motion;
    const kwit_station *station = kwit_station_at(view, motion->distance);
    int side = motion->nose_across > 0.0f ? KWIT_LEFT : KWIT_RIGHT;
    if (station->edge[side] == KWIT_EDGE_OPEN) {
        return INFINITY;
    }
    /* From rest, ordinary steering gathers speed as it turns. */
    float speed = kwit_maxf(view->self->speed, 2.0f * KWIT_TURNING_SHARE * kwit_manoeuvring_scale(view));
    float radius = kwit_maxf(kwit_turn_radius_at(view->vehicle, speed),
                             speed * speed / kwit_grip_at(view->vehicle, speed));
    float room = station->width[side] + station->run_off[side] - kwit_side_sign(side) * motion->offset;
    return room - 0.5f * view->self->width - radius * (1.0f - motion->nose_along);
}
