#include "perceive/perceive.h"

#include "base/assert.h"
#include "perceive/drift_plan.h"
#include "perceive/hazards.h"
#include "perceive/lookahead.h"
#include "perceive/neighbours.h"
#include "perceive/progress.h"
#include "perceive/setbacks.h"

void kwit_perception_reset(kwit_perception *perception) {
    *perception = (kwit_perception){.route = perception->route,
                                    .motion = perception->motion,
                                    .blocked_gap = INFINITY,
                                    .progress = perception->progress,
                                    .setbacks = perception->setbacks};
    perception->progress.stuck_seconds = 0.0f;
    perception->progress.lost_seconds = 0.0f;
}

void kwit_perception_place(kwit_perception *perception, kwit_placement placement) {
    perception->route = placement.route;
    perception->motion = placement.motion;
}

void kwit_perception_forget_neighbours(kwit_perception *perception) {
    perception->neighbour_count = 0;
}

static void locate(kwit_view *view, kwit_perception *perception, int32_t branch) {
    KWIT_ASSERT(view->perception == perception);
    int32_t before = perception->route;
    kwit_perception_place(perception, kwit_find_placement(view, branch));
    if (perception->route != before) {
        kwit_view_set_route(view, perception->route);
    }
}

void kwit_perceive_self(kwit_view *view, kwit_perception *perception, const kwit_feedback *last, float dt) {
    perception->last = *last;
    kwit_placement before = {perception->route, perception->motion};
    locate(view, perception, last->branch);
    kwit_setbacks_watch(view, before.route == perception->route ? &before.motion : NULL,
                        &perception->setbacks, dt);
    kwit_progress_watch(view, &perception->progress, dt);
    if (kwit_drift_is_planned(view->vehicle)) {
        kwit_drift_watch(view, &perception->drift, dt);
    }
    perception->blocked_gap = last->stop_gap - perception->motion.along * dt;
    if (view->self->moved) {
        perception->blocked_gap = INFINITY;
        perception->last.escaping = false;
        perception->last.throttle = 0.0f;
    }
}

void kwit_perceive_between_decisions(const kwit_view *view, kwit_perception *perception) {
    kwit_neighbours_refresh(view, perception);
}

void kwit_perceive_for_decision(kwit_view *view, kwit_perception *perception, kwit_seen_hazards *hazards,
                                bool looks_ahead, float dt) {
    kwit_neighbours_gather(view, perception);
    kwit_neighbours_watch_form(view, perception, dt);
    kwit_hazards_gather(view, hazards);
    view->hazards = hazards;
    if (kwit_drift_is_planned(view->vehicle)) {
        kwit_drift_search(view, &perception->drift);
    }
    if (looks_ahead) {
        kwit_lookahead_advance(view, &perception->lookahead);
    }
}

void kwit_perceive_branch(kwit_view *view, kwit_perception *perception, kwit_seen_hazards *hazards,
                          int32_t branch) {
    locate(view, perception, branch);
    kwit_neighbours_gather(view, perception);
    kwit_hazards_gather(view, hazards);
}

void kwit_perceive_on_rails(const kwit_view *view, kwit_perception *perception, kwit_motion motion,
                            float dt) {
    perception->motion = motion;
    perception->last.waiting = true;
    perception->last.escaped = false;
    kwit_progress_watch(view, &perception->progress, dt);
}
