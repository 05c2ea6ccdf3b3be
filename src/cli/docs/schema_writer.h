/* Writes a JSON Schema from the tables of keys that a loader uses. A schema accepts every file that its
 * loader does, so it leaves ranges and names to the loader, and any key may be null. */
#ifndef KWIT_CLI_DOCS_SCHEMA_WRITER_H
#define KWIT_CLI_DOCS_SCHEMA_WRITER_H

#include "text/keys.h"
#include "utility/vocabulary.h"

#include <stdio.h>

/* Pieces of JSON. */
#define REF(name) "{\"$ref\": \"#/definitions/" name "\"}"
#define LIST_OF(item) "{\"type\": \"array\", \"items\": " item "}"
#define TUPLE_OF(least, most, item)                                                                          \
    "{\"type\": \"array\", \"minItems\": " #least ", \"maxItems\": " #most ", \"items\": " item "}"

/* What the `type` of a key names. A value may take any of the forms that are given. */
typedef struct schema_type {
    const char *name;         /* NULL ends a table */
    const char *forms;        /* schemas, with commas between them */
    const char *const *words; /* one of these */
    const kwit_key *keys;     /* a map with these */
    const char *required;     /* of the keys: their names in quotes, with commas between them */
} schema_type;

/* Writes the file's own keys, the scalars that all formats share, and `types`. More definitions may follow.
 */
void schema_begin(FILE *out, const char *title, const schema_type *file, const schema_type *types);
void schema_end(FILE *out);

/* Starts a definition, whose forms the caller writes and closes with "]}". */
void schema_open_definition(FILE *out, const char *name);
/* Starts a property, whose forms the caller writes and closes with "]}". */
void schema_open_property(FILE *out, int32_t index, const char *name, const char *help);
/* A map of kwit_argument_row. `numeric` is the type of a number among them. */
void schema_write_arguments(FILE *out, kwit_table rows, const char *numeric);
/* Further forms that offer the names of a table's rows. */
void schema_write_names(FILE *out, kwit_table rows, size_t help_offset);
/* Defines "curve", and "number" and "pair", in which a parameter may stand. */
void schema_define_curves(FILE *out);

#endif
