/* Runs that were saved as JSON, for --merge. */
#ifndef KWIT_CLI_TRIALS_SAVED_RUNS_H
#define KWIT_CLI_TRIALS_SAVED_RUNS_H

#include "cli/trials/seeds.h"
#include "text/json.h"

#include <cJSON.h>

enum {
    CLI_MOST_HEATS = 100000, /* ranges of seeds in one merge */
};

typedef struct cli_saved_runs {
    kwit_loader loader; /* its scratch memory holds all that is read */
    kwit_origin at;     /* of the run being read */
} cli_saved_runs;

/* Returns false after reporting what is wrong. `root` is NULL for text that is not JSON. */
typedef bool cli_run_reader(void *user, const cJSON *root);

/* Each operand of the call is a file of any number of runs, one after another. */
bool cli_read_saved_runs(const cli_call *call, cli_saved_runs *runs, cli_run_reader *read, void *user);
/* False, after reporting it, if a merge that has `count` heats has no room for another. */
bool cli_has_room_for_heat(cli_saved_runs *runs, int32_t count);
/* For the seeds of two heats with the same setup, in order. A race that is counted twice would make the
 * intervals too narrow, so this is false, after saying why, if they overlap. */
bool cli_seeds_follow(cli_seeds earlier, cli_seeds later, const char *track);

static inline const cJSON *cli_member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

/* These return false, and report nothing, if the value is missing or is not of their kind. */
bool cli_saved_text(cli_saved_runs *runs, const cJSON *value, const char **text);
bool cli_saved_seeds(const cJSON *heat, cli_seeds *seeds);
bool cli_saved_hash(const cJSON *value, uint64_t *hash);

/* As 16 hexadecimal digits. */
void cli_write_hash(kwit_json *json, const char *key, uint64_t hash);

#endif
