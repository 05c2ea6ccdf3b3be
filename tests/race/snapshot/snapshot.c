#include "race/stage.h"
#include "support/game.h"
#include "support/releases.h"

enum {
    KARTS = 5,
    REWIND = 8,
    FORGERIES = 10000,
    VERSION_AT = 24, /* bytes into a snapshot */
};

typedef struct moment {
    unsigned char *race;
    size_t length;
    void *game;
} moment;

static void keep(sim_game *game, moment *m) {
    size_t size = kwit_race_save_size(game->race);
    m->race = m->race ? m->race : malloc(size);
    m->game = m->game ? m->game : malloc(game->state_size);
    assert_true(m->race && m->game);
    assert_ok(kwit_race_save(game->race, m->race, size, &m->length));
    memcpy(m->game, game->state, game->state_size);
}

static void go_back(sim_game *game, const moment *m) {
    assert_ok(kwit_race_restore(game->race, m->race, m->length));
    memcpy(game->state, m->game, game->state_size);
}

static void forget(moment *m) {
    free(m->race);
    free(m->game);
}

/* With items, a director, a racer that needs a recovery search, one that calibrates and one on rails. */
static sim_game *busy_game(void **state, const kwit_host *host) {
    sim_racer racers[KARTS];
    sim_desc desc = stage_desc(state, racers, KARTS);
    racers[0].items[0] = SIM_HOMING_SHELL;
    racers[1].items[0] = SIM_TRAP;
    racers[2].calibrate = true;
    racers[3].start = sim_start_turned(sim_start_on(desc.track, 30.0f, 4.0f, 0.0f), 130.0f);
    desc.director = sim_load_director(*state, "rubber_band.yaml", true);
    desc.rails = true;
    desc.host = host ? *host : desc.host;
    sim_game *game = scene_start(state, &desc);
    assert_ok(kwit_race_set_detail(game->race, game->karts[4].racer, KWIT_DETAIL_RAILS));
    return game;
}

static void count_event(void *user, const kwit_event *event) {
    (void)event;
    ++*(int *)user;
}

static bool count_bytes(void *user, const void *data, size_t length) {
    (void)data;
    *(size_t *)user += length;
    return true;
}

static kwit_dump *count_dump(sim_game *game, size_t *bytes) {
    kwit_dump_desc desc = kwit_dump_desc_default();
    desc.sink = (kwit_sink){count_bytes, bytes};
    desc.rate = 1.0f;
    kwit_dump *dump = kwit_dump_create(&desc, NULL, NULL);
    assert_ok(kwit_race_record(game->race, dump));
    return dump;
}

static void race_rewound_eight_frames_on_every_tick_ends_the_same(void **state) {
    sim_game *games[2] = {busy_game(state, NULL), busy_game(state, NULL)};
    int events[2] = {0};
    size_t dumped[2] = {0};
    kwit_dump *dumps[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(kwit_race_listen(games[i]->race, count_event, &events[i], NULL));
        dumps[i] = count_dump(games[i], &dumped[i]);
    }
    sim_run(games[0]);
    sim_game *game = games[1];
    moment past[REWIND + 1] = {0};
    for (int64_t tick = 0; tick < games[0]->clock->steps; tick++) {
        keep(game, &past[tick % (REWIND + 1)]);
        if (tick >= REWIND) {
            go_back(game, &past[(tick - REWIND) % (REWIND + 1)]);
            assert_ok(kwit_race_set_muted(game->race, true));
            for (int i = 0; i < REWIND; i++) {
                sim_step(game);
            }
            assert_ok(kwit_race_set_muted(game->race, false));
        }
        sim_step(game);
    }
    assert_int_equal(game->clock->finished, KARTS);
    assert_int_equal(game->clock->hash, games[0]->clock->hash);
    assert_int_equal(kwit_race_hash(game->race), kwit_race_hash(games[0]->race));
    assert_true(events[0] > 2 * KARTS && dumped[0] > 0);
    assert_int_equal(events[1], events[0]);
    assert_int_equal(dumped[1], dumped[0]);
    for (int i = 0; i <= REWIND; i++) {
        forget(&past[i]);
    }
    assert_ok(kwit_dump_destroy(dumps[0]));
    assert_ok(kwit_dump_destroy(dumps[1]));
}

/* A fresh race has none of the first one's leftovers, so this fails if any state is left out. */
static void snapshot_of_any_moment_carries_on_in_a_fresh_race(void **state) {
    sim_game *first = busy_game(state, NULL);
    moment m = {0};
    for (int second = 0; second < 16; second++) {
        sim_game *fresh = busy_game(state, NULL);
        keep(first, &m);
        go_back(fresh, &m);
        double seconds = second < 10 ? 0.29 : 3.1;
        scene_step(first, seconds);
        scene_step(fresh, seconds);
        assert_int_equal(fresh->clock->hash, first->clock->hash);
        assert_int_equal(kwit_race_hash(fresh->race), kwit_race_hash(first->race));
    }
    forget(&m);
}

static void snapshot_of_a_way_out_at_a_crawl_is_taken(void **state) {
    const kwit_track *track = scene_track(state, STRAIGHT(2.6) "run_off: 0\n");
    sim_racer racer = {.behaviour = stage_behaviour(state, EXTENDS),
                       .start = sim_start_turned(sim_start_on(track, 50.0f, 0.0f, 0.0f), 130.0f)};
    sim_game *game = scene_game(state, track, &racer, 1);
    const kwit_escape *way = &game->race->states[0].driver.recovery.escape;
    moment m = {0};
    int crawls = 0;
    for (int tick = 0; tick < 300; tick++) {
        sim_step(game);
        keep(game, &m);
        go_back(game, &m);
        crawls += way->index < way->count && kwit_move_crawls(way->moves[way->index]);
    }
    assert_true(crawls > 0);
    forget(&m);
}

static void saving_and_restoring_allocate_nothing_at_any_alignment(void **state) {
    static test_game memory;
    kwit_host host = test_game_host(&memory);
    sim_game *game = busy_game(state, &host);
    size_t size = kwit_race_save_size(game->race);
    unsigned char *buffer = malloc(size + 3);
    scene_step(game, 4.0);
    assert_int_equal(kwit_race_save_size(game->race), size);
    int64_t allocations = memory.allocations;
    uint64_t hash = kwit_race_hash(game->race);
    assert_int_equal(kwit_race_save(game->race, buffer + 3, size - 1, NULL), KWIT_FULL);
    assert_ok(kwit_race_save(game->race, buffer + 3, size, NULL));
    scene_step(game, 1.0);
    assert_int_not_equal(kwit_race_hash(game->race), hash);
    assert_ok(kwit_race_restore(game->race, buffer + 3, size));
    assert_int_equal(kwit_race_hash(game->race), hash);
    assert_int_equal(memory.allocations, allocations);
    free(buffer);
}

static void every_flipped_byte_and_every_cut_is_refused_and_changes_nothing(void **state) {
    sim_racer racers[2];
    sim_desc desc = stage_desc(state, racers, 2);
    sim_game *game = scene_start(state, &desc);
    moment old = {0}, before = {0}, after = {0};
    scene_step(game, 3.0);
    keep(game, &old);
    scene_step(game, 1.0);
    keep(game, &before);
    for (size_t at = 0; at < old.length; at++) {
        old.race[at] ^= (unsigned char)(1u << at % 8);
        assert_int_equal(kwit_race_restore(game->race, old.race, old.length), KWIT_BAD_FILE);
        old.race[at] ^= (unsigned char)(1u << at % 8);
        assert_int_equal(kwit_race_restore(game->race, old.race, at), KWIT_BAD_FILE);
    }
    /* A fault that only the last check finds must not have let the first records in. */
    old.race[old.length - sizeof(double)] = 7;
    reseal(old.race, old.length);
    assert_int_equal(kwit_race_restore(game->race, old.race, old.length), KWIT_BAD_FILE);
    keep(game, &after);
    assert_int_equal(after.length, before.length);
    assert_memory_equal(after.race, before.race, before.length);
    forget(&old);
    forget(&before);
    forget(&after);
}

/* A checksum stops accidents, not people. The sanitized build is what sees an index out of bounds. */
static void forged_snapshot_with_a_good_checksum_is_refused_or_harmless(void **state) {
    static const uint32_t forgeries[] = {0xffffffffu, 0x7fffffffu, 0x80000000u, 0x7f7fffffu, 0xff800000u, 77};
    sim_game *game = busy_game(state, NULL);
    moment m = {0};
    scene_step(game, 3.0);
    keep(game, &m);
    int refused = 0, taken = 0;
    kwit_snapshot_head head = head_of(m.race);
    size_t racers = (sizeof head + head.entry_count * sizeof(kwit_entry) + (size_t)head.row_map_bytes) / 4;
    size_t words = m.length / 4;
    for (size_t i = 0; i < FORGERIES; i++) {
        /* Each of the racers' first words, in turn with any past the checksum. */
        size_t any = VERSION_AT / 4 + kwit_draw_bits(1, i, 0, 0) % (words - VERSION_AT / 4);
        unsigned char *word = m.race + 4 * (i % 2 ? racers + i / 2 % (words - racers) : any);
        uint32_t was;
        memcpy(&was, word, sizeof was);
        memcpy(word, &forgeries[kwit_mix(i) % KWIT_COUNT(forgeries)], sizeof was);
        reseal(m.race, m.length);
        if (kwit_race_restore(game->race, m.race, m.length) != KWIT_OK) {
            refused++;
        } else {
            taken++;
            assert_ok(kwit_race_update(game->race, TICK));
            assert_ok(kwit_race_update(game->race, 0.3f));
            for (int k = 0; k < KARTS; k++) {
                stage_controls(game->race, game->karts[k].racer);
            }
        }
        memcpy(word, &was, sizeof was);
    }
    assert_true(refused > 100 && taken > 100);
    forget(&m);
}

static void assert_mismatch(kwit_race *race, const unsigned char *snapshot, size_t size, const char *cause) {
    assert_int_equal(kwit_race_restore(race, snapshot, size), KWIT_MISMATCH);
    assert_contains(kwit_race_error(race)->message, cause);
}

static void snapshot_of_another_race_is_refused_by_name(void **state) {
    static unsigned char snapshot[1 << 20];
    const kwit_track *track = scene_track(state, CIRCUIT);
    const kwit_behaviour *stock = stage_behaviour(state, EXTENDS);
    kwit_race *race = stage_race(track, 2, NULL);
    kwit_racer racer = stage_add(race, 5, stock);
    size_t size = 0;
    assert_ok(kwit_race_save(race, snapshot, sizeof snapshot, &size));

    kwit_race *elsewhere = stage_race(stage_docks(state), 2, NULL);
    stage_add(elsewhere, 5, stock);
    assert_mismatch(elsewhere, snapshot, size, "another track");
    kwit_race_destroy(elsewhere);

    assert_ok(
        kwit_race_set_behaviour(race, racer, stage_behaviour(state, EXTENDS "actions: {a: {score: 1}}")));
    assert_mismatch(race, snapshot, size, "racer 5 has another behaviour");
    assert_ok(
        kwit_race_set_behaviour(race, racer, stage_behaviour(state, "kartwit: 1\nextends: bully.yaml")));
    assert_mismatch(race, snapshot, size, "racer 5 has another behaviour");
    assert_ok(kwit_race_set_behaviour(race, racer, NULL));
    assert_mismatch(race, snapshot, size, "racer 5 has another behaviour");
    assert_ok(kwit_race_remove_racer(race, racer));
    assert_mismatch(race, snapshot, size, "has 1 racers, and the race 0");
    racer = stage_add(race, 6, stock);
    assert_mismatch(race, snapshot, size, "racer 6");
    assert_ok(kwit_race_remove_racer(race, racer));
    kwit_vehicle grippy = kwit_vehicle_default();
    grippy.grip.value[0] += 1.0f;
    kwit_racer_desc other = kwit_racer_desc_default();
    other.id = 5;
    other.behaviour = stock;
    other.vehicle = &grippy;
    assert_ok(kwit_race_add_racer(race, &other, &racer));
    assert_mismatch(race, snapshot, size, "racer 5 has another vehicle");
    assert_ok(kwit_race_remove_racer(race, racer));
    stage_add(race, 5, stock);
    assert_ok(kwit_race_restore(race, snapshot, size));

    snapshot[VERSION_AT] = 2;
    reseal(snapshot, size);
    assert_mismatch(race, snapshot, size, "format version 2");
    kwit_race_destroy(race);
}

static void racers_are_matched_by_id_whatever_their_slots(void **state) {
    static unsigned char snapshot[1 << 20];
    const kwit_track *track = scene_track(state, STRAIGHT(10));
    const kwit_behaviour *stock = stage_behaviour(state, EXTENDS);
    kwit_race *races[2] = {stage_race(track, 3, NULL), stage_race(track, 3, NULL)};
    kwit_racer racers[2][3];
    for (uint32_t i = 0; i < 3; i++) {
        racers[0][i] = stage_add(races[0], i, stock);
        racers[1][2 - i] = stage_add(races[1], 2 - i, stock);
        stage_put(races[0], racers[0][i], track, 50.0f + 4.0f * (float)i, 20.0f - 5.0f * (float)i);
    }
    stage_run(races[0], 0.5f);
    assert_ok(kwit_race_save(races[0], snapshot, sizeof snapshot, NULL));
    assert_ok(kwit_race_restore(races[1], snapshot, sizeof snapshot));
    for (int tick = 0; tick < 30; tick++) {
        stage_run(races[0], TICK);
        stage_run(races[1], TICK);
        assert_int_equal(kwit_race_hash(races[1]), kwit_race_hash(races[0]));
    }
    assert_near(stage_controls(races[1], racers[1][0]).brake, stage_controls(races[0], racers[0][0]).brake,
                0);
    kwit_race_destroy(races[0]);
    kwit_race_destroy(races[1]);
}

static void handles_of_hazards_are_again_those_of_the_saved_moment(void **state) {
    static unsigned char snapshot[1 << 20];
    kwit_race *race = stage_race(scene_track(state, CIRCUIT), 1, NULL);
    kwit_hazard_desc desc = kwit_hazard_desc_default();
    kwit_hazard kept, later;
    assert_ok(kwit_race_add_hazard(race, &desc, &kept));
    assert_ok(kwit_race_save(race, snapshot, sizeof snapshot, NULL));
    assert_ok(kwit_race_add_hazard(race, &desc, &later));
    assert_ok(kwit_race_remove_hazard(race, kept));
    assert_ok(kwit_race_restore(race, snapshot, sizeof snapshot));
    assert_ok(kwit_race_set_hazard(race, kept, &desc));
    assert_int_equal(kwit_race_set_hazard(race, later, &desc), KWIT_STALE_HANDLE);
    kwit_hazard again;
    assert_ok(kwit_race_add_hazard(race, &desc, &again));
    assert_memory_equal(&again, &later, sizeof later);
    kwit_race_destroy(race);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(race_rewound_eight_frames_on_every_tick_ends_the_same),
        SCENE_TEST(snapshot_of_any_moment_carries_on_in_a_fresh_race),
        SCENE_TEST(snapshot_of_a_way_out_at_a_crawl_is_taken),
        SCENE_TEST(saving_and_restoring_allocate_nothing_at_any_alignment),
        SCENE_TEST(every_flipped_byte_and_every_cut_is_refused_and_changes_nothing),
        SCENE_TEST(forged_snapshot_with_a_good_checksum_is_refused_or_harmless),
        SCENE_TEST(snapshot_of_another_race_is_refused_by_name),
        SCENE_TEST(racers_are_matched_by_id_whatever_their_slots),
        SCENE_TEST(handles_of_hazards_are_again_those_of_the_saved_moment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
