/* The libFuzzer target of every reader in the library; --reader=NAME picks one. run.sh builds and runs it. */
#include "faults/readers.h"
#include "support/game.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length);

static const reader *chosen;

/* With no reader named, lists each with its sample. */
int LLVMFuzzerInitialize(int *argc, char ***argv) {
    static const char OPTION[] = "--reader=";
    for (int i = 1; i < *argc; i++)
        if (strncmp((*argv)[i], OPTION, strlen(OPTION)) == 0)
            chosen = find_reader((*argv)[i] + strlen(OPTION));
    if (chosen)
        return 0;
    for (const reader *r = READERS; r->name; r++)
        printf("%s %s\n", r->name, r->sample);
    exit(*argc > 1 ? EXIT_FAILURE : EXIT_SUCCESS);
}

/* The host has no files, so a path in the input opens nothing. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length) {
    test_game game = {.files = (const test_file[]){{0}}};
    kwit_host host = test_game_host(&game);
    kwit_error error = {0};
    bool taken = chosen->read(data, length, &host, &error);
    bool silent = !taken && (error.status == KWIT_OK || !error.text[0]);
    if (game.bytes != 0 || silent || (taken && game.errors > 0) || game.peak_bytes > (size_t)256 << 20) {
        fprintf(stderr, "%s with %zu bytes kept and %zu at most: %s\n", taken ? "taken" : "refused",
                game.bytes, game.peak_bytes, game.heard);
        abort();
    }
    return 0;
}
