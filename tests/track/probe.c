/* A rough path and a probe give the road that is really there. */
#include "track/drawing.h"
#include "track/scenery.h"

#ifndef SEEDS
#define SEEDS 6
#endif

static scenery world;
static drawing path;
static test_game game;

static const material ROAD = {0};
static const material GRASS = {KWIT_GROUND_RUN_OFF, 0, 0, NULL};

typedef struct request {
    kwit_ribbon_desc ribbons[2];
    kwit_track_desc desc;
    kwit_probe_desc probe;
    kwit_host host;
    kwit_error error;
} request;

/* To probe `world` along `path`. */
static request *ask(bool closed) {
    static request r;
    game = (test_game){0};
    r = (request){.ribbons = {kwit_ribbon_desc_default(), kwit_ribbon_desc_default()},
                  .desc = kwit_track_desc_default(),
                  .probe = kwit_probe_desc_default(),
                  .host = test_game_host(&game)};
    r.ribbons[0].points = path.points;
    r.ribbons[0].count = path.count;
    r.desc.closed = closed;
    r.desc.ribbons = r.ribbons;
    r.desc.ribbon_count = 1;
    r.probe.probe = scenery_cast;
    r.probe.user = &world;
    return &r;
}

static kwit_track *probed(request *r) {
    return expect_track(kwit_track_create_probed(&r->desc, &r->probe, &r->host, &r->error), &r->error);
}

static void expect_refusal(request *r, const char *words) {
    assert_null(kwit_track_create_probed(&r->desc, &r->probe, &r->host, &r->error));
    assert_contains(r->error.message, words);
    assert_int_equal(game.bytes, 0);
}

static kwit_location locate_v3(const kwit_track *track, kwit_v3 point) {
    return locate(track, point.x, point.y, point.z);
}

static void expect_the_roadside(const kwit_track *track, const course *c, float laps, float side) {
    kwit_location at = locate_v3(track, course_point(c, laps, side * course_half_width(c, laps)));
    kwit_road road = road_at(track, at);
    assert_near(side * at.offset, side > 0 ? road.left_width : road.right_width, 0.2);
    assert_near(at.height, 0, 0.15);
    /* Away from the places where one kind of roadside gives way to the next. */
    if (fabsf(fmodf(6 * laps, 1) - 0.5f) < 0.3f) {
        roadside truth = course_roadside(laps, side);
        float run_off = side > 0 ? road.left_run_off : road.right_run_off;
        assert_int_equal(side > 0 ? road.left_edge : road.right_edge, truth.edge);
        if (truth.edge != KWIT_EDGE_OPEN) {
            assert_between(run_off, truth.run_off - 0.8, truth.run_off + 0.15);
        }
    }
}

/* Destroys the track. */
static void expect_the_course(kwit_track *track, const course *c) {
    assert_string_equal(game.heard, "");
    for (int i = 0; i < 500; i++) {
        float laps = (float)i / 500;
        assert_near(locate_v3(track, course_point(c, laps, 0)).offset, 0, 0.3);
        expect_the_roadside(track, c, laps, 1);
        expect_the_roadside(track, c, laps, -1);
    }
    assert_near(info_of(track).off_road_grip, 0.6, 1e-3);
    assert_near(info_of(track).off_road_speed, 0.4, 1e-3);
    kwit_track_destroy(track);
}

static course build_course(uint64_t seed) {
    course c = {(float)uniform(seed, 1, 9, 14), (float)uniform(seed, 2, 0, 0.4),
                (float)uniform(seed, 3, 0, 6)};
    course_build(&c, &world);
    return c;
}

static void waypoints_or_a_spline_give_the_edges_the_banking_and_the_roadside(void **state) {
    (void)state;
    /* The highest floats nearer to the bridge than to the road under it. The lowest is underground. */
    static const float heights[] = {0, 4.5f, -1.5f};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        course c = build_course(seed);
        bool smooth = seed % 2;
        path.count = smooth ? 60 : 100;
        course_path(&c, 3, heights[seed % KWIT_COUNT(heights)], path.points, path.count);
        request *r = ask(true);
        r->ribbons[0].smooth = smooth;
        expect_the_course(probed(r), &c);
    }
}

static void a_driven_lap_may_be_noisy_and_run_past_its_start(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= SEEDS / 3; seed++) {
        course c = build_course(seed);
        path.count = 3000;
        course_path(&c, 2.5f, 0.5f, path.points, path.count);
        for (int32_t i = 0; i < 200; i++) {
            add_point(&path, path.points[i]);
        }
        add_noise(&path, seed, 0.1);
        expect_the_course(probed(ask(true)), &c);
    }
}

/* ---- A straight stage along the x axis ---- */

static request *ask_along(double y) {
    path = (drawing){{{0, y, 0.5}, {200, y, 0.5}}, 2};
    world.count = 0;
    return ask(false);
}

static void expect_edges(const kwit_track *track, double x, double left, double right, double error) {
    kwit_road road = road_at(track, locate(track, x, 0.5 * (left + right), 0));
    assert_near(road.centre.y + road.left_width, left, error);
    assert_near(road.centre.y - road.right_width, right, error);
}

static void a_path_beside_the_road_finds_it(void **state) {
    (void)state;
    request *r = ask_along(7);
    scenery_add_floor(&world, -10, 210, -4, 4, 0, ROAD);
    scenery_add_floor(&world, -50, 250, -50, 50, -0.02f, GRASS);
    kwit_track *track = probed(r);
    expect_edges(track, 100, 4, -4, 0.1);
    assert_near(road_at(track, locate(track, 100, 0, 0)).centre.y, 0, 0.2);
    kwit_track_destroy(track);
}

static void a_kerb_ends_the_road_where_the_game_names_no_ground(void **state) {
    (void)state;
    request *r = ask_along(2);
    scenery_add_floor(&world, -10, 210, -4, 4, 0, ROAD);
    scenery_add_floor(&world, -50, 250, 0, 50, -0.2f, ROAD);
    scenery_add_floor(&world, -50, 250, -50, 0, -1, ROAD);
    kwit_track *track = probed(r);
    expect_edges(track, 100, 4, -4, 0.1);
    kwit_road road = road_at(track, locate(track, 100, 0, 0));
    assert_int_equal(road.left_edge, KWIT_EDGE_OPEN);
    assert_int_equal(road.right_edge, KWIT_EDGE_DROP);
    kwit_track_destroy(track);
}

static void a_rail_that_is_open_underneath_is_a_wall_and_a_bank_of_earth_ends_the_road(void **state) {
    (void)state;
    request *r = ask_along(2);
    scenery_add_floor(&world, -10, 210, -4, 50, 0, ROAD);
    scenery_add_quad(&world, v3(-10, 5, 0.5f), v3(210, 5, 0.5f), v3(210, 5, 0.9f), v3(-10, 5, 0.9f), ROAD);
    scenery_add_quad(&world, v3(-10, -4, 0), v3(210, -4, 0), v3(210, -34, 20), v3(-10, -34, 20), ROAD);
    kwit_track *track = probed(r);
    expect_edges(track, 100, 5, -4, 0.1);
    kwit_road road = road_at(track, locate(track, 100, 0, 0));
    assert_int_equal(road.left_edge, KWIT_EDGE_WALL);
    assert_int_equal(road.right_edge, KWIT_EDGE_OPEN);
    kwit_track_destroy(track);
}

/* A road with a crown 0.2 m high, whose vertices are 1 m apart and up to 4 cm out. */
static kwit_v3 rough_vertex(int x, int y) {
    double bump = uniform((uint64_t)x + 1000, (uint64_t)y + 1000, -0.04, 0.04);
    return v3((float)x, (float)y, (float)(0.2 - 0.008 * y * y + bump));
}

static void a_crowned_and_bumpy_road_keeps_its_width(void **state) {
    (void)state;
    request *r = ask_along(3);
    for (int x = -5; x < 205; x++) {
        for (int y = -5; y < 5; y++) {
            scenery_add_quad(&world, rough_vertex(x, y), rough_vertex(x + 1, y), rough_vertex(x + 1, y + 1),
                             rough_vertex(x, y + 1), ROAD);
        }
    }
    kwit_track *track = probed(r);
    assert_string_equal(game.heard, "");
    for (int x = 2; x < 200; x += 3) {
        expect_edges(track, x, 5, -5, 0.15);
        assert_near(road_at(track, locate(track, x, 0, 0)).up.y, 0, 0.03);
    }
    kwit_track_destroy(track);
}

static void a_width_limits_the_road_and_an_open_plain_needs_one(void **state) {
    (void)state;
    request *r = ask_along(1);
    scenery_add_floor(&world, -50, 250, -80, 80, 0, ROAD);
    scenery_add_floor(&world, 120, 160, 3, 20, 2, ROAD);
    scenery_add_quad(&world, v3(120, 3, 0), v3(160, 3, 0), v3(160, 3, 2), v3(120, 3, 2), ROAD);
    expect_refusal(r, "give the ribbon a `width`");
    r->ribbons[0].width = 12;
    kwit_track *track = probed(r);
    expect_edges(track, 50, 7, -5, 0.1);
    expect_edges(track, 140, 3, -5, 0.1);
    kwit_track_destroy(track);
}

static void ice_mud_and_pads_are_found_and_the_games_sections_win(void **state) {
    (void)state;
    request *r = ask_along(-2);
    scenery_add_floor(&world, -10, 210, -5, 5, 0, ROAD);
    scenery_add_floor(&world, 20, 60, -5, 5, 0.01f, (material){.grip = 0.3f});
    scenery_add_floor(&world, 80, 100, -30, 30, 0.01f, GRASS);
    scenery_add_floor(&world, 130, 134, 1, 4, 0.01f, (material){.tag = "boost_pad"});
    kwit_section_desc salted = kwit_section_desc_default();
    salted.from = 0.2;
    salted.to = 0.25;
    salted.grip = 0.9f;
    r->desc.sections = &salted;
    r->desc.section_count = 1;
    kwit_track *track = probed(r);
    static const struct {
        double x, grip, speed;
    } places[] = {{10, 1, 1}, {30, 0.3, 1}, {45, 0.9, 1}, {55, 0.3, 1}, {90, 0.7, 0.5}, {110, 1, 1}};
    for (size_t i = 0; i < KWIT_COUNT(places); i++) {
        kwit_road road = road_at(track, locate(track, places[i].x, 0, 0));
        assert_near(road.grip, places[i].grip, 1e-3);
        assert_near(road.speed, places[i].speed, 1e-3);
        expect_edges(track, places[i].x, 5, -5, 0.3);
    }
    kwit_spot_info pad = kwit_spot_info_default();
    assert_int_equal(info_of(track).spot_count, 1);
    assert_int_equal(kwit_track_get_spot(track, 0, &pad), KWIT_OK);
    assert_string_equal(pad.tag, "boost_pad");
    assert_near(pad.position.x, 132, 1);
    assert_near(pad.position.y, 2.5, 0.5);
    assert_near(pad.radius, 1.5, 0.5);
    kwit_track_destroy(track);
}

/* From a ramp of 1 in 5 that is 2 m high, a fall of 2 + 16 / 5 m over 16 m needs 15.8 m/s. */
static void a_gap_over_a_lower_floor_is_a_jump_with_the_speed_that_clears_it(void **state) {
    (void)state;
    request *r = ask_along(1);
    scenery_add_floor(&world, -10, 80, -5, 5, 0, ROAD);
    scenery_add_quad(&world, v3(80, -5, 0), v3(90, -5, 2), v3(90, 5, 2), v3(80, 5, 0), ROAD);
    scenery_add_floor(&world, 106, 210, -5, 5, 0, ROAD);
    scenery_add_floor(&world, -50, 250, -50, 50, -5, ROAD);
    kwit_track *track = probed(r);
    assert_contains(game.heard, "taken as a jump");
    for (int x = 70; x < 130; x += 4) {
        kwit_road road = road_at(track, locate(track, x, 0, 1));
        assert_between(road.centre.z, -0.3, 2.1);
        assert_true(abs(x - 98) == 8 || road.gap == (abs(x - 98) < 8));
    }
    assert_between(road_at(track, locate(track, 98, 0, 1)).jump_speed, 15.8, 19);
    kwit_track_destroy(track);

    r = ask_along(1);
    scenery_add_floor(&world, -10, 80, -5, 5, 0, ROAD);
    scenery_add_floor(&world, 120, 210, -5, 5, 0, ROAD);
    kwit_track_destroy(probed(r));
    assert_contains(game.heard, "no jump would clear that");
}

static void a_crossing_and_a_fork_do_not_draw_the_road_aside(void **state) {
    (void)state;
    request *r = ask_along(3);
    scenery_add_floor(&world, -10, 210, -5, 5, 0, ROAD);
    scenery_add_floor(&world, 15, 25, -100, 100, 0, ROAD);
    const float corners[][2] = {{50, 0}, {100, 20}, {130, 20}, {180, 0}};
    kwit_vec3 lay_by[4];
    for (int i = 0; i < 4; i++) {
        const float *a = corners[kwit_maxi(i - 1, 0)], *b = corners[i];
        lay_by[i] = (kwit_vec3){b[0], b[1] + 1, 0};
        scenery_add_quad(&world, v3(a[0], a[1] - 3, 0), v3(b[0], b[1] - 3, 0), v3(b[0], b[1] + 3, 0),
                         v3(a[0], a[1] + 3, 0), ROAD);
    }
    r->ribbons[1].points = lay_by;
    r->ribbons[1].count = 4;
    r->desc.ribbon_count = 2;
    kwit_track *track = probed(r);
    assert_string_equal(game.heard, "");
    for (int metres = 0; metres < 200; metres += 2) {
        kwit_road road = road_at(track, (kwit_location){0, (float)metres, 0, 0});
        assert_near(road.centre.y, 0, 1.5);
        assert_near(road.centre.y - road.right_width, -5, abs(metres - 20) < 8 ? 1 : 0.15);
    }
    assert_int_equal(locate(track, 115, 20, 0).ribbon, 1);
    expect_edges(track, 115, 23, 17, 0.15);
    expect_edges(track, 115, 5, -5, 0.15);
    kwit_track_destroy(track);
}

static void a_shortcut_over_grass_is_a_slow_road_along_its_path(void **state) {
    (void)state;
    request *r = ask_along(0);
    scenery_add_floor(&world, -10, 210, -5, 5, 0, ROAD);
    scenery_add_floor(&world, -50, 250, -80, 80, -0.02f, GRASS);
    r->ribbons[1].points = (const kwit_vec3[]){{40, 0, 0}, {80, 25, 0}, {120, 25, 0}, {160, 0, 0}};
    r->ribbons[1].count = 4;
    r->ribbons[1].width = 6;
    r->desc.ribbon_count = 2;
    kwit_track *track = probed(r);
    expect_edges(track, 100, 28, 22, 0.15);
    assert_near(road_at(track, locate(track, 100, 25, 0)).speed, 0.5, 1e-3);
    kwit_track_destroy(track);
}

static void a_vertical_loop_is_probed_towards_its_own_surface(void **state) {
    (void)state;
    world.count = path.count = 0;
    kwit_v3 last = v3(-60, 0, 0);
    add_point(&path, (kwit_vec3){-50, 1, 0});
    for (int i = 0; i <= 73; i++) {
        float turns = (float)kwit_mini(i, 72) / 72;
        kwit_v3 next = v3(20 * sinf(2 * KWIT_PIF * turns) + (i > 72 ? 60.0f : 0.0f),
                          7 - 7 * cosf(KWIT_PIF * turns), 20 - 20 * cosf(2 * KWIT_PIF * turns));
        scenery_add_quad(&world, v3_add(last, v3(0, -4, 0)), v3_add(next, v3(0, -4, 0)),
                         v3_add(next, v3(0, 4, 0)), v3_add(last, v3(0, 4, 0)), ROAD);
        add_point(&path, (kwit_vec3){i > 72 ? 50 : next.x, next.y + 1, next.z});
        last = next;
    }
    kwit_track *track = probed(ask(false));
    assert_string_equal(game.heard, "");
    kwit_road top = road_at(track, locate(track, 0, 7, 40));
    assert_near(top.up.z, -1, 0.01);
    assert_near(top.centre.y, 7, 0.3);
    assert_near(top.left_width + top.right_width, 8, 0.3);
    kwit_track_destroy(track);
}

/* ---- Tiles ---- */

enum {
    TILE = 32 /* pixels, and 4 m */
};

static const char *const TILES[] = {
    "####################", //
    "#..................#", //
    "#..................#", //
    "#..,,,,,,,,,,,,,,..#", //
    "#..,############,..#", //
    "#..,#~~~~~~~~###,..#", //
    "#..,#~......~###,..#", //
    "#..,#~......~###,..#", //
    "#.......~~.........#", //
    "#.......~~.........#", //
    "####################",
};

static char tile_at(kwit_vec3 at) {
    bool is_on_map = at.x >= 0 && at.x < 20 * TILE && at.y >= 0 && at.y < 11 * TILE;
    return (char)(is_on_map ? TILES[(int)at.y / TILE][(int)at.x / TILE] : '#');
}

static bool look_up_tile(void *user, const kwit_vec3 *from, const kwit_vec3 *to, kwit_hit *hit) {
    (void)user, (void)from;
    static const char kinds[] = ".,#~"; /* in the order of kwit_ground */
    hit->ground = (kwit_ground)(strchr(kinds, tile_at(*to)) - kinds);
    return true;
}

static request *ask_of_tiles(void) {
    static const double corners[][2] = {{10, 2.4}, {17.6, 2.4}, {18, 9}, {11, 8.6}, {11.3, 7},
                                        {7, 6.7},  {7, 9},      {2, 9},  {1.7, 2}};
    path.count = 0;
    for (size_t i = 0; i < KWIT_COUNT(corners); i++) {
        add_point(&path, (kwit_vec3){TILE * corners[i][0], TILE * corners[i][1], 0});
    }
    request *r = ask(true);
    r->host.axes = KWIT_AXES_2D_SCREEN;
    r->host.metres_per_unit = 4.0 / TILE;
    r->probe.probe = look_up_tile;
    r->probe.lookup = true;
    return r;
}

static void a_tile_map_in_pixels_gives_a_road_that_stays_on_its_tiles(void **state) {
    (void)state;
    kwit_track *track = probed(ask_of_tiles());
    assert_string_equal(game.heard, "");
    for (int pixels = 0; pixels < info_of(track).length; pixels += 4) {
        kwit_location at = {0, (float)pixels, 0, 0};
        kwit_road road = road_at(track, at);
        assert_between(road.left_width + road.right_width, 1.7 * TILE, 3 * TILE);
        for (int side = 0; side < 2; side++) {
            at.offset = side == KWIT_LEFT ? road.left_width - 3 : 3 - road.right_width;
            assert_int_equal(tile_at(kwit_track_point_at(track, at)), '.');
        }
    }
    kwit_road top = road_at(track, locate(track, 10 * TILE, 2 * TILE, 0));
    assert_near(top.centre.y, 2 * TILE, 2);
    assert_int_equal(top.left_edge, KWIT_EDGE_WALL);
    assert_near(top.left_run_off, 0, 0);
    assert_near(top.right_run_off, TILE, 3);
    kwit_track_destroy(track);
}

/* Posts stand at uneven distances from a road 20 km long, so that hardly two slices are alike. */
static bool look_up_ragged(void *user, const kwit_vec3 *from, const kwit_vec3 *to, kwit_hit *hit) {
    (void)user, (void)from;
    hit->ground = fabs(to->y) > 4 ? KWIT_GROUND_RUN_OFF : KWIT_GROUND_ROAD;
    if (fabs(to->y) > uniform((uint64_t)fabs(to->x), 0, 6, 10)) {
        hit->ground = KWIT_GROUND_WALL;
    }
    return true;
}

static bool write_file(void *user, const void *data, size_t length) {
    return fwrite(data, 1, length, user) == length;
}

static void a_ragged_roadside_fits_in_a_file_that_loads_as_the_same_road(void **state) {
    (void)state;
    path = (drawing){{{0, 1, 0}, {20000, -1, 0}}, 2};
    request *r = ask(false);
    r->probe.probe = look_up_ragged;
    r->probe.lookup = true;
    kwit_track *track = probed(r);
    FILE *file = tmpfile();
    assert_int_equal(kwit_track_write(track, (kwit_sink){write_file, file}, NULL), KWIT_OK);
    static char text[1 << 21];
    rewind(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    assert_int_equal(fclose(file), 0);
    kwit_track *again = parse_track("t.yaml", text);
    assert_true(again->hash == track->hash);
    assert_between(road_at(again, locate(again, 9000, 0, 0)).left_run_off, 1.5, 4);
    kwit_track_destroy(again);
    kwit_track_destroy(track);
}

/* ---- Mistakes ---- */

static bool hit_nowhere(void *user, const kwit_vec3 *from, const kwit_vec3 *to, kwit_hit *hit) {
    (void)from, (void)to;
    if (user) {
        hit->position = *(const kwit_vec3 *)user;
    }
    return true;
}

static void a_mistaken_probe_is_refused_with_the_cure(void **state) {
    (void)state;
    expect_refusal(ask_along(0), "check that the scenery is loaded");
    request *r = ask_along(0);
    r->probe.probe = NULL;
    expect_refusal(r, "there is no probe");
    r->probe.probe = hit_nowhere;
    r->probe.user = NULL;
    expect_refusal(r, "for a tile lookup set `lookup`");
    r->probe.user = &(kwit_vec3){5, 5, 5};
    expect_refusal(r, "in the world's coordinates");
    r->probe.headroom = NAN;
    expect_refusal(r, "headroom");
    r->probe.headroom = 0;
    path.points[1].x = 1e7;
    expect_refusal(r, "look for a stray point");
    r->probe.size = 0;
    expect_refusal(r, "kwit_probe_desc_default()");
}

/* A lookup whose answer is random, and the same over squares whose size and odds depend on the seed. */
static bool look_up_chaos(void *user, const kwit_vec3 *from, const kwit_vec3 *to, kwit_hit *hit) {
    (void)from;
    uint64_t seed = *(const uint64_t *)user;
    double size = uniform(seed, 1, 0.2, 12);
    uint64_t square = (uint64_t)(fabs(to->x) / size) * 4096 + (uint64_t)(fabs(to->y) / size);
    if (uniform(square, seed, 0, 1) > uniform(seed, 2, 0, 0.7)) {
        return true;
    }
    hit->ground = (kwit_ground)uniform(square, 1000 + seed, 0, 3.99);
    hit->position.z += uniform(square, 2000 + seed, -3, 3);
    hit->normal = (kwit_vec3){uniform(square, 3000, -1, 1), uniform(square, 3001, -1, 1), 1};
    hit->tag = "pad";
    return square % 5 != 0;
}

static void a_world_that_makes_no_sense_gives_a_finite_track_or_an_error(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 5 * SEEDS; seed++) {
        draw_lobed(&path, seed, 30, 0);
        request *r = ask(seed % 2);
        r->ribbons[0].width = seed % 3 ? 0 : 10;
        r->probe.probe = look_up_chaos;
        r->probe.lookup = true;
        r->probe.user = &seed;
        kwit_track *track = kwit_track_create_probed(&r->desc, &r->probe, &r->host, &r->error);
        if (track) {
            assert_between(info_of(track).length, 100, 2000);
            assert_between(least_width(track), 0, 100);
        } else {
            assert_int_not_equal(r->error.status, KWIT_OK);
        }
        kwit_track_destroy(track);
        assert_int_equal(game.bytes, 0);
    }
}

static void running_out_of_memory_at_any_point_is_reported(void **state) {
    (void)state;
    kwit_track *track = NULL;
    for (int64_t failing = 1; !track; failing++) {
        request *r = ask_of_tiles();
        game.failing = failing;
        track = kwit_track_create_probed(&r->desc, &r->probe, &r->host, &r->error);
        assert_true(track || (r->error.status == KWIT_OUT_OF_MEMORY && game.bytes == 0));
    }
    kwit_track_destroy(track);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waypoints_or_a_spline_give_the_edges_the_banking_and_the_roadside),
        cmocka_unit_test(a_driven_lap_may_be_noisy_and_run_past_its_start),
        cmocka_unit_test(a_path_beside_the_road_finds_it),
        cmocka_unit_test(a_kerb_ends_the_road_where_the_game_names_no_ground),
        cmocka_unit_test(a_rail_that_is_open_underneath_is_a_wall_and_a_bank_of_earth_ends_the_road),
        cmocka_unit_test(a_crowned_and_bumpy_road_keeps_its_width),
        cmocka_unit_test(a_width_limits_the_road_and_an_open_plain_needs_one),
        cmocka_unit_test(ice_mud_and_pads_are_found_and_the_games_sections_win),
        cmocka_unit_test(a_gap_over_a_lower_floor_is_a_jump_with_the_speed_that_clears_it),
        cmocka_unit_test(a_crossing_and_a_fork_do_not_draw_the_road_aside),
        cmocka_unit_test(a_shortcut_over_grass_is_a_slow_road_along_its_path),
        cmocka_unit_test(a_vertical_loop_is_probed_towards_its_own_surface),
        cmocka_unit_test(a_tile_map_in_pixels_gives_a_road_that_stays_on_its_tiles),
        cmocka_unit_test(a_ragged_roadside_fits_in_a_file_that_loads_as_the_same_road),
        cmocka_unit_test(a_mistaken_probe_is_refused_with_the_cure),
        cmocka_unit_test(a_world_that_makes_no_sense_gives_a_finite_track_or_an_error),
        cmocka_unit_test(running_out_of_memory_at_any_point_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
