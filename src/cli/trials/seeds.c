#include "cli/trials/seeds.h"

#include "base/number.h"

#include <string.h>

enum {
    MOST_SEEDS = 10000000
};

static bool parse_seed(const char *text, size_t length, int64_t *seed) {
    double value = 0;
    bool whole = strspn(text, "0123456789") >= length && kwit_parse_number(text, length, &value) &&
                 value < (double)CLI_LARGEST_SEED;
    *seed = whole ? (int64_t)value : 0;
    return whole;
}

bool cli_read_seeds(const cli_call *call, cli_seeds *seeds) {
    const char *text = cli_text(call, "--seeds", NULL);
    if (!text) {
        return true;
    }
    const char *dash = strchr(text, '-');
    const char *last = dash ? dash + 1 : text;
    seeds->first = 1;
    if ((dash && !parse_seed(text, (size_t)(dash - text), &seeds->first)) ||
        !parse_seed(last, strlen(last), &seeds->last) || seeds->last < seeds->first ||
        cli_seed_count(*seeds) > MOST_SEEDS) {
        return cli_call_error(
            call,
            "--seeds cannot be '%s'; give a count such as 100 or a range such as 101-200, of at most %d",
            text, MOST_SEEDS);
    }
    return true;
}
