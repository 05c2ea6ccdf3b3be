/* What the tool's commands ask of an operating system. A worker has one thread and no disk, so every output
 * is standard output. */
#include "cli/cli.h"
#include "cli/pool.h"

bool cli_output_open(cli_output *output, const char *path) {
    (void)path;
    *output = (cli_output){.file = stdout};
    return true;
}

bool cli_output_open_unnamed(cli_output *output, const char *path, const cli_unnamed *unnamed) {
    (void)unnamed;
    return cli_output_open(output, path);
}

bool cli_output_close(cli_output *output, bool keep) {
    *output = (cli_output){0};
    return keep;
}

static bool write_to_file(void *file, const void *data, size_t length) {
    return fwrite(data, 1, length, file) == length;
}

kwit_sink cli_sink(FILE *file) {
    return (kwit_sink){write_to_file, file};
}

void cli_input_note(const char *path) {
    (void)path;
}

void cli_progress(const char *label, double fraction) {
    (void)label;
    (void)fraction;
}

int32_t cli_core_count(void) {
    return 1;
}

cli_pool *cli_pool_create(int32_t threads) {
    (void)threads;
    return NULL;
}

void cli_pool_destroy(cli_pool *pool) {
    (void)pool;
}

void cli_pool_run(cli_pool *pool, void (*job)(void *context, uint32_t index), void *context, uint32_t count) {
    (void)pool;
    for (uint32_t i = 0; i < count; i++)
        job(context, i);
}

kwit_tasks cli_pool_tasks(cli_pool *pool) {
    (void)pool;
    return (kwit_tasks){0};
}
