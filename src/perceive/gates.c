#include "perceive/gates.h"

#define SAFETY_SECONDS 0.2f /* a gate must be open for this long before and after we use it */

/* `gap` is the distance to the gate's start. */
static float wait_at(const kwit_view *view, int32_t index, float gap) {
    const kwit_gate *gate = &view->world->track->gates[index];
    const kwit_gate_state *state = &view->world->gates[index];
    float speed = kwit_road_speed(view);
    /* s until it opens or shuts; negative when that is not known. */
    float change = state->changes_at < 0.0 ? -1.0f : (float)(state->changes_at - view->world->state->clock);
    if (state->shut) {
        float opens = change < 0.0f ? INFINITY : change + SAFETY_SECONDS;
        return kwit_clampf(opens - gap / speed, 0.0f, KWIT_UNKNOWN_WAIT);
    }
    /* From rest the vehicle gets across sooner than its present speed says. */
    float across = gap + gate->to - gate->from + view->self->length;
    float crossing = kwit_minf(across / speed, sqrtf(2.0f * across / view->vehicle->acceleration.value[0]));
    crossing = kwit_maxf(crossing, across / view->vehicle->top_speed);
    return change >= 0.0f && change < crossing + SAFETY_SECONDS ? KWIT_UNKNOWN_WAIT : 0.0f;
}

kwit_gate_ahead kwit_next_gate(const kwit_view *view) {
    const kwit_track *track = view->world->track;
    kwit_gate_ahead next = {.gap = INFINITY, .seconds = INFINITY};
    for (int32_t i = 0; i < track->gate_count; i++) {
        kwit_place start = {.ribbon = track->gates[i].ribbon, .distance = track->gates[i].from};
        float distance;
        if (!kwit_route_distance(track, view->perception->route, start, &distance)) {
            continue;
        }
        float gap = kwit_strip_gap(view->strip, distance - view->perception->motion.distance);
        if (gap > 0.0f && gap < next.gap) {
            next = (kwit_gate_ahead){gap, gap / kwit_road_speed(view), wait_at(view, i, gap)};
        }
    }
    return next;
}

float kwit_branch_wait(const kwit_view *view, int32_t branch) {
    const kwit_track *track = view->world->track;
    const kwit_ribbon *ribbon = &track->ribbons[branch];
    const kwit_strip *parent = &track->ribbons[ribbon->fork.ribbon].strip;
    float wait = 0.0f;
    for (int32_t i = 0; i < track->gate_count; i++) {
        const kwit_gate *gate = &track->gates[i];
        float past_fork = kwit_strip_gap(parent, gate->from - ribbon->fork.distance);
        float before_join = ribbon->join.ribbon == ribbon->fork.ribbon
                                ? kwit_strip_gap(parent, ribbon->join.distance - gate->from)
                                : 1.0f;
        bool bypassed = gate->ribbon == ribbon->fork.ribbon && past_fork > 0.0f && before_join > 0.0f;
        if (gate->ribbon == branch || bypassed) {
            float progress =
                kwit_track_progress(track, (kwit_place){.ribbon = gate->ribbon, .distance = gate->from});
            float gap = kwit_strip_gap(kwit_main_strip(view->world), progress - view->self->lap_progress);
            wait += (bypassed ? -1.0f : 1.0f) * wait_at(view, i, kwit_maxf(gap, 0.0f));
        }
    }
    return wait;
}
