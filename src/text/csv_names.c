/* The names of columns, as people spell them. */
#include "text/csv.h"

/* The next letter or digit in lower case, or 0 at the end or at a bracket. */
static int next_letter(const char **name) {
    for (; **name && **name != '(' && **name != '['; ++*name) {
        int c = (unsigned char)**name;
        c += c >= 'A' && c <= 'Z' ? 'a' - 'A' : 0;
        if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (c >= 0x80 && c != 0xC2 && c != 0xA0)) {
            ++*name;
            return c;
        }
    }
    return 0;
}

bool kwit_csv_same_name(const char *a, const char *b) {
    for (;;) {
        int letter = next_letter(&a);
        if (letter != next_letter(&b)) {
            return false;
        }
        if (!letter) {
            return true;
        }
    }
}

size_t kwit_csv_plain_name(char *out, size_t size, const char *name) {
    size_t length = 0;
    for (int letter; length + 1 < size && (letter = next_letter(&name));) {
        out[length++] = (char)letter;
    }
    out[length] = '\0';
    return length;
}

int32_t kwit_csv_column(const kwit_csv *csv, const char *const *names) {
    for (; csv->names && *names; names++) {
        for (int32_t i = 0; i < csv->columns; i++) {
            if (kwit_csv_same_name(csv->names[i], *names)) {
                return i;
            }
        }
    }
    return -1;
}
