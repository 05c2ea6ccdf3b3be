/* Properties of generated circuits, measured on the built track and not on the generator's own points. */
#include "base/random.h"
#include "cli/commands/track_output.h"
#include "generator/generator.h"
#include "line/line.h"
#include "sim/scene.h"
#include "track/track.h"

enum {
    PLAIN_SEEDS = 24,
    FEATURED_SEEDS = 3, /* for each set of features */
};

static const uint32_t FEATURE_SETS[] = {
    GEN_HILLS,          GEN_SHORTCUTS, GEN_GATES, GEN_JUMPS, GEN_LARGE, GEN_ALL, GEN_SHORTCUTS | GEN_HILLS,
    GEN_ALL | GEN_LARGE};

#define SAMPLE_COUNT (PLAIN_SEEDS + FEATURED_SEEDS * KWIT_COUNT(FEATURE_SETS))

typedef struct sample {
    gen_recipe recipe;
    kwit_track *track;
    kwit_line *line;
} sample;

static sample samples[SAMPLE_COUNT];

#define EACH_SAMPLE(s)                                                                                       \
    const sample *s = samples;                                                                               \
    (s) < samples + SAMPLE_COUNT;                                                                            \
    (s)++

static void on_diagnostic(void *user, const kwit_error *diagnostic) {
    (void)user;
    fail_msg("%s", diagnostic->text);
}

static int make_samples(void **state) {
    (void)state;
    kwit_host host = kwit_host_default();
    host.report = on_diagnostic;
    for (uint32_t i = 0; i < SAMPLE_COUNT; i++) {
        uint32_t features = i < PLAIN_SEEDS ? 0 : FEATURE_SETS[(i - PLAIN_SEEDS) / FEATURED_SEEDS];
        samples[i].recipe = (gen_recipe){.seed = i, .features = features};
        samples[i].track = gen_create_track(samples[i].recipe, &host, NULL);
        samples[i].line = kwit_line_create(samples[i].track, NULL, &host, NULL);
        assert_non_null(samples[i].line);
    }
    return 0;
}

static int free_samples(void **state) {
    (void)state;
    for (EACH_SAMPLE(s)) {
        kwit_line_destroy(s->line);
        kwit_track_destroy(s->track);
    }
    return 0;
}

static const kwit_strip *lap_of(const sample *s) {
    return &s->track->ribbons[0].strip;
}

static float width_of(const kwit_station *station) {
    return station->width[KWIT_LEFT] + station->width[KWIT_RIGHT];
}

static float size_of(const sample *s) {
    return s->recipe.features & GEN_LARGE ? 2.0f : 1.0f;
}

/* Negative where two stations' roads overlap. */
static float ground_between(const kwit_station *a, const kwit_station *b) {
    return hypotf(a->centre.x - b->centre.x, a->centre.y - b->centre.y) - 0.5f * (width_of(a) + width_of(b));
}

static void on_warning(void *user, const char *text) {
    fail_msg("%s: %s", ((const kwit_track *)user)->name, text);
}

static void no_track_has_a_warning_either_way_round(void **state) {
    (void)state;
    kwit_vehicle kart = kwit_vehicle_default();
    for (EACH_SAMPLE(s)) {
        cli_review_track(s->track, &kart, s->line, on_warning, s->track);
        kwit_track *reversed = kwit_track_create_reversed(s->track, NULL);
        kwit_line *line = kwit_line_create(reversed, NULL, NULL, NULL);
        assert_non_null(line);
        cli_review_track(reversed, &kart, line, on_warning, reversed);
        kwit_line_destroy(line);
        kwit_track_destroy(reversed);
    }
}

static void the_road_is_8_to_14_metres_wide_and_never_nears_itself(void **state) {
    (void)state;
    for (EACH_SAMPLE(s)) {
        const kwit_strip *lap = lap_of(s);
        assert_between(lap->length / size_of(s), 745, 1410);
        for (int32_t i = 0; i < lap->count; i++) {
            assert_between(width_of(&lap->stations[i]), 8, 14.001);
            int32_t round_a_hairpin = (int32_t)(40.0f / lap->spacing);
            for (int32_t k = i + round_a_hairpin; k < lap->count && k <= i + lap->count - round_a_hairpin;
                 k++) {
                assert_between(ground_between(&lap->stations[i], &lap->stations[k]), 5, INFINITY);
            }
        }
    }
}

/* The most degrees that the road turns one way without leaving a range of radii. */
static float longest_turn(const kwit_strip *lap, float tightest, float widest) {
    float most = 0.0f;
    float turned = 0.0f;
    for (int32_t i = 0; i < lap->count; i++) {
        float curvature = lap->stations[i].curvature;
        bool within = fabsf(curvature) * tightest <= 1.0f && fabsf(curvature) * widest >= 1.0f;
        turned =
            within && turned * curvature >= 0.0f ? turned + curvature * lap->spacing / KWIT_DEGREE : 0.0f;
        most = fmaxf(most, fabsf(turned));
    }
    return most;
}

static float longest_straight(const kwit_strip *lap) {
    float most = 0.0f;
    float length = 0.0f;
    for (int32_t i = 0; i < 2 * lap->count; i++) {
        length = fabsf(lap->stations[i % lap->count].curvature) < 1.0f / 500 ? length + lap->spacing : 0.0f;
        most = fmaxf(most, length);
    }
    return most;
}

/* A tight bend one way, within 20 m of a tight bend the other way. */
static bool has_chicane(const kwit_strip *lap, float size) {
    int32_t reach = (int32_t)(20.0f * size / lap->spacing);
    for (int32_t i = 0; i + reach < lap->count; i++) {
        if (lap->stations[i].curvature * lap->stations[i + reach].curvature * kwit_squaref(16.0f * size) <
            -1.0f) {
            return true;
        }
    }
    return false;
}

static void every_track_has_a_hairpin_a_sweeper_a_chicane_and_a_straight(void **state) {
    (void)state;
    for (EACH_SAMPLE(s)) {
        float size = size_of(s);
        assert_between(longest_turn(lap_of(s), 0.0f, 22.0f * size), 130, INFINITY);
        assert_between(longest_turn(lap_of(s), 25.0f * size, 80.0f * size), 50, INFINITY);
        assert_true(has_chicane(lap_of(s), size));
        assert_between(longest_straight(lap_of(s)), 125 * size, INFINITY);
    }
}

static void seeds_differ_in_length_width_and_direction(void **state) {
    (void)state;
    int32_t short_laps = 0, narrow = 0, clockwise = 0;
    for (const sample *s = samples; s < samples + PLAIN_SEEDS; s++) {
        float turned = 0.0f;
        for (int32_t i = 0; i < lap_of(s)->count; i++) {
            turned += lap_of(s)->stations[i].curvature * lap_of(s)->spacing;
        }
        assert_near(fabsf(turned), 2 * KWIT_PI, 0.3);
        short_laps += lap_of(s)->length < 1075;
        narrow += s->track->width < 11;
        clockwise += turned < 0;
    }
    assert_in_range(short_laps, 0.25 * PLAIN_SEEDS, 0.75 * PLAIN_SEEDS);
    assert_in_range(narrow, 0.25 * PLAIN_SEEDS, 0.75 * PLAIN_SEEDS);
    assert_in_range(clockwise, 0.25 * PLAIN_SEEDS, 0.75 * PLAIN_SEEDS);
}

static void a_track_has_the_features_asked_for_and_no_others(void **state) {
    (void)state;
    for (EACH_SAMPLE(s)) {
        uint32_t features = s->recipe.features;
        float lowest = INFINITY, highest = -INFINITY;
        bool has_gap = false;
        for (const kwit_station *at = lap_of(s)->stations; at < lap_of(s)->stations + lap_of(s)->count;
             at++) {
            lowest = fminf(lowest, at->centre.z);
            highest = fmaxf(highest, at->centre.z);
            has_gap |= (at->flags & KWIT_STATION_GAP) != 0;
            assert_between(at->forward.z, -0.25, 0.25);
        }
        assert_int_equal(highest - lowest > 2.0f, (features & GEN_HILLS) != 0);
        assert_int_equal(has_gap, (features & GEN_JUMPS) != 0);
        assert_int_equal(s->track->gate_count, (features & GEN_GATES) != 0);
        assert_int_equal(s->track->ribbon_count - 1 > s->track->gate_count, (features & GEN_SHORTCUTS) != 0);
    }
}

static void shortcuts_save_time_and_gravel_needs_a_boost(void **state) {
    (void)state;
    for (EACH_SAMPLE(s)) {
        for (int32_t i = 1; i < s->track->ribbon_count; i++) {
            const kwit_route_line *route = &s->line->routes[i];
            assert_true(route->passable);
            assert_between(route->boosted_saving, 0.1, 4.5 * size_of(s));
            if (strcmp(s->track->ribbons[i].name, "gravel") == 0) {
                assert_between(route->boosted_saving - route->saving, 2, INFINITY);
            } else {
                assert_between(route->saving, 0.1, INFINITY);
            }
        }
    }
}

/* Fifteen road widths before this gravel is the apex of a tight, wide bend, where its route would begin. */
static void a_shortcut_that_follows_a_tight_bend_has_a_smooth_line(void **state) {
    const kwit_track *track = sim_load_named_track(*state, "generated:1026+all", false);
    const kwit_line *line = sim_make_line(*state, track, NULL, NULL);
    for (int32_t i = 0; i <= track->ribbons[2].route.count; i++) {
        assert_between(line->routes[2].lanes[KWIT_LANE_RACING][i].curvature, -1.0 / 8, 1.0 / 8);
    }
    assert_between(line->routes[2].boosted_saving, 1, 4);
}

static void a_shortcut_parts_from_the_main_road_once(void **state) {
    (void)state;
    for (EACH_SAMPLE(s)) {
        for (int32_t ribbon = 1; ribbon < s->track->ribbon_count; ribbon++) {
            const kwit_strip *cut = &s->track->ribbons[ribbon].strip;
            int32_t partings = 0;
            bool was_apart = false;
            for (int32_t i = 0; i <= cut->count; i++) {
                float least = INFINITY;
                for (int32_t k = 0; k < lap_of(s)->count; k++) {
                    least = fminf(least, ground_between(&cut->stations[i], &lap_of(s)->stations[k]));
                }
                bool apart = least > (was_apart ? 0.0f : 2.0f);
                partings += apart && !was_apart;
                was_apart = apart;
            }
            assert_int_equal(partings, 1);
        }
    }
}

static void boxes_and_pads_are_on_easy_road_that_no_shortcut_skips(void **state) {
    (void)state;
    for (EACH_SAMPLE(s)) {
        int32_t boxes = 0;
        for (const kwit_spot *spot = s->track->spots; spot < s->track->spots + s->track->spot_count; spot++) {
            boxes += strcmp(spot->tag, "item_box") == 0;
            assert_between(spot->progress, 40, lap_of(s)->length - 55); /* clear of the grid */
            const kwit_station *at =
                kwit_strip_station(lap_of(s), kwit_strip_cursor(lap_of(s), spot->progress));
            assert_between(at->curvature, -1.0 / 25, 1.0 / 25);
            for (const kwit_ribbon *cut = s->track->ribbons + 1;
                 cut < s->track->ribbons + s->track->ribbon_count; cut++) {
                float parts =
                    cut->route.stations[kwit_strip_cursor(&cut->route, cut->route_commit).index].progress;
                float meets =
                    cut->route.stations[kwit_strip_cursor(&cut->route, cut->route_merge).index].progress;
                assert_false(spot->progress > parts && spot->progress < meets);
            }
        }
        assert_in_range(boxes, 3 * 3, 5 * 5);
        assert_in_range(s->track->spot_count - boxes, 1, 3);
    }
}

/* A gate may shut on a racer, and a boost may come too late for a fork, so a brush is allowed there. */
static void the_stock_racer_finishes_every_track_cleanly(void **state) {
    for (EACH_SAMPLE(s)) {
        sim_racer racer = {.behaviour = sim_load_shipped(*state, "racer.yaml"), .line = s->line};
        sim_desc desc = sim_desc_default(s->track, &racer, 1);
        desc.race.laps = 1;
        sim_game *game = sim_create(&desc, NULL);
        assert_non_null(game);
        sim_run(game);
        sim_result result = game->karts[0].result;
        sim_destroy(game);
        bool is_clean = result.contacts == 0 && result.off_track == 0.0;
        if (!result.finished || result.resets > 0 || (!is_clean && s->track->ribbon_count == 1)) {
            fail_msg("%s: %d resets, %d contacts, %g s off the road", s->track->name, result.resets,
                     result.contacts, result.off_track);
        }
    }
}

/* A track's identity hashes what the generator wrote. Figures are reported by seed, so it must not change. */
static void a_seed_keeps_its_track(void **state) {
    (void)state;
    uint64_t hash = 0;
    for (EACH_SAMPLE(s)) {
        hash = kwit_mix(kwit_hash_join(hash, s->track->identity));
    }
    assert_int_equal(hash, 0xcdf84061ff205e55u);
}

static void a_name_reads_back_and_a_bad_one_is_refused(void **state) {
    (void)state;
    gen_range range;
    kwit_error error;
    for (EACH_SAMPLE(s)) {
        assert_true(gen_parse_name(s->track->name, &range, &error));
        assert_memory_equal(&range.first, &s->recipe, sizeof s->recipe);
        assert_int_equal(range.count, 1);
    }
    assert_true(gen_parse_name("generated:11-40+jumps+hills", &range, &error));
    assert_true(range.first.seed == 11 && range.count == 30 &&
                range.first.features == (GEN_JUMPS | GEN_HILLS));
    static const char *const BAD[] = {"generated:",
                                      "generated:-1",
                                      "generated:1.5",
                                      "generated:9-3",
                                      "generated:1-",
                                      "generated:1+",
                                      "generated:1000000000",
                                      "generated:1+hill",
                                      "generated:+all",
                                      "generated:18446744073709551617",
                                      "quarry"};
    for (size_t i = 0; i < KWIT_COUNT(BAD); i++) {
        assert_false(gen_parse_name(BAD[i], &range, &error));
        assert_contains(error.message, BAD[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_track_has_a_warning_either_way_round),
        cmocka_unit_test(the_road_is_8_to_14_metres_wide_and_never_nears_itself),
        cmocka_unit_test(every_track_has_a_hairpin_a_sweeper_a_chicane_and_a_straight),
        cmocka_unit_test(seeds_differ_in_length_width_and_direction),
        cmocka_unit_test(a_track_has_the_features_asked_for_and_no_others),
        cmocka_unit_test(shortcuts_save_time_and_gravel_needs_a_boost),
        SCENE_TEST(a_shortcut_that_follows_a_tight_bend_has_a_smooth_line),
        cmocka_unit_test(a_shortcut_parts_from_the_main_road_once),
        cmocka_unit_test(boxes_and_pads_are_on_easy_road_that_no_shortcut_skips),
        SCENE_TEST(the_stock_racer_finishes_every_track_cleanly),
        cmocka_unit_test(a_seed_keeps_its_track),
        cmocka_unit_test(a_name_reads_back_and_a_bad_one_is_refused),
    };
    return cmocka_run_group_tests(tests, make_samples, free_samples);
}
