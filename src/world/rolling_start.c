/* On a loop, progress stays negative until the start that counts, so no lap is completed before it. */
#include "world/rolling_start.h"

#define STANDING_FRACTION 0.1f /* of the pace speed, below which a racer is not rolling */
#define STAGE_FRACTION 0.5     /* of a stage, by which the light turns green if the game has not given it */

static kwit_body *body_at(const kwit_world *world, int32_t index) {
    return &world->bodies[world->ring[index].slot];
}

/* Of the racers that have a place in the formation, or with `placed` false of those that have none. */
static const kwit_body *find_leader(const kwit_world *world, bool placed) {
    const kwit_body *leader = NULL;
    for (int32_t i = 0; i < world->state->racer_count; i++) {
        const kwit_body *body = body_at(world, i);
        if (body->present && body->formation.placed == placed &&
            (!leader || body->laps.progress > leader->laps.progress)) {
            leader = body;
        }
    }
    return leader;
}

static void add_laps(const kwit_world *world, kwit_body *body, double laps) {
    const kwit_strip *main = kwit_main_strip(world);
    if (main->closed) {
        body->laps.crossings +=
            (int32_t)kwit_clampf((float)laps, -KWIT_MOST_FORMATION_LAPS - 2, KWIT_MOST_FORMATION_LAPS + 2);
        body->laps.progress = (double)body->laps.crossings * main->length + body->lap_progress;
    }
}

/* The whole laps that are nearest to a distance. */
static double nearest_laps(const kwit_world *world, double distance) {
    return floor(distance / kwit_main_strip(world)->length + 0.5);
}

/* `anchor` is the progress of the formation's front. */
static void place(const kwit_world *world, kwit_body *body, double anchor) {
    add_laps(world, body, nearest_laps(world, anchor - body->laps.progress));
    const kwit_strip *strip = &world->track->ribbons[body->place.ribbon].strip;
    int side = body->place.offset > 0.0f ? KWIT_LEFT : KWIT_RIGHT;
    float width = kwit_strip_width(strip, kwit_strip_cursor(strip, body->place.distance), side);
    body->formation = (kwit_formation_place){
        .placed = true,
        .behind = (float)(anchor - body->laps.progress),
        .across = kwit_clampf(body->place.offset / kwit_maxf(width, body->width), -1.0f, 1.0f),
    };
}

/* The front of a new formation: before the next crossing of the line, and the formation laps before that. */
static double first_anchor(kwit_world *world, const kwit_body *pole) {
    const kwit_strip *main = kwit_main_strip(world);
    kwit_rolling_state *rolling = &world->state->rolling;
    if (!main->closed) {
        rolling->green_at = pole->laps.progress < 0.0 ? 0.0f : (float)(STAGE_FRACTION * main->length);
        return pole->laps.progress;
    }
    return pole->lap_progress - (1.0 + rolling->formation_laps) * main->length;
}

static void place_newcomers(kwit_world *world) {
    const kwit_body *newcomer = find_leader(world, false);
    if (!newcomer) {
        return;
    }
    const kwit_body *leader = find_leader(world, true);
    double anchor = leader ? leader->laps.progress + leader->formation.behind : first_anchor(world, newcomer);
    for (int32_t i = 0; i < world->state->racer_count; i++) {
        if (!body_at(world, i)->formation.placed) {
            place(world, body_at(world, i), anchor);
        }
    }
}

/* The clocks all show the same, so that finishing times rank the field. */
static void set_clocks(kwit_world *world, double time) {
    for (int32_t i = 0; i < world->state->racer_count; i++) {
        body_at(world, i)->laps.time = time;
    }
}

static void forget_places(kwit_world *world) {
    for (int32_t i = 0; i < world->state->racer_count; i++) {
        body_at(world, i)->formation = (kwit_formation_place){0};
    }
}

void kwit_rolling_begin(kwit_world *world, float pace_speed, int32_t formation_laps) {
    world->state->rolling = (kwit_rolling_state){.pace_speed = pace_speed, .formation_laps = formation_laps};
    forget_places(world);
}

void kwit_rolling_update(kwit_world *world, float dt) {
    place_newcomers(world);
    for (int32_t i = 0; i < world->state->racer_count; i++) {
        kwit_body *body = body_at(world, i);
        bool stands = body->motion.along < STANDING_FRACTION * world->state->rolling.pace_speed &&
                      !(body->pose.condition & KWIT_ON_GRID);
        body->formation.standing_seconds = stands ? body->formation.standing_seconds + dt : 0.0f;
    }
    const kwit_body *leader = find_leader(world, true);
    float beyond = leader ? -kwit_rolling_distance_left(world, leader) : -INFINITY;
    if (beyond < 0.0f) {
        set_clocks(world, 0.0);
        return;
    }
    set_clocks(world, kwit_clampf(beyond / leader->motion.along, 0.0f, dt));
    kwit_rolling_end(world);
}

/* The race is measured from the crossing of the line that is nearest to the leader. */
void kwit_rolling_end(kwit_world *world) {
    const kwit_body *leader = find_leader(world, true);
    double laps = leader ? nearest_laps(world, -leader->laps.progress) : 0.0;
    for (int32_t i = 0; i < world->state->racer_count; i++) {
        if (body_at(world, i)->formation.placed) {
            add_laps(world, body_at(world, i), laps);
        }
    }
    world->state->rolling = (kwit_rolling_state){0};
    forget_places(world);
}

float kwit_rolling_distance_left(const kwit_world *world, const kwit_body *body) {
    return (float)(world->state->rolling.green_at - body->laps.progress);
}
