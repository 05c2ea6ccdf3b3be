/* The places where a racer has just got stuck, which its recovery and its avoidance keep away from. */
#ifndef KWIT_DRIVE_RECOVER_MARKS_H
#define KWIT_DRIVE_RECOVER_MARKS_H

#include "perceive/view.h"

enum {
    KWIT_MARKS = 3
};

/* A place where something unseen stopped the vehicle. It repels while its strength lasts. */
typedef struct kwit_stuck_mark {
    kwit_place place;
    float strength;
} kwit_stuck_mark;

#define KWIT_MARK_WIDTHS 0.5f /* a mark's radius */

static inline kwit_hazard_state kwit_mark_as_hazard(const kwit_view *view, const kwit_stuck_mark *mark) {
    return (kwit_hazard_state){.kind = KWIT_HAZARD_TRAP,
                               .owner = KWIT_NOBODY,
                               .target = KWIT_NOBODY,
                               .position = kwit_track_point(view->world->track, mark->place),
                               .radius = KWIT_MARK_WIDTHS * view->self->width,
                               .strength = mark->strength,
                               .place = mark->place,
                               .lap_progress = kwit_track_progress(view->world->track, mark->place)};
}

#endif
