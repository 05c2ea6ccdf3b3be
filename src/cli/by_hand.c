/* --set NAME=VALUE: a parameter, an input of the agent, or an input of a target. */
#include "base/number.h"
#include "cli/explanation.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

typedef struct assignment {
    stage *stage;
    const cli_call *call;
    char name[256];
    const char *value;
    bool found, bad;
} assignment;

static bool read_number(const char *text, float *value) {
    double number = 0;
    bool yes = strcmp(text, "true") == 0 || strcmp(text, "yes") == 0;
    bool no = strcmp(text, "false") == 0 || strcmp(text, "no") == 0;
    if (!yes && !no && !(kwit_parse_number(text, strlen(text), &number) && fabs(number) <= FLT_MAX))
        return false;
    *value = yes ? 1.0f : (float)number;
    return true;
}

static void set_input(assignment *a, stage_input input) {
    const kwit_behaviour *behaviour = a->stage->behaviour;
    const kwit_input_row *about = &behaviour->inputs[input.feed->input].about;
    bool is_word = about->kind == KWIT_KIND_CATEGORY;
    float value = is_word ? kwit_input_word(about, a->value) : NAN;
    a->found = true;
    if (is_word ? isnan(value) : !read_number(a->value, &value)) {
        if (!a->bad)
            cli_bad_call(a->call, "'%s' cannot be '%s'; give %s", a->name, a->value,
                         is_word ? "one of its choices" : "a number");
        a->bad = true;
        return;
    }
    /* Naming a target that is not there brings it into being, with an id that no other has. */
    const kwit_list *list = input.list < 0 ? NULL : &behaviour->lists[input.list];
    for (kwit_cell *cells = a->stage->before; list && cells[list->count_row].i <= input.place;
         cells[list->count_row].i++) {
        uint32_t id = 0;
        for (int32_t place = 0; place < cells[list->count_row].i; place++) {
            uint32_t taken = cells[list->id_row + place * list->stride].u;
            id = taken >= id ? taken + 1 : id;
        }
        cells[list->id_row + cells[list->count_row].i * list->stride].u = id;
    }
    stage_hold(a->stage, input, value);
}

/* "rival.gap_seconds" means the first target of every list that has that input; "rival_ahead.1.gap_seconds"
 * and "rival_ahead.1.rival.gap_seconds" mean the second of that list. */
static void set_in_list(assignment *a, int32_t index) {
    const kwit_behaviour *behaviour = a->stage->behaviour;
    const kwit_list *list = &behaviour->lists[index];
    size_t length = strlen(list->about.name);
    const char *wanted = a->name, *after = a->name + length;
    unsigned long long place = 0;
    bool placed = strncmp(a->name, list->about.name, length) == 0 && after[0] == '.' && after[1] >= '0' &&
                  after[1] <= '9';
    if (placed) {
        char *end;
        place = strtoull(after + 1, &end, 10);
        wanted = *end == '.' && place < (unsigned)list->about.most ? end + 1 : "";
    }
    for (int32_t i = 0; list->used && i < list->feed_count; i++) {
        const char *name = behaviour->inputs[list->feeds[i].input].about.name, *dot = strchr(name, '.');
        if (strcmp(name, wanted) == 0 || (placed && dot && strcmp(dot + 1, wanted) == 0))
            set_input(a, (stage_input){&list->feeds[i], index, (int32_t)place});
    }
}

static void set_param(assignment *a) {
    stage *s = a->stage;
    int32_t param = kwit_behaviour_find(s->behaviour, KWIT_PART_PARAM, a->name + (a->name[0] == '$'));
    a->found = param >= 0;
    if (a->found && !read_number(a->value, &s->before[KWIT_ROW_PARAMS + param].f))
        a->bad = cli_bad_call(a->call, "'%s' cannot be '%s'; give a number", a->name, a->value);
}

bool stage_set_by_hand(stage *s, const cli_call *call, const char *text) {
    const kwit_behaviour *behaviour = s->behaviour;
    const char *equals = strchr(text, '=');
    if (!equals)
        return !cli_bad_call(call, "--set takes NAME=VALUE, not '%s'", text);
    assignment a = {.stage = s, .call = call, .value = equals + 1};
    kwit_format(a.name, sizeof a.name, "%.*s", (int)(equals - text), text);
    for (int32_t i = 0; i < behaviour->feed_count; i++) {
        if (strcmp(behaviour->inputs[behaviour->feeds[i].input].about.name, a.name) == 0)
            set_input(&a, (stage_input){&behaviour->feeds[i], -1, 0});
    }
    for (int32_t l = 0; l < behaviour->list_count; l++)
        set_in_list(&a, l);
    if (!a.found)
        set_param(&a);
    if (a.found)
        return !a.bad;
    const char *nearest = behaviour->input_count == 0
                              ? NULL
                              : kwit_suggest(a.name, &behaviour->inputs->about.name,
                                             (size_t)behaviour->input_count, sizeof *behaviour->inputs);
    if (nearest)
        return !cli_bad_call(call, "the behaviour reads no '%s'; did you mean '%s'?", a.name, nearest);
    return !cli_bad_call(
        call,
        "the behaviour has no input or parameter '%s'; without --set, the tree shows those that it reads",
        a.name);
}
