/* One agent on which a decision can be made again and again, from a dump's record or from inputs given by
 * hand. */
#ifndef KWIT_CLI_REPLAY_STAGE_H
#define KWIT_CLI_REPLAY_STAGE_H

#include "cli/replay/dump_reader.h"
#include "utility/run/group.h"

/* Where the values of one of a dump's arrays belong, which another release may have ordered otherwise. */
typedef struct stage_map {
    int32_t list; /* of the targets whose inputs they are; -1 for none */
    int32_t count;
    int32_t *rows; /* -1 for a value that this release has no use for */
} stage_map;

typedef struct stage {
    kwit_behaviour *behaviour;
    kwit_group group;
    kwit_blackboard blackboard;
    kwit_cell *before; /* the agent as it was just before the decision */
    kwit_arena maps;   /* the rest is only of a recalled one */
    stage_map state, inputs, *lists;
    int32_t list_count;
} stage;

/* These return false after saying what is wrong. Close the stage either way. */
bool stage_load(stage *s, const char *path, bool racing, uint64_t seed, const kwit_host *host);
/* From the files that the dump holds for one of its behaviours. */
bool stage_recall(stage *s, dump_reader *reader, int32_t behaviour);
/* Fills `before` from a decision that was made with the stage's behaviour. */
bool stage_read(stage *s, dump_reader *reader, const cJSON *decision);
void stage_close(stage *s);

/* Fills `before` from another stage's, matching by name. */
void stage_inherit(stage *heir, const stage *from);
/* Leaves the outcome in `blackboard`, and `before` as it was. */
void stage_decide(stage *s);

/* One input's cell: of the agent, or of a target in one of its lists. */
typedef struct stage_input {
    const kwit_feed *feed;
    int32_t list, place; /* -1 and 0 for the agent's own */
} stage_input;

static inline int32_t stage_row(const stage *s, stage_input input) {
    return input.feed->row + kwit_place_offset(s->behaviour, input.list, input.place);
}
/* Sets it in `before` as if it had long been so, which passes over any delay and smoothing. */
void stage_hold(stage *s, stage_input input, float value);

/* Whether the new behaviour reads inputs that the old did not record; each is named in a warning. */
bool stage_warn_of_missing(const stage *fresh, const stage *recorded);

/* "nothing", "defend" or "defend (rival 3)". */
const char *stage_choice_name(const kwit_behaviour *behaviour, int32_t action, uint32_t target, char *out,
                              size_t size);

#endif
