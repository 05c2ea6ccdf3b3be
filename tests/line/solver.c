#include "base/random.h"
#include "line/barrier.h"
#include "support/check.h"

enum {
    COUNT = 41
};

static kwit_term random_term(uint64_t seed, int32_t first, int32_t reach) {
    kwit_term term = {first, reach, 0.0, {0}};
    for (int32_t k = 0; k < reach; k++) {
        term.slope[k] = kwit_draw(seed, (uint64_t)first, 0, (uint64_t)k) - 0.5 + (k == 0);
    }
    return term;
}

/* Each term is made to vanish at x[i] = i, so that must be the least of their squares. */
static void a_band_that_wraps_is_solved_in_one_step(void **state) {
    (void)state;
    for (int32_t reach = 2; reach <= KWIT_REACH; reach++) {
        kwit_host host = kwit_host_default();
        kwit_arena arena = kwit_arena_make(&host);
        kwit_barrier barrier;
        assert_true(kwit_barrier_reserve(&barrier, &arena, COUNT, 0));
        kwit_barrier_start(&barrier, COUNT, reach, 1.0);
        kwit_barrier_begin(&barrier);
        for (int32_t i = 0; i < 2 * COUNT; i++) {
            kwit_term term = random_term((uint64_t)i, i % COUNT, reach);
            for (int32_t k = 0; k < reach; k++) {
                term.value -= term.slope[k] * ((i + k) % COUNT);
            }
            kwit_barrier_square(&barrier, &term, 1.0);
        }
        assert_near(kwit_barrier_step(&barrier, 0.5), 1.0, 0.0);
        for (int32_t i = 0; i < COUNT; i++) {
            assert_near(barrier.step[i], i, 1e-9);
        }
        kwit_arena_free(&arena);
    }
}

/* Each unknown wants to be 3 and is held to 1. With a give of 1 the two costs are equal, so it settles
 * midway. */
static void a_hard_bound_holds_and_a_soft_one_gives(void **state) {
    (void)state;
    kwit_host host = kwit_host_default();
    kwit_arena arena = kwit_arena_make(&host);
    kwit_barrier barrier;
    double x[COUNT] = {0};
    assert_true(kwit_barrier_reserve(&barrier, &arena, COUNT, COUNT));
    kwit_barrier_start(&barrier, COUNT, 3, 0.1);
    while (barrier.gap > 1e-9) {
        kwit_barrier_begin(&barrier);
        for (int32_t i = 0; i < COUNT; i++) {
            kwit_barrier_square(&barrier, &(kwit_term){i, 1, x[i] - 3.0, {1.0}}, 1.0);
            kwit_barrier_bound(&barrier, i, x[i], 1.0, 1.0, i % 2);
        }
        assert_true(kwit_barrier_step(&barrier, 0.2) > 0.0);
        for (int32_t i = 0; i < COUNT; i++) {
            x[i] += barrier.step[i];
        }
    }
    assert_near(x[0], 1.0, 1e-6);
    assert_near(x[1], 2.0, 1e-6);
    kwit_barrier_begin(&barrier);
    assert_near(kwit_barrier_step(&barrier, 0.2), 0.0, 0.0); /* nothing to solve for is no step */
    kwit_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_band_that_wraps_is_solved_in_one_step),
        cmocka_unit_test(a_hard_bound_holds_and_a_soft_one_gives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
