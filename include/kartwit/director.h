/* The director: optional rubber-banding and race scripts, written as curves in YAML (docs/director.md).
 * It changes how hard each racer tries, and then offers the game a factor on its engine in
 * kwit_controls.power. A director never changes, so any number of races may share it. */
#ifndef KARTWIT_DIRECTOR_H
#define KARTWIT_DIRECTOR_H

#include <kartwit/race.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kwit_director kwit_director;

/* A bare name of a shipped one ("rubber_band.yaml", "climb.yaml") that is not a readable file comes from the
 * library. */
KWIT_API kwit_director *kwit_director_load(const char *path, const kwit_host *host, kwit_error *error);
KWIT_API kwit_director *kwit_director_parse(const char *name, const void *data, size_t length,
                                            const kwit_host *host, kwit_error *error);
KWIT_API void kwit_director_destroy(kwit_director *director);

/* The director must outlive its use. NULL, the default, is none, and puts every factor back to 1. */
KWIT_API kwit_status kwit_race_set_director(kwit_race *race, const kwit_director *director);

/* What a racer is to the director. */
typedef enum kwit_role {
    KWIT_ROLE_USUAL = 0,  /* directed while it has a behaviour, and otherwise a player */
    KWIT_ROLE_PLAYER = 1, /* the race is arranged round it, even while a behaviour drives it */
    KWIT_ROLE_FREE = 2,   /* neither directed nor waited for: a ghost, a pace car */
} kwit_role;

KWIT_API kwit_status kwit_race_set_role(kwit_race *race, kwit_racer racer, kwit_role role);
/* The director's factor on a racer's pace; 1 without one. Behaviours read it as the input `skill`. */
KWIT_API kwit_status kwit_race_get_skill(kwit_race *race, kwit_racer racer, float *skill);

#ifdef __cplusplus
}
#endif

#endif
