/* Reads the cases under `expect`. */
#include "utility/load/expect.h"
#include "utility/load/reader.h"

#define SCORE_MARGIN 0.001  /* by which a score may miss a single expected number */
#define MOST_SECONDS 3600.0 /* of one case */
#define MOST_WORK 1e8       /* nodes and rows, over all the ticks of all the cases; about a second */

/* A scalar counts as a list of one. */
static int32_t items_in(const kwit_yaml *node) {
    if (!node)
        return 0;
    return node->kind == KWIT_YAML_SCALAR ? 1 : node->count;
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

static void report_unknown_input(kwit_reader *r, const kwit_yaml *name) {
    bool is_reported = r->loader->errors < KWIT_MAX_REPORTS;
    const char *nearest = is_reported ? kwit_address_suggest(r->behaviour, name->text) : NULL;
    if (nearest)
        kwit_fail(r->loader, KWIT_BAD_FILE, name->at, "unknown input '%.80s'; did you mean '%s'?", name->text,
                  nearest);
    else
        kwit_fail(r->loader, KWIT_BAD_FILE, name->at, "unknown input '%.80s'; declare it under 'inputs'",
                  name->text);
}

static void read_given(kwit_reader *r, kwit_clause *clause, const kwit_yaml *key, const kwit_yaml *value) {
    if (!kwit_address_find(r->behaviour, key->text, &clause->address)) {
        report_unknown_input(r, key);
    } else if (!kwit_address_parse(&clause->address, value->text, &clause->value)) {
        kwit_fail(r->loader, KWIT_BAD_FILE, value->at, "%.80s cannot be '%.80s'; give it %s", key->text,
                  value->text, kwit_address_wants(&clause->address));
    }
}

static void read_variable(kwit_reader *r, kwit_clause *clause, const kwit_yaml *key) {
    if (!kwit_address_find(r->behaviour, key->text, &clause->address) ||
        kwit_address_variable(r->behaviour, &clause->address) < 0)
        kwit_fail(
            r->loader, KWIT_BAD_FILE, key->at, "unknown variable '%.80s'; %s", key->text,
            kwit_advice_from_keys(r->loader, key->text, r->variables.map, "declare it under 'variables'"));
}

/* `node` is an event's name, or a map. */
static void read_event(kwit_reader *r, kwit_clause *clause, const kwit_yaml *node) {
    const kwit_yaml *name = node;
    if (node->kind != KWIT_YAML_SCALAR) {
        if (!kwit_check_keys(r->loader, node, "an expectation's event", kwit_occurrence_keys))
            return;
        name = kwit_read_key(node, "event");
    }
    if (!name)
        kwit_fail(r->loader, KWIT_BAD_FILE, node->at, "this names no event; give it one, as in 'event: hit'");
    int32_t target = 0;
    (void)kwit_yaml_integer(r->loader, kwit_read_key(node, "target"), "'target'", 0, INT32_MAX, &target);
    clause->occurrence = (kwit_occurrence){.event = kwit_read_event_name(r, name),
                                           .target = (uint32_t)target,
                                           .with = kwit_category(kwit_read_text(r, node, "with")),
                                           .amount = 1};
    (void)kwit_yaml_float(r->loader, kwit_read_key(node, "amount"), "'amount'", -KWIT_LARGEST, KWIT_LARGEST,
                          &clause->occurrence.amount);
}

static void read_events(kwit_reader *r, kwit_expectation *e, const kwit_yaml *events) {
    if (events && events->kind != KWIT_YAML_LIST) {
        read_event(r, add_clause(r, e, KWIT_CLAUSE_EVENT, events), events);
        return;
    }
    for (int32_t i = 0; i < items_in(events); i++)
        read_event(r, add_clause(r, e, KWIT_CLAUSE_EVENT, events->items[i]), events->items[i]);
}

static void read_bounds(kwit_reader *r, kwit_clause *clause, const char *what, const kwit_yaml *value) {
    double bounds[2] = {0, 0};
    if (value->kind == KWIT_YAML_LIST) {
        (void)kwit_yaml_numbers(r->loader, value, what, 2, 2, bounds);
        /* Scores are floats, so the bounds are rounded to floats too. */
        clause->least = (float)kwit_within_largest(bounds[0]);
        clause->most = (float)kwit_within_largest(bounds[1]);
    } else {
        (void)kwit_yaml_number(r->loader, value, what, -KWIT_LARGEST, KWIT_LARGEST, bounds);
        clause->least = bounds[0] - SCORE_MARGIN;
        clause->most = bounds[0] + SCORE_MARGIN;
    }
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
            read_action(r, clause, key);
            read_bounds(r, clause, "a score", value);
        } else if (kind == KWIT_CLAUSE_VARIABLE) {
            read_variable(r, clause, key);
            read_bounds(r, clause, "a variable", value);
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
    int32_t capacity = 0, errors = r->loader->errors;
    if (!kwit_check_keys(r->loader, map, "an expectation", kwit_expectation_keys))
        return;
    for (int32_t i = 0; i < map->count; i++)
        capacity += items_in(map->items[i]);
    if (capacity > KWIT_MOST_NAMES) {
        kwit_fail(r->loader, KWIT_OVER_LIMIT, map->at, "an expectation names at most %d things; split it",
                  KWIT_MOST_NAMES);
        return;
    }
    e->name = kwit_read_text(r, map, "name");
    e->clauses = kwit_read_take(r, (size_t)capacity + 1, sizeof *e->clauses);
    if (!e->clauses)
        return;
    (void)kwit_yaml_number(r->loader, kwit_read_key(map, "seconds"), "'seconds'", 0, MOST_SECONDS,
                           &e->seconds);
    read_pairs(r, e, KWIT_CLAUSE_GIVEN, kwit_read_key(map, "given"));
    read_pairs(r, e, KWIT_CLAUSE_PARAM, kwit_read_key(map, "params"));
    read_events(r, e, kwit_read_key(map, "events"));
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
    read_pairs(r, e, KWIT_CLAUSE_VARIABLE, kwit_read_key(map, "variables"));
    if (e->clause_count == premises && r->loader->errors == errors)
        kwit_fail(r->loader, KWIT_BAD_FILE, map->at,
                  "this expectation expects nothing; add 'wins', 'loses', 'scores' or 'variables'");
}

bool kwit_read_expectations(kwit_reader *r) {
    kwit_behaviour *b = r->behaviour;
    const kwit_yaml *list = kwit_read_key(r->stack.root, "expect");
    if (!list)
        return true;
    if (!kwit_yaml_expect(r->loader, list, "'expect'", KWIT_YAML_LIST))
        return false;
    if (list->count > KWIT_MOST_NAMES)
        return kwit_fail(r->loader, KWIT_OVER_LIMIT, list->at,
                         "a file has at most %d expectations; move some to a file that extends it",
                         KWIT_MOST_NAMES);
    kwit_expectation *cases = kwit_read_take(r, (size_t)list->count, sizeof *cases);
    b->expectations = cases;
    double ticks = 0, places = 1;
    for (int32_t i = 0; cases && i < list->count && r->loader->errors < KWIT_MAX_REPORTS; i++) {
        read_expectation(r, list->items[i], &cases[b->expectation_count++]);
        ticks += kwit_expectation_ticks(&cases[i]);
        for (int32_t j = 0; j < cases[i].clause_count; j++)
            places = fmax(places, cases[i].clauses[j].address.place + 1);
    }
    if (ticks * (b->node_count * places + b->row_count) > MOST_WORK)
        return kwit_fail(r->loader, KWIT_OVER_LIMIT, list->at,
                         "these expectations would take too long to run; shorten their 'seconds'");
    return cases != NULL;
}
