/* A row map says by name what each cell of a behaviour's agents means. It is plain bytes, made at load, so
 * that a save can carry it. Through it a reload, or a later release, hands an agent's state to another
 * behaviour. */
#ifndef KWIT_UTILITY_RUN_ROW_MAP_H
#define KWIT_UTILITY_RUN_ROW_MAP_H

#include "utility/run/group.h"

/* The first of its bytes. After it come a 64-bit key for each row, action and step, two for each word, and
 * then each row's initial bits. Saves hold all this, so it changes only with their format's version. */
typedef struct kwit_row_map_head {
    uint64_t layout;    /* a hash of the keys; behaviours with the same one can share cells as they are */
    uint64_t own_names; /* a hash of the names in the game's own files; see kwit_stack */
    uint32_t rows, actions, steps, words;
    uint32_t params_row, params_set_row;
} kwit_row_map_head;

typedef struct kwit_row_map {
    kwit_row_map_head head;
    const unsigned char *bytes; /* at any address */
    size_t size;
} kwit_row_map;

/* Makes a behaviour's row map, once its rows are laid out. NULL after reporting that there is no memory. */
const kwit_row_map *kwit_row_map_make(kwit_loader *loader, kwit_behaviour *behaviour, uint64_t own_names);
/* Opens the row map at the start of some saved bytes. False if they end before it does. */
bool kwit_row_map_open(kwit_row_map *row_map, const void *data, size_t length);

/* Gives a fresh agent all that another knows, whatever its behaviour, matching by name. */
void kwit_blackboard_inherit(kwit_blackboard agent, kwit_blackboard from);

/* ---- Saved cells: one for each of a row map's rows, side by side, at any address ---- */

/* Whether the cells are of this behaviour. Another release may have laid out its rows, or shipped other
 * bases. */
bool kwit_row_map_fits(const kwit_row_map *saved, const kwit_behaviour *behaviour);
/* Whether they would keep every index within the group's behaviour. The agent is left as it was. */
bool kwit_group_can_load(const kwit_group *group, int32_t slot, const kwit_row_map *saved, const void *cells);
/* Gives an agent the saved state. It keeps its id. */
void kwit_blackboard_load(kwit_blackboard blackboard, const kwit_row_map *saved, const void *cells);

#endif
