/* The choices that a designer or a game can change, each shown to change a race. */
#include "base/format.h"
#include "drive/scene.h"
#include "race/race.h"

#include <kartwit/custom.h>
#include <kartwit/detail.h>

#define NO_PASSING "actions: {overtake_inside: {weight: 0}, overtake_outside: {weight: 0}}\n"
#define ONLY(doing) "kartwit: 1\nactions: {only: {score: 1, do: {" doing "}}}\n"

/* A file with a switch, `on`, between two parts. */
static const kwit_behaviour *switched(scene *s, const char *before, int on, const char *after) {
    char text[1024];
    kwit_format(text, sizeof text, "%s%d%s", before, on, after);
    return scene_behaviour(s, text);
}

static const kwit_driver *driver_of(const sim_game *game, int32_t kart) {
    return &game->race->states[game->karts[kart].racer.slot].driver;
}

/* Runs until `seconds`, with each player at its own steady speed. Returns the reflexes that kart 0 showed. */
static uint32_t run_until(sim_game *game, double seconds, float players_speed) {
    uint32_t reflexes = 0;
    while (game->clock->time < seconds) {
        for (int32_t i = 0; i < game->kart_count; i++) {
            if (game->karts[i].player) {
                scene_cruise(game, i, players_speed);
            }
        }
        sim_step(game);
        reflexes |= kwit_driver_reflexes(driver_of(game, 0));
    }
    return reflexes;
}

static int32_t items_held(const sim_kart *kart) {
    return (kart->items[0] != SIM_NO_ITEM) + (kart->items[1] != SIM_NO_ITEM) + kart->result.items_used;
}

#define BOX_BESIDE_THE_LINE STRAIGHT(300, 12) "spots: [{tag: item_box, at: [120, 2.5]}]\n"

/* A box reaches a racer as a spot of the track, as a hazard that the game adds, or through looking ahead. */
static void detours_for_pickups_can_be_switched_off(void **state) {
    (void)state;
    scene s;
    scene_open(&s, BOX_BESIDE_THE_LINE, false);
    for (int on = 0; on < 2; on++) {
        for (int looks_ahead = 0; looks_ahead < 2; looks_ahead++) {
            sim_racer racer = {.behaviour = switched(&s, RACER "params: {detour_for_pickups: ", on,
                                                     looks_ahead ? ", rollouts: 16}\n" : "}\n"),
                               .start = sim_start_on(s.track, 10.0f, 0.0f, 25.0f)};
            sim_desc desc = scene_desc(&s, &racer, 1);
            desc.boxes = true;
            sim_game *game = scene_start_with(&s, &desc);
            run_until(game, 6.0, 0.0f);
            assert_int_equal(items_held(&game->karts[0]), on);

            game = scene_start(&s, &racer, 1);
            kwit_hazard_desc coin = kwit_hazard_desc_default();
            coin.kind = KWIT_HAZARD_PICKUP;
            coin.position = (kwit_vec3){120.0, 1.7, 0.0};
            coin.radius = 0.8f;
            kwit_hazard handle;
            assert_int_equal(kwit_race_add_hazard(game->race, &coin, &handle), KWIT_OK);
            while (game->karts[0].position.x < 120.0 && sim_step(game)) {
            }
            assert_int_equal(fabs(game->karts[0].position.y - 1.7) < 0.8 + 0.4, on);
        }
    }
    scene_close(&s);
}

static void racer_seeks_items_for_as_many_slots_as_the_game_has(void **state) {
    (void)state;
    scene s;
    scene_open(&s, BOX_BESIDE_THE_LINE, false);
    for (int32_t slots = 1; slots <= 3; slots++) {
        for (int32_t held = 1; held <= 2; held++) {
            sim_racer racer = {.behaviour = s.stock,
                               .start = sim_start_on(s.track, 10.0f, 0.0f, 25.0f),
                               .items = {SIM_SHELL, held == 2 ? SIM_SHELL : SIM_NO_ITEM}};
            sim_desc desc = scene_desc(&s, &racer, 1);
            desc.boxes = true;
            desc.race.item_slots = slots;
            run_until(scene_start_with(&s, &desc), 5.0, 0.0f);
            assert_int_equal(scene_seconds(&s, 0, "collect") > 0.0, held < slots);
        }
    }
    scene_close(&s);
}

static void passing_by_reflex_can_be_switched_off(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(400, 12), false);
    for (int on = 0; on < 2; on++) {
        sim_racer racers[2] = {
            {.behaviour = switched(&s, RACER NO_PASSING "params: {pass_by_reflex: ", on, "}\n"),
             .start = sim_start_on(s.track, 10.0f, 0.0f, 25.0f)},
            {.start = sim_start_on(s.track, 80.0f, 0.0f, 6.0f)}};
        sim_game *game = scene_start(&s, racers, 2);
        uint32_t reflexes = run_until(game, 10.0, 6.0f);
        assert_int_equal(sim_place(game, 0), on ? 1 : 2);
        assert_int_equal((reflexes & KWIT_REFLEX_GOES_ROUND) != 0, on);
        assert_int_equal(game->karts[0].result.contacts, 0);
    }
    scene_close(&s);
}

static void the_same_switch_holds_on_rails(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(400, 12), false);
    for (int on = 0; on < 2; on++) {
        sim_racer racers[2] = {{.behaviour = switched(&s, RACER "params: {pass_by_reflex: ", on, "}\n"),
                                .start = sim_start_on(s.track, 10.0f, 0.0f, 25.0f)},
                               {.start = sim_start_on(s.track, 80.0f, 0.0f, 6.0f)}};
        sim_desc desc = scene_desc(&s, racers, 2);
        desc.rails = true;
        sim_game *game = scene_start_with(&s, &desc);
        assert_int_equal(kwit_race_set_detail(game->race, game->karts[0].racer, KWIT_DETAIL_RAILS), KWIT_OK);
        run_until(game, 12.0, 6.0f);
        assert_true(game->karts[0].on_rails);
        assert_int_equal(sim_place(game, 0), on ? 1 : 2);
    }
    scene_close(&s);
}

/* Two racers side by side on their own lanes, with kart 0 a little behind on the inside of the first bend. */
static sim_game *side_by_side(scene *s, const kwit_behaviour *behaviour) {
    sim_racer racers[2] = {{.behaviour = behaviour, .start = sim_start_on(s->track, 230.0f, 1.2f, 25.0f)},
                           {.behaviour = scene_behaviour(s, ONLY("hold_offset: {offset: 0.25}")),
                            .start = sim_start_on(s->track, 231.2f, -1.2f, 25.0f)}};
    return scene_start(s, racers, 2);
}

static void conceding_corners_can_be_switched_off(void **state) {
    (void)state;
    scene s;
    scene_open(&s, OVAL, false);
    double lead[2];
    for (int on = 0; on < 2; on++) {
        sim_game *game = side_by_side(
            &s, switched(&s, RACER NO_PASSING "params: {form_spread: 0, concede_corners: ", on, "}\n"));
        assert_int_equal((run_until(game, 4.0, 0.0f) & KWIT_REFLEX_CONCEDES) != 0, on);
        lead[on] = scene_standing(&s, 1).progress - scene_standing(&s, 0).progress;
    }
    assert_true(lead[1] > lead[0] + 1.0);
    scene_close(&s);
}

static void drive_on(void *concede, kwit_racer racer, int32_t channel, const kwit_decision *decision,
                     kwit_orders *orders) {
    (void)racer, (void)channel, (void)decision;
    orders->concede = *(double *)concede;
}

static void games_manoeuvre_concedes_like_a_built_in_one_unless_it_says_otherwise(void **state) {
    (void)state;
    scene s;
    scene_open(&s, OVAL, false);
    const kwit_behaviour *own = scene_behaviour(&s, ONLY("drive_on: {}") "manoeuvres: {drive_on: {}}\n");
    double orders[][2] = {{NAN, 0.3}, {1.5, 1.5}, {99.0, 2.0}};
    for (size_t i = 0; i < KWIT_COUNT(orders); i++) {
        sim_game *game = side_by_side(&s, own);
        assert_int_equal(kwit_race_set_manoeuvre(game->race, "drive_on", drive_on, &orders[i][0]), KWIT_OK);
        assert_int_equal((run_until(game, 3.0, 0.0f) & KWIT_REFLEX_CONCEDES) != 0, i == 0);
        assert_near(driver_of(game, 0)->intent.concede, orders[i][1], 1e-6);
    }
    scene_close(&s);
}

static void friendly_fire_can_be_allowed(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(400, 10), false);
    for (int on = 0; on < 2; on++) {
        /* First the team-mate is the only target; then it stands between us and a rival. */
        for (int32_t count = 2; count <= 3; count++) {
            sim_racer racers[3] = {
                {.behaviour = switched(&s, RACER NO_PASSING "params: {friendly_fire: ", on, "}\n"),
                 .start = sim_start_on(s.track, 40.0f, 0.0f, 25.0f),
                 .items = {SIM_SHELL},
                 .team = 1},
                {.start = sim_start_on(s.track, 54.0f, 0.0f, 25.0f), .team = 1},
                {.start = sim_start_on(s.track, 58.0f, 0.0f, 25.0f), .team = 2}};
            sim_game *game = scene_start(&s, racers, count);
            run_until(game, 2.5, 25.0f);
            assert_int_equal(game->karts[0].result.items_used, on);
            assert_int_equal(game->karts[1].result.hits_taken, on);
        }
    }
    scene_close(&s);
}

static void last_racer_leaves_the_line_of_an_armed_one_ahead(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(400, 12), false);
    for (int armed = 0; armed < 2; armed++) {
        sim_racer racers[2] = {
            {.behaviour = s.stock, .start = sim_start_on(s.track, 40.0f, 0.0f, 25.0f)},
            {.start = sim_start_on(s.track, 55.0f, 0.0f, 25.0f), .items = {armed ? SIM_SHELL : SIM_NO_ITEM}}};
        sim_game *game = scene_start(&s, racers, 2);
        run_until(game, 4.0, 25.0f);
        assert_int_equal(fabs(game->karts[0].position.y) > 1.0, armed);
    }
    scene_close(&s);
}

static void block_covers_the_side_that_it_is_given_and_weaves_only_when_told(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(400, 12), false);
    for (int weave = 0; weave < 2; weave++) {
        sim_racer racers[2] = {
            {.behaviour =
                 switched(&s,
                          "kartwit: 1\nactions: {only: {for_each: rival_behind, score: 1, do: {block: "
                          "{side: attacker, weave: {max: [",
                          weave, "]}}}}}\n"),
             .start = sim_start_on(s.track, 40.0f, 0.0f, 25.0f)},
            {.start = sim_start_on(s.track, 30.0f, -2.0f, 25.0f)}};
        sim_game *game = scene_start(&s, racers, 2);
        run_until(game, 2.0, 25.0f);
        assert_true(game->karts[0].position.y < -1.5);
        sim_put(game, 1, sim_start_on(s.track, (float)game->karts[1].position.x, 2.0f, 25.0f));
        run_until(game, 5.0, 25.0f);
        assert_true((weave ? 1.0 : -1.0) * game->karts[0].position.y > 1.5);
    }
    scene_close(&s);
}

static void another_channels_detour_does_not_move_a_block_for_good(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(400, 12), false);
    sim_racer racers[2] = {{.behaviour = scene_behaviour(
                                &s, "kartwit: 1\nchannels: {errand: {}}\nactions:\n"
                                    "  hold: {for_each: rival_behind, score: 1, do: {block: {side: left}}}\n"
                                    "  detour: {channel: errand, score: {input: race.seconds, range: [1.1, "
                                    "1]}, do: {follow: {lane: left}}}\n"),
                            .start = sim_start_on(s.track, 40.0f, 0.0f, 25.0f)},
                           {.start = sim_start_on(s.track, 30.0f, 0.5f, 25.0f)}};
    sim_game *game = scene_start(&s, racers, 2);
    run_until(game, 1.0, 25.0f);
    assert_true(game->karts[0].position.y > 2.0);
    run_until(game, 5.0, 25.0f);
    assert_between(game->karts[0].position.y, 0.5, 1.5); /* just inside its attacker */
    scene_close(&s);
}

static void item_can_be_chosen_by_its_name(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(400, 12), false);
    sim_racer racer = {.behaviour = scene_behaviour(&s, ONLY("use_item: {item: homing_shell}")),
                       .start = sim_start_on(s.track, 40.0f, 0.0f, 25.0f),
                       .items = {SIM_SHELL, SIM_HOMING_SHELL}};
    sim_game *game = scene_start(&s, &racer, 1);
    run_until(game, 3.0, 0.0f);
    assert_int_equal(game->karts[0].items[0], SIM_SHELL);
    assert_int_equal(game->karts[0].result.items_used, 1);
    scene_close(&s);
}

static void recovery_uses_the_method_that_it_is_given(void **state) {
    (void)state;
    static const struct {
        const char *file;
        bool follows, shunts;
    } methods[] = {{ONLY("recover: {method: search}"), true, false},
                   {ONLY("recover: {method: shunt}"), false, true},
                   {ONLY("recover: {method: merge}"), false, false}};
    scene s;
    scene_open(&s, STRAIGHT(400, 12), false);
    for (size_t i = 0; i < KWIT_COUNT(methods); i++) {
        sim_racer racer = {.behaviour = scene_behaviour(&s, methods[i].file),
                           .start = sim_start_turned(sim_start_on(s.track, 100.0f, 0.0f, 0.0f), 180.0f)};
        sim_game *game = scene_start(&s, &racer, 1);
        uint32_t stages = 0;
        while (game->clock->time < 3.0 && sim_step(game)) {
            stages |= 1u << driver_of(game, 0)->recovery.stage;
        }
        assert_int_equal(stages >> KWIT_RECOVERY_FOLLOWS & 1, methods[i].follows);
        assert_int_equal(stages >> KWIT_RECOVERY_SHUNTS & 1, methods[i].shunts);
    }
    scene_close(&s);
}

static void slipstream_is_the_games_unless_a_file_says_otherwise(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(400, 12), false);
    sim_racer racers[2] = {{.behaviour = s.stock},
                           {.behaviour = scene_behaviour(&s, RACER "settings: {tow_gain: 0.5}\n")}};
    sim_desc desc = scene_desc(&s, racers, 2);
    desc.race.slipstream_gain = 0.25;
    desc.race.slipstream_lengths = 4.0;
    desc.race.side_lane_cost = 0.125;
    sim_game *game = scene_start_with(&s, &desc);
    sim_step(game);
    for (int32_t i = 0; i < 2; i++) {
        const kwit_settings *settings = &driver_of(game, i)->settings;
        assert_true(settings->tow_gain == (i == 0 ? 0.25f : 0.5f));
        assert_true(settings->tow_lengths == 4.0f && settings->side_lane_cost == 0.125f);
    }
    desc.race.item_slots = KWIT_ITEM_SLOTS + 1;
    kwit_error error;
    assert_null(sim_create(&desc, &error));
    assert_contains(error.message, "item_slots is 5; give 1 to 4");
    scene_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(detours_for_pickups_can_be_switched_off),
        cmocka_unit_test(racer_seeks_items_for_as_many_slots_as_the_game_has),
        cmocka_unit_test(passing_by_reflex_can_be_switched_off),
        cmocka_unit_test(the_same_switch_holds_on_rails),
        cmocka_unit_test(conceding_corners_can_be_switched_off),
        cmocka_unit_test(games_manoeuvre_concedes_like_a_built_in_one_unless_it_says_otherwise),
        cmocka_unit_test(friendly_fire_can_be_allowed),
        cmocka_unit_test(last_racer_leaves_the_line_of_an_armed_one_ahead),
        cmocka_unit_test(block_covers_the_side_that_it_is_given_and_weaves_only_when_told),
        cmocka_unit_test(another_channels_detour_does_not_move_a_block_for_good),
        cmocka_unit_test(item_can_be_chosen_by_its_name),
        cmocka_unit_test(recovery_uses_the_method_that_it_is_given),
        cmocka_unit_test(slipstream_is_the_games_unless_a_file_says_otherwise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
