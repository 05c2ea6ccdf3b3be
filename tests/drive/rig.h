/* One driver's view, made by hand, for tests of single stages that need no race and no simulator. The driver
 * is the default kart, 50 m along a track. */
#ifndef KWIT_TESTS_DRIVE_RIG_H
#define KWIT_TESTS_DRIVE_RIG_H

#include "drive/manoeuvres/manoeuvres.h"
#include "perceive/view.h"
#include "support/check.h"

#include <string.h>

#define RIG_STRAIGHT "kartwit: 1\nclosed: false\nrun_off: 0\nwidth: 12\npoints: [[0, 0], [600, 0]]\n"
#define RIG_DISTANCE 50.0f

typedef struct rig {
    kwit_track *track;
    kwit_line *line;
    kwit_world world;
    kwit_world_state world_state;
    kwit_body bodies[1 + KWIT_NEIGHBOURS];
    const kwit_vehicle *vehicles[1 + KWIT_NEIGHBOURS];
    kwit_hazard_state hazards[KWIT_SEEN_HAZARDS];
    kwit_seen_hazards seen;
    kwit_settings settings;
    kwit_perception perception;
    kwit_intent intent; /* the middle of the road, with the defaults of `follow` */
    kwit_view view;
} rig;

static inline kwit_body rig_body(const rig *r, uint32_t id, float speed) {
    const kwit_vehicle *kart = &r->line->vehicle;
    return (kwit_body){.id = id,
                       .present = true,
                       .length = kart->length,
                       .width = kart->width,
                       .top_speed = kart->top_speed,
                       .speed = speed,
                       .pose = {.speed_factor = 1.0f}};
}

static inline void rig_open(rig *r, const char *track, float speed) {
    kwit_error error;
    memset(r, 0, sizeof *r);
    r->track = kwit_track_parse("track.yaml", track, strlen(track), NULL, &error);
    assert_non_null(r->track);
    r->line = kwit_line_create(r->track, NULL, NULL, &error);
    assert_non_null(r->line);
    r->world = (kwit_world){
        .track = r->track, .state = &r->world_state, .bodies = r->bodies, .vehicles = r->vehicles};
    r->bodies[0] = rig_body(r, 0, speed);
    r->settings = kwit_settings_initial();
    r->perception.motion = (kwit_motion){.distance = RIG_DISTANCE, .along = speed, .nose_along = 1.0f};
    r->perception.blocked_gap = INFINITY;
    r->intent = kwit_intent_idle();
    r->intent.drives = true;
    r->intent.base = KWIT_LANE_CENTRE;
    r->intent.go_round = 0.5f;
    r->intent.concede = 0.3f;
    r->view = kwit_view_make(&r->world, 0, r->line, (kwit_learnt){0}, &r->settings, &r->perception);
    r->view.hazards = &r->seen;
}

static inline void rig_close(rig *r) {
    kwit_line_destroy(r->line);
    kwit_track_destroy(r->track);
}

/* Another kart, `gap` metres ahead and `offset` to the left of the centre. Returns its id. */
static inline uint32_t rig_rival(rig *r, float gap, float offset, float speed) {
    int32_t slot = ++r->perception.neighbour_count;
    r->vehicles[slot] = &r->line->vehicle;
    r->bodies[slot] = rig_body(r, (uint32_t)slot, speed);
    r->perception.neighbours[slot - 1] = (kwit_neighbour){.slot = slot,
                                                          .id = (uint32_t)slot,
                                                          .gap = gap,
                                                          .offset = offset,
                                                          .along = speed,
                                                          .reach_along = r->bodies[0].length,
                                                          .reach_across = r->bodies[0].width,
                                                          .form = 1.0f,
                                                          .same_road = true,
                                                          .close = true};
    return (uint32_t)slot;
}

static inline void rig_hazard(rig *r, kwit_hazard_kind kind, float gap, float offset, float radius) {
    kwit_hazard_state *hazard = &r->hazards[r->seen.count];
    *hazard = (kwit_hazard_state){.kind = kind, .target = KWIT_NOBODY, .radius = radius, .strength = 1.0f};
    r->seen.list[r->seen.count++] = (kwit_seen_hazard){.hazard = hazard, .gap = gap, .offset = offset};
}

#endif
