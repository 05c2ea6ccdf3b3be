/* The director: optional rubber-banding and race scripts, written as curves in YAML (docs/director.md).
 * It scales each racer's pace, and offers the game a factor on the racer's engine in kwit_controls.power. A
 * director never changes, so any number of races may share it. */
#ifndef KARTWIT_DIRECTOR_H
#define KARTWIT_DIRECTOR_H

#include <kartwit/race.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kwit_director kwit_director;

/* "rubber_band.yaml" and "climb.yaml" are built in. Those names load the built-in director unless a file of
 * that name can be read. */
KWIT_API kwit_director *kwit_director_load(const char *path, const kwit_host *host, kwit_error *error);
KWIT_API kwit_director *kwit_director_parse(const char *name, const void *data, size_t length,
                                            const kwit_host *host, kwit_error *error);
KWIT_API void kwit_director_destroy(kwit_director *director);

/* The director must stay valid while the race uses it. NULL, the default, turns it off and puts every factor
 * back to 1. */
KWIT_API kwit_status kwit_race_set_director(kwit_race *race, const kwit_director *director);

/* How the director treats a racer. */
typedef enum kwit_role {
    KWIT_ROLE_USUAL = 0,  /* directed if it has a behaviour, and otherwise treated as a player */
    KWIT_ROLE_PLAYER = 1, /* a player to the director and to other racers, even while a behaviour drives it */
    KWIT_ROLE_FREE = 2,   /* ignored, as suits a ghost or a pace car */
} kwit_role;

KWIT_API kwit_status kwit_race_set_role(kwit_race *race, kwit_racer racer, kwit_role role);
/* The director's factor on a racer's pace; 1 with no director. Behaviours read it as the input `skill`. */
KWIT_API kwit_status kwit_race_get_skill(kwit_race *race, kwit_racer racer, float *skill);

#ifdef __cplusplus
}
#endif

#endif
