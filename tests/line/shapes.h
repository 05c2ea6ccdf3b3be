/* Tracks whose shape is known by arithmetic, for the line's tests and its benchmark. */
#ifndef KWIT_TESTS_LINE_SHAPES_H
#define KWIT_TESTS_LINE_SHAPES_H

#include "base/maths.h"

#include <kartwit/line.h>

#include <stdlib.h>

/* `length` metres that turn `degrees` to the left. */
typedef struct piece {
    double length, degrees;
} piece;

static inline piece arc(double radius, double degrees) {
    return (piece){radius * fabs(degrees) * KWIT_PI / 180.0, degrees};
}

typedef struct plan {
    const piece *pieces;
    int32_t piece_count;
    int32_t repeats; /* of the pieces; 0 counts as 1 */
    float width;     /* m */
    double scale;    /* on every length; 0 counts as 1 */
    double bank;     /* degrees, leaning to the left */
    bool open;
    const kwit_section_desc *sections;
    int32_t section_count;
} plan;

/* It starts at the origin, heading east, with a point about every quarter of the width. */
static inline kwit_track *track_of(plan p, const kwit_host *host) {
    enum {
        MOST_POINTS = 40000
    };
    double scale = p.scale > 0.0 ? p.scale : 1.0;
    kwit_vec3 *points = calloc(2 * (size_t)MOST_POINTS, sizeof *points);
    if (!points) {
        return NULL;
    }
    kwit_vec3 *ups = points + MOST_POINTS;
    kwit_vec3 at = {0};
    double heading = 0.0;
    double lean = kwit_sin(p.bank * KWIT_PI / 180.0);
    int32_t count = 0;
    for (int32_t i = 0; i < p.piece_count * kwit_maxi(p.repeats, 1); i++) {
        piece next = p.pieces[i % p.piece_count];
        int32_t steps = 1 + (int32_t)(4.0 * next.length / p.width);
        double turn = next.degrees * KWIT_PI / 180.0 / steps;
        double chord =
            scale * next.length / steps * (turn != 0.0 ? kwit_sin(0.5 * turn) / (0.5 * turn) : 1.0);
        for (int32_t k = 0; k < steps && count < MOST_POINTS - 1; k++, count++) {
            points[count] = at;
            ups[count] =
                (kwit_vec3){-lean * kwit_sin(heading), lean * kwit_cos(heading), sqrt(1.0 - lean * lean)};
            at.x += chord * kwit_cos(heading + 0.5 * turn);
            at.y += chord * kwit_sin(heading + 0.5 * turn);
            heading += turn;
        }
    }
    points[count] = at;
    ups[count] = ups[kwit_maxi(count - 1, 0)];
    kwit_ribbon_desc ribbon = kwit_ribbon_desc_default();
    ribbon.points = points;
    ribbon.ups = ups;
    ribbon.count = count + p.open;
    ribbon.width = (float)(p.width * scale);
    ribbon.smooth = true;
    kwit_track_desc desc = kwit_track_desc_default();
    desc.closed = !p.open;
    desc.ribbons = &ribbon;
    desc.ribbon_count = 1;
    desc.sections = p.sections;
    desc.section_count = p.section_count;
    kwit_track *track = kwit_track_create(&desc, host, NULL);
    free(points);
    return track;
}

/* A loop of `lobes` equal parts of about 1.2 km, each with two hairpins, a chicane and a sweeper. Parts that
 * each turn by the same share of a circle always close. */
static inline kwit_track *circuit_of(int32_t lobes, double scale, const kwit_host *host) {
    const piece pieces[] = {
        {260, 0},     arc(18, -160), {120, 0},     arc(16, 90), {10, 0},
        arc(16, -90), {90, 0},       arc(22, 160), {220, 0},    arc(110, 360.0 / lobes + 30.0),
        {130, 0},     arc(90, -30),
    };
    return track_of((plan){pieces, sizeof pieces / sizeof *pieces, lobes, .width = 12.0f, .scale = scale},
                    host);
}

/* A round friction circle and a steady engine. */
static inline kwit_vehicle point_mass(void) {
    kwit_vehicle car = kwit_vehicle_default();
    car.top_speed = 70.0f;
    car.acceleration = kwit_at_any_speed(6.0f);
    car.braking = car.grip = kwit_at_any_speed(12.0f);
    car.drift.enabled = false;
    return car;
}

#endif
