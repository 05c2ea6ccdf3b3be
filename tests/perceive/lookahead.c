/* Looking ahead. */
#include "drive/scene.h"

/* Keeps to the racing line unless looking ahead promises more. It has no other way to pass or to collect. */
#define PLANNER(settings)                                                                                    \
    "kartwit: 1\nsettings: " settings "\nactions:\n"                                                         \
    "  stay: {score: 0.01, do: {follow: {go_round: 2}}}\n"                                                   \
    "  left: {score: {input: ahead.left, range: [0.1, 2]},\n"                                                \
    "         do: {follow: {lane: left, amount: {input: ahead.left_lane}}}}\n"                               \
    "  right: {score: {input: ahead.right, range: [0.1, 2]},\n"                                              \
    "          do: {follow: {lane: right, amount: {input: ahead.right_lane}}}}\n"

/* Three karts abreast hold the middle and the right; only a search that sees them all finds the left. */
static void looking_ahead_finds_the_open_side_and_rounds_its_gains(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(400, 8), false);
    static const char *const settings[] = {"{rollouts: 7}", "{rollouts: 0}", "{gain_bucket: 10}"};
    for (int i = 0; i < 3; i++) {
        char text[512];
        assert_true(snprintf(text, sizeof text,
                             "kartwit: 1\nsettings: %s\nactions:\n"
                             "  stay: {score: 0.1, do: {follow: {lane: centre, go_round: 2}}}\n"
                             "  left: {score: {input: ahead.left, range: [0, 1]}, do: {follow: {lane: "
                             "centre, go_round: 2}}}\n"
                             "  right: {score: {input: ahead.right, range: [0, 1]}, do: {follow: {lane: "
                             "centre, go_round: 2}}}\n",
                             settings[i]) > 0);
        kwit_vehicle slow = kwit_vehicle_default();
        slow.top_speed = 18.0f;
        sim_racer racers[4] = {
            {.behaviour = scene_behaviour(&s, text), .start = sim_start_on(s.track, 20.0f, 0.0f, 18.0f)}};
        for (int k = 1; k < 4; k++) {
            racers[k] = (sim_racer){.vehicle = &slow,
                                    .start = sim_start_on(s.track, 30.0f, -1.6f * (float)(k - 1), 18.0f)};
        }
        sim_game *game = scene_start(&s, racers, 4);
        for (int k = 1; k < 4; k++) {
            game->karts[k].controls.throttle = 1.0f;
        }
        sim_run_for(game, 4.0);
        assert_between(scene_seconds(&s, 0, "left"), i == 0 ? 3.0 : 0.0, i == 0 ? 4.1 : 0.0);
    }
    scene_close(&s);
}

/* A bot, and a player `gap` metres ahead of it that holds `speed`, both in the middle of the road. */
static sim_game *follow_a_player(scene *s, const char *behaviour, float gap, float speed, double seconds) {
    sim_racer racers[2] = {
        {.behaviour = scene_behaviour(s, behaviour), .start = sim_start_on(s->track, 20.0f, 0.0f, speed)},
        {.start = sim_start_on(s->track, 20.0f + gap, 0.0f, speed)},
    };
    sim_desc desc = scene_desc(s, racers, 2);
    desc.boxes = true;
    sim_game *game = scene_start_with(s, &desc);
    while (game->clock->time < seconds) {
        scene_cruise(game, 1, speed);
        sim_step(game);
    }
    return game;
}

/* The player takes the middle box a fifth of a second before the bot gets there: too late to swerve. */
static void it_goes_for_the_box_that_the_racer_ahead_will_leave(void **state) {
    (void)state;
    scene s;
    scene_open(&s,
               "kartwit: 1\nclosed: false\nwidth: 9\npoints: [[0, 0], [100, 0], [400, 0]]\n"
               "spots: [{tag: item_box, point: 1, row: 3}]\n",
               false);
    const char *const behaviours[] = {PLANNER("{rollouts: 16, item_seconds: 1, tow_gain: 0.06}"),
                                      PLANNER("{rollouts: 16, item_seconds: 0, tow_gain: 0.06}")};
    for (int i = 0; i < 2; i++) {
        sim_game *game = follow_a_player(&s, behaviours[i], 6.0f, 25.0f, 4.0);
        assert_int_equal(game->karts[1].pickups, 1);
        assert_int_equal(game->karts[0].pickups, i == 0);
    }
    scene_close(&s);
}

static void it_passes_a_slower_racer_but_stays_in_the_tow_of_a_distant_equal(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(400, 9), false);
    const char *behaviour = PLANNER("{rollouts: 16, tow_gain: 0.06}");
    sim_game *game = follow_a_player(&s, behaviour, 12.0f, 25.0f, 2.5);
    assert_near(scene_seconds(&s, 0, "left") + scene_seconds(&s, 0, "right"), 0.0, 0.0);
    assert_true(game->karts[0].tow > 0.9f);
    game = follow_a_player(&s, behaviour, 12.0f, 18.0f, 8.0);
    assert_true(game->karts[0].progress > game->karts[1].progress);
    assert_int_equal(game->karts[0].result.contacts, 0);
    scene_close(&s);
}

/* Steering would dodge the trap by reflex in any case, so it is the promise that is tested. */
static void a_trap_on_the_line_makes_a_way_round_it_worth_the_cost_of_a_hit(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(400, 9), false);
    const char *const behaviours[] = {PLANNER("{rollouts: 16, hit_seconds: 2}"),
                                      PLANNER("{rollouts: 16, hit_seconds: 0}")};
    for (int i = 0; i < 2; i++) {
        sim_racer racer = {.behaviour = scene_behaviour(&s, behaviours[i]),
                           .start = sim_start_on(s.track, 20.0f, 0.0f, 25.0f)};
        sim_game *game = scene_start(&s, &racer, 1);
        sim_add_trap(game, (kwit_vec3){80.0, 0.0, 0.0});
        sim_run_for(game, 3.0);
        assert_int_equal(scene_seconds(&s, 0, "left") + scene_seconds(&s, 0, "right") > 0.0, i == 0);
        assert_int_equal(game->karts[0].result.hits_taken, 0);
    }
    scene_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(looking_ahead_finds_the_open_side_and_rounds_its_gains),
        cmocka_unit_test(it_goes_for_the_box_that_the_racer_ahead_will_leave),
        cmocka_unit_test(it_passes_a_slower_racer_but_stays_in_the_tow_of_a_distant_equal),
        cmocka_unit_test(a_trap_on_the_line_makes_a_way_round_it_worth_the_cost_of_a_hit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
