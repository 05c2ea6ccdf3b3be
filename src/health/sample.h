/* One step of a racer's motion, from one of its decisions to the next, as the health checks take it in. */
#ifndef KWIT_HEALTH_SAMPLE_H
#define KWIT_HEALTH_SAMPLE_H

#include "health/evidence.h"
#include "line/line.h"
#include "world/world.h"

/* What the driver is asking of the vehicle, and how promptly it finds that the nose answers. */
typedef struct kwit_demand {
    float wheel; /* -1 to 1, positive to the left */
    float throttle;
    bool reverse;
    float pace;       /* the share of the line's speed that it means to drive at */
    float delay, lag; /* s */
    float trust;      /* in those two, from 0 to 1 */
} kwit_demand;

typedef struct kwit_health_sample {
    const kwit_world *world;
    int32_t slot;
    const kwit_body *body;
    const kwit_line *line;
    const kwit_last_sample *last;
    kwit_demand demand;

    float seconds;
    uint32_t conditions; /* all that held at any time in it */
    int32_t reversals;   /* of the stick */
    float pedal;         /* the mean of the throttle less the brake */
    kwit_v3 step;        /* m */
    float metres;        /* the step's length */
    float speed;         /* m/s, by the step */
    float told_speed;    /* m/s, by the velocity */
    float yaw_rate;      /* radians/s to the left */
    float drive_seconds; /* for which the throttle has been open; negative in reverse */

    const kwit_station *station;
    int32_t station_index;
    const kwit_lane_point *on_line; /* NULL on a branch */
    float line_time;                /* s since the start line that the line takes to get here */
    float line_seconds;             /* that the line takes for this step; 0 on a branch */
    bool crowded;                   /* another racer is near enough to get in its way */
    bool free;                      /* of that, and of contact, flight and stuns */
} kwit_health_sample;

void kwit_watch_travel(kwit_travel_evidence *travel, const kwit_health_sample *sample);
void kwit_watch_nose(kwit_nose_evidence *nose, const kwit_health_sample *sample);
void kwit_watch_steering(kwit_steering_evidence *steering, const kwit_health_sample *sample);
void kwit_watch_speed(kwit_speed_evidence *speed, const kwit_health_sample *sample);
void kwit_watch_response(kwit_response_evidence *response, const kwit_health_sample *sample);
void kwit_watch_weaving(kwit_weave_evidence *weave, const kwit_health_sample *sample);
void kwit_watch_walls(kwit_wall_evidence *walls, const kwit_health_sample *sample);
void kwit_watch_corners(kwit_corner_evidence *corners, const kwit_health_sample *sample);
/* On a tick in which the game says that the racer touches something. */
void kwit_watch_contact(kwit_wall_evidence *walls, const kwit_world *world, int32_t slot, float dt);

#endif
