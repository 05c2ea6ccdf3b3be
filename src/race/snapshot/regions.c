#include "race/snapshot/regions.h"

#include "race/calibration_pool.h"
#include "race/custom.h"
#include "race/rails.h"
#include "race/snapshot/manifest.h"

#include <string.h>

#define FARTHEST 1e13f       /* m or m/s; beyond anything that kwit_race_set_state lets in */
#define MOST_TIMES (1 << 30) /* leaves a counter room to count on */

static bool is_bounded(float value) {
    return fabsf(value) < FARTHEST;
}

static bool is_vector(kwit_v3 v) {
    return is_bounded(v.x) && is_bounded(v.y) && is_bounded(v.z);
}

static bool is_counter(int32_t value) {
    return value > -MOST_TIMES && value < MOST_TIMES;
}

static bool is_place(const kwit_race *race, kwit_place place) {
    return kwit_is_index(place.ribbon, race->world.track->ribbon_count) && isfinite(place.distance) &&
           isfinite(place.offset) && isfinite(place.height);
}

static bool is_lane(float lane) {
    return fabsf(lane) <= KWIT_EDGE_LANE;
}

static bool is_item_slot(int32_t slot) {
    return slot == -1 || kwit_is_index(slot, KWIT_ITEM_SLOTS);
}

static bool are_flags(const bool *const *flags, size_t count) {
    bool valid = true;
    for (size_t i = 0; i < count; i++) {
        valid = valid && kwit_is_flag(flags[i]);
    }
    return valid;
}

static bool body_is_valid(const kwit_race *race, const void *record) {
    const kwit_body *body = record;
    const bool *flags[] = {&body->told, &body->present, &body->player, &body->moved, &body->laps.finished};
    bool valid = are_flags(flags, KWIT_COUNT(flags)) && (body->told || !body->present);
    for (int slot = 0; slot < KWIT_ITEM_SLOTS; slot++) {
        valid = valid && body->pose.items[slot] < race->world.item_count;
    }
    return valid && is_place(race, body->place) && is_vector(body->pose.position) &&
           is_vector(body->pose.forward) && is_vector(body->pose.velocity) && is_counter(body->laps.done) &&
           is_counter(body->laps.crossings) && is_counter(body->rank) && body->pose.drift >= -1 &&
           body->pose.drift <= 1;
}

static bool outlook_is_valid(const kwit_race *race, const kwit_outlook *outlook) {
    bool valid = kwit_is_index(outlook->route, race->world.track->ribbon_count) &&
                 kwit_is_index(outlook->neighbour_count, KWIT_NEIGHBOURS + 1);
    for (int32_t i = 0; valid && i < outlook->neighbour_count; i++) {
        valid =
            kwit_is_flag(&outlook->neighbours[i].same_road) && kwit_is_flag(&outlook->neighbours[i].close);
    }
    return valid;
}

static bool intent_is_valid(const kwit_race *race, const kwit_intent *intent) {
    const bool *flags[] = {&intent->pulled_out, &intent->drives, &intent->recovers,
                           &intent->warps,      &intent->drifts, &intent->backwards};
    return are_flags(flags, KWIT_COUNT(flags)) && (uint32_t)intent->base < KWIT_LANE_COUNT &&
           is_lane(intent->lane) && kwit_is_index(intent->branch, race->world.track->ribbon_count) &&
           is_item_slot(intent->use_slot) && is_item_slot(intent->hold_slot);
}

static bool hazard_is_valid(const kwit_race *race, const void *record) {
    const kwit_hazard_state *hazard = record;
    return (uint32_t)hazard->kind <= KWIT_HAZARD_PICKUP && is_place(race, hazard->place) &&
           is_vector(hazard->position) && is_vector(hazard->velocity) && is_bounded(hazard->radius) &&
           is_bounded(hazard->lap_progress);
}

static bool is_move(int move) {
    return move >= -KWIT_LAST_MOVE && move <= KWIT_LAST_MOVE;
}

static bool recovery_is_valid(const kwit_race *race, const kwit_recovery *recovery) {
    const kwit_way *way = &recovery->way;
    bool valid =
        (uint32_t)recovery->stage <= KWIT_RECOVERY_SHUNTS && kwit_is_flag(&recovery->reversing) &&
        is_counter(recovery->failures) && kwit_is_index(way->count, KWIT_WAY_MOVES + 1) &&
        kwit_is_index(way->index,
                      kwit_mini(way->count + 1, KWIT_WAY_MOVES + (recovery->stage != KWIT_RECOVERY_FOLLOWS)));
    for (int32_t i = 0; valid && i < way->count; i++) {
        valid = is_move(way->moves[i]);
    }
    for (int i = 0; i < KWIT_MARKS; i++) {
        valid = valid && hazard_is_valid(race, &recovery->marks[i]);
    }
    return valid;
}

static bool pilot_is_valid(const kwit_race *race, const void *record) {
    const kwit_pilot *pilot = record;
    const kwit_driver *driver = &pilot->driver;
    const bool *flags[] = {
        &pilot->fresh,           &pilot->decides,         &driver->sees_hazards,    &driver->waiting,
        &driver->pad.reverse,    &driver->pad.drift,      &driver->headway.started, &driver->effort.racing,
        &driver->effort.settled, &driver->effort.pressing};
    return are_flags(flags, KWIT_COUNT(flags)) && outlook_is_valid(race, &driver->outlook) &&
           intent_is_valid(race, &driver->intent) && recovery_is_valid(race, &driver->recovery) &&
           is_lane(driver->lane) && is_lane(driver->leaving_lane) &&
           kwit_is_index(driver->headway.good_route, race->world.track->ribbon_count) &&
           is_counter(driver->headway.warps) &&
           kwit_is_index(driver->account.candidate_count, KWIT_CANDIDATES + 1) && is_bounded(pilot->power) &&
           pilot->since_decision >= 0.0f &&
           kwit_is_index(pilot->calibration, race->desc.calibration_slots + 1);
}

static bool rail_is_valid(const kwit_race *race, const void *record) {
    const kwit_rail *rail = record;
    const bool *flags[] = {&rail->laid, &rail->carried, &rail->asleep};
    return are_flags(flags, KWIT_COUNT(flags)) && rail->detail <= KWIT_DETAIL_RAILS &&
           rail->fixed <= KWIT_DETAIL_BY_VIEW && (uint32_t)rail->base < KWIT_LANE_COUNT &&
           kwit_is_index(rail->route, race->world.track->ribbon_count) && is_lane(rail->lane) &&
           is_vector(rail->position) && is_vector(rail->forward) && is_vector(rail->velocity);
}

static bool eyes_are_valid(const kwit_race *race, const void *record) {
    (void)race;
    return kwit_is_index(((const kwit_eyes *)record)->count, KWIT_MAX_VIEWERS + 1);
}

static size_t eyes_bytes(const void *record) {
    return offsetof(kwit_eyes, list) + (size_t)((const kwit_eyes *)record)->count * sizeof(kwit_eye);
}

static bool search_is_valid(const kwit_race *race, const void *record) {
    return kwit_escape_valid(record, race->world.track);
}

static size_t search_bytes(const void *record) {
    const kwit_escape *search = record;
    return search->ticket != 0 ? sizeof *search : sizeof search->ticket;
}

/* Of a hazard that has gone, only the generation matters, which keeps its handles stale. */
static size_t hazard_bytes(const void *record) {
    const kwit_hazard_state *hazard = record;
    return hazard->generation % 2 == 1 ? sizeof *hazard : sizeof hazard->generation;
}

static bool spot_is_valid(const kwit_race *race, const void *record) {
    return kwit_is_index(((const kwit_spot_state *)record)->item, race->world.item_count);
}

static bool gate_is_valid(const kwit_race *race, const void *record) {
    (void)race;
    return kwit_is_flag(&((const kwit_gate_state *)record)->shut);
}

static bool clock_is_valid(const kwit_race *race, const void *record) {
    (void)race;
    double clock = ((const kwit_world_state *)record)->clock;
    return clock >= 0.0 && clock < FARTHEST;
}

static void blank_pilot(void *record) {
    kwit_pilot *pilot = record;
    kwit_driver_reset(&pilot->driver);
    pilot->power = 1.0f;
}

#define REGION(title, array, how_many)                                                                       \
    .name = (title), .records = (array), .size = sizeof *(array), .count = (how_many)

void kwit_race_regions(const kwit_race *race, kwit_regions *regions) {
    const kwit_world *world = &race->world;
    const kwit_region table[] = {
        {REGION("clock", world->state, 1), &kwit_world_state_shape, clock_is_valid},
        {REGION("bodies", world->bodies, KWIT_BY_RACER), &kwit_body_shape, body_is_valid},
        {REGION("drivers", race->pilots, KWIT_BY_RACER), &kwit_pilot_shape, pilot_is_valid,
         .blank = blank_pilot},
        {REGION("rails", race->rails, KWIT_BY_RACER), &kwit_rail_shape, rail_is_valid},
        {REGION("inputs of rivals", race->shown, KWIT_BY_RACER), &kwit_shown_shape},
        {REGION("viewers", race->eyes, 1), &kwit_eyes_shape, eyes_are_valid, eyes_bytes},
        {REGION("searches", race->searches, race->desc.search_slots), NULL, search_is_valid, search_bytes},
        {"calibrations", race->calibrations, race->calibration_bytes, race->desc.calibration_slots,
         &kwit_calibration_shape, kwit_calibration_valid, kwit_calibration_used,
         .adopt = kwit_calibration_adopt},
        {REGION("hazards", world->hazards, world->max_hazards), &kwit_hazard_state_shape, hazard_is_valid,
         hazard_bytes},
        {REGION("spots", world->spots, world->track->spot_count), &kwit_spot_state_shape, spot_is_valid,
         .order = world->track->given_spots},
        {REGION("gates", world->gates, world->track->gate_count), &kwit_gate_state_shape, gate_is_valid},
    };
    _Static_assert(KWIT_COUNT(table) <= KWIT_MOST_REGIONS, "the regions must fit their list");
    memcpy(regions->list, table, sizeof table);
    regions->count = (int32_t)KWIT_COUNT(table);
}

bool kwit_regions_allocate(kwit_race *race) {
    kwit_regions regions;
    kwit_race_regions(race, &regions);
    size_t largest = 0;
    for (int32_t i = 0; i < regions.count; i++) {
        largest = regions.list[i].size > largest ? regions.list[i].size : largest;
    }
    race->spare_record = kwit_arena_take(&race->arena, 1, largest);
    race->manifest = kwit_manifest_make(race, &regions);
    return race->spare_record && race->manifest;
}

static void reindex_racers(kwit_race *race) {
    kwit_world *world = &race->world;
    world->state->racer_count = 0;
    for (int32_t i = 0; i < race->racer_count; i++) {
        int32_t slot = race->by_id[i].slot;
        world->bodies[slot].id = race->by_id[i].id;
        world->bodies[slot].player = !race->seats[slot].cast;
        if (world->bodies[slot].told) {
            kwit_world_enter(world, slot);
        }
        kwit_outlook *outlook = &race->pilots[slot].driver.outlook;
        for (int32_t n = 0; n < outlook->neighbour_count; n++) {
            /* For one that has left, any slot will do: the id in it will not match. */
            outlook->neighbours[n].slot = kwit_maxi(kwit_race_slot_of(race, outlook->neighbours[n].id), 0);
        }
    }
}

static void reindex_hazards(kwit_world *world) {
    kwit_world_state *state = world->state;
    state->hazard_count = state->free_hazard = 0;
    for (int32_t slot = 0; slot < world->max_hazards; slot++) {
        const kwit_hazard_state *hazard = &world->hazards[slot];
        if (hazard->generation % 2 == 1) {
            world->hazard_ring[state->hazard_count++] =
                (kwit_ordered){hazard->lap_progress, hazard->serial, slot};
        }
    }
    /* A landing is looked up in it, even before the next update. */
    kwit_order_sort(world->hazard_ring, state->hazard_count);
}

void kwit_regions_reindex(kwit_race *race) {
    reindex_racers(race);
    reindex_hazards(&race->world);
}
