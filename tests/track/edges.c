/* A road from its two edges, and a track written as YAML. */
#include "track/drawing.h"

static drawing left, right, truth[2];

static kwit_ribbon_desc both_edges(void) {
    kwit_ribbon_desc ribbon = kwit_ribbon_desc_default();
    ribbon.left_edge = left.points;
    ribbon.left_count = left.count;
    ribbon.right_edge = right.points;
    ribbon.right_count = right.count;
    return ribbon;
}

static double half_width(double turns) {
    return 5 + 2 * sin(4 * KWIT_PI * turns);
}

/* `laps` is negative for an edge that is listed backwards. */
static void draw_edge(drawing *d, uint64_t seed, int side, int32_t count, double from, double laps) {
    d->count = 0;
    for (int32_t i = 0; i < count; i++) {
        double turns = from + laps * i / count;
        add_point(d, lobed(seed, turns, kwit_side_sign(side) * half_width(turns)));
    }
}

static void expect_the_true_edges(const kwit_track *track, uint64_t seed, double error) {
    for (int side = 0; side < 2; side++) {
        draw_edge(&truth[side], seed, side, 600, 0, 1);
        for (int metres = 0; metres < info_of(track).length; metres += 2) {
            assert_between(distance_to(&truth[side], edge_at(track, (float)metres, side)), 0, error);
        }
    }
    assert_between(info_of(track).length, 500, 600);
}

static void edges_need_not_share_their_count_start_or_direction(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 8; seed++) {
        draw_edge(&left, seed, KWIT_LEFT, (int32_t)uniform(seed, 1, 130, 400), 0, 1);
        draw_edge(&right, seed, KWIT_RIGHT, (int32_t)uniform(seed, 2, 130, 4000), uniform(seed, 3, 0, 1),
                  seed % 2 ? 1 : -1);
        test_game game = {0};
        kwit_ribbon_desc ribbon = both_edges();
        kwit_track *track = track_of(&ribbon, true, &game);
        assert_int_equal(game.warnings, 0);
        expect_the_true_edges(track, seed, 0.25);
        kwit_track_destroy(track);
    }
}

static void edges_that_are_noisy_run_on_or_are_exchanged_are_mended(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        draw_edge(&left, seed, KWIT_RIGHT, 2000, 0, 1.05);
        draw_edge(&right, seed, KWIT_LEFT, 900, 0.3, 1.2);
        add_noise(&left, seed, 0.2);
        test_game game = {0};
        kwit_ribbon_desc ribbon = both_edges();
        kwit_track *track = track_of(&ribbon, true, &game);
        assert_contains(game.heard, "runs on past its start");
        assert_contains(game.heard, "zigzags");
        assert_contains(game.heard, "the two are exchanged");
        expect_the_true_edges(track, seed, 0.35);
        assert_near(road_at(track, (kwit_location){0}).up.z, 1, 1e-3);
        kwit_track_destroy(track);
    }
}

static void two_rectangles_give_a_banked_road_with_sections_in_the_left_edges_points(void **state) {
    (void)state;
    left = (drawing){{{5, 5, 0}, {195, 5, 0}, {195, 55, 0}, {5, 55, 0}}, 4};
    right = (drawing){{{205, 65, 1}, {-5, 65, 1}, {-5, -5, 1}, {205, -5, 1}}, 4};
    kwit_ribbon_desc ribbon = both_edges();
    kwit_section_desc ice = kwit_section_desc_default();
    ice.from = 2.25;
    ice.to = 2.5;
    ice.grip = 0.5f;
    kwit_track_desc desc = kwit_track_desc_default();
    desc.ribbons = &ribbon;
    desc.sections = &ice;
    desc.ribbon_count = desc.section_count = 1;
    kwit_error error;
    kwit_track *track = expect_track(kwit_track_create(&desc, NULL, &error), &error);
    assert_between(least_width(track), 9.5, 10.1);
    assert_near(road_at(track, locate(track, 100, 0, 0.5)).up.y, sin(atan(0.1)), 0.005);
    for (int x = 80; x < 170; x += 10) {
        assert_near(road_at(track, locate(track, x + 5, 60, 0.5)).grip, x >= 100 && x < 150 ? 0.5 : 1, 0);
    }
    kwit_track_destroy(track);
}

static void a_stage_runs_where_it_has_both_edges(void **state) {
    (void)state;
    left = (drawing){{{-30, 4, 0}, {100, 4, 0}}, 2};
    right = (drawing){{{160, -4, 0}, {0, -4, 0}}, 2};
    test_game game = {0};
    kwit_ribbon_desc ribbon = both_edges();
    kwit_track *track = track_of(&ribbon, false, &game);
    assert_near(info_of(track).length, 100, 1.5);
    assert_near(road_at(track, (kwit_location){0}).centre.x, 0, 1);
    assert_near(least_width(track), 8, 0.1);
    kwit_track_destroy(track);
}

static void expect_refusal(kwit_ribbon_desc ribbon, const char *words) {
    kwit_track_desc desc = kwit_track_desc_default();
    desc.ribbons = &ribbon;
    desc.ribbon_count = 1;
    kwit_error error;
    assert_null(kwit_track_create(&desc, NULL, &error));
    assert_contains(error.message, words);
}

static void edges_that_make_no_road_are_refused(void **state) {
    (void)state;
    draw_lobed(&left, 1, 100, 2);
    right = left;
    expect_refusal(both_edges(), "give two different lines");
    draw_lobed(&right, 1, 100, -2);
    kwit_ribbon_desc ribbon = both_edges();
    ribbon.right_edge = NULL;
    expect_refusal(ribbon, "set both edges");
    ribbon = both_edges();
    ribbon.points = left.points;
    expect_refusal(ribbon, "one or the other");
    right.count = 45;
    left.count = 99;
    for (int32_t i = 80; i < 90; i++) {
        left.points[i].y -= 300 - 2 * abs(i - 85);
    }
    right.points[7].x = NAN;
    expect_refusal(both_edges(), "point 7 of the right edge");
    draw_lobed(&right, 1, 100, -2);
    expect_refusal(both_edges(), "run beside each other");
}

typedef struct text {
    char data[1 << 16];
    size_t length, room;
} text;

static bool append(void *user, const void *data, size_t length) {
    text *t = user;
    if (t->length + length >= t->room) {
        return false;
    }
    memcpy(t->data + t->length, data, length);
    t->length += length;
    return true;
}

static void a_written_track_loads_as_the_same_road(void **state) {
    (void)state;
    draw_edge(&left, 1, KWIT_LEFT, 200, 0, 1);
    draw_edge(&right, 1, KWIT_RIGHT, 300, 0.5, 1);
    const kwit_vec3 cut[] = {lobed(1, 0.1, 0), lobed(1, 0.2, 20), lobed(1, 0.3, 0)};
    kwit_ribbon_desc ribbons[3] = {both_edges(), kwit_ribbon_desc_default()};
    ribbons[1].name = "a \"cut\"\n";
    ribbons[1].points = cut;
    ribbons[1].count = 3;
    ribbons[1].width = 5;
    ribbons[2] = ribbons[1];
    kwit_track_desc desc = kwit_track_desc_default();
    desc.ribbons = ribbons;
    desc.ribbon_count = 3;
    kwit_error error;
    kwit_track *track = expect_track(kwit_track_create(&desc, NULL, &error), &error);
    static text file = {.room = sizeof file.data};
    assert_int_equal(kwit_track_write(track, (kwit_sink){append, &file}, &error), KWIT_OK);
    kwit_track *again = parse_track("t.yaml", file.data);
    assert_true(again->hash == track->hash);
    assert_string_equal(again->ribbons[1].name, ribbons[1].name);
    file.room = 0;
    assert_int_equal(kwit_track_write(track, (kwit_sink){append, &file}, &error), KWIT_IO_FAILED);
    assert_int_equal(kwit_track_write(NULL, (kwit_sink){append, &file}, &error), KWIT_BAD_ARGUMENT);
    kwit_track_destroy(again);
    kwit_track_destroy(track);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edges_need_not_share_their_count_start_or_direction),
        cmocka_unit_test(edges_that_are_noisy_run_on_or_are_exchanged_are_mended),
        cmocka_unit_test(two_rectangles_give_a_banked_road_with_sections_in_the_left_edges_points),
        cmocka_unit_test(a_stage_runs_where_it_has_both_edges),
        cmocka_unit_test(edges_that_make_no_road_are_refused),
        cmocka_unit_test(a_written_track_loads_as_the_same_road),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
