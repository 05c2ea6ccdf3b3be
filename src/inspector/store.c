/* Splits each line into its outline and its detail, and halves either whenever it outgrows its budget. */
#include "inspector/store.h"

#include <stdlib.h>
#include <string.h>

const report_budget REPORT_USUAL_BUDGET = {.outline = 36u << 20, .detail = 20u << 20};

/* The members of a decision that the page unpacks only when it shows that decision. */
static const char *const DETAIL_KEYS[] = {"held", "params",  "inputs", "lists",      "nodes",
                                          "keep", "derived", "barred", "candidates", "variables"};

/* A kwit_sink's `write` for bytes that grow. */
static bool growing_append(void *user, const void *data, size_t length) {
    growing *to = user;
    if (length > to->capacity - to->length) {
        size_t capacity = 2 * to->capacity + length;
        char *larger = realloc(to->data, capacity);
        if (!larger)
            return false;
        to->data = larger;
        to->capacity = capacity;
    }
    if (length > 0)
        memcpy(to->data + to->length, data, length);
    to->length += length;
    return true;
}

report *report_create(report_budget budget) {
    report *page = calloc(1, sizeof *page);
    if (!page)
        return NULL;
    page->shelves[SHELF_OUTLINE].budget = budget.outline;
    page->shelves[SHELF_DETAIL].budget = budget.detail;
    for (int s = 0; s < SHELVES; s++)
        kwit_json_begin(&page->shelves[s].json, (kwit_sink){growing_append, &page->shelves[s].lines});
    return page;
}

void report_destroy(report *page) {
    if (!page)
        return;
    for (int s = 0; s < SHELVES; s++)
        free(page->shelves[s].lines.data);
    free(page->index.data);
    free(page);
}

static void thin(report *page, int which) {
    shelf *thinned = &page->shelves[which];
    stored_line *lines = (stored_line *)(void *)page->index.data;
    size_t count = page->index.length / sizeof *lines, kept = 0, from = 0, to = 0;
    thinned->level++;
    for (size_t i = 0; i < count; i++) {
        size_t length = lines[i].length[which];
        if (lines[i].level >= thinned->level) {
            if (length > 0)
                memmove(thinned->lines.data + to, thinned->lines.data + from, length);
            to += length;
        } else {
            lines[i].length[which] = 0;
            thinned->optional -= length;
        }
        from += length;
        if (lines[i].length[SHELF_OUTLINE] > 0)
            lines[kept++] = lines[i];
    }
    thinned->lines.length = to;
    page->index.length = kept * sizeof *lines;
}

/* Changes of winner are kept whatever they cost, and leave the other lines at least a quarter of the budget.
 */
static bool is_over_budget(const shelf *s) {
    return s->lines.length > s->budget && s->optional > s->budget / 4 && s->level < ALWAYS_KEPT;
}

static void keep_within_budget(report *page) {
    const shelf *outline = &page->shelves[SHELF_OUTLINE], *detail = &page->shelves[SHELF_DETAIL];
    while (is_over_budget(detail))
        thin(page, SHELF_DETAIL);
    while (is_over_budget(outline)) {
        /* A detail cannot outlive its outline. */
        if (detail->level == outline->level)
            thin(page, SHELF_DETAIL);
        thin(page, SHELF_OUTLINE);
    }
}

/* An agent's nth line lasts through as many halvings as n has factors of 2. */
static uint8_t level_of(report *page) {
    if (!page->is_periodic)
        return ALWAYS_KEPT;
    uint32_t n = page->counts[page->counter]++;
    uint8_t level = page->is_switch ? ALWAYS_KEPT : 0;
    while (level < ALWAYS_KEPT && (n >> level & 1) == 0)
        level++;
    return level;
}

static void end_line(report *page) {
    stored_line line = {.level = level_of(page), .is_decision = page->is_decision};
    for (int s = 0; s < (page->is_decision ? SHELVES : 1); s++) {
        shelf *each = &page->shelves[s];
        kwit_json_object_end(&each->json);
        page->failed |= !kwit_json_end_line(&each->json);
        if (line.level < each->level)
            each->lines.length = page->starts[s];
        line.length[s] = (uint32_t)(each->lines.length - page->starts[s]);
        each->optional += line.level < ALWAYS_KEPT ? line.length[s] : 0;
    }
    if (line.length[SHELF_OUTLINE] > 0)
        page->failed |= !growing_append(&page->index, &line, sizeof line);
    if (!page->failed)
        keep_within_budget(page);
}

static void begin_line(report *page) {
    for (int s = 0; s < SHELVES; s++)
        page->starts[s] = page->shelves[s].lines.length;
    page->is_decision = page->is_periodic = page->is_switch = false;
    page->counter = AGENT_COUNTERS;
    kwit_json_object(&page->shelves[SHELF_OUTLINE].json, NULL);
}

/* Notes what a member says of its line, whose first is "type", and picks its shelf. */
static shelf *begin_member(report *page, const kwit_token *token) {
    const char *key = token->key ? token->key : "";
    if (strcmp(key, "type") == 0 && token->kind == KWIT_TOKEN_TEXT && !page->is_periodic) {
        page->is_decision = strcmp(token->text, "decision") == 0;
        page->is_periodic =
            page->is_decision || strcmp(token->text, "pose") == 0 || strcmp(token->text, "hazards") == 0;
        if (page->is_decision)
            kwit_json_object(&page->shelves[SHELF_DETAIL].json, NULL);
    } else if (strcmp(key, "agent") == 0 && token->number >= 0 && token->number <= UINT32_MAX) {
        page->counter = (uint32_t)token->number % AGENT_COUNTERS;
    } else if (strcmp(key, "switched") == 0) {
        page->is_switch = token->kind == KWIT_TOKEN_TRUE;
    } else if (page->is_decision) {
        if (strcmp(key, "state") == 0 || strcmp(key, "dt") == 0)
            return NULL;
        for (size_t i = 0; i < sizeof DETAIL_KEYS / sizeof *DETAIL_KEYS; i++) {
            if (strcmp(key, DETAIL_KEYS[i]) == 0)
                return &page->shelves[SHELF_DETAIL];
        }
    }
    return &page->shelves[SHELF_OUTLINE];
}

static void put(void *user, const kwit_token *token) {
    report *page = user;
    kwit_token_kind kind = token->kind;
    if (page->failed || kind == KWIT_TOKEN_LINE_END)
        return;
    page->depth -= kind == KWIT_TOKEN_OBJECT_END || kind == KWIT_TOKEN_ARRAY_END;
    if (page->depth == 0) {
        (kind == KWIT_TOKEN_OBJECT ? begin_line : end_line)(page);
    } else {
        if (page->depth == 1 && token->key)
            page->target = begin_member(page, token);
        /* The page shows four digits, and the rest of an exact number would only pack badly. */
        bool rounds = page->target == &page->shelves[SHELF_DETAIL] &&
                      (kind == KWIT_TOKEN_EXACT || kind == KWIT_TOKEN_DOUBLE);
        if (rounds)
            kwit_token_print(&page->target->json,
                             &(kwit_token){KWIT_TOKEN_ROUNDED, token->key, NULL, token->number});
        else if (page->target)
            kwit_token_print(&page->target->json, token);
    }
    page->depth += kind == KWIT_TOKEN_OBJECT || kind == KWIT_TOKEN_ARRAY;
}

kwit_emitter report_emitter(report *page) {
    return (kwit_emitter){put, page};
}
