#include "race/rails.h"

#include "perceive/gates.h"
#include "perceive/lanes.h"
#include "perceive/perceive.h"
#include "vehicle/limits.h"
#include "world/rolling_start.h"

#define SETTLE_LENGTHS 6.0f  /* of driving, the scale on which a racer settles onto its lane */
#define STEEPEST 1.0f        /* m/m away from the lane's direction */
#define FOLLOW_LENGTHS 1.5f  /* between centres, behind a racer that is in the way */
#define FOLLOW_SECONDS 0.8f  /* in which the gap is brought to that */
#define CLEAR_WIDTHS 1.2f    /* between centres, across the road, to be clear of it */
#define PASS_WIDTHS 1.7f     /* and to aim for */
#define RUN_OUT_LENGTHS 4.0f /* past the end of a stage */
#define CORNER_SHARE 0.6f    /* of the top speed, at which a typical corner is taken */
#define LONGEST_STEP 0.25f   /* of a lap in one update, so that laps can still be counted */
enum {
    MOST_WATCHED = 4 /* racers ahead */
};

static kwit_view view_on_rail(const kwit_race *race, int32_t slot) {
    const kwit_line *line = race->setups[slot].line;
    int32_t route = race->rails[slot].route;
    return (kwit_view){.world = &race->world,
                       .self = &race->world.bodies[slot],
                       .line = line,
                       .vehicle = race->world.vehicles[slot],
                       .settings = &race->states[slot].driver.settings,
                       .perception = &race->states[slot].driver.perception,
                       .strip = &race->world.track->ribbons[route].route,
                       .route_line = &line->routes[route]};
}

static float slope_of(float along, float across) {
    return kwit_clampf(across / kwit_maxf(along, 1e-3f), -STEEPEST, STEEPEST);
}

/* The way between two stations is measured at the racer's own offset, since in a tight bend that of its lane
 * can be a fifth longer or shorter. */
static void follow_point(const kwit_view *view, kwit_rail *rail, const kwit_lane_point *point) {
    const kwit_station *a =
        &view->strip->stations[kwit_strip_cursor(view->strip, rail->motion.distance).index];
    kwit_v3 way =
        v3_move(v3_sub(a[1].centre, a->centre), v3_sub(a[1].left, a->left), point->offset + rail->astray);
    float heading = slope_of(point->along, point->aside) + rail->slope;
    float step = sqrtf(v3_dot(way, way) * (1.0f + heading * heading));
    rail->lane_speed = point->speed;
    rail->stretch = view->strip->spacing / kwit_maxf(step, 0.1f * view->strip->spacing);
}

/* Heads for the lane through the offset `aim`, from where it is and the way that it is going. */
static void take_lane(const kwit_view *view, kwit_rail *rail, float aim, float heading) {
    kwit_section section = kwit_section_at(view, rail->base, rail->motion.distance);
    rail->lane = kwit_clampf(kwit_section_lane(&section, aim), -1.0f, 1.0f);
    kwit_lane_point point = kwit_lane_at(view, rail->base, rail->lane, rail->motion.distance);
    rail->astray = rail->motion.offset - point.offset;
    rail->slope = heading - slope_of(point.along, point.aside);
    follow_point(view, rail, &point);
}

/* A rail has the speeds of the line, so a vehicle that has changed since goes at a share of those. A corner's
 * speed goes with the root of the grip. */
static float pace_beside(const kwit_vehicle *now, const kwit_vehicle *lines) {
    if (now == lines) {
        return 1.0f;
    }
    float speed = CORNER_SHARE * lines->top_speed;
    return kwit_minf(now->top_speed / lines->top_speed,
                     sqrtf(kwit_grip_at(now, speed) / kwit_grip_at(lines, speed)));
}

static void take_limits(const kwit_race *race, int32_t slot, kwit_rail *rail) {
    const kwit_racer_state *state = &race->states[slot];
    const kwit_vehicle *vehicle = race->world.vehicles[slot];
    rail->pace = kwit_minf(kwit_race_usual_pace(race, slot) * state->driver.skill, 1.0f) * state->power;
    rail->pace *= pace_beside(vehicle, &race->setups[slot].given_line->vehicle);
    rail->acceleration = kwit_acceleration_at(vehicle, rail->speed) * state->power;
    rail->braking = kwit_braking_at(vehicle, rail->speed);
    rail->most_speed = INFINITY;
}

void kwit_rail_lay(kwit_race *race, int32_t slot) {
    kwit_rail *rail = &race->rails[slot];
    const kwit_driver *driver = &race->states[slot].driver;
    const kwit_motion *motion = &driver->perception.motion;
    rail->laid = true;
    rail->route = driver->perception.route;
    rail->base = driver->intent.base;
    rail->motion = *motion;
    kwit_view view = view_on_rail(race, slot);
    rail->height = kwit_clampf(view.self->place.height, -view.self->length, view.self->length);
    rail->speed = kwit_clampf(sqrtf(kwit_squaref(motion->along) + kwit_squaref(motion->across)), 0.0f,
                              motion->along > 0.0f ? KWIT_UNLIMITED * view.self->top_speed : 0.0f);
    float nose = slope_of(motion->nose_along, motion->nose_across);
    float heading =
        rail->speed > KWIT_CRAWL * view.self->top_speed ? slope_of(motion->along, motion->across) : nose;
    rail->slip = nose - heading;
    take_lane(&view, rail, motion->offset, heading);
    take_limits(race, slot, rail);
}

/* The nearest racer ahead that it would run into before long; NULL if there is none. */
static const kwit_body *racer_in_the_way(const kwit_view *view, const kwit_rail *rail, float *gap) {
    const kwit_world *world = view->world;
    const kwit_body *self = view->self;
    int32_t count = world->state->racer_count;
    int32_t at = world->ring_position[self - world->bodies];
    for (int32_t i = 1; i <= kwit_mini(MOST_WATCHED, count - 1); i++) {
        const kwit_ordered *entry = &world->ring[at + i < count ? at + i : at + i - count];
        *gap = kwit_strip_gap(kwit_main_strip(world), (float)entry->key - self->lap_progress);
        if (*gap < 0.0f || *gap > FOLLOW_LENGTHS * self->length + FOLLOW_SECONDS * rail->speed) {
            break;
        }
        const kwit_body *other = &world->bodies[entry->slot];
        float across = fabsf(other->place.offset - self->place.offset);
        float closing = rail->lane_speed * rail->pace - other->motion.along;
        if (other->place.ribbon == self->place.ribbon && !(other->pose.condition & KWIT_GHOST) &&
            across < 0.5f * CLEAR_WIDTHS * (self->width + other->width) &&
            *gap < FOLLOW_LENGTHS * self->length + FOLLOW_SECONDS * closing) {
            return other;
        }
    }
    return NULL;
}

/* A racer that starts on rails has never decided, so its settings are read from its behaviour. */
#define SETTING(race, slot, name)                                                                            \
    kwit_setting_now(&(race)->states[slot].driver.settings, kwit_setup_blackboard(&(race)->setups[slot]),    \
                     offsetof(kwit_settings, name))

/* `side` is a kwit_side_choice. */
static void go_round(const kwit_view *view, kwit_rail *rail, const kwit_body *other, int32_t side) {
    float only = side == KWIT_SIDE_ANY ? 0.0f : kwit_chosen_side(view, side, rail->motion.distance);
    kwit_section section = kwit_section_at(view, rail->base, rail->motion.distance);
    float beside = PASS_WIDTHS * kwit_maxf(view->self->width, other->width);
    float theirs = rail->motion.offset + other->place.offset - view->self->place.offset;
    bool left_fits = only >= 0.0f && theirs + beside < kwit_section_offset(&section, 1.0f);
    bool right_fits = only <= 0.0f && theirs - beside > kwit_section_offset(&section, -1.0f);
    if (left_fits || right_fits) {
        bool left = left_fits && (!right_fits || rail->motion.offset > theirs);
        float heading = slope_of(rail->motion.nose_along, rail->motion.nose_across) - rail->slip;
        take_lane(view, rail, left ? theirs + beside : theirs - beside, heading);
    }
}

void kwit_rail_look(kwit_race *race, int32_t slot) {
    kwit_rail *rail = &race->rails[slot];
    kwit_racer_state *state = &race->states[slot];
    kwit_view view = view_on_rail(race, slot);
    if (rail->asleep) {
        kwit_driver_doze(&view, &state->driver, rail->motion, rail->since_look);
        state->since_decision += rail->since_look;
    }
    rail->since_look = 0.0f;
    take_limits(race, slot, rail);
    float gap = 0.0f;
    const kwit_body *other = racer_in_the_way(&view, rail, &gap);
    if (other) {
        rail->most_speed = other->motion.along + (gap - FOLLOW_LENGTHS * view.self->length) / FOLLOW_SECONDS;
        rail->most_speed = kwit_maxf(rail->most_speed, 0.0f);
    }
    if (other && kwit_is_on(SETTING(race, slot, pass_by_reflex))) {
        /* It must creep on, or it could never get round one that stands. */
        rail->most_speed = kwit_maxf(rail->most_speed, KWIT_CRAWL * view.self->top_speed);
        go_round(&view, rail, other, (int32_t)SETTING(race, slot, reflex_pass_side));
    }
    kwit_gate_ahead gate = kwit_next_gate(&view);
    if (gate.wait > 0.0f && kwit_is_on(SETTING(race, slot, stop_at_gates))) {
        float room = gate.gap - view.self->length - 2.0f * rail->speed / race->desc.reduced_rate;
        rail->most_speed = kwit_minf(rail->most_speed, sqrtf(rail->braking * kwit_maxf(room, 0.0f)));
    }
}

static void move_along(const kwit_view *view, kwit_rail *rail, float dt) {
    const kwit_body *self = view->self;
    const kwit_strip *strip = view->strip;
    float wanted = kwit_minf(rail->lane_speed * rail->pace * self->pose.speed_factor, rail->most_speed);
    wanted =
        kwit_is_rolling(view->world) ? kwit_minf(wanted, view->world->state->rolling.pace_speed) : wanted;
    wanted = self->pose.condition & (KWIT_ON_GRID | KWIT_STUNNED) ? 0.0f : wanted;
    float before = rail->speed;
    rail->speed += kwit_clampf(wanted - before, -rail->braking * dt, rail->acceleration * dt);
    float step = kwit_minf(0.5f * (before + rail->speed) * dt * rail->stretch, LONGEST_STEP * strip->length);
    float distance = rail->motion.distance + step;
    float end = strip->length + RUN_OUT_LENGTHS * self->length;
    rail->motion.distance = strip->closed ? kwit_strip_wrap(strip, distance) : kwit_minf(distance, end);
    rail->speed = distance < end || strip->closed ? rail->speed : 0.0f;

    /* A critically damped spring in distance, by an implicit step, which no dt can upset. */
    float stiffness = 1.0f / (SETTLE_LENGTHS * self->length);
    float damping = 1.0f / kwit_squaref(1.0f + stiffness * step);
    rail->slope = (rail->slope - stiffness * stiffness * rail->astray * step) * damping;
    rail->astray += rail->slope * step;
    rail->slip *= damping;
    /* Left alone, they would end as subnormal numbers, which some processors are slow with. */
    if (fabsf(rail->astray) + fabsf(rail->slope) + fabsf(rail->slip) < 1e-9f) {
        rail->astray = rail->slope = 0.0f;
    }
    rail->slip = fabsf(rail->slip) < 1e-9f ? 0.0f : rail->slip;
}

void kwit_rail_advance(kwit_race *race, int32_t slot) {
    kwit_rail *rail = &race->rails[slot];
    kwit_motion *motion = &rail->motion;
    kwit_view view = view_on_rail(race, slot);
    move_along(&view, rail, race->dt);
    kwit_lane_point point = kwit_lane_at(&view, rail->base, rail->lane, motion->distance);
    follow_point(&view, rail, &point);

    float heading = slope_of(point.along, point.aside) + rail->slope;
    float nose = heading + rail->slip;
    motion->offset = point.offset + rail->astray;
    motion->along = rail->speed / sqrtf(1.0f + heading * heading);
    motion->across = motion->along * heading;
    motion->nose_along = 1.0f / sqrtf(1.0f + nose * nose);
    motion->nose_across = motion->nose_along * nose;

    kwit_cursor at = kwit_strip_cursor(view.strip, motion->distance);
    const kwit_station *a = &view.strip->stations[at.index];
    kwit_v3 forward = v3_lerp(a->forward, a[1].forward, at.t);
    kwit_v3 left = v3_lerp(a->left, a[1].left, at.t);
    rail->up = v3_lerp(a->up, a[1].up, at.t);
    kwit_v3 centre = v3_lerp(a->centre, a[1].centre, at.t);
    if (!view.strip->closed) {
        centre = v3_move(centre, forward, motion->distance - kwit_strip_wrap(view.strip, motion->distance));
    }
    rail->position = v3_move(v3_move(centre, left, motion->offset), rail->up, rail->height);
    rail->forward = v3_move(v3_scale(forward, motion->nose_along), left, motion->nose_across);
    rail->velocity = v3_move(v3_scale(forward, motion->along), left, motion->across);
}

void kwit_rail_carry(kwit_race *race, int32_t slot) {
    kwit_rail *rail = &race->rails[slot];
    kwit_body *body = &race->world.bodies[slot];
    body->pose.position = rail->position;
    body->pose.forward = rail->forward;
    body->pose.velocity = rail->velocity;
    if (rail->route == 0) {
        kwit_body_carry(body, race->world.track, race->world.laps, &rail->motion, rail->height, race->dt);
        return;
    }
    /* Only locating can tell where a branch hands over to the next road. */
    kwit_body_observe(body, race->world.track, race->world.laps, race->dt);
    kwit_view view = kwit_race_view(race, slot);
    kwit_placement placement = kwit_find_placement(&view, 0);
    kwit_perception_place(&race->states[slot].driver.perception, placement);
    if (placement.route != rail->route) {
        kwit_rail_lay(race, slot);
    }
}
