// A race on a level whose widths nobody has measured. kartwit gets a rough path and a ray cast, and finds the
// road. Exits with 1 unless it finds the true edges and the race is clean.
#include "level.h"
#include "race.h"

#include <kartwit/probe.h>

#include <algorithm>

constexpr int WAYPOINTS = 60;
constexpr float WANDER = 3;        // m by which the path leaves the middle of the road
constexpr float FLOAT = 2;         // m by which it floats above the road
constexpr float MOST_ERROR = 0.3f; // m

// Walls and drops are found from their shape, so only the grass is named.
static bool cast_ray(void *user, const kwit_vec3 *from, const kwit_vec3 *to, kwit_hit *hit) {
    btCollisionWorld::ClosestRayResultCallback ray(to_bullet(*from), to_bullet(*to));
    ray.m_collisionFilterMask = btBroadphaseProxy::StaticFilter;
    static_cast<World *>(user)->dynamics.rayTest(to_bullet(*from), to_bullet(*to), ray);
    if (!ray.hasHit())
        return false;
    hit->position = to_kwit(ray.m_hitPointWorld);
    hit->normal = to_kwit(ray.m_hitNormalWorld);
    if (ray.m_collisionObject->getUserIndex() == GRASS)
        hit->ground = KWIT_GROUND_RUN_OFF;
    return true;
}

static Owner<kwit_track> probe_level(World &world, const kwit_host &host) {
    std::vector<kwit_vec3> waypoints;
    for (int i = 0; i < WAYPOINTS; i++) {
        float laps = float(i) / WAYPOINTS;
        btVector3 on_road = Level::point(laps, WANDER * std::cos(7 * SIMD_2_PI * laps));
        waypoints.push_back(to_kwit(on_road + btVector3(0, FLOAT, 0)));
    }
    kwit_ribbon_desc path = kwit_ribbon_desc_default();
    path.points = waypoints.data();
    path.count = WAYPOINTS;
    path.smooth = true;
    kwit_track_desc desc = kwit_track_desc_default();
    desc.ribbons = &path;
    desc.ribbon_count = 1;
    kwit_probe_desc probe = kwit_probe_desc_default();
    probe.probe = cast_ray;
    probe.user = &world;
    kwit_error error;
    return own(kwit_track_create_probed(&desc, &probe, &host, &error), kwit_track_destroy, error);
}

// Compares the track with the formulas that the level was made from.
static bool is_true_to_level(const kwit_track *track) {
    constexpr int PLACES = 1200;
    float worst = 0;
    int mistaken = 0;
    for (int i = 0; i < 2 * PLACES; i++) {
        float laps = float(i / 2) / PLACES, side = i % 2 ? 1 : -1;
        kwit_location at = kwit_track_locate(track, to_kwit(Level::edge(laps, side)), {});
        kwit_road road = road_at(track, at.distance);
        float width = side > 0 ? road.left_width : road.right_width;
        worst = std::max(worst, std::hypot(side * at.offset - width, at.height));

        bool is_near_a_change = std::fabs(3 * laps - std::round(3 * laps)) < 0.01f;
        kwit_edge truth = Level::roadside(laps, side) == Level::DROP ? KWIT_EDGE_DROP : KWIT_EDGE_WALL;
        mistaken += !is_near_a_change && (side > 0 ? road.left_edge : road.right_edge) != truth;
    }
    std::printf("The edges are within %.2f m, and %d of %d places mistake a wall or a drop.\n", worst,
                mistaken, 2 * PLACES);
    return worst < MOST_ERROR && mistaken == 0;
}

int main() {
    kwit_host host = kwit_host_default();
    host.axes = KWIT_AXES_Y_UP;
    Level level;
    World world;
    level.add_to(world);
    auto track = probe_level(world, host);
    bool is_true = is_true_to_level(track.get());
    return run_race(world, track.get(), host) && is_true ? 0 : 1;
}
