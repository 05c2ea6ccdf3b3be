#include "race/warps.h"

#define GROUP_LENGTHS 40.0f       /* along the road, within which two racers' landings might be the same */
#define LONG_TROUBLE_SECONDS 5.0f /* without progress, after which any game may be about to warp a racer */
enum {
    MOST_EXAMINED = 64, /* racers nearby, which bounds the cost in a crowd */
    MOST_BEFORE = 15,   /* racers in trouble together whose landings are reckoned with */
};

static bool is_troubled(const kwit_race *race, int32_t slot) {
    const kwit_driver *driver = &race->states[slot].driver;
    const kwit_body *body = &race->world.bodies[slot];
    return body->present && (driver->intent.warps || kwit_may_be_warped(body, &driver->perception.progress));
}

static bool is_about_to_be_warped(const kwit_race *race, int32_t slot) {
    const kwit_driver *driver = &race->states[slot].driver;
    const kwit_body *body = &race->world.bodies[slot];
    bool only_stuck = !driver->intent.warps && !body->player && !(body->pose.condition & KWIT_HELPLESS) &&
                      body->off_road <= 0.0f && body->place.height > -body->length;
    return is_troubled(race, slot) &&
           (!only_stuck || driver->perception.progress.lost_seconds > LONG_TROUBLE_SECONDS);
}

/* The racers nearby that are about to be warped and whose ids are lower, the lowest first. Returns how many.
 */
static int32_t find_earlier(const kwit_race *race, int32_t slot, kwit_ordered *earlier) {
    const kwit_world *world = &race->world;
    const kwit_body *self = &world->bodies[slot];
    float reach = GROUP_LENGTHS * self->length;
    kwit_ring_walk walk = kwit_ring_walk_from(world, world->ring, world->state->racer_count,
                                              self->lap_progress - reach, 2.0f * reach);
    int32_t count = 0;
    for (const kwit_ordered *entry;
         count < MOST_BEFORE && walk.done < MOST_EXAMINED && (entry = kwit_ring_next(&walk));) {
        if (entry->id < self->id && is_about_to_be_warped(race, entry->slot)) {
            earlier[count++] = (kwit_ordered){.key = entry->id, .id = entry->id, .slot = entry->slot};
        }
    }
    kwit_order_sort(earlier, count);
    return count;
}

static kwit_landing land(const kwit_race *race, int32_t slot, const kwit_v3 *taken, int32_t taken_count) {
    return kwit_clear_landing(&race->world, &race->world.bodies[slot], race->world.vehicles[slot],
                              &race->states[slot].driver.perception.progress, taken, taken_count);
}

kwit_landing kwit_race_landing(const kwit_race *race, int32_t slot) {
    /* This is asked on every tick, so a racer that is plainly driving along is spared the search. */
    if (!is_troubled(race, slot)) {
        return kwit_plain_landing(&race->world, &race->world.bodies[slot],
                                  &race->states[slot].driver.perception.progress);
    }
    kwit_ordered earlier[MOST_BEFORE];
    kwit_v3 taken[MOST_BEFORE];
    int32_t count = find_earlier(race, slot, earlier);
    for (int32_t i = 0; i < count; i++) {
        taken[i] = land(race, earlier[i].slot, taken, i).position;
    }
    return land(race, slot, taken, count);
}
