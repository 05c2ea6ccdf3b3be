#include "race/encounters.h"

#include "race/memory.h"
#include "world/rolling_start.h"

#include <kartwit/events.h>

/* Widths of air within which two racers that each report a contact are taken to touch each other. A game
 * pushes its bodies apart before it tells us where they are. */
#define TOUCH_WIDTHS 0.15f
#define TOUCH_REACHES 2.0f /* times their two lengths, along the lap; progress runs fast inside a bend */
enum {
    TOUCH_MS = 500,    /* apart, after which the same two racers touch anew */
    MOST_COMPARED = 8, /* of the racers ahead of one that is in contact, which bounds the cost of a heap */
};

bool kwit_encounters_allocate(kwit_race *race) {
    size_t racers = (size_t)race->desc.max_racers;
    size_t hits = (size_t)race->desc.max_hits;
    race->encounters = kwit_arena_take(&race->arena, racers, sizeof *race->encounters);
    race->settled = kwit_arena_take(&race->arena, racers, sizeof *race->settled);
    race->reported.list = kwit_arena_take(&race->arena, hits, sizeof(kwit_reported_hit));
    race->told.list = kwit_arena_take(&race->arena, hits, sizeof(kwit_reported_hit));
    return race->encounters && race->settled && race->reported.list && race->told.list;
}

void kwit_encounters_restart(kwit_race *race) {
    race->settled_count = 0;
    race->reported.count = 0;
}

/* ---- Passes. The settled order is the ranking with hysteresis, so that two racers side by side do not
 * pass each other on every tick. ---- */

/* False unless the racers' places run from 1 with no gap, as they do until one joins or leaves. */
static bool order_by_places(kwit_race *race, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        race->settled[i] = -1;
    }
    for (int32_t i = 0; i < count; i++) {
        int32_t slot = race->world.ranking[i].slot;
        int32_t place = race->encounters[slot].place;
        if (place < 1 || place > count || race->settled[place - 1] >= 0) {
            return false;
        }
        race->settled[place - 1] = slot;
    }
    return true;
}

static void settle_at(kwit_race *race, int32_t position, int32_t slot) {
    race->settled[position] = slot;
    race->encounters[slot].place = position + 1;
}

static void settle(kwit_race *race) {
    int32_t count = race->settled_count = race->world.state->racer_count;
    if (order_by_places(race, count)) {
        return;
    }
    for (int32_t i = 0; i < count; i++) {
        settle_at(race, i, race->world.ranking[i].slot);
    }
}

/* At the finish any lead will do, so that a racer's passes add up to the places that it has gained. */
static bool is_clear_of(const kwit_body *passer, const kwit_body *passed) {
    return passer->laps.finished ||
           passer->laps.progress - passed->laps.progress > 0.5f * (passer->length + passed->length);
}

/* For a racer that ranks above the one before it in the settled order. Returns whether they swapped. */
static bool try_pass(kwit_race *race, int32_t position) {
    int32_t slot = race->settled[position];
    int32_t other = race->settled[position - 1];
    const kwit_body *passer = &race->world.bodies[slot];
    const kwit_body *passed = &race->world.bodies[other];
    bool waiting = (passer->pose.condition | passed->pose.condition) & KWIT_ON_GRID;
    bool racing = !waiting && !kwit_is_rolling(&race->world);
    if (racing && !is_clear_of(passer, passed)) {
        return false;
    }
    settle_at(race, position - 1, slot);
    settle_at(race, position, other);
    if (racing) {
        race->encounters[slot].passed = passed->id;
        race->duties[slot] |= KWIT_NEWS_PASS;
        kwit_race_notice(race, slot, KWIT_NOTICE_PASS, passed->id, 0);
        kwit_race_notice(race, other, KWIT_NOTICE_WAS_PASSED, passer->id, 0);
    }
    return true;
}

/* ---- Touches ---- */

static bool is_in_contact(const kwit_body *body) {
    return (body->pose.condition & (KWIT_TOUCHING | KWIT_GHOST)) == KWIT_TOUCHING;
}

/* Whether neither of a's axes parts the two bodies, seen from above. */
static bool overlaps(const kwit_body *a, const kwit_body *b) {
    kwit_v3 apart = v3_sub(b->pose.position, a->pose.position);
    float along = v3_dot(apart, a->pose.forward);
    float across = sqrtf(kwit_maxf(v3_dot(apart, apart) - along * along, 0.0f));
    float cosine = fabsf(v3_dot(a->pose.forward, b->pose.forward));
    float sine = sqrtf(kwit_maxf(1.0f - cosine * cosine, 0.0f));
    float air = TOUCH_WIDTHS * a->width;
    return fabsf(along) < air + 0.5f * (a->length + b->length * cosine + b->width * sine) &&
           across < air + 0.5f * (a->width + b->length * sine + b->width * cosine);
}

static bool keeps_a_touch(const kwit_encounters *encounters, uint32_t now) {
    uint32_t left = encounters->touch_until - now;
    return left > 0 && left <= TOUCH_MS;
}

/* Either of the two may keep track of a touch, so a racer can be squeezed between two others. */
static void touch(kwit_race *race, int32_t first, int32_t second) {
    uint32_t now = (uint32_t)(uint64_t)(race->world.state->clock * 1000.0);
    const int32_t slots[2] = {first, second};
    const uint32_t ids[2] = {race->world.bodies[first].id, race->world.bodies[second].id};
    int keeper = -1;
    for (int i = 1; i >= 0; i--) {
        kwit_encounters *encounters = &race->encounters[slots[i]];
        if (!keeps_a_touch(encounters, now)) {
            keeper = i;
        } else if (encounters->touched == ids[1 - i]) {
            encounters->touch_until = now + TOUCH_MS;
            return;
        }
    }
    if (keeper < 0) {
        return;
    }
    race->encounters[slots[keeper]].touched = ids[1 - keeper];
    race->encounters[slots[keeper]].touch_until = now + TOUCH_MS;
    race->duties[slots[keeper]] |= KWIT_NEWS_TOUCH;
    kwit_race_notice(race, first, KWIT_NOTICE_TOUCH, ids[1], 0);
    kwit_race_notice(race, second, KWIT_NOTICE_TOUCH, ids[0], 0);
}

static void touch_those_ahead(kwit_race *race, int32_t slot) {
    const kwit_world *world = &race->world;
    const kwit_body *body = &world->bodies[slot];
    int32_t count = world->state->racer_count;
    for (int32_t step = 1; step < count && step <= MOST_COMPARED; step++) {
        int32_t other = world->ring[(world->ring_position[slot] + step) % count].slot;
        const kwit_body *ahead = &world->bodies[other];
        float gap = kwit_strip_gap(kwit_main_strip(world), ahead->lap_progress - body->lap_progress);
        if (fabsf(gap) > TOUCH_REACHES * (body->length + ahead->length)) {
            return;
        }
        if (is_in_contact(ahead) && overlaps(body, ahead) && overlaps(ahead, body)) {
            touch(race, slot, other);
        }
    }
}

/* ---- Hits ---- */

kwit_status kwit_race_report_hit(kwit_race *race, kwit_racer victim, kwit_racer attacker, int32_t item) {
    kwit_status status = kwit_race_check_change(race, victim, __func__);
    if (status != KWIT_OK) {
        return status;
    }
    if (!kwit_is_index(item, race->world.item_count)) {
        return kwit_race_fail(race, KWIT_BAD_ARGUMENT,
                              "%s: there is no item %d; give a number from kwit_race_add_item, or 0",
                              __func__, item);
    }
    if (race->reported.count == race->desc.max_hits) {
        return kwit_race_fail(race, KWIT_FULL, "%s: %d hits are waiting for the next update; raise max_hits",
                              __func__, race->reported.count);
    }
    kwit_reported_hit hit = {race->world.bodies[victim.slot].id, kwit_race_id_of(race, attacker), item};
    race->reported.list[race->reported.count++] = hit;
    bool by_another = hit.attacker != KWIT_NOBODY && hit.attacker != hit.victim;
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_race_notice(race, (int32_t)victim.slot, KWIT_NOTICE_HIT, by_another ? hit.attacker : KWIT_NOBODY,
                     item);
    if (by_another) {
        kwit_race_notice(race, (int32_t)attacker.slot, KWIT_NOTICE_LANDED_HIT, hit.victim, item);
    }
    kwit_float_mode_leave(mode);
    return KWIT_OK;
}

static void take_in_hits(kwit_race *race) {
    kwit_hits spare = {.list = race->told.list};
    race->told = race->reported;
    race->reported = spare;
    for (int32_t i = 0; i < race->told.count; i++) {
        int32_t slot = kwit_race_slot_of(race, race->told.list[i].victim);
        if (slot >= 0) {
            race->duties[slot] |= KWIT_NEWS_HIT;
        }
    }
}

void kwit_encounters_find(kwit_race *race) {
    take_in_hits(race);
    if (race->settled_count != race->world.state->racer_count) {
        settle(race);
    }
    int32_t rank_before = 0;
    for (int32_t position = 0; position < race->settled_count; position++) {
        int32_t slot = race->settled[position];
        const kwit_body *body = &race->world.bodies[slot];
        if (is_in_contact(body)) {
            touch_those_ahead(race, slot);
        }
        /* After a pass, the racer that was passed is the one before the next. */
        if (body->rank > rank_before || !try_pass(race, position)) {
            rank_before = body->rank;
        }
    }
}
