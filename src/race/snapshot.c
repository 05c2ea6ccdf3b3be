/* A snapshot is a header, then each racer's setup and mind in id order, then the regions. A restore reads it
 * twice: once to check it all, and once to copy it. */
#include "base/random.h"
#include "race/regions.h"

#include <kartwit/snapshot.h>

#include <string.h>

/* Records are stored as they lie in memory. A change to one needs a new version here, and a step that brings
 * older snapshots up to it (docs/compatibility.md). */
enum {
    SNAPSHOT_VERSION = 1
};

static const char MAGIC[8] = {'k', 'w', 'i', 't', 'r', 'a', 'c', 'e'};

/* Every later version keeps the first four fields. */
typedef struct header {
    char magic[8];
    uint64_t checksum; /* of all that follows it */
    uint64_t length;   /* bytes, with the header */
    uint32_t version;
    int32_t racer_count;
    uint64_t layout; /* of the records' sizes */
    uint64_t track, rules, pools;
} header;

typedef struct racer_setup {
    uint64_t id, behaviour, line;
} racer_setup;

static header describe_race(const kwit_race *race, const kwit_regions *regions) {
    const kwit_race_desc *desc = &race->desc;
    header head = {.version = SNAPSHOT_VERSION, .racer_count = race->racer_count, .track = desc->track->hash};
    memcpy(head.magic, MAGIC, sizeof MAGIC);
    const float rates[] = {desc->decision_rate, desc->reduced_rate};
    head.rules = kwit_hash_bytes(kwit_hash_join(desc->seed, (uint64_t)desc->laps << 1 | desc->can_warp),
                                 rates, sizeof rates);
    for (int32_t i = 0; i < regions->count; i++) {
        head.layout = kwit_hash_join(head.layout, regions->list[i].size);
        head.pools = kwit_hash_join(head.pools, (uint64_t)regions->list[i].count);
    }
    return head;
}

static racer_setup describe_racer(const kwit_race *race, int32_t index) {
    const kwit_seat *seat = &race->seats[race->by_id[index].slot];
    return (racer_setup){race->by_id[index].id, seat->cast ? seat->cast->group.behaviour->hash | 1 : 0,
                         seat->line->hash};
}

static uint64_t checksum(const unsigned char *data, size_t length) {
    return kwit_hash_bytes(0, data + offsetof(header, length), length - offsetof(header, length));
}

static int32_t record_count(const kwit_race *race, const kwit_region *region) {
    return region->count == KWIT_BY_RACER ? race->racer_count : region->count;
}

static unsigned char *record_at(const kwit_race *race, const kwit_region *region, int32_t index) {
    size_t place = (size_t)(region->count == KWIT_BY_RACER ? race->by_id[index].slot : index);
    return (unsigned char *)region->records + place * region->size;
}

size_t kwit_race_save_size(const kwit_race *race) {
    if (!race) {
        return 0;
    }
    kwit_regions regions;
    kwit_race_regions(race, &regions);
    size_t size = sizeof(header) + (size_t)race->racer_count * sizeof(racer_setup);
    for (const kwit_cast *cast = race->casts; cast; cast = cast->next) {
        size += (size_t)cast->group.count * (size_t)cast->group.behaviour->row_count * sizeof(kwit_cell);
    }
    for (const kwit_region *region = regions.list; region < regions.list + regions.count; region++) {
        size += (size_t)record_count(race, region) * (region->size + (region->used ? sizeof(uint32_t) : 0));
    }
    return size;
}

/* ---- Saving ---- */

static unsigned char *put(unsigned char *at, const void *data, size_t length) {
    memcpy(at, data, length);
    return at + length;
}

static unsigned char *put_racer(unsigned char *at, const kwit_race *race, int32_t index) {
    racer_setup setup = describe_racer(race, index);
    const kwit_seat *seat = &race->seats[race->by_id[index].slot];
    at = put(at, &setup, sizeof setup);
    if (seat->cast) {
        kwit_mind mind = kwit_seat_mind(seat);
        for (int32_t row = 0, rows = mind.behaviour->row_count; row < rows; row++) {
            at = put(at, kwit_mind_cell(mind, row), sizeof(kwit_cell));
        }
    }
    return at;
}

static unsigned char *put_region(unsigned char *at, const kwit_race *race, const kwit_region *region) {
    for (int32_t i = 0; i < record_count(race, region); i++) {
        const unsigned char *record = record_at(race, region, i);
        uint32_t length = (uint32_t)(region->used ? region->used(record) : region->size);
        at = put(region->used ? put(at, &length, sizeof length) : at, record, length);
    }
    return at;
}

kwit_status kwit_race_save(kwit_race *race, void *data, size_t capacity, size_t *length) {
    if (kwit_race_check_phase(race, KWIT_RACE_TELLING, __func__) != KWIT_OK) {
        return KWIT_BAD_ARGUMENT;
    }
    size_t most = kwit_race_save_size(race);
    if (!data || capacity < most) {
        return kwit_race_fail(
            race, data ? KWIT_FULL : KWIT_BAD_ARGUMENT,
            "%s: the buffer is NULL or too small; give the %zu bytes of kwit_race_save_size", __func__, most);
    }
    kwit_regions regions;
    kwit_race_regions(race, &regions);
    unsigned char *start = data;
    unsigned char *at = start + sizeof(header);
    for (int32_t i = 0; i < race->racer_count; i++) {
        at = put_racer(at, race, i);
    }
    for (int32_t i = 0; i < regions.count; i++) {
        at = put_region(at, race, &regions.list[i]);
    }
    header head = describe_race(race, &regions);
    head.length = (uint64_t)(at - start);
    put(start, &head, sizeof head);
    head.checksum = checksum(start, (size_t)head.length);
    put(start, &head, sizeof head);
    if (length) {
        *length = (size_t)head.length;
    }
    return KWIT_OK;
}

/* ---- Restoring ---- */

typedef struct reading {
    kwit_race *race;
    const unsigned char *at, *end;
    bool copies; /* false while checking */
} reading;

/* NULL if the snapshot ends first. */
static const unsigned char *take(reading *r, size_t length) {
    if (length > (size_t)(r->end - r->at)) {
        return NULL;
    }
    r->at += length;
    return r->at - length;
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

static kwit_status check_header(kwit_race *race, const header *saved, const header *ours) {
    if (saved->version != ours->version) {
        return kwit_race_fail(race, KWIT_MISMATCH,
                              "kwit_race_restore: the snapshot has format version %u, and this kartwit reads "
                              "%u; use the release that wrote it",
                              saved->version, ours->version);
    }
    if (saved->track != ours->track) {
        return mismatch(race, "of another track", "make the race on the track that it was saved on");
    }
    if (saved->layout != ours->layout) {
        return mismatch(race, "laid out for another kind of processor",
                        "restore it on the kind that saved it");
    }
    if (saved->rules != ours->rules) {
        return mismatch(race, "of a race with another seed, laps, rates or can_warp",
                        "use the same kwit_race_desc");
    }
    if (saved->pools != ours->pools) {
        return mismatch(race, "of a race with pools of other sizes", "use the same kwit_race_desc");
    }
    if (saved->racer_count != ours->racer_count) {
        return kwit_race_fail(race, KWIT_MISMATCH,
                              "kwit_race_restore: the snapshot has %d racers, and the race %d; first add or "
                              "remove those that have left or joined since",
                              saved->racer_count, ours->racer_count);
    }
    return KWIT_OK;
}

static kwit_status check_setup(kwit_race *race, racer_setup saved, racer_setup ours) {
    const char *fault = saved.id != ours.id                 ? "place among the ids"
                        : saved.behaviour != ours.behaviour ? "behaviour"
                        : saved.line != ours.line           ? "vehicle or line"
                                                            : NULL;
    return !fault
               ? KWIT_OK
               : kwit_race_fail(race, KWIT_MISMATCH,
                                "kwit_race_restore: racer %u has another %s than in the snapshot; first set "
                                "the racers up as they were",
                                (uint32_t)ours.id, fault);
}

static kwit_cell saved_cell(const unsigned char *cells, int32_t row) {
    kwit_cell cell;
    memcpy(&cell, cells + (size_t)row * sizeof cell, sizeof cell);
    return cell;
}

static kwit_status read_racer(reading *r, int32_t index) {
    racer_setup saved;
    const unsigned char *bytes = take(r, sizeof saved);
    if (!bytes) {
        return damaged(r->race, "racers");
    }
    memcpy(&saved, bytes, sizeof saved);
    kwit_status status = check_setup(r->race, saved, describe_racer(r->race, index));
    const kwit_seat *seat = &r->race->seats[r->race->by_id[index].slot];
    if (status != KWIT_OK || !seat->cast) {
        return status;
    }
    kwit_mind mind = kwit_seat_mind(seat);
    int32_t rows = mind.behaviour->row_count;
    const unsigned char *cells = take(r, (size_t)rows * sizeof(kwit_cell));
    if (!r->copies) {
        bool valid = cells && saved_cell(cells, KWIT_ROW_ID).u == saved.id &&
                     saved_cell(cells, KWIT_ROW_LIVE).i == 1 && kwit_cells_valid(mind.behaviour, cells, 1);
        return valid ? KWIT_OK : damaged(r->race, "decisions");
    }
    for (int32_t row = 0; cells && row < rows; row++) {
        *kwit_mind_cell(mind, row) = saved_cell(cells, row);
    }
    return KWIT_OK;
}

static bool read_record(reading *r, const kwit_region *region, int32_t index) {
    uint32_t length = (uint32_t)region->size;
    if (region->used) {
        const unsigned char *prefix = take(r, sizeof length);
        if (!prefix) {
            return false;
        }
        memcpy(&length, prefix, sizeof length);
    }
    const unsigned char *bytes = length <= region->size ? take(r, length) : NULL;
    if (!bytes || (!r->copies && !region->valid)) {
        return bytes != NULL;
    }
    unsigned char *record = r->copies ? record_at(r->race, region, index) : r->race->spare_record;
    memset(put(record, bytes, length), 0, region->size - length);
    return r->copies || region->valid(r->race, record);
}

static kwit_status read_body(reading r, const kwit_regions *regions) {
    for (int32_t i = 0; i < r.race->racer_count; i++) {
        kwit_status status = read_racer(&r, i);
        if (status != KWIT_OK) {
            return status;
        }
    }
    for (const kwit_region *region = regions->list; region < regions->list + regions->count; region++) {
        for (int32_t i = 0; i < record_count(r.race, region); i++) {
            if (!read_record(&r, region, i)) {
                return damaged(r.race, region->name);
            }
        }
    }
    return r.at == r.end ? KWIT_OK : damaged(r.race, "its length");
}

kwit_status kwit_race_restore(kwit_race *race, const void *data, size_t length) {
    if (kwit_race_check_phase(race, KWIT_RACE_IDLE, __func__) != KWIT_OK) {
        return KWIT_BAD_ARGUMENT;
    }
    header saved;
    if (!data || length < sizeof saved || memcmp(data, MAGIC, sizeof MAGIC) != 0) {
        return damaged(race, "it does not start like one");
    }
    const unsigned char *bytes = data;
    memcpy(&saved, bytes, sizeof saved);
    if (saved.length < sizeof saved || saved.length > length) {
        return damaged(race, "it is cut short");
    }
    if (saved.checksum != checksum(bytes, (size_t)saved.length)) {
        return damaged(race, "its checksum is wrong");
    }
    kwit_regions regions;
    kwit_race_regions(race, &regions);
    header ours = describe_race(race, &regions);
    reading r = {race, bytes + sizeof saved, bytes + saved.length, false};
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_status status = check_header(race, &saved, &ours);
    status = status == KWIT_OK ? read_body(r, &regions) : status;
    if (status == KWIT_OK) {
        r.copies = true;
        read_body(r, &regions);
        kwit_regions_reindex(race);
        race->polled.open = false;
    }
    kwit_float_mode_leave(mode);
    return status;
}

kwit_status kwit_race_set_muted(kwit_race *race, bool muted) {
    if (kwit_race_check_phase(race, KWIT_RACE_TELLING, __func__) != KWIT_OK) {
        return KWIT_BAD_ARGUMENT;
    }
    race->muted = muted;
    return KWIT_OK;
}
