#include "health/monitor.h"

#include "health/surroundings.h"

#define LONGEST_ROLLBACK 1.0f /* s; ticks that are run again within this have been watched already */
#define SHORTEST_SAMPLE 0.06f /* s; a race that decides more often gains nothing by more samples */
#define OPEN_THROTTLE 0.1f

_Static_assert(sizeof(kwit_monitor) <= 400, "the health report's share of a racer's memory");

bool kwit_monitor_rejoin(kwit_monitor *monitor, uint32_t tick, float dt) {
    uint32_t ticks_back = monitor->tick - tick;
    if (monitor->joined && (float)ticks_back * dt < LONGEST_ROLLBACK) {
        return false;
    }
    monitor->joined = false;
    return true;
}

/* A new line has other corners, and a new vehicle other speeds. */
static void follow_changes(kwit_monitor *monitor, const kwit_body *body, const kwit_line *line) {
    if (monitor->line != (uint32_t)line->hash) {
        monitor->line = (uint32_t)line->hash;
        monitor->corners = (kwit_corner_evidence){0};
        monitor->joined = false;
    }
    if (monitor->top_speed != body->top_speed) {
        monitor->top_speed = body->top_speed;
        monitor->speed = (kwit_speed_evidence){0};
    }
}

static float drive_seconds(const kwit_monitor *monitor, const kwit_demand *demand) {
    if (demand->throttle < OPEN_THROTTLE || (monitor->conditions & KWIT_HELPLESS)) {
        return 0.0f;
    }
    if (demand->reverse) {
        return kwit_minf(monitor->last.drive_seconds, 0.0f) - monitor->seconds;
    }
    return kwit_maxf(monitor->last.drive_seconds, 0.0f) + monitor->seconds;
}

static void place_on_line(kwit_health_sample *sample) {
    kwit_place place = sample->body->place;
    const kwit_strip *strip = &sample->world->track->ribbons[place.ribbon].strip;
    kwit_cursor at = kwit_strip_cursor(strip, place.distance);
    sample->station = &strip->stations[at.index];
    sample->station_index = at.index;
    sample->on_line = NULL;
    sample->line_time = -1.0f;
    sample->line_seconds = 0.0f;
    if (place.ribbon != 0) {
        return;
    }
    const kwit_lane_point *lane = sample->line->routes[0].lanes[KWIT_LANE_RACING];
    sample->on_line = &lane[at.index];
    sample->line_time = kwit_lerpf(lane[at.index].time, lane[at.index + 1].time, at.t);
    if (sample->last->line_time < 0.0f) {
        return;
    }
    float lap = lane[strip->count].time;
    sample->line_seconds = sample->line_time - sample->last->line_time;
    if (strip->closed && fabsf(sample->line_seconds) > 0.5f * lap) {
        sample->line_seconds -= kwit_signf(sample->line_seconds) * lap;
    }
}

static void measure(kwit_health_sample *sample, const kwit_monitor *monitor) {
    const kwit_pose *pose = &sample->body->pose;
    place_on_line(sample);
    sample->seconds = monitor->seconds;
    sample->conditions = monitor->conditions;
    sample->pedal = monitor->pedal_seconds / monitor->seconds;
    sample->reversals = monitor->reversals;
    sample->step = v3_sub(pose->position, monitor->last.position);
    sample->metres = v3_length(sample->step);
    sample->speed = sample->metres / sample->seconds;
    sample->told_speed = v3_length(pose->velocity);
    sample->yaw_rate =
        v3_dot(v3_cross(monitor->last.nose, pose->forward), sample->station->up) / sample->seconds;
    sample->drive_seconds = drive_seconds(monitor, &sample->demand);
    sample->crowded = kwit_is_in_traffic(sample->world, sample->slot, sample->told_speed);
    sample->free = !sample->crowded && !(sample->conditions & (KWIT_HELPLESS | KWIT_TOUCHING));
}

static void watch(kwit_monitor *monitor, const kwit_health_sample *sample) {
    kwit_watch_travel(&monitor->travel, sample);
    kwit_watch_nose(&monitor->nose, sample);
    kwit_watch_steering(&monitor->steering, sample);
    kwit_watch_speed(&monitor->speed, sample);
    kwit_watch_response(&monitor->response, sample);
    kwit_watch_weaving(&monitor->weave, sample);
    kwit_watch_walls(&monitor->walls, sample);
    kwit_watch_corners(&monitor->corners, sample);
}

void kwit_monitor_sample(kwit_monitor *monitor, const kwit_world *world, int32_t slot, const kwit_line *line,
                         const kwit_demand *demand) {
    const kwit_body *body = &world->bodies[slot];
    if (monitor->seconds < SHORTEST_SAMPLE && !body->moved) {
        return;
    }
    follow_changes(monitor, body, line);
    kwit_health_sample sample;
    sample.world = world;
    sample.slot = slot;
    sample.body = body;
    sample.line = line;
    sample.last = &monitor->last;
    sample.demand = *demand;
    measure(&sample, monitor);

    /* On the grid and after the finish, a game may do as it likes with the vehicle. */
    bool races = !(sample.conditions & (KWIT_ON_GRID | KWIT_ON_RAILS)) && !body->laps.finished;
    bool watched = races && monitor->joined && !body->moved;
    if (watched) {
        watch(monitor, &sample);
    } else {
        monitor->corners.spoilt |= !races || !monitor->joined;
        monitor->corners.warped = true;
        monitor->steering.held_seconds = 0.0f;
        monitor->response.was_clean = false;
        if (monitor->nose.has_moved) {
            monitor->nose.pressing_seconds = 0.0f;
        }
        sample.speed = sample.told_speed;
        sample.yaw_rate = sample.drive_seconds = 0.0f;
    }
    monitor->last =
        (kwit_last_sample){body->pose.position, body->pose.velocity, body->pose.forward,  sample.speed,
                           sample.yaw_rate,     sample.line_time,    sample.drive_seconds};
    monitor->conditions = 0;
    monitor->seconds = monitor->pedal_seconds = 0.0f;
    monitor->reversals = 0;
    monitor->joined = true;
}
