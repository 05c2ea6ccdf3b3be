/* The TRACK operands of a command that takes many. */
#ifndef KWIT_CLI_IMPORT_TRACK_LIST_H
#define KWIT_CLI_IMPORT_TRACK_LIST_H

#include "cli/cli.h"

enum {
    CLI_MOST_GENERATED = 500 /* each is held in memory with its racing line */
};

typedef struct cli_track_list {
    const char **names;
    int32_t count;
    int32_t generated; /* of them */
} cli_track_list;

/* Lists the operands from `first` on, with a range such as generated:1-40 written out as one name for each
 * track. The list is kept in `arena`. Returns CLI_OK, or the exit code after saying what is wrong. */
int cli_list_tracks(const cli_call *call, int first, kwit_arena *arena, cli_track_list *list);

#endif
