/* "Why is my bot slow?" Every racer that the library drives is watched, and can say what looks wrong.
 *
 *     kwit_finding finding = kwit_finding_default();
 *     for (int32_t i = 0; kwit_race_get_finding(race, racer, i, &finding) == KWIT_OK; i++)
 *         printf("%s %s\n", finding.text, finding.advice);
 *
 * A healthy racer has no findings. Watching never changes a race, and is not part of a snapshot.
 * docs/health.md lists the findings. */
#ifndef KARTWIT_HEALTH_H
#define KARTWIT_HEALTH_H

#include <kartwit/race.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kwit_finding {
    uint32_t size;
    bool has_place; /* it is about one place on the track, which is `position` */
    /* The kind, such as "steering_reversed". An id keeps its meaning, and later releases may add others. This
     * text and the advice live as long as the library. */
    const char *id;
    const char *advice; /* what to do */
    /* The two figures that `text` compares. Like the text, they are in metres and seconds whatever the game's
     * unit, since that may be what is wrong. */
    double measured, expected;
    kwit_vec3 position; /* units */
    char text[256];     /* what is wrong, as a sentence */
} kwit_finding;

KWIT_API void kwit_finding_init(kwit_finding *finding, uint32_t size);
static inline kwit_finding kwit_finding_default(void) {
    kwit_finding finding;
    kwit_finding_init(&finding, sizeof finding);
    return finding;
}

/* A bot's findings by `index` from 0, in the order in which to fix them. Past the last it returns
 * KWIT_NOT_FOUND. Allocates nothing. */
KWIT_API kwit_status kwit_race_get_finding(kwit_race *race, kwit_racer racer, int32_t index,
                                           kwit_finding *finding);

#ifdef __cplusplus
}
#endif

#endif
