/* What a racer has decided, and the game's say in it. These are the calls of <kartwit/agents.h>, for a racer.
 * Actions, channels and manoeuvres are numbered as in the racer's behaviour. */
#ifndef KARTWIT_DECISIONS_H
#define KARTWIT_DECISIONS_H

#include <kartwit/agents.h>
#include <kartwit/race.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NULL for a player or a stale handle. */
KWIT_API const kwit_behaviour *kwit_race_behaviour(kwit_race *race, kwit_racer racer);
/* The racer with an id, such as the target of an action. */
KWIT_API kwit_status kwit_race_find_racer(kwit_race *race, uint32_t id, kwit_racer *racer);

/* A racer does not decide on every update; `started` is true only on one in which it did. */
KWIT_API kwit_status kwit_race_get_decision(kwit_race *race, kwit_racer racer, int32_t channel,
                                            kwit_decision *decision);
/* An argument of the decision's manoeuvre. `text` gets a category's word, and otherwise "". Either may be
 * NULL. */
KWIT_API kwit_status kwit_race_get_argument(kwit_race *race, kwit_racer racer, int32_t channel,
                                            const char *name, float *value, const char **text);
/* The latest scores of a channel, or with -1 of all, highest first, an action once for each target. `scores`
 * gets the best `capacity` of them, and `count` how many there are in all. */
KWIT_API kwit_status kwit_race_get_scores(kwit_race *race, kwit_racer racer, int32_t channel,
                                          kwit_score *scores, int32_t capacity, int32_t *count);

/* From the next update until it is released, the action wins its channel whatever it scores. With
 * KWIT_NO_TARGET, one that has targets takes the best. A racer on rails waits until it is off them. */
KWIT_API kwit_status kwit_race_force_action(kwit_race *race, kwit_racer racer, const char *action,
                                            uint32_t target);
KWIT_API kwit_status kwit_race_release_action(kwit_race *race, kwit_racer racer, int32_t channel);
/* The running action, or the step of its plan, is KWIT_OUTCOME_DONE or KWIT_OUTCOME_FAILED. */
KWIT_API kwit_status kwit_race_report_outcome(kwit_race *race, kwit_racer racer, int32_t channel,
                                              kwit_outcome outcome);

/* A hot reload: every racer that has `old` gets `fresh`, from kwit_behaviour_reload, and keeps its state by
 * name. On success `old` can be destroyed; on failure all still have it. */
KWIT_API kwit_status kwit_race_replace_behaviour(kwit_race *race, const kwit_behaviour *old,
                                                 const kwit_behaviour *fresh);

#ifdef __cplusplus
}
#endif

#endif
