#include "drive/recover/recover.h"

#include "base/assert.h"
#include "perceive/trouble.h"
#include "vehicle/limits.h"

#define BLOCKED_SECONDS 0.45f /* trying to move without moving, after which something is in the way */
#define TRYING_SHARE 0.01f /* of kwit_manoeuvring_scale short of its speed, at which it is trying to move */
#define LONGEST_STOP 3.0f  /* s; a vehicle that is being pushed or slides may never come to rest */
#define SLOT_WAIT_SECONDS 0.3f /* for a search, before shunting meanwhile */
#define MARK_SECONDS 15.0f     /* in which a mark fades: about as long as a recovery may take */

/* Following an escape path */
#define STRAIGHT_PACE 2.2f    /* times the speed of its turns, where it runs straight */
#define BRAKING_SHARE 0.8f    /* of the brakes that it counts on */
#define MOVE_DONE 0.95f       /* share of a move, which a vehicle that brakes for its end still makes */
#define TRACKING_LENGTHS 1.5f /* over which the path is regained */
#define LOST_LENGTHS 0.8f     /* off the path, at which it is given up */
#define LOST_ANGLE 0.7f       /* radians; likewise */

/* Turning on the spot */
#define SPUN_ANGLE 0.2f       /* radians from its aim, at which it drives on */
#define SPIN_AIM_LENGTHS 6.0f /* down the road, that it turns to while it stops */
#define SPIN_SECONDS 0.1f     /* in which the rest of the angle is closed, on top of the vehicle's own lag */
#define SPIN_BLOCKED_SHARE 0.1f /* of the rate asked for, below which something is stopping the turn */

/* Waiting for traffic */
#define TRAFFIC_SECONDS 1.2f  /* a racer that will pass within this is let by */
#define TRAFFIC_PACE 2.0f     /* times the speed of our turns; a slower one can stop for us */
#define CROSSING_LENGTHS 3.0f /* that we would drive before it has passed */

/* Shunting */
#define SHUNT_SECONDS 1.2f /* before searching again */
#define SHUNT_PACE 0.7f    /* times the speed of an escape path's turns, since it drives blind */
#define FACING_ANGLE 1.0f  /* radians to the road ahead, within which driving on will do */

/* One tick of a recovery. */
typedef struct step {
    const kwit_view *view;
    const kwit_intent *intent;
    kwit_recovery *recovery;
    float dt;
    kwit_crawl *crawl;
} step;

/* Remembers that something stopped the vehicle, in place of the faintest such memory. */
static void mark_blocked(const kwit_view *view, kwit_recovery *recovery, float gear) {
    const kwit_body *self = view->self;
    kwit_stuck_mark *mark = recovery->marks;
    for (int i = 1; i < KWIT_MARKS; i++) {
        mark = recovery->marks[i].strength < mark->strength ? &recovery->marks[i] : mark;
    }
    float radius = KWIT_MARK_WIDTHS * self->width;
    kwit_v3 position =
        v3_move(self->pose.position, self->pose.forward, gear * (0.5f * self->length + radius));
    *mark = (kwit_stuck_mark){kwit_track_follow(view->world->track, position, self->place), 1.0f};
}

void kwit_recovery_begin_tick(const kwit_view *view, kwit_recovery *recovery, float dt) {
    recovery->giving_way = recovery->escaped = false;
    if (view->self->moved) {
        recovery->stage = KWIT_RECOVERY_MERGES;
        return;
    }
    for (int i = 0; i < KWIT_MARKS; i++) {
        if (recovery->marks[i].strength > 0.0f) {
            recovery->marks[i].strength = kwit_maxf(recovery->marks[i].strength - dt / MARK_SECONDS, 0.0f);
        }
    }
}

void kwit_recovery_decide(const kwit_view *view, const kwit_intent *intent, bool starting,
                          kwit_recovery *recovery) {
    if (starting) {
        recovery->failures = 0;
        recovery->spin_failed = false;
        recovery->waited = 0.0f;
        kwit_recovery_enter(recovery, KWIT_RECOVERY_MERGES);
    }
    if (intent->blocked) {
        mark_blocked(view, recovery, 1.0f);
    }
    if (intent->escapes) {
        kwit_recovery_enter(recovery, KWIT_RECOVERY_STOPS);
    }
}

static kwit_recovery_order crawl_on(const step *s, float gear, float speed, float curvature) {
    const kwit_body *self = s->view->self;
    float scale = kwit_manoeuvring_scale(s->view);
    bool standing = fabsf(self->speed) < 0.5f * KWIT_STOPPED_SHARE * scale;
    bool trying = speed - gear * self->speed > TRYING_SHARE * scale;
    bool blocked = standing && trying && !(self->pose.condition & KWIT_HELPLESS);
    s->recovery->blocked_seconds = blocked ? s->recovery->blocked_seconds + s->dt : 0.0f;
    *s->crawl = (kwit_crawl){.gear = gear, .speed = speed, .curvature = curvature};
    return KWIT_RECOVERY_CRAWLS;
}

static kwit_recovery_order stand(const step *s, float gear) {
    return crawl_on(s, gear, 0.0f, 0.0f);
}

/* Stands, and turns the nose through `angle` radians to the left. */
static kwit_recovery_order spin(const step *s, float angle) {
    const kwit_vehicle *vehicle = s->view->vehicle;
    float lag = vehicle->input_delay + vehicle->steering_lag;
    float most = kwit_turn_rate_at(vehicle, 0.0f);
    float still_to_turn = angle - s->view->self->yaw_rate * lag;
    float rate = kwit_clampf(still_to_turn / (SPIN_SECONDS + lag), -most, most);
    bool blocked = fabsf(s->view->self->yaw_rate) < SPIN_BLOCKED_SHARE * fabsf(rate) &&
                   !(s->view->self->pose.condition & KWIT_HELPLESS);
    s->recovery->blocked_seconds = blocked ? s->recovery->blocked_seconds + s->dt : 0.0f;
    s->recovery->spin_failed = s->recovery->blocked_seconds > BLOCKED_SECONDS + vehicle->input_delay;
    *s->crawl = (kwit_crawl){.gear = 1.0f, .spin = rate};
    return KWIT_RECOVERY_CRAWLS;
}

/* ---- Traffic ---- */

/* Whether a racer is about to come past on a path that we are clear of now, but are moving into. */
static bool traffic_is_coming(const kwit_view *view, float gear) {
    const kwit_motion *motion = &view->perception->motion;
    for (int32_t i = 0; i < view->perception->neighbour_count; i++) {
        const kwit_neighbour *rival = &view->perception->neighbours[i];
        float apart = rival->offset - motion->offset;
        bool coming = rival->gap < rival->reach_along && -rival->gap < TRAFFIC_SECONDS * rival->along &&
                      rival->along > TRAFFIC_PACE * KWIT_TURNING_SHARE * kwit_manoeuvring_scale(view);
        float towards = gear * motion->nose_across * kwit_signf(apart);
        float room = fabsf(apart) - rival->reach_across;
        if (rival->same_road && coming && room > 0.0f &&
            room < CROSSING_LENGTHS * view->self->length * towards) {
            return true;
        }
    }
    return false;
}

static bool gives_way(const step *s, float gear) {
    kwit_recovery *recovery = s->recovery;
    recovery->giving_way = recovery->waited < s->intent->patience && traffic_is_coming(s->view, gear);
    if (recovery->giving_way) {
        recovery->waited += s->dt;
    }
    return recovery->giving_way;
}

/* ---- Following an escape path ---- */

static float move_speed(const kwit_escape *escape, int move) {
    if (kwit_move_turn(move) == 0.0f) {
        return STRAIGHT_PACE * escape->primitives[0].speed;
    }
    return kwit_move_primitive(escape, move)->speed;
}

static float move_curvature(const kwit_escape *escape, int move) {
    return kwit_move_turn(move) / kwit_move_primitive(escape, move)->radius;
}

/* The speed from which the next turns and the next change of gear can be made; `left` is of this move. */
static float escape_speed(const kwit_view *view, const kwit_escape *escape, float left) {
    float braking = BRAKING_SHARE * kwit_braking_at(view->vehicle, 0.0f);
    int move = escape->moves[escape->index];
    float speed = move_speed(escape, move);
    for (int32_t i = escape->index + 1; i < escape->count; i++) {
        if (escape->moves[i] * move < 0 || kwit_move_spins(escape->moves[i])) {
            float slowest = 0.5f * escape->primitives[1].speed; /* or it would stop short of the change */
            return kwit_minf(speed, kwit_maxf(sqrtf(2.0f * braking * left), slowest));
        }
        float there = move_speed(escape, escape->moves[i]);
        speed = kwit_minf(speed, sqrtf(there * there + 2.0f * braking * left));
        left += kwit_move_primitive(escape, escape->moves[i])->step;
    }
    return speed;
}

/* Radians to the left, from the direction of one pose to that of another. */
static float angle_between(kwit_flat_pose from, kwit_flat_pose to) {
    return kwit_atan2f(to.sin * from.cos - to.cos * from.sin, to.cos * from.cos + to.sin * from.sin);
}

/* Radians to the left that remain of the present spin and of those like it that follow. */
static float spin_left(const kwit_escape *escape, kwit_flat_pose at) {
    int move = escape->moves[escape->index];
    float angle = angle_between(at, escape->from);
    for (int32_t i = escape->index; i < escape->count && escape->moves[i] == move; i++) {
        angle += kwit_move_turn(move) * KWIT_SPIN_ANGLE;
    }
    return angle;
}

static bool is_made(const kwit_escape *escape, int move, kwit_flat_pose at, float ahead) {
    if (kwit_move_spins(move)) {
        return kwit_move_turn(move) * angle_between(escape->from, at) > KWIT_SPIN_ANGLE - SPUN_ANGLE;
    }
    return kwit_move_gear(move) * ahead >= MOVE_DONE * kwit_move_primitive(escape, move)->step;
}

/* Passes over the moves that have been made. Returns the metres from the start of the present one, along the
 * direction that it starts in. */
static float find_present_move(kwit_escape *escape, kwit_flat_pose at) {
    for (; escape->index < escape->count; escape->index++) {
        int move = escape->moves[escape->index];
        float ahead = (at.x - escape->from.x) * escape->from.cos + (at.y - escape->from.y) * escape->from.sin;
        if (!is_made(escape, move, at, ahead)) {
            return ahead;
        }
        escape->from = kwit_escape_advance(escape, escape->from, move);
    }
    return 0.0f;
}

static kwit_recovery_order give_up_escape(const step *s) {
    s->recovery->failures++;
    kwit_recovery_enter(s->recovery, KWIT_RECOVERY_STOPS);
    return KWIT_RECOVERY_PAUSES;
}

static kwit_recovery_order follow_escape(const step *s) {
    const kwit_view *view = s->view;
    kwit_recovery *recovery = s->recovery;
    kwit_escape *escape = &recovery->escape;
    KWIT_ASSERT(escape->index <= escape->count && escape->count <= KWIT_ESCAPE_MOVES);
    kwit_flat_pose at = kwit_escape_pose(escape, view->self);
    float ahead = find_present_move(escape, at);
    if (escape->index == escape->count) {
        recovery->escaped = true;
        recovery->escaped_at = view->self->laps.progress;
        kwit_recovery_enter(recovery, KWIT_RECOVERY_MERGES);
        return KWIT_RECOVERY_PAUSES;
    }
    kwit_flat_pose from = escape->from;
    int move = escape->moves[escape->index];
    float gear = kwit_move_gear(move);
    if (kwit_move_spins(move)) {
        bool adrift =
            kwit_squaref(at.x - from.x) + kwit_squaref(at.y - from.y) > kwit_squaref(view->self->length);
        return adrift || recovery->spin_failed ? give_up_escape(s) : spin(s, spin_left(escape, at));
    }
    float curvature = move_curvature(escape, move);
    float aside = (at.y - from.y) * from.cos - (at.x - from.x) * from.sin;
    float offset = aside - 0.5f * curvature * ahead * ahead;
    float heading = angle_between(from, at) - curvature * ahead;
    bool lost = fabsf(offset) > LOST_LENGTHS * view->self->length || fabsf(heading) > LOST_ANGLE;
    bool blocked = recovery->blocked_seconds > BLOCKED_SECONDS + view->vehicle->input_delay;
    if (blocked) {
        mark_blocked(view, recovery, gear);
    }
    if (lost || blocked) {
        return give_up_escape(s);
    }
    if (gives_way(s, gear)) {
        return stand(s, gear);
    }
    float left = kwit_maxf(kwit_move_primitive(escape, move)->step - gear * ahead, 0.0f);
    int next = escape->index + 1 < escape->count ? escape->moves[escape->index + 1] : move;
    if (next * move > 0 && !kwit_move_spins(next) &&
        left < fabsf(view->self->speed) * (view->vehicle->input_delay + view->vehicle->steering_lag)) {
        curvature = move_curvature(escape, next);
    }
    /* A critically damped spring in distance. */
    float tracking = 1.0f / (TRACKING_LENGTHS * view->self->length);
    float mending = tracking * (tracking * offset + 2.0f * gear * heading);
    return crawl_on(s, gear, escape_speed(view, escape, left), curvature - mending);
}

/* ---- The other stages ---- */

/* Radians to the left, from the nose to the middle of the road `gap` metres on. */
static float bearing_of_road(const kwit_view *view, float gap) {
    const kwit_pose *pose = &view->self->pose;
    float distance = view->perception->motion.distance;
    kwit_v3 to = v3_sub(kwit_strip_point(view->strip, distance + gap, 0.0f), pose->position);
    return kwit_atan2f(v3_dot(v3_cross(pose->forward, to), kwit_station_at(view, distance)->up),
                       v3_dot(pose->forward, to));
}

/* With no path to follow: turn towards the road ahead, changing gear whenever something stops the vehicle. */
static kwit_recovery_order shunt(const step *s) {
    const kwit_view *view = s->view;
    kwit_recovery *recovery = s->recovery;
    float radius = kwit_turn_radius_at(view->vehicle, 0.0f);
    float bearing = bearing_of_road(view, 2.0f * (radius + view->self->length));
    if (recovery->blocked_seconds > BLOCKED_SECONDS + view->vehicle->input_delay) {
        recovery->reversing = !recovery->reversing;
        recovery->blocked_seconds = 0.0f;
    }
    float gear = recovery->reversing ? -1.0f : 1.0f;
    float speed = SHUNT_PACE * KWIT_TURNING_SHARE * kwit_manoeuvring_scale(view);
    bool spins =
        gear > 0.0f && fabsf(bearing) > 0.5f * FACING_ANGLE && kwit_recovery_may_spin(view, recovery);
    kwit_recovery_order order =
        spins ? spin(s, bearing) : crawl_on(s, gear, speed, gear * 2.0f * bearing / radius);
    if (recovery->stage_seconds > SHUNT_SECONDS) {
        bool facing = fabsf(bearing) < FACING_ANGLE;
        bool moving_on = gear > 0.0f && view->perception->progress.stuck_seconds < s->intent->stuck_after;
        recovery->reversing = !recovery->reversing && !facing && !kwit_recovery_may_spin(view, recovery);
        kwit_recovery_enter(recovery, facing && moving_on ? KWIT_RECOVERY_MERGES : KWIT_RECOVERY_STOPS);
    }
    return order;
}

static kwit_recovery_order stop(const step *s) {
    kwit_recovery *recovery = s->recovery;
    /* One that can turn on the spot need not wait until it stands. */
    float bearing = bearing_of_road(s->view, SPIN_AIM_LENGTHS * s->view->self->length);
    bool spins = fabsf(bearing) > FACING_ANGLE && kwit_recovery_may_spin(s->view, recovery);
    kwit_recovery_order order = spins ? spin(s, bearing) : stand(s, 1.0f);
    bool at_rest =
        v3_length(s->view->self->pose.velocity) < KWIT_STOPPED_SHARE * kwit_manoeuvring_scale(s->view);
    if (at_rest || recovery->stage_seconds > LONGEST_STOP) {
        bool searches = s->intent->method == KWIT_RECOVER_BY_SEARCH;
        recovery->ticket = recovery->ticket % INT32_MAX + 1;
        kwit_recovery_enter(recovery, searches ? KWIT_RECOVERY_SEARCHES : KWIT_RECOVERY_SHUNTS);
    }
    return order;
}

static kwit_recovery_order wait_for_search(const step *s) {
    kwit_recovery_order order = stand(s, 1.0f);
    if (s->recovery->stage_seconds > SLOT_WAIT_SECONDS) {
        kwit_recovery_enter(s->recovery, KWIT_RECOVERY_SHUNTS);
    }
    return order;
}

static kwit_recovery_order merge(const step *s) {
    bool waits = s->view->self->off_road > 0.0f && gives_way(s, 1.0f);
    return waits ? stand(s, 1.0f) : KWIT_RECOVERY_LEAVES_IT;
}

kwit_recovery_order kwit_recovery_steer(const kwit_view *view, const kwit_intent *intent,
                                        kwit_recovery *recovery, float dt, kwit_crawl *crawl) {
    const step s = {view, intent, recovery, dt, crawl};
    recovery->stage_seconds += dt;
    switch (recovery->stage) {
    case KWIT_RECOVERY_STOPS:
        return stop(&s);
    case KWIT_RECOVERY_SEARCHES:
        return wait_for_search(&s);
    case KWIT_RECOVERY_FOLLOWS:
        return follow_escape(&s);
    case KWIT_RECOVERY_SHUNTS:
        return shunt(&s);
    default:
        return merge(&s);
    }
}
