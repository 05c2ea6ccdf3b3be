/* --beat: finish ahead of a rival, in races like those of `kartwit compare`. */
#include "cli/tune/tuning.h"
#include "sim/duel.h"

static int read_goal(tune_run *run) {
    run->other_path = cli_text(run->call, "--beat", NULL);
    return CLI_OK;
}

static int32_t field_size(const tune_run *run) {
    return run->searched.courses.items[0].race.racer_count;
}

static int prepare(tune_run *run) {
    if (field_size(run) % 2 != 0) {
        return cli_bad_call(run->call, "%d racers do not make two equal sides; give --racers an even number",
                            field_size(run));
    }
    run->other = sim_load_behaviour(&run->assets, run->other_path);
    return run->other ? CLI_OK : CLI_FAILED;
}

static bool trial(const tune_run *run, const tune_candidate *candidate, sim_desc race, double reference,
                  tune_result *result, kwit_error *error) {
    (void)reference;
    const kwit_behaviour *const sides[2] = {candidate->behaviour, run->other};
    sim_tally tally = {0};
    if (!sim_duel(&race, sides, &tally, error)) {
        return false;
    }
    *result = (tune_result){.value = tally.lead, .loss = -tally.lead, .motion = tally.motion};
    return true;
}

static bool pursue(tune_run *run) {
    double half_field = 0.5 * field_size(run);
    if (!tune_search_placings(run, -half_field, half_field)) {
        return false;
    }
    double lead = cli_sample_mean(&run->check);
    cli_interval interval = cli_interval_of(&run->check);
    run->verdict = interval.low > 0 ? TUNE_MET : TUNE_OUT_OF_REACH;
    if (run->verdict == TUNE_MET) {
        kwit_format(run->sentence, sizeof run->sentence,
                    "In the check, it beats %s by %.2f places (95%% interval %s).", run->other_path, lead,
                    cli_interval_words(interval).text);
    } else if (isnan(interval.low)) {
        kwit_format(run->sentence, sizeof run->sentence,
                    "The check shows nothing, because its races are all alike; check on more tracks.");
    } else {
        kwit_format(
            run->sentence, sizeof run->sentence,
            "Beating %s is out of reach of this search. In the check, its best values are ahead by %.2f "
            "places (95%% interval %s). Vary other parameters%s.",
            run->other_path, lead, cli_interval_words(interval).text,
            interval.high > 0 ? ", or raise --budget to find a smaller gain" : "");
    }
    return true;
}

const tune_goal tune_beat_goal = {
    .option = "--beat",
    .column = "Places ahead",
    .races_per_trial = 2,
    .usual_budget = 1200,
    .read = read_goal,
    .prepare = prepare,
    .least_budget = tune_least_for_placings,
    .trial = trial,
    .pursue = pursue,
};
