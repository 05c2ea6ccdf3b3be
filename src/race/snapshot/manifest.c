#include "race/snapshot/manifest.h"

#include "base/assert.h"

#include <string.h>

/* Each of the dotted parts of a stored name counts as one step on the way to the field. */
static uint64_t key_within(uint64_t outer, const char *stored_name) {
    for (const char *at = stored_name; *at;) {
        char part[KWIT_NAME_BYTES];
        size_t length = strcspn(at, ".");
        KWIT_ASSERT(length > 0 && length < sizeof part);
        memcpy(part, at, length);
        part[length] = '\0';
        outer = kwit_member_key(outer, part);
        at += length + (at[length] == '.');
    }
    return outer;
}

/* Adds the kept fields of the struct or structs at `outer` after the first `count`, and returns the new
 * count. With no `entries` it only counts. */
static size_t list_fields(const kwit_shape *shape, kwit_entry outer, kwit_entry *entries, size_t count) {
    for (const kwit_member *field = shape->fields; field < shape->fields + shape->count; field++) {
        if (!field->stored_name) {
            continue;
        }
        bool is_list = field->each != field->size;
        kwit_entry entry = {.key = key_within(outer.key, field->stored_name),
                            .offset = (uint16_t)(outer.offset + field->offset),
                            .size = (uint16_t)field->each,
                            .count = is_list ? (uint16_t)(field->size / field->each) : outer.count,
                            .stride = is_list ? (uint16_t)field->each : outer.stride};
        if (field->shape) {
            count = list_fields(field->shape, entry, entries, count);
        } else {
            if (entries) {
                entries[count] = entry;
            }
            count++;
        }
    }
    return count;
}

static size_t list_region(const kwit_region *region, kwit_entry *entries, size_t count) {
    kwit_entry whole = {.key = kwit_member_key(0, region->name), .count = 1};
    return region->shape ? list_fields(region->shape, whole, entries, count) : count;
}

kwit_manifest *kwit_manifest_make(kwit_race *race, const kwit_regions *regions) {
    size_t count = 0;
    for (int32_t i = 0; i < regions->count; i++) {
        count = list_region(&regions->list[i], NULL, count);
    }
    kwit_manifest *manifest = kwit_arena_take(&race->arena, 1, sizeof *manifest + count * sizeof(kwit_entry));
    if (!manifest) {
        return NULL;
    }
    /* With the release in it, what is not kept may change without a trace in the entries. */
    uint64_t build = kwit_hash_join(kwit_hash_text(kwit_version()), race->world.track->hash);
    for (int32_t i = 0; i < regions->count; i++) {
        manifest->starts[i + 1] = list_region(&regions->list[i], manifest->entries, manifest->starts[i]);
        manifest->keys[i] = kwit_member_key(0, regions->list[i].name);
        build = kwit_hash_join(build, regions->list[i].size);
    }
    manifest->count = count;
    manifest->build = kwit_hash_bytes(build, manifest->entries, count * sizeof(kwit_entry));
    return manifest;
}

void kwit_translation_make(kwit_translation *translation, const kwit_manifest *ours, int32_t region,
                           const void *theirs, size_t count) {
    translation->count = 0;
    for (size_t own = ours->starts[region]; own < ours->starts[region + 1]; own++) {
        for (size_t i = 0; i < count && translation->count < KWIT_MOST_KEPT; i++) {
            kwit_entry entry;
            memcpy(&entry, (const char *)theirs + i * sizeof entry, sizeof entry);
            if (entry.key == ours->entries[own].key && entry.size == ours->entries[own].size) {
                translation->pairs[translation->count].theirs = entry;
                translation->pairs[translation->count++].ours = ours->entries[own];
                break;
            }
        }
    }
}

void kwit_translate(const kwit_translation *translation, void *record, const void *saved, size_t length) {
    for (size_t i = 0; i < translation->count; i++) {
        kwit_entry theirs = translation->pairs[i].theirs, ours = translation->pairs[i].ours;
        for (size_t item = 0; item < theirs.count && item < ours.count; item++) {
            size_t from = theirs.offset + item * theirs.stride;
            if (from + ours.size > length) {
                break;
            }
            memcpy((char *)record + ours.offset + item * ours.stride, (const char *)saved + from, ours.size);
        }
    }
}
