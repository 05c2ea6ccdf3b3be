/* A behaviour as a dump's header gives it: names, the resolved tree, and the files that it came from. */
#include "dump/dump.h"

#include "dump/explain.h"
#include "utility/curve.h"

#include <string.h>

enum {
    CURVE_STEPS = 40 /* a curve is given as samples too, so that a reader need not know its formula */
};

static void write_number(const kwit_pen *pen, const char *key, kwit_number number) {
    if (number.row < 0) {
        pen_exact(pen, key, (float)number.value);
        return;
    }
    pen_object(pen, key);
    pen_whole(pen, "param", number.row - KWIT_ROW_PARAMS);
    pen_object_end(pen);
}

static void write_unless(const kwit_pen *pen, const char *key, kwit_number number, double usual) {
    if (number.row >= 0 || number.value != usual)
        write_number(pen, key, number);
}

static void write_numbers(const kwit_pen *pen, const char *key, const kwit_number *numbers, int32_t count) {
    pen_array(pen, key);
    for (int32_t i = 0; i < count; i++)
        write_number(pen, NULL, numbers[i]);
    pen_array_end(pen);
}

static void write_source(const kwit_pen *pen, const kwit_behaviour *behaviour, kwit_file_place source) {
    for (int32_t i = 0; source.file && i < behaviour->file_count; i++) {
        if (strcmp(behaviour->files[i].path, source.file) != 0)
            continue;
        pen_array(pen, "at");
        pen_whole(pen, NULL, i);
        pen_whole(pen, NULL, source.line);
        pen_whole(pen, NULL, source.column);
        pen_array_end(pen);
        return;
    }
}

static void write_category(const kwit_pen *pen, float value, const char *name) {
    pen_array(pen, NULL);
    pen_exact(pen, NULL, value);
    pen_text(pen, NULL, name);
    pen_array_end(pen);
}

/* An open category's names are known only from the nodes that test for them. */
static void write_categories(const kwit_pen *pen, const kwit_behaviour *behaviour, int32_t input) {
    const char *const *choices = behaviour->inputs[input].about.choices;
    pen_array(pen, "categories");
    for (int32_t i = 0; choices && choices[i]; i++)
        write_category(pen, (float)i, choices[i]);
    for (int32_t n = 0; !choices && n < behaviour->node_count; n++) {
        const kwit_node *node = &behaviour->nodes[n];
        for (int32_t i = 0; node->kind == KWIT_NODE_INPUT && node->input == input && i < node->is_count; i++)
            write_category(pen, node->is[i], node->is_names[i]);
    }
    pen_array_end(pen);
}

static void write_inputs(const kwit_pen *pen, const kwit_behaviour *behaviour, const kwit_feed *feeds,
                         int32_t count) {
    pen_array(pen, "inputs");
    for (int32_t i = 0; i < count; i++) {
        const kwit_input_row *about = &behaviour->inputs[feeds[i].input].about;
        pen_object(pen, NULL);
        pen_text(pen, "name", about->name);
        if (about->unit && *about->unit)
            pen_text(pen, "unit", about->unit);
        if (about->help && *about->help)
            pen_text(pen, "help", about->help);
        if (about->kind == KWIT_KIND_FLAG)
            pen_flag(pen, "flag", true);
        if (about->kind == KWIT_KIND_CATEGORY)
            write_categories(pen, behaviour, feeds[i].input);
        pen_object_end(pen);
    }
    pen_array_end(pen);
}

static void write_lists(const kwit_pen *pen, const kwit_behaviour *behaviour) {
    pen_array(pen, "lists");
    for (int32_t i = 0; i < behaviour->list_count; i++) {
        const kwit_list *list = &behaviour->lists[i];
        pen_object(pen, NULL);
        pen_text(pen, "name", list->about.name);
        pen_text(pen, "family", list->about.family);
        pen_whole(pen, "most", list->about.most);
        write_inputs(pen, behaviour, list->feeds, list->used ? list->feed_count : 0);
        pen_object_end(pen);
    }
    pen_array_end(pen);
}

static void write_channel(const kwit_pen *pen, const kwit_behaviour *behaviour, const kwit_channel *channel) {
    pen_object(pen, NULL);
    pen_text(pen, "name", channel->name);
    pen_text(pen, "policy", kwit_policy_names[channel->policy]);
    pen_index(pen, "fallback", channel->fallback);
    write_source(pen, behaviour, channel->source);
    pen_object_end(pen);
}

static void write_action(const kwit_pen *pen, const kwit_behaviour *behaviour, const kwit_action *action) {
    pen_object(pen, NULL);
    pen_text(pen, "name", action->name);
    pen_whole(pen, "channel", action->channel);
    pen_index(pen, "list", action->list);
    pen_whole(pen, "score", action->score);
    pen_index(pen, "keep", action->keep);
    write_unless(pen, "weight", action->weight, 1);
    write_unless(pen, "rank", action->rank, 0);
    write_unless(pen, "min_score", action->min_score, 0);
    write_unless(pen, "inertia", action->inertia, 0);
    write_unless(pen, "min_time", action->min_time, 0);
    write_unless(pen, "cooldown", action->cooldown, 0);
    write_unless(pen, "chance", action->chance, 1);
    if (action->commits)
        pen_flag(pen, "commit", true);
    if (action->goal)
        pen_text(pen, "goal", action->goal);
    if (action->deed.manoeuvre >= 0)
        pen_text(pen, "do", behaviour->manoeuvres[action->deed.manoeuvre].name);
    write_source(pen, behaviour, action->source);
    pen_object_end(pen);
}

static void write_curve(const kwit_pen *pen, const kwit_behaviour *behaviour, const kwit_curve *curve) {
    pen_object(pen, "curve");
    pen_text(pen, "name", kwit_curves[curve->kind].name);
    write_numbers(pen, "numbers", curve->numbers, curve->count);
    pen_array(pen, "samples");
    for (int32_t i = 0; i <= CURVE_STEPS; i++)
        pen_fine(pen, NULL, kwit_mind_curve((kwit_mind){behaviour, NULL}, curve, (float)i / CURVE_STEPS));
    pen_array_end(pen);
    pen_object_end(pen);
}

static void write_reading(const kwit_pen *pen, const kwit_behaviour *behaviour, const kwit_node *node) {
    pen_text(pen, "input", kwit_node_input(behaviour, node)->name);
    if (node->signal < 0)
        return;
    const kwit_signal *signal = &behaviour->signals[node->signal];
    if (signal->kind != KWIT_SIGNAL_FILTER) {
        pen_text(pen, "of", behaviour->actions[signal->action].name);
        return;
    }
    write_unless(pen, "delay", signal->delay, 0);
    write_unless(pen, "smooth", signal->smooth, 0);
}

static void write_node(const kwit_pen *pen, const kwit_behaviour *behaviour, int32_t index) {
    const kwit_node *node = &behaviour->nodes[index];
    pen_object(pen, NULL);
    pen_text(pen, "kind", kwit_node_names[node->kind]);
    if (node->name)
        pen_text(pen, "name", node->name);
    if (node->kind == KWIT_NODE_VALUE)
        write_number(pen, "value", node->value);
    if (node->kind == KWIT_NODE_INPUT)
        write_reading(pen, behaviour, node);
    if (node->is_count > 0) {
        pen_array(pen, "is");
        for (int32_t i = 0; i < node->is_count; i++)
            pen_text(pen, NULL, node->is_names[i]);
        pen_array_end(pen);
    }
    if (node->child_count > 0) {
        pen_array(pen, "children");
        for (int32_t child = index + 1; child < index + node->size; child += behaviour->nodes[child].size)
            pen_whole(pen, NULL, child);
        pen_array_end(pen);
    }
    if (node->compensation != KWIT_COMPENSATION_NONE)
        pen_text(pen, "compensation", kwit_compensation_names[node->compensation]);
    if (node->has_threshold)
        write_number(pen, "threshold", node->threshold);
    if (node->has_range)
        write_numbers(pen, "range", node->range, 2);
    if (node->curve.kind != KWIT_CURVE_LINEAR)
        write_curve(pen, behaviour, &node->curve);
    if (node->to[0].row >= 0 || node->to[1].row >= 0 || node->to[0].value != 0 || node->to[1].value != 1)
        write_numbers(pen, "to", node->to, 2);
    write_unless(pen, "weight", node->weight, 1);
    write_source(pen, behaviour, node->source);
    pen_object_end(pen);
}

static void write_files(const kwit_pen *pen, const kwit_behaviour *behaviour) {
    pen_array(pen, "files");
    for (int32_t i = 0; i < behaviour->file_count; i++) {
        pen_object(pen, NULL);
        pen_text(pen, "path", behaviour->files[i].path);
        pen_text(pen, "text", behaviour->files[i].text);
        pen_object_end(pen);
    }
    pen_array_end(pen);
}

void kwit_describe_behaviour(const kwit_pen *pen, const void *context) {
    const kwit_behaviour *behaviour = context;
    pen_text(pen, "name", behaviour->path);
    pen_flag(pen, "racing", behaviour->vocabulary.inputs.count > 0);
    pen_array(pen, "params");
    for (int32_t i = 0; i < behaviour->param_count; i++) {
        pen_object(pen, NULL);
        pen_text(pen, "name", behaviour->params[i].name);
        pen_exact(pen, "value", behaviour->params[i].value);
        pen_object_end(pen);
    }
    pen_array_end(pen);
    write_inputs(pen, behaviour, behaviour->feeds, behaviour->feed_count);
    write_lists(pen, behaviour);
    pen_array(pen, "channels");
    for (int32_t i = 0; i < behaviour->channel_count; i++)
        write_channel(pen, behaviour, &behaviour->channels[i]);
    pen_array_end(pen);
    pen_array(pen, "actions");
    for (int32_t i = 0; i < behaviour->action_count; i++)
        write_action(pen, behaviour, &behaviour->actions[i]);
    pen_array_end(pen);
    pen_array(pen, "nodes");
    for (int32_t i = 0; i < behaviour->node_count; i++)
        write_node(pen, behaviour, i);
    pen_array_end(pen);
    pen_array(pen, "steps");
    for (int32_t i = 0; i < behaviour->step_count; i++)
        pen_text(pen, NULL, behaviour->steps[i].name);
    pen_array_end(pen);
    pen_array(pen, "rows");
    for (int32_t row = 0; row < behaviour->row_count; row++)
        kwit_pen_bits(pen, NULL, behaviour->rows[row].key);
    pen_array_end(pen);
    write_files(pen, behaviour);
}
