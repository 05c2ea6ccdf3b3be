/* Turns a racer's tick into lessons on its vehicle, and marks the slippery patches that they show. */
#include "calibration/calibration.h"

#include "vehicle/limits.h"

/* The share of the way that the vehicle's delay and lag move to a racer's own, if those are fully trusted. */
#define TIMING_SHARE 0.3f

/* A patch is felt some time after it starts, and is taken to go on a little. */
#define PATCH_BEFORE 0.6f /* s */
#define PATCH_AFTER 0.2f
#define PATCH_SHARE 0.5f /* of the way to a sample that shows less grip */
#define MEND_BEFORE 0.1f /* s over which one that shows more counts */
#define MEND_SHARE 0.3f
#define MENDED 0.9f        /* a patch with more than this share of the grip is none */
#define FLOWN_SURFACE 0.7f /* share of the grip that is counted on where the vehicle has been in the air */
#define MOSTLY_THRUST 0.5f /* a vehicle with more says little of what tyres will find */
#define MUCH_CHANGE 0.04f  /* share of the grip and braking, after which every lane's limits are stale */

enum {
    MOST_MARKED = 48 /* stations each way */
};

static kwit_upset upset_of(const kwit_view *view) {
    const kwit_body *self = view->self;
    if (self->pose.condition & (KWIT_TOUCHING | KWIT_STUNNED)) {
        return KWIT_UPSET_HIT;
    }
    if (self->moved) {
        return KWIT_UPSET_MOVED;
    }
    bool boosted = fabsf(self->pose.speed_factor - 1.0f) > KWIT_TOWED;
    /* A racer that plans its drifts is boosted for most of a lap, so it cannot wait for that to end. */
    boosted = boosted && !(self->pose.speed_factor > 1.0f && kwit_drift_is_planned(view->vehicle));
    bool unusual = (self->pose.condition & KWIT_HELPLESS) || boosted || self->off_road > 0.0f;
    return unusual ? KWIT_UPSET_UNUSUAL : KWIT_UPSET_NONE;
}

/* The racer's place in the surface row. */
typedef struct ground {
    float *surface;
    const kwit_strip *strip;
    int32_t here;
    float stations_a_second;
} ground;

static int32_t stations_in(const ground *g, float seconds) {
    return 1 + (int32_t)kwit_clampf(seconds * g->stations_a_second, 0.0f, MOST_MARKED);
}

/* NULL past the ends of an open route. */
static float *surface_at(const ground *g, int32_t stations_on) {
    int32_t count = g->strip->count;
    int32_t index = g->here + stations_on;
    if (g->strip->closed) {
        return &g->surface[(index % count + count) % count];
    }
    return index >= 0 && index <= count ? &g->surface[index] : NULL;
}

static void mark_seen(const ground *g, float seconds) {
    for (int32_t k = -stations_in(g, seconds); k <= 0; k++) {
        float *surface = surface_at(g, k);
        if (surface) {
            *surface = kwit_minf(*surface, 1.0f);
        }
    }
}

static void mark_patch(const ground *g, float shown) {
    for (int32_t k = -stations_in(g, PATCH_BEFORE); k <= stations_in(g, PATCH_AFTER); k++) {
        float *surface = surface_at(g, k);
        if (surface) {
            float known = kwit_minf(*surface, 1.0f);
            *surface = kwit_minf(known, kwit_lerpf(known, shown, PATCH_SHARE));
        }
    }
}

static kwit_patch_news news_of_patch(const ground *g, int32_t route) {
    int32_t count = g->strip->count;
    int32_t first = g->here - stations_in(g, PATCH_BEFORE);
    int32_t last = g->here + stations_in(g, PATCH_AFTER);
    if (!g->strip->closed) {
        first = kwit_maxi(first, 0);
        last = kwit_mini(last, count - 1);
    }
    return (kwit_patch_news){route, (first % count + count) % count, kwit_mini(last - first + 1, count)};
}

/* A driver who sees the car ahead slide off slows down. Otherwise the whole field would pile into it. */
void kwit_calibration_warn(kwit_calibration *listener, kwit_calibration *finder, const kwit_track *track) {
    kwit_patch_news news = finder->news;
    int32_t count = track->ribbons[news.route].route.count;
    const float *found = kwit_calibration_row(finder, track, news.route, KWIT_SURFACE_ROW);
    float *surface = kwit_calibration_row(listener, track, news.route, KWIT_SURFACE_ROW);
    bool on_tyres =
        listener->learner.vehicle.thrust < MOSTLY_THRUST && finder->learner.vehicle.thrust < MOSTLY_THRUST;
    if (!on_tyres || listener->only_told || surface[(news.first + news.count) % count] < KWIT_UNSEEN) {
        return;
    }
    for (int32_t k = 0; k < news.count; k++) {
        int32_t i = (news.first + k) % count;
        surface[i] = kwit_minf(surface[i], found[i]);
    }
    kwit_calibration_hurry(listener);
}

static void mend_patch(const ground *g, float shown) {
    for (int32_t k = -stations_in(g, MEND_BEFORE); k <= 0; k++) {
        float *surface = surface_at(g, k);
        if (surface && *surface < shown) {
            *surface = shown > MENDED ? 1.0f : kwit_lerpf(*surface, shown, MEND_SHARE);
        }
    }
}

/* Springs throw a vehicle where the road's shape alone would not. There it can neither turn nor brake. */
static void mark_flight(const kwit_practice *p, const kwit_station *station, const ground *g) {
    const kwit_pose *pose = &p->view->self->pose;
    bool meant = station->least_speed > 0.0f || station->flags != 0;
    bool own_doing = p->effort->racing && pose->speed_factor <= 1.0f + KWIT_TOWED &&
                     p->view->self->off_road <= 0.0f && p->pupil->feel.calm_seconds >= 0.0f;
    if (!(pose->condition & KWIT_AIRBORNE) || meant || !own_doing) {
        return;
    }
    for (int32_t k = 1 - stations_in(g, p->pupil->feel.period); k <= 0; k++) {
        float *surface = surface_at(g, k);
        if (surface) {
            *surface = kwit_minf(*surface, FLOWN_SURFACE);
        }
    }
}

static void take_timing(kwit_vehicle *vehicle, const kwit_yaw_response *response) {
    float share = kwit_clampf(TIMING_SHARE * response->trust, 0.0f, 1.0f);
    vehicle->input_delay =
        kwit_clampf(kwit_lerpf(vehicle->input_delay, response->delay, share), 0.0f, KWIT_LONGEST_DELAY);
    vehicle->steering_lag =
        kwit_clampf(kwit_lerpf(vehicle->steering_lag, response->lag, share), 0.0f, KWIT_LONGEST_LAG);
    const float instant = 1e-4f; /* s; less would fade into denormals, which are slow */
    vehicle->input_delay = vehicle->input_delay < instant ? 0.0f : vehicle->input_delay;
    vehicle->steering_lag = vehicle->steering_lag < instant ? 0.0f : vehicle->steering_lag;
}

static void notice_change(kwit_calibration *calibration) {
    const kwit_vehicle *vehicle = &calibration->learner.vehicle;
    float sum = 0.0f;
    for (int32_t band = 0; band < KWIT_BANDS; band++) {
        sum += vehicle->grip.value[band] + vehicle->braking.value[band];
    }
    if (fabsf(sum - calibration->swept_for) > MUCH_CHANGE * sum) {
        calibration->swept_for = sum;
        kwit_calibration_hurry(calibration);
    }
}

/* A racer that plans its drifts is seldom out of one, so it learns from any that changes only the steering.
 * Control has allowed for that in the wheel. */
static bool drift_hides_vehicle(const kwit_view *view) {
    const kwit_drift *drift = &view->vehicle->drift;
    bool only_steers = kwit_drift_is_planned(view->vehicle) && drift->grip == 1.0f && drift->speed == 1.0f;
    return (view->self->pose.drift != 0 && drift->enabled && !only_steers) ||
           view->perception->drift.kick.seconds > 0.0f;
}

static void take_lesson(const kwit_practice *p, const kwit_station *station, const ground *g) {
    const kwit_view *view = p->view;
    const kwit_pose *pose = &view->self->pose;
    kwit_lesson_setting setting = {
        .share = kwit_corner_share(view, view->perception->motion.distance),
        .surface = *surface_at(g, 0),
        .top_speed = view->vehicle->top_speed * station->speed,
        .wheel_spin = pose->wheel_spin,
        .drifting = drift_hides_vehicle(view),
        .plain_engine = p->full_power && pose->speed_factor == 1.0f,
        .racing = p->effort->racing,
        .held_back = p->effort->held_back,
    };
    float shown =
        kwit_learner_learn(&p->calibration->learner, &p->calibration->told, &p->pupil->feel, &setting);
    if (shown < setting.surface) {
        mark_patch(g, shown);
        p->calibration->news = news_of_patch(g, view->perception->route);
        kwit_calibration_hurry(p->calibration);
    } else if (shown > setting.surface) {
        mend_patch(g, shown);
    }
    notice_change(p->calibration);
}

void kwit_calibration_learn(const kwit_practice *p) {
    const kwit_view *view = p->view;
    const kwit_body *self = view->self;
    kwit_feel *feel = &p->pupil->feel;
    kwit_tick_feel tick = {
        .controls = {p->effort->wheel, p->effort->throttle, p->effort->brake, p->effort->turning,
                     self->yaw_rate},
        .upset = upset_of(view),
        .dt = p->dt,
    };
    bool sampled = kwit_feel_tick(feel, &tick);
    if (sampled || tick.upset >= KWIT_UPSET_MOVED) {
        kwit_calibration_judge_corner(p, sampled ? feel->elapsed : 0.0f);
    }
    if (!sampled) {
        return;
    }
    const kwit_station *told = kwit_station_at(view, view->perception->motion.distance);
    kwit_station station = *told;
    station.dip = kwit_trusted_dip(station.dip);
    if (kwit_feel_is_calm(feel)) {
        take_timing(&p->calibration->learner.vehicle, p->response);
    }
    kwit_feel_motion motion = {self->pose.forward, self->pose.velocity, self->pose.wheel_lock};
    kwit_feel_sample(feel, &motion, view->vehicle, &station);
    ground g = {
        .surface = kwit_calibration_row(p->calibration, view->world->track, view->perception->route,
                                        KWIT_SURFACE_ROW),
        .strip = view->strip,
        .here = (int32_t)(told - view->strip->stations),
        .stations_a_second = feel->speed * view->strip->per_metre,
    };
    mark_seen(&g, 2.0f * feel->period);
    mark_flight(p, &station, &g);
    take_lesson(p, &station, &g);
    if (kwit_feel_is_calm(feel) && p->effort->racing) {
        p->calibration->new_line.seconds += feel->period;
    }
}
