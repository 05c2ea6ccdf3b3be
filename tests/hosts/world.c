#include "world.h"

#include "numbers.h"

#define BOUNCE 0.2        /* share of the closing speed that a contact gives back */
#define WALL_FRICTION 0.3 /* speed lost along a wall, for each m/s lost across it */
#define SAME_HIT 0.5      /* s within which contacts count as one */
#define REVERSAL 0.02     /* of full lock; less is not felt */
#define START 4.0         /* s in which a slow car is not yet stuck */

/* Cars collide as discs. */
static double radius_of(const host_vehicle *vehicle) {
    return (2 * vehicle->width + vehicle->length) / 6;
}

void host_world_start(host_world *world, const host_rules *rules, int cars, int laps) {
    world->rules = *rules;
    world->laps = laps;
    world->frame = 0;
    world->time = 0;
    world->car_count = cars;
    const host_point *line = &world->loop.points[0];
    for (int i = 0; i < cars; i++) {
        double back = 3 + i * (0.6 * rules->vehicle.length + 1);
        double left = cars > 1 ? line->width * (i % 2 - 0.5) * 0.4 : 0;
        world->cars[i] = (host_car){.last_wall_hit = -SAME_HIT, .last_car_hit = -SAME_HIT};
        host_world_place(world, i, line->x - back * line->forward_x - left * line->forward_y,
                         line->y - back * line->forward_y + left * line->forward_x,
                         atan2(line->forward_y, line->forward_x));
    }
}

void host_world_place(host_world *world, int car, double x, double y, double heading) {
    host_car *placed = &world->cars[car];
    placed->body = (host_body){.x = x, .y = y, .heading = heading};
    host_place nearest = placed->place;
    double least = INFINITY;
    for (int i = -world->loop.count / 2; i < world->loop.count / 2; i++) {
        const host_point *point = host_loop_point(&world->loop, placed->place.point + i);
        double squared = (x - point->x) * (x - point->x) + (y - point->y) * (y - point->y);
        if (squared < least) {
            least = squared;
            nearest.point = placed->place.point + i;
        }
    }
    placed->place = host_loop_follow(&world->loop, nearest, x, y);
}

static host_pad pad_that_acts(const host_world *world, host_car *car, host_pad given) {
    const host_rules *rules = &world->rules;
    int delay = (int)fmin(round(rules->delay * rules->frame_rate), HOST_MAX_DELAY - 1);
    car->queue[(world->frame + delay) % HOST_MAX_DELAY] = given;
    host_pad pad = car->queue[world->frame % HOST_MAX_DELAY];
    car->steering += (pad.steer - car->steering) * host_share(1 / rules->frame_rate, rules->steering_lag);
    pad.steer = car->steering;
    return pad;
}

static bool part_cars(host_body *a, host_body *b, double radius) {
    double dx = b->x - a->x, dy = b->y - a->y, distance = sqrt(dx * dx + dy * dy);
    if (distance >= 2 * radius || distance == 0)
        return false;
    double normal_x = dx / distance, normal_y = dy / distance, overlap = 2 * radius - distance;
    double closing = fmax((a->vx - b->vx) * normal_x + (a->vy - b->vy) * normal_y, 0);
    host_body *bodies[2] = {a, b};
    for (int i = 0; i < 2; i++) {
        double half = i - 0.5;
        bodies[i]->x += half * overlap * normal_x;
        bodies[i]->y += half * overlap * normal_y;
        bodies[i]->vx += half * (1 + BOUNCE) * closing * normal_x;
        bodies[i]->vy += half * (1 + BOUNCE) * closing * normal_y;
    }
    return true;
}

/* The one that pushes a car towards the left if `push` is above 0. */
static double wall_beside(const host_point *point, double push) {
    return push > 0 ? point->right_wall : point->left_wall;
}

static bool keep_within_walls(const host_world *world, host_car *car, host_place before) {
    const host_point *point = host_loop_point(&world->loop, car->place.point);
    double radius = radius_of(&world->rules.vehicle);
    double allowed = host_clamp(car->place.offset, radius - point->right_wall, point->left_wall - radius);
    double push = allowed - car->place.offset;
    if (push == 0)
        return false;
    host_body *body = &car->body;
    double along = body->vx * point->forward_x + body->vy * point->forward_y;
    double across = body->vy * point->forward_x - body->vx * point->forward_y;
    double jut =
        fabs(wall_beside(host_loop_point(&world->loop, before.point), push) - wall_beside(point, push));
    if (jut > radius && fabs(push) > radius) { /* the end of a wall that juts into the road */
        body->x += (before.distance - car->place.distance) * point->forward_x;
        body->y += (before.distance - car->place.distance) * point->forward_y;
        along *= -BOUNCE;
        car->place = before;
    } else {
        if (across * push < 0) {
            along = host_towards(along, 0, WALL_FRICTION * (1 + BOUNCE) * fabs(across));
            across *= -BOUNCE;
        }
        body->x -= push * point->forward_y;
        body->y += push * point->forward_x;
        car->place.offset = allowed;
    }
    body->vx = along * point->forward_x - across * point->forward_y;
    body->vy = along * point->forward_y + across * point->forward_x;
    return true;
}

static void count_reversal(host_car *car, double stick) {
    double travel = stick - car->stick_extreme;
    if (travel * car->stick_direction > 0) {
        car->stick_extreme = stick;
    } else if (fabs(travel) > REVERSAL) {
        car->tally.reversals += car->stick_direction != 0;
        car->stick_direction = copysign(1, travel);
        car->stick_extreme = stick;
    }
}

static void count_hit(int *hits, double *last, double now) {
    *hits += now - *last >= SAME_HIT;
    *last = now;
}

static void count_progress(const host_world *world, host_car *car) {
    const host_point *point = host_loop_point(&world->loop, car->place.point);
    host_tally *tally = &car->tally;
    double speed = car->body.vx * point->forward_x + car->body.vy * point->forward_y;
    if (world->time > START && speed < world->rules.vehicle.top_speed / 20)
        tally->stuck += world->time - tally->time;
    tally->time = world->time;
    double past_line = car->place.distance - (tally->laps + 1) * world->loop.count * world->loop.spacing;
    if (past_line < 0)
        return;
    double crossed = world->time - fmin(past_line / fmax(speed, 1e-3), 1 / world->rules.frame_rate);
    tally->lap_times[tally->laps++] = crossed - car->lap_began;
    car->lap_began = crossed;
}

void host_world_step(host_world *world, const host_pad *pads) {
    const host_vehicle *vehicle = &world->rules.vehicle;
    double dt = 1 / world->rules.frame_rate;
    bool on_car[HOST_MAX_CARS] = {false};
    for (int i = 0; i < world->car_count; i++) {
        host_car *car = &world->cars[i];
        double surface = host_loop_point(&world->loop, car->place.point)->surface;
        host_move(vehicle, &car->body, pad_that_acts(world, car, pads[i]), surface, dt);
        for (int j = 0; j < i; j++)
            if (part_cars(&car->body, &world->cars[j].body, radius_of(vehicle)))
                on_car[i] = on_car[j] = true;
    }
    world->frame++;
    world->time += dt;
    for (int i = 0; i < world->car_count; i++) {
        host_car *car = &world->cars[i];
        host_place before = car->place;
        car->place = host_loop_follow(&world->loop, before, car->body.x, car->body.y);
        bool on_wall = keep_within_walls(world, car, before);
        car->touching = on_wall || on_car[i];
        if (car->tally.laps >= world->laps)
            continue;
        if (on_wall)
            count_hit(&car->tally.wall_hits, &car->last_wall_hit, world->time);
        if (on_car[i])
            count_hit(&car->tally.car_hits, &car->last_car_hit, world->time);
        count_reversal(car, pads[i].steer);
        count_progress(world, car);
    }
}

bool host_world_finished(const host_world *world) {
    for (int i = 0; i < world->car_count; i++)
        if (world->cars[i].tally.laps < world->laps)
            return false;
    return true;
}
