/* Settling a race that another build saved. Positions in space hold from one build to the next, while
 * distances along the road are only near enough to start a search from. */
#include "race/snapshot/snapshot.h"

#include "perceive/perceive.h"
#include "race/rails.h"
#include "race/surface.h"

static kwit_place find_again(const kwit_track *track, kwit_v3 point, kwit_place old, float stretch) {
    old.distance *= old.ribbon == 0 ? stretch : 1.0f;
    return kwit_track_follow(track, point, old);
}

static void settle_body(kwit_body *body, const kwit_track *track, float stretch) {
    const kwit_strip *main = &track->ribbons[0].strip;
    /* The pose may be a newer one, which no update has followed yet. */
    body->place = find_again(track, body->last_position, body->place, stretch);
    body->motion = kwit_motion_on(&track->ribbons[body->place.ribbon].strip, &body->pose, body->place);
    float now = kwit_track_progress(track, body->place);
    /* The start line too may have moved, to the racer's other side. */
    float step = main->closed ? now - body->lap_progress * stretch : 0.0f;
    body->laps.crossings += (step < -0.5f * main->length) - (step > 0.5f * main->length);
    body->lap_progress = now;
    body->laps.progress = (double)body->laps.crossings * main->length + now;
}

/* `shift` is the metres by which the racer's progress has just changed. */
static void settle_driver(kwit_driver *driver, double shift, float stretch) {
    kwit_progress *progress = &driver->perception.progress;
    double *marks[] = {&progress->mark, &progress->best, &progress->lowest, &progress->good_progress,
                       &progress->warped_from};
    for (size_t i = 0; i < KWIT_COUNT(marks); i++) {
        *marks[i] += shift;
    }
    progress->good_distance *= progress->good_route == 0 ? stretch : 1.0f;
    kwit_setbacks *setbacks = &driver->perception.setbacks;
    for (int i = 0; i < KWIT_FAILURES; i++) {
        setbacks->failures[i].distance *= setbacks->failures[i].route == 0 ? stretch : 1.0f;
    }
    for (int i = 0; i < KWIT_LEARNT_WALLS; i++) {
        setbacks->walls[i].distance *= setbacks->walls[i].route == 0 ? stretch : 1.0f;
    }
}

/* The rail starts again from the pose that the game was given, so that the vehicle does not jump. */
static void settle_rail(kwit_race *race, int32_t slot, float stretch) {
    kwit_rail *rail = &race->rails[slot];
    kwit_perception *perception = &race->states[slot].driver.perception;
    const kwit_strip *strip = &race->world.track->ribbons[rail->route].route;
    kwit_pose pose = {.position = rail->position, .forward = rail->forward, .velocity = rail->velocity};
    float near = rail->motion.distance * (rail->route == 0 ? stretch : 1.0f);
    kwit_motion motion = kwit_motion_on(strip, &pose, kwit_strip_project(strip, rail->position, near));
    kwit_perception_place(perception, (kwit_placement){rail->route, motion});
    kwit_rail_lay(race, slot);
    kwit_rail_advance(race, slot);
}

static void settle_racer(kwit_race *race, int32_t slot, float stretch) {
    kwit_body *body = &race->world.bodies[slot];
    kwit_calibration *calibration = kwit_calibration_of(race, slot);
    if (calibration) {
        kwit_calibration_sweep_all(calibration, race->setups[slot].line);
    }
    race->states[slot].fresh = true;
    if (body->present) {
        double before = body->laps.progress;
        settle_body(body, race->world.track, stretch);
        settle_driver(&race->states[slot].driver, body->laps.progress - before, stretch);
    }
    if (race->rails[slot].laid) {
        settle_rail(race, slot, stretch);
    }
}

static void settle_patches(kwit_race *race, float stretch) {
    for (int32_t i = 0; i < race->patches->count; i++) {
        kwit_grip_patch *patch = &race->patches->list[i];
        if (patch->ribbon == 0) {
            patch->from *= stretch;
            patch->to *= stretch;
        }
    }
    kwit_surface_refresh(race);
}

void kwit_race_upgrade(kwit_race *race, float stretch) {
    kwit_world *world = &race->world;
    race->dt = 0.0f; /* so that a rail's advance gives its pose and moves nothing */
    settle_patches(race, stretch);
    for (int32_t i = 0; i < race->racer_count; i++) {
        settle_racer(race, race->by_id[i].slot, stretch);
    }
    for (int32_t i = 0; i < world->state->hazard_count; i++) {
        kwit_hazard_state *hazard = &world->hazards[world->hazard_ring[i].slot];
        hazard->place = find_again(world->track, hazard->position, hazard->place, stretch);
        hazard->lap_progress = kwit_track_progress(world->track, hazard->place);
    }
    kwit_regions_reindex(race);
}
