/* kartwit health: what the library found wrong with each racer in a dump. */
#include "base/names.h"
#include "cli/replay/dump_reader.h"
#include "text/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    COLUMNS = 100,
    INDENT = 4,
    ID_BYTES = 16,
};

typedef struct racer_report {
    int64_t id;
    const char *name;
    cJSON *line; /* its latest line of type "health"; NULL for a player */
} racer_report;

typedef struct reports {
    kwit_arena arena;
    kwit_names by_id;
    racer_report *racers;
    int32_t count, capacity;
    int64_t only_id; /* -1 for all */
    double until;    /* s */
} reports;

/* NULL if memory runs out. */
static racer_report *racer_for(reports *all, int64_t id) {
    char key[ID_BYTES];
    size_t length = kwit_format(key, sizeof key, "%" PRId64, id);
    int32_t index = kwit_names_find(&all->by_id, key, length);
    if (index >= 0)
        return &all->racers[index];
    if (all->count == all->capacity) {
        racer_report *larger = realloc(all->racers, (2 * (size_t)all->capacity + 8) * sizeof *larger);
        if (!larger)
            return NULL;
        all->racers = larger;
        all->capacity = 2 * all->capacity + 8;
    }
    const char *kept = kwit_arena_text(&all->arena, key, length);
    if (!kept || !kwit_names_set(&all->by_id, &all->arena, kept, all->count))
        return NULL;
    all->racers[all->count] = (racer_report){.id = id, .name = ""};
    return &all->racers[all->count++];
}

static bool is_wanted(const reports *all, double id) {
    return id >= 0 && id <= UINT32_MAX && (all->only_id < 0 || id == (double)all->only_id);
}

static bool take_name(reports *all, const cJSON *agent) {
    if (!is_wanted(all, json_number(agent, "id")))
        return true;
    racer_report *racer = racer_for(all, (int64_t)json_number(agent, "id"));
    const char *name = json_text(agent, "name");
    const char *kept = kwit_arena_text(&all->arena, name, strlen(name));
    if (!racer || !kept)
        return cli_error("out of memory");
    racer->name = kept;
    return true;
}

static bool take_report(reports *all, dump_reader *reader, const cJSON *line) {
    if (!is_wanted(all, json_number(line, "agent")) || json_number(line, "t") > all->until)
        return true;
    racer_report *racer = racer_for(all, (int64_t)json_number(line, "agent"));
    if (!racer)
        return cli_error("out of memory");
    cJSON_Delete(racer->line);
    racer->line = dump_reader_take(reader);
    return true;
}

static int compare_ids(const void *a, const void *b) {
    int64_t first = ((const racer_report *)a)->id, second = ((const racer_report *)b)->id;
    return (first > second) - (first < second);
}

/* Leaves only the racers that have a report, in id order. */
static bool read_reports(reports *all, dump_reader *reader) {
    bool good = true;
    reader->skips_decisions = true;
    for (const cJSON *agent = json_first(reader->header, "agents"); agent && good; agent = agent->next)
        good = take_name(all, agent);
    for (const cJSON *line; good && (line = dump_reader_next(reader));) {
        if (dump_line_is(line, "agent"))
            good = take_name(all, line);
        else if (dump_line_is(line, "health"))
            good = take_report(all, reader, line);
    }
    int32_t kept = 0;
    for (int32_t i = 0; i < all->count; i++) {
        if (all->racers[i].line)
            all->racers[kept++] = all->racers[i];
    }
    all->count = kept;
    if (kept > 0)
        qsort(all->racers, (size_t)kept, sizeof *all->racers, compare_ids);
    return good && !reader->failed;
}

/* ---- As text ---- */

/* Breaks lines between words. The text is cut up in place. */
static void print_paragraph(const char *opening, char *text) {
    int column = printf("%*s%s", INDENT, "", opening);
    for (char *word = text; word;) {
        char *space = strchr(word, ' ');
        if (space)
            *space = '\0';
        if (word > text && (size_t)column + 1 + strlen(word) > COLUMNS)
            column = printf("\n%*s", INDENT, "") - 1;
        else if (word > text)
            column += printf(" ");
        column += cli_print_text(word, stdout);
        word = space ? space + 1 : NULL;
    }
    putchar('\n');
}

static void print_racer(const racer_report *racer) {
    printf("Racer %" PRId64, racer->id);
    if (*racer->name) {
        fputs(", ", stdout);
        cli_print_text(racer->name, stdout);
    }
    const cJSON *finding = json_first(racer->line, "findings");
    printf(", at %.1f s:%s\n", json_number(racer->line, "t"), finding ? "" : " nothing looks wrong");
    for (; finding; finding = finding->next) {
        fputs("  ", stdout);
        cli_print_text(json_text(finding, "id"), stdout);
        putchar('\n');
        print_paragraph("", cJSON_GetStringValue(json_get(finding, "text")));
        /* Several corners or walls in a row have one remedy. */
        if (strcmp(json_text(finding, "advice"), json_text(finding->next, "advice")) == 0)
            continue;
        print_paragraph("What to do: ", cJSON_GetStringValue(json_get(finding, "advice")));
        putchar('\n');
    }
}

/* ---- As JSON ---- */

static void write_finding(kwit_json *json, const cJSON *finding) {
    static const char *const TEXTS[] = {"id", "text", "advice"};
    static const char *const NUMBERS[] = {"measured", "expected", "x", "y", "z", "distance"};
    kwit_json_object(json, NULL);
    for (size_t i = 0; i < KWIT_COUNT(TEXTS); i++)
        kwit_json_text(json, TEXTS[i], json_text(finding, TEXTS[i]));
    for (size_t i = 0; i < KWIT_COUNT(NUMBERS); i++) {
        if (json_get(finding, NUMBERS[i]))
            kwit_json_double(json, NUMBERS[i], json_number(finding, NUMBERS[i]));
    }
    kwit_json_object_end(json);
}

static void write_json(const reports *all) {
    kwit_json json;
    kwit_json_begin(&json, cli_sink(stdout));
    kwit_json_object(&json, NULL);
    kwit_json_array(&json, "racers");
    for (const racer_report *racer = all->racers; racer && racer < all->racers + all->count; racer++) {
        kwit_json_object(&json, NULL);
        kwit_json_integer(&json, "id", racer->id);
        kwit_json_text(&json, "name", racer->name);
        kwit_json_double(&json, "time_s", json_number(racer->line, "t"));
        kwit_json_array(&json, "findings");
        for (const cJSON *finding = json_first(racer->line, "findings"); finding; finding = finding->next)
            write_finding(&json, finding);
        kwit_json_array_end(&json);
        kwit_json_object_end(&json);
    }
    kwit_json_array_end(&json);
    kwit_json_object_end(&json);
    (void)kwit_json_end_line(&json);
}

static void print_reports(const reports *all, const cli_call *call) {
    if (cli_flag(call, "--json")) {
        write_json(all);
        return;
    }
    for (int32_t i = 0; i < all->count; i++)
        print_racer(&all->racers[i]);
    if (all->count == 0)
        puts("The dump holds no health report. It has one for each racer that the library drove, if kartwit "
             "1.1.0\n"
             "or later recorded it.");
}

static int run(const cli_call *call) {
    reports all = {.arena = kwit_arena_make(&call->host), .only_id = -1, .until = INFINITY};
    if (!cli_integer(call, "--racer", 0, UINT32_MAX, &all.only_id) ||
        !cli_number(call, "--time", 0, 1e9, &all.until))
        return CLI_BAD_CALL;
    dump_reader reader;
    bool good = dump_reader_open(&reader, call->operands[0]) && read_reports(&all, &reader);
    if (good && all.count == 0 && all.only_id >= 0)
        good =
            cli_error("%s holds no health report of racer %" PRId64 "; leave out --racer to see whose it has",
                      reader.path, all.only_id);
    if (good)
        print_reports(&all, call);
    for (int32_t i = 0; i < all.count; i++)
        cJSON_Delete(all.racers[i].line);
    free(all.racers);
    kwit_arena_free(&all.arena);
    dump_reader_close(&reader);
    return good ? CLI_OK : CLI_FAILED;
}

static const cli_option OPTIONS[] = {
    {"--racer", "ID", "Only this racer"},
    {"--time", "S", "The reports as they stood at this time (default: the end)"},
    {"--json", NULL, "Print JSON"},
    {0},
};

const cli_command cli_health_command = {
    .name = "health",
    .operands = "DUMP",
    .least = 1,
    .most = 1,
    .summary = "Say why a racer in a dump is slow, and what to do",
    .details =
        "The library watches each racer that it drives for the usual mistakes in a game's set-up, such as\n"
        "reversed steering or wrong units, and records what it finds. The dump may come from any game, and\n"
        "may be gzipped; '-' reads standard input.\n\n"
        "Example:\n"
        "  kartwit health race.jsonl --racer 3\n",
    .options = OPTIONS,
    .run = run,
};
