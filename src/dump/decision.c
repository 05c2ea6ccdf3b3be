/* The record of one decision. Its outline comes first; the bulk, from "dt" on, comes last. */
#include "dump/dump.h"
#include "dump/explain.h"
#include "utility/select.h"

static bool any_switch(kwit_mind mind) {
    for (int32_t channel = 0; channel < mind.behaviour->channel_count; channel++) {
        if (kwit_mind_started(mind, channel))
            return true;
    }
    return false;
}

static void write_channel_cells(const kwit_pen *pen, const char *key, kwit_mind mind, int32_t offset) {
    pen_array(pen, key);
    for (int32_t channel = 0; channel < mind.behaviour->channel_count; channel++)
        pen_id(pen, NULL, kwit_mind_channel(mind, channel, offset)->u);
    pen_array_end(pen);
}

static void write_outline(const kwit_pen *pen, kwit_mind mind) {
    const kwit_behaviour *behaviour = mind.behaviour;
    write_channel_cells(pen, "winners", mind, KWIT_CHANNEL_ACTION);
    write_channel_cells(pen, "targets", mind, KWIT_CHANNEL_TARGET);
    if (behaviour->step_count > 0)
        write_channel_cells(pen, "steps", mind, KWIT_CHANNEL_STEP);
    pen_array(pen, "why");
    for (int32_t channel = 0; channel < behaviour->channel_count; channel++)
        pen_text(pen, NULL, kwit_reason_text(kwit_mind_reason(mind, channel)));
    pen_array_end(pen);
    pen_array(pen, "scores");
    for (int32_t i = 0; i < behaviour->action_count; i++)
        pen_rounded(pen, NULL, kwit_mind_best_score(mind, &behaviour->actions[i], NULL));
    pen_array_end(pen);
}

/* An input that was never set may fall back on a default, and a NaN may not, so the two must stay apart. */
static void write_cell(const kwit_pen *pen, kwit_cell cell, uint32_t unset) {
    if (isnan(cell.f))
        pen_text(pen, NULL, cell.u == unset ? NULL : "NaN");
    else
        pen_exact(pen, NULL, cell.f);
}

static void write_params(const kwit_pen *pen, const kwit_behaviour *behaviour, const kwit_cell *cells) {
    bool changed = false;
    for (int32_t i = 0; i < behaviour->param_count; i++)
        changed = changed || cells[KWIT_ROW_PARAMS + i].f != behaviour->params[i].value;
    if (!changed)
        return;
    pen_array(pen, "params");
    for (int32_t i = 0; i < behaviour->param_count; i++)
        pen_exact(pen, NULL, cells[KWIT_ROW_PARAMS + i].f);
    pen_array_end(pen);
}

static void write_inputs(const kwit_pen *pen, const kwit_behaviour *behaviour, const kwit_cell *cells) {
    pen_array(pen, "inputs");
    for (int32_t i = 0; i < behaviour->feed_count; i++)
        write_cell(pen, cells[behaviour->feeds[i].row], behaviour->rows[behaviour->feeds[i].row].initial);
    pen_array_end(pen);
    pen_array(pen, "lists");
    for (int32_t l = 0; l < behaviour->list_count; l++) {
        const kwit_list *list = &behaviour->lists[l];
        pen_array(pen, NULL);
        for (int32_t place = 0; list->used && place < cells[list->count_row].i; place++) {
            const kwit_cell *target = cells + place * list->stride;
            pen_array(pen, NULL);
            pen_whole(pen, NULL, target[list->id_row].u);
            for (int32_t i = 0; i < list->feed_count; i++)
                write_cell(pen, target[list->feeds[i].row], behaviour->rows[list->feeds[i].row].initial);
            pen_array_end(pen);
        }
        pen_array_end(pen);
    }
    pen_array_end(pen);
}

static void write_tree(kwit_dump *dump, kwit_mind mind, int32_t root, int32_t place) {
    kwit_mind_explain(mind, root, place, dump->traces);
    pen_array(&dump->pen, NULL);
    for (int32_t i = 0; i < mind.behaviour->nodes[root].size; i++)
        pen_rounded(&dump->pen, NULL, dump->traces[i].score);
    pen_array_end(&dump->pen);
}

static void open_place(const kwit_pen *pen, int32_t index, int32_t place) {
    pen_array(pen, NULL);
    pen_whole(pen, NULL, index);
    pen_whole(pen, NULL, place);
}

static void write_nodes(kwit_dump *dump, kwit_mind mind) {
    const kwit_pen *pen = &dump->pen;
    const kwit_behaviour *behaviour = mind.behaviour;
    pen_array(pen, "nodes");
    for (int32_t a = 0; a < behaviour->action_count; a++) {
        pen_array(pen, NULL);
        for (int32_t place = 0; place < kwit_mind_places(mind, &behaviour->actions[a]); place++)
            write_tree(dump, mind, behaviour->actions[a].score, place);
        pen_array_end(pen);
    }
    pen_array_end(pen);
}

/* The lists below hold a row for some pairs of an action and a target, and are left out when empty. */
typedef struct sparse {
    kwit_dump *dump;
    const char *key; /* NULL once the list is open */
} sparse;

static const kwit_pen *open_row(sparse *list, int32_t index, int32_t place) {
    if (list->key)
        pen_array(&list->dump->pen, list->key);
    list->key = NULL;
    open_place(&list->dump->pen, index, place);
    return &list->dump->pen;
}

static void write_keep(sparse *list, kwit_mind mind, int32_t action, int32_t place) {
    int32_t root = kwit_scoring_root(mind, action, place);
    if (root == mind.behaviour->actions[action].score)
        return;
    const kwit_pen *pen = open_row(list, action, place);
    write_tree(list->dump, mind, root, place);
    pen_array_end(pen);
}

/* Whether what a node reads is of interest, and cannot be found among the inputs. */
static bool is_derived(const kwit_node *node) {
    if (node->kind == KWIT_NODE_INPUT)
        return node->signal >= 0;
    return node->child_count > 0 && (node->has_range || node->curve.kind != KWIT_CURVE_LINEAR);
}

static void write_derived(sparse *list, kwit_mind mind, int32_t action, int32_t place) {
    const kwit_node *nodes = mind.behaviour->nodes;
    int32_t root = kwit_scoring_root(mind, action, place);
    for (int32_t n = root; n < root + nodes[root].size; n++) {
        if (!is_derived(&nodes[n]))
            continue;
        kwit_mind_explain(mind, n, place, list->dump->traces);
        const kwit_pen *pen = open_row(list, n, place);
        pen_rounded(pen, NULL, list->dump->traces[0].input);
        pen_array_end(pen);
    }
}

static void write_bar(sparse *list, kwit_mind mind, int32_t action, int32_t place) {
    kwit_bar bar = kwit_bar_when_scored(mind, action, place);
    if (bar == KWIT_BAR_NONE || bar == KWIT_BAR_VETOED)
        return;
    const kwit_pen *pen = open_row(list, action, place);
    pen_text(pen, NULL, kwit_bar_names[bar]);
    if (bar == KWIT_BAR_COOLING) {
        uint32_t target = kwit_mind_target_at(mind, mind.behaviour->actions[action].list, place);
        pen_rounded(pen, NULL, kwit_mind_cooling(mind, action, target));
    }
    pen_array_end(pen);
}

static void write_sparse(kwit_dump *dump, kwit_mind mind, const char *key,
                         void (*write)(sparse *list, kwit_mind mind, int32_t action, int32_t place)) {
    sparse list = {dump, key};
    for (int32_t a = 0; a < mind.behaviour->action_count; a++) {
        for (int32_t place = 0; place < kwit_mind_places(mind, &mind.behaviour->actions[a]); place++)
            write(&list, mind, a, place);
    }
    if (!list.key)
        pen_array_end(&dump->pen);
}

static void write_held(const kwit_pen *pen, kwit_mind mind) {
    double now = kwit_mind_time(mind, KWIT_ROW_CLOCK);
    pen_array(pen, "held");
    for (int32_t c = 0; c < mind.behaviour->channel_count; c++) {
        double since = kwit_mind_time(mind, mind.behaviour->channels[c].row + KWIT_CHANNEL_SINCE);
        pen_fine(pen, NULL, kwit_mind_winner(mind, c) < 0 ? 0 : now - since);
    }
    pen_array_end(pen);
}

static bool is_news(const kwit_behaviour *behaviour, const kwit_subject *subject, int32_t row) {
    return row < behaviour->row_count && subject->entries[KWIT_TOPIC_BEHAVIOUR]->is_state[row] &&
           subject->before[row].u != behaviour->rows[row].initial;
}

/* Runs of a first row and the values from there on, for the rows that differ from a new agent's. A run takes
 * in a single row that does not, which is shorter than starting another. */
static void write_state(const kwit_pen *pen, const kwit_behaviour *behaviour, const kwit_subject *subject) {
    const bool *is_state = subject->entries[KWIT_TOPIC_BEHAVIOUR]->is_state;
    pen_array(pen, "state");
    for (int32_t row = 0; row < behaviour->row_count; row++) {
        if (!is_news(behaviour, subject, row))
            continue;
        pen_array(pen, NULL);
        pen_whole(pen, NULL, row);
        for (; is_news(behaviour, subject, row) || (is_news(behaviour, subject, row + 1) && is_state[row]);
             row++) {
            if (behaviour->rows[row].is_float)
                write_cell(pen, subject->before[row], KWIT_UNSET_BITS);
            else
                pen_whole(pen, NULL, subject->before[row].i);
        }
        pen_array_end(pen);
    }
    pen_array_end(pen);
}

bool kwit_dump_decision(kwit_dump *dump, kwit_subject *subject, kwit_mind mind, kwit_describer sections,
                        const void *context) {
    if (!subject->decided)
        return false;
    subject->decided = false;
    bool switched = any_switch(mind);
    if (!kwit_dump_wants(dump, subject, switched))
        return false;
    const kwit_pen *pen = kwit_dump_open_line(dump, "decision", subject);
    pen_whole(pen, "behaviour", subject->entries[KWIT_TOPIC_BEHAVIOUR]->id);
    if (switched)
        pen_flag(pen, "switched", true);
    write_outline(pen, mind);
    if (sections)
        sections(pen, context);
    pen_exact(pen, "dt", subject->before[KWIT_ROW_DUE].f);
    write_held(pen, mind);
    write_params(pen, mind.behaviour, subject->before);
    write_inputs(pen, mind.behaviour, subject->before);
    write_nodes(dump, mind);
    write_sparse(dump, mind, "keep", write_keep);
    write_sparse(dump, mind, "derived", write_derived);
    write_sparse(dump, mind, "barred", write_bar);
    write_state(pen, mind.behaviour, subject);
    kwit_dump_close_line(dump);
    return true;
}
