#include "cli/docs/schema_writer.h"

#include "utility/kernel/curve.h"

#include <string.h>

#define NOTHING "{\"type\": \"null\"}"
#define CLOSED_MAP "{\"type\": \"object\", \"additionalProperties\": false, "
#define MATCHING(pattern) "{\"type\": \"string\", \"pattern\": \"^" pattern "$\"}"

/* The loaders go by a scalar's text, quoted or not. An editor gives it a type first, and editors differ over
 * such words as `Yes` and `1e3`, so each is allowed both as a string and as what it means. */
static const schema_type SCALARS[] = {
    {"version", .forms = "{\"const\": 1}, " MATCHING("[+]?0*1([.]0*)?([eE][-+]?0+)?")},
    {"text", .forms = "{\"type\": [\"string\", \"number\", \"boolean\"]}"},
    {"value", .forms = REF("text")},
    {"flag", .forms = "{\"enum\": [true, false, 1, 0]}", .words = kwit_flag_words},
    {"constant",
     .forms = "{\"type\": \"number\"}, " MATCHING("[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?")},
    {0},
};

static const schema_type CURVE_PARTS[] = {
    {"number", .forms = REF("constant") ", " MATCHING("[$].+")},
    {"pair", .forms = TUPLE_OF(2, 2, REF("number"))},
    {0},
};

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

void schema_open_property(FILE *out, int32_t index, const char *name, const char *help) {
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

static void write_keys(FILE *out, const schema_type *type) {
    if (type->required)
        fprintf(out, "\"required\": [%s], ", type->required);
    fputs("\"properties\": {", out);
    for (int32_t i = 0; type->keys[i].name; i++) {
        schema_open_property(out, i, type->keys[i].name, type->keys[i].help);
        write_type(out, type->keys[i].type);
        fputs("]}", out);
    }
    fputs("}", out);
}

void schema_open_definition(FILE *out, const char *name) {
    bool is_first = strcmp(name, SCALARS[0].name) == 0;
    fprintf(out, "%s\n    \"%s\": {\"anyOf\": [", is_first ? "" : ",", name);
}

static void define(FILE *out, const schema_type *types) {
    for (const schema_type *type = types; type->name; type++) {
        const char *separator = "";
        schema_open_definition(out, type->name);
        if (type->forms) {
            fputs(type->forms, out);
            separator = ", ";
        }
        if (type->words) {
            fputs(separator, out);
            write_enum(out, type->words);
            separator = ", ";
        }
        if (type->keys) {
            fprintf(out, "%s" CLOSED_MAP, separator);
            write_keys(out, type);
            fputs("}", out);
        }
        fputs("]}", out);
    }
}

void schema_begin(FILE *out, const char *title, const schema_type *file, const schema_type *types) {
    fprintf(out,
            "{\n  \"$schema\": \"http://json-schema.org/draft-07/schema#\",\n  \"title\": \"%s\",\n"
            "  \"$comment\": \"Written by 'kartwit reference'.\",\n"
            "  \"type\": \"object\", \"additionalProperties\": false,\n  ",
            title);
    write_keys(out, file);
    fputs(",\n  \"definitions\": {", out);
    define(out, SCALARS);
    define(out, types);
}

void schema_end(FILE *out) {
    fputs("\n  }\n}\n", out);
}

void schema_write_arguments(FILE *out, kwit_table rows, const char *numeric) {
    fputs(CLOSED_MAP "\"properties\": {", out);
    for (int32_t i = 0; i < rows.count; i++) {
        const kwit_argument_row *row = kwit_table_row(rows, i);
        schema_open_property(out, i, row->name, row->help);
        if (row->choices)
            write_enum(out, row->choices);
        else
            write_type(out, row->kind == KWIT_KIND_CATEGORY ? "text" : numeric);
        fputs(row->kind == KWIT_KIND_FLAG ? ", " REF("flag") "]}" : "]}", out);
    }
    fputs("}}", out);
}

void schema_write_names(FILE *out, kwit_table rows, size_t help_offset) {
    for (int32_t i = 0; i < rows.count; i++) {
        const char *row = kwit_table_row(rows, i);
        fputs(",\n      {\"const\": ", out);
        quote(out, *(const char *const *)row);
        fputs(", \"description\": ", out);
        quote(out, *(const char *const *)(row + help_offset));
        fputs("}", out);
    }
}

void schema_define_curves(FILE *out) {
    define(out, CURVE_PARTS);
    schema_open_definition(out, "curve");
    fputs(REF("text"), out);
    schema_write_names(out, (kwit_table)KWIT_TABLE(kwit_curves), offsetof(kwit_curve_row, help));
    fputs(",\n      " CLOSED_MAP "\"maxProperties\": 1, \"properties\": {", out);
    for (int i = 0; i < KWIT_CURVE_KINDS; i++) {
        const kwit_curve_row *row = &kwit_curves[i];
        schema_open_property(out, i, row->name, row->help);
        if (row->point_size > 0)
            fprintf(out,
                    "{\"type\": \"array\", \"minItems\": 1, \"maxItems\": %d, \"items\": {\"type\": "
                    "\"array\", \"minItems\": 2, \"maxItems\": %d, \"items\": " REF("number") "}}",
                    KWIT_MOST_POINTS, row->point_size);
        else
            schema_write_arguments(
                out, (kwit_table){row->arguments, row->argument_count, sizeof *row->arguments}, "number");
        fputs(row->argument_count == 1 ? ", " REF("number") "]}" : "]}", out);
    }
    fputs("}}]}", out);
}
