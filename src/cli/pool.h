/* A small thread pool behind kwit_tasks. */
#ifndef KWIT_CLI_POOL_H
#define KWIT_CLI_POOL_H

#include <kartwit/base.h>

enum {
    CLI_MOST_THREADS = 256
};

typedef struct cli_pool cli_pool;

/* The number of cores that this process may run on. */
int32_t cli_core_count(void);
/* `threads` includes the calling thread, which runs jobs too. Returns NULL for one thread, or when memory
 * runs out. A NULL pool is valid: it runs every job on the calling thread. */
cli_pool *cli_pool_create(int32_t threads);
void cli_pool_destroy(cli_pool *pool);
/* Calls job(context, i) for each i below `count`, and returns when all have ended. Jobs may not call it. */
void cli_pool_run(cli_pool *pool, void (*job)(void *context, uint32_t index), void *context, uint32_t count);
kwit_tasks cli_pool_tasks(cli_pool *pool);

#endif
