#include "race/scenery.h"

#include "base/random.h"
#include "race/outline.h"

/* By kwit_hazard_kind. */
static const char *const HAZARD_NAMES[] = {"solid", "trap", "shot", "pickup"};

/* Places in the scenery's `seen`. */
enum {
    STILL,
    MOVING,
    GATES,
};

/* `hash` is 0 when there is nothing to tell. A flight recorder forgets, so it is told again each second. */
static bool is_news(kwit_dump *dump, int topic, uint64_t hash) {
    if (dump->desc.keep_seconds > 0 && hash != 0)
        hash += (uint64_t)dump->now;
    bool changed = hash != dump->scenery.seen[topic];
    dump->scenery.seen[topic] = hash;
    return changed;
}

static void write_hazard(const kwit_pen *pen, const kwit_track *track, const kwit_obstacle *hazard) {
    pen_object(pen, NULL);
    pen_whole(pen, "id", hazard->serial);
    pen_text(pen, "kind", HAZARD_NAMES[hazard->kind]);
    kwit_write_position(pen, track, hazard->position);
    pen_fine(pen, "radius", hazard->radius);
    if (hazard->velocity.x != 0.0f || hazard->velocity.y != 0.0f) {
        pen_rounded(pen, "vx", hazard->velocity.x);
        pen_rounded(pen, "vy", hazard->velocity.y);
    }
    if (hazard->owner != KWIT_NOBODY)
        pen_whole(pen, "owner", hazard->owner);
    pen_object_end(pen);
}

static bool is_moving(const kwit_obstacle *hazard) {
    return hazard->kind == KWIT_HAZARD_SHOT || v3_dot(hazard->velocity, hazard->velocity) > 0.0f;
}

/* Those that move and those that lie still have separate lines, each written when its content changes, so
 * that one shot does not repeat a hundred item boxes. */
static void record_hazards(kwit_dump *dump, const kwit_world *world, bool moving) {
    uint64_t hash = 0;
    for (int32_t i = 0; i < world->state->hazard_count; i++) {
        const kwit_obstacle *hazard = &world->hazards[world->hazard_ring[i].slot];
        const float shape[] = {hazard->position.x, hazard->position.y, hazard->position.z, hazard->radius};
        if (is_moving(hazard) == moving)
            hash += kwit_hash_bytes(hazard->serial, shape, sizeof shape);
    }
    if (!is_news(dump, moving ? MOVING : STILL, hash))
        return;
    const kwit_pen *pen = kwit_dump_open_line(dump, "hazards", NULL);
    pen_flag(pen, "moving", moving);
    if (!moving || hash == 0)
        pen_flag(pen, "switched", true);
    pen_array(pen, "hazards");
    for (int32_t i = 0; i < world->state->hazard_count; i++) {
        const kwit_obstacle *hazard = &world->hazards[world->hazard_ring[i].slot];
        if (is_moving(hazard) == moving)
            write_hazard(pen, world->track, hazard);
    }
    pen_array_end(pen);
    kwit_dump_close_line(dump);
}

static void record_gates(kwit_dump *dump, const kwit_world *world) {
    uint64_t hash = 0;
    for (int32_t i = 0; i < world->track->gate_count; i++)
        hash += world->gates[i].shut ? kwit_mix((uint64_t)i + 1) : 0;
    if (!is_news(dump, GATES, hash))
        return;
    const kwit_pen *pen = kwit_dump_open_line(dump, "gates", NULL);
    pen_array(pen, "shut");
    for (int32_t i = 0; i < world->track->gate_count; i++)
        pen_flag(pen, NULL, world->gates[i].shut);
    pen_array_end(pen);
    kwit_dump_close_line(dump);
}

void kwit_record_scenery(kwit_dump *dump, const kwit_world *world) {
    record_hazards(dump, world, false);
    record_hazards(dump, world, true);
    record_gates(dump, world);
}
