/* What the engine's commands share with the worker that runs them (page/engine.js). A command prints its
 * answer to standard output, as the tool's commands do. */
#ifndef KWIT_STUDIO_ENGINE_BRIDGE_H
#define KWIT_STUDIO_ENGINE_BRIDGE_H

#include "cli/cli.h"

#define STUDIO_IMPORT(name) __attribute__((import_module("studio"), import_name(name)))
#define STUDIO_EXPORT(name) __attribute__((export_name(name)))

/* The text of one of the page's files, in memory from studio_allocate; NULL if there is no such file. */
STUDIO_IMPORT("read") char *studio_read(const char *path, size_t path_length, size_t *length);
/* Adds a copy of some bytes to the command's answer. */
STUDIO_IMPORT("attach") void studio_attach(const void *data, size_t length);

STUDIO_EXPORT("allocate") void *studio_allocate(size_t bytes);
/* `words` are the command, its operands and its options, each ending with a zero byte. An operand starts with
 * a colon, and an option is "--name=value". Frees them, and returns the exit code. */
STUDIO_EXPORT("run") int studio_run(char *words, size_t length);

int studio_race(const cli_call *call);
int studio_open(const cli_call *call);
int studio_survey(const cli_call *call);
int studio_describe(const cli_call *call);
int studio_rescore(const cli_call *call);
int studio_readings(const cli_call *call);

#endif
