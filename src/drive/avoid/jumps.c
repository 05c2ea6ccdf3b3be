/* The run-up to a jump. A gap needs a certain speed and the road beyond it allows only so much, so there the
 * racer drives at the line's own speed, whatever its pace, its mistakes or the director say. */
#include "drive/avoid/avoid.h"

#include "vehicle/limits.h"

#define SPARE_SPEED 1.05f   /* times the jump's speed, which a run-up is made long enough for */
#define SPARE_DISTANCE 1.5f /* times the distance that this should take, for slopes, bends and traffic */
#define LEAST_SECONDS 1.0f  /* before a jump, from which a racer that is fast enough already stays so */
#define LEAST_ENGINE 0.1f   /* share of the acceleration from rest that is counted on near the top speed */

/* m from which a vehicle at `speed` must be at full throttle, to reach `needed`. */
static float run_up_from(const kwit_vehicle *vehicle, float speed, float needed) {
    float engine = kwit_maxf(kwit_acceleration_at(vehicle, needed) - kwit_drag_at(vehicle, needed),
                             LEAST_ENGINE * kwit_acceleration_at(vehicle, 0.0f));
    float gain = kwit_maxf(kwit_squaref(SPARE_SPEED * needed) - speed * speed, 0.0f);
    return SPARE_DISTANCE * gain / (2.0f * engine) + LEAST_SECONDS * needed;
}

void kwit_avoid_judge_jumps(const kwit_view *view, kwit_path *path) {
    const kwit_vehicle *vehicle = view->vehicle;
    const kwit_strip *strip = view->strip;
    bool was_running_up = path->running_up;
    path->running_up = false;
    if (!view->world->has_jumps || !kwit_is_on(view->settings->run_up_to_jumps)) {
        return;
    }
    /* Once begun, a run-up goes on for as long as one from rest would. */
    float speed = was_running_up ? 0.0f : kwit_course_speed(view->self);
    float reach = kwit_minf(run_up_from(vehicle, speed, vehicle->top_speed), 0.5f * strip->length);
    int32_t first = kwit_strip_cursor(strip, view->perception->motion.distance).index;
    for (int32_t i = 0; (float)i * strip->spacing < reach && !path->running_up; i++) {
        int32_t index = strip->closed ? (first + i) % strip->count : kwit_mini(first + i, strip->count);
        float needed = kwit_minf(strip->stations[index].least_speed, vehicle->top_speed);
        path->running_up = needed > 0.0f && (float)i * strip->spacing < run_up_from(vehicle, speed, needed);
    }
}
