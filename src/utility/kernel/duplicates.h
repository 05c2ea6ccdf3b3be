/* Finds the sub-trees of a behaviour that are equal, so that the program computes each only once. */
#ifndef KWIT_UTILITY_KERNEL_DUPLICATES_H
#define KWIT_UTILITY_KERNEL_DUPLICATES_H

#include "utility/kernel/program.h"

/* Both arrays are by node, and live in the loader's scratch memory. */
typedef struct kwit_duplicates {
    int32_t *original; /* the one node that stands for all that equal this one */
    int32_t *uses;     /* of an original: how many nodes it stands for */
} kwit_duplicates;

/* Whether a node passes its value on unchanged. */
static inline bool kwit_shape_is_identity(const kwit_shape *shape) {
    return shape->flags == 0 && shape->curve == KWIT_CURVE_LINEAR;
}

/* `shapes` is by node. False when memory runs out. */
bool kwit_find_duplicates(kwit_loader *loader, const kwit_behaviour *behaviour, const kwit_shape *shapes,
                          kwit_duplicates *duplicates);

#endif
