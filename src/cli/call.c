/* Reading a call's options, and saying what is wrong. */
#include "base/number.h"
#include "cli/cli.h"
#include "cli/help.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool cli_flag(const cli_call *call, const char *name) {
    return cli_text(call, name, NULL) != NULL;
}

const char *cli_text(const cli_call *call, const char *name, const char *absent) {
    for (int i = call->option_count - 1; i >= 0; i--)
        if (strcmp(call->names[i], name) == 0)
            return call->values[i];
    return absent;
}

bool cli_number(const cli_call *call, const char *name, double low, double high, double *value) {
    const char *text = cli_text(call, name, NULL);
    double number = 0;
    if (!text)
        return true;
    if (!kwit_parse_number(text, strlen(text), &number) || number < low || number > high) {
        cli_bad_call(call, "%s cannot be '%s'; give a number from %g to %g%s", name, text, low, high,
                     strchr(text, ',') ? ", with a decimal point" : "");
        return false;
    }
    *value = number;
    return true;
}

bool cli_integer(const cli_call *call, const char *name, int64_t low, int64_t high, int64_t *value) {
    const char *text = cli_text(call, name, NULL);
    if (!text)
        return true;
    char *end;
    errno = 0;
    int64_t number = strtoll(text, &end, 10);
    if (errno != 0 || end == text || *end || number < low || number > high) {
        cli_bad_call(call, "%s cannot be '%s'; give a whole number from %" PRId64 " to %" PRId64, name, text,
                     low, high);
        return false;
    }
    *value = number;
    return true;
}

static void print_error(const char *format, va_list arguments) {
    char text[2 * KWIT_MAX_PATH_BYTES];
    (void)kwit_vformat(text, sizeof text, format, arguments);
    cli_progress("", 1);
    fputs("kartwit: ", stderr);
    cli_print_text(text, stderr);
    fputc('\n', stderr);
}

static void print_usage_hint(const cli_call *call) {
    cli_print_usage(stderr, call->command);
    fprintf(stderr, "'kartwit %s --help' says more.\n", call->command->name);
}

int cli_bad_call(const cli_call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_error(format, arguments);
    va_end(arguments);
    print_usage_hint(call);
    return CLI_BAD_CALL;
}

bool cli_call_error(const cli_call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_error(format, arguments);
    va_end(arguments);
    print_usage_hint(call);
    return false;
}

int cli_failed(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_error(format, arguments);
    va_end(arguments);
    return CLI_FAILED;
}

bool cli_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_error(format, arguments);
    va_end(arguments);
    return false;
}
