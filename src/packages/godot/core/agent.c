/* KartwitCoreAgent: one character that decides, with no race. */
#include "core.h"

typedef struct agent_object {
    mind_object mind;
    dump_state recording;
} agent_object;

/* (behaviour, seed) */
static variant create(method_call *call) {
    mind_object *self = call->self;
    const yaml_object *yaml = instance_of(call->arguments[0], &yaml_class);
    if (self->agents || !yaml)
        return from_text("an agent is created once, from a behaviour");
    kwit_agents_desc desc = kwit_agents_desc_default();
    desc.behaviour = yaml->behaviour;
    desc.capacity = 1;
    desc.seed = (uint64_t)to_int(call->arguments[1]);
    kwit_error error;
    self->agents = kwit_agents_create(&desc, NULL, &error);
    if (!self->agents)
        return outcome(error.status, &error);
    self->behaviour = yaml->behaviour;
    self->behaviour_reference = variant_copy(call->arguments[0]);
    return mind_outcome(self, kwit_agents_add(self->agents, 0, NULL, &self->agent));
}

/* (seconds) */
static variant update(method_call *call) {
    const mind_object *self = call->self;
    return mind_outcome(self, kwit_agents_update(self->agents, to_float(call->arguments[0])));
}

/* The channels whose action, target or step changed in the last update. */
static variant poll_changes(method_call *call) {
    const mind_object *self = call->self;
    variant channels = variant_create(TYPE(ARRAY));
    for (kwit_change change = kwit_change_default(); self->agents && kwit_agents_poll(self->agents, &change);)
        append(&channels, part_name(self->behaviour, KWIT_PART_CHANNEL, change.channel));
    return channels;
}

/* (rate) */
static variant begin_dump(method_call *call) {
    agent_object *self = call->self;
    kwit_error error;
    if (recording_begin(&self->recording, to_float(call->arguments[0]), &error) != KWIT_OK)
        return outcome(error.status, &error);
    return mind_outcome(&self->mind, kwit_agents_record(self->mind.agents, self->recording.dump));
}

static variant take_dump(method_call *call) {
    agent_object *self = call->self;
    return take_text(&self->recording.lines);
}

static variant end_dump(method_call *call) {
    agent_object *self = call->self;
    recording_end(&self->recording);
    return NIL;
}

static void destroy(void *object) {
    agent_object *self = object;
    recording_end(&self->recording);
    kwit_agents_destroy(self->mind.agents);
    variant_destroy(&self->mind.behaviour_reference);
}

static const method_row methods[] = {
    {"create", create, "oi:s"},        {"update", update, "f:s"},      {"poll", poll_changes, ":a"},
    {"begin_dump", begin_dump, "f:s"}, {"take_dump", take_dump, ":s"}, {"end_dump", end_dump, ":"},
};

const core_class agent_class = {"KartwitCoreAgent", &mind_class, sizeof(agent_object), destroy, methods,
                                COUNT(methods)};
