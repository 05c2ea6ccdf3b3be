/* What tests/bits/race.c needs in order to run as a second WebAssembly module, in the memory of kartwit.wasm.
 * The module imports every function that it lacks, so that it calls the very file that the package ships. */
#include "cli/pool.h"
#include "utility/run/group.h"

#include <stdlib.h>
#include <string.h>

#define IMPORT(name) __attribute__((import_module("env"), import_name(#name)))
#define EXPORT(name) __attribute__((export_name(#name)))

/* A function pointer is an index into a module's table. These come first and fill the indices that
 * kartwit.wasm uses, so that pinned.js can put this module's functions in that table under the same numbers.
 */
#define TEN(f, n) f(n##0) f(n##1) f(n##2) f(n##3) f(n##4) f(n##5) f(n##6) f(n##7) f(n##8) f(n##9)
#define HUNDRED(f, n)                                                                                        \
    TEN(f, n##0)                                                                                             \
    TEN(f, n##1)                                                                                             \
    TEN(f, n##2) TEN(f, n##3) TEN(f, n##4) TEN(f, n##5) TEN(f, n##6) TEN(f, n##7) TEN(f, n##8) TEN(f, n##9)
#define ALL(f) HUNDRED(f, 1) HUNDRED(f, 2) HUNDRED(f, 3) HUNDRED(f, 4) HUNDRED(f, 5) HUNDRED(f, 6)
#define DEFINE(n)                                                                                            \
    static int filler_##n(void) {                                                                            \
        return n;                                                                                            \
    }
#define TAKE(n) last = filler_##n;

ALL(DEFINE)

EXPORT(lastFiller) int (*last_filler(void))(void) {
    int (*volatile last)(void);
    ALL(TAKE)
    return last;
}

/* One heap serves both modules. */
IMPORT(malloc) void *shared_malloc(size_t size);
IMPORT(free) void shared_free(void *block);

void *malloc(size_t size) {
    return shared_malloc(size);
}

void free(void *block) {
    shared_free(block);
}

void *calloc(size_t count, size_t size) {
    void *block = shared_malloc(count * size);
    return block ? memset(block, 0, count * size) : NULL;
}

/* Its blocks are libyaml's stacks and strings, which only grow. Reading past the old end is harmless here. */
void *realloc(void *block, size_t size) {
    void *larger = shared_malloc(size);
    if (larger && block)
        memmove(larger, block, size);
    shared_free(block);
    return larger;
}

/* WebAssembly has one thread here, and scores with plain C. */
cli_pool *cli_pool_create(int32_t threads) {
    (void)threads;
    return NULL;
}

void cli_pool_destroy(cli_pool *pool) {
    (void)pool;
}

kwit_tasks cli_pool_tasks(cli_pool *pool) {
    (void)pool;
    return (kwit_tasks){0};
}

const char *const kwit_simd_names[] = {"plain"};

bool kwit_simd_available(kwit_simd simd) {
    return simd == KWIT_SIMD_PLAIN;
}

int main(void);

EXPORT(run) int run(void) {
    return main();
}
