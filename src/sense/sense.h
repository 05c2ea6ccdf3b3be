/* From Perception to named inputs. A sensor states a fact; what to do about it is the behaviour's business.
 */
#ifndef KWIT_SENSE_SENSE_H
#define KWIT_SENSE_SENSE_H

#include "perceive/view.h"

/* Of kwit_input_row, for the vocabulary. */
kwit_table kwit_inputs_table(void);

/* Whether a behaviour reads any input that looking ahead gives. */
bool kwit_reads_lookahead(const kwit_behaviour *behaviour);

/* Fills the built-in inputs and lists that the behaviour reads, and no others. */
void kwit_sense(const kwit_view *view, kwit_blackboard blackboard);

#endif
