/* kartwit race over many seeds and tracks. */
#include "cli/commands/race_many.h"

#include "cli/commands/race_run.h"
#include "cli/commands/race_unfed.h"
#include "cli/import/tracks.h"
#include "cli/pool.h"
#include "cli/series/series.h"
#include "generator/generator.h"

#include <string.h>

bool cli_asks_for_many_races(const cli_call *call) {
    gen_range range;
    bool is_range =
        gen_is_name(call->operands[0]) && gen_parse_name(call->operands[0], &range, NULL) && range.count > 1;
    return call->operand_count > 1 || is_range || cli_flag(call, "--seeds") || cli_flag(call, "--merge");
}

static bool refuse_recording(const cli_call *call) {
    static const char *const OF_ONE_RACE[] = {"--dump", "--report", "--watch", "--trace"};
    for (int i = 0; i < call->option_count; i++) {
        for (size_t k = 0; k < KWIT_COUNT(OF_ONE_RACE); k++) {
            if (strncmp(call->names[i], OF_ONE_RACE[k], strlen(OF_ONE_RACE[k])) == 0) {
                return cli_call_error(call, "%s is for one race; give one track and one --seed",
                                      call->names[i]);
            }
        }
    }
    return true;
}

static int race_courses(const cli_call *call, const cli_race_options *options, cli_seeds seeds,
                        sim_assets *assets) {
    cli_courses courses;
    int status = cli_load_courses(call, 0, assets, &options->overrides, &courses);
    if (status != CLI_OK) {
        return status;
    }
    cli_warn_of_unfed(&call->host, &courses.items[0].race);
    for (int32_t i = 0; i < courses.count; i++) {
        courses.items[i].race.dt = 1.0f / (float)options->rate;
    }
    if (!cli_flag(call, "--seeds")) {
        seeds.first = seeds.last = (int64_t)courses.items[0].race.race.seed;
    }
    series s;
    return series_run(&courses, seeds, (int32_t)options->threads, assets, &s) ? series_print(call, &s)
                                                                              : CLI_FAILED;
}

int cli_run_many_races(const cli_call *call) {
    if (!refuse_recording(call)) {
        return CLI_BAD_CALL;
    }
    if (cli_flag(call, "--merge")) {
        return series_merge(call);
    }
    if (cli_flag(call, "--seed") && cli_flag(call, "--seeds")) {
        return cli_bad_call(call, "--seed and --seeds disagree; give one, as in --seeds 101-200");
    }
    cli_race_options options;
    cli_seeds seeds = {0};
    if (!cli_read_race_options(call, cli_core_count(), &options) || !cli_read_seeds(call, &seeds)) {
        return CLI_BAD_CALL;
    }
    sim_assets assets = sim_assets_make(&call->host, cli_open_track);
    int status = race_courses(call, &options, seeds, &assets);
    sim_assets_free(&assets);
    return status;
}
