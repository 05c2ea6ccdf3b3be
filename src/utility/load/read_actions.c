/* Reads channels, actions, what they do, and the settings. */
#include "base/random.h"
#include "utility/load/reader.h"
#include "utility/run/select.h"

#include <float.h>

#define FIRST_CHANNEL "main"

static kwit_value read_value(kwit_reader *r, const kwit_argument_row *row, const kwit_yaml *given) {
    bool bounded = row->kind == KWIT_KIND_NUMBER && row->low != row->high, flag = row->kind == KWIT_KIND_FLAG;
    kwit_value value = {.number = kwit_constant(row->preset),
                        .node = -1,
                        .given = given != NULL,
                        .low = bounded ? row->low
                               : flag  ? 0
                                       : -FLT_MAX,
                        .high = bounded ? row->high
                                : flag  ? 1
                                        : FLT_MAX,
                        .text = row->choices ? row->choices[(int32_t)row->preset] : ""};
    float word = 0;
    if (!given)
        return value;
    if (row->kind != KWIT_KIND_CATEGORY && given->kind == KWIT_YAML_MAP) {
        value.node = kwit_read_node(r, given);
    } else if (row->kind != KWIT_KIND_CATEGORY && given->text[0] == '$') {
        (void)kwit_read_number(r, given, row->name, -KWIT_LARGEST, KWIT_LARGEST, &value.number);
    } else if (row->kind == KWIT_KIND_NUMBER) {
        /* The bounds are floats, so one that is typed exactly may lie a rounding beyond. */
        double low = bounded ? row->low - fabsf(row->low) * (FLT_EPSILON / 2.0) : -KWIT_LARGEST;
        double high = bounded ? row->high + fabsf(row->high) * (FLT_EPSILON / 2.0) : KWIT_LARGEST;
        if (kwit_read_number(r, given, row->name, -KWIT_LARGEST, KWIT_LARGEST, &value.number) &&
            (value.number.value < low || value.number.value > high))
            kwit_fail(r->loader, KWIT_BAD_FILE, given->at, "%s is %.40s; make it from %g to %g", row->name,
                      given->text, (double)row->low, (double)row->high);
    } else if (kwit_read_word(r, given, row->name, row->kind, row->choices, &word)) {
        value.number = kwit_constant(word);
        value.text = flag ? "" : kwit_read_copy(r, given->text);
    }
    return value;
}

static kwit_value *read_values(kwit_reader *r, kwit_table rows, const kwit_yaml *map, const char *what) {
    kwit_value *values = kwit_read_take(r, (size_t)rows.count, sizeof *values);
    const char **names =
        kwit_loader_take(r->loader, &r->loader->scratch, (size_t)rows.count + 1, sizeof *names);
    if (!values || !names)
        return NULL;
    for (int32_t i = 0; i < rows.count; i++)
        names[i] = ((const kwit_argument_row *)kwit_table_row(rows, i))->name;
    (void)kwit_yaml_keys(r->loader, map, what, names);
    for (int32_t i = 0; i < rows.count; i++)
        values[i] = read_value(r, kwit_table_row(rows, i), kwit_read_key(map, names[i]));
    return values;
}

static void check_target(kwit_reader *r, const kwit_manoeuvre_row *row, kwit_origin at) {
    if (!row->family || r->list == KWIT_ANY_LIST)
        return;
    bool any = strcmp(row->family, "*") == 0;
    if (r->list < 0 || (!any && strcmp(row->family, r->behaviour->lists[r->list].about.family) != 0))
        kwit_fail(r->loader, KWIT_BAD_FILE, at,
                  "'%.80s' needs a target%s%.80s%s; give the action a 'for_each' that lists one", row->name,
                  any ? "" : " of the family '", any ? "" : row->family, any ? "" : "'");
}

/* A file's own manoeuvre may take a built-in one's name, and a later release may give the built-in one more
 * arguments. The built-in files pass it only those that it declares. */
static const kwit_yaml *declared_arguments(kwit_reader *r, const kwit_manoeuvre_row *row,
                                           const kwit_yaml *given) {
    kwit_table declared = kwit_manoeuvre_arguments(row);
    kwit_yaml *kept = kwit_yaml_is_map(given) ? kwit_yaml_copy(r->loader, given, 0) : NULL;
    if (!kept)
        return given;
    for (int32_t i = 0; i < given->count; i++) {
        if (kwit_table_find(declared, given->keys[i]->text) < 0)
            kwit_yaml_replace(kept, given->keys[i]->text, NULL);
    }
    return kept;
}

void kwit_read_command(kwit_reader *r, const kwit_yaml *node, kwit_command *command) {
    const kwit_behaviour *b = r->behaviour;
    *command = (kwit_command){.manoeuvre = -1};
    if (!node)
        return;
    if (node->kind != KWIT_YAML_SCALAR && (node->kind != KWIT_YAML_MAP || node->count != 1)) {
        kwit_fail(r->loader, KWIT_BAD_FILE, node->at,
                  "'do' names one manoeuvre; write 'do: {name: {argument: value}}', and put a second on "
                  "another channel");
        return;
    }
    const kwit_yaml *name = node->kind == KWIT_YAML_MAP ? node->keys[0] : node;
    int32_t index = kwit_read_name(r, name, "manoeuvre",
                                   (kwit_table){b->manoeuvres, b->manoeuvre_count, sizeof *b->manoeuvres},
                                   "declare it under 'manoeuvres'");
    if (index < 0)
        return;
    const kwit_manoeuvre_row *row = &b->manoeuvres[index];
    check_target(r, row, name->at);
    const kwit_yaml *given = kwit_read_key(node, name->text);
    if (index >= b->vocabulary.manoeuvres.count && kwit_is_shipped(name->at.file))
        given = declared_arguments(r, row, given);
    command->arguments = read_values(r, kwit_manoeuvre_arguments(row), given, row->name);
    command->manoeuvre = command->arguments ? index : -1;
    for (int32_t i = 0; command->arguments && i < row->argument_count; i++)
        command->has_nodes |= command->arguments[i].node >= 0;
}

/* The keys that a channel and its actions both have. */
static void read_habits(kwit_reader *r, const kwit_yaml *map, kwit_action *action) {
    (void)kwit_read_number(r, kwit_read_key(map, "min_score"), "'min_score'", -KWIT_LARGEST, KWIT_LARGEST,
                           &action->min_score);
    (void)kwit_read_number(r, kwit_read_key(map, "inertia"), "'inertia'", -1, KWIT_LARGEST, &action->inertia);
    (void)kwit_read_number(r, kwit_read_key(map, "min_time"), "'min_time'", 0, KWIT_LONGEST_TIME,
                           &action->min_time);
    (void)kwit_read_number(r, kwit_read_key(map, "cooldown"), "'cooldown'", 0, KWIT_LONGEST_TIME,
                           &action->cooldown);
}

static void read_policy(kwit_reader *r, const kwit_yaml *map, kwit_channel *channel) {
    int32_t policy = KWIT_POLICY_HIGHEST;
    bool known =
        kwit_yaml_choice(r->loader, kwit_read_key(map, "policy"), "'policy'", kwit_policy_names, &policy);
    channel->policy = (kwit_policy)policy;
    channel->top = channel->tolerance = kwit_constant(INFINITY);
    channel->threshold = kwit_constant(-INFINITY);
    const kwit_yaml *top = kwit_read_key(map, "top"), *tolerance = kwit_read_key(map, "tolerance"),
                    *threshold = kwit_read_key(map, "threshold");
    (void)kwit_read_number(r, top, "'top'", 1, KWIT_MOST_NAMES, &channel->top);
    (void)kwit_read_number(r, tolerance, "'tolerance'", 0, KWIT_LARGEST, &channel->tolerance);
    (void)kwit_read_number(r, threshold, "'threshold'", -KWIT_LARGEST, KWIT_LARGEST, &channel->threshold);
    /* Only warnings, since a file may change the policy of one that it extends. */
    if (known && (top || tolerance) && policy < KWIT_POLICY_RANDOM)
        kwit_warn(r->loader, (top ? top : tolerance)->at,
                  "this does nothing with the policy '%s'; use 'policy: random' or 'weighted_random'",
                  kwit_policy_names[policy]);
    if (known && threshold && policy != KWIT_POLICY_FIRST)
        kwit_warn(r->loader, threshold->at,
                  "this does nothing with the policy '%s'; use 'policy: first', or 'min_score'",
                  kwit_policy_names[policy]);
}

/* `model` gets the defaults of the channel's actions. */
static void read_channel(kwit_reader *r, const char *name, const kwit_yaml *map, kwit_action *model) {
    kwit_behaviour *b = r->behaviour;
    kwit_channel *channel = &b->channels[b->channel_count];
    channel->name = kwit_read_copy(r, name);
    channel->key = kwit_hash_text(name);
    channel->source = kwit_read_source(r, map ? map->at : KWIT_NOWHERE);
    (void)kwit_check_keys(r->loader, map, b->channel_count == 0 ? "'select'" : "a channel",
                          kwit_channel_keys);
    read_policy(r, map, channel);
    channel->fallback = kwit_read_action_name(r, kwit_read_key(map, "fallback"));
    const kwit_number zero = kwit_constant(0), one = kwit_constant(1);
    *model = (kwit_action){.channel = b->channel_count++,
                           .list = -1,
                           .score = -1,
                           .keep = -1,
                           .weight = one,
                           .rank = zero,
                           .min_score = zero,
                           .inertia = zero,
                           .min_time = zero,
                           .cooldown = zero,
                           .timeout = zero,
                           .chance = one,
                           .command.manoeuvre = -1};
    read_habits(r, map, model);
}

static void read_score(kwit_reader *r, const kwit_yaml *key, const kwit_yaml *map, kwit_action *action,
                       bool explained) {
    const kwit_yaml zero = {.kind = KWIT_YAML_SCALAR, .at = key->at, .text = "0"};
    const kwit_yaml *score = kwit_read_key(map, "score"), *keep = kwit_read_key(map, "keep");
    if (!score && !explained && r->behaviour->channels[action->channel].fallback != r->action)
        kwit_fail(r->loader, KWIT_BAD_FILE, key->at, "the action '%.80s' has no score; %s", key->text,
                  kwit_advice_from_keys(r->loader, key->text, r->stack.count > 1 ? r->actions.map : NULL,
                                        "give it one, as in 'score: 0.5'"));
    action->score = kwit_read_node(r, score ? score : &zero);
    action->keep = keep ? kwit_read_node(r, keep) : -1;
}

static void read_action(kwit_reader *r, int32_t index, const kwit_action *models) {
    kwit_behaviour *b = r->behaviour;
    const kwit_yaml *key = r->actions.map->keys[index], *map = r->actions.map->items[index];
    int32_t errors = r->loader->errors;
    (void)kwit_check_keys(r->loader, map, "an action", kwit_action_keys);
    bool misspelt = r->loader->errors > errors;
    int32_t channel = kwit_read_name(r, kwit_read_key(map, "channel"), "channel",
                                     (kwit_table){b->channels, b->channel_count, sizeof *b->channels},
                                     "declare it under 'channels'");
    kwit_action *action = &b->actions[index];
    const char *name = action->name;
    *action = models[kwit_maxi(channel, 0)];
    action->name = name;
    action->key = kwit_hash_text(name);
    action->source = kwit_read_source(r, key->at);
    b->channels[action->channel].action_count++;

    const kwit_yaml *list = kwit_read_key(map, "for_each");
    action->list =
        kwit_read_name(r, list, "list of targets", (kwit_table){b->lists, b->list_count, sizeof *b->lists},
                       "declare it under 'targets'");
    if (action->list >= 0)
        b->lists[action->list].used = true;
    r->action = index;
    r->list = list && action->list < 0 ? KWIT_ANY_LIST : action->list;

    read_habits(r, map, action);
    (void)kwit_read_number(r, kwit_read_key(map, "weight"), "'weight'", -KWIT_LARGEST, KWIT_LARGEST,
                           &action->weight);
    (void)kwit_read_number(r, kwit_read_key(map, "rank"), "'rank'", -KWIT_LARGEST, KWIT_LARGEST,
                           &action->rank);
    (void)kwit_read_number(r, kwit_read_key(map, "timeout"), "'timeout'", 0, KWIT_LONGEST_TIME,
                           &action->timeout);
    const kwit_yaml *chance = kwit_read_key(map, "chance");
    (void)kwit_read_number(r, chance, "'chance'", 0, chance && chance->text[0] == '$' ? KWIT_LARGEST : 1,
                           &action->chance);
    (void)kwit_yaml_flag(r->loader, kwit_read_key(map, "commit"), "'commit'", &action->commits);
    read_score(r, key, map, action, misspelt);
    kwit_read_command(r, kwit_read_key(map, "do"), &action->command);
    r->action = r->list = -1;
}

static const kwit_yaml *channel_map(const kwit_reader *r, int32_t channel) {
    return channel == 0 ? kwit_read_key(r->stack.root, "select") : r->channels.map->items[channel - 1];
}

static bool gather_actions(kwit_reader *r, int32_t index) {
    kwit_behaviour *b = r->behaviour;
    kwit_channel *channel = &b->channels[index];
    int32_t *actions = kwit_read_take(r, (size_t)channel->action_count, sizeof *actions), count = 0;
    for (int32_t i = 0; actions && i < b->action_count; i++) {
        if (b->actions[i].channel == index)
            actions[count++] = i;
    }
    channel->actions = actions;
    if (channel->fallback >= 0 && b->actions[channel->fallback].channel != index)
        kwit_fail(r->loader, KWIT_BAD_FILE, kwit_read_key(channel_map(r, index), "fallback")->at,
                  "the fallback '%.80s' is on another channel; give it 'channel: %.80s'",
                  b->actions[channel->fallback].name, channel->name);
    return actions != NULL;
}

static bool name_actions(kwit_reader *r) {
    kwit_behaviour *b = r->behaviour;
    if (!kwit_read_section(r, "actions", KWIT_MOST_NAMES, &r->actions))
        return false;
    if (r->actions.count == 0)
        return kwit_read_failed(r)
                   ? false
                   : kwit_fail(r->loader, KWIT_BAD_FILE, r->stack.root->at,
                               "there are no actions; add some, as in 'actions: {idle: {score: 0.1}}'");
    b->actions = kwit_read_take(r, (size_t)r->actions.count, sizeof *b->actions);
    for (int32_t i = 0; b->actions && i < r->actions.count; i++)
        b->actions[b->action_count++].name = kwit_read_copy(r, r->actions.map->keys[i]->text);
    return b->actions != NULL;
}

bool kwit_read_actions(kwit_reader *r) {
    kwit_behaviour *b = r->behaviour;
    if (!name_actions(r) || !kwit_read_section(r, "trees", KWIT_MOST_NAMES, &r->trees) ||
        !kwit_read_section(r, "channels", KWIT_MOST_LISTS, &r->channels))
        return false;
    size_t channels = (size_t)r->channels.count + 1;
    kwit_action *models = kwit_loader_take(r->loader, &r->loader->scratch, channels, sizeof *models);
    r->open_trees =
        kwit_loader_take(r->loader, &r->loader->scratch, (size_t)r->trees.count, sizeof *r->open_trees);
    r->faulty_trees =
        kwit_loader_take(r->loader, &r->loader->scratch, (size_t)r->trees.count, sizeof *r->faulty_trees);
    b->channels = kwit_read_take(r, channels, sizeof *b->channels);
    if (!models || !r->open_trees || !r->faulty_trees || !b->channels)
        return false;
    read_channel(r, FIRST_CHANNEL, channel_map(r, 0), &models[0]);
    for (int32_t i = 0; i < r->channels.count; i++) {
        const kwit_yaml *key = r->channels.map->keys[i];
        if (strcmp(key->text, FIRST_CHANNEL) == 0)
            kwit_fail(r->loader, KWIT_BAD_FILE, key->at,
                      "'" FIRST_CHANNEL "' is the first channel; set it up under 'select'");
        read_channel(r, key->text, channel_map(r, i + 1), &models[i + 1]);
    }
    for (int32_t i = 0; i < b->action_count; i++)
        read_action(r, i, models);
    for (int32_t i = 0; i < b->channel_count; i++) {
        if (!gather_actions(r, i))
            return false;
    }
    b->settings =
        read_values(r, b->vocabulary.settings, kwit_read_key(r->stack.root, "settings"), "'settings'");
    return b->settings != NULL;
}
