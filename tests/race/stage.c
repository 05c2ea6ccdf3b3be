#include "race/stage.h"

const kwit_behaviour *stage_behaviour(void **state, const char *text) {
    sim_assets *assets = *state;
    const kwit_behaviour *behaviour = sim_load_behaviour_text(assets, text);
    if (!behaviour) {
        fail_msg("%s", assets->error.text);
    }
    return behaviour;
}

const kwit_track *stage_docks(void **state) {
    const kwit_track *track = sim_load_track(*state, KWIT_SOURCE_DIR "/examples/tracks/docks.yaml", false);
    assert_non_null(track);
    return track;
}

sim_desc stage_desc(void **state, sim_racer *racers, int32_t count) {
    const kwit_track *track = stage_docks(state);
    const kwit_line *line = sim_make_line(*state, track, sim_load_vehicle(*state, NULL), NULL);
    for (int32_t i = 0; i < count; i++) {
        racers[i] = (sim_racer){.behaviour = stage_behaviour(state, EXTENDS), .line = line};
    }
    sim_desc desc = sim_desc_default(track, racers, count);
    desc.race.laps = 1;
    return desc;
}

kwit_race *stage_race(const kwit_track *track, int32_t count, const kwit_host *host) {
    kwit_race_desc desc = kwit_race_desc_default();
    desc.track = track;
    desc.laps = 1;
    desc.max_racers = count;
    kwit_race *race = kwit_race_create(&desc, host, NULL);
    assert_non_null(race);
    return race;
}

kwit_racer stage_add(kwit_race *race, uint32_t id, const kwit_behaviour *behaviour) {
    kwit_racer_desc desc = kwit_racer_desc_default();
    desc.id = id;
    desc.behaviour = behaviour;
    kwit_racer racer;
    assert_ok(kwit_race_add_racer(race, &desc, &racer));
    return racer;
}

kwit_state stage_state(const kwit_track *track, float distance, float offset, float speed) {
    kwit_location at = {.distance = distance, .offset = offset};
    kwit_road road = {.size = sizeof road};
    kwit_track_get_road(track, at, &road);
    kwit_state state = kwit_state_default();
    state.position = kwit_track_point_at(track, at);
    state.forward = road.forward;
    state.velocity = (kwit_vec3){road.forward.x * speed, road.forward.y * speed, road.forward.z * speed};
    return state;
}

void stage_put(kwit_race *race, kwit_racer racer, const kwit_track *track, float distance, float speed) {
    kwit_state state = stage_state(track, distance, 0.0f, speed);
    assert_ok(kwit_race_set_state(race, racer, &state));
}

void stage_run(kwit_race *race, float seconds) {
    for (int ticks = (int)(seconds / TICK + 0.5f); ticks > 0; ticks--) {
        assert_ok(kwit_race_update(race, TICK));
    }
}

kwit_controls stage_controls(kwit_race *race, kwit_racer racer) {
    kwit_controls controls = kwit_controls_default();
    assert_ok(kwit_race_get_controls(race, racer, &controls));
    assert_between(controls.steer, -1, 1);
    assert_between(controls.throttle, 0, 1);
    assert_between(controls.brake, 0, 1);
    assert_between(controls.power, 0.1f, 3);
    assert_between(controls.use_slot, -1, KWIT_ITEM_SLOTS - 1);
    assert_true(isfinite(controls.warp_position.x + controls.warp_position.y + controls.warp_position.z));
    return controls;
}

const char *stage_winner(kwit_race *race, kwit_racer racer) {
    const kwit_behaviour *behaviour = kwit_race_behaviour(race, racer);
    kwit_decision decision = kwit_decision_default();
    if (behaviour) {
        assert_ok(kwit_race_get_decision(race, racer, 0, &decision));
    }
    return decision.action < 0 ? "" : kwit_behaviour_name(behaviour, KWIT_PART_ACTION, decision.action);
}

stage_moment stage_keep(sim_game *game) {
    size_t size = kwit_race_save_size(game->race);
    stage_moment moment = {.race = test_malloc(size), .game = test_malloc(game->state_size)};
    assert_ok(kwit_race_save(game->race, moment.race, size, &moment.length));
    memcpy(moment.game, game->state, game->state_size);
    return moment;
}

uint64_t stage_hash_after(sim_game *game, const stage_moment *moment, double seconds) {
    assert_ok(kwit_race_restore(game->race, moment->race, moment->length));
    memcpy(game->state, moment->game, game->state_size);
    scene_step(game, seconds);
    return kwit_race_hash(game->race);
}

void stage_forget(stage_moment *moment) {
    test_free(moment->race);
    test_free(moment->game);
}
