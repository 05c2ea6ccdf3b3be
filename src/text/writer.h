/* Writes text and numbers to a sink. After a failed write it writes no more, and kwit_writer_end reports it.
 */
#ifndef KWIT_TEXT_WRITER_H
#define KWIT_TEXT_WRITER_H

#include "base/loader.h"
#include "base/number.h"

#include <string.h>

typedef struct kwit_writer {
    kwit_sink sink;
    bool failed;
} kwit_writer;

static inline void kwit_put(kwit_writer *writer, const char *text) {
    writer->failed =
        writer->failed || !writer->sink.write || !writer->sink.write(writer->sink.user, text, strlen(text));
}

/* `before`, then a number that reads back exactly. */
static inline void kwit_put_float(kwit_writer *writer, const char *before, float value) {
    char text[KWIT_NUMBER_TEXT];
    text[kwit_print_float(text, value)] = '\0';
    kwit_put(writer, before);
    kwit_put(writer, text);
}

static inline void kwit_put_fixed(kwit_writer *writer, const char *before, double value, int decimals) {
    char text[KWIT_NUMBER_TEXT];
    text[kwit_print_fixed(text, value, decimals)] = '\0';
    kwit_put(writer, before);
    kwit_put(writer, text);
}

static inline kwit_status kwit_writer_end(const kwit_writer *writer, kwit_error *error) {
    if (writer->failed)
        return kwit_error_set(error, KWIT_IO_FAILED, "the sink refused its bytes; check its target");
    return KWIT_OK;
}

#endif
