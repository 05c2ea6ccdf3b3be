/* The keys of a race file. The reader checks files against these tables, and the schema is written from them.
 */
#ifndef KWIT_SIM_RACE_KEYS_H
#define KWIT_SIM_RACE_KEYS_H

#include "text/keys.h"

extern const kwit_key sim_race_keys[], sim_racer_keys[], sim_ghost_keys[], sim_start_keys[],
    sim_obstacle_keys[];
/* In the order of kwit_role; ends with NULL. */
extern const char *const sim_role_names[];

#endif
