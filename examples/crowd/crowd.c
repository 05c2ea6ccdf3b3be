/* Ten thousand racers at once, round a ring of 50 km. A camera follows one of them: racers near it get
 * physics and full detail, and the rest ride on rails.
 *
 *     crowd_example [RACERS [SECONDS]] */
#include <kartwit/detail.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define DT (1.0f / 60.0f)
#define METRES_PER_RACER 5.0
#define TURN_RADIUS 8.0f /* m at full lock */
#define TAU 6.283185307179586

typedef struct car {
    kwit_racer racer;
    kwit_state state;
} car;

static kwit_track *make_ring(int racers, kwit_error *error) {
    static kwit_vec3 points[8192];
    static float widths[8192];
    int count = 8 * (3 + (int)(racers * METRES_PER_RACER / 400.0)); /* a point every 50 m */
    for (int i = 0; i < count; i++) {
        double radius = 50.0 * count / TAU + 30.0 * sin(TAU * i / 8.0);
        points[i] = (kwit_vec3){radius * cos(TAU * i / count), radius * sin(TAU * i / count), 0.0};
        widths[i] = 16.0f;
    }
    return kwit_track_create_loop(points, widths, count, NULL, error);
}

static bool line_up(kwit_race *race, const kwit_track *track, const kwit_behaviour *behaviour, car *cars,
                    int count) {
    kwit_track_info info = {.size = sizeof info};
    kwit_track_get_info(track, &info);
    kwit_vehicle vehicle = kwit_vehicle_default();
    vehicle.turn_radius = kwit_at_any_speed(TURN_RADIUS);
    vehicle.drift.enabled = false;
    kwit_racer_desc bot = kwit_racer_desc_default();
    bot.behaviour = behaviour;
    bot.vehicle = &vehicle;
    for (int i = 0; i < count; i++) {
        kwit_location at = {.distance = (float)(info.length * i / count),
                            .offset = (float)(3 * (i % 4)) - 4.5f};
        kwit_road road = {.size = sizeof road};
        kwit_track_get_road(track, at, &road);
        cars[i].state = kwit_state_default();
        cars[i].state.position = kwit_track_point_at(track, at);
        cars[i].state.forward = road.forward;
        if (kwit_race_add_racer(race, &bot, &cars[i].racer) != KWIT_OK)
            return false;
        kwit_race_set_param(race, cars[i].racer, "pace", 0.85f + 0.015f * (float)(i * 7 % 11));
        kwit_race_set_state(race, cars[i].racer, &cars[i].state);
    }
    return true;
}

/* Toy physics. */
static void drive(kwit_state *s, const kwit_controls *pad) {
    double speed = s->velocity.x * s->forward.x + s->velocity.y * s->forward.y;
    double braked = copysign(fmax(fabs(speed) - 16.0 * pad->brake * DT, 0.0), speed);
    speed = fmin(braked + (pad->reverse ? -6.0 : 6.0) * pad->throttle * DT, 25.0);
    double heading = atan2(s->forward.y, s->forward.x) - pad->steer * speed / TURN_RADIUS * DT;
    s->forward = (kwit_vec3){cos(heading), sin(heading), 0.0};
    s->velocity = (kwit_vec3){speed * s->forward.x, speed * s->forward.y, 0.0};
    s->position.x += s->velocity.x * DT;
    s->position.y += s->velocity.y * DT;
}

static kwit_detail move(kwit_race *race, car *c) {
    kwit_rails_pose pose = {.size = sizeof pose};
    kwit_race_get_rails_pose(race, c->racer, &pose);
    bool was_on_rails = c->state.condition & KWIT_ON_RAILS;
    if (pose.detail == KWIT_DETAIL_RAILS) {
        c->state.position = pose.position;
        c->state.forward = pose.forward;
        c->state.velocity = pose.velocity;
        c->state.condition = KWIT_ON_RAILS;
    } else {
        kwit_controls pad = {.size = sizeof pad};
        kwit_race_get_controls(race, c->racer, &pad);
        drive(&c->state, &pad);
        c->state.condition = 0;
    }
    /* The library knows where a racer on rails is, so it needs telling only once. */
    if (!was_on_rails || pose.detail != KWIT_DETAIL_RAILS)
        kwit_race_set_state(race, c->racer, &c->state);
    return pose.detail;
}

/* Returns how many racers are off the road at the end. */
static int run(kwit_race *race, car *cars, int count, int seconds) {
    kwit_viewer camera = kwit_viewer_default();
    camera.field_of_view = 100.0f;
    camera.full_distance = 300.0f;
    camera.reduced_distance = 2500.0f;
    puts("second   full  reduced  on rails   ms a frame, physics included");
    for (int second = 1; second <= seconds; second++) {
        int levels[3] = {0};
        clock_t started = clock();
        for (int frame = 0; frame < 60; frame++) {
            camera.position = cars[0].state.position;
            camera.forward = cars[0].state.forward;
            kwit_race_set_viewers(race, &camera, 1);
            kwit_race_update(race, DT);
            for (int i = 0; i < count; i++)
                levels[move(race, &cars[i])]++;
        }
        printf("%6d %6d %8d %9d %12.2f\n", second, levels[0] / 60, levels[1] / 60, levels[2] / 60,
               1000.0 * (double)(clock() - started) / CLOCKS_PER_SEC / 60.0);
    }
    int astray = 0;
    for (int i = 0; i < count; i++) {
        kwit_standing standing = kwit_standing_default();
        kwit_race_get_standing(race, cars[i].racer, &standing);
        astray += standing.off_road || standing.wrong_way;
    }
    printf("%d of %d racers are on the road\n", count - astray, count);
    return astray;
}

int main(int argc, char **argv) {
    long count = argc > 1 ? strtol(argv[1], NULL, 10) : 10000;
    long seconds = argc > 2 ? strtol(argv[2], NULL, 10) : 20;
    if (argc > 3 || count < 1 || count > 20000 || seconds < 1 || seconds > 86400) {
        fputs("Usage: crowd_example [RACERS, up to 20000 [SECONDS]]\n", stderr);
        return 2;
    }
    kwit_error error;
    kwit_track *track = make_ring((int)count, &error);
    kwit_behaviour *behaviour = track ? kwit_racing_load("racer.yaml", NULL, &error) : NULL;
    kwit_race_desc desc = kwit_race_desc_default();
    desc.track = track;
    desc.laps = 0;
    desc.max_racers = (int32_t)count;
    desc.can_warp = false;
    kwit_race *race = behaviour ? kwit_race_create(&desc, NULL, &error) : NULL;
    car *cars = calloc((size_t)count, sizeof *cars);
    bool ready = race && cars && line_up(race, track, behaviour, cars, (int)count);
    if (!ready)
        fprintf(stderr, "%s\n", !race ? error.text : cars ? kwit_race_error(race)->text : "out of memory");
    bool well = ready && run(race, cars, (int)count, (int)seconds) <= count / 100;
    free(cars);
    kwit_race_destroy(race);
    kwit_behaviour_destroy(behaviour);
    kwit_track_destroy(track);
    return well ? 0 : 1;
}
