/* A small game that embeds the library through its public API, as a stranger's would.
 *
 *     host_setup setup = host_setup_of(HOST_BOAT);
 *     setup.rules.delay = 0.1;
 *     host_tally tally = host_race(&setup);
 *
 * A test that looks at the race or changes it on the way uses host_open, host_step and host_close. A call
 * that the library refuses ends the program with its message. */
#ifndef KWIT_TESTS_HOSTS_GAME_H
#define KWIT_TESTS_HOSTS_GAME_H

#include "world.h"

#include <kartwit/race.h>

/* Chances to change what passes between the game and the library. Each may be NULL. */
typedef struct host_hooks {
    void *user;
    void (*host)(void *user, kwit_host *host);
    void (*race)(void *user, kwit_race_desc *desc);
    void (*vehicle)(void *user, kwit_vehicle *vehicle); /* estimated from the size and top speed */
    void (*racer)(void *user, int car, kwit_racer_desc *desc);
    void (*state)(void *user, int car, kwit_state *state);
    void (*controls)(void *user, int car, kwit_controls *controls);
} host_hooks;

typedef struct host_setup {
    host_rules rules;       /* the kind's usual vehicle, at 60 Hz, with no delay or lag */
    uint32_t loop;          /* its seed; 1 */
    int cars, laps;         /* 1 and 5 */
    double scale;           /* on every length, as for toy cars, with times unchanged; 1 */
    double metres_per_unit; /* 1 */
    kwit_axes axes;
    const char *behaviour; /* "racer.yaml" */
    bool calibrate;        /* true */
    bool tells_touching;   /* the game sets KWIT_TOUCHING; true */
    host_hooks hooks;
} host_setup;

typedef struct host_game {
    host_setup setup;
    host_world world;
    kwit_host host;
    kwit_track *track;
    kwit_behaviour *behaviour;
    kwit_race *race;
    kwit_racer racers[HOST_MAX_CARS];
    kwit_controls controls[HOST_MAX_CARS]; /* of the last frame */
} host_game;

host_setup host_setup_of(host_kind kind);

host_game *host_open(const host_setup *setup);
/* One frame. False once every car has finished, or has had the time to at a tenth of its top speed. */
bool host_step(host_game *game);
void host_close(host_game *game);

/* A point or a velocity of the world, in the game's axes and units. */
kwit_vec3 host_to_game(const host_setup *setup, double x, double y);

/* The first car's lap times, the fewest laps of any car, and the sum of everything else. */
host_tally host_total(const host_world *world);
/* Runs a whole race, and gives its total. */
host_tally host_race(const host_setup *setup);

/* Seconds for the laps `first` to `last`, counted from 1. Infinite if they were not all finished. */
double host_laps_time(const host_tally *tally, int first, int last);

#endif
