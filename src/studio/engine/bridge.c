/* Runs one command for the page: one of the tool's own, or one that only the studio has. */
#include "studio/engine/bridge.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_WORDS = 1024
};

extern const cli_command cli_check_command, cli_compare_command, cli_reference_command, cli_track_command;

static const cli_command *const COMMANDS[] = {
    &cli_check_command,
    &cli_compare_command,
    &cli_reference_command,
    &cli_track_command,
    &(const cli_command){.name = "race", .operands = "TRACK-or-RACE", .run = studio_race},
    &(const cli_command){.name = "open", .operands = "DUMP", .run = studio_open},
    &(const cli_command){.name = "survey", .operands = "TRACK-or-RACE", .run = studio_survey},
    &(const cli_command){.name = "describe", .operands = "LAYER...", .run = studio_describe},
    &(const cli_command){.name = "rescore", .operands = "LAYER...", .run = studio_rescore},
    &(const cli_command){.name = "readings", .operands = "LAYER...", .run = studio_readings},
};

static bool read_file(void *user, const char *path, kwit_bytes *content) {
    (void)user;
    content->data = studio_read(path, strlen(path), &content->length);
    return content->data != NULL;
}

static void release_file(void *user, const kwit_bytes *content) {
    (void)user;
    free((void *)content->data);
}

static void print_diagnostic(void *user, const kwit_error *diagnostic) {
    (void)user;
    fprintf(stderr, "%s\n", diagnostic->text);
}

static void take_word(cli_call *call, char *word) {
    char *equals = strchr(word, '=');
    if (*word == ':') {
        call->operands[call->operand_count++] = word + 1;
    } else if (equals) {
        *equals = '\0';
        call->names[call->option_count] = word;
        call->values[call->option_count++] = equals + 1;
    }
}

static int run(char *words, size_t length) {
    static char *operands[MOST_WORDS];
    static const char *names[MOST_WORDS], *values[MOST_WORDS];
    cli_call call = {.operands = operands, .names = names, .values = values, .host = kwit_host_default()};
    call.host.read_file = read_file;
    call.host.release_file = release_file;
    call.host.report = print_diagnostic;
    for (size_t i = 0; i < KWIT_COUNT(COMMANDS); i++) {
        if (strcmp(COMMANDS[i]->name, words) == 0)
            call.command = COMMANDS[i];
    }
    if (!call.command)
        return cli_failed("the engine has no command '%s'", words);
    for (size_t at = strlen(words) + 1; at < length;) {
        if (call.operand_count + call.option_count == MOST_WORDS)
            return cli_failed("a command takes at most %d arguments", MOST_WORDS);
        char *word = words + at;
        at += strlen(word) + 1;
        take_word(&call, word);
    }
    return call.command->run(&call);
}

void *studio_allocate(size_t bytes) {
    return malloc(bytes + 1); /* an empty file is not a missing one */
}

int studio_run(char *words, size_t length) {
    int status = run(words, length);
    free(words);
    (void)fflush(stdout);
    return status;
}
