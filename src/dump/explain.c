#include "dump/explain.h"

#define LEAST_RISE 0.01 /* from one end of a curve to the other; a bell has less */

const char *const kwit_bar_names[] = {"", "vetoed", "cooling", "chance", "goal"};

typedef struct explainer {
    kwit_blackboard blackboard;
    kwit_explain_fn callback;
    void *user;
    kwit_explained action; /* the row that the nodes belong to */
    int32_t place;         /* of its target */
    int32_t culprit;       /* the node that holds it down most, or -1 */
} explainer;

int32_t kwit_scoring_root(kwit_blackboard blackboard, int32_t action, int32_t place) {
    const kwit_action *about = &blackboard.behaviour->actions[action];
    if (about->keep < 0)
        return about->score;
    int32_t ran = kwit_blackboard_winner(blackboard, about->channel);
    uint32_t target = kwit_blackboard_target(blackboard, about->channel);
    if (kwit_blackboard_started(blackboard, about->channel)) {
        ran = kwit_blackboard_channel(blackboard, about->channel, KWIT_CHANNEL_PREVIOUS)->i;
        target = kwit_blackboard_channel(blackboard, about->channel, KWIT_CHANNEL_PREVIOUS_TARGET)->u;
    }
    if (ran != action || target != kwit_blackboard_target_at(blackboard, about->list, place))
        return about->score;
    /* An action that had ended by itself was no longer running. Only its score shows that. */
    float kept = kwit_blackboard_action_cell(blackboard, about, about->keep_row, place)->f;
    return kwit_blackboard_score(blackboard, about, place) == kept ? about->keep : about->score;
}

kwit_bar kwit_bar_when_scored(kwit_blackboard blackboard, int32_t action, int32_t place) {
    const kwit_action *about = &blackboard.behaviour->actions[action];
    kwit_bar bar = kwit_blackboard_bar(blackboard, action, place);
    kwit_change change;
    bool just_lost = bar == KWIT_BAR_COOLING && kwit_blackboard_change(blackboard, about->channel, &change) &&
                     change.previous_action == action &&
                     change.previous_outcome == KWIT_OUTCOME_INTERRUPTED &&
                     change.previous_target == kwit_blackboard_target_at(blackboard, about->list, place);
    return just_lost ? KWIT_BAR_NONE : bar;
}

const kwit_input_row *kwit_node_input(const kwit_behaviour *behaviour, const kwit_node *node) {
    KWIT_ASSERT(node->kind == KWIT_NODE_INPUT);
    return &behaviour->inputs[node->input].about;
}

/* The child that holds a node down most. That is the lowest, but among alternatives it is the highest, since
 * that one carries the score. Of equal alternatives it is the larger tree, which has more to tell. */
static int32_t weakest_child(kwit_blackboard blackboard, int32_t parent, int32_t place) {
    const kwit_node *nodes = blackboard.behaviour->nodes;
    kwit_node_kind kind = nodes[parent].kind;
    bool are_alternatives = kind == KWIT_NODE_SUM || kind == KWIT_NODE_MAX || kind == KWIT_NODE_FIRST_NONZERO;
    int32_t weakest = parent + 1;
    float least = INFINITY;
    for (int32_t child = parent + 1; child < parent + nodes[parent].size; child += nodes[child].size) {
        float score = kwit_blackboard_explain(blackboard, child, place, NULL);
        float strength = are_alternatives ? -score : score;
        bool wins_tie = are_alternatives && strength == least && nodes[child].size > nodes[weakest].size;
        if (strength < least || wins_tie) {
            least = strength;
            weakest = child;
        }
    }
    return weakest;
}

/* Whether a node's range, curve and scale give more for more. */
static bool rises(kwit_blackboard blackboard, const kwit_node *node) {
    double curve = (double)kwit_blackboard_curve(blackboard, &node->curve, 1) -
                   kwit_blackboard_curve(blackboard, &node->curve, 0);
    double range = (double)kwit_blackboard_number(blackboard, node->range[1]) -
                   kwit_blackboard_number(blackboard, node->range[0]);
    double to = (double)kwit_blackboard_number(blackboard, node->to[1]) -
                kwit_blackboard_number(blackboard, node->to[0]);
    return fabs(curve) > LEAST_RISE &&
           curve * range * to * kwit_blackboard_number(blackboard, node->weight) > 0;
}

/* Goes down from the root for as long as a child is to blame. None is if the aggregation itself makes a zero
 * of children that are above it, or if a higher child would not help. */
static int32_t weakest_node(kwit_blackboard blackboard, int32_t index, int32_t place) {
    const kwit_node *nodes = blackboard.behaviour->nodes;
    while (nodes[index].child_count > 0 && rises(blackboard, &nodes[index])) {
        int32_t child = weakest_child(blackboard, index, place);
        if (kwit_blackboard_explain(blackboard, index, place, NULL) <= 0 &&
            kwit_blackboard_explain(blackboard, child, place, NULL) > 0)
            break;
        index = child;
    }
    return index;
}

/* A patch has the last word, so its line is the one to edit. */
static void set_source(kwit_explained *explained, kwit_file_place place, kwit_mentions sources) {
    if (sources.count > 0)
        place = sources.list[sources.count - 1].place;
    explained->sources = sources;
    explained->row.file = place.file ? place.file : "";
    explained->row.line = place.line;
}

static const char *category_name(const kwit_behaviour *behaviour, const kwit_node *node, float value) {
    const kwit_input_row *input = kwit_node_input(behaviour, node);
    for (int32_t i = 0; input->choices && input->choices[i]; i++) {
        if ((float)i == value)
            return input->choices[i];
    }
    for (const kwit_node *other = behaviour->nodes; other < behaviour->nodes + behaviour->node_count;
         other++) {
        bool shares_words = other->kind == KWIT_NODE_INPUT && other->input == node->input;
        for (int32_t i = 0; shares_words && i < other->is_count; i++) {
            if (other->is[i] == value)
                return other->is_names[i];
        }
    }
    /* Free text that is empty reads as 0, and the step of an action that has none as -1. */
    bool is_empty = value == 0 || (value < 0 && behaviour->inputs[node->input].is_action_state);
    return is_empty ? "none" : "other";
}

static void explain_node(const explainer *e, int32_t index, int32_t depth) {
    const kwit_behaviour *behaviour = e->blackboard.behaviour;
    const kwit_node *node = &behaviour->nodes[index];
    kwit_explained explained = e->action;
    kwit_explanation *row = &explained.row;
    row->depth = depth;
    row->kind = kwit_node_names[node->kind];
    row->name = node->name ? node->name : "";
    row->score = kwit_blackboard_explain(e->blackboard, index, e->place, NULL);
    row->verdict = "";
    if (index == e->culprit)
        row->verdict = row->score > 0 || e->action.row.score > 0 ? "weakest" : "veto";
    explained.weight = kwit_blackboard_number(e->blackboard, node->weight);
    set_source(&explained, node->source, node->sources);
    if (node->kind == KWIT_NODE_INPUT) {
        kwit_trace trace;
        kwit_blackboard_explain(e->blackboard, index, e->place, &trace);
        row->value = trace.input;
        const kwit_input_row *input = kwit_node_input(behaviour, node);
        row->input = input->name;
        row->unit = input->unit ? input->unit : "";
        if (input->kind == KWIT_KIND_CATEGORY && !isnan(row->value))
            row->category = category_name(behaviour, node, row->value);
    }
    e->callback(e->user, row);
    for (int32_t child = index + 1; child < index + node->size; child += behaviour->nodes[child].size)
        explain_node(e, child, depth + 1);
}

static const char *why_it_lost(kwit_blackboard blackboard, int32_t index, int32_t place) {
    const kwit_action *action = &blackboard.behaviour->actions[index];
    if (place < 0)
        return "no_target";
    kwit_bar bar = kwit_bar_when_scored(blackboard, index, place);
    if (bar != KWIT_BAR_NONE)
        return kwit_bar_names[bar];
    int32_t winner = kwit_blackboard_winner(blackboard, action->channel);
    bool outranked =
        winner >= 0 && kwit_blackboard_number(blackboard, blackboard.behaviour->actions[winner].rank) >
                           kwit_blackboard_number(blackboard, action->rank);
    return outranked ? "outranked" : "beaten";
}

/* `place` is -1 for an action whose list is empty. */
static void explain_action(explainer *e, int32_t index, int32_t place) {
    kwit_blackboard blackboard = e->blackboard;
    const kwit_action *action = &blackboard.behaviour->actions[index];
    uint32_t target = place < 0 ? KWIT_NO_TARGET : kwit_blackboard_target_at(blackboard, action->list, place);
    bool won = kwit_blackboard_winner(blackboard, action->channel) == index &&
               (place < 0 || target == kwit_blackboard_target(blackboard, action->channel));
    e->action.row = (kwit_explanation){
        .size = sizeof e->action.row,
        .channel = action->channel,
        .action = index,
        .target = target,
        .won = won,
        .kind = "action",
        .name = action->name,
        .verdict = won ? kwit_reason_text(kwit_blackboard_reason(blackboard, action->channel))
                       : why_it_lost(blackboard, index, place),
        .input = "",
        .unit = "",
        .category = "",
        .score = place < 0 ? 0 : kwit_blackboard_score(blackboard, action, place),
    };
    e->action.weight = kwit_blackboard_number(blackboard, action->weight);
    set_source(&e->action, action->source, action->sources);
    e->callback(e->user, &e->action.row);
    if (place < 0)
        return;
    int32_t root = kwit_scoring_root(blackboard, index, place);
    bool blameless =
        won || e->action.weight <= 0 || blackboard.behaviour->nodes[root].kind == KWIT_NODE_VALUE;
    e->place = place;
    e->culprit = blameless ? -1 : weakest_node(blackboard, root, place);
    if (e->culprit >= 0 && kwit_blackboard_explain(blackboard, e->culprit, place, NULL) >= 1)
        e->culprit = -1;
    explain_node(e, root, 1);
}

void kwit_explain_blackboard(kwit_blackboard blackboard, kwit_explain_fn callback, void *user) {
    kwit_float_mode mode = kwit_float_mode_enter();
    explainer e = {.blackboard = blackboard, .callback = callback, .user = user};
    for (int32_t c = 0; c < blackboard.behaviour->channel_count; c++) {
        const kwit_channel *channel = &blackboard.behaviour->channels[c];
        for (int32_t i = 0; i < channel->action_count; i++) {
            int32_t places =
                kwit_blackboard_places(blackboard, &blackboard.behaviour->actions[channel->actions[i]]);
            for (int32_t place = places > 0 ? 0 : -1; place < places; place++)
                explain_action(&e, channel->actions[i], place);
        }
    }
    kwit_float_mode_leave(mode);
}
