/* The inside of a dump, for the layers that write to it. Its owner is a race or a set of agents. The owner
 * keeps a list of dumps, and calls these for each:
 *
 *     kwit_dump_follow    when a slot gets an agent or another behaviour. It may allocate.
 *     kwit_dump_before    between feeding an agent and deciding, on any thread.
 *     kwit_dump_wants     after the tick, in id order. If it is true, the owner calls kwit_dump_open_line. */
#ifndef KWIT_DUMP_DUMP_H
#define KWIT_DUMP_DUMP_H

#include "dump/ring.h"
#include "utility/run/blackboard.h"

#include <kartwit/dump.h>

enum {
    KWIT_DUMP_VERSION = 1
};

/* What records refer to. Those known when the first record is written go into the header, and each later one
 * gets a line of its own. */
typedef enum kwit_topic {
    KWIT_TOPIC_BEHAVIOUR,
    KWIT_TOPIC_LINE,
    KWIT_TOPIC_AGENT,
    KWIT_TOPICS,
} kwit_topic;

/* A description, packed, so that it can be written after what it describes has been destroyed. */
typedef struct kwit_entry {
    struct kwit_entry *next;
    kwit_topic topic;
    const void *thing; /* NULL once it has no users */
    int32_t id, users;
    bool written;
    double retired; /* s; when it lost its last user */
    unsigned char *tokens;
    size_t length;
    bool *is_state; /* of a behaviour, by row: whether it goes in a record's "state", since no other part
                       holds it */
} kwit_entry;

/* What a dump knows of the agent in one slot. */
typedef struct kwit_subject {
    bool followed;
    bool decided; /* `before` holds its cells from before this tick's decision */
    bool fresh;   /* its next record is due whatever the rate */
    uint32_t id;
    double period; /* the latest period of the rate in which it had a record */
    kwit_entry *entries[KWIT_TOPICS];
    kwit_cell *before;
    uint64_t seen[7]; /* what the owner last saw of it, so that it can notice events */
} kwit_subject;

struct kwit_dump {
    kwit_host host;
    kwit_dump_desc desc; /* with its own sorted copy of the ids */
    kwit_status status;
    bool muted, started;
    double now; /* s */

    kwit_dump **owner; /* the head of the list that it is in */
    kwit_dump *next;
    void (*on_detach)(kwit_dump **list); /* called once it has left the list; may be NULL */
    bool used;                           /* it has had an owner */
    uint64_t seed;
    kwit_entry *scene; /* the owner's members of the header */
    kwit_entry *entries;
    int32_t next_id[KWIT_TOPICS];
    bool unwritten; /* some entry has not been written yet */
    kwit_subject *subjects;
    int32_t subject_count;
    kwit_subject props; /* paces the records that are of no agent */
    kwit_trace *traces; /* enough for the largest behaviour */
    int32_t trace_count;

    kwit_emitter emitter;
    kwit_ring ring;
    kwit_json json;
};

typedef void (*kwit_describer)(const kwit_emitter *emitter, const void *context);

/* As kwit_dump_create, but the lines go to an emitter. */
kwit_dump *kwit_dump_create_for(const kwit_dump_desc *desc, kwit_emitter emitter, const kwit_host *host,
                                kwit_error *error);

/* Joins a list. `scene`, which may be NULL, writes more members of the header. */
kwit_status kwit_dump_attach(kwit_dump *dump, kwit_dump **list, uint64_t seed, kwit_describer scene,
                             const void *context);
/* Leaves the list, and writes the header if no record has. */
void kwit_dump_detach(kwit_dump *dump);

/* The subject in a slot, or NULL if the dump does not follow it. */
static inline kwit_subject *kwit_dump_subject(const kwit_dump *dump, int32_t slot) {
    return slot < dump->subject_count && dump->subjects[slot].followed ? &dump->subjects[slot] : NULL;
}

/* Starts to follow an agent. The result is NULL if the filter leaves its id out, or memory has run out.
 * `behaviour` is NULL for a player. */
kwit_subject *kwit_dump_follow(kwit_dump *dump, int32_t slot, uint32_t id, const kwit_behaviour *behaviour);
void kwit_dump_unfollow(kwit_dump *dump, int32_t slot);
/* Gives a subject its entry on a topic, shared with all that name the same `thing`; a NULL thing takes it
 * away. `describe` writes the members that follow "type" and, unless the topic is agents, "id". */
void kwit_dump_describe(kwit_dump *dump, kwit_subject *subject, kwit_topic topic, const void *thing,
                        kwit_describer describe, const void *context);

/* Keeps an agent's cells from before its decision, in every dump of a list. */
void kwit_dump_before(const kwit_dump *list, int32_t slot, kwit_blackboard blackboard);

/* Sets the time of the lines that follow. False if none is wanted. */
bool kwit_dump_reach(kwit_dump *dump, double time);
/* Whether the rate, or `urgent`, calls for a record of a subject now; if so, it counts as made. */
bool kwit_dump_wants(const kwit_dump *dump, kwit_subject *subject, bool urgent);
/* Opens an object with its "type", its "t" and, unless `subject` is NULL, its "agent". */
const kwit_emitter *kwit_dump_open_line(kwit_dump *dump, const char *type, const kwit_subject *subject);
void kwit_dump_close_line(kwit_dump *dump);
/* A whole line. `what` may be NULL, and `other` is an id or KWIT_NO_TARGET. */
void kwit_dump_event(kwit_dump *dump, const kwit_subject *subject, const char *event, const char *what,
                     uint32_t other);

/* ---- Decisions ---- */

/* A kwit_describer of a behaviour. */
void kwit_describe_behaviour(const kwit_emitter *emitter, const void *context);

/* Writes the line for a subject's decision in this tick, if it made one and the line is wanted. `sections`,
 * which may be NULL, writes the owner's members. */
bool kwit_dump_decision(kwit_dump *dump, kwit_subject *subject, kwit_blackboard blackboard,
                        kwit_describer sections, const void *context);

#endif
