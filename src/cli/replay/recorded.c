/* Fills a sandbox from a dump: first with a recorded behaviour, and then with the state before one decision.
 */
#include "cli/replay/sandbox.h"

#include "race/vocabulary.h"
#include "utility/run/row_map.h"
#include "utility/run/select.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

/* ---- The behaviour ---- */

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

static bool open_map(sandbox *s, sandbox_map *map, const cJSON *values) {
    map->count = cJSON_GetArraySize(values);
    map->rows = kwit_arena_take(&s->maps, (size_t)map->count, sizeof *map->rows);
    return map->rows != NULL;
}

static bool map_inputs(sandbox *s, sandbox_map *map, const cJSON *owner, const kwit_feed *feeds,
                       int32_t count) {
    if (!open_map(s, map, json_get(owner, "inputs")))
        return false;
    int32_t *row = map->rows;
    for (const cJSON *input = json_first(owner, "inputs"); input; input = input->next, row++) {
        int32_t index = kwit_behaviour_find(s->behaviour, KWIT_PART_INPUT, json_text(input, "name"));
        *row = -1;
        for (int32_t i = 0; i < count; i++)
            if (feeds[i].input == index)
                *row = feeds[i].row;
    }
    return true;
}

/* Actions, channels, steps and parameters come from the dump's own files, so their indices are still right.
 * Rows, lists and built-in inputs belong to the library, which may have changed, so they are found by name.
 */
static bool map_record(sandbox *s, const cJSON *recorded) {
    const kwit_behaviour *b = s->behaviour;
    s->maps = kwit_arena_make(&s->group.host);
    s->list_count = cJSON_GetArraySize(json_get(recorded, "lists"));
    sandbox_map *map = s->lists = kwit_arena_take(&s->maps, (size_t)s->list_count, sizeof *s->lists);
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

bool sandbox_load_recorded(sandbox *s, dump_reader *reader, int32_t behaviour) {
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
    /* The loader asks read_recorded for paths with ".." resolved. */
    for (int32_t i = 0; i < count; i++)
        layers[i].path = kwit_loader_path(&loader, layers[i].path, NULL);
    bool racing = cJSON_IsTrue(json_get(recorded, "racing"));
    kwit_vocabulary vocabulary = kwit_racing_vocabulary();
    *s = (sandbox){.behaviour = kwit_behaviour_build(&loader, racing ? &vocabulary : NULL, layers, count)};
    (void)kwit_loader_end(&loader);
    const char *release = json_text(reader->header, "library");
    if (!s->behaviour)
        return dump_reader_fail(reader,
                                "its behaviour does not load (%s:%d: %s); use release %s, which wrote it",
                                error.file, error.line, error.message, release);
    if (!sandbox_set_up(s, reader->seed))
        return false;
    return map_record(s, recorded) || cli_error("out of memory");
}

/* ---- A decision ---- */

static kwit_cell cell_of(const cJSON *value, uint32_t unset) {
    if (!cJSON_IsNumber(value))
        return (kwit_cell){.u = cJSON_IsString(value) ? KWIT_NAN_BITS : unset};
    double number = value->valuedouble;
    /* The largest float's shortest decimal lies a little above it. */
    if (fabs(number) > FLT_MAX)
        number = copysign(fabs(number) < 1.01 * FLT_MAX ? FLT_MAX : INFINITY, number);
    return (kwit_cell){.f = (float)number};
}

static void read_feeds(sandbox *s, const sandbox_map *map, int32_t offset, const cJSON *value) {
    for (int32_t i = 0; i < map->count && value; i++, value = value->next) {
        int32_t row = map->rows[i] + offset;
        if (map->rows[i] >= 0)
            s->before[row] = cell_of(value, s->behaviour->rows[row].initial);
    }
}

static void read_list(sandbox *s, const sandbox_map *map, const cJSON *target) {
    const kwit_list *list = &s->behaviour->lists[map->list];
    for (int32_t place = 0; target && place < list->about.most; target = target->next) {
        s->before[list->id_row + place * list->stride].u = (uint32_t)target->child->valuedouble;
        read_feeds(s, map, place * list->stride, target->child->next);
        s->before[list->count_row].i = ++place;
    }
}

static void read_lists(sandbox *s, const cJSON *targets) {
    for (int32_t l = 0; l < s->list_count && targets; l++, targets = targets->next) {
        if (s->lists[l].list >= 0)
            read_list(s, &s->lists[l], targets->child);
    }
}

static bool read_run(sandbox *s, const cJSON *run) {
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

bool sandbox_read_decision(sandbox *s, dump_reader *reader, const cJSON *decision) {
    const kwit_behaviour *behaviour = s->behaviour;
    for (int32_t row = 0; row < behaviour->row_count; row++)
        s->before[row].u = behaviour->rows[row].initial;
    bool ok = cJSON_IsArray(json_get(decision, "state"));
    for (const cJSON *run = json_first(decision, "state"); ok && run; run = run->next)
        ok = run->child && read_run(s, run);
    s->before[KWIT_ROW_ID].u = (uint32_t)json_number(decision, "agent");
    s->before[KWIT_ROW_LIVE].i = 1;
    s->before[KWIT_ROW_DUE] = cell_of(json_get(decision, "dt"), 0);
    const cJSON *param = json_first(decision, "params");
    for (int32_t i = 0; i < behaviour->param_count && param; i++, param = param->next) {
        s->before[KWIT_ROW_PARAMS + i] = cell_of(param, KWIT_NAN_BITS);
        ok = ok && isfinite(s->before[KWIT_ROW_PARAMS + i].f);
    }
    read_feeds(s, &s->inputs, 0, json_first(decision, "inputs"));
    read_lists(s, json_first(decision, "lists"));
    float dt = s->before[KWIT_ROW_DUE].f;
    return (ok && dt > 0 && dt <= KWIT_LONGEST_TIME && kwit_cells_valid(behaviour, s->before, 1)) ||
           dump_reader_fail(reader, "the decision's 'state' or 'dt' is missing or damaged; keep whole lines "
                                    "when filtering a dump");
}
