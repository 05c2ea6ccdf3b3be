/* The library's files, in and out. Only the engine can read res:// in an exported game, so scripts do the
 * reading and writing. */
#include "core.h"

#include <stdlib.h>
#include <string.h>

kwit_host host_in(const variant *space) {
    kwit_host host = kwit_host_default();
    host.axes = int_field(space, "flat", 0) ? KWIT_AXES_2D_SCREEN : KWIT_AXES_GODOT;
    host.metres_per_unit = float_field(space, "metres_per_unit", 1);
    return host;
}

static bool read_file(void *user, const char *path, kwit_bytes *content) {
    load_state *loading = user;
    variant *files = realloc(loading->files, (size_t)(loading->file_count + 1) * sizeof *files);
    if (!files)
        return false;
    loading->files = files;
    variant *file = &files[loading->file_count++], name = from_text(path);
    *file = call_method(&loading->reader, "call", &name, 1);
    variant_destroy(&name);
    *content = to_bytes(file);
    return type_of(file) == TYPE(PACKED_BYTE_ARRAY);
}

static void report(void *user, const kwit_error *diagnostic) {
    load_state *loading = user;
    if (diagnostic->status == KWIT_OK)
        append(&loading->warnings, from_text(diagnostic->text));
}

void loading_begin(load_state *loading, kwit_host *host, const variant *reader) {
    loading_destroy(loading);
    loading->warnings = variant_create(TYPE(ARRAY));
    loading->reader = reader ? variant_copy(reader) : NIL;
    host->user = loading;
    host->report = report;
    host->read_file = read_file;
}

void loading_end(load_state *loading) {
    while (loading->file_count > 0)
        variant_destroy(&loading->files[--loading->file_count]);
    free(loading->files);
    loading->files = NULL;
    variant_destroy(&loading->reader);
}

void loading_destroy(load_state *loading) {
    loading_end(loading);
    variant_destroy(&loading->warnings);
}

kwit_status read_vehicle(method_call *call, const variant *from, const kwit_host *host, kwit_vehicle *vehicle,
                         kwit_error *error) {
    *vehicle = kwit_vehicle_default();
    const variant *yaml = call_keep(call, get_field(from, "yaml"));
    if (type_of(yaml) == TYPE(PACKED_BYTE_ARRAY)) {
        kwit_bytes bytes = to_bytes(yaml);
        return kwit_vehicle_parse(vehicle, text_field(call, from, "path"), bytes.data, bytes.length, host,
                                  error);
    }
    kwit_status status = kwit_vehicle_estimate(vehicle, (float)float_field(from, "length", 0),
                                               (float)float_field(from, "width", 0),
                                               (float)float_field(from, "top_speed", 0), host, error);
    vehicle->gravity = (float)float_field(from, "gravity", vehicle->gravity);
    return status;
}

static bool write_text(void *user, const void *data, size_t length) {
    text_buffer *buffer = user;
    if (length == 0)
        return true;
    if (length > buffer->capacity - buffer->length) {
        size_t capacity = 2 * (buffer->length + length);
        char *text = realloc(buffer->text, capacity);
        if (!text)
            return false;
        buffer->text = text;
        buffer->capacity = capacity;
    }
    memcpy(buffer->text + buffer->length, data, length);
    buffer->length += length;
    return true;
}

kwit_sink sink_into(text_buffer *buffer) {
    return (kwit_sink){write_text, buffer};
}

variant take_text(text_buffer *buffer) {
    variant text = from_span(buffer->text ? buffer->text : "", buffer->length);
    free(buffer->text);
    *buffer = (text_buffer){0};
    return text;
}

kwit_status recording_begin(dump_state *recording, double rate, kwit_error *error) {
    recording_end(recording);
    kwit_dump_desc desc = kwit_dump_desc_default();
    desc.sink = sink_into(&recording->lines);
    desc.rate = (float)rate;
    desc.candidates = true;
    recording->dump = kwit_dump_create(&desc, NULL, error);
    return recording->dump ? KWIT_OK : error->status;
}

void recording_end(dump_state *recording) {
    if (recording->dump)
        kwit_dump_destroy(recording->dump);
    free(recording->lines.text);
    *recording = (dump_state){0};
}
