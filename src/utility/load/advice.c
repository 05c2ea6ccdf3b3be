#include "utility/load/advice.h"

#include "utility/tree.h"

#include <string.h>

const char *kwit_advice(kwit_loader *loader, const char *word, const char *const *names, size_t count,
                        size_t stride, const char *otherwise) {
    enum {
        ADVICE_BYTES = 128
    };
    bool is_reported = loader->errors < KWIT_MAX_REPORTS && loader->warnings < KWIT_MAX_REPORTS;
    const char *nearest = is_reported && count > 0 ? kwit_suggest(word, names, count, stride) : NULL;
    char *text = nearest ? kwit_loader_take(loader, &loader->scratch, ADVICE_BYTES, 1) : NULL;
    if (!text)
        return otherwise;
    (void)kwit_format(text, ADVICE_BYTES, "did you mean '%.80s'?", nearest);
    return text;
}

const char *kwit_advice_from_keys(kwit_loader *loader, const char *word, const kwit_yaml *map,
                                  const char *otherwise) {
    const char *names[KWIT_MOST_NAMES];
    size_t count = 0;
    for (int32_t i = 0; map && map->kind == KWIT_YAML_MAP && i < map->count && count < KWIT_MOST_NAMES; i++) {
        if (strcmp(map->keys[i]->text, word) != 0)
            names[count++] = map->keys[i]->text;
    }
    return kwit_advice(loader, word, names, count, sizeof *names, otherwise);
}
