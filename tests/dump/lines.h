/* A sink that keeps a dump's lines, and ways to look at them. */
#ifndef KWIT_TESTS_DUMP_LINES_H
#define KWIT_TESTS_DUMP_LINES_H

#include "support/check.h"

#include <cjson/cJSON.h>
#include <kartwit/dump.h>
#include <stdlib.h>

typedef struct lines {
    char *text;
    size_t length;
    size_t room; /* bytes that the sink takes before it refuses; 0 for no limit */
    cJSON *parsed;
} lines;

static inline bool lines_write(void *user, const void *data, size_t length) {
    lines *l = user;
    if (l->room > 0 && l->length + length > l->room)
        return false;
    char *larger = realloc(l->text, l->length + length + 1);
    if (!larger)
        return false;
    l->text = larger;
    memcpy(l->text + l->length, data, length);
    l->length += length;
    l->text[l->length] = '\0';
    return true;
}

static inline kwit_dump_desc lines_desc(lines *l) {
    kwit_dump_desc desc = kwit_dump_desc_default();
    desc.sink = (kwit_sink){lines_write, l};
    return desc;
}

/* An array of every line, each of which must be whole JSON. */
static inline const cJSON *lines_parse(lines *l) {
    cJSON_Delete(l->parsed);
    l->parsed = cJSON_CreateArray();
    for (const char *at = l->text; at && *at; at++) {
        cJSON *line = cJSON_ParseWithLengthOpts(at, (size_t)(l->text + l->length - at), &at, false);
        assert_non_null(line);
        assert_int_equal(*at, '\n');
        cJSON_AddItemToArray(l->parsed, line);
    }
    return l->parsed;
}

static inline void lines_free(lines *l) {
    free(l->text);
    cJSON_Delete(l->parsed);
}

/* A member by a path such as "nodes/1/0"; NULL if there is none. */
static inline const cJSON *at(const cJSON *value, const char *path) {
    while (value && *path) {
        char key[64] = {0};
        size_t length = strcspn(path, "/");
        memcpy(key, path, length);
        value = cJSON_IsArray(value) ? cJSON_GetArrayItem(value, (int)strtol(key, NULL, 10))
                                     : cJSON_GetObjectItemCaseSensitive(value, key);
        path += length + (path[length] == '/');
    }
    return value;
}

static inline double number_at(const cJSON *value, const char *path) {
    return cJSON_GetNumberValue(at(value, path));
}

static inline const char *text_at(const cJSON *value, const char *path) {
    const char *text = cJSON_GetStringValue(at(value, path));
    return text ? text : "";
}

/* From `line` on, the first whose `key` has this text. */
static inline const cJSON *find(const cJSON *line, const char *key, const char *text) {
    while (line && strcmp(text_at(line, key), text) != 0)
        line = line->next;
    return line;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `line` is declared here. */
#define FOR_EACH_LINE(line, all, key, text)                                                                  \
    for (const cJSON *line = find((all)->child, key, text); (line); (line) = find((line)->next, key, text))
/* NOLINTEND(bugprone-macro-parentheses) */

static inline int count_lines(const cJSON *all, const char *key, const char *text) {
    int count = 0;
    FOR_EACH_LINE(line, all, key, text) {
        count++;
    }
    return count;
}

#endif
