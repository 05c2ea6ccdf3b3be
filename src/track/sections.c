/* Applies a ribbon's sections to its stations. Where several set one property, the last in the file wins. */
#include "track/build.h"

#include <string.h>

typedef enum property {
    GRIP,
    SPEED,
    LEFT_RUN_OFF,
    RIGHT_RUN_OFF,
    LEFT_EDGE,
    RIGHT_EDGE,
    HOLDS,
    JUMP_SPEED,
    PROPERTIES,
} property;

/* Negative if the section does not set it. */
static float value_of(const kwit_source_section *section, property which) {
    const float values[PROPERTIES] = {section->grip,
                                      section->speed,
                                      section->run_off[KWIT_LEFT],
                                      section->run_off[KWIT_RIGHT],
                                      (float)section->edge[KWIT_LEFT],
                                      (float)section->edge[KWIT_RIGHT],
                                      (float)section->holds,
                                      section->jump_speed};
    return values[which];
}

static void set(kwit_station *station, property which, float value) {
    switch (which) {
    case GRIP:
        station->grip = value;
        break;
    case SPEED:
        station->speed = value;
        break;
    case LEFT_RUN_OFF:
    case RIGHT_RUN_OFF:
        station->run_off[which == LEFT_RUN_OFF ? KWIT_LEFT : KWIT_RIGHT] = value;
        break;
    case LEFT_EDGE:
    case RIGHT_EDGE:
        station->edge[which == LEFT_EDGE ? KWIT_LEFT : KWIT_RIGHT] = (uint8_t)value;
        break;
    case HOLDS:
        station->flags |= value > 0 ? KWIT_STATION_HOLDS : 0;
        break;
    default:
        station->least_speed = value;
        station->flags |= value > 0 ? KWIT_STATION_GAP : 0;
    }
}

/* Sets each station at most once, so that sections which overlap cost no more than those that do not. */
typedef struct painter {
    kwit_draft *draft;
    property which;
    int32_t *skips; /* by station: 0 until it is set, and then how far on to look for one that is not */
} painter;

static int32_t next_unset(const painter *p, int32_t index) {
    while (p->skips[index] > 0) {
        p->skips[index] += p->skips[index + p->skips[index]]; /* path halving, as in union-find */
        index += p->skips[index];
    }
    return index;
}

static void paint_run(const painter *p, int32_t first, int32_t last, float value) {
    KWIT_ASSERT(first >= 0 && last <= p->draft->strip.count);
    for (int32_t i = next_unset(p, first); i <= last; i = next_unset(p, i)) {
        set(&p->draft->stations[i], p->which, value);
        p->skips[i] = 1;
    }
}

/* The stations within a stretch, or the nearest if it falls between two. */
static void paint(const painter *p, kwit_stretch stretch, float value) {
    const kwit_strip *strip = &p->draft->strip;
    const float slack = 0.01f; /* stations; rounding must not lose one that lies on an end */
    float from = kwit_draft_distance(p->draft, stretch.from) * strip->per_metre;
    float to = kwit_draft_distance(p->draft, stretch.to) * strip->per_metre;
    to += stretch.to < stretch.from ? (float)strip->count : 0.0f;
    int32_t first = (int32_t)ceilf(from - slack);
    int32_t last = (int32_t)floorf(to + slack);
    if (last < first) {
        first = last = (int32_t)(0.5f * (from + to) + 0.5f);
    }
    int32_t length = last - first;
    int32_t end = strip->count - strip->closed; /* a loop's last station is its first */
    first = kwit_index_around(first, strip->count, strip->closed);
    paint_run(p, first, kwit_mini(first + length, end), value);
    if (strip->closed) {
        paint_run(p, 0, kwit_mini(first + length - strip->count, end), value);
    }
}

bool kwit_apply_sections(kwit_builder *builder, int32_t ribbon, kwit_draft *draft) {
    const kwit_strip *strip = &draft->strip;
    size_t room = (size_t)strip->count + 2;
    painter p = {.draft = draft, .skips = kwit_build_scratch(builder, room, sizeof *p.skips)};
    if (!p.skips) {
        return false;
    }
    for (p.which = GRIP; p.which < PROPERTIES; p.which++) {
        memset(p.skips, 0, room * sizeof *p.skips);
        for (int32_t i = builder->source->section_count - 1; i >= 0; i--) {
            const kwit_source_section *section = &builder->source->sections[i];
            if (section->stretch.ribbon == ribbon && value_of(section, p.which) >= 0) {
                paint(&p, section->stretch, value_of(section, p.which));
            }
        }
    }
    /* A jump's speed is needed at its lip, the last station with a road. */
    for (int32_t i = 0; i < strip->count; i++) {
        const kwit_station *next = &draft->stations[kwit_index_around(i + 1, strip->count, strip->closed)];
        if (next->flags & KWIT_STATION_GAP) {
            draft->stations[i].least_speed = kwit_maxf(draft->stations[i].least_speed, next->least_speed);
        }
    }
    if (strip->closed) {
        draft->stations[strip->count] = draft->stations[0];
        draft->stations[strip->count].distance = strip->length;
        draft->stations[strip->count].progress = strip->length;
    }
    return true;
}
