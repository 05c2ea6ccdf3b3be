/* The lanes that one vehicle drives on one track: a minimum-time racing line, and centre, left and right
 * lanes to blend it with, each with its speeds, on every route.
 *
 * A race makes and shares these by itself. Make one to set a margin, pin the line or draw it, or to do the
 * work on a loading thread. A line never changes, so any number of racers and threads may use it. */
#ifndef KARTWIT_LINE_H
#define KARTWIT_LINE_H

#include <kartwit/track.h>
#include <kartwit/vehicle.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kwit_line kwit_line;
typedef struct kwit_style kwit_style; /* see style.h */

typedef enum kwit_lane {
    KWIT_LANE_RACING = 0,
    KWIT_LANE_CENTRE = 1,
    KWIT_LANE_LEFT = 2, /* the inside of a left turn, and the outside of a right turn */
    KWIT_LANE_RIGHT = 3,
} kwit_lane;

/* A place that the racing line must pass. */
typedef struct kwit_pin {
    uint32_t size;
    float radius;       /* units by which it may miss, to either side */
    kwit_vec3 position; /* units */
    bool joined;        /* the line also follows a smooth curve from this pin to the next */
} kwit_pin;

KWIT_API void kwit_pin_init(kwit_pin *pin, uint32_t size);
static inline kwit_pin kwit_pin_default(void) {
    kwit_pin pin;
    kwit_pin_init(&pin, sizeof pin);
    return pin;
}

typedef struct kwit_line_desc {
    uint32_t size;
    /* Units from the line to every edge. Negative, the default, for a margin fit to drive with: half the
     * vehicle's width and a reserve, which is larger at a wall and larger again at a drop. */
    float margin;
    const kwit_vehicle *vehicle; /* copied; NULL for the default kart */
    const kwit_style *style;     /* whose placing and speeds to take; NULL for the fastest; not kept */
    const kwit_pin *pins;        /* in driving order; join them all to supply a whole line; not kept */
    int32_t pin_count;
} kwit_line_desc;

KWIT_API void kwit_line_desc_init(kwit_line_desc *desc, uint32_t size);
static inline kwit_line_desc kwit_line_desc_default(void) {
    kwit_line_desc desc;
    kwit_line_desc_init(&desc, sizeof desc);
    return desc;
}

/* The track must outlive the line, which uses its axes and units. `desc` may be NULL. */
KWIT_API kwit_line *kwit_line_create(const kwit_track *track, const kwit_line_desc *desc,
                                     const kwit_host *host, kwit_error *error);
KWIT_API void kwit_line_destroy(kwit_line *line);

/* Seconds for a flying lap of the main road, or for a stage from rest; 0 for a bad argument. */
KWIT_API float kwit_line_lap_time(const kwit_line *line, kwit_lane lane);

typedef struct kwit_line_sample {
    uint32_t size;
    float offset;       /* units to the left of the road's centre line */
    kwit_vec3 position; /* units */
    kwit_vec3 forward;  /* of length 1 */
    float curvature;    /* 1/units, in the road's plane, positive to the left */
    float speed;        /* units/s on a flying lap */
    float time;         /* s since the start line, or since the fork on a branch */
} kwit_line_sample;

KWIT_API void kwit_line_sample_init(kwit_line_sample *sample, uint32_t size);
static inline kwit_line_sample kwit_line_sample_default(void) {
    kwit_line_sample sample;
    kwit_line_sample_init(&sample, sizeof sample);
    return sample;
}

/* A lane at `distance` units along a ribbon's centre line; ribbon 0 is the main road. */
KWIT_API kwit_status kwit_line_get_sample(const kwit_line *line, kwit_lane lane, int32_t ribbon,
                                          double distance, kwit_line_sample *sample);

#ifdef __cplusplus
}
#endif

#endif
