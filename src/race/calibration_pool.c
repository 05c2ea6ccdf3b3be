#include "race/calibration_pool.h"

#include <string.h>

bool kwit_calibrations_allocate(kwit_race *race) {
    race->desc.calibration_slots = kwit_mini(race->desc.calibration_slots, race->desc.max_racers);
    size_t count = (size_t)race->desc.calibration_slots;
    race->calibration_bytes = kwit_calibration_bytes(race->world.track);
    race->calibrations = kwit_arena_take(&race->arena, count, race->calibration_bytes);
    race->learnt_routes = kwit_arena_take(&race->arena, count, sizeof *race->learnt_routes);
    race->pupil_counts = kwit_arena_take(&race->arena, count, sizeof *race->pupil_counts);
    return race->calibrations && race->learnt_routes && race->pupil_counts;
}

bool kwit_calibrations_reserve_relay(kwit_race *race) {
    if (!race->relay) {
        race->relay = kwit_relay_create(&race->arena, race->desc.track);
    }
    return race->relay != NULL;
}

/* ---- Who has which ---- */

static void link_route(kwit_race *race, int32_t slot) {
    kwit_calibration *calibration = kwit_calibration_of(race, slot);
    bool changed = calibration && calibration->changed;
    race->world.vehicles[slot] = changed ? &calibration->told : &race->setups[slot].given_line->vehicle;
    if (calibration) {
        kwit_route_line *route = &race->learnt_routes[race->states[slot].calibration - 1];
        *route = race->setups[slot].line->routes[0];
        route->lanes[KWIT_LANE_RACING] = kwit_calibration_points(calibration, race->world.track);
    }
}

void kwit_calibrations_link(kwit_race *race) {
    for (int32_t i = 0; i < race->racer_count; i++) {
        link_route(race, race->by_id[i].slot);
    }
}

void kwit_calibrations_sweep_all(kwit_race *race) {
    for (int32_t i = 0; i < race->racer_count; i++) {
        int32_t slot = race->by_id[i].slot;
        kwit_calibration *calibration = kwit_calibration_of(race, slot);
        if (calibration && calibration->owner == race->world.bodies[slot].id) {
            kwit_calibration_sweep_all(calibration, race->setups[slot].line);
        }
    }
}

static bool is_waiting(const kwit_race *race, int32_t slot) {
    return race->setups[slot].calibrates && race->states[slot].calibration == 0;
}

static bool learn_together(const kwit_racer_setup *a, const kwit_racer_setup *b) {
    return a->calibration_group != 0 && a->calibration_group == b->calibration_group &&
           a->given_line == b->given_line;
}

static void start_alone(const kwit_race *race, kwit_calibration *calibration, int32_t slot) {
    const kwit_racer_setup *setup = &race->setups[slot];
    calibration->owner = race->world.bodies[slot].id;
    calibration->group = 0;
    calibration->only_told = !setup->calibrates;
    calibration->changed = false;
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_calibration_start(calibration, setup->line);
    kwit_calibration_sweep_all(calibration, setup->line);
    kwit_float_mode_leave(mode);
}

/* Gives a free calibration to a racer, and to those of its group who wait with it. */
static void hand_over(kwit_race *race, int32_t number, int32_t slot) {
    const kwit_racer_setup *setup = &race->setups[slot];
    kwit_calibration *calibration = kwit_race_calibration(race, number);
    start_alone(race, calibration, slot);
    calibration->group = setup->calibration_group;
    race->states[slot].calibration = number;
    for (int32_t i = 0; setup->calibration_group != 0 && i < race->racer_count; i++) {
        int32_t other = race->by_id[i].slot;
        if (is_waiting(race, other) && learn_together(setup, &race->setups[other])) {
            race->states[other].calibration = number;
        }
    }
    link_route(race, slot);
}

void kwit_calibration_offer(kwit_race *race, int32_t slot) {
    if (!is_waiting(race, slot)) {
        return;
    }
    int32_t free_number = 0;
    for (int32_t number = race->desc.calibration_slots; number > 0; number--) {
        const kwit_calibration *calibration = kwit_race_calibration(race, number);
        bool is_shared = calibration->bytes > 0 && calibration->group != 0;
        int32_t owner = is_shared ? kwit_race_slot_of(race, calibration->owner) : -1;
        if (owner >= 0 && learn_together(&race->setups[owner], &race->setups[slot])) {
            race->states[slot].calibration = number;
            link_route(race, slot);
            return;
        }
        free_number = calibration->bytes == 0 ? number : free_number;
    }
    if (free_number > 0) {
        hand_over(race, free_number, slot);
    }
}

static int32_t first_free(const kwit_race *race) {
    for (int32_t number = 1; number <= race->desc.calibration_slots; number++) {
        if (kwit_race_calibration(race, number)->bytes == 0) {
            return number;
        }
    }
    return 0;
}

static bool has_other_users(const kwit_race *race, int32_t slot) {
    for (int32_t i = 0; i < race->racer_count; i++) {
        int32_t other = race->by_id[i].slot;
        if (other != slot && race->states[other].calibration == race->states[slot].calibration) {
            return true;
        }
    }
    return false;
}

bool kwit_calibration_make_own(kwit_race *race, int32_t slot) {
    kwit_calibration *own = kwit_calibration_of(race, slot);
    if (own && own->group == 0) {
        return true;
    }
    if (!own || has_other_users(race, slot)) {
        int32_t before = race->states[slot].calibration, number = first_free(race);
        if (number == 0) {
            return false;
        }
        kwit_calibration *shared = own;
        own = kwit_race_calibration(race, number);
        race->states[slot].calibration = number;
        if (shared) {
            memcpy(own, shared, race->calibration_bytes);
            kwit_calibration_release(race, before);
        } else {
            start_alone(race, own, slot);
        }
    }
    own->group = 0;
    own->owner = race->world.bodies[slot].id;
    link_route(race, slot);
    return true;
}

void kwit_calibration_release(kwit_race *race, int32_t number) {
    if (number == 0) {
        return;
    }
    kwit_calibration *calibration = kwit_race_calibration(race, number);
    for (int32_t i = 0; i < race->racer_count; i++) {
        if (race->states[race->by_id[i].slot].calibration == number) {
            calibration->owner = race->by_id[i].id;
            link_route(race, race->by_id[i].slot);
            return;
        }
    }
    memset(calibration, 0, race->calibration_bytes);
    for (int32_t i = 0; i < race->racer_count; i++) {
        if (is_waiting(race, race->by_id[i].slot)) {
            hand_over(race, number, race->by_id[i].slot);
            return;
        }
    }
}

/* ---- A tick ---- */

static void practise(const kwit_race *race, int32_t slot, const kwit_view *view, int32_t seat) {
    const kwit_racer_state *state = &race->states[slot];
    const kwit_controller *controller = &state->driver.controller;
    kwit_calibration *calibration = kwit_race_calibration(race, state->calibration);
    kwit_pupil *pupil = &calibration->pupils[seat];
    if (pupil->racer != view->self->id) {
        memset(pupil, 0, sizeof *pupil);
        pupil->racer = view->self->id;
    }
    kwit_practice practice = {
        .calibration = calibration,
        .pupil = pupil,
        .view = view,
        .effort = &controller->effort,
        .response = &controller->stick.response,
        .full_power = state->power == 1.0f,
        .leads = seat == 0,
        .dt = race->dt,
    };
    if (!calibration->only_told) {
        kwit_calibration_learn(&practice);
    }
    kwit_calibration_sweep(&practice);
}

void kwit_calibration_tick(const kwit_race *race, int32_t slot, const kwit_view *view) {
    practise(race, slot, view, 0);
}

/* A group's pupils are those with the lowest ids among its racers who are being driven. */
static void teach_groups(kwit_race *race) {
    memset(race->pupil_counts, 0, (size_t)race->desc.calibration_slots * sizeof *race->pupil_counts);
    for (int32_t i = 0; i < race->racer_count; i++) {
        int32_t slot = race->by_id[i].slot;
        const kwit_racer_setup *setup = &race->setups[slot];
        bool steered = setup->group && (race->duties[slot] & KWIT_DUTY_DRIVES);
        if (setup->calibration_group == 0 || !steered || !kwit_calibration_of(race, slot) ||
            kwit_calibration_of(race, slot)->group == 0) {
            continue;
        }
        int32_t *count = &race->pupil_counts[race->states[slot].calibration - 1];
        if (*count < KWIT_PUPILS) {
            kwit_view view = kwit_race_view(race, slot);
            practise(race, slot, &view, (*count)++);
        }
    }
}

/* Returns whether it used the relay. A line that the game made, or that a style placed, is left as it is. */
static bool work_on_line(kwit_race *race, kwit_calibration *calibration) {
    int32_t slot = kwit_race_slot_of(race, calibration->owner);
    if (slot < 0 || !race->setups[slot].line_is_ours || race->setups[slot].line->style != 0) {
        calibration->new_line.seconds = 0.0f;
        calibration->new_line.stretches = calibration->new_line.steps = 0;
        return false;
    }
    return kwit_new_line_work(calibration, race->setups[slot].line, race->relay,
                              race->world.bodies[slot].lap_progress);
}

/* There is one relay, so a stretch that has been started is finished first. */
static void work_on_lines(kwit_race *race) {
    for (int32_t pass = 0; pass < 2; pass++) {
        bool any_due = false;
        for (int32_t number = 1; number <= race->desc.calibration_slots; number++) {
            kwit_calibration *calibration = kwit_race_calibration(race, number);
            if (calibration->bytes == 0 || !kwit_new_line_is_due(calibration)) {
                continue;
            }
            any_due = true;
            if ((pass > 0 || calibration->new_line.steps > 0) && work_on_line(race, calibration)) {
                return;
            }
        }
        if (!any_due) {
            return;
        }
    }
}

static void spread_news(kwit_race *race) {
    for (int32_t from = 1; from <= race->desc.calibration_slots; from++) {
        kwit_calibration *finder = kwit_race_calibration(race, from);
        if (finder->bytes == 0 || finder->news.count == 0) {
            continue;
        }
        for (int32_t to = 1; to <= race->desc.calibration_slots; to++) {
            kwit_calibration *listener = kwit_race_calibration(race, to);
            if (listener != finder && listener->bytes != 0) {
                kwit_calibration_warn(listener, finder, race->world.track);
            }
        }
        finder->news = (kwit_patch_news){0};
    }
}

void kwit_calibrations_serve(kwit_race *race) {
    if (race->grouped_count > 0) {
        teach_groups(race);
    }
    if (race->relay) {
        spread_news(race);
        work_on_lines(race);
    }
}
