/* An action's `nodes`: changes to inherited nodes, which are found by name. */
#ifndef KWIT_UTILITY_LOAD_PATCH_H
#define KWIT_UTILITY_LOAD_PATCH_H

#include "utility/load/moves.h"

/* Applies the patches of `document` to `root`, which is a copy of that document as merged with its bases, and
 * removes them from it. `work` counts the nodes visited in the whole load. False when memory runs out. */
bool kwit_apply_patches(kwit_loader *loader, const kwit_moves *moves, const kwit_yaml *document,
                        kwit_yaml *root, size_t *work);

#endif
