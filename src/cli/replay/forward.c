#include "cli/replay/forward.h"

#include <math.h>

static void forward_value(const cJSON *value, const kwit_emitter *emitter);

static void forward_children(const cJSON *parent, const cJSON *except, const kwit_emitter *emitter) {
    for (const cJSON *child = parent->child; child; child = child->next) {
        if (child != except)
            forward_value(child, emitter);
    }
}

static void forward_number(const kwit_emitter *emitter, const char *key, double number) {
    /* A whole number prints far more quickly than a double. */
    bool is_whole = fabs(number) <= INT32_MAX && number == floor(number);
    emit_number(emitter, is_whole ? KWIT_TOKEN_WHOLE : KWIT_TOKEN_DOUBLE, key, number);
}

static void forward_value(const cJSON *value, const kwit_emitter *emitter) {
    if (cJSON_IsNumber(value)) {
        forward_number(emitter, value->string, value->valuedouble);
    } else if (cJSON_IsArray(value)) {
        emit_array(emitter, value->string);
        forward_children(value, NULL, emitter);
        emit_array_end(emitter);
    } else if (cJSON_IsObject(value)) {
        emit_object(emitter, value->string);
        forward_children(value, NULL, emitter);
        emit_object_end(emitter);
    } else if (cJSON_IsBool(value)) {
        emit_flag(emitter, value->string, cJSON_IsTrue(value));
    } else {
        emit_text(emitter, value->string, cJSON_GetStringValue(value));
    }
}

/* Emits "type" first, in case a tool such as jq has sorted the keys. */
void dump_forward_line(const cJSON *line, const kwit_emitter *emitter) {
    emit_object(emitter, NULL);
    emit_text(emitter, "type", json_text(line, "type"));
    forward_children(line, json_get(line, "type"), emitter);
    emit_object_end(emitter);
    emit_line_end(emitter);
}
