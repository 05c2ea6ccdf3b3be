#include "utility/run/address.h"

#include "base/number.h"
#include "utility/run/select.h"
#include "utility/run/variables.h"

#include <string.h>

enum {
    NAME_BYTES = 256
};

static bool find_input(const kwit_behaviour *b, const char *name, kwit_address *address) {
    address->input = kwit_behaviour_find(b, KWIT_PART_INPUT, name);
    if (address->input >= 0) {
        if (b->inputs[address->input].is_action_state)
            return false;
        address->about = &b->inputs[address->input].about;
    } else {
        int32_t builtin = kwit_table_find(b->vocabulary.inputs, name);
        if (builtin < 0)
            return false;
        address->about = kwit_table_row(b->vocabulary.inputs, builtin);
    }
    address->family = address->about->family;
    return true;
}

/* A word that is both a list and a family, as "rival" is, means the whole family. */
static bool find_targets(const kwit_behaviour *b, const char *name, size_t length, kwit_address *address) {
    int32_t most = 0;
    bool whole_family = false;
    for (int32_t i = 0; i < b->list_count; i++) {
        const kwit_list_row *list = &b->lists[i].about;
        bool is_family = strncmp(list->family, name, length) == 0 && !list->family[length];
        if (is_family || (strncmp(list->name, name, length) == 0 && !list->name[length])) {
            whole_family |= is_family;
            address->family = list->family;
            address->list = whole_family ? -1 : i;
            most = kwit_maxi(most, list->most);
        }
    }
    return address->place < most;
}

bool kwit_address_find(const kwit_behaviour *behaviour, const char *name, kwit_address *address) {
    *address = (kwit_address){.input = -1, .list = -1};
    if (find_input(behaviour, name, address))
        return true;
    size_t length = strcspn(name, "[.");
    const char *rest = name + length;
    if (*rest == '[') {
        while (*++rest >= '0' && *rest <= '9' && address->place < KWIT_MOST_TARGETS)
            address->place = 10 * address->place + (*rest - '0');
        if (rest[-1] == '[' || *rest++ != ']')
            return false;
    }
    if (*rest != '.' || !find_targets(behaviour, name, length, address))
        return false;
    char full[NAME_BYTES];
    (void)kwit_format(full, sizeof full, "%s%s", address->family, rest);
    return find_input(behaviour, full, address) || strcmp(rest, ".id") == 0;
}

const char *kwit_address_suggest(const kwit_behaviour *b, const char *name) {
    kwit_table built_in = b->vocabulary.inputs;
    const char *nearest =
        kwit_suggest(name, &b->inputs->about.name, (size_t)b->input_count, sizeof *b->inputs);
    if (!nearest && built_in.count > 0)
        nearest = kwit_suggest(name, built_in.rows, (size_t)built_in.count, built_in.stride);
    return nearest;
}

/* An id is a whole number or any word. A word gets the top bit, which keeps it apart from the small numbers.
 */
static bool parse_id(const char *text, uint32_t *id) {
    double number = 0;
    if (!kwit_parse_number(text, strlen(text), &number)) {
        *id = (uint32_t)kwit_category(text) | 1u << 31;
        return true;
    }
    bool is_id = number >= 0 && number < KWIT_NO_TARGET && number == floor(number);
    if (is_id)
        *id = (uint32_t)number;
    return is_id;
}

static bool parse_value(const char *text, kwit_cell *value) {
    static const struct {
        const char *word;
        float value;
    } words[] = {
        {"true", 1},
        {"false", 0},
        {"yes", 1},
        {"no", 0},
        {"on", 1},
        {"off", 0},
        {"inf", INFINITY},
        {"+inf", INFINITY},
        {"-inf", -INFINITY},
        {"infinity", INFINITY},
        {".inf", INFINITY},
        {"-infinity", -INFINITY},
        {"-.inf", -INFINITY},
    };
    double number = 0;
    if (kwit_parse_number(text, strlen(text), &number)) {
        value->f = kwit_narrow(number);
        return true;
    }
    for (size_t i = 0; i < KWIT_COUNT(words); i++) {
        if (kwit_is_word(text, words[i].word)) {
            value->f = words[i].value;
            return true;
        }
    }
    value->u = KWIT_NAN_BITS;
    return kwit_is_word(text, "nan") || kwit_is_word(text, "-nan") || kwit_is_word(text, ".nan");
}

bool kwit_address_parse(const kwit_address *address, const char *text, kwit_cell *value) {
    if (!address->about)
        return parse_id(text, &value->u);
    if (address->about->kind != KWIT_KIND_CATEGORY)
        return parse_value(text, value);
    value->f = kwit_input_word(address->about, text);
    return !isnan(value->f);
}

const char *kwit_address_wants(const kwit_address *address) {
    static const char *const wants[] = {"a number", "true, false, 1 or 0", "one of its categories"};
    return address->about ? wants[address->about->kind] : "a name, or a whole number from 0";
}

void kwit_blackboard_clear_inputs(kwit_blackboard blackboard) {
    const kwit_behaviour *b = blackboard.behaviour;
    for (int32_t i = 0; i < b->feed_count; i++)
        kwit_blackboard_unset(blackboard, b->feeds[i].row);
    for (int32_t i = 0; i < b->list_count; i++) {
        if (b->lists[i].used)
            kwit_blackboard_set_count(blackboard, &b->lists[i], 0);
    }
}

static void give_target(kwit_blackboard blackboard, const kwit_list *list, const kwit_address *address,
                        kwit_cell value) {
    int32_t *count = &kwit_blackboard_cell(blackboard, list->count_row)->i;
    for (; *count <= address->place; ++*count) {
        kwit_blackboard_set_target(blackboard, list, *count, (uint32_t)*count);
        for (int32_t i = 0; i < list->feed_count; i++)
            kwit_blackboard_unset(blackboard, list->feeds[i].row + *count * list->stride);
    }
    if (!address->about)
        kwit_blackboard_set_target(blackboard, list, address->place, value.u);
    for (int32_t i = 0; i < list->feed_count; i++) {
        if (list->feeds[i].input == address->input)
            kwit_blackboard_feed_target(blackboard, list, address->place, &list->feeds[i], value.f);
    }
}

static bool names_list(const kwit_behaviour *b, const kwit_address *address, int32_t index) {
    const kwit_list *list = &b->lists[index];
    bool meant =
        address->list < 0 ? strcmp(list->about.family, address->family) == 0 : index == address->list;
    return meant && list->used && address->place < list->about.most;
}

int32_t kwit_address_variable(const kwit_behaviour *behaviour, const kwit_address *address) {
    return address->input < 0 ? -1 : behaviour->inputs[address->input].variable;
}

uint32_t kwit_address_target(kwit_blackboard blackboard, const kwit_address *address) {
    for (int32_t i = 0; address->family && i < blackboard.behaviour->list_count; i++) {
        if (names_list(blackboard.behaviour, address, i) &&
            address->place < kwit_blackboard_list_places(blackboard, i))
            return kwit_blackboard_target_at(blackboard, i, address->place);
    }
    return (uint32_t)address->place;
}

void kwit_blackboard_give(kwit_blackboard blackboard, const kwit_address *address, kwit_cell value) {
    const kwit_behaviour *b = blackboard.behaviour;
    if (!address->family && address->input >= 0 && b->inputs[address->input].row >= 0)
        *kwit_blackboard_cell(blackboard, b->inputs[address->input].row) = value;
    for (int32_t i = 0; address->family && i < b->list_count; i++) {
        if (names_list(b, address, i))
            give_target(blackboard, &b->lists[i], address, value);
    }
    int32_t variable = kwit_address_variable(b, address);
    if (variable >= 0)
        kwit_variable_set(blackboard, variable, kwit_address_target(blackboard, address), value.f);
}

bool kwit_blackboard_targets_distinct(kwit_blackboard blackboard) {
    for (int32_t list = 0; list < blackboard.behaviour->list_count; list++) {
        const kwit_list *targets = &blackboard.behaviour->lists[list];
        for (int32_t i = 1; targets->used && i < kwit_blackboard_cell(blackboard, targets->count_row)->i;
             i++) {
            for (int32_t j = 0; j < i; j++) {
                if (kwit_blackboard_target_at(blackboard, list, i) ==
                    kwit_blackboard_target_at(blackboard, list, j))
                    return false;
            }
        }
    }
    return true;
}
