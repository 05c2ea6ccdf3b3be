#include "drive/recover/recover.h"

#include "drive/recover/search.h"
#include "vehicle/limits.h"

#define STOPPED_SHARE 0.04f    /* of kwit_recovery_scale */
#define RACING_COS 0.85f       /* of the angle to the road, at which a racer is racing again */
#define MERGE_COS 0.3f         /* and within which ordinary steering can bring it back */
#define STUCK_SECONDS 0.8f     /* without progress, after which something must be in the way */
#define BLOCKED_SECONDS 0.45f  /* on the throttle without moving */
#define SLOT_WAIT_SECONDS 0.3f /* for a search, before shunting meanwhile */
#define SHUNT_SECONDS 1.2f     /* before searching again */
#define STRAIGHT_PACE 2.2f     /* times a way's speed, where it runs straight */
#define TRACKING_LENGTHS 1.5f  /* over which a way is regained */
#define TRAFFIC_SECONDS 1.2f   /* a racer that will pass within this is let by */
#define BARRED_LENGTHS 3.0f    /* to an obstacle that no lane gets round */
#define MARK_WIDTHS 0.5f       /* a mark's radius */

kwit_flat_pose kwit_way_pose(const kwit_way *way, const kwit_body *body) {
    kwit_v3 to = v3_sub(body->pose.position, way->origin);
    kwit_v3 nose = v3(v3_dot(body->pose.forward, way->x), v3_dot(body->pose.forward, way->y), 0.0f);
    nose = v3_unit(nose, v3(1.0f, 0.0f, 0.0f));
    return (kwit_flat_pose){v3_dot(to, way->x), v3_dot(to, way->y), nose.x, nose.y};
}

/* Remembers that something stopped the vehicle, in place of the faintest such memory. */
static void mark_blocked(const kwit_view *view, kwit_recovery *recovery, float gear) {
    const kwit_body *self = view->self;
    kwit_hazard_state *mark = recovery->marks;
    for (int i = 1; i < KWIT_MARKS; i++) {
        mark = recovery->marks[i].strength < mark->strength ? &recovery->marks[i] : mark;
    }
    float radius = MARK_WIDTHS * self->width;
    kwit_v3 position =
        v3_move(self->pose.position, self->pose.forward, gear * (0.5f * self->length + radius));
    kwit_place place = kwit_track_follow(view->world->track, position, self->place);
    *mark = (kwit_hazard_state){
        .kind = KWIT_HAZARD_TRAP,
        .owner = KWIT_NOBODY,
        .target = KWIT_NOBODY,
        .position = position,
        .radius = radius,
        .strength = 1.0f,
        .place = place,
        .lap_progress = kwit_track_progress(view->world->track, place),
    };
}

float kwit_room_to_turn(const kwit_view *view) {
    const kwit_motion *motion = &view->outlook->motion;
    const kwit_station *station = kwit_station_at(view, motion->distance);
    int side = motion->nose_across > 0.0f ? KWIT_LEFT : KWIT_RIGHT;
    if (station->edge[side] == KWIT_EDGE_OPEN) {
        return INFINITY;
    }
    /* From rest, ordinary steering gathers speed as it turns. */
    float speed = kwit_maxf(view->self->speed, 2.0f * KWIT_MANOEUVRE_PACE * kwit_recovery_scale(view));
    float radius = kwit_maxf(kwit_turn_radius_at(view->vehicle, speed),
                             speed * speed / kwit_grip_at(view->vehicle, speed));
    float room = station->width[side] + station->run_off[side] - kwit_side_sign(side) * motion->offset;
    return room - 0.5f * view->self->width - radius * (1.0f - motion->nose_along);
}

bool kwit_recover_decide(const kwit_view *view, kwit_driver *driver, bool starting) {
    kwit_recovery *recovery = &driver->recovery;
    const kwit_body *self = view->self;
    float aligned = view->outlook->motion.nose_along;
    bool stuck = driver->headway.stuck_seconds > STUCK_SECONDS && aligned > 0.0f;
    if (starting) {
        recovery->failures = 0;
        recovery->waited = 0.0f;
        kwit_recovery_enter(recovery, KWIT_RECOVERY_MERGES);
    }
    if (recovery->stage != KWIT_RECOVERY_MERGES) {
        return false;
    }
    bool barred = driver->stop_gap < BARRED_LENGTHS * self->length ||
                  (aligned < RACING_COS && kwit_room_to_turn(view) < 0.0f);
    if (stuck || barred || aligned < MERGE_COS) {
        if (stuck && !barred && driver->pad.throttle > 0.5f &&
            self->speed < KWIT_MANOEUVRE_PACE * kwit_recovery_scale(view)) {
            mark_blocked(view, recovery, 1.0f);
        }
        kwit_recovery_enter(recovery, KWIT_RECOVERY_STOPS);
        return false;
    }
    return self->off_road < 0.0f && aligned > RACING_COS &&
           self->speed > STOPPED_SHARE * kwit_recovery_scale(view);
}

/* `wanted` is in m/s in the gear's own direction. */
static void drive(const kwit_view *view, kwit_driver *driver, float gear, float wanted, float curvature,
                  float dt) {
    float top = kwit_recovery_scale(view);
    float speed = gear * view->self->speed;
    bool rolling_back = speed < -0.5f * STOPPED_SHARE * top;
    driver->pad = (kwit_pad){
        .wheel = kwit_clampf(curvature * kwit_turn_radius_at(view->vehicle, fabsf(speed)), -1.0f, 1.0f),
        .throttle = rolling_back ? 0.0f : kwit_rampf(wanted - speed, 0.0f, 0.02f * top),
        .brake =
            rolling_back || wanted == 0.0f ? 1.0f : kwit_rampf(speed - wanted, 0.005f * top, 0.03f * top),
        .reverse = gear < 0.0f,
    };
    driver->account.wanted_speed = gear * wanted;
    bool blocked = driver->pad.throttle > 0.5f && speed < 0.5f * STOPPED_SHARE * top &&
                   !(view->self->pose.condition & KWIT_HELPLESS);
    driver->recovery.blocked_seconds = blocked ? driver->recovery.blocked_seconds + dt : 0.0f;
}

/* Whether a racer is about to come past on a path that we are clear of now, but are moving into. */
static bool traffic_is_coming(const kwit_view *view, float gear) {
    const kwit_motion *motion = &view->outlook->motion;
    for (int32_t i = 0; i < view->outlook->neighbour_count; i++) {
        const kwit_neighbour *rival = &view->outlook->neighbours[i];
        float apart = rival->offset - motion->offset;
        bool coming = rival->gap < rival->reach_along && -rival->gap < TRAFFIC_SECONDS * rival->along &&
                      rival->along > 2.0f * KWIT_MANOEUVRE_PACE * kwit_recovery_scale(view);
        float towards = gear * motion->nose_across * kwit_signf(apart);
        float room = fabsf(apart) - rival->reach_across;
        if (rival->same_road && coming && room > 0.0f && room < 3.0f * view->self->length * towards) {
            return true;
        }
    }
    return false;
}

static bool gives_way(const kwit_view *view, kwit_driver *driver, float gear, float dt) {
    if (driver->recovery.waited >= driver->intent.patience || !traffic_is_coming(view, gear)) {
        return false;
    }
    driver->recovery.waited += dt;
    driver->waiting = true;
    driver->account.reflexes |= KWIT_REFLEX_FOLLOWS;
    drive(view, driver, gear, 0.0f, 0.0f, dt);
    return true;
}

static float move_speed(const kwit_way *way, int move) {
    return kwit_move_turn(move) == 0.0f ? STRAIGHT_PACE * way->gaits[0].speed
                                        : kwit_move_gait(way, move)->speed;
}

/* The speed from which the next turns and the next change of gear can be made; `left` is of this move. */
static float way_speed(const kwit_view *view, const kwit_way *way, float left) {
    float braking = 0.8f * kwit_braking_at(view->vehicle, 0.0f);
    int move = way->moves[way->index];
    float speed = move_speed(way, move);
    for (int32_t i = way->index + 1; i < way->count; i++) {
        if (way->moves[i] * move < 0) {
            return kwit_minf(speed, kwit_maxf(sqrtf(2.0f * braking * left), 0.5f * way->gaits[1].speed));
        }
        speed = kwit_minf(speed, sqrtf(kwit_squaref(move_speed(way, way->moves[i])) + 2.0f * braking * left));
        left += kwit_move_gait(way, way->moves[i])->step;
    }
    return speed;
}

static void follow_way(const kwit_view *view, kwit_driver *driver, float dt) {
    kwit_recovery *recovery = &driver->recovery;
    kwit_way *way = &recovery->way;
    kwit_flat_pose at = kwit_way_pose(way, view->self);
    float ahead = 0.0f;
    for (; way->index < way->count; way->index++) {
        ahead = (at.x - way->from.x) * way->from.cos + (at.y - way->from.y) * way->from.sin;
        if (kwit_move_gear(way->moves[way->index]) * ahead <
            0.95f * kwit_move_gait(way, way->moves[way->index])->step) {
            break;
        }
        way->from = kwit_way_advance(way, way->from, way->moves[way->index]);
    }
    if (way->index == way->count) {
        driver->headway.mark = view->self->laps.progress;
        driver->headway.stuck_seconds = 0.0f;
        kwit_recovery_enter(recovery, KWIT_RECOVERY_MERGES);
        return;
    }
    int move = way->moves[way->index];
    float gear = kwit_move_gear(move);
    float curvature = kwit_move_turn(move) / kwit_move_gait(way, move)->radius;
    float aside = (at.y - way->from.y) * way->from.cos - (at.x - way->from.x) * way->from.sin;
    float offset = aside - 0.5f * curvature * ahead * ahead;
    float heading = kwit_atan2f(at.sin * way->from.cos - at.cos * way->from.sin,
                                at.cos * way->from.cos + at.sin * way->from.sin) -
                    curvature * ahead;
    float length = view->self->length;
    if (recovery->blocked_seconds > BLOCKED_SECONDS || fabsf(offset) > 0.8f * length ||
        fabsf(heading) > 0.7f) {
        if (recovery->blocked_seconds > BLOCKED_SECONDS) {
            mark_blocked(view, recovery, gear);
        }
        recovery->failures++;
        kwit_recovery_enter(recovery, KWIT_RECOVERY_STOPS);
        return;
    }
    float left = kwit_maxf(kwit_move_gait(way, move)->step - gear * ahead, 0.0f);
    int next = way->index + 1 < way->count ? way->moves[way->index + 1] : move;
    if (next * move > 0 && left < fabsf(view->self->speed) * view->vehicle->steering_lag) {
        curvature = kwit_move_turn(next) / kwit_move_gait(way, next)->radius;
    }
    float tracking = 1.0f / (TRACKING_LENGTHS * length);
    if (!gives_way(view, driver, gear, dt)) {
        drive(view, driver, gear, way_speed(view, way, left),
              curvature - tracking * (tracking * offset + 2.0f * gear * heading), dt);
    }
}

/* With no way to follow: turn towards the road ahead, changing gear whenever something stops the vehicle. */
static void shunt(const kwit_view *view, kwit_driver *driver, float dt) {
    kwit_recovery *recovery = &driver->recovery;
    const kwit_body *self = view->self;
    float radius = kwit_turn_radius_at(view->vehicle, 0.0f);
    float distance = view->outlook->motion.distance;
    kwit_v3 to = v3_sub(kwit_strip_point(view->strip, distance + 2.0f * (radius + self->length), 0.0f),
                        self->pose.position);
    float bearing = kwit_atan2f(v3_dot(v3_cross(self->pose.forward, to), kwit_station_at(view, distance)->up),
                                v3_dot(self->pose.forward, to));
    if (recovery->blocked_seconds > BLOCKED_SECONDS) {
        recovery->reversing = !recovery->reversing;
        recovery->blocked_seconds = 0.0f;
    }
    float gear = recovery->reversing ? -1.0f : 1.0f;
    drive(view, driver, gear, 0.7f * KWIT_MANOEUVRE_PACE * kwit_recovery_scale(view),
          gear * 2.0f * bearing / radius, dt);
    if (recovery->stage_seconds > SHUNT_SECONDS) {
        recovery->reversing = !recovery->reversing && fabsf(bearing) > 1.0f;
        bool away = gear > 0.0f && driver->headway.stuck_seconds < STUCK_SECONDS && fabsf(bearing) < 1.0f;
        kwit_recovery_enter(recovery, away ? KWIT_RECOVERY_MERGES : KWIT_RECOVERY_STOPS);
    }
}

bool kwit_recover_steer(const kwit_view *view, kwit_driver *driver, float dt) {
    kwit_recovery *recovery = &driver->recovery;
    recovery->stage_seconds += dt;
    switch (recovery->stage) {
    case KWIT_RECOVERY_STOPS:
        drive(view, driver, 1.0f, 0.0f, 0.0f, dt);
        if (v3_length(view->self->pose.velocity) < STOPPED_SHARE * kwit_recovery_scale(view) ||
            recovery->stage_seconds > 3.0f) {
            recovery->ticket = recovery->ticket % INT32_MAX + 1;
            kwit_recovery_enter(recovery, KWIT_RECOVERY_SEARCHES);
        }
        return true;
    case KWIT_RECOVERY_SEARCHES:
        drive(view, driver, 1.0f, 0.0f, 0.0f, dt);
        if (recovery->stage_seconds > SLOT_WAIT_SECONDS) {
            kwit_recovery_enter(recovery, KWIT_RECOVERY_SHUNTS);
        }
        return true;
    case KWIT_RECOVERY_FOLLOWS:
        follow_way(view, driver, dt);
        return true;
    case KWIT_RECOVERY_SHUNTS:
        shunt(view, driver, dt);
        return true;
    default:
        return view->self->off_road > 0.0f && gives_way(view, driver, 1.0f, dt);
    }
}
