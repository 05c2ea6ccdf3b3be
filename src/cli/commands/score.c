/* kartwit score: one agent decides once for each row of a table. */
#include "cli/cli.h"
#include "dump/dump.h"
#include "text/csv.h"
#include "text/json.h"
#include "utility/run/address.h"
#include "utility/run/select.h"

#include <kartwit/race.h>
#include <string.h>

enum {
    CELL_BYTES = 256,
    LEAST_WIDTH = 6, /* of a score, as in "-0.125" */
    MOST_WIDTH = 40,
};

typedef enum role {
    IGNORED,
    INPUT,
    PARAM,  /* "$name" */
    REPORT, /* "action.report" */
} role;

typedef struct column {
    role role;
    kwit_address address;
    int32_t param;
} column;

typedef struct table {
    kwit_csv csv;
    column *columns;
    kwit_names plain_inputs;
    kwit_group group;
    kwit_blackboard blackboard;
    kwit_dump *dumps; /* a list of one, or NULL */
} table;

/* Indexes the inputs by their plain names, so that a column called "Has Food" finds has_food. If two inputs
 * have the same plain name, the first wins. */
static bool index_inputs(table *t, kwit_loader *loader) {
    const kwit_behaviour *b = t->group.behaviour;
    for (int32_t i = b->input_count - 1; i >= 0; i--) {
        char plain[CELL_BYTES];
        size_t length = kwit_csv_plain_name(plain, sizeof plain, b->inputs[i].about.name);
        const char *kept = kwit_arena_text(&loader->scratch, plain, length);
        if (!kept ||
            (!b->inputs[i].is_action_state && !kwit_names_set(&t->plain_inputs, &loader->scratch, kept, i)))
            return kwit_out_of_memory(loader);
    }
    return true;
}

static column column_named(const table *t, const char *name) {
    const kwit_behaviour *b = t->group.behaviour;
    column c = {.param = name[0] == '$' ? kwit_behaviour_find(b, KWIT_PART_PARAM, name + 1) : -1};
    if (kwit_address_find(b, name, &c.address)) {
        c.role = INPUT;
    } else if (c.param >= 0) {
        c.role = PARAM;
    } else if (strcmp(name, "action.report") == 0) {
        c.role = REPORT;
    } else {
        char plain[CELL_BYTES];
        int32_t input =
            kwit_names_find(&t->plain_inputs, plain, kwit_csv_plain_name(plain, sizeof plain, name));
        c.role =
            input >= 0 && kwit_address_find(b, b->inputs[input].about.name, &c.address) ? INPUT : IGNORED;
    }
    return c;
}

static bool knows(void *t, const char *name) {
    return column_named(t, name).role != IGNORED;
}

static bool same_column(const column *a, const column *b) {
    if (a->role != b->role || a->role != INPUT)
        return a->role == b->role && a->role != IGNORED && a->param == b->param;
    return a->address.about == b->address.about && a->address.family == b->address.family &&
           a->address.list == b->address.list && a->address.place == b->address.place;
}

static bool read_header(table *t, kwit_loader *loader) {
    const kwit_behaviour *b = t->group.behaviour;
    if (!t->csv.names)
        return kwit_fail(loader, KWIT_BAD_FILE, t->csv.header,
                         "the table has no header; name the inputs in its first row");
    t->columns = kwit_loader_take(loader, &loader->scratch, (size_t)t->csv.columns, sizeof *t->columns);
    for (int32_t i = 0; t->columns && i < t->csv.columns; i++) {
        const char *name = t->csv.names[i];
        t->columns[i] = column_named(t, name);
        if (t->columns[i].role == IGNORED && *name) {
            const char *nearest = loader->warnings < KWIT_MAX_REPORTS ? kwit_address_suggest(b, name) : NULL;
            char advice[2 * CELL_BYTES] = "declare it under 'inputs' to use it";
            if (nearest)
                (void)kwit_format(advice, sizeof advice, "did you mean '%s'?", nearest);
            kwit_warn(loader, kwit_csv_name_at(&t->csv, i),
                      "the column '%.80s' is no input, and is left out; %s", name, advice);
        }
        for (int32_t j = 0; j < i; j++) {
            if (same_column(&t->columns[i], &t->columns[j]))
                return kwit_fail(loader, KWIT_BAD_FILE, kwit_csv_name_at(&t->csv, i),
                                 "there are two columns for '%.80s'; remove one", name);
        }
    }
    return t->columns != NULL;
}

/* NULL if the cell was taken, and otherwise what it should have held. */
static const char *take_cell(table *t, int32_t index, const char *text) {
    const column *c = &t->columns[index];
    double number = 0;
    bool numeric = kwit_csv_is_number(&t->csv, index, &number) && fabs(number) <= KWIT_LARGEST;
    if (c->role == PARAM) {
        if (numeric)
            kwit_blackboard_set_param(t->blackboard, c->param, (float)number);
        return numeric ? NULL : "a number";
    }
    if (c->role == REPORT) {
        bool done = strcmp(text, "done") == 0;
        if (kwit_blackboard_winner(t->blackboard, 0) >= 0)
            kwit_blackboard_report(t->blackboard, 0, done ? KWIT_OUTCOME_DONE : KWIT_OUTCOME_FAILED);
        return done || strcmp(text, "failed") == 0 ? NULL : "done or failed";
    }
    kwit_cell value = {.f = (float)number};
    bool measured = numeric && c->address.about && c->address.about->kind != KWIT_KIND_CATEGORY;
    if (!measured && !kwit_address_parse(&c->address, text, &value))
        return kwit_address_wants(&c->address);
    kwit_blackboard_give(t->blackboard, &c->address, value);
    return NULL;
}

static bool take_row(table *t, kwit_loader *loader) {
    kwit_blackboard_clear_inputs(t->blackboard);
    for (int32_t i = 0; i < t->csv.columns; i++) {
        kwit_csv_cell cell = t->csv.cells[i];
        if (cell.length == 0 || t->columns[i].role == IGNORED)
            continue;
        char text[CELL_BYTES] = {0};
        memcpy(text, cell.text, cell.length < sizeof text ? cell.length : sizeof text - 1);
        const char *wanted = take_cell(t, i, text);
        if (wanted)
            return kwit_fail(loader, KWIT_BAD_FILE, kwit_csv_at(&t->csv, i),
                             "%.80s cannot be '%.80s'; give it %s, or leave it empty", t->csv.names[i], text,
                             wanted);
    }
    return kwit_blackboard_targets_distinct(t->blackboard) ||
           kwit_fail(loader, KWIT_BAD_FILE, kwit_csv_at(&t->csv, 0),
                     "two targets in a list have the same id; give each its own");
}

static const char *winner_name(kwit_blackboard blackboard, int32_t channel) {
    return kwit_behaviour_name(blackboard.behaviour, KWIT_PART_ACTION,
                               kwit_blackboard_winner(blackboard, channel));
}

static void print_json_channel(kwit_json *json, kwit_blackboard blackboard, int32_t channel) {
    uint32_t target = kwit_blackboard_target(blackboard, channel);
    int32_t step = kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_STEP)->i;
    kwit_json_text(json, "winner", winner_name(blackboard, channel));
    kwit_json_text(json, "reason", kwit_reason_text(kwit_blackboard_reason(blackboard, channel)));
    if (target != KWIT_NO_TARGET)
        kwit_json_integer(json, "target", target);
    if (step >= 0)
        kwit_json_text(json, "step", blackboard.behaviour->steps[step].name);
}

static void print_json(kwit_blackboard blackboard) {
    const kwit_behaviour *b = blackboard.behaviour;
    kwit_json json;
    kwit_json_begin(&json, cli_sink(stdout));
    kwit_json_object(&json, NULL);
    print_json_channel(&json, blackboard, 0);
    kwit_json_object(&json, "scores");
    for (int32_t i = 0; i < b->action_count; i++)
        kwit_json_float(&json, b->actions[i].name,
                        kwit_blackboard_best_score(blackboard, &b->actions[i], NULL));
    kwit_json_object_end(&json);
    kwit_json_object(&json, "channels");
    for (int32_t i = 1; i < b->channel_count; i++) {
        kwit_json_object(&json, b->channels[i].name);
        print_json_channel(&json, blackboard, i);
        kwit_json_object_end(&json);
    }
    kwit_json_object_end(&json);
    kwit_json_object_end(&json);
    (void)kwit_json_end_line(&json);
}

static int width_of(const char *name) {
    int characters = 0;
    for (; *name && characters < MOST_WIDTH; name++)
        characters += (*name & 0xc0) != 0x80;
    return characters;
}

static void print_heading(const kwit_behaviour *b) {
    printf("  line");
    for (int32_t i = 0; i < b->action_count; i++) {
        printf("  %*s", kwit_maxi(LEAST_WIDTH - width_of(b->actions[i].name), 0), "");
        cli_print_text(b->actions[i].name, stdout);
    }
    printf("  winner\n");
}

static void print_row(kwit_blackboard blackboard, int32_t line) {
    const kwit_behaviour *b = blackboard.behaviour;
    printf("%6d", line);
    for (int32_t i = 0; i < b->action_count; i++)
        printf("  %*.3f", kwit_maxi(LEAST_WIDTH, width_of(b->actions[i].name)),
               (double)kwit_blackboard_best_score(blackboard, &b->actions[i], NULL));
    for (int32_t i = 0; i < b->channel_count; i++) {
        int32_t step = kwit_blackboard_channel(blackboard, i, KWIT_CHANNEL_STEP)->i;
        if (i > 0 && !winner_name(blackboard, i))
            continue;
        printf(i == 0 ? "  " : " + ");
        cli_print_text(winner_name(blackboard, i) ? winner_name(blackboard, i) : "-", stdout);
        if (kwit_blackboard_channel(blackboard, i, KWIT_CHANNEL_PLACE)->i >= 0)
            printf("[%d]", kwit_blackboard_channel(blackboard, i, KWIT_CHANNEL_PLACE)->i);
        if (step >= 0) {
            printf(": ");
            cli_print_text(b->steps[step].name, stdout);
        }
        if (kwit_blackboard_reason(blackboard, i) > KWIT_REASON_SCORE)
            printf(" (%s)", kwit_reason_text(kwit_blackboard_reason(blackboard, i)));
    }
    printf("\n");
}

static void decide(table *t, double dt) {
    kwit_blackboard_set_due(t->blackboard, (float)dt);
    kwit_dump_before(t->dumps, 0, t->blackboard);
    kwit_group_run(&t->group, &(kwit_batch){.end = 1, .dt = dt});
    kwit_group_commit(&t->group, 0);
    if (t->dumps && kwit_dump_reach(t->dumps, kwit_blackboard_time(t->blackboard, KWIT_ROW_CLOCK)))
        (void)kwit_dump_decision(t->dumps, kwit_dump_subject(t->dumps, 0), t->blackboard, NULL, NULL);
}

static bool start_dump(table *t, FILE *file) {
    kwit_dump_desc desc = kwit_dump_desc_default();
    desc.rate = 0;
    desc.sink = cli_sink(file);
    return kwit_dump_attach(kwit_dump_create(&desc, NULL, NULL), &t->dumps, t->group.seed, NULL, NULL) ==
               KWIT_OK &&
           kwit_dump_follow(t->dumps, 0, 0, t->group.behaviour);
}

static void score_rows(const cli_call *call, table *t, kwit_loader *loader, double dt) {
    kwit_csv_options options = {.knows = knows, .user = t, .keep_empty_rows = true};
    const kwit_file *file = kwit_loader_read(loader, cli_text(call, "--inputs", ""), KWIT_NOWHERE);
    if (!index_inputs(t, loader) || !kwit_csv_open(&t->csv, loader, file, &options) ||
        !read_header(t, loader))
        return;
    bool json = cli_flag(call, "--json");
    if (!json)
        print_heading(t->group.behaviour);
    while (!ferror(stdout) && kwit_csv_next(&t->csv) && take_row(t, loader)) {
        decide(t, dt);
        if (json)
            print_json(t->blackboard);
        else
            print_row(t->blackboard, t->csv.line);
    }
}

static int run(const cli_call *call) {
    double dt = 0.1;
    int64_t seed = 1;
    if (!cli_text(call, "--inputs", NULL))
        return cli_bad_call(call, "there are no inputs; add --inputs ROWS.csv");
    if (!cli_number(call, "--dt", 1e-9, KWIT_LONGEST_TIME, &dt) ||
        !cli_integer(call, "--seed", 0, INT64_MAX, &seed))
        return CLI_BAD_CALL;
    kwit_behaviour *behaviour = kwit_racing_load(call->operands[0], &call->host, NULL);
    cli_output dump = {0};
    if (!behaviour || (cli_flag(call, "--dump") && !cli_output_open(&dump, cli_text(call, "--dump", NULL)))) {
        kwit_behaviour_destroy(behaviour);
        return CLI_FAILED;
    }
    kwit_loader loader = kwit_loader_begin(&call->host, NULL);
    table t = {.group = kwit_group_make(behaviour, (uint64_t)seed, &call->host)};
    if (kwit_group_add(&t.group, 0) == 0 && (!dump.file || start_dump(&t, dump.file))) {
        t.blackboard = kwit_group_blackboard(&t.group, 0);
        score_rows(call, &t, &loader, dt);
    } else {
        (void)kwit_out_of_memory(&loader);
    }
    if (kwit_dump_destroy(t.dumps) == KWIT_OUT_OF_MEMORY)
        (void)kwit_out_of_memory(&loader);
    kwit_group_free(&t.group);
    kwit_behaviour_destroy(behaviour);
    /* Scoring stops when standard output fails, so the dump then lacks rows. */
    bool whole = kwit_loader_end(&loader) == KWIT_OK && !ferror(stdout);
    return cli_output_close(&dump, whole) ? CLI_OK : CLI_FAILED;
}

static const cli_option OPTIONS[] = {
    {"--inputs", "ROWS.csv", "A row for each tick, with columns named after inputs"},
    {"--dt", "S", "Seconds from one row to the next (default: 0.1)"},
    {"--seed", "N", "The seed for chances and random policies (default: 1)"},
    {"--dump", "FILE.jsonl", "Also write every decision as a dump, for inspect and explain"},
    {"--json", NULL, "Print a line of JSON for each row"},
    {0},
};

const cli_command cli_score_command = {
    .name = "score",
    .operands = "BEHAVIOUR --inputs ROWS.csv",
    .least = 1,
    .most = 1,
    .summary = "Score a behaviour against a table of inputs",
    .details =
        "One agent decides once for each row. An empty cell leaves its input unset, and empty rows at the\n"
        "end are ignored. Scores are shown before inertia, and an action with targets shows its best score.\n"
        "Name each column in one of these ways:\n\n"
        "  hunger               an input\n"
        "  rival.gap_seconds    an input of the first target, in every list of that family\n"
        "  rival_ahead[1].id    an input, or the id, of the second target of a list or a family\n"
        "  $pace                a parameter, which keeps its value through empty cells\n"
        "  action.report        done or failed, which ends the first channel's action\n\n"
        "Example:\n"
        "  kartwit score examples/villager/villager.yaml --inputs examples/villager/day.csv\n",
    .options = OPTIONS,
    .run = run,
};
