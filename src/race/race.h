/* A race's insides. All that changes from tick to tick is pointer-free: the regions of regions.h, and
 * the groups' cells. Setups and groups change only through calls of the API. */
#ifndef KWIT_RACE_RACE_H
#define KWIT_RACE_RACE_H

#include "drive/driver.h"
#include "drive/recover/search.h"
#include "utility/run/group.h"
#include "utility/run/listeners.h"

#include <kartwit/director.h>

enum {
    KWIT_NAME_BYTES = 48,
    KWIT_MOST_RACERS = 1 << 20,
    KWIT_MOST_CUSTOMS = 256,
};

/* The racers that share a behaviour. */
typedef struct kwit_racer_group {
    kwit_group agents;
    bool looks_ahead; /* the behaviour reads an input that looking ahead gives */
    struct kwit_racer_group *next;
    uint64_t saved_at;                  /* where the snapshot that is being written has its row map */
    int16_t customs[KWIT_MOST_CUSTOMS]; /* each of the game's names as the behaviour numbers it, or -1 */
} kwit_racer_group;

/* A line that the race made, for all the racers with that vehicle. */
typedef struct kwit_own_line {
    kwit_line *line;
    int32_t users;
    struct kwit_own_line *next;
} kwit_own_line;

/* How a slot is set up. */
typedef struct kwit_racer_setup {
    uint32_t generation;         /* odd while in use */
    int32_t blackboard;          /* its slot in the group's group */
    kwit_racer_group *group;     /* NULL for a player */
    const kwit_line *given_line; /* the game's, or one that the race made for the racer's vehicle */
    const kwit_line *line;       /* the same, or the race's copy of it once the grip has changed */
    void *object;                /* the game's */
    kwit_role role;
    int32_t team_rank;
    uint64_t calibration_group;
    bool calibrates;
    bool line_is_ours; /* the race laid it, so it may lay it again */
    char name[KWIT_NAME_BYTES];
} kwit_racer_setup;

/* What changes of a racer from tick to tick, apart from its body and its rail. */
typedef struct kwit_racer_state {
    kwit_driver driver;
    float since_decision; /* s */
    float power;          /* the director's */
    bool fresh;           /* decides on the next tick, whether or not that is its turn */
    bool decides;         /* on this tick */
    int32_t calibration;  /* its place in the pool, from 1; 0 for none */
} kwit_racer_state;

/* What a racer does on this tick, and what came of it. They are kept apart, so that a phase passes the others
 * by cheaply. */
enum {
    KWIT_DUTY_DRIVES = 1 << 0, /* it senses and steers; a player is only watched */
    KWIT_DUTY_DECIDES = 1 << 1,
    KWIT_DUTY_LOOKS = 1 << 2, /* from its rail */
    KWIT_DUTY_SEARCHES = 1 << 3,
    KWIT_NEWS_DETAIL = 1 << 4,
    KWIT_NEWS_LAP = 1 << 5,
    KWIT_NEWS_FINISH = 1 << 6,
    KWIT_NEWS_WARP = 1 << 7,
    KWIT_NEWS_HIT = 1 << 8,
    KWIT_NEWS_TOUCH = 1 << 9,
    KWIT_NEWS_PASS = 1 << 10,
};

/* The part of a period that a tick covers, in units of 2^-32 periods. */
typedef struct kwit_tick_span {
    uint32_t start;
    uint64_t length;
} kwit_tick_span;

/* How far into an update the race is. Each allows the game's callbacks less than the one before. */
typedef enum kwit_race_phase {
    KWIT_RACE_IDLE,
    KWIT_RACE_TELLING,  /* listeners may do all but update and restore */
    KWIT_RACE_UPDATING, /* callbacks may only read */
} kwit_race_phase;

typedef struct kwit_event_cursor {
    uint32_t id;
    int32_t step; /* among that racer's events */
    bool open;    /* there may be more */
} kwit_event_cursor;

typedef struct kwit_hits {
    struct kwit_reported_hit *list; /* desc.max_hits of them */
    int32_t count;
} kwit_hits;

struct kwit_race {
    kwit_arena arena;
    kwit_race_desc desc;
    kwit_error error;
    kwit_world world;
    kwit_racer_setup *setups;      /* by slot */
    kwit_racer_state *states;      /* by slot */
    kwit_ordered *by_id;           /* every racer, with its id as the key */
    kwit_search *searches;         /* desc.search_slots of them */
    struct kwit_rail *rails;       /* by slot */
    struct kwit_monitor *monitors; /* by slot; not saved */
    struct kwit_viewer_list *viewers;
    struct kwit_grip_patches *patches;
    struct kwit_surface *surface; /* NULL until the grip changes */
    const kwit_director *director;
    const struct kwit_manifest *manifest;
    void *spare_record;                     /* in which a restore checks each of a snapshot's */
    struct kwit_custom *customs;            /* NULL until the game names one */
    struct kwit_rival_inputs *rival_inputs; /* by slot */
    kwit_pending_orders *orders;            /* by slot; they last for one update */
    int32_t custom_count, shown_count;
    struct kwit_encounters *encounters; /* by slot */
    int32_t *settled;                   /* slots, by their `place` in `encounters` */
    int32_t settled_count;              /* 0 when the list must be made again */
    kwit_hits reported, told;           /* since the latest update, and before it; not saved */
    kwit_listeners listeners;
    kwit_event_cursor polled;
    kwit_race_phase phase;
    bool muted;
    char *calibrations;             /* desc.calibration_slots of them */
    size_t calibration_bytes;       /* in each */
    kwit_route_line *learnt_routes; /* by calibration: its line's main route, with its own racing lane */
    int32_t *pupil_counts;          /* by calibration: those who have learnt in this update */
    kwit_relay *relay;              /* NULL until a racer calibrates */
    int32_t grouped_count;          /* of racers with a calibration_group */
    int32_t racer_count;
    int32_t slot_end;  /* no slot from here on is in use */
    int32_t free_slot; /* no slot before this is free */
    kwit_racer_group *groups;
    kwit_own_line *lines;
    struct kwit_dump *dumps; /* a list; NULL when nothing records */
    float dt;                /* s, of the update that is running or ran last */
    kwit_tick_span spans[2]; /* of that update, at the decision rate and the reduced one */
    uint16_t *duties;        /* by slot, likewise */
};

/* Records the message and returns the status. */
#define kwit_race_fail(race, status, ...) kwit_error_set(&(race)->error, status, __VA_ARGS__)

/* KWIT_OK if the race is not NULL and the handle is live. `call` names the caller in the message. */
kwit_status kwit_race_check(kwit_race *race, kwit_racer racer, const char *call);
/* The same, and no callback of the update is running. */
kwit_status kwit_race_check_change(kwit_race *race, kwit_racer racer, const char *call);
/* KWIT_OK if the race is not NULL, and no further into an update than `most`. */
kwit_status kwit_race_check_phase(kwit_race *race, kwit_race_phase most, const char *call);
/* As kwit_race_check, and the racer has a behaviour. */
kwit_status kwit_race_check_bot(kwit_race *race, kwit_racer racer, const char *call);
/* -1 if no racer has this id. */
int32_t kwit_race_slot_of(const kwit_race *race, uint32_t id);
/* KWIT_NOBODY unless the handle is live. */
uint32_t kwit_race_id_of(const kwit_race *race, kwit_racer racer);
/* For a struct that is NULL or did not come from its _default(). */
kwit_status kwit_race_bad_struct(kwit_race *race, const char *call, const char *type);
/* Whether a vector of the game's is finite, and small enough to stay so when it is squared as a float. */
bool kwit_is_sane(kwit_vec3 v);

/* For data from outside: whether a bool holds 0 or 1, as the compiler assumes. */
static inline bool kwit_is_flag(const bool *flag) {
    return *(const unsigned char *)flag <= 1;
}

/* Whether a figure of the game's is finite and not negative. */
static inline bool kwit_is_amount(float value) {
    return value >= 0.0f && value < 1e9f;
}

static inline bool kwit_is_index(int32_t index, int32_t count) {
    return index >= 0 && index < count;
}

/* The pace of a racer's fallback action, which is how it drives when nothing else is going on. */
float kwit_race_usual_pace(const kwit_race *race, int32_t slot);
/* At the end of an update: offers its events for polling, and tells them to the listeners. */
void kwit_race_tell(kwit_race *race);

static inline kwit_blackboard kwit_setup_blackboard(const kwit_racer_setup *setup) {
    return kwit_group_blackboard(&setup->group->agents, setup->blackboard);
}

/* By its number, from 1; NULL for 0. */
static inline kwit_calibration *kwit_race_calibration(const kwit_race *race, int32_t number) {
    return number > 0 ? (void *)(race->calibrations + (size_t)(number - 1) * race->calibration_bytes) : NULL;
}

/* NULL unless the racer has one. A snapshot from outside may name another's, so that is checked. */
static inline kwit_calibration *kwit_calibration_of(const kwit_race *race, int32_t slot) {
    kwit_calibration *own = kwit_race_calibration(race, race->states[slot].calibration);
    if (!own || own->bytes == 0) {
        return NULL;
    }
    /* One whose vehicle has changed has left its group. */
    bool is_its = own->group != 0 ? own->group == race->setups[slot].calibration_group
                                  : own->owner == race->world.bodies[slot].id;
    return is_its ? own : NULL;
}

static inline kwit_view kwit_race_view(const kwit_race *race, int32_t slot) {
    const kwit_racer_state *state = &race->states[slot];
    const kwit_calibration *calibration = kwit_calibration_of(race, slot);
    kwit_learnt learnt = {0};
    if (calibration) {
        learnt = kwit_calibration_learnt(calibration, &race->learnt_routes[state->calibration - 1]);
    }
    return kwit_view_make(&race->world, slot, race->setups[slot].line, learnt, &state->driver.settings,
                          &state->driver.perception);
}

#endif
