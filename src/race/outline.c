#include "race/outline.h"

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

void kwit_write_position(const kwit_pen *pen, const kwit_track *track, kwit_v3 position) {
    kwit_vec3 at = kwit_dump_point(track, position);
    pen_fine(pen, "x", at.x);
    pen_fine(pen, "y", at.y);
    pen_fine(pen, "z", at.z);
}

static void write_point(const kwit_pen *pen, const kwit_track *track, kwit_v3 point) {
    kwit_vec3 at = kwit_dump_point(track, point);
    pen_fine(pen, NULL, at.x);
    pen_fine(pen, NULL, at.y);
    pen_fine(pen, NULL, at.z);
}

/* Along a lane or, without one, an edge. */
static void write_path(const kwit_pen *pen, const char *key, const kwit_track *track, const kwit_strip *strip,
                       const kwit_lane_point *lane, int side) {
    pen_array(pen, key);
    for (int32_t i = 0;; i = kwit_next_vertex(strip, lane, i)) {
        const kwit_station *station = &strip->stations[i];
        write_point(
            pen, track,
            kwit_station_point(station, lane ? lane[i].offset : kwit_side_sign(side) * station->width[side]));
        if (i == strip->count)
            break;
    }
    pen_array_end(pen);
}

static void write_gate(const kwit_pen *pen, const kwit_track *track, const kwit_gate *gate) {
    const kwit_strip *strip = &track->ribbons[gate->ribbon].strip;
    pen_object(pen, NULL);
    pen_text(pen, "name", gate->name ? gate->name : "");
    pen_array(pen, "across");
    for (int side = KWIT_LEFT; side <= KWIT_RIGHT; side++) {
        float width = kwit_strip_width(strip, kwit_strip_cursor(strip, gate->from), side);
        write_point(pen, track, kwit_strip_point(strip, gate->from, kwit_side_sign(side) * width));
    }
    pen_array_end(pen);
    pen_object_end(pen);
}

static void write_track(const kwit_pen *pen, const kwit_track *track) {
    pen_object(pen, "track");
    pen_text(pen, "name", track->name ? track->name : "");
    pen_fine(pen, "length", track->ribbons[0].strip.length);
    pen_array(pen, "ribbons");
    for (const kwit_ribbon *ribbon = track->ribbons; ribbon < track->ribbons + track->ribbon_count;
         ribbon++) {
        pen_object(pen, NULL);
        pen_text(pen, "name", ribbon->name ? ribbon->name : "");
        pen_flag(pen, "closed", ribbon->strip.closed);
        write_path(pen, "left", track, &ribbon->strip, NULL, KWIT_LEFT);
        write_path(pen, "right", track, &ribbon->strip, NULL, KWIT_RIGHT);
        pen_object_end(pen);
    }
    pen_array_end(pen);
    pen_array(pen, "gates");
    for (int32_t i = 0; i < track->gate_count; i++)
        write_gate(pen, track, &track->gates[i]);
    pen_array_end(pen);
    pen_array(pen, "spots");
    for (int32_t i = 0; i < track->spot_count; i++) {
        pen_object(pen, NULL);
        pen_text(pen, "tag", track->spots[i].tag);
        pen_array(pen, "at");
        write_point(pen, track, track->spots[i].position);
        pen_array_end(pen);
        pen_fine(pen, "radius", track->spots[i].radius);
        pen_object_end(pen);
    }
    pen_array_end(pen);
    pen_object_end(pen);
}

void kwit_describe_race(const kwit_pen *pen, const void *context) {
    const kwit_race *race = context;
    pen_whole(pen, "laps", kwit_main_strip(&race->world)->closed ? race->world.laps : 1);
    pen_array(pen, "terms");
    for (int32_t i = 0; i < KWIT_TERM_COUNT; i++)
        pen_text(pen, NULL, kwit_field_term_names[i]);
    pen_array_end(pen);
    write_track(pen, race->world.track);
}

void kwit_describe_line(const kwit_pen *pen, const void *context) {
    const kwit_line *line = context;
    write_path(pen, "points", line->track, &line->track->ribbons[0].route,
               line->routes[0].lanes[KWIT_LANE_RACING], 0);
}
