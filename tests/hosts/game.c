#include "game.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Where east and north point in each of kwit_axes. */
static const struct {
    kwit_vec3 east, north;
} AXES[] = {
    [KWIT_AXES_Z_UP] = {{1, 0, 0}, {0, 1, 0}},       [KWIT_AXES_Y_UP] = {{1, 0, 0}, {0, 0, -1}},
    [KWIT_AXES_UNITY] = {{1, 0, 0}, {0, 0, 1}},      [KWIT_AXES_UNREAL] = {{0, 1, 0}, {1, 0, 0}},
    [KWIT_AXES_2D_SCREEN] = {{1, 0, 0}, {0, -1, 0}},
};

static void require(bool done, const kwit_error *error) {
    if (done)
        return;
    fprintf(stderr, "%s\n", error->text);
    abort();
}

static void require_ok(const host_game *game, kwit_status status) {
    require(status == KWIT_OK, kwit_race_error(game->race));
}

static float in_units(const host_setup *setup, double metres) {
    return (float)(metres * setup->scale / setup->metres_per_unit);
}

kwit_vec3 host_to_game(const host_setup *setup, double x, double y) {
    kwit_vec3 east = AXES[setup->axes].east, north = AXES[setup->axes].north;
    double units = setup->scale / setup->metres_per_unit;
    return (kwit_vec3){units * (x * east.x + y * north.x), units * (x * east.y + y * north.y),
                       units * (x * east.z + y * north.z)};
}

static double metres_along(const host_setup *setup, kwit_vec3 point, kwit_vec3 axis) {
    return (point.x * axis.x + point.y * axis.y + point.z * axis.z) * setup->metres_per_unit / setup->scale;
}

host_setup host_setup_of(host_kind kind) {
    return (host_setup){.rules = {.vehicle = host_vehicle_of(kind, 0), .frame_rate = 60},
                        .loop = 1,
                        .cars = 1,
                        .laps = 5,
                        .scale = 1,
                        .metres_per_unit = 1,
                        .behaviour = "racer.yaml",
                        .calibrate = true,
                        .tells_touching = true};
}

static void make_track(host_game *game) {
    const host_loop *loop = &game->world.loop;
    kwit_vec3 points[HOST_MAX_POINTS];
    float half_widths[HOST_MAX_POINTS];
    for (int i = 0; i < loop->count; i++) {
        points[i] = host_to_game(&game->setup, loop->points[i].x, loop->points[i].y);
        half_widths[i] = in_units(&game->setup, loop->points[i].width / 2);
    }
    kwit_ribbon_desc road = kwit_ribbon_desc_default();
    road.count = loop->count;
    road.points = points;
    road.left_widths = road.right_widths = half_widths;
    kwit_section_desc verges = kwit_section_desc_default();
    verges.left_run_off = verges.right_run_off = in_units(&game->setup, loop->verge);
    kwit_track_desc desc = kwit_track_desc_default();
    desc.name = "loop";
    desc.ribbons = &road;
    desc.sections = &verges;
    desc.ribbon_count = desc.section_count = 1;
    kwit_error error;
    game->track = kwit_track_create(&desc, &game->host, &error);
    require(game->track, &error);
}

static void make_race(host_game *game) {
    const host_hooks *hooks = &game->setup.hooks;
    kwit_error error;
    game->behaviour = kwit_racing_load(game->setup.behaviour, &game->host, &error);
    require(game->behaviour, &error);
    kwit_race_desc desc = kwit_race_desc_default();
    desc.track = game->track;
    desc.laps = 0;
    desc.seed = game->setup.loop;
    if (hooks->race)
        hooks->race(hooks->user, &desc);
    game->race = kwit_race_create(&desc, &game->host, &error);
    require(game->race, &error);
}

static void add_racers(host_game *game) {
    const host_setup *setup = &game->setup;
    const host_vehicle *real = &setup->rules.vehicle;
    kwit_error error;
    kwit_vehicle told = kwit_vehicle_default();
    kwit_status status =
        kwit_vehicle_estimate(&told, in_units(setup, real->length), in_units(setup, real->width),
                              in_units(setup, real->top_speed), &game->host, &error);
    require(status == KWIT_OK, &error);
    if (setup->hooks.vehicle)
        setup->hooks.vehicle(setup->hooks.user, &told);
    for (int i = 0; i < setup->cars; i++) {
        kwit_racer_desc desc = kwit_racer_desc_default();
        desc.behaviour = game->behaviour;
        desc.vehicle = &told;
        desc.calibrate = setup->calibrate;
        if (setup->hooks.racer)
            setup->hooks.racer(setup->hooks.user, i, &desc);
        require_ok(game, kwit_race_add_racer(game->race, &desc, &game->racers[i]));
        game->controls[i] = kwit_controls_default();
    }
}

host_game *host_open(const host_setup *setup) {
    host_game *game = calloc(1, sizeof *game);
    if (!game)
        abort();
    game->setup = *setup;
    game->host = kwit_host_default();
    game->host.axes = setup->axes;
    game->host.metres_per_unit = setup->metres_per_unit;
    if (setup->hooks.host)
        setup->hooks.host(setup->hooks.user, &game->host);
    host_loop_generate(&game->world.loop, setup->loop);
    host_world_start(&game->world, &setup->rules, setup->cars, setup->laps);
    make_track(game);
    make_race(game);
    add_racers(game);
    return game;
}

void host_close(host_game *game) {
    kwit_race_destroy(game->race);
    kwit_behaviour_destroy(game->behaviour);
    kwit_track_destroy(game->track);
    free(game);
}

static void tell_state(host_game *game, int index) {
    const host_setup *setup = &game->setup;
    const host_car *car = &game->world.cars[index];
    kwit_state state = kwit_state_default();
    state.position = host_to_game(setup, car->body.x, car->body.y);
    state.forward = host_to_game(setup, cos(car->body.heading), sin(car->body.heading));
    state.velocity = host_to_game(setup, car->body.vx, car->body.vy);
    if (car->touching && setup->tells_touching)
        state.condition |= KWIT_TOUCHING;
    if (game->controls[index].warp)
        state.condition |= KWIT_WARPED;
    if (setup->hooks.state)
        setup->hooks.state(setup->hooks.user, index, &state);
    require_ok(game, kwit_race_set_state(game->race, game->racers[index], &state));
}

static void warp(host_game *game, int index) {
    const host_setup *setup = &game->setup;
    kwit_vec3 east = AXES[setup->axes].east, north = AXES[setup->axes].north;
    kwit_vec3 to = game->controls[index].warp_position, facing = game->controls[index].warp_forward;
    host_world_place(&game->world, index, metres_along(setup, to, east), metres_along(setup, to, north),
                     atan2(metres_along(setup, facing, north), metres_along(setup, facing, east)));
    host_tally *tally = &game->world.cars[index].tally;
    tally->warps += tally->laps < game->world.laps;
}

static host_pad read_pad(host_game *game, int index) {
    const host_hooks *hooks = &game->setup.hooks;
    kwit_controls *controls = &game->controls[index];
    require_ok(game, kwit_race_get_controls(game->race, game->racers[index], controls));
    if (hooks->controls)
        hooks->controls(hooks->user, index, controls);
    return (host_pad){.steer = controls->steer,
                      .throttle = controls->throttle,
                      .brake = controls->brake,
                      .reverse = controls->reverse,
                      .handbrake = controls->handbrake};
}

bool host_step(host_game *game) {
    host_world *world = &game->world;
    host_pad pads[HOST_MAX_CARS];
    for (int i = 0; i < world->car_count; i++)
        tell_state(game, i);
    require_ok(game, kwit_race_update(game->race, 1 / world->rules.frame_rate));
    for (int i = 0; i < world->car_count; i++) {
        pads[i] = read_pad(game, i);
        if (game->controls[i].warp)
            warp(game, i);
    }
    host_world_step(world, pads);
    double distance = world->laps * world->loop.count * world->loop.spacing;
    return !host_world_finished(world) && world->time < distance / (world->rules.vehicle.top_speed / 10);
}

host_tally host_total(const host_world *world) {
    host_tally total = world->cars[0].tally;
    for (int i = 1; i < world->car_count; i++) {
        const host_tally *tally = &world->cars[i].tally;
        if (tally->laps < total.laps)
            total.laps = tally->laps;
        total.wall_hits += tally->wall_hits;
        total.car_hits += tally->car_hits;
        total.reversals += tally->reversals;
        total.warps += tally->warps;
        total.stuck += tally->stuck;
        total.time += tally->time;
    }
    return total;
}

host_tally host_race(const host_setup *setup) {
    host_game *game = host_open(setup);
    while (host_step(game))
        continue;
    host_tally total = host_total(&game->world);
    host_close(game);
    return total;
}

double host_laps_time(const host_tally *tally, int first, int last) {
    if (tally->laps < last)
        return INFINITY;
    double time = 0;
    for (int lap = first; lap <= last; lap++)
        time += tally->lap_times[lap - 1];
    return time;
}
