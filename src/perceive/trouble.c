#include "perceive/trouble.h"

#include "vehicle/limits.h"

/* Times the root of acceleration and length: the speed that a vehicle reaches in 28 lengths from rest. */
#define NIMBLENESS 7.5f

/* Radians/s; a half turn any slower takes over 6 s. */
#define LEAST_SPIN_RATE 0.5f

#define BLOCKED_SECONDS 0.7f /* without progress, from which the vehicle is expected to have to back away */
#define BACKING_LENGTHS 1.5f /* that it then backs, and has to drive again */
#define GEAR_SECONDS 0.8f    /* for stopping and starting, at both changes of gear */
#define LASTING_SHARE 0.5f   /* trouble is expected to go on for this share of the time that it has lasted */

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

float kwit_seconds_to_get_going(const kwit_view *view) {
    const kwit_body *self = view->self;
    const kwit_motion *motion = &view->perception->motion;
    const kwit_progress *progress = &view->perception->progress;
    float crawl = KWIT_TURNING_SHARE * kwit_manoeuvring_scale(view);
    float speed = kwit_maxf(motion->along, crawl);
    /* A turn of up to a right angle also takes it along the road, so only the detour is lost. */
    float angle = kwit_atan2f(fabsf(motion->nose_across), motion->nose_along);
    float turning = kwit_can_spin(view) ? angle / kwit_turn_rate_at(view->vehicle, 0.0f)
                                        : (angle - fabsf(motion->nose_across)) *
                                              kwit_turn_radius_at(view->vehicle, crawl) / crawl;
    bool stands = fabsf(self->speed) < KWIT_STOPPED_SHARE * kwit_manoeuvring_scale(view);
    bool blocked = (stands && progress->stuck_seconds > BLOCKED_SECONDS) || kwit_room_to_turn(view) < 0.0f;
    float backing = blocked && fabsf(self->speed) < crawl
                        ? GEAR_SECONDS + 2.0f * BACKING_LENGTHS * self->length / crawl
                        : 0.0f;
    float returning = kwit_maxf(self->off_road, 0.0f) / (2.0f * speed);
    float head_start = kwit_maxf(motion->along, 0.0f) / kwit_acceleration_at(view->vehicle, 0.0f);
    return turning + backing + returning + LASTING_SHARE * progress->lost_seconds - head_start;
}
