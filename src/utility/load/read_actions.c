/* Reads the channels and their actions, and then the settings. */
#include "base/random.h"
#include "utility/load/reader.h"
#include "utility/run/select.h"

#define FIRST_CHANNEL "main"

/* The keys that a channel and its actions both have. */
static void read_shared_keys(kwit_reader *r, const kwit_yaml *map, kwit_action *action) {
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
    const kwit_yaml *top = kwit_read_key(map, "top");
    const kwit_yaml *tolerance = kwit_read_key(map, "tolerance");
    const kwit_yaml *threshold = kwit_read_key(map, "threshold");
    (void)kwit_read_number(r, top, "'top'", 1, KWIT_MOST_NAMES, &channel->top);
    (void)kwit_read_number(r, tolerance, "'tolerance'", 0, KWIT_LARGEST, &channel->tolerance);
    (void)kwit_read_number(r, threshold, "'threshold'", -KWIT_LARGEST, KWIT_LARGEST, &channel->threshold);
    /* These are only warnings, since a file may change the policy of one that it extends. */
    if (known && (top || tolerance) && policy < KWIT_POLICY_RANDOM)
        kwit_warn(r->loader, (top ? top : tolerance)->at,
                  "this does nothing with the policy '%s'; use 'policy: random' or 'weighted_random'",
                  kwit_policy_names[policy]);
    if (known && threshold && policy != KWIT_POLICY_FIRST)
        kwit_warn(r->loader, threshold->at,
                  "this does nothing with the policy '%s'; use 'policy: first', or 'min_score'",
                  kwit_policy_names[policy]);
}

/* `defaults` gets the action that each of the channel's starts from. */
static void read_channel(kwit_reader *r, const char *name, const kwit_yaml *map, kwit_action *defaults) {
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
    *defaults = (kwit_action){.channel = b->channel_count++,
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
    read_shared_keys(r, map, defaults);
}

/* An unknown key has been reported, and is probably the missing score. */
static void read_score(kwit_reader *r, const kwit_yaml *key, const kwit_yaml *map, kwit_action *action,
                       bool has_unknown_key) {
    const kwit_yaml zero = {.kind = KWIT_YAML_SCALAR, .at = key->at, .text = "0"};
    const kwit_yaml *score = kwit_read_key(map, "score"), *keep = kwit_read_key(map, "keep");
    if (!score && !has_unknown_key && r->behaviour->channels[action->channel].fallback != r->action)
        kwit_fail(r->loader, KWIT_BAD_FILE, key->at, "the action '%.80s' has no score; %s", key->text,
                  kwit_advice_from_keys(r->loader, key->text, r->stack.count > 1 ? r->actions.map : NULL,
                                        "give it one, as in 'score: 0.5'"));
    action->score = kwit_read_node(r, score ? score : &zero);
    action->keep = keep ? kwit_read_node(r, keep) : -1;
}

static void read_action(kwit_reader *r, int32_t index, const kwit_action *defaults) {
    kwit_behaviour *b = r->behaviour;
    const kwit_yaml *key = r->actions.map->keys[index], *map = r->actions.map->items[index];
    int32_t errors = r->loader->errors;
    (void)kwit_check_keys(r->loader, map, "an action", kwit_action_keys);
    bool has_unknown_key = r->loader->errors > errors;
    int32_t channel =
        kwit_read_name(r, kwit_read_key(map, "channel"), "channel",
                       kwit_behaviour_table(b, KWIT_PART_CHANNEL), "declare it under 'channels'");
    kwit_action *action = &b->actions[index];
    const char *name = action->name;
    *action = defaults[kwit_maxi(channel, 0)];
    action->name = name;
    action->key = kwit_hash_text(name);
    action->source = kwit_read_source(r, key->at);
    b->channels[action->channel].action_count++;

    const kwit_yaml *list = kwit_read_key(map, "for_each");
    action->list = kwit_read_name(r, list, "list of targets", kwit_behaviour_table(b, KWIT_PART_TARGETS),
                                  "declare it under 'targets'");
    if (action->list >= 0)
        b->lists[action->list].used = true;
    r->action = index;
    r->list = list && action->list < 0 ? KWIT_ANY_LIST : action->list;

    read_shared_keys(r, map, action);
    (void)kwit_read_number(r, kwit_read_key(map, "weight"), "'weight'", -KWIT_LARGEST, KWIT_LARGEST,
                           &action->weight);
    (void)kwit_read_number(r, kwit_read_key(map, "rank"), "'rank'", -KWIT_LARGEST, KWIT_LARGEST,
                           &action->rank);
    (void)kwit_read_number(r, kwit_read_key(map, "timeout"), "'timeout'", 0, KWIT_LONGEST_TIME,
                           &action->timeout);
    const kwit_yaml *chance = kwit_read_key(map, "chance");
    /* A parameter may serve other purposes too, so its default may be above 1. */
    double most_chance = chance && kwit_names_a_param(chance) ? KWIT_LARGEST : 1;
    (void)kwit_read_number(r, chance, "'chance'", 0, most_chance, &action->chance);
    (void)kwit_yaml_flag(r->loader, kwit_read_key(map, "commit"), "'commit'", &action->commits);
    read_score(r, key, map, action, has_unknown_key);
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
    if (r->actions.count == 0) {
        if (!kwit_read_failed(r))
            kwit_fail(r->loader, KWIT_BAD_FILE, r->stack.root->at,
                      "there are no actions; add some, as in 'actions: {idle: {score: 0.1}}'");
        return false;
    }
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
    kwit_action *defaults = kwit_loader_take(r->loader, &r->loader->scratch, channels, sizeof *defaults);
    r->open_trees =
        kwit_loader_take(r->loader, &r->loader->scratch, (size_t)r->trees.count, sizeof *r->open_trees);
    r->faulty_trees =
        kwit_loader_take(r->loader, &r->loader->scratch, (size_t)r->trees.count, sizeof *r->faulty_trees);
    b->channels = kwit_read_take(r, channels, sizeof *b->channels);
    if (!defaults || !r->open_trees || !r->faulty_trees || !b->channels)
        return false;
    read_channel(r, FIRST_CHANNEL, channel_map(r, 0), &defaults[0]);
    for (int32_t i = 0; i < r->channels.count; i++) {
        const kwit_yaml *key = r->channels.map->keys[i];
        if (strcmp(key->text, FIRST_CHANNEL) == 0)
            kwit_fail(r->loader, KWIT_BAD_FILE, key->at,
                      "'" FIRST_CHANNEL "' is the first channel; set it up under 'select'");
        read_channel(r, key->text, channel_map(r, i + 1), &defaults[i + 1]);
    }
    for (int32_t i = 0; i < b->action_count; i++)
        read_action(r, i, defaults);
    for (int32_t i = 0; i < b->channel_count; i++) {
        if (!gather_actions(r, i))
            return false;
    }
    b->settings =
        kwit_read_values(r, b->vocabulary.settings, kwit_read_key(r->stack.root, "settings"), "'settings'");
    return b->settings != NULL;
}
