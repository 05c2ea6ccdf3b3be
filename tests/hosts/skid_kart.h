/* A kart whose drift commits it, alone on one of the hosts' loops. Its stick moves at a fixed rate, its
 * velocity trails its nose, and its kick dies away smoothly, none of which the library's model does. */
#ifndef KWIT_TESTS_HOSTS_SKID_KART_H
#define KWIT_TESTS_HOSTS_SKID_KART_H

#include "game.h"

typedef struct skid_rules {
    double top_speed;        /* m/s */
    double turn_rate;        /* radians/s at full lock, so the lock narrows with speed */
    double widest, tightest; /* shares of that in a drift, with the stick fully out and fully in */
    double kick;             /* degrees after a drift at its tightest */
    double kick_seconds, lockout;
    double charge; /* s of drifting that earn the boost; 0 if there is none */
    double boost, boost_seconds;
} skid_rules;

typedef struct skid_kart {
    host_place place;
    double time;
    double x, y, heading, course, speed, stick;
    int drift; /* 1 left, -1 right */
    double charge;
    double kick_rate, kick_seconds, kick_left, locked, boost_left;
    bool button, touching;
    double touched; /* s: the time of the latest contact */
    int drifts, boosts;
    int wall_hits; /* contacts at least half a second apart, as in host_tally */
    int refusals;  /* presses during a lock-out */
} skid_kart;

typedef struct skid_game {
    skid_rules rules;
    host_game *host;
    skid_kart kart;
} skid_game;

/* `behaviour` is the text of a file. A kart that `calibrates` is told only its size, top speed and drift. */
skid_game skid_open(skid_rules rules, uint32_t loop, const char *behaviour, bool calibrates);
void skid_step(skid_game *game);
/* Until that many laps are done, or there has been time for them at a third of the top speed. */
void skid_drive(skid_game *game, int laps);
void skid_close(skid_game *game);

#endif
