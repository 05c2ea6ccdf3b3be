/* Levels of detail, and the rail: the path of a racer that the game moves without physics. A racer on rails
 * touches only its body and this record on most ticks, which is what makes it cheap. */
#ifndef KWIT_RACE_RAILS_H
#define KWIT_RACE_RAILS_H

#include "race/race.h"

#include <kartwit/detail.h>

/* A kwit_viewer in the inner frame. */
typedef struct kwit_viewer_state {
    kwit_v3 position, forward;
    float cone;       /* the cosine of half its angle, times its own size */
    float reaches[2]; /* m^2: of full and of reduced detail */
    float unseen;     /* factors on those */
    float hysteresis;
} kwit_viewer_state;

typedef struct kwit_viewer_list {
    int32_t count;
    kwit_viewer_state list[KWIT_MAX_VIEWERS];
} kwit_viewer_list;

typedef struct kwit_rail {
    uint8_t detail; /* kwit_detail */
    uint8_t fixed;  /* the game's choice, or KWIT_DETAIL_BY_VIEW */
    bool laid;      /* the rest holds the pose for the next update */
    bool carried;   /* the body came from the rail on this tick */
    bool asleep;    /* carried and on rails: it neither senses, decides nor steers */
    kwit_lane base;
    int32_t route;
    float lane;
    float astray, slope;                           /* m and m/m from that lane; they die away as it moves */
    float slip;                                    /* m/m: the nose's direction less the path's; likewise */
    float height;                                  /* m */
    float pace, most_speed, acceleration, braking; /* as of the latest look */
    float since_look;                              /* s */
    float lane_speed, stretch;                     /* m/s, and m of the route for each m of the lane */
    float speed;                                   /* m/s */
    kwit_motion motion;
    kwit_v3 position, forward, up, velocity;
} kwit_rail;

/* The level for a racer whose body is up to date. */
kwit_detail kwit_detail_of(const kwit_race *race, int32_t slot);

/* Starts the rail from the body as it is. The driver must have been located. */
void kwit_rail_lay(kwit_race *race, int32_t slot);
/* Allows for the traffic, the gates and the director. Reads other bodies, so the frame must be frozen. */
void kwit_rail_look(kwit_race *race, int32_t slot);
/* Moves the rail's pose on by the tick's dt. */
void kwit_rail_advance(kwit_race *race, int32_t slot);
/* In place of kwit_body_observe: takes the body from the rail's pose. */
void kwit_rail_carry(kwit_race *race, int32_t slot);

#endif
