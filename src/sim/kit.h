/* The parts of the game that a race file can change: its items, its meters and the inputs that it feeds.
 * Speeds are times the field's top speed, and lengths are kart lengths. */
#ifndef KWIT_SIM_KIT_H
#define KWIT_SIM_KIT_H

#include <kartwit/meters.h>

enum {
    SIM_MOST_ITEMS = 64, /* as in the library, SIM_NO_ITEM included */
    SIM_MOST_ODDS = 16,
};

/* The library numbers them the same. A race's own items follow the stock ones. */
typedef enum sim_item {
    SIM_NO_ITEM,
    SIM_SHELL,
    SIM_HOMING_SHELL,
    SIM_TRAP,
    SIM_SHIELD,
    SIM_BOOST,
    SIM_ITEM_END, /* of the stock ones */
} sim_item;

typedef enum sim_item_kind {
    SIM_KIND_SHOT,
    SIM_KIND_TRAP,
    SIM_KIND_SHIELD,
    SIM_KIND_BOOST,
    SIM_KIND_STRIKE, /* it hits at once, with nothing to dodge */
} sim_item_kind;

/* What a hit does. */
typedef struct sim_harm {
    float speed_kept; /* share */
    float spin;       /* s without control */
    float slow;       /* factor on the top speed, for `slow_seconds` */
    float slow_seconds;
} sim_harm;

typedef struct sim_item_rule {
    const char *name, *role;
    sim_item_kind kind;
    kwit_item_hits hits;
    float odds[SIM_MOST_ODDS]; /* weights in a box, spread evenly from the leader to the last kart */
    int32_t odds_count;
    int32_t charges;
    float seconds; /* that it lasts */
    float speed, radius;
    float boost; /* factor on the top speed */
    bool homing, backwards, can_hold;
    sim_item backwards_as; /* an earlier item that it becomes when it is sent backwards */
    sim_harm harm;
} sim_item_rule;

extern const sim_item_rule sim_stock_items[SIM_ITEM_END];

typedef struct sim_pickup {
    const char *tag; /* of the spots that give it */
    float amount;
} sim_pickup;

/* Its button has its name. */
typedef struct sim_meter_rule {
    kwit_meter_desc desc; /* the game sets `button` and `fade` */
    float start;          /* the amount in it at the start */
    float least;          /* the amount without which the button does not start it */
    bool shields;
    const sim_pickup *pickups;
    int32_t pickup_count;
} sim_meter_rule;

typedef struct sim_input_point {
    float time;       /* s from the green light */
    float value;      /* NaN for what can only be a category's word */
    const char *word; /* as it was written */
    bool is_number;   /* and so the value runs straight to the next one that is */
} sim_input_point;

/* One of the game's own inputs, over time. */
typedef struct sim_input {
    const char *name;
    const sim_input_point *points; /* in order of time */
    int32_t point_count;
} sim_input;

typedef struct sim_inputs {
    const sim_input *list;
    int32_t count;
} sim_inputs;

/* Whether an input is what the others see of a racer, and not what the racer reads itself. */
bool sim_is_rival_input(const char *name);

#endif
