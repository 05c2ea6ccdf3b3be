#include "race/stage.h"

static kwit_rails_pose pose_of(kwit_race *race, kwit_racer racer) {
    kwit_rails_pose pose = kwit_rails_pose_default();
    assert_ok(kwit_race_get_rails_pose(race, racer, &pose));
    return pose;
}

static kwit_viewer viewer_at(double x) {
    kwit_viewer viewer = kwit_viewer_default();
    viewer.position.x = x;
    viewer.full_distance = 50.0f;
    viewer.reduced_distance = 200.0f;
    return viewer;
}

/* Of a racer at x = 500, a few ticks after the viewers have changed. */
static kwit_detail detail_seen_by(kwit_race *race, kwit_racer racer, const kwit_viewer *viewers,
                                  int32_t count) {
    assert_ok(kwit_race_set_viewers(race, viewers, count));
    stage_run(race, 2 * TICK);
    return pose_of(race, racer).detail;
}

static kwit_race *lone_racer(void **state, kwit_racer *racer) {
    const kwit_track *track = scene_track(state, STRAIGHT(10));
    kwit_race *race = stage_race(track, 1, NULL);
    *racer = stage_add(race, 0, stage_behaviour(state, EXTENDS));
    stage_put(race, *racer, track, 500.0f, 15.0f);
    return race;
}

static void detail_goes_by_distance_with_hysteresis(void **state) {
    static const struct {
        double away;
        kwit_detail detail;
    } steps[] = {{10, KWIT_DETAIL_FULL},    {59, KWIT_DETAIL_FULL},     {61, KWIT_DETAIL_REDUCED},
                 {51, KWIT_DETAIL_REDUCED}, {239, KWIT_DETAIL_REDUCED}, {241, KWIT_DETAIL_RAILS},
                 {201, KWIT_DETAIL_RAILS},  {199, KWIT_DETAIL_REDUCED}, {49, KWIT_DETAIL_FULL},
                 {-300, KWIT_DETAIL_RAILS}, {0, KWIT_DETAIL_FULL}};
    kwit_racer racer;
    kwit_race *race = lone_racer(state, &racer);
    for (size_t i = 0; i < KWIT_COUNT(steps); i++) {
        kwit_viewer viewer = viewer_at(500.0 - steps[i].away);
        assert_int_equal(detail_seen_by(race, racer, &viewer, 1), steps[i].detail);
    }
    kwit_race_destroy(race);
}

static void unseen_racers_get_less_and_the_best_viewer_counts(void **state) {
    kwit_racer racer;
    kwit_race *race = lone_racer(state, &racer);
    kwit_viewer viewers[2] = {viewer_at(460.0), viewer_at(0.0)};
    viewers[0].field_of_view = 90.0f;
    viewers[0].forward = (kwit_vec3){1.0, 0.9, 0.0};
    assert_int_equal(detail_seen_by(race, racer, viewers, 2), KWIT_DETAIL_FULL);
    viewers[0].forward.y = 1.1;
    assert_int_equal(detail_seen_by(race, racer, viewers, 2), KWIT_DETAIL_REDUCED);
    assert_int_equal(detail_seen_by(race, racer, &viewers[1], 1), KWIT_DETAIL_RAILS);
    assert_int_equal(detail_seen_by(race, racer, NULL, 0), KWIT_DETAIL_FULL);

    kwit_state hidden = stage_state(scene_track(state, STRAIGHT(10)), 500.0f, 0.0f, 15.0f);
    hidden.condition = KWIT_HIDDEN;
    assert_ok(kwit_race_set_state(race, racer, &hidden));
    viewers[0] = viewer_at(460.0);
    assert_int_equal(detail_seen_by(race, racer, viewers, 1), KWIT_DETAIL_REDUCED);
    viewers[1].position.y = NAN;
    assert_int_equal(kwit_race_set_viewers(race, viewers, 2), KWIT_BAD_ARGUMENT);
    assert_contains(kwit_race_error(race)->message, "viewer 1");
    kwit_race_destroy(race);
}

static void game_can_fix_the_level_but_not_for_a_player_or_a_racer_in_trouble(void **state) {
    kwit_racer racer;
    kwit_race *race = lone_racer(state, &racer);
    stage_run(race, TICK);
    assert_ok(kwit_race_set_detail(race, racer, KWIT_DETAIL_RAILS));
    stage_run(race, TICK);
    kwit_event event = kwit_event_default();
    assert_true(kwit_race_poll(race, &event) && event.kind == KWIT_EVENT_DETAIL);
    assert_near(pose_of(race, racer).position.x, 500.25, 0.01);
    kwit_state spun = stage_state(scene_track(state, STRAIGHT(10)), 500.0f, 0.0f, 0.0f);
    spun.forward.x = -1.0;
    assert_ok(kwit_race_set_state(race, racer, &spun));
    assert_int_equal(detail_seen_by(race, racer, NULL, 0), KWIT_DETAIL_REDUCED);
    assert_ok(kwit_race_set_behaviour(race, racer, NULL));
    assert_int_equal(detail_seen_by(race, racer, NULL, 0), KWIT_DETAIL_FULL);
    kwit_race_destroy(race);
}

static float count_decision(void *user, uint32_t id, void *object, uint32_t target) {
    (void)id, (void)object, (void)target;
    ++*(int *)user;
    return 0.0f;
}

static void racers_decide_at_their_levels_rate_and_take_turns(void **state) {
    enum {
        COUNT = 480
    };
    const kwit_track *track = scene_track(state, STRAIGHT(10));
    const kwit_behaviour *behaviour =
        stage_behaviour(state, "kartwit: 1\ninputs: {x: flag}\nactions: {a: {score: {input: x}}}\n");
    kwit_race *race = stage_race(track, COUNT, NULL);
    kwit_racer racers[COUNT];
    int decisions = 0;
    kwit_binding binding = kwit_binding_default();
    binding.compute = count_decision;
    binding.user = &decisions;
    assert_ok(kwit_race_bind(race, kwit_race_input(race, "x"), &binding));
    for (uint32_t i = 0; i < COUNT; i++) {
        racers[i] = stage_add(race, i, behaviour);
        stage_put(race, racers[i], track, 3.0f * (float)i, 10.0f);
    }
    stage_run(race, TICK);
    const int rates[] = {15, 4};
    for (int level = 0; level < 2; level++) {
        for (int i = 0; i < COUNT; i++) {
            assert_ok(kwit_race_set_detail(race, racers[i], (kwit_detail)level));
        }
        decisions = 0;
        for (int tick = 0; tick < 60; tick++) {
            int before = decisions;
            stage_run(race, TICK);
            assert_between(decisions - before, 0, 2.0 * COUNT * rates[level] / 60);
        }
        assert_near(decisions, COUNT * rates[level], 16);
    }
    kwit_race_destroy(race);
}

static sim_game *rails_game(void **state, const char *track, int32_t count) {
    static sim_racer racers[16];
    sim_desc desc = stage_desc(state, racers, count);
    char path[1024];
    kwit_format(path, sizeof path, "%s/examples/tracks/%s.yaml", KWIT_SOURCE_DIR, track);
    desc.track = sim_load_track(*state, path, false);
    for (int32_t i = 0; i < count; i++) {
        racers[i].line = sim_make_line(*state, desc.track, sim_load_vehicle(*state, NULL), NULL);
    }
    desc.rails = true;
    desc.boxes = false;
    desc.race.laps = 2;
    return scene_start(state, &desc);
}

static void laps_take_about_as_long_at_every_level(void **state) {
    double times[3];
    for (int level = 0; level < 3; level++) {
        sim_game *game = rails_game(state, "orchard", 1);
        assert_ok(kwit_race_set_detail(game->race, game->karts[0].racer, (kwit_detail)level));
        sim_run(game);
        scene_step(game, 0.1);
        kwit_standing standing = kwit_standing_default();
        assert_ok(kwit_race_get_standing(game->race, game->karts[0].racer, &standing));
        assert_true(standing.finished && game->karts[0].result.finished);
        assert_near(standing.time, game->karts[0].result.time, 0.05);
        assert_int_equal(game->karts[0].on_rails, level == KWIT_DETAIL_RAILS);
        assert_near(game->karts[0].result.off_track, 0, 0.1);
        times[level] = standing.time;
    }
    assert_near(times[1] / times[0], 1, 0.04);
    assert_near(times[2] / times[0], 1, 0.08);
}

/* The tyres can change a kart's velocity by about 0.3 m/s in a tick. */
static void levels_are_swapped_without_a_jolt(void **state) {
    const char *const tracks[] = {"docks", "orchard", "pass", "quarry"};
    for (size_t t = 0; t < KWIT_COUNT(tracks); t++) {
        sim_game *game = rails_game(state, tracks[t], 1);
        const sim_kart *kart = &game->karts[0];
        int swaps = 0;
        for (int tick = 0; !sim_over(game); tick++) {
            assert_ok(kwit_race_set_detail(game->race, kart->racer, (kwit_detail)(tick / 83 % 2 * 2)));
            sim_kart was = *kart;
            sim_step(game);
            if (kart->on_rails == was.on_rails) {
                continue;
            }
            swaps++;
            assert_near(kart->position.x, was.position.x + was.velocity.x * TICK, 0.05);
            assert_near(kart->position.y, was.position.y + was.velocity.y * TICK, 0.05);
            assert_between(v3_length(v3_sub(kart->velocity, was.velocity)), 0, 1.0);
            assert_between(v3_length(v3_sub(kart->forward, was.forward)), 0, 0.06);
        }
        assert_true(swaps > 40 && kart->result.finished);
        assert_int_equal(kart->result.resets, 0);
        assert_between(kart->result.off_track, 0, 0.05 * kart->result.time);
    }
}

static void racer_put_on_rails_in_a_branch_rejoins_the_main_road(void **state) {
    sim_game *game = rails_game(state, "docks", 1);
    const sim_kart *kart = &game->karts[0];
    while (kart->ground.location.ribbon == 0) {
        assert_true(sim_step(game));
    }
    assert_ok(kwit_race_set_detail(game->race, kart->racer, KWIT_DETAIL_RAILS));
    scene_step(game, 0.5);
    assert_true(kart->on_rails && kart->ground.location.ribbon != 0);
    sim_run(game);
    assert_true(kart->on_rails && kart->result.finished);
    assert_near(kart->result.off_track, 0, 0);
}

static void racers_on_rails_go_round_slower_ones_and_finish_a_stage(void **state) {
    const kwit_track *track = scene_track(state, STRAIGHT(10));
    sim_racer racers[2] = {
        {.behaviour = stage_behaviour(state, EXTENDS), .start = sim_start_on(track, 10, 0, 15)},
        {.behaviour = stage_behaviour(state, EXTENDS "params: {pace: 0.5}\n"),
         .start = sim_start_on(track, 120, 0, 10)}};
    sim_desc desc = sim_desc_default(track, racers, 2);
    desc.rails = true;
    desc.countdown = 0.0f;
    sim_game *game = scene_start(state, &desc);
    const sim_kart *karts = game->karts;
    assert_ok(kwit_race_set_detail(game->race, karts[0].racer, KWIT_DETAIL_RAILS));
    assert_ok(kwit_race_set_detail(game->race, karts[1].racer, KWIT_DETAIL_RAILS));
    while (sim_step(game)) {
        bool overlap = fabs(karts[0].position.x - karts[1].position.x) < karts[0].vehicle.length &&
                       fabs(karts[0].position.y - karts[1].position.y) < karts[0].vehicle.width;
        assert_false(overlap && !karts[0].result.finished);
    }
    assert_true(karts[1].on_rails && karts[1].result.finished);
    assert_near(karts[0].result.time, 1490.0 / karts[0].vehicle.top_speed, 6.0);
}

static void racer_on_rails_waits_at_a_shut_gate(void **state) {
    const kwit_track *track = scene_track(state, STRAIGHT(10) "gates: [{from: 2}]\n");
    sim_racer racer = {.behaviour = stage_behaviour(state, EXTENDS), .start = sim_start_on(track, 10, 0, 15)};
    sim_desc desc = sim_desc_default(track, &racer, 1);
    desc.rails = true;
    desc.countdown = 0.0f;
    sim_game *game = scene_start(state, &desc);
    assert_ok(kwit_race_set_detail(game->race, game->karts[0].racer, KWIT_DETAIL_RAILS));
    sim_set_gate(game, 0, false);
    scene_step(game, 20.0);
    assert_between(game->karts[0].position.x, 190, 199.5);
    sim_set_gate(game, 0, true);
    scene_step(game, 4.0);
    assert_true(game->karts[0].on_rails && game->karts[0].position.x > 210);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(detail_goes_by_distance_with_hysteresis),
        SCENE_TEST(unseen_racers_get_less_and_the_best_viewer_counts),
        SCENE_TEST(game_can_fix_the_level_but_not_for_a_player_or_a_racer_in_trouble),
        SCENE_TEST(racers_decide_at_their_levels_rate_and_take_turns),
        SCENE_TEST(laps_take_about_as_long_at_every_level),
        SCENE_TEST(levels_are_swapped_without_a_jolt),
        SCENE_TEST(racer_put_on_rails_in_a_branch_rejoins_the_main_road),
        SCENE_TEST(racers_on_rails_go_round_slower_ones_and_finish_a_stage),
        SCENE_TEST(racer_on_rails_waits_at_a_shut_gate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
