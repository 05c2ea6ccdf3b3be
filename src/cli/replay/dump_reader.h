/* Reads a dump, plain or gzipped, a checked line at a time. */
#ifndef KWIT_CLI_REPLAY_DUMP_READER_H
#define KWIT_CLI_REPLAY_DUMP_READER_H

#include "cli/cli.h"

#include <cjson/cJSON.h>

typedef struct dump_reader {
    const char *path;
    int64_t line_number;
    bool failed;       /* the reason has been printed */
    char warning[160]; /* that the dump is cut off; printed already */
    cJSON *header;
    uint64_t seed;
    const cJSON **behaviours; /* those read so far, in order */
    int32_t behaviour_count;
    int64_t only_agent;     /* may pass over the records of other agents; -1 for none */
    bool skips_decisions;   /* may pass over every decision */
    bool only_descriptions; /* may pass over all records */

    struct gzFile_s *file;
    char *buffer;
    size_t start, end, capacity;
    bool at_end;
    cJSON *line, *kept;
    cJSON **words; /* pairs of a code and its text, in order of code */
    int32_t word_count;
} dump_reader;

/* Reads the header. False after saying what is wrong; close the reader either way. "-" is standard input. */
bool dump_reader_open(dump_reader *reader, const char *path);
void dump_reader_close(dump_reader *reader);
/* The next line after the header, good until the next call. NULL at the end, or with `failed` set. A
 * decision's arrays are known to fit its behaviour. */
const cJSON *dump_reader_next(dump_reader *reader);
/* Hands the latest line to the caller, who frees it with cJSON_Delete. Not for a line that describes a
 * behaviour. */
cJSON *dump_reader_take(dump_reader *reader);
/* Reports a fault at the latest line, and returns false. */
KWIT_PRINTF(2) bool dump_reader_fail(dump_reader *reader, const char *format, ...);
/* The index in `behaviours` of the one that made a decision; -1 if the dump does not describe it. */
int32_t dump_reader_behaviour(const dump_reader *reader, const cJSON *decision);
/* The string behind a category's code, from the lines read so far; NULL if none gives it. */
const cJSON *dump_reader_word(const dump_reader *reader, double code);

static inline const cJSON *json_get(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}
/* NaN if it is not a number. */
static inline double json_number(const cJSON *object, const char *key) {
    return cJSON_GetNumberValue(json_get(object, key));
}
/* "" if it is not a string. */
static inline const char *json_text(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(json_get(object, key));
    return text ? text : "";
}
/* NULL if there is none. The rest follow through `next`. */
static inline const cJSON *json_first(const cJSON *object, const char *key) {
    const cJSON *array = json_get(object, key);
    return cJSON_IsArray(array) ? array->child : NULL;
}
static inline bool dump_is_racing(const dump_reader *reader) {
    return json_get(reader->header, "track") ||
           (reader->behaviour_count > 0 && cJSON_IsTrue(json_get(reader->behaviours[0], "racing")));
}
bool dump_line_is(const cJSON *line, const char *type);

#endif
