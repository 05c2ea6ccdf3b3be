/* KartwitCoreTrack: a track, and what scripts ask of it. */
#include "core.h"

#include <math.h>

enum {
    MOST_OUTLINE_STEPS = 1500
};

static kwit_track_info info_of(const track_object *self) {
    kwit_track_info info = kwit_track_info_default();
    if (self->track)
        kwit_track_get_info(self->track, &info);
    return info;
}

static variant warnings(method_call *call) {
    const track_object *self = call->self;
    return self->track ? variant_copy(&self->loading.warnings) : variant_create(TYPE(ARRAY));
}

static variant length(method_call *call) {
    return from_float(info_of(call->self).length);
}

/* Their positions, by the numbers that the library has given them. */
static variant spots(method_call *call) {
    const track_object *self = call->self;
    variant positions = variant_create(TYPE(ARRAY));
    kwit_spot_info spot = kwit_spot_info_default();
    for (int32_t i = 0; i < info_of(self).spot_count; i++) {
        kwit_track_get_spot(self->track, i, &spot);
        append(&positions, from_vec3(spot.position));
    }
    return positions;
}

static variant to_yaml(method_call *call) {
    const track_object *self = call->self;
    text_buffer buffer = {0};
    if (self->track)
        kwit_track_write(self->track, sink_into(&buffer), NULL);
    return take_text(&buffer);
}

/* (point) */
static variant locate(method_call *call) {
    const track_object *self = call->self;
    variant found = variant_create(TYPE(DICTIONARY));
    if (!self->track)
        return found;
    kwit_location at = kwit_track_locate(self->track, to_vec3(call->arguments[0]), (kwit_vec3){0, 0, 0});
    kwit_road road = kwit_road_default();
    kwit_track_get_road(self->track, at, &road);
    put(&found, "road", from_int(at.ribbon));
    put(&found, "distance", from_float(at.distance));
    put(&found, "offset", from_float(at.offset));
    put(&found, "height", from_float(at.height));
    put(&found, "progress", from_float(kwit_track_progress_at(self->track, at)));
    put(&found, "on_road", from_bool(kwit_track_on_road(self->track, at)));
    put(&found, "centre", from_vec3(road.centre));
    put(&found, "forward", from_vec3(road.forward));
    put(&found, "up", from_vec3(road.up));
    put(&found, "width", from_float(road.left_width + road.right_width));
    return found;
}

/* (index, count, vehicle, setback): a pose, or an `error`. */
static variant grid_slot(method_call *call) {
    const track_object *self = call->self;
    kwit_vehicle vehicle;
    kwit_grid_desc grid = kwit_grid_desc_default();
    grid.count = to_int(call->arguments[1]);
    grid.vehicle = &vehicle;
    grid.setback = (float)to_float(call->arguments[3]);
    kwit_grid_slot slot = kwit_grid_slot_default();
    kwit_error error;
    kwit_status status = read_vehicle(call, call->arguments[2], &self->host, &vehicle, &error);
    if (status == KWIT_OK)
        status = kwit_track_get_grid_slot(self->track, &grid, to_int(call->arguments[0]), &slot, &error);
    variant pose = variant_create(TYPE(DICTIONARY));
    put(&pose, "error", outcome(status, &error));
    put(&pose, "position", from_vec3(slot.position));
    put(&pose, "forward", from_vec3(slot.forward));
    put(&pose, "up", from_vec3(slot.up));
    return pose;
}

/* The edges and the racing line of one ribbon, at even steps. */
static variant outline_ribbon(const kwit_track *track, const kwit_line *line, int32_t ribbon) {
    kwit_ribbon_info info = kwit_ribbon_info_default();
    kwit_track_get_ribbon(track, ribbon, &info);
    variant lefts = variant_create(TYPE(PACKED_VECTOR3_ARRAY)),
            rights = variant_create(TYPE(PACKED_VECTOR3_ARRAY));
    variant points = variant_create(TYPE(PACKED_VECTOR3_ARRAY)),
            speeds = variant_create(TYPE(PACKED_FLOAT32_ARRAY));
    int32_t steps = (int32_t)fminf(ceilf(info.length / info.spacing), MOST_OUTLINE_STEPS);
    for (int32_t step = 0; step <= steps; step++) {
        float distance = info.length * (float)step / (float)steps;
        kwit_road road = kwit_road_default();
        kwit_line_sample sample = kwit_line_sample_default();
        kwit_track_get_road(track, (kwit_location){ribbon, distance, 0, 0}, &road);
        kwit_line_get_sample(line, KWIT_LANE_RACING, ribbon, distance, &sample);
        append(&lefts,
               from_vec3(kwit_track_point_at(track, (kwit_location){ribbon, distance, road.left_width, 0})));
        append(&rights, from_vec3(kwit_track_point_at(
                            track, (kwit_location){ribbon, distance, -road.right_width, 0})));
        append(&points, from_vec3(sample.position));
        append(&speeds, from_float(sample.speed));
    }
    variant outline = variant_create(TYPE(DICTIONARY));
    put(&outline, "left", lefts);
    put(&outline, "right", rights);
    put(&outline, "line", points);
    put(&outline, "speeds", speeds);
    return outline;
}

/* (vehicle): `roads` and any `error`. */
static variant outline(method_call *call) {
    const track_object *self = call->self;
    kwit_vehicle vehicle;
    kwit_line_desc desc = kwit_line_desc_default();
    desc.vehicle = &vehicle;
    kwit_error error;
    kwit_line *line = NULL;
    if (read_vehicle(call, call->arguments[0], &self->host, &vehicle, &error) == KWIT_OK)
        line = kwit_line_create(self->track, &desc, &self->host, &error);
    variant result = variant_create(TYPE(DICTIONARY)), roads = variant_create(TYPE(ARRAY));
    for (int32_t ribbon = 0; line && ribbon < info_of(self).ribbon_count; ribbon++)
        append(&roads, outline_ribbon(self->track, line, ribbon));
    put(&result, "error", outcome(line ? KWIT_OK : error.status, &error));
    put(&result, "roads", roads);
    kwit_line_destroy(line);
    return result;
}

/* (space, vehicle): its `length`, `width` and `top_speed`, or an `error`. It needs no track. */
static variant measure_vehicle(method_call *call) {
    kwit_host host = host_in(call->arguments[0]);
    kwit_vehicle vehicle;
    kwit_error error;
    variant result = variant_create(TYPE(DICTIONARY));
    put(&result, "error", outcome(read_vehicle(call, call->arguments[1], &host, &vehicle, &error), &error));
    put(&result, "length", from_float(vehicle.length));
    put(&result, "width", from_float(vehicle.width));
    put(&result, "top_speed", from_float(vehicle.top_speed));
    return result;
}

static void destroy(void *object) {
    track_object *self = object;
    kwit_track_destroy(self->track);
    loading_destroy(&self->loading);
}

static const method_row methods[] = {
    {"create", track_create, "d:s"},
    {"warnings", warnings, ":a"},
    {"length", length, ":f"},
    {"spots", spots, ":a"},
    {"to_yaml", to_yaml, ":s"},
    {"locate", locate, "v:d"},
    {"grid_slot", grid_slot, "iidf:d"},
    {"outline", outline, "d:d"},
    {"measure_vehicle", measure_vehicle, "dd:d"},
};

const core_class track_class = {"KartwitCoreTrack", NULL, sizeof(track_object), destroy, methods,
                                COUNT(methods)};
