#include "utility/kernel/explain.h"

#include "utility/kernel/simd_nodes.h"

/* What a node takes in, before its range. */
static float input_of(kwit_blackboard blackboard, int32_t index, int32_t place, kwit_trace *traces) {
    const kwit_node *node = &blackboard.behaviour->nodes[index];
    if (node->kind == KWIT_NODE_VALUE)
        return kwit_blackboard_number(blackboard, node->value);
    if (node->kind == KWIT_NODE_INPUT) {
        int32_t offset = kwit_place_offset(blackboard.behaviour, node->list, place);
        return kwit_blackboard_cell(blackboard, node->row + offset)->f;
    }
    aggregate so_far = {0};
    for (int32_t i = 0, child = 1; i < node->child_count; i++, child += node[child].size) {
        float score =
            kwit_blackboard_explain(blackboard, index + child, place, traces ? traces + child : NULL);
        aggregate_add(&so_far, node, i, score);
    }
    return aggregate_end(&so_far, node, blackboard.cells);
}

float kwit_blackboard_explain(kwit_blackboard blackboard, int32_t index, int32_t place, kwit_trace *traces) {
    KWIT_ASSERT(index >= 0 && index < blackboard.behaviour->node_count);
    const kwit_node *node = &blackboard.behaviour->nodes[index];
    const kwit_shape *shape = &blackboard.behaviour->program->shapes[index];
    kwit_trace trace = {.input = input_of(blackboard, index, place, traces)};
    bool is_unset = node->kind == KWIT_NODE_INPUT && isnan(trace.input);
    if (!is_unset) {
        float x = node->is_count > 0 ? test_category(node, trace.input) : trace.input;
        trace.x = node_range(node, shape, blackboard.cells, x);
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
                sanitise(kwit_blackboard_explain(blackboard, value->node, place, NULL));
    }
}
