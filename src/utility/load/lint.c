/* Warns of what is legal but surely wrong. Only the files that were asked for are checked, and not their
 * bases. A parameter is taken to be anything, since the game can set it. */
#include "utility/kernel/curve.h"
#include "utility/load/reader.h"
#include "utility/load/spans.h"

typedef struct linter {
    kwit_reader *r;
    const kwit_behaviour *b;
    kwit_span *spans;    /* by node */
    double *sure_scores; /* by action */
    kwit_file_place warned[KWIT_MAX_REPORTS];
    int32_t warned_count;
} linter;

static bool is_given(const kwit_reader *r, kwit_origin at) {
    for (int32_t i = 0; i < r->stack.count; i++) {
        if (r->stack.files[i] == at.file)
            return r->stack.given[i];
    }
    return false;
}

/* A named tree is checked at each use, but reported only once. */
static bool may_warn(linter *l, kwit_file_place at) {
    for (int32_t i = 0; i < l->warned_count; i++) {
        if (l->warned[i].file == at.file && l->warned[i].line == at.line && l->warned[i].column == at.column)
            return false;
    }
    if (l->warned_count == KWIT_MAX_REPORTS || !is_given(l->r, kwit_read_origin(l->r, at)))
        return false;
    l->warned[l->warned_count++] = at;
    return true;
}

/* A retired parameter or tree that a later file sets has an effect only if that file uses it too. This is
 * reported in every file, since its author cannot have known. */
static void check_retired(kwit_reader *r, kwit_section_index *index, kwit_move_kind kind) {
    for (int32_t i = 0; i < index->count; i++) {
        const kwit_yaml *key = index->map->keys[i];
        const kwit_move *move = kwit_moves_find(&r->stack.moves, kind, key->text);
        if (!move || move->name || index->used[i])
            continue;
        if (key != move->old)
            kwit_warn_retired(r->loader, move, key->at, KWIT_NO_EFFECT);
        index->used[i] = true;
    }
}

static void check_used(kwit_reader *r, const kwit_section_index *index, const char *what) {
    for (int32_t i = 0; i < index->count; i++) {
        const kwit_yaml *key = index->map->keys[i];
        if (!index->used[i] && is_given(r, key->at))
            kwit_warn(r->loader, key->at, "the %s '%.80s' is never used; %s", what, key->text,
                      kwit_advice_from_keys(r->loader, key->text, r->stack.count > 1 ? index->map : NULL,
                                            "use it or remove it"));
    }
}

static bool is_flat(const kwit_curve *curve, kwit_span x) {
    const int32_t samples = 64;
    kwit_span y = kwit_span_through_curve(curve, x);
    if (y.low == y.high || !curve->prepared || curve->kind < KWIT_CURVE_SINE)
        return y.low == y.high;
    for (int32_t i = 1; i <= samples; i++) {
        /* The spacing is uneven, so that no wave falls between the samples. */
        if (kwit_curve_at(curve, sqrt((double)i / samples)) != kwit_curve_at(curve, 0))
            return false;
    }
    return true;
}

static void check_shape(linter *l, const kwit_node *node, kwit_span x) {
    kwit_origin at = kwit_read_origin(l->r, node->source);
    if (node->kind == KWIT_NODE_INPUT && node->has_range && !kwit_has_param(node->range)) {
        kwit_span own = kwit_span_with(kwit_span_at(node->range[0].value), node->range[1].value),
                  possible = kwit_input_span(l->b, node);
        if ((own.low < possible.low || own.high > possible.high) && may_warn(l, node->source))
            kwit_warn(l->r->loader, at,
                      "the range [%g, %g] goes outside that of '%.80s', [%g, %g]; bring it within, or widen "
                      "the input's",
                      node->range[0].value, node->range[1].value, l->b->inputs[node->input].about.name,
                      possible.low, possible.high);
    }
    if (x.low < x.high && is_flat(&node->curve, x) && may_warn(l, node->source))
        kwit_warn(l->r->loader, at,
                  "this curve is flat: it gives %g whatever goes in; mend it, or write the number",
                  kwit_curve_at(&node->curve, x.low));
    float broken = 0;
    if (kwit_curve_breaks_within(&node->curve, x.low, x.high, &broken) && may_warn(l, node->source))
        kwit_warn(l->r->loader, at,
                  "'%s' is infinite or not a number when %g goes in, and gives 0 there, as in Curvature; "
                  "change its numbers, or use '%s'",
                  kwit_curves[node->curve.kind].name, (double)broken,
                  node->curve.kind == KWIT_CURVE_CURVATURE_LOGIT ? "logit" : "points");
    if (kwit_numbers_equal(node->to[0], node->to[1]) && may_warn(l, node->source))
        kwit_warn(l->r->loader, at,
                  "the ends of 'to' are equal, so this node is flat; move them apart, or write the number");
}

static void check_node(linter *l, int32_t index) {
    kwit_span before_curve = kwit_span_before_curve(l->b, l->spans, index);
    check_shape(l, &l->b->nodes[index], before_curve);
    l->spans[index] = kwit_node_span(l->b, &l->b->nodes[index], before_curve);
}

static kwit_span action_span(const linter *l, const kwit_action *action, int32_t node) {
    kwit_span s = kwit_span_times(l->spans[node], kwit_span_of_number(action->weight));
    return (kwit_span){(float)fmax(s.low, -1e30), (float)fmin(s.high, 1e30)};
}

/* The least that an action scores if nothing ever bars it, and otherwise NaN. */
static double sure_score(const linter *l, const kwit_action *action) {
    double least = action_span(l, action, action->score).low;
    if (action->keep >= 0)
        least = fmin(least, action_span(l, action, action->keep).low);
    bool is_always_eligible = action->list < 0 && !action->goal && kwit_is_constant(action->cooldown, 0) &&
                              kwit_is_constant(action->chance, 1) &&
                              least > kwit_span_of_number(action->min_score).high;
    return is_always_eligible ? least : NAN;
}

/* `most` is the most that `action` scores. */
static bool always_beats(const linter *l, const kwit_action *other, const kwit_action *action, double most) {
    double least = l->sure_scores[other - l->b->actions];
    if (isnan(least))
        return false;
    if (kwit_span_of_number(other->rank).low > kwit_span_of_number(action->rank).high)
        return true;
    bool is_by_score = l->b->channels[action->channel].policy == KWIT_POLICY_HIGHEST &&
                       kwit_span_of_number(other->rank).low == kwit_span_of_number(action->rank).high;
    bool inertia_cannot_hurt = kwit_span_of_number(other->inertia).low >= 0 && least > 0;
    bool scores_more = least > most || (least == most && other < action);
    return is_by_score && inertia_cannot_hurt && scores_more;
}

static void check_action(linter *l, int32_t index) {
    const kwit_action *action = &l->b->actions[index];
    const kwit_channel *channel = &l->b->channels[action->channel];
    kwit_origin at = kwit_read_origin(l->r, action->source);
    if (channel->fallback == index || kwit_is_constant(action->weight, 0) || !is_given(l->r, at))
        return;
    double most = action_span(l, action, action->score).high;
    if (most <= kwit_span_of_number(action->min_score).low) {
        kwit_warn(l->r->loader, at,
                  "'%.80s' can never win: it scores at most %g, and needs more than %g; raise its score, or "
                  "if that is meant, give it 'weight: 0'",
                  action->name, most, action->min_score.value);
        return;
    }
    for (int32_t i = 0; i < channel->action_count; i++) {
        const kwit_action *other = &l->b->actions[channel->actions[i]];
        if (other != action && always_beats(l, other, action, most)) {
            kwit_warn(
                l->r->loader, at, "'%.80s' can never win: '%.80s' always %s it; change their scores or ranks",
                action->name, other->name, other->rank.value > action->rank.value ? "outranks" : "beats");
            return;
        }
    }
}

void kwit_lint(kwit_reader *r) {
    const kwit_behaviour *b = r->behaviour;
    for (int32_t i = 0; i < r->lists.count; i++)
        r->lists.used[i] = b->lists[b->vocabulary.lists.count + i].used;
    for (int32_t i = 0; i < b->rule_count; i++) {
        int32_t own = b->rules[i].cause - b->vocabulary.events.count;
        if (b->rules[i].trigger == KWIT_TRIGGER_EVENT && own >= 0)
            r->events.used[own] = true;
    }
    check_retired(r, &r->params, KWIT_MOVE_PARAM);
    check_retired(r, &r->trees, KWIT_MOVE_TREE);
    check_used(r, &r->params, "parameter");
    check_used(r, &r->inputs, "input");
    check_used(r, &r->variables, "variable");
    check_used(r, &r->events, "event");
    check_used(r, &r->lists, "list");
    check_used(r, &r->curves, "curve");
    check_used(r, &r->trees, "tree");
    check_used(r, &r->facts, "fact");
    linter l = {
        r, b,
        .spans = kwit_loader_take(r->loader, &r->loader->scratch, (size_t)b->node_count, sizeof(kwit_span))};
    l.sure_scores = kwit_loader_take(r->loader, &r->loader->scratch, (size_t)b->action_count, sizeof(double));
    if (!l.spans || !l.sure_scores)
        return;
    for (int32_t i = b->node_count - 1; i >= 0; i--)
        check_node(&l, i);
    for (int32_t i = 0; i < b->action_count; i++)
        l.sure_scores[i] = sure_score(&l, &b->actions[i]);
    for (int32_t i = 0; i < b->action_count; i++)
        check_action(&l, i);
}
