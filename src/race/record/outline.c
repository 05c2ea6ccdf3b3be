#include "race/record/outline.h"

#include "race/record/words.h"

#define MOST_TURN (2.0f * KWIT_DEGREE) /* between two vertices */
#define MOST_WIDENING 0.03f            /* share of the road's width */

int32_t kwit_next_vertex(const kwit_strip *strip, const kwit_lane_point *lane, int32_t from) {
    const float *width = strip->stations[from].width;
    float turn = 0.0f;
    for (int32_t i = from + 1; i < strip->count; i++) {
        const kwit_station *station = &strip->stations[i];
        float widening = fabsf(station->width[KWIT_LEFT] - width[KWIT_LEFT]) +
                         fabsf(station->width[KWIT_RIGHT] - width[KWIT_RIGHT]);
        turn += (fabsf(lane ? lane[i].curvature : station->curvature) + fabsf(station->dip)) * strip->spacing;
        /* On a long straight even a slight turn strays far from its chord, so the length counts too. */
        float stray = 0.125f * turn * (float)(i - from) * strip->spacing;
        if (turn > MOST_TURN ||
            kwit_maxf(widening, 4.0f * stray) > MOST_WIDENING * (width[KWIT_LEFT] + width[KWIT_RIGHT]))
            return kwit_maxi(i - 1, from + 1);
    }
    return strip->count;
}

kwit_v3 kwit_lane_position(const kwit_view *view, const kwit_driver *driver, float lane, float distance) {
    kwit_section section = kwit_section_at(view, driver->intent.base, distance);
    return kwit_strip_point(view->strip, distance, kwit_section_offset(&section, lane));
}

void kwit_write_position(const kwit_emitter *emitter, const kwit_track *track, kwit_v3 position) {
    kwit_vec3 at = kwit_dump_point(track, position);
    emit_fine(emitter, "x", at.x);
    emit_fine(emitter, "y", at.y);
    emit_fine(emitter, "z", at.z);
}

static void write_point(const kwit_emitter *emitter, const kwit_track *track, kwit_v3 point) {
    kwit_vec3 at = kwit_dump_point(track, point);
    emit_fine(emitter, NULL, at.x);
    emit_fine(emitter, NULL, at.y);
    emit_fine(emitter, NULL, at.z);
}

/* Along a lane or, without one, an edge. */
static void write_path(const kwit_emitter *emitter, const char *key, const kwit_track *track,
                       const kwit_strip *strip, const kwit_lane_point *lane, int side) {
    emit_array(emitter, key);
    for (int32_t i = 0;; i = kwit_next_vertex(strip, lane, i)) {
        const kwit_station *station = &strip->stations[i];
        write_point(
            emitter, track,
            kwit_station_point(station, lane ? lane[i].offset : kwit_side_sign(side) * station->width[side]));
        if (i == strip->count)
            break;
    }
    emit_array_end(emitter);
}

static void write_gate(const kwit_emitter *emitter, const kwit_track *track, const kwit_gate *gate) {
    const kwit_strip *strip = &track->ribbons[gate->ribbon].strip;
    emit_object(emitter, NULL);
    emit_text(emitter, "name", gate->name ? gate->name : "");
    emit_array(emitter, "across");
    for (int side = KWIT_LEFT; side <= KWIT_RIGHT; side++) {
        float width = kwit_strip_width(strip, kwit_strip_cursor(strip, gate->from), side);
        write_point(emitter, track, kwit_strip_point(strip, gate->from, kwit_side_sign(side) * width));
    }
    emit_array_end(emitter);
    emit_object_end(emitter);
}

static void write_track(const kwit_emitter *emitter, const kwit_track *track) {
    emit_object(emitter, "track");
    emit_text(emitter, "name", track->name ? track->name : "");
    emit_fine(emitter, "length", track->ribbons[0].strip.length);
    emit_array(emitter, "ribbons");
    for (const kwit_ribbon *ribbon = track->ribbons; ribbon < track->ribbons + track->ribbon_count;
         ribbon++) {
        emit_object(emitter, NULL);
        emit_text(emitter, "name", ribbon->name ? ribbon->name : "");
        emit_flag(emitter, "closed", ribbon->strip.closed);
        write_path(emitter, "left", track, &ribbon->strip, NULL, KWIT_LEFT);
        write_path(emitter, "right", track, &ribbon->strip, NULL, KWIT_RIGHT);
        emit_object_end(emitter);
    }
    emit_array_end(emitter);
    emit_array(emitter, "gates");
    for (int32_t i = 0; i < track->gate_count; i++)
        write_gate(emitter, track, &track->gates[i]);
    emit_array_end(emitter);
    emit_array(emitter, "spots");
    for (int32_t i = 0; i < track->spot_count; i++) {
        emit_object(emitter, NULL);
        emit_text(emitter, "tag", track->spots[i].tag);
        emit_array(emitter, "at");
        write_point(emitter, track, track->spots[i].position);
        emit_array_end(emitter);
        emit_fine(emitter, "radius", track->spots[i].radius);
        emit_object_end(emitter);
    }
    emit_array_end(emitter);
    emit_object_end(emitter);
}

static void write_meters(const kwit_emitter *emitter, const kwit_world *world) {
    if (world->meter_count == 0)
        return;
    emit_array(emitter, "meters");
    for (const kwit_meter *meter = world->meters; meter < world->meters + world->meter_count; meter++) {
        emit_object(emitter, NULL);
        emit_text(emitter, "name", meter->name);
        emit_rounded(emitter, "capacity", meter->capacity);
        emit_index(emitter, "button", meter->button);
        emit_object_end(emitter);
    }
    emit_array_end(emitter);
}

void kwit_describe_race(const kwit_emitter *emitter, const void *context) {
    const kwit_race *race = context;
    emit_whole(emitter, "laps", kwit_main_strip(&race->world)->closed ? race->world.laps : 1);
    emit_array(emitter, "terms");
    for (int32_t i = 0; i < KWIT_TERM_COUNT; i++)
        emit_text(emitter, NULL, kwit_cost_term_names[i]);
    emit_array_end(emitter);
    write_meters(emitter, &race->world);
    write_track(emitter, race->world.track);
    kwit_write_track_words(emitter, race->world.track);
}

void kwit_describe_line(const kwit_emitter *emitter, const void *context) {
    const kwit_line *line = context;
    write_path(emitter, "points", line->track, &line->track->ribbons[0].route,
               line->routes[0].lanes[KWIT_LANE_RACING], 0);
}
