/* A hash of a race by which peers can tell that they are in step. It reads fields, never whole structs, whose
 * padding differs from one compiler to the next. */
#include "base/random.h"
#include "race/surface.h"
#include "utility/run/variables.h"

#include <kartwit/snapshot.h>

#include <string.h>

/* Processors disagree on the bits of a NaN, and on the sign of a zero that a minimum gives. */
static uint64_t join_float(uint64_t hash, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    uint32_t size = bits & 0x7fffffffu;
    if (size > 0x7f800000u) {
        return kwit_hash_join(hash, 1);
    }
    return kwit_hash_join(hash, size == 0 ? 0 : bits);
}

static uint64_t join_blackboard(uint64_t hash, kwit_blackboard blackboard) {
    for (int32_t channel = 0; channel < blackboard.behaviour->channel_count; channel++) {
        uint64_t winner = (uint32_t)kwit_blackboard_winner(blackboard, channel);
        hash = kwit_hash_join(hash, winner << 32 | kwit_blackboard_target(blackboard, channel));
    }
    for (int32_t action = 0; action < blackboard.behaviour->action_count; action++) {
        hash = join_float(
            hash, kwit_blackboard_best_score(blackboard, &blackboard.behaviour->actions[action], NULL));
    }
    for (int32_t variable = 0; variable < blackboard.behaviour->variable_count; variable++) {
        uint32_t target = 0;
        for (int32_t entry = 0; kwit_variable_next(blackboard, variable, &entry, &target);) {
            hash = join_float(kwit_hash_join(hash, target), kwit_variable_get(blackboard, variable, target));
        }
    }
    return hash;
}

static uint64_t join_racer(uint64_t hash, const kwit_body *body, const kwit_racer_state *state) {
    const kwit_pose *pose = &body->pose;
    const kwit_driver_controls *controls = &state->driver.controls;
    const kwit_intent *intent = &state->driver.intent;
    const float numbers[] = {pose->position.x, pose->position.y,   pose->position.z,   pose->velocity.x,
                             pose->velocity.y, pose->velocity.z,   body->lap_progress, body->place.offset,
                             body->laps.last,  controls->wheel,    controls->throttle, controls->brake,
                             state->power,     state->driver.skill};
    const uint32_t words[] = {body->id,        (uint32_t)body->rank,       (uint32_t)body->laps.crossings,
                              pose->condition, (uint32_t)intent->use_slot, (uint32_t)intent->hold_slot,
                              intent->buttons, controls->reverse,          controls->drift,
                              intent->warps};
    for (size_t i = 0; i < KWIT_COUNT(numbers); i++) {
        hash = join_float(hash, numbers[i]);
    }
    for (size_t i = 0; i < KWIT_COUNT(words); i++) {
        hash = kwit_hash_join(hash, words[i]);
    }
    return hash;
}

static uint64_t join_patch(uint64_t hash, const kwit_grip_patch *patch) {
    hash = kwit_hash_join(hash, (uint64_t)patch->number << 32 | (uint32_t)patch->ribbon);
    return join_float(join_float(join_float(hash, patch->from), patch->to), patch->grip);
}

uint64_t kwit_race_hash(const kwit_race *race) {
    if (!race) {
        return 0;
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    uint64_t hash = kwit_hash_join(race->world.state->tick, (uint64_t)race->world.state->hazard_count);
    for (int32_t i = 0; i < race->racer_count; i++) {
        int32_t slot = race->by_id[i].slot;
        hash = join_racer(hash, &race->world.bodies[slot], &race->states[slot]);
        for (int32_t meter = 0; meter < race->world.meter_count; meter++) {
            hash = join_float(hash, race->world.bodies[slot].meter_levels[meter]);
        }
        hash = race->setups[slot].group ? join_blackboard(hash, kwit_setup_blackboard(&race->setups[slot]))
                                        : hash;
    }
    for (int32_t i = 0; i < race->patches->count; i++) {
        hash = join_patch(hash, &race->patches->list[i]);
    }
    kwit_float_mode_leave(mode);
    return kwit_mix(hash);
}
