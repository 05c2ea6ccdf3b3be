/* Debugging: dumps of decisions, a flight recorder, explanations for overlays, and debug drawing.
 *
 *     kwit_dump_desc desc = kwit_dump_desc_default();
 *     desc.sink = (kwit_sink){write_to_file, file};
 *     kwit_dump *dump = kwit_dump_create(&desc, NULL, &error);
 *     kwit_race_record(race, dump);
 *
 * None of it changes what the agents do. docs/dumps.md describes the format. */
#ifndef KARTWIT_DUMP_H
#define KARTWIT_DUMP_H

#include <kartwit/agents.h>
#include <kartwit/race.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Dumps ---- */

/* Use a dump on the same thread as the race or agents that it records. Its sink must not call any of their
 * functions. */
typedef struct kwit_dump kwit_dump;

typedef struct kwit_dump_desc {
    uint32_t size;
    float rate;          /* Hz for each agent, plus every change of winner; 0 for all; default 10 */
    kwit_sink sink;      /* gets JSON Lines during each update, on the calling thread */
    double from, to;     /* the period to record, in s of updates; default 0 and infinity */
    const uint32_t *ids; /* the racers or agents to record; copied; NULL for all */
    int32_t id_count;
    /* If this is above 0 and there is no sink, the dump is a flight recorder. It keeps the last so many
     * seconds in memory, for kwit_dump_write. */
    float keep_seconds;
    uint32_t keep_bytes; /* that memory; if it is too small, fewer seconds are kept; default 8 MB */
    bool candidates;     /* also record each lane that avoidance considered, with its costs */
} kwit_dump_desc;

KWIT_API void kwit_dump_desc_init(kwit_dump_desc *desc, uint32_t size);
static inline kwit_dump_desc kwit_dump_desc_default(void) {
    kwit_dump_desc desc;
    kwit_dump_desc_init(&desc, sizeof desc);
    return desc;
}

KWIT_API kwit_dump *kwit_dump_create(const kwit_dump_desc *desc, const kwit_host *host, kwit_error *error);
/* Ends the recording and returns its last status. The race or agents may be destroyed before or after. */
KWIT_API kwit_status kwit_dump_destroy(kwit_dump *dump);
/* A dump stops if its sink fails, or if memory runs out when an agent joins. The race goes on. */
KWIT_API kwit_status kwit_dump_status(const kwit_dump *dump);
/* While muted it records nothing. For a rollback, mute the race or the agents, which silences events too. */
KWIT_API kwit_status kwit_dump_set_muted(kwit_dump *dump, bool muted);
/* Marks the present moment on an agent's timeline with the game's own text. */
KWIT_API kwit_status kwit_dump_note(kwit_dump *dump, uint32_t id, const char *text);
/* Writes what a flight recorder holds as a whole dump, and goes on recording. Allocates nothing. */
KWIT_API kwit_status kwit_dump_write(kwit_dump *dump, kwit_sink sink);

/* Starts recording at the next update. A dump can be attached only once, to one race or set of agents. Each
 * of those may have several dumps. */
KWIT_API kwit_status kwit_race_record(kwit_race *race, kwit_dump *dump);
KWIT_API kwit_status kwit_agents_record(kwit_agents *agents, kwit_dump *dump);

/* ---- Explanations ---- */

/* One row of the latest decision. An action's row comes first, then the nodes of its tree, each before its
 * children. An action with targets appears once for each target. No string is NULL, and all stay valid as
 * long as the behaviour. Later releases may add fields at the end. */
typedef struct kwit_explanation {
    uint32_t size;
    int32_t depth;   /* 0 for an action, 1 for the root of its tree */
    int32_t channel; /* this and the next three describe the action, also on its nodes' rows */
    int32_t action;
    uint32_t target; /* an id, or KWIT_NO_TARGET */
    bool won;
    float score;      /* for an action, before inertia */
    float value;      /* the input that a consideration read, in `unit`; NaN if it is unset */
    const char *kind; /* "action", "input", "value", or an aggregation's key such as "product" */
    const char *name; /* "" for a node that has none */
    /* For a winner, its kwit_reason_text. For a loser: "beaten", "outranked", "vetoed", "cooling", "chance",
     * "goal" or "no_target". For the node that most lowers a loser's score: "veto" or "weakest". Otherwise
     * "". */
    const char *verdict;
    const char *input, *unit; /* of a consideration; otherwise "" */
    const char *category;     /* the name of `value`, if the input is a category; otherwise "" */
    const char *file;         /* with `line`, the last patch of it, or else its definition */
    int32_t line;             /* from 1 */
} kwit_explanation;

typedef void (*kwit_explain_fn)(void *user, const kwit_explanation *row);

/* Calls `hear` with each row, channel by channel and in file order. Allocates nothing. */
KWIT_API kwit_status kwit_race_explain(kwit_race *race, kwit_racer racer, kwit_explain_fn hear, void *user);
KWIT_API kwit_status kwit_agents_explain(kwit_agents *agents, kwit_agent agent, kwit_explain_fn hear,
                                         void *user);

/* ---- Debug drawing ---- */

/* Bits of kwit_canvas.layers. */
enum {
    KWIT_DRAW_EDGES = 1 << 0,      /* of the road */
    KWIT_DRAW_LINE = 1 << 1,       /* the racing line, on every branch */
    KWIT_DRAW_PATH = 1 << 2,       /* the lane that a racer has chosen, and its aim point */
    KWIT_DRAW_CANDIDATES = 1 << 3, /* the lanes that it considered, with their costs */
    KWIT_DRAW_ACTIONS = 1 << 4,    /* a label with its winners, and a line to each rival that is a target */
    KWIT_DRAW_HAZARDS = 1 << 5,
};

/* The game's debug renderer. Positions and radii are in its axes and units; colours are 0xRRGGBBAA. */
typedef struct kwit_canvas {
    uint32_t size;
    uint32_t layers; /* KWIT_DRAW_ bits; by default all */
    void *user;
    void (*line)(void *user, const kwit_vec3 *from, const kwit_vec3 *to, uint32_t colour);
    void (*point)(void *user, const kwit_vec3 *at, float radius, uint32_t colour);
    void (*label)(void *user, const kwit_vec3 *at, const char *text, uint32_t colour);
} kwit_canvas;

KWIT_API void kwit_canvas_init(kwit_canvas *canvas, uint32_t size);
static inline kwit_canvas kwit_canvas_default(void) {
    kwit_canvas canvas;
    kwit_canvas_init(&canvas, sizeof canvas);
    return canvas;
}

/* Draws the latest update, for one racer or, with a handle of all zeros, for all. Allocates nothing. */
KWIT_API kwit_status kwit_race_draw(kwit_race *race, kwit_racer racer, const kwit_canvas *canvas);

#ifdef __cplusplus
}
#endif

#endif
