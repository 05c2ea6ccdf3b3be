/* The agents that share a behaviour. A decision takes three steps, all between kwit_float_mode_enter and
 * _leave:
 *
 *  1. Feed each agent that is due, and call kwit_blackboard_set_due. Any thread may do this.
 *  2. Call kwit_group_decide. Several threads may do so at once, each for its own range of blocks.
 *  3. For each agent that was due, call kwit_group_commit and read its changes. Use one thread, and go in id
 * order. */
#ifndef KWIT_UTILITY_RUN_GROUP_H
#define KWIT_UTILITY_RUN_GROUP_H

#include "utility/run/blackboard.h"

typedef enum kwit_simd {
    KWIT_SIMD_PLAIN,
    KWIT_SIMD_SSE2,
    KWIT_SIMD_NEON,
    KWIT_SIMD_AVX2,
    KWIT_SIMD_AVX512,
    KWIT_SIMD_KINDS,
} kwit_simd;

extern const char *const kwit_simd_names[]; /* ends with NULL */
/* Whether this build and this processor have it. */
bool kwit_simd_available(kwit_simd simd);

typedef struct kwit_group {
    const kwit_behaviour *behaviour;
    kwit_host host;
    uint64_t seed;
    kwit_simd simd;    /* the widest available; tests may set any other that is */
    kwit_cell *cells;  /* blocks of row_count * KWIT_BLOCK, then the spare */
    int32_t capacity;  /* slots; a multiple of KWIT_BLOCK */
    int32_t end;       /* no slot from here on is live */
    int32_t count;     /* live slots */
    int32_t free_from; /* no slot before this is free */
    struct kwit_planning *planning;
} kwit_group;

/* An empty group. It allocates nothing yet. */
kwit_group kwit_group_make(const kwit_behaviour *behaviour, uint64_t seed, const kwit_host *host);
void kwit_group_free(kwit_group *group);
/* False, changing nothing, if memory runs out. */
bool kwit_group_reserve(kwit_group *group, int32_t capacity);
/* Adds an agent in the lowest free slot, which it keeps. Returns that, or -1 if the group could not grow. */
int32_t kwit_group_add(kwit_group *group, uint32_t id);
void kwit_group_remove(kwit_group *group, int32_t slot);

static inline kwit_blackboard kwit_group_blackboard(const kwit_group *group, int32_t slot) {
    KWIT_ASSERT(slot >= 0 && slot < group->capacity);
    size_t block = (size_t)slot / KWIT_BLOCK * (size_t)group->behaviour->row_count * KWIT_BLOCK;
    return (kwit_blackboard){group->behaviour, group->cells + block + (size_t)slot % KWIT_BLOCK};
}

/* Room for one agent's saved cells, once the group has any capacity. */
static inline kwit_cell *kwit_group_spare(const kwit_group *group) {
    return group->cells + (size_t)group->capacity * (size_t)group->behaviour->row_count;
}

static inline int32_t kwit_group_blocks(const kwit_group *group) {
    return (group->end + KWIT_BLOCK - 1) / KWIT_BLOCK;
}

/* Scores and selects for the agents that are due in blocks `first` up to `end`, and marks them not due.
 * Touches no other agent, and nothing outside those blocks. */
void kwit_group_decide(const kwit_group *group, int32_t first, int32_t end);

/* A float for each slot below the group's end, at any address, for the kernel to copy into a row. */
typedef struct kwit_column {
    const char *values;
    int32_t row;
} kwit_column;

/* A range of slots that decide together. */
typedef struct kwit_batch {
    int32_t first, end; /* slots; batches that run at once must not share a block */
    double dt;          /* s, for every live agent; with 0, only those that were set due decide */
    const kwit_column *columns;
    int32_t column_count;
} kwit_batch;

/* Decides for a batch's agents. decide.c is compiled into one of these for each instruction set. */
typedef void kwit_kernel(const kwit_group *group, const kwit_batch *batch);
kwit_kernel kwit_kernel_plain, kwit_kernel_sse2, kwit_kernel_neon, kwit_kernel_avx2, kwit_kernel_avx512;

/* The general form of kwit_group_decide. */
void kwit_group_run(const kwit_group *group, const kwit_batch *batch);

/* Finishes an agent's decision with what needs the group's planner. Does nothing without goals. */
void kwit_group_commit(kwit_group *group, int32_t slot);

#endif
