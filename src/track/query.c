/* The public queries of a track, in the game's axes and units. */
#include "track/build.h"

static float to_units(const kwit_track *track, float metres) {
    return metres * (float)track->space.units_per_metre;
}

static kwit_location location_out(const kwit_track *track, kwit_place place) {
    return (kwit_location){place.ribbon, to_units(track, place.distance), to_units(track, place.offset),
                           to_units(track, place.height)};
}

static kwit_place place_in(const kwit_track *track, kwit_location location) {
    float metres = (float)track->space.metres_per_unit;
    kwit_place place = {location.ribbon, location.distance * metres, location.offset * metres,
                        location.height * metres};
    bool valid = place.ribbon >= 0 && place.ribbon < track->ribbon_count &&
                 isfinite(place.distance + place.offset + place.height);
    return valid ? place : (kwit_place){0};
}

static bool is_usable(kwit_v3 v) {
    return isfinite(v3_dot(v, v));
}

static kwit_status copy_out(void *callers, const void *full, size_t size) {
    return kwit_sized_write(callers, full, size) ? KWIT_OK : KWIT_BAD_ARGUMENT;
}

kwit_status kwit_track_get_info(const kwit_track *track, kwit_track_info *info) {
    if (!track) {
        return KWIT_BAD_ARGUMENT;
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_track_info full = {.closed = track->ribbons[0].strip.closed,
                            .reversed = track->reversed,
                            .name = track->name,
                            .hash = track->hash,
                            .length = track->ribbons[0].strip.length * track->space.units_per_metre,
                            .width = to_units(track, track->width),
                            .off_road_grip = track->off_road_grip,
                            .off_road_speed = track->off_road_speed,
                            .ribbon_count = track->ribbon_count,
                            .spot_count = track->spot_count,
                            .gate_count = track->gate_count};
    kwit_float_mode_leave(mode);
    return copy_out(info, &full, sizeof full);
}

kwit_status kwit_track_get_ribbon(const kwit_track *track, int32_t ribbon, kwit_ribbon_info *info) {
    if (!track || ribbon < 0 || ribbon >= track->ribbon_count) {
        return track ? KWIT_NOT_FOUND : KWIT_BAD_ARGUMENT;
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    const kwit_ribbon *road = &track->ribbons[ribbon];
    kwit_ribbon_info full = {.barred = road->barred,
                             .name = road->name,
                             .length = to_units(track, road->strip.length),
                             .spacing = to_units(track, road->strip.spacing),
                             .fork = {road->fork.ribbon, to_units(track, road->fork.distance), 0, 0},
                             .join = {road->join.ribbon, to_units(track, road->join.distance), 0, 0}};
    kwit_float_mode_leave(mode);
    return copy_out(info, &full, sizeof full);
}

kwit_status kwit_track_get_spot(const kwit_track *track, int32_t spot, kwit_spot_info *info) {
    if (!track || spot < 0 || spot >= track->spot_count) {
        return track ? KWIT_NOT_FOUND : KWIT_BAD_ARGUMENT;
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    const kwit_spot *found = &track->spots[spot];
    kwit_spot_info full = {.radius = to_units(track, found->radius),
                           .tag = found->tag,
                           .position = kwit_point_out(&track->space, found->position),
                           .location = location_out(track, found->place)};
    kwit_float_mode_leave(mode);
    return copy_out(info, &full, sizeof full);
}

kwit_status kwit_track_get_gate(const kwit_track *track, int32_t gate, kwit_gate_info *info) {
    if (!track || gate < 0 || gate >= track->gate_count) {
        return track ? KWIT_NOT_FOUND : KWIT_BAD_ARGUMENT;
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    const kwit_gate *found = &track->gates[gate];
    kwit_gate_info full = {.ribbon = found->ribbon,
                           .name = found->name,
                           .from = to_units(track, found->from),
                           .to = to_units(track, found->to),
                           .kind = found->kind,
                           .open = found->open,
                           .shut = found->shut,
                           .phase = found->phase};
    kwit_float_mode_leave(mode);
    return copy_out(info, &full, sizeof full);
}

kwit_location kwit_track_locate(const kwit_track *track, kwit_vec3 point, kwit_vec3 forward) {
    kwit_location location = {0};
    if (track) {
        kwit_float_mode mode = kwit_float_mode_enter();
        kwit_v3 at = kwit_point_in(&track->space, point);
        kwit_v3 facing = kwit_direction_in(&track->space, forward);
        if (is_usable(at)) {
            location =
                location_out(track, kwit_track_find(track, at, is_usable(facing) ? facing : v3(0, 0, 0)));
        }
        kwit_float_mode_leave(mode);
    }
    return location;
}

kwit_location kwit_track_relocate(const kwit_track *track, kwit_vec3 point, kwit_location last) {
    if (track) {
        kwit_float_mode mode = kwit_float_mode_enter();
        kwit_v3 at = kwit_point_in(&track->space, point);
        if (is_usable(at)) {
            last = location_out(track, kwit_track_follow(track, at, place_in(track, last)));
        }
        kwit_float_mode_leave(mode);
    }
    return last;
}

kwit_vec3 kwit_track_point_at(const kwit_track *track, kwit_location location) {
    if (!track) {
        return (kwit_vec3){0};
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_vec3 point = kwit_point_out(&track->space, kwit_track_point(track, place_in(track, location)));
    kwit_float_mode_leave(mode);
    return point;
}

double kwit_track_progress_at(const kwit_track *track, kwit_location location) {
    if (!track) {
        return 0;
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    double progress = kwit_track_progress(track, place_in(track, location)) * track->space.units_per_metre;
    kwit_float_mode_leave(mode);
    return progress;
}

bool kwit_track_on_road(const kwit_track *track, kwit_location location) {
    kwit_float_mode mode = kwit_float_mode_enter();
    bool held = track && kwit_track_holds(track, place_in(track, location));
    kwit_float_mode_leave(mode);
    return held;
}

static void describe_road(const kwit_track *track, kwit_place place, kwit_road *road) {
    const kwit_strip *strip = &track->ribbons[place.ribbon].strip;
    const kwit_space *space = &track->space;
    kwit_cursor at = kwit_strip_cursor(strip, place.distance);
    const kwit_station *a = &strip->stations[at.index];
    const kwit_station *nearest = kwit_strip_station(strip, at);
    kwit_v3 forward = v3_unit(v3_lerp(a->forward, a[1].forward, at.t), a->forward);
    kwit_v3 left = v3_unit(v3_cross(v3_lerp(a->up, a[1].up, at.t), forward), a->left);
    kwit_v3 centre = v3_lerp(a->centre, a[1].centre, at.t);
    if (!strip->closed) {
        centre = v3_move(centre, forward, place.distance - kwit_strip_wrap(strip, place.distance));
    }
    road->holds = (nearest->flags & KWIT_STATION_HOLDS) != 0;
    road->gap = (nearest->flags & KWIT_STATION_GAP) != 0;
    road->centre = kwit_point_out(space, centre);
    road->forward = kwit_direction_out(space, forward);
    road->left = kwit_direction_out(space, left);
    road->up = kwit_direction_out(space, v3_cross(forward, left));
    road->left_width = to_units(track, kwit_strip_width(strip, at, KWIT_LEFT));
    road->right_width = to_units(track, kwit_strip_width(strip, at, KWIT_RIGHT));
    road->left_run_off = to_units(track, kwit_lerpf(a->run_off[KWIT_LEFT], a[1].run_off[KWIT_LEFT], at.t));
    road->right_run_off = to_units(track, kwit_lerpf(a->run_off[KWIT_RIGHT], a[1].run_off[KWIT_RIGHT], at.t));
    road->left_edge = (kwit_edge)nearest->edge[KWIT_LEFT];
    road->right_edge = (kwit_edge)nearest->edge[KWIT_RIGHT];
    road->curvature = kwit_lerpf(a->curvature, a[1].curvature, at.t) * (float)space->metres_per_unit;
    road->dip = kwit_lerpf(a->dip, a[1].dip, at.t) * (float)space->metres_per_unit;
    road->grip = nearest->grip;
    road->speed = nearest->speed;
    road->jump_speed = to_units(track, nearest->least_speed);
}

kwit_status kwit_track_get_road(const kwit_track *track, kwit_location location, kwit_road *road) {
    if (!track || !road) {
        return KWIT_BAD_ARGUMENT;
    }
    /* A game asks on every step, so the usual size is filled in place. */
    kwit_road other_size;
    bool in_place = road->size == sizeof *road;
    kwit_float_mode mode = kwit_float_mode_enter();
    describe_road(track, place_in(track, location), in_place ? road : &other_size);
    kwit_float_mode_leave(mode);
    return in_place ? KWIT_OK : copy_out(road, &other_size, sizeof other_size);
}

void kwit_track_info_init(kwit_track_info *info, uint32_t size) {
    kwit_sized_init(info, size, &(kwit_track_info){0}, sizeof *info);
}

void kwit_ribbon_info_init(kwit_ribbon_info *info, uint32_t size) {
    kwit_sized_init(info, size, &(kwit_ribbon_info){0}, sizeof *info);
}

void kwit_spot_info_init(kwit_spot_info *info, uint32_t size) {
    kwit_sized_init(info, size, &(kwit_spot_info){0}, sizeof *info);
}

void kwit_gate_info_init(kwit_gate_info *info, uint32_t size) {
    kwit_sized_init(info, size, &(kwit_gate_info){0}, sizeof *info);
}

void kwit_road_init(kwit_road *road, uint32_t size) {
    kwit_sized_init(road, size, &(kwit_road){0}, sizeof *road);
}
