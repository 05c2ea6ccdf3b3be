/* A designer's pins: places that the racing line must pass, alone or joined into a stretch. */
#include "base/loader.h"
#include "line/route.h"

/* Road widths beyond an edge and its run-off at which a pin is taken for a mistake. */
static const float ASTRAY = 0.25f;
/* Samples of a joined stretch for each station that it passes. */
static const float SAMPLES_A_STATION = 2.0f;

static bool is_astray(const kwit_track *track, kwit_place place) {
    const kwit_strip *strip = &track->ribbons[place.ribbon].strip;
    const kwit_station *station = &strip->stations[kwit_strip_cursor(strip, place.distance).index];
    int32_t side = place.offset > 0.0f ? KWIT_LEFT : KWIT_RIGHT;
    float beyond_end = fabsf(place.distance - kwit_clampf(place.distance, 0.0f, strip->length));
    return !(fabsf(place.offset) <= station->width[side] + station->run_off[side] + ASTRAY * track->width &&
             beyond_end <= track->width);
}

void kwit_pin_init(kwit_pin *pin, uint32_t size) {
    static const kwit_pin defaults = {0};
    kwit_sized_init(pin, size, &defaults, sizeof defaults);
}

kwit_status kwit_place_pins(const kwit_track *track, const kwit_pin *pins, int32_t count,
                            kwit_placed_pin *placed, kwit_error *error) {
    for (int32_t i = 0; i < count; i++) {
        kwit_pin pin = kwit_pin_default();
        /* The caller's array is of the structs of its own release. */
        if (!kwit_sized_read(&pin, sizeof pin, (const char *)pins + (size_t)i * pins->size)) {
            return kwit_error_set(error, KWIT_BAD_ARGUMENT,
                                  "pin %d has no size; start from kwit_pin_default()", (int)i + 1);
        }
        kwit_v3 position = kwit_point_in(&track->space, pin.position);
        float radius = (float)(pin.radius * track->space.metres_per_unit);
        if (!isfinite(v3_dot(position, position)) || !isfinite(radius) || radius < 0.0f) {
            return kwit_error_set(error, KWIT_BAD_ARGUMENT,
                                  "pin %d is not finite or has a negative radius; mend it", (int)i + 1);
        }
        /* Continuity keeps a supplied line on its own level at a crossing. */
        bool follows = i > 0 && placed[i - 1].joined;
        kwit_place place =
            follows ? kwit_track_follow(track, position, placed[i - 1].place) : (kwit_place){0};
        if (!follows || is_astray(track, place)) {
            place = kwit_track_find(track, position, v3(0.0f, 0.0f, 0.0f));
        }
        if (is_astray(track, place)) {
            return kwit_error_set(
                error, KWIT_BAD_ARGUMENT,
                "pin %d is off the road; move it onto the track, in the track's axes and units", (int)i + 1);
        }
        placed[i] = (kwit_placed_pin){position, place, radius, pin.joined};
    }
    return KWIT_OK;
}

static void pin_station(const kwit_strip *strip, kwit_room *rooms, int32_t index, float offset,
                        float radius) {
    const kwit_station *station = &strip->stations[index];
    offset = kwit_clampf(offset, -station->width[KWIT_RIGHT] - station->run_off[KWIT_RIGHT],
                         station->width[KWIT_LEFT] + station->run_off[KWIT_LEFT]);
    kwit_room_pin(&rooms[index], offset, radius);
    if (strip->closed && (index == 0 || index == strip->count)) {
        rooms[strip->count - index] = rooms[index];
    }
}

static const kwit_placed_pin *pin_at(const kwit_recipe *recipe, int32_t index) {
    return &recipe->pins[(index + recipe->pin_count) % recipe->pin_count];
}

/* The direction of a joined stretch at a pin: that of the circle through it and its neighbours, or the
 * road's at an end. */
static kwit_v3 direction_at(const kwit_track *track, const kwit_recipe *recipe, int32_t index) {
    const kwit_placed_pin *pin = pin_at(recipe, index);
    const kwit_strip *strip = &track->ribbons[pin->place.ribbon].strip;
    kwit_v3 road = strip->stations[kwit_strip_cursor(strip, pin->place.distance).index].forward;
    bool wraps = index % recipe->pin_count == 0 || index % recipe->pin_count == recipe->pin_count - 1;
    if (!pin->joined || !pin_at(recipe, index - 1)->joined || (wraps && !track->ribbons[0].strip.closed)) {
        return road;
    }
    kwit_v3 in = v3_sub(pin->position, pin_at(recipe, index - 1)->position);
    kwit_v3 out = v3_sub(pin_at(recipe, index + 1)->position, pin->position);
    return v3_unit(v3_move(v3_scale(in, v3_dot(out, out)), out, v3_dot(in, in)), road);
}

/* Pins every station under the cubic from one pin to the next. `distance` is the first one's, on the route.
 */
static void join(const kwit_track *track, const kwit_recipe *recipe, int32_t index, const kwit_strip *strip,
                 float distance, kwit_room *rooms) {
    const kwit_placed_pin *from = pin_at(recipe, index);
    const kwit_placed_pin *to = pin_at(recipe, index + 1);
    kwit_v3 chord = v3_sub(to->position, from->position);
    float length = v3_length(chord);
    kwit_v3 leaving = v3_sub(v3_scale(direction_at(track, recipe, index), length), chord);
    kwit_v3 arriving = v3_sub(v3_scale(direction_at(track, recipe, index + 1), length), chord);
    int32_t samples = 1 + (int32_t)(SAMPLES_A_STATION * length * strip->per_metre);
    kwit_place last = kwit_strip_project(strip, from->position, distance);
    for (int32_t k = 1; k <= samples; k++) {
        float t = (float)k / (float)samples;
        kwit_v3 bow = v3_move(v3_scale(leaving, 1.0f - t), arriving, -t);
        kwit_v3 point = v3_move(v3_move(from->position, chord, t), bow, t * (1.0f - t));
        kwit_place place = kwit_strip_project(strip, point, last.distance);
        float start = last.distance * strip->per_metre;
        float end = place.distance * strip->per_metre;
        if (strip->closed) {
            end -= (float)strip->count * floorf((end - start) / (float)strip->count + 0.5f);
        }
        for (int32_t i = kwit_maxi((int32_t)ceilf(start), 0);
             (float)i <= end && (strip->closed || i <= strip->count); i++) {
            pin_station(strip, rooms, strip->closed ? i % strip->count : i,
                        kwit_lerpf(last.offset, place.offset, kwit_rampf((float)i, start, end)),
                        kwit_lerpf(from->radius, to->radius, t));
        }
        last = place;
    }
}

void kwit_apply_pins(const kwit_track *track, const kwit_recipe *recipe, int32_t ribbon, kwit_room *rooms) {
    const kwit_strip *strip = &track->ribbons[ribbon].route;
    for (int32_t i = 0; i < recipe->pin_count; i++) {
        const kwit_placed_pin *pin = &recipe->pins[i];
        float distance;
        if (pin->place.ribbon != ribbon || !kwit_route_distance(track, ribbon, pin->place, &distance)) {
            continue;
        }
        bool has_next = i + 1 < recipe->pin_count || (strip->closed && i > 0);
        if (pin->joined && has_next && pin_at(recipe, i + 1)->place.ribbon == ribbon) {
            join(track, recipe, i, strip, distance, rooms);
            continue;
        }
        kwit_place place = kwit_strip_project(strip, pin->position, distance);
        kwit_cursor at = kwit_strip_cursor(strip, place.distance);
        pin_station(strip, rooms, at.index + (at.t > 0.5f), place.offset, pin->radius);
    }
}
