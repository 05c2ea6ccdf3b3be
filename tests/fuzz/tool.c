/* The libFuzzer target of the readers that only the tool has; --reader=NAME picks one. It writes each input
 * to a file in the current folder and runs commands on it. The build renames the tool's main to cli_main. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SAMPLES KWIT_SOURCE_DIR "/tests/faults/samples/"

enum {
    MOST_COMMANDS = 4,
    MOST_WORDS = 8,
};

int cli_main(int argc, char **argv);
int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length);

typedef struct target {
    const char *name, *file; /* the file has its sample's name */
    char *commands[MOST_COMMANDS][MOST_WORDS];
} target;

static char behaviour[] = SAMPLES "behaviour.yaml", circuit[] = SAMPLES "circuit.csv";

static target targets[] = {
    {"dump",
     "dump.jsonl",
     {{"kartwit", "explain", "dump.jsonl", "--why-not", "fetch"},
      {"kartwit", "export", "dump.jsonl"},
      {"kartwit", "replay", "dump.jsonl", behaviour},
      {"kartwit", "inspect", "dump.jsonl", "-o", "-"}}},
    {"rows", "rows.csv", {{"kartwit", "score", behaviour, "--inputs", "rows.csv"}}},
    {"laps", "laps.csv", {{"kartwit", "learn", circuit, "laps.csv", "-o", "-"}}},
    {"supertuxkart", "quads.xml", {{"kartwit", "track", "."}}},
};

static target *chosen;

/* With no reader named, lists each with its sample. */
int LLVMFuzzerInitialize(int *argc, char ***argv) {
    static const char OPTION[] = "--reader=";
    for (target *t = targets; t < targets + sizeof targets / sizeof *targets; t++) {
        if (*argc == 1)
            printf("%s %s\n", t->name, t->file);
        for (int i = 1; i < *argc; i++)
            if (strncmp((*argv)[i], OPTION, strlen(OPTION)) == 0 &&
                strcmp((*argv)[i] + strlen(OPTION), t->name) == 0)
                chosen = t;
    }
    if (!chosen)
        exit(*argc > 1 ? EXIT_FAILURE : EXIT_SUCCESS);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length) {
    FILE *file = fopen(chosen->file, "wb");
    if (!file || fwrite(data, 1, length, file) != length || fclose(file) != 0)
        abort();
    for (int i = 0; i < MOST_COMMANDS && chosen->commands[i][0]; i++) {
        int count = 0;
        while (chosen->commands[i][count])
            count++;
        (void)cli_main(count, chosen->commands[i]);
    }
    return 0;
}
