#include "cli/help.h"

#include <string.h>

#define PURPOSE "race, check and inspect the computer drivers of the kartwit library"
#define EXIT_STATUS "0 on success, 1 for a bad file or a failed check, 2 for a bad call."

enum {
    LINE_WIDTH = 100 /* characters */
};

static const char *or_empty(const char *text) {
    return text ? text : "";
}

/* Ends a line that has reached `indent`, and goes on below it when the text is too long. */
static void print_wrapped(FILE *out, int indent, const char *text) {
    int column = indent;
    while (*text) {
        int length = (int)strcspn(text, " \n");
        if (column > indent && column + 1 + length > LINE_WIDTH)
            column = fprintf(out, "\n%*s", indent, "") - 1;
        column += fprintf(out, "%s%.*s", column > indent ? " " : "", length, text);
        text += length;
        text += strspn(text, " \n");
    }
    fputc('\n', out);
}

void cli_print_overview(FILE *out, const cli_command *const *commands) {
    fprintf(out, "kartwit: " PURPOSE "\n\nUsage: kartwit COMMAND [ARGUMENTS]\n\nCommands:\n");
    for (; *commands; commands++)
        print_wrapped(out, fprintf(out, "  %-10s", (*commands)->name), (*commands)->summary);
    fprintf(out, "\n  kartwit COMMAND --help   a command's options, with an example\n"
                 "  kartwit --version        the version\n"
                 "  kartwit --man            the manual page, in roff\n\n"
                 "Exit status: " EXIT_STATUS "\n");
}

void cli_print_usage(FILE *out, const cli_command *command) {
    fprintf(out, "Usage: kartwit %s %s%s\n", command->name, or_empty(command->operands),
            command->options && command->options->name ? " [OPTIONS]" : "");
}

void cli_print_help(FILE *out, const cli_command *command) {
    cli_print_usage(out, command);
    fputc('\n', out);
    print_wrapped(out, 0, command->summary);
    int width = (int)strlen("-h, --help");
    for (const cli_option *option = command->options; option && option->name; option++)
        width = kwit_maxi(width, (int)(strlen(option->name) + 1 + strlen(or_empty(option->value))));
    fprintf(out, "\nOptions:\n");
    for (const cli_option *option = command->options; option && option->name; option++) {
        int value_width = width - (int)strlen(option->name) - 1;
        print_wrapped(out, fprintf(out, "  %s %-*s  ", option->name, value_width, or_empty(option->value)),
                      option->help);
    }
    fprintf(out, "  %-*s  Show this help\n", width, "-h, --help");
    const char *details = or_empty(command->details);
    if (*details)
        fprintf(out, "\n%s%s", details, details[strlen(details) - 1] == '\n' ? "" : "\n");
}

static void print_roff(FILE *out, const char *request, const char *text) {
    fputs(request, out);
    bool line_start = true;
    for (; *text; text++) {
        if (line_start && (*text == '.' || *text == '\''))
            fputs("\\&", out);
        if (*text == '\\' || *text == '-')
            fputs(*text == '-' ? "\\-" : "\\e", out);
        else
            fputc(*text, out);
        line_start = *text == '\n';
    }
    if (!line_start)
        fputc('\n', out);
}

void cli_print_manual(FILE *out, const cli_command *const *commands) {
    fprintf(out,
            ".TH KARTWIT 1 \"\" \"kartwit %s\" \"User Commands\"\n.SH NAME\nkartwit \\- " PURPOSE "\n"
            ".SH SYNOPSIS\n.B kartwit\n.I COMMAND\n.RI [ ARGUMENTS ]\n.SH COMMANDS\n",
            kwit_version());
    for (; *commands; commands++) {
        const cli_command *command = *commands;
        char line[LINE_WIDTH * 2];
        (void)kwit_format(line, sizeof line, "kartwit %s %s", command->name, or_empty(command->operands));
        print_roff(out, ".SS\n", line);
        print_roff(out, "", command->summary);
        for (const cli_option *option = command->options; option && option->name; option++) {
            (void)kwit_format(line, sizeof line, "%s %s", option->name, or_empty(option->value));
            print_roff(out, ".TP\n.B\n", line);
            print_roff(out, "", option->help);
        }
        print_roff(out, ".PP\n.nf\n", or_empty(command->details));
        fputs(".fi\n", out);
    }
    fputs(".SH EXIT STATUS\n" EXIT_STATUS "\n", out);
}
