/* The mistakes that a game makes in setting up a race: each is refused with its cause, and changes nothing.
 */
#include "race/stage.h"
#include "support/game.h"

#define assert_refused(call, status, cause)                                                                  \
    do {                                                                                                     \
        assert_int_equal(call, status);                                                                      \
        assert_contains(kwit_race_error(race)->message, cause);                                              \
    } while (0)

static void bad_description_of_a_race_names_its_field(void **state) {
    kwit_race_desc good = kwit_race_desc_default();
    good.track = scene_track(state, STRAIGHT(10));
    kwit_race_desc bad[] = {good, good, good, good, good, good, good};
    const char *causes[] = {"no track",        "kwit_race_desc_default", "laps is -1",
                            "max_racers is 0", "max_hazards is -1",      "decision_rate is 0",
                            "reduced_rate is"};
    bad[0].track = NULL;
    bad[1].size = 0;
    bad[2].laps = -1;
    bad[3].max_racers = 0;
    bad[4].max_hazards = -1;
    bad[5].decision_rate = 0;
    bad[6].reduced_rate = NAN;
    for (size_t i = 0; i < KWIT_COUNT(bad); i++) {
        kwit_error error;
        assert_null(kwit_race_create(&bad[i], NULL, &error));
        assert_int_equal(error.status, KWIT_BAD_ARGUMENT);
        assert_contains(error.message, causes[i]);
    }
}

static void refused_racer_takes_no_seat_and_no_id(void **state) {
    static const char TEXT[] = "{kartwit: 1, actions: {idle: {score: 1}}}";
    kwit_behaviour *villager = kwit_behaviour_parse("villager.yaml", TEXT, strlen(TEXT), NULL, NULL);
    kwit_race *race = stage_race(scene_track(state, STRAIGHT(10)), 2, NULL);
    stage_add(race, 0, NULL);
    kwit_racer_desc good = kwit_racer_desc_default(), bad[] = {good, good, good, {0}};
    bad[0].id = 0;
    bad[1].behaviour = villager;
    bad[2].line = sim_make_line(*state, scene_track(state, STRAIGHT(12)), NULL, NULL);
    kwit_racer racer, found;
    assert_refused(kwit_race_add_racer(race, &bad[0], &racer), KWIT_BAD_ARGUMENT, "id 0 is taken");
    assert_refused(kwit_race_add_racer(race, &bad[1], &racer), KWIT_BAD_ARGUMENT, "kwit_racing_load");
    assert_refused(kwit_race_add_racer(race, &bad[2], &racer), KWIT_MISMATCH, "another track");
    assert_refused(kwit_race_add_racer(race, &bad[3], &racer), KWIT_BAD_ARGUMENT, "kwit_racer_desc_default");
    assert_refused(kwit_race_add_racer(race, &good, NULL), KWIT_BAD_ARGUMENT, "the handle");
    assert_refused(kwit_race_find_racer(race, 1, &found), KWIT_NOT_FOUND, "id 1");

    assert_ok(kwit_race_add_racer(race, &good, &racer));
    assert_ok(kwit_race_find_racer(race, 1, &found));
    assert_memory_equal(&found, &racer, sizeof racer);
    assert_refused(kwit_race_add_racer(race, &good, &racer), KWIT_FULL, "max_racers");
    kwit_race_destroy(race);
    kwit_behaviour_destroy(villager);
}

static void vehicle_left_in_metres_is_refused_where_the_unit_is_far_smaller(void **state) {
    (void)state;
    const kwit_vec3 square[] = {{0, 0, 0}, {8000, 0, 0}, {8000, 8000, 0}, {0, 8000, 0}};
    kwit_host host = kwit_host_default();
    host.axes = KWIT_AXES_UNREAL;
    kwit_track *track =
        kwit_track_create_loop(square, (const float[]){1200, 1200, 1200, 1200}, 4, &host, NULL);
    kwit_race *race = stage_race(track, 2, &host);
    kwit_vehicle vehicle = kwit_vehicle_default();
    vehicle.length = 180;
    vehicle.width = 110;
    vehicle.top_speed = 2400;
    kwit_racer_desc desc = kwit_racer_desc_default();
    kwit_racer racer;
    assert_ok(kwit_race_add_racer(race, &desc, &racer)); /* with none, it is the kart in any unit */
    desc.vehicle = &vehicle;
    assert_refused(kwit_race_add_racer(race, &desc, &racer), KWIT_BAD_ARGUMENT, "kwit_vehicle_estimate");
    assert_ok(kwit_vehicle_estimate(&vehicle, 180, 110, 2400, &host, NULL));
    assert_ok(kwit_race_add_racer(race, &desc, &racer));
    kwit_race_destroy(race);
    kwit_track_destroy(track);
}

static void behaviour_from_memory_extends_a_shipped_one(void **state) {
    static const char TEXT[] =
        EXTENDS "actions: {follow_line: {weight: 0}, cruise: {score: 0.3, do: {follow: {}}}}";
    kwit_error error;
    assert_null(kwit_racing_parse("racer.yaml", NULL, 10, NULL, &error)); /* and not the shipped file */
    kwit_behaviour *behaviour = kwit_racing_parse("mine.yaml", TEXT, strlen(TEXT), NULL, &error);
    const kwit_track *track = scene_track(state, STRAIGHT(10));
    kwit_race *race = stage_race(track, 1, NULL);
    kwit_racer racer = stage_add(race, 0, behaviour);
    stage_put(race, racer, track, 100, 15);
    stage_run(race, TICK);
    assert_string_equal(stage_winner(race, racer), "cruise");
    assert_true(kwit_behaviour_find(behaviour, KWIT_PART_ACTION, "recover") >= 0);
    kwit_race_destroy(race);
    kwit_behaviour_destroy(behaviour);
}

static void stale_handle_gets_idle_controls_and_not_the_last_racers(void **state) {
    const kwit_track *track = scene_track(state, STRAIGHT(10));
    kwit_race *race = stage_race(track, 1, NULL);
    kwit_racer racer = stage_add(race, 0, stage_behaviour(state, EXTENDS));
    stage_put(race, racer, track, 100, 5);
    stage_run(race, 0.1f);
    kwit_controls pad = stage_controls(race, racer);
    assert_true(pad.throttle > 0.5f);
    assert_ok(kwit_race_remove_racer(race, racer));
    stage_add(race, 0, NULL); /* into the same slot */
    assert_refused(kwit_race_get_controls(race, racer, &pad), KWIT_STALE_HANDLE, "removed");
    assert_true(pad.throttle == 0 && pad.steer == 0 && pad.power == 1 && pad.use_slot == -1);
    kwit_race_destroy(race);
}

static void lines_of_vehicles_that_have_left_are_freed(void **state) {
    test_game memory = {0};
    kwit_host host = test_game_host(&memory);
    kwit_race *race = stage_race(scene_track(state, CIRCUIT), 1, &host);
    size_t after_first = 0;
    for (int i = 0; i < 5; i++) {
        kwit_vehicle vehicle = kwit_vehicle_default();
        vehicle.top_speed += 0.01f * (float)i;
        kwit_racer_desc desc = kwit_racer_desc_default();
        desc.vehicle = &vehicle;
        kwit_racer racer;
        assert_ok(kwit_race_add_racer(race, &desc, &racer));
        assert_ok(kwit_race_remove_racer(race, racer));
        after_first = i == 0 ? memory.bytes : after_first;
    }
    assert_int_equal(memory.bytes, after_first);
    kwit_race_destroy(race);
}

static void full_pool_of_hazards_has_room_again_after_a_removal(void **state) {
    kwit_race *race = stage_race(scene_track(state, STRAIGHT(10)), 1, NULL);
    kwit_hazard_desc cone = kwit_hazard_desc_default(), bad = cone;
    kwit_hazard first, last;
    bad.radius = -1;
    assert_refused(kwit_race_add_hazard(race, &bad, &first), KWIT_BAD_ARGUMENT, "radius");
    assert_refused(kwit_race_add_hazard(race, NULL, &first), KWIT_BAD_ARGUMENT, "kwit_hazard_desc_default");
    for (int32_t i = 0; i < kwit_race_desc_default().max_hazards; i++) {
        assert_ok(kwit_race_add_hazard(race, &cone, i == 0 ? &first : &last));
    }
    assert_refused(kwit_race_add_hazard(race, &cone, &last), KWIT_FULL, "max_hazards");
    assert_ok(kwit_race_remove_hazard(race, first));
    assert_ok(kwit_race_add_hazard(race, &cone, &last));
    assert_refused(kwit_race_set_hazard(race, first, &cone), KWIT_STALE_HANDLE, "removed");
    kwit_race_destroy(race);
}

static void items_buttons_and_names_stop_at_their_stated_limits(void **state) {
    kwit_race *race = stage_race(scene_track(state, STRAIGHT(10)), 1, NULL);
    kwit_item_desc item = kwit_item_desc_default();
    int32_t number;
    assert_refused(kwit_race_add_item(race, &item, &number), KWIT_BAD_ARGUMENT, "give a role");
    item.role = "trap";
    for (int32_t i = 1; i <= 63; i++) {
        assert_ok(kwit_race_add_item(race, &item, &number));
        assert_int_equal(number, i);
    }
    assert_refused(kwit_race_add_item(race, &item, &number), KWIT_FULL, "63");

    char name[16];
    for (int32_t i = 0; i < 256; i++) {
        assert_true(snprintf(name, sizeof name, "n%d", (int)i) > 0);
        assert_int_equal(kwit_race_input(race, name), i);
        assert_int_equal(kwit_race_add_button(race, name, &number), i < 32 ? KWIT_OK : KWIT_FULL);
    }
    assert_int_equal(kwit_race_input(race, "more"), -1);
    assert_contains(kwit_race_error(race)->message, "256");
    assert_int_equal(kwit_race_input(race, "n200"), 200);
    assert_ok(kwit_race_add_button(race, "n31", &number));
    assert_int_equal(number, 31);
    kwit_race_destroy(race);
}

static void spots_and_gates_that_the_track_lacks_are_refused(void **state) {
    kwit_race *race = stage_race(scene_track(state, STRAIGHT(10)), 1, NULL);
    assert_refused(kwit_race_set_spot(race, 0, 3, 0), KWIT_BAD_ARGUMENT, "0 spots");
    assert_refused(kwit_race_set_gate(race, 0, true, -1), KWIT_BAD_ARGUMENT, "0 gates");
    kwit_race_destroy(race);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(bad_description_of_a_race_names_its_field),
        SCENE_TEST(refused_racer_takes_no_seat_and_no_id),
        SCENE_TEST(vehicle_left_in_metres_is_refused_where_the_unit_is_far_smaller),
        SCENE_TEST(behaviour_from_memory_extends_a_shipped_one),
        SCENE_TEST(stale_handle_gets_idle_controls_and_not_the_last_racers),
        SCENE_TEST(lines_of_vehicles_that_have_left_are_freed),
        SCENE_TEST(full_pool_of_hazards_has_room_again_after_a_removal),
        SCENE_TEST(items_buttons_and_names_stop_at_their_stated_limits),
        SCENE_TEST(spots_and_gates_that_the_track_lacks_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
