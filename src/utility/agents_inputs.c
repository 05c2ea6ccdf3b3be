/* Inputs, targets and parameters: set by number, bound to the game's memory, or computed by its callbacks. */
#include "utility/agents.h"

#include <float.h>
#include <string.h>

static void find_port(const kwit_behaviour *b, kwit_port *port) {
    port->index = kwit_behaviour_find(b, port->part, port->name);
    if (port->part == KWIT_PART_INPUT && port->index >= 0 && b->inputs[port->index].own)
        port->index = -1;
    port->row = port->part == KWIT_PART_INPUT && port->index >= 0 ? b->inputs[port->index].row : -1;
}

void kwit_agents_rebind(kwit_agents *agents) {
    for (int32_t i = 0; i < agents->port_count; i++)
        find_port(agents->group.behaviour, &agents->ports[i]);
    agents->sorted = false;
}

static kwit_status unknown_name(kwit_agents *agents, kwit_part part, const char *what, const char *name) {
    kwit_table table = kwit_behaviour_table(agents->group.behaviour, part);
    const char *nearest =
        name && table.count > 0 ? kwit_suggest(name, table.rows, (size_t)table.count, table.stride) : NULL;
    return kwit_error_set(&agents->error, KWIT_NOT_FOUND, "%s has no %s '%.80s'; %s%s%s",
                          agents->group.behaviour->path, what, name ? name : "",
                          nearest ? "did you mean '" : "declare it there", nearest ? nearest : "",
                          nearest ? "'?" : "");
}

static int32_t open_port(kwit_agents *agents, kwit_part part, const char *what, const char *name) {
    if (!agents)
        return -1;
    for (int32_t i = 0; name && i < agents->port_count; i++) {
        if (agents->ports[i].part == part && strcmp(agents->ports[i].name, name) == 0)
            return i;
    }
    if (kwit_agents_check_phase(agents, true) != KWIT_OK)
        return -1;
    kwit_port port = {.name = name, .part = part};
    find_port(agents->group.behaviour, &port);
    if (port.index < 0) {
        (void)unknown_name(agents, part, what, name);
        return -1;
    }
    agents->sorted = false;
    if (agents->port_count == agents->port_room) {
        int32_t room = 2 * agents->port_room + 16;
        if (!kwit_agents_grow(agents, &agents->ports, agents->port_count, room, sizeof port) ||
            !kwit_agents_grow(agents, &agents->columns, 0, room, sizeof *agents->columns) ||
            !kwit_agents_grow(agents, &agents->fields, 0, room, sizeof *agents->fields))
            return -1;
        agents->port_room = room;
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

int32_t kwit_agents_list(kwit_agents *agents, const char *name) {
    return open_port(agents, KWIT_PART_TARGETS, "list of targets", name);
}

/* NULL after setting the error. */
static kwit_port *port_of(kwit_agents *agents, int32_t number, kwit_part part) {
    if (number >= 0 && number < agents->port_count && agents->ports[number].part == part)
        return &agents->ports[number];
    (void)kwit_error_set(&agents->error, KWIT_BAD_ARGUMENT, "%d is not the number of %s", (int)number,
                         part == KWIT_PART_INPUT ? "an input; get one from kwit_agents_input"
                                                 : "a list; get one from kwit_agents_list");
    return NULL;
}

static const kwit_input_row *about(const kwit_agents *agents, const kwit_port *port) {
    return port && port->index >= 0 ? &agents->group.behaviour->inputs[port->index].about : NULL;
}

float kwit_agents_category(kwit_agents *agents, int32_t input, const char *word) {
    const kwit_input_row *row =
        agents && word ? about(agents, port_of(agents, input, KWIT_PART_INPUT)) : NULL;
    return row && row->kind == KWIT_KIND_CATEGORY ? kwit_input_word(row, word) : NAN;
}

static kwit_status set_input(kwit_agents *agents, kwit_agent agent, int32_t input, const float *value) {
    kwit_status status = kwit_agents_check(agents, agent, true);
    if (status != KWIT_OK)
        return status;
    const kwit_port *port = port_of(agents, input, KWIT_PART_INPUT);
    if (!port)
        return KWIT_BAD_ARGUMENT;
    kwit_mind mind = kwit_group_mind(&agents->group, (int32_t)agent.slot);
    if (port->row >= 0 && value)
        kwit_mind_cell(mind, port->row)->f = *value;
    else if (port->row >= 0)
        kwit_mind_unset(mind, port->row);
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

/* NULL if the behaviour has no use for it. */
static const kwit_list *used_list(const kwit_agents *agents, const kwit_port *port) {
    const kwit_list *list = port->index < 0 ? NULL : &agents->group.behaviour->lists[port->index];
    return list && list->used ? list : NULL;
}

static bool are_distinct(const uint32_t *ids, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        for (int32_t j = 0; j <= i; j++) {
            if (ids[i] == (j < i ? ids[j] : KWIT_NO_TARGET))
                return false;
        }
    }
    return true;
}

kwit_status kwit_agents_set_targets(kwit_agents *agents, kwit_agent agent, int32_t number,
                                    const uint32_t *ids, int32_t count) {
    kwit_status status = kwit_agents_check(agents, agent, true);
    const kwit_port *port = status == KWIT_OK ? port_of(agents, number, KWIT_PART_TARGETS) : NULL;
    if (!port)
        return status == KWIT_OK ? KWIT_BAD_ARGUMENT : status;
    const kwit_list *list = used_list(agents, port);
    if (!list)
        return KWIT_OK;
    if (count > list->about.most)
        return kwit_error_set(&agents->error, KWIT_FULL,
                              "'%s' holds %d targets, not %d; pass the nearest, or raise its 'most'",
                              port->name, (int)list->about.most, (int)count);
    if (count < 0 || (count > 0 && !ids) || !are_distinct(ids, count))
        return kwit_error_set(
            &agents->error, KWIT_BAD_ARGUMENT,
            "the targets of '%s' are not valid; pass distinct ids other than KWIT_NO_TARGET", port->name);
    kwit_mind mind = kwit_group_mind(&agents->group, (int32_t)agent.slot);
    kwit_mind_set_count(mind, list, count);
    for (int32_t place = 0; place < count; place++) {
        kwit_mind_set_target(mind, list, place, ids[place]);
        for (int32_t i = 0; i < list->feed_count; i++)
            kwit_mind_unset(mind, list->feeds[i].row + place * list->stride);
    }
    return KWIT_OK;
}

static const kwit_feed *feed_in(const kwit_list *list, int32_t input) {
    for (int32_t i = 0; i < list->feed_count; i++) {
        if (list->feeds[i].input == input)
            return &list->feeds[i];
    }
    return NULL;
}

kwit_status kwit_agents_set_target_input(kwit_agents *agents, kwit_agent agent, int32_t number, int32_t place,
                                         int32_t input, float value) {
    kwit_status status = kwit_agents_check(agents, agent, true);
    if (status != KWIT_OK)
        return status;
    const kwit_port *targets = port_of(agents, number, KWIT_PART_TARGETS),
                    *port = port_of(agents, input, KWIT_PART_INPUT);
    if (!targets || !port)
        return KWIT_BAD_ARGUMENT;
    const kwit_list *list = used_list(agents, targets);
    if (!list || port->index < 0)
        return KWIT_OK;
    kwit_mind mind = kwit_group_mind(&agents->group, (int32_t)agent.slot);
    const char *family = about(agents, port)->family;
    if (!family || strcmp(family, list->about.family) != 0)
        return kwit_error_set(&agents->error, KWIT_BAD_ARGUMENT,
                              "'%s' does not describe the targets of '%s'; their inputs start with '%s.'",
                              port->name, targets->name, list->about.family);
    if (place < 0 || place >= kwit_mind_cell(mind, list->count_row)->i)
        return kwit_error_set(&agents->error, KWIT_BAD_ARGUMENT,
                              "'%s' has no target at place %d; call kwit_agents_set_targets first",
                              targets->name, (int)place);
    const kwit_feed *feed = feed_in(list, port->index);
    if (feed)
        kwit_mind_feed_target(mind, list, place, feed, value);
    return KWIT_OK;
}

kwit_status kwit_agents_set_param(kwit_agents *agents, kwit_agent agent, const char *name, float value) {
    kwit_status status = kwit_agents_check(agents, agent, true);
    if (status != KWIT_OK)
        return status;
    int32_t param = kwit_behaviour_find(agents->group.behaviour, KWIT_PART_PARAM, name);
    if (param < 0)
        return unknown_name(agents, KWIT_PART_PARAM, "parameter", name);
    if (!(fabsf(value) <= (float)KWIT_LARGEST))
        return kwit_error_set(&agents->error, KWIT_BAD_ARGUMENT,
                              "the parameter '%s' cannot be %g; keep it within %g of 0", name, (double)value,
                              KWIT_LARGEST);
    kwit_mind_set_param(kwit_group_mind(&agents->group, (int32_t)agent.slot), param, value);
    return KWIT_OK;
}

kwit_status kwit_agents_force(kwit_agents *agents, kwit_agent agent, const char *name, uint32_t target) {
    kwit_status status = kwit_agents_check(agents, agent, true);
    if (status != KWIT_OK)
        return status;
    int32_t action = kwit_behaviour_find(agents->group.behaviour, KWIT_PART_ACTION, name);
    if (action < 0)
        return unknown_name(agents, KWIT_PART_ACTION, "action", name);
    kwit_mind_force(kwit_group_mind(&agents->group, (int32_t)agent.slot),
                    agents->group.behaviour->actions[action].channel, action, target);
    return KWIT_OK;
}

/* ---- Bindings ---- */

void kwit_binding_init(kwit_binding *binding, uint32_t size) {
    kwit_binding defaults = {0};
    kwit_sized_init(binding, size, &defaults, sizeof defaults);
}

kwit_status kwit_agents_bind(kwit_agents *agents, int32_t input, const kwit_binding *callers) {
    static const size_t sizes[] = {sizeof(float), sizeof(double), sizeof(int32_t), 1};
    kwit_status status = kwit_agents_check_phase(agents, true);
    kwit_port *port = status == KWIT_OK ? port_of(agents, input, KWIT_PART_INPUT) : NULL;
    if (!port)
        return KWIT_BAD_ARGUMENT;
    kwit_binding binding = kwit_binding_default();
    if (callers &&
        (!kwit_sized_read(&binding, sizeof binding, callers) || (size_t)binding.type >= KWIT_COUNT(sizes)))
        return kwit_error_set(&agents->error, KWIT_BAD_ARGUMENT,
                              "the binding is not valid; start from kwit_binding_default()");
    if (binding.array && binding.count == 0)
        return kwit_error_set(&agents->error, KWIT_BAD_ARGUMENT,
                              "the array for '%s' has no elements; set the binding's count", port->name);
    if (callers && !binding.compute && !binding.array && port->index >= 0 && about(agents, port)->family)
        return kwit_error_set(&agents->error, KWIT_BAD_ARGUMENT,
                              "'%s' describes a target, which has no object; bind an array or a callback",
                              port->name);
    binding.stride = binding.stride ? binding.stride : sizes[binding.type];
    port->binding = binding;
    port->bound = callers != NULL;
    agents->sorted = false;
    return KWIT_OK;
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
        bool column = binding->array && binding->type == KWIT_FIELD_FLOAT &&
                      binding->stride == sizeof(float) && port->row >= 0 && agents->displaced == 0 &&
                      binding->count >= (size_t)agents->group.end;
        if (binding->compute)
            agents->computes = true;
        else if (column)
            agents->columns[agents->column_count++] =
                (kwit_column){(const char *)binding->array + binding->offset, port->row};
        else
            agents->fields[agents->field_count++] = i;
    }
}

static float read_field(const char *at, kwit_field type) {
    float single;
    double wide;
    int32_t whole;
    switch (type) {
    case KWIT_FIELD_FLOAT:
        memcpy(&single, at, sizeof single);
        return single;
    case KWIT_FIELD_DOUBLE:
        memcpy(&wide, at, sizeof wide);
        return wide > FLT_MAX ? INFINITY : wide < -FLT_MAX ? -INFINITY : (float)wide;
    case KWIT_FIELD_INT32:
        memcpy(&whole, at, sizeof whole);
        return (float)whole;
    default:
        return *at ? 1.0f : 0.0f;
    }
}

static void fill_cell(kwit_mind mind, int32_t row, const kwit_binding *binding, const kwit_seat *seat,
                      uint32_t target) {
    size_t index = target == KWIT_NO_TARGET ? seat->id : target;
    const char *element = !binding->array          ? (target == KWIT_NO_TARGET ? seat->object : NULL)
                          : index < binding->count ? (const char *)binding->array + index * binding->stride
                                                   : NULL;
    if (binding->compute)
        kwit_mind_cell(mind, row)->f = binding->compute(binding->user, seat->id, seat->object, target);
    else if (element)
        kwit_mind_cell(mind, row)->f = read_field(element + binding->offset, binding->type);
    else
        kwit_mind_unset(mind, row);
}

static void fill(const kwit_agents *agents, const kwit_port *port, int32_t slot) {
    const kwit_behaviour *b = agents->group.behaviour;
    kwit_mind mind = kwit_group_mind(&agents->group, slot);
    if (port->row >= 0) {
        fill_cell(mind, port->row, &port->binding, &agents->seats[slot], KWIT_NO_TARGET);
        return;
    }
    for (int32_t i = 0; i < b->list_count; i++) {
        const kwit_list *list = &b->lists[i];
        const kwit_feed *feed = feed_in(list, port->index);
        for (int32_t place = 0; feed && place < kwit_mind_cell(mind, list->count_row)->i; place++)
            fill_cell(mind, feed->row + place * list->stride, &port->binding, &agents->seats[slot],
                      kwit_mind_target_at(mind, i, place));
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
            if (agents->seats[slot].generation % 2 == 1)
                fill(agents, &agents->ports[agents->fields[i]], slot);
        }
    }
}
