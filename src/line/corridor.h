/* Where a lane may go at each station of a route, and where it would like to. */
#ifndef KWIT_LINE_CORRIDOR_H
#define KWIT_LINE_CORRIDOR_H

#include "line/line.h"

/* Offsets are in metres, positive to the left. */
typedef struct kwit_room {
    float low, high;           /* never passed */
    float wish_low, wish_high; /* passed only to stay smooth */
    float firmness;            /* of the wish: 0 for none, 1 for a lane's, more for a pin's */
    bool plain;                /* both sides are simply the margin from the edges */
} kwit_room;

#define KWIT_PIN_FIRMNESS 1e5f

/* Fills count + 1 rooms with no wishes. A negative margin asks for one that is fit to drive with. */
void kwit_corridor_measure(kwit_room *rooms, const kwit_strip *strip, const kwit_vehicle *vehicle,
                           float margin);
/* Replaces the wishes with those of a lane. */
void kwit_corridor_wish(kwit_room *rooms, const kwit_strip *strip, kwit_lane lane);
/* Holds the lane within `radius` of `offset`. */
void kwit_room_pin(kwit_room *room, float offset, float radius);

#endif
