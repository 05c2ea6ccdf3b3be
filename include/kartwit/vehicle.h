/* What a vehicle can do, in the game's units. The figures need not be exact: a racer can calibrate itself.
 *
 * At speed v, on a road with the given `up` and a vertical curvature `dip` (negative over a crest):
 *
 *     load = (gravity * up.z + (dip + downforce) * v^2) / gravity          1 on level ground, at rest
 *
 * The tyres give any acceleration inside the ellipse whose half-axes are grip(v) sideways and braking(v)
 * lengthways, both times the load and the surface's grip. Within it the engine gives at most acceleration(v),
 * and nothing above the top speed. Drag and the pull of gravity along and across the road act on top of that.
 * Where an anti-gravity road holds the vehicle, up.z counts as 1, dip as 0, and gravity has no other pull.
 *
 * The stick turns the nose, after input_delay and steering_lag. The engine and the brakes push along the
 * nose, and the side force, which is the sideways speed over slip_lag and at most the grip, pushes across it.
 * So a vehicle with a long slip_lag slides, and turns partly by its thrust. */
#ifndef KARTWIT_VEHICLE_H
#define KARTWIT_VEHICLE_H

#include <kartwit/base.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    KWIT_SPEED_POINTS = 16,
    KWIT_DRIFT_TIERS = 3,
};

/* A figure that varies with speed: straight between its points, and flat beyond them. */
typedef struct kwit_by_speed {
    int32_t count;                  /* from 1 */
    float speed[KWIT_SPEED_POINTS]; /* units/s, rising */
    float value[KWIT_SPEED_POINTS]; /* in the unit of the field that holds it */
} kwit_by_speed;

/* The same value at every speed. */
static inline kwit_by_speed kwit_at_any_speed(float value) {
    kwit_by_speed figure = {1, {0.0f}, {value}};
    return figure;
}

typedef struct kwit_drift_tier {
    float charge;   /* s of drifting that earn it; rising from tier to tier */
    float boost;    /* factor on the top speed, from the release on */
    float duration; /* s that the boost lasts */
} kwit_drift_tier;

/* A kart game's drift: a button that locks a direction, tightens the turn and charges a boost. Its layout is
 * frozen: what a later release adds to drifts goes at the end of kwit_vehicle. */
typedef struct kwit_drift {
    bool enabled;
    float min_speed;   /* units/s below which a drift neither starts nor lasts */
    float turn_radius; /* factor on the turn radius while drifting */
    float grip;        /* factor on the sideways grip while drifting */
    float speed;       /* factor on the top speed while drifting */
    int32_t tier_count;
    kwit_drift_tier tiers[KWIT_DRIFT_TIERS];
} kwit_drift;

typedef struct kwit_vehicle {
    uint32_t size;
    float length, width;        /* units */
    float top_speed;            /* units/s */
    kwit_by_speed acceleration; /* units/s^2 from the engine, before drag */
    kwit_by_speed braking;      /* units/s^2, before drag and downforce */
    kwit_by_speed grip;         /* units/s^2 sideways, before downforce */
    kwit_by_speed turn_radius;  /* units at full lock; the vehicle turns at the larger of this and v^2/grip */
    float drag;                 /* 1/units; slows the vehicle by drag * v^2 */
    float downforce;            /* 1/units; presses it on the road by downforce * v^2, as gravity does */
    float gravity;              /* units/s^2 */
    float steering_lag;         /* s in which the turn makes 63% of a change of steering */
    kwit_drift drift;

    /* Since 1.1.0. All are 0 by default, which is a vehicle on tyres that goes where its nose points. */
    float input_delay; /* s before any control starts to act, as with a queue of inputs */
    float damping;     /* 1/s; slows the vehicle by damping * v, as an engine's linear damping does */
    float thrust;      /* share of the engine and brakes that needs no grip: 1 for a jet or a propeller */
    float throttle_steering; /* share of the turn that is lost with the throttle shut, as on a jet boat */
    /* Radians/s at full lock. Unless it is 0 at every speed, it replaces turn_radius. A vehicle that has some
     * at rest turns on the spot. */
    kwit_by_speed turn_rate;
    kwit_by_speed slip_lag; /* s in which a sideways slide loses 63% of its speed, while the grip lasts */

    /* Since 1.1.0: more of the drift, all 0 by default. With a least turn, a kick or a lock-out, a drift
     * commits the vehicle, so a racer plans it ahead (docs/vehicles.md). */
    /* Share of full lock at which a drift still turns with the stick fully out. Unless it is 0, the stick's
     * travel spans the turns from this to the tightest, which is 1 / drift.turn_radius. */
    float drift_least_turn;
    /* Degrees by which the nose swings on into the bend after a drift is released at its tightest. After a
     * wider turn, it swings less in proportion. The stick steers as usual meanwhile, and no drift can start.
     */
    float drift_kick;
    float drift_kick_seconds; /* s that the swing takes; after a shorter drift, it stops after that long */
    float drift_lockout;      /* s from a release before another drift can start */
    float
        drift_boost_at_once; /* share of a tier's extra speed that comes at the release, without the engine */
} kwit_vehicle;

/* The default kart, with its drift, in metres whatever the host's unit. In another, fill it as below. */
KWIT_API void kwit_vehicle_init(kwit_vehicle *vehicle, uint32_t size);
static inline kwit_vehicle kwit_vehicle_default(void) {
    kwit_vehicle vehicle;
    kwit_vehicle_init(&vehicle, sizeof vehicle);
    return vehicle;
}

/* These three overwrite a vehicle that came from kwit_vehicle_default(), in the host's units, and leave it
 * alone on failure. */

/* A plausible vehicle, without a drift, from its size (units) and top speed (units/s) alone. */
KWIT_API kwit_status kwit_vehicle_estimate(kwit_vehicle *vehicle, float length, float width, float top_speed,
                                           const kwit_host *host, kwit_error *error);
KWIT_API kwit_status kwit_vehicle_load(kwit_vehicle *vehicle, const char *path, const kwit_host *host,
                                       kwit_error *error);
/* From memory; `name` is shown in messages. */
KWIT_API kwit_status kwit_vehicle_parse(kwit_vehicle *vehicle, const char *name, const void *data,
                                        size_t length, const kwit_host *host, kwit_error *error);

/* Writes a vehicle file. */
KWIT_API kwit_status kwit_vehicle_write(const kwit_vehicle *vehicle, kwit_sink sink, const kwit_host *host,
                                        kwit_error *error);

#ifdef __cplusplus
}
#endif

#endif
