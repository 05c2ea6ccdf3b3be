/* KartwitCoreMind: the decisions of a racer or an agent, for which the library has matching calls. */
#include "core.h"

#include <math.h>

/* Calls kwit_race_NAME or kwit_agents_NAME, first with the group alone and then with the member too. */
#define OF_GROUP(mind, name, ...)                                                                            \
    ((mind)->race ? kwit_race_##name((mind)->race, __VA_ARGS__)                                              \
                  : kwit_agents_##name((mind)->agents, __VA_ARGS__))
#define OF_MEMBER(mind, name, ...)                                                                           \
    ((mind)->race ? kwit_race_##name((mind)->race, (mind)->racer, __VA_ARGS__)                               \
                  : kwit_agents_##name((mind)->agents, (mind)->agent, __VA_ARGS__))

variant mind_outcome(const mind_object *mind, kwit_status status) {
    if (!mind->race && !mind->agents)
        return from_text("it is not running");
    return outcome(status, mind->race ? kwit_race_error(mind->race) : kwit_agents_error(mind->agents));
}

variant from_target(uint32_t target) {
    return from_int(target == KWIT_NO_TARGET ? -1 : (int64_t)target);
}

static uint32_t target_argument(const method_call *call, int32_t index) {
    return (uint32_t)to_int(call->arguments[index]);
}

/* The first argument names a channel. -1 if there is none of that name. */
static int32_t channel_argument(method_call *call) {
    const mind_object *self = call->self;
    return self->behaviour ? kwit_behaviour_find(self->behaviour, KWIT_PART_CHANNEL, text_argument(call, 0))
                           : -1;
}

/* ---- Inputs ---- */

/* A String is a word of a category. */
static float input_value(method_call *call, int32_t input, const variant *value) {
    const mind_object *self = call->self;
    if (type_of(value) == TYPE(NIL))
        return NAN;
    if (type_of(value) != TYPE(STRING) && type_of(value) != TYPE(STRING_NAME))
        return (float)to_float(value);
    const char *word = call_text(call, value);
    if (self->race)
        return kwit_race_category(self->race, self->racer, input, word);
    return kwit_agents_category(self->agents, input, word);
}

/* (name, value): null unsets it. An input that the behaviour lacks is passed over, as a reload may bring it.
 */
static variant set_input(method_call *call) {
    const mind_object *self = call->self;
    int32_t input = OF_GROUP(self, input, text_argument(call, 0));
    if (input < 0)
        return mind_outcome(self, KWIT_OK);
    const variant *value = call->arguments[1];
    kwit_status status = type_of(value) == TYPE(NIL)
                             ? OF_MEMBER(self, unset_input, input)
                             : OF_MEMBER(self, set_input, input, input_value(call, input, value));
    return mind_outcome(self, status == KWIT_NOT_FOUND ? KWIT_OK : status);
}

/* (list, ids) */
static variant set_targets(method_call *call) {
    const mind_object *self = call->self;
    int32_t count = element_count(call->arguments[1]);
    uint32_t *ids = call_allocate(call, count, sizeof *ids);
    for (int32_t i = 0; i < count; i++)
        ids[i] = (uint32_t)to_int(call_keep(call, get_element(call->arguments[1], i)));
    int32_t list = OF_GROUP(self, target_list, text_argument(call, 0));
    return mind_outcome(self, OF_MEMBER(self, set_targets, list, ids, count));
}

/* (list, index, input, value) */
static variant set_target_input(method_call *call) {
    const mind_object *self = call->self;
    int32_t list = OF_GROUP(self, target_list, text_argument(call, 0));
    int32_t input = OF_GROUP(self, input, text_argument(call, 2));
    float value = input_value(call, input, call->arguments[3]);
    return mind_outcome(self,
                        OF_MEMBER(self, set_target_input, list, to_int(call->arguments[1]), input, value));
}

/* (name, value) */
static variant set_param(method_call *call) {
    const mind_object *self = call->self;
    return mind_outcome(
        self, OF_MEMBER(self, set_param, text_argument(call, 0), (float)to_float(call->arguments[1])));
}

/* ---- Memory ---- */

/* (event, target, with, amount) */
static variant report_event(method_call *call) {
    const mind_object *self = call->self;
    const char *with = text_argument(call, 2);
    return mind_outcome(self, OF_MEMBER(self, report_event, text_argument(call, 0), target_argument(call, 1),
                                        *with ? with : NULL, (float)to_float(call->arguments[3])));
}

/* (name, target): NaN if there is none. */
static variant get_variable(method_call *call) {
    const mind_object *self = call->self;
    float value = 0;
    kwit_status status =
        OF_MEMBER(self, get_variable, text_argument(call, 0), target_argument(call, 1), &value);
    return from_float(status == KWIT_OK ? value : NAN);
}

/* (name, target, value) */
static variant set_variable(method_call *call) {
    const mind_object *self = call->self;
    return mind_outcome(self, OF_MEMBER(self, set_variable, text_argument(call, 0), target_argument(call, 1),
                                        (float)to_float(call->arguments[2])));
}

/* ---- Decisions ---- */

/* (channel): empty if there is no such channel. */
static variant decision(method_call *call) {
    const mind_object *self = call->self;
    variant result = variant_create(TYPE(DICTIONARY));
    kwit_decision made = kwit_decision_default();
    if (OF_MEMBER(self, get_decision, channel_argument(call), &made) != KWIT_OK)
        return result;
    put(&result, "action", part_name(self->behaviour, KWIT_PART_ACTION, made.action));
    put(&result, "step", part_name(self->behaviour, KWIT_PART_STEP, made.step));
    put(&result, "manoeuvre", part_name(self->behaviour, KWIT_PART_MANOEUVRE, made.manoeuvre));
    put(&result, "target", from_target(made.target));
    put(&result, "reason", from_text(kwit_reason_text(made.reason)));
    put(&result, "score", from_float(made.score));
    put(&result, "seconds", from_float(made.seconds));
    return result;
}

/* (channel, name): a number, a word, or null if there is no such argument. */
static variant argument(method_call *call) {
    const mind_object *self = call->self;
    float value = 0;
    const char *word = "";
    if (OF_MEMBER(self, get_argument, channel_argument(call), text_argument(call, 1), &value, &word) !=
        KWIT_OK)
        return NIL;
    return *word ? from_text(word) : from_float(value);
}

/* (action, target) */
static variant force_action(method_call *call) {
    const mind_object *self = call->self;
    return mind_outcome(self,
                        OF_MEMBER(self, force_action, text_argument(call, 0), target_argument(call, 1)));
}

/* (channel) */
static variant release_action(method_call *call) {
    const mind_object *self = call->self;
    return mind_outcome(self, OF_MEMBER(self, release_action, channel_argument(call)));
}

/* (channel, succeeded) */
static variant end_action(method_call *call) {
    const mind_object *self = call->self;
    kwit_outcome ending = to_bool(call->arguments[1]) ? KWIT_OUTCOME_DONE : KWIT_OUTCOME_FAILED;
    return mind_outcome(self, OF_MEMBER(self, report_outcome, channel_argument(call), ending));
}

typedef struct row_list {
    const kwit_behaviour *behaviour;
    variant rows;
} row_list;

static void hear_row(void *user, const kwit_explanation *row) {
    row_list *explaining = user;
    /* Of a loser's tree, only the node that lost it the decision is of interest. */
    if (row->depth > 0 && !row->won && !*row->verdict)
        return;
    variant told = variant_create(TYPE(DICTIONARY));
    put(&told, "depth", from_int(row->depth));
    put(&told, "channel", part_name(explaining->behaviour, KWIT_PART_CHANNEL, row->channel));
    put(&told, "action", part_name(explaining->behaviour, KWIT_PART_ACTION, row->action));
    put(&told, "target", from_target(row->target));
    put(&told, "won", from_bool(row->won));
    put(&told, "score", from_float(row->score));
    put(&told, "value", from_float(row->value));
    put(&told, "kind", from_text(row->kind));
    put(&told, "name", from_text(row->name));
    put(&told, "verdict", from_text(row->verdict));
    put(&told, "input", from_text(row->input));
    put(&told, "unit", from_text(row->unit));
    put(&told, "category", from_text(row->category));
    put(&told, "file", from_text(row->file));
    put(&told, "line", from_int(row->line));
    append(&explaining->rows, told);
}

static variant explain(method_call *call) {
    const mind_object *self = call->self;
    row_list explaining = {self->behaviour, variant_create(TYPE(ARRAY))};
    if (self->behaviour)
        OF_MEMBER(self, explain, hear_row, &explaining);
    return explaining.rows;
}

/* (behaviour, or null to make a racer a player) */
static variant set_behaviour(method_call *call) {
    mind_object *self = call->self;
    const yaml_object *yaml = instance_of(call->arguments[0], &yaml_class);
    const kwit_behaviour *behaviour = yaml ? yaml->behaviour : NULL;
    kwit_status status = self->race ? kwit_race_set_behaviour(self->race, self->racer, behaviour)
                                    : kwit_agents_set_behaviour(self->agents, behaviour);
    if (status == KWIT_OK) {
        variant_destroy(&self->behaviour_reference);
        self->behaviour_reference = variant_copy(call->arguments[0]);
        self->behaviour = behaviour;
    }
    return mind_outcome(self, status);
}

static void destroy(void *object) {
    (void)object; /* only a racer or an agent ever holds anything */
}

static const method_row methods[] = {
    {"set_behaviour", set_behaviour, "o:s"}, {"set_input", set_input, "s*:s"},
    {"set_targets", set_targets, "sa:s"},    {"set_target_input", set_target_input, "sis*:s"},
    {"set_param", set_param, "sf:s"},        {"report_event", report_event, "sisf:s"},
    {"get_variable", get_variable, "si:f"},  {"set_variable", set_variable, "sif:s"},
    {"decision", decision, "s:d"},           {"argument", argument, "ss:*"},
    {"force_action", force_action, "si:s"},  {"release_action", release_action, "s:s"},
    {"end_action", end_action, "sb:s"},      {"explain", explain, ":a"},
};

const core_class mind_class = {"KartwitCoreMind", NULL,    sizeof(mind_object),
                               destroy,           methods, COUNT(methods)};
