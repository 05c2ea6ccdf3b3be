#include "line/relay.h"

#include "line/profile.h"
#include "line/spline.h"

#include <string.h>

/* In road widths. A stretch is long enough for a corner and its approaches, and a step's cost goes with it.
 */
#define STRETCH_WIDTHS 28.0f
#define LEAST_WIDTHS 8.0f
#define HELD_WIDTHS 1.0f /* at each end */

#define WORTH_TAKING 0.999f /* of the old stretch's time */
#define OUT_OF_ROOM 0.1f /* vehicle widths by which the old one must be, to be replaced whatever the time */
#define ROUGHNESS 30.0   /* a learnt vehicle is not known well enough to be worth the last steps */
#define MOST_CLEARANCE 0.25f /* of the room, on each side */

enum {
    MOST_STATIONS = 400,
    LEAST_STATIONS = 24,
};

struct kwit_relay {
    const kwit_strip *road;
    kwit_strip strip; /* the stretch, as an open road */
    int32_t held;     /* stations at each end */
    kwit_station *stations;
    kwit_room *rooms;
    kwit_lane_point *given; /* the stretch as it was */
    kwit_lane_point *laid;
    kwit_spline path;
    kwit_hastening hastening;

    kwit_relay_job job;
    int32_t steps;    /* taken on that job; 0 for no job */
    float given_time; /* s */
    bool out_of_room;
    kwit_relay_outcome outcome;
};

int32_t kwit_relay_stations(const kwit_track *track) {
    const kwit_strip *road = &track->ribbons[0].route;
    float wanted = kwit_minf(STRETCH_WIDTHS * track->width * road->per_metre, MOST_STATIONS);
    int32_t count = kwit_mini((int32_t)wanted, road->count / 2);
    bool long_enough = count >= LEAST_STATIONS && (float)count * road->spacing >= LEAST_WIDTHS * track->width;
    return long_enough ? count : 0;
}

kwit_relay *kwit_relay_create(kwit_arena *arena, const kwit_track *track) {
    const kwit_strip *road = &track->ribbons[0].route;
    int32_t count = kwit_relay_stations(track);
    kwit_relay *relay = kwit_arena_take(arena, 1, sizeof *relay);
    if (!relay || count == 0) {
        return relay;
    }
    relay->road = road;
    relay->held = 1 + (int32_t)(HELD_WIDTHS * track->width * road->per_metre);
    relay->stations = kwit_arena_take(arena, (size_t)count + 1, sizeof *relay->stations);
    relay->rooms = kwit_arena_take(arena, (size_t)count + 1, sizeof *relay->rooms);
    relay->given = kwit_arena_take(arena, (size_t)count + 1, sizeof *relay->given);
    relay->laid = kwit_arena_take(arena, (size_t)count + 1, sizeof *relay->laid);
    relay->strip = (kwit_strip){
        relay->stations, count, road->spacing, road->per_metre, (float)count * road->spacing, false};
    bool taken =
        relay->stations && relay->rooms && relay->given && relay->laid &&
        kwit_spline_reserve(&relay->path, arena, &relay->strip, relay->rooms, kwit_usual_width(road));
    return taken ? relay : NULL;
}

static int32_t road_index(const kwit_relay *relay, int32_t first, int32_t index) {
    return relay->road->closed ? (first + index) % relay->road->count : first + index;
}

static bool has_job(const kwit_relay *relay, const kwit_relay_job *job, const kwit_lane_point *points) {
    /* NOLINTBEGIN(bugprone-suspicious-memory-comparison): the same bytes are what makes it the same job. */
    bool same = relay->steps > 0 && memcmp(&relay->job, job, sizeof *job) == 0;
    for (int32_t i = 0; same && i <= relay->strip.count; i++) {
        same = memcmp(&relay->given[i], &points[road_index(relay, job->first, i)], sizeof *points) == 0;
    }
    /* NOLINTEND(bugprone-suspicious-memory-comparison) */
    return same;
}

/* Seconds through the stretch in `laid`. */
static float time_of_laid(kwit_relay *relay) {
    kwit_run run = {.strip = &relay->strip,
                    .vehicle = &relay->job.vehicle,
                    .first_speed = relay->job.first_speed,
                    .last_limit = relay->job.last_limit};
    kwit_profile(&run, relay->laid);
    return relay->laid[relay->strip.count].time;
}

/* The lane starts where it was, and is held there at both ends. */
static void measure_rooms(kwit_relay *relay) {
    int32_t count = relay->strip.count;
    float slack = OUT_OF_ROOM * relay->job.vehicle.width;
    kwit_corridor_measure(relay->rooms, &relay->strip, &relay->job.vehicle, -1.0f);
    relay->out_of_room = false;
    for (int32_t i = 0; i <= count; i++) {
        kwit_room *room = &relay->rooms[i];
        float offset = relay->given[i].offset;
        float clearance = kwit_minf(relay->job.clearance, MOST_CLEARANCE * (room->high - room->low));
        room->low += clearance;
        room->high -= clearance;
        room->wish_low = room->wish_high = offset;
        if (i <= relay->held || i >= count - relay->held) {
            kwit_room_pin(room, offset, 0.0f);
        } else if (offset < room->low - slack || offset > room->high + slack) {
            relay->out_of_room = true;
        }
    }
    /* A lane that has more margin to keep than before needs some road in which to get there. */
    for (int32_t i = relay->held + 1; i < count - relay->held; i++) {
        kwit_room *room = &relay->rooms[i];
        float offset = relay->given[i].offset;
        float freedom =
            kwit_rampf((float)kwit_mini(i, count - i), 2.0f * (float)relay->held, 6.0f * (float)relay->held);
        room->low = kwit_lerpf(kwit_minf(room->low, offset - slack), room->low, freedom);
        room->high = kwit_lerpf(kwit_maxf(room->high, offset + slack), room->high, freedom);
    }
}

static void take_job(kwit_relay *relay, const kwit_relay_job *job, const kwit_lane_point *points) {
    memcpy(&relay->job, job, sizeof *job);
    for (int32_t i = 0; i <= relay->strip.count; i++) {
        relay->stations[i] = relay->road->stations[road_index(relay, job->first, i)];
        relay->laid[i] = relay->given[i] = points[road_index(relay, job->first, i)];
    }
    relay->given_time = time_of_laid(relay);
    measure_rooms(relay);
    relay->outcome = KWIT_RELAY_WORKING;
    relay->steps = 1;
}

static void judge(kwit_relay *relay) {
    kwit_spline_repair(&relay->path);
    kwit_spline_write(&relay->path, relay->laid);
    float time = time_of_laid(relay);
    /* The search is not convex, so its result has to earn its place. A wider margin may cost a little. */
    const float dearest_margin = 1.05f;
    bool better = time < (relay->out_of_room ? dearest_margin : WORTH_TAKING) * relay->given_time;
    relay->outcome = better ? KWIT_RELAY_BETTER : KWIT_RELAY_NO_BETTER;
}

static void take_step(kwit_relay *relay) {
    if (relay->steps == 1) {
        kwit_spline_start(&relay->path, relay->path.finest);
        relay->hastening = kwit_hastening_begin(&relay->path, &relay->job.vehicle, relay->laid);
        relay->hastening.roughness = ROUGHNESS;
    } else if (!kwit_hastening_step(&relay->hastening)) {
        judge(relay);
    }
    relay->steps++;
}

kwit_relay_outcome kwit_relay_work(kwit_relay *relay, const kwit_relay_job *job,
                                   const kwit_lane_point *points, int32_t steps) {
    if (!has_job(relay, job, points)) {
        take_job(relay, job, points);
    }
    while (relay->steps < steps && relay->outcome == KWIT_RELAY_WORKING) {
        take_step(relay);
    }
    /* After a restore it may have got further than it is asked about. */
    return relay->steps <= steps ? relay->outcome : KWIT_RELAY_WORKING;
}

void kwit_relay_write(const kwit_relay *relay, kwit_lane_point *points) {
    for (int32_t i = relay->held; i < relay->strip.count - relay->held; i++) {
        kwit_lane_point *point = &points[road_index(relay, relay->job.first, i)];
        const kwit_lane_point *laid = &relay->laid[i];
        *point = (kwit_lane_point){laid->offset, laid->along,  laid->aside, laid->curvature,
                                   point->limit, point->speed, point->time, laid->step};
    }
    if (relay->road->closed) {
        kwit_lane_point *last = &points[relay->road->count];
        float lap_time = last->time;
        *last = points[0];
        last->time = lap_time;
    }
}
