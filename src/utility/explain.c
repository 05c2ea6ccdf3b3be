/* One agent's tree, walked node by node with the kernel's own arithmetic. */
#include "utility/curve.h"
#include "utility/lane_nodes.h"
#include "utility/select.h"

float kwit_mind_curve(kwit_mind mind, const kwit_curve *curve, float x) {
    if (curve->prepared)
        return apply_curve(curve->kind, curve->prepared, x);
    double numbers[4 * KWIT_MOST_POINTS];
    float prepared[KWIT_CURVE_PREPARED];
    for (int32_t i = 0; i < curve->count; i++) {
        kwit_number number = curve->numbers[i];
        numbers[i] = mind.cells && number.row >= 0 ? (double)kwit_mind_number(mind, number) : number.value;
    }
    kwit_curves[curve->kind].prepare(numbers, curve->count, prepared);
    return apply_curve(curve->kind, prepared, x);
}

float kwit_mind_explain(kwit_mind mind, int32_t index, int32_t place, kwit_trace *traces) {
    const kwit_behaviour *behaviour = mind.behaviour;
    const kwit_node *node = &behaviour->nodes[index];
    const kwit_shape *shape = &behaviour->program->shapes[index];
    kwit_trace trace = {0};
    if (node->kind == KWIT_NODE_VALUE) {
        trace.input = kwit_mind_number(mind, node->value);
    } else if (node->kind == KWIT_NODE_INPUT) {
        trace.input = kwit_mind_cell(mind, node->row + kwit_place_offset(behaviour, node->list, place))->f;
    } else {
        tally t = {0};
        for (int32_t i = 0, child = 1; i < node->child_count; i++, child += node[child].size)
            tally_add(&t, node, i,
                      kwit_mind_explain(mind, index + child, place, traces ? traces + child : NULL));
        trace.input = tally_end(&t, node, mind.cells);
    }
    if (node->kind != KWIT_NODE_INPUT || !isnan(trace.input)) {
        trace.x = node_range(node, shape, mind.cells,
                             node->is_count > 0 ? test_category(node, trace.input) : trace.input);
        trace.y = kwit_mind_curve(mind, &node->curve, trace.x);
        trace.score = node_scale(node, shape, mind.cells, trace.y);
    }
    if (traces)
        *traces = trace;
    return trace.score;
}

void kwit_mind_fill_deed(kwit_mind mind, const kwit_deed *deed, int32_t place) {
    for (int32_t i = 0; i < mind.behaviour->manoeuvres[deed->manoeuvre].argument_count; i++) {
        const kwit_value *value = &deed->arguments[i];
        /* When the target has gone, what depends on it keeps its last value. */
        if (value->node >= 0 && (place >= 0 || mind.behaviour->nodes[value->node].list < 0))
            kwit_mind_cell(mind, value->number.row)->f =
                tidy(kwit_mind_explain(mind, value->node, place, NULL));
    }
}
