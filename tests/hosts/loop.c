/* A loop is a star-shaped polygon with each corner rounded off. */
#include "loop.h"

#include "numbers.h"
#include "physics.h"

#define SPACING 2.0   /* m */
#define TIGHTEST 14.0 /* m of radius */
#define WIDEST 70.0   /* m of radius */
#define GRID 40.0     /* m of straight behind the start line */

enum {
    MAX_CORNERS = 14
};

typedef struct corner {
    double x, y;
    double heading, side; /* the direction and length of the side that leaves it */
    double turn, radius;
    double cut; /* m that the arc takes from each side */
} corner;

typedef struct polygon {
    int count;
    corner corners[MAX_CORNERS];
} polygon;

static void scatter(polygon *shape, uint64_t *chance, double direction) {
    shape->count = (int)host_draw(chance, 8, MAX_CORNERS + 1);
    double reach = host_draw(chance, 150, 230), squash = host_draw(chance, 0.6, 1);
    for (int i = 0; i < shape->count; i++) {
        double angle = direction * 2 * HOST_PI * (i + host_draw(chance, -0.3, 0.3)) / shape->count;
        double distance = reach * host_draw(chance, 0.35, 1.15);
        shape->corners[i] = (corner){.x = distance * cos(angle), .y = squash * distance * sin(angle)};
    }
    for (int i = 0; i < shape->count; i++) {
        corner *from = &shape->corners[i], *to = &shape->corners[(i + 1) % shape->count];
        from->heading = atan2(to->y - from->y, to->x - from->x);
        from->side = hypot(to->x - from->x, to->y - from->y);
    }
}

/* False if a corner has no room for the tightest arc. */
static bool round_off(polygon *shape, uint64_t *chance) {
    for (int i = 0; i < shape->count; i++) {
        corner *c = &shape->corners[i], *before = &shape->corners[(i + shape->count - 1) % shape->count];
        c->turn = remainder(c->heading - before->heading, 2 * HOST_PI);
        double cut_per_radius = tan(fabs(c->turn) / 2);
        double roomiest = fmin(c->side, before->side) / 2 / cut_per_radius;
        if (roomiest < TIGHTEST)
            return false;
        c->radius = fmin(roomiest, TIGHTEST * pow(WIDEST / TIGHTEST, host_draw(chance, 0, 1)));
        c->cut = c->radius * cut_per_radius;
    }
    return true;
}

static double straight_after(const polygon *shape, int i) {
    const corner *from = &shape->corners[i % shape->count], *to = &shape->corners[(i + 1) % shape->count];
    return from->side - from->cut - to->cut;
}

/* The centre line at `distance` from the end of the corner `first`. */
static host_point centre_at(const polygon *shape, int first, double distance) {
    for (int i = first;; i++) {
        const corner *from = &shape->corners[i % shape->count], *to = &shape->corners[(i + 1) % shape->count];
        double straight = straight_after(shape, i), arc = to->radius * fabs(to->turn);
        if (distance > straight + arc) {
            distance -= straight + arc;
            continue;
        }
        double along = from->cut + fmin(distance, straight), heading = from->heading;
        host_point point = {.x = from->x + along * cos(heading), .y = from->y + along * sin(heading)};
        if (distance > straight) {
            point.curvature = copysign(1 / to->radius, to->turn);
            heading += point.curvature * (distance - straight);
            point.x += (sin(heading) - sin(from->heading)) / point.curvature;
            point.y -= (cos(heading) - cos(from->heading)) / point.curvature;
        }
        point.forward_x = cos(heading);
        point.forward_y = sin(heading);
        return point;
    }
}

/* Starts on the longest straight. False if that has no room for a grid, or the loop is too long. */
static bool sample(host_loop *loop, const polygon *shape, uint64_t *chance) {
    int first = 0;
    double length = 0;
    for (int i = 0; i < shape->count; i++) {
        length += straight_after(shape, i) + shape->corners[i].radius * fabs(shape->corners[i].turn);
        if (straight_after(shape, i) > straight_after(shape, first))
            first = i;
    }
    loop->count = (int)(length / SPACING);
    if (loop->count > HOST_MAX_POINTS || straight_after(shape, first) < 2 * GRID)
        return false;
    loop->spacing = length / loop->count;
    loop->verge = host_draw(chance, 0.3, 1.2);
    double width = host_draw(chance, 11, 16), phase = host_draw(chance, 0, 2 * HOST_PI);
    double waves = floor(host_draw(chance, 2, 6));
    for (int i = 0; i < loop->count; i++) {
        host_point *point = &loop->points[i];
        *point = centre_at(shape, first, GRID + i * loop->spacing);
        point->width = width * (1 + 0.18 * sin(phase + 2 * HOST_PI * waves * i / loop->count));
        point->left_wall = point->right_wall = point->width / 2 + loop->verge;
        point->surface = 1;
    }
    return true;
}

/* Whether stretches that are far apart along the road keep their walls apart. */
static bool keeps_clear(const host_loop *loop) {
    const int apart = (int)(HOST_PI * TIGHTEST / SPACING), stride = 2;
    for (int i = 0; i < loop->count; i += stride)
        for (int j = i + apart; j < loop->count && j < i + loop->count - apart; j += stride) {
            const host_point *a = &loop->points[i], *b = &loop->points[j];
            if (hypot(a->x - b->x, a->y - b->y) < a->left_wall + b->left_wall + 2 * SPACING)
                return false;
        }
    return true;
}

void host_loop_generate(host_loop *loop, uint32_t seed) {
    uint64_t chance = (uint64_t)seed << 32;
    polygon shape = {0};
    do
        scatter(&shape, &chance, seed % 2 ? 1 : -1);
    while (!round_off(&shape, &chance) || !sample(loop, &shape, &chance) || !keeps_clear(loop));
}

const host_point *host_loop_point(const host_loop *loop, int index) {
    return &loop->points[(index % loop->count + loop->count) % loop->count];
}

static double squared_distance(const host_loop *loop, int index, double x, double y) {
    const host_point *point = host_loop_point(loop, index);
    return (x - point->x) * (x - point->x) + (y - point->y) * (y - point->y);
}

host_place host_loop_follow(const host_loop *loop, host_place last, double x, double y) {
    int index = last.point;
    while (squared_distance(loop, index + 1, x, y) < squared_distance(loop, index, x, y))
        index++;
    while (squared_distance(loop, index - 1, x, y) < squared_distance(loop, index, x, y))
        index--;
    const host_point *point = host_loop_point(loop, index);
    double dx = x - point->x, dy = y - point->y;
    return (host_place){index, index * loop->spacing + dx * point->forward_x + dy * point->forward_y,
                        dy * point->forward_x - dx * point->forward_y};
}
