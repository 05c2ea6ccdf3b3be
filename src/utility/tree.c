/* Looks up the parts of a loaded behaviour by name, by number and by key. */
#include "utility/tree.h"

#include "base/random.h"

#include <string.h>

const char *const kwit_node_names[] = {"value",         "input", "use", "product",        "sum",
                                       "average",       "min",   "max", "geometric_mean", "rms",
                                       "first_nonzero", NULL};
const char *const kwit_compensation_names[] = {"none", "each", "total", NULL};
const char *const kwit_policy_names[] = {"highest", "first", "random", "weighted_random", NULL};

kwit_table kwit_behaviour_table(const kwit_behaviour *b, kwit_part part) {
    if (!b)
        return (kwit_table){0};
    const kwit_table tables[] = {
        [KWIT_PART_ACTION] = {b->actions, b->action_count, sizeof *b->actions},
        [KWIT_PART_CHANNEL] = {b->channels, b->channel_count, sizeof *b->channels},
        [KWIT_PART_INPUT] = {b->inputs, b->input_count, sizeof *b->inputs},
        [KWIT_PART_PARAM] = {b->params, b->param_count, sizeof *b->params},
        [KWIT_PART_TARGETS] = {b->lists, b->list_count, sizeof *b->lists},
        [KWIT_PART_MANOEUVRE] = {b->manoeuvres, b->manoeuvre_count, sizeof *b->manoeuvres},
        [KWIT_PART_STEP] = {b->steps, b->step_count, sizeof *b->steps},
    };
    return (size_t)part < KWIT_COUNT(tables) ? tables[part] : (kwit_table){0};
}

int32_t kwit_behaviour_count(const kwit_behaviour *behaviour, kwit_part part) {
    return kwit_behaviour_table(behaviour, part).count;
}

const char *kwit_behaviour_name(const kwit_behaviour *behaviour, kwit_part part, int32_t index) {
    kwit_table table = kwit_behaviour_table(behaviour, part);
    return index >= 0 && index < table.count ? *(const char *const *)kwit_table_row(table, index) : NULL;
}

int32_t kwit_behaviour_find(const kwit_behaviour *behaviour, kwit_part part, const char *name) {
    bool valid = behaviour && name && (size_t)part < KWIT_COUNT(behaviour->names);
    return valid ? kwit_names_find(&behaviour->names[part], name, strlen(name)) : -1;
}

const char *kwit_reason_text(kwit_reason reason) {
    static const char *const words[] = {"none",      "score",    "rank",   "inertia", "min_time",
                                        "committed", "fallback", "forced", "random",  "order"};
    return (size_t)reason < KWIT_COUNT(words) ? words[reason] : "unknown";
}

int32_t kwit_behaviour_row(const kwit_behaviour *behaviour, uint64_t key) {
    for (uint32_t at = (uint32_t)key;; at++) {
        int32_t found = behaviour->rows_by_key[at & behaviour->row_mask];
        if (found < 0 || behaviour->rows[found].key == key)
            return found;
    }
}

uint64_t kwit_key_of(uint64_t owner, const char *name) {
    return kwit_mix(kwit_hash_join(owner, kwit_hash_text(name)));
}

uint64_t kwit_param_key(const char *name) {
    return kwit_mix(kwit_key_of(KWIT_OWNER_PARAMS, name));
}

uint32_t kwit_hash_table_mask(int32_t count) {
    uint32_t size = 16;
    while (size <= 2 * (uint32_t)count)
        size *= 2;
    return size - 1;
}
