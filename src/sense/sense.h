/* From the world to named inputs. A sensor states a fact; what to do about it is the behaviour's business. */
#ifndef KWIT_SENSE_SENSE_H
#define KWIT_SENSE_SENSE_H

#include "drive/driver.h"
#include "perceive/targets.h"
#include "utility/run/blackboard.h"

/* s: what a time reads when the event is not coming. */
#define KWIT_NEVER 99.0f

/* Work that several sensors share: the first to need it does it. */
typedef struct kwit_notes {
    bool knows_target, knows_own;
    float target_reach;   /* m that a forecast has the target ahead of where we are now */
    float own_reaches[3]; /* and us, if we take the right, the line or the left */
    bool looked_ahead;
    kwit_foresight *foresight;
} kwit_notes;

/* What a sensor may look at. `target` is set for the inputs of a family. */
typedef struct kwit_senses {
    const kwit_view *view;
    const kwit_body *self;
    const kwit_driver *driver;
    const kwit_sightings *sightings;
    const kwit_target *target;
    float distance; /* m along the route */
    kwit_notes *notes;
    float pace; /* kwit_road_speed */
} kwit_senses;

typedef struct kwit_sensor {
    kwit_input_row about;
    float (*read)(const kwit_senses *s);
} kwit_sensor;

typedef struct kwit_target_list {
    kwit_list_row about;
    kwit_lister *fill;
} kwit_target_list;

const kwit_vocabulary *kwit_racing_vocabulary(void);

/* The behaviour's `settings` for this racer. */
kwit_temper kwit_sense_temper(kwit_blackboard blackboard);
/* Fills the built-in inputs and lists that the behaviour reads, and no others. */
void kwit_sense(const kwit_view *view, kwit_driver *driver, const kwit_sightings *sightings,
                kwit_blackboard blackboard);
/* Finds a target in one of the behaviour's lists; false if it has left it, or the list is the game's own. */
bool kwit_sense_target(const kwit_view *view, const kwit_sightings *sightings, int32_t list, uint32_t id,
                       kwit_target *target);

#endif
