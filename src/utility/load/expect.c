/* Runs a behaviour's expectations, and says why any fails. */
#include "utility/load/expect.h"

#include "utility/run/group.h"

static kwit_origin origin_of(const kwit_behaviour *b, kwit_file_place source) {
    for (int32_t i = 0; i < b->file_count; i++) {
        if (b->files[i].path == source.file)
            return (kwit_origin){&b->files[i], source.line, source.column};
    }
    return KWIT_NOWHERE;
}

/* A message that is built in parts. */
typedef struct message {
    char text[384];
    size_t length;
} message;

#define APPEND(m, ...)                                                                                       \
    ((m)->length += kwit_format((m)->text + (m)->length, sizeof(m)->text - (m)->length, __VA_ARGS__))

/* The name of the first named node or input under `root` that vetoes it, or NULL if none does. */
static const char *find_veto(kwit_blackboard blackboard, int32_t root, int32_t place) {
    const kwit_behaviour *b = blackboard.behaviour;
    for (int32_t index = root; index >= 0;) {
        const kwit_node *node = &b->nodes[index];
        if (node->name && (index != root || node->kind == KWIT_NODE_INPUT))
            return node->name;
        if (node->kind == KWIT_NODE_INPUT)
            return b->inputs[node->input].about.name;
        int32_t zero = -1;
        for (int32_t child = 1; zero < 0 && child < node->size; child += node[child].size) {
            if (kwit_blackboard_explain(blackboard, index + child, place, NULL) == 0)
                zero = index + child;
        }
        index = zero;
    }
    return NULL;
}

static void say_why_it_lost(kwit_blackboard blackboard, int32_t index, message *fault) {
    static const char *const bars[] = {
        [KWIT_BAR_NONE] = "",
        [KWIT_BAR_VETOED] = " and is vetoed",
        [KWIT_BAR_COOLING] = " and is cooling",
        [KWIT_BAR_CHANCE] = " and lost its chance",
        [KWIT_BAR_GOAL] = " and its goal is met or out of reach",
    };
    const kwit_action *action = &blackboard.behaviour->actions[index];
    int32_t place;
    float score = kwit_blackboard_best_score(blackboard, action, &place);
    if (place < 0) {
        APPEND(fault, "'%.80s' has no target", action->name);
        return;
    }
    kwit_bar bar = kwit_blackboard_bar(blackboard, index, place);
    APPEND(fault, "'%.80s' scores %.3g%s", action->name, (double)score, bars[bar]);
    const char *veto = bar == KWIT_BAR_VETOED ? find_veto(blackboard, action->score, place) : NULL;
    if (veto)
        APPEND(fault, " by '%.80s'", veto);
}

static void say_what_wins(kwit_blackboard blackboard, int32_t winner, message *fault) {
    if (winner < 0) {
        APPEND(fault, "nothing wins");
        return;
    }
    const kwit_action *action = &blackboard.behaviour->actions[winner];
    APPEND(fault, "'%.80s' wins with %.3g", action->name,
           (double)kwit_blackboard_best_score(blackboard, action, NULL));
}

/* The channel of an action. The action -1 stands for no winner on the first channel. */
static int32_t channel_of(const kwit_behaviour *b, int32_t action) {
    return action < 0 ? 0 : b->actions[action].channel;
}

static void check_winner(kwit_blackboard blackboard, const kwit_clause *clause, message *fault) {
    int32_t winner = kwit_blackboard_winner(blackboard, channel_of(blackboard.behaviour, clause->index));
    bool should_win = clause->kind == KWIT_CLAUSE_WINS;
    if ((winner == clause->index) == should_win)
        return;
    say_what_wins(blackboard, winner, fault);
    if (should_win && clause->index >= 0) {
        APPEND(fault, ", while ");
        say_why_it_lost(blackboard, clause->index, fault);
    }
}

static void check_target(kwit_blackboard blackboard, const kwit_clause *clause, int32_t channel,
                         message *fault) {
    int32_t place = kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_PLACE)->i;
    if (place < 0)
        APPEND(fault, "the winner has no target");
    else if (place != clause->index)
        APPEND(fault, "the target is the one at place %d", (int)place);
}

static void check_score(kwit_blackboard blackboard, const kwit_clause *clause, message *fault) {
    const kwit_action *action = &blackboard.behaviour->actions[clause->index];
    float score = kwit_blackboard_best_score(blackboard, action, NULL);
    if (!(score >= clause->least && score <= clause->most))
        APPEND(fault, "'%.80s' scores %.6g", action->name, (double)score);
}

static void check_variable(kwit_blackboard blackboard, const kwit_clause *clause, message *fault) {
    float value = kwit_variable_get(blackboard, kwit_address_variable(blackboard.behaviour, &clause->address),
                                    kwit_address_target(blackboard, &clause->address));
    if (!(value >= clause->least && value <= clause->most))
        APPEND(fault, "'%.80s' is %.6g", clause->address.about->name, (double)value);
}

static void set_premise(kwit_blackboard blackboard, const kwit_clause *clause) {
    if (clause->kind == KWIT_CLAUSE_GIVEN) {
        kwit_blackboard_give(blackboard, &clause->address, clause->value);
    } else if (clause->kind == KWIT_CLAUSE_PARAM) {
        kwit_blackboard_set_param(blackboard, clause->index, clause->value.f);
    } else if (clause->kind == KWIT_CLAUSE_EVENT) {
        kwit_variables_hear(blackboard, clause->occurrence);
    } else if (clause->kind == KWIT_CLAUSE_RUNNING) {
        const kwit_action *action = &blackboard.behaviour->actions[clause->index];
        kwit_blackboard_channel(blackboard, action->channel, KWIT_CHANNEL_ACTION)->i = clause->index;
        kwit_blackboard_channel(blackboard, action->channel, KWIT_CHANNEL_REASON)->i = KWIT_REASON_SCORE;
        kwit_blackboard_channel(blackboard, action->channel, KWIT_CHANNEL_TARGET)->u =
            kwit_blackboard_target_at(blackboard, action->list, 0);
    }
}

static void report_failure(kwit_loader *loader, kwit_origin at, const char *name, const message *fault) {
    if (*name)
        kwit_fail(loader, KWIT_BAD_FILE, at,
                  "the expectation '%.80s' fails: %s; mend the behaviour or the expectation", name,
                  fault->text);
    else
        kwit_fail(loader, KWIT_BAD_FILE, at,
                  "the expectation fails: %s; mend the behaviour or the expectation", fault->text);
}

static void run_case(kwit_loader *loader, kwit_group *group, const kwit_expectation *e) {
    kwit_blackboard blackboard = kwit_group_blackboard(group, 0);
    /* A variable goes by its target's id, and is held within a range that may have parameters. */
    for (const kwit_clause *clause = e->clauses; clause < e->clauses + e->clause_count; clause++) {
        if (clause->kind == KWIT_CLAUSE_PARAM ||
            (clause->kind == KWIT_CLAUSE_GIVEN && !clause->address.about))
            set_premise(blackboard, clause);
    }
    for (int32_t i = 0; i < e->clause_count; i++)
        set_premise(blackboard, &e->clauses[i]);
    for (int32_t tick = 0, ticks = kwit_expectation_ticks(e); tick < ticks; tick++) {
        double dt = tick == 0 ? KWIT_EXPECT_TICK : e->seconds / (ticks - 1);
        kwit_group_run(group, &(kwit_batch){.end = 1, .dt = dt});
        kwit_group_commit(group, 0);
    }
    int32_t channel = -1; /* of the first action that should win, which is the one that `target` is about */
    for (const kwit_clause *clause = e->clauses; clause < e->clauses + e->clause_count; clause++) {
        message fault = {0};
        if (clause->kind == KWIT_CLAUSE_WINS && channel < 0)
            channel = channel_of(group->behaviour, clause->index);
        if (clause->kind == KWIT_CLAUSE_WINS || clause->kind == KWIT_CLAUSE_LOSES)
            check_winner(blackboard, clause, &fault);
        else if (clause->kind == KWIT_CLAUSE_TARGET)
            check_target(blackboard, clause, channel, &fault);
        else if (clause->kind == KWIT_CLAUSE_SCORE)
            check_score(blackboard, clause, &fault);
        else if (clause->kind == KWIT_CLAUSE_VARIABLE)
            check_variable(blackboard, clause, &fault);
        if (fault.length > 0)
            report_failure(loader, origin_of(group->behaviour, clause->source), e->name, &fault);
    }
}

bool kwit_behaviour_test(kwit_loader *loader, const kwit_behaviour *behaviour) {
    int32_t errors = loader->errors;
    kwit_group group = kwit_group_make(behaviour, 1, &loader->host);
    for (int32_t i = 0; i < behaviour->expectation_count; i++) {
        if (kwit_group_add(&group, 0) < 0) {
            (void)kwit_out_of_memory(loader);
            break;
        }
        run_case(loader, &group, &behaviour->expectations[i]);
        kwit_group_remove(&group, 0);
    }
    kwit_group_free(&group);
    return loader->errors == errors;
}
