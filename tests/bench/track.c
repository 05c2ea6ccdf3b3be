/* The cost of building a track and of locating on it, and how both grow when it is ten times as long. */
#include "track/track.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define POINT_GAP 5.0 /* m */
#define STEP 0.4      /* m between two calls: 25 m/s at 60 Hz */

enum {
    ROUNDS = 9, /* the quickest counts */
    CALLS = 100000,
    FINDS = 5000,
};

typedef struct costs {
    double build, follow, find; /* ms, ns, ns */
} costs;

static double seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

/* A ring with a bend every 100 m. */
static kwit_track *make_ring(double length) {
    int32_t count = (int32_t)(length / POINT_GAP);
    kwit_vec3 *points = calloc((size_t)count, sizeof *points);
    for (int32_t i = 0; points && i < count; i++) {
        double angle = 2 * KWIT_PI * i / count;
        double radius = length / (2 * KWIT_PI) + 20 * sin(angle * length / 200);
        points[i] = (kwit_vec3){radius * cos(angle), radius * sin(angle), 0};
    }
    kwit_ribbon_desc ribbon = kwit_ribbon_desc_default();
    ribbon.points = points;
    ribbon.count = count;
    ribbon.width = 10;
    kwit_track_desc desc = kwit_track_desc_default();
    desc.ribbons = &ribbon;
    desc.ribbon_count = 1;
    kwit_track *track = kwit_track_create(&desc, NULL, NULL);
    free(points);
    return track;
}

/* False if a point was not found where it was put. */
static bool measure(double length, kwit_v3 *path, costs *best) {
    double start = seconds();
    kwit_track *track = make_ring(length);
    if (!track) {
        return false;
    }
    best->build = fmin(best->build, 1e3 * (seconds() - start));
    for (int i = 0; i < CALLS; i++) {
        path[i] = kwit_strip_point(&track->ribbons[0].strip, (float)(i * STEP), 2);
    }
    kwit_place place = {0};
    double offsets = 0;
    start = seconds();
    for (int i = 0; i < CALLS; i++) {
        place = kwit_track_follow(track, path[i], place);
        offsets += place.offset;
    }
    best->follow = fmin(best->follow, 1e9 * (seconds() - start) / CALLS);
    start = seconds();
    for (int i = 0; i < FINDS; i++) {
        offsets += kwit_track_find(track, path[i * (CALLS / FINDS)], v3(0, 0, 0)).offset;
    }
    best->find = fmin(best->find, 1e9 * (seconds() - start) / FINDS);
    kwit_track_destroy(track);
    return fabs(offsets / (CALLS + FINDS) - 2) < 0.01;
}

int main(void) {
    static kwit_v3 path[CALLS];
    costs plain = {INFINITY, INFINITY, INFINITY};
    costs tenfold = plain;
    for (int round = 0; round < ROUNDS; round++) {
        if (!measure(4000, path, &plain) || !measure(40000, path, &tenfold)) {
            fputs("the track did not build, or a point was not found on it\n", stderr);
            return 1;
        }
    }
    printf("%-12s %10s %10s %6s\n", "", "4 km", "40 km", "ratio");
    printf("%-12s %10.1f %10.1f %6.2f\n", "build (ms)", plain.build, tenfold.build,
           tenfold.build / plain.build);
    printf("%-12s %10.1f %10.1f %6.2f\n", "follow (ns)", plain.follow, tenfold.follow,
           tenfold.follow / plain.follow);
    printf("%-12s %10.1f %10.1f %6.2f\n", "find (ns)", plain.find, tenfold.find, tenfold.find / plain.find);
    return tenfold.follow < 1.5 * plain.follow && tenfold.build < 15 * plain.build ? 0 : 1;
}
