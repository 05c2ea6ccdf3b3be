/* The public planner. It owns a domain, and turns a request's text into literals for the search. */
#include "plan/search.h"

#include <string.h>

enum {
    DEFAULT_BUDGET = 4096,    /* states */
    MOST_UNKNOWN_ATOMS = 256, /* atoms of one goal that no step mentions */
    WORKSPACE_ALIGNMENT = 8,
};

struct kwit_planner {
    kwit_arena arena;
    kwit_domain domain;
};

kwit_planner *kwit_planner_create(const kwit_host *host, kwit_error *error) {
    kwit_planner *planner = kwit_allocate(host, 1, sizeof *planner);
    if (planner)
        planner->arena = kwit_arena_make(host);
    else
        (void)kwit_error_set(error, KWIT_OUT_OF_MEMORY, "out of memory");
    return planner;
}

void kwit_planner_clear(kwit_planner *planner) {
    if (!planner)
        return;
    kwit_arena_free(&planner->arena);
    planner->domain = (kwit_domain){0};
}

void kwit_planner_destroy(kwit_planner *planner) {
    kwit_planner_clear(planner);
    if (planner)
        kwit_release(&planner->arena.host, planner);
}

static kwit_planner *finish_load(kwit_loader *loader, const kwit_file *file) {
    static const char *const KEYS[] = {"kartwit", "steps", NULL};
    const kwit_yaml *root = kwit_yaml_document(loader, file);
    kwit_planner *planner = root ? kwit_planner_create(&loader->host, NULL) : NULL;
    if (root && !planner)
        (void)kwit_out_of_memory(loader);
    if (planner) {
        bool spelt_right = kwit_yaml_keys(loader, root, "a file of steps", KEYS);
        const kwit_yaml *steps = spelt_right ? kwit_yaml_require(loader, root, "a file of steps", "steps")
                                             : kwit_yaml_get(root, "steps");
        (void)kwit_domain_read(&planner->domain, loader, &planner->arena, steps, NULL);
    }
    if (kwit_loader_end(loader) == KWIT_OK)
        return planner;
    kwit_planner_destroy(planner);
    return NULL;
}

kwit_planner *kwit_planner_load(const char *path, const kwit_host *host, kwit_error *error) {
    kwit_loader loader = kwit_loader_begin(host, error);
    return finish_load(&loader, kwit_loader_read(&loader, path, KWIT_NOWHERE));
}

kwit_planner *kwit_planner_parse(const char *name, const void *data, size_t length, const kwit_host *host,
                                 kwit_error *error) {
    kwit_loader loader = kwit_loader_begin(host, error);
    return finish_load(&loader, kwit_loader_adopt(&loader, name, data, length));
}

static bool read_text(kwit_planner *planner, kwit_loader *loader, const char *text, const char *what,
                      kwit_literals *literals) {
    kwit_yaml node = {.kind = KWIT_YAML_SCALAR, .text = text ? text : ""};
    return kwit_domain_read_literals(&planner->domain, loader, &planner->arena, &node, what, literals);
}

kwit_status kwit_planner_add_step(kwit_planner *planner, const char *name, const char *needs,
                                  const char *gives, double cost, kwit_error *error) {
    if (!planner || !name || !*name || !gives)
        return kwit_error_set(error, KWIT_BAD_ARGUMENT,
                              "a step needs a planner, a name and what it gives; pass them");
    if (!(cost >= 0 && cost <= KWIT_PLAN_MAX_COST))
        return kwit_error_set(error, KWIT_BAD_ARGUMENT, "step '%.80s' costs %g; give a cost from 0 to %g",
                              name, cost, KWIT_PLAN_MAX_COST);
    kwit_loader loader = kwit_loader_begin(&planner->arena.host, error);
    kwit_step step = {.name = name, .cost = cost};
    if (read_text(planner, &loader, needs, "needs", &step.needs) &&
        read_text(planner, &loader, gives, "gives", &step.gives))
        (void)kwit_domain_add_step(&planner->domain, &loader, &planner->arena, KWIT_NOWHERE, step);
    kwit_status status = kwit_loader_end(&loader);
    if (status != KWIT_BAD_FILE)
        return status;
    if (error)
        error->status = KWIT_BAD_ARGUMENT;
    return KWIT_BAD_ARGUMENT;
}

int32_t kwit_planner_step_count(const kwit_planner *planner) {
    return planner ? planner->domain.step_count : 0;
}

const char *kwit_planner_step_name(const kwit_planner *planner, int32_t step) {
    return step >= 0 && step < kwit_planner_step_count(planner) ? planner->domain.steps[step].name : NULL;
}

int32_t kwit_planner_find_step(const kwit_planner *planner, const char *name) {
    return planner && name ? kwit_names_find(&planner->domain.step_names, name, strlen(name)) : -1;
}

int32_t kwit_planner_atom_count(const kwit_planner *planner) {
    return planner ? planner->domain.atom_count : 0;
}

const char *kwit_planner_atom_name(const kwit_planner *planner, int32_t atom) {
    return atom >= 0 && atom < kwit_planner_atom_count(planner) ? planner->domain.atoms[atom].name : NULL;
}

int32_t kwit_planner_find_atom(const kwit_planner *planner, const char *name) {
    return planner && name ? kwit_domain_find_atom(&planner->domain, name) : -1;
}

void kwit_plan_request_init(kwit_plan_request *request, uint32_t size) {
    const kwit_plan_request defaults = {.budget = DEFAULT_BUDGET};
    kwit_sized_init(request, size, &defaults, sizeof defaults);
}

void kwit_plan_init(kwit_plan *plan, uint32_t size) {
    const kwit_plan defaults = {.outcome = KWIT_PLAN_UNREACHABLE};
    kwit_sized_init(plan, size, &defaults, sizeof defaults);
}

/* The request as literals. It takes the start of the workspace, and the search has the rest. */
typedef struct query {
    uint64_t *state, *written, *wanted; /* sets of literals: all that hold, those of the text, the goal's */
    int32_t *goal;
    int32_t goal_count;
    /* An atom of the goal that no step mentions and the state lacks. Its length is 0 if there is none. */
    kwit_term unknown_atom;
} query;

static size_t query_size(const kwit_domain *domain) {
    return (3 * (size_t)kwit_state_words(domain) + (size_t)domain->atom_count / 2 + 1) * sizeof(uint64_t);
}

size_t kwit_planner_workspace_size(const kwit_planner *planner, int32_t budget) {
    if (!planner || budget < 1 || budget > KWIT_PLAN_MAX_BUDGET)
        return 0;
    return WORKSPACE_ALIGNMENT + query_size(&planner->domain) + kwit_search_size(&planner->domain, budget);
}

static kwit_status contradiction(kwit_error *error, const char *what, kwit_term term) {
    int length = term.length < KWIT_PLAN_MAX_NAME ? (int)term.length : KWIT_PLAN_MAX_NAME;
    return kwit_error_set(error, KWIT_BAD_ARGUMENT, "the %s has both %.*s and !%.*s; keep one", what, length,
                          term.name, length, term.name);
}

static kwit_status read_state(const kwit_domain *domain, const kwit_plan_request *request, query *q,
                              kwit_error *error) {
    for (int32_t atom = 0; request->facts && atom < kwit_mini(request->fact_count, domain->atom_count);
         atom++)
        if (request->facts[atom] != 0)
            kwit_state_put(q->state, kwit_literal(atom, request->facts[atom] > 0));
    const char *text = request->state;
    for (kwit_term term; text && kwit_term_next(&text, &term);) {
        int32_t atom = kwit_names_find(&domain->atom_names, term.name, term.length);
        if (atom < 0)
            continue;
        if (kwit_state_has(q->written, kwit_literal(atom, !term.value)))
            return contradiction(error, "state", term);
        kwit_state_put(q->written, kwit_literal(atom, term.value));
        kwit_state_put(q->state, kwit_literal(atom, term.value));
    }
    return KWIT_OK;
}

static bool mentions(const char *text, kwit_term wanted) {
    for (kwit_term term; text && kwit_term_next(&text, &term);)
        if (term.value == wanted.value && term.length == wanted.length &&
            memcmp(term.name, wanted.name, term.length) == 0)
            return true;
    return false;
}

static kwit_status read_goal(const kwit_domain *domain, const kwit_plan_request *request, query *q,
                             kwit_error *error) {
    const char *text = request->goal;
    int32_t unknown_count = 0;
    for (kwit_term term; kwit_term_next(&text, &term);) {
        int32_t atom = kwit_names_find(&domain->atom_names, term.name, term.length);
        if (atom < 0) {
            if (q->unknown_atom.length == 0 && ++unknown_count > MOST_UNKNOWN_ATOMS)
                return kwit_error_set(error, KWIT_OVER_LIMIT,
                                      "the goal has over %d atoms that no step mentions; leave them out",
                                      MOST_UNKNOWN_ATOMS);
            if (q->unknown_atom.length == 0 && !mentions(request->state, term))
                q->unknown_atom = term;
            continue;
        }
        int32_t literal = kwit_literal(atom, term.value);
        if (kwit_state_has(q->wanted, literal ^ 1))
            return contradiction(error, "goal", term);
        if (!kwit_state_has(q->wanted, literal))
            q->goal[q->goal_count++] = literal;
        kwit_state_put(q->wanted, literal);
    }
    return KWIT_OK;
}

static void write_term(char *out, size_t size, kwit_term term) {
    (void)kwit_format(out, size, "%s%.*s", term.value ? "" : "!",
                      (int)(term.length < size ? term.length : size), term.name);
}

static kwit_term term_of(const kwit_domain *domain, int32_t literal) {
    const char *name = domain->atoms[literal / 2].name;
    return (kwit_term){name, strlen(name), literal % 2 == 0};
}

static kwit_status solve(const kwit_domain *domain, const kwit_plan_request *request, char *workspace,
                         kwit_plan *plan, kwit_error *error) {
    workspace += (WORKSPACE_ALIGNMENT - (uintptr_t)workspace % WORKSPACE_ALIGNMENT) % WORKSPACE_ALIGNMENT;
    size_t words = (size_t)kwit_state_words(domain);
    uint64_t *sets = memset(workspace, 0, 3 * words * sizeof *sets);
    query q = {.state = sets,
               .written = sets + words,
               .wanted = sets + 2 * words,
               .goal = (void *)(sets + 3 * words)};
    kwit_status status = read_state(domain, request, &q, error);
    if (status != KWIT_OK || (status = read_goal(domain, request, &q, error)) != KWIT_OK)
        return status;
    if (q.unknown_atom.length > 0) {
        write_term(plan->blocked_goal, sizeof plan->blocked_goal, q.unknown_atom);
        write_term(plan->blocked_by, sizeof plan->blocked_by, q.unknown_atom);
        return KWIT_OK;
    }
    kwit_search_task task = {.state = q.state,
                             .goal = {q.goal, q.goal_count},
                             .budget = request->budget,
                             .workspace = workspace + query_size(domain),
                             .steps = request->steps,
                             .step_capacity = request->steps ? request->step_capacity : 0};
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_search_result result = kwit_search(domain, &task);
    kwit_float_mode_leave(mode);
    plan->outcome = result.outcome;
    plan->cost = result.cost;
    plan->step_count = result.step_count;
    plan->states = result.states;
    if (result.outcome == KWIT_PLAN_UNREACHABLE) {
        write_term(plan->blocked_goal, sizeof plan->blocked_goal, term_of(domain, result.blocked_goal));
        write_term(plan->blocked_by, sizeof plan->blocked_by, term_of(domain, result.blocker));
    }
    if (result.step_count > kwit_maxi(task.step_capacity, 0))
        return kwit_error_set(error, KWIT_FULL,
                              "the plan has %d steps and there is room for %d; pass a longer array",
                              result.step_count, task.step_capacity);
    return KWIT_OK;
}

static kwit_status solve_in_workspace(const kwit_planner *planner, const kwit_plan_request *request,
                                      kwit_plan *plan, kwit_error *error) {
    size_t size = kwit_planner_workspace_size(planner, request->budget);
    if (size == 0)
        return kwit_error_set(error, KWIT_BAD_ARGUMENT, "the budget is %d; give one from 1 to %d",
                              request->budget, KWIT_PLAN_MAX_BUDGET);
    if (request->workspace && request->workspace_size < size)
        return kwit_error_set(
            error, KWIT_BAD_ARGUMENT,
            "the workspace has %zu bytes and needs %zu; size it with kwit_planner_workspace_size",
            request->workspace_size, size);
    if (request->workspace)
        return solve(&planner->domain, request, request->workspace, plan, error);
    /* kwit_allocate would clear the memory, which costs more than most searches. */
    const kwit_host *host = &planner->arena.host;
    void *workspace = host->allocate(host->user, size);
    if (!workspace)
        return kwit_error_set(error, KWIT_OUT_OF_MEMORY, "out of memory; lower the budget");
    kwit_status status = solve(&planner->domain, request, workspace, plan, error);
    host->release(host->user, workspace);
    return status;
}

kwit_status kwit_planner_plan(const kwit_planner *planner, const kwit_plan_request *request, kwit_plan *plan,
                              kwit_error *error) {
    kwit_plan_request full = {.budget = DEFAULT_BUDGET};
    kwit_plan made = {.outcome = KWIT_PLAN_UNREACHABLE};
    if (!planner || !kwit_sized_write(plan, &made, sizeof made) ||
        !kwit_sized_read(&full, sizeof full, request) || !full.goal)
        return kwit_error_set(
            error, KWIT_BAD_ARGUMENT,
            "a planner, a request with a goal and a plan are needed; start the last two from "
            "their _default functions");
    kwit_status status = solve_in_workspace(planner, &full, &made, error);
    (void)kwit_sized_write(plan, &made, sizeof made);
    return status;
}
