/* Reads and runs expectations. */
#include "utility/load/expect.h"

#include "utility/load/reader.h"
#include "utility/run/group.h"

#define TICK 0.1 /* s */
#define SCORE_MARGIN 0.001
#define MOST_SECONDS 3600.0
#define MOST_WORK 1e8 /* nodes and rows, over all the ticks of all the cases */

static int32_t items_in(const kwit_yaml *node) {
    return !node ? 0 : node->kind == KWIT_YAML_SCALAR ? 1 : node->count;
}

static kwit_clause *add_clause(kwit_reader *r, kwit_expectation *e, kwit_clause_kind kind,
                               const kwit_yaml *at) {
    e->clauses[e->clause_count] = (kwit_clause){.kind = kind, .source = kwit_read_source(r, at->at)};
    return &e->clauses[e->clause_count++];
}

static void read_action(kwit_reader *r, kwit_clause *clause, const kwit_yaml *name) {
    if (kwit_read_retired_action(r, name, "this part of the expectation is skipped"))
        clause->kind = KWIT_CLAUSE_SKIPPED;
    else
        clause->index = kwit_read_action_name(r, name);
}

static void read_actions(kwit_reader *r, kwit_expectation *e, kwit_clause_kind kind, const kwit_yaml *names) {
    for (int32_t i = 0; i < items_in(names); i++) {
        const kwit_yaml *name = names->kind == KWIT_YAML_LIST ? names->items[i] : names;
        bool none = kind == KWIT_CLAUSE_WINS && strcmp(name->text, "none") == 0 &&
                    kwit_read_find(&r->actions, "none") < 0;
        kwit_clause *clause = add_clause(r, e, kind, name);
        if (none)
            clause->index = -1;
        else
            read_action(r, clause, name);
    }
}

static void read_given(kwit_reader *r, kwit_clause *clause, const kwit_yaml *key, const kwit_yaml *value) {
    if (!kwit_address_find(r->behaviour, key->text, &clause->address)) {
        const char *nearest =
            r->loader->errors < KWIT_MAX_REPORTS ? kwit_address_suggest(r->behaviour, key->text) : NULL;
        kwit_fail(r->loader, KWIT_BAD_FILE, key->at, "unknown input '%.80s'; %s%s%s", key->text,
                  nearest ? "did you mean '" : "declare it under 'inputs'", nearest ? nearest : "",
                  nearest ? "'?" : "");
    } else if (!kwit_address_parse(&clause->address, value->text, &clause->value)) {
        kwit_fail(r->loader, KWIT_BAD_FILE, value->at, "%.80s cannot be '%.80s'; give it %s", key->text,
                  value->text, kwit_address_wants(&clause->address));
    }
}

static void read_score(kwit_reader *r, kwit_clause *clause, const kwit_yaml *key, const kwit_yaml *value) {
    double bounds[2] = {0, 0};
    bool single = value->kind != KWIT_YAML_LIST;
    read_action(r, clause, key);
    (void)(single ? kwit_yaml_number(r->loader, value, "a score", -KWIT_LARGEST, KWIT_LARGEST, bounds)
                  : kwit_yaml_numbers(r->loader, value, "a score", 2, 2, bounds));
    /* The bounds are read as the floats that scores are. */
    clause->least =
        single ? bounds[0] - SCORE_MARGIN : (float)fmax(fmin(bounds[0], KWIT_LARGEST), -KWIT_LARGEST);
    clause->most =
        single ? bounds[0] + SCORE_MARGIN : (float)fmax(fmin(bounds[1], KWIT_LARGEST), -KWIT_LARGEST);
}

static void read_pairs(kwit_reader *r, kwit_expectation *e, kwit_clause_kind kind, const kwit_yaml *map) {
    if (!map || !kwit_yaml_expect(r->loader, map, "this part of an expectation", KWIT_YAML_MAP))
        return;
    for (int32_t i = 0; i < map->count; i++) {
        const kwit_yaml *key = map->keys[i], *value = map->items[i];
        kwit_clause *clause = add_clause(r, e, kind, key);
        if (kind == KWIT_CLAUSE_GIVEN) {
            read_given(r, clause, key, value);
        } else if (kind == KWIT_CLAUSE_SCORE) {
            read_score(r, clause, key, value);
        } else {
            clause->index = kwit_read_find(&r->params, key->text);
            if (clause->index < 0)
                (void)kwit_read_name(r, key, "parameter", kwit_behaviour_table(r->behaviour, KWIT_PART_PARAM),
                                     "declare it under 'params'");
            (void)kwit_yaml_float(r->loader, value, "a parameter", -KWIT_LARGEST, KWIT_LARGEST,
                                  &clause->value.f);
        }
    }
}

static void read_expectation(kwit_reader *r, const kwit_yaml *map, kwit_expectation *e) {
    int32_t room = 0, errors = r->loader->errors;
    if (!kwit_check_keys(r->loader, map, "an expectation", kwit_expectation_keys))
        return;
    for (int32_t i = 0; i < map->count; i++)
        room += items_in(map->items[i]);
    if (room > KWIT_MOST_NAMES) {
        kwit_fail(r->loader, KWIT_OVER_LIMIT, map->at, "an expectation names at most %d things; split it",
                  KWIT_MOST_NAMES);
        return;
    }
    e->name = kwit_read_text(r, map, "name");
    e->clauses = kwit_read_take(r, (size_t)room + 1, sizeof *e->clauses);
    if (!e->clauses)
        return;
    (void)kwit_yaml_number(r->loader, kwit_read_key(map, "seconds"), "'seconds'", 0, MOST_SECONDS,
                           &e->seconds);
    read_pairs(r, e, KWIT_CLAUSE_GIVEN, kwit_read_key(map, "given"));
    read_pairs(r, e, KWIT_CLAUSE_PARAM, kwit_read_key(map, "params"));
    read_actions(r, e, KWIT_CLAUSE_RUNNING, kwit_read_key(map, "running"));
    int32_t premises = e->clause_count;
    read_actions(r, e, KWIT_CLAUSE_WINS, kwit_read_key(map, "wins"));
    const kwit_yaml *target = kwit_read_key(map, "target");
    if (target && e->clause_count == premises)
        kwit_fail(r->loader, KWIT_BAD_FILE, target->at, "this is the target of no action; add 'wins'");
    else if (target && e->clauses[premises].kind != KWIT_CLAUSE_SKIPPED)
        (void)kwit_yaml_integer(r->loader, target, "'target'", 0, KWIT_MOST_TARGETS - 1,
                                &add_clause(r, e, KWIT_CLAUSE_TARGET, target)->index);
    read_actions(r, e, KWIT_CLAUSE_LOSES, kwit_read_key(map, "loses"));
    read_pairs(r, e, KWIT_CLAUSE_SCORE, kwit_read_key(map, "scores"));
    if (e->clause_count == premises && r->loader->errors == errors)
        kwit_fail(r->loader, KWIT_BAD_FILE, map->at,
                  "this expectation expects nothing; add 'wins', 'loses' or 'scores'");
}

static int32_t ticks_of(const kwit_expectation *e) {
    return 1 + (int32_t)ceil(e->seconds / TICK - 1e-6);
}

bool kwit_read_expectations(kwit_reader *r) {
    kwit_behaviour *b = r->behaviour;
    const kwit_yaml *list = kwit_read_key(r->stack.root, "expect");
    if (!list || !kwit_yaml_expect(r->loader, list, "'expect'", KWIT_YAML_LIST))
        return !list;
    if (list->count > KWIT_MOST_NAMES)
        return kwit_fail(r->loader, KWIT_OVER_LIMIT, list->at,
                         "a file has at most %d expectations; move some to a file that extends it",
                         KWIT_MOST_NAMES);
    kwit_expectation *cases = kwit_read_take(r, (size_t)list->count, sizeof *cases);
    b->expectations = cases;
    double ticks = 0, places = 1;
    for (int32_t i = 0; cases && i < list->count && r->loader->errors < KWIT_MAX_REPORTS; i++) {
        read_expectation(r, list->items[i], &cases[b->expectation_count++]);
        ticks += ticks_of(&cases[i]);
        for (int32_t j = 0; j < cases[i].clause_count; j++)
            places = fmax(places, cases[i].clauses[j].address.place + 1);
    }
    if (ticks * (b->node_count * places + b->row_count) > MOST_WORK)
        return kwit_fail(r->loader, KWIT_OVER_LIMIT, list->at,
                         "these expectations would take too long to run; shorten their 'seconds'");
    return cases != NULL;
}

static kwit_origin origin_of(const kwit_behaviour *b, kwit_file_place source) {
    for (int32_t i = 0; i < b->file_count; i++) {
        if (b->files[i].path == source.file)
            return (kwit_origin){&b->files[i], source.line, source.column};
    }
    return KWIT_NOWHERE;
}

/* Why an action did not win, in a few words. */
static void describe(kwit_blackboard blackboard, int32_t index, char *text, size_t size) {
    static const char *const bars[] = {"", " and is vetoed", " and is cooling", " and lost its chance",
                                       " and its goal is met or out of reach"};
    const kwit_action *action = &blackboard.behaviour->actions[index];
    int32_t place, zero = -1;
    float score = kwit_blackboard_best_score(blackboard, action, &place);
    kwit_bar bar = place < 0 ? KWIT_BAR_NONE : kwit_blackboard_bar(blackboard, index, place);
    size_t used =
        place < 0 ? kwit_format(text, size, "'%.80s' has no target", action->name)
                  : kwit_format(text, size, "'%.80s' scores %.3g%s", action->name, (double)score, bars[bar]);
    for (int32_t node = action->score; bar == KWIT_BAR_VETOED && node >= 0; node = zero) {
        const kwit_node *parent = &blackboard.behaviour->nodes[node];
        if (parent->kind == KWIT_NODE_INPUT || (parent->name && node != action->score)) {
            (void)kwit_format(text + used, size - used, " by '%.80s'",
                              parent->name ? parent->name
                                           : blackboard.behaviour->inputs[parent->input].about.name);
            return;
        }
        zero = -1;
        for (int32_t child = 1; zero < 0 && child < parent->size; child += parent[child].size)
            zero = kwit_blackboard_explain(blackboard, node + child, place, NULL) == 0 ? node + child : -1;
    }
}

/* Empty if the clause holds. `channel` is that of the first action that should win. */
static void judge_clause(kwit_blackboard blackboard, const kwit_clause *clause, int32_t channel, char *fault,
                         size_t size) {
    const kwit_behaviour *b = blackboard.behaviour;
    const kwit_action *action =
        clause->index < 0 || clause->kind == KWIT_CLAUSE_TARGET ? NULL : &b->actions[clause->index];
    int32_t winner = kwit_blackboard_winner(blackboard, action ? action->channel : 0),
            place = kwit_blackboard_channel(blackboard, channel, KWIT_CHANNEL_PLACE)->i;
    float score = action ? kwit_blackboard_best_score(blackboard, action, NULL) : 0.0f;
    if (clause->kind == KWIT_CLAUSE_WINS && winner != clause->index) {
        size_t used =
            winner < 0
                ? kwit_format(fault, size, "nothing wins")
                : kwit_format(fault, size, "'%.80s' wins with %.3g", b->actions[winner].name,
                              (double)kwit_blackboard_best_score(blackboard, &b->actions[winner], NULL));
        if (action) {
            used += kwit_format(fault + used, size - used, ", while ");
            describe(blackboard, clause->index, fault + used, size - used);
        }
    } else if (clause->kind == KWIT_CLAUSE_TARGET && place != clause->index) {
        (void)kwit_format(fault, size,
                          place < 0 ? "the winner has no target" : "the target is the one at place %d",
                          (int)place);
    } else if (action && clause->kind == KWIT_CLAUSE_LOSES && winner == clause->index) {
        (void)kwit_format(fault, size, "'%.80s' wins with %.3g", action->name, (double)score);
    } else if (action && clause->kind == KWIT_CLAUSE_SCORE &&
               !(score >= clause->least && score <= clause->most)) {
        (void)kwit_format(fault, size, "'%.80s' scores %.6g", action->name, (double)score);
    }
}

static void set_premise(kwit_blackboard blackboard, const kwit_clause *clause) {
    if (clause->kind == KWIT_CLAUSE_GIVEN) {
        kwit_blackboard_give(blackboard, &clause->address, clause->value);
    } else if (clause->kind == KWIT_CLAUSE_PARAM) {
        kwit_blackboard_set_param(blackboard, clause->index, clause->value.f);
    } else if (clause->kind == KWIT_CLAUSE_RUNNING) {
        const kwit_action *action = &blackboard.behaviour->actions[clause->index];
        kwit_blackboard_channel(blackboard, action->channel, KWIT_CHANNEL_ACTION)->i = clause->index;
        kwit_blackboard_channel(blackboard, action->channel, KWIT_CHANNEL_REASON)->i = KWIT_REASON_SCORE;
        kwit_blackboard_channel(blackboard, action->channel, KWIT_CHANNEL_TARGET)->u =
            kwit_blackboard_target_at(blackboard, action->list, 0);
    }
}

static void run_case(kwit_loader *loader, kwit_group *group, const kwit_expectation *e) {
    kwit_blackboard blackboard = kwit_group_blackboard(group, 0);
    for (int32_t i = 0; i < e->clause_count; i++)
        set_premise(blackboard, &e->clauses[i]);
    for (int32_t tick = 0, ticks = ticks_of(e); tick < ticks; tick++) {
        kwit_group_run(group, &(kwit_batch){.end = 1, .dt = tick == 0 ? TICK : e->seconds / (ticks - 1)});
        kwit_group_commit(group, 0);
    }
    for (int32_t i = 0, channel = -1; i < e->clause_count; i++) {
        const kwit_clause *clause = &e->clauses[i];
        char fault[384] = "";
        if (clause->kind == KWIT_CLAUSE_WINS && channel < 0)
            channel = clause->index < 0 ? 0 : group->behaviour->actions[clause->index].channel;
        if (clause->kind >= KWIT_CLAUSE_WINS)
            judge_clause(blackboard, clause, kwit_maxi(channel, 0), fault, sizeof fault);
        if (*fault)
            kwit_fail(loader, KWIT_BAD_FILE, origin_of(group->behaviour, clause->source),
                      "the expectation %s%.80s%sfails: %s; mend the behaviour or the expectation",
                      *e->name ? "'" : "", e->name, *e->name ? "' " : "", fault);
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
