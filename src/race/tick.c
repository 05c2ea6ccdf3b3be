/* One update. Each phase runs over ranges of racers, reads the frozen frame and writes only a racer's own
 * state, so the ranges may run on any threads. What is shared changes between phases, in id order. */
#include "race/race.h"

#include "race/record.h"
#include "sense/sense.h"
#include "steer/manoeuvres.h"

#define LONGEST_DT 3600.0f /* s */
enum {
    RACERS_PER_JOB = 256
};

/* ---- Running phases ---- */

typedef struct phase {
    kwit_race *race;
    const kwit_group *group; /* when the items are its blocks, not the race's slots */
    void (*step)(kwit_race *race, int32_t slot);
    int32_t count, per_job;
} phase;

static void run_range(const phase *p, int32_t first, int32_t end) {
    if (p->group) {
        kwit_group_decide(p->group, first, end);
        return;
    }
    for (int32_t slot = first; slot < end; slot++) {
        if (p->race->world.bodies[slot].told) {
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

static void for_each_racer(kwit_race *race, void (*step)(kwit_race *race, int32_t slot)) {
    run_phase((phase){.race = race, .step = step, .count = race->slot_end, .per_job = RACERS_PER_JOB});
}

/* ---- The phases ---- */

static void observe(kwit_race *race, int32_t slot) {
    kwit_body_observe(&race->world.bodies[slot], race->world.track, race->world.laps, race->dt);
}

static bool is_due(const kwit_race *race, kwit_pilot *pilot, const kwit_body *body) {
    float period = 1.0f / race->desc.decision_rate;
    pilot->since_decision += race->dt;
    pilot->until_decision -= race->dt;
    if (pilot->fresh) {
        /* Multiples of the golden ratio spread any run of ids evenly over the period. */
        pilot->until_decision = period * (float)((body->id * 2654435769u) >> 8) / 16777216.0f;
        pilot->fresh = false;
        return true;
    }
    if (pilot->until_decision > 0.0f) {
        return body->moved;
    }
    pilot->until_decision = kwit_maxf(pilot->until_decision + period, 0.0f);
    return true;
}

static void sense(kwit_race *race, int32_t slot) {
    const kwit_seat *seat = &race->seats[slot];
    kwit_pilot *pilot = &race->pilots[slot];
    kwit_driver *driver = &pilot->driver;
    kwit_view view = kwit_race_view(race, slot);
    kwit_driver_watch(&view, driver, race->dt);
    pilot->decides = seat->cast && is_due(race, pilot, view.self);
    if (!pilot->decides) {
        kwit_view_refresh(&view);
        return;
    }
    kwit_mind mind = kwit_seat_mind(seat);
    kwit_sightings sightings;
    kwit_view_gather(&view);
    kwit_view_sight(&view, driver->temper.reaction, driver->temper.alertness, &sightings);
    driver->sees_hazards = sightings.count > 0;
    kwit_sense(&view, driver, &sightings, mind);
    kwit_mind_set_due(mind, pilot->since_decision);
    pilot->since_decision = 0.0f;
    if (race->dumps) {
        kwit_dump_before(race->dumps, slot, mind);
    }
}

static void decide(kwit_race *race) {
    for (kwit_cast *cast = race->casts; cast; cast = cast->next) {
        run_phase((phase){.race = race,
                          .group = &cast->group,
                          .count = kwit_group_blocks(&cast->group),
                          .per_job = RACERS_PER_JOB / KWIT_BLOCK});
    }
    for (int32_t i = 0; i < race->racer_count; i++) {
        int32_t slot = race->by_id[i].slot;
        if (race->pilots[slot].decides) {
            kwit_group_commit(&race->seats[slot].cast->group, race->seats[slot].mind);
        }
    }
}

static void run_winner(kwit_call call, int32_t channel, const kwit_sightings *sightings) {
    call.deed = kwit_mind_deed(call.mind, channel);
    if (!call.deed || call.deed->manoeuvre >= KWIT_MANOEUVRE_COUNT) {
        return;
    }
    kwit_target target;
    int32_t list = call.mind.behaviour->actions[kwit_mind_winner(call.mind, channel)].list;
    call.target_id = kwit_mind_target(call.mind, channel);
    call.target = kwit_sense_target(call.view, sightings, list, call.target_id, &target) ? &target : NULL;
    call.starting = kwit_mind_started(call.mind, channel);
    kwit_outcome outcome = kwit_manoeuvres[call.deed->manoeuvre].run(&call);
    if (outcome != KWIT_OUTCOME_NONE) {
        kwit_mind_report(call.mind, channel, outcome);
    }
}

static void act(kwit_view *view, kwit_driver *driver, kwit_mind mind) {
    kwit_sightings sightings;
    sightings.count = 0;
    if (driver->sees_hazards) {
        kwit_view_sight(view, driver->temper.reaction, driver->temper.alertness, &sightings);
    }
    driver->temper = kwit_sense_temper(mind);
    kwit_intent previous = driver->intent;
    driver->intent = kwit_intent_idle();
    int32_t route = view->outlook->route;
    for (int32_t channel = 0; channel < mind.behaviour->channel_count; channel++) {
        run_winner((kwit_call){.view = view, .driver = driver, .previous = &previous, .mind = mind}, channel,
                   &sightings);
    }
    if (view->outlook->route != route) {
        kwit_view_sight(view, driver->temper.reaction, driver->temper.alertness, &sightings);
    }
    kwit_driver_plan(view, driver, &sightings);
}

static void steer(kwit_race *race, int32_t slot) {
    const kwit_seat *seat = &race->seats[slot];
    kwit_pilot *pilot = &race->pilots[slot];
    if (!seat->cast) {
        return;
    }
    kwit_view view = kwit_race_view(race, slot);
    if (pilot->decides) {
        act(&view, &pilot->driver, kwit_seat_mind(seat));
    }
    kwit_driver_steer(&view, &pilot->driver, race->dt);
}

static void serve_searches(kwit_race *race) {
    int32_t budget = KWIT_ESCAPE_BUDGET;
    for (int32_t i = 0; i < race->racer_count; i++) {
        int32_t slot = race->by_id[i].slot;
        kwit_driver *driver = &race->pilots[slot].driver;
        if (driver->intent.recovers && driver->recovery.stage == KWIT_RECOVERY_SEARCHES) {
            kwit_view view = kwit_race_view(race, slot);
            kwit_escape_serve(race->searches, race->desc.search_slots, &view, driver, &budget);
        }
    }
}

kwit_status kwit_race_update(kwit_race *race, float dt) {
    if (!race) {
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
    race->dt = dt;
    for_each_racer(race, observe);
    kwit_world_index(&race->world, dt);
    for_each_racer(race, sense);
    decide(race);
    for_each_racer(race, steer);
    serve_searches(race);
    if (race->dumps) {
        kwit_record_tick(race);
    }
    kwit_float_mode_leave(mode);
    return KWIT_OK;
}
