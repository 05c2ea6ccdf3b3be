#include "drive/driver.h"

#include "base/assert.h"
#include "perceive/hazards.h"
#include "perceive/perceive.h"
#include "perceive/setbacks.h"

void kwit_driver_reset(kwit_driver *driver) {
    *driver = (kwit_driver){
        .settings = kwit_settings_initial(),
        .skill = 1.0f,
        .perception = driver->perception,
        .intent = kwit_intent_idle(),
        .path = kwit_path_on(0.0f),
    };
    kwit_perception_reset(&driver->perception);
}

void kwit_driver_change_vehicle(kwit_driver *driver) {
    driver->controller = (kwit_controller){0};
}

static kwit_feedback feedback_of(const kwit_driver *driver) {
    return (kwit_feedback){
        .base = driver->intent.base,
        .lane = driver->path.lane,
        .wished_lane = driver->intent.lane,
        .pace = driver->intent.pace * driver->skill,
        .skill = driver->skill,
        .branch = driver->intent.branch,
        .pass_target = driver->intent.pass_target,
        .pass_side = driver->intent.pass_side,
        .stop_gap = driver->path.stop_gap,
        .curvature = driver->controller.curvature,
        .throttle = driver->controls.throttle,
        .stick = driver->controller.stick.acting,
        .aim = driver->intent.aim,
        .waiting = driver->intent.waits || driver->path.waiting || driver->recovery.giving_way,
        .escaping = driver->recovery.stage != KWIT_RECOVERY_MERGES,
        .escaped = driver->recovery.escaped,
        .escaped_at = driver->recovery.escaped_at,
    };
}

void kwit_driver_watch(kwit_view *view, kwit_driver *driver, float dt) {
    kwit_feedback last = feedback_of(driver);
    kwit_perceive_self(view, &driver->perception, &last, dt);
    kwit_intent_begin_tick(view, &driver->intent);
    kwit_path_begin_tick(view, &driver->path);
    kwit_recovery_begin_tick(view, &driver->recovery, dt);
    if (view->self->moved) {
        kwit_control_restart(&driver->controller, &driver->controls);
    }
}

/* The places where the racer got stuck repel like traps, though no sensor shows them. */
static int32_t measure_marks(const kwit_view *view, const kwit_recovery *recovery, kwit_hazard_state *states,
                             kwit_seen_hazard *marks) {
    int32_t count = 0;
    for (int i = 0; i < KWIT_MARKS; i++) {
        if (recovery->marks[i].strength > 0.0f) {
            states[count] = kwit_mark_as_hazard(view, &recovery->marks[i]);
            count += kwit_hazard_measure(view, &states[count], &marks[count]);
        }
    }
    return count;
}

void kwit_driver_act(kwit_view *view, kwit_driver *driver, kwit_seen_hazards *hazards,
                     kwit_blackboard blackboard, const kwit_pending_orders *orders) {
    KWIT_ASSERT(view->perception == &driver->perception && view->settings == &driver->settings);
    view->hazards = hazards;
    kwit_settings_read(&driver->settings, blackboard, view->world);
    const kwit_intent previous = driver->intent;
    driver->intent = kwit_intent_idle();
    for (int32_t channel = 0; channel < blackboard.behaviour->channel_count; channel++) {
        kwit_run_winner(view, blackboard, channel, orders, &previous, &driver->intent);
        /* Later channels and avoidance must see the road that is now to be driven. */
        if (driver->intent.branch != 0 && driver->intent.branch != driver->perception.route) {
            kwit_perceive_branch(view, &driver->perception, hazards, driver->intent.branch);
        }
    }
    kwit_intent_humanise(view, &driver->intent);
    if (driver->intent.recovers) {
        kwit_recovery_decide(view, &driver->intent, !previous.recovers, &driver->recovery);
    }
    kwit_avoid_judge_jumps(view, &driver->path);
    kwit_seen_hazard remembered[KWIT_MARKS + KWIT_LEARNT_WALLS];
    kwit_hazard_state states[KWIT_MARKS + KWIT_LEARNT_WALLS];
    int32_t count = measure_marks(view, &driver->recovery, states, remembered);
    count += kwit_walls_ahead(view, states + count, remembered + count);
    kwit_avoid_choose_lane(view, &driver->intent, remembered, count, &driver->path, &driver->lane_costs);
}

void kwit_driver_steer(const kwit_view *view, kwit_driver *driver, float dt) {
    if (!driver->intent.drives) {
        kwit_control_idle(&driver->controller, &driver->controls);
        return;
    }
    kwit_crawl crawl;
    kwit_recovery_order order = KWIT_RECOVERY_LEAVES_IT;
    if (driver->intent.recovers) {
        order = kwit_recovery_steer(view, &driver->intent, &driver->recovery, dt, &crawl);
    }
    if (order != KWIT_RECOVERY_LEAVES_IT) {
        kwit_control_crawl(view, order == KWIT_RECOVERY_CRAWLS ? &crawl : NULL, &driver->controller,
                           &driver->controls, dt);
        return;
    }
    kwit_avoid_tick(view, &driver->intent, driver->skill, &driver->path, dt);
    kwit_control_follow(view, &driver->path, &driver->controller, &driver->controls, dt);
}

void kwit_driver_sleep(kwit_driver *driver) {
    driver->intent = kwit_intent_cruising(&driver->intent);
    kwit_control_idle(&driver->controller, &driver->controls);
    kwit_perception_forget_neighbours(&driver->perception);
}

void kwit_driver_doze(const kwit_view *view, kwit_driver *driver, kwit_motion motion, float dt) {
    kwit_perceive_on_rails(view, &driver->perception, motion, dt);
    kwit_recovery_begin_tick(view, &driver->recovery, dt);
}

void kwit_driver_wake(kwit_driver *driver, float lane) {
    driver->path = kwit_path_on(lane);
}

uint32_t kwit_driver_reflexes(const kwit_driver *driver) {
    uint32_t reflexes = driver->path.lane_reflexes | driver->path.speed_reflexes;
    if (driver->controller.gave_room) {
        reflexes |= KWIT_REFLEX_GIVES_ROOM;
    }
    if (driver->recovery.giving_way) {
        reflexes |= KWIT_REFLEX_GIVES_WAY;
    }
    return reflexes;
}
