/* Grid slots. */
#include "base/memory.h"
#include "race/stage.h"

#define OVAL(width)                                                                                          \
    "kartwit: 1\nwidth: " #width                                                                             \
    "\npoints: [[0, 0], [100, 0], [200, 0], [250, 50], [200, 100], [0, 100], [-200, 100], "                  \
    "[-250, 50], [-200, 0], [-150, 0], [-100, 0], [-50, 0]]\n"

static kwit_grid_slot slot_of(const kwit_track *track, const kwit_grid_desc *grid, int32_t index) {
    kwit_grid_slot slot = kwit_grid_slot_default();
    kwit_error error;
    if (kwit_track_get_grid_slot(track, grid, index, &slot, &error) != KWIT_OK) {
        fail_msg("%s", error.message);
    }
    return slot;
}

static double dot(kwit_vec3 a, kwit_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static kwit_vec3 moved(kwit_vec3 point, kwit_vec3 direction, double distance) {
    return (kwit_vec3){point.x + direction.x * distance, point.y + direction.y * distance,
                       point.z + direction.z * distance};
}

static kwit_vec3 left_of(const kwit_grid_slot *slot) {
    kwit_vec3 u = slot->up, f = slot->forward;
    return (kwit_vec3){u.y * f.z - u.z * f.y, u.z * f.x - u.x * f.z, u.x * f.y - u.y * f.x};
}

static void assert_corners_are_on_the_road(const kwit_track *track, const kwit_grid_slot *slot,
                                           const kwit_vehicle *vehicle) {
    for (int corner = 0; corner < 4; corner++) {
        kwit_vec3 point = moved(slot->position, slot->forward, (corner & 1 ? 0.5 : -0.5) * vehicle->length);
        point = moved(point, left_of(slot), (corner & 2 ? 0.5 : -0.5) * vehicle->width);
        kwit_location at = kwit_track_locate(track, point, slot->forward);
        kwit_road road = kwit_road_default();
        assert_ok(kwit_track_get_road(track, at, &road));
        assert_true(kwit_track_on_road(track, at) && !road.gap);
        assert_between(dot(road.forward, slot->forward), 0.8, 1.001);
    }
}

/* Every vehicle is wholly on the road, behind the one before, and clear of all the others. */
static void assert_grid_is_sound(const kwit_track *track, const kwit_grid_desc *grid) {
    kwit_vehicle vehicle = grid->vehicle ? *grid->vehicle : kwit_vehicle_default();
    kwit_grid_slot *slots = test_calloc((size_t)grid->count, sizeof *slots);
    double before = INFINITY;
    for (int32_t i = 0; i < grid->count; i++) {
        slots[i] = slot_of(track, grid, i);
        assert_corners_are_on_the_road(track, &slots[i], &vehicle);
        double progress =
            kwit_track_progress_at(track, kwit_track_locate(track, slots[i].position, slots[i].forward));
        assert_between(progress, 0, before - 1e-3);
        before = progress;
        for (int32_t k = 0; k < i; k++) {
            kwit_vec3 to = moved(slots[k].position, slots[i].position, -1);
            assert_true(fabs(dot(to, slots[i].forward)) > vehicle.length ||
                        fabs(dot(to, left_of(&slots[i]))) > vehicle.width ||
                        fabs(dot(to, slots[i].up)) > vehicle.length);
        }
    }
    test_free(slots);
}

static void a_grid_is_staggered_behind_the_line_with_pole_on_the_inside(void **state) {
    const kwit_track *track = scene_track(state, OVAL(6));
    kwit_grid_desc grid = kwit_grid_desc_default();
    for (int32_t i = 0; i < grid.count; i++) {
        kwit_grid_slot slot = slot_of(track, &grid, i);
        assert_near(slot.position.x, -1.4 - 2.8 * i, 0.02); /* a length, then two for each slot */
        assert_near(slot.position.y, i % 2 == 0 ? 1.5 : -1.5, 0.02);
        assert_near(slot.forward.x, 1, 1e-4);
        assert_near(slot.up.z, 1, 1e-4);
    }
    grid.setback = 60;
    assert_near(slot_of(track, &grid, 0).position.x, -61.4, 1.5);

    /* The other way round, the first corner turns right, which is still north of the centre. */
    kwit_track *reversed = kwit_track_create_reversed(track, NULL);
    assert_near(slot_of(reversed, &grid, 0).position.y, 1.5, 0.02);
    assert_near(slot_of(reversed, &grid, 0).forward.x, -1, 1e-4);
    kwit_track_destroy(reversed);
}

static void slots_are_in_the_games_axes_and_units(void **state) {
    kwit_grid_desc grid = kwit_grid_desc_default();
    grid.setback = 30;
    kwit_grid_slot usual = slot_of(scene_track(state, OVAL(10)), &grid, 3);
    kwit_host host = kwit_host_default();
    host.axes = KWIT_AXES_GODOT;
    host.metres_per_unit = 0.01;
    kwit_track *track = kwit_track_parse("oval.yaml", OVAL(10), strlen(OVAL(10)), &host, NULL);
    grid.setback = 3000;
    kwit_grid_slot slot = slot_of(track, &grid, 3);
    kwit_track_destroy(track);
    assert_near(slot.position.x, 100 * usual.position.x, 0.5);
    assert_near(slot.position.z, -100 * usual.position.y, 0.5);
    assert_near(slot.up.y, 1, 1e-4);
}

static void a_narrow_road_has_one_column_and_a_wide_one_as_many_as_asked(void **state) {
    kwit_grid_desc grid = kwit_grid_desc_default();
    grid.columns = 3;
    const kwit_track *narrow = scene_track(state, OVAL(2));
    const kwit_track *wide = scene_track(state, OVAL(9));
    for (int32_t i = 0; i < grid.count; i++) {
        assert_near(slot_of(narrow, &grid, i).position.y, 0, 0.02);
        assert_near(slot_of(wide, &grid, i).position.y, 3 - 3 * (i % 3), 0.02);
    }
}

static void fields_of_any_size_fit_round_corners_and_on_hills(void **state) {
    const char *const names[] = {"pass", "docks", "generated:1+all", "generated:2+hills",
                                 "generated:3+jumps"};
    kwit_vehicle car = kwit_vehicle_default();
    car.length = 4.5f;
    car.width = 2.0f;
    for (size_t i = 0; i < KWIT_COUNT(names); i++) {
        const kwit_track *track = sim_load_named_track(*state, names[i], i % 2 == 1);
        kwit_grid_desc grid = kwit_grid_desc_default();
        const int32_t counts[] = {1, 40, 300};
        for (size_t k = 0; k < KWIT_COUNT(counts); k++) {
            grid.count = counts[k];
            assert_grid_is_sound(track, &grid);
        }
        grid.vehicle = &car;
        grid.count = 60;
        assert_grid_is_sound(track, &grid);
    }
}

/* The gap is from x = -20 to -10, and the gate at -100. Reaching 15 m/s at 9 m/s^2 or less takes over 12.5 m.
 */
static void nobody_stands_in_a_gap_its_run_up_or_a_gate(void **state) {
    const kwit_track *track = scene_track(
        state, OVAL(10) "sections: [{from: 11.6, to: 11.8, jump_speed: 15}]\ngates: [{from: 10}]\n");
    kwit_grid_desc grid = kwit_grid_desc_default();
    grid.count = 40;
    assert_grid_is_sound(track, &grid);
    for (int32_t i = 0; i < grid.count; i++) {
        double x = slot_of(track, &grid, i).position.x;
        assert_true(x > -10 || x < -20 - 12.5);
        assert_true(fabs(x + 100) > 0.7);
    }
    assert_between(slot_of(track, &grid, grid.count - 1).position.x, -200, -101);
}

static void on_a_stage_the_last_slot_is_at_the_start_of_the_road(void **state) {
    const kwit_track *track = scene_track(state, STRAIGHT(8));
    kwit_grid_desc grid = kwit_grid_desc_default();
    grid.setback = 100;
    assert_grid_is_sound(track, &grid);
    assert_near(slot_of(track, &grid, 7).position.x, 1.4, 0.02);
    assert_near(slot_of(track, &grid, 0).position.x, 1.4 + 7 * 2.8, 0.02);
}

static void assert_refused(const kwit_track *track, kwit_grid_desc grid, int32_t index, kwit_status status,
                           const char *words) {
    kwit_grid_slot slot = kwit_grid_slot_default();
    kwit_error error;
    assert_int_equal(kwit_track_get_grid_slot(track, &grid, index, &slot, &error), status);
    assert_contains(error.message, words);
}

static void a_grid_that_cannot_be_is_refused(void **state) {
    const kwit_track *track = scene_track(state, OVAL(10));
    const kwit_grid_desc usual = kwit_grid_desc_default();
    assert_refused(NULL, usual, 0, KWIT_BAD_ARGUMENT, "NULL");
    assert_refused(track, (kwit_grid_desc){0}, 0, KWIT_BAD_ARGUMENT, "_default()");
    assert_refused(track, usual, 8, KWIT_BAD_ARGUMENT, "no slot 8 in a grid of 8");
    assert_refused(track, usual, -1, KWIT_BAD_ARGUMENT, "no slot -1");
    assert_refused(scene_track(state, OVAL(0.7)), usual, 0, KWIT_OVER_LIMIT, "does not fit");
    kwit_grid_desc grid = usual;
    grid.count = INT32_MAX;
    assert_refused(track, grid, 0, KWIT_OVER_LIMIT, "does not fit");
    grid = usual;
    grid.setback = INFINITY;
    assert_refused(track, grid, 0, KWIT_OVER_LIMIT, "less setback");
    grid.setback = NAN;
    assert_refused(track, grid, 0, KWIT_BAD_ARGUMENT, "setback");
    kwit_vehicle flat = kwit_vehicle_default();
    flat.length = 0;
    grid = usual;
    grid.vehicle = &flat;
    assert_refused(track, grid, 0, KWIT_BAD_ARGUMENT, "length");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_grid_is_staggered_behind_the_line_with_pole_on_the_inside),
        SCENE_TEST(slots_are_in_the_games_axes_and_units),
        SCENE_TEST(a_narrow_road_has_one_column_and_a_wide_one_as_many_as_asked),
        SCENE_TEST(fields_of_any_size_fit_round_corners_and_on_hills),
        SCENE_TEST(nobody_stands_in_a_gap_its_run_up_or_a_gate),
        SCENE_TEST(on_a_stage_the_last_slot_is_at_the_start_of_the_road),
        SCENE_TEST(a_grid_that_cannot_be_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
