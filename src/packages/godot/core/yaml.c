/* KartwitCoreYaml: a compiled behaviour or director. Each object is loaded once, and a reload makes another.
 */
#include "core.h"

typedef kwit_behaviour *(*layer_loader)(const kwit_layer *, int32_t, const kwit_host *, kwit_error *);

static const char LOADED_TWICE[] = "this object is already loaded; make a new one";

/* (paths, reader) */
static variant load_layers(method_call *call, layer_loader load) {
    yaml_object *self = call->self;
    if (self->behaviour || self->director)
        return from_text(LOADED_TWICE);
    int32_t count = element_count(call->arguments[0]);
    kwit_layer *layers = call_allocate(call, count, sizeof *layers);
    for (int32_t i = 0; i < count; i++)
        layers[i].path = call_text(call, call_keep(call, get_element(call->arguments[0], i)));
    kwit_host host = kwit_host_default();
    kwit_error error;
    loading_begin(&self->loading, &host, call->arguments[1]);
    self->behaviour = load(layers, count, &host, &error);
    loading_end(&self->loading);
    return outcome(self->behaviour ? KWIT_OK : error.status, &error);
}

static variant load_racer(method_call *call) {
    return load_layers(call, kwit_racing_load_layers);
}

static variant load_agent(method_call *call) {
    return load_layers(call, kwit_behaviour_load_layers);
}

/* (path, reader) */
static variant load_director(method_call *call) {
    yaml_object *self = call->self;
    if (self->behaviour || self->director)
        return from_text(LOADED_TWICE);
    kwit_host host = kwit_host_default();
    kwit_error error;
    loading_begin(&self->loading, &host, call->arguments[1]);
    self->director = kwit_director_load(text_argument(call, 0), &host, &error);
    loading_end(&self->loading);
    return outcome(self->director ? KWIT_OK : error.status, &error);
}

static variant warnings(method_call *call) {
    const yaml_object *self = call->self;
    bool has_loaded = type_of(&self->loading.warnings) == TYPE(ARRAY);
    return has_loaded ? variant_copy(&self->loading.warnings) : variant_create(TYPE(ARRAY));
}

variant part_name(const kwit_behaviour *behaviour, kwit_part part, int32_t index) {
    return from_text(behaviour ? kwit_behaviour_name(behaviour, part, index) : NULL);
}

static variant names(const yaml_object *self, kwit_part part) {
    variant list = variant_create(TYPE(ARRAY));
    for (int32_t i = 0; self->behaviour && i < kwit_behaviour_count(self->behaviour, part); i++)
        append(&list, part_name(self->behaviour, part, i));
    return list;
}

static variant inputs(method_call *call) {
    return names(call->self, KWIT_PART_INPUT);
}

static variant target_lists(method_call *call) {
    return names(call->self, KWIT_PART_TARGETS);
}

static void destroy(void *object) {
    yaml_object *self = object;
    kwit_behaviour_destroy(self->behaviour);
    kwit_director_destroy(self->director);
    loading_destroy(&self->loading);
}

static const method_row methods[] = {
    {"load_racer", load_racer, "ac:s"},
    {"load_agent", load_agent, "ac:s"},
    {"load_director", load_director, "sc:s"},
    {"warnings", warnings, ":a"},
    {"inputs", inputs, ":a"},
    {"target_lists", target_lists, ":a"},

};

const core_class yaml_class = {"KartwitCoreYaml", NULL,    sizeof(yaml_object),
                               destroy,           methods, COUNT(methods)};
