#include "cli/trials/saved_runs.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    HASH_DIGITS = 16
};

static bool read_file(cli_saved_runs *runs, const char *path, cli_run_reader *read, void *user) {
    const kwit_file *file = kwit_loader_read(&runs->loader, path, KWIT_NOWHERE);
    if (!file) {
        return false;
    }
    runs->at = (kwit_origin){file, 1, 1};
    const char *counted = file->text;
    const char *next = file->text + strspn(file->text, " \t\n");
    do {
        for (; counted < next; counted++) {
            runs->at.line += *counted == '\n';
        }
        cJSON *root =
            cJSON_ParseWithLengthOpts(next, (size_t)(file->text + file->length - next), &next, false);
        bool good = read(user, root);
        cJSON_Delete(root);
        if (!good) {
            return false;
        }
        next += strspn(next, " \t\n");
    } while (*next);
    return true;
}

bool cli_read_saved_runs(const cli_call *call, cli_saved_runs *runs, cli_run_reader *read, void *user) {
    for (int i = 0; i < call->operand_count; i++) {
        if (!read_file(runs, call->operands[i], read, user)) {
            return false;
        }
    }
    return true;
}

bool cli_has_room_for_heat(cli_saved_runs *runs, int32_t count) {
    return count < CLI_MOST_HEATS ||
           kwit_fail(&runs->loader, KWIT_OVER_LIMIT, runs->at,
                     "more than %d ranges of seeds; give each run more seeds", CLI_MOST_HEATS);
}

bool cli_seeds_follow(cli_seeds earlier, cli_seeds later, const char *track) {
    return later.first > earlier.last ||
           cli_error("seed %" PRId64 " on %s is there twice; merge runs whose --seeds do not overlap",
                     later.first, track);
}

bool cli_saved_text(cli_saved_runs *runs, const cJSON *value, const char **text) {
    const char *found = cJSON_GetStringValue(value);
    *text = found ? kwit_arena_text(&runs->loader.scratch, found, strlen(found)) : NULL;
    return *text != NULL;
}

static int64_t read_seed(const cJSON *heat, const char *key) {
    double value = cJSON_GetNumberValue(cli_member(heat, key));
    return value >= 0 && value <= (double)CLI_LARGEST_SEED ? (int64_t)value : -1;
}

bool cli_saved_seeds(const cJSON *heat, cli_seeds *seeds) {
    *seeds = (cli_seeds){read_seed(heat, "first_seed"), read_seed(heat, "last_seed")};
    return seeds->first >= 0 && seeds->last >= seeds->first;
}

bool cli_saved_hash(const cJSON *value, uint64_t *hash) {
    const char *text = cJSON_GetStringValue(value);
    if (!text || strspn(text, "0123456789abcdef") != HASH_DIGITS || text[HASH_DIGITS] != '\0') {
        return false;
    }
    *hash = strtoull(text, NULL, 16);
    return true;
}

void cli_write_hash(kwit_json *json, const char *key, uint64_t hash) {
    char text[HASH_DIGITS + 1];
    kwit_format(text, sizeof text, "%016" PRIx64, hash);
    kwit_json_text(json, key, text);
}
