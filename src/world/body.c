#include "world/body.h"

/* A step is a warp when it exceeds what this many times the top speed covers, plus a few lengths. */
#define WARP_SPEEDS 4.0f
#define WARP_LENGTHS 3.0f
/* A racer that stays this far from its road, for this long, is looked for on the other roads. */
#define ASTRAY_LENGTHS 2.0f
#define ASTRAY_SECONDS 3.0f
/* A racer found on another road keeps a gain of up to this many times what it drove to get there. */
#define FAIR_CUT 4.0f
#define PERCHED_SHARE 0.1f           /* of the top speed, below which a vehicle in the air is not flying */
#define ACCELERATION_SMOOTHING 0.12f /* s */

kwit_motion kwit_motion_on(const kwit_strip *strip, const kwit_pose *pose, kwit_place place) {
    kwit_cursor at = kwit_strip_cursor(strip, place.distance);
    const kwit_station *a = &strip->stations[at.index];
    kwit_v3 forward = v3_lerp(a->forward, a[1].forward, at.t);
    kwit_v3 left = v3_lerp(a->left, a[1].left, at.t);
    return (kwit_motion){
        .distance = place.distance,
        .offset = place.offset,
        .along = v3_dot(pose->velocity, forward),
        .across = v3_dot(pose->velocity, left),
        .nose_along = v3_dot(pose->forward, forward),
        .nose_across = v3_dot(pose->forward, left),
    };
}

static const kwit_station *station_of(const kwit_track *track, kwit_place place) {
    const kwit_strip *strip = &track->ribbons[place.ribbon].strip;
    kwit_cursor at = kwit_strip_cursor(strip, place.distance);
    return &strip->stations[at.index + (at.t > 0.5f)];
}

static float beyond_edge(const kwit_station *station, kwit_place place) {
    return kwit_maxf(place.offset - station->width[KWIT_LEFT], -place.offset - station->width[KWIT_RIGHT]);
}

static bool is_astray(const kwit_body *body, const kwit_track *track, kwit_place place) {
    float far = ASTRAY_LENGTHS * body->length;
    return fabsf(place.height) > far || beyond_edge(station_of(track, place), place) > far;
}

/* Returns whether the racer turned up on another part of the road by its own driving or falling. */
static bool relocate_if_astray(kwit_body *body, const kwit_track *track, float step, float dt) {
    if ((body->pose.condition & KWIT_HELPLESS) || !is_astray(body, track, body->place)) {
        body->astray_seconds = 0.0f;
        body->astray_metres = 0.0f;
        return false;
    }
    body->astray_seconds += dt;
    body->astray_metres += step;
    if (body->astray_seconds < ASTRAY_SECONDS) {
        return false;
    }
    body->astray_seconds = 0.0f;
    kwit_place found = kwit_track_find(track, body->pose.position, body->pose.forward);
    if (is_astray(body, track, found)) {
        return false;
    }
    body->place = found;
    return true;
}

static void complete_lap(kwit_laps *laps, double when, int32_t race_laps) {
    laps->last = (float)(when - laps->lap_started);
    laps->best = laps->done == 0 ? laps->last : kwit_minf(laps->best, laps->last);
    laps->lap_started = when;
    laps->done++;
    if (laps->done == race_laps) {
        laps->finished = true;
        laps->time = when;
    }
}

/* `most_gain` is the longest step forwards that counts as one; a longer one puts the racer a lap down. */
static void count_laps(kwit_body *body, const kwit_track *track, int32_t race_laps, float most_gain,
                       float dt) {
    const kwit_strip *main = &track->ribbons[0].strip;
    kwit_laps *laps = &body->laps;
    float now = kwit_track_progress(track, body->place);
    if (main->closed && !body->present) {
        laps->crossings = now > 0.5f * main->length ? -1 : 0;
    } else if (main->closed) {
        float step = now - body->lap_progress;
        int32_t crossed = (step < -0.5f * main->length) - (step > 0.5f * main->length);
        laps->crossings += crossed - (step + (float)crossed * main->length > most_gain);
    }
    body->lap_progress = now;
    double before = laps->progress;
    laps->progress = (double)laps->crossings * main->length + now;
    if (laps->finished || (body->pose.condition & KWIT_ON_GRID) || !body->present) {
        return;
    }
    laps->time += dt;
    double line = (double)(laps->done + 1) * main->length;
    if (laps->progress >= line) {
        double past = before < line ? (laps->progress - line) / (laps->progress - before) : 0.0;
        complete_lap(laps, laps->time - past * dt, main->closed ? race_laps : 1);
    }
}

static void derive_rates(kwit_body *body, kwit_v3 up, float dt) {
    float speed = v3_dot(body->pose.velocity, body->pose.forward);
    if (body->moved) {
        body->acceleration = 0.0f;
        body->yaw_rate = 0.0f;
    } else {
        float smoothing = dt / (ACCELERATION_SMOOTHING + dt);
        body->acceleration = kwit_lerpf(body->acceleration, (speed - body->speed) / dt, smoothing);
        body->yaw_rate = v3_dot(v3_cross(body->last_forward, body->pose.forward), up) / dt;
    }
    body->speed = speed;
    body->last_position = body->pose.position;
    body->last_forward = body->pose.forward;
}

static void age_items(kwit_body *body, float dt) {
    for (int slot = 0; slot < KWIT_ITEM_SLOTS; slot++) {
        bool same = body->pose.items[slot] != 0 && body->pose.items[slot] == body->held_items[slot];
        body->held_seconds[slot] = same ? body->held_seconds[slot] + dt : 0.0f;
        body->held_items[slot] = body->pose.items[slot];
    }
}

static void watch_perch(kwit_body *body, float dt) {
    kwit_pose *pose = &body->pose;
    bool perched = (pose->condition & KWIT_HELPLESS) == KWIT_AIRBORNE && !body->moved &&
                   v3_length(pose->velocity) < PERCHED_SHARE * body->top_speed;
    body->perched_seconds = perched ? body->perched_seconds + dt : 0.0f;
    if (kwit_is_beached(body)) {
        pose->condition &= ~(uint32_t)KWIT_AIRBORNE;
    }
}

void kwit_body_observe(kwit_body *body, const kwit_track *track, int32_t laps, float dt) {
    kwit_pose *pose = &body->pose;
    float step = v3_length(v3_sub(pose->position, body->last_position));
    float longest = WARP_SPEEDS * body->top_speed * dt + WARP_LENGTHS * body->length;
    body->moved = !body->present || (pose->condition & KWIT_WARPED) || step > longest;
    pose->condition &= ~(uint32_t)KWIT_WARPED;
    watch_perch(body, dt);

    float most_gain = INFINITY;
    if (body->moved) {
        body->place = kwit_track_find(track, pose->position, pose->forward);
    } else {
        body->place = kwit_track_follow(track, pose->position, body->place);
        if (relocate_if_astray(body, track, step, dt)) {
            most_gain = FAIR_CUT * body->astray_metres + longest;
        }
    }
    const kwit_station *station = station_of(track, body->place);
    body->motion = kwit_motion_on(&track->ribbons[body->place.ribbon].strip, pose, body->place);
    body->off_road = beyond_edge(station, body->place);
    derive_rates(body, station->up, dt);
    count_laps(body, track, laps, most_gain, dt);
    age_items(body, dt);
    body->present = true;
}

void kwit_body_carry(kwit_body *body, const kwit_track *track, int32_t laps, const kwit_motion *motion,
                     float height, float dt) {
    body->moved = false;
    body->place = (kwit_place){.distance = motion->distance, .offset = motion->offset, .height = height};
    body->motion = *motion;
    body->off_road = -0.5f * body->width;
    body->astray_seconds = body->astray_metres = 0.0f;
    body->acceleration = body->yaw_rate = 0.0f;
    body->speed = motion->along * motion->nose_along + motion->across * motion->nose_across;
    body->last_position = body->pose.position;
    body->last_forward = body->pose.forward;
    count_laps(body, track, laps, INFINITY, dt);
    age_items(body, dt);
}
