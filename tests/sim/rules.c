/* Items, laps, warps and the end of a race. */
#include "base/random.h"
#include "sim/duel.h"
#include "sim/pilot.h"
#include "sim/scene.h"

#include <stdlib.h>

enum {
    SHOOTER,
    VICTIM,
};

/* Both at top speed on a straight, the victim `ahead` metres on. */
static sim_game *pair(void **state, sim_item item, float ahead, float aside) {
    const kwit_track *track = scene_track(state, STRAIGHT(12));
    sim_racer racers[] = {{.start = sim_start_on(track, 100, 0, 25), .items = {item}},
                          {.start = sim_start_on(track, 100 + ahead, aside, 25)}};
    sim_game *game = scene_game(state, track, racers, 2);
    game->karts[SHOOTER].controls.throttle = game->karts[VICTIM].controls.throttle = 1;
    game->karts[SHOOTER].controls.use_slot = 0;
    game->karts[SHOOTER].controls.backwards = ahead < 0;
    return game;
}

static int32_t hits_after(sim_game *game, double seconds) {
    scene_step(game, seconds);
    assert_int_equal(game->karts[SHOOTER].result.hits_given, game->karts[VICTIM].result.hits_taken);
    return game->karts[VICTIM].result.hits_taken;
}

static void a_shell_hits_what_is_in_line_and_in_range_either_way(void **state) {
    assert_int_equal(hits_after(pair(state, SIM_SHELL, 30, 0.5f), 3), 1);
    assert_int_equal(hits_after(pair(state, SIM_SHELL, -30, 0.5f), 3), 1);
    assert_int_equal(hits_after(pair(state, SIM_SHELL, 30, 1.2f), 3), 0);
    assert_int_equal(hits_after(pair(state, SIM_SHELL, 70, 0), 5), 0); /* it gains 25 m/s for 2.5 s */
}

static void a_hit_costs_about_two_seconds(void **state) {
    sim_game *game = pair(state, SIM_SHELL, 30, 0);
    game->karts[SHOOTER].controls.throttle = 0;
    game->karts[SHOOTER].controls.brake = 1;
    assert_int_equal(hits_after(game, 10), 1);
    assert_between((130 + 250 - game->karts[VICTIM].position.x) / 25, 1.5, 2.5);
}

static void a_homing_shell_follows_the_road_round_bends_and_passes_over_team_mates(void **state) {
    const kwit_track *track = scene_track(state, CIRCUIT);
    for (int backwards = 0; backwards < 2; backwards++) {
        float way = backwards ? -1.0f : 1.0f;
        sim_racer racers[] = {
            {.start = sim_start_on(track, 200, 0, 0), .items = {SIM_HOMING_SHELL}, .team = 1},
            {.start = sim_start_on(track, 200 + way * 150, 3, 0)},
            {.start = sim_start_on(track, 200 + way * 40, -4, 0), .team = 1}};
        sim_game *game = scene_game(state, track, racers, 3);
        game->karts[SHOOTER].controls.use_slot = 0;
        game->karts[SHOOTER].controls.backwards = backwards;
        assert_int_equal(hits_after(game, 5), 1);
        assert_int_equal(game->clock->shot_count, 0);
    }
}

static void a_trap_catches_the_kart_behind_once(void **state) {
    sim_game *game = pair(state, SIM_TRAP, -30, 0);
    assert_int_equal(hits_after(game, 1), 0);
    assert_int_equal(hits_after(game, 1), 1);
    assert_int_equal(game->clock->shot_count, 0);
    assert_int_equal(game->karts[SHOOTER].result.hits_taken, 0);
}

static void a_kart_that_was_hit_is_safe_for_a_while(void **state) {
    sim_game *game = scene_solo(state, STRAIGHT(12), 90, 0, 25);
    game->karts[0].controls.throttle = 1;
    const double traps[] = {100, 104, 115, 200};
    for (size_t i = 0; i < KWIT_COUNT(traps); i++) {
        sim_add_trap(game, (kwit_vec3){traps[i], 0, 0});
    }
    scene_step(game, 10);
    assert_int_equal(game->karts[0].result.hits_taken, 2);
}

static void a_shield_takes_one_hit(void **state) {
    sim_game *game = pair(state, SIM_SHELL, 30, 0);
    sim_grant(game, SHOOTER, SIM_SHELL);
    sim_grant(game, VICTIM, SIM_SHIELD);
    game->karts[VICTIM].controls.use_slot = 0;
    assert_int_equal(hits_after(game, 1.5), 0);
    assert_int_equal(game->karts[VICTIM].result.hits_blocked, 1);
    game->karts[SHOOTER].controls.use_slot = 1;
    assert_int_equal(hits_after(game, 1.5), 1);
}

static void an_item_held_behind_stops_a_shell_from_behind_only_and_is_lost(void **state) {
    for (int from_ahead = 0; from_ahead < 2; from_ahead++) {
        sim_game *game = pair(state, SIM_SHELL, from_ahead ? -30 : 30, 0);
        sim_grant(game, VICTIM, SIM_TRAP);
        game->karts[VICTIM].controls.hold_slot = 0;
        assert_int_equal(hits_after(game, 2), from_ahead);
        assert_int_equal(game->karts[VICTIM].items[0], from_ahead ? SIM_TRAP : SIM_NO_ITEM);
    }
}

static void an_obstacle_stops_a_shell(void **state) {
    sim_game *game = pair(state, SIM_SHELL, 30, 0);
    sim_add_obstacle(game, (sim_obstacle){.at = {115, 0, 0}, .radius = 1});
    assert_int_equal(hits_after(game, 2), 0);
}

static void a_row_of_boxes_gives_one_item_and_a_pad_boosts(void **state) {
    const kwit_track *track =
        scene_track(state, STRAIGHT(6) "spots: [{tag: item_box, point: 1, row: 4, radius: 1},"
                                       " {tag: boost_pad, point: 2}]\n");
    for (int boxes = 0; boxes < 2; boxes++) {
        sim_racer racer = {.start = sim_start_on(track, 50, 0, 25)};
        sim_desc desc = sim_desc_default(track, &racer, 1);
        desc.boxes = boxes;
        desc.countdown = 0;
        sim_game *game = scene_start(state, &desc);
        game->karts[0].controls.throttle = 1;
        scene_step(game, 6.9);
        assert_int_equal(game->karts[0].items[0] != SIM_NO_ITEM, boxes);
        assert_int_equal(game->karts[0].items[1], SIM_NO_ITEM);
        assert_between(sim_speed(&game->karts[0]), 30, 32.5);
    }
}

static void a_bare_track_gets_boxes_that_favour_those_behind(void **state) {
    const kwit_track *track = scene_track(state, CIRCUIT);
    sim_racer racers[2] = {0};
    sim_desc desc = sim_desc_default(track, racers, 2);
    desc.countdown = 0;
    sim_game *game = scene_start(state, &desc);
    assert_true(game->clock->prop_count >= 4);
    int boosts[2] = {0};
    for (int turn = 0; turn < 600; turn++) {
        int leading = turn % 2;
        sim_put(game, 0, (sim_start){.given = true, .at = game->props[0].position});
        game->karts[1].progress = game->karts[0].progress + (leading ? -1 : 1);
        game->karts[0].box_wait = 0;
        game->props[0].wait = fminf(game->props[0].wait, 0.001f);
        game->karts[0].items[0] = SIM_NO_ITEM;
        scene_step(game, 2 / 60.0);
        assert_int_not_equal(game->karts[0].items[0], SIM_NO_ITEM);
        boosts[leading] += game->karts[0].items[0] == SIM_BOOST;
    }
    assert_near(boosts[0] / 300.0, 0.40, 0.08);
    assert_near(boosts[1] / 300.0, 0.15, 0.06);
}

static void nobody_moves_before_the_green_light(void **state) {
    sim_racer racers[12] = {0};
    sim_desc desc = sim_desc_default(scene_track(state, CIRCUIT), racers, 12);
    sim_game *game = scene_start(state, &desc);
    game->karts[0].controls.throttle = 1;
    scene_step(game, 1);
    assert_near(game->clock->time, 0, 0);
    assert_near(sim_speed(&game->karts[0]), 0, 0);
    scene_step(game, 0.1);
    assert_true(sim_speed(&game->karts[0]) > 0.5f);
    for (int32_t i = 0; i < 12; i++) {
        assert_int_equal(sim_place(game, i), i + 1);
        assert_true(game->karts[i].progress < 0 && !game->karts[i].ground.off_road);
        assert_int_equal(game->karts[i].result.contacts, 0);
    }
}

static void crossing_the_line_to_and_fro_gains_no_lap(void **state) {
    sim_game *game = scene_solo(state, CIRCUIT, 5, 0, 0);
    const kwit_track *track = game->desc.track;
    float length = (float)game->track.length;
    for (int part = 1; part <= 3; part++) {
        sim_put(game, 0, sim_start_on(track, length * (float)part / 4, 0, 0));
    }
    for (int i = 0; i < 5; i++) {
        sim_put(game, 0, sim_start_on(track, length - 25, 0, 0));
        assert_near(game->karts[0].progress, length - 25, 0.01);
        sim_put(game, 0, sim_start_on(track, 5, 7, 0));
        assert_int_equal(game->karts[0].result.laps, 1);
    }
    assert_near(scene_solo(state, CIRCUIT, 0.6f * length, 0, 0)->karts[0].progress, -0.4 * length, 0.01);
}

static void a_finisher_is_timed_between_steps_and_becomes_a_ghost(void **state) {
    const kwit_track *track = scene_track(state, STRAIGHT(10));
    sim_racer racers[] = {{.start = sim_start_on(track, 1449.9f, 0, 25)},
                          {.start = sim_start_on(track, 1400, 0, 25)}};
    sim_game *game = scene_game(state, track, racers, 2);
    sim_run(game);
    assert_near(game->karts[0].result.time, 50.1 / 25, 0.002);
    assert_near(game->karts[1].result.time, 100.0 / 25, 0.002);
    scene_step(game, 3);
    assert_near(game->karts[0].position.x, game->karts[1].position.x, 0.5);
}

static void a_warp_holds_the_kart_still_for_a_time(void **state) {
    sim_game *game = scene_solo(state, STRAIGHT(10) "run_off: 20\n", 100, 15, 10);
    sim_kart *kart = &game->karts[0];
    scene_step(game, 0.1);
    kart->controls.throttle = 1;
    kart->controls.warp = true;
    scene_step(game, 1.4);
    assert_false(kart->ground.off_road);
    assert_near(sim_speed(kart), 0, 0);
    scene_step(game, 0.3);
    assert_true(sim_speed(kart) > 1);
    assert_int_equal(kart->result.resets, 1);
    assert_int_equal(kart->result.falls, 0);
}

/* Each fall in one place moves the library's pose on, at last past the gap. */
static void a_warp_that_skips_road_is_slower_than_driving_it(void **state) {
    sim_game *game =
        scene_solo(state, STRAIGHT(10) "sections: [{from: 1, to: 1.6, jump_speed: 40}]\n", 50, 0, 0);
    sim_kart *kart = &game->karts[0];
    kart->controls.throttle = 1;
    double from = 0;
    while (kart->result.falls == 0 || kart->progress < 160 || kart->airborne) {
        from = kart->progress;
        assert_true(sim_step(game));
    }
    assert_true(kart->progress > from + 10);
    assert_near(kart->warping, 1.5 + (kart->progress - from) / 15, 0.02);
}

static void a_race_that_cannot_finish_ends_by_itself(void **state) {
    sim_game *game = scene_solo(state, CIRCUIT, 10, 0, 0);
    game->karts[0].controls.steer = NAN;
    game->karts[0].controls.throttle = NAN;
    sim_run(game);
    assert_false(game->karts[0].result.finished);
    assert_int_equal(game->clock->status, KWIT_OK);
    assert_near(game->clock->time, 45, 0.1);
}

static uint64_t hash_of_a_drive(sim_game *game, const kwit_line *line) {
    for (int step = 0; step < 900; step++) {
        for (int32_t i = 0; i < game->kart_count; i++) {
            pilot_drive(game, i, line, 0.9f + 0.02f * (float)i);
        }
        sim_step(game);
    }
    return game->clock->hash;
}

static void copying_the_state_back_repeats_the_race(void **state) {
    const kwit_track *track = scene_track(state, CIRCUIT);
    const kwit_line *line = sim_make_line(*state, track, NULL, NULL);
    sim_racer racers[4] = {0};
    sim_game *game = scene_game(state, track, racers, 4);
    uint64_t early = hash_of_a_drive(game, line);
    void *saved = test_malloc(game->state_size);
    memcpy(saved, game->state, game->state_size);
    uint64_t late = hash_of_a_drive(game, line);
    memcpy(game->state, saved, game->state_size);
    test_free(saved);
    assert_true(early != late);
    assert_true(hash_of_a_drive(game, line) == late);
}

/* Half of the time each follows the line, so that it gets round; the other half it does anything. */
static void drive_recklessly(sim_game *game, int32_t index, const kwit_line *line) {
    sim_kart *kart = &game->karts[index];
    uint64_t turn = (uint64_t)game->clock->steps / 70;
    uint64_t dice = kwit_draw_bits(7, (uint64_t)index, 0, turn);
    pilot_drive(game, index, line, 1.1f);
    if (dice % 2) {
        kart->controls.steer = kwit_draw(7, (uint64_t)index, 1, turn) * 2 - 1;
        kart->controls.throttle = 1;
        kart->controls.brake = 0;
    }
    kart->controls.drift = dice % 7 == 0;
    kart->controls.reverse = dice % 11 == 0;
    kart->controls.backwards = dice % 3 == 0;
    kart->controls.use_slot = (int32_t)(dice % 5) - 2;
}

static void reckless_karts_never_leap_or_get_through_a_wall_on_the_shipped_tracks(void **state) {
    for (const kwit_builtin *file = sim_shipped_tracks; file->name; file++) {
        const kwit_track *track = sim_load_track_text(*state, file, false);
        const kwit_line *line = sim_make_line(*state, track, NULL, NULL);
        sim_racer racers[24];
        for (size_t i = 0; i < KWIT_COUNT(racers); i++) {
            racers[i] = (sim_racer){.line = line, .start = sim_start_on(track, 37.0f * (float)i, 0, 0)};
        }
        sim_desc desc = sim_desc_default(track, racers, KWIT_COUNT(racers));
        sim_game *game = scene_start(state, &desc);
        for (int step = 0; step < 2400; step++) {
            kwit_vec3 was[KWIT_COUNT(racers)];
            for (int32_t i = 0; i < game->kart_count; i++) {
                drive_recklessly(game, i, line);
                was[i] = game->karts[i].position;
            }
            sim_step(game);
            for (int32_t i = 0; i < game->kart_count; i++) {
                const sim_kart *kart = &game->karts[i];
                double moved = hypot(kart->position.x - was[i].x, kart->position.y - was[i].y);
                assert_between(kart->warped ? 0 : moved, 0, 2);
                assert_between(sim_speed(kart), 0, 40);
                assert_false(kart->behind_wall);
            }
        }
        assert_int_equal(game->clock->status, KWIT_OK);
    }
}

/* 1, 2 and 6 have a mean of 3 and a deviation of sqrt(7); Student's t is 4.303 for 2 degrees of freedom, and
 * 2.228 for 10. */
static void the_interval_of_a_lead_is_students(void **state) {
    (void)state;
    sim_tally few = {.pairs = 3, .lead = 9, .lead_square = 41};
    assert_near(sim_tally_lead(&few), 3, 0);
    assert_near(sim_tally_margin(&few), 4.303 * sqrt(7.0 / 3), 1e-3);
    assert_near(sim_tally_margin(&(sim_tally){.pairs = 11, .lead_square = 110}), 2.228, 1e-3);
    assert_true(isnan(sim_tally_margin(&(sim_tally){.pairs = 1})));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_shell_hits_what_is_in_line_and_in_range_either_way),
        SCENE_TEST(a_hit_costs_about_two_seconds),
        SCENE_TEST(a_homing_shell_follows_the_road_round_bends_and_passes_over_team_mates),
        SCENE_TEST(a_trap_catches_the_kart_behind_once),
        SCENE_TEST(a_kart_that_was_hit_is_safe_for_a_while),
        SCENE_TEST(a_shield_takes_one_hit),
        SCENE_TEST(an_item_held_behind_stops_a_shell_from_behind_only_and_is_lost),
        SCENE_TEST(an_obstacle_stops_a_shell),
        SCENE_TEST(a_row_of_boxes_gives_one_item_and_a_pad_boosts),
        SCENE_TEST(a_bare_track_gets_boxes_that_favour_those_behind),
        SCENE_TEST(nobody_moves_before_the_green_light),
        SCENE_TEST(crossing_the_line_to_and_fro_gains_no_lap),
        SCENE_TEST(a_finisher_is_timed_between_steps_and_becomes_a_ghost),
        SCENE_TEST(a_warp_holds_the_kart_still_for_a_time),
        SCENE_TEST(a_warp_that_skips_road_is_slower_than_driving_it),
        SCENE_TEST(a_race_that_cannot_finish_ends_by_itself),
        SCENE_TEST(copying_the_state_back_repeats_the_race),
        SCENE_TEST(reckless_karts_never_leap_or_get_through_a_wall_on_the_shipped_tracks),
        SCENE_TEST(the_interval_of_a_lead_is_students),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
