/* Writes behaviours that use every name of a shipped one, as users' files may. A release stores them, and
 * names.sh loads them on every later one.
 *
 *     compat_names patches FILE    sets every parameter, and patches every action and named node
 *     compat_names uses FILE       replaces every tree and fact, and refers to every other name */
#include "utility/load/layers.h"

#include <kartwit/race.h>

#include <stdio.h>
#include <string.h>

extern const kwit_builtin kwit_shipped_behaviours[];

typedef struct name_set {
    const char *names[KWIT_MOST_NAMES];
    int32_t count;
} name_set;

static void add_name(name_set *set, const char *name) {
    for (int32_t i = 0; i < set->count; i++) {
        if (strcmp(set->names[i], name) == 0)
            return;
    }
    if (set->count < KWIT_MOST_NAMES)
        set->names[set->count++] = name;
}

static void add_node_names(name_set *set, const kwit_behaviour *b, int32_t root) {
    for (int32_t i = root; root >= 0 && i < root + b->nodes[root].size; i++) {
        if (b->nodes[i].name)
            add_name(set, b->nodes[i].name);
    }
}

/* Each patch gives a node the name that it has, so the racer drives as it did. */
static void write_action_patch(const kwit_behaviour *b, const kwit_action *action) {
    name_set set = {0};
    add_node_names(&set, b, action->score);
    add_node_names(&set, b, action->keep);
    const kwit_command *command = &action->command;
    for (int32_t i = 0; command->has_nodes && i < b->manoeuvres[command->manoeuvre].argument_count; i++)
        add_node_names(&set, b, command->arguments[i].node);
    printf("  %s:%s\n", action->name, set.count > 0 ? "\n    nodes:" : " {}");
    for (int32_t i = 0; i < set.count; i++)
        printf("      \"%s\": {name: \"%s\"}\n", set.names[i], set.names[i]);
}

/* Only a file's own parameters are set, since it may have left one of its base's without a use. */
static void write_patches(const kwit_behaviour *b) {
    bool has_heading = false;
    for (const kwit_param *param = b->params; param < b->params + b->param_count; param++) {
        if (param->source.file != b->path)
            continue;
        printf("%s  %s: %g\n", has_heading ? "" : "params:\n", param->name, (double)param->value);
        has_heading = true;
    }
    puts("actions:");
    for (int32_t i = 0; i < b->action_count; i++)
        write_action_patch(b, &b->actions[i]);
}

static void write_replacements(const kwit_yaml *root, const char *section) {
    const kwit_yaml *map = kwit_yaml_get(root, section);
    if (map)
        printf("%s:\n", section);
    for (int32_t i = 0; map && i < map->count; i++)
        printf("  %s: 0.5\n", map->keys[i]->text);
}

static void write_uses(const kwit_behaviour *b, const kwit_yaml *root) {
    write_replacements(root, "trees");
    write_replacements(root, "facts");
    puts("actions:");
    for (int32_t i = 0; i < b->channel_count; i++)
        printf("  on_%s: {channel: %s, weight: 0, score: 1}\n", b->channels[i].name, b->channels[i].name);
    puts("  uses_every_name:\n    weight: 0\n    score:\n      sum:");
    for (int32_t i = 0; i < b->param_count; i++)
        printf("        - $%s\n", b->params[i].name);
    for (int32_t i = 0; i < b->action_count; i++)
        printf("        - {input: action.running, of: %s}\n", b->actions[i].name);
    for (int32_t i = 0; i < b->step_count; i++)
        printf("        - {input: action.step, is: %s}\n", b->steps[i].name);
}

int main(int argc, char **argv) {
    bool patches = argc == 3 && strcmp(argv[1], "patches") == 0;
    if (argc != 3 || (!patches && strcmp(argv[1], "uses") != 0)) {
        fputs("usage: compat_names patches|uses FILE\n", stderr);
        return 2;
    }
    kwit_error error;
    kwit_stack stack;
    kwit_loader loader = kwit_loader_begin(NULL, &error);
    loader.builtins = kwit_shipped_behaviours;
    kwit_behaviour *behaviour = kwit_racing_load(argv[2], NULL, &error);
    bool loaded = behaviour && kwit_stack_layers(&loader, &(kwit_layer){.path = argv[2]}, 1, &stack);
    if (!loaded) {
        fprintf(stderr, "%s\n", error.text);
    } else {
        printf("kartwit: 1\nextends: %s\n", argv[2]);
        if (patches)
            write_patches(behaviour);
        else
            write_uses(behaviour, stack.root);
    }
    (void)kwit_loader_end(&loader);
    kwit_behaviour_destroy(behaviour);
    return loaded ? 0 : 1;
}
