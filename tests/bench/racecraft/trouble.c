/* Starts in trouble: how soon a lone racer is racing again. */
#include "base/random.h"
#include "racecraft.h"

#include <stdio.h>
#include <stdlib.h>

#define UNAIDED_SECONDS 10.0
#define WARPED_SECONDS 20.0
/* Racing again: on the road, further on than the trouble, facing along the road and up to this speed. */
#define RACING_COSINE 0.866f
#define RACING_SHARE 0.3f /* of the top speed */
#define POST_RADIUS 0.5f  /* m, of the obstacles that make a U */
#define U_HALF_WIDTH 2.0f /* m from the middle to each arm's posts */
#define U_DEPTH 2.4f      /* m from the middle to the closed end, and to the mouth */
#define U_WAY_ROUND 2.5f  /* m of road left beside it */

typedef enum trouble_kind {
    ANY_HEADING,
    OFF_THE_ROAD,
    AT_A_WALL,
    IN_A_U,
    KIND_COUNT,
} trouble_kind;

static const char *const KIND_NAMES[KIND_COUNT] = {"any heading", "off the road", "at a wall", "in a U"};

enum {
    ARM_POSTS = 7,
    END_POSTS = 4,
    MOST_POSTS = 2 * ARM_POSTS + END_POSTS,
    PLACE_TRIES = 400,
};

enum {
    UNAIDED,
    IN_TIME,
    SECONDS,
    KIND,
    WARPS,
};

typedef struct scene {
    trouble_kind kind;
    sim_start start;
    sim_obstacle posts[MOST_POSTS];
    int32_t post_count;
    float clear; /* m of progress that leave the trouble behind */
} scene;

typedef struct dice {
    uint64_t seed, rolls;
} dice;

static float roll(dice *d, float low, float high) {
    return kwit_lerpf(low, high, kwit_draw(d->seed, 0, 0, d->rolls++));
}

/* Level ground that a kart at rest could drive on from: no jump, loop or gate just ahead. */
static bool is_plain(const kwit_track *track, float distance) {
    kwit_track_info info = {.size = sizeof info};
    kwit_track_get_info(track, &info);
    for (int32_t i = 0; i < info.gate_count; i++) {
        kwit_gate_info gate = {.size = sizeof gate};
        kwit_track_get_gate(track, i, &gate);
        if (gate.ribbon == 0 && distance > gate.from - 30.0f && distance < gate.to + 10.0f) {
            return false;
        }
    }
    for (int ahead = -10; ahead <= 30; ahead += 2) {
        kwit_road road = {.size = sizeof road};
        kwit_track_get_road(track, (kwit_location){.distance = distance + (float)ahead}, &road);
        if (road.gap || road.jump_speed > 0.0f || road.up.z < 0.9) {
            return false;
        }
    }
    return true;
}

static void add_post(scene *s, kwit_v3 along, float ahead, float aside) {
    kwit_vec3 at = s->start.at;
    at.x += along.x * ahead - along.y * aside;
    at.y += along.y * ahead + along.x * aside;
    s->posts[s->post_count++] = (sim_obstacle){.at = at, .radius = POST_RADIUS};
}

/* Closed towards the way that the race goes, so the way out is backwards. */
static void build_u(scene *s, dice *d) {
    kwit_v3 along = sim_start_turned(s->start, roll(d, -20.0f, 20.0f)).forward;
    for (int i = 0; i < ARM_POSTS; i++) {
        float ahead = kwit_lerpf(-U_DEPTH, U_DEPTH, (float)i / (ARM_POSTS - 1));
        add_post(s, along, ahead, U_HALF_WIDTH);
        add_post(s, along, ahead, -U_HALF_WIDTH);
    }
    for (int i = 1; i <= END_POSTS; i++) {
        add_post(s, along, U_DEPTH, kwit_lerpf(-U_HALF_WIDTH, U_HALF_WIDTH, (float)i / (END_POSTS + 1)));
    }
    s->clear = 2.0f * U_DEPTH;
}

/* False if this kind of trouble cannot be had at the place drawn. */
static bool try_place(const kwit_track *track, dice *d, scene *s) {
    kwit_track_info info = {.size = sizeof info};
    kwit_road road = {.size = sizeof road};
    kwit_track_get_info(track, &info);
    float distance = roll(d, 0.0f, info.closed ? 1.0f : 0.8f) * (float)info.length;
    kwit_track_get_road(track, (kwit_location){.distance = distance}, &road);
    bool left = roll(d, 0.0f, 1.0f) < 0.5f;
    float width = left ? road.left_width : road.right_width;
    float run_off = left ? road.left_run_off : road.right_run_off;
    kwit_edge edge = left ? road.left_edge : road.right_edge;
    float side = left ? 1.0f : -1.0f;
    float out = roll(d, 0.0f, width - 1.0f);
    float turn = roll(d, -180.0f, 180.0f);
    bool fits = true;
    if (s->kind == OFF_THE_ROAD) {
        float room = edge == KWIT_EDGE_OPEN ? 10.0f : kwit_minf(run_off - 0.8f, 10.0f);
        out = width + roll(d, 0.5f, room);
        fits = room > 0.5f && !kwit_track_on_road(track, (kwit_location){0, distance, side * out, 0.0f});
    } else if (s->kind == AT_A_WALL) {
        out = width + run_off - 0.7f;
        turn = side * roll(d, 45.0f, 135.0f);
        fits = edge == KWIT_EDGE_WALL;
    } else if (s->kind == IN_A_U) {
        fits = out + (left ? road.right_width : road.left_width) > U_HALF_WIDTH + 1.3f + U_WAY_ROUND &&
               out < width - U_HALF_WIDTH;
    }
    /* Beyond the middle of a bend, an offset is somewhere else on the track. */
    if (!fits || side * out * road.curvature > 0.7f || !is_plain(track, distance)) {
        return false;
    }
    s->start = sim_start_on(track, distance, side * out, 0.0f);
    if (s->kind == IN_A_U) {
        build_u(s, d);
    }
    s->start = sim_start_turned(s->start, turn);
    return true;
}

/* A track without walls, say, gets the next kind instead. */
static scene make_scene(const kwit_track *track, uint64_t seed) {
    dice d = {seed, 0};
    int first = (int)roll(&d, 0.0f, KIND_COUNT);
    scene s = {.clear = 2.0f};
    for (int tries = 0; tries < KIND_COUNT * PLACE_TRIES; tries++) {
        s.kind = (trouble_kind)((first + tries / PLACE_TRIES) % KIND_COUNT);
        if (try_place(track, &d, &s)) {
            return s;
        }
    }
    fputs("racecraft: a track has no level ground to start on\n", stderr);
    exit(1);
}

static bool is_racing(const sim_kart *kart, double beyond) {
    const sim_ground *ground = &kart->ground;
    return !ground->off_road && kart->progress > beyond &&
           v3_dot(kart->forward, ground->forward) > RACING_COSINE &&
           v3_dot(kart->velocity, ground->forward) > RACING_SHARE * kart->vehicle.top_speed;
}

static void start_in_trouble(const bench *b, const void *context, trial *t) {
    (void)context;
    scene s = make_scene(b->tracks[t->track].track, t->seed);
    sim_racer racer;
    sim_desc desc = stock_race(b, t, &racer, 1);
    racer.start = s.start;
    desc.obstacles = s.posts;
    desc.obstacle_count = s.post_count;
    desc.boxes = false;
    desc.countdown = 0.0f;
    sim_game *game = start_game(&desc);
    const sim_kart *kart = &game->karts[0];
    double beyond = kart->progress + s.clear;
    while (!is_racing(kart, beyond) && game->clock->time <= WARPED_SECONDS) {
        sim_step(game);
    }
    t->values[SECONDS] = game->clock->time;
    t->values[WARPS] = kart->result.resets;
    t->values[UNAIDED] = game->clock->time <= UNAIDED_SECONDS && kart->result.resets == 0 ? 100.0 : 0.0;
    t->values[IN_TIME] = game->clock->time <= WARPED_SECONDS ? 100.0 : 0.0;
    t->values[KIND] = s.kind;
    sim_destroy(game);
}

/* As a race file, for `kartwit race --report`. */
static void print_scene(const bench *b, const trial *t) {
    scene s = make_scene(b->tracks[t->track].track, t->seed);
    printf("    seed %.0f, %s: %.1f s, %.0f warps\n      {kartwit: 1, track: %s, laps: 1, items: false, "
           "racers: [{start: {at: [%.3f, %.3f, %.3f], heading: %.2f}}], obstacles: [",
           (double)t->seed, KIND_NAMES[s.kind], t->values[SECONDS], t->values[WARPS],
           b->tracks[t->track].name, s.start.at.x, s.start.at.y, s.start.at.z,
           kwit_atan2f(s.start.forward.y, s.start.forward.x) / KWIT_DEGREE);
    for (int32_t i = 0; i < s.post_count; i++) {
        printf("%s{at: [%.2f, %.2f], radius: %g}", i > 0 ? ", " : "", s.posts[i].at.x, s.posts[i].at.y,
               POST_RADIUS);
    }
    puts("]}");
}

void measure_trouble(bench *b, const char *name) {
    (void)name;
    trial *trials = run_trials(b, b->count, start_in_trouble, NULL);
    report(b, "racing again in 10 s without a warp", mean_of(trials, b->count, -1, UNAIDED), "%", true, 98.0);
    report(b, "racing again in 20 s", mean_of(trials, b->count, -1, IN_TIME), "%", true, 100.0);
    for (const trial *t = trials; b->verbose && t < trials + b->count; t++) {
        if (t->values[UNAIDED] == 0.0) {
            print_scene(b, t);
        }
    }
    for (int32_t i = 0; i < b->count; i++) {
        trials[i].track = (int32_t)trials[i].values[KIND]; /* so that the means below go by kind */
    }
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        printf("    %s: %.1f%% unaided, %.1f s on average\n", KIND_NAMES[kind],
               mean_of(trials, b->count, kind, UNAIDED), mean_of(trials, b->count, kind, SECONDS));
    }
    free(trials);
}
