/* The keys of a director's file. */
#ifndef KWIT_RACE_DIRECTOR_KEYS_H
#define KWIT_RACE_DIRECTOR_KEYS_H

#include "text/keys.h"

extern const kwit_key kwit_director_keys[], kwit_band_keys[], kwit_trailing_player_keys[], kwit_script_keys[],
    kwit_response_keys[];
extern const char *const kwit_focus_names[]; /* by kwit_focus */

#endif
