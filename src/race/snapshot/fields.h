/* The members of every record in a snapshot, so that another release can find those that it knows. Every
 * member of a saved struct has a row in one of the fields*.c files, and a test holds that. From a snapshot of
 * another release, a member gets:
 *
 *     KEPT, KEPT_LIST        the value that has its size and its stored name
 *     WITHIN, WITHIN_LIST    what the inner struct's own rows say
 *     AFRESH                 nothing, since the member is worked out again or soon fills by itself
 *
 * A member that gets nothing starts as in a new racer, and upgrade.c may then correct it.
 *
 * The stored name is part of the format, and the C name is not. A value's full name joins the stored names on
 * the way to it with dots, as in "driver.intent.pace". A stored name may hold dots itself, and a struct's may
 * be empty, so a member can move between structs and keep its full name. Give a member a new stored name only
 * when its meaning, type or unit changes. */
#ifndef KWIT_RACE_SNAPSHOT_FIELDS_H
#define KWIT_RACE_SNAPSHOT_FIELDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct kwit_member {
    const char *name;               /* in C, for the test that no member is left out */
    const char *stored_name;        /* NULL if it is not kept from one release to another */
    size_t offset, size;            /* bytes */
    size_t each;                    /* bytes in an item, if it is an array; otherwise `size` */
    const struct kwit_shape *shape; /* if its own members are named too */
} kwit_member;

typedef struct kwit_shape {
    const char *name; /* of the struct in C */
    const kwit_member *fields;
    size_t count;
} kwit_shape;

#define MEMBER(type, member) (((type *)0)->member)
#define FIELD(type, member, stored, item, shape)                                                             \
    { #member, stored, offsetof(type, member), sizeof MEMBER(type, member), sizeof(item), shape }
#define KEPT(type, member, stored) FIELD(type, member, stored, MEMBER(type, member), NULL)
#define KEPT_LIST(type, member, stored) FIELD(type, member, stored, MEMBER(type, member)[0], NULL)
#define WITHIN(type, member, stored, inner) FIELD(type, member, stored, MEMBER(type, member), &inner##_shape)
#define WITHIN_LIST(type, member, stored, inner)                                                             \
    FIELD(type, member, stored, MEMBER(type, member)[0], &inner##_shape)
#define AFRESH(type, member) FIELD(type, member, NULL, MEMBER(type, member), NULL)
#define SHAPE(type, fields) const kwit_shape type##_shape = {#type, fields, KWIT_COUNT(fields)}

extern const kwit_shape kwit_world_state_shape, kwit_motion_shape, kwit_body_shape, kwit_racer_state_shape,
    kwit_rail_shape, kwit_rival_inputs_shape, kwit_viewer_list_shape, kwit_calibration_shape,
    kwit_hazard_state_shape, kwit_spot_state_shape, kwit_gate_state_shape, kwit_grip_patches_shape;
extern const kwit_shape kwit_encounters_shape;

#endif
