/* A sink that collects text. */
#ifndef KWIT_TESTS_LINE_TEXT_H
#define KWIT_TESTS_LINE_TEXT_H

#include <kartwit/base.h>

#include <string.h>

typedef struct page {
    size_t length;
    char text[1 << 16];
} page;

static inline bool page_write(void *user, const void *data, size_t length) {
    page *p = user;
    if (length >= sizeof p->text - p->length) {
        return false;
    }
    memcpy(p->text + p->length, data, length);
    p->length += length;
    p->text[p->length] = '\0';
    return true;
}

static inline kwit_sink onto(page *p) {
    p->length = 0;
    return (kwit_sink){page_write, p};
}

#endif
