/* The JSON Schema of behaviour files. Any key may be absent, since a file may extend another. */
#include "cli/docs/pages.h"
#include "cli/docs/schema_writer.h"
#include "utility/load/keys.h"
#include "utility/tree.h"

static const schema_type TYPES[] = {
    {"words", .forms = REF("text") ", " LIST_OF(REF("text"))},
    {"param", .forms = REF("constant") ", {\"enum\": [true, false, \"true\", \"false\"]}"},
    {"score", .forms = REF("constant") ", " TUPLE_OF(2, 2, REF("constant"))},
    {"definition", .forms = REF("param") ", " REF("node")},
    {"node_moves", .forms = "{\"type\": \"object\", \"additionalProperties\": {\"anyOf\": [" REF(
                       "move") ", " LIST_OF(REF("move")) "]}}"},
    {"node_name", .forms = REF("text") ", " REF("node")},
    {"kind", .words = kwit_kind_names},
    {"policy", .words = kwit_policy_names},
    {"compensation", .words = kwit_compensation_names},
    {"input", .forms = REF("kind"), .keys = kwit_input_keys},
    {"variable", .keys = kwit_variable_keys},
    {"change", .keys = kwit_change_keys},
    {"event", .keys = kwit_event_keys},
    {"occurrence", .forms = REF("event_name"), .keys = kwit_occurrence_keys},
    {"list", .keys = kwit_list_keys},
    {"manoeuvre", .keys = kwit_manoeuvre_keys},
    {"argument", .forms = REF("kind") ", " REF("constant"), .keys = kwit_argument_keys},
    {"channel", .keys = kwit_channel_keys},
    {"action", .keys = kwit_action_keys},
    {"node", .forms = REF("number"), .keys = kwit_node_keys},
    {"step", .keys = kwit_step_keys},
    {"expectation", .keys = kwit_expectation_keys},
    {"moves", .keys = kwit_moves_keys},
    {"move", .forms = REF("text") ", {\"type\": \"null\"}", .keys = kwit_move_keys},
    {0},
};

/* Any text will do, since a file may declare its own; the built-in names are there to be offered. */
static void open_names(FILE *out, const char *type, kwit_table rows, size_t help_offset) {
    schema_open_definition(out, type);
    fputs(REF("text"), out);
    schema_write_names(out, rows, help_offset);
}

static void define_names(FILE *out, const kwit_vocabulary *vocabulary) {
    open_names(out, "input_name",
               (kwit_table){kwit_action_inputs, KWIT_ACTION_INPUTS, sizeof *kwit_action_inputs},
               offsetof(kwit_key, help));
    schema_write_names(out, vocabulary->inputs, offsetof(kwit_input_row, help));
    fputs("]}", out);
    open_names(out, "list_name", vocabulary->lists, offsetof(kwit_list_row, help));
    fputs("]}", out);
    open_names(out, "event_name", vocabulary->events, offsetof(kwit_event_row, help));
    fputs("]}", out);
}

static void define_commands(FILE *out, kwit_table manoeuvres) {
    schema_open_definition(out, "command");
    fputs(REF("text") ", {\"type\": \"object\", \"maxProperties\": 1, \"properties\": {", out);
    for (int32_t i = 0; i < manoeuvres.count; i++) {
        const kwit_manoeuvre_row *row = kwit_table_row(manoeuvres, i);
        schema_open_property(out, i, row->name, row->help);
        schema_write_arguments(out, (kwit_table){row->arguments, row->argument_count, sizeof *row->arguments},
                               "node");
        fputs("]}", out);
    }
    fputs("}}]}", out);
}

bool cli_write_schema(FILE *out, const kwit_vocabulary *vocabulary) {
    schema_begin(out, "A kartwit behaviour",
                 &(schema_type){.keys = kwit_file_keys, .required = "\"kartwit\""}, TYPES);
    schema_define_curves(out);
    define_names(out, vocabulary);
    define_commands(out, vocabulary->manoeuvres);
    schema_open_definition(out, "settings");
    schema_write_arguments(out, vocabulary->settings, "node");
    fputs("]}", out);
    schema_end(out);
    return true;
}
