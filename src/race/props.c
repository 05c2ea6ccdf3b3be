/* The game's things: kinds of item, buttons, hazards, spots and gates. */
#include "race/race.h"

#include <string.h>

#define NEAR_STATIONS 4.0f /* that a hazard may move and still be followed from where it was */

/* ---- Items and buttons ---- */

void kwit_item_desc_init(kwit_item_desc *desc, uint32_t size) {
    kwit_item_desc defaults = {.charges = 1, .boost = 1.0f};
    kwit_sized_init(desc, size, &defaults, sizeof defaults);
}

kwit_status kwit_race_add_item(kwit_race *race, const kwit_item_desc *desc, int32_t *item) {
    if (kwit_race_check_phase(race, KWIT_RACE_TELLING, __func__) != KWIT_OK) {
        return KWIT_BAD_ARGUMENT;
    }
    if (!item) {
        return kwit_race_fail(race, KWIT_BAD_ARGUMENT, "%s: give somewhere to put its number", __func__);
    }
    kwit_item_desc full = kwit_item_desc_default();
    if (!kwit_sized_read(&full, sizeof full, desc)) {
        return kwit_race_bad_struct(race, __func__, "kwit_item_desc");
    }
    if (!full.role || !kwit_is_amount(full.speed) || !kwit_is_amount(full.range) ||
        !kwit_is_amount(full.area) || !kwit_is_amount(full.boost) || !kwit_is_amount(full.duration) ||
        !kwit_is_amount(full.blast) || !kwit_is_amount(full.fade) || !kwit_is_amount(full.homing) ||
        full.homing > 1.0f) {
        return kwit_race_fail(
            race, KWIT_BAD_ARGUMENT,
            "%s: give a role, figures that are finite and not negative, and homing of at most 1", __func__);
    }
    kwit_world *world = &race->world;
    if ((uint32_t)full.hits > KWIT_HITS_LEADER || full.backwards_item < 0 ||
        full.backwards_item >= world->item_count) {
        return kwit_race_fail(
            race, KWIT_BAD_ARGUMENT,
            "%s: give a kwit_item_hits, and for backwards_item 0 or an item that has been added", __func__);
    }
    if (world->item_count == KWIT_MAX_ITEMS) {
        return kwit_race_fail(race, KWIT_FULL, "%s: a race holds at most %d kinds of item", __func__,
                              KWIT_MAX_ITEMS - 1);
    }
    const char *given = full.name ? full.name : full.role;
    const char *name = kwit_arena_text(&race->arena, given, strlen(given));
    const char *role = kwit_arena_text(&race->arena, full.role, strlen(full.role));
    if (!name || !role) {
        return kwit_race_fail(race, KWIT_OUT_OF_MEMORY, "%s: out of memory", __func__);
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    float metres = (float)world->track->space.metres_per_unit;
    world->items[world->item_count] = (kwit_item){
        .name = name,
        .role = role,
        .role_code = kwit_category(role),
        .name_code = kwit_category(name),
        .speed = full.speed * metres,
        .range = full.range * metres,
        .homing = full.homing,
        .area = full.area * metres,
        .boost = full.boost,
        .duration = full.duration,
        .blast = full.blast * metres,
        .fade = full.fade,
        .charges = kwit_maxi(full.charges, 1),
        .forwards = full.forwards,
        .backwards = full.backwards,
        .can_hold = full.can_hold,
        .aims_itself = full.aims_itself,
        .passes_on_touch = full.passes_on_touch,
        .hits = full.hits,
        .backwards_item = full.backwards_item > 0 ? &world->items[full.backwards_item] : NULL,
    };
    kwit_float_mode_leave(mode);
    *item = world->item_count++;
    return KWIT_OK;
}

kwit_status kwit_race_add_button(kwit_race *race, const char *name, int32_t *bit) {
    if (kwit_race_check_phase(race, KWIT_RACE_TELLING, __func__) != KWIT_OK) {
        return KWIT_BAD_ARGUMENT;
    }
    if (!name || !*name || !bit) {
        return kwit_race_fail(race, KWIT_BAD_ARGUMENT, "%s: give a name, and somewhere to put its number",
                              __func__);
    }
    kwit_world *world = &race->world;
    int32_t at = 0;
    while (at < world->button_count && world->buttons[at] != kwit_category(name)) {
        at++;
    }
    if (at == KWIT_MAX_BUTTONS) {
        return kwit_race_fail(race, KWIT_FULL, "%s: a race holds at most %d buttons", __func__,
                              KWIT_MAX_BUTTONS);
    }
    world->buttons[at] = kwit_category(name);
    world->button_count = kwit_maxi(world->button_count, at + 1);
    *bit = at;
    return KWIT_OK;
}

/* ---- Hazards ---- */

void kwit_hazard_desc_init(kwit_hazard_desc *desc, uint32_t size) {
    static const kwit_hazard_desc defaults = {.strength = 1.0f};
    kwit_sized_init(desc, size, &defaults, sizeof defaults);
}

static kwit_status read_hazard(kwit_race *race, const kwit_hazard_desc *callers, kwit_hazard_desc *desc,
                               const char *call) {
    *desc = kwit_hazard_desc_default();
    if (!kwit_sized_read(desc, sizeof *desc, callers)) {
        return kwit_race_bad_struct(race, call, "kwit_hazard_desc");
    }
    if (!kwit_is_sane(desc->position) || !kwit_is_sane(desc->velocity) || !kwit_is_amount(desc->radius) ||
        !kwit_is_amount(desc->strength) || (uint32_t)desc->kind > KWIT_HAZARD_PICKUP) {
        return kwit_race_fail(
            race, KWIT_BAD_ARGUMENT,
            "%s: give a known kind, a finite position and velocity, and a radius and strength "
            "that are not negative",
            call);
    }
    return KWIT_OK;
}

/* NULL for a handle that is empty or stale: a shot may well outlive whoever sent it. */
static const kwit_body *body_of(const kwit_race *race, kwit_racer racer) {
    bool live = racer.slot < (uint32_t)race->slot_end && racer.generation % 2 == 1 &&
                race->setups[racer.slot].generation == racer.generation;
    return live ? &race->world.bodies[racer.slot] : NULL;
}

static void place_hazard(kwit_race *race, kwit_hazard_state *hazard, const kwit_hazard_desc *desc,
                         bool known) {
    const kwit_track *track = race->world.track;
    const kwit_body *owner = body_of(race, desc->owner);
    const kwit_body *target = body_of(race, desc->target);
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_v3 position = kwit_point_in(&track->space, desc->position);
    hazard->velocity = kwit_velocity_in(&track->space, desc->velocity);

    /* Continuity keeps it on the right level of an overpass: its own, or at first its owner's. */
    bool from_owner = !known && owner && owner->present;
    kwit_v3 from = from_owner ? owner->pose.position : hazard->position;
    kwit_place last = from_owner ? owner->place : hazard->place;
    bool near = (known || from_owner) &&
                v3_length(v3_sub(position, from)) < NEAR_STATIONS * track->ribbons[0].strip.spacing;
    hazard->place = near ? kwit_track_follow(track, position, last)
                         : kwit_track_find(track, position, v3(0.0f, 0.0f, 0.0f));
    hazard->lap_progress = kwit_track_progress(track, hazard->place);
    hazard->position = position;
    hazard->kind = desc->kind;
    hazard->radius = desc->radius * (float)track->space.metres_per_unit;
    hazard->strength = desc->strength;
    hazard->owner = owner ? owner->id : KWIT_NOBODY;
    hazard->target = target ? target->id : KWIT_NOBODY;
    kwit_float_mode_leave(mode);
}

kwit_status kwit_race_add_hazard(kwit_race *race, const kwit_hazard_desc *desc, kwit_hazard *hazard) {
    if (kwit_race_check_phase(race, KWIT_RACE_TELLING, __func__) != KWIT_OK) {
        return KWIT_BAD_ARGUMENT;
    }
    if (!hazard) {
        return kwit_race_fail(race, KWIT_BAD_ARGUMENT, "%s: give somewhere to put the handle", __func__);
    }
    kwit_hazard_desc full;
    kwit_status status = read_hazard(race, desc, &full, __func__);
    if (status != KWIT_OK) {
        return status;
    }
    kwit_world *world = &race->world;
    kwit_world_state *state = world->state;
    if (state->hazard_count == world->max_hazards) {
        return kwit_race_fail(race, KWIT_FULL, "%s: all %d are in use; raise max_hazards", __func__,
                              world->max_hazards);
    }
    int32_t slot = state->free_hazard;
    while (world->hazards[slot].generation % 2 == 1) {
        slot++;
    }
    state->free_hazard = slot + 1;
    kwit_hazard_state *added = &world->hazards[slot];
    *added = (kwit_hazard_state){.generation = added->generation + 1,
                                 .serial = state->hazards_added++ & INT32_MAX};
    place_hazard(race, added, &full, false);
    world->hazard_ring[state->hazard_count++] =
        (kwit_ordered){INFINITY, added->serial, slot}; /* last, until it is sorted */
    *hazard = (kwit_hazard){(uint32_t)slot, added->generation};
    return KWIT_OK;
}

static kwit_status check_hazard(kwit_race *race, kwit_hazard hazard, const char *call) {
    if (kwit_race_check_phase(race, KWIT_RACE_TELLING, call) != KWIT_OK) {
        return KWIT_BAD_ARGUMENT;
    }
    if (hazard.slot < (uint32_t)race->world.max_hazards && hazard.generation % 2 == 1 &&
        race->world.hazards[hazard.slot].generation == hazard.generation) {
        return KWIT_OK;
    }
    return kwit_race_fail(
        race, KWIT_STALE_HANDLE,
        "%s: that hazard was removed, or never added; use a handle from kwit_race_add_hazard", call);
}

kwit_status kwit_race_set_hazard(kwit_race *race, kwit_hazard hazard, const kwit_hazard_desc *desc) {
    kwit_hazard_desc full;
    kwit_status status = check_hazard(race, hazard, __func__);
    if (status == KWIT_OK) {
        status = read_hazard(race, desc, &full, __func__);
    }
    if (status == KWIT_OK) {
        place_hazard(race, &race->world.hazards[hazard.slot], &full, true);
    }
    return status;
}

kwit_status kwit_race_remove_hazard(kwit_race *race, kwit_hazard hazard) {
    kwit_status status = check_hazard(race, hazard, __func__);
    if (status != KWIT_OK) {
        return status;
    }
    kwit_world *world = &race->world;
    int32_t slot = (int32_t)hazard.slot;
    world->hazards[slot].generation++;
    world->state->hazard_count = kwit_order_remove(world->hazard_ring, world->state->hazard_count, slot);
    world->state->free_hazard = kwit_mini(world->state->free_hazard, slot);
    return KWIT_OK;
}

/* ---- Spots and gates ---- */

kwit_status kwit_race_set_spot(kwit_race *race, int32_t spot, float seconds, int32_t item) {
    if (kwit_race_check_phase(race, KWIT_RACE_TELLING, __func__) != KWIT_OK) {
        return KWIT_BAD_ARGUMENT;
    }
    kwit_world *world = &race->world;
    if (spot < 0 || spot >= world->track->spot_count || !(seconds >= 0.0f) || item < 0 ||
        item >= world->item_count) {
        return kwit_race_fail(
            race, KWIT_BAD_ARGUMENT,
            "%s: give one of the track's %d spots, seconds that are not negative, and 0 or an added item",
            __func__, world->track->spot_count);
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    world->spots[spot] = (kwit_spot_state){world->state->clock + seconds, item};
    kwit_float_mode_leave(mode);
    return KWIT_OK;
}

kwit_status kwit_race_set_gate(kwit_race *race, int32_t gate, bool open, float seconds) {
    if (kwit_race_check_phase(race, KWIT_RACE_TELLING, __func__) != KWIT_OK) {
        return KWIT_BAD_ARGUMENT;
    }
    kwit_world *world = &race->world;
    if (gate < 0 || gate >= world->track->gate_count || isnan(seconds)) {
        return kwit_race_fail(race, KWIT_BAD_ARGUMENT,
                              "%s: give one of the track's %d gates, and a number of seconds", __func__,
                              world->track->gate_count);
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    world->gates[gate] = (kwit_gate_state){seconds < 0.0f ? -1.0 : world->state->clock + seconds, !open};
    kwit_float_mode_leave(mode);
    return KWIT_OK;
}
