/* What every part of kartwit shares: statuses, errors, and the services that the game provides.
 * docs/concepts.md defines the words that these headers use.
 *
 * Conventions of the whole API:
 * - A call that creates an object returns NULL on failure and fills `error`, which may be NULL.
 * - Initialise a struct that starts with `size` with its _default() function, even if a call only fills it.
 *   Such structs can then gain fields without breaking old binaries. Bindings call the matching _init().
 * - Other structs never change. They are handles, plain values, or a callback with its `user`.
 * - A field's comment gives its unit, and its default if that is not zero. A bare value at the end of a
 *   comment is the default.
 * - Lengths ("units") and directions are in the game's own units and axes, as declared in kwit_host. Times
 *   are in seconds and angles in degrees.
 * - Positions across the road (offsets, lanes, curvature) are positive to the left. Controls (steering, a
 *   drift's direction) are positive to the right, as on a gamepad.
 * - _load reads a path, _parse reads memory and _write sends text to a sink. _save and _restore copy binary
 *   state to and from the caller's buffer.
 * - Paths and all other text are UTF-8 on every platform, Windows included.
 * - _get_ fills the caller's struct or variable, and returns a status. Other queries return their answer.
 * - Every callback is optional. */
#ifndef KARTWIT_BASE_H
#define KARTWIT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef KWIT_API
#if defined(_WIN32) && defined(KWIT_BUILDING)
#define KWIT_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define KWIT_API __attribute__((visibility("default")))
#else
#define KWIT_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum kwit_status {
    KWIT_OK = 0,
    KWIT_BAD_ARGUMENT = 1,
    KWIT_OUT_OF_MEMORY = 2,
    KWIT_IO_FAILED = 3,    /* a file could not be read, or a sink failed to write */
    KWIT_BAD_FILE = 4,     /* malformed or meaningless content */
    KWIT_OVER_LIMIT = 5,   /* the input exceeds a limit in docs/limits.md */
    KWIT_STALE_HANDLE = 6, /* the handle's object has been removed */
    KWIT_FULL = 7,         /* a pool or the caller's buffer has no room */
    KWIT_NOT_FOUND = 8,    /* no such name */
    KWIT_MISMATCH = 9,     /* saved data from another set-up or version, or a build with unsafe maths */
} kwit_status;

/* An error or a warning. Its layout is fixed, so it needs no initialising. */
typedef struct kwit_error {
    kwit_status status; /* KWIT_OK marks a warning */
    int32_t line;       /* from 1; 0 when the cause has no place in a file */
    int32_t column;     /* from 1, in characters */
    char file[512];     /* empty when the cause is not in a file */
    char message[512];  /* what is wrong, then a semicolon and how to fix it */
    char text[1536];    /* ready to print: "file:line:column: message", then the source line and a caret */
} kwit_error;

typedef struct kwit_vec3 {
    double x, y, z;
} kwit_vec3;

/* Which way the game's axes point. Files are always in metres, with x east, y north and z up. */
typedef enum kwit_axes {
    KWIT_AXES_Z_UP = 0,      /* right-handed: x east, y north, z up; also 2D with y up the screen */
    KWIT_AXES_Y_UP = 1,      /* right-handed: x east, y up, z south; as in OpenGL, glTF and Bullet */
    KWIT_AXES_GODOT = 1,     /* the same */
    KWIT_AXES_UNITY = 2,     /* left-handed: x east, y up, z north */
    KWIT_AXES_UNREAL = 3,    /* left-handed: x north, y east, z up; centimetres unless told otherwise */
    KWIT_AXES_2D_SCREEN = 4, /* x east, y south (down the screen), z towards the viewer */
} kwit_axes;

/* A file's content. It must stay valid until release_file is called. */
typedef struct kwit_bytes {
    const void *data;
    size_t length; /* bytes */
} kwit_bytes;

/* The game's services and conventions. Fill one and pass it to every call that creates an object, or pass
 * NULL for the defaults. It is copied, so it need not outlive the call. */
typedef struct kwit_host {
    uint32_t size;
    kwit_axes axes;
    double metres_per_unit; /* 0 for the usual unit of `axes` */
    void *user;             /* passed to each callback below */
    /* Replacements for malloc and free. Set both or neither. */
    void *(*allocate)(void *user, size_t bytes);
    void (*release)(void *user, void *block);
    /* Reads every file in place of the file system. `path` has "." and ".." resolved. Return false if there
     * is no such file, or if it is not allowed. */
    bool (*read_file)(void *user, const char *path, kwit_bytes *content);
    void (*release_file)(void *user, const kwit_bytes *content);
    /* Called with every error and warning of a load. A call's `error` argument gets only the first error. */
    void (*report)(void *user, const kwit_error *diagnostic);
    /* Told each path that a load is about to open in the file system, whether or not the file exists, so
     * that a game can reload when one changes. It is not called if `read_file` is set. */
    void (*opening_file)(void *user, const char *path);
} kwit_host;

KWIT_API void kwit_host_init(kwit_host *host, uint32_t size);
static inline kwit_host kwit_host_default(void) {
    kwit_host host;
    kwit_host_init(&host, sizeof host);
    return host;
}

/* A destination for text. `write` must return false if it could not write all the bytes. */
typedef struct kwit_sink {
    bool (*write)(void *user, const void *data, size_t length);
    void *user;
} kwit_sink;

/* The game's job system. `run` must call job(context, i) once for each i below `count`, on any threads and in
 * any order, and return when all have ended. If it is NULL, work runs on the calling thread. */
typedef struct kwit_tasks {
    void (*run)(void *user, void (*job)(void *context, uint32_t index), void *context, uint32_t count);
    void *user;
} kwit_tasks;

/* "major.minor.patch" of the library that is running. */
KWIT_API const char *kwit_version(void);
/* A short description of a status; never NULL. */
KWIT_API const char *kwit_status_text(kwit_status status);

#ifdef __cplusplus
}
#endif

#endif
