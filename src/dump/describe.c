/* A behaviour as a dump's header gives it: names, the resolved tree, and the files that it came from. */
#include "dump/dump.h"

#include "dump/explain.h"
#include "utility/kernel/curve.h"

enum {
    CURVE_STEPS = 40 /* a curve is given as samples too, so that a reader need not know its formula */
};

static void write_number(const kwit_emitter *emitter, const char *key, kwit_number number) {
    if (number.row < 0) {
        emit_exact(emitter, key, (float)number.value);
        return;
    }
    emit_object(emitter, key);
    emit_whole(emitter, "param", number.row - KWIT_ROW_PARAMS);
    emit_object_end(emitter);
}

static void write_unless(const kwit_emitter *emitter, const char *key, kwit_number number, double usual) {
    if (number.row >= 0 || number.value != usual)
        write_number(emitter, key, number);
}

static void write_numbers(const kwit_emitter *emitter, const char *key, const kwit_number *numbers,
                          int32_t count) {
    emit_array(emitter, key);
    for (int32_t i = 0; i < count; i++)
        write_number(emitter, NULL, numbers[i]);
    emit_array_end(emitter);
}

static void write_source(const kwit_emitter *emitter, const kwit_behaviour *behaviour,
                         kwit_file_place source) {
    for (int32_t i = 0; source.file && i < behaviour->file_count; i++) {
        if (behaviour->files[i].path != source.file)
            continue;
        emit_array(emitter, "at");
        emit_whole(emitter, NULL, i);
        emit_whole(emitter, NULL, source.line);
        emit_whole(emitter, NULL, source.column);
        emit_array_end(emitter);
        return;
    }
}

static void write_sources(const kwit_emitter *emitter, const kwit_behaviour *behaviour,
                          kwit_mentions sources) {
    if (sources.count == 0)
        return;
    emit_array(emitter, "sources");
    for (const kwit_mention *source = sources.list; source < sources.list + sources.count; source++) {
        emit_object(emitter, NULL);
        write_source(emitter, behaviour, source->place);
        if (source > sources.list) {
            emit_array(emitter, "keys");
            for (int32_t i = 0; i < source->key_count; i++)
                emit_text(emitter, NULL, source->keys[i]);
            emit_array_end(emitter);
        }
        emit_object_end(emitter);
    }
    emit_array_end(emitter);
}

static void write_category(const kwit_emitter *emitter, float value, const char *name) {
    emit_array(emitter, NULL);
    emit_exact(emitter, NULL, value);
    emit_text(emitter, NULL, name);
    emit_array_end(emitter);
}

/* An open category's names are known only from the nodes that test for them. */
static void write_categories(const kwit_emitter *emitter, const kwit_behaviour *behaviour, int32_t input) {
    const char *const *choices = behaviour->inputs[input].about.choices;
    emit_array(emitter, "categories");
    for (int32_t i = 0; choices && choices[i]; i++)
        write_category(emitter, (float)i, choices[i]);
    for (int32_t n = 0; !choices && n < behaviour->node_count; n++) {
        const kwit_node *node = &behaviour->nodes[n];
        for (int32_t i = 0; node->kind == KWIT_NODE_INPUT && node->input == input && i < node->is_count; i++)
            write_category(emitter, node->is[i], node->is_names[i]);
    }
    emit_array_end(emitter);
}

static void write_input_members(const kwit_emitter *emitter, const kwit_behaviour *behaviour, int32_t input) {
    const kwit_input_row *about = &behaviour->inputs[input].about;
    emit_text(emitter, "name", about->name);
    if (about->unit && *about->unit)
        emit_text(emitter, "unit", about->unit);
    if (about->help && *about->help)
        emit_text(emitter, "help", about->help);
    if (about->kind == KWIT_KIND_FLAG)
        emit_flag(emitter, "flag", true);
    if (about->kind == KWIT_KIND_CATEGORY)
        write_categories(emitter, behaviour, input);
}

static void write_variables(const kwit_emitter *emitter, const kwit_behaviour *behaviour) {
    emit_array(emitter, "variables");
    for (int32_t i = 0; i < behaviour->variable_count; i++) {
        const kwit_variable *variable = &behaviour->variables[i];
        const kwit_input *input = &behaviour->inputs[variable->input];
        emit_object(emitter, NULL);
        write_input_members(emitter, behaviour, variable->input);
        emit_text(emitter, "family", input->about.family);
        if (input->has_range)
            write_numbers(emitter, "range", input->range, 2);
        write_unless(emitter, "default", variable->preset, 0);
        write_unless(emitter, "half_life", variable->half_life, 0);
        write_unless(emitter, "fade", variable->fade, 0);
        write_source(emitter, behaviour, input->source);
        emit_object_end(emitter);
    }
    emit_array_end(emitter);
}

static void write_inputs(const kwit_emitter *emitter, const kwit_behaviour *behaviour, const kwit_feed *feeds,
                         int32_t count) {
    emit_array(emitter, "inputs");
    for (int32_t i = 0; i < count; i++) {
        emit_object(emitter, NULL);
        write_input_members(emitter, behaviour, feeds[i].input);
        emit_object_end(emitter);
    }
    emit_array_end(emitter);
}

static void write_lists(const kwit_emitter *emitter, const kwit_behaviour *behaviour) {
    emit_array(emitter, "lists");
    for (int32_t i = 0; i < behaviour->list_count; i++) {
        const kwit_list *list = &behaviour->lists[i];
        emit_object(emitter, NULL);
        emit_text(emitter, "name", list->about.name);
        emit_text(emitter, "family", list->about.family);
        emit_whole(emitter, "most", list->about.most);
        write_inputs(emitter, behaviour, list->feeds, list->used ? list->feed_count : 0);
        emit_object_end(emitter);
    }
    emit_array_end(emitter);
}

static void write_channel(const kwit_emitter *emitter, const kwit_behaviour *behaviour,
                          const kwit_channel *channel) {
    emit_object(emitter, NULL);
    emit_text(emitter, "name", channel->name);
    emit_text(emitter, "policy", kwit_policy_names[channel->policy]);
    emit_index(emitter, "fallback", channel->fallback);
    write_source(emitter, behaviour, channel->source);
    emit_object_end(emitter);
}

static void write_action(const kwit_emitter *emitter, const kwit_behaviour *behaviour,
                         const kwit_action *action) {
    emit_object(emitter, NULL);
    emit_text(emitter, "name", action->name);
    emit_whole(emitter, "channel", action->channel);
    emit_index(emitter, "list", action->list);
    emit_whole(emitter, "score", action->score);
    emit_index(emitter, "keep", action->keep);
    write_unless(emitter, "weight", action->weight, 1);
    write_unless(emitter, "rank", action->rank, 0);
    write_unless(emitter, "min_score", action->min_score, 0);
    write_unless(emitter, "inertia", action->inertia, 0);
    write_unless(emitter, "min_time", action->min_time, 0);
    write_unless(emitter, "cooldown", action->cooldown, 0);
    write_unless(emitter, "chance", action->chance, 1);
    if (action->commits)
        emit_flag(emitter, "commit", true);
    if (action->goal)
        emit_text(emitter, "goal", action->goal);
    if (action->command.manoeuvre >= 0)
        emit_text(emitter, "do", behaviour->manoeuvres[action->command.manoeuvre].name);
    write_source(emitter, behaviour, action->source);
    write_sources(emitter, behaviour, action->sources);
    emit_object_end(emitter);
}

static void write_curve(const kwit_emitter *emitter, const kwit_behaviour *behaviour,
                        const kwit_curve *curve) {
    emit_object(emitter, "curve");
    emit_text(emitter, "name", kwit_curves[curve->kind].name);
    write_numbers(emitter, "numbers", curve->numbers, curve->count);
    emit_array(emitter, "samples");
    for (int32_t i = 0; i <= CURVE_STEPS; i++)
        emit_fine(emitter, NULL,
                  kwit_blackboard_curve((kwit_blackboard){behaviour, NULL}, curve, (float)i / CURVE_STEPS));
    emit_array_end(emitter);
    emit_object_end(emitter);
}

static void write_reading(const kwit_emitter *emitter, const kwit_behaviour *behaviour,
                          const kwit_node *node) {
    emit_text(emitter, "input", kwit_node_input(behaviour, node)->name);
    if (node->signal < 0)
        return;
    const kwit_signal *signal = &behaviour->signals[node->signal];
    if (signal->kind >= KWIT_SIGNAL_RUNNING) {
        emit_text(emitter, "of", behaviour->actions[signal->action].name);
        if (signal->list >= 0)
            emit_flag(emitter, "same_target", true);
        return;
    }
    write_unless(emitter, "delay", signal->delay, 0);
    write_unless(emitter, "smooth", signal->smooth, 0);
}

static void write_node(const kwit_emitter *emitter, const kwit_behaviour *behaviour, int32_t index) {
    const kwit_node *node = &behaviour->nodes[index];
    emit_object(emitter, NULL);
    emit_text(emitter, "kind", kwit_node_names[node->kind]);
    if (node->name)
        emit_text(emitter, "name", node->name);
    if (node->kind == KWIT_NODE_VALUE)
        write_number(emitter, "value", node->value);
    if (node->kind == KWIT_NODE_INPUT)
        write_reading(emitter, behaviour, node);
    if (node->is_count > 0) {
        emit_array(emitter, "is");
        for (int32_t i = 0; i < node->is_count; i++)
            emit_text(emitter, NULL, node->is_names[i]);
        emit_array_end(emitter);
    }
    if (node->child_count > 0) {
        emit_array(emitter, "children");
        for (int32_t child = index + 1; child < index + node->size; child += behaviour->nodes[child].size)
            emit_whole(emitter, NULL, child);
        emit_array_end(emitter);
    }
    if (node->compensation != KWIT_COMPENSATION_NONE)
        emit_text(emitter, "compensation", kwit_compensation_names[node->compensation]);
    if (node->has_threshold)
        write_number(emitter, "threshold", node->threshold);
    if (node->has_range)
        write_numbers(emitter, "range", node->range, 2);
    if (node->curve.kind != KWIT_CURVE_LINEAR)
        write_curve(emitter, behaviour, &node->curve);
    if (node->to[0].row >= 0 || node->to[1].row >= 0 || node->to[0].value != 0 || node->to[1].value != 1)
        write_numbers(emitter, "to", node->to, 2);
    write_unless(emitter, "weight", node->weight, 1);
    write_source(emitter, behaviour, node->source);
    write_sources(emitter, behaviour, node->sources);
    emit_object_end(emitter);
}

static void write_files(const kwit_emitter *emitter, const kwit_behaviour *behaviour) {
    emit_array(emitter, "files");
    for (int32_t i = 0; i < behaviour->file_count; i++) {
        emit_object(emitter, NULL);
        emit_text(emitter, "path", behaviour->files[i].path);
        emit_text(emitter, "text", behaviour->files[i].text);
        emit_object_end(emitter);
    }
    emit_array_end(emitter);
}

void kwit_describe_behaviour(const kwit_emitter *emitter, const void *context) {
    const kwit_behaviour *behaviour = context;
    emit_text(emitter, "name", behaviour->path);
    emit_flag(emitter, "racing", behaviour->vocabulary.inputs.count > 0);
    emit_array(emitter, "params");
    for (int32_t i = 0; i < behaviour->param_count; i++) {
        emit_object(emitter, NULL);
        emit_text(emitter, "name", behaviour->params[i].name);
        emit_exact(emitter, "value", behaviour->params[i].value);
        write_source(emitter, behaviour, behaviour->params[i].source);
        write_sources(emitter, behaviour, behaviour->params[i].sources);
        emit_object_end(emitter);
    }
    emit_array_end(emitter);
    write_inputs(emitter, behaviour, behaviour->feeds, behaviour->feed_count);
    write_lists(emitter, behaviour);
    write_variables(emitter, behaviour);
    emit_array(emitter, "channels");
    for (int32_t i = 0; i < behaviour->channel_count; i++)
        write_channel(emitter, behaviour, &behaviour->channels[i]);
    emit_array_end(emitter);
    emit_array(emitter, "actions");
    for (int32_t i = 0; i < behaviour->action_count; i++)
        write_action(emitter, behaviour, &behaviour->actions[i]);
    emit_array_end(emitter);
    emit_array(emitter, "nodes");
    for (int32_t i = 0; i < behaviour->node_count; i++)
        write_node(emitter, behaviour, i);
    emit_array_end(emitter);
    emit_array(emitter, "steps");
    for (int32_t i = 0; i < behaviour->step_count; i++)
        emit_text(emitter, NULL, behaviour->steps[i].name);
    emit_array_end(emitter);
    emit_array(emitter, "rows");
    for (int32_t row = 0; row < behaviour->row_count; row++)
        kwit_emitter_bits(emitter, NULL, behaviour->rows[row].key);
    emit_array_end(emitter);
    write_files(emitter, behaviour);
}
