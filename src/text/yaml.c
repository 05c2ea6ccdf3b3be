/* Builds a tree from libyaml's events. The limits on size and depth count each alias as a full copy. */
#include "text/yaml.h"

#include "base/assert.h"
#include "base/names.h"
#include "base/random.h"
#include "text/yaml_syntax.h"

#include <string.h>

#define STANDARD_TAG "tag:yaml.org,2002:"

enum {
    BYTES_PER_NODE = 64, /* long text counts as several nodes */
    FEW_KEYS = 16,       /* up to here, comparing every pair beats hashing */
};

typedef struct anchor {
    const kwit_yaml *node; /* NULL until its end is read */
    size_t nodes;
    int32_t height;
} anchor;

typedef struct dynamic_array {
    void *items;
    size_t count, capacity;
} dynamic_array;

typedef struct reader {
    kwit_loader *loader;
    const kwit_file *file;
    yaml_parser_t parser;
    yaml_event_t event;
    kwit_yaml_cursor cursor;
    dynamic_array pending; /* the children of the open lists and maps */
    dynamic_array anchors;
    kwit_names anchor_names;
    int32_t deepest; /* reached under the node that is being read */
} reader;

static const kwit_yaml *read_node(reader *r, int32_t depth);

static kwit_origin here(reader *r) {
    return kwit_yaml_origin(&r->cursor, r->event.start_mark);
}

static bool advance(reader *r) {
    yaml_event_delete(&r->event);
    if (yaml_parser_parse(&r->parser, &r->event))
        return true;
    kwit_yaml_explain(r->loader, r->file, &r->parser);
    return false;
}

static void *take(reader *r, size_t count, size_t size) {
    return kwit_loader_take(r->loader, &r->loader->scratch, count, size);
}

static bool push(reader *r, dynamic_array *list, const void *item, size_t size) {
    if (list->count == list->capacity) {
        size_t capacity = list->capacity ? list->capacity * 2 : 32;
        void *larger = take(r, capacity, size);
        if (!larger)
            return false;
        if (list->items)
            memcpy(larger, list->items, list->count * size);
        list->items = larger;
        list->capacity = capacity;
    }
    memcpy((char *)list->items + list->count++ * size, item, size);
    return true;
}

/* Counts nodes against the load's limits. */
static bool count_nodes(reader *r, size_t nodes, int32_t depth) {
    r->loader->nodes_read += nodes;
    r->deepest = kwit_maxi(r->deepest, depth);
    if (depth > KWIT_YAML_MAX_DEPTH)
        return kwit_fail(r->loader, KWIT_OVER_LIMIT, here(r), "this is nested over %d deep; flatten it",
                         KWIT_YAML_MAX_DEPTH);
    if (r->loader->nodes_read > KWIT_YAML_MAX_NODES)
        return kwit_fail(r->loader, KWIT_OVER_LIMIT, here(r),
                         "there are over %d values, counting each alias in full; use fewer",
                         KWIT_YAML_MAX_NODES);
    return true;
}

static bool is_standard_tag(const yaml_char_t *tag) {
    static const char *const NAMES[] = {"str", "int", "float", "bool", "null", "seq", "map", "merge", NULL};
    return strncmp((const char *)tag, STANDARD_TAG, strlen(STANDARD_TAG)) == 0 &&
           kwit_word_index((const char *)tag + strlen(STANDARD_TAG), NAMES) >= 0;
}

static bool read_scalar(reader *r, kwit_yaml *node) {
    static const char *const NULLS[] = {"", "~", "null", "Null", "NULL", NULL};
    const char *value = (const char *)r->event.data.scalar.value,
               *tag = (const char *)r->event.data.scalar.tag;
    size_t length = r->event.data.scalar.length;
    node->quoted = r->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    if (strlen(value) < length)
        return kwit_fail(r->loader, KWIT_BAD_FILE, node->at, "text cannot hold a zero character; remove it");
    if (!node->quoted &&
        (strncmp(value, KWIT_NO_BREAK_SPACE, 2) == 0 || strstr(value, ":" KWIT_NO_BREAK_SPACE)))
        return kwit_fail(r->loader, KWIT_BAD_FILE, node->at, KWIT_YAML_SPACE_ADVICE);
    if (tag && is_standard_tag(r->event.data.scalar.tag)) {
        node->quoted |= strcmp(tag, STANDARD_TAG "str") == 0;
        tag = NULL;
    }
    if (tag && (node->quoted || tag[0] != '!'))
        return kwit_fail(r->loader, KWIT_BAD_FILE, node->at, KWIT_YAML_TAG_ADVICE);
    if (!tag && !node->quoted && kwit_word_index(value, NULLS) >= 0)
        return true;
    size_t prefix = tag ? strlen(tag) + (length > 0) : 0;
    char *text =
        count_nodes(r, (prefix + length) / BYTES_PER_NODE, 0) ? take(r, prefix + length + 1, 1) : NULL;
    if (!text)
        return false;
    if (tag)
        (void)kwit_format(text, prefix + 1, "%s ", tag);
    memcpy(text + prefix, value, length + 1);
    node->kind = KWIT_YAML_SCALAR;
    node->text = text;
    return true;
}

static bool is_merge_key(const kwit_yaml *key) {
    return !key->quoted && strcmp(key->text, "<<") == 0;
}

/* In braces, "{weight: 0,5}" is a weight of 0 and a key "5". */
static bool follows_decimal_comma(const kwit_yaml *before, const kwit_yaml *key, const kwit_yaml *value) {
    size_t length = strlen(before->text);
    return value->kind == KWIT_YAML_NULL && length > 0 && strspn(before->text, "+-0123456789") == length &&
           key->text[0] >= '0' && key->text[0] <= '9' && key->at.line == before->at.line &&
           key->at.column == before->at.column + (int32_t)length + 1;
}

/* Checks the keys of `count` pairs, and counts the entries that they make at most. */
static bool count_entries(reader *r, const kwit_yaml *const *pairs, size_t count, size_t *entries) {
    for (size_t i = 0; i < count; i++) {
        const kwit_yaml *key = pairs[2 * i], *value = pairs[2 * i + 1];
        if (key->kind != KWIT_YAML_SCALAR)
            return kwit_fail(r->loader, KWIT_BAD_FILE, key->at, "a key must be a name; write 'name: value'");
        if (i > 0 && follows_decimal_comma(pairs[2 * i - 1], key, value))
            return kwit_fail(r->loader, KWIT_BAD_FILE, pairs[2 * i - 1]->at,
                             "a comma ends a value here; write %.40s.%.40s with a decimal point",
                             pairs[2 * i - 1]->text, key->text);
        ++*entries;
        bool several = value->kind == KWIT_YAML_LIST;
        for (int32_t j = 0; is_merge_key(key) && j < (several ? value->count : 1); j++) {
            const kwit_yaml *source = several ? value->items[j] : value;
            if (source->kind != KWIT_YAML_MAP)
                return kwit_fail(r->loader, KWIT_BAD_FILE, key->at,
                                 "<< merges maps only; give it an alias of a map, or a list of them");
            *entries += (size_t)source->count;
        }
    }
    return true;
}

typedef struct map_builder {
    kwit_yaml *map;
    bool hashed;
    kwit_names index;
    bool *merged; /* for each entry: it came through <<, so a key of the map's own replaces it */
} map_builder;

static int32_t find_entry(const map_builder *b, const char *key) {
    if (b->hashed)
        return kwit_names_find(&b->index, key, strlen(key));
    for (int32_t i = 0; i < b->map->count; i++)
        if (strcmp(b->map->keys[i]->text, key) == 0)
            return i;
    return -1;
}

static bool add_entry(reader *r, map_builder *b, const kwit_yaml *key, const kwit_yaml *value, bool merged) {
    int32_t at = find_entry(b, key->text);
    if (at >= 0 && merged)
        return true;
    if (at >= 0 && !b->merged[at])
        return kwit_fail(r->loader, KWIT_BAD_FILE, key->at,
                         "duplicate key '%.80s', first on line %d; keep one", key->text,
                         b->map->keys[at]->at.line);
    if (at < 0)
        at = b->map->count++;
    b->map->keys[at] = key;
    b->map->items[at] = value;
    b->merged[at] = merged;
    return !b->hashed || kwit_names_set(&b->index, &r->loader->scratch, key->text, at) ||
           kwit_out_of_memory(r->loader);
}

static bool merge(reader *r, map_builder *b, const kwit_yaml *value) {
    bool several = value->kind == KWIT_YAML_LIST;
    for (int32_t i = 0; i < (several ? value->count : 1); i++) {
        const kwit_yaml *source = several ? value->items[i] : value;
        /* The entries are counted again, or nested merges could copy them without limit. */
        if (!count_nodes(r, (size_t)source->count, 0))
            return false;
        for (int32_t j = 0; j < source->count; j++)
            if (!add_entry(r, b, source->keys[j], source->items[j], true))
                return false;
    }
    return true;
}

static bool build_map(reader *r, kwit_yaml *map, const kwit_yaml *const *pairs, size_t count) {
    size_t entries = 0;
    if (!count_entries(r, pairs, count, &entries))
        return false;
    bool few[FEW_KEYS] = {0};
    map_builder b = {map, entries > FEW_KEYS, {.seed = r->anchor_names.seed}, few};
    map->keys = take(r, entries, sizeof(kwit_yaml *));
    map->items = take(r, entries, sizeof(kwit_yaml *));
    if (b.hashed)
        b.merged = take(r, entries, sizeof(bool));
    bool ok = map->keys && map->items && b.merged;
    for (size_t i = 0; ok && i < count; i++)
        ok = is_merge_key(pairs[2 * i]) ? merge(r, &b, pairs[2 * i + 1])
                                        : add_entry(r, &b, pairs[2 * i], pairs[2 * i + 1], false);
    return ok;
}

static bool read_collection(reader *r, kwit_yaml *node, int32_t depth) {
    bool is_map = r->event.type == YAML_MAPPING_START_EVENT;
    const yaml_char_t *tag = is_map ? r->event.data.mapping_start.tag : r->event.data.sequence_start.tag;
    if (tag && !is_standard_tag(tag))
        return kwit_fail(r->loader, KWIT_BAD_FILE, node->at, KWIT_YAML_TAG_ADVICE);
    node->kind = is_map ? KWIT_YAML_MAP : KWIT_YAML_LIST;
    size_t first = r->pending.count;
    for (;;) {
        if (!advance(r))
            return false;
        if (r->event.type == YAML_MAPPING_END_EVENT || r->event.type == YAML_SEQUENCE_END_EVENT)
            break;
        const kwit_yaml *child = read_node(r, depth + 1);
        if (!child || !push(r, &r->pending, &child, sizeof(kwit_yaml *)))
            return false;
    }
    size_t count = r->pending.count - first;
    const kwit_yaml **children = count > 0 ? (const kwit_yaml **)r->pending.items + first : NULL;
    r->pending.count = first;
    KWIT_ASSERT(!is_map || count % 2 == 0);
    if (is_map)
        return build_map(r, node, children, count / 2);
    node->items = take(r, count, sizeof(kwit_yaml *));
    if (node->items && children)
        memcpy(node->items, children, count * sizeof(kwit_yaml *));
    node->count = (int32_t)count;
    return node->items != NULL;
}

static const kwit_yaml *read_alias(reader *r, int32_t depth) {
    const char *name = (const char *)r->event.data.alias.anchor;
    int32_t index = kwit_names_find(&r->anchor_names, name, strlen(name));
    const anchor *found = index < 0 ? NULL : (const anchor *)r->anchors.items + index;
    if (found && found->node)
        return count_nodes(r, found->nodes, depth + found->height) ? found->node : NULL;
    kwit_fail(r->loader, KWIT_BAD_FILE, here(r), "the alias *%.80s %s", name,
              found ? "is inside its own anchor; move it out"
                    : "has no anchor above it; define one with &, or quote the text");
    return NULL;
}

static bool open_anchor(reader *r, const char *name) {
    const char *copy = kwit_arena_text(&r->loader->scratch, name, strlen(name));
    if (!copy || !kwit_names_set(&r->anchor_names, &r->loader->scratch, copy, (int32_t)r->anchors.count))
        return kwit_out_of_memory(r->loader);
    return push(r, &r->anchors, &(anchor){0}, sizeof(anchor));
}

/* The anchor of the scalar, map or list that an event starts; NULL if it has none. */
static const yaml_char_t *anchor_of(const yaml_event_t *event) {
    if (event->type == YAML_SCALAR_EVENT)
        return event->data.scalar.anchor;
    if (event->type == YAML_MAPPING_START_EVENT)
        return event->data.mapping_start.anchor;
    KWIT_ASSERT(event->type == YAML_SEQUENCE_START_EVENT);
    return event->data.sequence_start.anchor;
}

static const kwit_yaml *read_node(reader *r, int32_t depth) {
    const yaml_event_t *event = &r->event;
    if (event->type == YAML_ALIAS_EVENT)
        return read_alias(r, depth);
    const yaml_char_t *name = anchor_of(event);
    bool anchored = name != NULL;
    size_t anchor_index = r->anchors.count, nodes_before = r->loader->nodes_read;
    int32_t deepest_before = r->deepest;
    r->deepest = depth;
    kwit_yaml *node = count_nodes(r, 1, depth) ? take(r, 1, sizeof *node) : NULL;
    if (!node || (anchored && !open_anchor(r, (const char *)name)))
        return NULL;
    *node = (kwit_yaml){.at = here(r), .text = ""};
    bool ok = event->type == YAML_SCALAR_EVENT ? read_scalar(r, node) : read_collection(r, node, depth);
    if (!ok)
        return NULL;
    if (anchored)
        ((anchor *)r->anchors.items)[anchor_index] =
            (anchor){node, r->loader->nodes_read - nodes_before, r->deepest - depth};
    r->deepest = kwit_maxi(r->deepest, deepest_before);
    return node;
}

/* An empty document, such as the one after a final "---", does not count. */
static const kwit_yaml *read_stream(reader *r) {
    const kwit_yaml *root = NULL;
    while (advance(r)) {
        if (r->event.type == YAML_STREAM_END_EVENT) {
            if (root)
                return root;
            kwit_yaml *empty = take(r, 1, sizeof *empty);
            if (empty)
                *empty = (kwit_yaml){.at = {r->file, 1, 1}, .text = ""};
            return empty;
        }
        if (r->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        kwit_origin start = here(r);
        const kwit_yaml *node = advance(r) ? read_node(r, 1) : NULL;
        if (!node)
            return NULL;
        if (node->kind == KWIT_YAML_NULL)
            continue;
        if (root) {
            kwit_fail(r->loader, KWIT_BAD_FILE, start,
                      "a second document starts here; remove the --- or move the rest to a file of its own");
            return NULL;
        }
        root = node;
    }
    return NULL;
}

const kwit_yaml *kwit_yaml_parse(kwit_loader *loader, const kwit_file *file) {
    if (!file)
        return NULL;
    kwit_origin whole = {file, 0, 0};
    if (file->length > KWIT_YAML_MAX_BYTES) {
        kwit_fail(loader, KWIT_OVER_LIMIT, whole, "a YAML file is at most %d MB; make it smaller",
                  KWIT_YAML_MAX_BYTES >> 20);
        return NULL;
    }
    /* They would change what "!" means, and libyaml takes quadratic time over many of them. */
    kwit_origin directive = kwit_yaml_find_tag_directive(file);
    if (directive.file) {
        kwit_fail(loader, KWIT_BAD_FILE, directive, "%%TAG directives are not supported; remove them");
        return NULL;
    }
    reader r = {.loader = loader,
                .file = file,
                .cursor.file = file,
                .anchor_names.seed = kwit_hash_bytes(0, file->text, file->length)};
    if (!yaml_parser_initialize(&r.parser))
        return kwit_out_of_memory(loader);
    yaml_parser_set_input_string(&r.parser, (const unsigned char *)file->text, file->length);
    const kwit_yaml *root = read_stream(&r);
    yaml_event_delete(&r.event);
    yaml_parser_delete(&r.parser);
    return root;
}

size_t kwit_yaml_size(const kwit_yaml *node) {
    size_t size = 1 + strlen(node->text) / BYTES_PER_NODE;
    for (int32_t i = 0; i < node->count; i++)
        size += kwit_yaml_size(node->items[i]) +
                (node->kind == KWIT_YAML_MAP ? kwit_yaml_size(node->keys[i]) : 0);
    return size;
}
