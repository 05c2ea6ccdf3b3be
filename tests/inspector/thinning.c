/* How a report thins a dump that is too large for a page. */
#include "inspector/store.h"
#include "support/check.h"

#include <stdlib.h>

enum {
    TICKS = 2000,
    AGENTS = 3,
    SWITCH_EVERY = 37,
};

static report *fill(report_budget budget, int switch_every) {
    report *page = report_create(budget);
    kwit_emitter emitter = report_emitter(page);
    for (int tick = 0; tick < TICKS; tick++) {
        for (int agent = 0; agent < AGENTS; agent++) {
            emit_object(&emitter, NULL);
            emit_text(&emitter, "type", "decision");
            emit_whole(&emitter, "t", tick);
            emit_whole(&emitter, "agent", agent);
            if (tick % switch_every == 0)
                emit_flag(&emitter, "switched", true);
            emit_array(&emitter, "inputs");
            emit_whole(&emitter, NULL, tick);
            emit_exact(&emitter, NULL, 0.12345678f);
            emit_array_end(&emitter);
            emit_whole(&emitter, "state", 1);
            emit_object_end(&emitter);
            emit_line_end(&emitter);
        }
    }
    return page;
}

/* Checks that each line is kept, with its own detail, just when the levels say so. */
static void assert_kept_by_level(const report *page, int switch_every) {
    const shelf *shelves = page->shelves;
    const char *at[SHELVES] = {shelves[0].lines.data, shelves[1].lines.data};
    for (int tick = 0; tick < TICKS; tick++) {
        bool switched = tick % switch_every == 0;
        for (int agent = 0; agent < AGENTS; agent++) {
            char wanted[SHELVES][96];
            (void)snprintf(wanted[SHELF_OUTLINE], sizeof *wanted,
                           "{\"type\":\"decision\",\"t\":%d,\"agent\":%d%s}\n", tick, agent,
                           switched ? ",\"switched\":true" : "");
            (void)snprintf(wanted[SHELF_DETAIL], sizeof *wanted, "{\"inputs\":[%d,0.1235]}\n", tick);
            for (int s = 0; s < SHELVES; s++) {
                if (!switched && tick % (1 << shelves[s].level) != 0)
                    continue;
                assert_memory_equal(at[s], wanted[s], strlen(wanted[s]));
                at[s] += strlen(wanted[s]);
            }
        }
    }
    for (int s = 0; s < SHELVES; s++)
        assert_ptr_equal(at[s], shelves[s].lines.data + shelves[s].lines.length);
}

static void assert_page_says(const report *page, const char *words) {
    static char html[1 << 20];
    FILE *file = tmpfile();
    assert_true(report_write(page, &(report_about){.name = "test"}, file));
    assert_int_equal(fseek(file, 0, SEEK_SET), 0);
    html[fread(html, 1, sizeof html - 1, file)] = '\0';
    (void)fclose(file);
    assert_non_null(strstr(html, words));
}

static void a_dump_within_its_budget_is_kept_whole(void **state) {
    (void)state;
    report *page = fill(REPORT_USUAL_BUDGET, SWITCH_EVERY);
    assert_int_equal(page->shelves[SHELF_DETAIL].level, 0);
    assert_kept_by_level(page, SWITCH_EVERY);
    assert_page_says(page, "\"notes\":[]");
    report_destroy(page);
}

static void trees_are_thinned_evenly_and_every_change_of_winner_is_kept(void **state) {
    (void)state;
    /* 6,000 details of 25 bytes: a quarter of them, and the switches, fit. */
    report *page = fill((report_budget){.outline = 1 << 20, .detail = 50000}, SWITCH_EVERY);
    assert_int_equal(page->shelves[SHELF_OUTLINE].level, 0);
    assert_kept_by_level(page, SWITCH_EVERY);
    assert_page_says(page, "Thinned for size. Trees and inputs are kept for 1 record in 4.");
    report_destroy(page);
}

static void thinning_positions_takes_their_trees_too(void **state) {
    (void)state;
    report *page = fill((report_budget){.outline = 150000, .detail = 1 << 20}, SWITCH_EVERY);
    assert_kept_by_level(page, SWITCH_EVERY);
    assert_page_says(page, "scores are kept for 1 record in 2. Trees and inputs are kept for 1 record in 2.");
    report_destroy(page);
}

static void changes_of_winner_are_kept_even_beyond_the_budget(void **state) {
    (void)state;
    report *page = fill((report_budget){.outline = 1000, .detail = 1000}, 1);
    assert_kept_by_level(page, 1);
    assert_page_says(page, "\"notes\":[]");
    report_destroy(page);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dump_within_its_budget_is_kept_whole),
        cmocka_unit_test(trees_are_thinned_evenly_and_every_change_of_winner_is_kept),
        cmocka_unit_test(thinning_positions_takes_their_trees_too),
        cmocka_unit_test(changes_of_winner_are_kept_even_beyond_the_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
