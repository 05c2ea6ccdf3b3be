#include "race/record/props.h"

#include "base/random.h"
#include "race/record/outline.h"
#include "race/record/words.h"

/* By kwit_hazard_kind. */
static const char *const HAZARD_NAMES[] = {"solid", "trap", "shot", "pickup"};

/* Places in the props' `seen`. */
enum {
    STILL,
    MOVING,
    GATES,
    GRIP,
    WORDS,
};

/* `hash` is 0 when there is nothing to tell. A flight recorder forgets, so it is told again each second. */
static bool is_news(kwit_dump *dump, int topic, uint64_t hash) {
    if (dump->desc.keep_seconds > 0 && hash != 0)
        hash += (uint64_t)dump->now;
    bool changed = hash != dump->props.seen[topic];
    dump->props.seen[topic] = hash;
    return changed;
}

static void write_hazard(const kwit_emitter *emitter, const kwit_track *track,
                         const kwit_hazard_state *hazard) {
    emit_object(emitter, NULL);
    emit_whole(emitter, "id", hazard->serial);
    emit_text(emitter, "kind", HAZARD_NAMES[hazard->kind]);
    kwit_write_position(emitter, track, hazard->position);
    emit_fine(emitter, "radius", hazard->radius);
    if (hazard->velocity.x != 0.0f || hazard->velocity.y != 0.0f) {
        emit_rounded(emitter, "vx", hazard->velocity.x);
        emit_rounded(emitter, "vy", hazard->velocity.y);
    }
    if (hazard->owner != KWIT_NOBODY)
        emit_whole(emitter, "owner", hazard->owner);
    emit_object_end(emitter);
}

static bool is_moving(const kwit_hazard_state *hazard) {
    return hazard->kind == KWIT_HAZARD_SHOT || v3_dot(hazard->velocity, hazard->velocity) > 0.0f;
}

/* Those that move and those that lie still have separate lines, each written when its content changes, so
 * that one shot does not repeat a hundred item boxes. */
static void record_hazards(kwit_dump *dump, const kwit_world *world, bool moving) {
    uint64_t hash = 0;
    for (int32_t i = 0; i < world->state->hazard_count; i++) {
        const kwit_hazard_state *hazard = &world->hazards[world->hazard_ring[i].slot];
        const float shape[] = {hazard->position.x, hazard->position.y, hazard->position.z, hazard->radius};
        if (is_moving(hazard) == moving)
            hash += kwit_hash_bytes(hazard->serial, shape, sizeof shape);
    }
    if (!is_news(dump, moving ? MOVING : STILL, hash))
        return;
    const kwit_emitter *emitter = kwit_dump_open_line(dump, "hazards", NULL);
    emit_flag(emitter, "moving", moving);
    if (!moving || hash == 0)
        emit_flag(emitter, "switched", true);
    emit_array(emitter, "hazards");
    for (int32_t i = 0; i < world->state->hazard_count; i++) {
        const kwit_hazard_state *hazard = &world->hazards[world->hazard_ring[i].slot];
        if (is_moving(hazard) == moving)
            write_hazard(emitter, world->track, hazard);
    }
    emit_array_end(emitter);
    kwit_dump_close_line(dump);
}

static void record_gates(kwit_dump *dump, const kwit_world *world) {
    uint64_t hash = 0;
    for (int32_t i = 0; i < world->track->gate_count; i++)
        hash += world->gates[i].shut ? kwit_mix((uint64_t)i + 1) : 0;
    if (!is_news(dump, GATES, hash))
        return;
    const kwit_emitter *emitter = kwit_dump_open_line(dump, "gates", NULL);
    emit_array(emitter, "shut");
    for (int32_t i = 0; i < world->track->gate_count; i++)
        emit_flag(emitter, NULL, world->gates[i].shut);
    emit_array_end(emitter);
    kwit_dump_close_line(dump);
}

static void record_grip(kwit_dump *dump, const kwit_grip_patches *patches) {
    uint64_t hash = patches->count > 0 ? kwit_hash_bytes(0, patches, kwit_patches_used(patches)) : 0;
    if (!is_news(dump, GRIP, hash))
        return;
    const kwit_emitter *emitter = kwit_dump_open_line(dump, "grip", NULL);
    emit_array(emitter, "patches");
    for (const kwit_grip_patch *patch = patches->list; patch < patches->list + patches->count; patch++) {
        emit_object(emitter, NULL);
        emit_whole(emitter, "patch", patch->number);
        if (patch->ribbon != KWIT_ALL_RIBBONS) {
            emit_whole(emitter, "ribbon", patch->ribbon);
            emit_fine(emitter, "from", patch->from);
            emit_fine(emitter, "to", patch->to);
        }
        emit_fine(emitter, "grip", patch->grip);
        emit_object_end(emitter);
    }
    emit_array_end(emitter);
    kwit_dump_close_line(dump);
}

/* Items and meters are only ever added, so their count tells when there are new words. */
static void record_words(kwit_dump *dump, const kwit_world *world) {
    uint64_t count = (uint64_t)(world->item_count - 1) + (uint64_t)world->meter_count;
    if (!is_news(dump, WORDS, count > 0 ? kwit_mix(count) : 0))
        return;
    kwit_write_inventory_words(kwit_dump_open_line(dump, "words", NULL), world);
    kwit_dump_close_line(dump);
}

void kwit_record_props(kwit_dump *dump, const kwit_race *race) {
    record_words(dump, &race->world);
    record_hazards(dump, &race->world, false);
    record_hazards(dump, &race->world, true);
    record_gates(dump, &race->world);
    record_grip(dump, race->patches);
}
