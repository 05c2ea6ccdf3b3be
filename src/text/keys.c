#include "text/keys.h"

bool kwit_require_known_keys(kwit_loader *loader, const kwit_yaml *map, const char *what,
                             const kwit_key *keys) {
    const char *names[KWIT_MOST_KEYS + 1] = {0};
    for (int32_t i = 0; keys[i].name; i++)
        names[i] = keys[i].name;
    return kwit_yaml_keys(loader, map, what, names);
}

bool kwit_check_keys(kwit_loader *loader, const kwit_yaml *map, const char *what, const kwit_key *keys) {
    return kwit_require_known_keys(loader, map, what, keys) || map->kind == KWIT_YAML_MAP;
}
