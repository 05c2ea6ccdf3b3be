/* What lies ahead of a driver, in the form in which its drift plans are tried. */
#include "perceive/drift_trial.h"

#include "perceive/lanes.h"
#include "perceive/setbacks.h"
#include "vehicle/limits.h"

#define REACH 1.35f       /* times the present or the top speed: the fastest that a trial is taken to go */
#define FASTEST 2.2f      /* top speeds that the table of abilities spans */
#define BOOSTED_PACE 1.2f /* top speeds at which the lane is timed where nothing limits it */
#define EDGE_WIDTHS 1.05f /* of the vehicle, from its middle to an edge */
#define DROP_WIDTHS 1.4f  /* and to a drop */
#define LEAST_ROOM 0.2f   /* widths that are left to each side of the lane, wherever it runs */
#define RUN_OFF_HARM 0.4f /* straying on to open ground, against touching a wall */
#define DROP_HARM 2.0f
#define RUN_OFF_WIDTHS 2.0f /* of run-off, from which an edge counts as open */
#define THING_WIDTHS 0.5f   /* that are kept from a trap or a racer */
#define RIVAL_SECONDS 0.6f  /* the cost of running into a racer */
#define SPOT_SECONDS 0.25f  /* the worth of what the driver is steering at */
#define OWN_LAG 0.02f       /* s: of control's own smoothing */
#define USUAL_DT (1.0f / 60.0f)

static void measure_sides(const kwit_view *view, const kwit_station *station, const kwit_lane_point *lane,
                          kwit_course_slice *slice) {
    float width = view->self->width;
    for (int side = 0; side < 2; side++) {
        bool drop = station->edge[side] == KWIT_EDGE_DROP;
        float keep = kwit_maxf(EDGE_WIDTHS * width - kwit_minf(station->run_off[side], 0.5f * width),
                               drop ? DROP_WIDTHS * width - station->run_off[side] : 0.0f);
        keep = kwit_maxf(keep, station->inset[side]);
        float room = (station->width[side] - kwit_side_sign(side) * lane->offset) * lane->along - keep;
        float openness = kwit_rampf(station->run_off[side], 0.0f, RUN_OFF_WIDTHS * width);
        slice->room[side] = kwit_maxf(room, LEAST_ROOM * width);
        slice->harm[side] = kwit_lerpf(drop ? DROP_HARM : 1.0f, RUN_OFF_HARM, openness);
        if (station->inset[side] > 0.0f || (station->flags & KWIT_STATION_GAP)) {
            slice->harm[side] = DROP_HARM;
        }
    }
}

/* Slices are evenly spaced along the lane. `route_gaps` gets the metres of the route to each. */
static void measure_road(const kwit_view *view, kwit_drift_course *course, float *route_gaps) {
    const kwit_feedback *last = &view->perception->last;
    const kwit_vehicle *vehicle = view->vehicle;
    float spacing = 1.0f / course->slices_a_metre;
    float gap = 0.0f, seconds = 0.0f;
    for (int32_t i = 0; i < KWIT_COURSE_SLICES; i++) {
        float distance = view->perception->motion.distance + gap;
        const kwit_station *station = kwit_station_at(view, distance);
        kwit_lane_point lane = kwit_lane_at(view, last->base, last->lane, distance);
        bool holds = station->flags & KWIT_STATION_HOLDS;
        kwit_course_slice *slice = &course->slices[i];
        *slice = (kwit_course_slice){
            .curvature = lane.curvature,
            .offset = lane.offset,
            .limit = course->pace * kwit_lane_limit(view, last->base, last->lane, distance),
            .least_speed = station->least_speed,
            .ground = station->speed,
            .pull = kwit_pull_at(vehicle, station, station->forward),
            .dip = holds ? 0.0f : station->dip,
            .weight = vehicle->gravity * (holds ? 1.0f : station->up.z),
            .seconds = seconds,
            .gap = station->flags & KWIT_STATION_GAP,
        };
        measure_sides(view, station, &lane, slice);
        route_gaps[i] = gap;
        gap += spacing * kwit_clampf(view->strip->spacing / lane.step, 0.25f, 4.0f);
        seconds += spacing / kwit_clampf(slice->limit, KWIT_LEAST_ROAD_SPEED * vehicle->top_speed,
                                         BOOSTED_PACE * vehicle->top_speed);
    }
}

static void measure_abilities(const kwit_view *view, kwit_drift_course *course) {
    const kwit_vehicle *vehicle = view->vehicle;
    kwit_steering_timing timing = {vehicle->input_delay, vehicle->steering_lag, USUAL_DT};
    const kwit_station level = {.up = {.z = 1.0f},
                                .grip = kwit_station_at(view, view->perception->motion.distance)->grip};
    course->abilities_a_speed = KWIT_COURSE_SPEEDS / (FASTEST * vehicle->top_speed);
    for (int32_t i = 0; i < KWIT_COURSE_SPEEDS; i++) {
        float speed = ((float)i + 0.5f) / course->abilities_a_speed;
        float traction = kwit_traction_at(vehicle, &level, speed);
        kwit_steering_gains gains = kwit_steering_gains_at(view, timing, speed);
        course->abilities[i] = (kwit_course_ability){
            .lock_rate = kwit_maxf(kwit_turn_rate_at(vehicle, speed), KWIT_LEAST_TURN_RATE),
            .grip_rate = kwit_turning_on(vehicle, speed, traction) / speed,
            .engine = kwit_acceleration_at(vehicle, speed),
            .drag = kwit_drag_at(vehicle, speed),
            .braking = kwit_braking_at(vehicle, speed) * traction,
            .course_gain = gains.course,
            .offset_gain = gains.offset,
        };
        course->preview = gains.preview;
    }
}

/* `thing` comes with its gap along the route. */
static void add_thing(kwit_drift_course *course, const float *route_gaps, kwit_course_thing thing) {
    int32_t i = 1;
    while (i < KWIT_COURSE_SLICES - 1 && route_gaps[i] < thing.gap) {
        i++;
    }
    if (course->thing_count == KWIT_COURSE_THINGS || thing.gap > route_gaps[i]) {
        return;
    }
    float between = (thing.gap - route_gaps[i - 1]) / (route_gaps[i] - route_gaps[i - 1]);
    thing.gap = ((float)(i - 1) + between) / course->slices_a_metre;
    int32_t place = course->thing_count++;
    for (; place > course->moving_count && course->things[place - 1].gap > thing.gap; place--) {
        course->things[place] = course->things[place - 1];
    }
    course->things[place] = thing;
}

static void add_hazards(kwit_drift_course *course, const float *route_gaps, const kwit_seen_hazard *list,
                        int32_t count) {
    const kwit_view *view = course->view;
    for (const kwit_seen_hazard *seen = list; seen < list + count; seen++) {
        const kwit_hazard_state *hazard = seen->hazard;
        if (seen->gap > 0.0f && (hazard->kind == KWIT_HAZARD_SOLID || hazard->kind == KWIT_HAZARD_TRAP)) {
            add_thing(course, route_gaps,
                      (kwit_course_thing){.gap = seen->gap,
                                          .offset = seen->offset,
                                          .width = hazard->radius + (0.5f + THING_WIDTHS) * view->self->width,
                                          .cost = view->settings->hit_seconds * hazard->strength});
        }
    }
}

static void gather_things(const kwit_view *view, kwit_drift_course *course, const float *route_gaps) {
    const kwit_perception *perception = view->perception;
    float width = view->self->width;
    course->moving_count = course->thing_count = 0;
    for (int32_t i = 0; i < perception->neighbour_count; i++) {
        const kwit_neighbour *rival = &perception->neighbours[i];
        if (rival->same_road && rival->gap > -rival->reach_along) {
            add_thing(course, route_gaps,
                      (kwit_course_thing){rival->gap, rival->along, rival->offset, rival->reach_along,
                                          rival->reach_across + THING_WIDTHS * width, RIVAL_SECONDS});
            course->moving_count = course->thing_count;
        }
    }
    const kwit_feedback *last = &perception->last;
    float aim_gap = kwit_strip_gap(view->strip, last->aim.distance - perception->motion.distance);
    if (last->aim.radius > 0.0f && aim_gap > 0.0f) {
        add_thing(course, route_gaps,
                  (kwit_course_thing){.gap = aim_gap,
                                      .offset = last->aim.offset,
                                      .width = last->aim.radius,
                                      .cost = -SPOT_SECONDS});
    }
    kwit_hazard_state wall_states[KWIT_LEARNT_WALLS];
    kwit_seen_hazard walls[KWIT_LEARNT_WALLS];
    add_hazards(course, route_gaps, walls, kwit_walls_ahead(view, wall_states, walls));
    add_hazards(course, route_gaps, view->hazards->list, view->hazards->count);
}

void kwit_drift_course_survey(const kwit_view *view, const kwit_drift_state *state,
                              kwit_drift_course *course) {
    const kwit_motion *motion = &view->perception->motion;
    const kwit_feedback *last = &view->perception->last;
    kwit_lane_point here = kwit_lane_at(view, last->base, last->lane, motion->distance);
    course->view = view;
    course->state = state;
    course->pace = last->pace > 0.0f ? last->pace : 1.0f;
    course->speed = sqrtf(motion->along * motion->along + motion->across * motion->across);
    course->error = (motion->offset - here.offset) * here.along;
    course->heading = kwit_atan2f(motion->across * here.along - motion->along * here.aside,
                                  motion->along * here.along + motion->across * here.aside);
    /* A lag that is learnt is that of small moves, which a game's ramp does not hold back. */
    course->lag =
        kwit_maxf(kwit_response_seconds(view->vehicle, course->speed), kwit_told_vehicle(view)->steering_lag);
    course->lag += OWN_LAG;
    float reach = REACH * kwit_maxf(course->speed, view->vehicle->top_speed) * KWIT_TRIAL_SECONDS;
    course->slices_a_metre = (KWIT_COURSE_SLICES - 1) / reach;
    float route_gaps[KWIT_COURSE_SLICES];
    measure_road(view, course, route_gaps);
    measure_abilities(view, course);
    gather_things(view, course, route_gaps);
}

float kwit_drift_course_bend(const kwit_drift_course *course, float from, float to) {
    float slices_a_second = course->speed * course->slices_a_metre;
    int32_t last = (int32_t)kwit_clampf(to * slices_a_second, 0.0f, KWIT_COURSE_SLICES - 1);
    int32_t first = (int32_t)kwit_clampf(from * slices_a_second, 0.0f, (float)last);
    float sum = 0.0f;
    for (int32_t i = first; i <= last; i++) {
        sum += course->slices[i].curvature;
    }
    return sum / (float)(last - first + 1) * kwit_turn_radius_at(course->view->vehicle, course->speed);
}
