/* Manoeuvres: what an action's `do` can ask for. Each knows how, never whether. They write the driver's
 * intent, channel by channel, so a later channel's overrules an earlier one's where both speak. */
#ifndef KWIT_DRIVE_MANOEUVRES_MANOEUVRES_H
#define KWIT_DRIVE_MANOEUVRES_MANOEUVRES_H

#include "drive/driver.h"
#include "perceive/targets.h"
#include "utility/run/blackboard.h"

typedef struct kwit_call {
    kwit_view *view;
    kwit_driver *driver;
    const kwit_intent *previous;
    kwit_blackboard blackboard;
    const kwit_command *command;
    uint32_t target_id;
    const kwit_target *target; /* NULL if the action has none, or it has left its list */
    bool starting;
} kwit_call;

typedef struct kwit_manoeuvre {
    kwit_manoeuvre_row about;
    kwit_outcome (*run)(const kwit_call *call);
} kwit_manoeuvre;

enum {
    KWIT_MANOEUVRE_COUNT = 13
};

extern const kwit_manoeuvre kwit_manoeuvres[KWIT_MANOEUVRE_COUNT];

#endif
