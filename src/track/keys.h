/* The keys of a YAML track. */
#ifndef KWIT_TRACK_KEYS_H
#define KWIT_TRACK_KEYS_H

#include "text/keys.h"

extern const kwit_key kwit_track_keys[], kwit_branch_keys[], kwit_point_keys[], kwit_section_keys[],
    kwit_spot_keys[], kwit_gate_keys[], kwit_off_road_keys[], kwit_origin_keys[];

#endif
