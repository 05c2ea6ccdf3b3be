/* Reads what changes each variable, once the actions are known. */
#include "utility/load/reader.h"

/* The value of the one key that says when the change is made. NULL after reporting that there is not one. */
static const kwit_yaml *read_trigger(kwit_reader *r, const kwit_yaml *map, kwit_rule *rule) {
    const kwit_yaml *found = NULL;
    for (int32_t trigger = 0; trigger < KWIT_TRIGGERS; trigger++) {
        const kwit_yaml *value = kwit_read_key(map, kwit_change_keys[trigger].name);
        if (value && found) {
            kwit_fail(r->loader, KWIT_BAD_FILE, value->at,
                      "this change has both '%s' and '%s'; write a change for each",
                      kwit_change_keys[rule->trigger].name, kwit_change_keys[trigger].name);
            return NULL;
        }
        if (value) {
            found = value;
            rule->trigger = (kwit_trigger)trigger;
        }
    }
    if (!found)
        kwit_fail(r->loader, KWIT_BAD_FILE, map->at,
                  "this change does not say when it is made; give it 'event', 'starts', 'runs', 'ends', "
                  "'done', 'fails' or 'while'");
    return found;
}

static void read_with(kwit_reader *r, const kwit_yaml *with, kwit_rule *rule) {
    if (!with)
        return;
    bool listed = with->kind == KWIT_YAML_LIST;
    int32_t count = listed ? with->count : 1;
    if (count < 1 || count > KWIT_MOST_POINTS) {
        kwit_fail(r->loader, KWIT_BAD_FILE, with->at, "'with' takes 1 to %d words; mend the list",
                  KWIT_MOST_POINTS);
        return;
    }
    float *words = kwit_read_take(r, (size_t)count, sizeof *words);
    rule->with = words;
    for (int32_t i = 0; words && i < count; i++)
        (void)kwit_read_word(r, listed ? with->items[i] : with, "'with'", KWIT_KIND_CATEGORY, NULL,
                             &words[rule->with_count++]);
}

/* Sets the reader's action and list to those of the cause. False if the change is never made. */
static bool read_cause(kwit_reader *r, const kwit_yaml *map, const kwit_yaml *cause, kwit_rule *rule) {
    kwit_behaviour *b = r->behaviour;
    if (rule->trigger == KWIT_TRIGGER_EVENT) {
        rule->cause = kwit_read_event_name(r, cause);
        read_with(r, kwit_read_key(map, "with"), rule);
    } else if (rule->trigger == KWIT_TRIGGER_WHILE) {
        const kwit_yaml *list = kwit_read_key(map, "for_each");
        r->list = kwit_read_name(r, list, "list of targets", kwit_behaviour_table(b, KWIT_PART_TARGETS),
                                 "declare it under 'targets'");
        if (list && r->list < 0)
            return false;
        if (list)
            b->lists[r->list].used = true;
        rule->cause = kwit_read_node(r, cause);
    } else {
        if (kwit_read_deleted(r, "actions", cause->text, cause->at) ||
            kwit_read_retired_action(r, cause, "this change is never made"))
            return false;
        rule->cause = r->action = kwit_read_action_name(r, cause);
        r->list = r->action < 0 ? -1 : b->actions[r->action].list;
    }
    rule->list = r->list;
    return rule->cause >= 0;
}

static void check_family(kwit_reader *r, const kwit_rule *rule, kwit_origin at) {
    const kwit_behaviour *b = r->behaviour;
    const kwit_input_row *about = &b->inputs[b->variables[rule->variable].input].about;
    const char *family = rule->list < 0 ? NULL : b->lists[rule->list].about.family;
    if (rule->trigger == KWIT_TRIGGER_EVENT)
        family = b->events[rule->cause].family;
    if (family && about->family && strcmp(family, about->family) != 0)
        kwit_fail(r->loader, KWIT_BAD_FILE, at,
                  "'%.80s' is kept for each %.80s, but this has targets of the family '%.80s'; change a "
                  "variable of that family, or one of the agent itself",
                  about->name, about->family, family);
}

static void read_effect(kwit_reader *r, const kwit_yaml *map, kwit_rule *rule) {
    const kwit_yaml *add = kwit_read_key(map, "add"), *set = kwit_read_key(map, "set");
    const kwit_yaml *amount = add ? add : set;
    rule->effect = add ? KWIT_EFFECT_ADD : KWIT_EFFECT_SET;
    if (!amount || (add && set))
        kwit_fail(r->loader, KWIT_BAD_FILE, map->at,
                  "a change has either 'add' or 'set'; give it one of them");
    else if (amount->kind == KWIT_YAML_MAP)
        rule->amount_node = kwit_read_node(r, amount);
    else
        (void)kwit_read_number(r, amount, add ? "'add'" : "'set'", -KWIT_LARGEST, KWIT_LARGEST,
                               &rule->amount);
}

static void read_change(kwit_reader *r, int32_t variable, const kwit_yaml *map) {
    kwit_rule rule = {.variable = variable, .amount = kwit_constant(0), .amount_node = -1};
    int32_t errors = r->loader->errors;
    (void)kwit_check_keys(r->loader, map, "a change", kwit_change_keys);
    /* An unknown key is probably the one that would be missed next. */
    const kwit_yaml *cause = r->loader->errors == errors ? read_trigger(r, map, &rule) : NULL;
    if (!cause)
        return;
    if (rule.trigger != KWIT_TRIGGER_EVENT)
        kwit_refuse_key(r, map, "with", "a change that has an 'event'");
    if (rule.trigger != KWIT_TRIGGER_WHILE)
        kwit_refuse_key(r, map, "for_each", "a change that has 'while'");
    if (read_cause(r, map, cause, &rule)) {
        check_family(r, &rule, cause->at);
        read_effect(r, map, &rule);
        r->behaviour->rules[r->behaviour->rule_count++] = rule;
    }
    r->action = r->list = -1;
}

bool kwit_read_changes(kwit_reader *r) {
    for (int32_t i = 0; i < r->variables.count; i++) {
        const kwit_yaml *changes = kwit_read_key(r->variables.map->items[i], "changes");
        if (!changes || !kwit_yaml_expect(r->loader, changes, "'changes'", KWIT_YAML_LIST))
            continue;
        for (int32_t j = 0; j < changes->count; j++)
            read_change(r, i, changes->items[j]);
    }
    return true;
}
