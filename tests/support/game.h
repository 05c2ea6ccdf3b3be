/* A host for tests: it counts memory, fails an allocation on request, serves files from memory and keeps
 * every diagnostic. */
#ifndef KWIT_TESTS_GAME_H
#define KWIT_TESTS_GAME_H

#include <kartwit/base.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct test_file {
    const char *path, *text;
} test_file;

typedef struct test_game {
    int64_t allocations, failing; /* allocation number `failing`, from 1, is refused */
    size_t bytes, peak_bytes;
    const test_file *files; /* ends with a NULL path */
    int32_t files_open;
    int32_t errors, warnings;
    char heard[8192]; /* the diagnostics' texts, and "[path]" for each file asked for */
} test_game;

enum {
    TEST_GAME_HEADER = 16 /* bytes before a block, which hold its size */
};

static inline void *test_game_allocate(void *user, size_t bytes) {
    test_game *game = user;
    char *block = ++game->allocations == game->failing ? NULL : malloc(bytes + TEST_GAME_HEADER);
    if (!block)
        return NULL;
    memcpy(block, &bytes, sizeof bytes);
    game->bytes += bytes;
    if (game->bytes > game->peak_bytes)
        game->peak_bytes = game->bytes;
    return block + TEST_GAME_HEADER;
}

static inline void test_game_release(void *user, void *block) {
    size_t bytes;
    char *start = (char *)block - TEST_GAME_HEADER;
    memcpy(&bytes, start, sizeof bytes);
    ((test_game *)user)->bytes -= bytes;
    free(start);
}

static inline void test_game_note(test_game *game, const char *before, const char *text, const char *after) {
    size_t used = strlen(game->heard);
    if (snprintf(game->heard + used, sizeof game->heard - used, "%s%s%s", before, text, after) < 0)
        game->heard[used] = '\0';
}

static inline bool test_game_read(void *user, const char *path, kwit_bytes *content) {
    test_game *game = user;
    test_game_note(game, "[", path, "]");
    for (const test_file *file = game->files; file->path; file++) {
        if (strcmp(file->path, path) == 0) {
            *content = (kwit_bytes){file->text, strlen(file->text)};
            game->files_open++;
            return true;
        }
    }
    return false;
}

static inline void test_game_close(void *user, const kwit_bytes *content) {
    (void)content;
    ((test_game *)user)->files_open--;
}

static inline void test_game_hear(void *user, const kwit_error *diagnostic) {
    test_game *game = user;
    ++*(diagnostic->status == KWIT_OK ? &game->warnings : &game->errors);
    test_game_note(game, "", diagnostic->text, "\n");
}

/* Without `files`, the game reads from the file system. */
static inline kwit_host test_game_host(test_game *game) {
    kwit_host host = kwit_host_default();
    host.user = game;
    host.allocate = test_game_allocate;
    host.release = test_game_release;
    host.read_file = game->files ? test_game_read : NULL;
    host.release_file = test_game_close;
    host.report = test_game_hear;
    return host;
}

#endif
