/* What JavaScript cannot do for itself: point the library's callbacks at functions that the module imports.
 * lib/callbacks.js has the other side. */
#include <kartwit/kartwit.h>

#define IMPORT(name) __attribute__((import_module("kartwit"), import_name(#name)))
#define EXPORT(name) __attribute__((export_name(#name)))

IMPORT(readFile) bool js_read_file(void *user, const char *path, kwit_bytes *content);
IMPORT(report) void js_report(void *user, const kwit_error *diagnostic);
IMPORT(write) bool js_write(void *user, const void *data, size_t length);
IMPORT(hearRow) void js_hear_row(void *user, const kwit_explanation *row);
IMPORT(drawLine) void js_draw_line(void *user, const kwit_vec3 *from, const kwit_vec3 *to, uint32_t colour);
IMPORT(drawPoint) void js_draw_point(void *user, const kwit_vec3 *at, float radius, uint32_t colour);
IMPORT(drawLabel) void js_draw_label(void *user, const kwit_vec3 *at, const char *text, uint32_t colour);

EXPORT(connectHost) void connect_host(kwit_host *host) {
    host->read_file = js_read_file;
    host->report = js_report;
}

EXPORT(connectSink) void connect_sink(kwit_sink *sink, void *user) {
    *sink = (kwit_sink){js_write, user};
}

EXPORT(connectDump) void connect_dump(kwit_dump_desc *desc, void *user) {
    connect_sink(&desc->sink, user);
}

EXPORT(connectCanvas) void connect_canvas(kwit_canvas *canvas) {
    canvas->line = js_draw_line;
    canvas->point = js_draw_point;
    canvas->label = js_draw_label;
}

EXPORT(rowListener) kwit_explain_fn row_listener(void) {
    return js_hear_row;
}
