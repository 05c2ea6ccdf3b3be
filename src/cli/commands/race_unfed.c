/* An action that reads an input which nothing sets, or presses a button which nothing has, fails without a
 * sign. These checks look for each such name before the race starts. */
#include "cli/commands/race_unfed.h"

#include "utility/tree.h"

#include <string.h>

typedef enum thing {
    ITEM_ROLE,
    ITEM_NAME,
    METER_ROLE,
    METER_NAME,
    BUTTON,
    SPOT_TAG,
} thing;

static const struct {
    const char *lack, *mend;
} WORDING[] = {
    [ITEM_ROLE] = {"no item in this race has the role", "give it to one under a race file's 'items'"},
    [ITEM_NAME] = {"no item in this race is called", "add one under a race file's 'items'"},
    [METER_ROLE] = {"no meter in this race has the role", "give it to one under a race file's 'meters'"},
    [METER_NAME] = {"no meter in this race is called", "add one under a race file's 'meters'"},
    [BUTTON] = {"this race has no button", "add a meter of that name under a race file's 'meters'"},
    [SPOT_TAG] = {"no spot on this track has the tag", "add some to the track's 'spots'"},
};

/* The built-in inputs, and the arguments of built-in manoeuvres, whose words the game chooses. */
static const struct {
    const char *owner, *argument; /* the argument is NULL for an input */
    thing names;
} OPEN_WORDS[] = {
    {"item.role", NULL, ITEM_ROLE},
    {"slot.role", NULL, ITEM_ROLE},
    {"slot.backwards_role", NULL, ITEM_ROLE},
    {"spot.role", NULL, ITEM_ROLE},
    {"slot.name", NULL, ITEM_NAME},
    {"rival.likeliest_item", NULL, ITEM_NAME},
    {"our_meter.role", NULL, METER_ROLE},
    {"our_meter.name", NULL, METER_NAME},
    {"spot.tag", NULL, SPOT_TAG},
    {"use_item", "role", ITEM_ROLE},
    {"use_item", "item", ITEM_NAME},
    {"spend_meter", "meter", METER_NAME},
    {"press", "button", BUTTON},
};

/* The stock racer looks out for these in every game, so their absence is no news. */
static const char *const STOCK_ROLES[] = {"boost", "shield", NULL};
static const char *const STOCK_TAGS[] = {"item_box", "boost_pad", NULL};
static const char STOCK_METER_ACTION[] = "spend_from_meter";

typedef struct audit {
    kwit_loader loader;
    const sim_desc *desc;
    const kwit_behaviour *behaviour;
    kwit_names said; /* so that a file which several behaviours extend is reported once */
} audit;

KWIT_PRINTF(3) static void warn(audit *a, kwit_file_place place, const char *format, ...) {
    char message[KWIT_MAX_PATH_BYTES];
    size_t start =
        kwit_format(message, sizeof message / 2, "%s:%d:", place.file ? place.file : "", place.line);
    va_list arguments;
    va_start(arguments, format);
    size_t length = start + kwit_vformat(message + start, sizeof message - start, format, arguments);
    va_end(arguments);
    if (kwit_names_find(&a->said, message, length) >= 0) {
        return;
    }
    const char *kept = kwit_arena_text(&a->loader.scratch, message, length);
    (void)(kept && kwit_names_set(&a->said, &a->loader.scratch, kept, 1));
    kwit_origin at = {NULL, place.line, place.column};
    for (int32_t i = 0; place.file && i < a->behaviour->file_count; i++) {
        at.file = strcmp(a->behaviour->files[i].path, place.file) == 0 ? &a->behaviour->files[i] : at.file;
    }
    kwit_warn(&a->loader, at, "%s", message + start);
}

/* ---- Words ---- */

/* NULL past the last one. */
static const char *word_at(const sim_desc *desc, thing kind, int32_t index) {
    if (kind == SPOT_TAG) {
        kwit_spot_info spot = kwit_spot_info_default();
        return kwit_track_get_spot(desc->track, index, &spot) == KWIT_OK ? spot.tag : NULL;
    }
    if (kind == ITEM_ROLE || kind == ITEM_NAME) {
        if (index + 1 >= desc->item_count) {
            return NULL;
        }
        return kind == ITEM_ROLE ? desc->items[index + 1].role : desc->items[index + 1].name;
    }
    if (index >= desc->meter_count) {
        return NULL;
    }
    return kind == METER_ROLE ? desc->meters[index].desc.role : desc->meters[index].desc.name;
}

static void check_word(audit *a, kwit_file_place place, thing kind, const char *word) {
    bool is_role = kind == ITEM_ROLE || kind == METER_ROLE;
    if (!*word || (is_role && kwit_word_index(word, STOCK_ROLES) >= 0) ||
        (kind == SPOT_TAG && kwit_word_index(word, STOCK_TAGS) >= 0)) {
        return;
    }
    const char *nearest = NULL;
    const char *known = NULL;
    for (int32_t i = 0; (known = word_at(a->desc, kind, i)); i++) {
        if (strcmp(known, word) == 0) {
            return;
        }
        nearest = nearest ? nearest : kwit_suggest(word, &known, 1, sizeof known);
    }
    if (nearest) {
        warn(a, place, "%s '%.80s'; did you mean '%.80s'?", WORDING[kind].lack, word, nearest);
    } else {
        warn(a, place, "%s '%.80s'; %s", WORDING[kind].lack, word, WORDING[kind].mend);
    }
}

/* ---- Inputs ---- */

static bool gives(sim_inputs inputs, const char *name) {
    for (int32_t i = 0; i < inputs.count; i++) {
        if (strcmp(inputs.list[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* A race may well give a value to only some of its racers. */
static bool is_fed(const audit *a, const char *name) {
    bool fed = gives(a->desc->inputs, name);
    for (int32_t i = 0; !fed && i < a->desc->racer_count; i++) {
        const sim_racer *racer = &a->desc->racers[i];
        fed = (racer->behaviour == a->behaviour || sim_is_rival_input(name)) && gives(racer->inputs, name);
    }
    return fed;
}

static bool has_player(const sim_desc *desc) {
    for (int32_t i = 0; i < desc->racer_count; i++) {
        if (desc->racers[i].role == KWIT_ROLE_PLAYER) {
            return true;
        }
    }
    return false;
}

static void check_games_input(audit *a, const kwit_input *input) {
    const char *name = input->about.name;
    if (input->about.family && !sim_is_rival_input(name)) {
        warn(a, input->source, "nothing in this race sets the input '%.80s' of a target; try it in your game",
             name);
    } else if (!is_fed(a, name)) {
        warn(a, input->source,
             "nothing in this race sets the input '%.80s', so %s; give it a value under a race file's "
             "'inputs'",
             name, isnan(input->preset.value) ? "its considerations score 0" : "it keeps its default");
    }
}

static void check_consideration(audit *a, const kwit_node *node) {
    const kwit_input *input = &a->behaviour->inputs[node->input];
    if (input->builtin < 0) {
        return;
    }
    for (size_t i = 0; i < KWIT_COUNT(OPEN_WORDS); i++) {
        for (int32_t k = 0; k < node->is_count && strcmp(OPEN_WORDS[i].owner, input->about.name) == 0; k++) {
            check_word(a, node->source, OPEN_WORDS[i].names, node->is_names[k]);
        }
    }
}

static bool is_read(const kwit_behaviour *behaviour, int32_t input) {
    for (int32_t i = 0; i < behaviour->node_count; i++) {
        if (behaviour->nodes[i].kind == KWIT_NODE_INPUT && behaviour->nodes[i].input == input) {
            return true;
        }
    }
    return false;
}

/* ---- Actions ---- */

static void check_command(audit *a, const kwit_action *action) {
    const kwit_command *command = &action->command;
    const kwit_manoeuvre_row *row = &a->behaviour->manoeuvres[command->manoeuvre];
    if (command->manoeuvre >= a->behaviour->vocabulary.manoeuvres.count) {
        warn(a, action->source, "nothing in this race carries out the manoeuvre '%.80s'; try it in your game",
             row->name);
        return;
    }
    for (size_t i = 0; i < KWIT_COUNT(OPEN_WORDS); i++) {
        if (OPEN_WORDS[i].argument && strcmp(OPEN_WORDS[i].owner, row->name) == 0) {
            int32_t argument = kwit_table_find(kwit_manoeuvre_arguments(row), OPEN_WORDS[i].argument);
            check_word(a, action->source, OPEN_WORDS[i].names, command->arguments[argument].text);
        }
    }
}

/* The consideration that keeps a tree at 0 unless a rival is a player; NULL if it can score without one. */
static const kwit_node *need_for_player(const kwit_behaviour *behaviour, const kwit_node *node) {
    bool is_turned_round =
        (node->has_range && node->range[0].value > node->range[1].value) || node->to[0].value > 0;
    if (is_turned_round) {
        return NULL;
    }
    if (node->kind == KWIT_NODE_INPUT) {
        return strcmp(behaviour->inputs[node->input].about.name, "rival.is_player") == 0 ? node : NULL;
    }
    bool any_child_vetoes = node->kind == KWIT_NODE_PRODUCT || node->kind == KWIT_NODE_MIN ||
                            node->kind == KWIT_NODE_GEOMETRIC_MEAN || node->child_count == 1;
    const kwit_node *need = NULL;
    for (const kwit_node *child = node + 1; any_child_vetoes && !need && child < node + node->size;
         child += child->size) {
        need = need_for_player(behaviour, child);
    }
    return need;
}

static void check_action(audit *a, const kwit_action *action) {
    const kwit_node *need = need_for_player(a->behaviour, &a->behaviour->nodes[action->score]);
    if (need && !has_player(a->desc)) {
        warn(a, need->source,
             "no racer in this race is a player, so '%.80s' never wins; give one 'role: player' in a race "
             "file",
             action->name);
    }
    bool is_for_meters =
        action->list >= 0 && strcmp(a->behaviour->lists[action->list].about.name, "our_meter") == 0;
    if (is_for_meters && a->desc->meter_count == 0 && strcmp(action->name, STOCK_METER_ACTION) != 0) {
        warn(a, action->source,
             "this race has no meters, so '%.80s' never wins; add one under a race file's 'meters'",
             action->name);
    }
    if (action->list >= a->behaviour->vocabulary.lists.count) {
        warn(a, action->source, "nothing in this race fills the list '%.80s'; try it in your game",
             a->behaviour->lists[action->list].about.name);
    }
    if (action->command.manoeuvre >= 0) {
        check_command(a, action);
    }
}

static void check_rule(audit *a, const kwit_rule *rule) {
    const kwit_behaviour *behaviour = a->behaviour;
    if (rule->trigger == KWIT_TRIGGER_EVENT && rule->cause >= behaviour->vocabulary.events.count) {
        warn(a, behaviour->inputs[behaviour->variables[rule->variable].input].source,
             "nothing in this race reports the event '%.80s'; try it in your game",
             behaviour->events[rule->cause].name);
    }
}

static void check_behaviour(audit *a) {
    const kwit_behaviour *behaviour = a->behaviour;
    for (int32_t i = 0; i < behaviour->input_count; i++) {
        const kwit_input *input = &behaviour->inputs[i];
        if (input->builtin < 0 && !kwit_input_is_derived(input) && is_read(behaviour, i)) {
            check_games_input(a, input);
        }
    }
    for (int32_t i = 0; i < behaviour->node_count; i++) {
        if (behaviour->nodes[i].kind == KWIT_NODE_INPUT) {
            check_consideration(a, &behaviour->nodes[i]);
        }
    }
    for (int32_t i = 0; i < behaviour->action_count; i++) {
        check_action(a, &behaviour->actions[i]);
    }
    for (int32_t i = 0; i < behaviour->rule_count; i++) {
        check_rule(a, &behaviour->rules[i]);
    }
}

void cli_warn_of_unfed(const kwit_host *host, const sim_desc *desc) {
    audit a = {.loader = kwit_loader_begin(host, NULL), .desc = desc};
    kwit_names checked = {0}; /* behaviours, by path */
    for (int32_t i = 0; i < desc->racer_count; i++) {
        a.behaviour = desc->racers[i].behaviour;
        if (a.behaviour && kwit_names_find(&checked, a.behaviour->path, strlen(a.behaviour->path)) < 0) {
            (void)kwit_names_set(&checked, &a.loader.scratch, a.behaviour->path, 1);
            check_behaviour(&a);
        }
    }
    (void)kwit_loader_end(&a.loader);
}
