/* The manoeuvres for a racer in trouble. */
#include "drive/manoeuvres/call.h"

#include "perceive/setbacks.h"
#include "perceive/trouble.h"

#define BARRED_LENGTHS 3.0f /* to an obstacle that no lane gets round: too near to steer by it */
#define PUSHING 0.5f        /* throttle at which a vehicle that does not move must be against something */

static float cosine_of(const kwit_call *call, int32_t argument) {
    return kwit_cosf(kwit_argument(call, argument) * KWIT_DEGREE);
}

/* Says in the intent whether ordinary steering can bring the racer back. */
static void judge_merge(const kwit_call *call, bool aligned) {
    const kwit_view *view = call->view;
    const kwit_perception *perception = view->perception;
    kwit_intent *intent = call->intent;
    float nose_along = perception->motion.nose_along;
    bool stuck = perception->progress.stuck_seconds > intent->stuck_after && nose_along > 0.0f;
    bool barred = perception->blocked_gap < BARRED_LENGTHS * view->self->length ||
                  (!aligned && kwit_room_to_turn(view) < 0.0f);
    intent->escapes = stuck || barred || nose_along < cosine_of(call, KWIT_RECOVER_MERGE_ANGLE);
    intent->blocked = stuck && !barred && perception->last.throttle > PUSHING &&
                      view->self->speed < KWIT_TURNING_SHARE * kwit_manoeuvring_scale(view);
}

kwit_outcome kwit_run_recover(const kwit_call *call) {
    const kwit_view *view = call->view;
    kwit_intent *intent = call->intent;
    kwit_take_wheel(call);
    intent->patience = kwit_argument(call, KWIT_RECOVER_PATIENCE);
    intent->method = (kwit_recovery_method)kwit_argument(call, KWIT_RECOVER_METHOD);
    intent->stuck_after = kwit_argument(call, KWIT_RECOVER_STUCK_AFTER);
    intent->recovers = true;
    if (call->previous->recovers && view->perception->last.escaping) {
        return KWIT_OUTCOME_NONE;
    }
    bool aligned = view->perception->motion.nose_along > cosine_of(call, KWIT_RECOVER_DONE_ANGLE);
    if (intent->method != KWIT_RECOVER_BY_MERGE) {
        judge_merge(call, aligned);
    }
    bool moving = view->self->speed > KWIT_STOPPED_SHARE * kwit_manoeuvring_scale(view);
    if (!intent->escapes && aligned && moving && view->self->off_road < 0.0f) {
        intent->recovers = false;
        return KWIT_OUTCOME_DONE;
    }
    return KWIT_OUTCOME_NONE;
}

kwit_outcome kwit_run_warp(const kwit_call *call) {
    call->intent->warps = true;
    return KWIT_OUTCOME_NONE;
}

/* `side` is 1 for the side of the road that the racer first failed on. */
static const struct {
    float side;
    bool slowly;
} ATTEMPTS[] = {{0, false}, {0, true}, {-1, false}, {1, false}, {-1, true}, {1, true}};

kwit_outcome kwit_run_try_differently(const kwit_call *call) {
    const kwit_view *view = call->view;
    kwit_intent *intent = call->intent;
    kwit_take_wheel(call);
    float gap;
    const kwit_failure *failure = kwit_next_failure(view, &gap);
    if (!failure) {
        return KWIT_OUTCOME_FAILED;
    }
    size_t attempt = (size_t)(failure->count - 1) % KWIT_COUNT(ATTEMPTS);
    float distance = view->perception->motion.distance + gap;
    float share = ATTEMPTS[attempt].side * (float)failure->side * kwit_argument(call, KWIT_RETRY_SPREAD);
    float width = kwit_station_at(view, distance)->width[share > 0.0f ? KWIT_LEFT : KWIT_RIGHT];
    intent->base = KWIT_LANE_CENTRE;
    intent->lane = share == 0.0f ? 0.0f : kwit_lane_through(call, gap, share * width);
    if (ATTEMPTS[attempt].slowly) {
        float usual =
            kwit_minf(kwit_lane_limit(view, intent->base, intent->lane, distance), view->self->top_speed);
        intent->most_speed = (1.0f - kwit_argument(call, KWIT_RETRY_EASE)) * usual;
    }
    return KWIT_OUTCOME_NONE;
}
