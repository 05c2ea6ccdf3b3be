/* Meters: nitro, energy or fuel. A meter is a tank that a button drains, and that pick-ups, drifts or time
 * refill. The game describes it once, keeps each racer's level, and applies the effect (docs/meters.md).
 *
 *     kwit_race_set_meter(race, racer, nitro, level);    before the update
 *     if (controls.buttons >> button & 1) ...            after it
 *
 * Amounts are in any unit that the game likes, as long as each meter keeps to one. */
#ifndef KARTWIT_METERS_H
#define KARTWIT_METERS_H

#include <kartwit/race.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    KWIT_METERS = 3,         /* in a race */
    KWIT_METER_PICKUPS = 16, /* over all of them */
};

typedef struct kwit_meter_desc {
    uint32_t size;
    int32_t button;   /* that spends it, from kwit_race_add_button; -1, the default, if racers only read it */
    const char *name; /* copied */
    const char *role; /* "boost", the default, "shield" or the game's own; copied */
    float capacity;   /* the amount in a full one; 1 */
    float drain;      /* the amount spent in each second that the button is down; 1 */
    float boost;      /* factor on the top speed while it is spent; 1 */
    float acceleration; /* factor on the engine while it is spent; 1 */
    float linger;       /* s for which the effect outlasts the button; 0 */
    float fade;         /* s after that in which a vehicle at the boosted speed falls back to its own; 0.5 */
    float refill;       /* the amount that comes back in each second that it is not spent; 0 */
    float drift_refill; /* the amount that each second of a drift adds; 0 */
} kwit_meter_desc;

KWIT_API void kwit_meter_desc_init(kwit_meter_desc *desc, uint32_t size);
static inline kwit_meter_desc kwit_meter_desc_default(void) {
    kwit_meter_desc desc;
    kwit_meter_desc_init(&desc, sizeof desc);
    return desc;
}

/* Describes a meter that every racer has. `meter` gets its number, from 0. */
KWIT_API kwit_status kwit_race_add_meter(kwit_race *race, const kwit_meter_desc *desc, int32_t *meter);
/* The track's spots that have this tag each add `amount` to the meter. A second call for the same meter and
 * tag replaces the amount. When a spot is taken, say so with kwit_race_set_spot. */
KWIT_API kwit_status kwit_race_add_meter_pickup(kwit_race *race, int32_t meter, const char *tag,
                                                float amount);
/* How much a racer has. A level starts at 0, holds until it is set again, and is kept between 0 and the
 * capacity. The library never drains or refills it. */
KWIT_API kwit_status kwit_race_set_meter(kwit_race *race, kwit_racer racer, int32_t meter, float level);

#ifdef __cplusplus
}
#endif

#endif
