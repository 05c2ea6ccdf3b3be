#include "race/stage.h"
#include "sim/pilot.h"
#include "support/game.h"

/* Simple enough to work out by hand: a kart's top speed turns metres into seconds. */
#define PLAIN                                                                                                \
    "kartwit: 1\ndead_zone: 1\nsmoothing: 0\n"                                                               \
    "ahead: {skill: {range: [0, 4], to: [1, 0.8]}, power: {range: [2, 4], to: [1, 0.9]}}\n"                  \
    "behind: {skill: {range: [0, 4], to: [1, 1.4]}, power: {range: [2, 4], curve: {power: 2}, to: [1, "      \
    "1.2]}}\n"

enum {
    MOST = 8
};

typedef struct place {
    float seconds; /* from the start of the straight, at top speed */
    bool human;
} place;

typedef struct factors {
    float skill[MOST], power[MOST];
} factors;

/* The racers join in the order `first`, `first + stride` and so on, which also gives them their ids. */
static factors direct_in_order(void **state, const char *text, const place *places, int count, int first,
                               int stride) {
    const kwit_track *track = scene_track(state, STRAIGHT(10));
    kwit_error error;
    kwit_director *director = kwit_director_parse("d.yaml", text, strlen(text), NULL, &error);
    if (!director) {
        fail_msg("%s", error.text);
    }
    kwit_race *race = stage_race(track, count, NULL);
    assert_ok(kwit_race_set_director(race, director));
    kwit_racer racers[MOST];
    for (int n = 0; n < count; n++) {
        int i = (first + n * stride) % count;
        const kwit_behaviour *slow = stage_behaviour(state, EXTENDS "params: {pace: 0.8, form_spread: 0}\n");
        racers[i] = stage_add(race, (uint32_t)n, places[i].human ? NULL : slow);
        stage_put(race, racers[i], track, places[i].seconds * kwit_vehicle_default().top_speed, 20.0f);
    }
    stage_run(race, 0.5f);
    factors found = {0};
    for (int i = 0; i < count; i++) {
        found.power[i] = stage_controls(race, racers[i]).power;
        assert_ok(kwit_race_get_skill(race, racers[i], &found.skill[i]));
    }
    assert_ok(kwit_race_set_director(race, NULL));
    assert_near(stage_controls(race, racers[0]).power, 1, 0);
    kwit_race_destroy(race);
    kwit_director_destroy(director);
    return found;
}

static factors direct(void **state, const char *text, const place *places, int count) {
    return direct_in_order(state, text, places, count, 0, 1);
}

static void assert_factors(const factors *found, int racer, double skill, double power) {
    assert_near(found->skill[racer], skill, 1e-3);
    assert_near(found->power[racer], power, 1e-3);
}

static void skill_comes_first_and_power_second_outside_the_dead_zone(void **state) {
    const place places[] = {{10, true},  {10.9f, false}, {12, false}, {14, false},
                            {30, false}, {8, false},     {6, false}};
    factors found = direct(state, PLAIN, places, 7);
    assert_factors(&found, 0, 1, 1);
    assert_factors(&found, 1, 1, 1);
    assert_factors(&found, 2, 0.95, 1);
    assert_factors(&found, 3, 0.85, 0.95);
    assert_factors(&found, 4, 0.8, 0.9);
    assert_factors(&found, 5, 1.1, 1);
    assert_factors(&found, 6, 1 / 0.8, 1.05); /* not 1.3: that would be faster than the road allows */
}

static void two_humans_far_apart_give_the_same_factors_in_any_order(void **state) {
    float apart = 300.0f / kwit_vehicle_default().top_speed;
    const place places[] = {{5, true},          {5 + apart, true},  {2, false},
                            {8, false},         {3 + apart, false}, {5.5f + apart, false},
                            {7 + apart, false}, {8 + apart, false}};
    factors first = direct(state, PLAIN, places, 8);
    for (int order = 1; order < 8; order++) {
        factors other = direct_in_order(state, PLAIN, places, 8, order, order | 1);
        assert_memory_equal(&other, &first, sizeof first);
    }
    /* Nobody waits for the last human, and the leaders blackboard only the first. */
    assert_factors(&first, 2, 1.2, 1);
    for (int between = 3; between <= 5; between++) {
        assert_factors(&first, between, 1, 1);
    }
    assert_factors(&first, 6, 0.95, 1);
}

static void racers_between_players_can_follow_the_leader_or_the_nearest(void **state) {
    const place places[] = {{5, true}, {15, true}, {7, false}, {13, false}, {25, true}, {23, false}};
    factors nearest = direct(state, PLAIN "players: nearest\n", places, 6);
    assert_factors(&nearest, 2, 0.95, 1);
    assert_factors(&nearest, 3, 1.1, 1);
    assert_factors(&nearest, 5, 1.1, 1);
    factors leader = direct(state, PLAIN "players: leader\n", places, 6);
    assert_factors(&leader, 2, 1 / 0.8, 1.2);
}

static void trailing_player_is_offered_power(void **state) {
    const place places[] = {{5, true}, {8, true}};
    factors found =
        direct(state, PLAIN "trailing_player: {power: {range: [0, 4], to: [1, 1.2]}}\n", places, 2);
    assert_factors(&found, 0, 1, 1.1);
    assert_factors(&found, 1, 1, 1);
}

static void without_players_the_field_is_drawn_to_its_median(void **state) {
    const place places[] = {{1, false}, {19, false}, {21, false}, {22, false}};
    factors found = direct(state, PLAIN, places, 4);
    assert_factors(&found, 0, 1 / 0.8, 1.2);
    assert_factors(&found, 2, 1, 1);
    assert_factors(&found, 3, 0.95, 1);
}

static void one_racer_with_no_human_or_one_gets_finite_factors(void **state) {
    const place places[] = {{5, false}, {5, true}};
    for (int count = 1; count <= 2; count++) {
        factors found = direct(state, PLAIN, places, count);
        assert_factors(&found, 0, 1, 1);
    }
    factors found = direct(state, PLAIN, &places[1], 1);
    assert_factors(&found, 0, 1, 1);
}

static void director_fades_before_the_finish(void **state) {
    float lap = 1500.0f / kwit_vehicle_default().top_speed;
    const place places[] = {
        {0.5f * lap, true}, {0.7f * lap, false}, {0.85f * lap, false}, {0.95f * lap, false}};
    factors found = direct(state, PLAIN "fade: {range: [0.8, 0.9], to: [1, 0]}\n", places, 4);
    assert_factors(&found, 1, 0.8, 0.9);
    assert_factors(&found, 2, 0.9, 0.95);
    assert_factors(&found, 3, 1, 1);
}

/* A scripted human starts third among seven normal racers. Fills its place at each quarter of the race. */
static void race_human(void **state, const char *director, float pace, uint64_t seed, int32_t places[4]) {
    sim_racer racers[MOST];
    sim_desc desc = stage_desc(state, racers, MOST);
    for (int i = 0; i < MOST; i++) {
        racers[i].behaviour = sim_load_shipped(*state, "normal.yaml");
    }
    kwit_vehicle standard = kwit_vehicle_default();
    kwit_vehicle kart = pilot_vehicle(&standard, pace);
    racers[2] = (sim_racer){.vehicle = &kart, .line = racers[2].line};
    desc.director = sim_load_director(*state, director, true);
    desc.boxes = false;
    desc.race.laps = 3;
    desc.race.seed = seed;
    sim_game *game = scene_start(state, &desc);
    do {
        pilot_drive(game, 2, racers[0].line, pace);
        int quarter = (int)(4.0 * game->karts[2].progress / (3.0 * game->track.length));
        places[kwit_mini(quarter, 3)] = sim_place(game, 2);
    } while (sim_step(game) && !game->karts[2].result.finished);
}

static void finishing_place_improves_gradually_with_the_humans_pace(void **state) {
    int32_t sums[3] = {0};
    for (int i = 0; i < 6; i++) {
        int32_t places[4];
        race_human(state, "rubber_band.yaml", 0.85f + 0.05f * (float)(i - i % 2), (uint64_t)i, places);
        sums[i / 2] += places[3];
    }
    assert_true(sums[0] > sums[1] && sums[1] >= sums[2]);
    assert_between(sums[0] / 2.0, 5, 8);
    assert_between(sums[2] / 2.0, 1, 2);
}

static void script_has_the_player_climb_through_the_field(void **state) {
    int32_t places[4];
    race_human(state, "climb.yaml", 0.95f, 1, places);
    assert_between(places[0], 5, 8);
    assert_true(places[1] <= places[0] && places[2] < places[0] && places[3] <= places[2]);
    assert_between(places[3], 1, places[0] - 3);
}

static void roles_make_a_bot_the_player_or_leave_a_racer_out(void **state) {
    const kwit_track *track = scene_track(state, STRAIGHT(10));
    kwit_director *director = kwit_director_parse("d.yaml", PLAIN, sizeof PLAIN - 1, NULL, NULL);
    kwit_race *race = stage_race(track, 3, NULL);
    assert_ok(kwit_race_set_director(race, director));
    const kwit_behaviour *eases = stage_behaviour(
        state, EXTENDS
        "actions: {ease_off: {rank: 1, score: {input: skill, range: [0.9, 0.85]}, do: {follow: {}}}}\n");
    kwit_racer racers[3];
    for (uint32_t i = 0; i < 3; i++) {
        racers[i] = stage_add(race, i, i < 2 ? eases : NULL);
        stage_put(race, racers[i], track, 100.0f + 300.0f * (float)i, 20.0f);
    }
    assert_ok(kwit_race_set_role(race, racers[0], KWIT_ROLE_PLAYER));
    assert_ok(kwit_race_set_role(race, racers[2], KWIT_ROLE_FREE));
    assert_int_equal(kwit_race_set_role(race, racers[2], (kwit_role)3), KWIT_BAD_ARGUMENT);
    stage_run(race, 0.5f);
    assert_near(stage_controls(race, racers[0]).power, 1, 0);
    assert_near(stage_controls(race, racers[1]).power, 0.9, 1e-6);
    assert_string_not_equal(stage_winner(race, racers[0]), "ease_off");
    assert_string_equal(stage_winner(race, racers[1]), "ease_off");
    kwit_race_destroy(race);
    kwit_director_destroy(director);
}

static void faults_in_a_file_are_all_reported_with_their_lines(void **state) {
    (void)state;
    static const char text[] = "kartwit: 1\n"
                               "deadzone: 1\n"
                               "ahead: {skill: {range: [1, 1], to: [1, 0]}, power: {to: [1, 0.9]}}\n"
                               "fade: {curve: smothstep}\n"
                               "script: {spread: 5}\n";
    test_game game = {0};
    kwit_host host = test_game_host(&game);
    assert_null(kwit_director_parse("d.yaml", text, sizeof text - 1, &host, NULL));
    const char *const expected[] = {"d.yaml:2:1", "dead_zone",    "range are equal", "d.yaml:3:40",
                                    "needs both", "'smoothstep'", "'place'"};
    for (size_t i = 0; i < KWIT_COUNT(expected); i++) {
        assert_contains(game.heard, expected[i]);
    }
    assert_int_equal(game.bytes, 0);
}

static void file_that_extends_a_director_changes_only_its_parameters(void **state) {
    const place places[] = {{10, true}, {30, false}};
    factors shipped = direct(state, "kartwit: 1\nextends: rubber_band.yaml\nsmoothing: 0\n", places, 2);
    assert_factors(&shipped, 1, 0.85, 0.88);
    factors changed =
        direct(state, "kartwit: 1\nextends: rubber_band.yaml\nsmoothing: 0\nparams: {ahead_skill: 0.5}\n",
               places, 2);
    assert_factors(&changed, 1, 0.5, 0.88);
}

static void parameter_that_is_misspelt_or_out_of_range_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"kartwit: 1\nparams: {zone: 1}\ndead_zone: $zoen\nahead: {}\n", "'zone'"},
        {"kartwit: 1\nextends: climb.yaml\nparams: {ahead_skill: 9}\n", "too large"},
        {"kartwit: 1\nextends: nowhere.yaml\n", "nowhere.yaml"},
    };
    for (size_t i = 0; i < KWIT_COUNT(cases); i++) {
        test_game game = {0};
        kwit_host host = test_game_host(&game);
        assert_null(kwit_director_parse("d.yaml", cases[i][0], strlen(cases[i][0]), &host, NULL));
        assert_contains(game.heard, cases[i][1]);
        assert_int_equal(game.bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(skill_comes_first_and_power_second_outside_the_dead_zone),
        SCENE_TEST(two_humans_far_apart_give_the_same_factors_in_any_order),
        SCENE_TEST(racers_between_players_can_follow_the_leader_or_the_nearest),
        SCENE_TEST(trailing_player_is_offered_power),
        SCENE_TEST(without_players_the_field_is_drawn_to_its_median),
        SCENE_TEST(one_racer_with_no_human_or_one_gets_finite_factors),
        SCENE_TEST(director_fades_before_the_finish),
        SCENE_TEST(finishing_place_improves_gradually_with_the_humans_pace),
        SCENE_TEST(script_has_the_player_climb_through_the_field),
        SCENE_TEST(roles_make_a_bot_the_player_or_leave_a_racer_out),
        SCENE_TEST(faults_in_a_file_are_all_reported_with_their_lines),
        SCENE_TEST(file_that_extends_a_director_changes_only_its_parameters),
        SCENE_TEST(parameter_that_is_misspelt_or_out_of_range_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
