/* Users' text on its way to a terminal, which would obey its control codes. */
#include "cli/cli.h"

/* The bytes of the control character at `at`, which are two for U+0080 to U+009F; 0 for any other. */
static int control_length(const unsigned char *at) {
    if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0)
        return 2;
    return *at < ' ' || *at == 0x7f;
}

int cli_print_text(const char *text, FILE *file) {
    int columns = 0;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        int control = control_length(at);
        fputc(control ? '?' : *at, file);
        columns += (*at & 0xc0) != 0x80;
        at += control == 2;
    }
    return columns;
}

cli_plain_text cli_plain(const char *text) {
    cli_plain_text plain;
    (void)kwit_format(plain.text, sizeof plain.text, "%s", text);
    char *to = plain.text;
    for (const char *at = plain.text; *at; at++) {
        int control = control_length((const unsigned char *)at);
        *to++ = (char)(control ? '?' : *at);
        at += control == 2;
    }
    *to = '\0';
    return plain;
}
