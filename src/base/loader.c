/* Finding and reading the files of a load. */
#include "base/loader.h"

#include "base/encoding.h"
#include "base/files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum {
    FIRST_READ_BYTES = 1 << 14
};

kwit_loader kwit_loader_begin(const kwit_host *host, kwit_error *error) {
    if (error)
        memset(error, 0, sizeof *error);
    return (kwit_loader){.host = kwit_host_resolve(host),
                         .scratch = kwit_arena_make(host),
                         .first = error,
                         .float_mode = kwit_float_mode_enter()};
}

kwit_status kwit_loader_end(kwit_loader *loader) {
    kwit_arena_free(&loader->scratch);
    kwit_float_mode_leave(loader->float_mode);
    return loader->status;
}

void *kwit_out_of_memory(kwit_loader *loader) {
    if (loader->status != KWIT_OUT_OF_MEMORY)
        kwit_fail(loader, KWIT_OUT_OF_MEMORY, KWIT_NOWHERE, "out of memory");
    return NULL;
}

void *kwit_loader_take(kwit_loader *loader, kwit_arena *arena, size_t count, size_t size) {
    void *block = kwit_arena_take(arena, count, size);
    return block ? block : kwit_out_of_memory(loader);
}

/* The length of a leading "/", "//", "C:/" or "res://"; 0 for a relative path. */
static size_t root_length(const char *path) {
    size_t name = strspn(path, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    size_t start = name > 0 && path[name] == ':' ? name + 1 : 0;
    size_t slashes = strspn(path + start, "/\\");
    if (slashes == 0)
        return 0;
    return start + (slashes > 1 ? 2 : 1);
}

static bool is_built_in(const char *path) {
    return strncmp(path, KWIT_BUILTIN_FOLDER, strlen(KWIT_BUILTIN_FOLDER)) == 0;
}

/* Drops each "." in place, and with `as_text` each ".." and the part before it. */
static void normalise(char *path, bool as_text) {
    char *start = path + root_length(path), *end = start;
    size_t depth = 0; /* parts that a ".." can still remove */
    for (const char *part = start; *part;) {
        size_t length = strcspn(part, "/");
        const char *next = part + length + (part[length] == '/');
        bool up = as_text && length == 2 && part[0] == '.' && part[1] == '.';
        bool is_empty_or_dot = length == 0 || (length == 1 && *part == '.');
        /* A ".." with nothing to remove stays in a relative path, and is dropped at a root. */
        bool stays = up ? start == path : !is_empty_or_dot;
        if (up && depth > 0) {
            while (end > start && *--end != '/') {
            }
            depth--;
        } else if (stays) {
            if (end > start)
                *end++ = '/';
            memmove(end, part, length);
            end += length;
            depth += !up;
        }
        part = next;
    }
    if (end == path && *path)
        *end++ = '.';
    *end = '\0';
}

/* Backslashes count as slashes, so that a file written on Windows loads anywhere. Elsewhere a backslash can
 * also be part of a name, as the shell may give it. */
static bool has_windows_slashes(const kwit_loader *loader, const char *path, const kwit_file *beside) {
    if (!strchr(path, '\\'))
        return false;
#ifndef _WIN32
    FILE *named = beside || loader->host.read_file ? NULL : kwit_open_file(path);
    if (named) {
        (void)fclose(named);
        return false;
    }
#else
    (void)loader;
    (void)beside;
#endif
    return true;
}

char *kwit_loader_path(kwit_loader *loader, const char *path, const kwit_file *beside) {
    const char *slash = beside && root_length(path) == 0 ? strrchr(beside->path, '/') : NULL;
    size_t folder = slash ? (size_t)(slash + 1 - beside->path) : 0, length = strlen(path);
    char *joined = kwit_loader_take(loader, &loader->scratch, folder + length + 1, 1);
    if (!joined)
        return NULL;
    if (slash)
        memcpy(joined, beside->path, folder);
    memcpy(joined + folder, path, length + 1);
    if (has_windows_slashes(loader, path, beside)) {
        for (char *at = strchr(joined + folder, '\\'); at; at = strchr(at, '\\'))
            *at = '/';
    }
    /* After a linked folder, only the file system knows where ".." leads. */
    normalise(joined, loader->host.read_file || is_built_in(joined));
    return joined;
}

static const char *resolved_as_text(kwit_loader *loader, const char *path) {
    size_t size = strlen(path) + 1;
    char *copy = kwit_loader_take(loader, &loader->scratch, size, 1);
    if (!copy)
        return path;
    memcpy(copy, path, size);
    normalise(copy, true);
    return copy;
}

static kwit_file *make_file(kwit_loader *loader, const char *name, const void *data, size_t length) {
    kwit_file *file = kwit_loader_take(loader, &loader->scratch, 1, sizeof *file);
    if (!file || !(file->path = kwit_loader_path(loader, name ? name : "<memory>", NULL)))
        return NULL;
    file->plain_path = resolved_as_text(loader, file->path);
    kwit_origin whole = {file, 0, 0};
    if (!data && length > 0) {
        kwit_fail(loader, KWIT_BAD_ARGUMENT, whole, "the data is NULL; pass the file's bytes");
        return NULL;
    }
    if (length > KWIT_MAX_LOAD_BYTES - loader->bytes_read) {
        kwit_fail(loader, KWIT_OVER_LIMIT, whole, "one load reads at most %d MB in all; use smaller files",
                  KWIT_MAX_LOAD_BYTES >> 20);
        return NULL;
    }
    loader->bytes_read += length;
    file->length = kwit_clean_text(NULL, data, length);
    char *text = kwit_loader_take(loader, &loader->scratch, file->length + 1, 1);
    if (!text)
        return NULL;
    (void)kwit_clean_text(text, data, length);
    file->text = text;
    if (strlen(text) < file->length) {
        kwit_fail(loader, KWIT_BAD_FILE, whole,
                  "this is not a text file (it holds a zero byte); save it as plain text");
        return NULL;
    }
    return file;
}

const kwit_file *kwit_loader_adopt(kwit_loader *loader, const char *name, const void *data, size_t length) {
    kwit_file *file = make_file(loader, name, data, length);
    if (file)
        file->adopted = true;
    return file;
}

/* Reads to the end or just past the limit, without seeking, so that pipes work. Sets `cause` to an errno if
 * nothing has been reported. */
static const kwit_file *read_stream(kwit_loader *loader, const char *path, FILE *stream, int *cause) {
    char *bytes = NULL;
    size_t used = 0, capacity = 0;
    while (used == capacity && used <= KWIT_MAX_LOAD_BYTES) {
        capacity = capacity == 0 ? FIRST_READ_BYTES : capacity * 4;
        if (capacity >= KWIT_MAX_LOAD_BYTES)
            capacity = KWIT_MAX_LOAD_BYTES + 1;
        char *larger = kwit_allocate(&loader->host, capacity, 1);
        if (larger && bytes)
            memcpy(larger, bytes, used);
        kwit_release(&loader->host, bytes);
        bytes = larger;
        if (!bytes)
            return kwit_out_of_memory(loader);
        used += fread(bytes + used, 1, capacity - used, stream);
    }
    if (ferror(stream))
        *cause = errno ? errno : EIO;
    const kwit_file *file = *cause ? NULL : make_file(loader, path, bytes, used);
    kwit_release(&loader->host, bytes);
    return file;
}

static const kwit_file *read_path(kwit_loader *loader, const char *path, int *cause) {
    const kwit_host *host = &loader->host;
    if (host->read_file) {
        kwit_bytes content = {0};
        if (!host->read_file(host->user, path, &content)) {
            *cause = ENOENT;
            return NULL;
        }
        const kwit_file *file = make_file(loader, path, content.data, content.length);
        if (host->release_file)
            host->release_file(host->user, &content);
        return file;
    }
    if (host->opening_file)
        host->opening_file(host->user, path);
    FILE *stream = kwit_open_file(path);
    if (!stream) {
        *cause = errno ? errno : ENOENT;
        return NULL;
    }
    const kwit_file *file = read_stream(loader, path, stream, cause);
    (void)fclose(stream);
    return file;
}

static const char *advice_for(int cause) {
    switch (cause) {
    case ENOENT:
    case ENOTDIR:
        return "there is no such file; check the path";
    case EISDIR:
        return "it is a folder; name a file in it";
    case EACCES:
        return "permission is denied; make it readable";
    default:
        return "the system refused; check the path and the disk";
    }
}

const kwit_file *kwit_loader_read(kwit_loader *loader, const char *path, kwit_origin from) {
    if (!path || !*path) {
        kwit_fail(loader, from.file ? KWIT_BAD_FILE : KWIT_BAD_ARGUMENT, from,
                  "the path is empty; name a file");
        return NULL;
    }
    if (strlen(path) > KWIT_MAX_PATH_BYTES) {
        kwit_fail(loader, KWIT_OVER_LIMIT, from, "the path is over %d bytes long; shorten it",
                  KWIT_MAX_PATH_BYTES);
        return NULL;
    }
    const char *full = kwit_loader_path(loader, path, from.file);
    if (!full)
        return NULL;
    /* A built-in file can only refer to other built-in files, whatever is in the current folder. */
    bool built_in = is_built_in(full);
    int cause = built_in ? ENOENT : 0;
    const kwit_file *file = built_in ? NULL : read_path(loader, full, &cause);
    if (cause == 0)
        return file;
    char advice[128];
    (void)kwit_format(advice, sizeof advice, "%s", advice_for(cause));
    for (const kwit_builtin *builtin = loader->builtins; builtin && builtin->name; builtin++) {
        char name[KWIT_MAX_PATH_BYTES];
        (void)kwit_format(name, sizeof name, KWIT_BUILTIN_FOLDER "%s", builtin->name);
        if (strcmp(builtin->name, path) == 0 || strcmp(name, full) == 0)
            return kwit_loader_adopt(loader, name, builtin->text, builtin->length);
        size_t stem = strcspn(builtin->name, ".");
        if (strncmp(builtin->name, path, stem) == 0 && (path[stem] == '\0' || path[stem] == '.'))
            (void)kwit_format(advice, sizeof advice, "there is no such file; the built-in one is '%s'",
                              builtin->name);
    }
    kwit_file missing = {.path = full, .text = ""};
    if (from.file)
        kwit_fail(loader, KWIT_IO_FAILED, from, "cannot read '%s': %s", full, advice);
    else
        kwit_fail(loader, KWIT_IO_FAILED, (kwit_origin){&missing, 0, 0}, "cannot read it: %s", advice);
    return NULL;
}
