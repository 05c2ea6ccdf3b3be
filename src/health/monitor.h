/* Watches a racer for the health report: a glance on every tick, and a sample at each of its decisions. */
#ifndef KWIT_HEALTH_MONITOR_H
#define KWIT_HEALTH_MONITOR_H

#include "health/sample.h"

#define KWIT_FELT_REVERSAL 0.05f /* of full lock; a smaller move of the stick does not show */

/* Copes with a tick that does not follow the last, as after a restore or a spell on rails. Returns whether to
 * watch it. */
bool kwit_monitor_rejoin(kwit_monitor *monitor, uint32_t tick, float dt);

/* Returns whether the tick was watched. A monitor starts all zero. */
static inline bool kwit_monitor_tick(kwit_monitor *monitor, const kwit_world *world, int32_t slot,
                                     float wheel, float dt) {
    uint32_t tick = (uint32_t)world->state->tick;
    if (tick != monitor->tick + 1 && !kwit_monitor_rejoin(monitor, tick, dt)) {
        return false;
    }
    uint32_t condition = world->bodies[slot].pose.condition;
    monitor->tick = tick;
    monitor->conditions |= condition;
    monitor->seconds += dt;
    if (kwit_swings_back(&monitor->stick, wheel, KWIT_FELT_REVERSAL) && monitor->reversals < INT16_MAX) {
        monitor->reversals++;
    }
    if (condition & KWIT_TOUCHING) {
        kwit_watch_contact(&monitor->walls, world, slot, dt);
    }
    return true;
}

/* Last of all in a watched tick, since the pedals that it gives act in the next. */
static inline void kwit_monitor_pedals(kwit_monitor *monitor, float throttle, float brake, float dt) {
    monitor->pedal_seconds += (throttle - brake) * dt;
}

/* After a watched tick in which the racer decided, which includes every tick in which it was warped. */
void kwit_monitor_sample(kwit_monitor *monitor, const kwit_world *world, int32_t slot, const kwit_line *line,
                         const kwit_demand *demand);

#endif
