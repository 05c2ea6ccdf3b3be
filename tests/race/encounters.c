/* Who passed, touched or hit whom. */
#include "race/stage.h"

enum {
    RACERS = 3,
    MOST_HEARD = 512,
};

/* Players on a straight, with the ids 10, 11 and 12. They are 20 m apart, and 12 leads. */
typedef struct field {
    const kwit_track *track;
    kwit_race *race;
    kwit_racer racers[RACERS];
    int count;
    kwit_event heard[MOST_HEARD];
} field;

static void note(void *user, const kwit_event *event) {
    field *f = user;
    if (event->kind >= KWIT_EVENT_HIT) {
        assert_true(f->count < MOST_HEARD);
        f->heard[f->count++] = *event;
    }
}

static void place(field *f, int racer, float distance, float offset, uint32_t condition) {
    kwit_state state = stage_state(f->track, distance, offset, 10.0f);
    state.condition = condition;
    assert_ok(kwit_race_set_state(f->race, f->racers[racer], &state));
}

static void start(void **state, field *f) {
    *f = (field){.track = scene_track(state, STRAIGHT(10))};
    f->race = stage_race(f->track, RACERS, NULL);
    for (int i = 0; i < RACERS; i++) {
        f->racers[i] = stage_add(f->race, 10 + (uint32_t)i, NULL);
        place(f, i, 100.0f + 20.0f * (float)i, 0.0f, 0);
    }
    assert_ok(kwit_race_listen(f->race, note, f, NULL));
    stage_run(f->race, TICK);
}

static void assert_heard(const field *f, int index, kwit_event_kind kind, uint32_t id, uint32_t other) {
    assert_true(index < f->count);
    assert_int_equal(f->heard[index].kind, kind);
    assert_int_equal(f->heard[index].id, id);
    assert_int_equal(f->heard[index].other_id, other);
}

static void a_pass_counts_once_the_passer_is_clear(void **state) {
    static field f;
    start(state, &f);
    float length = kwit_vehicle_default().length;
    for (int i = 0; i < 10; i++) {
        place(&f, 0, 120.0f + (i % 2 ? 0.9f : -0.9f) * length, 2.0f, 0);
        stage_run(f.race, TICK);
    }
    assert_int_equal(f.count, 0);
    place(&f, 0, 120.0f + 1.1f * length, 2.0f, 0);
    stage_run(f.race, 1.0f);
    assert_int_equal(f.count, 1);
    assert_heard(&f, 0, KWIT_EVENT_PASS, 10, 11);
    assert_int_equal(f.heard[0].place, 2);
    assert_memory_equal(&f.heard[0].other, &f.racers[1], sizeof(kwit_racer));
    kwit_race_destroy(f.race);
}

static void passing_two_at_once_is_two_passes_and_the_grid_has_none(void **state) {
    static field f;
    start(state, &f);
    place(&f, 0, 160.0f, 0.0f, 0);
    stage_run(f.race, 1.0f);
    assert_int_equal(f.count, 2);
    assert_heard(&f, 0, KWIT_EVENT_PASS, 10, 11);
    assert_heard(&f, 1, KWIT_EVENT_PASS, 10, 12);
    place(&f, 0, 100.0f, 0.0f, KWIT_ON_GRID);
    stage_run(f.race, 1.0f);
    place(&f, 0, 100.0f, 0.0f, 0);
    stage_run(f.race, 1.0f);
    assert_int_equal(f.count, 2);
    kwit_race_destroy(f.race);
}

static void a_pass_that_is_half_done_survives_a_snapshot(void **state) {
    static field f;
    start(state, &f);
    place(&f, 0, 120.5f, 2.0f, 0);
    stage_run(f.race, TICK);
    size_t length = kwit_race_save_size(f.race);
    void *saved = test_malloc(length);
    assert_ok(kwit_race_save(f.race, saved, length, &length));
    for (int run = 0; run < 2; run++) {
        place(&f, 0, 125.0f, 2.0f, 0);
        stage_run(f.race, 0.1f);
        assert_int_equal(f.count, run + 1);
        assert_heard(&f, run, KWIT_EVENT_PASS, 10, 11);
        assert_ok(kwit_race_restore(f.race, saved, length));
    }
    test_free(saved);
    kwit_race_destroy(f.race);
}

static void passes_add_up_to_the_places_gained(void **state) {
    static field f;
    sim_racer racers[6];
    sim_desc desc = stage_desc(state, racers, 6);
    racers[0].behaviour = racers[1].behaviour = stage_behaviour(state, EXTENDS "params: {pace: 0.8}\n");
    sim_game *game = scene_start(state, &desc);
    assert_ok(kwit_race_listen(game->race, note, &f, NULL));
    scene_step(game, 0.5);
    int32_t places[6];
    for (int32_t i = 0; i < 6; i++) {
        places[i] = sim_place(game, i);
    }
    sim_run(game);
    scene_step(game, 0.2);
    int passes = 0;
    for (int i = 0; i < f.count; i++) {
        if (f.heard[i].kind == KWIT_EVENT_PASS) {
            places[f.heard[i].id]--;
            places[f.heard[i].other_id]++;
            passes++;
        }
    }
    assert_true(passes >= 4);
    for (int32_t i = 0; i < 6; i++) {
        assert_int_equal(places[i], sim_place(game, i));
    }
}

static int count_touches(const field *f, uint32_t one, uint32_t another) {
    int count = 0;
    for (const kwit_event *event = f->heard; event < f->heard + f->count; event++) {
        bool of_both = (event->id == one && event->other_id == another) ||
                       (event->id == another && event->other_id == one);
        count += event->kind == KWIT_EVENT_TOUCH && of_both;
    }
    return count;
}

static void a_squeeze_is_one_touch_with_each_side(void **state) {
    static field f;
    start(state, &f);
    float width = kwit_vehicle_default().width;
    for (int squeeze = 1; squeeze <= 2; squeeze++) {
        for (int i = 0; i < RACERS; i++) {
            place(&f, i, 120.0f, width * (float)(i - 1), KWIT_TOUCHING);
        }
        stage_run(f.race, 2.0f);
        assert_int_equal(count_touches(&f, 10, 11), squeeze);
        assert_int_equal(count_touches(&f, 11, 12), squeeze);
        assert_int_equal(count_touches(&f, 10, 12), 0);
        place(&f, 1, 120.0f, 0.0f, 0);
        stage_run(f.race, 0.6f);
    }
    kwit_race_destroy(f.race);
}

static void every_reported_hit_is_told_once_in_order_of_id(void **state) {
    static field f;
    start(state, &f);
    kwit_item_desc desc = kwit_item_desc_default();
    desc.name = desc.role = "bolt";
    int32_t bolt = 0;
    assert_ok(kwit_race_add_item(f.race, &desc, &bolt));
    assert_ok(kwit_race_report_hit(f.race, f.racers[2], f.racers[0], bolt));
    assert_ok(kwit_race_report_hit(f.race, f.racers[1], f.racers[0], bolt));
    assert_ok(kwit_race_report_hit(f.race, f.racers[2], (kwit_racer){0}, 0));
    stage_run(f.race, 1.0f);
    assert_int_equal(f.count, 3);
    assert_heard(&f, 0, KWIT_EVENT_HIT, 11, 10);
    assert_heard(&f, 1, KWIT_EVENT_HIT, 12, 10);
    assert_heard(&f, 2, KWIT_EVENT_HIT, 12, KWIT_NO_TARGET);
    assert_int_equal(f.heard[1].item, bolt);
    assert_int_equal(f.heard[2].item, 0);
    kwit_race_destroy(f.race);
}

static void bad_hits_are_refused_with_the_cause(void **state) {
    static field f;
    start(state, &f);
    assert_int_equal(kwit_race_report_hit(NULL, f.racers[0], f.racers[1], 0), KWIT_BAD_ARGUMENT);
    assert_int_equal(kwit_race_report_hit(f.race, (kwit_racer){0}, f.racers[1], 0), KWIT_STALE_HANDLE);
    assert_int_equal(kwit_race_report_hit(f.race, f.racers[0], f.racers[1], 1), KWIT_BAD_ARGUMENT);
    assert_contains(kwit_race_error(f.race)->text, "no item 1");
    for (int32_t i = 0; i < kwit_race_desc_default().max_hits; i++) {
        assert_ok(kwit_race_report_hit(f.race, f.racers[0], f.racers[1], 0));
    }
    assert_int_equal(kwit_race_report_hit(f.race, f.racers[0], f.racers[1], 0), KWIT_FULL);
    assert_contains(kwit_race_error(f.race)->text, "max_hits");
    assert_ok(kwit_race_remove_racer(f.race, f.racers[0]));
    stage_run(f.race, TICK);
    assert_int_equal(f.count, 0);
    kwit_race_destroy(f.race);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_pass_counts_once_the_passer_is_clear),
        SCENE_TEST(passing_two_at_once_is_two_passes_and_the_grid_has_none),
        SCENE_TEST(a_pass_that_is_half_done_survives_a_snapshot),
        SCENE_TEST(passes_add_up_to_the_places_gained),
        SCENE_TEST(a_squeeze_is_one_touch_with_each_side),
        SCENE_TEST(every_reported_hit_is_told_once_in_order_of_id),
        SCENE_TEST(bad_hits_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
