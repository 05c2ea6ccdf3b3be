#include "utility/kernel/explain.h"

#include "utility/kernel/simd_nodes.h"

float kwit_blackboard_explain(kwit_blackboard blackboard, int32_t index, int32_t place, kwit_trace *traces) {
    const kwit_behaviour *behaviour = blackboard.behaviour;
    const kwit_node *node = &behaviour->nodes[index];
    const kwit_shape *shape = &behaviour->program->shapes[index];
    kwit_trace trace = {0};
    if (node->kind == KWIT_NODE_VALUE) {
        trace.input = kwit_blackboard_number(blackboard, node->value);
    } else if (node->kind == KWIT_NODE_INPUT) {
        trace.input =
            kwit_blackboard_cell(blackboard, node->row + kwit_place_offset(behaviour, node->list, place))->f;
    } else {
        tally t = {0};
        for (int32_t i = 0, child = 1; i < node->child_count; i++, child += node[child].size)
            tally_add(
                &t, node, i,
                kwit_blackboard_explain(blackboard, index + child, place, traces ? traces + child : NULL));
        trace.input = tally_end(&t, node, blackboard.cells);
    }
    if (node->kind != KWIT_NODE_INPUT || !isnan(trace.input)) {
        trace.x = node_range(node, shape, blackboard.cells,
                             node->is_count > 0 ? test_category(node, trace.input) : trace.input);
        trace.y = kwit_blackboard_curve(blackboard, &node->curve, trace.x);
        trace.score = node_scale(node, shape, blackboard.cells, trace.y);
    }
    if (traces)
        *traces = trace;
    return trace.score;
}

void kwit_blackboard_fill_command(kwit_blackboard blackboard, const kwit_command *command, int32_t place) {
    for (int32_t i = 0; i < blackboard.behaviour->manoeuvres[command->manoeuvre].argument_count; i++) {
        const kwit_value *value = &command->arguments[i];
        /* When the target has gone, what depends on it keeps its last value. */
        if (value->node >= 0 && (place >= 0 || blackboard.behaviour->nodes[value->node].list < 0))
            kwit_blackboard_cell(blackboard, value->number.row)->f =
                tidy(kwit_blackboard_explain(blackboard, value->node, place, NULL));
    }
}
