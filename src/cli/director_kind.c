#include "cli/director_kind.h"

#include "race/director.h"
#include "text/yaml.h"

enum {
    MOST_BASES = 16 /* as a director may have; it also ends a circle */
};

static bool leads_to_director(kwit_loader *loader, const kwit_file *file) {
    static const char *const OWN_KEYS[] = {"ahead", "behind", "trailing_player", "script", "dead_zone"};
    for (int32_t depth = 0; file && depth <= MOST_BASES; depth++) {
        const kwit_yaml *root = kwit_yaml_parse(loader, file);
        for (size_t i = 0; i < KWIT_COUNT(OWN_KEYS); i++) {
            if (kwit_yaml_get(root, OWN_KEYS[i])) {
                return true;
            }
        }
        const kwit_yaml *extends = kwit_yaml_get(root, "extends");
        file = extends ? kwit_loader_read(loader, extends->text, extends->at) : NULL;
    }
    return false;
}

static bool probe(const kwit_host *host, const kwit_file *file, const char *path) {
    kwit_host quiet = *host;
    quiet.report = NULL;
    kwit_loader loader = kwit_loader_begin(&quiet, NULL);
    loader.builtins = kwit_shipped_directors;
    bool found = leads_to_director(&loader, file ? file : kwit_loader_read(&loader, path, KWIT_NOWHERE));
    (void)kwit_loader_end(&loader);
    return found;
}

bool cli_is_director(const kwit_host *host, const kwit_file *file) {
    return probe(host, file, NULL);
}

bool cli_is_director_path(const kwit_host *host, const char *path) {
    return probe(host, NULL, path);
}
