/* A racer's decisions, as the game reads and overrules them. */
#include "race/race.h"
#include "utility/run/exchange.h"

#include <kartwit/decisions.h>

const kwit_behaviour *kwit_race_behaviour(kwit_race *race, kwit_racer racer) {
    const kwit_racer_group *group =
        kwit_race_check(race, racer, __func__) == KWIT_OK ? race->setups[racer.slot].group : NULL;
    return group ? group->agents.behaviour : NULL;
}

kwit_status kwit_race_find_racer(kwit_race *race, uint32_t id, kwit_racer *racer) {
    if (!race) {
        return KWIT_BAD_ARGUMENT;
    }
    if (!racer) {
        return kwit_race_fail(race, KWIT_BAD_ARGUMENT, "%s: give somewhere to put the handle", __func__);
    }
    int32_t slot = kwit_race_slot_of(race, id);
    if (slot < 0) {
        return kwit_race_fail(race, KWIT_NOT_FOUND, "%s: no racer has the id %u; it may have left", __func__,
                              id);
    }
    *racer = (kwit_racer){(uint32_t)slot, race->setups[slot].generation};
    return KWIT_OK;
}

static kwit_status find_blackboard(kwit_race *race, kwit_racer racer, int32_t channel, const char *call,
                                   kwit_blackboard *blackboard) {
    kwit_status status = kwit_race_check_bot(race, racer, call);
    if (status != KWIT_OK) {
        return status;
    }
    *blackboard = kwit_setup_blackboard(&race->setups[racer.slot]);
    return kwit_check_channel(blackboard->behaviour, channel, &race->error);
}

static kwit_status find_to_change(kwit_race *race, kwit_racer racer, int32_t channel, const char *call,
                                  kwit_blackboard *blackboard) {
    kwit_status status = kwit_race_check_change(race, racer, call);
    return status == KWIT_OK ? find_blackboard(race, racer, channel, call, blackboard) : status;
}

kwit_status kwit_race_get_decision(kwit_race *race, kwit_racer racer, int32_t channel,
                                   kwit_decision *decision) {
    kwit_blackboard blackboard = {0};
    kwit_status status = find_blackboard(race, racer, channel, __func__, &blackboard);
    if (status != KWIT_OK) {
        return status;
    }
    kwit_decision full = kwit_blackboard_decision(blackboard, channel);
    full.started = full.started && race->states[racer.slot].decides;
    return kwit_write_decision(decision, full, &race->error);
}

kwit_status kwit_race_get_argument(kwit_race *race, kwit_racer racer, int32_t channel, const char *name,
                                   float *value, const char **text) {
    kwit_blackboard blackboard = {0};
    kwit_status status = find_blackboard(race, racer, channel, __func__, &blackboard);
    return status == KWIT_OK ? kwit_get_argument(blackboard, channel, name, value, text, &race->error)
                             : status;
}

kwit_status kwit_race_get_scores(kwit_race *race, kwit_racer racer, int32_t channel, kwit_score *scores,
                                 int32_t capacity, int32_t *count) {
    kwit_blackboard blackboard = {0};
    kwit_status status = find_blackboard(race, racer, channel == -1 ? 0 : channel, __func__, &blackboard);
    return status == KWIT_OK ? kwit_get_scores(blackboard, channel, scores, capacity, count, &race->error)
                             : status;
}

kwit_status kwit_race_force_action(kwit_race *race, kwit_racer racer, const char *action, uint32_t target) {
    kwit_blackboard blackboard = {0};
    kwit_status status = find_to_change(race, racer, 0, __func__, &blackboard);
    status = status == KWIT_OK ? kwit_give_force(blackboard, action, target, &race->error) : status;
    if (status == KWIT_OK) {
        race->states[racer.slot].fresh = true;
    }
    return status;
}

kwit_status kwit_race_release_action(kwit_race *race, kwit_racer racer, int32_t channel) {
    kwit_blackboard blackboard = {0};
    kwit_status status = find_to_change(race, racer, channel, __func__, &blackboard);
    if (status == KWIT_OK && kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_FORCED)->i >= 0) {
        kwit_blackboard_force(blackboard, channel, -1, KWIT_NO_TARGET);
        race->states[racer.slot].fresh = true;
    }
    return status;
}

kwit_status kwit_race_report_outcome(kwit_race *race, kwit_racer racer, int32_t channel,
                                     kwit_outcome outcome) {
    kwit_blackboard blackboard = {0};
    kwit_status status = find_to_change(race, racer, channel, __func__, &blackboard);
    return status == KWIT_OK ? kwit_give_outcome(blackboard, channel, outcome, &race->error) : status;
}
