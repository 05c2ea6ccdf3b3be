/* Facts about a racer that is not pointing along the road. */
#ifndef KWIT_PERCEIVE_TROUBLE_H
#define KWIT_PERCEIVE_TROUBLE_H

#include "perceive/view.h"

/* Shares of kwit_manoeuvring_scale: */
#define KWIT_TURNING_SHARE 0.17f /* the speed at which an escape path's turns are driven */
#define KWIT_STOPPED_SHARE 0.04f /* and that below which a vehicle counts as standing */

/* m/s: the speeds of a recovery are shares of this. It is the top speed, or less for a vehicle that takes
 * many lengths to reach that. */
float kwit_manoeuvring_scale(const kwit_view *view);

/* Whether the vehicle turns on the spot quickly enough for that to beat driving round. */
bool kwit_can_spin(const kwit_view *view);

/* m that would be left to the wall or drop ahead, after turning back along the road at this speed. */
float kwit_room_to_turn(const kwit_view *view);

/* s that driving out of the present trouble is likely to take, beyond what starting from rest on the road
 * would. It is negative for a racer that is under way. */
float kwit_seconds_to_get_going(const kwit_view *view);

#endif
