/* A sandbox is one agent on which the same decision can be made again and again, with different inputs. Its
 * state comes from a dump's record, or is that of a new agent. */
#ifndef KWIT_CLI_REPLAY_SANDBOX_H
#define KWIT_CLI_REPLAY_SANDBOX_H

#include "cli/replay/dump_reader.h"
#include "utility/run/group.h"

/* The row for each value in one of a dump's arrays. Another release may have written them in another order.
 */
typedef struct sandbox_map {
    int32_t list; /* of the targets whose inputs they are; -1 for none */
    int32_t count;
    int32_t *rows; /* -1 for a value that this release has no use for */
} sandbox_map;

typedef struct sandbox {
    kwit_behaviour *behaviour;
    kwit_group group;
    kwit_blackboard blackboard;
    kwit_cell *before; /* the agent as it was just before the decision */
    kwit_arena maps;   /* this and the rest are used only with a behaviour from a dump */
    sandbox_map state, inputs, *lists;
    int32_t list_count;
} sandbox;

/* These return false after saying what is wrong. Close the sandbox either way. */
bool sandbox_load(sandbox *s, const char *path, bool racing, uint64_t seed, const kwit_host *host);
/* Makes the group and the agent, once `behaviour` is loaded. */
bool sandbox_set_up(sandbox *s, uint64_t seed);
/* Loads from the files that the dump holds for one of its behaviours. */
bool sandbox_load_recorded(sandbox *s, dump_reader *reader, int32_t behaviour);
/* Fills `before` from a decision that was made with the sandbox's behaviour. */
bool sandbox_read_decision(sandbox *s, dump_reader *reader, const cJSON *decision);
void sandbox_close(sandbox *s);

/* Fills `before` from another sandbox's, matching by name. */
void sandbox_copy_state(sandbox *to, const sandbox *from);
/* Leaves the outcome in `blackboard`, and `before` as it was. */
void sandbox_decide(sandbox *s);

/* One input or variable: of the agent, or of a target in one of its lists. */
typedef struct sandbox_input {
    kwit_feed feed;      /* with a row of -1 for a variable */
    int32_t list, place; /* -1 and 0 for the agent's own */
} sandbox_input;

/* The feed that stands for the variable which a signal reads. */
static inline kwit_feed sandbox_variable_feed(const kwit_signal *signal) {
    return (kwit_feed){.input = signal->input, .builtin = -1, .row = -1};
}
/* Its value in the decision that `before` leads to. */
float sandbox_get_input(sandbox *s, sandbox_input input);
/* Sets an input in `before` as if it had always had this value, which bypasses any delay and smoothing. */
void sandbox_set_input(sandbox *s, sandbox_input input, float value);

/* Whether the new behaviour reads inputs that the old did not record; each is named in a warning. */
bool sandbox_warn_of_missing(const sandbox *fresh, const sandbox *recorded);

/* "nothing", "defend" or "defend (rival 3)". */
const char *sandbox_choice_name(const kwit_behaviour *behaviour, int32_t action, uint32_t target, char *out,
                                size_t size);

#endif
