/* The kartwit tool: finds the command, sorts its arguments into options and operands, and runs it. */
#include "cli/cli.h"
#include "cli/help.h"
#include "cli/system.h"

#include <stdlib.h>
#include <string.h>

#define COMMAND(name) extern const cli_command cli_##name##_command;
#include "cli/commands/commands.inc"
#undef COMMAND

static const cli_command *const COMMANDS[] = {
#define COMMAND(name) &cli_##name##_command,
#include "cli/commands/commands.inc" /* NOLINT(readability-duplicate-include) */
    NULL};

static void print_diagnostic(void *user, const kwit_error *diagnostic) {
    (void)user;
    fprintf(stderr, "%s%s\n", diagnostic->file[0] ? "" : "kartwit: ", diagnostic->text);
}

static void note_input(void *user, const char *path) {
    (void)user;
    cli_input_note(path);
}

static bool asks_for_help(const char *argument) {
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

static const cli_command *find_command(const char *name) {
    const char *names[KWIT_COUNT(COMMANDS)] = {0};
    for (size_t i = 0; COMMANDS[i]; i++) {
        names[i] = COMMANDS[i]->name;
        if (strcmp(name, names[i]) == 0)
            return COMMANDS[i];
    }
    const char *nearest = kwit_suggest(name, names, KWIT_COUNT(names), sizeof *names);
    if (nearest)
        cli_failed("unknown command '%s'; did you mean '%s'?", name, nearest);
    else
        cli_failed("unknown command '%s'; 'kartwit --help' lists them", name);
    return NULL;
}

static const cli_option *find_option(const cli_call *call, const char *argument) {
    const cli_option *options = call->command->options;
    char name[64];
    (void)kwit_format(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    size_t count = 0;
    for (; options && options[count].name; count++)
        if (strcmp(name, options[count].name) == 0)
            return &options[count];
    const char *nearest = count > 0 ? kwit_suggest(name, &options->name, count, sizeof *options) : NULL;
    if (nearest)
        cli_bad_call(call, "unknown option '%s'; did you mean '%s'?", name, nearest);
    else
        cli_bad_call(call, "unknown option '%s'; remove it, or put -- before a file of that name", name);
    return NULL;
}

/* Takes the option at `*next`, and its value if that is the following argument. */
static bool take_option(cli_call *call, char ***next) {
    const cli_option *option = find_option(call, **next);
    if (!option)
        return false;
    const char *equals = strchr(**next, '='), *value = equals ? equals + 1 : NULL, *following = (*next)[1];
    if (option->value && !value && following && strncmp(following, "--", 2) != 0)
        value = *++*next;
    if (option->value && !value) {
        cli_bad_call(call, "%s needs a value; write %s %s", option->name, option->name, option->value);
        return false;
    }
    if (!option->value && value) {
        cli_bad_call(call, "%s takes no value; write it alone", option->name);
        return false;
    }
    call->names[call->option_count] = option->name;
    call->values[call->option_count++] = value ? value : "";
    return true;
}

static int sort_and_run(cli_call *call, char **arguments) {
    const cli_command *command = call->command;
    bool options_ended = false;
    for (char **next = arguments; *next; next++) {
        if (options_ended || (*next)[0] != '-' || (*next)[1] == '\0') {
            call->operands[call->operand_count++] = *next;
        } else if (strcmp(*next, "--") == 0) {
            options_ended = true;
        } else if (asks_for_help(*next)) {
            cli_print_help(stdout, command);
            return CLI_OK;
        } else if (!take_option(call, &next)) {
            return CLI_BAD_CALL;
        }
    }
    if (call->operand_count < command->least)
        return cli_bad_call(call, "too few arguments; give %s", command->operands);
    if (command->most >= 0 && call->operand_count > command->most)
        return cli_bad_call(call,
                            "'%s' is one argument too many; remove it, or quote a value that has spaces",
                            call->operands[command->most]);
    return command->run(call);
}

static int run_command(const cli_command *command, size_t count, char **arguments) {
    cli_call call = {.command = command, .host = kwit_host_default()};
    call.host.report = print_diagnostic;
    call.host.opening_file = note_input;
    call.operands = calloc(count + 1, sizeof(char *));
    call.names = calloc(count + 1, sizeof(char *));
    call.values = calloc(count + 1, sizeof(char *));
    bool allocated = call.operands && call.names && call.values;
    int status = allocated ? sort_and_run(&call, arguments) : cli_failed("out of memory");
    free(call.operands);
    free(call.names);
    free(call.values);
    return status;
}

static int dispatch(int argc, char **argv) {
    if (argc < 2) {
        cli_print_overview(stderr, COMMANDS);
        return CLI_BAD_CALL;
    }
    bool help = asks_for_help(argv[1]) || strcmp(argv[1], "help") == 0;
    if (help && argc == 2) {
        cli_print_overview(stdout, COMMANDS);
    } else if (strcmp(argv[1], "--version") == 0) {
        printf("kartwit %s\n", kwit_version());
    } else if (strcmp(argv[1], "--man") == 0) {
        cli_print_manual(stdout, COMMANDS);
    } else {
        const cli_command *command = find_command(argv[help ? 2 : 1]);
        if (!command)
            return CLI_BAD_CALL;
        if (!help)
            return run_command(command, (size_t)argc - 2, argv + 2);
        cli_print_help(stdout, command);
    }
    return CLI_OK;
}

int main(int argc, char **argv) {
    cli_system_begin(argv);
    cli_outputs_begin();
    int status = dispatch(argc, argv);
    bool written = cli_outputs_end(status == CLI_OK);
    cli_inputs_forget();
    return status == CLI_OK && !written ? CLI_FAILED : status;
}
