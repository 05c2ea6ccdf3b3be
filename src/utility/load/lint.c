/* Warnings of what is legal but surely wrong. Only the files that were asked for are judged, not their bases,
 * and a parameter may become anything. */
#include "utility/kernel/curve.h"
#include "utility/load/reader.h"

typedef struct span {
    double low, high;
} span;

#define ANYTHING ((span){-INFINITY, INFINITY})

typedef struct linter {
    kwit_reader *r;
    const kwit_behaviour *b;
    span *spans;         /* by node: every score that it can have lies within */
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

/* A named tree is judged at each use, but spoken of once. */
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

static span with(span s, double x) {
    return (span){x < s.low ? x : s.low, x > s.high ? x : s.high};
}

static span exactly(double x) {
    return (span){x, x};
}

static span span_of(kwit_number number) {
    return number.row < 0 ? exactly((float)number.value) : ANYTHING;
}

static double product(double a, double b) {
    return a == 0 || b == 0 ? 0 : a * b;
}

static span times(span a, span b) {
    span s = with(exactly(product(a.low, b.low)), product(a.low, b.high));
    return with(with(s, product(a.high, b.low)), product(a.high, b.high));
}

static span plus(span a, span b) {
    span s = {a.low + b.low, a.high + b.high};
    return isnan(s.low) || isnan(s.high) ? ANYTHING : s;
}

static span aggregate(const linter *l, int32_t index) {
    const kwit_node *node = &l->b->nodes[index];
    span total = l->spans[index + 1], hull = total;
    for (int32_t child = 1 + node[1].size; child < node->size; child += node[child].size) {
        span s = l->spans[index + child];
        hull = with(with(hull, s.low), s.high);
        if (node->kind == KWIT_NODE_PRODUCT)
            total = times(total, s);
        else if (node->kind == KWIT_NODE_MIN)
            total = (span){fmin(total.low, s.low), fmin(total.high, s.high)};
        else if (node->kind == KWIT_NODE_MAX)
            total = (span){fmax(total.low, s.low), fmax(total.high, s.high)};
        else
            total = plus(total, s);
    }
    if (node->compensation != KWIT_COMPENSATION_NONE && (hull.low < 0 || total.high != 0))
        total = hull.low < 0 || hull.high > 1 ? ANYTHING : with(total, 1);
    else if (node->kind == KWIT_NODE_AVERAGE)
        total = times(total, exactly(1.0 / node->child_count));
    else if (node->kind == KWIT_NODE_GEOMETRIC_MEAN || node->kind == KWIT_NODE_RMS)
        total = (span){0, fmax(hull.high, -hull.low)};
    else if (node->kind == KWIT_NODE_FIRST_NONZERO)
        total = hull;
    return node->has_threshold ? with(total, 0) : total;
}

static double curve_at(const kwit_curve *curve, double x) {
    return kwit_blackboard_curve((kwit_blackboard){0}, curve,
                                 (float)fmax(fmin(x, KWIT_LARGEST), -KWIT_LARGEST));
}

static span through_curve(const kwit_curve *curve, span x) {
    int32_t point_size = kwit_curves[curve->kind].point_size;
    if (curve->kind == KWIT_CURVE_LINEAR)
        return x;
    if (!curve->prepared)
        return point_size > 0 ? ANYTHING : (span){0, 1};
    span y = with(exactly(curve_at(curve, x.low)), curve_at(curve, x.high));
    if (x.low == x.high || curve->kind <= KWIT_CURVE_LOGISTIC)
        return y;
    for (int32_t i = 0; point_size > 0 && i < curve->count; i += point_size) {
        const kwit_number *point = curve->numbers + i;
        if (curve->kind == KWIT_CURVE_BEZIER || (point[0].value > x.low && point[0].value < x.high))
            y = with(y, (float)point[1].value);
        /* A Bézier lies within its control points. */
        if (curve->kind == KWIT_CURVE_BEZIER && i + point_size < curve->count) {
            double third = (point[4].value - point[0].value) / 3;
            y = with(with(y, point[1].value + point[3].value * third),
                     point[5].value - point[6].value * third);
        }
    }
    return point_size > 0 ? y : (span){0, 1};
}

static span through_range(const kwit_node *node, span x) {
    if (!node->has_range)
        return x;
    double from = node->range[0].value, width = node->range[1].value - from;
    if (node->range[0].row >= 0 || node->range[1].row >= 0)
        return (span){0, 1};
    return with(exactly(fmax(fmin((x.low - from) / width, 1), 0)), fmax(fmin((x.high - from) / width, 1), 0));
}

/* What a consideration's input can be. A built-in number's range is only its usual one. */
static span input_span(const linter *l, const kwit_node *node) {
    const kwit_input *input = &l->b->inputs[node->input];
    if (node->is_count > 0 || input->about.kind == KWIT_KIND_FLAG)
        return (span){0, 1};
    if (input->builtin >= 0 || !input->has_range || input->range[0].row >= 0 || input->range[1].row >= 0)
        return ANYTHING;
    return with(exactly(input->range[0].value), input->range[1].value);
}

static bool is_flat(const kwit_curve *curve, span x) {
    const int32_t samples = 64;
    span y = through_curve(curve, x);
    if (y.low == y.high || !curve->prepared || curve->kind < KWIT_CURVE_SINE)
        return y.low == y.high;
    for (int32_t i = 1; i <= samples; i++) {
        /* The spacing is uneven, so that no wave falls between the samples. */
        if (curve_at(curve, sqrt((double)i / samples)) != curve_at(curve, 0))
            return false;
    }
    return true;
}

static void check_shape(linter *l, const kwit_node *node, span x) {
    kwit_origin at = kwit_read_origin(l->r, node->source);
    if (node->kind == KWIT_NODE_INPUT && node->has_range && node->range[0].row < 0 &&
        node->range[1].row < 0) {
        span own = with(exactly(node->range[0].value), node->range[1].value), possible = input_span(l, node);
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
                  curve_at(&node->curve, x.low));
    if (node->to[0].row == node->to[1].row && node->to[0].value == node->to[1].value &&
        may_warn(l, node->source))
        kwit_warn(l->r->loader, at,
                  "the ends of 'to' are equal, so this node is flat; move them apart, or write the number");
}

static void judge_node(linter *l, int32_t index) {
    const kwit_node *node = &l->b->nodes[index];
    span x = node->kind == KWIT_NODE_VALUE   ? span_of(node->value)
             : node->kind == KWIT_NODE_INPUT ? input_span(l, node)
                                             : aggregate(l, index);
    x = through_range(node, x);
    check_shape(l, node, x);
    span low = span_of(node->to[0]), rise = plus(span_of(node->to[1]), times(low, exactly(-1)));
    span score = times(plus(low, times(rise, through_curve(&node->curve, x))), span_of(node->weight));
    bool may_be_unset = node->kind == KWIT_NODE_INPUT && !l->b->inputs[node->input].is_action_state &&
                        isnan(l->b->inputs[node->input].preset.value);
    l->spans[index] = may_be_unset ? with(score, 0) : score;
}

static span action_span(const linter *l, const kwit_action *action, int32_t node) {
    span s = times(l->spans[node], span_of(action->weight));
    return (span){(float)fmax(s.low, -1e30), (float)fmin(s.high, 1e30)};
}

/* The least that an action scores if nothing ever bars it, and otherwise NaN. */
static double sure_score(const linter *l, const kwit_action *action) {
    double least = action_span(l, action, action->score).low;
    if (action->keep >= 0)
        least = fmin(least, action_span(l, action, action->keep).low);
    bool always_able = action->list < 0 && !action->goal && kwit_is_constant(action->cooldown, 0) &&
                       kwit_is_constant(action->chance, 1) && least > span_of(action->min_score).high;
    return always_able ? least : NAN;
}

/* `most` is the most that `action` scores. */
static bool always_beats(const linter *l, const kwit_action *other, const kwit_action *action, double most) {
    double least = l->sure_scores[other - l->b->actions];
    if (isnan(least) || span_of(other->rank).low > span_of(action->rank).high)
        return !isnan(least);
    return l->b->channels[action->channel].policy == KWIT_POLICY_HIGHEST &&
           span_of(other->rank).low == span_of(action->rank).high && span_of(other->inertia).low >= 0 &&
           least > 0 && (least > most || (least == most && other < action));
}

static void judge_action(linter *l, int32_t index) {
    const kwit_action *action = &l->b->actions[index];
    const kwit_channel *channel = &l->b->channels[action->channel];
    kwit_origin at = kwit_read_origin(l->r, action->source);
    if (channel->fallback == index || kwit_is_constant(action->weight, 0) || !is_given(l->r, at))
        return;
    double most = action_span(l, action, action->score).high;
    if (most <= span_of(action->min_score).low) {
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
    check_retired(r, &r->params, KWIT_MOVE_PARAM);
    check_retired(r, &r->trees, KWIT_MOVE_TREE);
    check_used(r, &r->params, "parameter");
    check_used(r, &r->inputs, "input");
    check_used(r, &r->lists, "list");
    check_used(r, &r->curves, "curve");
    check_used(r, &r->trees, "tree");
    check_used(r, &r->facts, "fact");
    linter l = {
        r, b, .spans = kwit_loader_take(r->loader, &r->loader->scratch, (size_t)b->node_count, sizeof(span))};
    l.sure_scores = kwit_loader_take(r->loader, &r->loader->scratch, (size_t)b->action_count, sizeof(double));
    if (!l.spans || !l.sure_scores)
        return;
    for (int32_t i = b->node_count - 1; i >= 0; i--)
        judge_node(&l, i);
    for (int32_t i = 0; i < b->action_count; i++)
        l.sure_scores[i] = sure_score(&l, &b->actions[i]);
    for (int32_t i = 0; i < b->action_count; i++)
        judge_action(&l, i);
}
