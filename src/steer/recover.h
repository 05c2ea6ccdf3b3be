/* Getting back into the race: noticing a lack of progress, turning round, and choosing where a warp lands. */
#ifndef KWIT_STEER_RECOVER_H
#define KWIT_STEER_RECOVER_H

#include "steer/driver.h"

void kwit_headway_watch(const kwit_view *view, kwit_driver *driver, float dt);

/* At each decision that a recovery wins; returns whether the racer is racing again. */
bool kwit_recover_decide(const kwit_view *view, kwit_driver *driver, bool starting);
void kwit_recover_steer(const kwit_view *view, kwit_driver *driver, float dt);

typedef struct kwit_landing {
    kwit_v3 position, forward, up;
} kwit_landing;

kwit_landing kwit_warp_landing(const kwit_world *world, const kwit_body *body, const kwit_driver *driver);

#endif
