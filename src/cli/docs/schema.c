/* The JSON Schema of behaviour files. Any key may be absent or null, since a file may extend another. */
#include "cli/docs/pages.h"
#include "utility/kernel/curve.h"
#include "utility/load/keys.h"

#include <string.h>

#define REF(name) "{\"$ref\": \"#/definitions/" name "\"}"
#define NOTHING "{\"type\": \"null\"}"
#define CLOSED_MAP "{\"type\": \"object\", \"additionalProperties\": false, "

static void quote(FILE *out, const char *text) {
    fputc('"', out);
    for (; text && *text; text++)
        fprintf(out, *text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
    fputc('"', out);
}

static void write_enum(FILE *out, const char *const *names) {
    fputs("{\"enum\": [", out);
    for (int i = 0; names[i]; i++) {
        fputs(i ? ", " : "", out);
        quote(out, names[i]);
    }
    fputs("]}", out);
}

/* Up to the alternatives for the value, which the caller writes and closes with "]}". */
static void open_property(FILE *out, int index, const char *name, const char *help) {
    fputs(index ? ",\n      " : "\n      ", out);
    quote(out, name);
    fputs(": {\"description\": ", out);
    quote(out, help);
    fputs(", \"anyOf\": [" NOTHING ", ", out);
}

static void write_type(FILE *out, const char *type) {
    int length = (int)strcspn(type, "+");
    if (*type == '[')
        fprintf(out, "{\"type\": \"array\", \"items\": " REF("%s") "}", type + 1);
    else if (*type == '{')
        fprintf(out,
                "{\"type\": \"object\", \"additionalProperties\": {\"anyOf\": [" NOTHING ", " REF("%s") "]}}",
                type + 1);
    else if (type[length])
        fprintf(out, REF("%.*s") ", {\"type\": \"array\", \"items\": " REF("%.*s") "}", length, type, length,
                type);
    else
        fprintf(out, REF("%s"), type);
}

static void write_keys(FILE *out, const kwit_key *keys) {
    fputs("\"properties\": {", out);
    for (int i = 0; keys[i].name; i++) {
        open_property(out, i, keys[i].name, keys[i].help);
        write_type(out, keys[i].type);
        fputs("]}", out);
    }
    fputs("}", out);
}

/* `numeric` is the definition that a number among them has. */
static void write_arguments(FILE *out, kwit_table rows, const char *numeric) {
    fputs(CLOSED_MAP "\"properties\": {", out);
    for (int32_t i = 0; i < rows.count; i++) {
        const kwit_argument_row *row = kwit_table_row(rows, i);
        open_property(out, i, row->name, row->help);
        if (row->choices)
            write_enum(out, row->choices);
        else
            write_type(out, row->kind == KWIT_KIND_CATEGORY ? "text" : numeric);
        fputs(row->kind == KWIT_KIND_FLAG ? ", " REF("flag") "]}" : "]}", out);
    }
    fputs("}}", out);
}

/* Any text will do, since a file may declare its own; the built-in names are there to be offered. */
static void write_names(FILE *out, kwit_table rows, size_t help_offset) {
    for (int32_t i = 0; i < rows.count; i++) {
        const char *row = kwit_table_row(rows, i);
        fputs(",\n      {\"const\": ", out);
        quote(out, *(const char *const *)row);
        fputs(", \"description\": ", out);
        quote(out, *(const char *const *)(row + help_offset));
        fputs("}", out);
    }
}

static void write_curve(FILE *out) {
    fputs("    \"curve\": {\"anyOf\": [" REF("text"), out);
    write_names(out, (kwit_table)KWIT_TABLE(kwit_curves), offsetof(kwit_curve_row, help));
    fputs(",\n      " CLOSED_MAP "\"maxProperties\": 1, \"properties\": {", out);
    for (int i = 0; i < KWIT_CURVE_KINDS; i++) {
        const kwit_curve_row *row = &kwit_curves[i];
        open_property(out, i, row->name, row->help);
        if (row->point_size > 0)
            fprintf(out,
                    "{\"type\": \"array\", \"minItems\": 1, \"maxItems\": %d, \"items\": {\"type\": "
                    "\"array\", \"minItems\": 2, \"maxItems\": %d, \"items\": " REF("number") "}}",
                    KWIT_MOST_POINTS, row->point_size);
        else
            write_arguments(out, (kwit_table){row->arguments, row->argument_count, sizeof *row->arguments},
                            "number");
        fputs(row->argument_count == 1 ? ", " REF("number") "]}" : "]}", out);
    }
    fputs("}}]},\n", out);
}

static void write_vocabulary(FILE *out, const kwit_vocabulary *vocabulary) {
    fputs("    \"input_name\": {\"anyOf\": [" REF("text"), out);
    write_names(out, (kwit_table){kwit_action_inputs, KWIT_ACTION_INPUTS, sizeof *kwit_action_inputs},
                offsetof(kwit_key, help));
    write_names(out, vocabulary->inputs, offsetof(kwit_input_row, help));
    fputs("]},\n    \"list_name\": {\"anyOf\": [" REF("text"), out);
    write_names(out, vocabulary->lists, offsetof(kwit_list_row, help));
    fputs("]},\n    \"event_name\": {\"anyOf\": [" REF("text"), out);
    write_names(out, vocabulary->events, offsetof(kwit_event_row, help));
    fputs("]},\n    \"command\": {\"anyOf\": [" REF(
              "text") ", {\"type\": \"object\", \"maxProperties\": 1, \"properties\": {",
          out);
    for (int32_t i = 0; i < vocabulary->manoeuvres.count; i++) {
        const kwit_manoeuvre_row *row = kwit_table_row(vocabulary->manoeuvres, i);
        open_property(out, i, row->name, row->help);
        write_arguments(out, (kwit_table){row->arguments, row->argument_count, sizeof *row->arguments},
                        "node");
        fputs("]}", out);
    }
    fputs("}}]},\n    \"settings\": ", out);
    write_arguments(out, vocabulary->settings, "node");
}

static const char *const PLAIN_TYPES[][2] = {
    {"version", "{\"const\": 1}"},
    {"text", "{\"type\": [\"string\", \"number\"]}"},
    {"words",
     "{\"anyOf\": [{\"type\": \"string\"}, {\"type\": \"array\", \"items\": {\"type\": \"string\"}}]}"},
    {"flag", "{\"enum\": [true, false, \"yes\", \"no\", \"on\", \"off\", 1, 0]}"},
    {"constant", "{\"type\": [\"number\", \"boolean\"]}"},
    {"value", "{\"type\": [\"string\", \"number\", \"boolean\"]}"},
    {"number", "{\"anyOf\": [{\"type\": \"number\"}, {\"type\": \"string\", \"pattern\": \"^\\\\$.\"}]}"},
    {"pair", "{\"type\": \"array\", \"minItems\": 2, \"maxItems\": 2, \"items\": " REF("number") "}"},
    {"score", "{\"anyOf\": [{\"type\": \"number\"}, " REF("pair") "]}"},
    {"definition", "{\"anyOf\": [" REF("constant") ", " REF("node") "]}"},
    {"node_moves", "{\"type\": \"object\", \"additionalProperties\": {\"anyOf\": [" REF(
                       "move") ", {\"type\": \"array\", \"items\": " REF("move") "}]}}"},
    {"node_name", "{\"anyOf\": [" REF("text") ", " REF("node") "]}"},
};

static const struct {
    const char *name;
    const kwit_key *keys;
    const char *or_else; /* what may stand in place of the map, with a comma after */
} MAP_TYPES[] = {
    {"input", kwit_input_keys, REF("kind") ", "},
    {"variable", kwit_variable_keys, ""},
    {"change", kwit_change_keys, ""},
    {"event", kwit_event_keys, ""},
    {"occurrence", kwit_occurrence_keys, REF("event_name") ", "},
    {"list", kwit_list_keys, ""},
    {"manoeuvre", kwit_manoeuvre_keys, ""},
    {"argument", kwit_argument_keys, REF("kind") ", {\"type\": \"number\"}, "},
    {"channel", kwit_channel_keys, ""},
    {"action", kwit_action_keys, ""},
    {"node", kwit_node_keys, REF("number") ", "},
    {"step", kwit_step_keys, ""},
    {"expectation", kwit_expectation_keys, ""},
    {"moves", kwit_moves_keys, ""},
    {"move", kwit_move_keys, REF("text") ", {\"type\": \"null\"}, "},
};

bool cli_write_schema(FILE *out, const kwit_vocabulary *vocabulary) {
    const struct {
        const char *name;
        const char *const *words;
    } choices[] = {
        {"kind", kwit_kind_names}, {"policy", kwit_policy_names}, {"compensation", kwit_compensation_names}};
    fputs("{\n  \"$schema\": \"http://json-schema.org/draft-07/schema#\",\n  \"title\": \"A kartwit "
          "behaviour\",\n"
          "  \"$comment\": \"Written by 'kartwit reference'.\",\n"
          "  \"type\": \"object\", \"required\": [\"kartwit\"], \"additionalProperties\": false,\n  ",
          out);
    write_keys(out, kwit_file_keys);
    fputs(",\n  \"definitions\": {\n", out);
    for (size_t i = 0; i < KWIT_COUNT(PLAIN_TYPES); i++)
        fprintf(out, "    \"%s\": %s,\n", PLAIN_TYPES[i][0], PLAIN_TYPES[i][1]);
    for (size_t i = 0; i < KWIT_COUNT(choices); i++) {
        fprintf(out, "    \"%s\": ", choices[i].name);
        write_enum(out, choices[i].words);
        fputs(",\n", out);
    }
    for (size_t i = 0; i < KWIT_COUNT(MAP_TYPES); i++) {
        fprintf(out, "    \"%s\": {\"anyOf\": [%s" CLOSED_MAP, MAP_TYPES[i].name, MAP_TYPES[i].or_else);
        write_keys(out, MAP_TYPES[i].keys);
        fputs("}]},\n", out);
    }
    write_curve(out);
    write_vocabulary(out, vocabulary);
    fputs("\n  }\n}\n", out);
    return true;
}
