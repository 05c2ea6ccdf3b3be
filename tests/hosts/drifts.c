/* Drifts that commit the vehicle, in a game whose physics are not the library's model. */
#include "skid_kart.h"
#include "support/check.h"

#include <kartwit/snapshot.h>

#include <stdlib.h>

#define EXPERT "kartwit: 1\nextends: expert.yaml\n"
#define NEVER_DRIFTS EXPERT "actions: {drift: {weight: 0}}\n"

enum {
    LOOPS = 3,
    LAPS = 2,
};

// clang-format off
/*                                    top rate widest tightest kick seconds lockout charge boost seconds */
static const skid_rules WIDE =       {24, 1.4, 0.25,  0.75,    50,  0.6,    0.6,    1.0,   1.2,  2.5};
static const skid_rules TIGHT =      {30, 1.1, 0.15,  1.3,     0,   0.5,    1.2,    1.4,   1.25, 3.0};
static const skid_rules KICK_ONLY =  {30, 0.7, 0.2,   0.9,     60,  0.7,    0.7,    0,     1,    0};
static const skid_rules WORTHLESS =  {24, 1.4, 0.4,   0.6,     0,   0.5,    0.5,    0,     1,    0};
// clang-format on

/* The sums over all the loops. */
static skid_kart race(skid_rules rules, const char *behaviour, bool calibrates) {
    skid_kart sum = {0};
    for (uint32_t loop = 1; loop <= LOOPS; loop++) {
        skid_game game = skid_open(rules, loop, behaviour, calibrates);
        skid_drive(&game, LAPS);
        sum.time += game.kart.time;
        sum.drifts += game.kart.drifts;
        sum.boosts += game.kart.boosts;
        sum.wall_hits += game.kart.wall_hits;
        sum.refusals += game.kart.refusals;
        skid_close(&game);
    }
    print_message("%.1f s, %d drifts, %d boosts, %d wall hits, %d refusals\n", sum.time, sum.drifts,
                  sum.boosts, sum.wall_hits, sum.refusals);
    return sum;
}

/* A boost that never ran out would save 1 - 1 / boost of the time, and over half of that is asked for. */
static void check_boosts_are_earned(skid_rules rules) {
    skid_kart plain = race(rules, NEVER_DRIFTS, false), drifting = race(rules, EXPERT, false);
    assert_int_equal(plain.drifts + plain.wall_hits, 0);
    assert_true(drifting.time < plain.time * (1 - 0.5 * (1 - 1 / rules.boost)));
    assert_true(drifting.boosts >= 0.85 * drifting.drifts);
    assert_int_equal(drifting.wall_hits, 0);
    assert_int_equal(drifting.refusals, 0);
}

static void a_drift_that_is_wider_than_the_lock_and_kicks_earns_its_boosts(void **state) {
    (void)state;
    check_boosts_are_earned(WIDE);
}

static void a_drift_that_is_tighter_than_the_lock_and_locks_out_earns_its_boosts(void **state) {
    (void)state;
    check_boosts_are_earned(TIGHT);
}

static void a_kick_is_used_to_out_turn_the_lock(void **state) {
    (void)state;
    skid_kart plain = race(KICK_ONLY, NEVER_DRIFTS, false), kicking = race(KICK_ONLY, EXPERT, false);
    assert_true(kicking.time < 0.98 * plain.time);
    assert_int_equal(kicking.wall_hits, 0);
}

static void a_drift_that_gives_nothing_is_not_used(void **state) {
    (void)state;
    skid_kart plain = race(WORTHLESS, NEVER_DRIFTS, false), free = race(WORTHLESS, EXPERT, false);
    assert_true(free.time < 1.002 * plain.time);
    assert_int_equal(free.drifts, 0);
}

static void the_behaviour_can_ask_more_of_a_plan_than_any_gives(void **state) {
    (void)state;
    const char *choosy = EXPERT "actions: {drift: {nodes: {the plan saves time: {range: [9, 10]}}}}\n";
    assert_int_equal(race(WIDE, choosy, false).drifts, 0);
    assert_int_equal(race(WIDE, EXPERT "settings: {drift_rollouts: 0}\n", false).drifts, 0);
}

static void a_plan_does_not_undo_an_easy_pace(void **state) {
    (void)state;
    skid_kart easy = race(KICK_ONLY, EXPERT "params: {pace: 0.8}\n", false);
    assert_true(easy.time > 0.95 / 0.8 * race(KICK_ONLY, EXPERT, false).time);
}

static void a_racer_that_is_told_only_its_drift_learns_the_rest_while_it_drifts(void **state) {
    (void)state;
    skid_kart told = race(WIDE, NEVER_DRIFTS, false), learning = race(WIDE, EXPERT, true);
    assert_true(learning.time < 0.95 * told.time);
    assert_true(learning.wall_hits <= 1);
}

static void drifts_are_planned_round_traps(void **state) {
    (void)state;
    const int apart = 45; /* points, or 90 m */
    const double radius = 0.6, reach = radius + 0.5;
    skid_game game = skid_open(WIDE, 2, EXPERT "params: {alertness: 1}\n", false);
    const host_loop *loop = &game.host->world.loop;
    for (int i = apart; i < loop->count; i += apart) {
        kwit_hazard_desc trap = kwit_hazard_desc_default();
        kwit_hazard hazard;
        trap.kind = KWIT_HAZARD_TRAP;
        trap.position = (kwit_vec3){loop->points[i].x, loop->points[i].y, 0};
        trap.radius = (float)radius;
        assert_int_equal(kwit_race_add_hazard(game.host->race, &trap, &hazard), KWIT_OK);
    }
    while (game.kart.time < 120) {
        skid_step(&game);
        for (int i = apart; i < loop->count; i += apart)
            assert_true(hypot(game.kart.x - loop->points[i].x, game.kart.y - loop->points[i].y) > reach);
    }
    assert_true(game.kart.boosts >= 20);
    skid_close(&game);
}

static void a_race_that_is_restored_in_a_drift_goes_on_the_same(void **state) {
    (void)state;
    skid_game game = skid_open(WIDE, 1, EXPERT, false);
    while (game.kart.charge < 0.5 && game.kart.time < 30)
        skid_step(&game);
    assert_int_not_equal(game.kart.drift, 0);
    size_t size = kwit_race_save_size(game.host->race);
    void *snapshot = malloc(size);
    assert_int_equal(kwit_race_save(game.host->race, snapshot, size, &size), KWIT_OK);
    skid_game again = game;
    skid_drive(&game, 1);
    assert_int_equal(kwit_race_restore(again.host->race, snapshot, size), KWIT_OK);
    skid_drive(&again, 1);
    assert_true(again.kart.x == game.kart.x && again.kart.time == game.kart.time);
    free(snapshot);
    skid_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drift_that_is_wider_than_the_lock_and_kicks_earns_its_boosts),
        cmocka_unit_test(a_drift_that_is_tighter_than_the_lock_and_locks_out_earns_its_boosts),
        cmocka_unit_test(a_kick_is_used_to_out_turn_the_lock),
        cmocka_unit_test(a_drift_that_gives_nothing_is_not_used),
        cmocka_unit_test(the_behaviour_can_ask_more_of_a_plan_than_any_gives),
        cmocka_unit_test(a_plan_does_not_undo_an_easy_pace),
        cmocka_unit_test(a_racer_that_is_told_only_its_drift_learns_the_rest_while_it_drifts),
        cmocka_unit_test(drifts_are_planned_round_traps),
        cmocka_unit_test(a_race_that_is_restored_in_a_drift_goes_on_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
