/* Events are not queued. The tick leaves a few bits for each racer, and a cursor reads them in id order. */
#include "race/encounters.h"

#include <kartwit/events.h>

/* A racer's events, in the order in which they are told; its channels' changes follow, and then its hits. */
static const struct {
    uint16_t bit;
    kwit_event_kind kind;
} news[] = {
    {KWIT_NEWS_DETAIL, KWIT_EVENT_DETAIL}, {KWIT_NEWS_LAP, KWIT_EVENT_LAP},
    {KWIT_NEWS_FINISH, KWIT_EVENT_FINISH}, {KWIT_NEWS_WARP, KWIT_EVENT_WARP},
    {KWIT_NEWS_TOUCH, KWIT_EVENT_TOUCH},   {KWIT_NEWS_PASS, KWIT_EVENT_PASS},
};

enum {
    NEWS_KINDS = KWIT_COUNT(news),
    TOLD_OF = KWIT_NEWS_DETAIL | KWIT_NEWS_LAP | KWIT_NEWS_FINISH | KWIT_NEWS_WARP | KWIT_NEWS_TOUCH |
              KWIT_NEWS_PASS | KWIT_NEWS_HIT | KWIT_DUTY_DECIDES,
    FIRST_HIT_STEP = NEWS_KINDS + KWIT_MOST_LISTS + 1, /* after the most channels that there can be */
};

static const kwit_event BLANK = {
    .size = sizeof BLANK,
    .channel = -1,
    .action = -1,
    .target = KWIT_NO_TARGET,
    .step = -1,
    .previous_action = -1,
    .previous_target = KWIT_NO_TARGET,
    .other_id = KWIT_NO_TARGET,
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

static void name_other(const kwit_race *race, uint32_t id, kwit_event *event) {
    int32_t slot = kwit_race_slot_of(race, id);
    event->other_id = id;
    if (slot >= 0) {
        event->other = (kwit_racer){(uint32_t)slot, race->setups[slot].generation};
    }
}

static kwit_event news_event(const kwit_race *race, int32_t slot, kwit_event_kind kind) {
    kwit_event event = event_of(race, slot, kind);
    if (kind == KWIT_EVENT_TOUCH) {
        name_other(race, race->encounters[slot].touched, &event);
    } else if (kind == KWIT_EVENT_PASS) {
        name_other(race, race->encounters[slot].passed, &event);
    }
    return event;
}

static bool next_hit(const kwit_race *race, int32_t slot, int32_t *step, kwit_event *event) {
    for (int32_t i = kwit_maxi(*step - FIRST_HIT_STEP, 0); i < race->told.count; i++) {
        const kwit_reported_hit *hit = &race->told.list[i];
        if (hit->victim == race->world.bodies[slot].id) {
            *event = event_of(race, slot, KWIT_EVENT_HIT);
            name_other(race, hit->attacker, event);
            event->item = hit->item;
            *step = FIRST_HIT_STEP + i + 1;
            return true;
        }
    }
    return false;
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
            *event = news_event(race, slot, news[at].kind);
            return true;
        }
        kwit_change change;
        if (at >= NEWS_KINDS &&
            kwit_blackboard_change(kwit_setup_blackboard(setup), at - NEWS_KINDS, &change)) {
            *event = winner_event(race, slot, &change);
            return true;
        }
    }
    return (race->duties[slot] & KWIT_NEWS_HIT) && next_hit(race, slot, step, event);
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
