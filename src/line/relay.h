/* Laying a stretch of the main road's racing lane again, for another vehicle, in small steps and in memory
 * that is taken beforehand. Both ends of the stretch stay where they are.
 *
 * A relay holds nothing that a snapshot needs. What it has after some steps follows from the job and the lane
 * alone, so one that is asked for another job, or is behind, works its way there. */
#ifndef KWIT_LINE_RELAY_H
#define KWIT_LINE_RELAY_H

#include "line/line.h"

typedef struct kwit_relay kwit_relay;

typedef struct kwit_relay_job {
    kwit_vehicle vehicle;
    int32_t first;     /* station */
    float first_speed; /* m/s there */
    float last_limit;  /* m/s at the stretch's end */
    float clearance;   /* m that it keeps from the edges, on top of the vehicle's own margin */
} kwit_relay_job;

typedef enum kwit_relay_outcome {
    KWIT_RELAY_WORKING,
    KWIT_RELAY_NO_BETTER,
    KWIT_RELAY_BETTER,
} kwit_relay_outcome;

/* The steps between stations in a stretch; 0 if the road is too short to have any. */
int32_t kwit_relay_stations(const kwit_track *track);

/* NULL if memory runs out. */
kwit_relay *kwit_relay_create(kwit_arena *arena, const kwit_track *track);

/* How the job stands after `steps` steps. `points` are the whole lane's. */
kwit_relay_outcome kwit_relay_work(kwit_relay *relay, const kwit_relay_job *job,
                                   const kwit_lane_point *points, int32_t steps);

/* Gives the whole lane's `points` the new stretch's shape. Their speeds and times stay. */
void kwit_relay_write(const kwit_relay *relay, kwit_lane_point *points);

#endif
