/* Reading and overriding a racer's decisions. These calls match those of <kartwit/agents.h>. Actions,
 * channels and manoeuvres are numbered as in the racer's behaviour. */
#ifndef KARTWIT_DECISIONS_H
#define KARTWIT_DECISIONS_H

#include <kartwit/agents.h>
#include <kartwit/race.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The racer's behaviour. NULL for a player or a stale handle. */
KWIT_API const kwit_behaviour *kwit_race_behaviour(kwit_race *race, kwit_racer racer);
/* Finds a racer by its id. The target of an action on rivals is such an id. */
KWIT_API kwit_status kwit_race_find_racer(kwit_race *race, uint32_t id, kwit_racer *racer);

/* A racer does not decide on every update; `started` can be true only after an update in which it did. */
KWIT_API kwit_status kwit_race_get_decision(kwit_race *race, kwit_racer racer, int32_t channel,
                                            kwit_decision *decision);
/* Reads an argument of the winning manoeuvre. `text` gets the word of a category argument, and "" for any
 * other. `value` and `text` may each be NULL. */
KWIT_API kwit_status kwit_race_get_argument(kwit_race *race, kwit_racer racer, int32_t channel,
                                            const char *name, float *value, const char **text);
/* The latest scores on a channel, or on all channels if `channel` is -1, highest first. An action appears
 * once for each of its targets. `scores` gets the best `capacity` of them, and `count` gets how many there
 * are in all. */
KWIT_API kwit_status kwit_race_get_scores(kwit_race *race, kwit_racer racer, int32_t channel,
                                          kwit_score *scores, int32_t capacity, int32_t *count);

/* From the next update until it is released, the action wins its channel whatever it scores. If the action
 * has targets and `target` is KWIT_NO_TARGET, it takes its best-scoring target. For a racer on rails, the
 * action starts when the racer leaves them. */
KWIT_API kwit_status kwit_race_force_action(kwit_race *race, kwit_racer racer, const char *action,
                                            uint32_t target);
KWIT_API kwit_status kwit_race_release_action(kwit_race *race, kwit_racer racer, int32_t channel);
/* Ends the running action, or the current step of its plan. `outcome` is KWIT_OUTCOME_DONE or
 * KWIT_OUTCOME_FAILED. */
KWIT_API kwit_status kwit_race_report_outcome(kwit_race *race, kwit_racer racer, int32_t channel,
                                              kwit_outcome outcome);

/* Hot reload: every racer that has `old` gets `fresh`, which usually comes from kwit_behaviour_reload. Their
 * state carries over, matched by name. On success, `old` can be destroyed. On failure, nothing changes.
 */
KWIT_API kwit_status kwit_race_replace_behaviour(kwit_race *race, const kwit_behaviour *old,
                                                 const kwit_behaviour *fresh);

#ifdef __cplusplus
}
#endif

#endif
