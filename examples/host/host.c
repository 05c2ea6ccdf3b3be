/* A whole game in one page: four bots race three laps, on toy physics of its own. */
#include <kartwit/race.h>

#include <math.h>
#include <stdio.h>

#define RACERS 4
#define DT (1.0f / 60.0f)

typedef struct car {
    kwit_racer racer;
    double x, y, heading, speed;
} car;

static void drive(car *c, const kwit_controls *pad) {
    double push = (pad->reverse ? -6.0 : 6.0) * pad->throttle * DT;
    double braked = fmax(fabs(c->speed) - 16.0 * pad->brake * DT, 0.0);
    c->speed = fmin(copysign(braked, c->speed) + push, 25.0);
    c->heading -= pad->steer * c->speed / 8.0 * DT; /* full lock is a circle of 8 m */
    c->x += cos(c->heading) * c->speed * DT;
    c->y += sin(c->heading) * c->speed * DT;
}

int main(void) {
    static const char TRACK[] =
        "kartwit: 1\n"
        "width: 12\n"
        "points: [[0, 0], [80, 0], [120, 40], [70, 80], [20, 50], [-50, 70], [-60, 10]]\n";
    kwit_error error;
    kwit_track *track = kwit_track_parse("track.yaml", TRACK, sizeof TRACK - 1, NULL, &error);
    kwit_behaviour *behaviour = track ? kwit_racing_load("racer.yaml", NULL, &error) : NULL;
    kwit_race_desc desc = kwit_race_desc_default();
    desc.track = track;
    desc.laps = 3;
    desc.can_warp = false;
    kwit_race *race = behaviour ? kwit_race_create(&desc, NULL, &error) : NULL;
    if (!race) {
        fprintf(stderr, "%s\n", error.text);
        return 1;
    }

    kwit_vehicle vehicle = kwit_vehicle_default();
    vehicle.turn_radius = kwit_at_any_speed(8.0f);
    vehicle.drift.enabled = false;
    kwit_racer_desc bot = kwit_racer_desc_default();
    bot.behaviour = behaviour;
    bot.vehicle = &vehicle;
    car cars[RACERS];
    for (int i = 0; i < RACERS; i++) {
        cars[i] = (car){.x = -2.0 - 3.0 * i, .y = i % 2 ? -2.0 : 2.0};
        kwit_race_add_racer(race, &bot, &cars[i].racer);
    }

    int finished = 0;
    for (int frame = 0; frame < 300 * 60 && finished < RACERS; frame++) {
        for (car *c = cars; c < cars + RACERS; c++) {
            kwit_state state = kwit_state_default();
            state.position = (kwit_vec3){c->x, c->y, 0.0};
            state.forward = (kwit_vec3){cos(c->heading), sin(c->heading), 0.0};
            state.velocity = (kwit_vec3){c->speed * state.forward.x, c->speed * state.forward.y, 0.0};
            kwit_race_set_state(race, c->racer, &state);
        }
        kwit_race_update(race, DT);
        for (car *c = cars; c < cars + RACERS; c++) {
            kwit_controls pad = kwit_controls_default();
            kwit_standing standing = kwit_standing_default();
            kwit_race_get_controls(race, c->racer, &pad);
            kwit_race_get_standing(race, c->racer, &standing);
            drive(c, &pad);
            if (standing.finished && standing.place == finished + 1)
                printf("%d. car %d in %.2f s\n", ++finished, (int)(c - cars), standing.time);
        }
    }
    kwit_race_destroy(race);
    kwit_behaviour_destroy(behaviour);
    kwit_track_destroy(track);
    return finished == RACERS ? 0 : 1;
}
