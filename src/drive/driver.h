/* A driver: the stages from Perception to Controls, and what each keeps from one tick to the next.
 *
 *     perceive ──► sense, score, select ──► manoeuvres ──► avoid ──► control
 *     Perception   the behaviour            Intent         Path      Controls
 *
 * Each value has one writer and is handed on as const. The stages do not call each other; this file joins
 * them. While a recovery is escaping, it gives control a crawl in place of the path. */
#ifndef KWIT_DRIVE_DRIVER_H
#define KWIT_DRIVE_DRIVER_H

#include "drive/avoid/avoid.h"
#include "drive/control/control.h"
#include "drive/manoeuvres/manoeuvres.h"
#include "drive/recover/recover.h"

typedef struct kwit_driver {
    kwit_settings settings; /* as the latest decision scored them */
    float skill;            /* the director's factor on pace */
    kwit_perception perception;
    kwit_intent intent;
    kwit_path path;
    kwit_driver_controls controls;
    kwit_controller controller;
    kwit_recovery recovery;
    kwit_lane_costs lane_costs; /* of the latest decision, for dumps and debug drawing */
} kwit_driver;

/* For a racer that the AI takes over, wherever it is. */
void kwit_driver_reset(kwit_driver *driver);

/* Forgets how the last vehicle answered the controls. */
void kwit_driver_change_vehicle(kwit_driver *driver);

/* The steps of a tick, in order. `view` must be of this driver. */

/* Runs for players too, so that their warps have a place to go. The rest of perceiving follows it. */
void kwit_driver_watch(kwit_view *view, kwit_driver *driver, float dt);
/* Once a decision has been made: runs the winners' manoeuvres, and chooses the lane. `hazards` are those that
 * were gathered for the decision. */
void kwit_driver_act(kwit_view *view, kwit_driver *driver, kwit_seen_hazards *hazards,
                     kwit_blackboard blackboard, const kwit_pending_orders *orders);
void kwit_driver_steer(const kwit_view *view, kwit_driver *driver, float dt);

/* On rails a driver sleeps: it neither senses, decides nor steers. */
void kwit_driver_sleep(kwit_driver *driver);
/* Keeps a sleeping driver fit to wake: its timers, and the place that a warp would use. */
void kwit_driver_doze(const kwit_view *view, kwit_driver *driver, kwit_motion motion, float dt);
/* Its steering starts from `lane`. */
void kwit_driver_wake(kwit_driver *driver, float lane);

/* The kwit_reflex bits of the latest tick. */
uint32_t kwit_driver_reflexes(const kwit_driver *driver);

/* The share of the road's speed at which it means to lap; 0 unless it is racing on that line's lanes. */
static inline float kwit_driver_pace(const kwit_driver *driver) {
    const kwit_intent *intent = &driver->intent;
    bool races = intent->drives && !intent->recovers && intent->most_speed == INFINITY &&
                 intent->base == KWIT_LANE_RACING;
    return races ? intent->pace * driver->skill : 0.0f;
}

static inline bool kwit_driver_is_searching(const kwit_driver *driver) {
    return driver->intent.recovers && driver->recovery.stage == KWIT_RECOVERY_SEARCHES;
}

#endif
