/* What crosses the boundary on every frame: states in, controls and standings out. */
#include "race/race.h"

#include "perceive/progress.h"
#include "race/warps.h"

void kwit_state_init(kwit_state *state, uint32_t size) {
    static const kwit_state defaults = {.speed_factor = 1.0f};
    kwit_sized_init(state, size, &defaults, sizeof defaults);
}

void kwit_controls_init(kwit_controls *controls, uint32_t size) {
    static const kwit_controls defaults = {.power = 1.0f, .use_slot = -1, .hold_slot = -1};
    kwit_sized_init(controls, size, &defaults, sizeof defaults);
}

void kwit_standing_init(kwit_standing *standing, uint32_t size) {
    static const kwit_standing defaults = {0};
    kwit_sized_init(standing, size, &defaults, sizeof defaults);
}

/* The name of the first field that cannot be used, or NULL. */
static const char *fault_in(const kwit_state *state, const kwit_world *world) {
    if (!kwit_is_sane(state->position)) {
        return "position";
    }
    const kwit_vec3 *nose = &state->forward;
    if (!kwit_is_sane(*nose) || fabs(nose->x) + fabs(nose->y) + fabs(nose->z) < 1e-9) {
        return "forward";
    }
    if (!kwit_is_sane(state->velocity)) {
        return "velocity";
    }
    if (!(state->speed_factor >= 0.0f && state->speed_factor < 1e3f)) {
        return "speed_factor";
    }
    if (!isfinite(state->wheel_spin) || !isfinite(state->wheel_lock)) {
        return "wheel_spin or wheel_lock";
    }
    if (!isfinite(state->drift_seconds) || !isfinite(state->factor_seconds)) {
        return "drift_seconds or factor_seconds";
    }
    for (int slot = 0; slot < KWIT_ITEM_SLOTS; slot++) {
        if (state->items[slot] < 0 || state->items[slot] >= world->item_count) {
            return "items";
        }
    }
    if (!kwit_is_index(state->attached_item, world->item_count) || !isfinite(state->attached_seconds)) {
        return "attached_item or attached_seconds";
    }
    return NULL;
}

static void convert_state(const kwit_state *state, const kwit_space *space, kwit_pose *pose) {
    /* A warp that an earlier state told of stands until an update has seen it. */
    pose->condition = state->condition | (pose->condition & KWIT_WARPED);
    pose->position = kwit_point_in(space, state->position);
    pose->forward = v3_unit(kwit_direction_in(space, state->forward), v3(1.0f, 0.0f, 0.0f));
    pose->velocity = kwit_velocity_in(space, state->velocity);
    pose->speed_factor = state->speed_factor;
    pose->factor_seconds = state->factor_seconds;
    pose->wheel_spin = state->wheel_spin;
    pose->wheel_lock = state->wheel_lock;
    pose->drift = (state->drift < 0) - (state->drift > 0);
    pose->drift_seconds = state->drift_seconds;
    pose->attached_item = state->attached_item;
    pose->attached_seconds = state->attached_seconds;
    for (int slot = 0; slot < KWIT_ITEM_SLOTS; slot++) {
        pose->items[slot] = (uint8_t)state->items[slot];
        pose->charges[slot] = (uint8_t)kwit_mini(kwit_maxi(state->charges[slot], 0), UINT8_MAX);
    }
}

kwit_status kwit_race_set_state(kwit_race *race, kwit_racer racer, const kwit_state *state) {
    kwit_status status = kwit_race_check_change(race, racer, __func__);
    if (status != KWIT_OK) {
        return status;
    }
    kwit_state full;
    if (!state || state->size < sizeof full) {
        full = kwit_state_default();
        if (!kwit_sized_read(&full, sizeof full, state)) {
            return kwit_race_bad_struct(race, __func__, "kwit_state");
        }
        state = &full;
    }
    kwit_body *body = &race->world.bodies[racer.slot];
    const char *fault = fault_in(state, &race->world);
    if (fault) {
        return kwit_race_fail(
            race, KWIT_BAD_ARGUMENT,
            "%s: racer %u's %s is NaN, infinite or out of range; its last good state stands", __func__,
            body->id, fault);
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    convert_state(state, &race->world.track->space, &body->pose);
    kwit_float_mode_leave(mode);
    if (!body->told) {
        body->told = true;
        kwit_world_enter(&race->world, (int32_t)racer.slot);
    }
    return KWIT_OK;
}

static float finite_within(float value, float low, float high) {
    return isnan(value) ? 0.0f : kwit_clampf(value, low, high);
}

static void set_landing(const kwit_race *race, uint32_t slot, kwit_controls *controls) {
    const kwit_space *space = &race->world.track->space;
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_landing landing = kwit_race_landing(race, (int32_t)slot);
    controls->warp_position = kwit_point_out(space, landing.position);
    controls->warp_forward = kwit_direction_out(space, landing.forward);
    controls->warp_up = kwit_direction_out(space, landing.up);
    kwit_float_mode_leave(mode);
}

kwit_status kwit_race_get_controls(kwit_race *race, kwit_racer racer, kwit_controls *controls) {
    kwit_status status = kwit_race_check(race, racer, __func__);
    if (status != KWIT_OK) {
        /* A game that ignores the status must not be left holding the last racer's controls. */
        kwit_controls idle = kwit_controls_default();
        kwit_sized_write(controls, &idle, sizeof idle);
        return status;
    }
    const kwit_racer_state *state = &race->states[racer.slot];
    const kwit_driver_controls *driving = &state->driver.controls;
    const kwit_intent *intent = &state->driver.intent;
    kwit_controls full = {
        .steer = finite_within(-driving->wheel, -1.0f, 1.0f),
        .throttle = finite_within(driving->throttle, 0.0f, 1.0f),
        .brake = finite_within(driving->brake, 0.0f, 1.0f),
        /* An engine that the director has turned down might not reach a jump's speed. */
        .power = state->driver.path.running_up ? kwit_maxf(state->power, 1.0f) : state->power,
        .use_slot = intent->use_slot,
        .hold_slot = intent->hold_slot == intent->use_slot ? -1 : intent->hold_slot,
        .buttons = intent->buttons,
        .backwards = intent->backwards && intent->use_slot >= 0,
        .reverse = driving->reverse,
        .drift = driving->drift || (driving->handbrake && !race->world.vehicles[racer.slot]->drift.enabled),
        .handbrake = driving->handbrake,
        .warp = intent->warps,
    };
    if (race->world.bodies[racer.slot].present) {
        set_landing(race, racer.slot, &full);
    }
    return kwit_sized_write(controls, &full, sizeof full)
               ? KWIT_OK
               : kwit_race_bad_struct(race, __func__, "kwit_controls");
}

kwit_status kwit_race_get_standing(kwit_race *race, kwit_racer racer, kwit_standing *standing) {
    kwit_status status = kwit_race_check(race, racer, __func__);
    if (status != KWIT_OK) {
        return status;
    }
    const kwit_body *body = &race->world.bodies[racer.slot];
    kwit_standing full = {
        .place = body->present ? body->rank : race->racer_count,
        .laps = body->laps.done,
        .ribbon = body->place.ribbon,
        .progress = body->laps.progress * race->world.track->space.units_per_metre,
        .time = body->laps.time,
        .last_lap = body->laps.last,
        .best_lap = body->laps.best,
        .finished = body->laps.finished,
        .wrong_way =
            race->states[racer.slot].driver.perception.progress.wrong_way_seconds >= KWIT_WRONG_WAY_SECONDS,
        .off_road = body->off_road > 0.0f,
    };
    return kwit_sized_write(standing, &full, sizeof full)
               ? KWIT_OK
               : kwit_race_bad_struct(race, __func__, "kwit_standing");
}
