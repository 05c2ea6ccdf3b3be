/* One update. Each phase runs over ranges of racers, reads the frozen frame and writes only a racer's own
 * state, so the ranges may run on any threads. What is shared changes between phases, in id order. */
#include "drive/manoeuvres/manoeuvres.h"
#include "perceive/forecast.h"
#include "race/calibration_pool.h"
#include "race/custom.h"
#include "race/director.h"
#include "race/rails.h"
#include "race/record/record.h"
#include "sense/sense.h"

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

static kwit_beat beat_of(const kwit_race *race, float rate) {
    const double whole = 4294967296.0;
    double from = race->world.state->clock * rate;
    double to = (race->world.state->clock + race->dt) * rate;
    double periods = floor(to) - floor(from);
    uint64_t start = (uint64_t)((from - floor(from)) * whole);
    uint64_t end = (uint64_t)((to - floor(to)) * whole) + ((uint64_t)(periods < 2.0 ? periods : 2.0) << 32);
    return (kwit_beat){(uint32_t)start, end - start};
}

/* Multiples of the golden ratio spread any run of ids evenly over the period. Beyond a small field, racers
 * take their turns a block at a time, so that the kernel's vectors are full and the other blocks stay out of
 * the cache. */
static bool has_turn(kwit_beat beat, uint32_t id) {
    uint32_t party = id < LONE_IDS ? id : LONE_IDS + id / KWIT_BLOCK;
    return (uint32_t)(beat.start + party * 2654435769u) + beat.span > UINT32_MAX;
}

/* ---- The phases ---- */

static void fall_asleep(kwit_pilot *pilot) {
    kwit_intent intent = kwit_intent_idle();
    intent.pace = pilot->driver.intent.pace;
    intent.base = pilot->driver.intent.base;
    intent.drives = true;
    pilot->driver.intent = intent;
    pilot->driver.pad = (kwit_pad){0};
    pilot->driver.outlook.neighbour_count = 0;
    pilot->decides = false;
}

/* It decides at once, and its steering starts from the lane that the rail was on. */
static void wake(kwit_pilot *pilot, const kwit_rail *rail) {
    pilot->driver.lane = pilot->driver.leaving_lane = rail->lane;
    pilot->driver.stop_gap = INFINITY;
    pilot->fresh = true;
}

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
    int lapped = body->laps.done == laps ? 0 : KWIT_NEWS_LAP | (body->laps.finished ? KWIT_NEWS_FINISH : 0);
    return (uint8_t)(lapped | (rail->detail != detail ? KWIT_NEWS_DETAIL : 0));
}

static void observe(kwit_race *race, int32_t slot) {
    const kwit_body *body = &race->world.bodies[slot];
    kwit_rail *rail = &race->rails[slot];
    if (!body->told) {
        race->duties[slot] = 0;
        return;
    }
    uint8_t news = follow_body(race, slot);
    bool asleep = rail->carried && rail->detail == KWIT_DETAIL_RAILS;
    if (asleep && !rail->asleep) {
        fall_asleep(&race->pilots[slot]);
    } else if (!asleep && rail->asleep) {
        wake(&race->pilots[slot], rail);
    }
    rail->asleep = asleep;
    rail->laid =
        !body->player && (rail->detail == KWIT_DETAIL_RAILS || (body->pose.condition & KWIT_ON_RAILS));
    bool looks = rail->carried && has_turn(race->beats[1], body->id);
    rail->since_look = rail->carried ? rail->since_look + race->dt : 0.0f;
    if (asleep && !looks) {
        kwit_rail_advance(race, slot);
    }
    race->duties[slot] = (uint8_t)(news | (asleep ? 0 : KWIT_DUTY_DRIVES) | (looks ? KWIT_DUTY_LOOKS : 0));
}

static bool is_due(const kwit_race *race, int32_t slot) {
    kwit_pilot *pilot = &race->pilots[slot];
    const kwit_body *body = &race->world.bodies[slot];
    bool due = pilot->fresh || body->moved ||
               has_turn(race->beats[race->rails[slot].detail != KWIT_DETAIL_FULL], body->id);
    pilot->since_decision += race->dt;
    pilot->fresh = false;
    return due;
}

static void sense(kwit_race *race, int32_t slot, const kwit_view *view) {
    kwit_pilot *pilot = &race->pilots[slot];
    kwit_driver *driver = &pilot->driver;
    kwit_blackboard blackboard = kwit_seat_blackboard(&race->seats[slot]);
    kwit_sightings sightings;
    kwit_view_gather(view);
    kwit_watch_form(view, pilot->since_decision);
    kwit_view_sight(view, driver->temper.reaction, driver->temper.alertness, &sightings);
    driver->sees_hazards = sightings.count > 0;
    kwit_sense(view, driver, &sightings, blackboard);
    kwit_blackboard_set_due(blackboard, pilot->since_decision);
    pilot->since_decision = 0.0f;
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
        kwit_dump_before(race->dumps, slot, kwit_seat_blackboard(&race->seats[slot]));
    }
}

static bool has_own_manoeuvres(const kwit_cast *cast) {
    return cast->group.behaviour->manoeuvre_count > KWIT_MANOEUVRE_COUNT;
}

static void commit(kwit_race *race, int32_t slot) {
    const kwit_seat *seat = &race->seats[slot];
    kwit_group_commit(&seat->cast->group, seat->blackboard);
    if (has_own_manoeuvres(seat->cast)) {
        kwit_custom_order(race, slot);
    }
}

static void decide(kwit_race *race) {
    if (race->custom_count > 0 || race->dumps) {
        for_each_decider(race, feed);
    }
    bool commits = false;
    for (kwit_cast *cast = race->casts; cast; cast = cast->next) {
        run_phase((phase){.race = race,
                          .group = &cast->group,
                          .count = kwit_group_blocks(&cast->group),
                          .per_job = RACERS_PER_JOB / KWIT_BLOCK});
        commits = commits || cast->group.behaviour->goals || has_own_manoeuvres(cast);
    }
    if (commits) {
        for_each_decider(race, commit);
    }
}

static void run_winner(kwit_call call, int32_t channel, const kwit_sightings *sightings,
                       const kwit_slip *slip) {
    call.command = kwit_blackboard_command(call.blackboard, channel);
    if (!call.command) {
        return;
    }
    if (call.command->manoeuvre >= KWIT_MANOEUVRE_COUNT) {
        kwit_custom_obey(slip, channel, &call.driver->intent);
        return;
    }
    kwit_target target;
    int32_t list = call.blackboard.behaviour->actions[kwit_blackboard_winner(call.blackboard, channel)].list;
    call.target_id = kwit_blackboard_target(call.blackboard, channel);
    call.target = kwit_sense_target(call.view, sightings, list, call.target_id, &target) ? &target : NULL;
    call.starting = kwit_blackboard_started(call.blackboard, channel);
    kwit_outcome outcome = kwit_manoeuvres[call.command->manoeuvre].run(&call);
    if (outcome != KWIT_OUTCOME_NONE) {
        kwit_blackboard_report(call.blackboard, channel, outcome);
    }
}

static void act(kwit_view *view, kwit_driver *driver, kwit_blackboard blackboard, const kwit_slip *slip) {
    kwit_sightings sightings;
    sightings.count = 0;
    if (driver->sees_hazards) {
        kwit_view_sight(view, driver->temper.reaction, driver->temper.alertness, &sightings);
    }
    driver->temper = kwit_sense_temper(blackboard);
    kwit_intent previous = driver->intent;
    driver->intent = kwit_intent_idle();
    int32_t route = view->outlook->route;
    for (int32_t channel = 0; channel < blackboard.behaviour->channel_count; channel++) {
        run_winner(
            (kwit_call){.view = view, .driver = driver, .previous = &previous, .blackboard = blackboard},
            channel, &sightings, slip);
    }
    if (view->outlook->route != route) {
        kwit_view_sight(view, driver->temper.reaction, driver->temper.alertness, &sightings);
    }
    kwit_driver_plan(view, driver, &sightings);
}

static void steer(kwit_race *race, int32_t slot, kwit_view *view) {
    kwit_driver *driver = &race->pilots[slot].driver;
    if (view->calibration) {
        kwit_calibration_tick(race, slot, view, race->dt);
    }
    kwit_driver_steer(view, driver, race->dt);
    if (driver->intent.recovers && driver->recovery.stage == KWIT_RECOVERY_SEARCHES) {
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
        kwit_pilot *pilot = &race->pilots[slot];
        kwit_view view = kwit_race_view(race, slot);
        bool is_bot = race->seats[slot].cast != NULL;
        kwit_driver_watch(&view, &pilot->driver, race->dt);
        pilot->decides = is_bot && is_due(race, slot);
        if (pilot->decides) {
            race->duties[slot] |= KWIT_DUTY_DECIDES;
            sense(race, slot, &view);
            return;
        }
        kwit_view_refresh(&view);
        if (is_bot) {
            steer(race, slot, &view);
        }
    }
    ride(race, slot);
}

static void act_and_steer(kwit_race *race, int32_t slot) {
    kwit_driver *driver = &race->pilots[slot].driver;
    kwit_view view = kwit_race_view(race, slot);
    bool asked = driver->intent.warps;
    act(&view, driver, kwit_seat_blackboard(&race->seats[slot]), &race->slips[slot]);
    race->duties[slot] |= driver->intent.warps && !asked ? KWIT_NEWS_WARP : 0;
    steer(race, slot, &view);
    ride(race, slot);
}

static void serve_searches(kwit_race *race) {
    int32_t budget = KWIT_ESCAPE_BUDGET;
    for (int32_t i = 0; i < race->racer_count; i++) {
        int32_t slot = race->by_id[i].slot;
        if (race->duties[slot] & KWIT_DUTY_SEARCHES) {
            kwit_view view = kwit_race_view(race, slot);
            kwit_escape_serve(race->searches, race->desc.search_slots, &view, &race->pilots[slot].driver,
                              &budget);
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
    race->beats[0] = beat_of(race, race->desc.decision_rate);
    race->beats[1] = beat_of(race, kwit_minf(race->desc.reduced_rate, race->desc.decision_rate));
    for_each_racer(race, 0, observe);
    kwit_world_index(&race->world, race->dt);
    kwit_race_direct(race);
    for_each_racer(race, KWIT_DUTY_DRIVES | KWIT_DUTY_LOOKS, sense_or_steer);
    decide(race);
    for_each_racer(race, KWIT_DUTY_DECIDES, act_and_steer);
    serve_searches(race);
    if (race->dumps && !race->muted) {
        kwit_record_tick(race);
    }
    kwit_float_mode_leave(mode);
    race->phase = KWIT_RACE_TELLING;
    kwit_race_tell(race);
    race->phase = KWIT_RACE_IDLE;
    return KWIT_OK;
}
