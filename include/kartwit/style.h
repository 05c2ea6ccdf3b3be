/* Styles: how one person drives, learnt from their laps; and ghosts, which replay one lap as it was.
 *
 * A style says how close to the vehicle's limits a person drives and where they place it on the road, for
 * each type of turn and for each turn of the track that it was learnt on. Give it to a racer in
 * kwit_racer_desc. The racer's behaviour still decides when to pass, dodge and recover. Styles and ghosts
 * never change, so they can be shared. */
#ifndef KARTWIT_STYLE_H
#define KARTWIT_STYLE_H

#include <kartwit/line.h>

#ifdef __cplusplus
extern "C" {
#endif

KWIT_API kwit_style *kwit_style_load(const char *path, const kwit_host *host, kwit_error *error);
KWIT_API kwit_style *kwit_style_parse(const char *name, const void *data, size_t length,
                                      const kwit_host *host, kwit_error *error);
/* Writes a style file. */
KWIT_API kwit_status kwit_style_write(const kwit_style *style, kwit_sink sink, kwit_error *error);
KWIT_API void kwit_style_destroy(kwit_style *style);

/* ---- Learning ---- */

/* Watches one person's laps on one track. It allocates all its memory when it is created. */
typedef struct kwit_learner kwit_learner;

/* The learner keeps the latest `max_laps` complete laps, at up to 50 kB each. `max_laps` is from 1 to 1,000.
 * The track must outlive the learner. */
KWIT_API kwit_learner *kwit_learner_create(const kwit_track *track, int32_t max_laps, const kwit_host *host,
                                           kwit_error *error);
KWIT_API void kwit_learner_destroy(kwit_learner *learner);

typedef struct kwit_observation {
    uint32_t size;
    float speed;        /* units/s; negative, the default, if it is not known */
    double time;        /* s on any clock */
    kwit_vec3 position; /* units */
    bool disturbed;     /* boosted, stunned or in contact: the speed is not the driver's own */
} kwit_observation;

KWIT_API void kwit_observation_init(kwit_observation *observation, uint32_t size);
static inline kwit_observation kwit_observation_default(void) {
    kwit_observation observation;
    kwit_observation_init(&observation, sizeof observation);
    return observation;
}

/* Call it every frame, or at any rate down to about once a second. Allocates nothing. */
KWIT_API kwit_status kwit_learner_watch(kwit_learner *learner, const kwit_observation *observation);

typedef enum kwit_lap_verdict {
    KWIT_LAP_CLEAN = 0,
    KWIT_LAP_PARTIAL = 1,   /* an out-lap, an in-lap, or one cut short by a warp */
    KWIT_LAP_OFF_ROAD = 2,  /* left the road: an excursion or the pits */
    KWIT_LAP_HOLE = 3,      /* samples are missing */
    KWIT_LAP_BACKWARDS = 4, /* went backwards: a spin */
    KWIT_LAP_STOPPED = 5,
    KWIT_LAP_STANDING_START = 6,
    KWIT_LAP_INCIDENT = 7,  /* at one place, under 65% of the usual speed there */
    KWIT_LAP_SLOW = 8,      /* over 107% of the usual lap time */
    KWIT_LAP_DISTURBED = 9, /* disturbed, or on a branch, for most of the way */
} kwit_lap_verdict;

typedef struct kwit_lap_info {
    uint32_t size;
    int32_t number;           /* from 1, in the order seen */
    double start;             /* s on the observations' clock */
    float time;               /* s that it took */
    float distance;           /* units along the lap, to the place that spoilt it */
    kwit_lap_verdict verdict; /* may change as more laps show what is usual */
    const char *reason;       /* the verdict in a few words */
} kwit_lap_info;

KWIT_API void kwit_lap_info_init(kwit_lap_info *info, uint32_t size);
static inline kwit_lap_info kwit_lap_info_default(void) {
    kwit_lap_info info;
    kwit_lap_info_init(&info, sizeof info);
    return info;
}

/* How many laps it remembers, spoilt ones and the one in progress included. */
KWIT_API int32_t kwit_learner_lap_count(const kwit_learner *learner);
/* Index 0 is the oldest lap. */
KWIT_API kwit_status kwit_learner_get_lap(kwit_learner *learner, int32_t index, kwit_lap_info *info);

/* The next three calls use the clean laps so far, and fail with KWIT_NOT_FOUND if there are none. They
 * allocate, and the first two take as long as computing a few racing lines, so call them between races. */

/* Sets the limits of `vehicle` a little above everything that the laps show. Its size is not changed. */
KWIT_API kwit_status kwit_learner_fit_vehicle(kwit_learner *learner, kwit_vehicle *vehicle,
                                              kwit_error *error);
/* The style of the person who drove `vehicle` (NULL for the default kart). */
KWIT_API kwit_style *kwit_learner_make_style(kwit_learner *learner, const kwit_vehicle *vehicle,
                                             kwit_error *error);

typedef struct kwit_ghost kwit_ghost;

/* A ghost of the fastest clean lap. */
KWIT_API kwit_ghost *kwit_learner_make_ghost(kwit_learner *learner, kwit_error *error);

/* ---- Ghosts ---- */

/* Reads a CSV file with the columns time, x, y and optionally z, such as kwit_ghost_write produces. */
KWIT_API kwit_ghost *kwit_ghost_load(const char *path, const kwit_host *host, kwit_error *error);
KWIT_API kwit_ghost *kwit_ghost_parse(const char *name, const void *data, size_t length,
                                      const kwit_host *host, kwit_error *error);
KWIT_API kwit_status kwit_ghost_write(const kwit_ghost *ghost, kwit_sink sink, kwit_error *error);
KWIT_API void kwit_ghost_destroy(kwit_ghost *ghost);
/* Seconds from its first pose to its last. */
KWIT_API double kwit_ghost_duration(const kwit_ghost *ghost);

typedef struct kwit_ghost_pose {
    uint32_t size;
    kwit_vec3 position; /* units */
    kwit_vec3 forward;  /* the direction of travel, of length 1 */
    kwit_vec3 velocity; /* units/s */
} kwit_ghost_pose;

KWIT_API void kwit_ghost_pose_init(kwit_ghost_pose *pose, uint32_t size);
static inline kwit_ghost_pose kwit_ghost_pose_default(void) {
    kwit_ghost_pose pose;
    kwit_ghost_pose_init(&pose, sizeof pose);
    return pose;
}

/* Where the ghost is `time` seconds after its first pose. A whole lap repeats. A ghost whose ends do not meet
 * waits at its last pose. To have racers ignore a ghost, leave it out of the race, or add it as a player with
 * KWIT_GHOST in its condition. */
KWIT_API kwit_status kwit_ghost_get_pose(const kwit_ghost *ghost, double time, kwit_ghost_pose *pose);

#ifdef __cplusplus
}
#endif

#endif
