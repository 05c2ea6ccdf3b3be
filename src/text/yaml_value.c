/* Typed values from YAML nodes, with errors that say how to fix each common mistake. */
#include "text/yaml.h"

#include "base/number.h"
#include "text/keys.h"

#include <float.h>
#include <string.h>

enum {
    LIST_TEXT = 320 /* bytes for the names that a message offers */
};

const kwit_yaml *kwit_yaml_get(const kwit_yaml *map, const char *key) {
    for (int32_t i = 0; map && map->kind == KWIT_YAML_MAP && i < map->count; i++)
        if (strcmp(map->keys[i]->text, key) == 0)
            return map->items[i];
    return NULL;
}

bool kwit_is_yaml_path(const char *path) {
    return kwit_has_extension(path, ".yaml") || kwit_has_extension(path, ".yml");
}

bool kwit_is_yaml(const kwit_file *file) {
    return kwit_is_yaml_path(file->path) ||
           (!kwit_has_extension(file->path, ".csv") &&
            (strstr(file->text, "kartwit:") || strstr(file->text, "\"kartwit\"")));
}

const kwit_yaml *kwit_yaml_document(kwit_loader *loader, const kwit_file *file) {
    const kwit_yaml *root = kwit_yaml_parse(loader, file);
    if (!root)
        return NULL;
    const kwit_yaml *version = kwit_yaml_get(root, "kartwit");
    int32_t number = 0;
    if (root->kind == KWIT_YAML_NULL)
        kwit_fail(loader, KWIT_BAD_FILE, root->at, "the file is empty; start it with 'kartwit: %d'",
                  KWIT_FORMAT_VERSION);
    else if (!version)
        kwit_fail(loader, KWIT_BAD_FILE, root->at,
                  "the format version is missing; start the file with 'kartwit: %d'", KWIT_FORMAT_VERSION);
    else if (kwit_yaml_integer(loader, version, "the format version", 1, INT32_MAX, &number) &&
             number > KWIT_FORMAT_VERSION)
        kwit_fail(
            loader, KWIT_MISMATCH, version->at,
            "this file has format version %d, and kartwit %s reads up to version %d; use a newer kartwit",
            number, kwit_version(), KWIT_FORMAT_VERSION);
    return number >= 1 && number <= KWIT_FORMAT_VERSION ? root : NULL;
}

static bool wrong_kind(kwit_loader *loader, const kwit_yaml *node, const char *what, const char *wanted) {
    if (node->kind == KWIT_YAML_NULL)
        return kwit_fail(loader, KWIT_BAD_FILE, node->at, "%s has no value; give it %s", what, wanted);
    if (node->kind == KWIT_YAML_SCALAR)
        return kwit_fail(loader, KWIT_BAD_FILE, node->at, "%s cannot be '%.80s'; give it %s", what,
                         node->text, wanted);
    return kwit_fail(loader, KWIT_BAD_FILE, node->at, "%s cannot be a %s; give it %s", what,
                     node->kind == KWIT_YAML_LIST ? "list" : "map", wanted);
}

bool kwit_yaml_expect(kwit_loader *loader, const kwit_yaml *node, const char *what, kwit_yaml_kind kind) {
    static const char *const KINDS[] = {"no value", "a single value", "a list, as in [a, b]",
                                        "a map, as in {key: value}"};
    return !node || node->kind == kind || wrong_kind(loader, node, what, KINDS[kind]);
}

/* "did you mean 'x'?", or else all the names. */
static void advise(char out[LIST_TEXT], const char *word, const char *const *names) {
    size_t count = 0;
    while (names[count])
        count++;
    const char *nearest = kwit_suggest(word, names, count, sizeof *names);
    if (nearest) {
        (void)kwit_format(out, LIST_TEXT, "did you mean '%s'?", nearest);
        return;
    }
    size_t used = kwit_format(out, LIST_TEXT, "%s", count == 0 ? "remove it" : "use ");
    for (size_t i = 0; i < count; i++) {
        const char *separator = i + 1 < count ? ", " : " or ";
        used += kwit_format(out + used, LIST_TEXT - used, "%s%s", i == 0 ? "" : separator, names[i]);
    }
}

/* A key that gives a kind away. The first that a file has decides, so those that kinds share come last. */
static const struct {
    const char *key, *kind;
} TELLTALES[] = {
    {"points", "a track"},
    {"racers", "a race file"},
    {"actions", "a behaviour"},
    {"top_speed", "a vehicle"},
    {"preset", "a vehicle"},
    {"overall", "a style"},
    {"turns", "a style"},
    {"pace", "a style"},
    {"dead_zone", "a director"},
    {"players", "a director"},
    {"calibration", "a calibration"},
    {"steps", "a file of steps"},
    {"track", "a race file"},
    {"params", "a behaviour"},
    {"extends", "a behaviour"},
};

static bool is_mostly_unknown(const kwit_yaml *root, const char *const *known) {
    int32_t lead = 0;
    for (int32_t i = 0; i < root->count; i++) {
        if (strcmp(root->keys[i]->text, "kartwit") != 0)
            lead += kwit_word_index(root->keys[i]->text, known) < 0 ? 1 : -1;
    }
    return lead > 0;
}

bool kwit_yaml_file_kind(kwit_loader *loader, const kwit_yaml *root, const char *what,
                         const char *const *known) {
    for (size_t i = 0; i < KWIT_COUNT(TELLTALES); i++) {
        if (!kwit_yaml_get(root, TELLTALES[i].key))
            continue;
        if (kwit_word_index(TELLTALES[i].key, known) >= 0 || !is_mostly_unknown(root, known))
            return true;
        return kwit_fail(loader, KWIT_BAD_FILE, root->at,
                         "this looks like %s, since it has '%s'; name %s here", TELLTALES[i].kind,
                         TELLTALES[i].key, what);
    }
    return true;
}

bool kwit_yaml_keys(kwit_loader *loader, const kwit_yaml *map, const char *what, const char *const *known) {
    if (!map || !kwit_yaml_expect(loader, map, what, KWIT_YAML_MAP))
        return !map;
    if (kwit_yaml_get(map, "kartwit") && !kwit_yaml_file_kind(loader, map, what, known))
        return false;
    bool ok = true;
    for (int32_t i = 0; i < map->count; i++) {
        const kwit_yaml *key = map->keys[i];
        if (kwit_word_index(key->text, known) >= 0)
            continue;
        char advice[LIST_TEXT] = "put a space after the colon";
        if (!strchr(key->text, ':') && loader->errors < KWIT_MAX_REPORTS)
            advise(advice, key->text, known);
        ok = kwit_fail(loader, KWIT_BAD_FILE, key->at, "unknown key '%.80s' in %s; %s", key->text, what,
                       advice);
    }
    return ok;
}

static bool not_a_number(kwit_loader *loader, const kwit_yaml *node, const char *what) {
    char corrected[KWIT_NUMBER_TEXT];
    size_t length = kwit_format(corrected, sizeof corrected, "%s", node->text);
    char *comma = strchr(corrected, ',');
    double value;
    if (comma)
        *comma = '.';
    if (comma && kwit_parse_number(corrected, length, &value))
        return kwit_fail(loader, KWIT_BAD_FILE, node->at,
                         "%s has a comma in its number; write %s with a decimal point", what, corrected);
    return wrong_kind(loader, node, what, "a finite number, as in 0.5");
}

bool kwit_yaml_number(kwit_loader *loader, const kwit_yaml *node, const char *what, double low, double high,
                      double *value) {
    if (!node)
        return true;
    double number;
    if (!kwit_parse_number(node->text, strlen(node->text), &number))
        return not_a_number(loader, node, what);
    if (number < low || number > high) {
        bool under = number < low;
        return kwit_fail(loader, KWIT_BAD_FILE, node->at, "%s is %.40s, which is too %s; make it at %s %.10g",
                         what, node->text, under ? "small" : "large", under ? "least" : "most",
                         under ? low : high);
    }
    *value = number;
    return true;
}

bool kwit_yaml_float(kwit_loader *loader, const kwit_yaml *node, const char *what, double low, double high,
                     float *value) {
    double number = 0;
    if (!node || !kwit_yaml_number(loader, node, what, low > -FLT_MAX ? low : -FLT_MAX,
                                   high < FLT_MAX ? high : FLT_MAX, &number))
        return !node;
    *value = (float)number;
    return true;
}

bool kwit_yaml_integer(kwit_loader *loader, const kwit_yaml *node, const char *what, int32_t low,
                       int32_t high, int32_t *value) {
    double number = 0;
    if (!node)
        return true;
    if (!kwit_parse_number(node->text, strlen(node->text), &number) || number != floor(number))
        return wrong_kind(loader, node, what, "a whole number");
    if (!kwit_yaml_number(loader, node, what, low, high, &number))
        return false;
    *value = (int32_t)number;
    return true;
}

const char *const kwit_flag_words[] = {"false", "true", "False", "True", "FALSE", "TRUE", "no",
                                       "yes",   "No",   "Yes",   "NO",   "YES",   "off",  "on",
                                       "Off",   "On",   "OFF",   "ON",   "0",     "1",    NULL};

bool kwit_yaml_flag(kwit_loader *loader, const kwit_yaml *node, const char *what, bool *value) {
    if (!node)
        return true;
    int32_t index = kwit_word_index(node->text, kwit_flag_words);
    if (index < 0)
        return wrong_kind(loader, node, what, "true or false");
    *value = index % 2 == 1;
    return true;
}

bool kwit_yaml_text(kwit_loader *loader, const kwit_yaml *node, const char *what, const char **value) {
    if (!node)
        return true;
    if (node->kind != KWIT_YAML_SCALAR)
        return wrong_kind(loader, node, what, "some text, in quotes if it starts with a sign such as #");
    *value = node->text;
    return true;
}

bool kwit_yaml_choice(kwit_loader *loader, const kwit_yaml *node, const char *what, const char *const *names,
                      int32_t *index) {
    if (!node)
        return true;
    int32_t found = node->kind == KWIT_YAML_SCALAR ? kwit_word_index(node->text, names) : -1;
    if (found >= 0) {
        *index = found;
        return true;
    }
    char advice[LIST_TEXT] = "";
    if (loader->errors < KWIT_MAX_REPORTS)
        advise(advice, node->text, names);
    if (node->kind != KWIT_YAML_SCALAR)
        return kwit_fail(loader, KWIT_BAD_FILE, node->at, "%s must be a name; %s", what, advice);
    return kwit_fail(loader, KWIT_BAD_FILE, node->at, "%s cannot be '%.80s'; %s", what, node->text, advice);
}

static bool wrong_count(kwit_loader *loader, const kwit_yaml *node, const char *what, int32_t least,
                        int32_t most) {
    char wanted[64];
    if (least == most)
        (void)kwit_format(wanted, sizeof wanted, "a list of %d numbers", least);
    else
        (void)kwit_format(wanted, sizeof wanted, "a list of %d to %d numbers", least, most);
    if (node->kind != KWIT_YAML_LIST)
        return wrong_kind(loader, node, what, wanted);
    return kwit_fail(loader, KWIT_BAD_FILE, node->at, "%s has %d item%s; give it %s%s", what, node->count,
                     node->count == 1 ? "" : "s", wanted,
                     node->count > most ? ", with a point for decimals (0.5, not 0,5)" : "");
}

bool kwit_yaml_numbers(kwit_loader *loader, const kwit_yaml *node, const char *what, int32_t least,
                       int32_t most, double *values) {
    if (!node)
        return true;
    bool ok = node->kind == KWIT_YAML_LIST && node->count >= least && node->count <= most;
    if (!ok)
        return wrong_count(loader, node, what, least, most);
    for (int32_t i = 0; i < node->count; i++)
        ok &= kwit_yaml_number(loader, node->items[i], what, -DBL_MAX, DBL_MAX, &values[i]);
    return ok;
}

const kwit_yaml *kwit_yaml_require(kwit_loader *loader, const kwit_yaml *map, const char *what,
                                   const char *key) {
    const kwit_yaml *value = kwit_yaml_get(map, key);
    if (!value && map && kwit_yaml_expect(loader, map, what, KWIT_YAML_MAP))
        kwit_fail(loader, KWIT_BAD_FILE, map->at, "%s has no '%s'; add it", what, key);
    return value;
}
