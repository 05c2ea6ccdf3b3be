/* Calibration from size and top speed alone, in games whose physics is not the library's. */
#include "hosts/game.h"
#include "hosts/pursuit.h"
#include "race/race.h"
#include "support/check.h"
#include "support/game.h"

#include <kartwit/calibration.h>
#include <kartwit/snapshot.h>

#include <stdio.h>

#define assert_ok(call) assert_int_equal(call, KWIT_OK)

static void run_laps(host_game *game, int laps) {
    while (host_total(&game->world).laps < laps) {
        assert_true(host_step(game) || host_total(&game->world).laps == laps);
    }
}

static kwit_vehicle learnt(host_game *game, int car) {
    kwit_vehicle vehicle = kwit_vehicle_default();
    assert_ok(kwit_race_get_learnt_vehicle(game->race, game->racers[car], &vehicle));
    return vehicle;
}

static kwit_calibration *calibration_of(host_game *game, int car) {
    return kwit_calibration_of(game->race, (int32_t)game->racers[car].slot);
}

static void every_kind_matches_a_tuned_pursuit_from_the_third_lap_with_and_without_a_delay(void **state) {
    (void)state;
    for (int i = 0; i < 2 * HOST_KINDS; i++) {
        host_setup setup = host_setup_of((host_kind)(i / 2));
        setup.rules.delay = i % 2 ? 0.1 : 0.0;
        setup.loop = 2;
        host_pursuit pursuit = host_pursuit_tune(&setup.rules, setup.loop, 1);
        host_tally theirs = host_pursuit_race(&pursuit, &setup.rules, setup.loop, setup.laps);
        host_tally ours = host_race(&setup);
        double first = host_laps_time(&ours, 1, 1) / host_laps_time(&theirs, 1, 1);
        double later = host_laps_time(&ours, 3, 5) / host_laps_time(&theirs, 3, 5);
        if (!(first <= 1.25 && later <= 1.03 && ours.wall_hits <= 3)) {
            fail_msg("%s with a delay of %g s: first lap %.2f, later %.2f, %d wall hits",
                     host_kind_name(setup.rules.vehicle.kind), setup.rules.delay, first, later,
                     ours.wall_hits);
        }
    }
}

static void no_kind_gets_slower_over_thirty_laps(void **state) {
    (void)state;
    for (int kind = 0; kind < HOST_KINDS; kind++) {
        host_setup setup = host_setup_of((host_kind)kind);
        setup.laps = 30;
        host_tally tally = host_race(&setup);
        assert_between(host_laps_time(&tally, 26, 30) / host_laps_time(&tally, 3, 7), 0.9, 1.01);
    }
}

static void the_delay_is_learnt_within_a_lap(void **state) {
    (void)state;
    host_setup setup = host_setup_of(HOST_HOVER);
    setup.rules.delay = 0.15;
    host_game *game = host_open(&setup);
    run_laps(game, 1);
    assert_near(learnt(game, 0).input_delay, 0.15, 0.04);
    host_close(game);
}

/* ---- Ice that the track does not declare ---- */

/* Over 24 m round the tightest place in the second half of the lap. Returns the metres to that. */
static double lay_ice(host_game *game) {
    host_loop *loop = &game->world.loop;
    int tightest = loop->count / 2;
    for (int i = tightest; i < loop->count - 40; i++) {
        tightest = fabs(loop->points[i].curvature) > fabs(loop->points[tightest].curvature) ? i : tightest;
    }
    for (int i = 0; i < loop->count; i++) {
        loop->points[i].surface = abs(i - tightest) * loop->spacing < 12.0 ? 0.35 : 1.0;
    }
    return tightest * loop->spacing;
}

static float surface_at(host_game *game, int car, double distance) {
    kwit_view view = kwit_race_view(game->race, (int32_t)game->racers[car].slot);
    return kwit_learnt_station_at(&view, (float)distance).grip;
}

typedef struct text {
    char data[8192];
    size_t length;
} text;

static bool append(void *user, const void *data, size_t length) {
    text *t = user;
    if (length >= sizeof t->data - t->length) {
        return false;
    }
    memcpy(t->data + t->length, data, length);
    t->data[t->length += length] = '\0';
    return true;
}

static text saved(host_game *game) {
    text t = {.length = 0};
    assert_ok(kwit_race_write_calibration(game->race, game->racers[0], (kwit_sink){append, &t}));
    return t;
}

static void ice_is_remembered_where_it_lies_and_a_file_keeps_it(void **state) {
    (void)state;
    host_setup setup = host_setup_of(HOST_CAR);
    host_game *game = host_open(&setup);
    double ice = lay_ice(game);
    run_laps(game, 2);
    int hits = host_total(&game->world).wall_hits;
    run_laps(game, 5);
    assert_between(host_total(&game->world).wall_hits - hits, 0, 1);
    assert_between(surface_at(game, 0, ice), 0.1, 0.6);
    assert_near(surface_at(game, 0, ice - 150.0), 1.0, 0.0);

    text file = saved(game);
    host_game *next = host_open(&setup);
    assert_ok(kwit_race_parse_calibration(next->race, next->racers[0], "c.yaml", file.data, file.length));
    assert_string_equal(saved(next).data, file.data);
    assert_near(surface_at(next, 0, ice), surface_at(game, 0, ice), 0.03);
    static const char OVERLAPPING[] = "    - [0, 0, 9, 0.5]\n";
    assert_true(append(&file, OVERLAPPING, sizeof OVERLAPPING - 1));
    assert_int_equal(
        kwit_race_parse_calibration(next->race, next->racers[0], "c.yaml", file.data, file.length),
        KWIT_BAD_FILE);
    assert_contains(kwit_race_error(next->race)->message, "in order");
    host_close(next);
    host_close(game);
}

static void racers_that_follow_know_of_ice_before_they_reach_it(void **state) {
    (void)state;
    host_setup setup = host_setup_of(HOST_CAR);
    setup.cars = 8;
    host_game *game = host_open(&setup);
    double ice = lay_ice(game);
    int warned = 0;
    while (warned == 0 && host_total(&game->world).laps == 0 && host_step(game)) {
        for (int car = 0; car < setup.cars; car++) {
            bool far_off = game->race->world.bodies[game->racers[car].slot].laps.progress < ice - 40.0;
            warned += far_off && surface_at(game, car, ice) < 1.0;
        }
    }
    assert_true(warned > 0);
    host_close(game);
}

static void a_sluggish_vehicle_stops_brushing_the_walls(void **state) {
    (void)state;
    int late_hits = 0;
    for (uint32_t loop = 1; loop <= 3; loop++) {
        host_setup setup = host_setup_of(HOST_BIKE);
        setup.rules.delay = 0.067;
        setup.rules.steering_lag = 0.15;
        setup.loop = loop;
        setup.laps = 10;
        host_game *game = host_open(&setup);
        run_laps(game, 5);
        late_hits -= host_total(&game->world).wall_hits;
        run_laps(game, 10);
        late_hits += host_total(&game->world).wall_hits;
        host_close(game);
    }
    assert_between(late_hits, 0, 2);
}

/* ---- Groups ---- */

static void in_one_group(void *user, int car, kwit_racer_desc *desc) {
    (void)user;
    desc->calibration_group = car < 3 ? 7 : 0;
}

static void two_slots(void *user, kwit_race_desc *desc) {
    (void)user;
    desc->calibration_slots = 2;
}

static void a_group_takes_one_slot_and_keeps_what_a_racer_that_leaves_has_taught_it(void **state) {
    (void)state;
    host_setup setup = host_setup_of(HOST_HOVER);
    setup.cars = 4;
    setup.hooks = (host_hooks){.racer = in_one_group, .race = two_slots};
    host_game *game = host_open(&setup);
    run_laps(game, 1);
    assert_ptr_equal(calibration_of(game, 0), calibration_of(game, 2));
    assert_true(calibration_of(game, 3) && calibration_of(game, 3) != calibration_of(game, 0));
    kwit_vehicle before = learnt(game, 0);
    assert_near(before.thrust, 1.0, 0.01);
    assert_ok(kwit_race_remove_racer(game->race, game->racers[0]));
    kwit_vehicle after = learnt(game, 1);
    assert_memory_equal(&before, &after, sizeof before);

    /* A newcomer in the same vehicle knows it at once. One in another has no slot left. */
    kwit_vehicle told = game->race->setups[game->racers[1].slot].line->vehicle;
    kwit_racer_desc desc = kwit_racer_desc_default();
    desc.vehicle = &told;
    desc.calibrate = true;
    desc.calibration_group = 7;
    assert_ok(kwit_race_add_racer(game->race, &desc, &game->racers[0]));
    after = learnt(game, 0);
    assert_memory_equal(&before, &after, sizeof before);
    assert_ok(kwit_race_remove_racer(game->race, game->racers[0]));
    told.top_speed *= 2.0f;
    assert_ok(kwit_race_add_racer(game->race, &desc, &game->racers[0]));
    assert_int_equal(kwit_race_get_learnt_vehicle(game->race, game->racers[0], &after), KWIT_FULL);
    host_close(game);
}

/* ---- A line of its own ---- */

static void a_learnt_vehicle_is_quicker_on_its_own_line_and_a_given_line_is_left_alone(void **state) {
    (void)state;
    host_setup setup = host_setup_of(HOST_SPHERE);
    host_game *game = host_open(&setup);
    run_laps(game, 5);
    assert_true(calibration_of(game, 0)->new_line.own);

    host_game *held = host_open(&setup);
    kwit_line_desc line_desc = kwit_line_desc_default();
    line_desc.vehicle = &game->race->setups[0].line->vehicle;
    kwit_line *line = kwit_line_create(held->track, &line_desc, NULL, NULL);
    kwit_racer_desc desc = kwit_racer_desc_default();
    desc.behaviour = held->behaviour;
    desc.line = line;
    desc.calibrate = true;
    assert_ok(kwit_race_remove_racer(held->race, held->racers[0]));
    assert_ok(kwit_race_add_racer(held->race, &desc, &held->racers[0]));
    run_laps(held, 5);
    assert_false(calibration_of(held, 0)->new_line.own);
    assert_between(host_laps_time(&game->world.cars[0].tally, 3, 5) /
                       host_laps_time(&held->world.cars[0].tally, 3, 5),
                   0.9, 0.998);
    host_close(held);
    kwit_line_destroy(line);
    host_close(game);
}

static void count_memory(void *user, kwit_host *host) {
    kwit_host counting = test_game_host(user);
    host->user = counting.user;
    host->allocate = counting.allocate;
    host->release = counting.release;
}

static uint64_t hash_after(host_game *game, const void *snapshot, size_t length, const host_world *world) {
    assert_ok(kwit_race_restore(game->race, snapshot, length));
    game->world = *world;
    for (int frame = 0; frame < 40 * 60; frame++) {
        host_step(game);
    }
    return kwit_race_hash(game->race);
}

static void a_snapshot_in_the_middle_of_laying_it_repeats_and_nothing_is_allocated(void **state) {
    (void)state;
    test_game memory = {0};
    host_setup setup = host_setup_of(HOST_SPHERE);
    setup.hooks = (host_hooks){.user = &memory, .host = count_memory};
    host_game *game = host_open(&setup), *fresh = host_open(&setup);
    int64_t allocations = memory.allocations;
    const kwit_new_line *new_line = &calibration_of(game, 0)->new_line;
    while (!new_line->own || new_line->steps < 10) {
        assert_true(host_step(game));
    }
    size_t length = kwit_race_save_size(game->race);
    void *snapshot = test_malloc(length);
    host_world *world = test_malloc(sizeof *world);
    assert_ok(kwit_race_save(game->race, snapshot, length, &length));
    *world = game->world;
    for (int frame = 0; frame < 40 * 60; frame++) {
        host_step(game);
    }
    uint64_t hash = kwit_race_hash(game->race);
    assert_int_equal(hash_after(game, snapshot, length, world), hash);
    assert_int_equal(hash_after(fresh, snapshot, length, world), hash);
    assert_int_equal(memory.allocations, allocations);
    test_free(world);
    test_free(snapshot);
    host_close(fresh);
    host_close(game);
}

/* The throttle at a walk, on a banked straight, of a racer whose tail has been stepping out under power. */
static float throttle_on_a_bank(int degrees) {
    static const char LEARNT[] = "kartwit: 1\ncalibration:\n  length: 1.4\n  width: 0.8\n  top_speed: 25\n"
                                 "  handling: {drive_share: 0.3}\n";
    char yaml[160];
    int length = snprintf(yaml, sizeof yaml,
                          "kartwit: 1\nclosed: false\nwidth: 10\npoints:\n- {at: [0, 0], bank: %d}\n"
                          "- {at: [200, 0], bank: %d}\n- {at: [400, 0], bank: %d}\n",
                          degrees, degrees, degrees);
    kwit_track *track = kwit_track_parse("bank.yaml", yaml, (size_t)length, NULL, NULL);
    kwit_behaviour *behaviour = kwit_racing_load("racer.yaml", NULL, NULL);
    kwit_race_desc desc = kwit_race_desc_default();
    desc.track = track;
    kwit_race *race = kwit_race_create(&desc, NULL, NULL);
    kwit_vehicle vehicle = kwit_vehicle_default();
    vehicle.grip = kwit_at_any_speed(8.0f);
    kwit_racer_desc entry = kwit_racer_desc_default();
    entry.behaviour = behaviour;
    entry.vehicle = &vehicle;
    entry.calibrate = true;
    kwit_racer racer;
    assert_ok(kwit_race_add_racer(race, &entry, &racer));
    assert_ok(kwit_race_parse_calibration(race, racer, "learnt.yaml", LEARNT, sizeof LEARNT - 1));

    kwit_state walking = kwit_state_default();
    walking.position = (kwit_vec3){100, 0, 0};
    walking.forward = (kwit_vec3){1, 0, 0};
    walking.velocity = (kwit_vec3){2, 0, 0};
    assert_ok(kwit_race_set_state(race, racer, &walking));
    assert_ok(kwit_race_update(race, 1.0 / 60));
    kwit_controls controls = kwit_controls_default();
    assert_ok(kwit_race_get_controls(race, racer, &controls));
    kwit_race_destroy(race);
    kwit_behaviour_destroy(behaviour);
    kwit_track_destroy(track);
    return controls.throttle;
}

/* The bank takes the most that it may, 0.75 of the tyres, which leaves the pedals sqrt(1 - 0.75^2) = 0.66.
 * The learnt share would make that 0.2. */
static void a_learnt_fear_of_the_throttle_does_not_make_a_racer_crawl_along_a_bank(void **state) {
    (void)state;
    assert_near(throttle_on_a_bank(0), 1.0, 0.01);
    assert_between(throttle_on_a_bank(35), 0.6, 1.0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_matches_a_tuned_pursuit_from_the_third_lap_with_and_without_a_delay),
        cmocka_unit_test(no_kind_gets_slower_over_thirty_laps),
        cmocka_unit_test(the_delay_is_learnt_within_a_lap),
        cmocka_unit_test(a_learnt_fear_of_the_throttle_does_not_make_a_racer_crawl_along_a_bank),
        cmocka_unit_test(ice_is_remembered_where_it_lies_and_a_file_keeps_it),
        cmocka_unit_test(racers_that_follow_know_of_ice_before_they_reach_it),
        cmocka_unit_test(a_sluggish_vehicle_stops_brushing_the_walls),
        cmocka_unit_test(a_group_takes_one_slot_and_keeps_what_a_racer_that_leaves_has_taught_it),
        cmocka_unit_test(a_learnt_vehicle_is_quicker_on_its_own_line_and_a_given_line_is_left_alone),
        cmocka_unit_test(a_snapshot_in_the_middle_of_laying_it_repeats_and_nothing_is_allocated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
