/* The Markdown pages of the reference: keys, inputs, manoeuvres and curves. */
#include "cli/docs/pages.h"

#include "race/vocabulary.h"
#include "utility/kernel/curve.h"
#include "utility/load/keys.h"

#include <string.h>

static void write_title(FILE *out, const char *title, const char *introduction) {
    fprintf(out, "<!-- Written by `kartwit reference -o docs/reference`. -->\n# %s\n\n%s\n", title,
            introduction);
}

/* One cell of a table, ending in a full stop if it is a `sentence`. */
static void write_cell(FILE *out, const char *text, bool sentence) {
    size_t length = text ? strlen(text) : 0;
    fputc(' ', out);
    for (size_t i = 0; i < length; i++)
        fprintf(out, text[i] == '|' ? "\\%c" : "%c", text[i]);
    fputs(sentence && length > 0 && text[length - 1] != '.' ? ". |" : " |", out);
}

/* What a value may be, when it has neither a range nor a list of choices. */
static const char *any_value_of(kwit_kind kind) {
    if (kind == KWIT_KIND_FLAG)
        return "flag";
    return kind == KWIT_KIND_CATEGORY ? "any word" : "any number";
}

/* The default of an argument that is not a number. */
static const char *default_word(const kwit_argument_row *row) {
    if (row->choices)
        return row->choices[(int)row->preset];
    if (row->kind == KWIT_KIND_CATEGORY)
        return "";
    return row->preset != 0 ? "true" : "false";
}

static void write_values(FILE *out, kwit_kind kind, const char *const *choices, float low, float high) {
    for (int i = 0; choices && choices[i]; i++)
        fprintf(out, "%s `%s`", i ? "," : "", choices[i]);
    if (kind == KWIT_KIND_NUMBER && low != high)
        fprintf(out, " %g to %g", (double)low, (double)high);
    else if (!choices)
        fprintf(out, " %s", any_value_of(kind));
    fputs(" |", out);
}

static void write_arguments(FILE *out, kwit_table rows) {
    if (rows.count > 0)
        fputs("\n| Name | Default | Values | Unit | Meaning |\n|---|---|---|---|---|\n", out);
    for (int32_t i = 0; i < rows.count; i++) {
        const kwit_argument_row *row = kwit_table_row(rows, i);
        fprintf(out, "| `%s` |", row->name);
        if (row->kind == KWIT_KIND_NUMBER)
            fprintf(out, " %g |", (double)row->preset);
        else
            write_cell(out, default_word(row), false);
        write_values(out, row->kind, row->choices, row->low, row->high);
        write_cell(out, row->unit, false);
        write_cell(out, row->help, true);
        fputc('\n', out);
    }
}

static bool same_family(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static void write_family(FILE *out, const kwit_vocabulary *vocabulary, const char *family) {
    fputs("\n| Input | Unit | Default range | Meaning | With nothing to measure |\n|---|---|---|---|---|\n",
          out);
    for (int32_t i = 0; i < vocabulary->inputs.count; i++) {
        const kwit_input_row *row = kwit_table_row(vocabulary->inputs, i);
        if (!same_family(row->family, family))
            continue;
        fprintf(out, "| `%s` |", row->name);
        write_cell(out, row->unit, false);
        write_values(out, row->kind, row->choices, row->low, row->high);
        write_cell(out, row->help, true);
        write_cell(out, row->absent, false);
        fputc('\n', out);
    }
}

static bool is_first_of_its_family(const kwit_vocabulary *vocabulary, int32_t list) {
    const kwit_list_row *row = kwit_table_row(vocabulary->lists, list);
    for (int32_t i = 0; i < list; i++) {
        const kwit_list_row *earlier = kwit_table_row(vocabulary->lists, i);
        if (same_family(earlier->family, row->family))
            return false;
    }
    return true;
}

static void write_target_lists(FILE *out, const kwit_vocabulary *vocabulary, const char *family) {
    fprintf(out, "\n## Targets: %s\n\n| `for_each` | At most | Holds |\n|---|---|---|\n", family);
    for (int32_t i = 0; i < vocabulary->lists.count; i++) {
        const kwit_list_row *list = kwit_table_row(vocabulary->lists, i);
        if (!same_family(list->family, family))
            continue;
        fprintf(out, "| `%s` | %d |", list->name, list->most);
        write_cell(out, list->help, true);
        fputc('\n', out);
    }
}

static void write_events(FILE *out, kwit_table events) {
    fputs("\n## Events\n\nThese can [change a variable](../memory.md).\n\n| `event` | Target | Meaning "
          "|\n|---|---|---|\n",
          out);
    for (int32_t i = 0; i < events.count; i++) {
        const kwit_event_row *row = kwit_table_row(events, i);
        fprintf(out, "| `%s` |", row->name);
        write_cell(out, row->family, false);
        write_cell(out, row->help, true);
        fputc('\n', out);
    }
}

bool cli_write_inputs_page(FILE *out, const kwit_vocabulary *vocabulary) {
    write_title(out, "Inputs",
                "These are the built-in inputs that a racing behaviour can read with `input`. A racer senses "
                "only those that\n"
                "its behaviour reads. A consideration that gives no `range` uses the default range below, "
                "although an input's\n"
                "value may lie outside that range. \"We\" are the racer that is deciding. Lengths, widths "
                "and top speeds are\n"
                "those of its own vehicle.\n\n## The racer");
    write_family(out, vocabulary, NULL);
    for (int32_t i = 0; i < vocabulary->lists.count; i++) {
        const char *family = ((const kwit_list_row *)kwit_table_row(vocabulary->lists, i))->family;
        if (is_first_of_its_family(vocabulary, i)) {
            write_target_lists(out, vocabulary, family);
            write_family(out, vocabulary, family);
        }
    }
    fputs("\n## Actions\n\nEvery behaviour has these. They describe the action that is being scored, or the "
          "one "
          "that `of` names, as it\n"
          "was before this decision.\n\n| Input | Unit | Meaning |\n|---|---|---|\n",
          out);
    for (const kwit_key *key = kwit_action_inputs; key->name; key++)
        fprintf(out, "| `%s` | %s | %s |\n", key->name, key->type, key->help);
    write_events(out, vocabulary->events);
    return true;
}

bool cli_write_manoeuvres_page(FILE *out, const kwit_vocabulary *vocabulary) {
    write_title(
        out, "Manoeuvres and settings",
        "These are the built-in manoeuvres that an action of a racing behaviour can `do`, with their "
        "arguments. In place\nof a number or a flag, you can also give a `$parameter` or a whole node.");
    for (int32_t i = 0; i < vocabulary->manoeuvres.count; i++) {
        const kwit_manoeuvre_row *row = kwit_table_row(vocabulary->manoeuvres, i);
        fprintf(out, "\n## %s\n\n%s%s", row->name, row->help,
                *row->help && row->help[strlen(row->help) - 1] != '.' ? "." : "");
        if (row->family)
            fprintf(out,
                    *row->family == '*' ? " It needs a target." : " It needs a target of the family `%s`.",
                    row->family);
        fputs(row->instant ? " It ends immediately, which starts the action's cooldown.\n" : "\n", out);
        write_arguments(out, (kwit_table){row->arguments, row->argument_count, sizeof *row->arguments});
    }
    fputs("\n## Settings\n\nThese go under the top-level key `settings`. They apply whichever action is "
          "running.\n",
          out);
    write_arguments(out, vocabulary->settings);
    return true;
}

bool cli_write_curves_page(FILE *out, const kwit_vocabulary *vocabulary) {
    (void)vocabulary;
    write_title(out, "Curves",
                "A response curve maps a node's value, from 0 to 1, to a score. Every curve except `linear` "
                "is flat beyond its\n"
                "ends. An argument that is left out takes its default. If a curve has only one argument, you "
                "can give the\n"
                "number without its name, as in `{power: 2}`. The `curvature_` curves have the formulas of "
                "the utility AI editor\n"
                "Curvature. As there, they give 0 wherever the formula is infinite or not a number, and "
                "`kartwit check` warns\nwhen an input can get there. The picture shows the example of each "
                "curve below.\n\n![Each curve from 0 to "
                "1](curves.svg)");
    for (const kwit_curve_row *row = kwit_curves; row < kwit_curves + KWIT_CURVE_KINDS; row++) {
        fprintf(out, "\n## %s\n\n%s\n\n```yaml node\n{input: speed, curve: %s}\n```\n", row->name, row->help,
                row->example);
        if (row->argument_count > 0)
            fputs("\n| Name | Default | Meaning |\n|---|---|---|\n", out);
        for (int32_t i = 0; i < row->argument_count; i++)
            fprintf(out, "| `%s` | %g | %s |\n", row->arguments[i].name, (double)row->arguments[i].preset,
                    row->arguments[i].help);
    }
    return true;
}

bool cli_write_keys_page(FILE *out, const kwit_vocabulary *vocabulary) {
    static const struct {
        const char *title;
        const kwit_key *keys;
    } sections[] = {
        {"The file", kwit_file_keys},
        {"An action", kwit_action_keys},
        {"A node", kwit_node_keys},
        {"A channel, or `select`", kwit_channel_keys},
        {"An input", kwit_input_keys},
        {"A list of targets", kwit_list_keys},
        {"A variable", kwit_variable_keys},
        {"A change of a variable", kwit_change_keys},
        {"An event", kwit_event_keys},
        {"A manoeuvre", kwit_manoeuvre_keys},
        {"An argument of a manoeuvre", kwit_argument_keys},
        {"A step", kwit_step_keys},
        {"An expectation", kwit_expectation_keys},
        {"An event in an expectation", kwit_occurrence_keys},
        {"`moved`", kwit_moves_keys},
        {"A move", kwit_move_keys},
    };
    (void)vocabulary;
    write_title(out, "Keys of a behaviour",
                "Every key that a behaviour file may have. [Behaviours](../behaviours.md) shows how they "
                "work together.");
    for (size_t i = 0; i < KWIT_COUNT(sections); i++) {
        fprintf(out, "\n## %s\n\n| Key | Meaning |\n|---|---|\n", sections[i].title);
        for (const kwit_key *key = sections[i].keys; key->name; key++)
            fprintf(out, "| `%s` | %s |\n", key->name, key->help);
    }
    return true;
}
