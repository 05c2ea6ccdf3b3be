/* The public face of a line. */
#include "base/loader.h"
#include "base/random.h"
#include "line/route.h"
#include "line/style.h"
#include "vehicle/drift.h"
#include "vehicle/limits.h"

/* Units: no road is this wide where a kart is 0.8 across. */
static const float WIDEST_ROAD = 100.0f;

static const kwit_line_desc DEFAULT_DESC = {.size = sizeof DEFAULT_DESC, .margin = -1.0f};

void kwit_line_desc_init(kwit_line_desc *desc, uint32_t size) {
    kwit_sized_init(desc, size, &DEFAULT_DESC, sizeof DEFAULT_DESC);
}

void kwit_line_sample_init(kwit_line_sample *sample, uint32_t size) {
    static const kwit_line_sample BLANK = {.size = sizeof BLANK};
    kwit_sized_init(sample, size, &BLANK, sizeof BLANK);
}

static kwit_status out_of_memory(kwit_error *error) {
    return kwit_error_set(error, KWIT_OUT_OF_MEMORY, "there is not enough memory for the line; free some");
}

static uint64_t join_figure(uint64_t hash, const kwit_by_speed *figure) {
    size_t bytes = (size_t)figure->count * sizeof(float);
    return kwit_hash_bytes(kwit_hash_bytes(hash, figure->speed, bytes), figure->value, bytes);
}

/* Joins nothing for a vehicle that 1.0.0 could describe. */
static uint64_t join_handling(uint64_t hash, const kwit_vehicle *v) {
    const float numbers[] = {v->input_delay, v->damping, v->thrust, v->throttle_steering};
    bool any = kwit_has_turn_rate(v) || kwit_has_slip_lag(v);
    for (size_t i = 0; i < KWIT_COUNT(numbers); i++) {
        any = any || numbers[i] > 0.0f;
    }
    if (!any) {
        return hash;
    }
    hash = kwit_hash_bytes(hash, numbers, sizeof numbers);
    return join_figure(join_figure(hash, &v->turn_rate), &v->slip_lag);
}

static uint64_t join_drift(uint64_t hash, const kwit_vehicle *v) {
    const float numbers[] = {v->drift_least_turn, v->drift_kick, v->drift_kick_seconds, v->drift_lockout,
                             v->drift_boost_at_once};
    return kwit_drift_is_planned(v) ? kwit_hash_bytes(hash, numbers, sizeof numbers) : hash;
}

/* Snapshots hold this, so a later field joins it only when it is not at its default. */
static uint64_t identity_of(const kwit_line *line, const kwit_recipe *recipe) {
    const kwit_vehicle *v = &line->vehicle;
    const float numbers[] = {v->length,    v->width,   v->top_speed,   v->drag,
                             v->downforce, v->gravity, v->steering_lag};
    uint64_t hash = kwit_hash_bytes(kwit_hash_bytes(0, numbers, sizeof numbers), &v->drift, sizeof v->drift);
    hash = join_figure(join_figure(hash, &v->acceleration), &v->braking);
    hash = join_figure(join_figure(hash, &v->grip), &v->turn_radius);
    hash = join_drift(join_handling(hash, v), v);
    hash = kwit_hash_bytes(hash, &recipe->margin, sizeof recipe->margin);
    hash = kwit_hash_join(hash, line->style);
    for (int32_t i = 0; i < recipe->pin_count; i++) {
        const kwit_placed_pin *pin = &recipe->pins[i];
        float figures[] = {pin->position.x, pin->position.y, pin->position.z, pin->radius,
                           (float)pin->joined};
        hash = kwit_hash_bytes(hash, figures, sizeof figures);
    }
    return hash;
}

/* In whole millimetres, which no processor's sign of a zero can change. */
static uint64_t hash_of(const kwit_line *line) {
    uint64_t hash = line->identity;
    for (int32_t route = 0; route < line->track->ribbon_count; route++) {
        const kwit_route_line *laid = &line->routes[route];
        hash = kwit_hash_join(hash, (uint64_t)laid->corner_count);
        for (int32_t i = 0; i < line->track->ribbons[route].route.count; i++) {
            float offset = kwit_clampf(laid->lanes[KWIT_LANE_RACING][i].offset, -1e6f, 1e6f);
            hash = kwit_hash_join(hash, (uint32_t)(int32_t)(1000.0f * offset));
        }
    }
    return hash;
}

static kwit_status lay_routes(kwit_line *line, const kwit_recipe *recipe, kwit_error *error) {
    kwit_route_line *routes =
        kwit_arena_take(&line->arena, (size_t)line->track->ribbon_count, sizeof *routes);
    line->routes = routes;
    line->style = recipe->style ? recipe->style->hash : 0;
    line->caps = recipe->style ? recipe->style->caps : (kwit_caps){1.0f, 1.0f};
    line->identity = identity_of(line, recipe);
    for (int32_t i = 0; i < line->track->ribbon_count; i++) {
        if (!routes || !kwit_lay_route(line, recipe, i, &routes[i])) {
            return out_of_memory(error);
        }
    }
    line->hash = hash_of(line);
    return KWIT_OK;
}

/* kwit_vehicle_default() cannot know the host's unit. In centimetres or pixels, a vehicle that keeps its
 * tyres would crawl round without a word. A scale model may keep them, so this also asks for a road to match.
 */
static bool has_tyres_in_metres(const kwit_line *line) {
    const kwit_vehicle kart = kwit_vehicle_default(), *own = &line->vehicle;
    float units = (float)line->track->space.units_per_metre;
    return units > 1.0f && line->track->width * units > WIDEST_ROAD &&
           fabsf(own->grip.value[0] * units - kart.grip.value[0]) < 1e-3f &&
           fabsf(own->braking.value[0] * units - kart.braking.value[0]) < 1e-3f;
}

static kwit_status build(kwit_line *line, const kwit_line_desc *desc, kwit_error *error) {
    double metres = line->track->space.metres_per_unit;
    if (!isfinite(desc->margin)) {
        return kwit_error_set(error, KWIT_BAD_ARGUMENT,
                              "the margin is not finite; give a length, or -1 for the default");
    }
    if (desc->pin_count < 0 || desc->pin_count > KWIT_MOST_PINS || (desc->pin_count > 0 && !desc->pins)) {
        return kwit_error_set(error, KWIT_BAD_ARGUMENT, "pin_count is %d; give 0 to %d, and that many pins",
                              (int)desc->pin_count, KWIT_MOST_PINS);
    }
    kwit_status status = kwit_vehicle_in_metres(desc->vehicle, metres, &line->vehicle, error);
    if (status != KWIT_OK) {
        return status;
    }
    if (has_tyres_in_metres(line)) {
        return kwit_error_set(
            error, KWIT_BAD_ARGUMENT,
            "the vehicle still has the default kart's grip and braking, which are in metres; "
            "fill it with kwit_vehicle_estimate or kwit_vehicle_load, which use the host's unit");
    }
    kwit_placed_pin *pins = kwit_allocate(&line->arena.host, (size_t)desc->pin_count, sizeof *pins);
    status =
        pins ? kwit_place_pins(line->track, desc->pins, desc->pin_count, pins, error) : out_of_memory(error);
    if (status == KWIT_OK) {
        kwit_recipe recipe = {desc->margin < 0.0f ? -1.0f : (float)(desc->margin * metres), pins,
                              desc->pin_count, desc->style};
        status = lay_routes(line, &recipe, error);
    }
    kwit_release(&line->arena.host, pins);
    return status;
}

kwit_line *kwit_line_create(const kwit_track *track, const kwit_line_desc *desc, const kwit_host *host,
                            kwit_error *error) {
    kwit_line_desc full = DEFAULT_DESC;
    if (!track || (desc && !kwit_sized_read(&full, sizeof full, desc))) {
        kwit_error_set(error, KWIT_BAD_ARGUMENT, "%s",
                       track ? "the description's size field is not set; start from kwit_line_desc_default()"
                             : "the track is NULL; make one first");
        return NULL;
    }
    if (!kwit_space_suits(&track->space, host, error)) {
        return NULL;
    }
    kwit_host resolved = kwit_host_resolve(host);
    kwit_arena arena = kwit_arena_make(&resolved);
    kwit_line *line = kwit_arena_take(&arena, 1, sizeof *line);
    if (!line) {
        out_of_memory(error);
        return NULL;
    }
    line->arena = arena;
    line->track = track;
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_status status = build(line, &full, error);
    kwit_float_mode_leave(mode);
    if (status != KWIT_OK) {
        kwit_line_destroy(line);
        return NULL;
    }
    return line;
}

void kwit_line_destroy(kwit_line *line) {
    if (line) {
        kwit_arena_free(&line->arena);
    }
}

static bool is_lane(kwit_lane lane) {
    return (uint32_t)lane < KWIT_LANE_COUNT;
}

float kwit_line_lap_time(const kwit_line *line, kwit_lane lane) {
    return line && is_lane(lane) ? line->routes[0].lanes[lane][line->track->ribbons[0].route.count].time
                                 : 0.0f;
}

static kwit_line_sample sample_at(const kwit_line *line, int32_t index, kwit_lane lane, double distance) {
    const kwit_space *space = &line->track->space;
    const kwit_ribbon *ribbon = &line->track->ribbons[index];
    const kwit_strip *strip = &ribbon->route;
    const kwit_lane_point *points = line->routes[index].lanes[lane];
    double metres = distance * space->metres_per_unit;
    metres = ribbon->strip.closed ? fmod(metres, ribbon->strip.length) : metres;
    kwit_place place = {index, kwit_strip_wrap(&ribbon->strip, (float)metres), 0.0f, 0.0f};
    float along = place.distance;
    kwit_route_distance(line->track, index, place, &along);
    kwit_lane_point point = kwit_lane_between(strip, points, along);
    kwit_cursor at = kwit_strip_cursor(strip, along);
    const kwit_station *station = &strip->stations[at.index];
    kwit_v3 forward = v3_move(v3_scale(v3_lerp(station->forward, station[1].forward, at.t), point.along),
                              v3_lerp(station->left, station[1].left, at.t), point.aside);
    float start = index > 0 ? kwit_lane_between(strip, points, ribbon->route_fork).time : 0.0f;
    /* The lane bows out from the chord between two stations. */
    float bow = 0.5f * point.curvature * point.step * point.step * at.t * (1.0f - at.t);
    kwit_v3 chord = v3_lerp(v3_move(station->centre, station->left, points[at.index].offset),
                            v3_move(station[1].centre, station[1].left, points[at.index + 1].offset), at.t);
    return (kwit_line_sample){
        .offset = (float)(point.offset * space->units_per_metre),
        .position = kwit_point_out(space, v3_move(chord, v3_cross(station->up, forward), -bow)),
        .forward = kwit_direction_out(space, v3_unit(forward, station->forward)),
        .curvature = (float)(point.curvature * space->metres_per_unit),
        .speed = (float)(point.speed * space->units_per_metre),
        .time = point.time - start,
    };
}

kwit_status kwit_line_get_sample(const kwit_line *line, kwit_lane lane, int32_t ribbon, double distance,
                                 kwit_line_sample *sample) {
    if (!line || ribbon < 0 || ribbon >= line->track->ribbon_count || !is_lane(lane) || !isfinite(distance)) {
        return KWIT_BAD_ARGUMENT;
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_line_sample full = sample_at(line, ribbon, lane, distance);
    kwit_float_mode_leave(mode);
    return kwit_sized_write(sample, &full, sizeof full) ? KWIT_OK : KWIT_BAD_ARGUMENT;
}
