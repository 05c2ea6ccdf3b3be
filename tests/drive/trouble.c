/* Getting stuck, turned round and lost, and getting out again. */
#include "drive/scene.h"

#include <kartwit/snapshot.h>

/* A row of touching posts across the road at `x`, from `from` to `to` in y. */
static void build_wall(sim_game *game, double x, double from, double to) {
    int posts = (int)((to - from) / 0.8) + 1;
    for (int i = 0; i < posts; i++) {
        assert_true(sim_add_obstacle(game, (sim_obstacle){{x, from + 0.8 * i, 0.0}, 0.5f, true}) >= 0);
    }
}

static void kart_bouncing_off_a_wall_counts_as_stuck(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(300, 10), false);
    sim_racer racer = {.behaviour = s.stock, .start = sim_start_on(s.track, 48.7f, -2.0f, 0.0f)};
    sim_game *game = scene_start(&s, &racer, 1);
    sim_kart *kart = game->karts;
    build_wall(game, 50.0, -4.8, 2.0);
    for (int step = 0; step < 180 && scene_seconds(&s, 0, "recover") == 0.0; step++) {
        if (step % 30 == 0) {
            sim_put(game, 0, sim_start_on(s.track, 48.7f, -2.0f, 0.0f));
            kart->warped = false;
            kart->velocity = v3(-3.0f, 0.0f, 0.0f);
        }
        sim_step(game);
    }
    assert_true(scene_seconds(&s, 0, "recover") > 0.0);
    sim_run_for(game, 10.0 - game->clock->time);
    assert_true(kart->position.x > 51.0);
    assert_int_equal(kart->result.resets, 0);
    scene_close(&s);
}

static void long_slow_lorry_pulling_away_is_not_stuck(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(300, 14), false);
    kwit_vehicle lorry = kwit_vehicle_default();
    lorry.length = 8.0f; /* which takes it 2.8 s from rest */
    lorry.acceleration = kwit_at_any_speed(2.0f);
    sim_racer racer = {
        .behaviour = s.stock, .vehicle = &lorry, .start = sim_start_on(s.track, 20.0f, 0.0f, 0.0f)};
    sim_run_for(scene_start(&s, &racer, 1), 5.0);
    assert_near(scene_seconds(&s, 0, "recover"), 0.0, 0.0);
    assert_near(s.game->karts[0].position.x, 20.0 + 0.5 * 2.0 * 5.0 * 5.0, 2.0);
    scene_close(&s);
}

static void kart_inside_a_u_of_obstacles_backs_out_and_goes_round(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(300, 12), false);
    sim_racer racer = {.behaviour = s.stock, .start = sim_start_on(s.track, 48.0f, 0.0f, 0.0f)};
    sim_game *game = scene_start(&s, &racer, 1);
    build_wall(game, 50.0, -2.0, 2.1);
    for (int i = 1; i <= 5; i++) {
        build_wall(game, 50.0 - 0.8 * i, -2.0, -2.0);
        build_wall(game, 50.0 - 0.8 * i, 2.0, 2.0);
    }
    sim_run_for(game, 10.0);
    assert_true(game->karts[0].position.x > 55.0);
    assert_int_equal(game->karts[0].result.resets, 0);
    scene_close(&s);
}

/* Nose to tail between two walls, only the short moves of a crawl fit. */
static void every_moment_of_a_cramped_recovery_can_be_restored(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(300, 12), false);
    sim_racer racer = {.behaviour = s.stock, .start = sim_start_on(s.track, 48.6f, 0.0f, 0.0f)};
    sim_game *game = scene_start(&s, &racer, 1);
    build_wall(game, 50.0, -2.0, 2.1);
    build_wall(game, 46.6, -2.0, 2.1);
    size_t size = kwit_race_save_size(game->race), length;
    void *snapshot = test_malloc(size);
    while (game->clock->time < 10.0) {
        sim_step(game);
        assert_int_equal(kwit_race_save(game->race, snapshot, size, &length), KWIT_OK);
        assert_int_equal(kwit_race_restore(game->race, snapshot, length), KWIT_OK);
    }
    assert_true(scene_seconds(&s, 0, "recover") > 0.0);
    test_free(snapshot);
    scene_close(&s);
}

static void road_blocked_right_across_ends_in_one_warp_beyond_the_block(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(600, 8), false);
    sim_racer racer = {.behaviour = s.stock, .start = sim_start_on(s.track, 10.0f, 0.0f, 15.0f)};
    sim_game *game = scene_start(&s, &racer, 1);
    build_wall(game, 80.0, -4.0, 4.1);
    sim_run_for(game, 25.0);
    assert_int_equal(game->karts[0].result.resets, 1);
    assert_true(game->karts[0].position.x > 100.0);
    scene_close(&s);
}

/* The dt that a pinned racer has been given when it first asks for a warp. Bad frames are mixed in. */
static double seconds_until_warp(scene *s, float dt) {
    kwit_race_desc desc = kwit_race_desc_default();
    desc.track = s->track;
    kwit_race *race = kwit_race_create(&desc, NULL, NULL);
    kwit_racer_desc who = kwit_racer_desc_default();
    who.behaviour = s->stock;
    kwit_racer racer;
    assert_int_equal(kwit_race_add_racer(race, &who, &racer), KWIT_OK);
    kwit_state pinned = kwit_state_default();
    pinned.position.x = 50.0;
    pinned.forward.x = 1.0;
    kwit_controls controls = kwit_controls_default();
    double given = 0.0;
    while (!controls.warp && given < 60.0) {
        assert_int_equal(kwit_race_set_state(race, racer, &pinned), KWIT_OK);
        assert_int_equal(kwit_race_update(race, 0.0f), KWIT_BAD_ARGUMENT);
        assert_int_equal(kwit_race_update(race, -dt), KWIT_BAD_ARGUMENT);
        assert_int_equal(kwit_race_update(race, dt), KWIT_OK);
        assert_int_equal(kwit_race_get_controls(race, racer, &controls), KWIT_OK);
        given += dt;
    }
    kwit_race_destroy(race);
    return given;
}

static void pinned_kart_asks_for_a_warp_after_the_same_time_at_any_frame_rate(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(300, 10), false);
    double slow = seconds_until_warp(&s, 1.0f / 30.0f);
    assert_between(slow, 5.0, 20.0);
    assert_near(seconds_until_warp(&s, 1.0f / 240.0f), slow, 1.0 / 15.0 + 1.0 / 30.0);
    scene_close(&s);
}

static void stunned_kart_is_never_stuck(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(300, 10), false);
    sim_racer racer = {.behaviour = s.stock, .start = sim_start_on(s.track, 50.0f, 0.0f, 0.0f)};
    sim_game *game = scene_start(&s, &racer, 1);
    game->karts[0].spinning = 15.0f;
    sim_run_for(game, 18.0);
    assert_near(scene_seconds(&s, 0, "recover"), 0.0, 0.0);
    assert_int_equal(game->karts[0].result.resets, 0);
    scene_close(&s);
}

static void kart_that_falls_short_of_a_jump_is_given_a_run_up(void **state) {
    (void)state;
    scene s;
    scene_open(&s,
               "kartwit: 1\nclosed: false\nwidth: 8\n"
               "points: [[0, 0], {at: [100, 0], name: lip}, {at: [112, 0], name: far}, [200, 0]]\n"
               "sections: [{from: lip, to: far, jump_speed: 15}]\n",
               false);
    sim_racer racer = {.behaviour = s.stock, .start = sim_start_on(s.track, 96.0f, 0.0f, 3.0f)};
    sim_game *game = scene_start(&s, &racer, 1);
    sim_run(game);
    assert_true(game->karts[0].result.finished);
    assert_int_equal(game->karts[0].result.resets, 1);
    scene_close(&s);
}

static void kart_facing_the_wrong_way_on_a_narrow_road_is_aligned_within_five_seconds(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(300, 8), false);
    for (int offset = -2; offset <= 2; offset++) {
        sim_start start = sim_start_turned(sim_start_on(s.track, 100.0f, (float)offset, 0.0f), 180.0f);
        sim_racer racer = {.behaviour = s.stock, .start = start};
        sim_game *game = scene_start(&s, &racer, 1);
        sim_run_for(game, 1.5);
        assert_true(scene_standing(&s, 0).wrong_way);
        sim_run_for(game, 3.5);
        assert_between(game->karts[0].forward.x, 0.85, 1.001);
        assert_int_equal(game->karts[0].result.resets, 0);
    }
    scene_close(&s);
}

static void every_example_track_is_finished_both_ways(void **state) {
    (void)state;
    static const char *const tracks[] = {"docks.yaml", "orchard.yaml", "pass.yaml", "quarry.yaml"};
    for (int i = 0; i < 8; i++) {
        scene s;
        scene_open(&s, tracks[i / 2], i % 2);
        sim_racer racer = {.behaviour = s.stock};
        sim_run(scene_start(&s, &racer, 1));
        const sim_result *result = &s.game->karts[0].result;
        assert_true(result->finished);
        assert_int_equal(result->resets + result->contacts, 0);
        assert_near(result->off_track, 0.0, 0.0);
        scene_close(&s);
    }
}

static void overshooting_a_sharp_join_is_not_the_wrong_way(void **state) {
    (void)state;
    scene s;
    scene_open(&s,
               OVAL "branches: [{width: 8, points: [[60, 0], [100, -30], [150, -55], [180, -55], [193, -19], "
                    "[200, 0]]}]\n",
               false);
    sim_start start = {
        .given = true, .at = {196.6, -9.4, 0.0}, .forward = v3(0.342f, 0.94f, 0.0f), .speed = 20.0f};
    sim_racer racer = {.behaviour = s.stock, .start = start};
    sim_game *game = scene_start(&s, &racer, 1);
    for (int step = 0; step < 360; step++) {
        sim_step(game);
        assert_false(scene_standing(&s, 0).wrong_way);
    }
    assert_near(scene_seconds(&s, 0, "recover"), 0.0, 0.0);
    assert_true(game->karts[0].position.x > 230.0);
    scene_close(&s);
}

static void karts_in_one_spot_get_finite_controls_and_part(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(400, 10), false);
    for (int moving = 0; moving < 2; moving++) {
        sim_racer racer = {.behaviour = s.stock,
                           .start = sim_start_on(s.track, 20.0f, 0.0f, moving ? 15.0f : 0.0f)};
        sim_racer racers[2] = {racer, racer};
        sim_game *game = scene_start(&s, racers, 2);
        for (int step = 0; step < 300; step++) {
            sim_step(game);
            assert_between(game->karts[0].controls.steer, -1.0, 1.0);
            assert_between(game->karts[1].controls.throttle, 0.0, 1.0);
        }
        kwit_vec3 a = game->karts[0].position;
        kwit_vec3 b = game->karts[1].position;
        assert_true(fabs(a.x - b.x) > 1.4 || fabs(a.y - b.y) > 0.8);
        assert_true(a.x > 60.0 && b.x > 60.0);
    }
    scene_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kart_bouncing_off_a_wall_counts_as_stuck),
        cmocka_unit_test(long_slow_lorry_pulling_away_is_not_stuck),
        cmocka_unit_test(kart_inside_a_u_of_obstacles_backs_out_and_goes_round),
        cmocka_unit_test(every_moment_of_a_cramped_recovery_can_be_restored),
        cmocka_unit_test(road_blocked_right_across_ends_in_one_warp_beyond_the_block),
        cmocka_unit_test(pinned_kart_asks_for_a_warp_after_the_same_time_at_any_frame_rate),
        cmocka_unit_test(stunned_kart_is_never_stuck),
        cmocka_unit_test(kart_that_falls_short_of_a_jump_is_given_a_run_up),
        cmocka_unit_test(kart_facing_the_wrong_way_on_a_narrow_road_is_aligned_within_five_seconds),
        cmocka_unit_test(every_example_track_is_finished_both_ways),
        cmocka_unit_test(overshooting_a_sharp_join_is_not_the_wrong_way),
        cmocka_unit_test(karts_in_one_spot_get_finite_controls_and_part),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
