/* Steering, obstacles, traffic, gates and branches. */
#include "drive/scene.h"

#define CENTRE "kartwit: 1\nactions: {drive: {score: 1, do: {follow: {lane: centre}}}}\n"

static void settle_from_an_offset(scene *s, const kwit_behaviour *centre, float speed, float lag,
                                  float rate) {
    kwit_vehicle vehicle = kwit_vehicle_default();
    vehicle.top_speed = speed;
    vehicle.steering_lag = lag;
    sim_racer racer = {
        .behaviour = centre, .vehicle = &vehicle, .start = sim_start_on(s->track, 10.0f, 2.0f, speed)};
    sim_desc desc = scene_desc(s, &racer, 1);
    desc.dt = 1.0f / rate;
    sim_game *game = scene_start_with(s, &desc);
    int reversals = 0;
    float way = 0.0f;
    while (game->clock->time < 6.0) {
        sim_step(game);
        float steer = game->karts[0].controls.steer;
        if (fabsf(steer) > 0.002f) {
            reversals += way * steer < 0.0f;
            way = steer;
        }
        double most = game->clock->time > 4.5 ? 0.05 : game->clock->time > 3.0 ? 0.2 : 2.01;
        assert_between(game->karts[0].position.y, -fmin(most, 0.3), most);
    }
    if (reversals < 1 || reversals > 3) {
        fail_msg("%d reversals at %g m/s, %g s of lag and %g Hz", reversals, speed, lag, rate);
    }
}

static void offset_dies_away_without_sawing_at_any_speed_lag_and_rate(void **state) {
    (void)state;
    static const float speeds[] = {10.0f, 25.0f, 40.0f};
    static const float lags[] = {0.0f, 0.07f, 0.15f};
    static const float rates[] = {30.0f, 60.0f, 120.0f};
    scene s;
    scene_open(&s, STRAIGHT(300, 10), false);
    const kwit_behaviour *centre = scene_behaviour(&s, CENTRE);
    for (int i = 0; i < 27; i++) {
        settle_from_an_offset(&s, centre, speeds[i % 3], lags[i / 3 % 3], rates[i / 9]);
    }
    scene_close(&s);
}

static void choices_at_a_noisy_threshold_are_held_for_their_minimum_time(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(900, 10), false);
    sim_racer racer = {
        .behaviour = scene_behaviour(&s, "kartwit: 1\nparams: {a: 0.5}\nselect: {min_time: 1}\nactions:\n"
                                         "  left: {score: $a, do: {follow: {lane: left}}}\n"
                                         "  right: {score: 0.5, do: {follow: {lane: right}}}\n")};
    sim_game *game = scene_start(&s, &racer, 1);
    double last_switch = 0.0;
    for (int step = 0; step < 1200; step++) {
        int32_t before = game->karts[0].result.switches;
        float noise = 0.01f * (float)(step * 7919 % 21 - 10) / 10.0f;
        assert_int_equal(kwit_race_set_param(game->race, game->karts[0].racer, "a", 0.5f + noise), KWIT_OK);
        sim_step(game);
        if (game->karts[0].result.switches > before) {
            assert_true(game->clock->time - last_switch > 0.99);
            last_switch = game->clock->time;
        }
    }
    assert_in_range(game->karts[0].result.switches, 5, 20);
    scene_close(&s);
}

static void hazards_dead_ahead_on_a_banked_road_are_passed_on_one_side(void **state) {
    (void)state;
    scene s;
    scene_open(
        &s,
        "kartwit: 1\nclosed: false\nwidth: 10\npoints: [{at: [0, 0], bank: 15}, {at: [300, 0], bank: 15}]\n",
        false);
    for (int count = 1; count <= 3; count++) {
        sim_racer racer = {.behaviour = scene_behaviour(&s, CENTRE),
                           .start = sim_start_on(s.track, 10.0f, 0.0f, 20.0f)};
        sim_game *game = scene_start(&s, &racer, 1);
        for (int i = 0; i < count; i++) {
            sim_add_obstacle(game, (sim_obstacle){{i < 2 ? 100.0 : 110.0, 0.0, 0.0}, 1.0f, false});
        }
        double least = 0.0;
        double most = 0.0;
        while (game->karts[0].position.x < 112.0 && game->clock->time < 5.0) {
            sim_step(game);
            least = fmin(least, game->karts[0].position.y);
            most = fmax(most, game->karts[0].position.y);
        }
        assert_true(game->karts[0].position.x >= 112.0);
        assert_between(fmin(most, -least), 0.0, 0.2);
        assert_int_equal(game->karts[0].result.contacts, 0);
    }
    scene_close(&s);
}

static void obstacle_that_moves_and_grows_is_still_missed(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(300, 12), false);
    sim_racer racer = {.behaviour = scene_behaviour(&s, CENTRE),
                       .start = sim_start_on(s.track, 10.0f, 0.0f, 25.0f)};
    sim_game *game = scene_start(&s, &racer, 1);
    int32_t prop = sim_add_obstacle(game, (sim_obstacle){{110.0, -6.0, 0.0}, 0.5f, false});
    while (game->clock->time < 5.0) {
        float t = (float)game->clock->time;
        sim_move_obstacle(game, prop, (kwit_vec3){110.0, -6.0 + 1.5 * t, 0.0}, v3(0.0f, 1.5f, 0.0f),
                          0.5f + 0.25f * t);
        sim_step(game);
    }
    assert_int_equal(game->karts[0].result.contacts, 0);
    assert_true(game->karts[0].position.x > 125.0);
    scene_close(&s);
}

static void traps_work_as_often_as_alertness_allows(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(150, 10), false);
    const kwit_behaviour *dozy = scene_behaviour(&s, CENTRE "settings: {alertness: 0.7}\n");
    int hits = 0;
    for (int seed = 0; seed < 100; seed++) {
        sim_racer racer = {.behaviour = dozy, .start = sim_start_on(s.track, 10.0f, 0.0f, 25.0f)};
        sim_desc desc = scene_desc(&s, &racer, 1);
        desc.race.seed = (uint64_t)seed;
        sim_add_trap(scene_start_with(&s, &desc), (kwit_vec3){80.0, 0.0, 0.0});
        sim_run_for(s.game, 3.5);
        hits += s.game->karts[0].result.hits_taken;
    }
    assert_in_range(hits, 16, 44); /* 30, give or take three deviations */
    scene_close(&s);
}

static void full_grid_spreads_out_and_passes_a_crawler_without_contact(void **state) {
    (void)state;
    enum {
        FIELD = 12
    };
    scene s;
    scene_open(&s,
               "kartwit: 1\nwidth: 12\npoints: [[0, 0], [200, 0], [400, 0], [440, 40], [400, 80], [0, 80], "
               "[-100, 80], [-140, 40], [-100, 0]]\n",
               false);
    sim_racer racers[FIELD + 1] = {0};
    for (int i = 0; i < FIELD; i++) {
        racers[i].behaviour = s.stock;
    }
    racers[FIELD].behaviour =
        scene_behaviour(&s, "kartwit: 1\nactions: {crawl: {score: 1, do: {hold_speed: {speed: 0.2}}}}\n");
    racers[FIELD].start = sim_start_on(s.track, 60.0f, 0.0f, 5.0f);
    sim_game *game = scene_start(&s, racers, FIELD + 1);
    double spread = 0.0;
    while (game->clock->time < 14.0) {
        sim_step(game);
        for (int i = 1; i < FIELD && game->clock->time > 4.0; i++) {
            spread = fmax(
                spread, fabsf(game->karts[i].ground.location.offset - game->karts[0].ground.location.offset));
        }
    }
    assert_true(spread > 3.0);
    for (int i = 0; i < FIELD; i++) {
        assert_true(game->karts[i].progress > game->karts[FIELD].progress + 20.0);
        assert_int_equal(game->karts[i].result.contacts, 0);
    }
    scene_close(&s);
}

static void slower_kart_is_followed_without_ramming_when_there_is_no_room(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(400, 1.9), false);
    sim_racer racers[2] = {{.behaviour = s.stock, .start = sim_start_on(s.track, 10.0f, 0.0f, 25.0f)},
                           {.start = sim_start_on(s.track, 50.0f, 0.0f, 10.0f)}};
    sim_game *game = scene_start(&s, racers, 2);
    while (game->clock->time < 12.0) {
        scene_cruise(game, 1, 10.0f);
        sim_step(game);
    }
    assert_int_equal(game->karts[0].result.contacts, 0);
    assert_between(game->karts[1].position.x - game->karts[0].position.x, 1.5, 6.0);
    scene_close(&s);
}

static void shut_gate_is_waited_for_however_long(void **state) {
    (void)state;
    scene s;
    scene_open(&s,
               "kartwit: 1\nclosed: false\nwidth: 8\npoints: [[0, 0], {at: [120, 0], name: bar}, [200, "
               "0]]\ngates: [{from: bar}]\n",
               false);
    sim_racer racer = {.behaviour = s.stock};
    sim_game *game = scene_start(&s, &racer, 1);
    sim_set_gate(game, 0, false);
    sim_run_for(game, 30.0);
    assert_between(game->karts[0].position.x, 110.0, 120.0);
    sim_set_gate(game, 0, true);
    sim_run(game);
    assert_true(game->karts[0].result.finished);
    assert_int_equal(game->karts[0].result.resets + game->karts[0].result.contacts, 0);
    assert_near(scene_seconds(&s, 0, "recover"), 0.0, 0.0);
    scene_close(&s);
}

#define CUT "branches: [{width: 7, points: [[200, 0], [228, 6], [236, 20], [228, 34], [200, 40]]"

static bool takes_branch(scene *s, sim_racer racer, uint64_t seed) {
    sim_desc desc = scene_desc(s, &racer, 1);
    desc.race.seed = seed;
    sim_game *game = scene_start_with(s, &desc);
    bool taken = false;
    while (game->clock->time < 16.0) {
        sim_step(game);
        taken = taken || (fabs(game->karts[0].position.y - 20.0) < 3.0 &&
                          fabs(game->karts[0].position.x - 236.0) < 10.0);
    }
    assert_int_equal(game->karts[0].result.resets, 0);
    return taken;
}

static void barred_branch_is_never_chosen_but_can_be_driven_out_of(void **state) {
    (void)state;
    for (int reverse = 0; reverse < 2; reverse++) {
        scene s;
        scene_open(&s, OVAL CUT "}]\n", reverse);
        assert_true(takes_branch(&s, (sim_racer){.behaviour = s.stock}, 1));
        scene_close(&s);

        scene_open(&s, OVAL CUT ", access: barred}]\n", reverse);
        for (uint64_t seed = 0; seed < 100; seed++) {
            assert_false(takes_branch(&s, (sim_racer){.behaviour = s.stock}, seed));
        }
        assert_true(takes_branch(
            &s, (sim_racer){.behaviour = s.stock, .start = {.given = true, .at = {236.0, 20.0, 0.0}}}, 1));
        assert_int_equal(scene_standing(&s, 0).ribbon, 0);
        scene_close(&s);
    }
}

static void player_can_hand_over_to_the_ai_in_mid_race(void **state) {
    (void)state;
    scene s;
    scene_open(&s, OVAL, false);
    sim_racer racer = {.start = sim_start_on(s.track, 30.0f, 3.0f, 20.0f)};
    sim_game *game = scene_start(&s, &racer, 1);
    sim_run_for(game, 3.0);
    assert_int_equal(sim_set_behaviour(game, 0, s.stock), KWIT_OK);
    sim_run(game);
    assert_true(game->karts[0].result.finished);
    assert_near(game->karts[0].result.off_track, 0.0, 0.0);
    assert_near(scene_standing(&s, 0).best_lap, game->karts[0].result.best_lap, 0.05);
    scene_close(&s);
}

static void general_manoeuvres_hold_an_offset_a_speed_and_a_button(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(400, 10), false);
    sim_racer racer = {.behaviour = scene_behaviour(
                           &s, "kartwit: 1\nchannels: {pedals: {}, horn: {}}\nactions:\n"
                               "  side: {score: 1, do: {hold_offset: {offset: 0.5}}}\n"
                               "  slow: {channel: pedals, score: 1, do: {hold_speed: {speed: 0.4}}}\n"
                               "  honk: {channel: horn, score: 1, do: {press: {button: horn}}}\n")};
    sim_game *game = scene_start(&s, &racer, 1);
    int32_t bit;
    assert_int_equal(kwit_race_add_button(game->race, "lights", &bit), KWIT_OK);
    assert_int_equal(kwit_race_add_button(game->race, "horn", &bit), KWIT_OK);
    sim_run_for(game, 10.0);
    assert_near(game->karts[0].position.y, -2.5, 0.15);
    assert_near(sim_speed(game->karts), 10.0, 0.2);
    assert_int_equal(game->karts[0].controls.buttons, 2);
    scene_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(offset_dies_away_without_sawing_at_any_speed_lag_and_rate),
        cmocka_unit_test(choices_at_a_noisy_threshold_are_held_for_their_minimum_time),
        cmocka_unit_test(hazards_dead_ahead_on_a_banked_road_are_passed_on_one_side),
        cmocka_unit_test(obstacle_that_moves_and_grows_is_still_missed),
        cmocka_unit_test(traps_work_as_often_as_alertness_allows),
        cmocka_unit_test(full_grid_spreads_out_and_passes_a_crawler_without_contact),
        cmocka_unit_test(slower_kart_is_followed_without_ramming_when_there_is_no_room),
        cmocka_unit_test(shut_gate_is_waited_for_however_long),
        cmocka_unit_test(barred_branch_is_never_chosen_but_can_be_driven_out_of),
        cmocka_unit_test(player_can_hand_over_to_the_ai_in_mid_race),
        cmocka_unit_test(general_manoeuvres_hold_an_offset_a_speed_and_a_button),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
