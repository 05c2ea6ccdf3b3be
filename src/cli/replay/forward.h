/* Turns a line that was read from a dump back into the tokens that a running race would give. */
#ifndef KWIT_CLI_REPLAY_FORWARD_H
#define KWIT_CLI_REPLAY_FORWARD_H

#include "cli/replay/dump_reader.h"
#include "dump/emitter.h"

void dump_forward_line(const cJSON *line, const kwit_emitter *emitter);

#endif
