/* `describe`: a behaviour as the page needs it for editing. That is its description as a dump gives it, the
 * YAML that its files merge into with the place of every value, and the loader's table of curves. */
#include "dump/dump.h"
#include "studio/engine/bridge.h"
#include "studio/engine/layers.h"
#include "utility/kernel/curve.h"
#include "utility/load/layers.h"

#include <string.h>

enum {
    SHAPE_STEPS = 240 /* a dump's samples are too few for a plot that fills a pane */
};

static void write_place(kwit_json *json, const char *key, const kwit_stack *stack, kwit_origin at) {
    for (int32_t i = 0; at.file && i < stack->count; i++) {
        if (strcmp(stack->files[i]->path, at.file->path) != 0)
            continue;
        kwit_json_array(json, key);
        kwit_json_integer(json, NULL, i);
        kwit_json_integer(json, NULL, at.line);
        kwit_json_integer(json, NULL, at.column);
        kwit_json_array_end(json);
        return;
    }
}

/* `key` is the node's in its map, or NULL. */
static void write_yaml(kwit_json *json, const kwit_stack *stack, const kwit_yaml *key,
                       const kwit_yaml *node) {
    if (key) {
        kwit_json_text(json, "key", key->text);
        write_place(json, "keyAt", stack, key->at);
    }
    write_place(json, "at", stack, node->at);
    if (node->kind == KWIT_YAML_SCALAR) {
        kwit_json_text(json, "text", node->text);
    } else if (node->kind != KWIT_YAML_NULL) {
        bool is_map = node->kind == KWIT_YAML_MAP;
        kwit_json_array(json, is_map ? "entries" : "items");
        for (int32_t i = 0; i < node->count; i++) {
            kwit_json_object(json, NULL);
            write_yaml(json, stack, is_map ? node->keys[i] : NULL, node->items[i]);
            kwit_json_object_end(json);
        }
        kwit_json_array_end(json);
    }
}

static void write_shapes(kwit_json *json, const kwit_behaviour *behaviour) {
    kwit_json_array(json, "shapes");
    for (int32_t n = 0; n < behaviour->node_count; n++) {
        const kwit_curve *curve = &behaviour->nodes[n].curve;
        kwit_json_array(json, NULL);
        for (int32_t i = 0; curve->kind != KWIT_CURVE_LINEAR && i <= SHAPE_STEPS; i++) {
            float y =
                kwit_blackboard_curve((kwit_blackboard){behaviour, NULL}, curve, (float)i / SHAPE_STEPS);
            kwit_json_fixed(json, NULL, y, 5);
        }
        kwit_json_array_end(json);
    }
    kwit_json_array_end(json);
}

static void write_argument(kwit_json *json, const kwit_argument_row *argument) {
    kwit_json_object(json, NULL);
    kwit_json_text(json, "name", argument->name);
    kwit_json_text(json, "help", argument->help);
    kwit_json_float(json, "preset", argument->preset);
    kwit_json_float(json, "low", argument->low);
    kwit_json_float(json, "high", argument->high);
    kwit_json_object_end(json);
}

static void write_curve_table(kwit_json *json) {
    kwit_json_array(json, "curves");
    for (const kwit_curve_row *row = kwit_curves; row < kwit_curves + KWIT_CURVE_KINDS; row++) {
        kwit_json_object(json, NULL);
        kwit_json_text(json, "name", row->name);
        kwit_json_text(json, "help", row->help);
        kwit_json_integer(json, "pointSize", row->point_size);
        kwit_json_array(json, "arguments");
        for (int32_t i = 0; i < row->argument_count; i++)
            write_argument(json, &row->arguments[i]);
        kwit_json_array_end(json);
        kwit_json_object_end(json);
    }
    kwit_json_array_end(json);
}

static void print(const kwit_behaviour *behaviour, const kwit_stack *stack) {
    kwit_json json;
    kwit_json_begin(&json, cli_sink(stdout));
    kwit_json_object(&json, NULL);
    kwit_json_object(&json, "behaviour");
    kwit_describe_behaviour(&(kwit_emitter){kwit_token_print, &json}, behaviour);
    kwit_json_object_end(&json);
    kwit_json_object(&json, "merged");
    write_yaml(&json, stack, NULL, stack->root);
    kwit_json_object_end(&json);
    write_shapes(&json, behaviour);
    write_curve_table(&json);
    kwit_json_object_end(&json);
    (void)kwit_json_end_line(&json);
}

int studio_describe(const cli_call *call) {
    studio_layers layers;
    studio_layers_begin(&layers, call);
    kwit_behaviour *behaviour = studio_layers_build(&layers);
    (void)kwit_loader_end(&layers.loader);
    if (!behaviour)
        return CLI_FAILED;
    /* A loader's limits hold for all that it reads, so the merge gets a new one. */
    kwit_stack stack;
    studio_layers_begin(&layers, call);
    bool ok = kwit_stack_layers(&layers.loader, layers.layers, layers.count, &stack);
    if (ok)
        print(behaviour, &stack);
    (void)kwit_loader_end(&layers.loader);
    kwit_behaviour_destroy(behaviour);
    return ok ? CLI_OK : CLI_FAILED;
}
