#include "drive/driver.h"

#include "base/random.h"
#include "drive/avoid/field.h"
#include "drive/avoid/reflex.h"
#include "drive/control/pedals.h"
#include "drive/control/wheel.h"
#include "drive/manoeuvres/habit.h"
#include "drive/recover/recover.h"
#include "perceive/progress.h"

#define LANE_CHANGE_SECONDS 0.5f /* time constant with which the lane being left stops limiting the speed */
#define WORST_MISJUDGEMENT 0.12f /* share of a corner's speed */

kwit_intent kwit_intent_idle(void) {
    return (kwit_intent){
        .base = KWIT_LANE_RACING,
        .pace = 1.0f,
        .most_speed = INFINITY,
        .care = 1.0f,
        .pass_target = KWIT_NOBODY,
        .use_slot = -1,
        .hold_slot = -1,
    };
}

void kwit_driver_reset(kwit_driver *driver) {
    *driver = (kwit_driver){
        .outlook = {.route = driver->outlook.route, .motion = driver->outlook.motion},
        .headway = driver->headway,
        .intent = kwit_intent_idle(),
        /* The settings are known only once a decision has scored them. */
        .temper = {.reaction = INFINITY},
        .stop_gap = INFINITY,
        .skill = 1.0f,
    };
    driver->headway.stuck_seconds = 0.0f;
    driver->headway.lost_seconds = 0.0f;
}

void kwit_driver_watch(kwit_view *view, kwit_driver *driver, float dt) {
    kwit_view_locate(view, driver->intent.branch);
    kwit_headway_watch(view, driver, dt);
    driver->stop_gap -= driver->outlook.motion.along * dt;
    driver->intent.use_slot = -1;
    if (view->self->moved) {
        driver->intent.warps = false;
        driver->recovery.stage = KWIT_RECOVERY_MERGES;
        driver->pad = (kwit_pad){0};
        driver->lagged_yaw = driver->trim = 0.0f;
        driver->stop_gap = INFINITY;
    }
}

/* One draw for each corner of each lap. Half of the mistakes are too timid and half too bold. */
static float misjudgement(const kwit_view *view, float chance) {
    const kwit_corner *corner =
        chance > 0.0f ? kwit_corner_ahead(view, view->outlook->motion.distance, 0) : NULL;
    if (!corner) {
        return 0.0f;
    }
    uint64_t seed = view->world->seed;
    uint64_t visit = (uint64_t)view->self->laps.done << 32 | (uint64_t)(corner - view->laid->corners);
    if (kwit_draw(seed, view->self->id, KWIT_DRAW_MISTAKE, visit) >= chance) {
        return 0.0f;
    }
    return WORST_MISJUDGEMENT *
           (2.0f * kwit_draw(seed, view->self->id, KWIT_DRAW_MISTAKE_SIZE, visit) - 1.0f);
}

void kwit_driver_plan(kwit_view *view, kwit_driver *driver, kwit_sightings *sightings) {
    for (int i = 0; i < KWIT_MARKS; i++) {
        if (driver->recovery.marks[i].strength > 0.0f) {
            kwit_view_add_sighting(view, &driver->recovery.marks[i], sightings);
        }
    }
    driver->misjudged = misjudgement(view, driver->temper.mistakes);
    kwit_habit_plan(view, driver);
    kwit_field_choose(view, driver, sightings);
}

void kwit_driver_steer(const kwit_view *view, kwit_driver *driver, float dt) {
    driver->account.reflexes &= KWIT_REFLEX_SWERVES;
    driver->waiting = false;
    driver->effort.racing = false;
    if (!driver->intent.drives) {
        driver->pad = (kwit_pad){0};
        return;
    }
    if (driver->intent.recovers && kwit_recover_steer(view, driver, dt)) {
        kwit_pedals_assist(view, driver, 1.0f, dt);
        driver->lagged_yaw = driver->trim = 0.0f;
        return;
    }
    driver->leaving_lane = kwit_lerpf(driver->leaving_lane, driver->lane, dt / (LANE_CHANGE_SECONDS + dt));
    if (fabsf(driver->leaving_lane - driver->lane) < 0.01f) {
        driver->leaving_lane = driver->lane;
    }
    kwit_bounds bounds = kwit_reflex_bounds(view, driver);
    kwit_turn turn = kwit_wheel_steer(view, driver, &bounds, dt);
    bool pressing = kwit_pedals_press(view, driver, &bounds, &turn, dt);
    driver->effort = (kwit_effort){
        .wheel = driver->pad.wheel,
        .throttle = driver->pad.throttle,
        .brake = driver->pad.brake,
        .curvature = turn.granted,
        .wide = turn.wide,
        .slip = turn.slip,
        .racing = !driver->intent.recovers,
        .settled = driver->leaving_lane == driver->lane && driver->misjudged <= 0.0f &&
                   !(driver->account.reflexes & KWIT_REFLEX_GIVES_ROOM),
        .pressing = pressing,
    };
}
