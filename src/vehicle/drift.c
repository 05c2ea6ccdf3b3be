#include "vehicle/drift.h"

#define KICK_SHARE 0.5f /* of the turn that a drift and its kick add, that a line is laid for */

kwit_vehicle kwit_vehicle_with_drifts(const kwit_vehicle *vehicle) {
    const kwit_drift *drift = &vehicle->drift;
    kwit_vehicle drifting = *vehicle;
    if (drift->tier_count > 0) {
        const kwit_drift_tier *tier = &drift->tiers[0];
        float cycle = tier->charge + kwit_kick_after(vehicle, 0.0f, tier->charge).lockout;
        float boosted = kwit_minf(tier->duration / kwit_maxf(cycle, KWIT_SHORTEST_KICK), 1.0f);
        float boost = kwit_lerpf(1.0f, tier->boost, boosted);
        drifting.top_speed *= boost;
        for (int32_t i = 0; i < drifting.acceleration.count; i++) {
            drifting.acceleration.value[i] *= boost;
        }
    }
    /* A drift that is just long enough for a whole kick, and then that kick at full lock. */
    float tightest = 1.0f / drift->turn_radius;
    float kick = vehicle->drift_kick > 0.0f ? kwit_kick_after(vehicle, tightest, INFINITY).rate : 0.0f;
    for (int32_t i = 0; i < drifting.turn_radius.count; i++) {
        float speed = drifting.turn_radius.speed[i];
        if (speed >= drift->min_speed && speed > 0.0f) {
            float mean_turn = 0.5f * (tightest + 1.0f + kick * drifting.turn_radius.value[i] / speed);
            drifting.turn_radius.value[i] /= kwit_lerpf(1.0f, kwit_maxf(mean_turn, 1.0f), KICK_SHARE);
        }
    }
    return drifting;
}
