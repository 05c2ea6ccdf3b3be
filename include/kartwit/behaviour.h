/* A behaviour: what a designer wrote in YAML, checked and compiled. It never changes, so any number of
 * agents, races and threads may share it. docs/behaviours.md describes the files. */
#ifndef KARTWIT_BEHAVIOUR_H
#define KARTWIT_BEHAVIOUR_H

#include <kartwit/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kwit_behaviour kwit_behaviour;

/* One file of a layered behaviour. Its layout is fixed. */
typedef struct kwit_layer {
    const char *path; /* shown in diagnostics; paths in `extends` are relative to it */
    const void *data; /* NULL to read `path` */
    size_t length;    /* bytes */
} kwit_layer;

/* These load a behaviour that uses only the inputs and manoeuvres that its own files declare. For a racer,
 * use kwit_racing_load in race.h. */
KWIT_API kwit_behaviour *kwit_behaviour_load(const char *path, const kwit_host *host, kwit_error *error);
KWIT_API kwit_behaviour *kwit_behaviour_parse(const char *name, const void *data, size_t length,
                                              const kwit_host *host, kwit_error *error);
/* Loads as if from a file that `extends` the layers, in order. */
KWIT_API kwit_behaviour *kwit_behaviour_load_layers(const kwit_layer *layers, int32_t count,
                                                    const kwit_host *host, kwit_error *error);
/* Reads the same files again through the same host, and returns a new behaviour. Layers that came from memory
 * keep their old content. */
KWIT_API kwit_behaviour *kwit_behaviour_reload(const kwit_behaviour *behaviour, kwit_error *error);
KWIT_API void kwit_behaviour_destroy(kwit_behaviour *behaviour);

/* The named things of a behaviour. Each kind is numbered from 0. */
typedef enum kwit_part {
    KWIT_PART_ACTION = 0,  /* in file order */
    KWIT_PART_CHANNEL = 1, /* 0 is "main", which `select` sets up */
    KWIT_PART_INPUT = 2,
    KWIT_PART_PARAM = 3,
    KWIT_PART_TARGETS = 4, /* lists of targets */
    KWIT_PART_MANOEUVRE = 5,
    KWIT_PART_STEP = 6, /* of plans */
} kwit_part;

KWIT_API int32_t kwit_behaviour_count(const kwit_behaviour *behaviour, kwit_part part);
/* NULL if there is no such index. The text lives as long as the behaviour. */
KWIT_API const char *kwit_behaviour_name(const kwit_behaviour *behaviour, kwit_part part, int32_t index);
/* -1 if there is no such name. */
KWIT_API int32_t kwit_behaviour_find(const kwit_behaviour *behaviour, kwit_part part, const char *name);

/* Why an action is its channel's winner. */
typedef enum kwit_reason {
    KWIT_REASON_NONE = 0, /* there is no winner */
    KWIT_REASON_SCORE = 1,
    KWIT_REASON_RANK = 2,    /* an action of lower rank scored more */
    KWIT_REASON_INERTIA = 3, /* it would have lost without its inertia */
    KWIT_REASON_MIN_TIME = 4,
    KWIT_REASON_COMMITTED = 5,
    KWIT_REASON_FALLBACK = 6,
    KWIT_REASON_FORCED = 7, /* by the game */
    KWIT_REASON_RANDOM = 8, /* drawn by a random policy */
    KWIT_REASON_ORDER = 9,  /* the policy is `first`, and it is the first above the threshold */
} kwit_reason;

/* One word, such as "min_time"; never NULL. */
KWIT_API const char *kwit_reason_text(kwit_reason reason);

/* How an action, or a step of its plan, has ended. */
typedef enum kwit_outcome {
    KWIT_OUTCOME_NONE = 0, /* it is still running */
    KWIT_OUTCOME_DONE = 1,
    KWIT_OUTCOME_FAILED = 2,
    KWIT_OUTCOME_TIMED_OUT = 3,
    KWIT_OUTCOME_INTERRUPTED = 4, /* it lost, was vetoed, or was removed by a reload */
} kwit_outcome;

/* The target of an action without `for_each`. No real target may have this id. */
#define KWIT_NO_TARGET 0xffffffffu

#ifdef __cplusplus
}
#endif

#endif
