/* The manoeuvres that press buttons: items, meters, the drift, the handbrake and the game's own. */
#include "drive/manoeuvres/call.h"

#include "perceive/items.h"

/* `role` and `name` are categories, and 0 for any. */
static bool matches(const kwit_item *item, float role, float name) {
    return (role == 0.0f || item->role_code == role) && (name == 0.0f || item->name_code == name);
}

/* An item that is something else when sent backwards is found as either. */
static int32_t first_slot_with(const kwit_view *view, float role, float name) {
    for (int32_t slot = 0; slot < KWIT_ITEM_SLOTS; slot++) {
        const kwit_item *item = kwit_item_in(view->world, view->self, slot);
        if (item && (matches(item, role, name) || matches(kwit_sent_backwards(item), role, name))) {
            return slot;
        }
    }
    return -1;
}

static int32_t slot_to_use(const kwit_call *call) {
    const kwit_target *target = call->target;
    float role = kwit_argument(call, KWIT_USE_ROLE);
    float name = kwit_argument(call, KWIT_USE_ITEM);
    if (role == 0.0f && name == 0.0f && target) {
        if (target->family == KWIT_FAMILY_SLOT) {
            return (int32_t)target->id;
        }
        int32_t best = target->rival ? kwit_best_shot(call->view, target->rival).slot : -1;
        if (best >= 0) {
            return best;
        }
    }
    return first_slot_with(call->view, role, name);
}

static bool sends_backwards(const kwit_call *call, const kwit_item *item) {
    int32_t direction = (int32_t)kwit_argument(call, KWIT_USE_DIRECTION);
    bool target_is_behind = call->target && call->target->gap < 0.0f;
    bool back = direction == KWIT_SEND_BACKWARDS || (direction == KWIT_SEND_AT_TARGET && target_is_behind);
    if (!item->backwards_item) {
        return item->backwards && (back || !item->forwards);
    }
    /* When only one of its two uses has the role that was asked for, that decides. */
    float role = kwit_argument(call, KWIT_USE_ROLE);
    float name = kwit_argument(call, KWIT_USE_ITEM);
    bool fits_forwards = matches(item, role, name);
    bool fits_backwards = matches(item->backwards_item, role, name);
    if (!fits_forwards) {
        return true;
    }
    bool role_is_forwards = role != 0.0f && !fits_backwards;
    return back && !role_is_forwards;
}

kwit_outcome kwit_run_use_item(const kwit_call *call) {
    int32_t slot = slot_to_use(call);
    if (slot < 0) {
        return KWIT_OUTCOME_FAILED;
    }
    call->intent->use_slot = slot;
    call->intent->backwards = sends_backwards(call, kwit_item_in(call->view->world, call->view->self, slot));
    return KWIT_OUTCOME_NONE;
}

kwit_outcome kwit_run_hold_item(const kwit_call *call) {
    kwit_hold_guard(call);
    return call->intent->hold_slot < 0 ? KWIT_OUTCOME_FAILED : KWIT_OUTCOME_NONE;
}

kwit_outcome kwit_run_drift(const kwit_call *call) {
    call->intent->lean = kwit_argument(call, KWIT_DRIFT_LEAN);
    call->intent->drifts = call->view->vehicle->drift.enabled;
    call->intent->drifts_by_plan =
        kwit_argument(call, KWIT_DRIFT_BY_PLAN) != 0.0f && kwit_drift_is_planned(call->view->vehicle);
    return call->intent->drifts ? KWIT_OUTCOME_NONE : KWIT_OUTCOME_FAILED;
}

kwit_outcome kwit_run_handbrake(const kwit_call *call) {
    call->intent->handbrake = true;
    return KWIT_OUTCOME_NONE;
}

kwit_outcome kwit_run_press(const kwit_call *call) {
    const kwit_world *world = call->view->world;
    for (int32_t bit = 0; bit < world->button_count; bit++) {
        if (world->buttons[bit] == kwit_argument(call, KWIT_PRESS_BUTTON)) {
            call->intent->buttons |= 1u << bit;
            return KWIT_OUTCOME_NONE;
        }
    }
    return KWIT_OUTCOME_FAILED;
}

/* By name, or else the target, or else the first that has a button. NULL if there is none. */
static const kwit_meter *meter_to_spend(const kwit_call *call) {
    const kwit_world *world = call->view->world;
    float name = kwit_argument(call, KWIT_SPEND_METER);
    if (name == 0.0f && call->target && call->target->family == KWIT_FAMILY_METER) {
        return &world->meters[call->target->id];
    }
    for (const kwit_meter *meter = world->meters; meter < world->meters + world->meter_count; meter++) {
        if (name == 0.0f ? meter->button >= 0 : meter->name_code == name) {
            return meter;
        }
    }
    return NULL;
}

kwit_outcome kwit_run_spend_meter(const kwit_call *call) {
    const kwit_meter *meter = meter_to_spend(call);
    if (!meter || meter->button < 0) {
        return KWIT_OUTCOME_FAILED;
    }
    if (call->view->self->meter_levels[meter - call->view->world->meters] <= 0.0f) {
        return KWIT_OUTCOME_DONE;
    }
    call->intent->buttons |= 1u << meter->button;
    return KWIT_OUTCOME_NONE;
}
