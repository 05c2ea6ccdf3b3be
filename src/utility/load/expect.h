/* A file's own tests: "given these inputs, this wins". */
#ifndef KWIT_UTILITY_LOAD_EXPECT_H
#define KWIT_UTILITY_LOAD_EXPECT_H

#include "utility/run/address.h"
#include "utility/run/variables.h"

typedef enum kwit_clause_kind {
    KWIT_CLAUSE_SKIPPED, /* it is about an action that has been retired */
    KWIT_CLAUSE_GIVEN,
    KWIT_CLAUSE_PARAM,
    KWIT_CLAUSE_EVENT,
    KWIT_CLAUSE_RUNNING,
    KWIT_CLAUSE_WINS, /* an index of -1 is no winner on the first channel */
    KWIT_CLAUSE_LOSES,
    KWIT_CLAUSE_TARGET,
    KWIT_CLAUSE_SCORE,
    KWIT_CLAUSE_VARIABLE,
} kwit_clause_kind;

typedef struct kwit_clause {
    kwit_clause_kind kind;
    kwit_file_place source;
    int32_t index; /* an action, a parameter or a place */
    kwit_address address;
    kwit_cell value;
    kwit_occurrence occurrence;
    double least, most;
} kwit_clause;

typedef struct kwit_expectation {
    const char *name;
    double seconds;
    kwit_clause *clauses;
    int32_t clause_count;
} kwit_expectation;

#define KWIT_EXPECT_TICK 0.1 /* s; the longest step of a case */

/* A case has one decision, and then enough more to fill its seconds. */
static inline int32_t kwit_expectation_ticks(const kwit_expectation *e) {
    const double rounding = 1e-6; /* ticks; 0.3 s is three of them, though the division gives a little more */
    return 1 + (int32_t)ceil(e->seconds / KWIT_EXPECT_TICK - rounding);
}

/* Runs the behaviour's `expectation_count` cases, each on a fresh agent, and reports every clause that fails
 * as an error at its place in the file. True if none did. */
bool kwit_behaviour_test(kwit_loader *loader, const kwit_behaviour *behaviour);

#endif
