/* Runs the races of a series on all cores. */
#include "base/random.h"
#include "cli/pool.h"
#include "cli/series/series.h"
#include "race/director.h"

#include <string.h>

#define MOST_PLACES 1e8 /* racers times races, since each one's place is kept */

enum {
    RACES_PER_THREAD = 16 /* in one batch; the progress bar moves between batches */
};

typedef struct race_job {
    int32_t heat;
    int64_t index;         /* among the heat's seeds */
    series_tally *tallies; /* by racer */
    bool ok;
    kwit_error error;
} race_job;

typedef struct runner {
    const cli_courses *courses;
    series *series;
    race_job *jobs;
    int32_t batch;
} runner;

static uint64_t hash_files(uint64_t hash, const kwit_behaviour *loaded) {
    for (int32_t i = 0; loaded && i < loaded->file_count; i++) {
        hash = kwit_hash_bytes(hash, loaded->files[i].text, loaded->files[i].length);
    }
    return hash;
}

static uint64_t hash_race_file(const char *path, const kwit_host *host) {
    kwit_loader loader = kwit_loader_begin(host, NULL);
    const kwit_file *file = path ? kwit_loader_read(&loader, path, KWIT_NOWHERE) : NULL;
    uint64_t hash = file ? kwit_hash_text(file->text) : 0;
    kwit_loader_end(&loader);
    return hash;
}

/* By what the files say, so that it is the same on every machine that has them. */
static uint64_t hash_field(const cli_courses *courses) {
    const sim_desc *race = &courses->items[0].race;
    const float rules[] = {(float)race->racer_count, (float)race->race.laps, race->boxes, race->rolling_start,
                           race->dt};
    uint64_t hash = kwit_hash_bytes(hash_race_file(courses->field, &race->host), rules, sizeof rules);
    for (int32_t i = 0; i < race->racer_count; i++) {
        hash = hash_files(hash, race->racers[i].behaviour);
    }
    return hash_files(hash, race->director ? &race->director->store : NULL);
}

static const char *name_of(const sim_racer *racer) {
    if (racer->name || !racer->behaviour) {
        return racer->name ? racer->name : "";
    }
    const char *slash = strrchr(racer->behaviour->path, '/');
    return slash ? slash + 1 : racer->behaviour->path;
}

static bool describe_series(const cli_courses *courses, cli_seeds seeds, kwit_arena *arena, series *s) {
    const sim_desc *first = &courses->items[0].race;
    *s = (series){
        .field = hash_field(courses), .racer_count = first->racer_count, .heat_count = courses->count};
    s->names = kwit_arena_take(arena, (size_t)s->racer_count, sizeof *s->names);
    s->heats = kwit_arena_take(arena, (size_t)s->heat_count, sizeof *s->heats);
    if (!s->names || !s->heats) {
        return false;
    }
    for (int32_t i = 0; i < s->racer_count; i++) {
        s->names[i] = name_of(&first->racers[i]);
    }
    for (int32_t i = 0; i < s->heat_count; i++) {
        const cli_course *course = &courses->items[i];
        kwit_track_info track = {.size = sizeof track};
        kwit_track_get_info(course->race.track, &track);
        s->heats[i] = (series_heat){.track = course->name,
                                    .setup = cli_hash_setup(&course->race),
                                    .length = track.length,
                                    .seeds = seeds};
        if (!series_make_room(&s->heats[i], s->racer_count, arena)) {
            return false;
        }
    }
    return true;
}

static bool make_jobs(runner *r, kwit_arena *arena) {
    r->jobs = kwit_arena_take(arena, (size_t)r->batch, sizeof *r->jobs);
    for (int32_t i = 0; r->jobs && i < r->batch; i++) {
        r->jobs[i].tallies = kwit_arena_take(arena, (size_t)r->series->racer_count, sizeof(series_tally));
        if (!r->jobs[i].tallies) {
            return false;
        }
    }
    return r->jobs != NULL;
}

static void run_job(void *context, uint32_t index) {
    const runner *r = context;
    race_job *job = &r->jobs[index];
    const series_heat *heat = &r->series->heats[job->heat];
    sim_desc race = r->courses->items[job->heat].race;
    race.race.seed = (uint64_t)(heat->seeds.first + job->index);
    job->ok = series_race(&race, &heat->motions[job->index], &heat->places[job->index * race.racer_count],
                          job->tallies, &job->error);
}

static bool run_batches(runner *r, cli_pool *pool, int64_t total) {
    const series *s = r->series;
    for (int64_t done = 0; done < total; done += r->batch) {
        cli_progress("racing", (double)done / (double)total);
        int64_t count = total - done < r->batch ? total - done : r->batch;
        for (int64_t i = 0; i < count; i++) {
            r->jobs[i].heat = (int32_t)((done + i) % s->heat_count);
            r->jobs[i].index = (done + i) / s->heat_count;
        }
        cli_pool_run(pool, run_job, r, (uint32_t)count);
        for (const race_job *job = r->jobs; job < r->jobs + count; job++) {
            if (!job->ok) {
                return cli_error("a race on %s stopped: %s", s->heats[job->heat].track, job->error.message);
            }
            for (int32_t i = 0; i < s->racer_count; i++) {
                series_tally_add(&s->heats[job->heat].tallies[i], &job->tallies[i]);
            }
        }
    }
    cli_progress("racing", 1.0);
    return true;
}

bool series_run(const cli_courses *courses, cli_seeds seeds, int32_t threads, sim_assets *assets,
                series *out) {
    int32_t racers = courses->items[0].race.racer_count;
    int64_t total = cli_seed_count(seeds) * courses->count;
    if (racers > SERIES_MOST_RACERS) {
        return cli_error("a table of many races holds at most %d racers; race fewer", SERIES_MOST_RACERS);
    }
    if ((double)total * racers > MOST_PLACES) {
        return cli_error("%.0f races are too many for one table; give fewer than %.0f", (double)total,
                         MOST_PLACES / racers);
    }
    runner r = {.courses = courses, .series = out, .batch = threads * RACES_PER_THREAD};
    if (!describe_series(courses, seeds, &assets->arena, out) || !make_jobs(&r, &assets->arena)) {
        return cli_error("out of memory");
    }
    cli_pool *pool = cli_pool_create(threads);
    bool ok = run_batches(&r, pool, total);
    cli_pool_destroy(pool);
    return ok;
}
