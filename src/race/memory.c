#include "race/memory.h"

#include "race/record/record.h"
#include "utility/run/exchange.h"
#include "utility/run/variables.h"

#include <kartwit/custom.h>

void kwit_race_remember(kwit_race *race, int32_t slot, kwit_notice notice, uint32_t other, int32_t item) {
    if (race->setups[slot].group) {
        kwit_occurrence occurrence = {(int32_t)notice, other, race->world.items[item].name_code, 1.0f};
        kwit_variables_hear(kwit_setup_blackboard(&race->setups[slot]), occurrence);
    }
}

void kwit_race_notice(kwit_race *race, int32_t slot, kwit_notice notice, uint32_t other, int32_t item) {
    const kwit_event_row *row = kwit_table_row(kwit_events_table(), (int32_t)notice);
    kwit_race_remember(race, slot, notice, other, item);
    kwit_record_event(race, slot, row->name, race->world.items[item].name, other);
}

void kwit_race_forget(kwit_race *race, uint32_t id) {
    for (const kwit_racer_group *group = race->groups; group; group = group->next) {
        const kwit_group *agents = &group->agents;
        for (int32_t slot = 0; agents->behaviour->variable_count > 0 && slot < agents->end; slot++) {
            kwit_variables_forget(kwit_group_blackboard(agents, slot), "rival", id);
        }
    }
}

static kwit_status check_bot_change(kwit_race *race, kwit_racer racer, const char *call) {
    kwit_status status = kwit_race_check_change(race, racer, call);
    return status == KWIT_OK ? kwit_race_check_bot(race, racer, call) : status;
}

kwit_status kwit_race_report_event(kwit_race *race, kwit_racer racer, const char *event, uint32_t target,
                                   const char *with, float amount) {
    kwit_status status = check_bot_change(race, racer, __func__);
    if (status != KWIT_OK) {
        return status;
    }
    status = kwit_give_event(kwit_setup_blackboard(&race->setups[racer.slot]), event, target, with, amount,
                             &race->error);
    if (status == KWIT_OK) {
        kwit_record_event(race, (int32_t)racer.slot, event, with, target);
    }
    return status;
}

kwit_status kwit_race_get_variable(kwit_race *race, kwit_racer racer, const char *name, uint32_t target,
                                   float *value) {
    kwit_status status = kwit_race_check_bot(race, racer, __func__);
    if (status != KWIT_OK) {
        return status;
    }
    return kwit_get_variable(kwit_setup_blackboard(&race->setups[racer.slot]), name, target, value,
                             &race->error);
}

kwit_status kwit_race_set_variable(kwit_race *race, kwit_racer racer, const char *name, uint32_t target,
                                   float value) {
    kwit_status status = check_bot_change(race, racer, __func__);
    if (status != KWIT_OK) {
        return status;
    }
    return kwit_give_variable(kwit_setup_blackboard(&race->setups[racer.slot]), name, target, value,
                              &race->error);
}
