/* Living in a game: handles, bindings, events, reloads and saves. */
#include "base/random.h"
#include "support/shipped.h"
#include "utility/rig.h"

#define TWO ABCD "actions: {x: {score: {input: a}}, y: {score: 0.5}}"

static void bad_calls_get_a_status_and_a_message(void **state) {
    (void)state;
    rig r = rig_open(ABCD "params: {pace: 1}\nactions: {x: {for_each: t, score: $pace}}");
    int32_t a = kwit_agents_input(r.agents, "a"), x = kwit_agents_input(r.agents, "t.x"),
            t = kwit_agents_target_list(r.agents, "t");
    assert_int_equal(kwit_agents_set_param(r.agents, r.agent, "pase", 1), KWIT_NOT_FOUND);
    assert_contains(kwit_agents_error(r.agents)->text, "did you mean 'pace'?");
    assert_int_equal(kwit_agents_input(r.agents, "nothing"), -1);
    assert_int_equal(kwit_agents_force_action(r.agents, r.agent, NULL, 0), KWIT_NOT_FOUND);
    assert_int_equal(kwit_agents_get_argument(r.agents, r.agent, 0, "to", NULL, NULL), KWIT_NOT_FOUND);
    assert_int_equal(kwit_agents_set_targets(r.agents, r.agent, t, (uint32_t[]){1, 2, 3, 4, 5}, 5),
                     KWIT_FULL);
    kwit_binding unsized = {0}, object = kwit_binding_default();
    const kwit_status refused[] = {
        kwit_agents_update(r.agents, 0),
        kwit_agents_update(r.agents, NAN),
        kwit_agents_update(NULL, 1),
        kwit_agents_set_param(r.agents, r.agent, "pace", NAN),
        kwit_agents_add(r.agents, 0, NULL, NULL),
        kwit_agents_set_input(r.agents, r.agent, -1, 0),
        kwit_agents_set_input(r.agents, r.agent, t, 0),
        kwit_agents_set_input(r.agents, r.agent, x, 0),
        kwit_agents_set_targets(r.agents, r.agent, t, (uint32_t[]){1, 1}, 2),
        kwit_agents_set_target_input(r.agents, r.agent, t, 0, x, 0),
        kwit_agents_set_target_input(r.agents, r.agent, t, 0, a, 0),
        kwit_agents_get_decision(r.agents, r.agent, 0, NULL),
        kwit_agents_release_action(r.agents, r.agent, 1),
        kwit_agents_report_outcome(r.agents, r.agent, 0, KWIT_OUTCOME_NONE),
        kwit_agents_bind(r.agents, a, &unsized),
        kwit_agents_bind(r.agents, x, &object),
        kwit_agents_set_behaviour(r.agents, NULL),
        kwit_agents_listen(r.agents, NULL, NULL, NULL),
        kwit_agents_get_scores(r.agents, r.agent, 0, NULL, 3, NULL),
    };
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
        assert_int_equal(refused[i], KWIT_BAD_ARGUMENT);
    assert_null(kwit_agents_create(NULL, NULL, NULL));
    rig_close(r);
}

static void a_removed_agents_handle_stays_stale_when_its_slot_is_reused(void **state) {
    (void)state;
    rig r = rig_open(TWO);
    kwit_agent old = r.agent, found;
    set(r, "a", 1);
    assert_ok(kwit_agents_remove(r.agents, old));
    assert_int_equal(kwit_agents_find(r.agents, 0, &found), KWIT_NOT_FOUND);
    assert_ok(kwit_agents_add(r.agents, 7, NULL, &r.agent));
    assert_int_equal(kwit_agents_remove(r.agents, old), KWIT_STALE_HANDLE);
    assert_int_equal(kwit_agents_remove(r.agents, (kwit_agent){0}), KWIT_STALE_HANDLE);
    assert_ok(kwit_agents_find(r.agents, 7, &found));
    assert_memory_equal(&found, &r.agent, sizeof found);
    assert_string_equal(winners(r, 1), "y");
    rig_close(r);
}

typedef struct body {
    bool flag;
    double wide;
    int32_t whole;
} body;

static float from_ids(void *user, uint32_t id, void *object, uint32_t target) {
    (void)object;
    assert_int_equal(kwit_agents_update(user, 1), KWIT_BAD_ARGUMENT);
    return (float)id + (target == KWIT_NO_TARGET ? 0 : (float)target);
}

static void run_backwards(void *user, void (*job)(void *context, uint32_t index), void *context,
                          uint32_t count) {
    *(uint32_t *)user = count;
    while (count > 0)
        job(context, --count);
}

static void bind(kwit_agents *agents, const char *input, kwit_binding binding) {
    binding.size = sizeof binding;
    assert_ok(kwit_agents_bind(agents, kwit_agents_input(agents, input), &binding));
}

static void inputs_come_from_fields_arrays_and_callbacks_on_any_tasks(void **state) {
    (void)state;
    enum {
        COUNT = 1203
    };
    static body bodies[COUNT];
    static float column[COUNT];
    const float worths[] = {0.25f, 0.5f};
    for (uint32_t shift = 0; shift < 2; shift++) {
        uint32_t jobs = 0;
        kwit_agents_desc desc = kwit_agents_desc_default();
        rig r = {parse(V1 "targets: {t: {}}\ninputs: {f: flag, w: number, i: number, col: {default: -9}, id: "
                          "number, t.x: number, t.id: number}\n"
                          "actions: {x: {for_each: t, score: {sum: [{input: f}, {input: w}, {input: i}, "
                          "{input: col}, {input: id}, {input: t.x}, {input: t.id}]}}}"),
                 NULL,
                 {0}};
        desc.behaviour = r.behaviour;
        desc.tasks = (kwit_tasks){run_backwards, &jobs};
        r.agents = kwit_agents_create(&desc, NULL, NULL);
        for (uint32_t i = 0; i < COUNT; i++) {
            bodies[i] = (body){i % 2, 2.0 * i, 3};
            column[i] = 4.0f * (float)i;
            assert_ok(kwit_agents_add(r.agents, i + shift, &bodies[i], &r.agent));
            set_targets(r, 1, (uint32_t[]){1}, (float[]){0});
        }
        bind(r.agents, "f", (kwit_binding){.type = KWIT_FIELD_BOOL, .offset = offsetof(body, flag)});
        bind(r.agents, "w", (kwit_binding){.type = KWIT_FIELD_DOUBLE, .offset = offsetof(body, wide)});
        bind(r.agents, "i", (kwit_binding){.type = KWIT_FIELD_INT32, .offset = offsetof(body, whole)});
        bind(r.agents, "col", (kwit_binding){.array = column, .count = COUNT});
        bind(r.agents, "t.x", (kwit_binding){.array = worths, .count = 2});
        bind(r.agents, "id", (kwit_binding){.compute = from_ids, .user = r.agents});
        bind(r.agents, "t.id", (kwit_binding){.compute = from_ids, .user = r.agents});
        tick(r);
        assert_true(jobs > 1);
        for (uint32_t i = 0, id = shift; i < COUNT; i++, id++) {
            assert_ok(kwit_agents_find(r.agents, id, &r.agent));
            assert_near(score(r, "x"),
                        (i % 2) + 2.0 * i + 3 + (id < COUNT ? 4.0 * id : -9) + id + 0.5 + (id + 1), 0);
        }
        rig_close(r);
    }
}

static void scores_come_sorted_and_cut_to_the_room_given(void **state) {
    (void)state;
    rig r = rig_open(ABCD "channels: {c: {}}\nactions: {x: {score: 0.5}, y: {for_each: t, score: {input: "
                          "t.x}, min_score: 0.6}, z: {score: 1, channel: c}}");
    set_targets(r, 3, (uint32_t[]){7, 8, 9}, (float[]){0.5f, 0.1f, 0.9f});
    tick(r);
    kwit_score s[3];
    int32_t count = 0;
    assert_ok(kwit_agents_get_scores(r.agents, r.agent, 0, s, 3, &count));
    assert_true(count == 4 && s[0].target == 9 && s[0].able && s[1].action == 0 && s[2].target == 7 &&
                !s[2].able);
    rig_close(r);
}

typedef struct audience {
    kwit_agents *agents;
    kwit_agents_listener listeners[3];
    char heard[32];
} audience;

static void note(audience *a, char who, const kwit_change *change) {
    size_t used = strlen(a->heard);
    a->heard[used] = who;
    a->heard[used + 1] = (char)('0' + change->id);
}

static void hear_late(void *user, const kwit_change *change) {
    note(user, 'c', change);
}

static void hear_never(void *user, const kwit_change *change) {
    note(user, 'b', change);
}

static void hear_and_meddle(void *user, const kwit_change *change) {
    audience *a = user;
    kwit_agent next;
    note(a, 'a', change);
    assert_ok(kwit_agents_unlisten(a->agents, a->listeners[0]));
    assert_ok(kwit_agents_unlisten(a->agents, a->listeners[1]));
    for (int i = 0; i < 5; i++)
        assert_ok(
            kwit_agents_listen(a->agents, i == 4 ? hear_late : hear_never, a, &a->listeners[i == 4 ? 2 : 0]));
    assert_ok(kwit_agents_find(a->agents, 2, &next));
    assert_ok(kwit_agents_remove(a->agents, next));
    assert_int_equal(kwit_agents_unlisten(a->agents, a->listeners[1]), KWIT_STALE_HANDLE);
    assert_int_equal(kwit_agents_reload(a->agents), KWIT_BAD_ARGUMENT);
}

static void a_listener_may_remove_itself_another_and_an_agent(void **state) {
    (void)state;
    rig r = rig_open(TWO);
    audience a = {.agents = r.agents};
    assert_ok(kwit_agents_add(r.agents, 3, NULL, NULL));
    assert_ok(kwit_agents_add(r.agents, 2, NULL, NULL));
    assert_ok(kwit_agents_listen(r.agents, hear_and_meddle, &a, &a.listeners[0]));
    assert_ok(kwit_agents_listen(r.agents, hear_never, &a, &a.listeners[1]));
    tick(r);
    assert_string_equal(a.heard, "a0b3b3b3b3c3");
    rig_close(r);
}

static void changes_are_polled_once_and_not_while_muted(void **state) {
    (void)state;
    rig r = rig_open(ABCD "channels: {c: {}}\nactions: {x: {for_each: t, score: {input: t.x}}, y: {score: "
                          "0.5}, z: {score: 1, channel: c}}");
    kwit_change c = kwit_change_default();
    tick(r);
    assert_true(kwit_agents_poll(r.agents, &c) && c.action == 1 && c.previous_action == -1);
    assert_true(kwit_agents_poll(r.agents, &c) && c.channel == 1 && !kwit_agents_poll(r.agents, &c));
    tick(r);
    assert_false(kwit_agents_poll(r.agents, &c));
    set_targets(r, 1, (uint32_t[]){42}, (float[]){1});
    tick(r);
    assert_true(kwit_agents_poll(r.agents, &c) && c.action == 0 && c.target == 42 && c.previous_action == 1);
    kwit_agents_set_muted(r.agents, true);
    set_targets(r, 0, NULL, NULL);
    assert_string_equal(winners(r, 1), "y");
    assert_false(kwit_agents_poll(r.agents, &c));
    rig_close(r);
}

static void a_reload_keeps_state_by_name_and_a_bad_file_changes_nothing(void **state) {
    (void)state;
#define COOL "cool: {score: {input: a}, cooldown: 0.8}"
#define HOLD "hold: {score: {input: mood, is: sad, weight: $set}, min_time: 9}"
    test_file files[] = {{"f.yaml", V1 "params: {set: 1, left: 1}\ninputs: {a: number, gone: flag, mood: "
                                       "{categories: [calm, sad]}}\nactions: {" COOL ", " HOLD "}"},
                         {0}};
    test_game game = {.files = files};
    kwit_host host = test_game_host(&game);
    rig r = rig_with(kwit_behaviour_load("f.yaml", &host, NULL), &host);
    int32_t gone = kwit_agents_input(r.agents, "gone");
    assert_ok(kwit_agents_set_param(r.agents, r.agent, "set", 0.25f));
    set(r, "a", 1);
    set(r, "mood", 1);
    tick(r);
    set(r, "a", 0);
    assert_string_equal(winners(r, 1), "h");
    set(r, "a", 1);

    files[0].text = V1 "actions: {oops";
    assert_int_equal(kwit_agents_reload(r.agents), KWIT_BAD_FILE);
    assert_string_equal(kwit_agents_error(r.agents)->file, "f.yaml");
    assert_string_equal(winners(r, 1), "h");

    files[0].text =
        V1 "params: {left: 0.5, set: 1}\ninputs: {mood: {type: category, categories: [sad, calm]}, a: "
           "number}\nactions: {new: {score: $left}, " HOLD ", " COOL "}";
    assert_ok(kwit_agents_reload(r.agents));
    assert_ok(kwit_agents_set_input(r.agents, r.agent, gone, 1));
    assert_string_equal(winners(r, 2), "hh");
    assert_true(!decision(r, 0).started && score(r, "new") == 0.5f && score(r, "hold") == 0.25f);

    files[0].text = V1 "inputs: {a: number}\nactions: {" COOL "}";
    assert_ok(kwit_agents_reload(r.agents));
    tick(r);
    kwit_change c = kwit_change_default();
    assert_true(kwit_agents_poll(r.agents, &c) && c.action == -1 &&
                c.previous_outcome == KWIT_OUTCOME_INTERRUPTED);
    assert_string_equal(winners(r, 4), "---c");
    rig_close(r);
    assert_int_equal(game.bytes, 0);
}

#define BUSY                                                                                                 \
    ABCD "select: {policy: weighted_random}\nsteps: {s: {needs: b, gives: done}}\nactions:\n  x: {score: "   \
         "{input: a, range: [0.2, 1], smooth: 0.2}, cooldown: 3, timeout: 1}\n"                              \
         "  y: {for_each: t, score: {input: t.x, range: [0.5, 1], delay: 0.3}, chance: 0.6, cooldown: 1}\n " \
         " z: {score: 0.1, min_time: 0.3, goal: done}"

static uint64_t play(rig r, int first, int end) {
    uint64_t hash = 0;
    for (int i = first; i < end; i++) {
        uint32_t id = (uint32_t)i / 7 % 3;
        set(r, "a", kwit_draw(1, 0, 0, (uint64_t)i));
        set(r, "b", kwit_draw(1, 0, 1, (uint64_t)i / 9));
        set_targets(r, 2, (uint32_t[]){id, id + 1}, (float[]){kwit_draw(1, 1, 0, (uint64_t)i / 4), 0.7f});
        tick(r);
        hash = kwit_hash_join(kwit_hash_join(hash, (uint64_t)decision(r, 0).action), decision(r, 0).target);
    }
    return hash;
}

static void a_restored_agent_matches_the_uninterrupted_run_without_allocating(void **state) {
    (void)state;
    test_game game = {0};
    kwit_host host = test_game_host(&game);
    rig r = rig_with(parse(BUSY), &host), other = rig_open(BUSY);
    char saved[8193];
    int now = 0;
    for (bool stopped = false; !stopped; now++) {
        bool ran = decision(r, 0).action == 0;
        (void)play(r, now, now + 1);
        stopped = now > 50 && ran && decision(r, 0).action != 0;
    }
    (void)play(r, now, now + 10);
    int64_t allocations = game.allocations;
    assert_ok(kwit_agents_save(r.agents, r.agent, saved + 1, sizeof saved - 1, NULL));
    uint64_t expected = play(r, now + 10, now + 1010);
    assert_true(play(other, now + 10, now + 1010) != expected);
    for (int i = 0; i < 2; i++) {
        rig heir = i ? other : r;
        assert_ok(
            kwit_agents_restore(heir.agents, heir.agent, saved + 1, kwit_agents_save_size(heir.agents)));
        assert_true(play(heir, now + 10, now + 1010) == expected);
    }
    assert_int_equal(game.allocations, allocations);
    rig_close(r);
    rig_close(other);
}

static void damaged_short_and_foreign_saves_are_refused(void **state) {
    (void)state;
    rig r = rig_open(BUSY), other = rig_open(TWO);
    char saved[8192];
    size_t size = kwit_agents_save_size(r.agents);
    (void)play(r, 0, 20);
    assert_int_equal(kwit_agents_save(r.agents, r.agent, saved, size - 1, NULL), KWIT_FULL);
    assert_ok(kwit_agents_save(r.agents, r.agent, saved, size, NULL));
    assert_int_equal(kwit_agents_restore(other.agents, other.agent, saved, size), KWIT_MISMATCH);
    assert_contains(kwit_agents_error(other.agents)->text, "another behaviour");
    for (size_t i = 0; i < size; i++) {
        assert_int_equal(kwit_agents_restore(r.agents, r.agent, saved, i), KWIT_MISMATCH);
        saved[i] ^= 4;
        assert_int_equal(kwit_agents_restore(r.agents, r.agent, saved, size), KWIT_MISMATCH);
        saved[i] ^= 4;
    }
    rig_close(r);
    rig_close(other);
}

/* Steps that are nearly the longest allowed, until well after the clock has stopped. */
static void an_agent_of_any_age_can_be_saved_and_restored(void **state) {
    (void)state;
    rig r = rig_open(BUSY);
    char saved[8192];
    for (int step = 0; step < 14; step++) {
        assert_ok(kwit_agents_update(r.agents, 97000003.7));
        assert_ok(kwit_agents_save(r.agents, r.agent, saved, sizeof saved, NULL));
        assert_ok(kwit_agents_restore(r.agents, r.agent, saved, sizeof saved));
    }
    rig_close(r);
}

/* The game's own file, on a built-in one as some release ships it. */
static rig rig_on_shipped(const char *shipped) {
    static const char own[] = V1 "extends: base.yaml\nactions: {mine: {score: 0.01}}";
    return rig_with(load_on_shipped(NULL, "base.yaml", shipped, own), NULL);
}

static void a_saved_agent_follows_its_names_into_a_later_release(void **state) {
    (void)state;
    rig old = rig_on_shipped(
        V1
        "params: {kept: 1, tuned: 1}\ninputs: {mood: {type: category, categories: [calm, wild]}}\nactions:\n"
        "  gone: {score: 0.1}\n  x: {score: 0.9, cooldown: 1, timeout: 0.2}\n"
        "  y: {score: {product: [0.5, $kept, {input: mood, is: wild}]}}");
    rig later =
        rig_on_shipped(V1 "params: {added: 3, tuned: 0.25, kept: 1}\n"
                          "inputs: {mood: {type: category, categories: [wild, sad, calm]}}\nactions:\n"
                          "  y: {score: {product: [0.5, $kept, {input: mood, is: wild}]}}\n"
                          "  fresh: {score: $tuned}\n  x: {score: 0.9, cooldown: 1, timeout: 0.2}");
    char saved[8192];
    size_t length = 0;
    set(old, "mood", 1);
    assert_ok(kwit_agents_set_param(old.agents, old.agent, "kept", 1.5f));
    assert_string_equal(winners(old, 6), "xxyyyy");
    assert_ok(kwit_agents_save(old.agents, old.agent, saved, sizeof saved, &length));
    assert_ok(kwit_agents_restore(later.agents, later.agent, saved, length));
    assert_winner(later, "y");
    assert_near(decision(later, 0).seconds, 0.3, 1e-5);
    assert_string_equal(winners(later, 7), "yyyyyyx");
    assert_near(score(later, "y"), 0.75, 1e-6);
    assert_near(score(later, "fresh"), 0.25, 1e-6);
    rig_close(old);
    rig_close(later);
}

static void any_allocation_may_fail_without_a_leak(void **state) {
    (void)state;
    const char *text = BUSY;
    for (int64_t failing = 1, made = 1; failing <= made; failing++) {
        test_game game = {.failing = failing};
        kwit_host host = test_game_host(&game);
        kwit_agents_desc desc = kwit_agents_desc_default();
        kwit_behaviour *behaviour = kwit_behaviour_parse("f", text, strlen(text), &host, NULL);
        desc.behaviour = behaviour;
        kwit_agents *agents = kwit_agents_create(&desc, &host, NULL);
        bool ok = agents && kwit_agents_input(agents, "a") >= 0 &&
                  kwit_agents_listen(agents, hear_late, &(audience){0}, NULL) == KWIT_OK;
        for (uint32_t id = 0; id < 40; id++)
            ok &= kwit_agents_add(agents, id, NULL, NULL) == KWIT_OK;
        ok &= kwit_agents_reload(agents) == KWIT_OK;
        kwit_agents_set_muted(agents, true);
        assert_int_equal(kwit_agents_update(agents, 0.1), agents ? KWIT_OK : KWIT_BAD_ARGUMENT);
        assert_int_equal(ok, game.allocations < failing);
        kwit_agents_destroy(agents);
        kwit_behaviour_destroy(behaviour);
        assert_int_equal(game.bytes, 0);
        made = ok ? 0 : failing + 1;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_calls_get_a_status_and_a_message),
        cmocka_unit_test(a_removed_agents_handle_stays_stale_when_its_slot_is_reused),
        cmocka_unit_test(inputs_come_from_fields_arrays_and_callbacks_on_any_tasks),
        cmocka_unit_test(scores_come_sorted_and_cut_to_the_room_given),
        cmocka_unit_test(a_listener_may_remove_itself_another_and_an_agent),
        cmocka_unit_test(changes_are_polled_once_and_not_while_muted),
        cmocka_unit_test(a_reload_keeps_state_by_name_and_a_bad_file_changes_nothing),
        cmocka_unit_test(a_restored_agent_matches_the_uninterrupted_run_without_allocating),
        cmocka_unit_test(damaged_short_and_foreign_saves_are_refused),
        cmocka_unit_test(an_agent_of_any_age_can_be_saved_and_restored),
        cmocka_unit_test(a_saved_agent_follows_its_names_into_a_later_release),
        cmocka_unit_test(any_allocation_may_fail_without_a_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
