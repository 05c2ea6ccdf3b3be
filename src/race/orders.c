/* The game's own manoeuvres. Its callbacks write a slip on the calling thread, and steering obeys it later.
 */
#include "drive/manoeuvres/manoeuvres.h"
#include "race/custom.h"
#include "utility/run/exchange.h"

#define MOST_PACE 1.5f

kwit_status kwit_race_set_manoeuvre(kwit_race *race, const char *name, kwit_manoeuvre_fn run, void *user) {
    kwit_status status = kwit_race_check_phase(race, KWIT_RACE_TELLING, __func__);
    if (status != KWIT_OK) {
        return status;
    }
    if (name && kwit_table_find((kwit_table)KWIT_TABLE(kwit_manoeuvres), name) >= 0) {
        return kwit_race_fail(race, KWIT_BAD_ARGUMENT, "%s: '%s' is built in; give yours another name",
                              __func__, name);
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
    const kwit_seat *seat = &race->seats[slot];
    kwit_orders orders = {
        .size = sizeof orders,
        .drives = channel == 0,
        .pace = kwit_race_usual_pace(race, slot),
        .max_speed = -1.0f,
        .care = 1.0f,
        .use_slot = -1,
    };
    for (int32_t i = 0; i < race->custom_count; i++) {
        const kwit_custom *custom = &race->customs[i];
        if (custom->run && seat->cast->customs[i] == manoeuvre) {
            kwit_decision decision = kwit_blackboard_decision(kwit_seat_blackboard(seat), channel);
            custom->run(custom->user, (kwit_racer){(uint32_t)slot, seat->generation}, channel, &decision,
                        &orders);
        }
    }
    return orders;
}

static void note_orders(kwit_slip *slip, int32_t channel, const kwit_orders *orders, float metres_per_unit) {
    if (orders->drives) {
        slip->wheel_channel = channel;
        slip->lane = isnan(orders->lane) ? 0.0f : kwit_clampf(orders->lane, -KWIT_EDGE_LANE, KWIT_EDGE_LANE);
        slip->pace = kwit_clampf(orders->pace, 0.0f, MOST_PACE);
        slip->most_speed = orders->max_speed >= 0.0f ? orders->max_speed * metres_per_unit : INFINITY;
        slip->care = kwit_clampf(orders->care, 0.0f, 1.0f);
    }
    if (orders->use_slot >= 0 && orders->use_slot < KWIT_ITEM_SLOTS) {
        slip->use_slot = orders->use_slot;
        slip->backwards = orders->backwards;
    }
    slip->buttons |= orders->buttons;
    slip->drift |= orders->drift;
}

void kwit_custom_order(kwit_race *race, int32_t slot) {
    kwit_blackboard blackboard = kwit_seat_blackboard(&race->seats[slot]);
    kwit_slip *slip = &race->slips[slot];
    *slip = (kwit_slip){.wheel_channel = -1, .use_slot = -1};
    for (int32_t channel = 0; channel < blackboard.behaviour->channel_count; channel++) {
        const kwit_command *command = kwit_blackboard_command(blackboard, channel);
        if (!command || command->manoeuvre < KWIT_MANOEUVRE_COUNT) {
            continue;
        }
        kwit_orders orders = ask_game(race, slot, channel, command->manoeuvre);
        note_orders(slip, channel, &orders, (float)race->world.track->space.metres_per_unit);
        if (orders.outcome == KWIT_OUTCOME_DONE || orders.outcome == KWIT_OUTCOME_FAILED) {
            kwit_blackboard_report(blackboard, channel, orders.outcome);
        }
    }
}

static float preset_of_follow(const char *argument) {
    const kwit_manoeuvre_row *follow = &kwit_manoeuvres[0].about;
    kwit_table arguments = {follow->arguments, follow->argument_count, sizeof *follow->arguments};
    return follow->arguments[kwit_table_find(arguments, argument)].preset;
}

void kwit_custom_obey(const kwit_slip *slip, int32_t channel, kwit_intent *intent) {
    if (channel == slip->wheel_channel) {
        if (!intent->drives) {
            intent->go_round = preset_of_follow("go_round");
            intent->headway = preset_of_follow("headway");
        }
        intent->drives = true;
        intent->base = KWIT_LANE_RACING;
        intent->lane = slip->lane;
        intent->pace = slip->pace;
        intent->most_speed = slip->most_speed;
        intent->care = slip->care;
    }
    if (slip->use_slot >= 0) {
        intent->use_slot = slip->use_slot;
        intent->backwards = slip->backwards;
    }
    intent->buttons |= slip->buttons;
    intent->drifts |= slip->drift;
}
