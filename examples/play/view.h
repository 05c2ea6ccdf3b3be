/* What is drawn: the track, what moves on it, and the panels over both. */
#ifndef PLAY_VIEW_H
#define PLAY_VIEW_H

#include "paint.h"
#include "session.h"

enum {
    MOST_MARKS = 2048,
    MOST_TREES = 1500,
};

#define GRASS 0x4f9a52ffU
#define WHITE 0xf4f6f8ffU
#define INK 0x14181fffU
#define SHADOW 0x00000040U
#define GOLD 0xffc83dffU

extern const colour KART_COLOURS[FIELD];

/* The road between two cuts across it. Each cut runs from left to right: verge, edge, edge, verge. */
typedef struct slab {
    kwit_vec3 cuts[2][4];
    kwit_road road;
    bool meets_road[2]; /* another ribbon lies just past that edge */
    int32_t ribbon, number;
    float distance;
    float level; /* the order of drawing */
} slab;

typedef struct tree {
    kwit_vec3 at;
    float radius;
} tree;

typedef struct tyre_mark {
    kwit_vec3 from, to;
    double time;
} tyre_mark;

typedef struct view {
    painter canvas;
    slab *slabs; /* from the lowest up */
    int32_t slab_count;
    tree trees[MOST_TREES];
    int32_t tree_count;
    kwit_vec3 low, high; /* the track's bounds */
    tyre_mark marks[MOST_MARKS];
    uint32_t mark_count;

    kwit_vec3 eye;
    kwit_v3 top; /* the direction that is up the screen */
    float zoom;  /* canvas units a metre */
    bool north_up;

    bool menu, paused, overlay;
    int32_t studied; /* the bot whose scores are shown; -1 for whichever is nearest */
    int32_t nearest;
    Uint64 reloaded_at; /* ms */
} view;

/* scenery.c */
bool scenery_build(view *v, const sim_game *game);
point project(const view *v, kwit_vec3 at);
bool in_sight(const view *v, kwit_vec3 at, float radius);
void draw_ground(view *v);
void draw_slab(view *v, const slab *s, const sim_game *game);
void draw_trees(view *v);

/* actors.c */
/* Once for each step of the game: moves the camera and lays tyre marks. */
void view_follow(view *v, const sim_game *game, bool at_once);
void draw_item(painter *c, sim_item item, point at, float radius);
void draw_world(view *v, const sim_game *game);

/* panels.c */
void draw_panels(view *v, const session *s);

#endif
