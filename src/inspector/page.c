/* Writes the page: its markup and style, its modules as an import map, and the packed dump. */
#include "inspector/store.h"

#include "base/loader.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    CHUNK_SIZE = 128,  /* decisions that the page unpacks at once */
    PACKING_LEVEL = 3, /* the last of zlib's quick ones; a page is a quarter smaller than at 1 */
};

extern const kwit_builtin inspector_files[];

static bool write_file(void *file, const void *data, size_t length) {
    return fwrite(data, 1, length, file) == length;
}

static void write_base64(const void *data, size_t length, FILE *file) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    const unsigned char *bytes = data;
    char out[4096];
    size_t used = 0;
    for (size_t i = 0; i < length; i += 3) {
        size_t left = length - i;
        uint32_t bits = (uint32_t)bytes[i] << 16 | (left > 1 ? (uint32_t)bytes[i + 1] << 8 : 0) |
                        (left > 2 ? bytes[i + 2] : 0);
        for (size_t n = 0; n < 4; n++)
            out[used++] = DIGITS[n <= left ? bits >> (18 - 6 * n) & 63 : 64];
        if (used == sizeof out || left <= 3) {
            (void)fwrite(out, 1, used, file);
            used = 0;
        }
    }
}

/* As a JSON string. */
static bool write_packed(const char *data, size_t length, FILE *file) {
    uLongf size = compressBound(length);
    Bytef *packed = malloc(size);
    bool done = packed && compress2(packed, &size, (const Bytef *)data, length, PACKING_LEVEL) == Z_OK;
    fputc('"', file);
    if (done)
        write_base64(packed, size, file);
    fputc('"', file);
    free(packed);
    return done;
}

static bool write_details(const report *page, FILE *file) {
    const stored_line *lines = (const stored_line *)(const void *)page->index.data;
    size_t count = page->index.length / sizeof *lines, start = 0, end = 0, held = 0;
    fputs(",\"detailed\":\"", file);
    for (size_t i = 0; i < count; i++) {
        if (lines[i].is_decision)
            fputc(lines[i].length[SHELF_DETAIL] > 0 ? '1' : '0', file);
    }
    fprintf(file, "\",\"chunk_size\":%d,\"details\":[", CHUNK_SIZE);
    for (size_t i = 0; i < count; i++) {
        end += lines[i].length[SHELF_DETAIL];
        held += lines[i].length[SHELF_DETAIL] > 0;
        if (held == CHUNK_SIZE || (held > 0 && i == count - 1)) {
            fputs(start > 0 ? ",\n" : "\n", file);
            if (!write_packed(page->shelves[SHELF_DETAIL].lines.data + start, end - start, file))
                return false;
            start = end;
            held = 0;
        }
    }
    fputc(']', file);
    return true;
}

static void write_notes(const report *page, const char *warning, kwit_json *json) {
    static const char *const THINNED[SHELVES] = {"Positions and scores", "Trees and inputs"};
    kwit_json_array(json, "notes");
    if (warning)
        kwit_json_text(json, NULL, warning);
    char note[512] = "Thinned for size.";
    for (int s = 0; s < SHELVES; s++) {
        size_t used = strlen(note);
        if (page->shelves[s].level > 0)
            kwit_format(note + used, sizeof note - used, " %s are kept for 1 record in %.0f.", THINNED[s],
                        (double)(1ull << page->shelves[s].level));
    }
    size_t used = strlen(note);
    kwit_format(note + used, sizeof note - used, " Every change of winner and every event is kept whole.");
    if (page->shelves[SHELF_DETAIL].level > 0)
        kwit_json_text(json, NULL, note);
    kwit_json_array_end(json);
}

/* The JSON writer escapes "<", and base 64 has none, so nothing in a dump can end the script element. */
static bool write_dump(const report *page, const report_about *about, FILE *file) {
    kwit_json json;
    kwit_json_begin(&json, (kwit_sink){write_file, file});
    fputs("<script id=\"dump\" type=\"application/json\">", file);
    kwit_json_object(&json, NULL);
    kwit_json_text(&json, "name", about->name);
    write_notes(page, about->warning, &json);
    if (about->run)
        kwit_json_text(&json, "run", about->run);
    (void)kwit_json_end_line(&json);
    fputs(",\"outline\":", file);
    const growing *outline = &page->shelves[SHELF_OUTLINE].lines;
    bool done = write_packed(outline->data, outline->length, file) && write_details(page, file);
    fputs("}</script>\n", file);
    return done;
}

static void write_part(const char *name, FILE *file) {
    for (const kwit_builtin *part = inspector_files; part->name; part++) {
        if (strcmp(part->name, name) == 0)
            (void)fwrite(part->text, 1, part->length, file);
    }
}

/* A page opened from disk cannot import other files, so each module's name is mapped to its own text. */
static void write_modules(FILE *file) {
    const char *comma = "";
    fputs("<script type=\"importmap\">{\"imports\":{", file);
    for (const kwit_builtin *part = inspector_files; part->name; part++) {
        if (!strstr(part->name, ".js"))
            continue;
        fprintf(file, "%s\n\"inspector/%s\":\"data:text/javascript;charset=utf-8;base64,", comma, part->name);
        write_base64(part->text, part->length, file);
        fputc('"', file);
        comma = ",";
    }
    fputs("}}</script>\n<script type=\"module\">import \"inspector/main.js\";</script>\n", file);
}

bool report_write(const report *page, const report_about *about, FILE *file) {
    if (page->failed)
        return false;
    fputs("<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
          "<title>kartwit inspector</title>\n<link rel=\"icon\" href=\"data:,\">\n<style>\n",
          file);
    write_part("page.css", file);
    fputs("</style>\n</head>\n<body>\n<template id=\"inspector-markup\">\n", file);
    write_part("page.html", file);
    fputs("</template>\n", file);
    bool done = write_dump(page, about, file);
    write_modules(file);
    fputs("</body>\n</html>\n", file);
    return done;
}

void report_write_status(const report_status *status, FILE *file) {
    kwit_json json;
    kwit_json_begin(&json, (kwit_sink){write_file, file});
    fputs("kartwitStatus(", file);
    kwit_json_object(&json, NULL);
    kwit_json_integer(&json, "time", status->time);
    kwit_json_text(&json, "run", status->run);
    kwit_json_flag(&json, "racing", status->racing);
    kwit_json_text(&json, "error", status->errors);
    kwit_json_text(&json, "warnings", status->warnings);
    kwit_json_object_end(&json);
    (void)kwit_json_end_line(&json);
    fputs(");\n", file);
}
