/* The members of every record in a snapshot, by name, so that another release can find those that it knows.
 */
#ifndef KWIT_RACE_FIELDS_H
#define KWIT_RACE_FIELDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct kwit_member {
    const char *name;
    size_t offset, size;            /* bytes */
    size_t each;                    /* bytes in an item, if it is an array; otherwise `size` */
    const struct kwit_shape *shape; /* if its own members are named too */
    bool kept;                      /* from one release to another */
} kwit_member;

typedef struct kwit_shape {
    const char *name; /* of the struct */
    const kwit_member *fields;
    size_t count;
} kwit_shape;

extern const kwit_shape kwit_world_state_shape, kwit_body_shape, kwit_pilot_shape, kwit_rail_shape,
    kwit_shown_shape, kwit_eyes_shape, kwit_calibration_shape, kwit_obstacle_shape, kwit_spot_state_shape,
    kwit_gate_state_shape;

#endif
