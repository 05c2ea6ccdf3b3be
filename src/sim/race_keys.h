/* The keys of a race file. The reader checks files against these tables, and the schema is written from them.
 */
#ifndef KWIT_SIM_RACE_KEYS_H
#define KWIT_SIM_RACE_KEYS_H

#include "text/keys.h"

extern const kwit_key sim_race_keys[], sim_racer_keys[], sim_ghost_keys[], sim_start_keys[],
    sim_obstacle_keys[], sim_item_keys[], sim_meter_keys[];
/* In the orders of kwit_role, sim_item_kind and kwit_item_hits. Each ends with NULL. */
extern const char *const sim_role_names[], *const sim_item_kind_names[], *const sim_item_hits_names[];

#endif
