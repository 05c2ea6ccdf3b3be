/* A small game that records a dump, for the page's tests: `inspector_host BEHAVIOUR DUMP`. Racer 0 is a
 * player. The game forces an action on racer 1 from 4 s to 6 s, reports a hit on it at 7 s, and at 8 s
 * rewrites BEHAVIOUR and reloads it. Its world has y up and is in centimetres, as many games' are. */
#include <kartwit/kartwit.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    RACERS = 3,
    RATE = 60, /* steps a second */
    SECONDS = 12,
};

#define RADIUS 80.0 /* m, of the ring that they race round */
#define UNITS 100.0 /* in a metre */

typedef struct car {
    kwit_racer racer;
    double x, y, heading, speed;
} car;

typedef struct game {
    const char *path;
    kwit_behaviour *first, *reloaded;
    kwit_race *race;
    kwit_dump *dump;
    car cars[RACERS];
} game;

static void need(bool holds, const char *what) {
    if (holds)
        return;
    fprintf(stderr, "inspector_host: %s failed\n", what);
    exit(EXIT_FAILURE);
}

static bool write_to_file(void *file, const void *data, size_t length) {
    return fwrite(data, 1, length, file) == length;
}

static void write_behaviour(const char *path, const char *actions) {
    FILE *file = fopen(path, "w");
    need(file != NULL, "opening the behaviour");
    fprintf(file, "kartwit: 1\nextends: racer.yaml\nactions:\n%s", actions);
    need(fclose(file) == 0, "writing the behaviour");
}

static kwit_track *make_ring(const kwit_host *host) {
    static const char TRACK[] = "kartwit: 1\nname: Ring\nwidth: 12\n"
                                "points: [[80, 0], [56.6, 56.6], [0, 80], [-56.6, 56.6], [-80, 0],\n"
                                "         [-56.6, -56.6], [0, -80], [56.6, -56.6]]\n";
    return kwit_track_parse("ring.yaml", TRACK, sizeof TRACK - 1, host, NULL);
}

static void add_racers(game *g) {
    static const char *const NAMES[RACERS] = {"Player", "Forced", "Free"};
    for (int i = 0; i < RACERS; i++) {
        kwit_racer_desc desc = kwit_racer_desc_default();
        desc.name = NAMES[i];
        desc.behaviour = i == 0 ? NULL : g->first;
        g->cars[i] = (car){.x = RADIUS, .y = -5.0 * i, .heading = acos(0)};
        need(kwit_race_add_racer(g->race, &desc, &g->cars[i].racer) == KWIT_OK, "adding a racer");
    }
}

static void report_state(const game *g, const car *c) {
    kwit_state state = kwit_state_default();
    double speed = c->speed * UNITS;
    state.position = (kwit_vec3){c->x * UNITS, 0, -c->y * UNITS};
    state.forward = (kwit_vec3){cos(c->heading), 0, -sin(c->heading)};
    state.velocity = (kwit_vec3){speed * state.forward.x, 0, speed * state.forward.z};
    need(kwit_race_set_state(g->race, c->racer, &state) == KWIT_OK, "setting a state");
}

/* The player holds the wheel still, at 15 m/s. */
static void move(const game *g, car *c) {
    double curvature = 1 / RADIUS, push = c->speed < 15 ? 6 : 0;
    if (c != g->cars) {
        kwit_controls pad = kwit_controls_default();
        need(kwit_race_get_controls(g->race, c->racer, &pad) == KWIT_OK, "getting controls");
        curvature = -pad.steer / 8.0;
        push = 6.0 * pad.throttle - 16.0 * pad.brake;
    }
    c->speed = fmin(fmax(c->speed + push / RATE, 0), 25);
    c->heading += curvature * c->speed / RATE;
    c->x += cos(c->heading) * c->speed / RATE;
    c->y += sin(c->heading) * c->speed / RATE;
}

/* The item is first named here, long after the dump's header. */
static void hit(const game *g) {
    kwit_item_desc desc = kwit_item_desc_default();
    int32_t item = 0;
    desc.name = "custard pie";
    desc.role = "shot";
    need(kwit_race_add_item(g->race, &desc, &item) == KWIT_OK, "adding an item");
    need(kwit_race_report_hit(g->race, g->cars[1].racer, g->cars[0].racer, item) == KWIT_OK, "a hit");
}

static void reload(game *g) {
    write_behaviour(g->path, "  wave: {score: 0.01, do: follow}\n  dawdle: {score: 0.002, do: follow}\n");
    need((g->reloaded = kwit_behaviour_reload(g->first, NULL)) != NULL, "reloading");
    for (int i = 1; i < RACERS; i++)
        need(kwit_race_set_behaviour(g->race, g->cars[i].racer, g->reloaded) == KWIT_OK, "a new behaviour");
    need(kwit_dump_note(g->dump, 1, "reloaded") == KWIT_OK, "a note");
}

static void step(game *g, int frame) {
    kwit_racer forced = g->cars[1].racer;
    if (frame == 4 * RATE)
        need(kwit_race_force_action(g->race, forced, "dawdle", KWIT_NO_TARGET) == KWIT_OK, "forcing");
    if (frame == 6 * RATE)
        need(kwit_race_release_action(g->race, forced, 0) == KWIT_OK, "releasing");
    if (frame == 7 * RATE)
        hit(g);
    if (frame == 8 * RATE)
        reload(g);
    for (int i = 0; i < RACERS; i++)
        report_state(g, &g->cars[i]);
    need(kwit_race_update(g->race, 1.0f / RATE) == KWIT_OK, "an update");
    for (int i = 0; i < RACERS; i++)
        move(g, &g->cars[i]);
}

int main(int count, char **words) {
    need(count == 3, "reading the arguments BEHAVIOUR and DUMP");
    game g = {.path = words[1]};
    kwit_host host = kwit_host_default();
    host.axes = KWIT_AXES_Y_UP;
    host.metres_per_unit = 1 / UNITS;
    write_behaviour(g.path, "  dawdle: {score: 0.001, do: follow}\n");
    kwit_track *track = make_ring(&host);
    kwit_race_desc race = kwit_race_desc_default();
    race.track = track;
    g.first = kwit_racing_load(g.path, &host, NULL);
    need(track && g.first && (g.race = kwit_race_create(&race, &host, NULL)), "making the race");
    add_racers(&g);

    FILE *file = fopen(words[2], "wb");
    kwit_dump_desc dump = kwit_dump_desc_default();
    dump.sink = (kwit_sink){write_to_file, file};
    need(file && (g.dump = kwit_dump_create(&dump, &host, NULL)), "making the dump");
    need(kwit_race_record(g.race, g.dump) == KWIT_OK, "recording");
    for (int frame = 0; frame < SECONDS * RATE; frame++)
        step(&g, frame);

    need(kwit_dump_destroy(g.dump) == KWIT_OK && fclose(file) == 0, "writing the dump");
    kwit_race_destroy(g.race);
    kwit_behaviour_destroy(g.first);
    kwit_behaviour_destroy(g.reloaded);
    kwit_track_destroy(track);
    return EXIT_SUCCESS;
}
