/* How a drift turns a vehicle: the drift fields of <kartwit/vehicle.h>. Sticks, turns and directions are all
 * positive to the left, and a turn is a share of what full lock gives outside a drift. */
#ifndef KWIT_VEHICLE_DRIFT_H
#define KWIT_VEHICLE_DRIFT_H

#include "base/maths.h"

#include <kartwit/vehicle.h>

#define KWIT_SHORTEST_KICK 0.1f  /* s; a game may turn the nose at once, but the course takes this long */
#define KWIT_LARGEST_KICK 180.0f /* degrees */
#define KWIT_LONGEST_KICK 10.0f  /* s; also the longest lock-out */

/* Whether the drift commits the vehicle to something, so that it cannot be taken up and dropped at will. */
static inline bool kwit_drift_is_planned(const kwit_vehicle *vehicle) {
    return vehicle->drift_least_turn > 0.0f || vehicle->drift_kick > 0.0f || vehicle->drift_lockout > 0.0f;
}

/* The turn with the stick fully out of the drift. It is negative for a drift that can turn the other way. */
static inline float kwit_drift_widest(const kwit_vehicle *vehicle) {
    return vehicle->drift_least_turn > 0.0f ? vehicle->drift_least_turn : -1.0f / vehicle->drift.turn_radius;
}

/* In a drift, the stick's travel spans the turns from the widest to the tightest. */
typedef struct kwit_drift_span {
    float middle, reach;
} kwit_drift_span;

/* `direction` is 1 or -1, or 0 outside a drift. */
static inline kwit_drift_span kwit_drift_span_of(const kwit_vehicle *vehicle, float direction) {
    if (direction == 0.0f) {
        return (kwit_drift_span){0.0f, 1.0f};
    }
    float tightest = 1.0f / vehicle->drift.turn_radius;
    float widest = kwit_drift_widest(vehicle);
    return (kwit_drift_span){0.5f * direction * (tightest + widest), 0.5f * (tightest - widest)};
}

static inline float kwit_turn_of_stick(kwit_drift_span span, float stick) {
    return span.middle + span.reach * stick;
}

/* Beyond 1 if the turn is out of reach. */
static inline float kwit_stick_for_turn(kwit_drift_span span, float turn) {
    const float least_reach = 1e-3f; /* the stick may do nothing at all in a drift */
    return (turn - span.middle) / kwit_maxf(span.reach, least_reach);
}

/* What follows a release. */
typedef struct kwit_kick {
    float rate;    /* radians/s that are added to the steering's */
    float seconds; /* for which they are */
    float lockout; /* s before another drift can start */
} kwit_kick;

/* After a drift of `charge` seconds that ended on this `turn`. */
static inline kwit_kick kwit_kick_after(const kwit_vehicle *vehicle, float turn, float charge) {
    float full_seconds = kwit_maxf(vehicle->drift_kick_seconds, KWIT_SHORTEST_KICK);
    float seconds = vehicle->drift_kick > 0.0f ? kwit_minf(charge, full_seconds) : 0.0f;
    return (kwit_kick){
        .rate = turn * vehicle->drift.turn_radius * vehicle->drift_kick * KWIT_DEGREE / full_seconds,
        .seconds = seconds,
        .lockout = kwit_maxf(seconds, vehicle->drift_lockout),
    };
}

/* The vehicle as a racing line should take it: as fast as its drifts keep it, and as sharp as its kick makes
 * it. */
kwit_vehicle kwit_vehicle_with_drifts(const kwit_vehicle *vehicle);

/* How many tiers `charge` seconds have earned. */
static inline int32_t kwit_drift_tiers_earned(const kwit_drift *drift, float charge) {
    int32_t tiers = 0;
    while (tiers < drift->tier_count && charge >= drift->tiers[tiers].charge) {
        tiers++;
    }
    return tiers;
}

#endif
