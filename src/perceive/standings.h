/* The lists of racers that are picked from the standings by who they are, however far off. */
#ifndef KWIT_PERCEIVE_STANDINGS_H
#define KWIT_PERCEIVE_STANDINGS_H

#include "perceive/targets.h"

kwit_lister kwit_list_race_leader, kwit_list_players, kwit_list_team_mates;

#endif
