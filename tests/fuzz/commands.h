/* The readers that only the tool has, behind one signature, for the fuzzer and for the test of its cases. */
#ifndef KWIT_TESTS_FUZZ_COMMANDS_H
#define KWIT_TESTS_FUZZ_COMMANDS_H

#include <stddef.h>

#define SAMPLES KWIT_SOURCE_DIR "/tests/faults/samples/"

enum {
    MOST_FILES = 4,
    MOST_COMMANDS = 6,
    MOST_WORDS = 12,
};

typedef struct tool_reader {
    const char *name;
    const char *sample;            /* in tests/faults/samples, but for the dump, which is recorded afresh */
    const char *files[MOST_FILES]; /* with several, form feeds part the input among them */
    char *commands[MOST_COMMANDS][MOST_WORDS];
} tool_reader;

/* Ends with a NULL name. */
extern tool_reader TOOL_READERS[];

/* Whoever links this defines it. The fuzzer's is the tool's own main, renamed. */
int cli_main(int argc, char **argv);

/* NULL if there is none. */
tool_reader *find_tool_reader(const char *name);
/* Writes the reader's files in the current folder, runs its commands and removes the files again. Returns the
 * highest exit code, or -1 if a file could not be written. */
int run_tool_reader(tool_reader *reader, const void *data, size_t length);

#endif
