#include "cli/replay/stage.h"

#include "sense/sense.h"
#include "utility/run/row_map.h"
#include "utility/run/select.h"

#include <float.h>
#include <kartwit/race.h>
#include <stdlib.h>
#include <string.h>

static bool set_up(stage *s, uint64_t seed) {
    s->group = kwit_group_make(s->behaviour, seed, NULL);
    s->before = calloc((size_t)s->behaviour->row_count, sizeof *s->before);
    if (!s->before || kwit_group_add(&s->group, 0) < 0)
        return !cli_failed("out of memory");
    s->blackboard = kwit_group_blackboard(&s->group, 0);
    kwit_blackboard_save(s->blackboard, s->before);
    return true;
}

bool stage_load(stage *s, const char *path, bool racing, uint64_t seed, const kwit_host *host) {
    *s = (stage){.behaviour =
                     racing ? kwit_racing_load(path, host, NULL) : kwit_behaviour_load(path, host, NULL)};
    return s->behaviour && set_up(s, seed);
}

/* Serves `extends` from the dump alone, never from the disk. */
static bool read_recorded(void *user, const char *path, kwit_bytes *content) {
    for (const kwit_layer *layer = user; layer->path; layer++) {
        if (strcmp(layer->path, path) == 0) {
            *content = (kwit_bytes){layer->data, layer->length};
            return true;
        }
    }
    return false;
}

static bool open_map(stage *s, stage_map *map, const cJSON *values) {
    map->count = cJSON_GetArraySize(values);
    map->rows = kwit_arena_take(&s->maps, (size_t)map->count, sizeof *map->rows);
    return map->rows != NULL;
}

static bool map_inputs(stage *s, stage_map *map, const cJSON *owner, const kwit_feed *feeds, int32_t count) {
    if (!open_map(s, map, json_get(owner, "inputs")))
        return false;
    int32_t *row = map->rows;
    for (const cJSON *input = json_first(owner, "inputs"); input; input = input->next, row++) {
        int32_t index = kwit_behaviour_find(s->behaviour, KWIT_PART_INPUT, json_text(input, "name"));
        *row = -1;
        for (int32_t i = 0; i < count; i++)
            *row = feeds[i].input == index ? feeds[i].row : *row;
    }
    return true;
}

/* Actions, channels, steps and parameters come from the dump's own files, so their numbers hold. Rows, lists
 * and built-in inputs are the library's, and are found by name. */
static bool map_record(stage *s, const cJSON *recorded) {
    const kwit_behaviour *b = s->behaviour;
    s->maps = kwit_arena_make(&s->group.host);
    s->list_count = cJSON_GetArraySize(json_get(recorded, "lists"));
    stage_map *map = s->lists = kwit_arena_take(&s->maps, (size_t)s->list_count, sizeof *s->lists);
    if (!map || !open_map(s, &s->state, json_get(recorded, "rows")) ||
        !map_inputs(s, &s->inputs, recorded, b->feeds, b->feed_count))
        return false;
    int32_t *row = s->state.rows;
    for (const cJSON *key = json_first(recorded, "rows"); key; key = key->next)
        *row++ = cJSON_IsString(key) ? kwit_behaviour_row(b, strtoull(key->valuestring, NULL, 10)) : -1;
    for (const cJSON *list = json_first(recorded, "lists"); list; list = list->next, map++) {
        int32_t index = kwit_behaviour_find(b, KWIT_PART_TARGETS, json_text(list, "name"));
        map->list = index >= 0 && b->lists[index].used ? index : -1;
        if (map->list >= 0 && !map_inputs(s, map, list, b->lists[index].feeds, b->lists[index].feed_count))
            return false;
    }
    return true;
}

bool stage_recall(stage *s, dump_reader *reader, int32_t behaviour) {
    const cJSON *recorded = reader->behaviours[behaviour];
    kwit_layer layers[KWIT_MOST_LAYERS + 1] = {{0}};
    kwit_builtin builtins[KWIT_MOST_LAYERS + 1] = {{0}};
    int32_t count = 0, builtin_count = 0;
    for (const cJSON *file = json_first(recorded, "files"); file && count < KWIT_MOST_LAYERS;
         file = file->next) {
        const char *path = json_text(file, "path"), *text = json_text(file, "text"),
                   *slash = strchr(path, '/');
        layers[count++] = (kwit_layer){path, text, strlen(text)};
        if (*path == '<' && slash)
            builtins[builtin_count++] = (kwit_builtin){slash + 1, text, strlen(text)};
    }
    kwit_host host = kwit_host_default();
    host.user = layers;
    host.read_file = read_recorded;
    kwit_error error;
    kwit_loader loader = kwit_loader_begin(&host, &error);
    loader.builtins = builtins;
    bool racing = cJSON_IsTrue(json_get(recorded, "racing"));
    *s = (stage){.behaviour =
                     kwit_behaviour_build(&loader, racing ? kwit_racing_vocabulary() : NULL, layers, count)};
    (void)kwit_loader_end(&loader);
    const char *release = json_text(reader->header, "library");
    if (!s->behaviour)
        return dump_reader_fail(reader,
                                "its behaviour does not load (%s:%d: %s); use release %s, which wrote it",
                                error.file, error.line, error.message, release);
    return set_up(s, reader->seed) && (map_record(s, recorded) || !cli_failed("out of memory"));
}

void stage_close(stage *s) {
    if (s->group.behaviour)
        kwit_group_free(&s->group);
    kwit_behaviour_destroy(s->behaviour);
    kwit_arena_free(&s->maps);
    free(s->before);
    *s = (stage){0};
}

/* ---- From a record ---- */

static kwit_cell cell_of(const cJSON *value, uint32_t unset) {
    if (!cJSON_IsNumber(value))
        return (kwit_cell){.u = cJSON_IsString(value) ? KWIT_NAN_BITS : unset};
    double number = value->valuedouble;
    /* The largest float's shortest decimal lies a little above it. */
    if (fabs(number) > FLT_MAX)
        number = copysign(fabs(number) < 1.01 * FLT_MAX ? FLT_MAX : INFINITY, number);
    return (kwit_cell){.f = (float)number};
}

static void read_feeds(stage *s, const stage_map *map, int32_t offset, const cJSON *value) {
    for (int32_t i = 0; i < map->count && value; i++, value = value->next) {
        int32_t row = map->rows[i] + offset;
        if (map->rows[i] >= 0)
            s->before[row] = cell_of(value, s->behaviour->rows[row].initial);
    }
}

static void read_list(stage *s, const stage_map *map, const cJSON *target) {
    const kwit_list *list = &s->behaviour->lists[map->list];
    for (int32_t place = 0; target && place < list->about.most; target = target->next) {
        s->before[list->id_row + place * list->stride].u = (uint32_t)target->child->valuedouble;
        read_feeds(s, map, place * list->stride, target->child->next);
        s->before[list->count_row].i = ++place;
    }
}

static void read_lists(stage *s, const cJSON *targets) {
    for (int32_t l = 0; l < s->list_count && targets; l++, targets = targets->next) {
        if (s->lists[l].list >= 0)
            read_list(s, &s->lists[l], targets->child);
    }
}

static bool read_run(stage *s, const cJSON *run) {
    double first = cJSON_GetNumberValue(run->child);
    if (!(first >= 0 && first + cJSON_GetArraySize(run) - 1 <= s->state.count))
        return false;
    const int32_t *rows = s->state.rows + (int32_t)first;
    for (const cJSON *value = run->child->next; value; value = value->next) {
        int32_t row = *rows++;
        if (row < 0)
            continue;
        double whole = cJSON_GetNumberValue(value);
        if (s->behaviour->rows[row].is_float)
            s->before[row] = cell_of(value, KWIT_UNSET_BITS);
        else if (whole >= INT32_MIN && whole <= INT32_MAX)
            s->before[row].i = (int32_t)whole;
        else
            return false;
    }
    return true;
}

bool stage_read(stage *s, dump_reader *reader, const cJSON *decision) {
    const kwit_behaviour *behaviour = s->behaviour;
    for (int32_t row = 0; row < behaviour->row_count; row++)
        s->before[row].u = behaviour->rows[row].initial;
    bool sound = cJSON_IsArray(json_get(decision, "state"));
    for (const cJSON *run = json_first(decision, "state"); sound && run; run = run->next)
        sound = run->child && read_run(s, run);
    s->before[KWIT_ROW_ID].u = (uint32_t)json_number(decision, "agent");
    s->before[KWIT_ROW_LIVE].i = 1;
    s->before[KWIT_ROW_DUE] = cell_of(json_get(decision, "dt"), 0);
    const cJSON *param = json_first(decision, "params");
    for (int32_t i = 0; i < behaviour->param_count && param; i++, param = param->next) {
        s->before[KWIT_ROW_PARAMS + i] = cell_of(param, KWIT_NAN_BITS);
        sound = sound && isfinite(s->before[KWIT_ROW_PARAMS + i].f);
    }
    read_feeds(s, &s->inputs, 0, json_first(decision, "inputs"));
    read_lists(s, json_first(decision, "lists"));
    float dt = s->before[KWIT_ROW_DUE].f;
    return (sound && dt > 0 && dt <= KWIT_LONGEST_TIME && kwit_cells_valid(behaviour, s->before, 1)) ||
           dump_reader_fail(reader, "the decision's 'state' or 'dt' is missing or damaged; keep whole lines "
                                    "when filtering a dump");
}

/* ---- Deciding ---- */

void stage_inherit(stage *heir, const stage *from) {
    for (int32_t row = KWIT_ROW_DUE; row < heir->behaviour->row_count; row++)
        kwit_blackboard_unset(heir->blackboard, row);
    kwit_blackboard_cell(heir->blackboard, KWIT_ROW_ID)->u = from->before[KWIT_ROW_ID].u;
    kwit_blackboard_restore(from->blackboard, from->before);
    kwit_blackboard_inherit(heir->blackboard, from->blackboard);
    kwit_blackboard_save(heir->blackboard, heir->before);
}

void stage_decide(stage *s) {
    kwit_blackboard_restore(s->blackboard, s->before);
    kwit_group_decide(&s->group, 0, 1);
    kwit_group_commit(&s->group, 0);
}

void stage_hold(stage *s, stage_input input, float value) {
    const kwit_behaviour *behaviour = s->behaviour;
    int32_t offset = kwit_place_offset(behaviour, input.list, input.place);
    s->before[input.feed->row + offset].f = value;
    for (const kwit_signal *signal = behaviour->signals;
         signal < behaviour->signals + behaviour->signal_count; signal++) {
        if (signal->kind != KWIT_SIGNAL_FILTER || signal->from_row != input.feed->row)
            continue;
        /* A target's filters stay at the place that it had last time, until the decision moves them. */
        if (input.list >= 0) {
            kwit_blackboard_restore(s->blackboard, s->before);
            kwit_blackboard_follow_targets(s->blackboard, input.list);
            kwit_blackboard_save(s->blackboard, s->before);
        }
        s->before[signal->row + offset].f = value;
        if (signal->queue_row >= 0) {
            s->before[signal->queue_row + offset].f = value;
            s->before[signal->queue_row + offset + 1].i = 0;
        }
    }
}

/* ---- Names ---- */

static bool has_feed(const kwit_behaviour *behaviour, const kwit_feed *feeds, int32_t count,
                     const char *name) {
    for (int32_t i = 0; i < count; i++) {
        if (strcmp(behaviour->inputs[feeds[i].input].about.name, name) == 0)
            return true;
    }
    return false;
}

static KWIT_PRINTF(1) bool warn(const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)kwit_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    fputs("kartwit: warning: ", stderr);
    dump_print_text(text, stderr);
    fputc('\n', stderr);
    return true;
}

bool stage_warn_of_missing(const stage *fresh, const stage *recorded) {
    const kwit_behaviour *now = fresh->behaviour, *then = recorded->behaviour;
    bool missing = false;
    for (int32_t i = 0; i < now->feed_count; i++) {
        const char *name = now->inputs[now->feeds[i].input].about.name;
        if (!has_feed(then, then->feeds, then->feed_count, name))
            missing = warn("the dump lacks the input '%s', so it is unset; record a race with this behaviour",
                           name);
    }
    for (const kwit_list *list = now->lists; list < now->lists + now->list_count; list++) {
        int32_t found = kwit_behaviour_find(then, KWIT_PART_TARGETS, list->about.name);
        const kwit_list *old = found >= 0 && then->lists[found].used ? &then->lists[found] : NULL;
        if (list->used && !old)
            missing =
                warn("the dump lacks the targets '%s', so there are none; record a race with this behaviour",
                     list->about.name);
        for (int32_t i = 0; list->used && i < list->feed_count; i++) {
            const char *name = now->inputs[list->feeds[i].input].about.name;
            if (!old || !has_feed(then, old->feeds, old->feed_count, name))
                missing = warn("the dump lacks the input '%s' of '%s', so it is unset; record a race with "
                               "this behaviour",
                               name, list->about.name);
        }
    }
    return missing;
}

const char *stage_choice_name(const kwit_behaviour *behaviour, int32_t action, uint32_t target, char *out,
                              size_t size) {
    const kwit_action *about = action < 0 ? NULL : &behaviour->actions[action];
    if (about && about->list >= 0 && target != KWIT_NO_TARGET)
        kwit_format(out, size, "%s (%s %u)", about->name, behaviour->lists[about->list].about.family, target);
    else
        kwit_format(out, size, "%s", about ? about->name : "nothing");
    return out;
}
