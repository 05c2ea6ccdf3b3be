/* What a racer's items would do, worked out from the figures that the game gave for them. */
#ifndef KWIT_PERCEIVE_ITEMS_H
#define KWIT_PERCEIVE_ITEMS_H

#include "perceive/lanes.h"

/* NULL for an empty slot. */
static inline const kwit_item *kwit_item_in(const kwit_world *world, const kwit_body *body, int32_t slot) {
    return body->pose.items[slot] ? &world->items[body->pose.items[slot]] : NULL;
}

typedef bool kwit_item_test(const kwit_item *item);
kwit_item_test kwit_item_any, kwit_item_boosts, kwit_item_shoots_ahead, kwit_item_shoots_back,
    kwit_item_guards;

/* The first slot whose item passes, or -1. */
int32_t kwit_first_slot(const kwit_world *world, const kwit_body *body, kwit_item_test *test);

typedef struct kwit_shot {
    int32_t slot; /* -1 if nothing held can reach the rival */
    float chance;
} kwit_shot;

/* The held item that is likeliest to hit, among those held for at least `reaction` seconds. The chance is 0
 * against a team-mate or an immune racer, and when a team-mate is in the way. */
kwit_shot kwit_best_shot(const kwit_view *view, const kwit_neighbour *rival, float reaction);

#endif
