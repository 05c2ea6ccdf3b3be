#include "perceive/neighbours.h"

#include "base/assert.h"
#include "perceive/items.h"
#include "perceive/locate.h"
#include "perceive/rival_path.h"
#include "vehicle/limits.h"

#include <string.h>

#define CLOSE_SECONDS 2.5f    /* until contact, for a neighbour to be measured on every tick */
#define CLOSE_LENGTHS 3.0f    /* and any that is this near is too */
#define SUDDEN_BRAKING 0.25f  /* share of our speed that a racer ahead might lose before the next decision */
#define MERGING_SECONDS 0.3f  /* before it is on our road, a racer that is joining it counts */
#define NEAR_LENGTHS 8.0f     /* within which a gap is measured in a straight line */
#define SKEWED_LENGTHS 2.0f   /* within which it is measured along the course that both are on */
#define UNSKEWED_LENGTHS 5.0f /* and beyond which along the road, since that course bends */
#define STEEPEST_COURSE 1.0f  /* slope to the road; a racer that crosses it more steeply is not racing */
#define FORM_SECONDS 2.5f     /* over which a rival's speed is averaged: about one corner */
#define DOUBT_SECONDS 5.0f    /* the same when it seems slower than it was */
#define FLAT_OUT_SHARE 0.4f   /* of its engine: a rival that gains speed faster is not showing its pace */
#define LEAST_FACTOR 0.1f     /* of a rival's speed factor, so that one that is frozen is not divided by 0 */
#define CRAWLING 0.4f         /* share of our speed; a slower racer is seen even through a pack */
#define MOST_FORM 2.0f        /* so that one jolt does not colour its form for long */
enum {
    EXAMINED_FOR_EACH =
        4 /* racers looked at for each neighbour, which bounds the cost of a crowd of ghosts */
};

/* A direction in the frame of the road. */
typedef struct course {
    float along, across;
} course;

/* The direction in which two racers are both travelling. It is the road's own if either is slow. */
static course shared_course(const kwit_view *view, const kwit_motion *mine, const kwit_motion *theirs) {
    float slow = KWIT_LEAST_ROAD_SPEED * view->vehicle->top_speed;
    float moving = kwit_rampf(kwit_minf(mine->along, theirs->along), 0.0f, slow);
    float slope = moving * (mine->across + theirs->across) / kwit_maxf(mine->along + theirs->along, slow);
    slope = kwit_clampf(slope, -STEEPEST_COURSE, STEEPEST_COURSE);
    float along = 1.0f / sqrtf(1.0f + slope * slope);
    return (course){along, slope * along};
}

/* Adds half of a body's extent along a course and across it. */
static void add_reach(const kwit_body *body, const kwit_motion *motion, course way,
                      kwit_neighbour *neighbour) {
    float c = fabsf(motion->nose_along * way.along + motion->nose_across * way.across);
    float s = fabsf(motion->nose_across * way.along - motion->nose_along * way.across);
    neighbour->reach_along += 0.5f * (body->length * c + body->width * s);
    neighbour->reach_across += 0.5f * (body->length * s + body->width * c);
}

static void measure(const kwit_view *view, kwit_neighbour *neighbour) {
    const kwit_body *self = view->self;
    const kwit_body *other = kwit_body_of(view, neighbour);
    const kwit_motion *mine = &view->perception->motion;
    kwit_place place;
    /* Where roads meet, a racer counts as on ours a little before it is. */
    float reach = other->length + MERGING_SECONDS * fabsf(other->speed);
    neighbour->same_road =
        kwit_project_on_route(view, other->pose.position, other->place, other->lap_progress, reach, &place);
    if (!neighbour->same_road) {
        neighbour->gap =
            kwit_strip_gap(kwit_main_strip(view->world), other->lap_progress - self->lap_progress);
        return;
    }
    bool plain = view->perception->route == 0 && other->place.ribbon == 0;
    kwit_motion theirs = plain ? other->motion : kwit_motion_on(view->strip, &other->pose, place);
    float gap = kwit_strip_gap(view->strip, theirs.distance - mine->distance);

    /* The centre line's metres are too long on the inside of a bend and too short on the outside. */
    kwit_v3 between = v3_sub(other->pose.position, self->pose.position);
    float squared = v3_dot(between, between) - kwit_squaref(theirs.offset - mine->offset);
    if (fabsf(gap) < NEAR_LENGTHS * self->length) {
        gap = copysignf(sqrtf(kwit_maxf(squared, 0.0f)), gap);
    }
    neighbour->offset = theirs.offset;
    neighbour->along = theirs.along;
    neighbour->across = theirs.across;

    /* Two racers that cross the road nose to tail have different offsets, and are not side by side. */
    course way = shared_course(view, mine, &theirs);
    float near = kwit_rampf(fabsf(gap), UNSKEWED_LENGTHS * self->length, SKEWED_LENGTHS * self->length);
    float aside = theirs.offset - mine->offset;
    neighbour->gap = kwit_lerpf(gap, gap * way.along + aside * way.across, near);
    neighbour->skew = near * (gap * way.across + aside * (1.0f - way.along));
    neighbour->slope = near * way.across / way.along;
    neighbour->reach_along = neighbour->reach_across = 0.0f;
    add_reach(self, mine, way, neighbour);
    add_reach(other, &theirs, way, neighbour);
    if (other->pose.attached_item != 0) {
        float danger = view->settings->attachment_wariness * kwit_danger_round(view, other);
        neighbour->reach_along = kwit_maxf(neighbour->reach_along, danger);
        neighbour->reach_across = kwit_maxf(neighbour->reach_across, danger);
    }
}

/* A newcomer is taken to be as quick as we are. */
static float assumed_form(const kwit_perception *perception) {
    return perception->last.pace > 0.0f ? perception->last.pace : 1.0f;
}

static void add_neighbour(const kwit_view *view, kwit_perception *perception, int32_t slot) {
    kwit_neighbour *neighbour = &perception->neighbours[perception->neighbour_count++];
    *neighbour =
        (kwit_neighbour){.slot = slot, .id = view->world->bodies[slot].id, .form = assumed_form(perception)};
    measure(view, neighbour);
    /* One that is ahead may brake at any moment, so it counts as closing on us a little. */
    float closing = copysignf(1.0f, neighbour->gap) * (view->perception->motion.along - neighbour->along);
    closing = kwit_maxf(closing, 0.0f);
    if (neighbour->gap > 0.0f) {
        closing += SUDDEN_BRAKING * fabsf(view->self->speed);
    }
    neighbour->close = neighbour->same_road &&
                       fabsf(neighbour->gap) < CLOSE_LENGTHS * view->self->length + CLOSE_SECONDS * closing;
}

/* Walks the ring from the driver's own entry, forwards for a `direction` of 1 and backwards for -1. Returns
 * how many entries it used up. */
static int32_t gather_towards(const kwit_view *view, kwit_perception *perception, int32_t direction,
                              int32_t most, float range, int32_t others) {
    const kwit_world *world = view->world;
    const kwit_strip *main = kwit_main_strip(world);
    int32_t count = world->state->racer_count;
    int32_t at = world->ring_position[view->self - world->bodies];
    int32_t used = 0;
    float wrapped = 0.0f;
    int32_t found = 0, taken = 0;
    bool searches = direction > 0; /* beyond the nearest, for one that the pack is about to run into */
    for (; (found < most || searches) && used < kwit_mini(others, EXAMINED_FOR_EACH * most); used++) {
        at += direction;
        if (at < 0 || at >= count) {
            if (!main->closed) {
                break;
            }
            at -= direction * count;
            wrapped = main->length;
        }
        if ((float)direction * ((float)world->ring[at].key - view->self->lap_progress) + wrapped > range) {
            break;
        }
        const kwit_body *other = &world->bodies[world->ring[at].slot];
        if (other->pose.condition & KWIT_GHOST) {
            continue;
        }
        if (found < most) {
            add_neighbour(view, perception, world->ring[at].slot);
            found++;
            taken = used + 1;
        } else if (other->speed < CRAWLING * view->self->speed) {
            perception->neighbour_count--;
            add_neighbour(view, perception, world->ring[at].slot);
            return used + 1;
        }
    }
    return taken;
}

void kwit_neighbours_gather(const kwit_view *view, kwit_perception *perception) {
    kwit_neighbour known[KWIT_NEIGHBOURS];
    int32_t known_count = perception->neighbour_count;
    memcpy(known, perception->neighbours, sizeof known);
    perception->neighbour_count = 0;
    if (view->self->pose.condition & KWIT_GHOST) {
        return;
    }
    float range = kwit_sight_range(view);
    int32_t others = view->world->state->racer_count - 1;
    others -= gather_towards(view, perception, 1, KWIT_NEIGHBOURS_AHEAD, range, others);
    gather_towards(view, perception, -1, KWIT_NEIGHBOURS_BEHIND, KWIT_SIGHT_BEHIND * range, others);
    KWIT_ASSERT(perception->neighbour_count <= KWIT_NEIGHBOURS);
    for (int32_t i = 0; i < perception->neighbour_count; i++) {
        for (int32_t k = 0; k < known_count; k++) {
            if (known[k].id == perception->neighbours[i].id) {
                perception->neighbours[i].form = known[k].form;
            }
        }
    }
}

void kwit_neighbours_refresh(const kwit_view *view, kwit_perception *perception) {
    for (int32_t i = 0; i < perception->neighbour_count; i++) {
        kwit_neighbour *neighbour = &perception->neighbours[i];
        if (!neighbour->close) {
            continue;
        }
        const kwit_body *other = kwit_body_of(view, neighbour);
        if (other->present && other->id == neighbour->id) {
            measure(view, neighbour);
        } else {
            neighbour->same_road = false;
        }
        neighbour->close = neighbour->same_road;
    }
}

/* A rival that is held up looks slower than it is, so its form falls more slowly than it rises. */
static void watch_form(const kwit_view *view, kwit_neighbour *rival, float dt) {
    const kwit_body *body = kwit_body_of(view, rival);
    float there = view->perception->motion.distance + rival->gap;
    kwit_rival_path path = kwit_watch_rival(view, rival);
    float limit = kwit_lane_limit(view, path.base, path.lane, there);
    float ours = kwit_minf(limit, body->top_speed * kwit_maxf(body->pose.speed_factor, LEAST_FACTOR));
    float speed = kwit_course_speed(body);
    float shown = kwit_minf(speed / ours, MOST_FORM);
    const kwit_vehicle *vehicle = kwit_vehicle_of(view, rival);
    float engine = kwit_acceleration_at(vehicle, speed) - kwit_drag_at(vehicle, speed);
    if (shown > rival->form) {
        rival->form = kwit_lerpf(rival->form, shown, dt / (FORM_SECONDS + dt));
    } else if (body->acceleration < FLAT_OUT_SHARE * engine) {
        rival->form = kwit_lerpf(rival->form, shown, dt / (DOUBT_SECONDS + dt));
    }
}

void kwit_neighbours_watch_form(const kwit_view *view, kwit_perception *perception, float dt) {
    for (int32_t i = 0; i < perception->neighbour_count; i++) {
        kwit_neighbour *rival = &perception->neighbours[i];
        const kwit_body *body = kwit_body_of(view, rival);
        if (kwit_shows_its_plan(body) && kwit_vehicle_of(view, rival) == view->vehicle) {
            rival->form = body->pace;
        } else if (rival->same_road && !(body->pose.condition & KWIT_HELPLESS)) {
            watch_form(view, rival, dt);
        }
    }
}

kwit_neighbour kwit_measure_racer(const kwit_view *view, int32_t slot) {
    const kwit_body *self = view->self;
    const kwit_body *body = &view->world->bodies[slot];
    const kwit_neighbour *known = kwit_find_neighbour(view, body->id);
    if (known && known->same_road) {
        return *known;
    }
    /* On another road, it is taken to be at the centre of ours. */
    kwit_neighbour racer = {.slot = slot,
                            .id = body->id,
                            .along = body->motion.along,
                            .reach_along = 0.5f * (self->length + body->length),
                            .reach_across = 0.5f * (self->width + body->width),
                            .form = kwit_shows_its_plan(body) ? body->pace : assumed_form(view->perception)};
    measure(view, &racer);
    return racer;
}

const kwit_neighbour *kwit_find_neighbour(const kwit_view *view, uint32_t id) {
    for (int32_t i = 0; i < view->perception->neighbour_count; i++) {
        if (view->perception->neighbours[i].id == id) {
            return &view->perception->neighbours[i];
        }
    }
    return NULL;
}
