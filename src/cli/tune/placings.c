/* The search for goals whose results are finishing places. One race says little, so each point gets few, and
 * the answer is where the search has settled rather than its luckiest point. */
#include "cli/tune/tuning.h"

#define CHECKING_SHARE 0.3 /* of the budget */

enum {
    USUAL_ROUNDS = 40, /* a larger budget gives each point more trials instead */
    LEAST_CHECKS = 2,  /* trials that give an interval */
};

static int32_t least_checks(const tune_run *run) {
    return kwit_maxi(run->checked.courses.count, LEAST_CHECKS);
}

int64_t tune_least_for_placings(const tune_run *run) {
    return (int64_t)(TUNE_POPULATION + least_checks(run)) * run->goal->races_per_trial;
}

bool tune_search_placings(tune_run *run, double least, double most) {
    int32_t trials = (int32_t)(run->budget / run->goal->races_per_trial);
    int32_t checks = kwit_maxi((int32_t)(CHECKING_SHARE * trials), least_checks(run));
    int32_t per_point = kwit_maxi((trials - checks) / TUNE_POPULATION, 1);
    int32_t per_round = kwit_maxi(per_point / USUAL_ROUNDS, 1);
    int32_t rounds = per_point / per_round;
    tune_point start = tune_original_point(&run->subject.knobs);
    tune_search search = tune_search_begin((uint64_t)run->seed, run->subject.knobs.count, &start);
    for (int32_t round = 0; round < rounds; round++) {
        tune_point points[TUNE_POPULATION];
        tune_result means[TUNE_POPULATION];
        if (!tune_race_round(run, &search, per_round, points, means)) {
            return false;
        }
        run->best = tune_search_answer(&search);
        run->has_best = true;
    }
    return tune_check(run, trials - rounds * per_round * TUNE_POPULATION, least, most);
}
