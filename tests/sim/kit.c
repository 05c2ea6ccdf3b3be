/* The items and meters that a race file defines: what they do, and when the stock racer uses them. */
#include "sim/race_file.h"
#include "sim/scene.h"

#define STOCK "kartwit: 1\nextends: racer.yaml\n"
#define AT(x) "start: {at: [" #x ", 0]}"
#define LIGHTNING "items: {lightning: {kind: strike, hits: all_ahead, slow: 0.5, slow_seconds: 20}}\n"
#define BLUE_SHELL "items: {blue: {kind: shot, hits: leader, speed: 3}}\n"
#define GUM "items: {gum: {kind: shield, backwards_as: trap}}\n"

enum {
    FIRST_OWN_ITEM = SIM_ITEM_END
};

typedef struct folder {
    char race[1024];
    const char *track, *behaviour;
} folder;

static bool read_file(void *user, const char *path, kwit_bytes *content) {
    const folder *files = user;
    const char *text = NULL;
    text = strcmp(path, "race.yaml") == 0 ? files->race : text;
    text = strcmp(path, "road.yaml") == 0 ? files->track : text;
    text = strcmp(path, "mine.yaml") == 0 ? files->behaviour : text;
    *content = (kwit_bytes){text, text ? strlen(text) : 0};
    return text != NULL;
}

/* A race file's keys, on `track`, with no countdown and no boxes. Racers may name `behaviour` as mine.yaml.
 */
static sim_game *race_with(void **state, const char *track, const char *behaviour, const char *keys) {
    static folder files;
    files = (folder){.track = track, .behaviour = behaviour};
    kwit_format(files.race, sizeof files.race, "kartwit: 1\ntrack: road.yaml\n%s", keys);
    sim_assets *assets = *state;
    assets->host.read_file = read_file;
    assets->host.user = &files;
    sim_desc desc;
    if (!sim_load_race(assets, "race.yaml", &(sim_overrides){.no_items = true}, &desc)) {
        fail_msg("%s", assets->error.text);
    }
    desc.countdown = 0.0f;
    return scene_start(state, &desc);
}

static sim_game *race(void **state, const char *keys) {
    return race_with(state, STRAIGHT(10), STOCK, keys);
}

/* The test then works the kart's controls. */
static sim_kart *take_over(sim_game *game, int32_t kart) {
    assert_int_equal(sim_set_behaviour(game, kart, NULL), KWIT_OK);
    return &game->karts[kart];
}

static void assert_hits(const sim_game *game, const char *hits) {
    for (int32_t i = 0; i < game->kart_count; i++) {
        assert_int_equal(game->karts[i].result.hits_taken, hits[i] - '0');
    }
}

/* ---- Items ---- */

static void lightning_slows_all_who_are_ahead_and_nobody_behind(void **state) {
    sim_game *game = race(state, LIGHTNING "racers: [{" AT(700) "}, {" AT(400) "}, {" AT(
                                     200) ", items: [lightning]}, {" AT(20) "}]");
    scene_step(game, 15);
    assert_hits(game, "1100");
    assert_near(sim_speed(&game->karts[0]), 0.5 * game->top_speed, 0.3);
    assert_between(sim_speed(&game->karts[3]), 0.9 * game->top_speed, game->top_speed + 0.1);
}

static void shell_for_the_leader_flies_over_the_others(void **state) {
    sim_game *game =
        race(state,
             BLUE_SHELL "racers: [{" AT(400) "}, {" AT(200) "}, {" AT(100) "}, {" AT(20) ", items: [blue]}]");
    scene_step(game, 15);
    assert_hits(game, "1000");
    assert_int_equal(game->karts[3].result.hits_given, 1);
}

static void stock_racer_keeps_such_items_when_it_leads_or_would_hurt_its_team(void **state) {
    const char *const races[] = {
        LIGHTNING "racers: [{" AT(200) ", items: [lightning]}, {" AT(20) "}]",
        BLUE_SHELL "racers: [{" AT(200) ", items: [blue]}, {" AT(20) "}]",
        LIGHTNING
        "racers: [{" AT(20) ", team: 1, items: [lightning]}, {" AT(200) ", team: 1}, {" AT(400) "}]",
        BLUE_SHELL "racers: [{" AT(20) ", team: 1, items: [blue]}, {" AT(200) "}, {" AT(400) ", team: 1}]",
    };
    for (size_t i = 0; i < KWIT_COUNT(races); i++) {
        sim_game *game = race(state, races[i]);
        scene_step(game, 3);
        assert_int_equal(game->karts[0].items[0], FIRST_OWN_ITEM);
    }
}

static void strike_at_those_nearby_is_used_within_its_radius(void **state) {
    sim_game *game = race(state, "items: {swat: {kind: strike, radius: 5}}\n"
                                 "racers: [{" AT(100) ", items: [swat]}, {" AT(104) "}, {" AT(140) "}]");
    scene_step(game, 1);
    assert_hits(game, "010");
}

static void assert_gum_becomes(void **state, const char *behaviour, bool trap) {
    sim_game *game =
        race_with(state, STRAIGHT(10), behaviour, GUM "racers: [{behaviour: mine.yaml, items: [gum]}]");
    scene_step(game, 0.5);
    assert_int_equal(game->karts[0].result.items_used, 1);
    assert_int_equal(game->clock->shot_count, trap);
    assert_int_equal(game->karts[0].shield > 0.0f, !trap);
}

#define USES(arguments) STOCK "actions: {use: {channel: item, score: 1, do: {use_item: " arguments "}}}"

static void asking_for_the_forward_role_sends_an_item_forwards(void **state) {
    assert_gum_becomes(state, USES("{role: shield, direction: backwards}"), false);
}

static void asking_for_the_backward_role_sends_an_item_backwards(void **state) {
    assert_gum_becomes(state, USES("{role: trap}"), true);
}

static void stock_racer_raises_a_two_way_item_against_a_shell(void **state) {
    sim_game *game = race(state, GUM "racers: [{" AT(100) ", params: {alertness: 1}, items: [gum]}, {" AT(
                                     20) ", items: [homing_shell]}]");
    take_over(game, 1)->controls.use_slot = 0;
    scene_step(game, 6);
    assert_int_equal(game->karts[0].result.hits_blocked, 1);
}

static void charges_and_slots_are_the_files(void **state) {
    sim_game *game =
        race(state, "item_slots: 3\nitems: {boost: {charges: 3}}\nracers: [{items: [shell, trap, boost]}]");
    sim_kart *kart = take_over(game, 0);
    assert_false(sim_grant(game, 0, SIM_SHELL));
    for (int use = 0; use < 5; use++) {
        kart->controls.use_slot = 2;
        scene_step(game, 0.5);
    }
    assert_int_equal(kart->result.items_used, 3);
    assert_true(sim_grant(game, 0, SIM_SHELL));
}

/* ---- Meters ---- */

static void meter_drains_at_its_rate_and_lifts_the_top_speed(void **state) {
    sim_game *game =
        race(state, "meters: {nitro: {capacity: 30, drain: 2, boost: 1.2, linger: 1}}\nracers: [{}]");
    sim_kart *kart = take_over(game, 0);
    kart->controls.throttle = 1;
    kart->controls.buttons = 1;
    scene_step(game, 12);
    assert_near(kart->tanks[0].level, 30 - 2 * 12, 0.05);
    assert_near(sim_speed(kart), 1.2 * game->top_speed, 0.3);
    kart->controls.buttons = 0;
    scene_step(game, 0.9);
    assert_near(sim_speed(kart), 1.2 * game->top_speed, 0.3);
    scene_step(game, 5);
    assert_near(sim_speed(kart), game->top_speed, 0.3);
    assert_near(kart->tanks[0].level, 6, 0.05);
}

static void time_and_drifts_refill_a_meter_up_to_its_capacity(void **state) {
    sim_game *game = race_with(
        state, STRAIGHT(200), STOCK,
        "meters: {slow: {start: 0, refill: 0.1}, quick: {refill: 5}, drifty: {start: 0, drift_refill: 2}}\n"
        "racers: [{meters: {quick: 1}}]");
    sim_kart *kart = take_over(game, 0);
    kart->controls.throttle = 1;
    scene_step(game, 5);
    assert_near(kart->tanks[0].level, 0.5, 0.01);
    assert_near(kart->tanks[1].level, 3, 0);
    assert_near(kart->tanks[2].level, 0, 0);
    kart->controls.steer = 0.3f;
    kart->controls.drift = true;
    scene_step(game, 0.5);
    assert_near(kart->tanks[2].level, 2 * 0.5, 0.1);
}

static void stock_racer_makes_a_detour_for_a_can_unless_it_is_full(void **state) {
    for (int full = 0; full < 2; full++) {
        sim_game *game = race_with(
            state, STRAIGHT(12) "spots: [{tag: can, point: 1.5, offset: 3, radius: 0.5}]\n", STOCK,
            "meters: {energy: {role: energy, start: 0, pickups: {can: 2}}}\nracers: [{" AT(20) "}]");
        sim_kart *kart = &game->karts[0];
        kart->tanks[0].level = full ? 3.0f : 0.0f;
        while (kart->position.x < 151 && sim_step(game)) {
        }
        assert_near(kart->tanks[0].level, full ? 3 : 2, 0);
        assert_int_equal(kart->position.y > 1.5, !full);
    }
}

static void stock_racer_spends_a_shield_meter_only_as_a_shell_arrives(void **state) {
    sim_game *game =
        race(state, "meters: {bubble: {role: shield, capacity: 2}}\n"
                    "racers: [{" AT(100) ", params: {alertness: 1}}, {" AT(20) ", items: [homing_shell]}]");
    take_over(game, 1)->controls.use_slot = 0;
    scene_step(game, 6);
    assert_hits(game, "00");
    assert_int_equal(game->karts[0].result.hits_blocked, 1);
    assert_between(game->karts[0].tanks[0].level, 1, 1.95);
}

static void stock_racer_has_emptied_its_nitro_by_the_finish(void **state) {
    sim_game *game = race(state, "meters: {nitro: {capacity: 10}}\nracers: [{}]");
    sim_run(game);
    assert_near(game->karts[0].tanks[0].level, 0, 0.2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(lightning_slows_all_who_are_ahead_and_nobody_behind),
        SCENE_TEST(shell_for_the_leader_flies_over_the_others),
        SCENE_TEST(stock_racer_keeps_such_items_when_it_leads_or_would_hurt_its_team),
        SCENE_TEST(strike_at_those_nearby_is_used_within_its_radius),
        SCENE_TEST(asking_for_the_forward_role_sends_an_item_forwards),
        SCENE_TEST(asking_for_the_backward_role_sends_an_item_backwards),
        SCENE_TEST(stock_racer_raises_a_two_way_item_against_a_shell),
        SCENE_TEST(charges_and_slots_are_the_files),
        SCENE_TEST(meter_drains_at_its_rate_and_lifts_the_top_speed),
        SCENE_TEST(time_and_drifts_refill_a_meter_up_to_its_capacity),
        SCENE_TEST(stock_racer_makes_a_detour_for_a_can_unless_it_is_full),
        SCENE_TEST(stock_racer_spends_a_shield_meter_only_as_a_shell_arrives),
        SCENE_TEST(stock_racer_has_emptied_its_nitro_by_the_finish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
