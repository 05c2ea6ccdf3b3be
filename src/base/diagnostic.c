/* Errors and warnings: their text, and the source line with its caret. */
#include "base/assert.h"
#include "base/loader.h"

#include <string.h>

enum {
    SHOWN_BEFORE = 70, /* characters of a long line that are shown before the caret */
    SHOWN_IN_ALL = 110,
    /* Bytes that one load may scan to quote source lines: enough for every report on a file of 1 MB. */
    MOST_SEARCHED = (2 * KWIT_MAX_REPORTS) << 20,
};

const char *kwit_version(void) {
    return KWIT_VERSION_TEXT;
}

const char *kwit_status_text(kwit_status status) {
    static const char *const TEXTS[] = {
        [KWIT_OK] = "no error",
        [KWIT_BAD_ARGUMENT] = "bad argument",
        [KWIT_OUT_OF_MEMORY] = "out of memory",
        [KWIT_IO_FAILED] = "could not read or write",
        [KWIT_BAD_FILE] = "bad file",
        [KWIT_OVER_LIMIT] = "over a limit",
        [KWIT_STALE_HANDLE] = "stale handle",
        [KWIT_FULL] = "no room left",
        [KWIT_NOT_FOUND] = "no such name",
        [KWIT_MISMATCH] = "saved data does not match",
    };
    return (size_t)status < KWIT_COUNT(TEXTS) ? TEXTS[status] : "unknown status";
}

/* A file's text must not reach a terminal as control codes. */
static void blank_controls(char *text) {
    for (unsigned char *at = (unsigned char *)text; *at; at++) {
        if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0)
            at[0] = at[1] = ' ';
        if (*at < ' ' || *at == 0x7f)
            *at = ' ';
    }
}

/* Moves on by up to `count` characters within a line, and leaves in `count` those that it lacked. */
static const char *skip_characters(const char *at, int32_t *count) {
    for (; *count > 0 && *at && *at != '\n'; --*count)
        do
            at++;
        while (((unsigned char)*at & 0xc0) == 0x80);
    return at;
}

/* Returns how many bytes of the file it passed over. */
static size_t show_source(char *out, size_t size, kwit_origin at) {
    const char *line = at.file->text;
    for (int32_t number = 1; *line && number < at.line; line++)
        number += *line == '\n';
    if (*line == '\0')
        return at.file->length;
    int32_t before = kwit_maxi(at.column - 1, 0), hidden = kwit_maxi(before - SHOWN_BEFORE, 0);
    int32_t to_hide = hidden, to_show = SHOWN_IN_ALL;
    const char *start = skip_characters(line, &to_hide), *end = skip_characters(start, &to_show);
    const char *cut = hidden > 0 ? "..." : "";
    size_t used = kwit_format(out, size, "\n    %s%.*s%s", cut, (int)(end - start), start,
                              *end && *end != '\n' ? "..." : "");
    if (used > 0)
        blank_controls(out + 1);
    (void)kwit_format(out + used, size - used, "\n    %*s^", before - hidden + (int)strlen(cut), "");
    return (size_t)(end - at.file->text);
}

static void describe(kwit_error *error, kwit_status status, kwit_origin at, const char *format,
                     va_list arguments) {
    /* Built in a copy, since an argument may point into `error`. */
    kwit_error made = {.status = status, .line = at.file ? at.line : 0, .column = at.file ? at.column : 0};
    (void)kwit_vformat(made.message, sizeof made.message, format, arguments);
    blank_controls(made.message);
    size_t used = 0, size = sizeof made.text;
    if (at.file) {
        (void)kwit_format(made.file, sizeof made.file, "%s", at.file->path);
        if (at.line > 0)
            used = kwit_format(made.text, size, "%s:%d:%d: ", made.file, at.line, kwit_maxi(at.column, 1));
        else
            used = kwit_format(made.text, size, "%s: ", made.file);
        blank_controls(made.text);
    }
    (void)kwit_format(made.text + used, size - used, "%s%s", status == KWIT_OK ? "warning: " : "",
                      made.message);
    *error = made;
}

static void report(kwit_loader *loader, kwit_status status, kwit_origin at, const char *format,
                   va_list arguments) {
    int32_t count = status == KWIT_OK ? ++loader->warnings : ++loader->errors;
    bool first = status != KWIT_OK && count == 1;
    if (first)
        loader->status = status;
    if (count > KWIT_MAX_REPORTS + 1 || !(loader->host.report || (first && loader->first)))
        return;
    kwit_error error;
    if (count <= KWIT_MAX_REPORTS)
        describe(&error, status, at, format, arguments);
    else
        describe(&error, status, (kwit_origin){at.file, 0, 0}, "there are more; mend those above first",
                 arguments);
    if (error.line > 0 && (first || loader->bytes_searched < MOST_SEARCHED)) {
        size_t used = strlen(error.text);
        loader->bytes_searched += show_source(error.text + used, sizeof error.text - used, at);
    }
    if (first && loader->first)
        *loader->first = error;
    if (loader->host.report)
        loader->host.report(loader->host.user, &error);
}

bool kwit_fail(kwit_loader *loader, kwit_status status, kwit_origin at, const char *format, ...) {
    KWIT_ASSERT(status != KWIT_OK);
    va_list arguments;
    va_start(arguments, format);
    report(loader, status, at, format, arguments);
    va_end(arguments);
    return false;
}

void kwit_warn(kwit_loader *loader, kwit_origin at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(loader, KWIT_OK, at, format, arguments);
    va_end(arguments);
}

kwit_status kwit_error_set(kwit_error *error, kwit_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (error)
        describe(error, status, KWIT_NOWHERE, format, arguments);
    va_end(arguments);
    return status;
}
