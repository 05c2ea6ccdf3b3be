/* The game's own inputs and lists: set by number, bound to its memory, or computed by its callbacks. */
#include "race/custom.h"
#include "utility/run/exchange.h"

#include <string.h>

static const char RIVAL_PREFIX[] = "rival.";

static bool is_built_in(const kwit_behaviour *behaviour, kwit_part part, int32_t index) {
    switch (part) {
    case KWIT_PART_TARGETS:
        return index < behaviour->vocabulary.lists.count;
    case KWIT_PART_MANOEUVRE:
        return index < behaviour->vocabulary.manoeuvres.count;
    default:
        return behaviour->inputs[index].builtin >= 0 || kwit_input_is_derived(&behaviour->inputs[index]);
    }
}

/* -1 unless the behaviour's files declare it: what is built in is not the game's to fill. */
static int16_t find_declared(const kwit_behaviour *behaviour, const kwit_custom *custom) {
    int32_t index = kwit_behaviour_find(behaviour, custom->part, custom->name);
    return (int16_t)(index < 0 || is_built_in(behaviour, custom->part, index) ? -1 : index);
}

void kwit_custom_connect(const kwit_race *race, kwit_racer_group *group) {
    for (int32_t i = 0; i < race->custom_count; i++) {
        group->customs[i] = find_declared(group->agents.behaviour, &race->customs[i]);
    }
}

static int32_t add_custom(kwit_race *race, kwit_part part, const char *name) {
    if (!race->customs) {
        race->customs = kwit_arena_take(&race->arena, KWIT_MOST_CUSTOMS, sizeof *race->customs);
    }
    const char *copy = race->customs ? kwit_arena_text(&race->arena, name, strlen(name)) : NULL;
    if (!copy) {
        kwit_race_fail(race, KWIT_OUT_OF_MEMORY, "out of memory for the name '%.80s'", name);
        return -1;
    }
    bool shown = part == KWIT_PART_INPUT && strncmp(name, RIVAL_PREFIX, sizeof RIVAL_PREFIX - 1) == 0;
    kwit_custom *custom = &race->customs[race->custom_count];
    *custom = (kwit_custom){.name = copy, .part = part, .shown = shown ? race->shown_count++ : -1};
    for (kwit_racer_group *group = race->groups; group; group = group->next) {
        group->customs[race->custom_count] = find_declared(group->agents.behaviour, custom);
    }
    return race->custom_count++;
}

int32_t kwit_custom_open(kwit_race *race, kwit_part part, const char *name, const char *call) {
    if (!race) {
        return -1;
    }
    if (!name || !*name) {
        kwit_race_fail(race, KWIT_BAD_ARGUMENT, "%s: give a name", call);
        return -1;
    }
    for (int32_t i = 0; i < race->custom_count; i++) {
        if (race->customs[i].part == part && strcmp(race->customs[i].name, name) == 0) {
            return i;
        }
    }
    if (race->custom_count == KWIT_MOST_CUSTOMS) {
        kwit_race_fail(race, KWIT_FULL, "%s: a race holds at most %d names of the game's; use fewer", call,
                       KWIT_MOST_CUSTOMS);
        return -1;
    }
    return kwit_race_check_phase(race, KWIT_RACE_TELLING, call) == KWIT_OK ? add_custom(race, part, name)
                                                                           : -1;
}

int32_t kwit_race_input(kwit_race *race, const char *name) {
    return kwit_custom_open(race, KWIT_PART_INPUT, name, __func__);
}

int32_t kwit_race_target_list(kwit_race *race, const char *name) {
    return kwit_custom_open(race, KWIT_PART_TARGETS, name, __func__);
}

static kwit_status check_number(kwit_race *race, int32_t number, kwit_part part, const char *call) {
    if (number >= 0 && number < race->custom_count && race->customs[number].part == part) {
        return KWIT_OK;
    }
    return kwit_race_fail(race, KWIT_BAD_ARGUMENT, "%s: %d is not the number of %s", call, number,
                          part == KWIT_PART_INPUT ? "an input; get one from kwit_race_input"
                                                  : "a list; get one from kwit_race_target_list");
}

/* Finds a number in a racer's behaviour. */
static kwit_status resolve(kwit_race *race, kwit_racer racer, int32_t number, kwit_part part,
                           const char *call, int32_t *index) {
    kwit_status status = kwit_race_check_bot(race, racer, call);
    if (status != KWIT_OK || (status = check_number(race, number, part, call)) != KWIT_OK) {
        return status;
    }
    const kwit_racer_group *group = race->setups[racer.slot].group;
    const kwit_behaviour *behaviour = group->agents.behaviour;
    const char *name = race->customs[number].name;
    *index = group->customs[number];
    if (*index >= 0) {
        return KWIT_OK;
    }
    if (kwit_behaviour_find(behaviour, part, name) >= 0) {
        return kwit_race_fail(race, KWIT_NOT_FOUND,
                              "%s: '%s' is built in or is a variable; declare one of your own in %s", call,
                              name, behaviour->path);
    }
    return kwit_no_such_name(behaviour, part, part == KWIT_PART_INPUT ? "input" : "list of targets", name,
                             &race->error);
}

float kwit_race_category(kwit_race *race, kwit_racer racer, int32_t input, const char *word) {
    int32_t index = -1;
    if (resolve(race, racer, input, KWIT_PART_INPUT, __func__, &index) != KWIT_OK || !word) {
        return NAN;
    }
    const kwit_input_row *about = &race->setups[racer.slot].group->agents.behaviour->inputs[index].about;
    return about->kind == KWIT_KIND_CATEGORY ? kwit_input_word(about, word) : NAN;
}

static kwit_status show(kwit_race *race, kwit_rival_inputs *shown, const kwit_custom *custom,
                        const float *value) {
    if (custom->shown >= KWIT_MOST_RIVAL_INPUTS) {
        return kwit_race_fail(race, KWIT_FULL, "only the first %d inputs of rivals can be set; bind '%s'",
                              KWIT_MOST_RIVAL_INPUTS, custom->name);
    }
    shown->values[custom->shown] = value ? *value : 0.0f;
    shown->set = value ? shown->set | 1u << custom->shown : shown->set & ~(1u << custom->shown);
    return KWIT_OK;
}

/* A NULL value unsets. */
static kwit_status set_input(kwit_race *race, kwit_racer racer, int32_t input, const float *value,
                             const char *call) {
    kwit_status status = kwit_race_check_change(race, racer, call);
    if (status != KWIT_OK || (status = check_number(race, input, KWIT_PART_INPUT, call)) != KWIT_OK) {
        return status;
    }
    if (race->customs[input].shown >= 0) {
        return show(race, &race->rival_inputs[racer.slot], &race->customs[input], value);
    }
    int32_t index = -1;
    if ((status = resolve(race, racer, input, KWIT_PART_INPUT, call, &index)) != KWIT_OK) {
        return status;
    }
    kwit_blackboard blackboard = kwit_setup_blackboard(&race->setups[racer.slot]);
    int32_t row = blackboard.behaviour->inputs[index].row;
    if (row < 0) {
        return kwit_race_fail(race, KWIT_BAD_ARGUMENT,
                              "%s: '%s' describes a target; bind it, or use kwit_race_set_target_input", call,
                              race->customs[input].name);
    }
    if (value) {
        kwit_blackboard_cell(blackboard, row)->f = *value;
    } else {
        kwit_blackboard_unset(blackboard, row);
    }
    return KWIT_OK;
}

kwit_status kwit_race_set_input(kwit_race *race, kwit_racer racer, int32_t input, float value) {
    return set_input(race, racer, input, &value, __func__);
}

kwit_status kwit_race_unset_input(kwit_race *race, kwit_racer racer, int32_t input) {
    return set_input(race, racer, input, NULL, __func__);
}

kwit_status kwit_race_set_targets(kwit_race *race, kwit_racer racer, int32_t list, const uint32_t *ids,
                                  int32_t count) {
    kwit_status status = kwit_race_check_change(race, racer, __func__);
    if (status != KWIT_OK ||
        (status = resolve(race, racer, list, KWIT_PART_TARGETS, __func__, &list)) != KWIT_OK) {
        return status;
    }
    return kwit_give_targets(kwit_setup_blackboard(&race->setups[racer.slot]), list, ids, count,
                             &race->error);
}

kwit_status kwit_race_set_target_input(kwit_race *race, kwit_racer racer, int32_t list, int32_t index,
                                       int32_t input, float value) {
    kwit_status status = kwit_race_check_change(race, racer, __func__);
    status = status == KWIT_OK ? resolve(race, racer, list, KWIT_PART_TARGETS, __func__, &list) : status;
    status = status == KWIT_OK ? resolve(race, racer, input, KWIT_PART_INPUT, __func__, &input) : status;
    if (status != KWIT_OK) {
        return status;
    }
    kwit_blackboard blackboard = kwit_setup_blackboard(&race->setups[racer.slot]);
    return kwit_give_target_input(blackboard, list, index, input, value, &race->error);
}

kwit_status kwit_race_set_object(kwit_race *race, kwit_racer racer, void *object) {
    kwit_status status = kwit_race_check_change(race, racer, __func__);
    if (status == KWIT_OK) {
        race->setups[racer.slot].object = object;
    }
    return status;
}

static void fill_rival(const kwit_race *race, kwit_blackboard blackboard, int32_t row,
                       const kwit_custom *custom, uint32_t rival) {
    int32_t slot = kwit_race_slot_of(race, rival);
    if (slot >= 0 && custom->shown < KWIT_MOST_RIVAL_INPUTS &&
        (race->rival_inputs[slot].set >> custom->shown & 1)) {
        kwit_blackboard_cell(blackboard, row)->f = race->rival_inputs[slot].values[custom->shown];
    } else {
        kwit_blackboard_unset(blackboard, row);
    }
}

static void fill_list(const kwit_race *race, int32_t slot, const kwit_custom *custom, int32_t list,
                      const kwit_feed *feed) {
    const kwit_racer_setup *setup = &race->setups[slot];
    kwit_blackboard blackboard = kwit_setup_blackboard(setup);
    bool sensed = list < blackboard.behaviour->vocabulary.lists.count;
    bool of_racers = sensed && custom->shown >= 0;
    for (int32_t place = 0;
         place < kwit_blackboard_cell(blackboard, blackboard.behaviour->lists[list].count_row)->i; place++) {
        int32_t row = feed->row + kwit_place_offset(blackboard.behaviour, list, place);
        uint32_t target = kwit_blackboard_target_at(blackboard, list, place);
        if (custom->bound) {
            int32_t rival = of_racers ? kwit_race_slot_of(race, target) : -1;
            kwit_fill_bound(blackboard, row, &custom->binding, race->world.bodies[slot].id, setup->object,
                            target, rival < 0 ? NULL : race->setups[rival].object);
        } else if (of_racers) {
            fill_rival(race, blackboard, row, custom, target);
        } else if (sensed) {
            kwit_blackboard_unset(blackboard, row); /* what a binding left there was about another target */
        }
    }
}

void kwit_custom_feed(kwit_race *race, int32_t slot) {
    const kwit_racer_setup *setup = &race->setups[slot];
    const kwit_behaviour *behaviour = setup->group->agents.behaviour;
    for (int32_t i = 0; i < race->custom_count; i++) {
        const kwit_custom *custom = &race->customs[i];
        int32_t input = custom->part == KWIT_PART_INPUT ? setup->group->customs[i] : -1;
        int32_t row = input < 0 ? -1 : behaviour->inputs[input].row;
        if (row >= 0 && custom->bound) {
            kwit_fill_bound(kwit_setup_blackboard(setup), row, &custom->binding, race->world.bodies[slot].id,
                            setup->object, KWIT_NO_TARGET, setup->object);
        }
        for (int32_t list = 0; input >= 0 && row < 0 && list < behaviour->list_count; list++) {
            const kwit_feed *feed = kwit_feed_in(&behaviour->lists[list], input);
            if (feed) {
                fill_list(race, slot, custom, list, feed);
            }
        }
    }
}

kwit_status kwit_race_bind(kwit_race *race, int32_t input, const kwit_binding *binding) {
    kwit_status status = kwit_race_check_phase(race, KWIT_RACE_TELLING, __func__);
    if (status != KWIT_OK || (status = check_number(race, input, KWIT_PART_INPUT, __func__)) != KWIT_OK) {
        return status;
    }
    kwit_binding full;
    status = kwit_read_binding(binding, race->customs[input].name, &full, &race->error);
    if (status == KWIT_OK) {
        race->customs[input].binding = full;
        race->customs[input].bound = binding != NULL;
    }
    return status;
}
