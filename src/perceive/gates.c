#include "perceive/gates.h"

#define SAFETY_SECONDS 0.2f /* a gate must be open for this long before and after we use it */
#define DELAY_ALLOWED 1.15f /* times the line's time to a gate that is about to shut, for traffic */
#define SLOWEST_PACE 0.5f   /* so that a parked driver does not divide by 0 */

/* For a racer that reaches a gate in `arrival` seconds, and is clear of it in `crossing`. */
static float wait_between(const kwit_view *view, int32_t index, float arrival, float crossing) {
    const kwit_gate_state *state = &view->world->gates[index];
    /* s until it opens or shuts; negative when that is not known. */
    float change = state->changes_at < 0.0 ? -1.0f : (float)(state->changes_at - view->world->state->clock);
    if (state->shut) {
        float opens = change < 0.0f ? INFINITY : change + SAFETY_SECONDS;
        return kwit_clampf(opens - arrival, 0.0f, KWIT_UNKNOWN_WAIT);
    }
    return change >= 0.0f && change < crossing + SAFETY_SECONDS ? KWIT_UNKNOWN_WAIT : 0.0f;
}

/* `gap` is the distance to the gate's start. */
static float wait_at(const kwit_view *view, int32_t index, float gap) {
    const kwit_gate *gate = &view->world->track->gates[index];
    float speed = kwit_road_speed(view);
    /* From rest the vehicle gets across sooner than its present speed says. */
    float across = gap + gate->to - gate->from + view->self->length;
    float crossing = kwit_minf(across / speed, sqrtf(2.0f * across / view->vehicle->acceleration.value[0]));
    return wait_between(view, index, gap / speed, kwit_maxf(crossing, across / view->vehicle->top_speed));
}

/* s that the racing line takes from the start of a route to `distance` along it. */
static float line_time(const kwit_view *view, int32_t route, float distance) {
    kwit_cursor at = kwit_strip_cursor(&view->world->track->ribbons[route].route, distance);
    const kwit_lane_point *point = &view->line->routes[route].lanes[KWIT_LANE_RACING][at.index];
    return kwit_lerpf(point->time, point[1].time, at.t);
}

/* At a gate on a branch of the main road, for a racer that is `to_fork` metres before that branch. The bends
 * on the way make the present speed a poor guide, so this goes by the line's own times. */
static float wait_beyond_fork(const kwit_view *view, int32_t index, float to_fork) {
    const kwit_gate *gate = &view->world->track->gates[index];
    const kwit_ribbon *ribbon = &view->world->track->ribbons[gate->ribbon];
    const kwit_strip *main = kwit_main_strip(view->world);
    float lead_in =
        line_time(view, 0, ribbon->fork.distance) - line_time(view, 0, ribbon->fork.distance - to_fork);
    if (lead_in < 0.0f) {
        lead_in += view->line->routes[0].lanes[KWIT_LANE_RACING][main->count].time;
    }
    float start = lead_in - line_time(view, gate->ribbon, ribbon->route_fork);
    float arrival = start + line_time(view, gate->ribbon, ribbon->route_fork + gate->from);
    float crossing =
        start + line_time(view, gate->ribbon, ribbon->route_fork + gate->to + view->self->length);
    float pace = kwit_clampf(view->perception->last.pace, SLOWEST_PACE, 1.0f);
    return wait_between(view, index, arrival / pace, DELAY_ALLOWED * crossing / pace);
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
    float to_fork = kwit_strip_gap(parent, ribbon->fork.distance - view->self->lap_progress);
    float wait = 0.0f;
    for (int32_t i = 0; i < track->gate_count; i++) {
        const kwit_gate *gate = &track->gates[i];
        float past_fork = kwit_strip_gap(parent, gate->from - ribbon->fork.distance);
        float before_join = ribbon->join.ribbon == ribbon->fork.ribbon
                                ? kwit_strip_gap(parent, ribbon->join.distance - gate->from)
                                : 1.0f;
        bool bypassed = gate->ribbon == ribbon->fork.ribbon && past_fork > 0.0f && before_join > 0.0f;
        if (gate->ribbon == branch && ribbon->fork.ribbon == 0 && to_fork > 0.0f) {
            wait += wait_beyond_fork(view, i, to_fork);
        } else if (gate->ribbon == branch || bypassed) {
            float progress =
                kwit_track_progress(track, (kwit_place){.ribbon = gate->ribbon, .distance = gate->from});
            float gap = kwit_strip_gap(kwit_main_strip(view->world), progress - view->self->lap_progress);
            wait += (bypassed ? -1.0f : 1.0f) * wait_at(view, i, kwit_maxf(gap, 0.0f));
        }
    }
    return wait;
}
