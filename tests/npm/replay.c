/* Plays the states that project/field.js has recorded to the native library. Prints the race's hash, and the
 * processor's seconds for the quickest of some rounds.
 *
 *     replay TRACK STATES ROUNDS */
#include <kartwit/kartwit.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    FIELD = 8,
    MOST_TICKS = 20000,
};

typedef struct record {
    double x, y, forward_x, forward_y, velocity_x, velocity_y, touching;
} record;

static record records[MOST_TICKS][FIELD];

static kwit_race *start(const kwit_track *track, const kwit_behaviour *behaviour, kwit_racer *racers) {
    kwit_race_desc desc = kwit_race_desc_default();
    desc.track = track;
    desc.laps = 0;
    kwit_race *race = kwit_race_create(&desc, NULL, NULL);
    kwit_vehicle vehicle = kwit_vehicle_default();
    kwit_vehicle_estimate(&vehicle, 2.6f, 1.5f, 26.0f, NULL, NULL);
    kwit_racer_desc entry = kwit_racer_desc_default();
    entry.behaviour = behaviour;
    entry.vehicle = &vehicle;
    for (int i = 0; i < FIELD; i++)
        kwit_race_add_racer(race, &entry, &racers[i]);
    return race;
}

static void tick(kwit_race *race, const kwit_racer *racers, const record *field) {
    for (int i = 0; i < FIELD; i++) {
        kwit_state state = kwit_state_default();
        state.position = (kwit_vec3){field[i].x, field[i].y, 0.0};
        state.forward = (kwit_vec3){field[i].forward_x, field[i].forward_y, 0.0};
        state.velocity = (kwit_vec3){field[i].velocity_x, field[i].velocity_y, 0.0};
        state.condition = field[i].touching != 0.0 ? KWIT_TOUCHING : 0;
        kwit_race_set_state(race, racers[i], &state);
    }
    kwit_race_update(race, 1.0 / 60.0);
    for (int i = 0; i < FIELD; i++) {
        kwit_controls controls = kwit_controls_default();
        kwit_race_get_controls(race, racers[i], &controls);
    }
}

int main(int count, char **arguments) {
    FILE *file = count == 4 ? fopen(arguments[2], "rb") : NULL;
    if (!file)
        return 2;
    size_t ticks = fread(records, sizeof records[0], MOST_TICKS, file);
    (void)fclose(file);
    kwit_host host = kwit_host_default();
    host.axes = KWIT_AXES_2D_SCREEN;
    kwit_track *track = kwit_track_load(arguments[1], &host, NULL);
    kwit_behaviour *behaviour = kwit_racing_load("racer.yaml", &host, NULL);
    double quickest = 1e9;
    uint64_t hash = 0;
    for (long rounds = strtol(arguments[3], NULL, 10); rounds > 0; rounds--) {
        kwit_racer racers[FIELD];
        kwit_race *race = start(track, behaviour, racers);
        clock_t started = clock();
        for (size_t i = 0; i < ticks; i++)
            tick(race, racers, records[i]);
        double seconds = (double)(clock() - started) / CLOCKS_PER_SEC;
        quickest = seconds < quickest ? seconds : quickest;
        hash = kwit_race_hash(race);
        kwit_race_destroy(race);
    }
    printf("%" PRIu64 " %.9f\n", hash, quickest);
    kwit_behaviour_destroy(behaviour);
    kwit_track_destroy(track);
    return 0;
}
