/* One load: the files that it reads, its scratch memory and its diagnostics. */
#ifndef KWIT_BASE_LOADER_H
#define KWIT_BASE_LOADER_H

#include "base/format.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/words.h"

enum {
    KWIT_MAX_LOAD_BYTES = 32 << 20, /* over all the files of one load */
    KWIT_MAX_PATH_BYTES = 4096,
    KWIT_MAX_REPORTS = 100, /* errors, and as many warnings; later ones are only counted */
};

/* A file that was read: UTF-8 with no BOM and "\n" line ends, whatever it was saved as; NUL-terminated. */
typedef struct kwit_file {
    const char *path;
    const char *text;
    size_t length;
    const char *plain_path; /* with ".." resolved as text; only while its load lasts */
    bool adopted;           /* its bytes were passed in, and not read by its path */
} kwit_file;

/* A place in a file; all zero for none. */
typedef struct kwit_origin {
    const kwit_file *file;
    int32_t line, column; /* from 1 */
} kwit_origin;

#define KWIT_NOWHERE ((kwit_origin){0})

#define KWIT_BUILTIN_FOLDER "<built in>/"

/* A file compiled into the program. Its path starts with that folder. */
typedef struct kwit_builtin {
    const char *name;
    const char *text;
    size_t length;
} kwit_builtin;

typedef struct kwit_loader {
    kwit_host host;
    kwit_arena scratch; /* freed by kwit_loader_end */
    kwit_error *first;  /* the caller's; may be NULL */
    kwit_status status; /* of the first error */
    int32_t errors, warnings;
    size_t bytes_read, nodes_read;
    size_t bytes_searched;      /* for the source lines of diagnostics */
    kwit_float_mode float_mode; /* the game's, restored when the load ends */
    /* Ends with a NULL name. Tried for a bare file name that cannot be read. */
    const kwit_builtin *builtins;
} kwit_loader;

kwit_loader kwit_loader_begin(const kwit_host *host, kwit_error *error);
kwit_status kwit_loader_end(kwit_loader *loader);

/* `path` as seen from the file `beside`, which may be NULL; in scratch memory. ".." is resolved as text for
 * the game's own reader, and is otherwise left to the file system. */
char *kwit_loader_path(kwit_loader *loader, const char *path, const kwit_file *beside);
/* Reads `path`, relative to the file of `from` if it has one. NULL after reporting why not. */
const kwit_file *kwit_loader_read(kwit_loader *loader, const char *path, kwit_origin from);
/* The same for bytes in memory. `name` is shown in diagnostics, and relative paths start from its folder. */
const kwit_file *kwit_loader_adopt(kwit_loader *loader, const char *name, const void *data, size_t length);
/* Zeroed memory from `arena`; NULL after reporting that there is none. */
void *kwit_loader_take(kwit_loader *loader, kwit_arena *arena, size_t count, size_t size);
/* Reports that memory has run out, once in a load, and returns NULL. */
void *kwit_out_of_memory(kwit_loader *loader);

/* A message has the form "what is wrong; how to fix it". The formats are printf's, with numbers free of the
 * locale. kwit_fail returns false, for `return kwit_fail(...)`. */
KWIT_PRINTF(4)
bool kwit_fail(kwit_loader *loader, kwit_status status, kwit_origin at, const char *format, ...);
KWIT_PRINTF(3) void kwit_warn(kwit_loader *loader, kwit_origin at, const char *format, ...);
/* For faults outside a load. `error` may be NULL. Returns `status`. */
KWIT_PRINTF(3) kwit_status kwit_error_set(kwit_error *error, kwit_status status, const char *format, ...);

#endif
