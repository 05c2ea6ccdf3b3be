/* Reading a racer's health report in a test. */
#ifndef KWIT_TESTS_HEALTH_FINDINGS_H
#define KWIT_TESTS_HEALTH_FINDINGS_H

#include "hosts/game.h"
#include "support/check.h"

#include <kartwit/health.h>

/* False if the racer has no finding with this id. With a NULL id, any finding will do. */
static inline bool find(kwit_race *race, kwit_racer racer, const char *id, kwit_finding *finding) {
    *finding = kwit_finding_default();
    for (int32_t i = 0; kwit_race_get_finding(race, racer, i, finding) == KWIT_OK; i++) {
        if (!id || strcmp(finding->id, id) == 0)
            return true;
    }
    return false;
}

static inline void run_for(host_game *game, double seconds) {
    for (double end = game->world.time + seconds; game->world.time < end;)
        host_step(game);
}

#endif
