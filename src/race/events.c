/* Events are not queued. The tick leaves a few bits for each racer, and a cursor reads them in id order. */
#include "race/race.h"

#include <kartwit/events.h>

/* A racer's events, in the order in which they are told; its channels' changes follow. */
static const struct {
    uint16_t bit;
    kwit_event_kind kind;
} news[] = {
    {KWIT_NEWS_DETAIL, KWIT_EVENT_DETAIL},
    {KWIT_NEWS_LAP, KWIT_EVENT_LAP},
    {KWIT_NEWS_FINISH, KWIT_EVENT_FINISH},
    {KWIT_NEWS_WARP, KWIT_EVENT_WARP},
};

enum {
    NEWS_KINDS = KWIT_COUNT(news),
    TOLD_OF = KWIT_NEWS_DETAIL | KWIT_NEWS_LAP | KWIT_NEWS_FINISH | KWIT_NEWS_WARP | KWIT_DUTY_DECIDES,
};

static const kwit_event BLANK = {
    .size = sizeof BLANK,
    .channel = -1,
    .action = -1,
    .target = KWIT_NO_TARGET,
    .step = -1,
    .previous_action = -1,
    .previous_target = KWIT_NO_TARGET,
};

void kwit_event_init(kwit_event *event, uint32_t size) {
    kwit_sized_init(event, size, &BLANK, sizeof BLANK);
}

static kwit_event event_of(const kwit_race *race, int32_t slot, kwit_event_kind kind) {
    const kwit_body *body = &race->world.bodies[slot];
    kwit_event event = BLANK;
    event.kind = kind;
    event.racer = (kwit_racer){(uint32_t)slot, race->setups[slot].generation};
    event.id = body->id;
    event.laps = body->laps.done;
    event.place = body->rank;
    return event;
}

static kwit_event winner_event(const kwit_race *race, int32_t slot, const kwit_change *change) {
    kwit_event event = event_of(race, slot, KWIT_EVENT_WINNER);
    event.channel = change->channel;
    event.action = change->action;
    event.target = change->target;
    event.step = change->step;
    event.reason = change->reason;
    event.previous_action = change->previous_action;
    event.previous_target = change->previous_target;
    event.previous_outcome = change->previous_outcome;
    return event;
}

/* The racer's first event from `*step` on, which is moved past it. */
static bool next_of_racer(const kwit_race *race, int32_t slot, int32_t *step, kwit_event *event) {
    const kwit_racer_setup *setup = &race->setups[slot];
    bool decided = setup->group && (race->duties[slot] & KWIT_DUTY_DECIDES);
    int32_t steps = NEWS_KINDS + (decided ? setup->group->agents.behaviour->channel_count : 0);
    while (*step < steps) {
        int32_t at = (*step)++;
        if (at < NEWS_KINDS && (race->duties[slot] & news[at].bit)) {
            *event = event_of(race, slot, news[at].kind);
            return true;
        }
        kwit_change change;
        if (at >= NEWS_KINDS &&
            kwit_blackboard_change(kwit_setup_blackboard(setup), at - NEWS_KINDS, &change)) {
            *event = winner_event(race, slot, &change);
            return true;
        }
    }
    return false;
}

/* It goes by id, so racers may come and go between two calls. */
static bool next_event(const kwit_race *race, kwit_event_cursor *cursor, kwit_event *event) {
    for (int32_t i = cursor->open ? kwit_order_find(race->by_id, race->racer_count, cursor->id) : INT32_MAX;
         i < race->racer_count; i++) {
        const kwit_ordered *racer = &race->by_id[i];
        int32_t step = racer->id == cursor->id ? cursor->step : 0;
        if ((race->duties[racer->slot] & TOLD_OF) && next_of_racer(race, racer->slot, &step, event)) {
            *cursor = (kwit_event_cursor){racer->id, step, true};
            return true;
        }
    }
    cursor->open = false;
    return false;
}

bool kwit_race_poll(kwit_race *race, kwit_event *event) {
    if (!race || race->phase == KWIT_RACE_UPDATING) {
        return false;
    }
    kwit_event_cursor cursor = race->polled;
    kwit_event full;
    bool found = next_event(race, &cursor, &full);
    if (found && !kwit_sized_write(event, &full, sizeof full)) {
        kwit_race_bad_struct(race, __func__, "kwit_event");
        return false;
    }
    race->polled = cursor;
    return found;
}

void kwit_race_tell(kwit_race *race) {
    kwit_event_cursor cursor = race->polled = (kwit_event_cursor){.open = !race->muted};
    kwit_event event;
    while (race->listeners.count > 0 && next_event(race, &cursor, &event)) {
        kwit_listener_slot entry;
        for (int32_t at = 0; kwit_listeners_next(&race->listeners, &at, &entry);) {
            ((void (*)(void *, const kwit_event *))entry.callback)(entry.user, &event);
        }
    }
}

kwit_status kwit_race_listen(kwit_race *race, void (*hear)(void *user, const kwit_event *event), void *user,
                             kwit_race_listener *listener) {
    if (!race) {
        return KWIT_BAD_ARGUMENT;
    }
    uint32_t handle[2];
    kwit_status status = kwit_listeners_add(&race->listeners, &race->arena.host, (kwit_any_callback *)hear,
                                            user, handle, &race->error);
    if (status == KWIT_OK && listener) {
        *listener = (kwit_race_listener){handle[0], handle[1]};
    }
    return status;
}

kwit_status kwit_race_unlisten(kwit_race *race, kwit_race_listener listener) {
    return race ? kwit_listeners_remove(&race->listeners, listener.slot, listener.generation, &race->error)
                : KWIT_BAD_ARGUMENT;
}
