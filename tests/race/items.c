/* Items that the reference game does not have, and the ways to use one that the stock racer does not. */
#include "race/stage.h"

#define CRUISER "kartwit: 1\nchannels: {item: {}}\nactions:\n  cruise: {score: 1, do: {follow: {}}}\n"

/* A bot at 100 m with the item in its third slot, and a player `gap` metres ahead, after a second. */
static kwit_race *arm(void **state, const char *behaviour, kwit_item_desc item, float gap, kwit_racer *bot) {
    const kwit_track *track = scene_track(state, STRAIGHT(10));
    kwit_race *race = stage_race(track, 2, NULL);
    *bot = stage_add(race, 0, stage_behaviour(state, behaviour));
    kwit_state armed = stage_state(track, 100, 0, 15);
    item.role = "ours";
    assert_ok(kwit_race_add_item(race, &item, &armed.items[2]));
    assert_ok(kwit_race_set_state(race, *bot, &armed));
    stage_put(race, stage_add(race, 1, NULL), track, 100 + gap, 15);
    stage_run(race, 1.0f);
    return race;
}

static void blast_is_sure_to_hit_inside_its_area_and_misses_outside(void **state) {
    kwit_item_desc blast = kwit_item_desc_default();
    blast.area = 5;
    const float gaps[] = {3, -3, 6, -6};
    for (size_t i = 0; i < KWIT_COUNT(gaps); i++) {
        kwit_racer bot;
        kwit_race *race =
            arm(state, CRUISER "  aim: {channel: item, for_each: rival, score: {input: rival.hit_chance}}\n",
                blast, gaps[i], &bot);
        kwit_score score;
        int32_t count = 0;
        assert_ok(kwit_race_get_scores(race, bot, 1, &score, 1, &count));
        assert_int_equal(count, 1);
        assert_near(score.score, fabsf(gaps[i]) < blast.area, 0);
        kwit_race_destroy(race);
    }
}

static void only_an_item_that_can_be_held_is_trailed(void **state) {
    for (int can_hold = 0; can_hold < 2; can_hold++) {
        kwit_item_desc item = kwit_item_desc_default();
        item.can_hold = can_hold;
        kwit_racer bot;
        kwit_race *race =
            arm(state, CRUISER "  guard: {channel: item, score: 1, do: {hold_item: {}}}\n", item, 30, &bot);
        assert_int_equal(stage_controls(race, bot).hold_slot, can_hold ? 2 : -1);
        kwit_race_destroy(race);
    }
}

static void throw_back(void *calls, kwit_racer racer, int32_t channel, const kwit_decision *decision,
                       kwit_orders *orders) {
    (void)racer, (void)channel, (void)decision;
    ++*(int *)calls;
    orders->use_slot = 2;
    orders->backwards = true;
}

static void games_manoeuvre_uses_an_item_for_one_update_a_decision(void **state) {
    kwit_racer bot;
    kwit_race *race =
        arm(state, CRUISER "  throw: {channel: item, score: 1, do: {lob: {}}}\nmanoeuvres: {lob: {}}\n",
            kwit_item_desc_default(), 30, &bot);
    int calls = 0, uses = 0;
    assert_ok(kwit_race_set_manoeuvre(race, "lob", throw_back, &calls));
    for (int tick = 0; tick < 60; tick++) {
        stage_run(race, TICK);
        kwit_controls pad = stage_controls(race, bot);
        uses += pad.use_slot == 2 && pad.backwards;
    }
    assert_int_equal(calls, 15);
    assert_int_equal(uses, 15);
    kwit_race_destroy(race);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(blast_is_sure_to_hit_inside_its_area_and_misses_outside),
        SCENE_TEST(only_an_item_that_can_be_held_is_trailed),
        SCENE_TEST(games_manoeuvre_uses_an_item_for_one_update_a_decision),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
