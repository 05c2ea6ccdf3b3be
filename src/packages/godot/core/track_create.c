/* Makes a track from the Dictionary that a track node writes. Its keys are the fields of the library's
 * structs. */
#include "core.h"

typedef void (*row_reader)(method_call *call, const variant *from, void *row);

/* Reads the array `key` into rows of `size` bytes. NULL if it is empty. */
static void *read_rows(method_call *call, const variant *owner, const char *key, size_t size, row_reader read,
                       int32_t *count) {
    const variant *array = call_keep(call, get_field(owner, key));
    *count = element_count(array);
    char *rows = call_allocate(call, *count, size);
    for (int32_t i = 0; i < *count; i++) {
        variant element = get_element(array, i);
        read(call, &element, rows + (size_t)i * size);
        variant_destroy(&element);
    }
    return *count > 0 ? rows : NULL;
}

static void read_point(method_call *call, const variant *from, void *row) {
    (void)call;
    *(kwit_vec3 *)row = to_vec3(from);
}

static void read_length(method_call *call, const variant *from, void *row) {
    (void)call;
    *(float *)row = (float)to_float(from);
}

static void read_ribbon(method_call *call, const variant *from, void *row) {
    kwit_ribbon_desc ribbon = kwit_ribbon_desc_default();
    int32_t up_count = 0, width_count = 0;
    const kwit_vec3 *ups = read_rows(call, from, "ups", sizeof *ups, read_point, &up_count);
    const float *halves = read_rows(call, from, "half_widths", sizeof *halves, read_length, &width_count);
    ribbon.name = text_field(call, from, "name");
    ribbon.points = read_rows(call, from, "points", sizeof(kwit_vec3), read_point, &ribbon.count);
    ribbon.ups = up_count == ribbon.count ? ups : NULL;
    ribbon.left_widths = ribbon.right_widths = width_count == ribbon.count ? halves : NULL;
    ribbon.width = (float)float_field(from, "width", 0);
    ribbon.access = (kwit_access)int_field(from, "access", KWIT_ACCESS_BOTH);
    *(kwit_ribbon_desc *)row = ribbon;
}

static void read_section(method_call *call, const variant *from, void *row) {
    (void)call;
    kwit_section_desc section = kwit_section_desc_default();
    section.ribbon = int_field(from, "ribbon", 0);
    section.from = float_field(from, "from", section.from);
    section.to = float_field(from, "to", section.to);
    section.grip = (float)float_field(from, "grip", section.grip);
    section.speed = (float)float_field(from, "speed", section.speed);
    section.left_run_off = section.right_run_off = (float)float_field(from, "run_off", section.left_run_off);
    section.left_edge = int_field(from, "left_edge", section.left_edge);
    section.right_edge = int_field(from, "right_edge", section.right_edge);
    section.holds = int_field(from, "holds", section.holds);
    section.jump_speed = (float)float_field(from, "jump_speed", section.jump_speed);
    *(kwit_section_desc *)row = section;
}

static void read_spot(method_call *call, const variant *from, void *row) {
    kwit_spot_desc spot = kwit_spot_desc_default();
    spot.tag = text_field(call, from, "tag");
    spot.position = vec3_field(from, "position");
    spot.radius = (float)float_field(from, "radius", 0);
    *(kwit_spot_desc *)row = spot;
}

static void read_gate(method_call *call, const variant *from, void *row) {
    kwit_gate_desc gate = kwit_gate_desc_default();
    gate.name = text_field(call, from, "name");
    gate.ribbon = int_field(from, "ribbon", 0);
    gate.from = float_field(from, "from", 0);
    gate.to = float_field(from, "to", 0);
    gate.kind = (kwit_gate_kind)int_field(from, "kind", KWIT_GATE_BARRIER);
    *(kwit_gate_desc *)row = gate;
}

/* The script's probe answers with a Dictionary, or with null for nothing. */
static bool ask_probe(void *callable, const kwit_vec3 *from, const kwit_vec3 *to, kwit_hit *hit) {
    const variant ends[] = {from_vec3(*from), from_vec3(*to)};
    variant found = call_method(callable, "call", ends, 2);
    bool has_hit = type_of(&found) == TYPE(DICTIONARY);
    if (has_hit) {
        hit->position = vec3_field(&found, "position");
        hit->normal = vec3_field(&found, "normal");
        hit->ground = (kwit_ground)int_field(&found, "ground", KWIT_GROUND_ROAD);
    }
    variant_destroy(&found);
    return has_hit;
}

static kwit_track *build(method_call *call, const variant *from, const kwit_host *host, kwit_error *error) {
    kwit_track_desc desc = kwit_track_desc_default();
    desc.name = text_field(call, from, "name");
    desc.closed = int_field(from, "closed", 1);
    desc.off_road_grip = (float)float_field(from, "off_road_grip", desc.off_road_grip);
    desc.off_road_speed = (float)float_field(from, "off_road_speed", desc.off_road_speed);
    desc.ribbons = read_rows(call, from, "ribbons", sizeof *desc.ribbons, read_ribbon, &desc.ribbon_count);
    desc.sections =
        read_rows(call, from, "sections", sizeof *desc.sections, read_section, &desc.section_count);
    desc.spots = read_rows(call, from, "spots", sizeof *desc.spots, read_spot, &desc.spot_count);
    desc.gates = read_rows(call, from, "gates", sizeof *desc.gates, read_gate, &desc.gate_count);

    const variant *callable = call_keep(call, get_field(from, "probe"));
    if (type_of(callable) != TYPE(CALLABLE))
        return kwit_track_create(&desc, host, error);
    kwit_probe_desc probe = kwit_probe_desc_default();
    probe.probe = ask_probe;
    probe.user = (void *)callable;
    probe.lookup = host->axes == KWIT_AXES_2D_SCREEN;
    probe.headroom = (float)float_field(from, "headroom", 0);
    return kwit_track_create_probed(&desc, &probe, host, error);
}

/* (description) */
variant track_create(method_call *call) {
    track_object *self = call->self;
    if (self->track)
        return from_text("this track is already made; make a new one");
    const variant *description = call->arguments[0];
    kwit_host host = self->host = host_in(description);
    kwit_error error;
    loading_begin(&self->loading, &host, NULL);
    self->track = build(call, description, &host, &error);
    if (self->track && int_field(description, "reversed", 0)) {
        kwit_track *forwards = self->track;
        self->track = kwit_track_create_reversed(forwards, &error);
        kwit_track_destroy(forwards);
    }
    return outcome(self->track ? KWIT_OK : error.status, &error);
}
