/* Random bytes would never get past a snapshot's checksum. So the input is a list of edits, each an offset
 * and a word, which are made to a real snapshot before it is sealed again. */
#include "base/random.h"
#include "faults/readers.h"

#include <kartwit/kartwit.h>

#include <stdlib.h>
#include <string.h>

enum {
    RACERS = 3,
    CHECKSUM_AT = 8,
    SUMMED_FROM = 16,
    EDIT_BYTES = 8,
    MOST_BYTES = 1 << 20,
};

static const char TRACK[] =
    "kartwit: 1\nwidth: 9\npoints: [[0, 0], [60, 0], [90, 30], [30, 70], [-40, 30], [-30, 0]]\n"
    "spots: [{tag: item_box, point: 1}]\ngates: [{from: 2}]\n"
    "branches: [{width: 5, points: [[45, 0], [60, 25], [50, 60]]}]\n";

/* Made once, and kept for the life of the program. */
static kwit_track *track;
static kwit_line *line;
static kwit_behaviour *behaviour;

/* One faces a post and must search, one calibrates, and one is on rails. */
static bool set_up(kwit_race *race, kwit_racer *racers) {
    kwit_racer_desc bot = kwit_racer_desc_default();
    bot.behaviour = behaviour;
    bot.line = line;
    kwit_state state = kwit_state_default();
    kwit_hazard_desc post = kwit_hazard_desc_default();
    post.position.x = 7.0;
    post.radius = 1.0f;
    bool ok = kwit_race_add_hazard(race, &post, &(kwit_hazard){0}) == KWIT_OK;
    for (int i = 0; ok && i < RACERS; i++) {
        bot.calibrate = i == 1;
        state.position.x = 10.0 + 10.0 * i;
        state.forward.x = i == 0 ? -1.0 : 1.0;
        state.velocity.x = 8.0 * i;
        state.condition = i == 2 ? KWIT_ON_RAILS : 0;
        ok = kwit_race_add_racer(race, &bot, &racers[i]) == KWIT_OK &&
             kwit_race_set_state(race, racers[i], &state) == KWIT_OK;
    }
    return ok && kwit_race_set_detail(race, racers[2], KWIT_DETAIL_RAILS) == KWIT_OK;
}

static void run(kwit_race *race, const kwit_racer *racers, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        for (int i = 0; i < RACERS; i++) {
            kwit_race_get_controls(race, racers[i], &(kwit_controls){.size = sizeof(kwit_controls)});
        }
        kwit_race_update(race, 0.05);
    }
}

bool read_snapshot(const void *data, size_t length, const kwit_host *host, kwit_error *error) {
    static unsigned char snapshot[MOST_BYTES];
    if (!track) {
        track = kwit_track_parse("t.yaml", TRACK, sizeof TRACK - 1, NULL, error);
        line = kwit_line_create(track, NULL, NULL, NULL);
        behaviour = kwit_racing_load("racer.yaml", NULL, NULL);
    }
    kwit_race_desc desc = kwit_race_desc_default();
    desc.track = track;
    desc.max_racers = desc.max_hazards = RACERS;
    desc.search_slots = desc.calibration_slots = 1;
    kwit_race *race = kwit_race_create(&desc, host, error);
    kwit_racer racers[RACERS];
    size_t size = 0;
    bool taken = race && set_up(race, racers);
    if (taken) {
        run(race, racers, 1 + (int)(length % EDIT_BYTES));
        taken = kwit_race_save(race, snapshot, sizeof snapshot, &size) == KWIT_OK;
    }
    for (size_t at = 0; taken && at + EDIT_BYTES <= length; at += EDIT_BYTES) {
        uint32_t edit[2];
        memcpy(edit, (const char *)data + at, sizeof edit);
        memcpy(snapshot + 4 * (edit[0] % (size / 4)), &edit[1], sizeof edit[1]);
    }
    if (taken) {
        uint64_t sum = kwit_hash_bytes(0, snapshot + SUMMED_FROM, size - SUMMED_FROM);
        memcpy(snapshot + CHECKSUM_AT, &sum, sizeof sum);
        taken = kwit_race_restore(race, snapshot, size) == KWIT_OK;
        run(race, racers, 6);
    }
    if (race && !taken) {
        *error = *kwit_race_error(race);
    }
    kwit_race_destroy(race);
    return taken;
}
