/* Laps and places, from positions that the tests make up. */
#include "drive/scene.h"

/* Levels 3.5 m apart cross at the origin. The start line is on the lower one, just there. */
#define EIGHT(height)                                                                                        \
    "kartwit: 1\nwidth: 8\nrun_off: 0\nedge: drop\n"                                                         \
    "points: [[0, 0, 0], [40, 0, 0], [80, 0, 0], [110, 30, 1], [80, 70, 2], [30, 70, " #height               \
    "], [0, 40, " #height "],\n"                                                                             \
    "  [0, 0, " #height "], [0, -40, " #height "], [-30, -70, " #height                                      \
    "], [-80, -70, 2], [-110, -30, 1], [-80, 0, 0], [-40, 0, 0]]\n"

typedef struct watched {
    scene scene;
    kwit_race *race;
    kwit_racer racers[2];
    double length;
} watched;

/* Two players. The second stands still at `parked` metres. */
static void watch(watched *w, const char *track, float parked) {
    scene_open(&w->scene, track, false);
    kwit_race_desc desc = kwit_race_desc_default();
    desc.track = w->scene.track;
    w->race = kwit_race_create(&desc, NULL, NULL);
    kwit_racer_desc player = kwit_racer_desc_default();
    assert_int_equal(kwit_race_add_racer(w->race, &player, &w->racers[0]), KWIT_OK);
    assert_int_equal(kwit_race_add_racer(w->race, &player, &w->racers[1]), KWIT_OK);
    kwit_state state = kwit_state_default();
    state.position = kwit_track_point_at(desc.track, (kwit_location){.distance = parked});
    state.forward.x = 1.0;
    assert_int_equal(kwit_race_set_state(w->race, w->racers[1], &state), KWIT_OK);
    kwit_ribbon_info main = {.size = sizeof(kwit_ribbon_info)};
    assert_int_equal(kwit_track_get_ribbon(desc.track, 0, &main), KWIT_OK);
    w->length = main.length;
}

static void unwatch(watched *w) {
    kwit_race_destroy(w->race);
    scene_close(&w->scene);
}

static kwit_standing move_to(watched *w, kwit_vec3 position, kwit_vec3 forward, uint32_t condition) {
    kwit_state state = kwit_state_default();
    state.position = position;
    state.forward = forward;
    state.condition = condition;
    kwit_standing standing = kwit_standing_default();
    assert_int_equal(kwit_race_set_state(w->race, w->racers[0], &state), KWIT_OK);
    assert_int_equal(kwit_race_update(w->race, 0.05f), KWIT_OK);
    assert_int_equal(kwit_race_get_standing(w->race, w->racers[0], &standing), KWIT_OK);
    return standing;
}

static kwit_vec3 point_at(const watched *w, int32_t ribbon, double distance, float offset) {
    distance = ribbon == 0 ? fmod(distance + w->length, w->length) : distance;
    return kwit_track_point_at(w->scene.track, (kwit_location){ribbon, (float)distance, offset, 0.0f});
}

/* A metre at a time, either way; on the main road, progress must keep step. */
static kwit_standing travel(watched *w, int32_t ribbon, double from, double to, float offset) {
    kwit_standing standing = kwit_standing_default();
    int steps = (int)fabs(to - from);
    for (int i = 0; i <= steps; i++) {
        double distance = from + (to - from) * i / steps;
        kwit_vec3 a = point_at(w, ribbon, distance, offset);
        kwit_vec3 b = point_at(w, ribbon, distance + 0.5, offset);
        double before = standing.progress;
        standing = move_to(w, a, (kwit_vec3){b.x - a.x + 1e-3, b.y - a.y, b.z - a.z}, 0);
        assert_true(i == 0 || ribbon != 0 || fabs(standing.progress - before) < 2.5);
    }
    return standing;
}

static double upper_crossing(const watched *w, double height) {
    return kwit_track_locate(w->scene.track, (kwit_vec3){0.0, 0.0, height}, (kwit_vec3){0.0, -1.0, 0.0})
        .distance;
}

static void kart_pushed_off_the_side_of_an_overpass_keeps_its_progress_and_place(void **state) {
    (void)state;
    watched w;
    watch(&w, EIGHT(3.5), 100.0f);
    double deck = upper_crossing(&w, 3.5);
    travel(&w, 0, 1.0, deck - 10.0, 0.0f);
    for (int i = 0; i <= 20; i++) {
        kwit_standing standing = move_to(&w, (kwit_vec3){fmin(0.6 * i, 6.0), 10.0 - i, 3.5 - 0.1 * i},
                                         (kwit_vec3){0.0, -1.0, 0.0}, 0);
        assert_near(standing.progress, deck - 10.0 + i, 1.0);
        assert_int_equal(standing.place, 1);
    }
    unwatch(&w);
}

static void kart_dropped_onto_the_finish_gets_no_lap_and_is_warped_back_up(void **state) {
    (void)state;
    watched w;
    watch(&w, EIGHT(10), 100.0f);
    travel(&w, 0, 1.0, upper_crossing(&w, 10.0), 0.0f);
    for (int i = 0; i <= 20; i++) {
        move_to(&w, (kwit_vec3){-0.25 * i, 0.0, 10.0 - 0.5 * i}, (kwit_vec3){0.0, -1.0, 0.0}, KWIT_AIRBORNE);
    }
    kwit_controls controls = kwit_controls_default();
    assert_int_equal(kwit_race_get_controls(w.race, w.racers[0], &controls), KWIT_OK);
    assert_near(controls.warp_position.z, 10.0, 0.5);
    /* Even when the game leaves it down there, and it drives on over the line. */
    for (int i = 0; i < 200; i++) {
        assert_int_equal(
            move_to(&w, (kwit_vec3){-5.0 + 0.3 * i, 0.0, 0.0}, (kwit_vec3){1.0, 0.0, 0.0}, 0).laps, 0);
    }
    assert_near(move_to(&w, (kwit_vec3){55.0, 0.0, 0.0}, (kwit_vec3){1.0, 0.0, 0.0}, 0).progress, 55.0, 1.0);
    unwatch(&w);
}

static void lap_through_a_branch_and_over_the_line_off_road_counts_once(void **state) {
    (void)state;
    watched w;
    watch(&w, OVAL "branches: [{width: 7, points: [[200, 0], [228, 6], [236, 20], [228, 34], [200, 40]]}]\n",
          100.0f);
    kwit_ribbon_info branch = {.size = sizeof(kwit_ribbon_info)};
    assert_int_equal(kwit_track_get_ribbon(w.scene.track, 1, &branch), KWIT_OK);
    travel(&w, 0, -5.0, branch.fork.distance, 0.0f);
    assert_int_equal(travel(&w, 1, 0.0, 0.5 * branch.length, 0.0f).ribbon, 1);
    travel(&w, 1, 0.5 * branch.length, branch.length, 0.0f);
    for (int i = 0; i < 8; i++) {
        travel(&w, 0, branch.join.distance + 10.0 * i, branch.join.distance + 10.0 * (i + 1), (float)-i);
    }
    kwit_standing standing = travel(&w, 0, branch.join.distance + 80.0, w.length + 30.0, -8.0f);
    assert_int_equal(standing.laps, 1);
    assert_true(standing.off_road);
    assert_near(standing.progress, w.length + 30.0, 1.0);
    unwatch(&w);
}

static void crossing_the_line_back_and_forth_gains_nothing(void **state) {
    (void)state;
    watched w;
    watch(&w, OVAL, 50.0f);
    for (int i = 0; i < 5; i++) {
        kwit_standing standing = travel(&w, 0, -20.0, 10.0, 0.0f);
        assert_int_equal(standing.laps, 0);
        assert_int_equal(standing.place, 2);
        assert_near(travel(&w, 0, 10.0, -20.0, 0.0f).progress, -20.0, 0.5);
    }
    unwatch(&w);
}

static void warp_across_the_line_keeps_the_count_of_laps(void **state) {
    (void)state;
    watched w;
    watch(&w, OVAL, 50.0f);
    assert_int_equal(travel(&w, 0, -5.0, w.length + 10.0, 0.0f).laps, 1);
    assert_near(travel(&w, 0, -60.0, -58.0, 0.0f).progress, w.length - 58.0, 0.5);
    kwit_standing standing = travel(&w, 0, -58.0, 20.0, 0.0f);
    assert_int_equal(standing.laps, 1);
    assert_near(standing.progress, w.length + 20.0, 0.5);
    unwatch(&w);
}

static void stage_ends_at_its_last_point_with_the_time_between_two_frames(void **state) {
    (void)state;
    watched w;
    watch(&w, STRAIGHT(100, 8), 50.0f);
    kwit_standing standing;
    for (int i = 0; i <= 70; i++) {
        standing = move_to(&w, (kwit_vec3){1.5 * i, 0.0, 0.0}, (kwit_vec3){1.0, 0.0, 0.0}, 0);
    }
    assert_true(standing.finished);
    assert_near(standing.time, 100.0 / 30.0, 0.002);
    unwatch(&w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kart_pushed_off_the_side_of_an_overpass_keeps_its_progress_and_place),
        cmocka_unit_test(kart_dropped_onto_the_finish_gets_no_lap_and_is_warped_back_up),
        cmocka_unit_test(lap_through_a_branch_and_over_the_line_off_road_counts_once),
        cmocka_unit_test(crossing_the_line_back_and_forth_gains_nothing),
        cmocka_unit_test(warp_across_the_line_keeps_the_count_of_laps),
        cmocka_unit_test(stage_ends_at_its_last_point_with_the_time_between_two_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
