/* Curves need not be monotonic, and selection has rules of its own, so the search runs the engine itself. It
 * samples each input's ranges for the nearest value at which the action wins, and then refines that by
 * bisection. */
#include "cli/replay/why_not.h"

#include <stdlib.h>
#include <string.h>

enum {
    STEPS = 256, /* across each range that reads the input */
    HALVINGS = 40,
    MOST_DIGITS = 9,
    COARSEST_ROUNDING = 100, /* the answer is rounded to at most one part in this many of the range */
    MOST_DOUBLINGS = 32,     /* powers of two that are tried for an input with no range */
};

typedef struct search {
    sandbox *sandbox;
    kwit_cell *original;
    int32_t action;
    sandbox_input input;
    input_change best; /* for this input */
} search;

static bool wins_with(search *q, float value) {
    sandbox *s = q->sandbox;
    memcpy(s->before, q->original, (size_t)s->behaviour->row_count * sizeof *s->before);
    sandbox_set_input(s, q->input, value);
    sandbox_decide(s);
    return kwit_blackboard_winner(s->blackboard, s->behaviour->actions[q->action].channel) == q->action;
}

/* Keeps a value if it wins and is nearer than the best so far. */
static void try_value(search *q, float value, const char *word) {
    double distance = isfinite(q->best.from) ? fabs((double)value - q->best.from) : 0;
    if (value != q->best.from && distance < q->best.size && wins_with(q, value)) {
        q->best.to = value;
        q->best.word = word;
        q->best.size = distance;
    }
}

static bool reads(const search *q, const kwit_node *node) {
    return node->kind == KWIT_NODE_INPUT && node->input == q->input.feed.input && node->list == q->input.list;
}

static void try_words(search *q, const kwit_input_row *about) {
    const kwit_behaviour *behaviour = q->sandbox->behaviour;
    for (int32_t i = 0; about->choices && about->choices[i]; i++)
        try_value(q, (float)i, about->choices[i]);
    for (const kwit_node *node = behaviour->nodes; node < behaviour->nodes + behaviour->node_count; node++) {
        for (int32_t i = 0; reads(q, node) && i < node->is_count; i++)
            try_value(q, node->is[i], node->is_names[i]);
    }
    if (!about->choices)
        try_value(q, 0, "none");
}

/* Returns the span of the ranges that it tried. */
static double try_numbers(search *q) {
    const kwit_behaviour *behaviour = q->sandbox->behaviour;
    double low = INFINITY, high = -INFINITY;
    for (const kwit_node *node = behaviour->nodes; node < behaviour->nodes + behaviour->node_count; node++) {
        if (!reads(q, node))
            continue;
        /* With no range an input counts as it is, and may have to be well above 1. */
        double from = node->has_range ? kwit_blackboard_number(q->sandbox->blackboard, node->range[0]) : 0;
        double to = node->has_range ? kwit_blackboard_number(q->sandbox->blackboard, node->range[1]) : 1;
        for (int32_t i = 0; i <= STEPS; i++)
            try_value(q, (float)(from + (to - from) * i / STEPS), NULL);
        for (int32_t power = 1; !node->has_range && power < MOST_DOUBLINGS; power++) {
            try_value(q, ldexpf(1, power), NULL);
            try_value(q, -ldexpf(1, power), NULL);
        }
        low = fmin(low, fmin(from, to));
        high = fmax(high, fmax(from, to));
    }
    return high - low;
}

static void bisect(search *q, double span) {
    double losing = q->best.from, winning = q->best.to;
    for (int32_t i = 0; i < HALVINGS; i++) {
        double middle = (float)(0.5 * (losing + winning));
        if (wins_with(q, (float)middle))
            winning = middle;
        else
            losing = middle;
    }
    /* The answer is given in as few digits as keep it near that edge, and on its winning side. */
    double unit = 1, (*away)(double) = winning > q->best.from ? ceil : floor;
    while (unit > span / COARSEST_ROUNDING)
        unit /= 10;
    q->best.to = (float)winning;
    for (int32_t digits = 0; digits < MOST_DIGITS; digits++) {
        float rounded = (float)(away(winning / unit) * unit) + 0.0f;
        float nearest = (float)(round(winning / unit) * unit) + 0.0f;
        if (wins_with(q, nearest) || wins_with(q, rounded)) {
            q->best.to = wins_with(q, nearest) ? nearest : rounded;
            break;
        }
        unit /= 10;
    }
}

static bool find_for_input(search *q, sandbox_input input) {
    const kwit_input_row *about = &q->sandbox->behaviour->inputs[input.feed.input].about;
    q->input = input;
    memcpy(q->sandbox->before, q->original, (size_t)q->sandbox->behaviour->row_count * sizeof *q->original);
    q->best = (input_change){input, sandbox_get_input(q->sandbox, input), NAN, NULL, INFINITY};
    double span = 0;
    if (about->kind == KWIT_KIND_NUMBER) {
        span = try_numbers(q);
    } else if (about->kind == KWIT_KIND_CATEGORY) {
        try_words(q, about);
    } else {
        try_value(q, 0, NULL);
        try_value(q, 1, NULL);
    }
    if (isinf(q->best.size))
        return false;
    q->best.size = 1;
    if (span > 0 && isfinite(q->best.from)) {
        bisect(q, span);
        q->best.size = fabs((double)q->best.to - q->best.from) / span;
    }
    return true;
}

static int32_t insert(input_change *changes, int32_t count, int32_t most, input_change found) {
    int32_t at = count;
    for (; at > 0 && found.size < changes[at - 1].size; at--) {
        if (at < most)
            changes[at] = changes[at - 1];
    }
    if (at < most)
        changes[at] = found;
    return kwit_mini(count + 1, most);
}

/* A variable has a signal for each list and delay that it is read with. */
static bool is_first_of_its_variable(const kwit_behaviour *behaviour, const kwit_signal *signal) {
    for (const kwit_signal *earlier = behaviour->signals; earlier < signal; earlier++) {
        if (earlier->input == signal->input && earlier->list == signal->list)
            return false;
    }
    return signal->kind == KWIT_SIGNAL_VARIABLE;
}

static int32_t find_for_variables(search *q, input_change *changes, int32_t count, int32_t most) {
    const kwit_behaviour *behaviour = q->sandbox->behaviour;
    for (int32_t i = 0; i < behaviour->signal_count; i++) {
        const kwit_signal *signal = &behaviour->signals[i];
        if (!is_first_of_its_variable(behaviour, signal))
            continue;
        int32_t places = signal->list < 0 ? 1 : q->original[behaviour->lists[signal->list].count_row].i;
        for (int32_t place = 0; place < places; place++) {
            if (find_for_input(q, (sandbox_input){sandbox_variable_feed(signal), signal->list, place}))
                count = insert(changes, count, most, q->best);
        }
    }
    return count;
}

int32_t find_winning_changes(sandbox *s, int32_t action, input_change *changes, int32_t most) {
    const kwit_behaviour *behaviour = s->behaviour;
    size_t size = (size_t)behaviour->row_count * sizeof *s->before;
    search q = {.sandbox = s, .original = malloc(size), .action = action};
    if (!q.original)
        return -1;
    memcpy(q.original, s->before, size);
    int32_t count = 0;
    for (int32_t l = -1; l < behaviour->list_count; l++) {
        const kwit_list *list = l < 0 ? NULL : &behaviour->lists[l];
        if (list && !list->used)
            continue;
        int32_t places = list ? q.original[list->count_row].i : 1;
        const kwit_feed *feeds = list ? list->feeds : behaviour->feeds;
        int32_t feed_count = list ? list->feed_count : behaviour->feed_count;
        for (int32_t place = 0; place < places; place++) {
            for (int32_t i = 0; i < feed_count; i++) {
                if (find_for_input(&q, (sandbox_input){feeds[i], l, place}))
                    count = insert(changes, count, most, q.best);
            }
        }
    }
    count = find_for_variables(&q, changes, count, most);
    memcpy(s->before, q.original, size);
    free(q.original);
    sandbox_decide(s);
    return count;
}
