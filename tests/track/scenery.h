/* A world of triangles that rays can be cast into, and a course in it whose true shape is known. */
#ifndef KWIT_TESTS_TRACK_SCENERY_H
#define KWIT_TESTS_TRACK_SCENERY_H

#include "base/vec.h"

#include <kartwit/probe.h>

enum {
    MOST_FACES = 8192,
    FACES_IN_BOX = 32,
};

typedef struct material {
    kwit_ground ground;
    float grip, speed; /* 0 if the game does not say */
    const char *tag;
} material;

typedef struct face {
    kwit_v3 corners[3];
    material material;
} face;

typedef struct scenery {
    face faces[MOST_FACES];
    struct {
        kwit_v3 low, high;
    } boxes[MOST_FACES / FACES_IN_BOX]; /* each holds a run of faces */
    int32_t count;
    int64_t probes;
} scenery;

/* The corners go round it. */
void scenery_add_quad(scenery *world, kwit_v3 a, kwit_v3 b, kwit_v3 c, kwit_v3 d, material kind);
/* A level rectangle. */
void scenery_add_floor(scenery *world, float west, float east, float south, float north, float height,
                       material kind);
/* A kwit_probe_desc's probe, whose `user` is the scenery. */
bool scenery_cast(void *user, const kwit_vec3 *from, const kwit_vec3 *to, kwit_hit *hit);

/* A figure of eight of about 1 km, which passes 6 m over itself, above a floor. Its width varies by a quarter
 * either way, and its bends are banked. A place on it is given in laps. */
typedef struct course {
    float width; /* m */
    float bank;  /* radians, at the steepest */
    float phase; /* of the widths and of the path's wandering */
} course;

/* What lies beside the road. Each side has each kind for a sixth of the lap. */
typedef struct roadside {
    float run_off; /* m of grass */
    kwit_edge edge;
} roadside;

float course_half_width(const course *c, float laps);
kwit_v3 course_point(const course *c, float laps, float left);
roadside course_roadside(float laps, float side);
void course_build(const course *c, scenery *world);
/* A path that wanders up to `aside` m from the centre, and floats `height` m above the road. */
void course_path(const course *c, float aside, float height, kwit_vec3 *points, int32_t count);

#endif
