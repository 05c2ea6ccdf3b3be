/* What happened in a race's latest update, for effects, animation and sound. Events come in the order of the
 * racers' ids. There is no queue that could overflow, so none is ever dropped. Events that are not polled are
 * gone at the next update. */
#ifndef KARTWIT_EVENTS_H
#define KARTWIT_EVENTS_H

#include <kartwit/race.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Later releases may add kinds, so ignore any that you do not know. */
typedef enum kwit_event_kind {
    KWIT_EVENT_WINNER = 0, /* a channel has switched to another action, target or step */
    KWIT_EVENT_LAP = 1,    /* a lap is complete, the last one too; kwit_race_get_standing has its time */
    KWIT_EVENT_FINISH = 2,
    KWIT_EVENT_WARP = 3,   /* the racer has started to ask for a warp; its controls have the pose */
    KWIT_EVENT_DETAIL = 4, /* its level of detail has changed; kwit_race_get_rails_pose has the new one */
    /* Since 1.1.0. */
    KWIT_EVENT_HIT = 5, /* `other` has hit the racer with `item`, as kwit_race_report_hit told */
    KWIT_EVENT_TOUCH =
        6,               /* the racer and `other` have come into contact; only one of the two has the event */
    KWIT_EVENT_PASS = 7, /* the racer has taken a place from `other`, and is clear of it or has finished */
} kwit_event_kind;

typedef struct kwit_event {
    uint32_t size;
    kwit_event_kind kind;
    kwit_racer racer;
    uint32_t id;   /* the racer's */
    int32_t laps;  /* completed */
    int32_t place; /* from 1 */
    /* The next eight describe a KWIT_EVENT_WINNER. For other kinds, they hold -1 or KWIT_NO_TARGET. */
    int32_t channel; /* -1 for none */
    int32_t action;  /* -1 for none */
    uint32_t target; /* its id, or KWIT_NO_TARGET */
    int32_t step;    /* of the action's plan; -1 for none */
    kwit_reason reason;
    int32_t previous_action; /* -1 for none */
    uint32_t previous_target;
    kwit_outcome previous_outcome;
    /* Since 1.1.0, for a hit, a touch or a pass. */
    kwit_racer other;  /* all zero for nobody, or for a racer that has been removed */
    uint32_t other_id; /* KWIT_NO_TARGET for nobody */
    int32_t item;      /* from kwit_race_add_item; 0 for none */
} kwit_event;

KWIT_API void kwit_event_init(kwit_event *event, uint32_t size);
static inline kwit_event kwit_event_default(void) {
    kwit_event event;
    kwit_event_init(&event, sizeof event);
    return event;
}

/* Gets the next event. Returns false when there are no more, or if event->size is not set. Polling and every
 * listener each see all the events. */
KWIT_API bool kwit_race_poll(kwit_race *race, kwit_event *event);

/* Tells the race that `victim` has been hit, so that racers can remember it. `attacker` is all zero if it was
 * nobody, and one that has been removed counts as nobody. `item` is from kwit_race_add_item, or 0. The next
 * update has the event. KWIT_FULL if `max_hits` are already waiting for it. */
KWIT_API kwit_status kwit_race_report_hit(kwit_race *race, kwit_racer victim, kwit_racer attacker,
                                          int32_t item);

/* A handle. All zero is never valid. */
typedef struct kwit_race_listener {
    uint32_t slot, generation;
} kwit_race_listener;

/* `hear` is called with each event at the end of an update, on the calling thread. It may make any call
 * except an update, a restore or kwit_race_destroy. For example, it may remove itself, another listener or a
 * racer. `listener` may be NULL. */
KWIT_API kwit_status kwit_race_listen(kwit_race *race, void (*hear)(void *user, const kwit_event *event),
                                      void *user, kwit_race_listener *listener);
KWIT_API kwit_status kwit_race_unlisten(kwit_race *race, kwit_race_listener listener);

#ifdef __cplusplus
}
#endif

#endif
