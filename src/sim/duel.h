/* Two sides racing each other: half of the field each, on alternate grid slots. */
#ifndef KWIT_SIM_DUEL_H
#define KWIT_SIM_DUEL_H

#include "sim/sim.h"

/* Sums, so that tallies of different seeds add up. */
typedef struct sim_side_tally {
    double places, wins, finishers, seconds, contacts, resets, switches;
} sim_side_tally;

/* One sample is a pair of races with the same seed and the grid swapped, since the two are not independent.
 */
typedef struct sim_tally {
    double pairs;
    double entries;           /* racers that each side has started */
    double lead, lead_square; /* of the places by which the first side is ahead, over the pairs */
    sim_side_tally sides[2];
    uint64_t motion; /* the sum of the races' hashes, by which a repeated pair is known */
} sim_tally;

/* Races `desc` twice with its racers' behaviours replaced, and adds the pair to `tally`. The field must be
 * even. Their `params` are dropped. */
bool sim_duel(const sim_desc *desc, const kwit_behaviour *const sides[2], sim_tally *tally,
              kwit_error *error);
void sim_tally_add(sim_tally *sum, const sim_tally *more);
/* The second side's mean place less the first's: above 0 when the first is better. */
double sim_tally_lead(const sim_tally *tally);
/* The 97.5% point of Student's t, for at least one degree of freedom. */
double sim_student(double freedom);
/* Half the width of the lead's 95% interval; NaN with fewer than two pairs. */
double sim_tally_margin(const sim_tally *tally);

#endif
