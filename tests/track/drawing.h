/* Seeded roads whose true shape is known, and the points that people would give for them. */
#ifndef KWIT_TESTS_TRACK_DRAWING_H
#define KWIT_TESTS_TRACK_DRAWING_H

#include "track/support.h"

#include "base/random.h"
#include "support/game.h"

enum {
    MOST_DRAWN = 12000
};

typedef struct drawing {
    kwit_vec3 points[MOST_DRAWN];
    int32_t count;
} drawing;

static inline double uniform(uint64_t seed, uint64_t purpose, double low, double high) {
    return low + (high - low) * kwit_draw(seed, 0, purpose, 0);
}

static inline void add_point(drawing *d, kwit_vec3 point) {
    assert_true(d->count < MOST_DRAWN);
    d->points[d->count++] = point;
}

/* A lobed loop of about 550 m that runs anticlockwise. `turns` is 1 after a lap, and `left` is in m. */
static inline kwit_vec3 lobed(uint64_t seed, double turns, double left) {
    double phase = uniform(seed, 100, 0, 2 * KWIT_PI);
    double depth = uniform(seed, 101, 8, 20);
    double angle = 2 * KWIT_PI * turns;
    double radius = 80 + depth * sin(3 * angle + phase);
    double slope = 3 * depth * cos(3 * angle + phase);
    double dx = slope * cos(angle) - radius * sin(angle);
    double dy = slope * sin(angle) + radius * cos(angle);
    double scale = left / hypot(dx, dy);
    return (kwit_vec3){radius * cos(angle) - dy * scale, radius * sin(angle) + dx * scale, 0};
}

static inline void draw_lobed(drawing *d, uint64_t seed, int32_t count, double left) {
    d->count = 0;
    for (int32_t i = 0; i < count; i++) {
        add_point(d, lobed(seed, (double)i / count, left));
    }
}

static inline void add_noise(drawing *d, uint64_t seed, double deviation) {
    for (int32_t i = 0; i < d->count; i++) {
        d->points[i].x += deviation * kwit_draw_normal(seed, (uint64_t)i, 0, 0);
        d->points[i].y += deviation * kwit_draw_normal(seed, (uint64_t)i, 1, 0);
    }
}

/* m from a point to a closed polygon, seen from above. */
static inline double distance_to(const drawing *d, kwit_vec3 p) {
    double nearest = INFINITY;
    for (int32_t i = 0; i < d->count; i++) {
        kwit_vec3 a = d->points[i];
        double dx = d->points[(i + 1) % d->count].x - a.x;
        double dy = d->points[(i + 1) % d->count].y - a.y;
        double t = fmin(fmax(((p.x - a.x) * dx + (p.y - a.y) * dy) / (dx * dx + dy * dy), 0), 1);
        nearest = fmin(nearest, hypot(a.x + t * dx - p.x, a.y + t * dy - p.y));
    }
    return nearest;
}

/* `game` hears the warnings, and must outlive the track. */
static inline kwit_track *track_of(const kwit_ribbon_desc *ribbon, bool closed, test_game *game) {
    kwit_track_desc desc = kwit_track_desc_default();
    desc.closed = closed;
    desc.ribbons = ribbon;
    desc.ribbon_count = 1;
    kwit_host host = test_game_host(game);
    kwit_error error;
    return expect_track(kwit_track_create(&desc, &host, &error), &error);
}

static inline kwit_track *track_along(const drawing *d, double width, bool smooth, test_game *game) {
    kwit_ribbon_desc ribbon = kwit_ribbon_desc_default();
    ribbon.points = d->points;
    ribbon.count = d->count;
    ribbon.width = (float)width;
    ribbon.smooth = smooth;
    return track_of(&ribbon, true, game);
}

static inline kwit_vec3 edge_at(const kwit_track *track, float distance, int side) {
    kwit_location at = {0, distance, 0, 0};
    kwit_road road = road_at(track, at);
    at.offset = side == KWIT_LEFT ? road.left_width : -road.right_width;
    return kwit_track_point_at(track, at);
}

static inline double least_width(const kwit_track *track) {
    const kwit_strip *strip = &track->ribbons[0].strip;
    double least = INFINITY;
    for (int32_t i = 0; i <= strip->count; i++) {
        least = fmin(least, strip->stations[i].width[KWIT_LEFT] + strip->stations[i].width[KWIT_RIGHT]);
    }
    return least;
}

#endif
