/* The game's own manoeuvres. Its callbacks give orders on the calling thread, and the driver obeys them
 * later.
 */
#include "race/custom.h"
#include "utility/run/exchange.h"

#define MOST_PACE 1.5f

kwit_status kwit_race_set_manoeuvre(kwit_race *race, const char *name, kwit_manoeuvre_fn run, void *user) {
    kwit_status status = kwit_race_check_phase(race, KWIT_RACE_TELLING, __func__);
    if (status != KWIT_OK) {
        return status;
    }
    int32_t number = kwit_custom_open(race, KWIT_PART_MANOEUVRE, name, __func__);
    if (number < 0) {
        return race->error.status;
    }
    race->customs[number].run = run;
    race->customs[number].user = user;
    return KWIT_OK;
}

static kwit_orders ask_game(const kwit_race *race, int32_t slot, int32_t channel, int32_t manoeuvre) {
    const kwit_racer_setup *setup = &race->setups[slot];
    kwit_orders orders = {
        .size = sizeof orders,
        .drives = channel == 0,
        .pace = kwit_race_usual_pace(race, slot),
        .max_speed = -1.0f,
        .care = 1.0f,
        .use_slot = -1,
        .go_round = NAN,
        .headway = NAN,
        .concede = NAN,
    };
    for (int32_t i = 0; i < race->custom_count; i++) {
        const kwit_custom *custom = &race->customs[i];
        if (custom->run && setup->group->customs[i] == manoeuvre) {
            kwit_decision decision = kwit_blackboard_decision(kwit_setup_blackboard(setup), channel);
            custom->run(custom->user, (kwit_racer){(uint32_t)slot, setup->generation}, channel, &decision,
                        &orders);
        }
    }
    return orders;
}

static void note_orders(kwit_pending_orders *pending, int32_t channel, const kwit_orders *orders,
                        float metres_per_unit) {
    if (orders->drives) {
        pending->wheel_channel = channel;
        pending->lane =
            isnan(orders->lane) ? 0.0f : kwit_clampf(orders->lane, -KWIT_EDGE_LANE, KWIT_EDGE_LANE);
        pending->pace = kwit_clampf(orders->pace, 0.0f, MOST_PACE);
        pending->most_speed = orders->max_speed >= 0.0f ? orders->max_speed * metres_per_unit : INFINITY;
        pending->care = kwit_clampf(orders->care, 0.0f, 1.0f);
        pending->go_round = (float)orders->go_round;
        pending->headway = (float)orders->headway;
        pending->concede = (float)orders->concede;
    }
    if (orders->use_slot >= 0 && orders->use_slot < KWIT_ITEM_SLOTS) {
        pending->use_slot = orders->use_slot;
        pending->backwards = orders->backwards;
    }
    pending->buttons |= orders->buttons;
    pending->drift |= orders->drift;
}

void kwit_custom_order(kwit_race *race, int32_t slot) {
    kwit_blackboard blackboard = kwit_setup_blackboard(&race->setups[slot]);
    kwit_pending_orders *pending = &race->orders[slot];
    *pending = (kwit_pending_orders){.wheel_channel = -1, .use_slot = -1};
    for (int32_t channel = 0; channel < blackboard.behaviour->channel_count; channel++) {
        const kwit_command *command = kwit_blackboard_command(blackboard, channel);
        if (!command || kwit_is_built_in(blackboard, command)) {
            continue;
        }
        kwit_orders orders = ask_game(race, slot, channel, command->manoeuvre);
        note_orders(pending, channel, &orders, (float)race->world.track->space.metres_per_unit);
        if (orders.outcome == KWIT_OUTCOME_DONE || orders.outcome == KWIT_OUTCOME_FAILED) {
            kwit_blackboard_report(blackboard, channel, orders.outcome);
        }
    }
}
