#include "utility/load/spans.h"

#include "utility/load/reader.h"

#define ANYTHING ((kwit_span){-INFINITY, INFINITY})

kwit_span kwit_span_with(kwit_span s, double x) {
    return (kwit_span){x < s.low ? x : s.low, x > s.high ? x : s.high};
}

kwit_span kwit_span_at(double x) {
    return (kwit_span){x, x};
}

kwit_span kwit_span_of_number(kwit_number number) {
    return number.row < 0 ? kwit_span_at((float)number.value) : ANYTHING;
}

/* Here 0 times infinity is 0. */
static double product(double a, double b) {
    return a == 0 || b == 0 ? 0 : a * b;
}

kwit_span kwit_span_times(kwit_span a, kwit_span b) {
    kwit_span s = kwit_span_with(kwit_span_at(product(a.low, b.low)), product(a.low, b.high));
    return kwit_span_with(kwit_span_with(s, product(a.high, b.low)), product(a.high, b.high));
}

static kwit_span plus(kwit_span a, kwit_span b) {
    kwit_span s = {a.low + b.low, a.high + b.high};
    return isnan(s.low) || isnan(s.high) ? ANYTHING : s;
}

static kwit_span aggregate(const kwit_behaviour *b, const kwit_span *spans, int32_t index) {
    const kwit_node *node = &b->nodes[index];
    kwit_span total = spans[index + 1], hull = total;
    for (int32_t child = 1 + node[1].size; child < node->size; child += node[child].size) {
        kwit_span s = spans[index + child];
        hull = kwit_span_with(kwit_span_with(hull, s.low), s.high);
        if (node->kind == KWIT_NODE_PRODUCT)
            total = kwit_span_times(total, s);
        else if (node->kind == KWIT_NODE_MIN)
            total = (kwit_span){fmin(total.low, s.low), fmin(total.high, s.high)};
        else if (node->kind == KWIT_NODE_MAX)
            total = (kwit_span){fmax(total.low, s.low), fmax(total.high, s.high)};
        else
            total = plus(total, s);
    }
    if (node->compensation != KWIT_COMPENSATION_NONE && (hull.low < 0 || total.high != 0))
        total = hull.low < 0 || hull.high > 1 ? ANYTHING : kwit_span_with(total, 1);
    else if (node->kind == KWIT_NODE_AVERAGE)
        total = kwit_span_times(total, kwit_span_at(1.0 / node->child_count));
    else if (node->kind == KWIT_NODE_GEOMETRIC_MEAN || node->kind == KWIT_NODE_RMS)
        total = (kwit_span){0, fmax(hull.high, -hull.low)};
    else if (node->kind == KWIT_NODE_FIRST_NONZERO)
        total = hull;
    return node->has_threshold ? kwit_span_with(total, 0) : total;
}

double kwit_curve_at(const kwit_curve *curve, double x) {
    return kwit_blackboard_curve((kwit_blackboard){0}, curve, (float)kwit_within_largest(x));
}

kwit_span kwit_span_through_curve(const kwit_curve *curve, kwit_span x) {
    int32_t point_size = kwit_curves[curve->kind].point_size;
    if (curve->kind == KWIT_CURVE_LINEAR)
        return x;
    if (!curve->prepared)
        return point_size > 0 ? ANYTHING : (kwit_span){0, 1};
    kwit_span y = kwit_span_with(kwit_span_at(kwit_curve_at(curve, x.low)), kwit_curve_at(curve, x.high));
    if (x.low == x.high || curve->kind <= KWIT_CURVE_LOGISTIC)
        return y;
    for (int32_t i = 0; point_size > 0 && i < curve->count; i += point_size) {
        const kwit_number *point = curve->numbers + i;
        if (curve->kind == KWIT_CURVE_BEZIER || (point[0].value > x.low && point[0].value < x.high))
            y = kwit_span_with(y, (float)point[1].value);
        /* A Bézier lies within its control points. */
        if (curve->kind == KWIT_CURVE_BEZIER && i + point_size < curve->count) {
            double third = (point[4].value - point[0].value) / 3;
            y = kwit_span_with(kwit_span_with(y, point[1].value + point[3].value * third),
                               point[5].value - point[6].value * third);
        }
    }
    return point_size > 0 ? y : (kwit_span){0, 1};
}

static kwit_span through_range(const kwit_node *node, kwit_span x) {
    if (!node->has_range)
        return x;
    double from = node->range[0].value, width = node->range[1].value - from;
    if (kwit_has_param(node->range))
        return (kwit_span){0, 1};
    return kwit_span_with(kwit_span_at(fmax(fmin((x.low - from) / width, 1), 0)),
                          fmax(fmin((x.high - from) / width, 1), 0));
}

kwit_span kwit_input_span(const kwit_behaviour *b, const kwit_node *node) {
    const kwit_input *input = &b->inputs[node->input];
    if (node->is_count > 0 || input->about.kind == KWIT_KIND_FLAG)
        return (kwit_span){0, 1};
    if (input->builtin >= 0 || !input->has_range || kwit_has_param(input->range))
        return ANYTHING;
    return kwit_span_with(kwit_span_at(input->range[0].value), input->range[1].value);
}

kwit_span kwit_span_before_curve(const kwit_behaviour *b, const kwit_span *spans, int32_t index) {
    const kwit_node *node = &b->nodes[index];
    if (node->kind == KWIT_NODE_VALUE)
        return through_range(node, kwit_span_of_number(node->value));
    if (node->kind == KWIT_NODE_INPUT)
        return through_range(node, kwit_input_span(b, node));
    return through_range(node, aggregate(b, spans, index));
}

kwit_span kwit_node_span(const kwit_behaviour *b, const kwit_node *node, kwit_span before_curve) {
    kwit_span low = kwit_span_of_number(node->to[0]);
    kwit_span rise = plus(kwit_span_of_number(node->to[1]), kwit_span_times(low, kwit_span_at(-1)));
    kwit_span stretched =
        plus(low, kwit_span_times(rise, kwit_span_through_curve(&node->curve, before_curve)));
    kwit_span score = kwit_span_times(stretched, kwit_span_of_number(node->weight));
    if (node->kind != KWIT_NODE_INPUT)
        return score;
    const kwit_input *input = &b->inputs[node->input];
    bool is_delayed = node->signal >= 0 && !kwit_is_constant(b->signals[node->signal].delay, 0);
    bool may_be_unset = (is_delayed || !kwit_input_is_derived(input)) && isnan(input->preset.value);
    return may_be_unset ? kwit_span_with(score, 0) : score;
}
