/* Meters as a game meets them: describing one, what a racer reads of it, and the button that comes back. */
#include "race/stage.h"

#define CRUISER "kartwit: 1\nchannels: {probe: {}}\nactions:\n  cruise: {score: 1, do: {follow: {}}}\n"
#define READS(list, node) CRUISER "  read: {channel: probe, for_each: " list ", score: " node "}\n"
#define SPENDS(arguments) CRUISER "  spend: {channel: probe, score: 1, do: {spend_meter: " arguments "}}\n"
#define WITH_A_CAN STRAIGHT(10) "spots: [{tag: can, point: 1.2}]\n"
#define HAIRPIN_AT_400                                                                                       \
    "kartwit: 1\nclosed: false\nwidth: 8\npoints: [[0, 0], [100, 0], [200, 0], [300, 0], [380, 0], "         \
    "[400, 0], [410, 10], [400, 20], [380, 20], [300, 20], [200, 20], [0, 20]]\n"

typedef struct garage {
    const kwit_track *track;
    kwit_race *race;
    kwit_racer bot;
    int32_t nitro, fuel;
} garage;

static kwit_meter_desc nitro_desc(void) {
    kwit_meter_desc desc = kwit_meter_desc_default();
    desc.name = "nitro";
    desc.capacity = 20;
    desc.drain = 4;
    desc.boost = 1.3f;
    desc.acceleration = 2;
    desc.fade = 2;
    desc.refill = 0.5f;
    return desc;
}

/* A bot at 100 m, with nitro on the second button, and fuel that has none. Both are empty. */
static garage open_garage(void **state, const char *track, const char *behaviour) {
    garage g = {.track = scene_track(state, track)};
    g.race = stage_race(g.track, 1, NULL);
    g.bot = stage_add(g.race, 0, stage_behaviour(state, behaviour));
    kwit_meter_desc nitro = nitro_desc();
    kwit_meter_desc fuel = kwit_meter_desc_default();
    fuel.name = fuel.role = "fuel";
    assert_ok(kwit_race_add_button(g.race, "horn", &nitro.button));
    assert_ok(kwit_race_add_button(g.race, "burn", &nitro.button));
    assert_ok(kwit_race_add_meter(g.race, &nitro, &g.nitro));
    assert_ok(kwit_race_add_meter(g.race, &fuel, &g.fuel));
    stage_put(g.race, g.bot, g.track, 100, 20);
    return g;
}

/* The score of the action `read` for its first target, with that much nitro. */
static float reading_at(const garage *g, float level) {
    assert_ok(kwit_race_set_meter(g->race, g->bot, g->nitro, level));
    stage_run(g->race, 0.1f);
    kwit_score scores[KWIT_METERS];
    int32_t count = 0;
    assert_ok(kwit_race_get_scores(g->race, g->bot, 1, scores, KWIT_METERS, &count));
    assert_in_range(count, 1, 2);
    return scores[count > 1 && scores[1].target == 0].score;
}

static void inputs_follow_from_the_level_and_the_description(void **state) {
    const struct {
        const char *behaviour;
        float level, score;
    } cases[] = {
        {READS("our_meter", "{input: our_meter.fill}"), 5, 0.25f},
        {READS("our_meter", "{input: our_meter.fill, range: [0, 2]}"), 50, 0.5f},
        {READS("our_meter", "{input: our_meter.fill, range: [-1, 1]}"), -3, 0.5f},
        {READS("our_meter", "{input: our_meter.seconds, range: [0, 10]}"), 6, 6.0f / 4 / 10},
        {READS("our_meter", "{input: our_meter.full_seconds, range: [0, 50]}"), 5, 15.0f / 0.5f / 50},
        {READS("our_meter", "{input: our_meter.finish_share}"), 20, 5.0f * 25 / 1400},
        {READS("our_meter", "{input: our_meter.name, is: nitro}"), 0, 1},
        {READS("our_meter", "{input: our_meter.role, is: boost}"), 0, 1},
    };
    for (size_t i = 0; i < KWIT_COUNT(cases); i++) {
        garage g = open_garage(state, STRAIGHT(10), cases[i].behaviour);
        assert_near(reading_at(&g, cases[i].level), cases[i].score, 2e-3);
        kwit_race_destroy(g.race);
    }
}

static void spot_refills_only_as_far_as_there_is_room(void **state) {
    garage g = open_garage(state, WITH_A_CAN, READS("spot", "{input: spot.meter_refill}"));
    assert_near(reading_at(&g, 0), 0, 0);
    assert_ok(kwit_race_add_meter_pickup(g.race, g.nitro, "can", 10));
    assert_ok(kwit_race_add_meter_pickup(g.race, g.nitro, "can", 4));
    assert_near(reading_at(&g, 0), 4.0 / 20, 1e-6);
    assert_near(reading_at(&g, 19), 1.0 / 20, 1e-6);
    assert_near(reading_at(&g, 20), 0, 0);
    kwit_race_destroy(g.race);
}

static void gain_is_high_out_of_a_hairpin_and_low_into_it(void **state) {
    garage g =
        open_garage(state, HAIRPIN_AT_400, READS("our_meter", "{input: our_meter.gain, range: [0, 10]}"));
    /* At the boosted speed, a burst only puts off the fade by its own length, which is the yardstick. */
    stage_put(g.race, g.bot, g.track, 100, 1.3f * 25);
    assert_near(10 * reading_at(&g, 10), 1, 0.25);
    assert_near(reading_at(&g, 0), 0, 0);
    stage_put(g.race, g.bot, g.track, 388, 18);
    assert_between(10 * reading_at(&g, 10), 0, 0.4);
    stage_put(g.race, g.bot, g.track, 440, 12);
    assert_between(10 * reading_at(&g, 10), 1.2, 8);
    kwit_race_destroy(g.race);
}

static void spend_meter_presses_the_button_until_the_meter_is_empty(void **state) {
    const struct {
        const char *behaviour;
        uint32_t buttons;
    } cases[] = {{SPENDS("{}"), 2},
                 {SPENDS("{meter: nitro}"), 2},
                 {SPENDS("{meter: fuel}"), 0},
                 {SPENDS("{meter: oil}"), 0}};
    for (size_t i = 0; i < KWIT_COUNT(cases); i++) {
        garage g = open_garage(state, STRAIGHT(10), cases[i].behaviour);
        assert_ok(kwit_race_set_meter(g.race, g.bot, g.nitro, 1));
        assert_ok(kwit_race_set_meter(g.race, g.bot, g.fuel, 1));
        stage_run(g.race, 0.2f);
        assert_int_equal(stage_controls(g.race, g.bot).buttons, cases[i].buttons);
        assert_ok(kwit_race_set_meter(g.race, g.bot, g.nitro, 0));
        stage_run(g.race, 0.2f);
        assert_int_equal(stage_controls(g.race, g.bot).buttons, 0);
        kwit_race_destroy(g.race);
    }
}

static void level_is_saved_and_hashed(void **state) {
    garage g = open_garage(state, STRAIGHT(10), READS("our_meter", "{input: our_meter.fill}"));
    assert_near(reading_at(&g, 15), 0.75, 1e-6);
    uint64_t hash = kwit_race_hash(g.race);
    size_t length = kwit_race_save_size(g.race);
    void *saved = test_malloc(length);
    assert_ok(kwit_race_save(g.race, saved, length, &length));
    assert_ok(kwit_race_set_meter(g.race, g.bot, g.nitro, 2));
    assert_true(kwit_race_hash(g.race) != hash);
    assert_ok(kwit_race_restore(g.race, saved, length));
    assert_true(kwit_race_hash(g.race) == hash);
    test_free(saved);
    kwit_race_destroy(g.race);
}

static void assert_refused(kwit_race *race, kwit_status status, kwit_status wanted, const char *words) {
    assert_int_equal(status, wanted);
    assert_non_null(strstr(kwit_race_error(race)->text, words));
}

static void bad_meters_are_refused_with_the_cause(void **state) {
    garage g = open_garage(state, STRAIGHT(10), CRUISER);
    kwit_race *race = g.race;
    int32_t number = -1;
    kwit_meter_desc desc = nitro_desc();
    assert_refused(race, kwit_race_add_meter(race, &desc, &number), KWIT_BAD_ARGUMENT, "'nitro' is taken");
    desc.name = "energy";
    desc.button = 2;
    assert_refused(race, kwit_race_add_meter(race, &desc, &number), KWIT_BAD_ARGUMENT, "the button is 2");
    desc.button = -1;
    desc.drain = 0;
    assert_refused(race, kwit_race_add_meter(race, &desc, &number), KWIT_BAD_ARGUMENT, "drain is 0");
    desc.drain = 1;
    assert_ok(kwit_race_add_meter(race, &desc, &number));
    assert_int_equal(number, 2);
    desc.name = "one too many";
    assert_refused(race, kwit_race_add_meter(race, &desc, &number), KWIT_FULL, "at most 3 meters");
    assert_refused(race, kwit_race_set_meter(race, g.bot, 3, 1), KWIT_BAD_ARGUMENT,
                   "not the number of a meter");
    assert_refused(race, kwit_race_set_meter(race, g.bot, 0, NAN), KWIT_BAD_ARGUMENT, "give a finite number");
    assert_refused(race, kwit_race_add_meter_pickup(race, 0, "", 1), KWIT_BAD_ARGUMENT, "give a tag");
    for (int i = 0; i <= KWIT_METER_PICKUPS; i++) {
        const char tag[] = {(char)('a' + i), '\0'};
        assert_int_equal(kwit_race_add_meter_pickup(race, 0, tag, 1),
                         i < KWIT_METER_PICKUPS ? KWIT_OK : KWIT_FULL);
    }
    kwit_race_destroy(race);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(inputs_follow_from_the_level_and_the_description),
        SCENE_TEST(spot_refills_only_as_far_as_there_is_room),
        SCENE_TEST(gain_is_high_out_of_a_hairpin_and_low_into_it),
        SCENE_TEST(spend_meter_presses_the_button_until_the_meter_is_empty),
        SCENE_TEST(level_is_saved_and_hashed),
        SCENE_TEST(bad_meters_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
