/* Who a rival is, targets at any distance, and what a racer remembers of each. */
#include "race/stage.h"

#include <stdio.h>
#include <stdlib.h>

#define PROBE(name, list, node) "  " name ": {for_each: " list ", score: " node "}\n"

/* The bot, with the id 0, is 20 m along a straight. The others are spread out ahead of it, the last of them
 * out of its sight. */
enum {
    BOT,
    NEAR,
    MATE,
    LEADER,
    RACERS
};

typedef struct field {
    const kwit_track *track;
    kwit_race *race;
    kwit_racer racers[RACERS];
} field;

static void add(field *f, uint32_t id, const kwit_behaviour *behaviour) {
    static const char *const names[RACERS] = {"Bot", "Near", "Mate", "Leader"};
    static const float distances[RACERS] = {20, 40, 300, 380};
    kwit_racer_desc desc = kwit_racer_desc_default();
    desc.id = id;
    desc.name = names[id];
    desc.behaviour = behaviour;
    desc.team = id == BOT || id == MATE;
    desc.team_rank = id == MATE ? 3 : 1;
    assert_ok(kwit_race_add_racer(f->race, &desc, &f->racers[id]));
    stage_put(f->race, f->racers[id], f->track, distances[id], 10.0f);
}

static field start(void **state, const char *text) {
    field f = {.track = scene_track(state, STRAIGHT(10))};
    f.race = stage_race(f.track, RACERS, NULL);
    const kwit_behaviour *behaviour = stage_behaviour(state, text);
    for (uint32_t id = 0; id < RACERS; id++) {
        add(&f, id, id == LEADER ? NULL : behaviour);
    }
    stage_run(f.race, 0.2f);
    return f;
}

/* Actions are numbered in the order of the file. NaN if it was not scored for that target. */
static float score_of(const field *f, int racer, int32_t action, uint32_t target) {
    kwit_score scores[32];
    int32_t count = 0;
    assert_ok(kwit_race_get_scores(f->race, f->racers[racer], -1, scores, 32, &count));
    for (int32_t i = 0; i < count; i++) {
        if (scores[i].action == action && scores[i].target == target) {
            return scores[i].score;
        }
    }
    return NAN;
}

static void the_leader_a_player_and_a_team_mate_are_targets_at_any_distance(void **state) {
    field f = start(state, "kartwit: 1\nactions:\n" PROBE("a", "rival", "1")
                               PROBE("b", "race_leader", "{input: rival.lead, range: [0, 1000]}")
                                   PROBE("c", "race_player", "{input: rival.name, is: Leader}")
                                       PROBE("d", "team_mate", "{input: rival.team_rank, range: [0, 10]}")
                                           PROBE("e", "team_mate", "{input: rival.place, range: [0, 10]}")
                                               PROBE("f", "team_mate",
                                                     "{input: rival.race_lead_seconds, range: [-100, 100]}"));
    kwit_vehicle kart = kwit_vehicle_default();
    assert_true(score_of(&f, BOT, 0, NEAR) == 1 && isnan(score_of(&f, BOT, 0, LEADER)));
    assert_near(score_of(&f, BOT, 1, LEADER), 0.36 / kart.length, 1e-3);
    assert_true(score_of(&f, BOT, 2, LEADER) == 1 && isnan(score_of(&f, BOT, 2, MATE)));
    assert_near(score_of(&f, BOT, 3, MATE), 0.3, 1e-6);
    assert_near(score_of(&f, BOT, 4, MATE), 0.2, 1e-6);
    assert_near(score_of(&f, MATE, 5, BOT), 0.5 - 280 / kart.top_speed / 200, 1e-3);
    assert_true(isnan(score_of(&f, BOT, 3, NEAR)) && isnan(score_of(&f, NEAR, 3, LEADER)));

    assert_ok(kwit_race_remove_racer(f.race, f.racers[LEADER]));
    stage_run(f.race, 0.2f);
    assert_true(score_of(&f, BOT, 1, MATE) > 0 && isnan(score_of(&f, MATE, 1, MATE)));
    kwit_race_destroy(f.race);
}

static void every_manoeuvre_on_a_far_target_drives_on(void **state) {
    static const char *const manoeuvres[] = {"pass", "block", "steer_at", "make_way"};
    for (size_t i = 0; i < sizeof manoeuvres / sizeof *manoeuvres; i++) {
        char text[256];
        (void)snprintf(text, sizeof text,
                       EXTENDS "actions: {far: {for_each: race_leader, rank: 2, score: 1, do: %s}}",
                       manoeuvres[i]);
        sim_racer racers[3];
        sim_desc desc = stage_desc(state, racers, 3);
        racers[2].behaviour = stage_behaviour(state, text);
        racers[2].params = &(sim_param){"pace", 0.6f};
        racers[2].param_count = 1;
        sim_game *game = scene_start(state, &desc);
        scene_step(game, 25);
        assert_string_equal(stage_winner(game->race, game->karts[2].racer), "far");
        (void)stage_controls(game->race, game->karts[2].racer);
        kwit_standing standing = kwit_standing_default();
        assert_ok(kwit_race_get_standing(game->race, game->karts[2].racer, &standing));
        assert_true(standing.progress > 250);
    }
}

#define REMEMBERS                                                                                            \
    "kartwit: 1\nevents: {taunt: {target: rival}}\n"                                                         \
    "variables: {rival.grudge: {changes: [{event: hit, with: shell, add: 1}, {event: taunt, add: 1}]}}\n"    \
    "actions:\n" PROBE("a", "team_mate", "{input: rival.hit_us_seconds, range: [0, 100]}")                   \
        PROBE("b", "team_mate", "{input: rival.we_hit_seconds, range: [0, 100]}")                            \
            PROBE("c", "team_mate",                                                                          \
                  "{product: [{input: last_hit.item, is: shell}, {input: rival.name, is: Mate}]}")

static float grudge_against(const field *f, uint32_t id) {
    float value = NAN;
    assert_ok(kwit_race_get_variable(f->race, f->racers[BOT], "rival.grudge", id, &value));
    return value;
}

static void hit_the_bot(const field *f, int attacker) {
    kwit_item_desc shell = kwit_item_desc_default();
    shell.role = shell.name = "shell";
    int32_t item = 0;
    assert_ok(kwit_race_add_item(f->race, &shell, &item));
    assert_ok(kwit_race_report_hit(f->race, f->racers[BOT], f->racers[attacker], item));
}

static void inputs_tell_who_hit_whom_and_with_what(void **state) {
    field f = start(state, REMEMBERS);
    assert_near(score_of(&f, BOT, 0, MATE), 0.99, 1e-6);
    assert_true(score_of(&f, BOT, 2, MATE) == 0);
    hit_the_bot(&f, MATE);
    stage_run(f.race, 2.0f);
    assert_near(score_of(&f, BOT, 0, MATE), 0.02, 0.0015);
    assert_near(score_of(&f, MATE, 1, BOT), 0.02, 0.0015);
    assert_near(score_of(&f, MATE, 0, BOT), 0.99, 1e-6);
    assert_true(score_of(&f, BOT, 2, MATE) == 1);
    assert_true(grudge_against(&f, MATE) == 1 && grudge_against(&f, NEAR) == 0);
    kwit_race_destroy(f.race);
}

static void a_snapshot_keeps_a_grudge_and_a_newcomer_inherits_none(void **state) {
    field f = start(state, REMEMBERS);
    hit_the_bot(&f, MATE);
    assert_ok(kwit_race_report_event(f.race, f.racers[BOT], "taunt", NEAR, NULL, 0.5f));
    size_t length = kwit_race_save_size(f.race);
    void *snapshot = malloc(length);
    assert_ok(kwit_race_save(f.race, snapshot, length, &length));
    uint64_t hash = kwit_race_hash(f.race);
    assert_ok(kwit_race_set_variable(f.race, f.racers[BOT], "rival.grudge", KWIT_NO_TARGET, 7));
    assert_true(grudge_against(&f, NEAR) == 7 && kwit_race_hash(f.race) != hash);
    assert_ok(kwit_race_restore(f.race, snapshot, length));
    free(snapshot);
    stage_run(f.race, 0.2f);
    assert_true(grudge_against(&f, NEAR) == 0.5f && score_of(&f, BOT, 2, MATE) == 1);

    assert_ok(kwit_race_remove_racer(f.race, f.racers[NEAR]));
    add(&f, NEAR, NULL);
    assert_true(grudge_against(&f, NEAR) == 0 && grudge_against(&f, MATE) == 1);
    assert_int_equal(kwit_race_report_event(f.race, f.racers[BOT], "hit", NEAR, NULL, 1), KWIT_NOT_FOUND);
    kwit_race_destroy(f.race);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(the_leader_a_player_and_a_team_mate_are_targets_at_any_distance),
        SCENE_TEST(every_manoeuvre_on_a_far_target_drives_on),
        SCENE_TEST(inputs_tell_who_hit_whom_and_with_what),
        SCENE_TEST(a_snapshot_keeps_a_grudge_and_a_newcomer_inherits_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
