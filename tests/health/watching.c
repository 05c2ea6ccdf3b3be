/* The health report beside the rest of a race: calls, snapshots, rails and dumps. */
#include "health/findings.h"

#include <kartwit/dump.h>
#include <kartwit/snapshot.h>

#include <stdlib.h>

static void reverse_steer(void *user, int car, kwit_controls *controls) {
    (void)user, (void)car;
    controls->steer = -controls->steer;
}

static host_game *open_game(bool reversed) {
    host_setup setup = host_setup_of(HOST_CAR);
    setup.hooks.controls = reversed ? reverse_steer : NULL;
    return host_open(&setup);
}

typedef struct saved {
    host_world world;
    size_t length;
    char bytes[1 << 22];
} saved;

static void save(host_game *game, saved *to) {
    to->world = game->world;
    assert_int_equal(kwit_race_save(game->race, to->bytes, sizeof to->bytes, &to->length), KWIT_OK);
}

static void restore(host_game *game, const saved *from) {
    game->world = from->world;
    assert_int_equal(kwit_race_restore(game->race, from->bytes, from->length), KWIT_OK);
}

static void a_racer_with_no_state_says_so_and_bad_calls_are_refused(void **state) {
    (void)state;
    host_game *game = open_game(false);
    kwit_finding finding = kwit_finding_default(), sizeless = {0};
    kwit_racer bot = game->racers[0];
    assert_int_equal(kwit_race_get_finding(game->race, bot, 0, &finding), KWIT_OK);
    assert_string_equal(finding.id, "no_state");
    assert_int_equal(kwit_race_get_finding(game->race, bot, 1, &finding), KWIT_NOT_FOUND);
    assert_int_equal(kwit_race_get_finding(game->race, bot, -1, &finding), KWIT_NOT_FOUND);
    assert_int_equal(kwit_race_get_finding(game->race, bot, 0, NULL), KWIT_BAD_ARGUMENT);
    assert_int_equal(kwit_race_get_finding(game->race, bot, 0, &sizeless), KWIT_BAD_ARGUMENT);
    assert_int_equal(kwit_race_get_finding(game->race, (kwit_racer){0}, 0, &finding), KWIT_STALE_HANDLE);
    assert_int_equal(kwit_race_get_finding(NULL, bot, 0, &finding), KWIT_BAD_ARGUMENT);
    assert_int_equal(kwit_race_set_behaviour(game->race, bot, NULL), KWIT_OK);
    assert_int_equal(kwit_race_get_finding(game->race, bot, 0, &finding), KWIT_BAD_ARGUMENT);
    host_close(game);
}

static void a_racer_that_takes_over_a_slot_starts_with_a_clean_report(void **state) {
    (void)state;
    host_game *game = open_game(true);
    kwit_finding finding;
    run_for(game, 30);
    assert_true(find(game->race, game->racers[0], "steering_reversed", &finding));
    kwit_racer_desc desc = kwit_racer_desc_default();
    desc.behaviour = game->behaviour;
    assert_int_equal(kwit_race_remove_racer(game->race, game->racers[0]), KWIT_OK);
    assert_int_equal(kwit_race_add_racer(game->race, &desc, &game->racers[0]), KWIT_OK);
    host_step(game);
    assert_false(find(game->race, game->racers[0], NULL, &finding));
    host_close(game);
}

static void a_snapshot_neither_holds_findings_nor_clears_them(void **state) {
    (void)state;
    static saved early, late, copied;
    host_game *game = open_game(true), *other = open_game(true);
    kwit_finding finding;
    save(game, &early);
    run_for(game, 30);
    save(game, &late);
    restore(other, &late);
    save(other, &copied);
    assert_memory_equal(late.bytes, copied.bytes, late.length);
    assert_false(find(other->race, other->racers[0], NULL, &finding));
    restore(game, &early);
    assert_true(find(game->race, game->racers[0], "steering_reversed", &finding));
    host_close(game);
    host_close(other);
}

static void rolling_back_on_every_frame_gives_the_report_of_a_plain_run(void **state) {
    (void)state;
    static saved moment;
    host_game *plain = open_game(true), *rolled = open_game(true);
    run_for(plain, 10);
    while (rolled->world.frame < plain->world.frame) {
        kwit_controls controls = rolled->controls[0];
        save(rolled, &moment);
        for (int i = 0; i < 4 && rolled->world.frame < plain->world.frame; i++)
            host_step(rolled);
        restore(rolled, &moment);
        rolled->controls[0] = controls;
        host_step(rolled);
    }
    kwit_finding ours, theirs;
    assert_true(find(plain->race, plain->racers[0], NULL, &ours));
    assert_true(find(rolled->race, rolled->racers[0], NULL, &theirs));
    assert_string_equal(ours.text, theirs.text);
    host_close(plain);
    host_close(rolled);
}

static void a_long_rewind_is_not_taken_for_a_wrong_velocity(void **state) {
    (void)state;
    static saved moment;
    host_game *game = open_game(false);
    kwit_finding finding;
    run_for(game, 3);
    save(game, &moment);
    for (int i = 0; i < 10; i++) {
        run_for(game, 2);
        assert_false(find(game->race, game->racers[0], NULL, &finding));
        restore(game, &moment);
    }
    host_close(game);
}

static void claim_rails(void *user, int car, kwit_state *state) {
    (void)user, (void)car;
    state->condition |= KWIT_ON_RAILS;
}

static void a_racer_on_rails_is_not_judged(void **state) {
    (void)state;
    host_game *game = open_game(true);
    game->setup.hooks.state = claim_rails;
    run_for(game, 30);
    kwit_finding finding;
    assert_false(find(game->race, game->racers[0], NULL, &finding));
    host_close(game);
}

static void *count_allocation(void *count, size_t bytes) {
    ++*(int *)count;
    return malloc(bytes);
}

static void release(void *count, void *block) {
    (void)count;
    free(block);
}

static void lend_allocator(void *count, kwit_host *host) {
    host->user = count;
    host->allocate = count_allocation;
    host->release = release;
}

static void watching_and_reporting_allocate_nothing(void **state) {
    (void)state;
    int count = 0;
    host_setup setup = host_setup_of(HOST_CAR);
    setup.hooks = (host_hooks){&count, .host = lend_allocator, .controls = reverse_steer};
    host_game *game = host_open(&setup);
    int before = count;
    kwit_finding finding;
    run_for(game, 30);
    assert_true(find(game->race, game->racers[0], NULL, &finding));
    assert_true(before > 0 && count == before);
    host_close(game);
}

static bool keep_text(void *text, const void *data, size_t length) {
    strncat(text, data, length);
    return true;
}

static void a_short_flight_recorder_holds_the_latest_report(void **state) {
    (void)state;
    static char text[1 << 20];
    host_game *game = open_game(true);
    kwit_dump_desc desc = kwit_dump_desc_default();
    desc.keep_seconds = 1;
    kwit_dump *dump = kwit_dump_create(&desc, NULL, NULL);
    assert_int_equal(kwit_race_record(game->race, dump), KWIT_OK);
    run_for(game, 20);
    for (int i = 0; i < 6; i++) {
        run_for(game, 0.9);
        *text = '\0';
        assert_int_equal(kwit_dump_write(dump, (kwit_sink){keep_text, text}), KWIT_OK);
        assert_contains(text,
                        "\"findings\":[{\"id\":\"steering_reversed\",\"text\":\"The steering is reversed");
    }
    kwit_dump_destroy(dump);
    host_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_racer_with_no_state_says_so_and_bad_calls_are_refused),
        cmocka_unit_test(a_racer_that_takes_over_a_slot_starts_with_a_clean_report),
        cmocka_unit_test(a_snapshot_neither_holds_findings_nor_clears_them),
        cmocka_unit_test(rolling_back_on_every_frame_gives_the_report_of_a_plain_run),
        cmocka_unit_test(a_long_rewind_is_not_taken_for_a_wrong_velocity),
        cmocka_unit_test(a_racer_on_rails_is_not_judged),
        cmocka_unit_test(watching_and_reporting_allocate_nothing),
        cmocka_unit_test(a_short_flight_recorder_holds_the_latest_report),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
