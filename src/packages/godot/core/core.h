/* The classes through which the add-on's scripts reach the library. Games use the nodes, not these.
 *
 * An object keeps a reference to each object whose data it needs, so Godot may free them in any order. */
#ifndef KARTWIT_GODOT_CORE_H
#define KARTWIT_GODOT_CORE_H

#include "class.h"

extern const core_class yaml_class, track_class, race_class, mind_class, racer_class, agent_class;

/* ---- Files ---- */

/* What the library's callbacks use during a load. It lasts as long as what was loaded, which keeps the host.
 */
typedef struct load_state {
    variant reader;   /* a Callable from a path to its bytes, or to null */
    variant warnings; /* an Array of String */
    variant *files;   /* what the reader has given */
    int32_t file_count;
} load_state;

/* `space` is a Dictionary with `flat` and `metres_per_unit`. */
kwit_host host_in(const variant *space);
/* Makes the host collect warnings and, if there is a `reader`, read files through it. */
void loading_begin(load_state *loading, kwit_host *host, const variant *reader);
/* Lets go of the reader and the files. The warnings stay, until loading_destroy. */
void loading_end(load_state *loading);
void loading_destroy(load_state *loading);

/* What the library has written to a sink. */
typedef struct text_buffer {
    char *text;
    size_t length, capacity;
} text_buffer;

kwit_sink sink_into(text_buffer *buffer);
/* Empties the buffer into a String. */
variant take_text(text_buffer *buffer);

/* ---- The objects ---- */

/* A behaviour or a director. */
typedef struct yaml_object {
    load_state loading;
    kwit_behaviour *behaviour;
    kwit_director *director;
} yaml_object;

typedef struct track_object {
    load_state loading;
    kwit_host host; /* with no callbacks */
    kwit_track *track;
} track_object;

typedef struct dump_state {
    kwit_dump *dump;
    text_buffer lines;
} dump_state;

typedef struct race_object {
    variant track_reference, director_reference;
    const track_object *track;
    kwit_race *race;
    dump_state recording;
    kwit_spot_info *spots;
    int32_t spot_count;
    struct racer_object *racers; /* a list */
} race_object;

/* What a racer and an agent have in common. At most one of `race` and `agents` is set. */
typedef struct mind_object {
    variant behaviour_reference;
    const kwit_behaviour *behaviour;
    kwit_race *race;
    kwit_racer racer;
    kwit_agents *agents;
    kwit_agent agent;
} mind_object;

typedef struct racer_object {
    mind_object mind;
    variant race_reference;
    race_object *race;
    struct racer_object *next;
    uint32_t id;
    float width;
    kwit_state state;
    kwit_controls controls;
    kwit_vec3 last_position; /* at the update before, if `has_last_position` */
    bool has_last_position;
} racer_object;

/* Methods that have a file of their own. */
variant race_draw(method_call *call);
variant race_poll(method_call *call);
variant track_create(method_call *call);

/* Fills `vehicle` from a Dictionary: with `yaml` and its `path`, or with `length`, `width`, `top_speed` and
 * `gravity`. */
kwit_status read_vehicle(method_call *call, const variant *from, const kwit_host *host, kwit_vehicle *vehicle,
                         kwit_error *error);

/* Begins a dump at `rate` records a second, for the caller to attach. */
kwit_status recording_begin(dump_state *recording, double rate, kwit_error *error);
void recording_end(dump_state *recording);

/* The name of a part of a behaviour, or "". */
variant part_name(const kwit_behaviour *behaviour, kwit_part part, int32_t index);
/* In scripts, no target is -1. */
variant from_target(uint32_t target);
/* What a method of a racer or an agent returns for a status of the library's. */
variant mind_outcome(const mind_object *mind, kwit_status status);

#endif
