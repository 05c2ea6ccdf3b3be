/* What a choice of lane must keep clear of, or is drawn to: each racer and hazard as it will be when the
 * vehicle draws level with it. */
#ifndef KWIT_DRIVE_AVOID_REPELLERS_H
#define KWIT_DRIVE_AVOID_REPELLERS_H

#include "drive/avoid/avoid.h"

typedef struct kwit_repeller {
    /* For each lane, our offset less its own: at the start and at the end of the time spent beside it. */
    kwit_section beside[2];
    float touch;     /* m between centres at contact */
    float margin;    /* m wanted on top of that */
    float weight;    /* negative attracts */
    float side;      /* the side of it that we must keep to: 1 left, -1 right, or 0 for either */
    uint32_t reflex; /* what a change of lane for it is called; 0 if the action itself asks for that */
    const kwit_neighbour *rival; /* one of these two is set */
    const kwit_seen_hazard *seen;
} kwit_repeller;

typedef struct kwit_repellers {
    int32_t count;
    float least_lane, most_lane; /* that leave the racers beside us a line of their own */
    kwit_repeller list[KWIT_NEIGHBOURS + KWIT_SEEN_HAZARDS + KWIT_MOST_REMEMBERED];
} kwit_repellers;

/* `lane` is the one that the vehicle is on. */
void kwit_repellers_gather(const kwit_view *view, const kwit_intent *intent, float lane,
                           const kwit_seen_hazard *remembered, int32_t remembered_count,
                           kwit_repellers *repellers);

/* The least distance between centres, given our offsets from it at the start and the end. It is negative if
 * we cross its path, or are not on `side` of it. */
static inline float kwit_separation(float side, float first, float last) {
    float left = kwit_minf(first, last);
    float right = -kwit_maxf(first, last);
    if (side == 0.0f) {
        return kwit_maxf(left, right);
    }
    return side > 0.0f ? left : right;
}

/* m that a lane leaves between the two; negative for contact. */
static inline float kwit_room_in_lane(const kwit_repeller *r, float side, float lane) {
    float first = kwit_section_offset(&r->beside[0], lane);
    float last = kwit_section_offset(&r->beside[1], lane);
    return kwit_separation(side, first, last) - r->touch;
}

#endif
