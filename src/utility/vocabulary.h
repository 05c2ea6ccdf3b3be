/* What a layer above lends to behaviours: built-in inputs, lists of targets, manoeuvres, settings and events.
 * All of it is static, and a behaviour points into it. */
#ifndef KWIT_UTILITY_VOCABULARY_H
#define KWIT_UTILITY_VOCABULARY_H

#include "base/loader.h"

#include <kartwit/behaviour.h>

typedef enum kwit_kind {
    KWIT_KIND_NUMBER,
    KWIT_KIND_FLAG,     /* 0 or 1 */
    KWIT_KIND_CATEGORY, /* an index into `choices`; without any, kwit_category of free text */
} kwit_kind;

typedef struct kwit_input_row {
    const char *name; /* in full: "speed", "rival.gap_seconds" */
    const char *unit;
    float low, high; /* the default range of a number; equal for none */
    kwit_kind kind;
    const char *family; /* of the targets that it describes; NULL for the agent itself */
    const char *help;
    const char *absent;         /* in words: what it reads when there is nothing to measure; may be NULL */
    const char *const *choices; /* ends with NULL */
    /* The engine keeps an input that names one of the vocabulary's events here, and nothing senses it. A
     * number is the time since the latest such event, and a category is what that came with. */
    const char *event;
} kwit_input_row;

typedef struct kwit_event_row {
    const char *name;
    const char *family; /* of its target; NULL if it has none */
    const char *help;
} kwit_event_row;

typedef struct kwit_list_row {
    const char *name;
    const char *family;
    int32_t most; /* targets */
    const char *help;
} kwit_list_row;

/* An argument of a manoeuvre, or a setting. */
typedef struct kwit_argument_row {
    const char *name;
    kwit_kind kind;
    float preset;    /* the default; free text defaults to "", which reads as 0 */
    float low, high; /* a constant outside is refused, and a live value is clamped; equal for no bounds */
    const char *unit;
    const char *help;
    const char *const *choices; /* ends with NULL */
} kwit_argument_row;

typedef struct kwit_manoeuvre_row {
    const char *name;
    const char *help;
    const char *family; /* of the target that it needs; "*" for any; NULL if it needs none */
    const kwit_argument_row *arguments;
    int32_t argument_count;
    bool instant; /* done as soon as it starts, with no report */
} kwit_manoeuvre_row;

/* Rows `stride` bytes apart, so that a table's own rows can start with one of those above. */
typedef struct kwit_table {
    const void *rows;
    int32_t count;
    size_t stride;
} kwit_table;

#define KWIT_TABLE(array)                                                                                    \
    { (array), (int32_t)KWIT_COUNT(array), sizeof((array)[0]) }

static inline const void *kwit_table_row(kwit_table table, int32_t index) {
    return (const char *)table.rows + (size_t)index * table.stride;
}

static inline kwit_table kwit_manoeuvre_arguments(const kwit_manoeuvre_row *row) {
    return (kwit_table){row->arguments, row->argument_count, sizeof *row->arguments};
}

/* The index of a name in rows that each start with theirs; -1 if there is none. */
int32_t kwit_table_find(kwit_table table, const char *name);

typedef struct kwit_vocabulary {
    kwit_table inputs;     /* kwit_input_row */
    kwit_table lists;      /* kwit_list_row */
    kwit_table manoeuvres; /* kwit_manoeuvre_row */
    kwit_table settings;   /* kwit_argument_row: the keys of the top-level `settings` */
    kwit_table events;     /* kwit_event_row */
} kwit_vocabulary;

/* The value of free text in an open category: a hash of 24 bits, so exact in a float. Only "" gives 0. */
float kwit_category(const char *text);
/* The value of a word in a category input, closed or open; NaN if it is not one of the choices. */
float kwit_input_word(const kwit_input_row *input, const char *word);

/* NULL after reporting why not. `vocabulary` may be NULL; it is copied, but its tables are not. */
kwit_behaviour *kwit_behaviour_build(kwit_loader *loader, const kwit_vocabulary *vocabulary,
                                     const kwit_layer *layers, int32_t count);

#endif
