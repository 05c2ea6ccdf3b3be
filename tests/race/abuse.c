/* What games do to a race by accident, and what a race promises whatever they do. */
#include "base/random.h"
#include "race/stage.h"
#include "support/game.h"

enum {
    KARTS = 4
};

static void check_all_controls(sim_game *game) {
    for (int32_t i = 0; i < game->kart_count; i++) {
        stage_controls(game->race, game->karts[i].racer);
    }
}

/* A game with room in its race for `spare` more racers than it has karts. */
static sim_game *roomy_game(void **state, int32_t spare) {
    sim_racer racers[KARTS];
    sim_desc desc = stage_desc(state, racers, KARTS);
    desc.guests = spare;
    return scene_start(state, &desc);
}

static float wild_number(uint64_t key) {
    static const float numbers[] = {NAN,  INFINITY, -INFINITY, 3e38f, -1e11f,
                                    1e6f, 1e-40f,   0.0f,      -1.0f, 300.0f};
    return numbers[kwit_mix(key) % KWIT_COUNT(numbers)];
}

static kwit_state wild_state(const kwit_track *track, uint64_t tick) {
    kwit_state s = stage_state(track, 900.0f * kwit_draw(1, tick, 0, 0), 0.0f, 15.0f);
    double *doubles[] = {&s.position.x, &s.position.y, &s.position.z, &s.forward.x,
                         &s.forward.z,  &s.velocity.x, &s.velocity.y, &s.velocity.z};
    float *floats[] = {&s.speed_factor, &s.wheel_spin, &s.wheel_lock, &s.drift_seconds};
    for (uint64_t i = 0; i < tick % 3; i++) {
        *doubles[kwit_draw_bits(1, tick, 1, i) % KWIT_COUNT(doubles)] = wild_number(4 * tick + i);
    }
    if (tick % 4 == 0) {
        *floats[tick / 4 % KWIT_COUNT(floats)] = wild_number(4 * tick + 3);
    }
    s.condition = (uint32_t)kwit_draw_bits(1, tick, 2, 0) & (tick % 2 ? 0 : UINT32_MAX);
    s.drift = (int32_t)(tick % 5) - 2;
    s.items[tick % KWIT_ITEM_SLOTS] = (int32_t)(tick % 8) - 1;
    return s;
}

/* One more racer, which the game does not simulate, gets a new wild state on most ticks. */
static sim_game *race_with_a_wild_racer(void **state, uint32_t condition, const kwit_behaviour *behaviour) {
    sim_game *game = roomy_game(state, 1);
    kwit_racer wild = stage_add(game->race, 99, behaviour);
    int refused = 0;
    for (uint64_t tick = 0; !sim_over(game); tick++) {
        kwit_state s = wild_state(game->desc.track, tick % 50 < 30 ? tick : tick / 50);
        s.condition |= condition;
        refused += kwit_race_set_state(game->race, wild, &s) != KWIT_OK;
        assert_ok(kwit_race_set_detail(game->race, wild, (kwit_detail)(tick / 100 % 3)));
        sim_step(game);
        check_all_controls(game);
        stage_controls(game->race, wild);
        kwit_rails_pose pose = kwit_rails_pose_default();
        assert_ok(kwit_race_get_rails_pose(game->race, wild, &pose));
        assert_true(isfinite(pose.position.x + pose.forward.y + pose.velocity.z));
    }
    assert_true(refused > 100);
    assert_int_equal(game->clock->finished, KARTS);
    return game;
}

static void nan_infinities_and_teleports_leave_controls_finite_and_the_others_racing(void **state) {
    sim_game *calm = roomy_game(state, 0);
    sim_run(calm);
    sim_game *games[] = {race_with_a_wild_racer(state, KWIT_GHOST, stage_behaviour(state, EXTENDS)),
                         race_with_a_wild_racer(state, 0, NULL)};
    for (size_t g = 0; g < KWIT_COUNT(games); g++) {
        assert_between(games[g]->clock->time, 0, 1.25 * calm->clock->time);
        for (int i = 0; i < KARTS; i++) {
            assert_int_equal(games[g]->karts[i].result.resets, 0);
        }
    }
}

static void any_dt_up_to_ten_seconds_gives_finite_controls(void **state) {
    static const float steps[] = {0.0f, 1e-9f, 1e-4f, 0.1f, 1.0f, 10.0f, -1.0f, NAN, INFINITY};
    sim_racer racers[KARTS];
    sim_desc desc = stage_desc(state, racers, KARTS);
    desc.director = sim_load_director(*state, "rubber_band.yaml", true);
    racers[1].calibrate = true;
    sim_game *game = scene_start(state, &desc);
    assert_ok(kwit_race_set_detail(game->race, game->karts[0].racer, KWIT_DETAIL_RAILS));
    for (size_t round = 0; round < 4 * KWIT_COUNT(steps); round++) {
        scene_step(game, 1.0);
        float dt = steps[round % KWIT_COUNT(steps)];
        uint64_t before = kwit_race_hash(game->race);
        bool usable = dt > 0.0f && dt <= 10.0f;
        assert_int_equal(kwit_race_update(game->race, dt), usable ? KWIT_OK : KWIT_BAD_ARGUMENT);
        assert_int_equal(kwit_race_hash(game->race) != before, usable);
        check_all_controls(game);
    }
    sim_run(game);
    assert_int_equal(game->clock->finished, KARTS);
}

static void racers_come_and_go_in_mid_race(void **state) {
    enum {
        GUESTS = 3
    };
    sim_game *game = roomy_game(state, GUESTS);
    const kwit_behaviour *behaviours[] = {stage_behaviour(state, EXTENDS),
                                          sim_load_shipped(*state, "bully.yaml"), NULL};
    kwit_racer guests[GUESTS] = {{0}};
    for (uint32_t tick = 0; sim_step(game); tick++) {
        kwit_racer *guest = &guests[kwit_mix(tick) % GUESTS];
        if (kwit_race_remove_racer(game->race, *guest) == KWIT_OK) {
            kwit_state s = kwit_state_default();
            assert_int_equal(kwit_race_set_state(game->race, *guest, &s), KWIT_STALE_HANDLE);
            continue;
        }
        *guest = stage_add(game->race, 1000000 - tick, behaviours[tick % KWIT_COUNT(behaviours)]);
        stage_put(game->race, *guest, game->desc.track, (float)game->karts[0].lap_place + 30.0f, 25.0f);
        stage_controls(game->race, *guest);
        check_all_controls(game);
    }
    assert_int_equal(game->clock->status, KWIT_OK);
    assert_int_equal(game->clock->finished, KARTS);
}

static void reload_on_every_tick_changes_nothing(void **state) {
    sim_game *games[2] = {roomy_game(state, 0), roomy_game(state, 0)};
    const kwit_behaviour *copies[2] = {stage_behaviour(state, EXTENDS), stage_behaviour(state, EXTENDS "\n")};
    for (int tick = 0; sim_step(games[0]); tick++) {
        sim_step(games[1]);
        assert_ok(kwit_race_replace_behaviour(games[1]->race, copies[tick % 2], copies[(tick + 1) % 2]));
        assert_int_equal(games[1]->clock->hash, games[0]->clock->hash);
    }
}

/* A crowd on a straight, with toy physics. Racers join in the order 0, stride, 2 * stride... */
static uint64_t crowd_hash(void **state, uint32_t count, uint32_t stride, kwit_tasks tasks) {
    kwit_race_desc desc = kwit_race_desc_default();
    desc.track = scene_track(state, STRAIGHT(12));
    desc.max_racers = (int32_t)count;
    desc.tasks = tasks;
    kwit_race *race = kwit_race_create(&desc, NULL, NULL);
    assert_ok(kwit_race_set_director(race, sim_load_director(*state, "rubber_band.yaml", true)));
    struct {
        kwit_racer racer;
        kwit_state state;
    } *cars = calloc(count, sizeof *cars);
    for (uint32_t n = 0; n < count; n++) {
        uint32_t id = n * stride % count;
        cars[id].racer = stage_add(race, id, sim_load_shipped(*state, id % 3 ? "racer.yaml" : "easy.yaml"));
        /* In pairs that start in one spot, so that every tie has to be settled. */
        cars[id].state =
            stage_state(desc.track, 1.5f * (float)(id - id % 2), 0.0f, id % 16 < 2 ? 0.0f : 15.0f);
        cars[id].state.forward.x = id % 50 == 7 ? -1.0 : 1.0;
    }
    for (int tick = 0; tick < 90; tick++) {
        for (uint32_t n = 0; n < count; n++) {
            assert_ok(
                kwit_race_set_state(race, cars[n * stride % count].racer, &cars[n * stride % count].state));
        }
        stage_run(race, TICK);
        for (uint32_t id = 0; id < count; id++) {
            kwit_controls pad = stage_controls(race, cars[id].racer);
            kwit_state *s = &cars[id].state;
            s->velocity.x = fmax(s->velocity.x + (8.0 * pad.throttle - 15.0 * pad.brake) * TICK, 0.0);
            s->velocity.y = -2.0 * pad.steer;
            s->position.x += s->velocity.x * TICK;
            s->position.y += s->velocity.y * TICK;
        }
    }
    uint64_t hash = kwit_race_hash(race);
    free(cars);
    kwit_race_destroy(race);
    return hash;
}

static void run_backwards(void *user, void (*job)(void *context, uint32_t index), void *context,
                          uint32_t count) {
    *(uint32_t *)user += count;
    while (count-- > 0) {
        job(context, count);
    }
}

static void order_of_joining_and_of_jobs_changes_nothing(void **state) {
    uint32_t jobs = 0;
    uint64_t plain = crowd_hash(state, 600, 1, (kwit_tasks){0});
    assert_int_equal(crowd_hash(state, 600, 599, (kwit_tasks){0}), plain);
    assert_int_equal(crowd_hash(state, 600, 77, (kwit_tasks){run_backwards, &jobs}), plain);
    assert_true(jobs > 90);
}

static void whole_race_allocates_nothing_after_the_start(void **state) {
    static test_game memory;
    sim_racer racers[8];
    sim_desc desc = stage_desc(state, racers, 8);
    desc.host = test_game_host(&memory);
    desc.director = sim_load_director(*state, "rubber_band.yaml", true);
    desc.rails = true;
    racers[1].calibrate = true;
    racers[7].start = sim_start_turned(sim_start_on(desc.track, 30.0f, 4.0f, 0.0f), 130.0f);
    sim_game *game = scene_start(state, &desc);
    kwit_viewer viewer = kwit_viewer_default();
    viewer.reduced_distance = 120.0f;
    int64_t allocations = memory.allocations;
    assert_ok(kwit_race_set_viewers(game->race, &viewer, 1));
    sim_run(game);
    assert_int_equal(game->clock->finished, 8);
    assert_int_equal(memory.allocations, allocations);
}

static size_t bytes_for(void **state, int32_t count) {
    test_game memory = {0};
    kwit_host host = test_game_host(&memory);
    kwit_race *race = stage_race(scene_track(state, CIRCUIT), count, &host);
    for (int32_t i = 0; i < count; i++) {
        stage_add(race, (uint32_t)i, stage_behaviour(state, EXTENDS));
    }
    size_t bytes = memory.bytes;
    kwit_race_destroy(race);
    return bytes;
}

static void each_added_racer_takes_at_most_six_kilobytes(void **state) {
    size_t few = bytes_for(state, 16);
    for (int32_t count = 1000; count < 1400; count += 130) {
        assert_between((double)(bytes_for(state, count) - few) / (count - 16), 1000, 6144);
    }
}

static void ignore(void *user, const kwit_event *event) {
    (void)user, (void)event;
}

static void failed_allocation_in_mid_race_leaves_the_race_as_it_was(void **state) {
    const kwit_track *track = scene_track(state, STRAIGHT(10));
    test_game memory = {0};
    kwit_host host = test_game_host(&memory);
    kwit_race *race = stage_race(track, 2, &host);
    kwit_racer first = stage_add(race, 0, stage_behaviour(state, EXTENDS)), second;
    stage_put(race, first, track, 10.0f, 10.0f);
    kwit_racer_desc desc = kwit_racer_desc_default();
    desc.behaviour = sim_load_shipped(*state, "easy.yaml");
    for (int call = 0; call < 4; call++) {
        kwit_status status = KWIT_OUT_OF_MEMORY;
        int tries = 0;
        while (status == KWIT_OUT_OF_MEMORY) {
            stage_run(race, TICK);
            uint64_t hash = kwit_race_hash(race);
            memory.failing = memory.allocations + ++tries;
            status = call == 0   ? kwit_race_add_racer(race, &desc, &second)
                     : call == 1 ? kwit_race_set_behaviour(race, first, sim_load_shipped(*state, "hard.yaml"))
                     : call == 2 ? kwit_race_listen(race, ignore, NULL, NULL)
                                 : kwit_race_set_manoeuvre(race, "wave", NULL, NULL);
            assert_true(status == KWIT_OK || kwit_race_hash(race) == hash);
        }
        assert_true(status == KWIT_OK && (tries > 1 || call == 3));
    }
    kwit_race_destroy(race);
    assert_int_equal(memory.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(nan_infinities_and_teleports_leave_controls_finite_and_the_others_racing),
        SCENE_TEST(any_dt_up_to_ten_seconds_gives_finite_controls),
        SCENE_TEST(racers_come_and_go_in_mid_race),
        SCENE_TEST(reload_on_every_tick_changes_nothing),
        SCENE_TEST(order_of_joining_and_of_jobs_changes_nothing),
        SCENE_TEST(whole_race_allocates_nothing_after_the_start),
        SCENE_TEST(each_added_racer_takes_at_most_six_kilobytes),
        SCENE_TEST(failed_allocation_in_mid_race_leaves_the_race_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
