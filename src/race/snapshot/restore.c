/* Reading a snapshot, twice: once to check it all, and once to copy it. Records from this build are copied
 * whole, and those from another field by field. */
#include "race/snapshot/snapshot.h"

#include "race/surface.h"
#include "utility/run/row_map.h"

#include <kartwit/snapshot.h>

#include <string.h>

typedef struct span {
    const unsigned char *at;
    size_t length;
} span;

typedef struct reading {
    kwit_race *race;
    kwit_snapshot_head head;
    span entries, row_maps, racers, sections;
    float stretch; /* our lap over the writer's */
    bool foreign;  /* another build wrote it, or laid one of its lines */
    bool copies;   /* false while checking */
} reading;

/* Moves the first `count` items of `from` to `part`. False if it has fewer. */
static bool take(span *from, uint64_t count, size_t size, span *part) {
    if (count > from->length / size) {
        return false;
    }
    *part = (span){from->at, (size_t)count * size};
    *from = (span){from->at + part->length, from->length - part->length};
    return true;
}

static bool take_value(span *from, void *value, size_t size) {
    span part;
    return take(from, 1, size, &part) && memcpy(value, part.at, size);
}

static kwit_status damaged(kwit_race *race, const char *what) {
    return kwit_race_fail(race, KWIT_BAD_FILE,
                          "kwit_race_restore: the snapshot is damaged (%s); give the bytes that "
                          "kwit_race_save wrote",
                          what);
}

static kwit_status mismatch(kwit_race *race, const char *what, const char *mend) {
    return kwit_race_fail(race, KWIT_MISMATCH, "kwit_race_restore: the snapshot is %s; %s", what, mend);
}

/* ---- The head ---- */

static kwit_status check_seal(kwit_race *race, span *whole) {
    kwit_snapshot_head head = {0};
    const size_t lasting = offsetof(kwit_snapshot_head, racer_count);
    if (!whole->at || whole->length < lasting ||
        memcmp(whole->at, KWIT_SNAPSHOT_MAGIC, sizeof head.magic) != 0) {
        return damaged(race, "it does not start like one");
    }
    memcpy(&head, whole->at, lasting);
    if (head.length < lasting || head.length > whole->length) {
        return damaged(race, "it is cut short");
    }
    whole->length = (size_t)head.length;
    if (head.checksum != kwit_snapshot_checksum(whole->at, whole->length)) {
        return damaged(race, "its checksum is wrong");
    }
    if (head.version != KWIT_SNAPSHOT_VERSION) {
        return kwit_race_fail(race, KWIT_MISMATCH,
                              "kwit_race_restore: the snapshot has format version %u, and this kartwit reads "
                              "%d; use the release that wrote it",
                              head.version, KWIT_SNAPSHOT_VERSION);
    }
    return KWIT_OK;
}

static kwit_status read_head(reading *r, span whole) {
    kwit_race *race = r->race;
    const kwit_snapshot_head *saved = &r->head, ours = kwit_snapshot_describe(race);
    if (!take_value(&whole, &r->head, sizeof r->head) || saved->entry_count > KWIT_MOST_ENTRIES ||
        !take(&whole, saved->entry_count, sizeof(kwit_entry), &r->entries) ||
        !take(&whole, saved->row_map_bytes, 1, &r->row_maps)) {
        return damaged(race, "its head");
    }
    if (saved->track != ours.track) {
        return mismatch(race, "of another track", "make the race on the track that it was saved on");
    }
    if (saved->rules != ours.rules) {
        return mismatch(race, "of a race with another seed, laps, rates or can_warp",
                        "use the same kwit_race_desc");
    }
    if (saved->pools != ours.pools) {
        return mismatch(race, "of a race with pools of other sizes", "use the same kwit_race_desc");
    }
    if (saved->racer_count != ours.racer_count) {
        return kwit_race_fail(race, KWIT_MISMATCH,
                              "kwit_race_restore: the snapshot has %d racers, and the race %d; first add or "
                              "remove those that have left or joined since",
                              saved->racer_count, ours.racer_count);
    }
    r->racers = whole;
    r->foreign = saved->build != ours.build;
    r->stretch = ours.lap_length / saved->lap_length;
    return r->stretch > 0.5f && r->stretch < 2.0f ? KWIT_OK : damaged(race, "the length of its lap");
}

/* ---- Racers ---- */

typedef struct racer {
    kwit_saved_racer saved;
    kwit_row_map row_map; /* all zero for a player */
    span cells, corners;
} racer;

static bool take_racer(span *from, span row_maps, racer *next) {
    span before;
    *next = (racer){0};
    return take_value(from, &next->saved, sizeof next->saved) &&
           (next->saved.row_map == KWIT_NO_ROW_MAP ||
            (take(&row_maps, next->saved.row_map, 1, &before) &&
             kwit_row_map_open(&next->row_map, row_maps.at, row_maps.length))) &&
           take(from, next->row_map.head.rows, sizeof(kwit_cell), &next->cells) &&
           take(from, next->saved.corner_count, sizeof(kwit_saved_corner), &next->corners);
}

static kwit_status check_racer(reading *r, const racer *next, int32_t slot) {
    const kwit_racer_setup *setup = &r->race->setups[slot];
    kwit_saved_racer ours = kwit_snapshot_describe_racer(r->race, slot);
    bool same_blackboard =
        setup->group
            ? next->row_map.bytes && kwit_row_map_fits(&next->row_map, setup->group->agents.behaviour)
            : !next->row_map.bytes;
    const char *fault = NULL;
    if (next->saved.id != ours.id) {
        fault = "place among the ids";
    } else if (!same_blackboard) {
        fault = "behaviour";
    } else if (next->saved.vehicle != ours.vehicle) {
        fault = "vehicle or line";
    }
    if (fault) {
        return kwit_race_fail(r->race, KWIT_MISMATCH,
                              "kwit_race_restore: racer %u has another %s than in the snapshot; first set "
                              "the racers up as they were",
                              ours.id, fault);
    }
    r->foreign = r->foreign || next->saved.line != ours.line;
    return !setup->group || kwit_group_can_load(&setup->group->agents, setup->blackboard, &next->row_map,
                                                next->cells.at)
               ? KWIT_OK
               : damaged(r->race, "decisions");
}

static void copy_racer(const reading *r, racer *next, int32_t slot) {
    const kwit_racer_setup *setup = &r->race->setups[slot];
    if (setup->group) {
        kwit_blackboard_load(kwit_setup_blackboard(setup), &next->row_map, next->cells.at);
    }
    kwit_calibration *calibration = r->foreign ? kwit_calibration_of(r->race, slot) : NULL;
    for (kwit_saved_corner corner; calibration && take_value(&next->corners, &corner, sizeof corner);) {
        if (kwit_is_index(corner.route, r->race->world.track->ribbon_count)) {
            float apex = corner.apex * (corner.route == 0 ? r->stretch : 1.0f);
            kwit_calibration_set_share(calibration, setup->line, corner.route, apex, corner.share);
        }
    }
}

static kwit_status read_racers(reading *r) {
    r->sections = r->racers;
    for (int32_t i = 0; i < r->race->racer_count; i++) {
        racer next;
        if (!take_racer(&r->sections, r->row_maps, &next)) {
            return damaged(r->race, "racers");
        }
        if (r->copies) {
            copy_racer(r, &next, r->race->by_id[i].slot);
            continue;
        }
        kwit_status status = check_racer(r, &next, r->race->by_id[i].slot);
        if (status != KWIT_OK) {
            return status;
        }
    }
    return KWIT_OK;
}

/* ---- Regions ---- */

static bool take_section(span *from, kwit_section_head *head, span *records) {
    return take_value(from, head, sizeof *head) && take(from, head->bytes, 1, records);
}

static bool sections_are_whole(span sections) {
    kwit_section_head head;
    span records;
    while (sections.length > 0) {
        if (!take_section(&sections, &head, &records)) {
            return false;
        }
    }
    return true;
}

static bool find_section(span sections, uint64_t key, kwit_section_head *head, span *records) {
    while (take_section(&sections, head, records)) {
        if (head->key == key) {
            return true;
        }
    }
    return false;
}

static bool take_record(span *from, uint32_t size, span *record) {
    return (size > 0 || take_value(from, &size, sizeof size)) && take(from, size, 1, record);
}

static void *destination(const reading *r, const kwit_region *region, int32_t index) {
    return r->copies ? kwit_region_record(r->race, region, index) : r->race->spare_record;
}

static bool passes(const reading *r, const kwit_region *region, const void *record) {
    return r->copies || !region->valid || region->valid(r->race, record);
}

static bool is_free(const void *record, size_t length) {
    const uint32_t zero = 0;
    return length >= sizeof zero && memcmp(record, &zero, sizeof zero) == 0;
}

static bool read_own_region(const reading *r, const kwit_region *region, uint64_t key) {
    kwit_section_head head;
    span records, saved;
    int32_t count = kwit_region_count(r->race, region);
    if (!find_section(r->sections, key, &head, &records) || head.count != (uint32_t)count) {
        return false;
    }
    for (int32_t i = 0; i < count; i++) {
        if (!take_record(&records, head.size, &saved) || saved.length > region->size) {
            return false;
        }
        unsigned char *record = destination(r, region, i);
        /* Most of the pools' bytes lie in free records, and clearing them would take most of the time. */
        if (region->used && is_free(saved.at, saved.length) &&
            (!r->copies || is_free(record, region->size))) {
            continue;
        }
        memcpy(record, saved.at, saved.length);
        memset(record + saved.length, 0, region->size - saved.length);
        if (!passes(r, region, record)) {
            return false;
        }
    }
    return records.length == 0;
}

/* A region that the writer lacked has blank records, and one that only the writer had is passed over. */
static bool read_foreign_region(const reading *r, const kwit_region *region, int32_t index) {
    kwit_section_head head;
    span records = {0}, saved = {0};
    kwit_translation translation;
    kwit_translation_make(&translation, r->race->manifest, index, r->entries.at, r->head.entry_count);
    int32_t count = kwit_region_count(r->race, region);
    bool found = region->shape && find_section(r->sections, r->race->manifest->keys[index], &head, &records);
    if (found && head.count != (uint32_t)count) {
        return false;
    }
    for (int32_t i = 0; i < count; i++) {
        if (found && !take_record(&records, head.size, &saved)) {
            return false;
        }
        void *record = memset(destination(r, region, i), 0, region->size);
        if (region->blank) {
            region->blank(record);
        }
        kwit_translate(&translation, record, saved.at, saved.length);
        if (region->adopt) {
            region->adopt(r->race, record);
        }
        if (!passes(r, region, record)) {
            return false;
        }
    }
    return true;
}

static kwit_status read_regions(const reading *r, const kwit_regions *regions) {
    for (int32_t i = 0; i < regions->count; i++) {
        const kwit_region *region = &regions->list[i];
        if (!(r->foreign ? read_foreign_region(r, region, i)
                         : read_own_region(r, region, r->race->manifest->keys[i]))) {
            return damaged(r->race, region->name);
        }
    }
    return KWIT_OK;
}

static bool is_in_use(const reading *r, int32_t region) {
    kwit_section_head head;
    span records, saved;
    if (!find_section(r->sections, r->race->manifest->keys[region], &head, &records)) {
        return false;
    }
    for (uint32_t i = 0; i < head.count && take_record(&records, head.size, &saved); i++) {
        if (!is_free(saved.at, saved.length)) {
            return true;
        }
    }
    return false;
}

static kwit_status reserve_regions(const reading *r, const kwit_regions *regions) {
    for (int32_t i = 0; i < regions->count; i++) {
        const kwit_region *region = &regions->list[i];
        if (region->reserve && is_in_use(r, i) && !region->reserve(r->race)) {
            return kwit_race_fail(r->race, KWIT_OUT_OF_MEMORY, "kwit_race_restore: out of memory for its %s",
                                  region->name);
        }
    }
    return KWIT_OK;
}

/* ---- The whole ---- */

static kwit_status check(reading *r, const kwit_regions *regions, span whole) {
    kwit_status status = check_seal(r->race, &whole);
    status = status == KWIT_OK ? read_head(r, whole) : status;
    status = status == KWIT_OK ? read_racers(r) : status;
    if (status != KWIT_OK) {
        return status;
    }
    return sections_are_whole(r->sections) ? read_regions(r, regions) : damaged(r->race, "its length");
}

static void copy(reading *r, const kwit_regions *regions) {
    r->copies = true;
    read_regions(r, regions);
    kwit_regions_reindex(r->race);
    read_racers(r);
    if (r->foreign) {
        kwit_race_upgrade(r->race, r->stretch);
    }
    kwit_surface_refresh(r->race);
    r->race->polled.open = false;
}

kwit_status kwit_race_restore(kwit_race *race, const void *data, size_t length) {
    if (kwit_race_check_phase(race, KWIT_RACE_IDLE, __func__) != KWIT_OK) {
        return KWIT_BAD_ARGUMENT;
    }
    kwit_regions regions;
    kwit_race_regions(race, &regions);
    reading r = {.race = race};
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_status status = check(&r, &regions, (span){data, length});
    if (status == KWIT_OK) {
        status = reserve_regions(&r, &regions);
    }
    if (status == KWIT_OK) {
        copy(&r, &regions);
    }
    kwit_float_mode_leave(mode);
    return status;
}
