/* The manoeuvres that choose a lane, a speed or a road. */
#include "drive/manoeuvres/call.h"

#include "perceive/locate.h"
#include "perceive/rival_path.h"

kwit_outcome kwit_run_follow(const kwit_call *call) {
    kwit_intent *intent = call->intent;
    kwit_take_wheel(call);
    if (kwit_is_on(kwit_argument(call, KWIT_FOLLOW_GUARD))) {
        kwit_hold_guard(call);
    }
    int32_t lane = (int32_t)kwit_argument(call, KWIT_FOLLOW_LANE);
    intent->base = lane == KWIT_FOLLOW_CENTRE ? KWIT_LANE_CENTRE : KWIT_LANE_RACING;
    intent->lane = 0.0f;
    if (lane < KWIT_FOLLOW_RACING) {
        float side = kwit_chosen_side(call->view, lane, call->view->perception->motion.distance);
        intent->lane = side * kwit_argument(call, KWIT_FOLLOW_AMOUNT);
    }
    return KWIT_OUTCOME_NONE;
}

kwit_outcome kwit_run_steer_at(const kwit_call *call) {
    kwit_take_wheel(call);
    const kwit_target *target = call->target;
    if (!target) {
        return KWIT_OUTCOME_DONE;
    }
    float gap = target->gap;
    float offset = target->offset;
    if (target->rival) {
        gap += KWIT_HOLD_SECONDS * target->along;
        offset = kwit_predict_offset(call->view, target->rival, KWIT_HOLD_SECONDS);
    } else if (target->family == KWIT_FAMILY_SPOT) {
        call->intent->aim = (kwit_aim){call->view->perception->motion.distance + gap, offset,
                                       call->view->world->track->spots[target->id].radius};
    }
    call->intent->lane = kwit_lane_through(call, gap, offset);
    return KWIT_OUTCOME_NONE;
}

kwit_outcome kwit_run_hold_offset(const kwit_call *call) {
    kwit_take_wheel(call);
    float gap = KWIT_HOLD_SECONDS * kwit_road_speed(call->view);
    const kwit_station *station = kwit_station_at(call->view, call->view->perception->motion.distance + gap);
    float share = kwit_argument(call, KWIT_HOLD_OFFSET_OFFSET);
    float width = station->width[share < 0.0f ? KWIT_LEFT : KWIT_RIGHT];
    call->intent->base = KWIT_LANE_CENTRE;
    call->intent->lane = kwit_lane_through(call, gap, -share * width);
    return KWIT_OUTCOME_NONE;
}

kwit_outcome kwit_run_hold_speed(const kwit_call *call) {
    kwit_take_wheel(call);
    call->intent->most_speed = kwit_argument(call, KWIT_HOLD_SPEED_SPEED) * call->view->vehicle->top_speed;
    return KWIT_OUTCOME_NONE;
}

kwit_outcome kwit_run_take_branch(const kwit_call *call) {
    const kwit_track *track = call->view->world->track;
    if (call->target_id >= (uint32_t)track->ribbon_count) {
        return KWIT_OUTCOME_FAILED;
    }
    int32_t branch = (int32_t)call->target_id;
    kwit_placement placement = kwit_find_placement(call->view, branch);
    if (placement.route != branch) {
        return KWIT_OUTCOME_FAILED;
    }
    call->intent->branch = branch;
    bool through = placement.motion.distance > track->ribbons[branch].route_join;
    return through ? KWIT_OUTCOME_DONE : KWIT_OUTCOME_NONE;
}
