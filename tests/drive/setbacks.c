/* Never stuck for good, in a game that hides things from its racers and picks its own landings. */
#include "race/stage.h"

#include <stdio.h>

#define WIDE_OVAL                                                                                            \
    "kartwit: 1\nwidth: 14\nrun_off: 0\n"                                                                    \
    "points: [[0, 0], [20, 0], [150, 0], [280, 0], [300, 0], [328, 12], [340, 40], [328, 68], [300, 80],\n"  \
    "  [280, 80], [150, 80], [20, 80], [0, 80], [-28, 68], [-40, 40], [-28, 12]]\n"
#define HIDDEN_AT 200.0f /* m along the lap */
#define LANDING_AT 120.0f

/* A kart that goes where it points. */
typedef struct game {
    const kwit_track *track;
    kwit_race *race;
    kwit_racer racer;
    kwit_state state;
    float heading, speed;
    kwit_location at;
} game;

static void put_at(game *g, float distance) {
    g->state = stage_state(g->track, distance, 0.0f, 0.0f);
    g->state.condition = KWIT_WARPED;
    g->heading = atan2f((float)g->state.forward.y, (float)g->state.forward.x);
    g->speed = 0.0f;
}

static game start(void **state, const char *track, const char *behaviour, double warp_seconds) {
    game g = {.track = scene_track(state, track)};
    kwit_race_desc desc = kwit_race_desc_default();
    desc.track = g.track;
    desc.warp_seconds = warp_seconds;
    g.race = kwit_race_create(&desc, NULL, NULL);
    assert_non_null(g.race);
    g.racer = stage_add(g.race, 0, stage_behaviour(state, behaviour));
    put_at(&g, 10.0f);
    return g;
}

static kwit_controls tell(game *g) {
    assert_ok(kwit_race_set_state(g->race, g->racer, &g->state));
    assert_ok(kwit_race_update(g->race, TICK));
    return stage_controls(g->race, g->racer);
}

static kwit_controls drive(game *g) {
    kwit_controls pad = tell(g);
    float push = (pad.reverse ? -7.0f : 7.0f) * pad.throttle;
    float slowing = fminf(16.0f * pad.brake * TICK, fabsf(g->speed));
    g->speed = fminf(g->speed + push * TICK - copysignf(slowing, g->speed), 25.0f);
    g->heading -= pad.steer * g->speed / (2.3f + 0.6f * fabsf(g->speed)) * TICK;
    g->state.condition = 0;
    g->state.forward = (kwit_vec3){cosf(g->heading), sinf(g->heading), 0.0};
    g->state.velocity = (kwit_vec3){g->state.forward.x * g->speed, g->state.forward.y * g->speed, 0.0};
    g->state.position.x += g->state.velocity.x * TICK;
    g->state.position.y += g->state.velocity.y * TICK;
    g->at = kwit_track_locate(g->track, g->state.position, g->state.forward);
    return pad;
}

static bool has_finished(game *g) {
    kwit_standing standing = kwit_standing_default();
    assert_ok(kwit_race_get_standing(g->race, g->racer, &standing));
    return standing.finished;
}

typedef bool pit(const game *g);

/* How often the racer falls into a pit that the track does not have, in three laps or five minutes. */
static int count_falls(void **state, const char *behaviour, pit *swallows) {
    game g = start(state, WIDE_OVAL, behaviour, 0.0);
    int falls = 0;
    for (int tick = 0; tick < 300 * 60 && !has_finished(&g); tick++) {
        drive(&g);
        if (fabsf(g.at.distance - HIDDEN_AT) < 2.0f && swallows(&g)) {
            g.state.condition = KWIT_AIRBORNE;
            tell(&g);
            put_at(&g, LANDING_AT);
            falls++;
        }
    }
    kwit_race_destroy(g.race);
    return falls;
}

static bool all_but_the_middle(const game *g) {
    return fabsf(g->at.offset) > 2.0f;
}

static bool all_but_the_right(const game *g) {
    return g->at.offset > -2.5f;
}

static bool any_at_speed(const game *g) {
    return g->speed > 20.0f;
}

static void racer_tries_a_place_differently_until_it_gets_through(void **state) {
    pit *const pits[] = {all_but_the_middle, any_at_speed, all_but_the_right};
    for (size_t i = 0; i < KWIT_COUNT(pits); i++) {
        /* One fall for each attempt before the one that suits, and none on the later laps. */
        assert_int_equal(count_falls(state, EXTENDS, pits[i]), i + 1);
        assert_true(count_falls(state, EXTENDS "actions: {retry_after_setback: {weight: 0}}\n", pits[i]) >
                    20);
    }
}

/* Laps on which the racer hits a hidden block on the racing line. */
static int count_laps_with_a_blow(void **state, const char *behaviour) {
    game g = start(state, WIDE_OVAL, behaviour, 0.0);
    kwit_line *line = kwit_line_create(g.track, NULL, NULL, NULL);
    kwit_line_sample block = kwit_line_sample_default();
    assert_ok(kwit_line_get_sample(line, KWIT_LANE_RACING, 0, HIDDEN_AT, &block));
    kwit_line_destroy(line);
    int laps = 0;
    bool hit = false;
    for (int tick = 0; tick < 300 * 60 && !has_finished(&g); tick++) {
        kwit_vec3 before = g.state.position;
        drive(&g);
        if (fabs(g.state.position.x - block.position.x) < 1.5 &&
            fabs(g.state.position.y - block.position.y) < 1.3) {
            g.state.position = before;
            g.state.velocity = (kwit_vec3){0};
            g.state.condition = KWIT_TOUCHING;
            g.speed = 0.0f;
            laps += !hit;
            hit = true;
        }
        hit = hit && g.at.distance < HIDDEN_AT + 50.0f;
    }
    assert_true(has_finished(&g));
    kwit_race_destroy(g.race);
    return laps;
}

static void wall_that_was_touched_is_missed_on_later_laps(void **state) {
    assert_int_equal(count_laps_with_a_blow(state, EXTENDS), 1);
    assert_int_equal(count_laps_with_a_blow(state, EXTENDS "settings: {learnt_wall_factor: 0}\n"), 3);
}

/* Seconds until it asks for a warp, as its state is moved on at its own velocity; 99 for not within 30. */
static float seconds_to_ask(game *g) {
    float seconds = 99.0f;
    for (int tick = 0; tick < 30 * 60 && seconds == 99.0f; tick++) {
        seconds = tell(g).warp ? (float)tick * TICK : seconds;
        g->state.condition &= ~(uint32_t)KWIT_WARPED;
        g->state.position.x += g->state.velocity.x * TICK;
        g->state.position.z += g->state.velocity.z * TICK;
    }
    kwit_race_destroy(g->race);
    return seconds;
}

static void beached_kart_asks_for_a_warp_and_a_flying_one_does_not(void **state) {
    game beached = start(state, STRAIGHT(10), EXTENDS, 0.0);
    beached.state.condition = KWIT_AIRBORNE;
    assert_between(seconds_to_ask(&beached), 2.0f, 3.0f);

    game gliding = start(state, STRAIGHT(10), EXTENDS, 0.0);
    gliding.state.condition = KWIT_AIRBORNE;
    gliding.state.velocity.x = 20.0;
    assert_near(seconds_to_ask(&gliding), 99.0f, 0.0f);

    game falling = start(state, STRAIGHT(10), EXTENDS, 0.0);
    falling.state.condition = KWIT_AIRBORNE;
    falling.state.velocity.z = -10.0;
    assert_between(seconds_to_ask(&falling), 0.9f, 1.2f); /* 7 to 8 lengths of 1.4 m */
}

static float seconds_to_ask_from_below(void **state, double depth, double speed) {
    game g = start(state, STRAIGHT(10), EXTENDS, 0.0);
    g.state.position.z = -depth;
    g.state.velocity.x = speed;
    return seconds_to_ask(&g);
}

static void road_may_float_above_the_ground_for_a_stretch(void **state) {
    assert_between(seconds_to_ask_from_below(state, 5.5, 20.0), 7.0f, 8.1f);
    assert_between(seconds_to_ask_from_below(state, 5.5, 0.0), 0.4f, 1.0f);
    assert_between(seconds_to_ask_from_below(state, 60.0, 20.0), 0.0f, 0.1f);
}

static float seconds_to_ask_when_turned_round(void **state, double warp_seconds) {
    game g = start(state, STRAIGHT(10), EXTENDS, warp_seconds);
    g.state.forward.x = -1.0;
    return seconds_to_ask(&g);
}

static void racer_asks_for_a_warp_when_that_is_quicker_than_turning_round(void **state) {
    assert_between(seconds_to_ask_when_turned_round(state, 1.0), 0.0f, 0.2f);
    assert_between(seconds_to_ask_when_turned_round(state, 6.0), 1.0f, 8.0f);
    assert_between(seconds_to_ask_when_turned_round(state, 0.0), 11.0f, 12.1f);
}

static void racer_that_starts_from_rest_asks_for_no_warp_however_cheap(void **state) {
    game g = start(state, WIDE_OVAL, EXTENDS, 0.5);
    for (int tick = 0; tick < 40 * 60; tick++) {
        assert_false(drive(&g).warp);
    }
    kwit_race_destroy(g.race);
}

/* ---- Spots ---- */

static void every_lane_passes_through_a_checkpoint(void **state) {
    const char *lanes[] = {"racing", "left, amount: 2", "right, amount: 2", "centre"};
    for (size_t i = 0; i < KWIT_COUNT(lanes); i++) {
        char behaviour[200];
        assert_true(snprintf(behaviour, sizeof behaviour,
                             "kartwit: 1\nactions: {go: {score: 1, do: {follow: {lane: %s}}}}\n",
                             lanes[i]) > 0);
        game g =
            start(state, WIDE_OVAL "spots: [{tag: must_pass, at: [200, 4], radius: 1}]\n", behaviour, 0.0);
        for (int tick = 0; tick < 60 * 60 && g.state.position.x < 200.0; tick++) {
            drive(&g);
        }
        assert_near(g.state.position.x, 200.0, 0.5);
        assert_near(g.state.position.y, 4.0, 1.0);
        kwit_race_destroy(g.race);
    }
}

#define CUT                                                                                                  \
    WIDE_OVAL "branches: [{width: 6, points: [[230, 0], [262, 14], [270, 40], [262, 66], [230, 80]]}]\n"

static bool is_barred(void **state, const char *track) {
    kwit_ribbon_info branch = kwit_ribbon_info_default();
    assert_ok(kwit_track_get_ribbon(scene_track(state, track), 1, &branch));
    return branch.barred;
}

static void branch_that_skips_a_checkpoint_is_barred_unless_it_has_its_own(void **state) {
    assert_false(is_barred(state, CUT "spots: [{tag: must_pass, at: [100, 0], radius: 7}]\n"));
    assert_true(is_barred(state, CUT "spots: [{tag: must_pass, at: [340, 40], radius: 7}]\n"));
    assert_false(is_barred(state, CUT "spots: [{tag: must_pass, at: [340, 40], radius: 7},\n"
                                      "  {tag: must_pass, at: [270, 40], radius: 3}]\n"));
}

/* A straight branch beside a straight road, whose last point is `height` above that road. */
static float risk_of_branch_ending_at(void **state, int height) {
    char track[400];
    assert_true(
        snprintf(track, sizeof track,
                 STRAIGHT(10) "branches: [{width: 8, smooth: false, points: [[60, 0, 0], [100, 14, 2], "
                              "[200, 14, %d], [240, 0, %d]]}]\n",
                 height, height) > 0);
    game g = start(
        state, track,
        "kartwit: 1\nactions: {weigh: {for_each: branch, score: {input: branch.risk, to: [0.1, 1]}}}\n", 0.0);
    tell(&g);
    kwit_score score;
    int32_t count = 0;
    assert_ok(kwit_race_get_scores(g.race, g.racer, 0, &score, 1, &count));
    assert_int_equal(count, 1);
    kwit_race_destroy(g.race);
    return score.score;
}

static void branch_that_ends_in_the_air_has_the_highest_risk(void **state) {
    assert_near(risk_of_branch_ending_at(state, 0), 0.1f, 1e-3f);
    assert_near(risk_of_branch_ending_at(state, 5), 1.0f, 1e-3f);
}

#define TRAP_ON_THE_STRAIGHT STRAIGHT(10) "spots: [{tag: fixed_trap, at: [200, 0], radius: 1}]\n"

static double offset_at_the_trap(void **state, float gone_seconds) {
    game g = start(state, TRAP_ON_THE_STRAIGHT,
                   "kartwit: 1\nactions: {go: {score: 1, do: {follow: {lane: centre}}}}\n", 0.0);
    assert_ok(kwit_race_set_spot(g.race, 0, gone_seconds, 0));
    for (int tick = 0; tick < 60 * 60 && g.state.position.x < 200.0; tick++) {
        drive(&g);
    }
    kwit_race_destroy(g.race);
    return fabs(g.state.position.y);
}

static void fixed_trap_is_avoided_while_it_is_there(void **state) {
    assert_true(offset_at_the_trap(state, 0.0f) > 1.4);
    assert_true(offset_at_the_trap(state, 5.0f) > 1.4);
    assert_true(offset_at_the_trap(state, 60.0f) < 0.5);
}

static void fixed_trap_spins_a_racer_that_does_not_look_in_the_reference_game(void **state) {
    const char *behaviours[] = {"kartwit: 1\nsettings: {alertness: 0}\n"
                                "actions: {go: {score: 1, do: {follow: {lane: centre}}}}\n",
                                "kartwit: 1\nactions: {go: {score: 1, do: {follow: {lane: centre}}}}\n"};
    for (int looks = 0; looks < 2; looks++) {
        sim_racer racer = {.behaviour = stage_behaviour(state, behaviours[looks])};
        sim_game *played = scene_game(state, scene_track(state, TRAP_ON_THE_STRAIGHT), &racer, 1);
        scene_step(played, 20.0);
        assert_int_equal(played->karts[0].result.hits_taken, !looks);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(racer_tries_a_place_differently_until_it_gets_through),
        SCENE_TEST(wall_that_was_touched_is_missed_on_later_laps),
        SCENE_TEST(beached_kart_asks_for_a_warp_and_a_flying_one_does_not),
        SCENE_TEST(road_may_float_above_the_ground_for_a_stretch),
        SCENE_TEST(racer_asks_for_a_warp_when_that_is_quicker_than_turning_round),
        SCENE_TEST(racer_that_starts_from_rest_asks_for_no_warp_however_cheap),
        SCENE_TEST(every_lane_passes_through_a_checkpoint),
        SCENE_TEST(branch_that_skips_a_checkpoint_is_barred_unless_it_has_its_own),
        SCENE_TEST(branch_that_ends_in_the_air_has_the_highest_risk),
        SCENE_TEST(fixed_trap_is_avoided_while_it_is_there),
        SCENE_TEST(fixed_trap_spins_a_racer_that_does_not_look_in_the_reference_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
