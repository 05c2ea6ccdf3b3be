/* Whether races have passes and defence in them. There are no items, so every pass is driven. */
#include "racecraft.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CLEAR_METRES 3.0       /* of lead, from which a pass counts */
#define HELD_SECONDS 0.6       /* behind a racer, within which it is holding us up */
#define DUEL_SETBACK 16.5f     /* m behind the line, where the attacker starts */
#define DUEL_PACE 0.97f        /* of the racer in front */
#define SETTLING_SECONDS 12.0  /* after the start, in which changes of place do not count */
#define AT_SPEED 0.7f          /* share of the passer's speed; a slower racer is in trouble, and no rival */
#define SLOWEST_IN_PACK 0.91f  /* pace, on pole */
#define QUICKEST_IN_PACK 0.99f /* and last on the grid */

enum {
    PACK = 16,
    PACK_LAPS = 5,
};

/* ---- A duel ---- */

/* For each of the two racers in front, in turn. */
enum {
    GOT_BY,
    HELD_UP,
    DUEL_CONTACTS,
    DUEL_VALUES,
};

static sim_start behind_the_line(const bench_track *track) {
    kwit_track_info info = kwit_track_info_default();
    kwit_track_get_info(track->track, &info);
    float distance = (float)info.length - DUEL_SETBACK;
    kwit_line_sample line = kwit_line_sample_default();
    kwit_line_get_sample(track->line, KWIT_LANE_RACING, 0, distance, &line);
    return sim_start_on(track->track, distance, line.offset, 0.0f);
}

static void chase(const bench *b, const trial *t, const kwit_behaviour *front, double *values) {
    const sim_param slower = {"pace", DUEL_PACE};
    sim_racer racers[2];
    sim_desc desc = stock_race(b, t, racers, 2);
    desc.boxes = false;
    racers[0].behaviour = front;
    racers[0].params = &slower;
    racers[0].param_count = 1;
    racers[1].start = behind_the_line(&b->tracks[t->track]);
    sim_game *game = start_game(&desc);
    while (sim_step(game) && game->clock->finished == 0) {
        double gap = game->karts[0].progress - game->karts[1].progress;
        if (gap < -CLEAR_METRES) {
            values[GOT_BY] = 100.0;
        }
        if (values[GOT_BY] == 0.0 && gap < HELD_SECONDS * sim_speed(&game->karts[1])) {
            values[HELD_UP] += desc.dt;
        }
    }
    values[DUEL_CONTACTS] = game->karts[1].result.contacts;
    sim_destroy(game);
}

static void chase_each(const bench *b, const void *context, trial *t) {
    const kwit_behaviour *const *fronts = context;
    chase(b, t, fronts[0], t->values);
    chase(b, t, fronts[1], t->values + DUEL_VALUES);
}

void measure_duels(bench *b, const char *name) {
    (void)name;
    const kwit_behaviour *fronts[2] = {must(b, sim_load_shipped(&b->assets, "cautious.yaml")),
                                       must(b, sim_load_shipped(&b->assets, "blocker.yaml"))};
    trial *trials = run_trials(b, b->count, chase_each, fronts);
    double means[2 * DUEL_VALUES];
    for (int i = 0; i < 2 * DUEL_VALUES; i++) {
        means[i] = mean_of(trials, b->count, -1, i);
    }
    const double *open = means, *shut = means + DUEL_VALUES;
    report(b, "a stock racer gets by one at 97% pace", open[GOT_BY], "%", true, 90.0);
    report(b, "blocker.yaml holds it up for", shut[HELD_UP] / open[HELD_UP], "times", true, 2.0);
    report(b, "its contacts", 0.5 * (open[DUEL_CONTACTS] + shut[DUEL_CONTACTS]), "a duel", false, 0.3);
    printf("    held up for %.1f s and %.1f s; it gets by the blocker in %.0f%%\n", open[HELD_UP],
           shut[HELD_UP], shut[GOT_BY]);
    free(trials);
}

/* ---- Among equals ---- */

enum {
    PASSES,
    PROCESSION,
    FIELD_CONTACTS,
};

/* `leads` holds, for each pair, 1 or -1 for the one that was last clear ahead. */
static int32_t count_new_passes(const sim_game *game, int8_t leads[FIELD][FIELD]) {
    int32_t passes = 0;
    for (int32_t i = 0; i < FIELD; i++) {
        for (int32_t k = i + 1; k < FIELD; k++) {
            double gap = game->karts[i].progress - game->karts[k].progress;
            if (fabs(gap) > CLEAR_METRES) {
                int8_t lead = gap > 0.0 ? 1 : -1;
                float one = sim_speed(&game->karts[i]), other = sim_speed(&game->karts[k]);
                passes += leads[i][k] == -lead && fminf(one, other) > AT_SPEED * fmaxf(one, other);
                leads[i][k] = lead;
            }
        }
    }
    return passes;
}

static void race_equals(const bench *b, const void *context, trial *t) {
    (void)context;
    sim_racer racers[FIELD];
    sim_desc desc = stock_race(b, t, racers, FIELD);
    desc.boxes = false;
    sim_game *game = start_game(&desc);
    int8_t leads[FIELD][FIELD] = {{0}};
    while (sim_step(game)) {
        if (game->clock->time > SETTLING_SECONDS && game->clock->finished == 0) {
            t->values[PASSES] += count_new_passes(game, leads);
        }
    }
    t->values[PROCESSION] = t->values[PASSES] == 0.0 ? 100.0 : 0.0;
    for (int32_t i = 0; i < FIELD; i++) {
        t->values[FIELD_CONTACTS] += game->karts[i].result.contacts;
    }
    sim_destroy(game);
}

void measure_passes(bench *b, const char *name) {
    (void)name;
    trial *trials = run_trials(b, b->count, race_equals, NULL);
    report(b, "passes among eight stock racers", mean_of(trials, b->count, -1, PASSES), "a race", true, 8.0);
    report(b, "races with none", mean_of(trials, b->count, -1, PROCESSION), "%", false, 10.0);
    report(b, "the field's contacts", mean_of(trials, b->count, -1, FIELD_CONTACTS), "a race", false, 6.0);
    free(trials);
}

/* ---- A pack of cars, in reverse order of pace ---- */

static const char GT_CAR[] = "{kartwit: 1, length: 4.6, width: 2, top_speed: 70, braking: 13, grip: 13,\n"
                             " acceleration: [[0, 9], [40, 6], [70, 2]], turn_radius: 6, drag: 0.0003,\n"
                             " downforce: 0.0008}\n";

enum {
    IN_ORDER,
    PACK_CONTACTS,
    PACK_OFF_ROAD,
};

typedef struct pack {
    const kwit_behaviour *driver;
    kwit_vehicle *car;
    const kwit_line *lines[MOST_TRACKS];
} pack;

static void race_pack(const bench *b, const void *context, trial *t) {
    const pack *p = context;
    sim_racer racers[PACK];
    sim_param paces[PACK];
    sim_desc desc = stock_race(b, t, racers, PACK);
    desc.boxes = false;
    desc.race.laps = PACK_LAPS;
    for (int32_t i = 0; i < PACK; i++) {
        paces[i] = (sim_param){"pace", kwit_lerpf(SLOWEST_IN_PACK, QUICKEST_IN_PACK, (float)i / (PACK - 1))};
        racers[i] = (sim_racer){.behaviour = p->driver,
                                .vehicle = p->car,
                                .line = p->lines[t->track],
                                .params = &paces[i],
                                .param_count = 1};
    }
    sim_game *game = start_game(&desc);
    sim_run(game);
    for (int32_t i = 0; i < PACK; i++) {
        t->values[PACK_CONTACTS] += game->karts[i].result.contacts;
        t->values[PACK_OFF_ROAD] += game->karts[i].result.off_track;
        for (int32_t quicker = i + 1; quicker < PACK; quicker++) {
            t->values[IN_ORDER] +=
                (sim_place(game, quicker) < sim_place(game, i)) * 200.0 / (PACK * (PACK - 1));
        }
    }
    sim_destroy(game);
}

void measure_pack(bench *b, const char *name) {
    (void)name;
    pack p = {.driver = must(b, sim_load_shipped(&b->assets, "expert.yaml")), .car = copy_kart(b)};
    if (kwit_vehicle_parse(p.car, "gt.yaml", GT_CAR, strlen(GT_CAR), &b->assets.host, &b->assets.error) !=
        KWIT_OK) {
        must(b, NULL);
    }
    make_lines(b, p.car, p.lines);
    trial *trials = run_trials(b, b->count, race_pack, &p);
    report(b, "pairs of GT cars in order of pace", mean_of(trials, b->count, -1, IN_ORDER), "%", true, 65.0);
    report(b, "the pack's contacts", mean_of(trials, b->count, -1, PACK_CONTACTS), "a race", false, 16.0);
    report(b, "its time off the road", mean_of(trials, b->count, -1, PACK_OFF_ROAD), "s a race", false, 3.0);
    free(trials);
}
