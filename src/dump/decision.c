/* The record of one decision. Its outline comes first; the bulk, from "dt" on, comes last. */
#include "dump/dump.h"
#include "dump/explain.h"
#include "utility/run/select.h"
#include "utility/run/variables.h"

static bool has_switched(kwit_blackboard blackboard) {
    for (int32_t channel = 0; channel < blackboard.behaviour->channel_count; channel++) {
        if (kwit_blackboard_started(blackboard, channel))
            return true;
    }
    return false;
}

static void write_channel_cells(const kwit_emitter *emitter, const char *key, kwit_blackboard blackboard,
                                int32_t offset) {
    emit_array(emitter, key);
    for (int32_t channel = 0; channel < blackboard.behaviour->channel_count; channel++)
        emit_id(emitter, NULL, kwit_blackboard_channel(blackboard, channel, offset)->u);
    emit_array_end(emitter);
}

static void write_outline(const kwit_emitter *emitter, kwit_blackboard blackboard) {
    const kwit_behaviour *behaviour = blackboard.behaviour;
    write_channel_cells(emitter, "winners", blackboard, KWIT_CHANNEL_ACTION);
    write_channel_cells(emitter, "targets", blackboard, KWIT_CHANNEL_TARGET);
    if (behaviour->step_count > 0)
        write_channel_cells(emitter, "steps", blackboard, KWIT_CHANNEL_STEP);
    emit_array(emitter, "why");
    for (int32_t channel = 0; channel < behaviour->channel_count; channel++)
        emit_text(emitter, NULL, kwit_reason_text(kwit_blackboard_reason(blackboard, channel)));
    emit_array_end(emitter);
    emit_array(emitter, "scores");
    for (int32_t i = 0; i < behaviour->action_count; i++)
        emit_rounded(emitter, NULL, kwit_blackboard_best_score(blackboard, &behaviour->actions[i], NULL));
    emit_array_end(emitter);
}

/* An input that was never set may fall back on a default, and a NaN may not, so the two must stay apart. */
static void write_cell(const kwit_emitter *emitter, kwit_cell cell, uint32_t unset) {
    if (isnan(cell.f))
        emit_text(emitter, NULL, cell.u == unset ? NULL : "NaN");
    else
        emit_exact(emitter, NULL, cell.f);
}

static void write_params(const kwit_emitter *emitter, const kwit_behaviour *behaviour,
                         const kwit_cell *cells) {
    bool changed = false;
    for (int32_t i = 0; i < behaviour->param_count; i++)
        changed = changed || cells[KWIT_ROW_PARAMS + i].f != behaviour->params[i].value;
    if (!changed)
        return;
    emit_array(emitter, "params");
    for (int32_t i = 0; i < behaviour->param_count; i++)
        emit_exact(emitter, NULL, cells[KWIT_ROW_PARAMS + i].f);
    emit_array_end(emitter);
}

static void write_inputs(const kwit_emitter *emitter, const kwit_behaviour *behaviour,
                         const kwit_cell *cells) {
    emit_array(emitter, "inputs");
    for (int32_t i = 0; i < behaviour->feed_count; i++)
        write_cell(emitter, cells[behaviour->feeds[i].row], behaviour->rows[behaviour->feeds[i].row].initial);
    emit_array_end(emitter);
    emit_array(emitter, "lists");
    for (int32_t l = 0; l < behaviour->list_count; l++) {
        const kwit_list *list = &behaviour->lists[l];
        emit_array(emitter, NULL);
        for (int32_t place = 0; list->used && place < cells[list->count_row].i; place++) {
            const kwit_cell *target = cells + place * list->stride;
            emit_array(emitter, NULL);
            emit_whole(emitter, NULL, target[list->id_row].u);
            for (int32_t i = 0; i < list->feed_count; i++)
                write_cell(emitter, target[list->feeds[i].row], behaviour->rows[list->feeds[i].row].initial);
            emit_array_end(emitter);
        }
        emit_array_end(emitter);
    }
    emit_array_end(emitter);
}

/* As they were scored. */
static void write_variables(const kwit_emitter *emitter, kwit_blackboard blackboard) {
    if (blackboard.behaviour->variable_count == 0)
        return;
    emit_array(emitter, "variables");
    for (int32_t variable = 0; variable < blackboard.behaviour->variable_count; variable++) {
        uint32_t target = 0;
        emit_array(emitter, NULL);
        for (int32_t entry = 0; kwit_variable_next(blackboard, variable, &entry, &target);) {
            emit_array(emitter, NULL);
            emit_id(emitter, NULL, target);
            emit_exact(emitter, NULL, kwit_variable_get(blackboard, variable, target));
            emit_array_end(emitter);
        }
        emit_array_end(emitter);
    }
    emit_array_end(emitter);
}

static void write_tree(kwit_dump *dump, kwit_blackboard blackboard, int32_t root, int32_t place) {
    KWIT_ASSERT(blackboard.behaviour->nodes[root].size <= dump->trace_count);
    kwit_blackboard_explain(blackboard, root, place, dump->traces);
    emit_array(&dump->emitter, NULL);
    for (int32_t i = 0; i < blackboard.behaviour->nodes[root].size; i++)
        emit_rounded(&dump->emitter, NULL, dump->traces[i].score);
    emit_array_end(&dump->emitter);
}

static void open_place(const kwit_emitter *emitter, int32_t index, int32_t place) {
    emit_array(emitter, NULL);
    emit_whole(emitter, NULL, index);
    emit_whole(emitter, NULL, place);
}

static void write_nodes(kwit_dump *dump, kwit_blackboard blackboard) {
    const kwit_emitter *emitter = &dump->emitter;
    const kwit_behaviour *behaviour = blackboard.behaviour;
    emit_array(emitter, "nodes");
    for (int32_t a = 0; a < behaviour->action_count; a++) {
        emit_array(emitter, NULL);
        for (int32_t place = 0; place < kwit_blackboard_places(blackboard, &behaviour->actions[a]); place++)
            write_tree(dump, blackboard, behaviour->actions[a].score, place);
        emit_array_end(emitter);
    }
    emit_array_end(emitter);
}

/* The lists below hold a row for some pairs of an action and a target, and are left out when empty. */
typedef struct sparse_list {
    kwit_dump *dump;
    const char *key; /* NULL once the list is open */
} sparse_list;

static const kwit_emitter *open_row(sparse_list *list, int32_t index, int32_t place) {
    if (list->key)
        emit_array(&list->dump->emitter, list->key);
    list->key = NULL;
    open_place(&list->dump->emitter, index, place);
    return &list->dump->emitter;
}

static void write_keep(sparse_list *list, kwit_blackboard blackboard, int32_t action, int32_t place) {
    int32_t root = kwit_scoring_root(blackboard, action, place);
    if (root == blackboard.behaviour->actions[action].score)
        return;
    const kwit_emitter *emitter = open_row(list, action, place);
    write_tree(list->dump, blackboard, root, place);
    emit_array_end(emitter);
}

/* Whether what a node reads is of interest, and cannot be found among the inputs. */
static bool is_derived(const kwit_node *node) {
    if (node->kind == KWIT_NODE_INPUT)
        return node->signal >= 0;
    return node->child_count > 0 && (node->has_range || node->curve.kind != KWIT_CURVE_LINEAR);
}

static void write_derived(sparse_list *list, kwit_blackboard blackboard, int32_t action, int32_t place) {
    const kwit_node *nodes = blackboard.behaviour->nodes;
    int32_t root = kwit_scoring_root(blackboard, action, place);
    for (int32_t n = root; n < root + nodes[root].size; n++) {
        if (!is_derived(&nodes[n]))
            continue;
        kwit_blackboard_explain(blackboard, n, place, list->dump->traces);
        const kwit_emitter *emitter = open_row(list, n, place);
        bool is_word = nodes[n].is_count > 0; /* whose code must not be rounded */
        emit_number(emitter, is_word ? KWIT_TOKEN_EXACT : KWIT_TOKEN_ROUNDED, NULL,
                    list->dump->traces[0].input);
        emit_array_end(emitter);
    }
}

static void write_bar(sparse_list *list, kwit_blackboard blackboard, int32_t action, int32_t place) {
    kwit_bar bar = kwit_bar_when_scored(blackboard, action, place);
    if (bar == KWIT_BAR_NONE || bar == KWIT_BAR_VETOED)
        return;
    const kwit_emitter *emitter = open_row(list, action, place);
    emit_text(emitter, NULL, kwit_bar_names[bar]);
    if (bar == KWIT_BAR_COOLING) {
        uint32_t target =
            kwit_blackboard_target_at(blackboard, blackboard.behaviour->actions[action].list, place);
        emit_rounded(emitter, NULL, kwit_blackboard_cooling(blackboard, action, target));
    }
    emit_array_end(emitter);
}

static void write_sparse(kwit_dump *dump, kwit_blackboard blackboard, const char *key,
                         void (*write)(sparse_list *list, kwit_blackboard blackboard, int32_t action,
                                       int32_t place)) {
    sparse_list list = {dump, key};
    for (int32_t a = 0; a < blackboard.behaviour->action_count; a++) {
        for (int32_t place = 0; place < kwit_blackboard_places(blackboard, &blackboard.behaviour->actions[a]);
             place++)
            write(&list, blackboard, a, place);
    }
    if (!list.key)
        emit_array_end(&dump->emitter);
}

static void write_held(const kwit_emitter *emitter, kwit_blackboard blackboard) {
    emit_array(emitter, "held");
    for (int32_t channel = 0; channel < blackboard.behaviour->channel_count; channel++) {
        bool has_winner = kwit_blackboard_winner(blackboard, channel) >= 0;
        emit_fine(emitter, NULL, has_winner ? kwit_blackboard_seconds_running(blackboard, channel) : 0);
    }
    emit_array_end(emitter);
}

static bool is_changed_state(const kwit_behaviour *behaviour, const kwit_subject *subject, int32_t row) {
    return row < behaviour->row_count && subject->entries[KWIT_TOPIC_BEHAVIOUR]->is_state[row] &&
           subject->before[row].u != behaviour->rows[row].initial;
}

/* A run goes on over a single row that has not changed, which is shorter than starting another. */
static bool continues_run(const kwit_behaviour *behaviour, const kwit_subject *subject, int32_t row) {
    if (is_changed_state(behaviour, subject, row))
        return true;
    return is_changed_state(behaviour, subject, row + 1) &&
           subject->entries[KWIT_TOPIC_BEHAVIOUR]->is_state[row];
}

/* Writes the rows that differ from a new agent's, in runs. A run is its first row and the values from there
 * on. */
static void write_state(const kwit_emitter *emitter, const kwit_behaviour *behaviour,
                        const kwit_subject *subject) {
    emit_array(emitter, "state");
    for (int32_t row = 0; row < behaviour->row_count; row++) {
        if (!is_changed_state(behaviour, subject, row))
            continue;
        emit_array(emitter, NULL);
        emit_whole(emitter, NULL, row);
        for (; continues_run(behaviour, subject, row); row++) {
            if (behaviour->rows[row].is_float)
                write_cell(emitter, subject->before[row], KWIT_UNSET_BITS);
            else
                emit_whole(emitter, NULL, subject->before[row].i);
        }
        emit_array_end(emitter);
    }
    emit_array_end(emitter);
}

bool kwit_dump_decision(kwit_dump *dump, kwit_subject *subject, kwit_blackboard blackboard,
                        kwit_describer sections, const void *context) {
    if (!subject->decided)
        return false;
    subject->decided = false;
    bool switched = has_switched(blackboard);
    if (!kwit_dump_wants(dump, subject, switched))
        return false;
    const kwit_emitter *emitter = kwit_dump_open_line(dump, "decision", subject);
    emit_whole(emitter, "behaviour", subject->entries[KWIT_TOPIC_BEHAVIOUR]->id);
    if (switched)
        emit_flag(emitter, "switched", true);
    write_outline(emitter, blackboard);
    if (sections)
        sections(emitter, context);
    emit_exact(emitter, "dt", subject->before[KWIT_ROW_DUE].f);
    write_held(emitter, blackboard);
    write_params(emitter, blackboard.behaviour, subject->before);
    write_inputs(emitter, blackboard.behaviour, subject->before);
    write_variables(emitter, blackboard);
    write_nodes(dump, blackboard);
    write_sparse(dump, blackboard, "keep", write_keep);
    write_sparse(dump, blackboard, "derived", write_derived);
    write_sparse(dump, blackboard, "barred", write_bar);
    write_state(emitter, blackboard.behaviour, subject);
    kwit_dump_close_line(dump);
    return true;
}
