/* The libFuzzer target of the readers that only the tool has; --reader=NAME picks one. It writes in the
 * current folder. */
#include "fuzz/commands.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length);

static tool_reader *chosen;

/* With no reader named, lists each with its sample. */
int LLVMFuzzerInitialize(int *argc, char ***argv) {
    static const char OPTION[] = "--reader=";
    for (int i = 1; i < *argc; i++)
        if (strncmp((*argv)[i], OPTION, strlen(OPTION)) == 0)
            chosen = find_tool_reader((*argv)[i] + strlen(OPTION));
    if (chosen)
        return 0;
    for (const tool_reader *r = TOOL_READERS; r->name; r++)
        printf("%s %s\n", r->name, r->sample);
    exit(*argc > 1 ? EXIT_FAILURE : EXIT_SUCCESS);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length) {
    if (run_tool_reader(chosen, data, length) < 0)
        abort();
    return 0;
}
