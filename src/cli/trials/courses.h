/* The races that a command runs many times: one field, on each of some tracks. */
#ifndef KWIT_CLI_TRIALS_COURSES_H
#define KWIT_CLI_TRIALS_COURSES_H

#include "cli/cli.h"
#include "sim/race_file.h"

typedef struct cli_course {
    const char *name;
    sim_desc race;
    uint64_t track_hash;
} cli_course;

/* Its memory belongs to the assets. */
typedef struct cli_courses {
    const char *field; /* a race file, or NULL for the usual race */
    cli_course *items;
    int32_t count;
} cli_courses;

/* From the operands from `first` on, which are [RACE] [TRACK...]. A race file's field runs on the tracks that
 * follow it, or else on its own. With no operands, the tracks are the shipped ones. Returns the exit code. */
int cli_load_courses(const cli_call *call, int first, sim_assets *assets, const sim_overrides *overrides,
                     cli_courses *courses);
/* The same for `courses->field`, on tracks that are named as operands would be. */
int cli_load_courses_on(const cli_call *call, const char *const *tracks, int count, sim_assets *assets,
                        const sim_overrides *overrides, cli_courses *courses);
/* The course on the same track as `course`, or NULL. */
const cli_course *cli_find_course(const cli_courses *courses, const cli_course *course);
/* Races that differ in their track, rules or racing lines are different samples, even with the same seed. */
uint64_t cli_hash_setup(const sim_desc *desc);

#endif
