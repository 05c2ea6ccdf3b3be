/* Goal-oriented action planning (GOAP): the cheapest list of steps from a state to a goal. It knows nothing
 * of racing.
 *
 * States, goals, needs and gives are expressions such as "has_axe !hungry". An atom is a fact,
 * named with letters, digits and underscores. A leading ! means "false", and any other character separates
 * atoms. An atom that a state does not mention is unknown: neither `a` nor `!a` holds. */
#ifndef KARTWIT_PLAN_H
#define KARTWIT_PLAN_H

#include <kartwit/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A set of steps. Any number of threads may plan with one at once, as long as none changes it. */
typedef struct kwit_planner kwit_planner;

/* Creates a planner with no steps. */
KWIT_API kwit_planner *kwit_planner_create(const kwit_host *host, kwit_error *error);
KWIT_API kwit_planner *kwit_planner_load(const char *path, const kwit_host *host, kwit_error *error);
/* From memory; `name` is shown in diagnostics. */
KWIT_API kwit_planner *kwit_planner_parse(const char *name, const void *data, size_t length,
                                          const kwit_host *host, kwit_error *error);
KWIT_API void kwit_planner_destroy(kwit_planner *planner);

/* `needs` may be NULL, and `cost` must not be negative. A failure leaves the steps as they were. */
KWIT_API kwit_status kwit_planner_add_step(kwit_planner *planner, const char *name, const char *needs,
                                           const char *gives, double cost, kwit_error *error);
/* Forgets every step and atom. */
KWIT_API void kwit_planner_clear(kwit_planner *planner);

/* Steps and atoms are numbered from 0, in the order in which they were added. Names stay valid until the
 * planner is cleared. For a step or atom that does not exist, these return NULL or -1. */
KWIT_API int32_t kwit_planner_step_count(const kwit_planner *planner);
KWIT_API const char *kwit_planner_step_name(const kwit_planner *planner, int32_t step);
KWIT_API int32_t kwit_planner_find_step(const kwit_planner *planner, const char *name);
KWIT_API int32_t kwit_planner_atom_count(const kwit_planner *planner);
KWIT_API const char *kwit_planner_atom_name(const kwit_planner *planner, int32_t atom);
KWIT_API int32_t kwit_planner_find_atom(const kwit_planner *planner, const char *name);

typedef struct kwit_plan_request {
    uint32_t size;
    int32_t budget; /* states that the search may visit; 4096 by default */
    const char *goal;
    const char *state; /* may be NULL; overrides `facts` */
    /* The state without text, by atom number: 1 for true, -1 for false, 0 for unknown. May be NULL. */
    const int8_t *facts;
    int32_t fact_count;
    int32_t step_capacity;
    int32_t *steps; /* gets the plan: up to `step_capacity` step numbers */
    /* With kwit_planner_workspace_size() bytes here, planning allocates nothing. May be NULL. */
    void *workspace;
    size_t workspace_size; /* bytes */
} kwit_plan_request;

KWIT_API void kwit_plan_request_init(kwit_plan_request *request, uint32_t size);
static inline kwit_plan_request kwit_plan_request_default(void) {
    kwit_plan_request request;
    kwit_plan_request_init(&request, sizeof request);
    return request;
}

typedef enum kwit_plan_outcome {
    KWIT_PLAN_FOUND = 0,
    KWIT_PLAN_MET = 1,         /* the goal already holds */
    KWIT_PLAN_UNREACHABLE = 2, /* no plan exists */
    KWIT_PLAN_OVER_BUDGET = 3, /* a plan may exist; raise the budget */
} kwit_plan_outcome;

typedef struct kwit_plan {
    uint32_t size;
    kwit_plan_outcome outcome;
    double cost;        /* the sum of the steps' costs */
    int32_t step_count; /* of the whole plan, even if `steps` is too short for it */
    int32_t states;     /* how many the search visited */
    /* If the goal is unreachable: the part of it that fails, and the root cause, which may be the same. Each
     * is "atom" or "!atom". Otherwise both are empty. */
    char blocked_goal[128];
    char blocked_by[128];
} kwit_plan;

KWIT_API void kwit_plan_init(kwit_plan *plan, uint32_t size);
static inline kwit_plan kwit_plan_default(void) {
    kwit_plan plan;
    kwit_plan_init(&plan, sizeof plan);
    return plan;
}

/* The size in bytes of a workspace for this budget. It grows when steps are added. */
KWIT_API size_t kwit_planner_workspace_size(const kwit_planner *planner, int32_t budget);

/* Returns KWIT_OK for every outcome. If the plan is longer than `step_capacity`, it returns KWIT_FULL, and
 * `steps` holds the first steps. */
KWIT_API kwit_status kwit_planner_plan(const kwit_planner *planner, const kwit_plan_request *request,
                                       kwit_plan *plan, kwit_error *error);

#ifdef __cplusplus
}
#endif

#endif
