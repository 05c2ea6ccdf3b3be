/* A calibrating driver's own speed limits, swept backwards as the line's were, but a few stations a tick. */
#include "calibration/calibration.h"

#include "vehicle/limits.h"

#define LOOK_SECONDS 1.0f    /* at the top speed, on top of the distance to stop from it */
#define LIGHT_LOAD 0.3f      /* a crest that leaves less than this throws the vehicle */
#define LANDING_SECONDS 0.4f /* in which it has no more grip than on the crest */
#define FLIGHT_SECONDS 0.45f /* the longest that a crest may throw it for */

enum {
    MOST_LOOKED_BACK = 16 /* stations */
};

/* Stations a tick, by kwit_lane. One more goes to the rest of the track. */
static const int32_t BUDGETS[KWIT_LANE_COUNT] = {3, 1, 1, 1};

size_t kwit_calibration_bytes(const kwit_track *track) {
    return sizeof(kwit_calibration) + sizeof(float) * kwit_learnt_route_start(track, track->ribbon_count);
}

float *kwit_calibration_row(kwit_calibration *calibration, const kwit_track *track, int32_t route,
                            int32_t row) {
    return calibration->rows + kwit_learnt_route_start(track, route) +
           (size_t)row * ((size_t)track->ribbons[route].route.count + 1);
}

/* What lies past the end of an open route is known only as the line has it, so that is scaled down. */
static float last_limit(const kwit_calibration *calibration, const kwit_line *line, float told_limit) {
    const kwit_vehicle *vehicle = &calibration->vehicle;
    float speed = kwit_minf(told_limit, vehicle->top_speed);
    float grip = kwit_grip_at(vehicle, speed) / kwit_grip_at(&line->vehicle, speed);
    float braking = kwit_braking_at(vehicle, speed) / kwit_braking_at(&line->vehicle, speed);
    return told_limit * sqrtf(kwit_minf(grip, braking));
}

/* The speed at which a crest that turns down by `angle` over `length` ends in the longest flight allowed. The
 * vehicle leaves it rising at v angle - g length / v, and is back after twice that over g. */
static float flying_speed(const kwit_vehicle *vehicle, float angle, float length) {
    float rise = 0.5f * vehicle->gravity * FLIGHT_SECONDS;
    return (rise + sqrtf(rise * rise + 4.0f * angle * vehicle->gravity * length)) / (2.0f * angle);
}

/* A station as a driver sees it who does not know how the vehicle takes bumps. Returns the most speed for it.
 */
static float distrust(const kwit_strip *strip, int32_t index, const kwit_vehicle *vehicle, float speed,
                      kwit_station *station) {
    *station = strip->stations[index];
    station->dip = kwit_trusted_dip(station->dip);
    speed = kwit_minf(speed, vehicle->top_speed);
    float throwing = (LIGHT_LOAD - 1.0f) * vehicle->gravity / (speed * speed) - vehicle->downforce;
    int32_t count = (int32_t)kwit_clampf(LANDING_SECONDS * speed * strip->per_metre, 0.0f, MOST_LOOKED_BACK);
    float angle = 0.0f, steepest = 0.0f, length = 0.0f;
    for (int32_t back = 1; back <= count && (index > 0 || strip->closed); back++) {
        index = (index > 0 ? index : strip->count) - 1;
        const kwit_station *before = &strip->stations[index];
        if (before->flags || before->least_speed > 0.0f) { /* a jump that is meant, or a road that holds */
            return INFINITY;
        }
        station->dip = before->dip < throwing ? kwit_minf(station->dip, before->dip) : station->dip;
        angle -= (before->dip + vehicle->downforce) * strip->spacing;
        length = angle > steepest ? (float)back * strip->spacing : length;
        steepest = kwit_maxf(angle, steepest);
    }
    return steepest > 0.0f && station->least_speed == 0.0f ? flying_speed(vehicle, steepest, length)
                                                           : INFINITY;
}

static void sweep_stations(kwit_calibration *calibration, const kwit_line *line, kwit_sweep *sweep,
                           int32_t budget) {
    const kwit_strip *strip = &line->track->ribbons[sweep->route].route;
    const kwit_route_line *laid = &line->routes[sweep->route];
    const kwit_lane_point *points = laid->lanes[sweep->lane];
    const kwit_vehicle *vehicle = &calibration->vehicle;
    const float *shares = kwit_calibration_row(calibration, line->track, sweep->route, KWIT_SHARES_ROW);
    float *limits = kwit_calibration_row(calibration, line->track, sweep->route, sweep->lane);
    for (; budget > 0 && sweep->left > 0; budget--, sweep->left--) {
        int32_t i = sweep->station;
        if (i == strip->count - 1 && !strip->closed) {
            limits[i + 1] = last_limit(calibration, line, points[i + 1].limit);
        }
        int32_t corner = laid->corner_count > 0 ? laid->next_corner[i] : -1;
        float share = corner < 0 ? 1.0f : shares[corner];
        kwit_habit habit = laid->habits ? laid->habits[i] : (kwit_habit){.cornering = 1.0f, .braking = 1.0f};
        kwit_station station;
        float most = distrust(strip, i, vehicle, limits[i + 1], &station);
        limits[i] = kwit_limit_before(vehicle, &station, points[i].curvature, points[i].step, limits[i + 1],
                                      share * habit.cornering, kwit_minf(share, 1.0f) * habit.braking);
        limits[i] = kwit_minf(limits[i], most);
        if (laid->habits && strip->stations[i].least_speed == 0.0f) {
            limits[i] = kwit_minf(limits[i], habit.top_speed * vehicle->top_speed);
        }
        if (i == 0 && strip->closed) {
            limits[strip->count] = limits[0];
        }
        sweep->station = (i > 0 ? i : strip->count) - 1;
    }
}

static kwit_sweep whole_lane(const kwit_track *track, int32_t route, int32_t lane) {
    int32_t count = track->ribbons[route].route.count;
    return (kwit_sweep){.route = route, .lane = lane, .station = count - 1, .left = count};
}

void kwit_calibration_sweep_all(kwit_calibration *calibration, const kwit_line *line) {
    for (int32_t route = 0; route < line->track->ribbon_count; route++) {
        const kwit_strip *strip = &line->track->ribbons[route].route;
        for (int32_t lane = 0; lane < KWIT_LANE_COUNT; lane++) {
            kwit_calibration_row(calibration, line->track, route, lane)[strip->count] =
                KWIT_UNLIMITED * line->vehicle.top_speed;
            /* The second time round a loop starts from what the first found at the start line. */
            kwit_sweep sweep = whole_lane(line->track, route, lane);
            sweep.left *= strip->closed ? 2 : 1;
            sweep_stations(calibration, line, &sweep, sweep.left);
        }
    }
}

static kwit_sweep road_ahead(const kwit_view *view, int32_t lane) {
    const kwit_strip *strip = view->strip;
    float top = view->vehicle->top_speed;
    float reach = top * (LOOK_SECONDS + 0.5f * top / kwit_braking_at(view->vehicle, 0.5f * top));
    int32_t here = kwit_strip_cursor(strip, view->perception->motion.distance).index;
    int32_t count = 1 + (int32_t)kwit_clampf(reach * strip->per_metre, 0.0f, (float)(strip->count - 1));
    count = strip->closed ? count : kwit_mini(count, strip->count - here);
    return (kwit_sweep){.route = view->perception->route,
                        .lane = lane,
                        .station = (here + count - 1) % strip->count,
                        .left = count};
}

void kwit_calibration_sweep(kwit_calibration *calibration, const kwit_view *view) {
    const kwit_track *track = view->world->track;
    int32_t here = kwit_strip_cursor(view->strip, view->perception->motion.distance).index;
    for (int32_t lane = 0; lane < KWIT_LANE_COUNT; lane++) {
        kwit_sweep *sweep = &calibration->ahead[lane];
        int32_t behind = (here - sweep->station + view->strip->count) % view->strip->count;
        bool met = behind > 0 && behind <= 2 * BUDGETS[KWIT_LANE_RACING] && behind < sweep->left;
        if (sweep->left == 0 || sweep->route != view->perception->route || met) {
            *sweep = road_ahead(view, lane);
        }
        sweep_stations(calibration, view->line, sweep, BUDGETS[lane]);
    }
    kwit_sweep *rest = &calibration->everywhere;
    if (rest->left == 0) {
        int32_t lane = (rest->lane + 1) % KWIT_LANE_COUNT;
        *rest = whole_lane(track, (rest->route + (lane == 0)) % track->ribbon_count, lane);
    }
    sweep_stations(calibration, view->line, rest, 1);
}
