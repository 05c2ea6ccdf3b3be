#include "dump/explain.h"

const char *const kwit_bar_names[] = {"", "vetoed", "cooling", "chance", "goal"};

typedef struct telling {
    kwit_blackboard blackboard;
    kwit_explain_fn hear;
    void *user;
    kwit_explanation action; /* the row that the nodes belong to */
    int32_t place, culprit;
} telling;

int32_t kwit_scoring_root(kwit_blackboard blackboard, int32_t action, int32_t place) {
    const kwit_action *about = &blackboard.behaviour->actions[action];
    if (about->keep < 0)
        return about->score;
    bool changed = kwit_blackboard_started(blackboard, about->channel);
    int32_t ran = kwit_blackboard_channel(blackboard, about->channel,
                                          changed ? KWIT_CHANNEL_PREVIOUS : KWIT_CHANNEL_ACTION)
                      ->i;
    uint32_t target = kwit_blackboard_channel(blackboard, about->channel,
                                              changed ? KWIT_CHANNEL_PREVIOUS_TARGET : KWIT_CHANNEL_TARGET)
                          ->u;
    if (ran != action || target != kwit_blackboard_target_at(blackboard, about->list, place))
        return about->score;
    /* An action that had ended by itself was no longer running, which only its score tells. */
    float kept = kwit_blackboard_cell(blackboard, about->keep_row + kwit_place_offset(blackboard.behaviour,
                                                                                      about->list, place))
                     ->f;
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
    static const kwit_input_row OWN_STATE[] = {
        [KWIT_SIGNAL_RUNNING] = {.name = "action.running", .kind = KWIT_KIND_FLAG},
        [KWIT_SIGNAL_TIME_RUNNING] = {.name = "action.time_running", .unit = "s"},
        [KWIT_SIGNAL_TIME_SINCE] = {.name = "action.time_since", .unit = "s"},
    };
    kwit_signal_kind kind = node->signal < 0 ? KWIT_SIGNAL_FILTER : behaviour->signals[node->signal].kind;
    return kind == KWIT_SIGNAL_FILTER ? &behaviour->inputs[node->input].about : &OWN_STATE[kind];
}

/* The leaf that holds a tree down most: the lowest child at each level, but among alternatives the highest,
 * since that is the one that carries the score. Of equals, the larger tree has more to tell. */
static int32_t weakest_leaf(kwit_blackboard blackboard, int32_t node, int32_t place) {
    const kwit_node *nodes = blackboard.behaviour->nodes;
    while (nodes[node].child_count > 0) {
        kwit_node_kind kind = nodes[node].kind;
        bool alternatives = kind == KWIT_NODE_SUM || kind == KWIT_NODE_MAX || kind == KWIT_NODE_FIRST_NONZERO;
        int32_t weakest = node + 1;
        float least = INFINITY;
        for (int32_t child = node + 1; child < node + nodes[node].size; child += nodes[child].size) {
            float score =
                (alternatives ? -1.0f : 1.0f) * kwit_blackboard_explain(blackboard, child, place, NULL);
            if (score < least ||
                (alternatives && score == least && nodes[child].size > nodes[weakest].size)) {
                least = score;
                weakest = child;
            }
        }
        node = weakest;
    }
    return node;
}

static void set_source(kwit_explanation *row, kwit_file_place source) {
    row->file = source.file ? source.file : "";
    row->line = source.line;
}

static const char *category_name(const kwit_node *node, const kwit_input_row *input, float value) {
    for (int32_t i = 0; input->choices && input->choices[i]; i++) {
        if ((float)i == value)
            return input->choices[i];
    }
    for (int32_t i = 0; i < node->is_count; i++) {
        if (node->is[i] == value)
            return node->is_names[i];
    }
    return value == 0 ? "none" : "other";
}

static void tell_node(const telling *tell, int32_t index, int32_t depth) {
    const kwit_behaviour *behaviour = tell->blackboard.behaviour;
    const kwit_node *node = &behaviour->nodes[index];
    kwit_explanation row = tell->action;
    row.depth = depth;
    row.kind = kwit_node_names[node->kind];
    row.name = node->name ? node->name : "";
    row.score = kwit_blackboard_explain(tell->blackboard, index, tell->place, NULL);
    row.verdict = index != tell->culprit ? "" : row.score > 0 || tell->action.score > 0 ? "weakest" : "veto";
    set_source(&row, node->source);
    if (node->kind == KWIT_NODE_INPUT) {
        kwit_trace trace;
        kwit_blackboard_explain(tell->blackboard, index, tell->place, &trace);
        row.value = trace.input;
        const kwit_input_row *input = kwit_node_input(behaviour, node);
        row.input = input->name;
        row.unit = input->unit ? input->unit : "";
        if (input->kind == KWIT_KIND_CATEGORY && !isnan(row.value))
            row.category = category_name(node, input, row.value);
    }
    tell->hear(tell->user, &row);
    for (int32_t child = index + 1; child < index + node->size; child += behaviour->nodes[child].size)
        tell_node(tell, child, depth + 1);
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
static void tell_action(telling *tell, int32_t index, int32_t place) {
    kwit_blackboard blackboard = tell->blackboard;
    const kwit_action *action = &blackboard.behaviour->actions[index];
    uint32_t target = place < 0 ? KWIT_NO_TARGET : kwit_blackboard_target_at(blackboard, action->list, place);
    bool won = kwit_blackboard_winner(blackboard, action->channel) == index &&
               (place < 0 || target == kwit_blackboard_target(blackboard, action->channel));
    tell->action = (kwit_explanation){
        .size = sizeof tell->action,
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
    set_source(&tell->action, action->source);
    tell->hear(tell->user, &tell->action);
    if (place < 0)
        return;
    int32_t root = kwit_scoring_root(blackboard, index, place);
    bool blameless = won || blackboard.behaviour->nodes[root].kind == KWIT_NODE_VALUE;
    tell->place = place;
    tell->culprit = blameless ? -1 : weakest_leaf(blackboard, root, place);
    if (tell->culprit >= 0 && kwit_blackboard_explain(blackboard, tell->culprit, place, NULL) >= 1)
        tell->culprit = -1;
    tell_node(tell, root, 1);
}

void kwit_explain_blackboard(kwit_blackboard blackboard, kwit_explain_fn hear, void *user) {
    kwit_float_mode mode = kwit_float_mode_enter();
    telling tell = {.blackboard = blackboard, .hear = hear, .user = user};
    for (int32_t c = 0; c < blackboard.behaviour->channel_count; c++) {
        const kwit_channel *channel = &blackboard.behaviour->channels[c];
        for (int32_t i = 0; i < channel->action_count; i++) {
            int32_t places =
                kwit_blackboard_places(blackboard, &blackboard.behaviour->actions[channel->actions[i]]);
            for (int32_t place = places > 0 ? 0 : -1; place < places; place++)
                tell_action(&tell, channel->actions[i], place);
        }
    }
    kwit_float_mode_leave(mode);
}
