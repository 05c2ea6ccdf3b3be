/* What a racer's items would do, worked out from the figures that the game gave for them. */
#ifndef KWIT_PERCEIVE_ITEMS_H
#define KWIT_PERCEIVE_ITEMS_H

#include "perceive/lanes.h"

/* NULL for an empty slot. */
static inline const kwit_item *kwit_item_in(const kwit_world *world, const kwit_body *body, int32_t slot) {
    return body->pose.items[slot] ? &world->items[body->pose.items[slot]] : NULL;
}

/* What an item is when it is sent backwards. */
static inline const kwit_item *kwit_sent_backwards(const kwit_item *item) {
    return item->backwards_item ? item->backwards_item : item;
}

/* NULL if nothing is attached. */
static inline const kwit_item *kwit_attachment_of(const kwit_world *world, const kwit_body *body) {
    return body->pose.attached_item ? &world->items[body->pose.attached_item] : NULL;
}

/* Whether an attached item hurts those who come near its carrier, or touch it. */
static inline bool kwit_hurts_those_near(const kwit_item *attached) {
    return attached && (attached->passes_on_touch || attached->area > 0.0f);
}

/* m from another racer's centre to ours, within which what it has attached may hurt us. */
float kwit_danger_round(const kwit_view *view, const kwit_body *other);

typedef bool kwit_item_test(const kwit_item *item);
kwit_item_test kwit_item_any, kwit_item_boosts, kwit_item_shoots_ahead, kwit_item_shoots_back,
    kwit_item_guards;

/* The first slot whose item passes, or -1. */
int32_t kwit_first_slot(const kwit_world *world, const kwit_body *body, kwit_item_test *test);

typedef struct kwit_shot {
    int32_t slot; /* -1 if nothing held can reach the rival */
    float chance;
} kwit_shot;

/* The held item that is likeliest to hit a rival, with no regard to teams, immunity or reaction time. */
kwit_shot kwit_likeliest_shot(const kwit_view *view, const kwit_neighbour *rival);
/* The same among the shots that the driver's settings allow: with an item held for its `reaction` time, not
 * at an immune racer, not with a blast that would reach us, and neither at a team-mate nor past one unless
 * `friendly_fire` is on. */
kwit_shot kwit_best_shot(const kwit_view *view, const kwit_neighbour *rival);
/* The greatest chance that the item in `slot`, sent at a rival, would hit a team-mate on the way. */
float kwit_team_risk(const kwit_view *view, int32_t slot, const kwit_neighbour *rival);

enum {
    KWIT_MOST_VICTIMS = 32 /* of the racers ahead are looked at, which bounds the cost in a large field */
};

typedef struct kwit_victims {
    int32_t rivals, team_mates;
} kwit_victims;

/* Whom an item that hits the leader, or all those ahead, would hurt now. Nobody for any other item. */
kwit_victims kwit_count_victims(const kwit_view *view, const kwit_item *item);

static inline bool kwit_are_team_mates(const kwit_body *a, const kwit_body *b) {
    return a->team != 0 && a->team == b->team;
}

#endif
