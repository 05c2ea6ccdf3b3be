/* Racing among others: parked racers, blocks, running side by side, lapping and form. */
#include "drive/scene.h"

#define ONLY(manoeuvre) "kartwit: 1\nactions: {go: {score: 1, do: {" manoeuvre "}}}\n"

static double lead_of(const sim_game *game, int32_t kart, int32_t over) {
    return game->karts[kart].progress - game->karts[over].progress;
}

static void parked_racer_is_missed_wherever_it_stands(void **state) {
    (void)state;
    scene s;
    scene_open(&s, OVAL, false);
    const kwit_behaviour *parked = scene_behaviour(&s, ONLY("hold_speed: {speed: 0}"));
    const char *const files[] = {"racer.yaml", "hard.yaml", "expert.yaml"};
    for (size_t file = 0; file < KWIT_COUNT(files); file++) {
        for (int place = -12; place <= 12; place++) {
            sim_racer racers[2] = {
                {.behaviour = sim_load_shipped(&s.assets, files[file]),
                 .start = sim_start_on(s.track, 100.0f, 0.0f, 25.0f)},
                {.behaviour = parked, .start = sim_start_on(s.track, 220.0f, 0.35f * (float)place, 0.0f)}};
            sim_game *game = scene_start(&s, racers, 2);
            sim_run_for(game, 6.0); /* 150 m at the top speed, so it cannot have lost more than a second */
            assert_int_equal(game->karts[0].result.contacts, 0);
            assert_true(lead_of(game, 0, 1) > 5.0);
        }
    }
    scene_close(&s);
}

/* Seconds for which a stock racer stays behind one at 97% pace, in at most three laps. */
static double seconds_behind(scene *s, const char *personality) {
    sim_param slower = {"pace", 0.97f};
    sim_racer racers[2] = {
        {.behaviour = sim_load_shipped(&s->assets, personality), .params = &slower, .param_count = 1},
        {.behaviour = s->stock}};
    sim_game *game = scene_start(s, racers, 2);
    while (lead_of(game, 1, 0) < 3.0 && sim_step(game)) {
        assert_int_equal(game->karts[1].result.contacts, 0);
    }
    return game->clock->time;
}

static void blocker_holds_a_quicker_racer_up_for_longer_than_one_that_does_not_defend(void **state) {
    (void)state;
    const char *const oval = OVAL;
    const char *const tracks[] = {"docks.yaml", "orchard.yaml", "pass.yaml", "quarry.yaml", oval};
    double open_door = 0.0, shut_door = 0.0;
    for (size_t t = 0; t < KWIT_COUNT(tracks); t++) {
        scene s;
        scene_open(&s, tracks[t], false);
        open_door += seconds_behind(&s, "cautious.yaml");
        assert_true(lead_of(s.game, 1, 0) >= 3.0);
        shut_door += seconds_behind(&s, "blocker.yaml");
        scene_close(&s);
    }
    assert_true(shut_door > 1.3 * open_door);
}

static void two_racers_hold_their_sides_through_a_hairpin(void **state) {
    (void)state;
    scene s;
    scene_open(&s, OVAL, false);
    const kwit_behaviour *stubborn = scene_behaviour(&s, ONLY("follow: {concede: 2}"));
    sim_racer racers[2] = {{.behaviour = stubborn, .start = sim_start_on(s.track, 230.0f, -1.0f, 25.0f)},
                           {.behaviour = stubborn, .start = sim_start_on(s.track, 230.0f, -3.0f, 25.0f)}};
    sim_game *game = scene_start(&s, racers, 2);
    bool level_in_the_bend = false;
    while (game->karts[0].progress < 380.0) {
        sim_step(game);
        if (fabs(lead_of(game, 0, 1)) < game->length) {
            assert_true(game->karts[0].ground.location.offset > game->karts[1].ground.location.offset);
            level_in_the_bend = level_in_the_bend || game->karts[0].position.x > 305.0;
        }
    }
    assert_true(level_in_the_bend);
    for (int kart = 0; kart < 2; kart++) {
        assert_int_equal(game->karts[kart].result.contacts, 0);
        assert_true(game->karts[kart].result.off_track == 0.0);
    }
    scene_close(&s);
}

static void racer_that_only_follows_is_not_blocked(void **state) {
    (void)state;
    scene s;
    scene_open(&s, OVAL, false);
    sim_racer racers[2] = {
        {.behaviour = scene_behaviour(&s, RACER "params: {fight_from: 100, hold_off: 1}\n")},
        {.behaviour = scene_behaviour(&s, ONLY("follow: {}"))}};
    sim_game *game = scene_start(&s, racers, 2);
    sim_run_for(game, 30.0);
    assert_between(lead_of(game, 0, 1), 0.0, 15.0);
    assert_true(scene_seconds(&s, 0, "defend") == 0.0);
    scene_close(&s);
}

static void lapped_racer_makes_way_and_one_on_the_same_lap_does_not(void **state) {
    (void)state;
    scene s;
    scene_open(&s, OVAL, false);
    sim_racer racers[2] = {{.behaviour = s.stock},
                           {.behaviour = scene_behaviour(&s, RACER "params: {pace: 0.6}\n")}};
    sim_game *game = scene_start(&s, racers, 2);
    while (lead_of(game, 0, 1) < 0.8 * game->track.length) {
        assert_true(sim_step(game));
    }
    assert_true(scene_seconds(&s, 1, "yield_when_lapped") == 0.0);
    while (lead_of(game, 0, 1) < game->track.length + 10.0) {
        assert_true(sim_step(game));
    }
    assert_true(scene_seconds(&s, 1, "yield_when_lapped") > 0.5);
    assert_true(scene_seconds(&s, 1, "defend") + scene_seconds(&s, 0, "yield_when_lapped") == 0.0);
    assert_int_equal(game->karts[0].result.contacts, 0);
    scene_close(&s);
}

/* These tracks have a shortcut behind a timed gate, with bends on the way to it. A short wait may pay; a
 * whole shut spell of 6 s does not. */
static void shortcut_is_not_taken_if_its_gate_will_just_have_shut(void **state) {
    (void)state;
    const char *const names[] = {"generated:13+all", "generated:16+all", "generated:17+all"};
    for (size_t t = 0; t < KWIT_COUNT(names); t++) {
        scene s;
        scene_open(&s, OVAL, false);
        s.track = sim_load_named_track(&s.assets, names[t], false);
        sim_racer racers[2] = {{.behaviour = s.stock}, {.behaviour = s.stock}};
        sim_desc desc = scene_desc(&s, racers, 2);
        desc.countdown = 1.0f;
        sim_game *game = scene_start_with(&s, &desc);
        double moved_at[2] = {0};
        while (sim_step(game)) {
            for (int kart = 0; kart < 2; kart++) {
                if (sim_speed(&game->karts[kart]) > 4.0f) {
                    moved_at[kart] = game->clock->time;
                }
                assert_true(game->clock->time - moved_at[kart] < 3.0);
            }
        }
        assert_true(scene_seconds(&s, 0, "take_shortcut") + scene_seconds(&s, 1, "take_shortcut") > 0.0);
        scene_close(&s);
    }
}

/* The lead of a racer that is beside a leader on the inside, half a length down, after the hairpin's braking.
 */
static double lead_at_the_hairpin(scene *s, const char *attacker) {
    sim_racer racers[2] = {
        {.behaviour = scene_behaviour(s, attacker), .start = sim_start_on(s->track, 259.0f, 0.0f, 24.0f)},
        {.behaviour = scene_behaviour(s, ONLY("follow: {pace: 0.96, concede: 2}")),
         .start = sim_start_on(s->track, 260.0f, -2.5f, 24.0f)}};
    sim_game *game = scene_start(s, racers, 2);
    while (game->karts[1].progress < 325.0) {
        sim_step(game);
    }
    assert_int_equal(game->karts[0].result.contacts, 0);
    return lead_of(game, 0, 1);
}

#define DIVER                                                                                                \
    "kartwit: 1\nactions:\n  go: {score: 0.1, do: {follow: {pace: 0.96}}}\n"                                 \
    "  dive: {for_each: rival_ahead, score: 1, do: {pass: {side: inside, pace: 0.96, concede: 0.1}}}\n"

static void pass_on_the_inside_drops_back_only_if_it_expects_no_room(void **state) {
    (void)state;
    scene s;
    scene_open(&s, OVAL, false);
    double trusting = lead_at_the_hairpin(&s, DIVER);
    double wary = lead_at_the_hairpin(&s, DIVER "settings: {expects_room: 0}\n");
    assert_true(trusting > -s.game->length);
    assert_true(wary < trusting - 0.5 * s.game->length);
    scene_close(&s);
}

/* The time of a stock racer that is alone, or has a rival half a lap away. */
static double race_time(scene *s, int32_t racer_count, uint64_t seed) {
    sim_racer racers[2] = {{.behaviour = s->stock},
                           {.behaviour = s->stock, .start = sim_start_on(s->track, 300.0f, 0.0f, 0.0f)}};
    sim_desc desc = scene_desc(s, racers, racer_count);
    desc.race.seed = seed;
    sim_run(scene_start_with(s, &desc));
    return s->game->karts[0].result.time;
}

static void form_differs_by_the_seed_within_its_spread_and_only_in_company(void **state) {
    (void)state;
    scene s;
    scene_open(&s, OVAL, false);
    double alone = race_time(&s, 1, 1);
    assert_true(race_time(&s, 1, 2) == alone);
    double best = INFINITY, worst = 0.0;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        double time = race_time(&s, 2, seed);
        best = fmin(best, time);
        worst = fmax(worst, time);
    }
    assert_true(best > 0.997 * alone && worst < alone / 0.97 && worst - best > 0.002 * alone);
    scene_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parked_racer_is_missed_wherever_it_stands),
        cmocka_unit_test(blocker_holds_a_quicker_racer_up_for_longer_than_one_that_does_not_defend),
        cmocka_unit_test(two_racers_hold_their_sides_through_a_hairpin),
        cmocka_unit_test(racer_that_only_follows_is_not_blocked),
        cmocka_unit_test(lapped_racer_makes_way_and_one_on_the_same_lap_does_not),
        cmocka_unit_test(shortcut_is_not_taken_if_its_gate_will_just_have_shut),
        cmocka_unit_test(pass_on_the_inside_drops_back_only_if_it_expects_no_room),
        cmocka_unit_test(form_differs_by_the_seed_within_its_spread_and_only_in_company),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
