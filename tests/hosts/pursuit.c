#include "pursuit.h"

#include "numbers.h"

#include <stdlib.h>

#define GIVES_UP 3.0  /* s stuck */
#define WALL_COST 8.0 /* s that the search charges for a hit */
#define LOST_COST 1e4 /* s that it charges for a lap not finished */
#define TUNING_LAPS 2

/* A loop, with the speed that the bot allows itself at each point. */
typedef struct course {
    host_world world;
    double speeds[HOST_MAX_POINTS];
} course;

static void plan_speeds(course *c, const host_pursuit *pursuit) {
    const host_loop *loop = &c->world.loop;
    const int window = 4; /* points to each side over which a bend is averaged, as the bot cuts a kink */
    double squared = INFINITY;
    for (int i = 2 * loop->count - 1; i >= 0; i--) {
        double bend = 1e-9;
        for (int j = -window; j <= window; j++)
            bend += host_loop_point(loop, i + j)->curvature / (2 * window + 1);
        squared = fmin(squared + 2 * pursuit->slowing * loop->spacing, pursuit->cornering / fabs(bend));
        c->speeds[i % loop->count] = sqrt(squared);
    }
}

static host_pad pursue(const course *c, const host_pursuit *pursuit) {
    const host_loop *loop = &c->world.loop;
    const host_car *car = &c->world.cars[0];
    const host_body *body = &car->body;
    const double nearest_aim = 5, pedal_span = 1.5; /* m, m/s */
    double speed = sqrt(body->vx * body->vx + body->vy * body->vy);
    double aim = (car->place.distance + nearest_aim + pursuit->look_ahead * speed) / loop->spacing;
    const host_point *point = host_loop_point(loop, (int)floor(aim));
    double beyond = (aim - floor(aim)) * loop->spacing;
    double bearing =
        atan2(point->y + beyond * point->forward_y - body->y, point->x + beyond * point->forward_x - body->x);
    double error = remainder(bearing - body->heading, 2 * HOST_PI) - pursuit->anticipation * body->yaw_rate;
    double allowed = c->speeds[host_loop_point(loop, car->place.point) - loop->points];
    double pedal = (allowed - speed) / pedal_span;
    return (host_pad){.steer = host_clamp(-pursuit->gain * error, -1, 1),
                      .throttle = host_clamp(pedal + 1, 0, 1),
                      .brake = host_clamp(-pedal - 1, 0, 1)};
}

/* Stops early once the time and the hits have cost more than `budget`. */
static host_tally drive(course *c, const host_pursuit *pursuit, const host_rules *rules, int laps,
                        double budget) {
    const host_tally *tally = &c->world.cars[0].tally;
    plan_speeds(c, pursuit);
    host_world_start(&c->world, rules, 1, laps);
    while (tally->laps < laps && tally->stuck < GIVES_UP &&
           tally->time + WALL_COST * tally->wall_hits < budget) {
        host_pad pad = pursue(c, pursuit);
        host_world_step(&c->world, &pad);
    }
    return *tally;
}

static course *make_courses(uint32_t first_loop, int count) {
    course *courses = calloc((size_t)count, sizeof *courses);
    if (!courses)
        abort();
    for (int i = 0; i < count; i++)
        host_loop_generate(&courses[i].world.loop, first_loop + (uint32_t)i);
    return courses;
}

host_tally host_pursuit_race(const host_pursuit *pursuit, const host_rules *rules, uint32_t loop, int laps) {
    course *c = make_courses(loop, 1);
    host_tally tally = drive(c, pursuit, rules, laps, INFINITY);
    free(c);
    return tally;
}

typedef struct search {
    const host_rules *rules;
    course *courses;
    int course_count;
    host_pursuit best;
    double least; /* s */
} search;

/* Keeps a setting that is better than the best so far. */
static void try_setting(search *s, host_pursuit pursuit) {
    const double worthwhile = 0.999;
    double cost = 0;
    for (int i = 0; i < s->course_count && cost < s->least; i++) {
        host_tally tally = drive(&s->courses[i], &pursuit, s->rules, TUNING_LAPS, s->least - cost);
        cost += tally.time + WALL_COST * tally.wall_hits + LOST_COST * (TUNING_LAPS - tally.laps);
    }
    if (cost >= worthwhile * s->least)
        return;
    s->best = pursuit;
    s->least = cost;
}

/* A seeded draw round `centre`, with each figure up to `spread` times larger or smaller. */
static host_pursuit drawn_round(host_pursuit centre, double spread, uint64_t *chance) {
    centre.look_ahead *= pow(spread, host_draw(chance, -0.6, 0.6));
    centre.gain *= pow(spread, host_draw(chance, -1, 1));
    centre.anticipation *= pow(spread, host_draw(chance, -1.5, 1.5));
    centre.cornering *= pow(spread, host_draw(chance, -1, 1));
    centre.slowing *= pow(spread, host_draw(chance, -1, 1));
    return centre;
}

/* Scatters settings widely, then in ever smaller clouds round the best. */
host_pursuit host_pursuit_tune(const host_rules *rules, uint32_t first_loop, int loop_count) {
    static const double SPREADS[] = {2, 1.6, 1.35, 1.2, 1.1};
    const int wide_draws = 50, draws = 30;
    const host_pursuit usual = {0.7, 3, 0.1, 10, 0.8 * rules->vehicle.braking};
    search s = {rules, make_courses(first_loop, loop_count), loop_count, usual, INFINITY};
    uint64_t chance = 1;
    for (int i = 0; i < wide_draws; i++)
        try_setting(&s, drawn_round(usual, 3, &chance));
    for (size_t i = 0; i < sizeof SPREADS / sizeof *SPREADS; i++)
        for (int j = 0; j < draws; j++)
            try_setting(&s, drawn_round(s.best, SPREADS[i], &chance));
    free(s.courses);
    return s.best;
}
