#include "skid_kart.h"

#include "numbers.h"
#include "support/check.h"

#include <string.h>

#define DT (1.0 / 60)
#define LEAST_DRIFT_SPEED 8.0 /* m/s */
#define LEAST_RADIUS 3.0      /* m */
#define STICK_RATE 7.0        /* full locks a second */
#define COURSE_LAG 0.03       /* s */
#define ENGINE 9.0            /* m/s^2 */
#define BRAKES 18.0
#define WIDTH 1.0 /* m */

typedef struct telling {
    skid_rules rules;
    bool calibrates;
    kwit_behaviour *behaviour;
} telling;

static void tell_vehicle(void *user, kwit_vehicle *told) {
    const telling *t = user;
    const skid_rules *rules = &t->rules;
    told->drift = (kwit_drift){
        .enabled = true,
        .min_speed = LEAST_DRIFT_SPEED,
        .turn_radius = (float)(1 / rules->tightest),
        .grip = 1,
        .speed = 1,
        .tier_count = rules->charge > 0,
        .tiers = {{(float)rules->charge, (float)rules->boost, (float)rules->boost_seconds}},
    };
    told->drift_least_turn = (float)rules->widest;
    told->drift_kick = (float)rules->kick;
    told->drift_kick_seconds = (float)rules->kick_seconds;
    told->drift_lockout = (float)rules->lockout;
    if (!t->calibrates) {
        float knee = (float)(LEAST_RADIUS * rules->turn_rate), fastest = (float)(2 * rules->top_speed);
        told->turn_radius =
            (kwit_by_speed){2, {knee, fastest}, {LEAST_RADIUS, fastest / (float)rules->turn_rate}};
        told->acceleration = kwit_at_any_speed(ENGINE);
        told->braking = kwit_at_any_speed(BRAKES);
        told->grip = kwit_at_any_speed(150);
        told->steering_lag = 0.1f;
    }
}

static void tell_racer(void *user, int car, kwit_racer_desc *desc) {
    (void)car;
    desc->behaviour = ((const telling *)user)->behaviour;
}

skid_game skid_open(skid_rules rules, uint32_t loop, const char *behaviour, bool calibrates) {
    telling t = {rules, calibrates,
                 kwit_racing_parse("driver.yaml", behaviour, strlen(behaviour), NULL, NULL)};
    assert_non_null(t.behaviour);
    host_setup setup = host_setup_of(HOST_KINEMATIC);
    setup.rules.vehicle.length = 1.6;
    setup.rules.vehicle.width = WIDTH;
    setup.rules.vehicle.top_speed = rules.top_speed;
    setup.loop = loop;
    setup.calibrate = calibrates;
    setup.hooks = (host_hooks){.user = &t, .vehicle = tell_vehicle, .racer = tell_racer};
    host_game *host = host_open(&setup);
    kwit_behaviour_destroy(host->behaviour); /* nobody drives by it, and the host is to free ours instead */
    host->behaviour = t.behaviour;
    host->setup.hooks = (host_hooks){0};
    const host_car *car = &host->world.cars[0];
    return (skid_game){
        .rules = rules,
        .host = host,
        .kart = {.place = car->place,
                 .x = car->body.x,
                 .y = car->body.y,
                 .heading = car->body.heading,
                 .course = car->body.heading},
    };
}

void skid_close(skid_game *game) {
    host_close(game->host);
}

static kwit_controls ask(const skid_game *game) {
    const skid_kart *kart = &game->kart;
    kwit_state state = kwit_state_default();
    state.position = (kwit_vec3){kart->x, kart->y, 0};
    state.forward = (kwit_vec3){cos(kart->heading), sin(kart->heading), 0};
    state.velocity = (kwit_vec3){kart->speed * cos(kart->course), kart->speed * sin(kart->course), 0};
    state.condition = kart->touching ? KWIT_TOUCHING : 0;
    state.drift = -kart->drift;
    state.drift_seconds = (float)kart->charge;
    state.speed_factor = kart->boost_left > 0 ? (float)game->rules.boost : 1;
    state.factor_seconds = (float)fmax(kart->boost_left, 0);
    kwit_controls controls = kwit_controls_default();
    assert_int_equal(kwit_race_set_state(game->host->race, game->host->racers[0], &state), KWIT_OK);
    assert_int_equal(kwit_race_update(game->host->race, DT), KWIT_OK);
    assert_int_equal(kwit_race_get_controls(game->host->race, game->host->racers[0], &controls), KWIT_OK);
    return controls;
}

/* The share of full lock, to the left. */
static double turn_of(const skid_rules *rules, const skid_kart *kart) {
    if (kart->drift == 0)
        return kart->stick;
    double inwards = (1 + kart->drift * kart->stick) / 2;
    return kart->drift * (rules->widest + (rules->tightest - rules->widest) * inwards);
}

static void release(const skid_rules *rules, skid_kart *kart) {
    kart->kick_rate =
        turn_of(rules, kart) / rules->tightest * rules->kick * HOST_PI / 180 / rules->kick_seconds;
    kart->kick_seconds = kart->kick_left = fmin(kart->charge, rules->kick_seconds);
    kart->locked = rules->lockout;
    if (rules->charge > 0 && kart->charge >= rules->charge) {
        kart->boost_left = rules->boost_seconds;
        kart->boosts++;
    }
}

static void work_drift(const skid_rules *rules, skid_kart *kart, const kwit_controls *controls) {
    bool pressed = controls->drift && !kart->button, fast = kart->speed >= LEAST_DRIFT_SPEED;
    kart->button = controls->drift;
    if (kart->drift != 0 && !kart->button)
        release(rules, kart);
    if (!kart->button || !fast)
        kart->drift = 0;
    if (pressed && kart->locked > 0) {
        kart->refusals++;
    } else if (pressed && fast) {
        kart->drift = controls->steer < 0 ? 1 : -1;
        kart->drifts++;
    }
    kart->charge = kart->drift != 0 ? kart->charge + DT : 0;
    kart->locked -= DT;
    kart->boost_left -= DT;
}

static void move(const skid_rules *rules, skid_kart *kart, const kwit_controls *controls) {
    kart->stick = host_towards(kart->stick, -controls->steer, STICK_RATE * DT);
    kart->heading += turn_of(rules, kart) * fmin(rules->turn_rate, kart->speed / LEAST_RADIUS) * DT;
    if (kart->kick_left > 0)
        kart->heading += kart->kick_rate * (0.7 + 0.6 * kart->kick_left / kart->kick_seconds) * DT;
    kart->kick_left -= DT;
    kart->course += (kart->heading - kart->course) * host_share(DT, COURSE_LAG);
    double top = rules->top_speed * (kart->boost_left > 0 ? rules->boost : 1);
    double pushed = kart->speed + (ENGINE * controls->throttle - BRAKES * controls->brake) * DT;
    kart->speed = host_clamp(pushed, 0, fmax(top, kart->speed - ENGINE * DT));
    kart->x += kart->speed * cos(kart->course) * DT;
    kart->y += kart->speed * sin(kart->course) * DT;
}

/* A wall turns the kart along it, and takes half of its speed. */
static void meet_walls(const host_loop *loop, skid_kart *kart) {
    kart->place = host_loop_follow(loop, kart->place, kart->x, kart->y);
    const host_point *point = host_loop_point(loop, kart->place.point);
    double over = kart->place.offset -
                  host_clamp(kart->place.offset, WIDTH / 2 - point->right_wall, point->left_wall - WIDTH / 2);
    if (over != 0) {
        kart->x += over * point->forward_y;
        kart->y -= over * point->forward_x;
        kart->heading = kart->course = atan2(point->forward_y, point->forward_x);
        kart->speed *= kart->touching ? 1 : 0.5;
        kart->wall_hits += kart->time > kart->touched + 0.5;
        kart->touched = kart->time;
    }
    kart->touching = over != 0;
}

void skid_step(skid_game *game) {
    kwit_controls controls = ask(game);
    work_drift(&game->rules, &game->kart, &controls);
    move(&game->rules, &game->kart, &controls);
    meet_walls(&game->host->world.loop, &game->kart);
    game->kart.time += DT;
}

void skid_drive(skid_game *game, int laps) {
    const host_loop *loop = &game->host->world.loop;
    double distance = laps * loop->count * loop->spacing;
    while (game->kart.place.distance < distance && game->kart.time < 3 * distance / game->rules.top_speed)
        skid_step(game);
}
