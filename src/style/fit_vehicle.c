/* A vehicle whose limits lie a little above a learner's clean laps. */
#include "base/loader.h"
#include "style/fit.h"
#include "vehicle/limits.h"

/* How far a fitted vehicle's limits lie above the laps: a driver needs a reserve to follow them with. */
static const float ENVELOPE = 1.1f;
static const float TOP_ENVELOPE = 1.03f;
static const float STEERING_ENVELOPE = 0.7f;
/* s each way over which an acceleration is measured. */
static const float ACCELERATION_WINDOW = 0.25f;

enum {
    BANDS = 5 /* points of a fitted vehicle's tables */
};

/* What the tyres and the engine give at one station of the mean lap, in m/s^2. */
typedef struct effort {
    float speed, push, turn, traction;
} effort;

static effort effort_at(const kwit_fitter *f, int32_t index) {
    const kwit_vehicle *vehicle = &f->line->vehicle;
    const kwit_station *station = &f->strip->stations[index];
    const kwit_lane_point *lane = kwit_fit_lane(f);
    const kwit_usual *usual = &f->usual[index];
    int32_t span = kwit_mini(1 + (int32_t)(ACCELERATION_WINDOW * usual->speed * f->strip->per_metre),
                             f->strip->count / 8);
    const kwit_usual *before = &f->usual[kwit_fit_wrap(f, index - span)];
    const kwit_usual *after = &f->usual[kwit_fit_wrap(f, index + span)];
    if (usual->weight == 0.0f || before->weight == 0.0f || after->weight == 0.0f ||
        (station->flags & KWIT_STATION_GAP)) {
        return (effort){.traction = 1.0f};
    }
    float way = 0.0f;
    float curvature = 0.0f;
    for (int32_t k = -span; k < span; k++) {
        const kwit_lane_point *point = &lane[kwit_fit_wrap(f, index + k)];
        way += point->step;
        curvature += point->curvature / (float)(2 * span);
    }
    float speed = usual->speed + usual->speed_spread;
    return (effort){
        speed,
        (kwit_squaref(after->speed) - kwit_squaref(before->speed)) / (2.0f * way) -
            kwit_pull_at(vehicle, station, station->forward),
        fabsf(speed * speed * curvature - kwit_pull_at(vehicle, station, station->left)),
        kwit_traction_at(vehicle, station, speed),
    };
}

/* Three significant digits, which is more than a log can tell. */
static float rounded(float value) {
    double unit = 1e6;
    while (value * unit >= 1000.0) {
        unit /= 10.0;
    }
    return (float)(floor(value * unit + 0.5) / unit);
}

/* The least ellipse, of the proportions that the laps suggest, that holds every effort. */
static void fit_tyres(const kwit_fitter *f, kwit_vehicle *vehicle) {
    float least = 1e-3f * vehicle->top_speed;
    float grip = least;
    float braking = least;
    for (int32_t i = 0; i < f->strip->count; i++) {
        effort e = effort_at(f, i);
        grip = kwit_maxf(grip, e.turn / e.traction);
        braking = kwit_maxf(braking, fabsf(e.push) / e.traction);
    }
    grip = kwit_maxf(grip, 0.5f * braking);
    braking = kwit_maxf(braking, 0.5f * grip);
    float most = 1.0f;
    for (int32_t i = 0; i < f->strip->count; i++) {
        effort e = effort_at(f, i);
        most =
            kwit_maxf(most, sqrtf(kwit_squaref(e.turn / grip) + kwit_squaref(e.push / braking)) / e.traction);
    }
    vehicle->grip = kwit_at_any_speed(rounded(ENVELOPE * most * grip));
    vehicle->braking = kwit_at_any_speed(rounded(ENVELOPE * most * braking));
}

/* An engine gives no less at a lower speed, and the steering turns no wider, so each point of the tables
 * covers all that was seen from somewhat below its speed upwards. */
static void fit_tables(const kwit_fitter *f, kwit_vehicle *vehicle) {
    const float least_push = 0.05f;      /* of the braking */
    const float tightest_at_rest = 2.0f; /* vehicle lengths */
    vehicle->acceleration.count = vehicle->turn_radius.count = BANDS;
    for (int32_t band = 0; band < BANDS; band++) {
        float speed = band ? rounded(vehicle->top_speed * (float)(band + 1) / BANDS) : 0.0f;
        float push = least_push * vehicle->braking.value[0];
        float radius = kwit_maxf(speed * speed / vehicle->grip.value[0], tightest_at_rest * vehicle->length) /
                       STEERING_ENVELOPE;
        for (int32_t i = 0; i < f->strip->count; i++) {
            effort e = effort_at(f, i);
            if (e.speed >= speed - 0.5f * vehicle->top_speed / BANDS) {
                push = kwit_maxf(push, e.push);
            }
            if (band == 0 || e.speed >= vehicle->turn_radius.speed[band - 1]) {
                radius = kwit_minf(1.0f / fabsf(kwit_fit_lane(f)[i].curvature), radius);
            }
        }
        vehicle->acceleration.speed[band] = vehicle->turn_radius.speed[band] = speed;
        vehicle->acceleration.value[band] = rounded(ENVELOPE * ENVELOPE * push);
        vehicle->turn_radius.value[band] = rounded(STEERING_ENVELOPE * radius);
    }
}

kwit_status kwit_learner_fit_vehicle(kwit_learner *learner, kwit_vehicle *vehicle, kwit_error *error) {
    if (!vehicle) {
        return kwit_error_set(error, KWIT_BAD_ARGUMENT,
                              "there is no vehicle to fill; pass one from kwit_vehicle_default()");
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_fitter f;
    if (kwit_fit_begin(&f, learner, vehicle, error) && kwit_fit_places(&f)) {
        kwit_vehicle *fitted = &f.line->vehicle;
        float fastest = 0.0f;
        for (int32_t i = 0; i <= f.strip->count; i++) {
            fastest = kwit_maxf(fastest, f.usual[i].speed + 2.0f * f.usual[i].speed_spread);
        }
        fitted->top_speed = rounded(TOP_ENVELOPE * fastest);
        fitted->drag = fitted->downforce = 0.0f;
        fitted->drift.enabled = false;
        fit_tyres(&f, fitted);
        fit_tables(&f, fitted);
        kwit_vehicle_scale(fitted, learner->track->space.units_per_metre);
        kwit_sized_write(vehicle, fitted, sizeof *fitted);
    }
    kwit_fit_end(&f);
    kwit_float_mode_leave(mode);
    return f.status;
}
