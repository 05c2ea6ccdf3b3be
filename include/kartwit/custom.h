/* The game's own racing inputs, lists of targets and manoeuvres. A behaviour declares them under `inputs`,
 * `targets` and `manoeuvres`, and uses them like the built-in ones (docs/custom.md).
 *
 * Callbacks run within the update, on the calling thread, in id order, and only for racers that decide in it.
 * They may read the race, and a call that would change it is refused. */
#ifndef KARTWIT_CUSTOM_H
#define KARTWIT_CUSTOM_H

#include <kartwit/decisions.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The number of an input or a list, of at most 256 names in a race. It holds for every behaviour that has the
 * name, now or after a reload. -1 if there is no room. */
KWIT_API int32_t kwit_race_input(kwit_race *race, const char *name);
KWIT_API int32_t kwit_race_target_list(kwit_race *race, const char *name);
/* The value that stands for a word in a category input of a racer's behaviour; NaN if there is none. */
KWIT_API float kwit_race_category(kwit_race *race, kwit_racer racer, int32_t input, const char *word);

/* It keeps its value until it is set again. A flag is 0 or 1, and NaN makes its considerations score 0.
 * KWIT_NOT_FOUND, which does no harm, if the racer's behaviour does not declare it.
 *
 * An input whose name starts with "rival." is what the others see of this racer, which may be a player. The
 * first 16 such inputs can be set, and any number bound. */
KWIT_API kwit_status kwit_race_set_input(kwit_race *race, kwit_racer racer, int32_t input, float value);
/* Gives the input its `default`, or else the effect of NaN. Every input starts so. */
KWIT_API kwit_status kwit_race_unset_input(kwit_race *race, kwit_racer racer, int32_t input);

/* Fills one of the game's own lists with distinct ids, in any order, and unsets their inputs. */
KWIT_API kwit_status kwit_race_set_targets(kwit_race *race, kwit_racer racer, int32_t list,
                                           const uint32_t *ids, int32_t count);
/* For the target at `index` among those ids. */
KWIT_API kwit_status kwit_race_set_target_input(kwit_race *race, kwit_racer racer, int32_t list,
                                                int32_t index, int32_t input, float value);

/* Reads an input at each decision; NULL unbinds. A field of an object is the racer's own, or for a "rival."
 * input the rival's. The id of a target is a racer's id, the index of a ribbon, a spot or an item slot, or
 * for a hazard how many were added before it. */
KWIT_API kwit_status kwit_race_bind(kwit_race *race, int32_t input, const kwit_binding *binding);
/* The game's object for a racer, for bindings; NULL by default. */
KWIT_API kwit_status kwit_race_set_object(kwit_race *race, kwit_racer racer, void *object);

/* Since 1.1.0. These three do for a bot what their namesakes in agents.h do for an agent. The `target` of a
 * rival is its id. KWIT_NOT_FOUND, which does no harm, if the racer's behaviour does not declare the name. */
KWIT_API kwit_status kwit_race_report_event(kwit_race *race, kwit_racer racer, const char *event,
                                            uint32_t target, const char *with, float amount);
KWIT_API kwit_status kwit_race_get_variable(kwit_race *race, kwit_racer racer, const char *name,
                                            uint32_t target, float *value);
KWIT_API kwit_status kwit_race_set_variable(kwit_race *race, kwit_racer racer, const char *name,
                                            uint32_t target, float value);

/* What one of the game's manoeuvres asks of the driver until its next decision. The library makes it, and
 * later releases may add fields at the end. */
typedef struct kwit_orders {
    uint32_t size;
    kwit_outcome outcome; /* KWIT_OUTCOME_DONE or _FAILED ends the action */
    /* Whether the next four take the wheel, over any earlier channel; true on the first channel. Steering
     * still keeps to the road and avoids what is in the way. */
    bool drives;
    /* A place across the road, not a kwit_lane: 0 is the racing line, 1 and -1 are the left and right lanes,
     * and 2 and -2 the edges. */
    float lane;
    float pace;       /* fraction of the speed that the lane allows, up to 1.5; the fallback action's */
    float max_speed;  /* units/s; negative for no limit; -1 */
    float care;       /* 1 avoids contact with other racers, 0 does not try; 1 */
    uint32_t buttons; /* to hold down, as in kwit_controls */
    int32_t use_slot; /* an item to use now; -1 */
    bool backwards;   /* send it backwards */
    bool drift;       /* hold the drift button */
    /* These go with `drives` too, and mean what the arguments of `follow` with the same names do. Each starts
     * as NaN, which keeps an earlier channel's value or else the default. */
    double go_round; /* fraction of our speed */
    double headway;  /* s */
    double concede;  /* vehicle lengths */
} kwit_orders;

typedef void (*kwit_manoeuvre_fn)(void *user, kwit_racer racer, int32_t channel,
                                  const kwit_decision *decision, kwit_orders *orders);

/* `run` is called at each decision that the manoeuvre wins; kwit_race_get_argument has its arguments. With
 * none, the default, the orders stand as above, and the game can act on kwit_race_get_decision.
 *
 * The name may be that of a built-in manoeuvre. `run` then serves the behaviours that declare the name under
 * `manoeuvres`, and all others keep the built-in one. */
KWIT_API kwit_status kwit_race_set_manoeuvre(kwit_race *race, const char *name, kwit_manoeuvre_fn run,
                                             void *user);

#ifdef __cplusplus
}
#endif

#endif
