/* kartwit export: a dump's decisions as CSV, one to a row. */
#include "base/names.h"
#include "base/number.h"
#include "cli/replay/dump_reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_COLUMNS = 16384, /* a spreadsheet's */
    NAME_BYTES = 512,
};

/* The members of a racing record that become columns. */
static const struct {
    const char *section, *keys[10];
} RACING[] = {
    {"pose", {"x", "y", "z", "heading", "speed", "distance", "lap", "place"}},
    {"controls", {"steer", "throttle", "brake", "reverse", "drift", "use", "hold", "warp", "power"}},
    {"steering", {"speed", "lane", "wish"}},
};

/* A dump may hold several behaviours, so columns are matched by name. `walk` visits a behaviour's cells in a
 * fixed order. A first pass records the column of each visit, and the second uses that to fill rows without
 * any lookup. */
typedef struct sheet {
    kwit_arena arena;
    kwit_names by_name;
    const char *names[MOST_COLUMNS];
    const cJSON *row[MOST_COLUMNS];
    int32_t column_count;
    int32_t **columns; /* by behaviour */
    int32_t found[MOST_COLUMNS];
    const int32_t *known; /* the current behaviour's columns; NULL during the first pass */
    int32_t visited;
    const dump_reader *words; /* the first pass, which has read them all */
    bool full;
    bool spreadsheet;
} sheet;

/* Every name starts with a word of ours, so none can be taken for a formula. */
static KWIT_PRINTF(3) void cell(sheet *s, const cJSON *value, const char *format, ...) {
    if (s->known) {
        s->row[s->known[s->visited++]] = value;
        return;
    }
    char name[NAME_BYTES];
    va_list arguments;
    va_start(arguments, format);
    size_t length = kwit_vformat(name, sizeof name, format, arguments);
    va_end(arguments);
    int32_t column = kwit_names_find(&s->by_name, name, length);
    s->full = s->full || s->visited == MOST_COLUMNS || (column < 0 && s->column_count == MOST_COLUMNS);
    if (!s->full && column < 0) {
        column = s->column_count++;
        s->names[column] = kwit_arena_text(&s->arena, name, length);
        s->full = !s->names[column] || !kwit_names_set(&s->by_name, &s->arena, s->names[column], column);
    }
    if (!s->full)
        s->found[s->visited++] = column;
}

static const cJSON *first_child(const cJSON *array) {
    return array ? array->child : NULL;
}

/* Returns the value at a cursor, and moves the cursor on. Past the end it returns NULL. */
static const cJSON *take_next(const cJSON **cursor) {
    const cJSON *value = *cursor;
    *cursor = value ? value->next : NULL;
    return value;
}

/* A category's word, if the dump has one for the value. Otherwise the value itself. */
static const cJSON *in_words(const sheet *s, const cJSON *input, const cJSON *value) {
    for (const cJSON *pair = json_first(input, "categories"); cJSON_IsNumber(value) && pair;
         pair = pair->next) {
        const cJSON *number = pair->child;
        if (cJSON_IsNumber(number) && number->valuedouble == value->valuedouble &&
            cJSON_IsString(number->next))
            return number->next;
    }
    bool is_category = cJSON_IsNumber(value) && json_get(input, "categories");
    const cJSON *word = is_category ? dump_reader_word(s->words, value->valuedouble) : NULL;
    return word ? word : value;
}

/* The first `skip` bytes of each name, which are its family's, are left out. */
static void walk_named(sheet *s, const char *prefix, size_t skip, const cJSON *names, const cJSON *values) {
    for (; names; names = names->next) {
        const char *name = s->known ? "" : json_text(names, "name");
        cell(s, in_words(s, names, take_next(&values)), "%s.%s", prefix,
             strlen(name) > skip ? name + skip : name);
    }
}

static void walk_channels(sheet *s, const cJSON *behaviour, const cJSON *decision) {
    const cJSON *winners = json_first(decision, "winners"), *targets = json_first(decision, "targets");
    const cJSON *why = json_first(decision, "why");
    for (const cJSON *channel = json_first(behaviour, "channels"); channel; channel = channel->next) {
        const cJSON *winner = take_next(&winners);
        const cJSON *action = NULL;
        if (cJSON_IsNumber(winner))
            action = cJSON_GetArrayItem(json_get(behaviour, "actions"), winner->valueint);
        const char *name = json_text(channel, "name");
        cell(s, json_get(action, "name"), "winner.%s", name);
        cell(s, take_next(&targets), "target.%s", name);
        cell(s, take_next(&why), "why.%s", name);
    }
}

static void walk_lists(sheet *s, const cJSON *behaviour, const cJSON *decision) {
    const cJSON *lists = json_first(decision, "lists");
    for (const cJSON *list = json_first(behaviour, "lists"); list; list = list->next) {
        const cJSON *targets = take_next(&lists), *inputs = json_first(list, "inputs");
        targets = first_child(targets);
        size_t family = s->known ? 0 : strlen(json_text(list, "family")) + 1;
        for (int place = 0; inputs && place < json_number(list, "most") && !s->full; place++) {
            const cJSON *values = first_child(take_next(&targets));
            char prefix[NAME_BYTES] = "";
            if (!s->known)
                kwit_format(prefix, sizeof prefix, "list.%s[%d]", json_text(list, "name"), place);
            cell(s, take_next(&values), "%s.id", prefix);
            walk_named(s, prefix, family, inputs, values);
        }
    }
}

/* `decision` is NULL while the columns are being found. */
static void walk(sheet *s, const cJSON *behaviour, const cJSON *decision, bool racing) {
    s->visited = 0;
    cell(s, json_get(decision, "t"), "time");
    cell(s, json_get(decision, "agent"), "agent");
    cell(s, json_get(behaviour, "name"), "behaviour");
    walk_channels(s, behaviour, decision);
    for (size_t i = 0; racing && i < KWIT_COUNT(RACING); i++) {
        const cJSON *section = json_get(decision, RACING[i].section);
        for (const char *const *key = RACING[i].keys; *key; key++)
            cell(s, json_get(section, *key), "%s.%s", RACING[i].section, *key);
    }
    walk_named(s, "score", 0, json_first(behaviour, "actions"), json_first(decision, "scores"));
    walk_named(s, "input", 0, json_first(behaviour, "inputs"), json_first(decision, "inputs"));
    walk_lists(s, behaviour, decision);
}

/* A spreadsheet runs a cell that starts like a formula, quoted or not, unless an apostrophe comes first. */
static void write_text(const char *text, FILE *file) {
    char first = text[strspn(text, " \t\r\n")];
    fputs(first && strchr("=+-@", first) ? "\"'" : "\"", file);
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', file);
        fputc(*text, file);
    }
    fputc('"', file);
}

static void write_value(const cJSON *value, FILE *file) {
    char number[KWIT_NUMBER_TEXT];
    if (cJSON_IsNumber(value) && isfinite(value->valuedouble))
        (void)fwrite(number, 1, kwit_print_double(number, value->valuedouble), file);
    else if (cJSON_IsString(value))
        write_text(value->valuestring, file);
    else if (cJSON_IsBool(value))
        fputc(cJSON_IsTrue(value) ? '1' : '0', file);
}

/* A first pass, since a behaviour that was loaded late in a race may bring new columns. */
static bool find_columns(sheet *s, dump_reader *reader) {
    reader->only_descriptions = true;
    while (dump_reader_next(reader))
        continue;
    s->columns = kwit_arena_take(&s->arena, (size_t)reader->behaviour_count, sizeof *s->columns);
    for (int32_t b = 0; s->columns && !s->full && b < reader->behaviour_count; b++) {
        walk(s, reader->behaviours[b], NULL, json_get(reader->header, "track") != NULL);
        s->columns[b] = kwit_arena_take(&s->arena, (size_t)s->visited, sizeof *s->found);
        s->full = s->full || !s->columns[b];
        if (!s->full)
            memcpy(s->columns[b], s->found, (size_t)s->visited * sizeof *s->found);
    }
    if (!s->columns || s->full)
        cli_failed("%s needs more than %d columns; pick what you need with jq instead", reader->path,
                   MOST_COLUMNS);
    return s->columns && !s->full && !reader->failed;
}

static void end_cell(const sheet *s, int32_t column, FILE *file) {
    if (column + 1 < s->column_count)
        fputc(',', file);
    else
        fputs(s->spreadsheet ? "\r\n" : "\n", file);
}

static bool write_rows(sheet *s, dump_reader *reader, int32_t behaviour_count, FILE *file) {
    if (s->spreadsheet)
        fputs("\xef\xbb\xbf", file); /* without a BOM, Excel takes UTF-8 for the system's code page */
    for (int32_t c = 0; c < s->column_count; c++) {
        write_text(s->names[c], file);
        end_cell(s, c, file);
    }
    for (const cJSON *line; !ferror(file) && (line = dump_reader_next(reader));) {
        if (!dump_line_is(line, "decision") ||
            (reader->only_agent >= 0 && json_number(line, "agent") != (double)reader->only_agent))
            continue;
        int32_t b = dump_reader_behaviour(reader, line);
        if (b >= behaviour_count)
            break; /* a game is still writing the dump */
        memset((void *)s->row, 0, (size_t)s->column_count * sizeof *s->row);
        s->known = s->columns[b];
        walk(s, reader->behaviours[b], line, json_get(reader->header, "track") != NULL);
        for (int32_t c = 0; c < s->column_count; c++) {
            write_value(s->row[c], file);
            end_cell(s, c, file);
        }
    }
    return !reader->failed;
}

static int run(const cli_call *call) {
    const char *path = call->operands[0], *to = cli_text(call, "-o", NULL);
    int64_t agent = -1;
    if (!cli_integer(call, "--racer", 0, UINT32_MAX, &agent))
        return CLI_BAD_CALL;
    if (strcmp(path, "-") == 0)
        return cli_bad_call(call, "the dump is read twice, so it cannot be standard input; name a file");
    sheet *s = calloc(1, sizeof *s);
    if (!s)
        return cli_failed("out of memory");
    s->spreadsheet = cli_flag(call, "--spreadsheet");
    s->arena = kwit_arena_make(&call->host);
    dump_reader first, second = {0};
    s->words = &first;
    cli_output output = {0};
    bool done = dump_reader_open(&first, path) && find_columns(s, &first) &&
                dump_reader_open(&second, path) && cli_output_open(&output, to);
    second.only_agent = agent;
    done = cli_output_close(&output, done && write_rows(s, &second, first.behaviour_count, output.file));
    dump_reader_close(&first);
    dump_reader_close(&second);
    kwit_arena_free(&s->arena);
    free(s);
    return done ? CLI_OK : CLI_FAILED;
}

static const cli_option OPTIONS[] = {
    {"-o", "FILE.csv", "Where to write (default: standard output)"},
    {"--racer", "ID", "Export only this racer or agent"},
    {"--spreadsheet", NULL,
     "End rows with CRLF as in RFC 4180, and start with a BOM so that Excel keeps accents"},
    {0},
};

const cli_command cli_export_command = {
    .name = "export",
    .operands = "DUMP",
    .least = 1,
    .most = 1,
    .summary = "Write a dump's decisions as CSV, for a spreadsheet",
    .details =
        "A row holds one decision: its winners, the pose and the controls, every action's score, and every\n"
        "input. Categories are written as words. Text that a spreadsheet would run as a formula gets an\n"
        "apostrophe in front.\n\n"
        "Example:\n"
        "  kartwit export race.jsonl --racer 3 -o racer3.csv\n",
    .options = OPTIONS,
    .run = run,
};
