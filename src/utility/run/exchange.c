#include "utility/run/exchange.h"

#include "utility/run/variables.h"

#include <string.h>

static kwit_status not_in_table(const kwit_behaviour *behaviour, kwit_table table, const char *what,
                                const char *name, kwit_error *error) {
    const char *nearest =
        name && table.count > 0 ? kwit_suggest(name, table.rows, (size_t)table.count, table.stride) : NULL;
    if (nearest)
        return kwit_error_set(error, KWIT_NOT_FOUND, "%s has no %s '%.80s'; did you mean '%s'?",
                              behaviour->path, what, name, nearest);
    return kwit_error_set(error, KWIT_NOT_FOUND, "%s has no %s '%.80s'; declare it there", behaviour->path,
                          what, name ? name : "");
}

kwit_status kwit_no_such_name(const kwit_behaviour *behaviour, kwit_part part, const char *what,
                              const char *name, kwit_error *error) {
    return not_in_table(behaviour, kwit_behaviour_table(behaviour, part), what, name, error);
}

kwit_status kwit_check_channel(const kwit_behaviour *behaviour, int32_t channel, kwit_error *error) {
    int32_t count = behaviour->channel_count;
    if (channel >= 0 && channel < count)
        return KWIT_OK;
    return kwit_error_set(error, KWIT_BAD_ARGUMENT, "there is no channel %d; use 0 to %d", (int)channel,
                          (int)count - 1);
}

/* ---- In ---- */

static bool are_valid_ids(const uint32_t *ids, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (ids[i] == KWIT_NO_TARGET)
            return false;
        for (int32_t j = 0; j < i; j++) {
            if (ids[i] == ids[j])
                return false;
        }
    }
    return true;
}

/* NULL if the behaviour has no use for it. */
static const kwit_list *used_list(kwit_blackboard blackboard, int32_t index) {
    return index >= 0 && blackboard.behaviour->lists[index].used ? &blackboard.behaviour->lists[index] : NULL;
}

kwit_status kwit_give_targets(kwit_blackboard blackboard, int32_t list, const uint32_t *ids, int32_t count,
                              kwit_error *error) {
    const kwit_list *targets = used_list(blackboard, list);
    if (!targets)
        return KWIT_OK;
    if (count > targets->about.most)
        return kwit_error_set(error, KWIT_FULL,
                              "'%s' holds %d targets, not %d; pass the nearest, or raise its 'most'",
                              targets->about.name, (int)targets->about.most, (int)count);
    if (count < 0 || (count > 0 && !ids) || !are_valid_ids(ids, count))
        return kwit_error_set(
            error, KWIT_BAD_ARGUMENT,
            "the targets of '%s' are not valid; pass distinct ids other than KWIT_NO_TARGET",
            targets->about.name);
    kwit_blackboard_set_count(blackboard, targets, count);
    for (int32_t place = 0; place < count; place++) {
        kwit_blackboard_set_target(blackboard, targets, place, ids[place]);
        for (int32_t i = 0; i < targets->feed_count; i++)
            kwit_blackboard_unset(blackboard, targets->feeds[i].row + place * targets->stride);
    }
    return KWIT_OK;
}

const kwit_feed *kwit_feed_in(const kwit_list *list, int32_t input) {
    for (int32_t i = 0; i < list->feed_count; i++) {
        if (list->feeds[i].input == input)
            return &list->feeds[i];
    }
    return NULL;
}

kwit_status kwit_give_target_input(kwit_blackboard blackboard, int32_t list, int32_t place, int32_t input,
                                   float value, kwit_error *error) {
    const kwit_list *targets = used_list(blackboard, list);
    if (!targets || input < 0)
        return KWIT_OK;
    const char *family = blackboard.behaviour->inputs[input].about.family;
    if (!family || strcmp(family, targets->about.family) != 0)
        return kwit_error_set(error, KWIT_BAD_ARGUMENT,
                              "'%s' does not describe the targets of '%s'; their inputs start with '%s.'",
                              blackboard.behaviour->inputs[input].about.name, targets->about.name,
                              targets->about.family);
    if (place < 0 || place >= kwit_blackboard_cell(blackboard, targets->count_row)->i)
        return kwit_error_set(error, KWIT_BAD_ARGUMENT,
                              "'%s' has no target at place %d; set its targets first", targets->about.name,
                              (int)place);
    const kwit_feed *feed = kwit_feed_in(targets, input);
    if (feed)
        kwit_blackboard_feed_target(blackboard, targets, place, feed, value);
    return KWIT_OK;
}

kwit_status kwit_give_param(kwit_blackboard blackboard, const char *name, float value, kwit_error *error) {
    int32_t param = kwit_behaviour_find(blackboard.behaviour, KWIT_PART_PARAM, name);
    if (param < 0)
        return kwit_no_such_name(blackboard.behaviour, KWIT_PART_PARAM, "parameter", name, error);
    if (!(fabsf(value) <= (float)KWIT_LARGEST))
        return kwit_error_set(error, KWIT_BAD_ARGUMENT,
                              "the parameter '%s' cannot be %g; keep it within %g of 0", name, (double)value,
                              KWIT_LARGEST);
    kwit_blackboard_set_param(blackboard, param, value);
    return KWIT_OK;
}

static bool is_retired_action(const kwit_behaviour *b, const char *name) {
    for (int32_t i = 0; name && i < b->old_name_count; i++) {
        if (b->old_names[i].index < 0 && strcmp(b->old_names[i].name, name) == 0)
            return true;
    }
    return false;
}

kwit_status kwit_give_force(kwit_blackboard blackboard, const char *action, uint32_t target,
                            kwit_error *error) {
    int32_t index = kwit_behaviour_find(blackboard.behaviour, KWIT_PART_ACTION, action);
    if (index < 0 && is_retired_action(blackboard.behaviour, action))
        return KWIT_OK;
    if (index < 0)
        return kwit_no_such_name(blackboard.behaviour, KWIT_PART_ACTION, "action", action, error);
    kwit_blackboard_force(blackboard, blackboard.behaviour->actions[index].channel, index, target);
    return KWIT_OK;
}

kwit_status kwit_give_outcome(kwit_blackboard blackboard, int32_t channel, kwit_outcome outcome,
                              kwit_error *error) {
    if (outcome != KWIT_OUTCOME_DONE && outcome != KWIT_OUTCOME_FAILED)
        return kwit_error_set(error, KWIT_BAD_ARGUMENT,
                              "the outcome is %d; report KWIT_OUTCOME_DONE or KWIT_OUTCOME_FAILED",
                              (int)outcome);
    if (kwit_blackboard_winner(blackboard, channel) >= 0)
        kwit_blackboard_report(blackboard, channel, outcome);
    return KWIT_OK;
}

void kwit_binding_init(kwit_binding *binding, uint32_t size) {
    kwit_binding defaults = {0};
    kwit_sized_init(binding, size, &defaults, sizeof defaults);
}

kwit_status kwit_read_binding(const kwit_binding *callers, const char *name, kwit_binding *binding,
                              kwit_error *error) {
    static const size_t sizes[] = {sizeof(float), sizeof(double), sizeof(int32_t), 1};
    *binding = kwit_binding_default();
    if (callers &&
        (!kwit_sized_read(binding, sizeof *binding, callers) || (size_t)binding->type >= KWIT_COUNT(sizes)))
        return kwit_error_set(error, KWIT_BAD_ARGUMENT,
                              "the binding is not valid; start from kwit_binding_default()");
    if (binding->array && binding->count == 0)
        return kwit_error_set(error, KWIT_BAD_ARGUMENT,
                              "the array for '%s' has no elements; set the binding's count", name);
    if (binding->stride == 0)
        binding->stride = sizes[binding->type];
    return KWIT_OK;
}

static float read_field(const char *at, kwit_field_type type) {
    float single;
    double wide;
    int32_t whole;
    switch (type) {
    case KWIT_FIELD_FLOAT:
        memcpy(&single, at, sizeof single);
        return single;
    case KWIT_FIELD_DOUBLE:
        memcpy(&wide, at, sizeof wide);
        return kwit_narrow(wide);
    case KWIT_FIELD_INT32:
        memcpy(&whole, at, sizeof whole);
        return (float)whole;
    default:
        return *at ? 1.0f : 0.0f;
    }
}

/* The object that holds a bound field. It is NULL if there is none. */
static const char *bound_element(const kwit_binding *binding, size_t index, const void *holder) {
    if (!binding->array)
        return holder;
    return index < binding->count ? (const char *)binding->array + index * binding->stride : NULL;
}

void kwit_fill_bound(kwit_blackboard blackboard, int32_t row, const kwit_binding *binding, uint32_t id,
                     void *object, uint32_t target, const void *holder) {
    const char *element = bound_element(binding, target == KWIT_NO_TARGET ? id : target, holder);
    if (binding->compute)
        kwit_blackboard_cell(blackboard, row)->f = binding->compute(binding->user, id, object, target);
    else if (element)
        kwit_blackboard_cell(blackboard, row)->f = read_field(element + binding->offset, binding->type);
    else
        kwit_blackboard_unset(blackboard, row);
}

/* ---- Events and variables ---- */

kwit_status kwit_give_event(kwit_blackboard blackboard, const char *event, uint32_t target, const char *with,
                            float amount, kwit_error *error) {
    const kwit_behaviour *b = blackboard.behaviour;
    int32_t first = b->vocabulary.events.count;
    kwit_table own = {b->events + first, b->event_count - first, sizeof *b->events};
    int32_t index = event ? kwit_table_find(own, event) : -1;
    if (index < 0)
        return not_in_table(b, own, "event of the game's called", event, error);
    if (!(fabsf(amount) <= (float)KWIT_LARGEST))
        return kwit_error_set(error, KWIT_BAD_ARGUMENT,
                              "the amount of '%s' cannot be %g; keep it within %g of 0", event,
                              (double)amount, KWIT_LARGEST);
    kwit_float_mode host_mode = kwit_float_mode_enter();
    kwit_variables_hear(blackboard,
                        (kwit_occurrence){first + index, target, kwit_category(with ? with : ""), amount});
    kwit_float_mode_leave(host_mode);
    return KWIT_OK;
}

static kwit_status find_variable(const kwit_behaviour *b, const char *name, int32_t *variable,
                                 kwit_error *error) {
    int32_t input = kwit_behaviour_find(b, KWIT_PART_INPUT, name);
    *variable = input < 0 ? -1 : b->inputs[input].variable;
    if (*variable >= 0)
        return KWIT_OK;
    if (input >= 0)
        return kwit_error_set(error, KWIT_NOT_FOUND,
                              "'%s' is an input, not a variable; name one that %s has under 'variables'",
                              name, b->path);
    return kwit_no_such_name(b, KWIT_PART_INPUT, "variable", name, error);
}

kwit_status kwit_give_variable(kwit_blackboard blackboard, const char *name, uint32_t target, float value,
                               kwit_error *error) {
    int32_t variable;
    kwit_status status = find_variable(blackboard.behaviour, name, &variable, error);
    if (status != KWIT_OK)
        return status;
    if (!(fabsf(value) <= (float)KWIT_LARGEST))
        return kwit_error_set(error, KWIT_BAD_ARGUMENT,
                              "the variable '%s' cannot be %g; keep it within %g of 0", name, (double)value,
                              KWIT_LARGEST);
    kwit_float_mode host_mode = kwit_float_mode_enter();
    kwit_variable_set(blackboard, variable, target, value);
    kwit_float_mode_leave(host_mode);
    return KWIT_OK;
}

kwit_status kwit_get_variable(kwit_blackboard blackboard, const char *name, uint32_t target, float *value,
                              kwit_error *error) {
    int32_t variable;
    kwit_status status = find_variable(blackboard.behaviour, name, &variable, error);
    if (status != KWIT_OK)
        return status;
    if (!value)
        return kwit_error_set(error, KWIT_BAD_ARGUMENT, "the value is NULL; pass somewhere to put it");
    kwit_float_mode host_mode = kwit_float_mode_enter();
    *value = kwit_variable_get(blackboard, variable, target);
    kwit_float_mode_leave(host_mode);
    return KWIT_OK;
}

/* ---- Out ---- */

void kwit_decision_init(kwit_decision *decision, uint32_t size) {
    kwit_decision defaults = {.action = -1, .target = KWIT_NO_TARGET, .step = -1, .manoeuvre = -1};
    kwit_sized_init(decision, size, &defaults, sizeof defaults);
}

kwit_decision kwit_blackboard_decision(kwit_blackboard blackboard, int32_t channel) {
    const kwit_command *command = kwit_blackboard_command(blackboard, channel);
    kwit_decision decision = {
        .size = sizeof decision,
        .action = kwit_blackboard_winner(blackboard, channel),
        .target = kwit_blackboard_target(blackboard, channel),
        .step = kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_STEP)->i,
        .manoeuvre = command ? command->manoeuvre : -1,
        .reason = kwit_blackboard_reason(blackboard, channel),
        .started = kwit_blackboard_started(blackboard, channel),
    };
    if (decision.action >= 0) {
        const kwit_action *action = &blackboard.behaviour->actions[decision.action];
        int32_t place = kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_PLACE)->i;
        kwit_float_mode host_mode = kwit_float_mode_enter();
        decision.score =
            action->list < 0 || place >= 0 ? kwit_blackboard_score(blackboard, action, place) : 0.0f;
        decision.seconds = (float)kwit_blackboard_seconds_running(blackboard, channel);
        kwit_float_mode_leave(host_mode);
    }
    return decision;
}

kwit_status kwit_write_decision(kwit_decision *callers, kwit_decision decision, kwit_error *error) {
    if (!kwit_sized_write(callers, &decision, sizeof decision))
        return kwit_error_set(error, KWIT_BAD_ARGUMENT,
                              "the decision is not valid; start from kwit_decision_default()");
    return KWIT_OK;
}

kwit_status kwit_get_argument(kwit_blackboard blackboard, int32_t channel, const char *name, float *value,
                              const char **text, kwit_error *error) {
    const kwit_command *command = kwit_blackboard_command(blackboard, channel);
    if (!command)
        return kwit_error_set(error, KWIT_NOT_FOUND,
                              "channel %d is running no manoeuvre; check the decision first", (int)channel);
    const kwit_manoeuvre_row *row = &blackboard.behaviour->manoeuvres[command->manoeuvre];
    int32_t argument = name ? kwit_table_find(kwit_manoeuvre_arguments(row), name) : -1;
    if (argument < 0)
        return kwit_error_set(error, KWIT_NOT_FOUND,
                              "'%s' has no argument '%.80s'; declare it under its 'arguments'", row->name,
                              name ? name : "");
    kwit_float_mode host_mode = kwit_float_mode_enter();
    if (value)
        *value = kwit_blackboard_argument(blackboard, command, argument);
    kwit_float_mode_leave(host_mode);
    if (text)
        *text = command->arguments[argument].text;
    return KWIT_OK;
}

/* Equal scores stay in the order in which they came. */
static void insert_score(kwit_score *scores, int32_t count, int32_t capacity, kwit_score score) {
    int32_t at = kwit_mini(count, capacity);
    for (; at > 0 && scores[at - 1].score < score.score; at--) {
        if (at < capacity)
            scores[at] = scores[at - 1];
    }
    if (at < capacity)
        scores[at] = score;
}

kwit_status kwit_get_scores(kwit_blackboard blackboard, int32_t channel, kwit_score *scores, int32_t capacity,
                            int32_t *count, kwit_error *error) {
    if (capacity < 0 || (capacity > 0 && !scores))
        return kwit_error_set(error, KWIT_BAD_ARGUMENT,
                              "there is no room for %d scores; pass an array and its length", (int)capacity);
    kwit_float_mode host_mode = kwit_float_mode_enter();
    int32_t found = 0;
    for (int32_t i = 0; i < blackboard.behaviour->action_count; i++) {
        const kwit_action *action = &blackboard.behaviour->actions[i];
        if (channel >= 0 && action->channel != channel)
            continue;
        for (int32_t place = 0; place < kwit_blackboard_places(blackboard, action); place++) {
            kwit_score score = {i, kwit_blackboard_target_at(blackboard, action->list, place),
                                kwit_blackboard_score(blackboard, action, place),
                                kwit_blackboard_bar(blackboard, i, place) == KWIT_BAR_NONE};
            insert_score(scores, found++, capacity, score);
        }
    }
    kwit_float_mode_leave(host_mode);
    if (count)
        *count = found;
    return KWIT_OK;
}
