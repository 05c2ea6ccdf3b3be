/* Looking ahead: a rolling-horizon search over macro actions. It decides nothing. It gives each macro's
 * expected gain over staying on the racing line, for the tree to weigh. */
#ifndef KWIT_PERCEIVE_LOOKAHEAD_H
#define KWIT_PERCEIVE_LOOKAHEAD_H

#include "perceive/view.h"

/* Spends the setting `rollouts`, in which the macros take turns. */
void kwit_lookahead_advance(const kwit_view *view, kwit_lookahead *lookahead);

#endif
