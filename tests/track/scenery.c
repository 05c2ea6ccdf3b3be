#include "track/scenery.h"

#include <stdlib.h>

#define TURN (2 * KWIT_PIF)

enum {
    RUNGS = 480 /* of the course's mesh */
};

static void add_face(scenery *world, face added) {
    if (world->count == MOST_FACES) {
        abort();
    }
    int32_t box = world->count / FACES_IN_BOX;
    if (world->count % FACES_IN_BOX == 0) {
        world->boxes[box].low = world->boxes[box].high = added.corners[0];
    }
    for (int i = 0; i < 3; i++) {
        world->boxes[box].low = glms_vec3_minv(world->boxes[box].low, added.corners[i]);
        world->boxes[box].high = glms_vec3_maxv(world->boxes[box].high, added.corners[i]);
    }
    world->faces[world->count++] = added;
}

void scenery_add_quad(scenery *world, kwit_v3 a, kwit_v3 b, kwit_v3 c, kwit_v3 d, material kind) {
    add_face(world, (face){{a, b, c}, kind});
    add_face(world, (face){{a, c, d}, kind});
}

void scenery_add_floor(scenery *world, float west, float east, float south, float north, float height,
                       material kind) {
    scenery_add_quad(world, v3(west, south, height), v3(east, south, height), v3(east, north, height),
                     v3(west, north, height), kind);
}

static kwit_v3 normal_of(const face *f) {
    return v3_cross(v3_sub(f->corners[1], f->corners[0]), v3_sub(f->corners[2], f->corners[0]));
}

/* The share of the ray at which it meets the face, from either side; 2 if it does not. */
static float meet(const face *f, kwit_v3 from, kwit_v3 along) {
    kwit_v3 normal = normal_of(f);
    float share = v3_dot(v3_sub(f->corners[0], from), normal) / v3_dot(along, normal);
    bool inside = share >= 0 && share <= 1;
    for (int i = 0; inside && i < 3; i++) {
        kwit_v3 side = v3_sub(f->corners[(i + 1) % 3], f->corners[i]);
        inside = v3_dot(v3_cross(side, v3_sub(v3_move(from, along, share), f->corners[i])), normal) >= 0;
    }
    return inside ? share : 2.0f;
}

static kwit_vec3 widen(kwit_v3 v) {
    return (kwit_vec3){v.x, v.y, v.z};
}

bool scenery_cast(void *user, const kwit_vec3 *from, const kwit_vec3 *to, kwit_hit *hit) {
    scenery *world = user;
    world->probes++;
    kwit_v3 a = v3((float)from->x, (float)from->y, (float)from->z);
    kwit_v3 b = v3((float)to->x, (float)to->y, (float)to->z);
    const face *first = NULL;
    float nearest = 2;
    for (int32_t start = 0; start < world->count; start += FACES_IN_BOX) {
        kwit_v3 low = glms_vec3_maxv(world->boxes[start / FACES_IN_BOX].low, glms_vec3_minv(a, b));
        kwit_v3 high = glms_vec3_minv(world->boxes[start / FACES_IN_BOX].high, glms_vec3_maxv(a, b));
        bool overlaps = low.x <= high.x && low.y <= high.y && low.z <= high.z;
        for (int32_t i = start; overlaps && i < kwit_mini(start + FACES_IN_BOX, world->count); i++) {
            float share = meet(&world->faces[i], a, v3_sub(b, a));
            if (share < nearest) {
                nearest = share;
                first = &world->faces[i];
            }
        }
    }
    if (!first) {
        return false;
    }
    hit->position = widen(v3_lerp(a, b, nearest));
    hit->normal = widen(normal_of(first));
    hit->ground = first->material.ground;
    hit->tag = first->material.tag;
    hit->grip = first->material.grip > 0 ? first->material.grip : hit->grip;
    hit->speed = first->material.speed > 0 ? first->material.speed : hit->speed;
    return true;
}

float course_half_width(const course *c, float laps) {
    return 0.5f * c->width * (1.0f + 0.25f * sinf(5 * TURN * laps + c->phase));
}

kwit_v3 course_point(const course *c, float laps, float left) {
    float angle = TURN * laps + 0.3f;
    kwit_v3 centre = v3(170 * sinf(angle), 80 * sinf(2 * angle), 3 * cosf(angle));
    kwit_v3 level = v3_unit(v3(-160 * cosf(2 * angle), 170 * cosf(angle), 0), v3(0, 0, 0));
    float bank = -c->bank * sinf(angle) * fabsf(sinf(angle));
    return v3_move(centre, v3_move(v3_scale(level, cosf(bank)), v3(0, 0, -1), sinf(bank)), left);
}

roadside course_roadside(float laps, float side) {
    static const roadside kinds[] = {{0, KWIT_EDGE_WALL}, {3, KWIT_EDGE_WALL}, {18, KWIT_EDGE_OPEN},
                                     {0, KWIT_EDGE_DROP}, {2, KWIT_EDGE_DROP}, {1, KWIT_EDGE_WALL}};
    return kinds[((int)(6 * laps) + (side > 0 ? 0 : 3)) % 6];
}

/* The wall has no thickness, and the ground goes on behind it. The game does not say that it is a wall. */
static void build_side(const course *c, scenery *world, const float laps[2], float side) {
    const material grass = {KWIT_GROUND_RUN_OFF, 0.6f, 0.4f, NULL};
    roadside kind = course_roadside(0.5f * (laps[0] + laps[1]), side);
    bool walled = kind.edge == KWIT_EDGE_WALL;
    kwit_v3 edge[2], foot[2], end[2];
    for (int k = 0; k < 2; k++) {
        float half = course_half_width(c, laps[k]);
        edge[k] = course_point(c, laps[k], side * half);
        foot[k] = course_point(c, laps[k], side * (half + kind.run_off));
        end[k] = course_point(c, laps[k], side * (half + kind.run_off + (walled ? 2.0f : 0.0f)));
    }
    if (walled || kind.run_off > 0) {
        scenery_add_quad(world, edge[0], edge[1], end[1], end[0], kind.run_off > 0 ? grass : (material){0});
    }
    if (walled) {
        scenery_add_quad(world, foot[0], foot[1], v3_add(foot[1], v3(0, 0, 1)), v3_add(foot[0], v3(0, 0, 1)),
                         (material){0});
    }
}

void course_build(const course *c, scenery *world) {
    world->count = 0;
    world->probes = 0;
    for (int i = 0; i < RUNGS; i++) {
        const float laps[2] = {(float)i / RUNGS, (float)(i + 1) / RUNGS};
        const float half[2] = {course_half_width(c, laps[0]), course_half_width(c, laps[1])};
        scenery_add_quad(world, course_point(c, laps[0], half[0]), course_point(c, laps[0], -half[0]),
                         course_point(c, laps[1], -half[1]), course_point(c, laps[1], half[1]),
                         (material){0});
        build_side(c, world, laps, 1);
        build_side(c, world, laps, -1);
    }
    scenery_add_floor(world, -300, 300, -200, 200, -14, (material){0});
}

void course_path(const course *c, float aside, float height, kwit_vec3 *points, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        float laps = (float)i / (float)count;
        points[i] = widen(course_point(c, laps, aside * sinf(7 * TURN * laps + 2 * c->phase)));
        points[i].z += height;
    }
}
