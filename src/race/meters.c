/* The game's meters: describing them, and each racer's level. */
#include "race/race.h"

#include <string.h>

void kwit_meter_desc_init(kwit_meter_desc *desc, uint32_t size) {
    static const kwit_meter_desc defaults = {.button = -1,
                                             .role = "boost",
                                             .capacity = 1.0f,
                                             .drain = 1.0f,
                                             .boost = 1.0f,
                                             .acceleration = 1.0f,
                                             .fade = 0.5f};
    kwit_sized_init(desc, size, &defaults, sizeof defaults);
}

static kwit_status check_figures(kwit_race *race, const kwit_meter_desc *desc, const char *call) {
    const struct {
        const char *name;
        float value;
        bool may_be_zero;
    } figures[] = {
        {"capacity", desc->capacity, false},
        {"drain", desc->drain, false},
        {"boost", desc->boost, false},
        {"acceleration", desc->acceleration, false},
        {"linger", desc->linger, true},
        {"refill", desc->refill, true},
        {"drift_refill", desc->drift_refill, true},
        {"fade", desc->fade, true},
    };
    for (size_t i = 0; i < KWIT_COUNT(figures); i++) {
        if (!kwit_is_amount(figures[i].value) || (figures[i].value == 0.0f && !figures[i].may_be_zero)) {
            return kwit_race_fail(race, KWIT_BAD_ARGUMENT, "%s: %s is %g; give a number %s 0 and below 1e9",
                                  call, figures[i].name, (double)figures[i].value,
                                  figures[i].may_be_zero ? "from" : "above");
        }
    }
    return KWIT_OK;
}

static kwit_status check_desc(kwit_race *race, const kwit_meter_desc *desc, const char *call) {
    const kwit_world *world = &race->world;
    if (!desc->name || !*desc->name || !desc->role) {
        return kwit_race_fail(race, KWIT_BAD_ARGUMENT, "%s: give a name and a role", call);
    }
    for (int32_t i = 0; i < world->meter_count; i++) {
        if (strcmp(world->meters[i].name, desc->name) == 0) {
            return kwit_race_fail(race, KWIT_BAD_ARGUMENT,
                                  "%s: the name '%.80s' is taken; give each meter its own", call, desc->name);
        }
    }
    if (desc->button < -1 || desc->button >= world->button_count) {
        return kwit_race_fail(race, KWIT_BAD_ARGUMENT,
                              "%s: the button is %d; give one from kwit_race_add_button, or -1", call,
                              desc->button);
    }
    if (world->meter_count == KWIT_METERS) {
        return kwit_race_fail(race, KWIT_FULL, "%s: a race holds at most %d meters", call, KWIT_METERS);
    }
    return check_figures(race, desc, call);
}

kwit_status kwit_race_add_meter(kwit_race *race, const kwit_meter_desc *desc, int32_t *meter) {
    if (kwit_race_check_phase(race, KWIT_RACE_TELLING, __func__) != KWIT_OK) {
        return KWIT_BAD_ARGUMENT;
    }
    if (!meter) {
        return kwit_race_fail(race, KWIT_BAD_ARGUMENT, "%s: give somewhere to put its number", __func__);
    }
    kwit_meter_desc full = kwit_meter_desc_default();
    if (!kwit_sized_read(&full, sizeof full, desc)) {
        return kwit_race_bad_struct(race, __func__, "kwit_meter_desc");
    }
    kwit_status status = check_desc(race, &full, __func__);
    if (status != KWIT_OK) {
        return status;
    }
    const char *name = kwit_arena_text(&race->arena, full.name, strlen(full.name));
    const char *role = kwit_arena_text(&race->arena, full.role, strlen(full.role));
    if (!name || !role) {
        return kwit_race_fail(race, KWIT_OUT_OF_MEMORY, "%s: out of memory", __func__);
    }
    race->world.meters[race->world.meter_count] = (kwit_meter){
        .name = name,
        .role = role,
        .name_code = kwit_category(name),
        .role_code = kwit_category(full.role),
        .button = full.button,
        .capacity = full.capacity,
        .drain = full.drain,
        .boost = full.boost,
        .acceleration = full.acceleration,
        .linger = full.linger,
        .fade = full.fade,
        .refill = full.refill,
        .drift_refill = full.drift_refill,
    };
    *meter = race->world.meter_count++;
    return KWIT_OK;
}

static kwit_status check_meter(kwit_race *race, int32_t meter, const char *call) {
    if (kwit_is_index(meter, race->world.meter_count)) {
        return KWIT_OK;
    }
    return kwit_race_fail(race, KWIT_BAD_ARGUMENT,
                          "%s: %d is not the number of a meter; get one from kwit_race_add_meter", call,
                          meter);
}

kwit_status kwit_race_add_meter_pickup(kwit_race *race, int32_t meter, const char *tag, float amount) {
    if (kwit_race_check_phase(race, KWIT_RACE_TELLING, __func__) != KWIT_OK ||
        check_meter(race, meter, __func__) != KWIT_OK) {
        return KWIT_BAD_ARGUMENT;
    }
    if (!tag || !*tag || !kwit_is_amount(amount)) {
        return kwit_race_fail(race, KWIT_BAD_ARGUMENT,
                              "%s: give a tag, and an amount that is finite and not negative", __func__);
    }
    kwit_world *world = &race->world;
    kwit_meter_pickup pickup = {meter, kwit_category(tag), amount};
    int32_t at = 0;
    while (at < world->meter_pickup_count && (world->meter_pickups[at].meter != meter ||
                                              world->meter_pickups[at].tag_code != pickup.tag_code)) {
        at++;
    }
    if (at == KWIT_METER_PICKUPS) {
        return kwit_race_fail(race, KWIT_FULL, "%s: a race holds at most %d kinds of pick-up for its meters",
                              __func__, KWIT_METER_PICKUPS);
    }
    world->meter_pickups[at] = pickup;
    world->meter_pickup_count = kwit_maxi(world->meter_pickup_count, at + 1);
    return KWIT_OK;
}

kwit_status kwit_race_set_meter(kwit_race *race, kwit_racer racer, int32_t meter, float level) {
    kwit_status status = kwit_race_check_change(race, racer, __func__);
    if (status != KWIT_OK || (status = check_meter(race, meter, __func__)) != KWIT_OK) {
        return status;
    }
    if (!isfinite(level)) {
        return kwit_race_fail(race, KWIT_BAD_ARGUMENT, "%s: the level is %g; give a finite number", __func__,
                              (double)level);
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    race->world.bodies[racer.slot].meter_levels[meter] =
        kwit_clampf(level, 0.0f, race->world.meters[meter].capacity);
    kwit_float_mode_leave(mode);
    return KWIT_OK;
}
