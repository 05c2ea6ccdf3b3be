/* What a race adds to a dump: poses, controls, steering and events. It only reads. */
#include "race/record/record.h"

#include "base/format.h"
#include "dump/explain.h"
#include "race/rails.h"
#include "race/record/findings.h"
#include "race/record/outline.h"
#include "race/record/props.h"
#include "race/record/words.h"

#include <string.h>

#define CONTACT_GAP 0.5  /* s apart that end an episode of contact */
#define LONGEST_GAP 0.25 /* s that a racer which seldom decides may go without a pose */

/* A racer as the dump last saw it; events are the differences. */
typedef struct seen {
    double touched, recorded; /* s */
    int32_t laps;
    uint8_t items[KWIT_ITEM_SLOTS], charges[KWIT_ITEM_SLOTS];
    bool known, stunned, finished;
    kwit_health_told health;
} seen;

_Static_assert(sizeof(seen) <= sizeof(((kwit_subject *)0)->seen), "a subject must have room for it");

typedef struct racer {
    kwit_race *race;
    const kwit_dump *dump;
    int32_t slot;
    kwit_subject *subject;
} racer;

/* ---- Joining ---- */

static void describe_racer(const kwit_emitter *emitter, const void *context) {
    const racer *r = context;
    const kwit_body *body = &r->race->world.bodies[r->slot];
    emit_whole(emitter, "id", body->id);
    emit_text(emitter, "name", r->race->setups[r->slot].name);
    emit_whole(emitter, "team", body->team);
    emit_whole(emitter, "team_rank", body->team_rank);
    emit_array(emitter, "size");
    emit_fine(emitter, NULL, body->length);
    emit_fine(emitter, NULL, body->width);
    emit_array_end(emitter);
    const kwit_entry *line = r->subject->entries[KWIT_TOPIC_LINE];
    emit_index(emitter, "line", line ? line->id : -1);
    kwit_write_word(emitter, r->race->setups[r->slot].name);
}

static void follow(kwit_race *race, kwit_dump *dump, int32_t slot) {
    const kwit_racer_setup *setup = &race->setups[slot];
    if (setup->generation % 2 == 0) {
        kwit_dump_unfollow(dump, slot);
        return;
    }
    kwit_subject *subject = kwit_dump_follow(dump, slot, race->world.bodies[slot].id,
                                             setup->group ? setup->group->agents.behaviour : NULL);
    if (!subject)
        return;
    kwit_dump_describe(dump, subject, KWIT_TOPIC_LINE, setup->given_line, kwit_describe_line,
                       setup->given_line);
    kwit_dump_describe(dump, subject, KWIT_TOPIC_AGENT, setup, describe_racer,
                       &(racer){race, dump, slot, subject});
}

void kwit_record_racer(kwit_race *race, int32_t slot) {
    kwit_float_mode mode = kwit_float_mode_enter();
    for (kwit_dump *dump = race->dumps; dump; dump = dump->next)
        follow(race, dump, slot);
    kwit_float_mode_leave(mode);
}

kwit_status kwit_race_record(kwit_race *race, kwit_dump *dump) {
    if (kwit_race_check_phase(race, KWIT_RACE_TELLING, __func__) != KWIT_OK)
        return KWIT_BAD_ARGUMENT;
    if (!dump || dump->used)
        return kwit_race_fail(race, KWIT_BAD_ARGUMENT,
                              "%s: the dump is NULL or has been used; create one for each race", __func__);
    kwit_float_mode mode = kwit_float_mode_enter();
    if (kwit_dump_attach(dump, &race->dumps, race->desc.seed, kwit_describe_race, race) == KWIT_OK) {
        dump->now = race->world.state->clock;
        for (int32_t i = 0; i < race->racer_count; i++)
            follow(race, dump, race->by_id[i].slot);
    }
    kwit_float_mode_leave(mode);
    if (dump->status == KWIT_OK)
        return KWIT_OK;
    kwit_dump_detach(dump);
    return kwit_race_fail(race, dump->status, "%s: out of memory", __func__);
}

/* ---- A racer's sections ---- */

static void write_pose(const kwit_emitter *emitter, const kwit_track *track, const kwit_body *body) {
    emit_object(emitter, "pose");
    kwit_write_position(emitter, track, body->pose.position);
    emit_rounded(emitter, "heading", kwit_atan2f(body->pose.forward.y, body->pose.forward.x) / KWIT_DEGREE);
    emit_rounded(emitter, "speed", body->speed);
    emit_rounded(emitter, "distance", body->lap_progress);
    emit_whole(emitter, "lap", body->laps.done + 1);
    emit_whole(emitter, "place", body->rank);
    emit_object_end(emitter);
}

static void write_controls(const kwit_emitter *emitter, const racer *r) {
    kwit_controls controls = kwit_controls_default();
    (void)kwit_race_get_controls(
        r->race, (kwit_racer){(uint32_t)r->slot, r->race->setups[r->slot].generation}, &controls);
    emit_object(emitter, "controls");
    emit_fine(emitter, "steer", controls.steer);
    emit_fine(emitter, "throttle", controls.throttle);
    emit_fine(emitter, "brake", controls.brake);
    const struct {
        const char *key;
        bool down;
    } buttons[] = {{"reverse", controls.reverse},
                   {"drift", controls.drift},
                   {"handbrake", controls.handbrake},
                   {"warp", controls.warp},
                   {"backwards", controls.backwards && controls.use_slot >= 0}};
    for (size_t i = 0; i < KWIT_COUNT(buttons); i++) {
        if (buttons[i].down)
            emit_flag(emitter, buttons[i].key, true);
    }
    if (controls.use_slot >= 0)
        emit_whole(emitter, "use", controls.use_slot);
    if (controls.hold_slot >= 0)
        emit_whole(emitter, "hold", controls.hold_slot);
    if (controls.buttons != 0)
        emit_whole(emitter, "buttons", controls.buttons);
    if (controls.power != 1.0f)
        emit_fine(emitter, "power", controls.power);
    emit_object_end(emitter);
}

static void write_steering(const kwit_emitter *emitter, const racer *r) {
    const kwit_driver *driver = &r->race->states[r->slot].driver;
    kwit_view view = kwit_race_view(r->race, r->slot);
    kwit_vec3 aim = kwit_dump_point(view.world->track, kwit_lane_position(&view, driver, driver->path.lane,
                                                                          driver->controller.aim_distance));
    emit_object(emitter, "steering");
    emit_array(emitter, "aim");
    emit_fine(emitter, NULL, aim.x);
    emit_fine(emitter, NULL, aim.y);
    emit_array_end(emitter);
    emit_rounded(emitter, "speed", driver->controller.wanted_speed);
    emit_fine(emitter, "lane", driver->path.lane);
    emit_fine(emitter, "wish", driver->intent.lane);
    uint32_t reflexes = kwit_driver_reflexes(driver);
    if (reflexes != 0) {
        emit_array(emitter, "reflexes");
        for (size_t i = 0; i < KWIT_REFLEX_COUNT; i++) {
            if (reflexes >> i & 1)
                emit_text(emitter, NULL, kwit_reflex_names[i]);
        }
        emit_array_end(emitter);
    }
    emit_object_end(emitter);
}

static void write_meters(const kwit_emitter *emitter, const kwit_world *world, const kwit_body *body) {
    if (world->meter_count == 0)
        return;
    emit_object(emitter, "meters");
    for (int32_t i = 0; i < world->meter_count; i++)
        emit_rounded(emitter, world->meters[i].name, body->meter_levels[i]);
    emit_object_end(emitter);
}

static void write_sections(const kwit_emitter *emitter, const void *context) {
    const racer *r = context;
    write_pose(emitter, r->race->world.track, &r->race->world.bodies[r->slot]);
    write_meters(emitter, &r->race->world, &r->race->world.bodies[r->slot]);
    if (r->race->rails[r->slot].asleep)
        emit_flag(emitter, "rails", true);
    if (!r->race->setups[r->slot].group || r->race->rails[r->slot].asleep)
        return;
    write_controls(emitter, r);
    write_steering(emitter, r);
}

static void write_decision_sections(const kwit_emitter *emitter, const void *context) {
    const racer *r = context;
    const kwit_lane_costs *weighed = &r->race->states[r->slot].driver.lane_costs;
    write_sections(emitter, r);
    if (!r->dump->desc.candidates || weighed->count == 0)
        return;
    emit_array(emitter, "candidates");
    for (int32_t c = 0; c < weighed->count; c++) {
        emit_array(emitter, NULL);
        emit_fine(emitter, NULL, weighed->lanes[c]);
        for (int32_t term = 0; term < KWIT_TERM_COUNT; term++)
            emit_fine(emitter, NULL, weighed->costs[term][c]);
        emit_array_end(emitter);
    }
    emit_array_end(emitter);
}

/* ---- Events ---- */

static void write_event(kwit_dump *dump, const kwit_subject *subject, const char *event, const char *what) {
    kwit_dump_event(dump, subject, event, what, KWIT_NOBODY);
}

void kwit_record_event(kwit_race *race, int32_t slot, const char *event, const char *what, uint32_t other) {
    for (kwit_dump *dump = race->muted ? NULL : race->dumps; dump; dump = dump->next) {
        const kwit_subject *subject =
            kwit_dump_reach(dump, race->world.state->clock) ? kwit_dump_subject(dump, slot) : NULL;
        if (subject)
            kwit_dump_event(dump, subject, event, what, other);
    }
}

/* Counts, rather than slots, since a game may shift its items from one slot to the next. */
static int32_t uses_of(const uint8_t *items, const uint8_t *charges, int32_t item) {
    int32_t uses = 0;
    for (int32_t i = 0; i < KWIT_ITEM_SLOTS; i++)
        uses += items[i] == item ? kwit_maxi(charges[i], 1) : 0;
    return uses;
}

static void write_item_events(kwit_dump *dump, const racer *r, const seen *last) {
    const kwit_pose *pose = &r->race->world.bodies[r->slot].pose;
    if (memcmp(pose->items, last->items, sizeof last->items) == 0 &&
        memcmp(pose->charges, last->charges, sizeof last->charges) == 0)
        return;
    for (int32_t item = 1; item < KWIT_MAX_ITEMS; item++) {
        int32_t gain = uses_of(pose->items, pose->charges, item) - uses_of(last->items, last->charges, item);
        if (gain != 0)
            write_event(dump, r->subject, gain > 0 ? "pickup" : "item", r->race->world.items[item].name);
    }
}

static void write_events(kwit_dump *dump, const racer *r, const seen *last) {
    const kwit_body *body = &r->race->world.bodies[r->slot];
    bool asked_to_warp = r->race->setups[r->slot].group && r->race->states[r->slot].driver.intent.warps;
    bool hit_is_reported = r->race->duties[r->slot] & KWIT_NEWS_HIT;
    if ((body->pose.condition & KWIT_TOUCHING) && dump->now - last->touched > CONTACT_GAP)
        write_event(dump, r->subject, "contact", NULL);
    if (body->moved)
        write_event(dump, r->subject, "warp", NULL);
    else if ((body->pose.condition & KWIT_STUNNED) && !last->stunned && !asked_to_warp && !hit_is_reported)
        write_event(dump, r->subject, "hit", NULL);
    write_item_events(dump, r, last);
    if (body->laps.done > last->laps && !last->finished) {
        char what[64];
        kwit_format(what, sizeof what, "%d in %.3f s%s", (int)body->laps.done, (double)body->laps.last,
                    body->laps.finished ? ", finished" : "");
        write_event(dump, r->subject, "lap", what);
    }
}

/* ---- The tick ---- */

/* Returns whether it wrote a record. */
static bool write_record(kwit_dump *dump, const racer *r, const seen *last) {
    const kwit_racer_setup *setup = &r->race->setups[r->slot];
    bool fresh = r->subject->fresh;
    if (setup->group) {
        if (kwit_dump_decision(dump, r->subject, kwit_setup_blackboard(setup), write_decision_sections, r))
            return true;
        double gap = dump->desc.rate > 0 ? 2.0 / dump->desc.rate : 0.0;
        if (!last->known || dump->now - last->recorded < (gap > LONGEST_GAP ? gap : LONGEST_GAP))
            return false;
    } else if (!kwit_dump_wants(dump, r->subject, false)) {
        return false;
    }
    const kwit_emitter *emitter = kwit_dump_open_line(dump, "pose", r->subject);
    if (!setup->group)
        emit_flag(emitter, "player", true);
    if (!setup->group && fresh)
        emit_flag(emitter, "switched", true);
    write_sections(emitter, r);
    kwit_dump_close_line(dump);
    return true;
}

static void record_racer(kwit_dump *dump, const racer *r) {
    const kwit_body *body = &r->race->world.bodies[r->slot];
    seen last;
    memcpy(&last, r->subject->seen, sizeof last);
    if (write_record(dump, r, &last) || !last.known)
        last.recorded = dump->now;
    if (last.known)
        write_events(dump, r, &last);
    else
        last.touched = -INFINITY;
    if (body->pose.condition & KWIT_TOUCHING)
        last.touched = dump->now;
    if (r->race->setups[r->slot].group)
        kwit_record_findings(dump, r->race, r->slot, &last.health);
    last.known = true;
    last.stunned = (body->pose.condition & KWIT_STUNNED) != 0;
    last.finished = body->laps.finished;
    last.laps = body->laps.done;
    memcpy(last.items, body->pose.items, sizeof last.items);
    memcpy(last.charges, body->pose.charges, sizeof last.charges);
    memcpy(r->subject->seen, &last, sizeof last);
}

void kwit_record_tick(kwit_race *race) {
    for (kwit_dump *dump = race->dumps; dump; dump = dump->next) {
        if (!kwit_dump_reach(dump, race->world.state->clock))
            continue;
        for (int32_t i = 0; i < race->racer_count; i++) {
            int32_t slot = race->by_id[i].slot;
            kwit_subject *subject = kwit_dump_subject(dump, slot);
            if (subject && race->world.bodies[slot].present)
                record_racer(dump, &(racer){race, dump, slot, subject});
        }
        if (kwit_dump_wants(dump, &dump->props, false))
            kwit_record_props(dump, race);
    }
}

kwit_status kwit_race_explain(kwit_race *race, kwit_racer handle, kwit_explain_fn hear, void *user) {
    kwit_status status = kwit_race_check_bot(race, handle, __func__);
    if (status == KWIT_OK && hear)
        kwit_explain_blackboard(kwit_setup_blackboard(&race->setups[handle.slot]), hear, user);
    return status;
}
