#include "plan/domain.h"

#include "base/assert.h"
#include "base/random.h"
#include "plan/search.h"

#include <string.h>

enum {
    MOST_STEP_KEYS = 16
};

static bool is_name_character(char c) {
    return (c >= 'a' && c <= 'z') || c == '_' || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

bool kwit_term_next(const char **text, kwit_term *term) {
    const char *at = *text;
    bool negated = false;
    for (; *at && !is_name_character(*at); at++)
        negated = *at == '!';
    const char *name = at;
    while (is_name_character(*at))
        at++;
    *term = (kwit_term){name, (size_t)(at - name), !negated};
    *text = at;
    return at > name;
}

int32_t kwit_domain_find_atom(const kwit_domain *domain, const char *name) {
    return kwit_names_find(&domain->atom_names, name, strlen(name));
}

/* `items`, or a larger copy when it is full; NULL when memory runs out. */
static void *with_room(kwit_arena *arena, void *items, int32_t count, int32_t *capacity, size_t size) {
    if (count < *capacity)
        return items;
    int32_t larger = kwit_maxi(2 * count, 16);
    void *copy = kwit_arena_take(arena, (size_t)larger, size);
    if (copy && items)
        memcpy(copy, items, (size_t)count * size);
    if (copy)
        *capacity = larger;
    return copy;
}

int32_t kwit_domain_add_atom(kwit_domain *domain, kwit_loader *loader, kwit_arena *arena, kwit_origin at,
                             const char *name, size_t length) {
    int32_t atom = kwit_names_find(&domain->atom_names, name, length);
    if (atom >= 0)
        return atom;
    if (length > KWIT_PLAN_MAX_NAME) {
        kwit_fail(loader, KWIT_OVER_LIMIT, at, "the atom '%.20s...' is over %d characters long; shorten it",
                  name, KWIT_PLAN_MAX_NAME);
        return -1;
    }
    if (domain->atom_count == KWIT_PLAN_MAX_ATOMS) {
        kwit_fail(loader, KWIT_OVER_LIMIT, at, "there are over %d atoms; use fewer", KWIT_PLAN_MAX_ATOMS);
        return -1;
    }
    kwit_atom *atoms =
        with_room(arena, domain->atoms, domain->atom_count, &domain->atom_capacity, sizeof *atoms);
    if (atoms)
        domain->atoms = atoms;
    const char *copy = atoms ? kwit_arena_text(arena, name, length) : NULL;
    if (!copy || !kwit_names_set(&domain->atom_names, arena, copy, domain->atom_count)) {
        (void)kwit_out_of_memory(loader);
        return -1;
    }
    atoms[domain->atom_count] = (kwit_atom){.name = copy};
    return domain->atom_count++;
}

static kwit_atom *atom_of(const kwit_domain *domain, int32_t literal) {
    KWIT_ASSERT(literal >= 0 && literal / 2 < domain->atom_count);
    return &domain->atoms[literal / 2];
}

static void link_step(const kwit_step_link **list, kwit_step_link *link, int32_t step) {
    *link = (kwit_step_link){step, *list};
    *list = link;
}

bool kwit_domain_add_step(kwit_domain *domain, kwit_loader *loader, kwit_arena *arena, kwit_origin at,
                          kwit_step step) {
    if (kwit_names_find(&domain->step_names, step.name, strlen(step.name)) >= 0)
        return kwit_fail(loader, KWIT_BAD_FILE, at, "there is already a step '%.80s'; rename one", step.name);
    if (domain->step_count == KWIT_PLAN_MAX_STEPS)
        return kwit_fail(loader, KWIT_OVER_LIMIT, at, "there are over %d steps; use fewer",
                         KWIT_PLAN_MAX_STEPS);
    kwit_step *steps =
        with_room(arena, domain->steps, domain->step_count, &domain->step_capacity, sizeof *steps);
    if (!steps)
        return kwit_out_of_memory(loader);
    domain->steps = steps;
    kwit_step_link *link =
        kwit_arena_take(arena, (size_t)step.needs.count + (size_t)step.gives.count, sizeof *link);
    step.name = kwit_arena_text(arena, step.name, strlen(step.name));
    if (!link || !step.name || !kwit_names_set(&domain->step_names, arena, step.name, domain->step_count))
        return kwit_out_of_memory(loader);
    for (int32_t i = 0; i < step.needs.count; i++)
        link_step(&atom_of(domain, step.needs.items[i])->needers[step.needs.items[i] & 1], link++,
                  domain->step_count);
    for (int32_t i = 0; i < step.gives.count; i++)
        link_step(&atom_of(domain, step.gives.items[i])->givers[step.gives.items[i] & 1], link++,
                  domain->step_count);
    steps[domain->step_count++] = step;
    return true;
}

/* Warns of characters that only separate atoms, but that the author probably meant as operators. */
static void warn_of_separators(kwit_loader *loader, const kwit_yaml *text) {
    for (const char *at = text->text; *at; at++) {
        if (*at == '!' && !is_name_character(at[1])) {
            kwit_warn(loader, text->at,
                      "a ! with no atom right after it does nothing; write !atom, or remove it");
            return;
        }
        if ((unsigned char)*at >= 0x80 || *at == '|' ||
            ((*at == '-' || *at == '.') && is_name_character(at[1]))) {
            kwit_warn(loader, text->at,
                      "every sign but A-Z, a-z, 0-9 and _ separates atoms, all of which must hold; "
                      "use _ within a name and a space between names");
            return;
        }
    }
}

typedef struct expression {
    int32_t count;
    int32_t items[KWIT_PLAN_MAX_ATOMS];
    uint64_t seen[KWIT_PLAN_MAX_ATOMS / 32];
} expression;

static bool read_terms(kwit_domain *domain, kwit_loader *loader, kwit_arena *arena, const kwit_yaml *node,
                       const char *what, expression *into) {
    const char *text = "";
    if (!kwit_yaml_text(loader, node, what, &text))
        return false;
    warn_of_separators(loader, node);
    for (kwit_term term; kwit_term_next(&text, &term);) {
        int32_t atom = kwit_domain_add_atom(domain, loader, arena, node->at, term.name, term.length);
        if (atom < 0)
            return false;
        int32_t literal = kwit_literal(atom, term.value);
        if (kwit_state_has(into->seen, literal ^ 1))
            return kwit_fail(loader, KWIT_BAD_FILE, node->at, "%s has both %s and !%s; keep one", what,
                             domain->atoms[atom].name, domain->atoms[atom].name);
        if (!kwit_state_has(into->seen, literal))
            into->items[into->count++] = literal;
        kwit_state_put(into->seen, literal);
    }
    return true;
}

bool kwit_domain_read_literals(kwit_domain *domain, kwit_loader *loader, kwit_arena *arena,
                               const kwit_yaml *node, const char *what, kwit_literals *literals) {
    *literals = (kwit_literals){0};
    if (!node || node->kind == KWIT_YAML_NULL)
        return true;
    expression read;
    read.count = 0;
    memset(read.seen, 0, sizeof read.seen);
    bool several = node->kind == KWIT_YAML_LIST;
    for (int32_t i = 0; i < (several ? node->count : 1); i++)
        if (!read_terms(domain, loader, arena, several ? node->items[i] : node, what, &read))
            return false;
    int32_t *items = kwit_loader_take(loader, arena, (size_t)read.count, sizeof *items);
    if (!items)
        return false;
    memcpy(items, read.items, (size_t)read.count * sizeof *items);
    *literals = (kwit_literals){items, read.count};
    return true;
}

static bool read_step(kwit_domain *domain, kwit_loader *loader, kwit_arena *arena, const kwit_yaml *key,
                      const kwit_yaml *map, const char *const *known) {
    char what[96];
    (void)kwit_format(what, sizeof what, "step '%.80s'", key->text);
    kwit_step step = {.name = key->text, .cost = 1};
    bool ok = kwit_yaml_keys(loader, map, what, known);
    ok &= kwit_domain_read_literals(domain, loader, arena, kwit_yaml_get(map, "needs"), "needs", &step.needs);
    ok &= kwit_domain_read_literals(domain, loader, arena, kwit_yaml_get(map, "gives"), "gives", &step.gives);
    ok &= kwit_yaml_number(loader, kwit_yaml_get(map, "cost"), "cost", 0, KWIT_PLAN_MAX_COST, &step.cost);
    if (ok && step.gives.count == 0)
        kwit_warn(loader, key->at, "%s gives nothing, so no plan uses it; add 'gives'", what);
    /* Even a faulty step is added, so that the steps' numbers stay those of the map's keys. */
    return kwit_domain_add_step(domain, loader, arena, key->at, step) && ok;
}

bool kwit_domain_read(kwit_domain *domain, kwit_loader *loader, kwit_arena *arena, const kwit_yaml *steps,
                      const char *const *more_keys) {
    if (!steps || !kwit_yaml_expect(loader, steps, "steps", KWIT_YAML_MAP))
        return !steps;
    if (steps->count > KWIT_PLAN_MAX_STEPS)
        return kwit_fail(loader, KWIT_OVER_LIMIT, steps->at, "there are over %d steps; use fewer",
                         KWIT_PLAN_MAX_STEPS);
    if (steps->at.file && domain->step_count == 0 && domain->atom_count == 0)
        domain->step_names.seed = domain->atom_names.seed = kwit_hash_text(steps->at.file->text);
    const char *known[MOST_STEP_KEYS + 1] = {"needs", "gives", "cost"};
    for (int32_t i = 3; more_keys && *more_keys && i < MOST_STEP_KEYS; i++)
        known[i] = *more_keys++;
    bool ok = true;
    for (int32_t i = 0; i < steps->count && loader->status != KWIT_OUT_OF_MEMORY; i++)
        ok &= read_step(domain, loader, arena, steps->keys[i], steps->items[i], known);
    return ok && loader->status != KWIT_OUT_OF_MEMORY;
}
