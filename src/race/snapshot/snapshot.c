/* Writing a snapshot. Records go in as they lie in memory, which is what makes it quick enough for rollback.
 */
#include "race/snapshot/snapshot.h"

#include "utility/run/row_map.h"

#include <kartwit/snapshot.h>

#include <string.h>

/* A bijection of either argument, so a change within one word always changes the checksum. */
static inline uint64_t absorb(uint64_t lane, const unsigned char *at) {
    uint64_t word;
    memcpy(&word, at, sizeof word);
    lane = (lane ^ word) * 0xbf58476d1ce4e5b9u;
    return lane ^ lane >> 29;
}

/* kwit_hash_bytes mixes twice as hard, and on its own would be most of a save's time. */
uint64_t kwit_snapshot_checksum(const void *data, size_t length) {
    const unsigned char *at = (const unsigned char *)data + offsetof(kwit_snapshot_head, length);
    uint64_t a = 1, b = 2, c = 3, d = 4, e = 5, f = 6; /* independent lanes keep the multiplier busy */
    for (length -= offsetof(kwit_snapshot_head, length); length >= 48; at += 48, length -= 48) {
        a = absorb(a, at);
        b = absorb(b, at + 8);
        c = absorb(c, at + 16);
        d = absorb(d, at + 24);
        e = absorb(e, at + 32);
        f = absorb(f, at + 40);
    }
    const uint64_t lanes[] = {a, b, c, d, e, f};
    return kwit_hash_bytes(kwit_hash_bytes(0, lanes, sizeof lanes), at, length);
}

kwit_snapshot_head kwit_snapshot_describe(const kwit_race *race) {
    const kwit_race_desc *desc = &race->desc;
    const float rates[] = {desc->decision_rate, desc->reduced_rate};
    const int32_t pools[] = {desc->max_hazards, desc->search_slots, desc->calibration_slots};
    kwit_snapshot_head head = {
        .version = KWIT_SNAPSHOT_VERSION,
        .racer_count = race->racer_count,
        .track = desc->track->identity,
        .rules = kwit_hash_bytes(kwit_hash_join(desc->seed, (uint64_t)desc->laps << 1 | desc->can_warp),
                                 rates, sizeof rates),
        .pools = kwit_hash_bytes(0, pools, sizeof pools),
        .build = race->manifest->build,
        .entry_count = (uint32_t)race->manifest->count,
        .lap_length = kwit_main_strip(&race->world)->length,
    };
    memcpy(head.magic, KWIT_SNAPSHOT_MAGIC, sizeof head.magic);
    return head;
}

/* A racer that calibrates starts from a guess, which a release may make or temper in its own way. */
static uint64_t vehicle_identity(const kwit_racer_setup *setup) {
    const kwit_vehicle *vehicle = &setup->line->vehicle;
    const float known[] = {vehicle->length, vehicle->width, vehicle->top_speed};
    if (!setup->calibrates) {
        return setup->line->identity;
    }
    uint64_t hash = kwit_hash_bytes(setup->line->style, known, sizeof known);
    return setup->calibration_group != 0 ? kwit_hash_join(hash, setup->calibration_group) : hash;
}

static uint32_t count_corners(const kwit_line *line) {
    uint32_t count = 0;
    for (int32_t route = 0; route < line->track->ribbon_count; route++) {
        count += (uint32_t)line->routes[route].corner_count;
    }
    return count;
}

kwit_saved_racer kwit_snapshot_describe_racer(const kwit_race *race, int32_t slot) {
    const kwit_racer_setup *setup = &race->setups[slot];
    return (kwit_saved_racer){
        .id = race->world.bodies[slot].id,
        .corner_count = setup->calibrates && kwit_calibration_of(race, slot) ? count_corners(setup->line) : 0,
        .row_map = setup->group ? setup->group->saved_at : KWIT_NO_ROW_MAP,
        .vehicle = vehicle_identity(setup),
        .line = setup->line->hash,
    };
}

static size_t most_bytes(const kwit_race *race, const kwit_regions *regions) {
    size_t size = sizeof(kwit_snapshot_head) + race->manifest->count * sizeof(kwit_entry);
    for (const kwit_racer_group *group = race->groups; group; group = group->next) {
        const kwit_row_map *row_map = group->agents.behaviour->row_map;
        size += row_map->size + (size_t)group->agents.count * row_map->head.rows * sizeof(kwit_cell);
    }
    for (int32_t i = 0; i < race->racer_count; i++) {
        const kwit_racer_setup *setup = &race->setups[race->by_id[i].slot];
        size += sizeof(kwit_saved_racer) +
                (setup->calibrates ? count_corners(setup->line) * sizeof(kwit_saved_corner) : 0);
    }
    for (const kwit_region *region = regions->list; region < regions->list + regions->count; region++) {
        size += sizeof(kwit_section_head) + (size_t)kwit_region_count(race, region) *
                                                (region->size + (region->used ? sizeof(uint32_t) : 0));
    }
    return size;
}

size_t kwit_race_save_size(const kwit_race *race) {
    if (!race) {
        return 0;
    }
    kwit_regions regions;
    kwit_race_regions(race, &regions);
    return most_bytes(race, &regions);
}

static unsigned char *put(unsigned char *at, const void *data, size_t length) {
    memcpy(at, data, length);
    return at + length;
}

static unsigned char *put_corners(unsigned char *at, kwit_calibration *calibration, const kwit_line *line) {
    for (int32_t route = 0; route < line->track->ribbon_count; route++) {
        const float *shares = kwit_calibration_row(calibration, line->track, route, KWIT_SHARES_ROW);
        for (int32_t i = 0; i < line->routes[route].corner_count; i++) {
            kwit_saved_corner corner = {route, line->routes[route].corners[i].apex, shares[i]};
            at = put(at, &corner, sizeof corner);
        }
    }
    return at;
}

static unsigned char *put_racer(unsigned char *at, const kwit_race *race, int32_t slot) {
    const kwit_racer_setup *setup = &race->setups[slot];
    kwit_saved_racer racer = kwit_snapshot_describe_racer(race, slot);
    at = put(at, &racer, sizeof racer);
    if (setup->group) {
        kwit_blackboard_save(kwit_setup_blackboard(setup), at);
        at += (size_t)setup->group->agents.behaviour->row_count * sizeof(kwit_cell);
    }
    return racer.corner_count > 0 ? put_corners(at, kwit_calibration_of(race, slot), setup->line) : at;
}

static unsigned char *put_region(unsigned char *start, const kwit_race *race, const kwit_region *region,
                                 uint64_t key) {
    int32_t count = kwit_region_count(race, region);
    kwit_section_head head = {key, 0, (uint32_t)count, region->used ? 0 : (uint32_t)region->size};
    unsigned char *at = start + sizeof head;
    for (int32_t i = 0; i < count; i++) {
        const void *record = kwit_region_record(race, region, i);
        uint32_t length = (uint32_t)(region->used ? region->used(record) : region->size);
        at = put(region->used ? put(at, &length, sizeof length) : at, record, length);
    }
    head.bytes = (uint64_t)(at - start) - sizeof head;
    put(start, &head, sizeof head);
    return at;
}

static size_t put_race(unsigned char *start, kwit_race *race, const kwit_regions *regions) {
    kwit_snapshot_head head = kwit_snapshot_describe(race);
    unsigned char *at =
        put(start + sizeof head, race->manifest->entries, head.entry_count * sizeof(kwit_entry));
    for (kwit_racer_group *group = race->groups; group; group = group->next) {
        const kwit_row_map *row_map = group->agents.behaviour->row_map;
        group->saved_at = head.row_map_bytes;
        head.row_map_bytes += row_map->size;
        at = put(at, row_map->bytes, row_map->size);
    }
    for (int32_t i = 0; i < race->racer_count; i++) {
        at = put_racer(at, race, race->by_id[i].slot);
    }
    for (int32_t i = 0; i < regions->count; i++) {
        at = put_region(at, race, &regions->list[i], race->manifest->keys[i]);
    }
    head.length = (uint64_t)(at - start);
    put(start, &head, sizeof head);
    head.checksum = kwit_snapshot_checksum(start, (size_t)head.length);
    put(start, &head, sizeof head);
    return (size_t)head.length;
}

kwit_status kwit_race_save(kwit_race *race, void *data, size_t capacity, size_t *length) {
    if (kwit_race_check_phase(race, KWIT_RACE_TELLING, __func__) != KWIT_OK) {
        return KWIT_BAD_ARGUMENT;
    }
    kwit_regions regions;
    kwit_race_regions(race, &regions);
    size_t most = most_bytes(race, &regions);
    if (!data || capacity < most) {
        return kwit_race_fail(
            race, data ? KWIT_FULL : KWIT_BAD_ARGUMENT,
            "%s: the buffer is NULL or too small; give the %zu bytes of kwit_race_save_size", __func__, most);
    }
    size_t written = put_race(data, race, &regions);
    if (length) {
        *length = written;
    }
    return KWIT_OK;
}

kwit_status kwit_race_set_muted(kwit_race *race, bool muted) {
    if (kwit_race_check_phase(race, KWIT_RACE_TELLING, __func__) != KWIT_OK) {
        return KWIT_BAD_ARGUMENT;
    }
    race->muted = muted;
    return KWIT_OK;
}
