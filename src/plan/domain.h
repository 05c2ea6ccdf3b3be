/* A planning domain, as in STRIPS or GOAP: atoms (facts that are true or false), and steps with preconditions
 * (`needs`) and effects (`gives`). */
#ifndef KWIT_PLAN_DOMAIN_H
#define KWIT_PLAN_DOMAIN_H

#include "base/names.h"
#include "text/yaml.h"

#include <kartwit/plan.h>

enum {
    KWIT_PLAN_MAX_ATOMS = 4096,
    KWIT_PLAN_MAX_STEPS = 16384,
    KWIT_PLAN_MAX_NAME = 120,       /* bytes of an atom's name */
    KWIT_PLAN_MAX_BUDGET = 1 << 24, /* states */
};
#define KWIT_PLAN_MAX_COST 1e12

/* A literal says that an atom is true (2 * atom) or false (2 * atom + 1); `literal ^ 1` is its opposite. */
static inline int32_t kwit_literal(int32_t atom, bool value) {
    return 2 * atom + !value;
}

typedef struct kwit_literals {
    const int32_t *items; /* of distinct atoms */
    int32_t count;
} kwit_literals;

typedef struct kwit_step {
    const char *name;
    double cost;
    kwit_literals needs, gives;
} kwit_step;

typedef struct kwit_step_link {
    int32_t step;
    const struct kwit_step_link *next;
} kwit_step_link;

typedef struct kwit_atom {
    const char *name;
    /* The steps that give it and that need it: index 0 for true, and 1 for false. */
    const kwit_step_link *givers[2], *needers[2];
} kwit_atom;

/* Starts zeroed, and grows in one arena. Steps and atoms are numbered in the order in which they came. */
typedef struct kwit_domain {
    kwit_step *steps;
    kwit_atom *atoms;
    int32_t step_count, atom_count;
    int32_t step_capacity, atom_capacity;
    kwit_names step_names, atom_names;
} kwit_domain;

/* Each of these reports its faults, and then returns false or -1. */

/* Adds the steps of a `steps` map, which may be NULL. `more_keys` ends with NULL, or is NULL: keys that a
 * step may have beside needs, gives and cost, for the caller to read. */
bool kwit_domain_read(kwit_domain *domain, kwit_loader *loader, kwit_arena *arena, const kwit_yaml *steps,
                      const char *const *more_keys);
/* Reads an expression such as a goal: text, or a list of texts; NULL is empty. New atoms join the domain. */
bool kwit_domain_read_literals(kwit_domain *domain, kwit_loader *loader, kwit_arena *arena,
                               const kwit_yaml *node, const char *what, kwit_literals *literals);
/* The number of an atom, which joins the domain if it is new. */
int32_t kwit_domain_add_atom(kwit_domain *domain, kwit_loader *loader, kwit_arena *arena, kwit_origin at,
                             const char *name, size_t length);
/* The step's literals must already be in `arena`; its name is copied. */
bool kwit_domain_add_step(kwit_domain *domain, kwit_loader *loader, kwit_arena *arena, kwit_origin at,
                          kwit_step step);

/* -1 if there is none. */
int32_t kwit_domain_find_atom(const kwit_domain *domain, const char *name);

/* One atom of an expression: "!?[A-Za-z0-9_]+". Everything else separates. */
typedef struct kwit_term {
    const char *name;
    size_t length;
    bool value;
} kwit_term;

/* Moves `*text` past the next term. False at the end. */
bool kwit_term_next(const char **text, kwit_term *term);

#endif
