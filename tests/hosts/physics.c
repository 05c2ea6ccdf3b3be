/* How each kind of vehicle answers its pad. */
#include "physics.h"

#include "numbers.h"

#define GRAVITY 9.81
#define REVERSE_SHARE 0.35 /* of the forward drive */
#define CREEP 0.5          /* m/s below which a brake fades, so that it stops and never reverses */

/* One step's givens, with the velocity in the body's own axes. A kind changes `ahead` and `aside`. */
typedef struct step {
    const host_vehicle *vehicle;
    host_pad pad;
    double left;  /* the steering, positive to the left */
    double drive; /* the throttle, negative in reverse */
    double surface, dt;
    double nose_x, nose_y;
    double ahead, aside; /* m/s; aside is to the left */
} step;

static double direction_of(double speed) {
    return host_clamp(speed / CREEP, -1, 1);
}

/* A solid ball has 2/5 of a hoop's inertia, so friction changes its roll 2.5 times as fast as its velocity.
 * Angular damping sets the top speed. As in the usual recipe, the nose does not turn at rest. */
static void move_sphere(step *s, host_body *body) {
    const host_vehicle *v = s->vehicle;
    const double spin_gain = 2.5, inertia = 1 + spin_gain, turns_from = 1.5;
    double roll_ahead = body->roll_x * s->nose_x + body->roll_y * s->nose_y;
    double roll_aside = body->roll_y * s->nose_x - body->roll_x * s->nose_y;
    double push = v->acceleration * s->drive - v->braking * s->pad.brake * direction_of(roll_ahead);
    double damping = v->acceleration / v->top_speed;
    roll_ahead += inertia * (push - damping * roll_ahead) * s->dt;
    roll_aside -= inertia * damping * roll_aside * s->dt;

    double skid_ahead = roll_ahead - s->ahead, skid_aside = roll_aside - s->aside;
    double skid = fmax(hypot(skid_ahead, skid_aside), 1e-9);
    double share = fmin(1 / inertia, v->grip * s->surface * s->dt / skid);
    s->ahead += share * skid_ahead;
    s->aside += share * skid_aside;
    roll_ahead -= spin_gain * share * skid_ahead;
    roll_aside -= spin_gain * share * skid_aside;
    body->roll_x = roll_ahead * s->nose_x - roll_aside * s->nose_y;
    body->roll_y = roll_ahead * s->nose_y + roll_aside * s->nose_x;

    double moving = fmin(hypot(s->ahead, s->aside) / turns_from, 1);
    bool backing = s->pad.reverse && s->ahead < 0;
    body->yaw_rate = s->left * v->turn_rate * (backing ? -moving : moving);
}

/* The turn rate peaks at a quarter of the top speed, and has lost 40% at the top. */
static void move_kinematic(step *s, host_body *body) {
    const host_vehicle *v = s->vehicle;
    const double peak_at = 0.25, loss = 0.4, coasting = 0.3, most_ahead_of_body = 0.3;
    double wanted = v->top_speed * s->drive;
    bool gaining = fabs(wanted) > fabs(body->drive) || wanted * body->drive < 0;
    body->drive = host_towards(body->drive, wanted, v->acceleration * (gaining ? 1 : coasting) * s->dt);
    body->drive = host_towards(body->drive, 0, v->braking * s->pad.brake * s->dt);
    /* A wall that stops the body stops the drive too. */
    body->drive = host_towards(s->ahead, body->drive, most_ahead_of_body * v->top_speed);

    double blend = host_share(s->dt, 1 / (v->side_damping * s->surface));
    s->ahead += (body->drive - s->ahead) * blend;
    s->aside -= s->aside * blend;

    double pace = fabs(s->ahead) / v->top_speed;
    double turning = fmin(pace / peak_at, 1 - loss * (pace - peak_at) / (1 - peak_at));
    body->yaw_rate = s->left * v->turn_rate * copysign(turning, s->ahead);
}

/* Air drags it by the square of its speed, whichever way it faces. Its fins bite more as it goes faster, and
 * its air brake acts against the velocity. */
static void move_hover(step *s, host_body *body) {
    const host_vehicle *v = s->vehicle;
    const double fins_at_rest = 0.5;
    double speed = hypot(s->ahead, s->aside), pace = speed / v->top_speed;
    double slowing = (v->acceleration * pace * pace + v->braking * s->pad.brake) / fmax(speed, CREEP);
    double fins = v->side_damping * (fins_at_rest + (1 - fins_at_rest) * pace);
    s->ahead += (v->acceleration * s->drive - slowing * s->ahead) * s->dt;
    s->aside -= (slowing + fins) * s->aside * s->dt;
    body->yaw_rate += (s->left * v->turn_rate - body->yaw_rate) * host_share(s->dt, v->response);
}

/* The rudder turns it by the flow past it: the hull's speed and the propeller's wash. It stalls as the speed
 * rises. The keel's lift is square to the flow, so it turns the velocity, and costs some of it. */
static void move_boat(step *s, host_body *body) {
    const host_vehicle *v = s->vehicle;
    const double spool = 0.4, wash = 0.12, stall = 0.9, keel_at_rest = 0.25, keel_return = 0.6;
    body->drive += (s->drive - body->drive) * host_share(s->dt, spool);
    double pace = s->ahead / v->top_speed;
    double flow = s->ahead + wash * v->top_speed * body->drive;
    double rate = s->left * flow / (v->turn_radius * (1 + stall * fabs(pace)));
    body->yaw_rate += (rate - body->yaw_rate) * host_share(s->dt, v->response);

    double lift = -v->side_damping * (keel_at_rest + (1 - keel_at_rest) * fabs(pace)) * s->aside;
    double forward_lift = -keel_return * lift * s->aside / fmax(fabs(s->ahead), 0.2 * v->top_speed);
    double push = v->acceleration * (body->drive - pace * fabs(pace));
    s->ahead += (push + (forward_lift - v->braking * s->pad.brake) * direction_of(s->ahead)) * s->dt;
    s->aside += lift * s->dt;
}

/* The stick asks for a lean, which follows as a damped spring. A lean of a balances g tan(a) sideways. */
static void move_bike(step *s, host_body *body) {
    const host_vehicle *v = s->vehicle;
    const double damping_ratio = 0.85, tyre_lag = 0.04, least_lengthways = 0.3;
    double most = fmin(v->grip, s->ahead * s->ahead / v->turn_radius);
    double spring = 2 * damping_ratio / v->response;
    double lean_gap = atan(s->left * most / GRAVITY) - body->lean;
    body->lean_rate += spring * (spring * lean_gap - 2 * damping_ratio * body->lean_rate) * s->dt;
    body->lean += body->lean_rate * s->dt;

    double grip = v->grip * s->surface;
    double sideways = host_clamp(GRAVITY * tan(body->lean), -fmin(most, grip), fmin(most, grip));
    body->yaw_rate = fabs(s->ahead) > 1e-3 ? sideways / s->ahead : 0;
    s->aside = host_towards(s->aside, 0, fmin(fabs(s->aside) / tyre_lag, 2 * grip) * s->dt);

    double pace = s->ahead / v->top_speed;
    double spare = fmax(sqrt(grip * grip - sideways * sideways), least_lengthways * grip);
    double push = v->acceleration * s->drive - v->braking * s->pad.brake * direction_of(s->ahead);
    s->ahead += (host_clamp(push, -spare, spare) - v->acceleration * pace * fabs(pace)) * s->dt;
}

/* Steering sets the tracks' speeds apart, and neither can pass the top speed, so a turn slows it. */
static void move_tank(step *s, host_body *body) {
    const host_vehicle *v = s->vehicle;
    const double gearbox_lag = 0.12, rolling = 0.25;
    double half_gap = (body->right - body->left) / 2;
    half_gap += (s->left * v->turn_rate * v->width / 2 - half_gap) * host_share(s->dt, gearbox_lag);
    double grip = v->grip * s->surface;
    double resisting = v->braking * s->pad.brake + rolling * v->acceleration * (1 - s->pad.throttle);
    double push = v->acceleration * s->drive - resisting * direction_of(s->ahead);
    double fastest = v->top_speed - fabs(half_gap);
    double tracks = host_clamp(s->ahead + push * s->dt, -REVERSE_SHARE * fastest, fastest);
    body->left = tracks - half_gap;
    body->right = tracks + half_gap;
    body->yaw_rate = 2 * half_gap / v->width;
    s->ahead = host_towards(s->ahead, tracks, grip * s->dt);
    s->aside = host_towards(s->aside, 0, grip * s->dt);
}

/* A brush tyre's share of its peak force: a cubic that flattens where the whole patch slides. */
static double brush(double aside, double ahead, double sliding_slip) {
    const double slowest = 3; /* m/s; a slip angle means nothing at rest */
    double slip = host_clamp(aside / fmax(fabs(ahead), slowest) / sliding_slip, -1, 1);
    double holding = 1 - fabs(slip);
    return -copysign(1 - holding * holding * holding, slip);
}

/* Four-wheel drive, with the weight midway between the axles. Forces are per unit of mass. The handbrake
 * locks the rear wheels, whose friction then only opposes their motion. */
static void move_car(step *s, host_body *body) {
    const host_vehicle *v = s->vehicle;
    const double front_slip = 0.24, rear_slip = 0.17, rear_grip = 1.12, locked_grip = 0.7;
    const double front_brakes = 0.62, front_drive = 0.45, most_lengthways = 0.9, lock_halves_at = 30;
    double arm = 0.31 * v->length, gyration = 1.05 * arm;
    double angle = s->left * atan(2 * arm / v->turn_radius) / (1 + fabs(s->ahead) / lock_halves_at);
    double cosine = cos(angle), sine = sin(angle);

    double front_peak = v->grip * s->surface / 2, rear_peak = rear_grip * front_peak;
    double engine = v->acceleration * s->drive, brakes = v->braking * s->pad.brake * direction_of(s->ahead);
    double front_along =
        host_towards(0, front_drive * engine - front_brakes * brakes, most_lengthways * front_peak);
    double rear_along = host_towards(0, (1 - front_drive) * engine - (1 - front_brakes) * brakes,
                                     most_lengthways * rear_peak);

    double front_aside = s->aside + arm * body->yaw_rate, rear_aside = s->aside - arm * body->yaw_rate;
    double front_across =
        brush(front_aside * cosine - s->ahead * sine, s->ahead * cosine + front_aside * sine, front_slip) *
        sqrt(front_peak * front_peak - front_along * front_along);
    double rear_across =
        brush(rear_aside, s->ahead, rear_slip) * sqrt(rear_peak * rear_peak - rear_along * rear_along);
    if (s->pad.handbrake) {
        double friction = locked_grip * rear_peak / fmax(hypot(s->ahead, rear_aside), CREEP);
        rear_along = -friction * s->ahead;
        rear_across = -friction * rear_aside;
    }

    double front_side = front_across * cosine + front_along * sine, pace = s->ahead / v->top_speed;
    double drag = v->acceleration * pace * fabs(pace);
    s->ahead += (rear_along + front_along * cosine - front_across * sine - drag) * s->dt;
    s->aside += (front_side + rear_across) * s->dt;
    body->yaw_rate += arm * (front_side - rear_across) / (gyration * gyration) * s->dt;
}

static const struct {
    void (*move)(step *, host_body *);
    double longest_step; /* s */
    bool on_rails;       /* its velocity turns with its nose */
} KINDS[HOST_KINDS] = {
    [HOST_SPHERE] = {move_sphere, 1.0 / 60, false}, [HOST_KINEMATIC] = {move_kinematic, 1.0 / 60, false},
    [HOST_HOVER] = {move_hover, 1.0 / 60, false},   [HOST_BOAT] = {move_boat, 1.0 / 60, false},
    [HOST_BIKE] = {move_bike, 1.0 / 60, true},      [HOST_TANK] = {move_tank, 1.0 / 60, false},
    [HOST_CAR] = {move_car, 1.0 / 120, false},
};

void host_move(const host_vehicle *vehicle, host_body *body, host_pad pad, double surface, double dt) {
    int count = (int)ceil(dt / KINDS[vehicle->kind].longest_step - 1e-6);
    step s = {.vehicle = vehicle, .pad = pad, .left = -pad.steer, .surface = surface, .dt = dt / count};
    s.drive = pad.reverse ? -REVERSE_SHARE * pad.throttle : pad.throttle;
    for (int i = 0; i < count; i++) {
        s.nose_x = cos(body->heading);
        s.nose_y = sin(body->heading);
        s.ahead = body->vx * s.nose_x + body->vy * s.nose_y;
        s.aside = body->vy * s.nose_x - body->vx * s.nose_y;
        KINDS[vehicle->kind].move(&s, body);
        body->heading += body->yaw_rate * s.dt;
        if (KINDS[vehicle->kind].on_rails) {
            s.nose_x = cos(body->heading);
            s.nose_y = sin(body->heading);
        }
        body->vx = s.ahead * s.nose_x - s.aside * s.nose_y;
        body->vy = s.ahead * s.nose_y + s.aside * s.nose_x;
        body->x += body->vx * s.dt;
        body->y += body->vy * s.dt;
    }
}
