/* Writes the stored samples that only a game can make, and reads those that only a game can read. It works in
 * the current folder.
 *
 *     compat_samples write    snapshot.bin, cars.txt, the grids, agent.bin, calibration.yaml and ghost.csv
 *     compat_samples read     prints what the samples hold, for formats.sh to compare with the record
 *     compat_samples bump     makes the binary ones claim format version 99
 *     compat_samples age      makes snapshot.bin claim another build, so that it is read field by field
 *
 * Stored snapshots belong to the races of make_race() and use_grid(), so those must go on making the same. */
#include "race/snapshot/snapshot.h"

#include <kartwit/kartwit.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    RACERS = 4,
    RATE = 60,     /* Hz */
    SAVED_AT = 50, /* s: in the third lap */
    MOST_BYTES = 1 << 20
};

typedef struct car {
    double x, y, heading, speed;
} car;

typedef struct game {
    kwit_track *track;
    kwit_behaviour *behaviour, *built_in;
    kwit_director *director;
    kwit_race *race;
    kwit_racer racers[RACERS];
    car cars[RACERS];
} game;

static kwit_error error;
static unsigned char bytes[MOST_BYTES];

static void require(bool ok, const kwit_error *why) {
    if (!ok) {
        fprintf(stderr, "%s\n", why->text);
        exit(1);
    }
}

static FILE *open_file(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (!file) {
        perror(path);
        exit(1);
    }
    return file;
}

static bool write_to_file(void *file, const void *data, size_t length) {
    return fwrite(data, 1, length, file) == length;
}

static size_t get_bytes(const char *path) {
    FILE *file = open_file(path, "rb");
    size_t length = fread(bytes, 1, sizeof bytes - 1, file);
    bytes[length] = 0;
    fclose(file);
    return length;
}

static void put_bytes(const char *path, size_t length) {
    FILE *file = open_file(path, "wb");
    fwrite(bytes, 1, length, file);
    fclose(file);
}

static game make_race(void) {
    static const kwit_vec3 POINTS[] = {{0, 0, 0},   {80, 0, 0},   {120, 40, 0}, {70, 80, 0},
                                       {20, 50, 0}, {-50, 70, 0}, {-60, 10, 0}};
    static const float WIDTHS[] = {12, 12, 12, 12, 12, 12, 12};
    game g = {.track = kwit_track_create_loop(POINTS, WIDTHS, 7, NULL, &error)};
    require(g.track, &error);
    require((g.behaviour = kwit_racing_load("racing.yaml", NULL, &error)), &error);
    require((g.built_in = kwit_racing_load("racer.yaml", NULL, &error)), &error);
    require((g.director = kwit_director_load("director.yaml", NULL, &error)), &error);
    kwit_race_desc desc = kwit_race_desc_default();
    desc.track = g.track;
    desc.can_warp = false;
    require((g.race = kwit_race_create(&desc, NULL, &error)), &error);
    kwit_race_set_director(g.race, g.director);
    kwit_vehicle vehicle = kwit_vehicle_default();
    require(kwit_vehicle_load(&vehicle, "vehicle.yaml", NULL, &error) == KWIT_OK, &error);
    vehicle.turn_radius = kwit_at_any_speed(8);
    vehicle.drift.enabled = false;
    kwit_racer_desc entry = kwit_racer_desc_default();
    entry.vehicle = &vehicle;
    for (int i = 0; i < RACERS; i++) {
        entry.behaviour = i == 2 ? g.built_in : g.behaviour;
        entry.calibrate = i == 0;
        require(kwit_race_add_racer(g.race, &entry, &g.racers[i]) == KWIT_OK, kwit_race_error(g.race));
        g.cars[i] = (car){.x = -2.0 - 4.0 * i, .y = i % 2 ? -2.0 : 2.0};
    }
    kwit_race_set_role(g.race, g.racers[RACERS - 1], KWIT_ROLE_PLAYER);
    return g;
}

static void end_race(game *g) {
    kwit_race_destroy(g->race);
    kwit_director_destroy(g->director);
    kwit_behaviour_destroy(g->behaviour);
    kwit_behaviour_destroy(g->built_in);
    kwit_track_destroy(g->track);
}

static void step(game *g) {
    for (int i = 0; i < RACERS; i++) {
        const car *c = &g->cars[i];
        kwit_state state = kwit_state_default();
        state.position = (kwit_vec3){c->x, c->y, 0};
        state.forward = (kwit_vec3){cos(c->heading), sin(c->heading), 0};
        state.velocity = (kwit_vec3){c->speed * state.forward.x, c->speed * state.forward.y, 0};
        kwit_race_set_state(g->race, g->racers[i], &state);
    }
    kwit_race_update(g->race, 1.0 / RATE);
    for (int i = 0; i < RACERS; i++) {
        car *c = &g->cars[i];
        kwit_controls pad = kwit_controls_default();
        kwit_race_get_controls(g->race, g->racers[i], &pad);
        c->speed = fmax(c->speed + (6.0 * pad.throttle - 12.0 * pad.brake) / RATE, 0);
        c->heading -= pad.steer * c->speed / 8 / RATE;
        c->x += cos(c->heading) * c->speed / RATE;
        c->y += sin(c->heading) * c->speed / RATE;
    }
}

static void write_race(void) {
    game g = make_race();
    kwit_hazard_desc cone = kwit_hazard_desc_default();
    cone.position = (kwit_vec3){40, 3, 0};
    cone.radius = 0.5f;
    kwit_race_add_hazard(g.race, &cone, &(kwit_hazard){0});
    kwit_learner *learner = kwit_learner_create(g.track, 2, NULL, &error);
    for (int frame = 0; frame < SAVED_AT * RATE; frame++) {
        step(&g);
        kwit_observation seen = kwit_observation_default();
        seen.time = (double)frame / RATE;
        seen.position = (kwit_vec3){g.cars[0].x, g.cars[0].y, 0};
        kwit_learner_watch(learner, &seen);
    }
    size_t length = 0;
    require(kwit_race_save(g.race, bytes, sizeof bytes, &length) == KWIT_OK, kwit_race_error(g.race));
    put_bytes("snapshot.bin", length);
    FILE *cars = open_file("cars.txt", "w"), *learnt = open_file("calibration.yaml", "w");
    FILE *lap = open_file("ghost.csv", "w");
    for (const car *c = g.cars; c < g.cars + RACERS; c++)
        fprintf(cars, "%.17g %.17g %.17g %.17g\n", c->x, c->y, c->heading, c->speed);
    require(kwit_race_write_calibration(g.race, g.racers[0], (kwit_sink){write_to_file, learnt}) == KWIT_OK,
            kwit_race_error(g.race));
    kwit_ghost *ghost = kwit_learner_make_ghost(learner, &error);
    require(ghost && kwit_ghost_write(ghost, (kwit_sink){write_to_file, lap}, &error) == KWIT_OK, &error);
    fclose(cars);
    fclose(learnt);
    fclose(lap);
    kwit_ghost_destroy(ghost);
    kwit_learner_destroy(learner);
    end_race(&g);
}

static kwit_standing standing_of(const game *g, int racer) {
    kwit_standing standing = kwit_standing_default();
    kwit_race_get_standing(g->race, g->racers[racer], &standing);
    return standing;
}

static void print_racer(const game *g, int i) {
    kwit_standing standing = standing_of(g, i);
    kwit_controls pad = kwit_controls_default();
    kwit_decision decision = kwit_decision_default();
    float skill = 0;
    kwit_race_get_controls(g->race, g->racers[i], &pad);
    kwit_race_get_decision(g->race, g->racers[i], 0, &decision);
    kwit_race_get_skill(g->race, g->racers[i], &skill);
    const char *action =
        kwit_behaviour_name(kwit_race_behaviour(g->race, g->racers[i]), KWIT_PART_ACTION, decision.action);
    kwit_track_info track = kwit_track_info_default();
    kwit_track_get_info(g->track, &track);
    printf(
        "racer %d: place %d, %d laps and %.1f, best %.3f s, %s for %.2f s, pad %.3f %.3f %.3f, skill %.3f\n",
        i, standing.place, standing.laps, fmod(standing.progress / track.length, 1), standing.best_lap,
        action ? action : "nothing", decision.seconds, pad.steer, pad.throttle, pad.brake, skill);
}

static void read_race(void) {
    game g = make_race();
    const kwit_sink out = {write_to_file, stdout};
    require(kwit_race_load_calibration(g.race, g.racers[0], "calibration.yaml") == KWIT_OK,
            kwit_race_error(g.race));
    puts("== calibration");
    kwit_race_write_calibration(g.race, g.racers[0], out);
    end_race(&g);

    g = make_race();
    require(kwit_race_restore(g.race, bytes, get_bytes("snapshot.bin")) == KWIT_OK, kwit_race_error(g.race));
    puts("== snapshot");
    kwit_race_write_calibration(g.race, g.racers[0], out);
    get_bytes("cars.txt");
    char *at = (char *)bytes;
    for (int i = 0; i < RACERS; i++) {
        print_racer(&g, i);
        double *figures[] = {&g.cars[i].x, &g.cars[i].y, &g.cars[i].heading, &g.cars[i].speed};
        for (int n = 0; n < 4; n++)
            *figures[n] = strtod(at, &at);
    }
    /* Too short for three laps, unless the race goes on from where it was. */
    for (int frame = 0; frame < SAVED_AT * RATE; frame++)
        step(&g);
    for (int i = 0; i < RACERS; i++)
        printf("racer %d %s\n", i, standing_of(&g, i).finished ? "then finishes" : "does not finish");
    end_race(&g);
}

/* A snapshot knows its track, vehicles and styles by hashes of what was given. These use what make_race()
 * does not: each kind of track file, a style and the default kart. */
static void use_grid(const char *track_path, const char *path, bool writes) {
    kwit_track *track = kwit_track_load(track_path, NULL, &error);
    require(track, &error);
    kwit_style *style = kwit_style_load("style.yaml", NULL, &error);
    require(style, &error);
    kwit_race_desc desc = kwit_race_desc_default();
    desc.track = track;
    kwit_race *race = kwit_race_create(&desc, NULL, &error);
    require(race, &error);
    kwit_racer_desc entry = kwit_racer_desc_default();
    entry.style = style;
    require(kwit_race_add_racer(race, &entry, &(kwit_racer){0}) == KWIT_OK, kwit_race_error(race));
    if (writes) {
        size_t length = 0;
        require(kwit_race_save(race, bytes, sizeof bytes, &length) == KWIT_OK, kwit_race_error(race));
        put_bytes(path, length);
    } else {
        require(kwit_race_restore(race, bytes, get_bytes(path)) == KWIT_OK, kwit_race_error(race));
        printf("== grid\nopens on %s\n", track_path);
    }
    kwit_race_destroy(race);
    kwit_style_destroy(style);
    kwit_track_destroy(track);
}

static void use_grids(bool writes) {
    use_grid("track.yaml", "grid-track.bin", writes);
    use_grid("circuit.csv", "grid-circuit.bin", writes);
}

static void use_agent(bool writes) {
    kwit_behaviour *behaviour = kwit_behaviour_load("behaviour.yaml", NULL, &error);
    require(behaviour, &error);
    kwit_agents_desc desc = kwit_agents_desc_default();
    desc.behaviour = behaviour;
    kwit_agents *agents = kwit_agents_create(&desc, NULL, &error);
    kwit_agent agent;
    require(kwit_agents_add(agents, 7, NULL, &agent) == KWIT_OK, kwit_agents_error(agents));
    if (writes) {
        kwit_agents_set_input(agents, agent, kwit_agents_input(agents, "hunger"), 90);
        kwit_agents_set_input(agents, agent, kwit_agents_input(agents, "has_food"), 0);
        for (int tick = 0; tick < 5; tick++)
            kwit_agents_update(agents, 0.1);
        size_t length = 0;
        kwit_agents_save(agents, agent, bytes, sizeof bytes, &length);
        put_bytes("agent.bin", length);
    } else {
        require(kwit_agents_restore(agents, agent, bytes, get_bytes("agent.bin")) == KWIT_OK,
                kwit_agents_error(agents));
        kwit_decision decision = kwit_decision_default();
        kwit_agents_get_decision(agents, agent, 0, &decision);
        printf("== agent\naction %d, step %d, for %.2f s\n", decision.action, decision.step,
               decision.seconds);
    }
    kwit_agents_destroy(agents);
    kwit_behaviour_destroy(behaviour);
}

/* What is written back is what was understood. */
static void read_files(void) {
    const kwit_sink out = {write_to_file, stdout};
    kwit_vehicle vehicle = kwit_vehicle_default();
    require(kwit_vehicle_load(&vehicle, "vehicle.yaml", NULL, &error) == KWIT_OK, &error);
    puts("== vehicle");
    kwit_vehicle_write(&vehicle, out, NULL, &error);
    kwit_style *style = kwit_style_load("style.yaml", NULL, &error);
    require(style, &error);
    puts("== style");
    kwit_style_write(style, out, &error);
    kwit_style_destroy(style);
    kwit_ghost *ghost = kwit_ghost_load("ghost.csv", NULL, &error);
    require(ghost, &error);
    kwit_ghost_pose pose = kwit_ghost_pose_default();
    kwit_ghost_get_pose(ghost, 10, &pose);
    printf("== ghost\n%.2f s, at %.1f %.1f after 10\n", kwit_ghost_duration(ghost), pose.position.x,
           pose.position.y);
    kwit_ghost_destroy(ghost);
}

static void edit_snapshot(size_t at, unsigned char value) {
    size_t length = get_bytes("snapshot.bin");
    bytes[at] = value == bytes[at] ? value + 1 : value;
    uint64_t checksum = kwit_snapshot_checksum(bytes, length);
    memcpy(bytes + offsetof(kwit_snapshot_head, checksum), &checksum, sizeof checksum);
    put_bytes("snapshot.bin", length);
}

/* The offsets are those that every version of the two headers keeps. */
static void bump(void) {
    enum {
        AGENT_VERSION = 4,
        SNAPSHOT_VERSION = 24
    };
    edit_snapshot(SNAPSHOT_VERSION, 99);
    size_t length = get_bytes("agent.bin");
    bytes[AGENT_VERSION] = 99;
    put_bytes("agent.bin", length);
}

int main(int argc, char **argv) {
    const char *command = argc == 2 ? argv[1] : "";
    if (strcmp(command, "write") == 0) {
        write_race();
        use_grids(true);
        use_agent(true);
    } else if (strcmp(command, "read") == 0) {
        read_files();
        read_race();
        use_grids(false);
        use_agent(false);
    } else if (strcmp(command, "bump") == 0) {
        bump();
    } else if (strcmp(command, "age") == 0) {
        edit_snapshot(offsetof(kwit_snapshot_head, build), 0);
    } else {
        fputs("usage: compat_samples write|read|bump|age\n", stderr);
        return 2;
    }
    return 0;
}
