/* The start of a race: where to put the vehicles, and a rolling start (docs/starts.md). */
#ifndef KARTWIT_START_H
#define KARTWIT_START_H

#include <kartwit/race.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The grid ---- */

typedef struct kwit_grid_desc {
    uint32_t size;
    int32_t count;               /* of slots; 8 */
    const kwit_vehicle *vehicle; /* the largest in the field; NULL for the default kart */
    float setback;               /* units to leave before the start line of a loop, to roll up in; 0 */
    int32_t columns;             /* 2; the grid has fewer on a narrow road, and more on a crowded one */
} kwit_grid_desc;

KWIT_API void kwit_grid_desc_init(kwit_grid_desc *desc, uint32_t size);
static inline kwit_grid_desc kwit_grid_desc_default(void) {
    kwit_grid_desc desc;
    kwit_grid_desc_init(&desc, sizeof desc);
    return desc;
}

typedef struct kwit_grid_slot {
    uint32_t size;
    kwit_vec3 position;    /* units; on the road's surface, so add the ride height */
    kwit_vec3 forward, up; /* of length 1 */
} kwit_grid_slot;

KWIT_API void kwit_grid_slot_init(kwit_grid_slot *slot, uint32_t size);
static inline kwit_grid_slot kwit_grid_slot_default(void) {
    kwit_grid_slot slot;
    kwit_grid_slot_init(&slot, sizeof slot);
    return slot;
}

/* One slot of a staggered grid, from 0 for pole position. On a loop the grid is behind the start line, and on
 * a stage it is on the first part of the road. Fails with KWIT_OVER_LIMIT if the field does not fit.
 * Allocates nothing. */
KWIT_API kwit_status kwit_track_get_grid_slot(const kwit_track *track, const kwit_grid_desc *desc,
                                              int32_t index, kwit_grid_slot *slot, kwit_error *error);

/* ---- A rolling start ---- */

/* Call this before any racer's clock has started. From the next update the bots keep the order, gaps and
 * lanes in which they stand, at `pace_speed` in units/s, and no time or lap is counted. The green light comes
 * by itself when the leader reaches the start line, after `formation_laps` more laps. */
KWIT_API kwit_status kwit_race_begin_rolling_start(kwit_race *race, float pace_speed, int32_t formation_laps);
/* Gives the green light now. Does nothing if the field is not rolling. */
KWIT_API kwit_status kwit_race_give_green_light(kwit_race *race);
/* True from kwit_race_begin_rolling_start until the green light. */
KWIT_API bool kwit_race_is_rolling(const kwit_race *race);

#ifdef __cplusplus
}
#endif

#endif
