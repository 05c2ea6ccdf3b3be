#include "utility/run/variables.h"

#include "utility/run/select.h"

#include <string.h>

#define LN_2 0.6931471805599453
/* A fading variable this near to its default gets there, so that it can veto and its entry is freed. */
#define NEGLIGIBLE 1e-6

/* ---- Entries ---- */

static kwit_cell *entry_cell(kwit_blackboard blackboard, const kwit_variable *variable, int32_t entry,
                             int32_t offset) {
    KWIT_ASSERT(entry >= 0 && entry < variable->most);
    return kwit_blackboard_cell(blackboard, variable->row + entry * KWIT_ENTRY_ROWS + offset);
}

static bool is_in_use(kwit_blackboard blackboard, const kwit_variable *variable, int32_t entry) {
    return entry >= 0 && isfinite(entry_cell(blackboard, variable, entry, KWIT_ENTRY_VALUE)->f);
}

static bool is_newly_set(kwit_blackboard blackboard, const kwit_variable *variable, int32_t entry) {
    return is_in_use(blackboard, variable, entry) &&
           !isfinite(entry_cell(blackboard, variable, entry, KWIT_ENTRY_ERROR)->f);
}

static bool is_of_targets(kwit_blackboard blackboard, const kwit_variable *variable) {
    return blackboard.behaviour->inputs[variable->input].about.family != NULL;
}

static double within_range(kwit_blackboard blackboard, const kwit_variable *variable, double value) {
    const kwit_input *input = &blackboard.behaviour->inputs[variable->input];
    double one_end = input->has_range ? kwit_blackboard_number(blackboard, input->range[0]) : -KWIT_LARGEST;
    double other_end = input->has_range ? kwit_blackboard_number(blackboard, input->range[1]) : KWIT_LARGEST;
    return fmax(fmin(value, fmax(one_end, other_end)), fmin(one_end, other_end));
}

static double default_of(kwit_blackboard blackboard, const kwit_variable *variable) {
    return within_range(blackboard, variable, kwit_blackboard_number(blackboard, variable->preset));
}

/* The entry may be -1. A reload or a parameter may have narrowed the range since the value was stored. */
static double value_at(kwit_blackboard blackboard, const kwit_variable *variable, int32_t entry) {
    if (!is_in_use(blackboard, variable, entry))
        return default_of(blackboard, variable);
    double value = entry_cell(blackboard, variable, entry, KWIT_ENTRY_VALUE)->f;
    if (!is_newly_set(blackboard, variable, entry))
        value += entry_cell(blackboard, variable, entry, KWIT_ENTRY_ERROR)->f;
    return within_range(blackboard, variable, value);
}

static void clear(kwit_blackboard blackboard, const kwit_variable *variable, int32_t entry) {
    for (int32_t offset = 0; offset < KWIT_ENTRY_ROWS; offset++)
        kwit_blackboard_unset(blackboard, variable->row + entry * KWIT_ENTRY_ROWS + offset);
}

/* -1 if the target has none. */
static int32_t find_entry(kwit_blackboard blackboard, const kwit_variable *variable, uint32_t target) {
    if (!is_of_targets(blackboard, variable))
        return 0;
    for (int32_t entry = 0; entry < variable->most; entry++) {
        if (entry_cell(blackboard, variable, entry, KWIT_ENTRY_TARGET)->u == target)
            return entry;
    }
    return -1;
}

/* Takes a free entry, or else the one that is nearest to the default. */
static int32_t take_entry(kwit_blackboard blackboard, const kwit_variable *variable, uint32_t target) {
    double preset = default_of(blackboard, variable), least = INFINITY;
    int32_t faintest = 0;
    for (int32_t entry = 0; entry < variable->most && least > 0; entry++) {
        double strength = fabs(value_at(blackboard, variable, entry) - preset);
        if (strength < least) {
            least = strength;
            faintest = entry;
        }
    }
    entry_cell(blackboard, variable, faintest, KWIT_ENTRY_TARGET)->u = target;
    return faintest;
}

static void store(kwit_blackboard blackboard, const kwit_variable *variable, int32_t entry, double value,
                  bool is_new) {
    if (value == default_of(blackboard, variable)) {
        clear(blackboard, variable, entry);
        return;
    }
    kwit_cell error = {.f = (float)(value - (float)value)};
    entry_cell(blackboard, variable, entry, KWIT_ENTRY_VALUE)->f = (float)value;
    entry_cell(blackboard, variable, entry, KWIT_ENTRY_ERROR)->u = is_new ? KWIT_NAN_BITS : error.u;
}

/* ---- Changing ---- */

static void change_one(kwit_blackboard blackboard, const kwit_variable *variable, uint32_t target, bool adds,
                       double amount) {
    int32_t entry = find_entry(blackboard, variable, target);
    bool is_new = !adds || is_newly_set(blackboard, variable, entry);
    double value = adds ? value_at(blackboard, variable, entry) + amount : amount;
    value = within_range(blackboard, variable, value);
    if (entry < 0 && value != default_of(blackboard, variable))
        entry = take_entry(blackboard, variable, target);
    if (entry >= 0)
        store(blackboard, variable, entry, value, is_new);
}

static void change(kwit_blackboard blackboard, const kwit_variable *variable, uint32_t target, bool adds,
                   double amount) {
    if (isnan(amount))
        return;
    if (target != KWIT_NO_TARGET || !is_of_targets(blackboard, variable)) {
        change_one(blackboard, variable, target, adds, amount);
        return;
    }
    for (int32_t entry = 0; entry < variable->most; entry++) {
        if (is_in_use(blackboard, variable, entry))
            change_one(blackboard, variable, entry_cell(blackboard, variable, entry, KWIT_ENTRY_TARGET)->u,
                       adds, amount);
    }
}

/* NaN if the amount reads a target that is not in its list, at a `place` of -1. */
static double amount_of(kwit_blackboard blackboard, const kwit_rule *rule, int32_t place) {
    if (rule->amount_node < 0)
        return kwit_blackboard_number(blackboard, rule->amount);
    if (place < 0 && blackboard.behaviour->nodes[rule->amount_node].list >= 0)
        return NAN;
    return kwit_blackboard_explain(blackboard, rule->amount_node, place, NULL);
}

/* `times` multiplies what the rule adds. */
static void apply(kwit_blackboard blackboard, const kwit_rule *rule, uint32_t target, int32_t place,
                  double times) {
    double amount = amount_of(blackboard, rule, place);
    bool adds = rule->effect == KWIT_EFFECT_ADD;
    change(blackboard, &blackboard.behaviour->variables[rule->variable], target, adds,
           adds ? amount * times : amount);
}

float kwit_variable_get(kwit_blackboard blackboard, int32_t index, uint32_t target) {
    const kwit_variable *variable = &blackboard.behaviour->variables[index];
    return (float)value_at(blackboard, variable, find_entry(blackboard, variable, target));
}

void kwit_variable_set(kwit_blackboard blackboard, int32_t index, uint32_t target, float value) {
    change(blackboard, &blackboard.behaviour->variables[index], target, false, value);
}

bool kwit_variable_next(kwit_blackboard blackboard, int32_t index, int32_t *entry, uint32_t *target) {
    const kwit_variable *variable = &blackboard.behaviour->variables[index];
    while (*entry < variable->most) {
        int32_t at = (*entry)++;
        *target = entry_cell(blackboard, variable, at, KWIT_ENTRY_TARGET)->u;
        if (is_in_use(blackboard, variable, at) || !is_of_targets(blackboard, variable))
            return true;
    }
    return false;
}

void kwit_variables_forget(kwit_blackboard blackboard, const char *family, uint32_t target) {
    const kwit_behaviour *behaviour = blackboard.behaviour;
    for (int32_t i = 0; i < behaviour->variable_count; i++) {
        const char *own = kwit_variable_about(behaviour, i)->family;
        if (!own || strcmp(own, family) != 0)
            continue;
        int32_t entry = find_entry(blackboard, &behaviour->variables[i], target);
        if (entry >= 0)
            clear(blackboard, &behaviour->variables[i], entry);
    }
}

/* ---- Events ---- */

static bool is_with(const kwit_rule *rule, float with) {
    bool matches = rule->with_count == 0;
    for (int32_t i = 0; i < rule->with_count; i++)
        matches |= rule->with[i] == with;
    return matches;
}

void kwit_variables_hear(kwit_blackboard blackboard, kwit_occurrence occurrence) {
    const kwit_behaviour *behaviour = blackboard.behaviour;
    for (int32_t i = 0; i < behaviour->rule_count; i++) {
        const kwit_rule *rule = &behaviour->rules[i];
        if (rule->trigger != KWIT_TRIGGER_EVENT || rule->cause != occurrence.event ||
            !is_with(rule, occurrence.with))
            continue;
        const kwit_variable *variable = &behaviour->variables[rule->variable];
        bool has_targets = behaviour->events[occurrence.event].family != NULL;
        /* A hit by nobody gives no grudge against anybody. */
        if (has_targets && occurrence.target == KWIT_NO_TARGET && is_of_targets(blackboard, variable))
            continue;
        uint32_t target = has_targets ? occurrence.target : KWIT_NO_TARGET;
        if (rule->effect == KWIT_EFFECT_KEEP_WORD)
            change(blackboard, variable, target, false, occurrence.with);
        else
            apply(blackboard, rule, target, -1, occurrence.amount);
    }
}

/* ---- Time and actions ---- */

static void fade(kwit_blackboard blackboard, const kwit_variable *variable, double dt) {
    double half_life = kwit_blackboard_number(blackboard, variable->half_life);
    double loss = fmax(kwit_blackboard_number(blackboard, variable->fade), 0) * dt;
    if (!(half_life > 0) && loss == 0)
        return;
    for (int32_t entry = 0; entry < variable->most; entry++) {
        if (!is_in_use(blackboard, variable, entry) || is_newly_set(blackboard, variable, entry))
            continue;
        double preset = default_of(blackboard, variable);
        double excess = value_at(blackboard, variable, entry) - preset;
        double kept = half_life > 0 ? kwit_exp(-LN_2 * dt / half_life) : 1;
        double left = fabs(excess) * kept - loss;
        store(blackboard, variable, entry, left < NEGLIGIBLE ? preset : preset + copysign(left, excess),
              false);
    }
}

static void apply_while(kwit_blackboard blackboard, const kwit_rule *rule, double dt) {
    for (int32_t place = 0; place < kwit_blackboard_list_places(blackboard, rule->list); place++) {
        float score = kwit_blackboard_explain(blackboard, rule->cause, place, NULL);
        if (score > 0)
            apply(blackboard, rule, kwit_blackboard_target_at(blackboard, rule->list, place), place,
                  score * dt);
    }
}

/* For a rule whose cause is an action. */
static void apply_for_target(kwit_blackboard blackboard, const kwit_rule *rule, uint32_t target,
                             double times) {
    int32_t place = kwit_blackboard_list_places(blackboard, rule->list) - 1;
    while (place >= 0 && kwit_blackboard_target_at(blackboard, rule->list, place) != target)
        place--;
    /* A forced action may have no target. */
    const kwit_variable *variable = &blackboard.behaviour->variables[rule->variable];
    if (rule->list < 0 || target != KWIT_NO_TARGET || !is_of_targets(blackboard, variable))
        apply(blackboard, rule, target, place, times);
}

static bool is_ended_by(kwit_trigger trigger, kwit_outcome outcome) {
    switch (trigger) {
    case KWIT_TRIGGER_ENDS:
        return outcome != KWIT_OUTCOME_NONE;
    case KWIT_TRIGGER_DONE:
        return outcome == KWIT_OUTCOME_DONE;
    case KWIT_TRIGGER_FAILS:
        return outcome == KWIT_OUTCOME_FAILED || outcome == KWIT_OUTCOME_TIMED_OUT;
    default:
        return false;
    }
}

/* Whether the last decision began or ended an action. A new step of a plan leaves the channel's timer alone.
 */
static bool has_switched(kwit_blackboard blackboard, int32_t channel, double dt) {
    return kwit_blackboard_started(blackboard, channel) &&
           kwit_blackboard_seconds_running(blackboard, channel) <= dt * (1 + FLT_EPSILON) + KWIT_TIMER_SLACK;
}

/* Selection knows nothing of variables. What the last decision did is read from the channel here instead. */
static void apply_for_action(kwit_blackboard blackboard, const kwit_rule *rule, double dt) {
    const kwit_action *action = &blackboard.behaviour->actions[rule->cause];
    int32_t channel = action->channel;
    bool switched = has_switched(blackboard, channel, dt);
    if (switched && kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_PREVIOUS)->i == rule->cause) {
        kwit_outcome outcome =
            (kwit_outcome)kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_PREVIOUS_OUTCOME)->i;
        /* Any other end was known before that decision, and was counted then. */
        bool by_selection =
            outcome == KWIT_OUTCOME_INTERRUPTED || (action->goal && outcome != KWIT_OUTCOME_TIMED_OUT);
        if (by_selection && is_ended_by(rule->trigger, outcome))
            apply_for_target(blackboard, rule,
                             kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_PREVIOUS_TARGET)->u,
                             1);
    }
    if (kwit_blackboard_winner(blackboard, channel) != rule->cause)
        return;
    uint32_t target = kwit_blackboard_target(blackboard, channel);
    bool starts = rule->trigger == KWIT_TRIGGER_STARTS && switched;
    if (rule->trigger == KWIT_TRIGGER_RUNS)
        apply_for_target(blackboard, rule, target, dt);
    else if (starts || is_ended_by(rule->trigger, kwit_blackboard_ending(blackboard, channel)))
        apply_for_target(blackboard, rule, target, 1);
}

void kwit_variables_advance(kwit_blackboard blackboard) {
    const kwit_behaviour *behaviour = blackboard.behaviour;
    double dt = kwit_blackboard_dt(blackboard);
    for (int32_t i = 0; i < behaviour->variable_count; i++)
        fade(blackboard, &behaviour->variables[i], dt);
    for (int32_t i = 0; i < behaviour->rule_count; i++) {
        const kwit_rule *rule = &behaviour->rules[i];
        if (rule->trigger == KWIT_TRIGGER_WHILE)
            apply_while(blackboard, rule, dt);
        else if (rule->trigger != KWIT_TRIGGER_EVENT)
            apply_for_action(blackboard, rule, dt);
    }
    for (int32_t i = 0; i < behaviour->variable_count; i++) {
        const kwit_variable *variable = &behaviour->variables[i];
        for (int32_t entry = 0; entry < variable->most; entry++) {
            if (is_newly_set(blackboard, variable, entry))
                entry_cell(blackboard, variable, entry, KWIT_ENTRY_ERROR)->f = 0;
        }
    }
}
