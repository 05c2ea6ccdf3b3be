/* Planning a drift that commits the vehicle. At each decision the plan in hand and some variations of it are
 * driven by a model (drift_trial.h), and the quickest is kept. Whether to follow it is the behaviour's
 * choice.
 */
#ifndef KWIT_PERCEIVE_DRIFT_PLAN_H
#define KWIT_PERCEIVE_DRIFT_PLAN_H

#include "perceive/view.h"

/* On every tick: ages the plan, and notes a release. */
void kwit_drift_watch(const kwit_view *view, kwit_drift_state *state, float dt);
/* At a decision. */
void kwit_drift_search(const kwit_view *view, kwit_drift_state *state);

#endif
