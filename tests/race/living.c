/* A race in a game: events, scores, forced actions, reloads, and the game's own words. */
#include "race/stage.h"
#include "support/game.h"

#include <stddef.h>

#define OWN_WORDS                                                                                            \
    "kartwit: 1\n"                                                                                           \
    "inputs: {fuel: {range: [0, 100]}, rival.damage: {range: [0, 1]}, pit.queue: {range: [0, 10]},\n"        \
    "         weather: {categories: [dry, wet]}}\n"                                                          \
    "targets: {pit: {most: 3}}\n"                                                                            \
    "manoeuvres: {limp: {arguments: {speed: 5}}, horn: {}}\n"                                                \
    "select: {fallback: cruise}\n"                                                                           \
    "channels: {noise: {}}\n"                                                                                \
    "actions:\n"                                                                                             \
    "  cruise: {score: 0.1, do: {follow: {pace: 0.9}}}\n"                                                    \
    "  save_fuel: {score: {input: fuel, range: [50, 0]}, cooldown: 5, do: {limp: {speed: 7}}}\n"             \
    "  hunt: {for_each: rival, score: {input: rival.damage}, do: {follow: {}}}\n"                            \
    "  stop: {for_each: pit, score: {input: pit.queue, range: [10, 0]}, do: {follow: {}}}\n"                 \
    "  honk: {channel: noise, score: {input: weather, is: wet}, do: {horn: {}}}\n"

enum {
    RACERS = 3,
    MOST_HEARD = 4096,
};

/* Three racers 15 m apart on a straight, with the ids 10, 11 and 12. The last is a player. */
typedef struct trio {
    kwit_race *race;
    kwit_racer racers[RACERS];
    const kwit_behaviour *behaviour;
} trio;

static trio start_trio(void **state, const char *text, const kwit_host *host) {
    const kwit_track *track = scene_track(state, STRAIGHT(10));
    trio t = {.race = stage_race(track, RACERS, host), .behaviour = stage_behaviour(state, text)};
    for (uint32_t i = 0; i < RACERS; i++) {
        t.racers[i] = stage_add(t.race, 10 + i, i < 2 ? t.behaviour : NULL);
        stage_put(t.race, t.racers[i], track, 100.0f + 15.0f * (float)i, 15.0f);
    }
    return t;
}

static kwit_decision decision_of(const trio *t, int racer) {
    kwit_decision decision = kwit_decision_default();
    assert_ok(kwit_race_get_decision(t->race, t->racers[racer], 0, &decision));
    return decision;
}

typedef struct ear {
    int count;
    kwit_event events[MOST_HEARD];
} ear;

static void note(void *user, const kwit_event *event) {
    ear *e = user;
    assert_true(e->count < MOST_HEARD);
    e->events[e->count++] = *event;
}

static void events_tell_each_lap_finish_and_winner_once(void **state) {
    static ear heard;
    sim_racer racers[RACERS];
    sim_desc desc = stage_desc(state, racers, RACERS);
    desc.race.laps = 2;
    sim_game *game = scene_start(state, &desc);
    assert_ok(kwit_race_listen(game->race, note, &heard, NULL));
    int32_t winners[RACERS] = {-1, -1, -1}, laps[RACERS] = {0}, finishes[RACERS] = {0};
    int polled = 0;
    for (int after = 0; after < 5; after += !sim_step(game)) {
        uint32_t last_id = 0;
        for (kwit_event event = kwit_event_default(); kwit_race_poll(game->race, &event);
             last_id = event.id) {
            assert_memory_equal(&event, &heard.events[polled++], sizeof event);
            assert_true(event.id >= last_id);
            if (event.kind == KWIT_EVENT_WINNER && event.channel == 0) {
                assert_int_equal(event.previous_action, winners[event.id]);
                winners[event.id] = event.action;
            } else if (event.kind == KWIT_EVENT_LAP) {
                assert_int_equal(event.laps, ++laps[event.id]);
            } else if (event.kind == KWIT_EVENT_FINISH) {
                assert_int_equal(event.place, sim_place(game, (int32_t)event.id));
                finishes[event.id]++;
            }
        }
        assert_int_equal(polled, heard.count);
        for (int i = 0; i < RACERS; i++) {
            kwit_decision decision = kwit_decision_default();
            assert_ok(kwit_race_get_decision(game->race, game->karts[i].racer, 0, &decision));
            assert_int_equal(decision.action, winners[i]);
        }
    }
    for (int i = 0; i < RACERS; i++) {
        assert_int_equal(laps[i], 2);
        assert_int_equal(finishes[i], 1);
    }
}

static void pinned_racer_asks_for_a_warp_in_one_event(void **state) {
    static ear heard;
    trio t = start_trio(state, EXTENDS, NULL);
    assert_ok(kwit_race_listen(t.race, note, &heard, NULL));
    stage_run(t.race, 25.0f);
    int warps = 0;
    for (int i = 0; i < heard.count; i++) {
        warps += heard.events[i].kind == KWIT_EVENT_WARP && heard.events[i].id == 10;
    }
    assert_true(stage_controls(t.race, t.racers[0]).warp);
    assert_int_equal(warps, 1);
    kwit_race_destroy(t.race);
}

typedef struct meddler {
    trio *t;
    kwit_race_listener itself, other;
    int calls;
} meddler;

static void meddle(void *user, const kwit_event *event) {
    meddler *m = user;
    m->calls++;
    assert_int_equal(kwit_race_update(m->t->race, TICK), KWIT_BAD_ARGUMENT);
    assert_ok(kwit_race_unlisten(m->t->race, m->itself));
    assert_ok(kwit_race_unlisten(m->t->race, m->other));
    assert_ok(kwit_race_remove_racer(m->t->race, event->racer));
}

static void listener_may_remove_itself_another_and_a_racer(void **state) {
    static ear removed, kept;
    trio t = start_trio(state, OWN_WORDS, NULL);
    meddler m = {.t = &t};
    assert_ok(kwit_race_listen(t.race, meddle, &m, &m.itself));
    assert_ok(kwit_race_listen(t.race, note, &removed, &m.other));
    assert_ok(kwit_race_listen(t.race, note, &kept, NULL));
    stage_run(t.race, 0.5f);
    assert_int_equal(m.calls, 1);
    assert_int_equal(removed.count, 0);
    assert_int_equal(kept.count, 2);
    assert_int_equal(kept.events[1].id, 11);
    assert_int_equal(kwit_race_unlisten(t.race, m.itself), KWIT_STALE_HANDLE);
    kwit_race_destroy(t.race);
}

static void scores_come_sorted_with_their_targets(void **state) {
    trio t = start_trio(state, OWN_WORDS, NULL);
    int32_t damage = kwit_race_input(t.race, "rival.damage");
    assert_ok(kwit_race_set_input(t.race, t.racers[0], kwit_race_input(t.race, "fuel"), 25.0f));
    assert_ok(kwit_race_set_input(t.race, t.racers[1], damage, 0.3f));
    assert_ok(kwit_race_set_input(t.race, t.racers[2], damage, 0.9f));
    stage_run(t.race, TICK);
    kwit_score scores[3];
    int32_t count = 0;
    assert_ok(kwit_race_get_scores(t.race, t.racers[0], 0, scores, 3, &count));
    assert_int_equal(count, 4);
    assert_true(scores[0].target == 12 && scores[1].target == KWIT_NO_TARGET && scores[2].target == 11);
    assert_near(scores[0].score, 0.9, 1e-6);
    assert_near(scores[1].score, 0.5, 1e-6);
    assert_near(scores[2].score, 0.3, 1e-6);
    assert_false(kwit_race_poll(t.race, &(kwit_event){0})); /* and the event is not lost */
    assert_contains(kwit_race_error(t.race)->message, "kwit_event_default");
    kwit_event event = kwit_event_default();
    kwit_racer target;
    assert_true(kwit_race_poll(t.race, &event));
    assert_ok(kwit_race_find_racer(t.race, event.target, &target));
    assert_memory_equal(&target, &t.racers[2], sizeof target);
    assert_true(decision_of(&t, 0).started);

    assert_ok(kwit_race_unset_input(t.race, t.racers[2], damage));
    stage_run(t.race, 0.2f);
    assert_string_equal(stage_winner(t.race, t.racers[0]), "save_fuel");
    assert_false(decision_of(&t, 0).started);
    kwit_race_destroy(t.race);
}

static void forced_action_runs_from_the_next_update_until_released(void **state) {
    trio t = start_trio(state, OWN_WORDS, NULL);
    stage_run(t.race, 0.1f);
    assert_int_equal(kwit_race_force_action(t.race, t.racers[0], "hnut", 12), KWIT_NOT_FOUND);
    assert_contains(kwit_race_error(t.race)->message, "did you mean 'hunt'");
    assert_ok(kwit_race_force_action(t.race, t.racers[0], "hunt", 12));
    for (int tick = 0; tick < 60; tick++) {
        stage_run(t.race, TICK);
        assert_int_equal(decision_of(&t, 0).reason, KWIT_REASON_FORCED);
        assert_int_equal(decision_of(&t, 0).target, 12);
    }
    assert_ok(kwit_race_release_action(t.race, t.racers[0], 0));
    stage_run(t.race, TICK);
    assert_string_equal(stage_winner(t.race, t.racers[0]), "cruise");
    kwit_race_destroy(t.race);
}

static void reload_keeps_state_by_name_and_is_all_or_nothing(void **state) {
    test_game memory = {0};
    kwit_host host = test_game_host(&memory);
    trio t = start_trio(state, OWN_WORDS, &host);
    const kwit_behaviour *fresh = stage_behaviour(
        state, "kartwit: 1\ninputs: {spare: flag, fuel: {range: [0, 100]}}\nactions:\n"
               "  save_fuel: {score: {input: fuel, range: [50, 0]}}\n  cruise: {score: 0.1}\n");
    int32_t fuel = kwit_race_input(t.race, "fuel");
    assert_ok(kwit_race_set_input(t.race, t.racers[0], fuel, 10.0f));
    stage_run(t.race, 1.0f);
    kwit_status status;
    int refusals = 0;
    do {
        assert_ptr_equal(kwit_race_behaviour(t.race, t.racers[0]), t.behaviour);
        assert_ptr_equal(kwit_race_behaviour(t.race, t.racers[1]), t.behaviour);
        memory.failing = memory.allocations + ++refusals;
    } while ((status = kwit_race_replace_behaviour(t.race, t.behaviour, fresh)) == KWIT_OUT_OF_MEMORY);
    memory.failing = 0;
    assert_true(status == KWIT_OK && refusals > 1);
    assert_ptr_equal(kwit_race_behaviour(t.race, t.racers[1]), fresh);
    assert_ok(kwit_race_set_input(t.race, t.racers[1], fuel, 0.0f));
    stage_run(t.race, 0.5f);
    assert_string_equal(stage_winner(t.race, t.racers[0]), "save_fuel");
    assert_near(decision_of(&t, 0).seconds, 1.5, 0.1);
    assert_near(decision_of(&t, 1).score, 1, 0);
    kwit_race_destroy(t.race);
    assert_int_equal(memory.bytes, 0);
}

typedef struct car {
    double fuel;
    float damage;
} car;

static void inputs_bind_to_the_racers_and_the_rivals_objects(void **state) {
    trio t = start_trio(state, OWN_WORDS, NULL);
    car cars[RACERS] = {{30, 0.2f}, {100, 0.1f}, {100, 0.3f}};
    kwit_binding fuel = kwit_binding_default(), damage = kwit_binding_default();
    fuel.type = KWIT_FIELD_DOUBLE;
    damage.offset = offsetof(car, damage);
    assert_ok(kwit_race_bind(t.race, kwit_race_input(t.race, "fuel"), &fuel));
    assert_ok(kwit_race_bind(t.race, kwit_race_input(t.race, "rival.damage"), &damage));
    for (int i = 0; i < RACERS; i++) {
        assert_ok(kwit_race_set_object(t.race, t.racers[i], &cars[i]));
    }
    stage_run(t.race, TICK);
    assert_near(decision_of(&t, 0).score, 0.4, 1e-6);
    assert_int_equal(decision_of(&t, 1).target, 12);
    cars[0].damage = 0.8f;
    stage_run(t.race, 0.1f);
    assert_int_equal(decision_of(&t, 1).target, 10);
    assert_ok(kwit_race_bind(t.race, kwit_race_input(t.race, "rival.damage"), NULL));
    stage_run(t.race, 0.1f);
    assert_string_equal(stage_winner(t.race, t.racers[1]), "cruise");
    kwit_race_destroy(t.race);
}

static float grudge(void *user, uint32_t id, void *object, uint32_t target) {
    trio *t = user;
    (void)object;
    kwit_standing standing = kwit_standing_default();
    assert_ok(kwit_race_get_standing(t->race, t->racers[0], &standing));
    assert_int_equal(kwit_race_remove_racer(t->race, t->racers[0]), KWIT_BAD_ARGUMENT);
    assert_int_equal(kwit_race_update(t->race, TICK), KWIT_BAD_ARGUMENT);
    assert_int_equal(kwit_race_add_button(t->race, "horn", &(int32_t){0}), KWIT_BAD_ARGUMENT);
    assert_int_equal(kwit_race_record(t->race, NULL), KWIT_BAD_ARGUMENT);
    assert_contains(kwit_race_error(t->race)->message, "kwit_race_record: this callback");
    return target == id + 1 ? 0.7f : 0.0f;
}

static void callback_computes_an_input_for_each_pair_and_may_only_read(void **state) {
    trio t = start_trio(state, OWN_WORDS, NULL);
    kwit_binding binding = kwit_binding_default();
    binding.compute = grudge;
    binding.user = &t;
    assert_ok(kwit_race_bind(t.race, kwit_race_input(t.race, "rival.damage"), &binding));
    stage_run(t.race, TICK);
    assert_int_equal(decision_of(&t, 0).target, 11);
    assert_int_equal(decision_of(&t, 1).target, 12);
    kwit_race_destroy(t.race);
}

static void games_own_list_is_scored_target_by_target(void **state) {
    trio t = start_trio(state, OWN_WORDS, NULL);
    int32_t pits = kwit_race_target_list(t.race, "pit"), queue = kwit_race_input(t.race, "pit.queue");
    assert_int_equal(kwit_race_set_targets(t.race, t.racers[0], pits, (uint32_t[]){1, 2, 3, 4}, 4),
                     KWIT_FULL);
    assert_ok(kwit_race_set_targets(t.race, t.racers[0], pits, (uint32_t[]){70, 80}, 2));
    assert_ok(kwit_race_set_target_input(t.race, t.racers[0], pits, 0, queue, 6.0f));
    assert_ok(kwit_race_set_target_input(t.race, t.racers[0], pits, 1, queue, 2.0f));
    stage_run(t.race, 0.2f);
    assert_int_equal(decision_of(&t, 0).target, 80);
    assert_near(decision_of(&t, 0).score, 0.8, 1e-6);
    kwit_race_destroy(t.race);
}

static void wrong_names_and_numbers_are_refused_with_the_cause(void **state) {
    trio t = start_trio(state, OWN_WORDS, NULL);
    assert_int_equal(kwit_race_set_input(t.race, t.racers[0], kwit_race_input(t.race, "feul"), 1),
                     KWIT_NOT_FOUND);
    assert_contains(kwit_race_error(t.race)->message, "did you mean 'fuel'");
    assert_int_equal(
        kwit_race_set_targets(t.race, t.racers[0], kwit_race_target_list(t.race, "rival"), NULL, 0),
        KWIT_NOT_FOUND);
    assert_contains(kwit_race_error(t.race)->message, "built in");
    assert_int_equal(kwit_race_set_input(t.race, t.racers[0], kwit_race_input(t.race, "pit.queue"), 1),
                     KWIT_BAD_ARGUMENT);
    assert_int_equal(kwit_race_set_input(t.race, t.racers[0], 99, 1), KWIT_BAD_ARGUMENT);
    assert_int_equal(kwit_race_set_input(t.race, t.racers[2], kwit_race_input(t.race, "fuel"), 1),
                     KWIT_BAD_ARGUMENT);
    assert_int_equal(kwit_race_set_manoeuvre(t.race, "", NULL, NULL), KWIT_BAD_ARGUMENT);
    assert_int_equal(kwit_race_input(t.race, NULL), -1);
    kwit_race_destroy(t.race);
}

static void limp(void *user, kwit_racer racer, int32_t channel, const kwit_decision *decision,
                 kwit_orders *orders) {
    assert_near(orders->pace, 0.9, 1e-6);
    assert_ok(kwit_race_get_argument(user, racer, channel, "speed", &orders->max_speed, NULL));
    orders->lane = -1.0f;
    orders->outcome = decision->seconds > 6.0f ? KWIT_OUTCOME_DONE : KWIT_OUTCOME_NONE;
}

static void horn(void *user, kwit_racer racer, int32_t channel, const kwit_decision *decision,
                 kwit_orders *orders) {
    (void)user, (void)racer, (void)channel, (void)decision;
    orders->buttons = 4;
}

static void games_manoeuvres_set_the_lane_the_speed_and_the_buttons(void **state) {
    const kwit_track *track = scene_track(state, STRAIGHT(10));
    sim_racer racer = {.behaviour = stage_behaviour(state, OWN_WORDS),
                       .start = sim_start_on(track, 20, 2, 15)};
    sim_game *game = scene_game(state, track, &racer, 1);
    const sim_kart *kart = &game->karts[0];
    kwit_race *race = game->race;
    int32_t weather = kwit_race_input(race, "weather");
    assert_ok(kwit_race_set_input(race, kart->racer, kwit_race_input(race, "fuel"), 0.0f));
    assert_ok(kwit_race_set_input(race, kart->racer, weather,
                                  kwit_race_category(race, kart->racer, weather, "wet")));
    scene_step(game, 1.0);
    assert_string_equal(stage_winner(race, kart->racer), "save_fuel");
    assert_true(sim_speed(kart) > 15.0f); /* without a callback it drives on */

    assert_ok(kwit_race_set_manoeuvre(race, "limp", limp, race));
    assert_ok(kwit_race_set_manoeuvre(race, "horn", horn, NULL));
    scene_step(game, 4.8);
    assert_near(sim_speed(kart), 7, 0.3);
    assert_between(kart->ground.location.offset, -4.5, -1.5);
    assert_int_equal(kart->controls.buttons, 4);
    scene_step(game, 0.6);
    assert_string_equal(stage_winner(race, kart->racer), "cruise");
}

static void count_call(void *user, kwit_racer racer, int32_t channel, const kwit_decision *decision,
                       kwit_orders *orders) {
    (void)racer, (void)channel, (void)decision;
    ++*(int *)user;
    orders->buttons = 2;
}

/* A later release may add a manoeuvre with the name that a game has given to one of its own. */
static void games_manoeuvre_may_take_a_built_in_name(void **state) {
    static const char *const files[] = {
        "kartwit: 1\nmanoeuvres: {follow: {}}\nactions: {go: {score: 1, do: {follow: {}}}}\n",
        "kartwit: 1\nactions: {go: {score: 1, do: {follow: {}}}}\n",
    };
    for (int declared = 1; declared >= 0; declared--) {
        trio t = start_trio(state, files[!declared], NULL);
        int calls = 0;
        assert_ok(kwit_race_set_manoeuvre(t.race, "follow", count_call, &calls));
        stage_run(t.race, 0.5f);
        kwit_controls controls = kwit_controls_default();
        assert_ok(kwit_race_get_controls(t.race, t.racers[0], &controls));
        assert_int_equal(calls > 0, declared);
        assert_int_equal(controls.buttons, declared ? 2 : 0);
        kwit_race_destroy(t.race);
    }
}

static void game_can_end_an_action_by_report(void **state) {
    trio t = start_trio(state, OWN_WORDS, NULL);
    assert_ok(kwit_race_set_input(t.race, t.racers[0], kwit_race_input(t.race, "fuel"), 0.0f));
    stage_run(t.race, 0.2f);
    assert_int_equal(decision_of(&t, 0).manoeuvre,
                     kwit_behaviour_find(t.behaviour, KWIT_PART_MANOEUVRE, "limp"));
    assert_ok(kwit_race_report_outcome(t.race, t.racers[0], 0, KWIT_OUTCOME_FAILED));
    stage_run(t.race, 0.2f);
    assert_string_equal(stage_winner(t.race, t.racers[0]), "cruise");
    kwit_race_destroy(t.race);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(events_tell_each_lap_finish_and_winner_once),
        SCENE_TEST(pinned_racer_asks_for_a_warp_in_one_event),
        SCENE_TEST(listener_may_remove_itself_another_and_a_racer),
        SCENE_TEST(scores_come_sorted_with_their_targets),
        SCENE_TEST(forced_action_runs_from_the_next_update_until_released),
        SCENE_TEST(reload_keeps_state_by_name_and_is_all_or_nothing),
        SCENE_TEST(inputs_bind_to_the_racers_and_the_rivals_objects),
        SCENE_TEST(callback_computes_an_input_for_each_pair_and_may_only_read),
        SCENE_TEST(games_own_list_is_scored_target_by_target),
        SCENE_TEST(wrong_names_and_numbers_are_refused_with_the_cause),
        SCENE_TEST(games_manoeuvres_set_the_lane_the_speed_and_the_buttons),
        SCENE_TEST(games_manoeuvre_may_take_a_built_in_name),
        SCENE_TEST(game_can_end_an_action_by_report),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
