/* The game without its window: the race, the bots' behaviour with its reloading, and the lap recorder. */
#ifndef PLAY_SESSION_H
#define PLAY_SESSION_H

#include "sim/assets.h"
#include "sim/sim.h"

#include <stdio.h>

enum {
    FIELD = 8,
    PLAYER = FIELD - 1, /* last on the grid */
    DIFFICULTY_COUNT = 4,
    MOST_WATCHED = 32,
};

extern const char *const DIFFICULTIES[DIFFICULTY_COUNT];
extern const char *const RACER_NAMES[FIELD];

typedef struct watched_file {
    char *path;
    uint64_t hash; /* of what was read; 0 if nothing could be */
} watched_file;

typedef struct session {
    const char *track_path;   /* NULL for the built-in tracks */
    const char *vehicle_path; /* NULL for the default kart */
    const char *folder;       /* of the difficulties' files */
    const char *patch_path;   /* a behaviour laid over the difficulty; may be NULL */
    const char *record_path;
    int32_t track_number, difficulty, laps;
    uint64_t seed;

    sim_assets assets;
    sim_game *game;
    kwit_behaviour *behaviour;
    bool autopilot; /* the AI drives the player's kart */
    watched_file watched[MOST_WATCHED];
    int32_t watched_count;
    int32_t reloads;
    kwit_error error; /* of the last load; KWIT_OK once it is mended */
    FILE *record;
    double recorded; /* s */
} session;

/* What the person is pressing. */
typedef struct pad {
    float steer, throttle, brake;
    bool drift, item, backwards, rescue;
} pad;

/* These two leave the last good behaviour and race running when they fail, and say why in `error`. */
bool session_load_behaviour(session *s);
bool session_start_race(session *s);
/* Reloads the behaviour if any of its files has been saved. True if it tried. */
bool session_watch(session *s);
void session_set_autopilot(session *s, bool on);
void session_step(session *s, pad now, pad before);
/* False if the laps could not be written. */
bool session_end(session *s);

#endif
