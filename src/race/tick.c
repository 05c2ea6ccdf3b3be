/* One update. Each phase runs over ranges of racers, reads the frozen frame and writes only a racer's own
 * state, so the ranges may run on any threads. What is shared changes between phases, in id order. */
#include "perceive/hazards.h"
#include "perceive/perceive.h"
#include "race/calibration_pool.h"
#include "race/custom.h"
#include "race/director.h"
#include "race/encounters.h"
#include "race/health.h"
#include "race/memory.h"
#include "race/rails.h"
#include "race/record/record.h"
#include "sense/sense.h"
#include "world/rolling_start.h"

#define LONGEST_DT 3600.0f /* s */
enum {
    RACERS_PER_JOB = 256,
    LONE_IDS = 2 * KWIT_BLOCK, /* each of the first has a turn of its own */
};

/* ---- Running phases ---- */

typedef struct phase {
    kwit_race *race;
    const kwit_group *group; /* when the items are its blocks, not the race's slots */
    void (*step)(kwit_race *race, int32_t slot);
    uint8_t duties; /* of the racers that take the step; 0 for all */
    int32_t count, per_job;
} phase;

static void run_range(const phase *p, int32_t first, int32_t end) {
    if (p->group) {
        kwit_group_decide(p->group, first, end);
        return;
    }
    for (int32_t slot = first; slot < end; slot++) {
        if (!p->duties || (p->race->duties[slot] & p->duties)) {
            p->step(p->race, slot);
        }
    }
}

static void run_job(void *context, uint32_t index) {
    const phase *p = context;
    int32_t first = (int32_t)index * p->per_job;
    kwit_float_mode mode = kwit_float_mode_enter();
    run_range(p, first, kwit_mini(first + p->per_job, p->count));
    kwit_float_mode_leave(mode);
}

static void run_phase(phase p) {
    const kwit_tasks *tasks = &p.race->desc.tasks;
    if (tasks->run && p.count > p.per_job) {
        tasks->run(tasks->user, run_job, &p, (uint32_t)((p.count + p.per_job - 1) / p.per_job));
    } else {
        run_range(&p, 0, p.count);
    }
}

static void for_each_racer(kwit_race *race, uint8_t duties, void (*step)(kwit_race *race, int32_t slot)) {
    run_phase((phase){
        .race = race, .step = step, .duties = duties, .count = race->slot_end, .per_job = RACERS_PER_JOB});
}

/* ---- Taking turns ---- */

static kwit_tick_span span_of(const kwit_race *race, float rate) {
    const double whole = 4294967296.0;
    double from = race->world.state->clock * rate;
    double to = (race->world.state->clock + race->dt) * rate;
    double periods = floor(to) - floor(from);
    uint64_t start = (uint64_t)((from - floor(from)) * whole);
    uint64_t end = (uint64_t)((to - floor(to)) * whole) + ((uint64_t)(periods < 2.0 ? periods : 2.0) << 32);
    return (kwit_tick_span){(uint32_t)start, end - start};
}

/* Multiples of the golden ratio spread any run of ids evenly over the period. Beyond a small field, racers
 * take their turns a block at a time, so that the kernel's vectors are full and the other blocks stay out of
 * the cache. */
static bool has_turn(kwit_tick_span tick, uint32_t id) {
    uint32_t party = id < LONE_IDS ? id : LONE_IDS + id / KWIT_BLOCK;
    return (uint32_t)(tick.start + party * 2654435769u) + tick.length > UINT32_MAX;
}

/* ---- The phases ---- */

/* Returns the news. */
static uint8_t follow_body(kwit_race *race, int32_t slot) {
    kwit_body *body = &race->world.bodies[slot];
    kwit_rail *rail = &race->rails[slot];
    int32_t laps = body->laps.done;
    uint8_t detail = rail->detail;
    rail->carried = rail->laid && (body->pose.condition & (KWIT_ON_RAILS | KWIT_WARPED)) == KWIT_ON_RAILS;
    if (rail->carried) {
        kwit_rail_carry(race, slot);
    } else {
        kwit_body_observe(body, race->world.track, race->world.laps, race->dt);
    }
    rail->detail = (uint8_t)kwit_detail_of(race, slot);
    uint8_t news = rail->detail != detail ? KWIT_NEWS_DETAIL : 0;
    if (body->laps.done != laps) {
        news |= body->laps.finished ? KWIT_NEWS_LAP | KWIT_NEWS_FINISH : KWIT_NEWS_LAP;
        kwit_race_remember(race, slot, KWIT_NOTICE_LAP, KWIT_NOBODY, 0);
    }
    return news;
}

/* A style departs from the line and the pace in ways that only watching can tell. */
static void show_plan(kwit_race *race, int32_t slot) {
    kwit_body *body = &race->world.bodies[slot];
    const kwit_driver *driver = &race->states[slot].driver;
    bool plain = !body->player && !race->setups[slot].line->style;
    body->pace = plain ? kwit_driver_pace(driver) : 0.0f;
    body->lane = driver->intent.lane;
    body->keeps_to_centre = !body->player && driver->intent.base == KWIT_LANE_CENTRE;
    body->blocks = driver->intent.block_side != 0.0f;
    body->attacks = driver->intent.pulled_out ? driver->intent.pass_target : KWIT_NOBODY;
}

static void observe(kwit_race *race, int32_t slot) {
    const kwit_body *body = &race->world.bodies[slot];
    kwit_rail *rail = &race->rails[slot];
    kwit_racer_state *state = &race->states[slot];
    if (!body->told) {
        race->duties[slot] = 0;
        return;
    }
    uint8_t news = follow_body(race, slot);
    show_plan(race, slot);
    bool asleep = rail->carried && rail->detail == KWIT_DETAIL_RAILS;
    if (asleep && !rail->asleep) {
        kwit_driver_sleep(&state->driver);
        state->decides = false;
    } else if (!asleep && rail->asleep) {
        kwit_driver_wake(&state->driver, rail->lane);
        state->fresh = true;
    }
    rail->asleep = asleep;
    rail->laid =
        !body->player && (rail->detail == KWIT_DETAIL_RAILS || (body->pose.condition & KWIT_ON_RAILS));
    bool looks = rail->carried && has_turn(race->spans[1], body->id);
    rail->since_look = rail->carried ? rail->since_look + race->dt : 0.0f;
    if (asleep && !looks) {
        kwit_rail_advance(race, slot);
    }
    race->duties[slot] = (uint8_t)(news | (asleep ? 0 : KWIT_DUTY_DRIVES) | (looks ? KWIT_DUTY_LOOKS : 0));
}

static bool is_due(const kwit_race *race, int32_t slot) {
    kwit_racer_state *state = &race->states[slot];
    const kwit_body *body = &race->world.bodies[slot];
    bool due = state->fresh || body->moved ||
               has_turn(race->spans[race->rails[slot].detail != KWIT_DETAIL_FULL], body->id);
    state->since_decision += race->dt;
    state->fresh = false;
    return due;
}

static void sense(kwit_race *race, int32_t slot, kwit_view *view) {
    kwit_racer_state *state = &race->states[slot];
    const kwit_racer_setup *setup = &race->setups[slot];
    kwit_blackboard blackboard = kwit_setup_blackboard(setup);
    kwit_seen_hazards hazards;
    kwit_perceive_for_decision(view, &state->driver.perception, &hazards, setup->group->looks_ahead,
                               state->since_decision);
    kwit_sense(view, blackboard);
    view->hazards = NULL;
    kwit_blackboard_set_due(blackboard, state->since_decision);
    state->since_decision = 0.0f;
}

/* On the calling thread, in id order. */
static void for_each_decider(kwit_race *race, void (*step)(kwit_race *race, int32_t slot)) {
    for (int32_t i = 0; i < race->racer_count; i++) {
        if (race->duties[race->by_id[i].slot] & KWIT_DUTY_DECIDES) {
            step(race, race->by_id[i].slot);
        }
    }
}

static void feed(kwit_race *race, int32_t slot) {
    kwit_custom_feed(race, slot);
    if (race->dumps && !race->muted) {
        kwit_dump_before(race->dumps, slot, kwit_setup_blackboard(&race->setups[slot]));
    }
}

static bool has_own_manoeuvres(const kwit_racer_group *group) {
    const kwit_behaviour *behaviour = group->agents.behaviour;
    return behaviour->manoeuvre_count > behaviour->vocabulary.manoeuvres.count;
}

static void commit(kwit_race *race, int32_t slot) {
    const kwit_racer_setup *setup = &race->setups[slot];
    kwit_group_commit(&setup->group->agents, setup->blackboard);
    if (has_own_manoeuvres(setup->group)) {
        kwit_custom_order(race, slot);
    }
}

static void decide(kwit_race *race) {
    if (race->custom_count > 0 || race->dumps) {
        for_each_decider(race, feed);
    }
    bool commits = false;
    for (kwit_racer_group *group = race->groups; group; group = group->next) {
        run_phase((phase){.race = race,
                          .group = &group->agents,
                          .count = kwit_group_blocks(&group->agents),
                          .per_job = RACERS_PER_JOB / KWIT_BLOCK});
        commits = commits || group->agents.behaviour->goals || has_own_manoeuvres(group);
    }
    if (commits) {
        for_each_decider(race, commit);
    }
}

static void steer(kwit_race *race, int32_t slot, const kwit_view *view) {
    kwit_driver *driver = &race->states[slot].driver;
    kwit_driver_steer(view, driver, race->dt);
    if (view->learnt.vehicle && kwit_calibration_of(race, slot)->group == 0) {
        kwit_calibration_tick(race, slot, view);
    }
    kwit_health_watch(race, slot);
    if (kwit_driver_is_searching(driver)) {
        race->duties[slot] |= KWIT_DUTY_SEARCHES;
    }
}

static void ride(kwit_race *race, int32_t slot) {
    const kwit_rail *rail = &race->rails[slot];
    if (!rail->laid) {
        return;
    }
    if (!rail->carried) {
        kwit_rail_lay(race, slot);
    } else if (race->duties[slot] & KWIT_DUTY_LOOKS) {
        kwit_rail_look(race, slot);
    }
    kwit_rail_advance(race, slot);
}

/* A racer that does not decide has nothing to wait for, so it steers while its state is still in the cache.
 */
static void sense_or_steer(kwit_race *race, int32_t slot) {
    if (race->duties[slot] & KWIT_DUTY_DRIVES) {
        kwit_racer_state *state = &race->states[slot];
        kwit_view view = kwit_race_view(race, slot);
        bool is_bot = race->setups[slot].group != NULL;
        kwit_driver_watch(&view, &state->driver, race->dt);
        state->decides = is_bot && is_due(race, slot);
        if (state->decides) {
            race->duties[slot] |= KWIT_DUTY_DECIDES;
            sense(race, slot, &view);
            return;
        }
        kwit_perceive_between_decisions(&view, &state->driver.perception);
        if (is_bot) {
            steer(race, slot, &view);
        }
    }
    ride(race, slot);
}

static void act_and_steer(kwit_race *race, int32_t slot) {
    kwit_driver *driver = &race->states[slot].driver;
    kwit_view view = kwit_race_view(race, slot);
    bool asked = driver->intent.warps;
    kwit_seen_hazards hazards;
    kwit_hazards_gather(&view, &hazards);
    kwit_driver_act(&view, driver, &hazards, kwit_setup_blackboard(&race->setups[slot]), &race->orders[slot]);
    race->duties[slot] |= driver->intent.warps && !asked ? KWIT_NEWS_WARP : 0;
    steer(race, slot, &view);
    ride(race, slot);
}

static void serve_searches(kwit_race *race) {
    int32_t budget = KWIT_SEARCH_BUDGET;
    for (int32_t i = 0; i < race->racer_count; i++) {
        int32_t slot = race->by_id[i].slot;
        if (race->duties[slot] & KWIT_DUTY_SEARCHES) {
            kwit_view view = kwit_race_view(race, slot);
            kwit_search_serve(race->searches, race->desc.search_slots, &view,
                              &race->states[slot].driver.recovery, &budget);
        }
    }
}

kwit_status kwit_race_update(kwit_race *race, double dt) {
    if (kwit_race_check_phase(race, KWIT_RACE_IDLE, __func__) != KWIT_OK) {
        return KWIT_BAD_ARGUMENT;
    }
    if (!(dt >= 1e-9f && dt <= LONGEST_DT)) {
        return kwit_race_fail(
            race, KWIT_BAD_ARGUMENT,
            "%s: dt is %g; give the seconds since the last update, above 0, and skip the call "
            "while paused",
            __func__, dt);
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    race->phase = KWIT_RACE_UPDATING;
    race->dt = (float)dt;
    race->spans[0] = span_of(race, race->desc.decision_rate);
    race->spans[1] = span_of(race, kwit_minf(race->desc.reduced_rate, race->desc.decision_rate));
    for_each_racer(race, 0, observe);
    if (kwit_is_rolling(&race->world)) {
        kwit_rolling_update(&race->world, race->dt);
    }
    kwit_world_index(&race->world, race->dt);
    kwit_encounters_find(race);
    kwit_race_direct(race);
    for_each_racer(race, KWIT_DUTY_DRIVES | KWIT_DUTY_LOOKS, sense_or_steer);
    decide(race);
    for_each_racer(race, KWIT_DUTY_DECIDES, act_and_steer);
    serve_searches(race);
    kwit_calibrations_serve(race);
    if (race->dumps && !race->muted) {
        kwit_record_tick(race);
    }
    kwit_float_mode_leave(mode);
    race->phase = KWIT_RACE_TELLING;
    kwit_race_tell(race);
    race->phase = KWIT_RACE_IDLE;
    return KWIT_OK;
}
