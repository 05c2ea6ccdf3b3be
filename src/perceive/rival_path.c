#include "perceive/rival_path.h"

#include "vehicle/limits.h"

#define DRIFT_SECONDS 0.5f  /* for which a rival's own sideways motion is taken to go on */
#define TELLING_WIDTHS 2.0f /* between two lanes, from which an offset tells which of them a rival is on */

/* Where a lane crosses the road at a cursor, and its direction there. */
typedef struct crossing {
    float offset, aside;
} crossing;

static crossing crossing_of(const kwit_view *view, kwit_lane lane, kwit_cursor at) {
    const kwit_lane_point *point = &view->route_line->lanes[lane][at.index];
    return (crossing){kwit_lerpf(point->offset, point[1].offset, at.t),
                      kwit_lerpf(point->aside, point[1].aside, at.t)};
}

kwit_rival_path kwit_watch_rival(const kwit_view *view, const kwit_neighbour *rival) {
    kwit_cursor now = kwit_strip_cursor(view->strip, view->perception->motion.distance + rival->gap);
    kwit_lane base = kwit_body_of(view, rival)->keeps_to_centre ? KWIT_LANE_CENTRE : KWIT_LANE_RACING;
    crossing line = crossing_of(view, base, now);
    float off_line = rival->offset - line.offset;
    crossing side = crossing_of(view, off_line > 0.0f ? KWIT_LANE_LEFT : KWIT_LANE_RIGHT, now);
    /* Where the lanes meet, as at an apex, an offset says little, and the line is the best guess. */
    float spread = kwit_maxf(fabsf(side.offset - line.offset), TELLING_WIDTHS * view->vehicle->width);
    float share = kwit_minf(fabsf(off_line) / spread, 1.0f);
    return (kwit_rival_path){
        .base = base,
        .lane = copysignf(share, off_line),
        .stray = rival->offset - kwit_lerpf(line.offset, side.offset, share),
        .drift = rival->across - rival->along * kwit_lerpf(line.aside, side.aside, share),
        /* One that slides cannot stop its sideways motion any sooner than its side force builds. */
        .drift_seconds = DRIFT_SECONDS + kwit_slip_lag_at(kwit_vehicle_of(view, rival), rival->along),
        .offset = rival->offset,
    };
}

float kwit_rival_offset_in(const kwit_rival_path *path, const kwit_section *section, float seconds) {
    float offset = kwit_section_offset(section, path->lane) + path->stray +
                   path->drift * kwit_minf(seconds, path->drift_seconds);
    /* It will not leave the road on purpose. */
    return kwit_clampf(offset, kwit_minf(section->offsets[0], path->offset),
                       kwit_maxf(section->offsets[KWIT_SECTION_LANES - 1], path->offset));
}

float kwit_predict_offset(const kwit_view *view, const kwit_neighbour *rival, float seconds) {
    kwit_rival_path path = kwit_watch_rival(view, rival);
    float there = view->perception->motion.distance + rival->gap + rival->along * seconds;
    kwit_section section = kwit_section_at(view, path.base, there);
    return kwit_rival_offset_in(&path, &section, seconds);
}

float kwit_rival_lane(const kwit_view *view, const kwit_neighbour *rival) {
    const kwit_body *body = kwit_body_of(view, rival);
    return kwit_shows_its_plan(body) ? body->lane : kwit_watch_rival(view, rival).lane;
}
