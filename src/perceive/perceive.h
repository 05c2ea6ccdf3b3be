/* The writer of Perception. `view` must be a view of the same `perception`, and is kept on its route. */
#ifndef KWIT_PERCEIVE_PERCEIVE_H
#define KWIT_PERCEIVE_PERCEIVE_H

#include "perceive/locate.h"

/* For a racer that the AI takes over. It still knows where it is, and where a warp would put it. */
void kwit_perception_reset(kwit_perception *perception);

/* On every tick, for players too: where the racer is, and whether it is getting anywhere. */
void kwit_perceive_self(kwit_view *view, kwit_perception *perception, const kwit_feedback *last, float dt);
/* Then, between decisions: where the close neighbours are now. */
void kwit_perceive_between_decisions(const kwit_view *view, kwit_perception *perception);
/* Or, for a decision that comes `dt` seconds after the last: the neighbours and the hazards afresh, and the
 * search of looking ahead if anything reads it. */
void kwit_perceive_for_decision(kwit_view *view, kwit_perception *perception, kwit_seen_hazards *hazards,
                                bool looks_ahead, float dt);
/* Within a decision, when a manoeuvre has chosen a branch: measures everything again on that route. */
void kwit_perceive_branch(kwit_view *view, kwit_perception *perception, kwit_seen_hazards *hazards,
                          int32_t branch);

/* For a racer on rails, whose place is given. It sees no neighbours, and is never stuck. */
void kwit_perception_place(kwit_perception *perception, kwit_placement placement);
void kwit_perception_forget_neighbours(kwit_perception *perception);
void kwit_perceive_on_rails(const kwit_view *view, kwit_perception *perception, kwit_motion motion, float dt);

#endif
