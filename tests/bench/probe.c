/* How many probes a kilometre of road takes, on roads of several widths, and how far its edges are out. */
#include "track/scenery.h"

#include <stdio.h>

#define MOST_PROBES 50000.0 /* for each km */
#define MOST_ERROR 0.3f     /* m */

enum {
    WAYPOINTS = 60,
    CHECKS = 2000,
};

static float worst_edge(const kwit_track *track, const course *c) {
    float worst = 0;
    for (int i = 0; i < CHECKS; i++) {
        float laps = (float)i / CHECKS;
        float side = i % 2 ? 1.0f : -1.0f;
        kwit_v3 edge = course_point(c, laps, side * course_half_width(c, laps));
        kwit_location at = kwit_track_locate(track, (kwit_vec3){edge.x, edge.y, edge.z}, (kwit_vec3){0});
        kwit_road road = kwit_road_default();
        (void)kwit_track_get_road(track, at, &road);
        worst = fmaxf(worst,
                      hypotf(side * at.offset - (side > 0 ? road.left_width : road.right_width), at.height));
    }
    return worst;
}

static bool measure(float width) {
    static scenery world;
    const course c = {width, 0.2f, 1};
    kwit_vec3 points[WAYPOINTS];
    course_build(&c, &world);
    course_path(&c, 0.3f * width, 2, points, WAYPOINTS);
    kwit_ribbon_desc path = kwit_ribbon_desc_default();
    path.points = points;
    path.count = WAYPOINTS;
    path.smooth = true;
    kwit_track_desc desc = kwit_track_desc_default();
    desc.ribbons = &path;
    desc.ribbon_count = 1;
    kwit_probe_desc probe = kwit_probe_desc_default();
    probe.probe = scenery_cast;
    probe.user = &world;
    kwit_error error;
    kwit_track *track = kwit_track_create_probed(&desc, &probe, NULL, &error);
    if (!track) {
        fprintf(stderr, "%s\n", error.text);
        return false;
    }
    kwit_track_info info = kwit_track_info_default();
    (void)kwit_track_get_info(track, &info);
    double probes = 1000.0 * (double)world.probes / info.length;
    float worst = worst_edge(track, &c);
    printf("%9.0f %10.0f %12.0f %14.2f\n", width, info.length, probes, worst);
    kwit_track_destroy(track);
    return probes < MOST_PROBES && worst < MOST_ERROR;
}

int main(void) {
    static const float widths[] = {5, 10, 20};
    puts("width (m) length (m) probes a km worst edge (m)");
    bool held = true;
    for (int i = 0; i < 3; i++) {
        held &= measure(widths[i]);
    }
    return held ? 0 : 1;
}
