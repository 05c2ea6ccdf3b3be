/* --lap-time: lap alone in a given share of a reference's time. Times are steady enough to aim at, so the
 * search only finds values that suit all the tracks, and false position then puts the median track on the
 * target. A mean would let one odd track, such as one with a timed gate, spoil the answer for all others. */
#include "cli/tune/tuning.h"

#include <stdlib.h>
#include <string.h>

/* In points: per cent of the reference's time. */
#define ON_TARGET 0.05     /* at which refining stops */
#define WITHIN_REACH 0.5   /* on the median searched track */
#define CLEARLY_BEYOND 2.0 /* more than luck or one odd track moves a mean */
#define TOLERANCE 1.5      /* on any one track, before the verdict warns */
#define NEVER 1000.0       /* the time of a racer that does not finish */

#define STEADYING_SHARE 0.4 /* of the budget, for the stages that repeat each track over seeds */

enum {
    REFINEMENTS = 7,    /* points raced while refining, at most */
    ALIKE_SEEDS = 2,    /* after which a racer that repeats itself is raced no more */
    ROUND_TRACKS = 4,   /* for each point of a round, at most */
    ROUNDS_FOR_ONE = 2, /* with one parameter there is nothing to trade off, and refining does the rest */
    CORNERS = 2,
};

/* A point that has been raced, and by how many points it is over the target. */
typedef struct shot {
    tune_point point;
    double miss;
} shot;

typedef struct aiming {
    tune_run *run;
    int32_t seeds;       /* for each track, in the stages that repeat */
    double *track_means; /* room for one for each searched track */
    shot *shots;
    int32_t shot_count;
} aiming;

static int read_goal(tune_run *run) {
    run->other_path = cli_text(run->call, "--of", NULL);
    if (!tune_read_percent(run, "--lap-time", 10, 500, &run->target)) {
        return CLI_BAD_CALL;
    }
    if (!run->other_path) {
        return cli_bad_call(run->call, "--lap-time needs a reference; add one, as in --of expert.yaml");
    }
    return CLI_OK;
}

static int prepare(tune_run *run) {
    if (cli_flag(run->call, "--racers")) {
        return cli_bad_call(run->call, "laps are timed alone; leave out --racers");
    }
    run->other = sim_load_behaviour(&run->assets, run->other_path);
    return run->other ? CLI_OK : CLI_FAILED;
}

/* Of a race file, the first racer that is driven lends its vehicle and its style. */
static sim_racer lone_racer(const sim_desc *race, const kwit_behaviour *behaviour) {
    int32_t first = 0;
    while (race->racers[first].replay && first + 1 < race->racer_count) {
        first++;
    }
    const sim_racer *model = &race->racers[first];
    return (sim_racer){.behaviour = behaviour,
                       .vehicle = model->vehicle,
                       .line = model->line,
                       .calibrate = model->calibrate};
}

/* The mean of the flying laps, or the whole time if there are none. With no reference yet, it is in seconds.
 */
static bool trial(const tune_run *run, const tune_candidate *candidate, sim_desc race, double reference,
                  tune_result *result, kwit_error *error) {
    sim_racer racer = lone_racer(&race, candidate->behaviour);
    race.racers = &racer;
    race.racer_count = 1;
    race.boxes = false;
    race.director = NULL;
    sim_game *game = sim_create(&race, error);
    if (!game) {
        return false;
    }
    const sim_result *driven = &game->karts[0].result;
    while (driven->laps == 0 && sim_step(game)) {
    }
    double first_lap = driven->last_lap;
    bool sound = tune_play(game, result, error);
    double seconds = driven->laps > 1 ? (driven->time - first_lap) / (driven->laps - 1) : driven->time;
    result->finished = driven->finished;
    result->value = reference > 0 ? 100.0 * seconds / reference : seconds;
    result->value = driven->finished ? result->value : NEVER;
    result->loss = fabs(result->value - run->target);
    sim_destroy(game);
    return sound;
}

/* ---- The budget ---- */

static int32_t round_tracks(const tune_run *run) {
    return kwit_mini(run->searched.courses.count, ROUND_TRACKS);
}

/* Races for one seed: measuring the reference everywhere, refining and checking. */
static int64_t races_per_seed(const tune_run *run) {
    return (1 + REFINEMENTS) * run->searched.courses.count + 2 * run->checked.courses.count;
}

static int64_t probing_races(const tune_run *run) {
    return (int64_t)(2 * run->subject.knobs.count + CORNERS) * round_tracks(run);
}

static int64_t least_budget(const tune_run *run) {
    return races_per_seed(run) + probing_races(run) + TUNE_POPULATION * round_tracks(run);
}

/* ---- The stages ---- */

static bool repeats_itself(const tune_result *results, int32_t courses) {
    for (int32_t i = 0; i < courses; i++) {
        if (results[i].motion != results[courses + i].motion) {
            return false;
        }
    }
    return true;
}

static bool add_up_times(tune_run *run, tune_trials trials, const tune_result *results, double *sums) {
    const cli_courses *courses = &trials.tracks->courses;
    for (int32_t i = 0; results && i < trials.count; i++) {
        if (!results[i].finished) {
            return tune_fail(run, "%s does not finish on %s, so it has no lap time; %s", run->other_path,
                             courses->items[i % courses->count].name,
                             trials.tracks == &run->checked ? "name other tracks with --check"
                                                            : "leave that track out");
        }
        sums[i % courses->count] += results[i].value;
    }
    return results != NULL;
}

static bool measure_reference(const aiming *a, tune_tracks *tracks) {
    tune_run *run = a->run;
    int32_t courses = tracks->courses.count;
    int32_t seeds = kwit_mini(a->seeds, ALIKE_SEEDS);
    const tune_candidate reference = {.behaviour = (kwit_behaviour *)run->other};
    tune_trials trials = {tracks, TUNE_MEASURING, 0, seeds * courses};
    double *sums = tune_take(run, (size_t)courses, sizeof *sums);
    const tune_result *results = sums ? tune_race_candidates(run, &reference, 1, trials) : NULL;
    if (!results || !add_up_times(run, trials, results, sums)) {
        return false;
    }
    if (a->seeds > seeds && !repeats_itself(results, courses)) {
        trials = (tune_trials){tracks, TUNE_MEASURING, seeds * courses, (a->seeds - seeds) * courses};
        seeds = a->seeds;
        if (!add_up_times(run, trials, tune_race_candidates(run, &reference, 1, trials), sums)) {
            return false;
        }
    }
    for (int32_t i = 0; i < courses; i++) {
        tracks->references[i] = sums[i] / seeds;
    }
    return true;
}

static void note_shot(aiming *a, const tune_point *point, tune_result mean) {
    if (!isnan(mean.value)) {
        a->shots[a->shot_count++] = (shot){*point, mean.value - a->run->target};
    }
}

static bool same_races(const tune_result *a, const tune_result *b, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (a[i].motion != b[i].motion) {
            return false;
        }
    }
    return true;
}

/* Races both ends of each range, to drop the parameters that change nothing. The quicker ends together, and
 * the slower ends together, then show how far the ranges reach. */
static bool probe_knobs(aiming *a) {
    tune_run *run = a->run;
    tune_knobs *knobs = &run->subject.knobs;
    tune_trials trials = {&run->searched, TUNE_REFINING, 0, round_tracks(run)};
    tune_point corners[CORNERS] = {0};
    bool any_matters = false;
    for (int32_t k = 0; k < knobs->count; k++) {
        tune_point ends[2] = {0};
        for (int32_t other = 0; other < knobs->count; other++) {
            ends[0].at[other] = other == k ? 0.0 : 0.5;
            ends[1].at[other] = other == k ? 1.0 : 0.5;
        }
        const tune_result *low = tune_race_points(run, ends, 2, trials);
        if (!low) {
            return false;
        }
        const tune_result *high = low + trials.count;
        knobs->items[k].idle = same_races(low, high, trials.count);
        any_matters = any_matters || !knobs->items[k].idle;
        corners[0].at[k] = tune_mean(high, trials.count).value < tune_mean(low, trials.count).value;
        corners[1].at[k] = 1.0 - corners[0].at[k];
    }
    if (!any_matters) {
        return tune_fail(run,
                         "the goal is out of reach: no parameter that is varied changes a lap that is driven "
                         "alone and without items; vary another, such as pace");
    }
    const tune_result *results = tune_race_points(run, corners, CORNERS, trials);
    for (int32_t i = 0; results && i < CORNERS; i++) {
        note_shot(a, &corners[i], tune_mean(results + i * trials.count, trials.count));
    }
    return results != NULL;
}

static bool search_rounds(aiming *a, int32_t rounds) {
    tune_run *run = a->run;
    tune_point start = tune_original_point(&run->subject.knobs);
    tune_search search = tune_search_begin((uint64_t)run->seed, run->subject.knobs.count, &start);
    double lowest = INFINITY;
    for (int32_t round = 0; round < rounds; round++) {
        tune_point points[TUNE_POPULATION];
        tune_result means[TUNE_POPULATION];
        if (!tune_race_round(run, &search, round_tracks(run), points, means)) {
            return false;
        }
        for (int32_t i = 0; i < TUNE_POPULATION; i++) {
            note_shot(a, &points[i], means[i]);
            if (means[i].loss < lowest) {
                lowest = means[i].loss;
                run->best = points[i];
            }
        }
    }
    return true;
}

static double distance_between(const tune_knobs *knobs, const tune_point *a, const tune_point *b) {
    double sum = 0.0;
    for (int32_t k = 0; k < knobs->count; k++) {
        sum += knobs->items[k].idle ? 0.0 : (a->at[k] - b->at[k]) * (a->at[k] - b->at[k]);
    }
    return sqrt(sum);
}

/* The nearest point that is clearly on the other side of the target, or else the one that goes farthest that
 * way. */
static const tune_point *find_other_side(const aiming *a, const shot *from) {
    double side = from->miss > 0 ? -1.0 : 1.0;
    const shot *farthest = from;
    const shot *nearest = NULL;
    double least_distance = INFINITY;
    for (const shot *s = a->shots; s < a->shots + a->shot_count; s++) {
        double distance = distance_between(&a->run->subject.knobs, &s->point, &from->point);
        if (farthest == from || side * s->miss > side * farthest->miss) {
            farthest = s;
        }
        if (side * s->miss >= CLEARLY_BEYOND && distance < least_distance) {
            least_distance = distance;
            nearest = s;
        }
    }
    return nearest ? &nearest->point : &farthest->point;
}

static int by_value(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

static double median_track(const aiming *a, const tune_result *results) {
    int32_t courses = a->run->searched.courses.count;
    double *means = a->track_means;
    memset(means, 0, (size_t)courses * sizeof *means);
    for (int32_t i = 0; i < a->seeds * courses; i++) {
        means[i % courses] += results[i].value / a->seeds;
    }
    qsort(means, (size_t)courses, sizeof *means, by_value);
    return 0.5 * (means[(courses - 1) / 2] + means[courses / 2]);
}

/* Races a point on every searched track, and makes it the answer if it is the closest yet. */
static bool take_shot(const aiming *a, shot *s, double *closest) {
    tune_run *run = a->run;
    int32_t courses = run->searched.courses.count;
    tune_trials trials = {&run->searched, TUNE_REFINING, 0, a->seeds * courses};
    const tune_result *results = tune_race_points(run, &s->point, 1, trials);
    if (!results) {
        return false;
    }
    s->miss = median_track(a, results) - run->target;
    if (fabs(s->miss) < fabs(*closest)) {
        *closest = s->miss;
        run->best = s->point;
        memset(run->searched.found, 0, (size_t)courses * sizeof *run->searched.found);
        tune_note_results(trials, results);
    }
    return true;
}

/* False position, in the Illinois form, along the line from the best point to one beyond the target. */
static bool refine(const aiming *a, double *closest) {
    shot newest = {.point = a->run->best};
    if (!take_shot(a, &newest, closest)) {
        return false;
    }
    shot across = {.point = *find_other_side(a, &newest)};
    if (fabs(*closest) > ON_TARGET && !take_shot(a, &across, closest)) {
        return false;
    }
    for (int32_t i = 2; i < REFINEMENTS && fabs(*closest) > ON_TARGET && newest.miss * across.miss < 0; i++) {
        double share = newest.miss / (newest.miss - across.miss);
        shot between = {0};
        for (int32_t k = 0; k < TUNE_MOST_KNOBS; k++) {
            between.point.at[k] = newest.point.at[k] + share * (across.point.at[k] - newest.point.at[k]);
        }
        if (!take_shot(a, &between, closest)) {
            return false;
        }
        if (between.miss * newest.miss < 0) {
            across = newest;
        } else {
            across.miss *= 0.5;
        }
        newest = between;
    }
    return true;
}

static void judge(tune_run *run, double miss) {
    int32_t worst = 0;
    double worst_miss = 0.0;
    for (int32_t i = 0; i < run->checked.courses.count; i++) {
        double track_miss = fabs(cli_sample_mean(&run->checked.found[i]) - run->target);
        worst = track_miss > worst_miss ? i : worst;
        worst_miss = fmax(track_miss, worst_miss);
    }
    if (fabs(miss) > WITHIN_REACH) {
        run->verdict = TUNE_OUT_OF_REACH;
        kwit_format(
            run->sentence, sizeof run->sentence,
            "%g%% of the lap time of %s is out of reach: the closest values found give %.1f%%. Widen the "
            "ranges, or vary other parameters.",
            run->target, run->other_path, run->target + miss);
        return;
    }
    run->verdict = worst_miss > TOLERANCE ? TUNE_NEARLY : TUNE_MET;
    kwit_format(
        run->sentence, sizeof run->sentence,
        "In the check, it laps in %.1f%% of the time of %s, for a goal of %g%%. It is furthest off on %s, by "
        "%.1f points.%s",
        cli_sample_mean(&run->check), run->other_path, run->target, run->checked.courses.items[worst].name,
        worst_miss,
        run->verdict == TUNE_NEARLY ? " Search more tracks like that one, or vary other parameters." : "");
}

static int32_t count_rounds(const aiming *a) {
    const tune_run *run = a->run;
    int64_t left = run->budget - a->seeds * races_per_seed(run) - probing_races(run);
    return (int32_t)(left / (TUNE_POPULATION * round_tracks(run)));
}

static bool has_one_knob(const tune_knobs *knobs) {
    int32_t count = 0;
    for (int32_t k = 0; k < knobs->count; k++) {
        count += !knobs->items[k].idle;
    }
    return count == 1;
}

static bool pursue(tune_run *run) {
    int64_t spare = run->budget - least_budget(run);
    aiming a = {.run = run,
                .seeds = 1 + (int32_t)(STEADYING_SHARE * (double)spare / (double)races_per_seed(run))};
    int32_t rounds = count_rounds(&a);
    a.shots = tune_take(run, (size_t)rounds * TUNE_POPULATION + CORNERS, sizeof *a.shots);
    a.track_means = tune_take(run, (size_t)run->searched.courses.count, sizeof *a.track_means);
    if (!a.shots || !a.track_means || !measure_reference(&a, &run->searched) ||
        !measure_reference(&a, &run->checked) || !probe_knobs(&a)) {
        return false;
    }
    double miss = INFINITY;
    if (!search_rounds(&a, has_one_knob(&run->subject.knobs) ? kwit_mini(rounds, ROUNDS_FOR_ONE) : rounds) ||
        !refine(&a, &miss) || !tune_check(run, a.seeds * run->checked.courses.count, NAN, NAN)) {
        return false;
    }
    judge(run, miss);
    return true;
}

const tune_goal tune_lap_time_goal = {
    .option = "--lap-time",
    .column = "Lap time, %",
    .races_per_trial = 1,
    .usual_budget = 450,
    .read = read_goal,
    .prepare = prepare,
    .least_budget = least_budget,
    .trial = trial,
    .pursue = pursue,
};
