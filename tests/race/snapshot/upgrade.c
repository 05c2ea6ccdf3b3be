/* Snapshots that one release wrote, read by another: one that ships other behaviours, builds the track and
 * lays the line otherwise, or has other records. */
#include "race/rails.h"
#include "race/stage.h"
#include "race/vocabulary.h"
#include "support/game.h"
#include "support/releases.h"
#include "support/shipped.h"

enum {
    KARTS = 5,
    CALIBRATES = 2, /* karts */
    SEARCHES = 3,
    RIDES = 4,
    MOST_BYTES = 1 << 20,
};

/* The game's own file, and two releases of the one that it extends. `ping` cools for the whole race. */
#define OWN "kartwit: 1\nextends: base.yaml\nparams: {pace: 0.97}\n"
#define BASE "kartwit: 1\nchannels: {horn: {}}\n"
#define PING "ping: {channel: horn, score: 1, timeout: 1, cooldown: 1000}"
#define HUM "hum: {channel: horn, score: 0.5}"
#define ERRAND "errand: {channel: horn, score: {input: race.laps_left, range: [0, 100]}, cooldown: 1}"
#define DRIVE                                                                                                \
    "drive: {score: 0.3, do: {follow: {pace: $pace}}},"                                                      \
    "recover: {score: {input: stuck_seconds, range: [1, 2]}, commit: true, timeout: 10, do: {recover: {}}}"
#define EARLIER BASE "params: {pace: 1}\nactions: {lost: {score: 0.01}, " DRIVE ", " PING ", " HUM "}"
#define LATER BASE "params: {added: 2, pace: 1}\nactions: {" HUM ", " ERRAND ", " PING ", " DRIVE "}"

typedef struct release {
    const kwit_track *track;
    const kwit_line *line;
    const kwit_behaviour *behaviour;
    const kwit_host *host;
} release;

static unsigned char snapshot[MOST_BYTES], rewritten[MOST_BYTES];

static release release_on(void **state, const kwit_track *track) {
    return (release){track, sim_make_line(*state, track, sim_load_vehicle(*state, NULL), NULL),
                     stage_behaviour(state, EXTENDS), NULL};
}

/* Two laps with items and a director. */
static sim_game *start(void **state, release with) {
    sim_racer racers[KARTS];
    for (int i = 0; i < KARTS; i++) {
        racers[i] = (sim_racer){.behaviour = with.behaviour, .line = with.line, .calibrate = i == CALIBRATES};
    }
    racers[SEARCHES].start = sim_start_turned(sim_start_on(with.track, 30.0f, 4.0f, 0.0f), 130.0f);
    const sim_obstacle cone = {sim_start_on(with.track, 90.0f, -3.0f, 0.0f).at, 0.4f, false};
    sim_desc desc = sim_desc_default(with.track, racers, KARTS);
    desc.race.laps = 2;
    desc.director = sim_load_director(*state, "rubber_band.yaml", true);
    desc.rails = true;
    desc.obstacles = &cone;
    desc.obstacle_count = 1;
    desc.count_actions = false;
    desc.host = with.host ? *with.host : desc.host;
    sim_game *game = scene_start(state, &desc);
    assert_ok(kwit_race_set_detail(game->race, game->karts[RIDES].racer, KWIT_DETAIL_RAILS));
    return game;
}

static void run_into_second_lap(sim_game *game) {
    assert_ok(kwit_race_set_param(game->race, game->karts[1].racer, "pace", 0.9f));
    for (int i = 0; i < KARTS; i++) {
        while (game->karts[i].result.laps == 0) {
            assert_true(sim_step(game));
        }
    }
    /* One lap in traffic teaches little, so each corner is given a share of its own. */
    int32_t slot = (int32_t)game->karts[CALIBRATES].racer.slot;
    const kwit_line *line = game->race->setups[slot].line;
    float *shares =
        kwit_calibration_row(kwit_calibration_of(game->race, slot), line->track, 0, KWIT_SHARES_ROW);
    for (int32_t i = 0; i < line->routes[0].corner_count; i++) {
        shares[i] = 0.99f - 0.005f * (float)i;
    }
}

static size_t save(sim_game *game) {
    size_t length = 0;
    assert_ok(kwit_race_save(game->race, snapshot, sizeof snapshot, &length));
    return length;
}

static void load(sim_game *game, const sim_game *from, const unsigned char *bytes) {
    if (kwit_race_restore(game->race, bytes, MOST_BYTES) != KWIT_OK) {
        fail_msg("%s", kwit_race_error(game->race)->text);
    }
    assert_int_equal(game->state_size, from->state_size);
    memcpy(game->state, from->state, game->state_size);
}

static kwit_standing standing_of(sim_game *game, int kart) {
    kwit_standing standing = kwit_standing_default();
    assert_ok(kwit_race_get_standing(game->race, game->karts[kart].racer, &standing));
    return standing;
}

static kwit_blackboard blackboard_of(const sim_game *game, int kart) {
    return kwit_setup_blackboard(&game->race->setups[game->karts[kart].racer.slot]);
}

static float pace_of(const sim_game *game, int kart) {
    kwit_blackboard blackboard = blackboard_of(game, kart);
    return kwit_blackboard_param(blackboard,
                                 kwit_behaviour_find(blackboard.behaviour, KWIT_PART_PARAM, "pace"));
}

static void assert_same_racer(sim_game *now, sim_game *then, int kart) {
    kwit_standing a = standing_of(now, kart), b = standing_of(then, kart);
    kwit_racer racer = now->karts[kart].racer;
    assert_int_equal(a.laps, b.laps);
    assert_int_equal(a.place, b.place);
    assert_true(a.time == b.time && a.best_lap == b.best_lap && a.last_lap == b.last_lap);
    assert_near(a.progress / now->track.length, b.progress / then->track.length, 0.005);
    assert_string_equal(stage_winner(now->race, racer), stage_winner(then->race, racer));
    assert_true(pace_of(now, kart) == pace_of(then, kart));
    kwit_controls pad = stage_controls(now->race, racer), old_pad = stage_controls(then->race, racer);
    assert_true(pad.steer == old_pad.steer && pad.throttle == old_pad.throttle && pad.power == old_pad.power);
    const kwit_body *body = &now->race->world.bodies[racer.slot];
    kwit_v3 placed = kwit_track_point(now->race->world.track, body->place);
    assert_between(v3_length(v3_sub(placed, body->pose.position)), 0, 0.1);
}

static void assert_same_hazards(const kwit_world *now, const kwit_world *then) {
    assert_true(then->state->hazard_count > 0);
    assert_int_equal(now->state->hazard_count, then->state->hazard_count);
    for (int32_t i = 0; i < then->state->hazard_count; i++) {
        const kwit_hazard_state *a = &now->hazards[then->hazard_ring[i].slot];
        const kwit_hazard_state *b = &then->hazards[then->hazard_ring[i].slot];
        assert_true(a->generation == b->generation && a->kind == b->kind && a->age == b->age);
        assert_between(v3_length(v3_sub(kwit_track_point(now->track, a->place), b->position)), 0, 0.1);
        assert_true(a->lap_progress == kwit_track_progress(now->track, a->place));
    }
}

/* Each corner is looked for where its apex lay in space. */
static void assert_same_calibration(const sim_game *now, const sim_game *then) {
    int32_t slot = (int32_t)now->karts[CALIBRATES].racer.slot;
    kwit_perception on_main_road = {0};
    kwit_view views[2];
    for (int i = 0; i < 2; i++) {
        const kwit_race *race = i ? then->race : now->race;
        views[i] = kwit_view_make(&race->world, slot, race->setups[slot].line,
                                  kwit_race_view(race, slot).learnt, NULL, &on_main_road);
    }
    const kwit_view *a = &views[0], *b = &views[1];
    assert_memory_equal(&a->vehicle->grip, &b->vehicle->grip, sizeof a->vehicle->grip);
    const kwit_calibration *kept_now = kwit_calibration_of(now->race, slot);
    assert_memory_equal(kept_now->learner.seconds, kwit_calibration_of(then->race, slot)->learner.seconds,
                        sizeof kept_now->learner.seconds);
    int kept = 0;
    for (int32_t i = 0; i < b->route_line->corner_count; i++) {
        float apex = b->route_line->corners[i].apex;
        float there = kwit_strip_project(a->strip, kwit_strip_point(b->strip, apex, 0.0f), apex).distance;
        kept += kwit_corner_share(a, there) == kwit_corner_share(b, apex);
    }
    /* Two corners of one line may be one of another. */
    assert_true(kept >= 4);
    assert_between(kept, b->route_line->corner_count - 2, b->route_line->corner_count);
}

static void assert_same_race(sim_game *now, sim_game *then) {
    for (int i = 0; i < KARTS; i++) {
        assert_same_racer(now, then, i);
    }
    assert_true(now->race->world.state->clock == then->race->world.state->clock);
    assert_same_hazards(&now->race->world, &then->race->world);
    kwit_rails_pose a = kwit_rails_pose_default(), b = a;
    assert_ok(kwit_race_get_rails_pose(now->race, now->karts[RIDES].racer, &a));
    assert_ok(kwit_race_get_rails_pose(then->race, then->karts[RIDES].racer, &b));
    assert_int_equal(a.detail, b.detail);
    assert_between(hypot(a.position.x - b.position.x, a.position.y - b.position.y), 0, 0.1);
}

/* The library's own count of laps and time must agree with the game's. */
static void assert_runs_to_the_flag(sim_game *game) {
    sim_run(game);
    scene_step(game, 0.1);
    assert_int_equal(game->clock->finished, KARTS);
    for (int i = 0; i < KARTS; i++) {
        kwit_standing standing = standing_of(game, i);
        assert_true(standing.finished && standing.laps == 2);
        assert_near(standing.time, game->karts[i].result.time, 0.1);
    }
}

static void race_outlives_a_built_in_behaviour_that_gains_and_loses_actions(void **state) {
    kwit_vocabulary racing = kwit_racing_vocabulary();
    kwit_behaviour *earlier = load_on_shipped(&racing, "base.yaml", EARLIER, OWN);
    kwit_behaviour *later = load_on_shipped(&racing, "base.yaml", LATER, OWN);
    assert_true(earlier && later && earlier->row_count != later->row_count);
    release first = release_on(state, scene_track(state, CIRCUIT)), second = first;
    first.behaviour = earlier;
    second.behaviour = later;
    sim_game *then = start(state, first), *now = start(state, second);
    run_into_second_lap(then);
    save(then);
    load(now, then, snapshot);
    assert_same_race(now, then);
    assert_near(pace_of(now, 1), 0.9, 1e-6);
    float cooling[2];
    for (int i = 0; i < 2; i++) {
        kwit_blackboard blackboard = blackboard_of(i ? now : then, 0);
        int32_t ping = kwit_behaviour_find(blackboard.behaviour, KWIT_PART_ACTION, "ping");
        cooling[i] = kwit_blackboard_cooling(blackboard, ping, KWIT_NO_TARGET);
        assert_string_equal(blackboard.behaviour->actions[kwit_blackboard_winner(blackboard, 1)].name, "hum");
    }
    assert_between(cooling[0], 900, 999);
    assert_true(cooling[1] == cooling[0]);
    assert_runs_to_the_flag(now);
    for (int i = 0; i < KARTS; i++) {
        assert_ok(sim_set_behaviour(then, i, NULL));
        assert_ok(sim_set_behaviour(now, i, NULL));
    }
    kwit_behaviour_destroy(earlier);
    kwit_behaviour_destroy(later);
}

static void race_outlives_a_line_that_is_laid_otherwise(void **state) {
    release first = release_on(state, stage_docks(state)), second = first;
    kwit_line_desc desc = kwit_line_desc_default();
    desc.margin = 2.0f;
    kwit_line *line = kwit_line_create(first.track, &desc, NULL, NULL);
    assert_true(line && line->hash != first.line->hash);
    line->identity = first.line->identity;
    second.line = line;
    sim_game *then = start(state, first), *now = start(state, second);
    run_into_second_lap(then);
    save(then);
    load(now, then, snapshot);
    assert_same_race(now, then);
    assert_same_calibration(now, then);
    assert_runs_to_the_flag(now);
    kwit_line_destroy(line);
}

static void race_outlives_a_track_with_other_stations_and_allocates_nothing(void **state) {
    static test_game memory;
    kwit_host host = test_game_host(&memory);
    const kwit_track *docks = stage_docks(state);
    kwit_track *other = track_built_otherwise(docks, 1.15f);
    assert_non_null(other);
    assert_true(other->ribbons[0].strip.count < docks->ribbons[0].strip.count - 20);
    assert_true(other->ribbons[0].strip.length != docks->ribbons[0].strip.length);
    release second = release_on(state, other);
    second.host = &host;
    sim_game *then = start(state, release_on(state, docks)), *now = start(state, second);
    run_into_second_lap(then);
    save(then);
    int64_t allocations = memory.allocations;
    load(now, then, snapshot);
    assert_int_equal(memory.allocations, allocations);
    assert_same_race(now, then);
    assert_same_calibration(now, then);
    assert_runs_to_the_flag(now);

    /* From the grid on, through a search that is under way, the start line and the branches. */
    then = start(state, release_on(state, docks));
    int searching = 0, on_branch = 0;
    for (int tick = 0; sim_step(then); tick++) {
        bool searches = then->race->searches[0].ticket != 0;
        if (tick % 7 != 0 && !searches) {
            continue;
        }
        save(then);
        load(now, then, snapshot);
        for (int i = 0; i < KARTS; i++) {
            assert_same_racer(now, then, i);
            on_branch += standing_of(now, i).ribbon > 0;
        }
        if (searches && searching++ == 0) {
            assert_runs_to_the_flag(now);
            assert_int_equal(now->karts[SEARCHES].result.resets, then->karts[SEARCHES].result.resets);
        }
    }
    assert_true(searching > 0 && on_branch > 0);
    kwit_track_destroy(other);
}

static void spots_keep_their_state_when_a_release_orders_them_otherwise(void **state) {
    static const char TRACK[] =
        CIRCUIT "spots: [{tag: item_box, point: 1}, {tag: item_box, point: 1, offset: 2}]";
    const kwit_track *track = scene_track(state, TRACK);
    kwit_track *other = track_built_otherwise(track, 1.0f);
    assert_true(other && track->given_spots[0] == 0);
    other->given_spots = (const int32_t[]){1, 0};
    kwit_race *then = stage_race(track, 1, NULL), *now = stage_race(other, 1, NULL);
    assert_ok(kwit_race_set_spot(then, 0, 5.0f, 0));
    assert_ok(kwit_race_save(then, snapshot, sizeof snapshot, NULL));
    assert_ok(kwit_race_restore(now, snapshot, sizeof snapshot));
    assert_true(now->world.spots[0].ready_at == 0.0 && now->world.spots[1].ready_at == 5.0);
    kwit_race_destroy(then);
    kwit_race_destroy(now);
    kwit_track_destroy(other);
}

/* ---- Other records ---- */

static uint64_t key_of(const char *region, const char *outer, const char *member) {
    uint64_t key = kwit_member_key(0, region);
    return kwit_member_key(outer ? kwit_member_key(key, outer) : key, member);
}

static unsigned char *put(unsigned char *at, const void *data, size_t length) {
    memcpy(at, data, length);
    return at + length;
}

/* Lays a region's kept fields out backwards, after 3 bytes of one that we do not know. Returns the size. */
static uint16_t lay_out_backwards(kwit_entry *entries, size_t first, size_t end) {
    uint16_t size = 3;
    for (size_t i = end; i-- > first;) {
        entries[i].offset = size;
        entries[i].stride = entries[i].size + 1;
        size += entries[i].count * entries[i].stride;
    }
    return size;
}

/* Writes a region from the race's own memory. All but its kept fields is filled with rubbish. */
static unsigned char *put_backwards(unsigned char *at, const kwit_race *race, const kwit_region *region,
                                    int32_t index, kwit_entry *entries) {
    const kwit_manifest *ours = race->manifest;
    uint32_t size = lay_out_backwards(entries, ours->starts[index], ours->starts[index + 1]);
    uint32_t count = (uint32_t)kwit_region_count(race, region);
    at = put(at, &(kwit_section_head){ours->keys[index], (uint64_t)count * size, count, size},
             sizeof(kwit_section_head));
    for (int32_t place = 0; place < (int32_t)count; place++, at += size) {
        const char *record = kwit_region_record(race, region, place);
        memset(at, 0xee, size);
        for (size_t i = ours->starts[index]; i < ours->starts[index + 1]; i++) {
            for (int item = 0; item < entries[i].count; item++) {
                memcpy(at + entries[i].offset + item * entries[i].stride,
                       record + ours->entries[i].offset + item * ours->entries[i].stride, entries[i].size);
            }
        }
    }
    return at;
}

/* The snapshot as from a release in which every field and region has moved. It has a field and a region that
 * we lack, and lacks the field `lacked` and the viewers. */
static size_t rewrite(const kwit_race *race, uint64_t lacked) {
    kwit_snapshot_head head = head_of(snapshot);
    static kwit_entry entries[KWIT_MOST_ENTRIES];
    size_t start = sizeof head + head.entry_count * sizeof *entries, end = start + (size_t)head.row_map_bytes;
    memcpy(entries, race->manifest->entries, head.entry_count * sizeof *entries);
    for (int i = 0; i < KARTS; i++) {
        kwit_saved_racer racer;
        memcpy(&racer, snapshot + end, sizeof racer);
        end += sizeof racer + racer.corner_count * sizeof(kwit_saved_corner) +
               (size_t)race->groups->agents.behaviour->row_count * sizeof(kwit_cell);
    }
    unsigned char *at = put(rewritten + start, snapshot + start, end - start);
    at = put(put(at, &(kwit_section_head){kwit_member_key(0, "weather"), 5, 1, 5}, sizeof(kwit_section_head)),
             "sleet", 5);
    kwit_regions regions;
    kwit_race_regions(race, &regions);
    for (int32_t i = regions.count; i-- > 0;) {
        if (strcmp(regions.list[i].name, "viewers") != 0) {
            at = put_backwards(at, race, &regions.list[i], i, entries);
        }
    }
    int replaced = 0;
    for (size_t i = 0; i < head.entry_count; i++) {
        if (entries[i].key == lacked) {
            entries[i] = (kwit_entry){key_of("drivers", NULL, "mood"), 0, 3, 1, 0};
            replaced++;
        }
    }
    assert_int_equal(replaced, 1);
    head.build++;
    head.length = (uint64_t)(at - rewritten);
    put(put(rewritten, &head, sizeof head), entries, head.entry_count * sizeof *entries);
    reseal(rewritten, (size_t)head.length);
    return (size_t)head.length;
}

static void race_outlives_records_whose_fields_are_added_moved_and_removed(void **state) {
    release only = release_on(state, stage_docks(state));
    sim_game *then = start(state, only), *now = start(state, only);
    run_into_second_lap(then);
    then->race->states[0].driver.skill = 0.75f;
    then->race->states[0].driver.controller.trim = 0.001f;
    save(then);
    rewrite(then->race, key_of("drivers", "driver", "skill"));
    load(now, then, rewritten);
    assert_same_race(now, then);
    assert_same_calibration(now, then);
    assert_true(now->race->states[0].driver.skill == 1.0f &&
                now->race->states[0].driver.controller.trim == 0.001f);
    assert_runs_to_the_flag(now);
}

static void refused_snapshot_of_another_release_changes_nothing(void **state) {
    static unsigned char before[MOST_BYTES];
    release first = release_on(state, stage_docks(state)), second = first;
    /* Its blackboards are checked by rebinding them, and that must leave no trace. */
    first.behaviour = stage_behaviour(state, EXTENDS "actions: {defend: {cooldown: 0}}");
    second.behaviour = stage_behaviour(state, EXTENDS "actions: {defend: {cooldown: 1}}");
    sim_game *then = start(state, first), *now = start(state, second);
    scene_step(then, 6.0);
    scene_step(now, 3.0);
    size_t length = save(now);
    memcpy(before, snapshot, length);
    int32_t gate = then->track.gate_count - 1;
    memset(&then->race->world.gates[gate].shut, 7, 1);
    save(then);
    rewrite(then->race, key_of("drivers", "driver", "skill"));
    assert_int_equal(kwit_race_restore(now->race, rewritten, MOST_BYTES), KWIT_BAD_FILE);
    assert_contains(kwit_race_error(now->race)->message, "gates");
    assert_int_equal(save(now), length);
    assert_memory_equal(snapshot, before, length);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(race_outlives_a_built_in_behaviour_that_gains_and_loses_actions),
        SCENE_TEST(race_outlives_a_line_that_is_laid_otherwise),
        SCENE_TEST(race_outlives_a_track_with_other_stations_and_allocates_nothing),
        SCENE_TEST(spots_keep_their_state_when_a_release_orders_them_otherwise),
        SCENE_TEST(race_outlives_records_whose_fields_are_added_moved_and_removed),
        SCENE_TEST(refused_snapshot_of_another_release_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
