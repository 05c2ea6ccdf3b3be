/* Passing, defending, items and personalities. */
#include "drive/scene.h"

#define ALERT "settings: {alertness: 1}\n"
#define CENTRED                                                                                              \
    RACER "actions: {follow_line: {do: {follow: {lane: centre}}}, overtake_inside: {weight: 0}, "            \
          "overtake_outside: {weight: 0}}\n"

/* A bot at 20 m, and a player `gap` metres ahead of it, both at top speed in the middle of the road. */
static sim_game *chase(scene *s, const char *behaviour, float gap, sim_item item, int32_t team) {
    sim_racer racers[2] = {{.behaviour = scene_behaviour(s, behaviour),
                            .start = sim_start_on(s->track, 40.0f, 0.0f, 25.0f),
                            .items = {item},
                            .team = team},
                           {.start = sim_start_on(s->track, 40.0f + gap, 0.0f, 25.0f), .team = team}};
    sim_game *game = scene_start(s, racers, 2);
    game->karts[1].controls.throttle = 1.0f;
    return game;
}

static double seconds_until_used(sim_game *game, double most) {
    while (game->karts[0].result.items_used == 0 && game->clock->time < most) {
        scene_cruise(game, 1, 25.0f);
        sim_step(game);
    }
    return game->clock->time;
}

static void no_shot_comes_before_the_reaction_time(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(400, 10), false);
    sim_game *game = chase(&s, CENTRED "params: {reaction: 0.4}\n", 15.0f, SIM_SHELL, 0);
    assert_between(seconds_until_used(game, 3.0), 0.4, 0.6);
    sim_run_for(game, 2.0);
    assert_int_equal(game->karts[1].result.hits_taken, 1);
    scene_close(&s);
}

static void immune_racers_and_team_mates_are_not_shot_at(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(400, 10), false);
    for (int32_t team = 0; team < 2; team++) {
        sim_game *game = chase(&s, CENTRED, 15.0f, SIM_HOMING_SHELL, team);
        game->karts[1].immune = team ? 0.0f : 100.0f;
        seconds_until_used(game, 5.0);
        assert_int_equal(game->karts[0].result.items_used, 0);
        assert_near(game->karts[0].position.y, 0.0, 0.05);
    }
    scene_close(&s);
}

static void shell_is_sent_backwards_at_a_racer_behind(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(400, 10), false);
    sim_game *game = chase(&s, CENTRED, -15.0f, SIM_SHELL, 0);
    sim_grant(game, 0, SIM_SHELL); /* the last one would be kept as a guard */
    seconds_until_used(game, 3.0);
    sim_run_for(game, 1.0);
    assert_int_equal(game->karts[1].result.hits_taken, 1);
    scene_close(&s);
}

/* The player behind fires a homing shell after 3 s. */
static void come_under_fire(sim_game *game) {
    seconds_until_used(game, 3.0);
    assert_int_equal(game->karts[0].result.items_used, 0);
    sim_grant(game, 1, SIM_HOMING_SHELL);
    game->karts[1].controls.use_slot = 0;
    sim_run_for(game, 4.0);
    assert_int_equal(game->karts[0].result.hits_blocked, 1);
    assert_int_equal(game->karts[0].result.hits_taken, 0);
}

static void shield_is_kept_until_there_is_danger(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(400, 10), false);
    come_under_fire(chase(&s, CENTRED ALERT, -30.0f, SIM_SHIELD, 0));
    scene_close(&s);
}

static void item_is_trailed_behind_against_a_shot(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(400, 10), false);
    come_under_fire(chase(&s, CENTRED ALERT "params: {aim: 1}\n", -30.0f, SIM_TRAP, 0));
    assert_true(scene_seconds(&s, 0, "guard_with_item") > 0.0);
    scene_close(&s);
}

static void slower_racer_is_passed_on_the_inside_of_the_coming_corner(void **state) {
    (void)state;
    for (int reverse = 0; reverse < 2; reverse++) {
        scene s;
        scene_open(&s, OVAL, reverse);
        float start = reverse ? 200.0f : 130.0f;
        sim_racer racers[2] = {
            {.behaviour = s.stock, .start = sim_start_on(s.track, start, 0.0f, 25.0f)},
            {.behaviour = scene_behaviour(
                 &s, "kartwit: 1\nactions: {go: {score: 1, do: {follow: {lane: centre, pace: 0.8}}}}\n"),
             .start = sim_start_on(s.track, start + 20.0f, 0.0f, 20.0f)}};
        sim_game *game = scene_start(&s, racers, 2);
        while (game->karts[0].progress < game->karts[1].progress && game->clock->time < 6.0) {
            sim_step(game);
        }
        float to_the_left = game->karts[0].ground.location.offset - game->karts[1].ground.location.offset;
        assert_true(game->clock->time < 6.0);
        assert_true((reverse ? -to_the_left : to_the_left) > 0.8f);
        assert_int_equal(game->karts[0].result.contacts, 0);
        scene_close(&s);
    }
}

static void defender_moves_to_the_inside_once(void **state) {
    (void)state;
    scene s;
    scene_open(&s, OVAL, false);
    kwit_vehicle quick = kwit_vehicle_default();
    quick.top_speed = 28.0f;
    sim_racer racers[2] = {{.behaviour = scene_behaviour(&s, RACER "params: {fight_from: 100}\n"),
                            .start = sim_start_on(s.track, 120.0f, -3.5f, 25.0f)},
                           {.vehicle = &quick, .start = sim_start_on(s.track, 112.0f, -1.5f, 28.0f)}};
    sim_game *game = scene_start(&s, racers, 2);
    game->karts[1].controls.throttle = 1.0f;
    double furthest = -3.5;
    while (game->karts[0].position.x - game->karts[1].position.x > 2.5) {
        sim_step(game);
        furthest = fmax(furthest, game->karts[0].position.y);
        assert_between(game->karts[0].position.y, furthest - 0.4, 5.0);
    }
    assert_true(scene_seconds(&s, 0, "defend") > 1.0);
    assert_near(game->karts[0].position.y, game->karts[1].position.y, 0.7);
    scene_close(&s);
}

static void bully_rams_the_player_and_the_stock_racer_does_not(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(400, 10), false);
    for (int bully = 0; bully < 2; bully++) {
        sim_game *game = chase(&s, bully ? "kartwit: 1\nextends: [hard.yaml, bully.yaml]\n" : RACER, 15.0f,
                               SIM_NO_ITEM, 0);
        game->karts[1].velocity.x = 18.0f;
        while (game->clock->time < 6.0) {
            scene_cruise(game, 1, 18.0f);
            sim_step(game);
        }
        assert_int_equal(game->karts[1].result.contacts > 0, bully);
    }
    scene_close(&s);
}

static double lap_time(scene *s, const kwit_behaviour *behaviour, const kwit_behaviour *towards,
                       float blend) {
    sim_racer racer = {.behaviour = behaviour};
    sim_game *game = scene_start(s, &racer, 1);
    if (towards) {
        assert_int_equal(kwit_race_blend_params(game->race, game->karts[0].racer, behaviour, towards, blend),
                         KWIT_OK);
    }
    sim_run(game);
    assert_true(game->karts[0].result.finished);
    return game->karts[0].result.time;
}

static void one_number_blends_between_difficulties(void **state) {
    (void)state;
    scene s;
    scene_open(&s, "quarry.yaml", false);
    const kwit_behaviour *easy = sim_load_shipped(&s.assets, "easy.yaml");
    const kwit_behaviour *hard = sim_load_shipped(&s.assets, "hard.yaml");
    double slow = lap_time(&s, easy, NULL, 0.0f);
    double fast = lap_time(&s, hard, NULL, 0.0f);
    assert_between(lap_time(&s, easy, hard, 0.5f), fast + 1.0, slow - 1.0);
    assert_near(lap_time(&s, easy, hard, 1.0f), fast, 0.01);
    scene_close(&s);
}

static void all_six_actions_win_on_the_shortcut_track(void **state) {
    (void)state;
    static const char *const actions[] = {"follow_line", "overtake_inside", "defend",
                                          "fire_item",   "take_shortcut",   "recover"};
    scene s;
    scene_open(&s, "quarry.yaml", false);
    sim_racer racers[8] = {0};
    for (int i = 0; i < 8; i++) {
        racers[i].behaviour = s.stock;
    }
    racers[7].start = sim_start_turned(sim_start_on(s.track, 30.0f, 3.0f, 0.0f), 180.0f);
    sim_desc desc = scene_desc(&s, racers, 8);
    desc.boxes = true;
    sim_run(scene_start_with(&s, &desc));
    for (int action = 0; action < 6; action++) {
        double seconds = 0.0;
        for (int i = 0; i < 8; i++) {
            seconds += scene_seconds(&s, i, actions[action]);
            assert_true(s.game->karts[i].result.finished);
        }
        assert_true(seconds > 0.0);
    }
    scene_close(&s);
}

static void strategist_keeps_its_boost_for_the_shortcut(void **state) {
    (void)state;
    scene s;
    scene_open(&s, "quarry.yaml", false);
    double times[2];
    for (int plans = 0; plans < 2; plans++) {
        sim_racer racer = {.behaviour = plans ? sim_load_shipped(&s.assets, "strategist.yaml") : s.stock,
                           .items = {SIM_BOOST}};
        sim_desc desc = scene_desc(&s, &racer, 1);
        desc.race.laps = 1;
        sim_run(scene_start_with(&s, &desc));
        assert_int_equal(s.game->karts[0].result.items_used, 1);
        assert_int_equal(scene_seconds(&s, 0, "take_shortcut") > 0.0, plans);
        times[plans] = s.game->karts[0].result.time;
    }
    assert_true(times[1] < times[0] - 0.5);
    scene_close(&s);
}

static void pass_takes_the_side_with_more_room_unless_told(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(400, 10), false);
    const kwit_behaviour *passer =
        scene_behaviour(&s, "kartwit: 1\nactions:\n  go: {score: 0.1, do: {follow: {}}}\n"
                            "  by: {for_each: rival_ahead, score: 1, do: {pass: {}}}\n");
    for (int side = -1; side <= 1; side += 2) {
        /* The passer starts on the narrow side, so going straight on would be the wrong one. */
        sim_racer racers[2] = {
            {.behaviour = passer, .start = sim_start_on(s.track, 40.0f, 2.0f * (float)side, 25.0f)},
            {.start = sim_start_on(s.track, 65.0f, 1.5f * (float)side, 15.0f)}};
        sim_game *game = scene_start(&s, racers, 2);
        while (game->karts[0].position.x < game->karts[1].position.x && game->clock->time < 6.0) {
            scene_cruise(game, 1, 15.0f);
            sim_step(game);
        }
        assert_true(game->clock->time < 6.0);
        assert_between(side * (game->karts[1].position.y - game->karts[0].position.y), 0.8, 6.5);
    }
    scene_close(&s);
}

/* Where a racer that always blocks has got to after 3 s on the oval's first straight, in m to the left. */
static double blocking_offset(scene *s, const char *style_text) {
    kwit_style *style = kwit_style_parse("style.yaml", style_text, strlen(style_text), NULL, NULL);
    kwit_line_desc desc = kwit_line_desc_default();
    desc.style = style;
    kwit_line *line = kwit_line_create(s->track, &desc, NULL, NULL);
    sim_racer racer = {
        .behaviour = scene_behaviour(s, "kartwit: 1\nactions: {go: {score: 1, do: {block: {least: 1}}}}\n"),
        .line = line,
        .start = sim_start_on(s->track, 120.0f, 0.0f, 25.0f)};
    sim_run_for(scene_start(s, &racer, 1), 3.0);
    double offset = s->game->karts[0].ground.location.offset;
    sim_destroy(s->game);
    s->game = NULL;
    kwit_line_destroy(line);
    kwit_style_destroy(style);
    return offset;
}

static void style_caps_how_far_a_racer_moves_to_block(void **state) {
    (void)state;
    scene s;
    scene_open(&s, OVAL, false);
    double none = blocking_offset(&s, "{kartwit: 1, caps: {blocking: 0}}");
    double whole = blocking_offset(&s, "{kartwit: 1}");
    assert_between(whole - none, 3.0, 10.0);
    assert_near(blocking_offset(&s, "{kartwit: 1, caps: {blocking: 0.5}}"), 0.5 * (none + whole), 0.3);
    scene_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_shot_comes_before_the_reaction_time),
        cmocka_unit_test(immune_racers_and_team_mates_are_not_shot_at),
        cmocka_unit_test(shell_is_sent_backwards_at_a_racer_behind),
        cmocka_unit_test(shield_is_kept_until_there_is_danger),
        cmocka_unit_test(item_is_trailed_behind_against_a_shot),
        cmocka_unit_test(slower_racer_is_passed_on_the_inside_of_the_coming_corner),
        cmocka_unit_test(defender_moves_to_the_inside_once),
        cmocka_unit_test(bully_rams_the_player_and_the_stock_racer_does_not),
        cmocka_unit_test(one_number_blends_between_difficulties),
        cmocka_unit_test(strategist_keeps_its_boost_for_the_shortcut),
        cmocka_unit_test(all_six_actions_win_on_the_shortcut_track),
        cmocka_unit_test(pass_takes_the_side_with_more_room_unless_told),
        cmocka_unit_test(style_caps_how_far_a_racer_moves_to_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
