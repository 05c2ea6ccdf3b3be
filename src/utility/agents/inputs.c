/* Inputs, targets and parameters: set by number, bound to the game's memory, or computed by its callbacks. */
#include "utility/agents/agents.h"

#include <string.h>

static void find_port(const kwit_behaviour *b, kwit_port *port) {
    port->index = kwit_behaviour_find(b, port->part, port->name);
    port->row = -1;
    if (port->part != KWIT_PART_INPUT || port->index < 0)
        return;
    const kwit_input *input = &b->inputs[port->index];
    if (kwit_input_is_derived(input))
        port->index = -1;
    else
        port->row = input->row;
}

void kwit_agents_rebind(kwit_agents *agents) {
    for (int32_t i = 0; i < agents->port_count; i++)
        find_port(agents->group.behaviour, &agents->ports[i]);
    agents->sorted = false;
}

static int32_t open_port(kwit_agents *agents, kwit_part part, const char *what, const char *name) {
    if (!agents)
        return -1;
    name = name ? name : "";
    for (int32_t i = 0; i < agents->port_count; i++) {
        if (agents->ports[i].part == part && strcmp(agents->ports[i].name, name) == 0)
            return i;
    }
    if (kwit_agents_check_phase(agents, true) != KWIT_OK)
        return -1;
    kwit_port port = {.name = name, .part = part};
    find_port(agents->group.behaviour, &port);
    if (port.index < 0) {
        (void)kwit_no_such_name(agents->group.behaviour, part, what, name, &agents->error);
        return -1;
    }
    agents->sorted = false;
    if (agents->port_count == agents->port_capacity) {
        int32_t capacity = 2 * agents->port_capacity + 16;
        if (!kwit_agents_grow(agents, &agents->ports, agents->port_count, capacity, sizeof port) ||
            !kwit_agents_grow(agents, &agents->columns, 0, capacity, sizeof *agents->columns) ||
            !kwit_agents_grow(agents, &agents->fields, 0, capacity, sizeof *agents->fields))
            return -1;
        agents->port_capacity = capacity;
    }
    if (!(port.name = kwit_arena_text(&agents->names, name, strlen(name)))) {
        (void)kwit_error_set(&agents->error, KWIT_OUT_OF_MEMORY, "out of memory");
        return -1;
    }
    agents->ports[agents->port_count] = port;
    return agents->port_count++;
}

int32_t kwit_agents_input(kwit_agents *agents, const char *name) {
    return open_port(agents, KWIT_PART_INPUT, "input", name);
}

int32_t kwit_agents_target_list(kwit_agents *agents, const char *name) {
    return open_port(agents, KWIT_PART_TARGETS, "list of targets", name);
}

/* NULL after setting the error. */
static kwit_port *port_of(kwit_agents *agents, int32_t number, kwit_part part) {
    if (number >= 0 && number < agents->port_count && agents->ports[number].part == part)
        return &agents->ports[number];
    (void)kwit_error_set(&agents->error, KWIT_BAD_ARGUMENT, "%d is not the number of %s", (int)number,
                         part == KWIT_PART_INPUT ? "an input; get one from kwit_agents_input"
                                                 : "a list; get one from kwit_agents_target_list");
    return NULL;
}

static const kwit_input_row *about(const kwit_agents *agents, const kwit_port *port) {
    return port && port->index >= 0 ? &agents->group.behaviour->inputs[port->index].about : NULL;
}

float kwit_agents_category(kwit_agents *agents, int32_t input, const char *word) {
    if (!agents || !word)
        return NAN;
    const kwit_input_row *row = about(agents, port_of(agents, input, KWIT_PART_INPUT));
    return row && row->kind == KWIT_KIND_CATEGORY ? kwit_input_word(row, word) : NAN;
}

static kwit_status set_input(kwit_agents *agents, kwit_agent agent, int32_t input, const float *value) {
    kwit_status status = kwit_agents_check(agents, agent, true);
    if (status != KWIT_OK)
        return status;
    const kwit_port *port = port_of(agents, input, KWIT_PART_INPUT);
    if (!port)
        return KWIT_BAD_ARGUMENT;
    kwit_blackboard blackboard = kwit_group_blackboard(&agents->group, (int32_t)agent.slot);
    if (port->row >= 0 && value)
        kwit_blackboard_cell(blackboard, port->row)->f = *value;
    else if (port->row >= 0)
        kwit_blackboard_unset(blackboard, port->row);
    else if (port->index >= 0 && about(agents, port)->family)
        return kwit_error_set(&agents->error, KWIT_BAD_ARGUMENT,
                              "'%s' describes a target; use kwit_agents_set_target_input", port->name);
    return KWIT_OK;
}

kwit_status kwit_agents_set_input(kwit_agents *agents, kwit_agent agent, int32_t input, float value) {
    return set_input(agents, agent, input, &value);
}

kwit_status kwit_agents_unset_input(kwit_agents *agents, kwit_agent agent, int32_t input) {
    return set_input(agents, agent, input, NULL);
}

kwit_status kwit_agents_set_targets(kwit_agents *agents, kwit_agent agent, int32_t number,
                                    const uint32_t *ids, int32_t count) {
    kwit_status status = kwit_agents_check(agents, agent, true);
    if (status != KWIT_OK)
        return status;
    const kwit_port *port = port_of(agents, number, KWIT_PART_TARGETS);
    if (!port)
        return KWIT_BAD_ARGUMENT;
    return kwit_give_targets(kwit_group_blackboard(&agents->group, (int32_t)agent.slot), port->index, ids,
                             count, &agents->error);
}

kwit_status kwit_agents_set_target_input(kwit_agents *agents, kwit_agent agent, int32_t number, int32_t index,
                                         int32_t input, float value) {
    kwit_status status = kwit_agents_check(agents, agent, true);
    if (status != KWIT_OK)
        return status;
    const kwit_port *targets = port_of(agents, number, KWIT_PART_TARGETS);
    const kwit_port *port = port_of(agents, input, KWIT_PART_INPUT);
    if (!targets || !port)
        return KWIT_BAD_ARGUMENT;
    return kwit_give_target_input(kwit_group_blackboard(&agents->group, (int32_t)agent.slot), targets->index,
                                  index, port->index, value, &agents->error);
}

kwit_status kwit_agents_set_param(kwit_agents *agents, kwit_agent agent, const char *name, float value) {
    kwit_status status = kwit_agents_check(agents, agent, true);
    if (status != KWIT_OK)
        return status;
    return kwit_give_param(kwit_group_blackboard(&agents->group, (int32_t)agent.slot), name, value,
                           &agents->error);
}

kwit_status kwit_agents_force_action(kwit_agents *agents, kwit_agent agent, const char *name,
                                     uint32_t target) {
    kwit_status status = kwit_agents_check(agents, agent, true);
    if (status != KWIT_OK)
        return status;
    return kwit_give_force(kwit_group_blackboard(&agents->group, (int32_t)agent.slot), name, target,
                           &agents->error);
}

/* ---- Bindings ---- */

kwit_status kwit_agents_bind(kwit_agents *agents, int32_t input, const kwit_binding *callers) {
    kwit_status status = kwit_agents_check_phase(agents, true);
    if (status != KWIT_OK)
        return status;
    kwit_port *port = port_of(agents, input, KWIT_PART_INPUT);
    if (!port)
        return KWIT_BAD_ARGUMENT;
    kwit_binding binding;
    if (kwit_read_binding(callers, port->name, &binding, &agents->error) != KWIT_OK)
        return KWIT_BAD_ARGUMENT;
    if (callers && !binding.compute && !binding.array && port->index >= 0 && about(agents, port)->family)
        return kwit_error_set(&agents->error, KWIT_BAD_ARGUMENT,
                              "'%s' describes a target, which has no object; bind an array or a callback",
                              port->name);
    port->binding = binding;
    port->bound = callers != NULL;
    agents->sorted = false;
    return KWIT_OK;
}

/* A column is a plain array with a float for every slot, which can be copied a vector at a time. */
static bool is_column(const kwit_agents *agents, const kwit_port *port) {
    const kwit_binding *binding = &port->binding;
    bool is_float_array =
        binding->array && binding->type == KWIT_FIELD_FLOAT && binding->stride == sizeof(float);
    bool covers_the_slots = agents->displaced == 0 && binding->count >= (size_t)agents->group.end;
    return is_float_array && covers_the_slots && port->row >= 0;
}

void kwit_agents_sort_bindings(kwit_agents *agents) {
    agents->column_count = agents->field_count = 0;
    agents->computes = false;
    agents->sorted = true;
    for (int32_t i = 0; i < agents->port_count; i++) {
        const kwit_port *port = &agents->ports[i];
        const kwit_binding *binding = &port->binding;
        if (!port->bound || port->index < 0)
            continue;
        if (binding->compute)
            agents->computes = true;
        else if (is_column(agents, port))
            agents->columns[agents->column_count++] =
                (kwit_column){(const char *)binding->array + binding->offset, port->row};
        else
            agents->fields[agents->field_count++] = i;
    }
}

static void fill(const kwit_agents *agents, const kwit_port *port, int32_t slot) {
    const kwit_behaviour *b = agents->group.behaviour;
    kwit_blackboard blackboard = kwit_group_blackboard(&agents->group, slot);
    const kwit_agent_slot *entry = &agents->slots[slot];
    if (port->row >= 0) {
        kwit_fill_bound(blackboard, port->row, &port->binding, entry->id, entry->object, KWIT_NO_TARGET,
                        entry->object);
        return;
    }
    for (int32_t i = 0; i < b->list_count; i++) {
        const kwit_list *list = &b->lists[i];
        const kwit_feed *feed = kwit_feed_in(list, port->index);
        for (int32_t place = 0; feed && place < kwit_blackboard_cell(blackboard, list->count_row)->i; place++)
            kwit_fill_bound(blackboard, feed->row + place * list->stride, &port->binding, entry->id,
                            entry->object, kwit_blackboard_target_at(blackboard, i, place), NULL);
    }
}

void kwit_agents_compute(const kwit_agents *agents, int32_t slot) {
    for (int32_t i = 0; i < agents->port_count; i++) {
        const kwit_port *port = &agents->ports[i];
        if (port->bound && port->index >= 0 && port->binding.compute)
            fill(agents, port, slot);
    }
}

void kwit_agents_gather(const kwit_agents *agents, int32_t first, int32_t end) {
    for (int32_t i = 0; i < agents->field_count; i++) {
        for (int32_t slot = first; slot < end; slot++) {
            if (kwit_agents_is_live(agents, slot))
                fill(agents, &agents->ports[agents->fields[i]], slot);
        }
    }
}
