/* Getting back into the race: stopping, following an escape path, and shunting while there is none. */
#ifndef KWIT_DRIVE_RECOVER_RECOVER_H
#define KWIT_DRIVE_RECOVER_RECOVER_H

#include "drive/intent.h"
#include "drive/path.h"
#include "drive/recover/escape.h"
#include "drive/recover/marks.h"
#include "perceive/trouble.h"

typedef enum kwit_recovery_stage {
    KWIT_RECOVERY_MERGES, /* by ordinary steering */
    KWIT_RECOVERY_STOPS,
    KWIT_RECOVERY_SEARCHES,
    KWIT_RECOVERY_FOLLOWS,
    KWIT_RECOVERY_SHUNTS,
} kwit_recovery_stage;

typedef struct kwit_recovery {
    kwit_recovery_stage stage;
    float stage_seconds;
    float blocked_seconds; /* trying to move without moving */
    float waited;          /* s, for traffic */
    int32_t failures;      /* of searches and escapes, in this recovery */
    uint32_t ticket;       /* tells its searches apart */
    bool reversing;        /* while it shunts */
    bool spin_failed;      /* in this recovery, so the vehicle may not be able to after all */
    bool giving_way;       /* to traffic, on the latest tick */
    bool escaped;          /* it reached the end of an escape path on the latest tick */
    double escaped_at;     /* m of progress */
    kwit_escape escape;
    kwit_stuck_mark marks[KWIT_MARKS];
} kwit_recovery;

/* Who drives on this tick. */
typedef enum kwit_recovery_order {
    KWIT_RECOVERY_LEAVES_IT, /* to ordinary steering */
    KWIT_RECOVERY_CRAWLS,
    KWIT_RECOVERY_PAUSES, /* between two stages, with the controls as they were */
} kwit_recovery_order;

/* On every tick, recovering or not: lets the marks fade, and ends a recovery that a warp has overtaken. */
void kwit_recovery_begin_tick(const kwit_view *view, kwit_recovery *recovery, float dt);
/* At each decision whose intent is to recover. */
void kwit_recovery_decide(const kwit_view *view, const kwit_intent *intent, bool starting,
                          kwit_recovery *recovery);
/* On each tick of it. `crawl` is set when the order says so. */
kwit_recovery_order kwit_recovery_steer(const kwit_view *view, const kwit_intent *intent,
                                        kwit_recovery *recovery, float dt, kwit_crawl *crawl);

static inline bool kwit_recovery_may_spin(const kwit_view *view, const kwit_recovery *recovery) {
    return !recovery->spin_failed && kwit_can_spin(view);
}

static inline void kwit_recovery_enter(kwit_recovery *recovery, kwit_recovery_stage stage) {
    recovery->stage = stage;
    recovery->stage_seconds = 0.0f;
    recovery->blocked_seconds = 0.0f;
}

#endif
