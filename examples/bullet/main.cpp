// A race on a track that is given by its centre line. Exits with 1 unless the race is clean.
#include "race.h"

#include <iterator>

static const kwit_vec3 CENTRE_LINE[] = {
    {0, 0, 0},     {120, 0, 0},    {200, 2, -30},  {215, 5, -100},  {150, 7, -135}, {95, 5, -100},
    {40, 3, -120}, {-10, 2, -180}, {-90, 1, -175}, {-115, 0, -115}, {-140, 0, -50}, {-100, 0, -4},
};

// A real game has its level already. This one builds it from the track, with walls past the run-off.
static void build_level(World &world, const kwit_track *track, float length) {
    std::vector<btVector3> left, right;
    const int count = int(length / 4);
    for (int i = 0; i < count; i++) {
        kwit_road road = road_at(track, length * float(i) / float(count));
        btVector3 centre = to_bullet(road.centre), across = to_bullet(road.left);
        left.push_back(centre + across * (road.left_width + road.left_run_off));
        right.push_back(centre - across * (road.right_width + road.right_run_off));
    }
    world.build(left, right);
}

int main() {
    kwit_error error;
    kwit_host host = kwit_host_default();
    host.axes = KWIT_AXES_Y_UP;

    std::vector<float> widths(std::size(CENTRE_LINE), 13.0f);
    auto track = own(kwit_track_create_loop(CENTRE_LINE, widths.data(), int(widths.size()), &host, &error),
                     kwit_track_destroy, error);
    kwit_track_info info = kwit_track_info_default();
    kwit_track_get_info(track.get(), &info);
    World world;
    build_level(world, track.get(), float(info.length));
    return run_race(world, track.get(), host) ? 0 : 1;
}
