/* Where the tree meets the planner: utility picks a goal, and the planner picks the step towards it. */
#ifndef KWIT_UTILITY_RUN_GOALS_H
#define KWIT_UTILITY_RUN_GOALS_H

#include "plan/domain.h"
#include "utility/run/group.h"

/* An atom is sensed by a node, or else believed: false when its action starts, and set by the steps done. */
typedef struct kwit_fact {
    int32_t node;
    int32_t belief; /* its place among the believed ones */
} kwit_fact;

typedef struct kwit_goals {
    kwit_domain domain;   /* its steps are the behaviour's, in order */
    kwit_fact *atoms;     /* by the domain's atoms */
    kwit_literals *goals; /* by action */
} kwit_goals;

/* The group's room to search in. Creating it again, or for a behaviour without goals, does nothing. */
bool kwit_planning_create(kwit_group *group);
void kwit_planning_destroy(kwit_group *group);

/* Whether the action has been found to have nothing to do, under the facts as they still are. */
bool kwit_goal_is_stuck(kwit_blackboard blackboard, const kwit_action *action);
/* Finds the step that action `index` should take, and plans only if something has changed. `continues` says
 * that the action is running already. If there is no step to take, the result says how the action ends. */
kwit_outcome kwit_goal_pursue(const kwit_group *group, kwit_blackboard blackboard, int32_t index,
                              bool continues, int32_t *step);
/* Records the winner's step, which may be -1. A new step is a change, as a new action is. */
void kwit_goal_take_step(kwit_blackboard blackboard, int32_t channel, int32_t step);

#endif
