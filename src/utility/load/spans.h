/* Interval arithmetic on nodes, for the linter. A node's span holds every score that it can have, whatever
 * its inputs and parameters are. It may hold more. */
#ifndef KWIT_UTILITY_LOAD_SPANS_H
#define KWIT_UTILITY_LOAD_SPANS_H

#include "utility/tree.h"

typedef struct kwit_span {
    double low, high;
} kwit_span;

kwit_span kwit_span_at(double x);
/* The least span that holds both. */
kwit_span kwit_span_with(kwit_span s, double x);
kwit_span kwit_span_times(kwit_span a, kwit_span b);
/* A parameter may be anything. */
kwit_span kwit_span_of_number(kwit_number number);

/* A curve at x, with its parameters at their defaults. */
double kwit_curve_at(const kwit_curve *curve, double x);
kwit_span kwit_span_through_curve(const kwit_curve *curve, kwit_span x);

/* What a consideration's input can be. A built-in number may leave its range, which is only the usual one. */
kwit_span kwit_input_span(const kwit_behaviour *behaviour, const kwit_node *node);
/* What can go into a node's curve. `spans` is by node, and must be filled in for its children. */
kwit_span kwit_span_before_curve(const kwit_behaviour *behaviour, const kwit_span *spans, int32_t index);
kwit_span kwit_node_span(const kwit_behaviour *behaviour, const kwit_node *node, kwit_span before_curve);

#endif
