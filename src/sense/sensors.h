/* What a sensor may look at, and the sensors themselves. inputs.inc says what each means. */
#ifndef KWIT_SENSE_SENSORS_H
#define KWIT_SENSE_SENSORS_H

#include "perceive/targets.h"

/* What a time, or a distance in lengths, reads when the event is not coming. */
#define KWIT_NEVER 99.0f

/* Forecasts that several sensors share: the first to need one makes it. */
typedef struct kwit_forecasts {
    bool has_target, has_own;
    float target_reach;   /* m that the target will be ahead of where we are now */
    float own_reaches[3]; /* and we, if we take the right, the line or the left */
} kwit_forecasts;

typedef struct kwit_senses {
    const kwit_view *view;
    const kwit_body *self;
    const kwit_feedback *last;
    const kwit_target *target; /* for the inputs of a family */
    float distance;            /* m along the route */
    float speed;               /* kwit_road_speed */
    kwit_forecasts *forecasts;
} kwit_senses;

typedef float kwit_sensor(const kwit_senses *s);

#define NUMBER(sensor, ...) kwit_sensor kwit_sense_##sensor;
#define FLAG NUMBER
#define CATEGORY NUMBER
#define SINCE(...)
#define WITH(...)
#include "sense/inputs.inc"
#undef SINCE
#undef WITH
#undef NUMBER
#undef FLAG
#undef CATEGORY

#endif
