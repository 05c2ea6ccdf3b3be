/* Racers joining, leaving and changing hands. */
#include "race/custom.h"
#include "race/rails.h"

#include "base/format.h"
#include "line/style.h"
#include "race/calibration_pool.h"
#include "race/encounters.h"
#include "race/health.h"
#include "race/memory.h"
#include "race/record/record.h"
#include "race/surface.h"
#include "sense/sense.h"
#include "utility/run/exchange.h"
#include "utility/run/row_map.h"
#include "vehicle/limits.h"

#include <string.h>

void kwit_racer_desc_init(kwit_racer_desc *desc, uint32_t size) {
    kwit_racer_desc defaults = {.id = KWIT_NOBODY, .team_rank = 1};
    kwit_sized_init(desc, size, &defaults, sizeof defaults);
}

static kwit_status out_of_memory(kwit_race *race) {
    return kwit_race_fail(race, KWIT_OUT_OF_MEMORY, "out of memory while adding a racer");
}

/* ---- Lines ---- */

static kwit_status share_line(kwit_race *race, const kwit_vehicle *callers, const kwit_style *style,
                              const kwit_line **line) {
    const kwit_track *track = race->desc.track;
    kwit_vehicle vehicle;
    kwit_status status =
        kwit_vehicle_in_metres(callers, track->space.metres_per_unit, &vehicle, &race->error);
    if (status != KWIT_OK) {
        return status;
    }
    kwit_own_line *own = race->lines;
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): kwit_vehicle_in_metres zeroes the padding. */
    while (own && (memcmp(&own->line->vehicle, &vehicle, sizeof vehicle) != 0 ||
                   own->line->style != (style ? style->hash : 0))) {
        own = own->next;
    }
    if (!own) {
        own = kwit_allocate(&race->arena.host, 1, sizeof *own);
        if (!own) {
            return out_of_memory(race);
        }
        kwit_line_desc desc = kwit_line_desc_default();
        desc.vehicle = callers;
        desc.style = style;
        own->line = kwit_line_create(track, &desc, &race->arena.host, &race->error);
        if (!own->line) {
            kwit_release(&race->arena.host, own);
            return race->error.status;
        }
        own->next = race->lines;
        race->lines = own;
    }
    own->users++;
    *line = own->line;
    return KWIT_OK;
}

/* The newest line stays when its last user goes, since a racer that leaves is often replaced by its like. */
static void release_lines(kwit_race *race, const kwit_racer_setup *setup) {
    kwit_surface_release_line(race, setup->line);
    for (kwit_own_line **link = &race->lines; *link;) {
        kwit_own_line *own = *link;
        own->users -= own->line == setup->given_line;
        if (own->users > 0 || own == race->lines) {
            link = &own->next;
            continue;
        }
        *link = own->next;
        kwit_line_destroy(own->line);
        kwit_release(&race->arena.host, own);
    }
}

/* ---- Blackboards ---- */

static void release_group_if_empty(kwit_race *race, kwit_racer_group *group) {
    if (group->agents.count > 0) {
        return;
    }
    kwit_racer_group **link = &race->groups;
    while (*link != group) {
        link = &(*link)->next;
    }
    *link = group->next;
    kwit_group_free(&group->agents);
    kwit_release(&race->arena.host, group);
}

static void release_blackboard(kwit_race *race, const kwit_racer_setup *setup) {
    if (setup->group) {
        kwit_group_remove(&setup->group->agents, setup->blackboard);
        release_group_if_empty(race, setup->group);
    }
}

/* Makes one if there is none; it goes again with release_group_if_empty. NULL after setting the error. */
static kwit_racer_group *group_for(kwit_race *race, const kwit_behaviour *behaviour) {
    if (behaviour->vocabulary.inputs.rows != kwit_inputs_table().rows) {
        kwit_race_fail(race, KWIT_BAD_ARGUMENT, "%s cannot drive a racer; load it with kwit_racing_load",
                       behaviour->path);
        return NULL;
    }
    for (kwit_racer_group *group = race->groups; group; group = group->next) {
        if (group->agents.behaviour == behaviour) {
            return group;
        }
    }
    kwit_racer_group *group = kwit_allocate(&race->arena.host, 1, sizeof *group);
    if (!group) {
        out_of_memory(race);
        return NULL;
    }
    group->agents = kwit_group_make(behaviour, race->desc.seed, &race->arena.host);
    group->looks_ahead = kwit_reads_lookahead(behaviour);
    group->next = race->groups;
    race->groups = group;
    kwit_custom_connect(race, group);
    return group;
}

/* Fills the setup's `group` and `blackboard`. */
static kwit_status take_blackboard(kwit_race *race, const kwit_behaviour *behaviour, uint32_t id,
                                   kwit_racer_setup *setup) {
    setup->group = NULL;
    if (!behaviour) {
        return KWIT_OK;
    }
    kwit_racer_group *group = group_for(race, behaviour);
    if (!group) {
        return race->error.status;
    }
    /* Small steps, and none beyond the race's own limit, keep a racer's share of the slack small. */
    kwit_group *agents = &group->agents;
    int32_t room = kwit_mini(agents->count + 1 + agents->count / 8, race->desc.max_racers);
    bool has_room = agents->count < agents->capacity || kwit_group_reserve(agents, room);
    setup->blackboard = has_room ? kwit_group_add(agents, id) : -1;
    if (setup->blackboard < 0) {
        release_group_if_empty(race, group);
        return out_of_memory(race);
    }
    setup->group = group;
    return KWIT_OK;
}

static void start_driving(kwit_racer_state *state) {
    kwit_driver_reset(&state->driver);
    state->since_decision = 0.0f;
    state->fresh = true;
}

/* ---- The calls ---- */

/* Ids are distinct and sorted, so the first free one is where an entry's id first exceeds its position. */
static uint32_t lowest_free_id(const kwit_race *race) {
    int32_t low = 0;
    int32_t high = race->racer_count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (race->by_id[middle].id == (uint32_t)middle) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return (uint32_t)low;
}

static kwit_status fill_setup(kwit_race *race, const kwit_racer_desc *desc, kwit_racer_setup *setup) {
    *setup = (kwit_racer_setup){.given_line = desc->line,
                                .calibration_group = desc->calibrate ? desc->calibration_group : 0,
                                .calibrates = desc->calibrate,
                                .line_is_ours = !desc->line};
    if (desc->line && desc->line->track != race->desc.track) {
        return kwit_race_fail(race, KWIT_MISMATCH,
                              "kwit_race_add_racer: the line is of another track; make one for this");
    }
    if (desc->calibrate && !kwit_calibrations_reserve_relay(race)) {
        return out_of_memory(race);
    }
    kwit_status status =
        desc->line ? KWIT_OK : share_line(race, desc->vehicle, desc->style, &setup->given_line);
    if (status != KWIT_OK) {
        return status;
    }
    setup->line = kwit_surface_take_line(race, setup->given_line);
    status = setup->line ? take_blackboard(race, desc->behaviour, desc->id, setup) : out_of_memory(race);
    if (status != KWIT_OK) {
        release_lines(race, setup);
    }
    kwit_format(setup->name, sizeof setup->name, "%s", desc->name ? desc->name : "");
    setup->team_rank = desc->team_rank;
    return status;
}

static int32_t enter_racer(kwit_race *race, const kwit_racer_desc *desc, kwit_racer_setup setup,
                           int32_t position) {
    int32_t slot = race->free_slot;
    while (race->setups[slot].generation % 2 == 1) {
        slot++;
    }
    race->free_slot = slot + 1;
    race->slot_end = kwit_maxi(race->slot_end, slot + 1);
    setup.generation = race->setups[slot].generation + 1;
    race->setups[slot] = setup;

    const kwit_vehicle *vehicle = &setup.given_line->vehicle;
    race->world.vehicles[slot] = vehicle;
    race->world.bodies[slot] = (kwit_body){
        .id = desc->id,
        .team = desc->team,
        .team_rank = setup.team_rank,
        .name_code = kwit_category(setup.name),
        .player = !desc->behaviour,
        .length = vehicle->length,
        .width = vehicle->width,
        .top_speed = vehicle->top_speed,
    };
    race->states[slot] = (kwit_racer_state){.power = 1.0f};
    race->monitors[slot] = (kwit_monitor){0};
    race->rival_inputs[slot] = (kwit_rival_inputs){0};
    race->encounters[slot] = (kwit_encounters){0};
    race->duties[slot] = 0;
    race->rails[slot] = (kwit_rail){.fixed = KWIT_DETAIL_BY_VIEW};
    start_driving(&race->states[slot]);

    kwit_ordered *entry = &race->by_id[position];
    memmove(entry + 1, entry, (size_t)(race->racer_count++ - position) * sizeof *entry);
    *entry = (kwit_ordered){.key = desc->id, .id = desc->id, .slot = slot};
    return slot;
}

kwit_status kwit_race_add_racer(kwit_race *race, const kwit_racer_desc *desc, kwit_racer *racer) {
    if (kwit_race_check_phase(race, KWIT_RACE_TELLING, __func__) != KWIT_OK) {
        return KWIT_BAD_ARGUMENT;
    }
    if (!racer) {
        return kwit_race_fail(race, KWIT_BAD_ARGUMENT, "%s: give somewhere to put the handle", __func__);
    }
    kwit_racer_desc full = kwit_racer_desc_default();
    if (!kwit_sized_read(&full, sizeof full, desc)) {
        return kwit_race_bad_struct(race, __func__, "kwit_racer_desc");
    }
    if (race->racer_count == race->desc.max_racers) {
        return kwit_race_fail(race, KWIT_FULL, "%s: the race is full at %d; raise max_racers", __func__,
                              race->racer_count);
    }
    if (full.team_rank < 1) {
        return kwit_race_fail(race, KWIT_BAD_ARGUMENT, "%s: team_rank is %d; give 1 for a leader, or more",
                              __func__, full.team_rank);
    }
    full.id = full.id == KWIT_NOBODY ? lowest_free_id(race) : full.id;
    int32_t position = kwit_order_find(race->by_id, race->racer_count, full.id);
    if (position < race->racer_count && race->by_id[position].id == full.id) {
        return kwit_race_fail(race, KWIT_BAD_ARGUMENT, "%s: id %u is taken; give each racer its own",
                              __func__, full.id);
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_racer_setup setup;
    kwit_status status = fill_setup(race, &full, &setup);
    if (status == KWIT_OK) {
        int32_t slot = enter_racer(race, &full, setup, position);
        race->grouped_count += setup.calibration_group != 0;
        kwit_calibration_offer(race, slot);
        *racer = (kwit_racer){(uint32_t)slot, race->setups[slot].generation};
        kwit_record_racer(race, slot);
    }
    kwit_float_mode_leave(mode);
    return status;
}

kwit_status kwit_race_remove_racer(kwit_race *race, kwit_racer racer) {
    kwit_status status = kwit_race_check_change(race, racer, __func__);
    if (status != KWIT_OK) {
        return status;
    }
    int32_t slot = (int32_t)racer.slot;
    release_blackboard(race, &race->setups[slot]);
    release_lines(race, &race->setups[slot]);
    race->grouped_count -= race->setups[slot].calibration_group != 0;
    race->setups[slot] = (kwit_racer_setup){.generation = racer.generation + 1};
    kwit_race_forget(race, race->world.bodies[slot].id);
    kwit_world_leave(&race->world, slot);
    race->settled_count = 0;
    race->world.bodies[slot] = (kwit_body){0};
    race->racer_count = kwit_order_remove(race->by_id, race->racer_count, slot);
    race->free_slot = kwit_mini(race->free_slot, slot);
    kwit_calibration_release(race, race->states[slot].calibration);
    kwit_record_racer(race, slot);
    return KWIT_OK;
}

kwit_status kwit_race_set_behaviour(kwit_race *race, kwit_racer racer, const kwit_behaviour *behaviour) {
    kwit_status status = kwit_race_check_change(race, racer, __func__);
    if (status != KWIT_OK) {
        return status;
    }
    kwit_racer_setup *setup = &race->setups[racer.slot];
    kwit_body *body = &race->world.bodies[racer.slot];
    if (behaviour == (setup->group ? setup->group->agents.behaviour : NULL)) {
        return KWIT_OK;
    }
    kwit_racer_setup next = *setup;
    status = take_blackboard(race, behaviour, body->id, &next);
    if (status != KWIT_OK) {
        return status;
    }
    if (setup->group && next.group) {
        kwit_blackboard_inherit(kwit_setup_blackboard(&next), kwit_setup_blackboard(setup));
    } else {
        start_driving(&race->states[racer.slot]);
    }
    release_blackboard(race, setup);
    *setup = next;
    body->player = !behaviour;
    kwit_record_racer(race, (int32_t)racer.slot);
    return KWIT_OK;
}

kwit_status kwit_race_replace_behaviour(kwit_race *race, const kwit_behaviour *old,
                                        const kwit_behaviour *fresh) {
    if (kwit_race_check_phase(race, KWIT_RACE_TELLING, __func__) != KWIT_OK) {
        return KWIT_BAD_ARGUMENT;
    }
    if (!old || !fresh) {
        return kwit_race_fail(race, KWIT_BAD_ARGUMENT,
                              "%s: give both behaviours; if a reload failed, keep the old one", __func__);
    }
    kwit_racer_group *heirs = group_for(race, fresh);
    if (!heirs) {
        return race->error.status;
    }
    int32_t movers = 0;
    for (const kwit_racer_group *group = race->groups; group; group = group->next) {
        movers += group != heirs && group->agents.behaviour == old ? group->agents.count : 0;
    }
    /* With room for them all, no racer's move can fail. */
    bool has_room = kwit_group_reserve(&heirs->agents, heirs->agents.count + movers);
    for (int32_t i = 0; has_room && i < race->racer_count; i++) {
        uint32_t slot = (uint32_t)race->by_id[i].slot;
        const kwit_racer_setup *setup = &race->setups[slot];
        if (setup->group && setup->group->agents.behaviour == old) {
            kwit_race_set_behaviour(race, (kwit_racer){slot, setup->generation}, fresh);
        }
    }
    release_group_if_empty(race, heirs);
    return has_room ? KWIT_OK : out_of_memory(race);
}

float kwit_race_usual_pace(const kwit_race *race, int32_t slot) {
    const kwit_racer_setup *setup = &race->setups[slot];
    const kwit_behaviour *behaviour = setup->group ? setup->group->agents.behaviour : NULL;
    int32_t fallback = behaviour ? behaviour->channels[0].fallback : -1;
    const kwit_command *command = fallback < 0 ? NULL : &behaviour->actions[fallback].command;
    /* A manoeuvre that takes the wheel has the pace first. One that a tree gives is known only while it wins.
     */
    const kwit_manoeuvre_row *row =
        command && command->manoeuvre >= 0 ? &behaviour->manoeuvres[command->manoeuvre] : NULL;
    if (!row || row->argument_count == 0 || strcmp(row->arguments[0].name, "pace") != 0 ||
        command->arguments[0].node >= 0) {
        return race->states[slot].driver.intent.pace;
    }
    return kwit_blackboard_argument(kwit_setup_blackboard(setup), command, 0);
}

kwit_status kwit_race_set_param(kwit_race *race, kwit_racer racer, const char *name, float value) {
    kwit_status status = kwit_race_check_change(race, racer, __func__);
    status = status == KWIT_OK ? kwit_race_check_bot(race, racer, __func__) : status;
    if (status != KWIT_OK) {
        return status;
    }
    return kwit_give_param(kwit_setup_blackboard(&race->setups[racer.slot]), name, value, &race->error);
}

kwit_status kwit_race_blend_params(kwit_race *race, kwit_racer racer, const kwit_behaviour *from,
                                   const kwit_behaviour *to, float blend) {
    kwit_status status = kwit_race_check_change(race, racer, __func__);
    status = status == KWIT_OK ? kwit_race_check_bot(race, racer, __func__) : status;
    if (status != KWIT_OK) {
        return status;
    }
    if (!from || !to || !(blend >= 0.0f && blend <= 1.0f)) {
        return kwit_race_fail(race, KWIT_BAD_ARGUMENT, "%s: give two behaviours and a blend from 0 to 1",
                              __func__);
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_blackboard_blend_params(kwit_setup_blackboard(&race->setups[racer.slot]), from, to, blend);
    kwit_float_mode_leave(mode);
    return KWIT_OK;
}
