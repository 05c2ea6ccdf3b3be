/* The keys of a vehicle's file. */
#ifndef KWIT_VEHICLE_KEYS_H
#define KWIT_VEHICLE_KEYS_H

#include "text/keys.h"

extern const kwit_key kwit_vehicle_keys[], kwit_drift_keys[], kwit_tier_keys[];

#endif
