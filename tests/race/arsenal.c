/* How the stock racer uses items and rules that the reference game does not have. */
#include "race/stage.h"

#include <string.h>

#define BOX_AT_300 STRAIGHT(12) "spots: [{tag: item_box, at: [300, 0]}]\n"
#define SPEED 20.0f

/* The stock racer at 100 m, and two players who are far off until a test moves them. */
typedef struct duel {
    const kwit_track *track;
    kwit_race *race;
    kwit_racer bot, players[2];
    kwit_state ours;
    int32_t item;
} duel;

static duel set_up(void **state, const char *behaviour, kwit_race_desc desc, kwit_item_desc item) {
    duel d = {.track = scene_track(state, BOX_AT_300)};
    desc.track = d.track;
    d.race = kwit_race_create(&desc, NULL, NULL);
    assert_non_null(d.race);
    d.bot = stage_add(d.race, 0, stage_behaviour(state, behaviour));
    for (uint32_t i = 0; i < 2; i++) {
        d.players[i] = stage_add(d.race, i + 1, NULL);
        stage_put(d.race, d.players[i], d.track, 1000.0f + 100.0f * (float)i, SPEED);
    }
    item.role = item.role ? item.role : "projectile";
    assert_ok(kwit_race_add_item(d.race, &item, &d.item));
    d.ours = stage_state(d.track, 100, 0, SPEED);
    d.ours.items[0] = d.item;
    return d;
}

static void put_player(duel *d, int which, float gap, float offset, float speed) {
    kwit_state theirs = stage_state(d->track, 100 + gap, offset, speed);
    assert_ok(kwit_race_set_state(d->race, d->players[which], &theirs));
}

/* Whether it uses its item within a second. It ends the duel. */
static bool fires(duel *d) {
    bool used = false;
    assert_ok(kwit_race_set_state(d->race, d->bot, &d->ours));
    for (int tick = 0; tick < 60; tick++) {
        stage_run(d->race, TICK);
        used = used || stage_controls(d->race, d->bot).use_slot == 0;
    }
    kwit_race_destroy(d->race);
    return used;
}

static kwit_item_desc shell(void) {
    kwit_item_desc item = kwit_item_desc_default();
    item.speed = 60;
    item.area = 0.5f;
    item.forwards = true;
    return item;
}

static void shot_that_aims_itself_is_fired_at_a_rival_out_of_line(void **state) {
    for (int aims = 0; aims < 2; aims++) {
        kwit_item_desc item = shell();
        item.aims_itself = aims;
        duel d = set_up(state, EXTENDS, kwit_race_desc_default(), item);
        put_player(&d, 0, 15, 4.5f, SPEED);
        assert_int_equal(fires(&d), aims);
    }
}

static void shot_that_aims_itself_is_kept_while_the_nearest_rival_is_immune(void **state) {
    kwit_item_desc item = shell();
    item.aims_itself = true;
    duel d = set_up(state, EXTENDS, kwit_race_desc_default(), item);
    put_player(&d, 0, 15, 0, SPEED);
    kwit_state shielded = stage_state(d.track, 108, 4, SPEED);
    shielded.condition = KWIT_IMMUNE;
    assert_ok(kwit_race_set_state(d.race, d.players[1], &shielded));
    assert_false(fires(&d));
}

static bool fires_with_blast(void **state, const char *behaviour, float blast) {
    kwit_item_desc item = shell();
    item.blast = blast;
    duel d = set_up(state, behaviour, kwit_race_desc_default(), item);
    put_player(&d, 0, 14, 0, SPEED);
    return fires(&d);
}

static void shot_is_held_back_if_its_blast_would_reach_us(void **state) {
    assert_true(fires_with_blast(state, EXTENDS, 10));
    assert_false(fires_with_blast(state, EXTENDS, 20));
    assert_true(fires_with_blast(state, EXTENDS "settings: {blast_margin: 0}\n", 20));
}

static void close_range_weapon_that_lasts_is_raised_for_a_rival_that_we_are_catching(void **state) {
    for (int lasts = 0; lasts < 2; lasts++) {
        kwit_item_desc item = kwit_item_desc_default();
        item.area = 3;
        item.duration = lasts ? 10.0f : 0.0f;
        duel d = set_up(state, EXTENDS, kwit_race_desc_default(), item);
        put_player(&d, 0, 12, 2, SPEED - 5);
        assert_int_equal(fires(&d), lasts);
    }
}

static void only_item_is_used_before_a_box_that_would_overwrite_it(void **state) {
    for (int replaces = 0; replaces < 2; replaces++) {
        for (int near = 0; near < 2; near++) {
            kwit_race_desc desc = kwit_race_desc_default();
            desc.item_slots = 1;
            desc.box_replaces_item = replaces;
            duel d = set_up(state, EXTENDS, desc, shell());
            d.ours.position.x = near ? 280.0 : 200.0;
            assert_int_equal(fires(&d), replaces && near);
        }
    }
}

static void boost_is_spent_on_top_of_another_only_where_they_add_up(void **state) {
    for (int add_up = 0; add_up < 2; add_up++) {
        kwit_race_desc desc = kwit_race_desc_default();
        desc.boosts_add_up = add_up;
        kwit_item_desc item = kwit_item_desc_default();
        item.role = "boost";
        item.boost = 1.4f;
        item.duration = 2;
        item.fade = 1;
        duel d = set_up(state, EXTENDS, desc, item);
        d.ours.speed_factor = 1.2f;
        d.ours.factor_seconds = 2;
        assert_int_equal(fires(&d), add_up);
    }
}

static kwit_item_desc bomb(void) {
    kwit_item_desc item = kwit_item_desc_default();
    item.role = "bomb";
    item.passes_on_touch = true;
    return item;
}

static void racer_with_a_bomb_makes_for_a_rival(void **state) {
    for (int carries = 0; carries < 2; carries++) {
        duel d = set_up(state, EXTENDS, kwit_race_desc_default(), bomb());
        put_player(&d, 0, 6, 3, SPEED);
        d.ours.items[0] = 0;
        d.ours.attached_item = carries ? d.item : 0;
        assert_ok(kwit_race_set_state(d.race, d.bot, &d.ours));
        stage_run(d.race, 0.3f);
        assert_int_equal(strcmp(stage_winner(d.race, d.bot), "close_in_with_attachment") == 0, carries);
        kwit_race_destroy(d.race);
    }
}

static void racer_keeps_away_from_a_rivals_close_range_weapon(void **state) {
    float steering[2];
    for (int armed = 0; armed < 2; armed++) {
        kwit_item_desc item = kwit_item_desc_default();
        item.area = 4;
        duel d = set_up(state, "kartwit: 1\nactions: {go: {score: 1, do: {follow: {lane: centre}}}}\n",
                        kwit_race_desc_default(), item);
        kwit_state beside = stage_state(d.track, 100, 3.5f, SPEED);
        beside.attached_item = armed ? d.item : 0;
        assert_ok(kwit_race_set_state(d.race, d.players[0], &beside));
        assert_ok(kwit_race_set_state(d.race, d.bot, &d.ours));
        stage_run(d.race, 0.3f);
        steering[armed] = stage_controls(d.race, d.bot).steer;
        kwit_race_destroy(d.race);
    }
    assert_true(steering[1] > steering[0] + 0.05f);
}

static void attached_item_that_was_never_added_is_refused(void **state) {
    duel d = set_up(state, EXTENDS, kwit_race_desc_default(), bomb());
    d.ours.attached_item = d.item + 1;
    assert_int_equal(kwit_race_set_state(d.race, d.bot, &d.ours), KWIT_BAD_ARGUMENT);
    assert_non_null(strstr(kwit_race_error(d.race)->text, "attached_item"));
    kwit_race_destroy(d.race);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(shot_that_aims_itself_is_fired_at_a_rival_out_of_line),
        SCENE_TEST(shot_that_aims_itself_is_kept_while_the_nearest_rival_is_immune),
        SCENE_TEST(shot_is_held_back_if_its_blast_would_reach_us),
        SCENE_TEST(close_range_weapon_that_lasts_is_raised_for_a_rival_that_we_are_catching),
        SCENE_TEST(only_item_is_used_before_a_box_that_would_overwrite_it),
        SCENE_TEST(boost_is_spent_on_top_of_another_only_where_they_add_up),
        SCENE_TEST(racer_with_a_bomb_makes_for_a_rival),
        SCENE_TEST(racer_keeps_away_from_a_rivals_close_range_weapon),
        SCENE_TEST(attached_item_that_was_never_added_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
