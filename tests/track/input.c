/* Tracks from CSV, YAML and arrays: what is accepted, and what is said of the rest. */
#include "track/support.h"

#include "support/game.h"

#define CLEAN "0,0,4,6\n100.5,0,4,6\n100.5,80,4,6\n0,80,4,6\n"
#define ROAD "kartwit: 1\nwidth: 8\npoints: [[0, 0], {at: [100, 0], name: bend}, [100, 80], [0, 80]]\n"

typedef struct refusal {
    const char *text, *place, *words;
} refusal;

static void check_refusals(const char *name, const refusal *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        kwit_error error;
        assert_null(kwit_track_parse(name, cases[i].text, strlen(cases[i].text), NULL, &error));
        assert_contains(error.message, cases[i].words);
        assert_contains(error.text, cases[i].place);
    }
}

static void a_csv_has_right_before_left_and_the_length_of_its_points(void **state) {
    (void)state;
    kwit_track *track = parse_track("tracks/box.csv", CLEAN);
    assert_string_equal(track->name, "box");
    assert_near(track->source_length, 2 * (100.5 + 80), 1e-9);
    kwit_road road = road_at(track, locate(track, 50, 0, 0));
    assert_near(road.centre.y + road.left_width, 6, 0.01);
    assert_near(road.centre.y - road.right_width, -4, 0.01);
    kwit_track_destroy(track);
}

static void a_csv_as_people_save_it_is_the_same_track(void **state) {
    (void)state;
    static const char *const saved[] = {
        "# x_m,y_m,w_tr_right_m,w_tr_left_m\n" CLEAN,
        "My circuit\n\nX,Y,Right Width (m),Left Width (m)\n" CLEAN "\n,,,\n",
        "\xEF\xBB\xBFLEFT;y;note;x;right\r\n6;0;a;0;4\r\n6;0;;100,5;4\r\n\r\n6;80;b;100,5;4\r\n6;80;c;0;"
        "4\r\n",
        "0;0;4,0;6,0\n100,5;0;4,0;6,0\n100,5;80;4,0;6,0\n0;80;4,0;6,0",
        "\"x\"\t\"y\"\t\"w_right\"\t\"w_left\"\n0\t0\t4\t6\n\"100.5\"\t0\t4\t6\n100."
        "5\t80\t4\t6\n0\t80\t4\t6\n",
        "0 0 4 6\n100.5   0 4 6 # turn 1\n100.5 80 4 6\n  0 80 4 6  \n",
        "0,0,4,6\n0,0,4,6\n100.5,0,4,6\n100.5,0,4,6\n100.5,80,4,6\n0,80,4,6\n0,0,4,6\n",
        "x_cm,y [km],right,left\n0,0,4,6\n10050,0,4,6\n10050,0.08,4,6\n0,0.08,4,6\n",
        "x,y,right,left\nm,m,cm,m\n0,0,400,6\n100.5,0,400,6\n100.5,80,400,6\n0,80,400,6\n",
    };
    kwit_track *clean = parse_track("t.csv", CLEAN);
    for (size_t i = 0; i < KWIT_COUNT(saved); i++) {
        kwit_track *track = parse_track("t.txt", saved[i]);
        assert_true(track->hash == clean->hash);
        kwit_track_destroy(track);
    }
    char wide[2 * sizeof CLEAN] = "\xFF\xFE";
    for (size_t i = 0; CLEAN[i]; i++) {
        wide[2 + 2 * i] = CLEAN[i];
    }
    kwit_track *track = kwit_track_parse("t.csv", wide, sizeof wide, NULL, NULL);
    assert_true(track && track->hash == clean->hash);
    kwit_track_destroy(track);
    kwit_track_destroy(clean);
}

static void a_csv_may_have_one_width_and_a_height(void **state) {
    (void)state;
    kwit_track *track =
        parse_track("t.csv", "elevation,x,y,width\n0,0,0,8\n0,100,0,8\n30,100,40,8\n30,0,40,8\n");
    assert_near(track->source_length, 2 * (100 + 50), 1e-9);
    assert_near(track->width, 8, 1e-6);
    kwit_track_destroy(track);
}

static void a_doubtful_csv_is_refused_with_its_cause(void **state) {
    (void)state;
    static const refusal cases[] = {
        {"0,0,0,4,6\n", ":1:1:", "5 columns could mean anything"},
        {"lat,lon,width\n1,2,3\n", ":1:1:", "no column is named x"},
        {"x,y\n1,2\n", ":1:1:", "no column gives the width"},
        {"x,y,left\n1,2,3\n", ":1:1:", "no column gives the right width"},
        {"x,y,east,width\n1,2,3,4\n", ":1:5:", "both 'x' and 'east'"},
        {CLEAN "5,nan,4,6\n", ":5:3:", "'nan' in column 2"},
        {CLEAN "5,5,-4,6\n", ":5:5:", "the right width is -4"},
        {CLEAN "5,5,0,0\n", ":5:5:", "no width here"},
        {CLEAN "5,5,1,5,4,6\n", ":5:1:", "decimal marks"},
        {"0,0,4,6\n9,0,4,6\n", ":1:1:", "at least 3 rows"},
        {"0,0,8\n50,0,8\n100,0,8\n", ":1:1:", "doubles back"},
        {"5.97,50.43,8\n5.98,50.43,8\n5.98,50.44,8\n", ":1:1:", "latitude"},
        {"0,0,8\n9e7,0,8\n0,80,8\n", ":1:1:", "stray point"},
        {"0,0,8\n0,0,8\n90,0,8\n", ":1:1:", "too few distinct points"},
    };
    check_refusals("t.csv", cases, KWIT_COUNT(cases));
}

static void a_bad_yaml_track_is_refused_at_its_place(void **state) {
    (void)state;
    static const refusal cases[] = {
        {ROAD "widht: 3\n", ":4:1:", "'width'"},
        {"kartwit: 1\npoints: [[0, 0], [90, 0], [0, 90]]\n", ":2:10:", "give the road a 'width'"},
        {"kartwit: 1\nwidth: 8\npoints: [[0, 0], [90, 0]]\n", ":3:9:", "at least 3"},
        {ROAD "sections: [{from: bnd}]\n", ":4:19:", "did you mean 'bend'"},
        {ROAD "sections: [{from: elsewhere}]\n", ":4:19:", "no point named 'elsewhere'"},
        {ROAD "sections: [{to: 5}]\n", ":4:17:", "4"},
        {ROAD "gates: [{from: 2, to: 1}]\n", ":4:9:", "swap them"},
        {ROAD "spots: [{tag: a}]\n", ":4:9:", "needs one place"},
        {ROAD "spots: [{tag: a, at: [0, 1e9]}]\n", ":4:22:", "from the origin"},
        {ROAD "branches: [{points: [[50, -10], [500, 500]]}]\n", ":4:21:", "does not join: it ends"},
        {ROAD "branches: [{name: main, points: [[0, 0], [100, 80]]}]\n", ":4:19:", "two roads are named"},
        {ROAD "branches: [{joins: man, points: [[0, 0], [100, 80]]}]\n", ":4:20:", "main"},
        {"kartwit: 1\nclosed: false\nwidth: 8\npoints: [[0, 0], [400, 0]]\nbranches: [{points: [[300, 0], "
         "[200, 40], [100, 0]]}]\n",
         ":5:21:", "joins before it forks"},
    };
    check_refusals("t.yaml", cases, KWIT_COUNT(cases));
}

static void what_loads_but_looks_wrong_earns_a_warning(void **state) {
    (void)state;
    static const struct {
        const char *text, *words;
    } cases[] = {
        {"kartwit: 1\nclosed: false\nwidth: 8\npoints: [[0, 0], [400, 0]]\nbranches: [{points: [[100, 0], "
         "[200, 40], [300, 24]]}]\n",
         "it ends 20.0 m from 'main'"},
        {ROAD "branches: [{points: [[100, 80], [102, 40], [100, 0]]}]\n", "against the direction"},
        {"0,0,4\n9,1,4\n18,3,4\n27,6,4\n36,10,4\n44,15,4\n52,21,4\n59,28,4\n", "'closed: false'"},
    };
    for (size_t i = 0; i < KWIT_COUNT(cases); i++) {
        test_game game = {0};
        kwit_host host = test_game_host(&game);
        kwit_track *track = kwit_track_parse("track", cases[i].text, strlen(cases[i].text), &host, NULL);
        assert_non_null(track);
        assert_contains(game.heard, cases[i].words);
        kwit_track_destroy(track);
        assert_int_equal(game.bytes, 0);
    }
}

static void the_limit_on_sections_counts_only_those_that_are_listed(void **state) {
    (void)state;
    static const char section[] = "- {grip: 0.9}\n";
    static char text[sizeof ROAD + sizeof "sections:\n" + (KWIT_MAX_SECTIONS + 1) * sizeof section] =
        ROAD "sections:\n";
    size_t length = strlen(text);
    for (int i = 0; i <= KWIT_MAX_SECTIONS; i++, length += strlen(section)) {
        memcpy(text + length, section, sizeof section);
    }
    kwit_error error;
    assert_null(kwit_track_parse("t.yaml", text, length, NULL, &error));
    assert_contains(error.message, "over 4096 sections");
    kwit_track_destroy(
        expect_track(kwit_track_parse("t.yaml", text, length - strlen(section), NULL, &error), &error));
}

static void spots_come_in_lap_order_and_rows_span_the_road(void **state) {
    (void)state;
    kwit_track *track = load_track(FIXTURE("branches.yaml"));
    static const kwit_vec3 expected[] = {{100, 2, 0}, {100, -2, 0}, {-100, 118, 0}};
    kwit_spot_info spot = {.size = sizeof spot};
    for (int32_t i = 0; i < 3; i++) {
        assert_int_equal(kwit_track_get_spot(track, i, &spot), KWIT_OK);
        assert_string_equal(spot.tag, i < 2 ? "item_box" : "banana");
        assert_near(spot.position.x, expected[i].x, 0.5);
        assert_near(spot.position.y, expected[i].y, 0.01);
        assert_near(spot.location.offset, i == 1 ? -2 : 2, 0.01);
        assert_near(spot.radius, 1, 1e-6);
    }
    assert_int_equal(kwit_track_get_spot(track, 3, &spot), KWIT_NOT_FOUND);
    kwit_track_destroy(track);
}

/* A stage of 300 m that runs north in Unreal's centimetres, with a lay-by to the east. */
typedef struct arrays {
    kwit_vec3 points[2], lay_by[4], ups[2];
    kwit_ribbon_desc ribbons[2];
    kwit_section_desc section;
    kwit_spot_desc spot;
    kwit_gate_desc gate;
    kwit_track_desc desc;
    kwit_host host;
} arrays;

static void fill(arrays *a) {
    *a = (arrays){
        {{0, 0, 0}, {30000, 0, 0}},  {{8000, 0, 0}, {13000, 2000, 0}, {17000, 2000, 0}, {22000, 0, 0}},
        {{0, 0, 1}, {0, 0, 1}},      {kwit_ribbon_desc_default(), kwit_ribbon_desc_default()},
        kwit_section_desc_default(), kwit_spot_desc_default(),
        kwit_gate_desc_default(),    kwit_track_desc_default(),
        kwit_host_default()};
    a->host.axes = KWIT_AXES_UNREAL;
    a->ribbons[0].points = a->points;
    a->ribbons[0].ups = a->ups;
    a->ribbons[0].count = 2;
    a->ribbons[1].points = a->lay_by;
    a->ribbons[1].count = 4;
    a->ribbons[0].width = a->ribbons[1].width = 800;
    a->section.left_run_off = 100;
    a->spot.position = (kwit_vec3){5000, -200, 0};
    a->gate = (kwit_gate_desc){sizeof a->gate, 1, "bar", 1, 2, KWIT_GATE_PLATFORM, 3, 4, 1};
    a->desc = (kwit_track_desc){
        sizeof a->desc, false, "north", a->ribbons, &a->section, &a->spot, &a->gate, 2, 1, 1, 1, 0.7f, 0.5f};
}

static void arrays_go_in_and_come_out_in_the_games_axes_and_units(void **state) {
    (void)state;
    arrays a;
    fill(&a);
    kwit_error error;
    kwit_track *track = expect_track(kwit_track_create(&a.desc, &a.host, &error), &error);
    assert_near(info_of(track).length, 30000, 0.1);
    kwit_location at = locate(track, 2000, -300, 50);
    assert_near(at.distance, 2000, 0.1);
    assert_near(at.offset, 300, 0.1);
    assert_near(at.height, 50, 0.1);
    kwit_road road = road_at(track, at);
    assert_near(road.left.y, -1, 1e-6);
    assert_near(road.left_width, 400, 0.1);
    assert_near(road.left_run_off, 100, 0.1);
    kwit_gate_info gate = {.size = sizeof gate};
    assert_int_equal(kwit_track_get_gate(track, 0, &gate), KWIT_OK);
    assert_near(gate.to - gate.from, 4000, 50);
    assert_near(kwit_track_point_at(track, (kwit_location){gate.ribbon, gate.from, 0, 0}).x, 13000, 50);
    assert_true(gate.kind == KWIT_GATE_PLATFORM && gate.open == 3 && gate.shut == 4 && gate.phase == 1);
    kwit_track_destroy(track);
}

static void a_host_that_misdescribes_the_games_space_is_refused(void **state) {
    (void)state;
    const kwit_vec3 y_up[] = {{0, 0, 0}, {80, 2, 0}, {80, 3, 60}, {0, 1, 60}};
    const float widths[] = {9, 9, 9, 9};
    const struct {
        int axes;
        double unit;
        const char *words;
    } cases[] = {{KWIT_AXES_Z_UP, 0, "stands on its edge"},
                 {KWIT_AXES_Y_UP, 0, ""},
                 {7, 0, "make no sense"},
                 {KWIT_AXES_Y_UP, -1, "make no sense"},
                 {KWIT_AXES_Y_UP, NAN, "make no sense"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        kwit_host host = kwit_host_default();
        host.axes = (kwit_axes)cases[i].axes;
        host.metres_per_unit = cases[i].unit;
        kwit_error error;
        kwit_track *track = kwit_track_create_loop(y_up, widths, 4, &host, &error);
        assert_int_equal(track == NULL, *cases[i].words != 0);
        assert_contains(error.message, cases[i].words);
        kwit_track_destroy(track);
    }
}

static void check_bad_arrays(arrays *a, const char *words) {
    kwit_error error;
    assert_null(kwit_track_create(&a->desc, &a->host, &error));
    assert_contains(error.message, words);
    fill(a);
}

static void bad_arrays_are_refused_by_item(void **state) {
    (void)state;
    arrays a;
    fill(&a);
    a.lay_by[2].y = NAN;
    check_bad_arrays(&a, "ribbon 1, point 2: its position");
    a.ribbons[0].width = 0;
    check_bad_arrays(&a, "ribbon 0, point 0: its width");
    a.ups[1].x = INFINITY;
    check_bad_arrays(&a, "ribbon 0, point 1: its up");
    a.ribbons[1].size = 0;
    check_bad_arrays(&a, "ribbon 1: its size is not set");
    a.ribbons[1].count = INT32_MAX;
    check_bad_arrays(&a, "over 250000 points");
    a.section.ribbon = 2;
    check_bad_arrays(&a, "section 0: there is no such ribbon");
    a.section.grip = NAN;
    check_bad_arrays(&a, "section 0: its grip");
    a.spot.tag = NULL;
    check_bad_arrays(&a, "spot 0: it has no tag");
    a.gate.from = 2.5;
    check_bad_arrays(&a, "gate 0: its stretch");
    a.desc.spots = NULL;
    check_bad_arrays(&a, "`spots` is NULL");
    a.desc.gate_count = INT32_MAX;
    check_bad_arrays(&a, "over 256 gates");
    a.desc.ribbon_count = 0;
    check_bad_arrays(&a, "no ribbon");
    a.desc.size = 0;
    check_bad_arrays(&a, "has no size");
    assert_null(kwit_track_create_loop(NULL, NULL, 3, NULL, NULL));
    assert_null(kwit_track_create_reversed(NULL, NULL));
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    kwit_track *reversed = NULL;
    for (int64_t failing = 1; !reversed; failing++) {
        test_game game = {.failing = failing};
        arrays a;
        fill(&a);
        a.host = test_game_host(&game);
        kwit_error error;
        kwit_track *track = kwit_track_create(&a.desc, &a.host, &error);
        reversed = track ? kwit_track_create_reversed(track, &error) : NULL;
        assert_true(reversed || error.status == KWIT_OUT_OF_MEMORY);
        kwit_track_destroy(track);
        kwit_track_destroy(reversed);
        assert_int_equal(game.bytes, 0);
    }
}

static void nonsense_in_a_query_gives_a_finite_answer(void **state) {
    (void)state;
    kwit_track *track = load_track(FIXTURE("branches.yaml"));
    kwit_location last = locate(track, 110, 25, 0);
    assert_near(kwit_track_relocate(track, (kwit_vec3){NAN, 0, 0}, last).distance, last.distance, 0);
    assert_near(locate(track, INFINITY, 0, 0).distance, 0, 0);
    assert_true(isfinite(kwit_track_relocate(track, (kwit_vec3){1e15, -1e15, 1e15}, last).offset));
    assert_near(kwit_track_progress_at(track, (kwit_location){99, 50, 0, 0}), 0, 0);
    assert_near(road_at(track, (kwit_location){0, NAN, 0, 0}).centre.x, 0, 0.01);
    assert_true(isfinite(road_at(track, (kwit_location){0, 3e37f, 0, 0}).centre.x));
    kwit_road older = {.size = offsetof(kwit_road, left), .left = {7, 7, 7}};
    assert_int_equal(kwit_track_get_road(track, (kwit_location){0}, &older), KWIT_OK);
    assert_true(older.forward.x > 0.99 && older.left.x == 7);
    older.size = 0;
    assert_int_equal(kwit_track_get_road(track, last, &older), KWIT_BAD_ARGUMENT);
    assert_int_equal(kwit_track_get_info(NULL, NULL), KWIT_BAD_ARGUMENT);
    assert_false(kwit_track_on_road(NULL, last));
    kwit_track_destroy(track);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_csv_has_right_before_left_and_the_length_of_its_points),
        cmocka_unit_test(a_csv_as_people_save_it_is_the_same_track),
        cmocka_unit_test(a_csv_may_have_one_width_and_a_height),
        cmocka_unit_test(a_doubtful_csv_is_refused_with_its_cause),
        cmocka_unit_test(a_bad_yaml_track_is_refused_at_its_place),
        cmocka_unit_test(what_loads_but_looks_wrong_earns_a_warning),
        cmocka_unit_test(the_limit_on_sections_counts_only_those_that_are_listed),
        cmocka_unit_test(spots_come_in_lap_order_and_rows_span_the_road),
        cmocka_unit_test(a_host_that_misdescribes_the_games_space_is_refused),
        cmocka_unit_test(arrays_go_in_and_come_out_in_the_games_axes_and_units),
        cmocka_unit_test(bad_arrays_are_refused_by_item),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(nonsense_in_a_query_gives_a_finite_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
