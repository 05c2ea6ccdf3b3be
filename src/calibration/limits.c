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

#define STEERING_USE 0.97f /* of the lock, so that some is left for corrections */
/* Times the tightest curvature that the vehicle can turn at all. */
#define NEAR_LOCK 0.88f
#define PAST_LOCK 1.25f
/* This share of the speed is left by that reserve, however the radius goes with speed. */
#define LEAST_STEERED_SHARE 0.7f
/* A driver whose controls act late cannot catch a slide early, so it leaves more of its tyres in hand: for
 * each second of delay, this share of them. */
#define DELAY_RESERVE 0.3f
#define SLIDING_RESERVE 1.0f /* the same for a vehicle that turns by sliding, whose nose has far to swing */
#define LAG_AS_DELAY 0.4f    /* for which this share of its lag counts too, beyond the next */
#define HARMLESS_LAG 0.3f    /* s */
#define MOST_DELAY_RESERVE 0.25f
#define UNSEEN_RESERVE 4.5f /* and this more on road where it has never been */
#define MOST_UNSEEN_RESERVE 0.33f
#define HARMLESS_DELAY 0.035f /* s that do not count: a frame or two */

/* Stations a second. The racing lane ahead is always swept. The other lanes ahead are swept only for a while
 * after a change; otherwise they get their turn with the rest of the track. */
#define QUIET_RATE 60.0f
#define BUSY_RATE 180.0f
#define SIDE_RATE 45.0f
#define EVERYWHERE_RATE 30.0f
#define BUSY_SECONDS 3.0f
#define MOST_A_TICK 16.0f

/* What lies past the end of an open route is known only as the line has it, so that is scaled down. */
static float last_limit(const kwit_calibration *calibration, const kwit_line *line, float told_limit) {
    const kwit_vehicle *vehicle = &calibration->learner.vehicle;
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

/* What a sweep's stations have in common. */
typedef struct sweeping {
    const kwit_vehicle *vehicle;
    const kwit_strip *strip;
    const kwit_route_line *route;
    const kwit_lane_point *points;
    const float *shares, *surface;
    float least_radius;    /* m */
    float reserve, unseen; /* factors on the tyres */
} sweeping;

/* Slowing does not help round a bend that is about as tight as the vehicle can turn at any speed. It is taken
 * a little wide instead. */
static float eased(const sweeping *s, float curvature) {
    float tightness = fabsf(curvature) * s->least_radius;
    return tightness > NEAR_LOCK && tightness < PAST_LOCK ? curvature * NEAR_LOCK / tightness : curvature;
}

static float limit_at(const sweeping *s, int32_t i, float next_limit) {
    const kwit_vehicle *vehicle = s->vehicle;
    const kwit_lane_point *point = &s->points[i];
    int32_t corner = s->route->corner_count > 0 ? s->route->next_corner[i] : -1;
    float share = corner < 0 ? 1.0f : s->shares[corner];
    kwit_habit habit =
        s->route->habits ? s->route->habits[i] : (kwit_habit){.cornering = 1.0f, .braking = 1.0f};
    float curvature = eased(s, point->curvature);
    kwit_station station;
    float most = distrust(s->strip, i, vehicle, next_limit, &station);
    station.grip *= s->surface[i] <= 1.0f ? s->surface[i] : s->unseen;
    float limit = kwit_limit_before(vehicle, &station, curvature, point->step, next_limit,
                                    share * s->reserve * habit.cornering,
                                    kwit_minf(share, 1.0f) * s->reserve * habit.braking);
    if (station.least_speed > 0.0f) {
        return limit;
    }
    /* Where the lock runs out before the grip, a corner's share is of the lock. */
    float reach = curvature / (STEERING_USE * kwit_minf(share, 1.0f));
    if (kwit_turn_radius_at(vehicle, limit) * fabsf(reach) > 1.0f && !(station.flags & KWIT_STATION_GAP)) {
        float least = kwit_maxf(LEAST_STEERED_SHARE * limit, KWIT_CRAWL * vehicle->top_speed);
        most = kwit_minf(most, kwit_maxf(kwit_steering_speed(vehicle, reach), least));
    }
    if (s->route->habits) {
        most = kwit_minf(most, habit.top_speed * vehicle->top_speed);
    }
    return kwit_minf(limit, most);
}

static void set_reserves(sweeping *s, const kwit_vehicle_learner *learner) {
    const kwit_vehicle *vehicle = &learner->vehicle;
    float delay = kwit_maxf(vehicle->input_delay - HARMLESS_DELAY, 0.0f);
    float sluggishness = delay + LAG_AS_DELAY * kwit_maxf(vehicle->steering_lag - HARMLESS_LAG, 0.0f);
    float on_tyres = delay > 0.0f && kwit_has_met_its_limit(learner) ? 1.0f - vehicle->thrust : 0.0f;
    float reserve = on_tyres * DELAY_RESERVE * delay + vehicle->thrust * SLIDING_RESERVE * sluggishness;
    s->reserve = 1.0f - kwit_minf(reserve, MOST_DELAY_RESERVE);
    s->unseen = 1.0f - kwit_minf(on_tyres * UNSEEN_RESERVE * delay, MOST_UNSEEN_RESERVE);
}

static void sweep_stations(kwit_calibration *calibration, const kwit_line *line, kwit_sweep *sweep,
                           int32_t budget) {
    const kwit_vehicle *vehicle = &calibration->learner.vehicle;
    const kwit_strip *strip = &line->track->ribbons[sweep->route].route;
    size_t row_length = (size_t)strip->count + 1;
    float *rows = kwit_calibration_row(calibration, line->track, sweep->route, 0);
    float *limits = rows + (size_t)sweep->lane * row_length;
    sweeping s = {
        .vehicle = vehicle,
        .strip = strip,
        .route = &line->routes[sweep->route],
        .points = kwit_calibration_lane(calibration, line, sweep->route, sweep->lane),
        .shares = rows + KWIT_SHARES_ROW * row_length,
        .surface = rows + KWIT_SURFACE_ROW * row_length,
        .least_radius = kwit_least_radius(vehicle),
    };
    set_reserves(&s, &calibration->learner);
    for (; budget > 0 && sweep->left > 0; budget--, sweep->left--) {
        int32_t i = sweep->station;
        if (i == strip->count - 1 && !strip->closed) {
            limits[i + 1] = last_limit(calibration, line, s.points[i + 1].limit);
        }
        limits[i] = limit_at(&s, i, limits[i + 1]);
        if (i == 0 && strip->closed) {
            limits[strip->count] = limits[0];
        }
        sweep->station = (i > 0 ? i : strip->count) - 1;
    }
}

void kwit_calibration_sweep_through(kwit_calibration *calibration, const kwit_line *line, kwit_sweep sweep) {
    sweep_stations(calibration, line, &sweep, sweep.left);
}

void kwit_calibration_hurry(kwit_calibration *calibration) {
    calibration->busy_seconds = BUSY_SECONDS;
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

/* The stations that are due in this tick at `rate` a second. */
static int32_t stations_due(const kwit_practice *p, float rate) {
    double clock = p->view->world->state->clock;
    /* The half keeps a tick that is a whole number of stations long from rounding either way. */
    double due = floor(clock * rate + 0.5) - floor((clock - p->dt) * rate + 0.5);
    return (int32_t)kwit_clampf((float)due, 0.0f, MOST_A_TICK);
}

static void sweep_ahead(const kwit_practice *p, int32_t lane, int32_t budget) {
    const kwit_view *view = p->view;
    kwit_sweep *sweep = &p->pupil->ahead[lane];
    if (budget == 0) {
        return;
    }
    int32_t count = view->strip->count;
    int32_t here = kwit_strip_cursor(view->strip, view->perception->motion.distance).index;
    /* A sweep that has passed the racer is of no more use. */
    int32_t behind = (here - sweep->station + count) % count;
    bool met = behind > 0 && behind <= 2 * (int32_t)MOST_A_TICK && behind < sweep->left;
    if (sweep->left == 0 || sweep->route != view->perception->route || sweep->lane != lane || met) {
        *sweep = road_ahead(view, lane);
    }
    sweep_stations(p->calibration, view->line, sweep, budget);
}

void kwit_calibration_sweep(const kwit_practice *p) {
    kwit_calibration *calibration = p->calibration;
    const kwit_track *track = p->view->world->track;
    bool busy = calibration->busy_seconds > 0.0f;
    sweep_ahead(p, KWIT_LANE_RACING, stations_due(p, busy ? BUSY_RATE : QUIET_RATE));
    for (int32_t lane = KWIT_LANE_CENTRE; busy && lane < KWIT_LANE_COUNT; lane++) {
        sweep_ahead(p, lane, stations_due(p, SIDE_RATE));
    }
    if (busy && p->leads) {
        calibration->busy_seconds -= p->dt;
    }
    kwit_sweep *rest = &calibration->everywhere;
    int32_t budget = stations_due(p, EVERYWHERE_RATE);
    if (budget == 0) {
        return;
    }
    if (rest->left == 0) {
        int32_t lane = (rest->lane + 1) % KWIT_LANE_COUNT;
        *rest = whole_lane(track, (rest->route + (lane == 0)) % track->ribbon_count, lane);
    }
    sweep_stations(calibration, p->view->line, rest, budget);
}
