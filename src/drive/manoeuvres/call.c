#include "drive/manoeuvres/call.h"

#include "perceive/items.h"

static void take(const kwit_call *call, int32_t argument, float *into) {
    if (!call->intent->drives || call->command->arguments[argument].given) {
        *into = kwit_argument(call, argument);
    }
}

void kwit_take_wheel(const kwit_call *call) {
    kwit_intent *intent = call->intent;
    take(call, KWIT_DRIVING_PACE, &intent->pace);
    take(call, KWIT_DRIVING_CARE, &intent->care);
    take(call, KWIT_DRIVING_GO_ROUND, &intent->go_round);
    take(call, KWIT_DRIVING_HEADWAY, &intent->headway);
    take(call, KWIT_DRIVING_CONCEDE, &intent->concede);
    intent->drives = true;
}

void kwit_hold_guard(const kwit_call *call) {
    call->intent->hold_slot = kwit_first_slot(call->view->world, call->view->self, kwit_item_guards);
}

float kwit_lane_through(const kwit_call *call, float gap, float offset) {
    float distance = call->view->perception->motion.distance + gap;
    kwit_section section = kwit_section_at(call->view, call->intent->base, distance);
    return kwit_section_lane(&section, offset);
}
