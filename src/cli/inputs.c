/* The files that a command has read. They are known by device and inode, so no spelling of a path, and no
 * link, can hide one. */
#include "cli/inputs.h"

#include "cli/cli.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 64
};

typedef struct identity {
    uint64_t device, node;
} identity;

/* Files may be loaded on any thread. The lock is held only for a moment, so the others spin. */
static atomic_flag locked = ATOMIC_FLAG_INIT;
static identity *inputs;
static size_t count, capacity;
static bool incomplete; /* memory ran out, so any file may be an input */

static void lock(void) {
    while (atomic_flag_test_and_set(&locked)) {
    }
}

static void add(const cli_file_info *file) {
    lock();
    if (count == capacity) {
        size_t more = 2 * capacity + FIRST_CAPACITY;
        identity *larger = realloc(inputs, more * sizeof *inputs);
        if (larger) {
            inputs = larger;
            capacity = more;
        }
    }
    if (count < capacity)
        inputs[count++] = (identity){file->device, file->node};
    else
        incomplete = true;
    atomic_flag_clear(&locked);
}

void cli_input_note(const char *path) {
    cli_file_info file;
    if (cli_path_info(path, &file))
        add(&file);
    if (strcmp(path, "-") == 0 && cli_stream_info(stdin, &file))
        add(&file);
}

bool cli_is_input(const cli_file_info *file) {
    lock();
    bool found = incomplete;
    for (size_t i = 0; !found && i < count; i++)
        found = inputs[i].device == file->device && inputs[i].node == file->node;
    atomic_flag_clear(&locked);
    return found;
}

void cli_inputs_forget(void) {
    free(inputs);
    inputs = NULL;
    count = capacity = 0;
    incomplete = false;
}
