/* A decision's tree, and the answer to "why not?", as text and as JSON. */
#include "cli/replay/explanation.h"

#include "base/number.h"
#include "dump/explain.h"
#include "text/json.h"
#include "utility/run/variables.h"

#include <string.h>

enum {
    TEXT_BYTES = 320,
    NAME_COLUMNS = 34,
    READING_COLUMNS = 40,
    VERDICT_COLUMNS = 11,
};

typedef struct listing {
    const sandbox *sandbox;
    const explain_request *request;
    int32_t only, channel;
    kwit_json json;
} listing;

static void print_column(const char *text, int width) {
    printf("%*s ", kwit_maxi(width - cli_print_text(text, stdout), 0), "");
}

static const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* A built-in file is named as one, and so is any file whose name another has. */
static const char *file_name(const kwit_behaviour *behaviour, const char *path) {
    if (strncmp(path, KWIT_BUILTIN_FOLDER, strlen(KWIT_BUILTIN_FOLDER)) == 0)
        return path;
    for (int32_t i = 0; i < behaviour->file_count; i++) {
        const char *other = behaviour->files[i].path;
        if (other != path && strcmp(base_name(other), base_name(path)) == 0)
            return path;
    }
    return base_name(path);
}

static const kwit_explained *more_of(const kwit_explanation *row) {
    return (const kwit_explained *)row;
}

/* The last patch, and then what lies under it. */
static void print_places(const kwit_behaviour *behaviour, const kwit_explanation *row) {
    kwit_mentions sources = more_of(row)->sources;
    cli_print_text(file_name(behaviour, row->file), stdout);
    printf(":%d", row->line);
    for (int32_t i = sources.count - 2; i >= 0; i--) {
        fputs(" over ", stdout);
        cli_print_text(file_name(behaviour, sources.list[i].place.file), stdout);
        printf(":%d", sources.list[i].place.line);
    }
    putchar('\n');
}

/* A behaviour knows only the words that it tests for. A dump or a --set may know the others. */
static const char *category_of(const explain_request *request, const kwit_explanation *row) {
    if (strcmp(row->category, "other") != 0)
        return row->category;
    const cli_call *call = request->call;
    for (int i = 0; i < call->option_count; i++) {
        const char *equals = strcmp(call->names[i], "--set") == 0 ? strchr(call->values[i], '=') : NULL;
        if (equals && kwit_category(equals + 1) == row->value)
            return equals + 1;
    }
    const cJSON *word = dump_reader_word(request->reader, row->value);
    return word ? word->valuestring : row->category;
}

static void describe_reading(const explain_request *request, const kwit_explanation *row, char *out) {
    bool is_blamed = row->depth == 0 || *row->verdict;
    if (is_blamed && more_of(row)->weight <= 0)
        kwit_format(out, TEXT_BYTES, "its weight is %.4g", (double)more_of(row)->weight + 0.0);
    else if (*row->verdict && row->depth > 0 && !*row->input && strcmp(row->kind, "value") != 0)
        kwit_format(out, TEXT_BYTES, "by its own range, curve or threshold");
    else if (!*row->input)
        *out = '\0';
    else if (isnan(row->value))
        kwit_format(out, TEXT_BYTES, "%s = unset", row->input);
    else if (*row->category)
        kwit_format(out, TEXT_BYTES, "%s = %s", row->input, category_of(request, row));
    else
        kwit_format(out, TEXT_BYTES, "%s = %.4g %s", row->input, (double)row->value + 0.0, row->unit);
}

static const char *node_name(const kwit_explanation *row) {
    if (*row->name)
        return row->name;
    return *row->input ? row->input : row->kind;
}

static const char *verdict_prefix(const kwit_explanation *row) {
    if (row->depth == 0)
        return row->won ? "wins: " : "";
    return *row->verdict ? "<- " : "";
}

static void print_row(void *user, const kwit_explanation *row) {
    listing *l = user;
    const kwit_behaviour *behaviour = l->sandbox->behaviour;
    if (l->only >= 0 && row->action != l->only &&
        !(row->won && row->channel == behaviour->actions[l->only].channel))
        return;
    char name[TEXT_BYTES], text[TEXT_BYTES];
    if (row->channel != l->channel) {
        l->channel = row->channel;
        kwit_format(text, sizeof text, "Channel %s", behaviour->channels[row->channel].name);
        putchar('\n');
        cli_print_text(text, stdout);
        putchar('\n');
    }
    bool is_leaf = *row->input || strcmp(row->kind, "value") == 0;
    if (row->depth == 0)
        sandbox_choice_name(behaviour, row->action, row->target, name, sizeof name);
    else if (*row->name && !is_leaf)
        kwit_format(name, sizeof name, "%s: %s", row->kind, row->name);
    else
        kwit_format(name, sizeof name, "%s", node_name(row));
    bool wins = row->depth == 0 && row->won;
    kwit_format(text, sizeof text, "%c %*s%s", wins ? '*' : ' ', 2 * row->depth, "", name);
    print_column(text, NAME_COLUMNS);
    bool rounds_to_zero = row->score != 0 && fabsf(row->score) < 5e-4f;
    printf(rounds_to_zero ? "%6.0e  " : "%6.3f  ", (double)row->score);
    kwit_format(text, sizeof text, "%s%s", verdict_prefix(row), row->verdict);
    print_column(text, VERDICT_COLUMNS);
    describe_reading(l->request, row, text);
    print_column(text, READING_COLUMNS);
    print_places(behaviour, row);
}

/* A category's word is known only to the nodes that test for it, so it is shown there. */
static bool is_listed(const kwit_behaviour *behaviour, int32_t variable) {
    return kwit_variable_about(behaviour, variable)->kind == KWIT_KIND_NUMBER;
}

static void print_variable(kwit_blackboard blackboard, int32_t variable) {
    const kwit_input_row *about = kwit_variable_about(blackboard.behaviour, variable);
    fputs("  ", stdout);
    print_column(about->name, NAME_COLUMNS - 2);
    uint32_t target = 0;
    for (int32_t entry = 0; about->family && kwit_variable_next(blackboard, variable, &entry, &target);) {
        printf("%.4g for ", (double)kwit_variable_get(blackboard, variable, target));
        cli_print_text(about->family, stdout);
        printf(" %u, ", target);
    }
    printf("%.4g%s\n", (double)kwit_variable_get(blackboard, variable, KWIT_NO_TARGET),
           about->family ? " by default" : "");
}

static void print_variables(kwit_blackboard blackboard) {
    const char *heading = "\nVariables\n";
    for (int32_t variable = 0; variable < blackboard.behaviour->variable_count; variable++) {
        if (is_listed(blackboard.behaviour, variable)) {
            fputs(heading, stdout);
            heading = "";
            print_variable(blackboard, variable);
        }
    }
}

/* ---- Why not ---- */

static const kwit_input_row *input_of(const sandbox *s, const input_change *r) {
    return &s->behaviour->inputs[r->input.feed.input].about;
}

static uint32_t target_of(const sandbox *s, const input_change *r) {
    return kwit_blackboard_target_at(s->blackboard, r->input.list, r->input.place);
}

static void print_change(const sandbox *s, const input_change *r) {
    const kwit_input_row *about = input_of(s, r);
    char whose[TEXT_BYTES] = "", to[KWIT_NUMBER_TEXT], from[TEXT_BYTES] = "", text[4 * TEXT_BYTES];
    if (r->input.list >= 0) {
        const kwit_list_row *list = &s->behaviour->lists[r->input.list].about;
        kwit_format(whose, sizeof whose, " of %s %u", list->family, target_of(s, r));
    }
    (void)kwit_print_float(to, r->to);
    if (!r->word)
        kwit_format(from, sizeof from, isnan(r->from) ? " instead of unset" : " instead of %.4g",
                    (double)r->from);
    const char *unit = about->unit && !r->word ? about->unit : "";
    kwit_format(text, sizeof text, "%s%s were %s%s%s%s", about->name, whose, r->word ? r->word : to,
                *unit ? " " : "", unit, from);
    fputs("  if ", stdout);
    cli_print_text(text, stdout);
    putchar('\n');
}

/* Why no change of one input can make an action win. */
static const char *why_no_change_wins(const sandbox *s, int32_t index) {
    const kwit_action *action = &s->behaviour->actions[index];
    int32_t place;
    (void)kwit_blackboard_best_score(s->blackboard, action, &place);
    kwit_bar bar = place < 0 ? KWIT_BAR_NONE : kwit_bar_when_scored(s->blackboard, index, place);
    kwit_reason reason = kwit_blackboard_reason(s->blackboard, action->channel);
    const struct {
        bool holds;
        const char *text;
    } causes[] = {
        {place < 0, "it has no target"},
        {kwit_blackboard_number(s->blackboard, action->weight) == 0, "its weight is 0"},
        {reason == KWIT_REASON_FORCED, "the game forces the winner"},
        {place >= 0 &&
             kwit_blackboard_cooling(s->blackboard, index,
                                     kwit_blackboard_target_at(s->blackboard, action->list, place)) > 0,
         "it is cooling down"},
        {bar == KWIT_BAR_CHANCE, "it lost this opportunity's chance"},
        {bar == KWIT_BAR_GOAL, "its goal is met or out of reach"},
        {reason == KWIT_REASON_COMMITTED, "the winner is committed"},
        {reason == KWIT_REASON_MIN_TIME, "the winner is within its min_time"},
    };
    for (size_t i = 0; i < KWIT_COUNT(causes); i++) {
        if (causes[i].holds)
            return causes[i].text;
    }
    return "it needs more than one change, or another weight or rank";
}

static bool already_wins(const sandbox *s, int32_t action) {
    return kwit_blackboard_winner(s->blackboard, s->behaviour->actions[action].channel) == action;
}

void print_explanation(const sandbox *s, const explain_request *request) {
    if (request->decision)
        printf("Agent %.0f at %.3f s, with ", json_number(request->decision, "agent"),
               json_number(request->decision, "t"));
    else
        fputs("A new agent, with ", stdout);
    cli_print_text(s->behaviour->path, stdout);
    putchar('\n');
    listing l = {.sandbox = s, .request = request, .only = request->why_not, .channel = -1};
    kwit_explain_blackboard(s->blackboard, print_row, &l);
    print_variables(s->blackboard);
    if (request->why_not < 0)
        return;
    putchar('\n');
    cli_print_text(s->behaviour->actions[request->why_not].name, stdout);
    if (already_wins(s, request->why_not))
        puts(" does win.");
    else if (request->change_count == 0)
        printf(" would not win by any change of one input: %s.\n", why_no_change_wins(s, request->why_not));
    else
        puts(request->change_count > 1 ? " would win (smallest change first)" : " would win");
    for (int32_t i = 0; i < request->change_count; i++)
        print_change(s, &request->changes[i]);
}

/* ---- JSON ---- */

static void write_target(kwit_json *json, uint32_t target) {
    kwit_json_double(json, "target", target == KWIT_NO_TARGET ? NAN : (double)target);
}

static void write_sources(kwit_json *json, kwit_mentions sources) {
    if (sources.count == 0)
        return;
    kwit_json_array(json, "sources");
    for (int32_t i = 0; i < sources.count; i++) {
        kwit_json_object(json, NULL);
        kwit_json_text(json, "file", sources.list[i].place.file);
        kwit_json_integer(json, "line", sources.list[i].place.line);
        kwit_json_object_end(json);
    }
    kwit_json_array_end(json);
}

static void write_row(void *user, const kwit_explanation *row) {
    kwit_json *json = &((listing *)user)->json;
    const kwit_behaviour *behaviour = ((listing *)user)->sandbox->behaviour;
    kwit_json_object(json, NULL);
    kwit_json_text(json, "action", behaviour->actions[row->action].name);
    write_target(json, row->target);
    kwit_json_integer(json, "depth", row->depth);
    kwit_json_text(json, "kind", row->kind);
    kwit_json_text(json, "name", row->name);
    kwit_json_float(json, "score", row->score);
    kwit_json_text(json, "verdict", row->verdict);
    if (*row->input) {
        kwit_json_text(json, "input", row->input);
        if (*row->category)
            kwit_json_text(json, "value", category_of(((listing *)user)->request, row));
        else
            kwit_json_float(json, "value", row->value);
    }
    kwit_json_text(json, "file", row->file);
    kwit_json_integer(json, "line", row->line);
    if (more_of(row)->weight != 1)
        kwit_json_float(json, "weight", more_of(row)->weight);
    write_sources(json, more_of(row)->sources);
    kwit_json_object_end(json);
}

static void write_variables(kwit_json *json, kwit_blackboard blackboard) {
    kwit_json_array(json, "variables");
    for (int32_t variable = 0; variable < blackboard.behaviour->variable_count; variable++) {
        uint32_t target = 0;
        for (int32_t entry = 0; is_listed(blackboard.behaviour, variable) &&
                                kwit_variable_next(blackboard, variable, &entry, &target);) {
            kwit_json_object(json, NULL);
            kwit_json_text(json, "name", kwit_variable_about(blackboard.behaviour, variable)->name);
            write_target(json, target);
            kwit_json_float(json, "value", kwit_variable_get(blackboard, variable, target));
            kwit_json_object_end(json);
        }
    }
    kwit_json_array_end(json);
}

static void write_why_not(kwit_json *json, const sandbox *s, const explain_request *request) {
    bool wins = already_wins(s, request->why_not);
    kwit_json_object(json, "why_not");
    kwit_json_flag(json, "wins", wins);
    kwit_json_text(json, "obstacle",
                   wins || request->change_count > 0 ? NULL : why_no_change_wins(s, request->why_not));
    kwit_json_array(json, "changes");
    for (const input_change *r = request->changes; r < request->changes + request->change_count; r++) {
        kwit_json_object(json, NULL);
        kwit_json_text(json, "input", input_of(s, r)->name);
        kwit_json_text(json, "list",
                       r->input.list < 0 ? NULL : s->behaviour->lists[r->input.list].about.name);
        write_target(json, target_of(s, r));
        kwit_json_float(json, "from", r->word ? NAN : r->from);
        if (r->word)
            kwit_json_text(json, "to", r->word);
        else
            kwit_json_float(json, "to", r->to);
        kwit_json_object_end(json);
    }
    kwit_json_array_end(json);
    kwit_json_object_end(json);
}

void print_explanation_json(const sandbox *s, const explain_request *request) {
    listing l = {.sandbox = s, .request = request};
    kwit_json *json = &l.json;
    kwit_json_begin(json, cli_sink(stdout));
    kwit_json_object(json, NULL);
    kwit_json_double(json, "t", json_number(request->decision, "t"));
    kwit_json_double(json, "agent", json_number(request->decision, "agent"));
    kwit_json_object(json, "winners");
    for (int32_t c = 0; c < s->behaviour->channel_count; c++) {
        const char *winner =
            kwit_behaviour_name(s->behaviour, KWIT_PART_ACTION, kwit_blackboard_winner(s->blackboard, c));
        kwit_json_text(json, s->behaviour->channels[c].name, winner);
    }
    kwit_json_object_end(json);
    kwit_json_array(json, "rows");
    kwit_explain_blackboard(s->blackboard, write_row, &l);
    kwit_json_array_end(json);
    write_variables(json, s->blackboard);
    if (request->why_not >= 0)
        write_why_not(json, s, request);
    kwit_json_object_end(json);
    (void)kwit_json_end_line(json);
}
