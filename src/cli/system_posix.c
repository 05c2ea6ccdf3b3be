/* system.h for Linux, macOS and other POSIX systems. */
#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE
#define _FILE_OFFSET_BITS 64

#include "cli/system.h"

#include "base/loader.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

enum {
    MOST_LINKS = 40, /* in a chain, as on Linux */
    NEW_FILE_MODE = 0666,
};

static const int INTERRUPTS[] = {SIGINT, SIGTERM, SIGHUP};

void cli_system_begin(char **arguments) {
    (void)arguments;
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

/* ---- Files ---- */

static cli_file_kind kind_of(mode_t mode) {
    if (S_ISREG(mode))
        return CLI_FILE_PLAIN;
    if (S_ISDIR(mode))
        return CLI_FILE_FOLDER;
    return S_ISCHR(mode) || S_ISBLK(mode) ? CLI_FILE_DEVICE : CLI_FILE_PIPE;
}

static cli_file_info info_of(const struct stat *file) {
    return (cli_file_info){
        .kind = kind_of(file->st_mode),
        .device = (uint64_t)file->st_dev,
        .node = (uint64_t)file->st_ino,
        .size = (uint64_t)file->st_size,
        .modified = (uint64_t)file->st_mtim.tv_sec * 1000000000u + (uint64_t)file->st_mtim.tv_nsec,
        .links = (uint32_t)file->st_nlink,
        .permissions = (uint32_t)file->st_mode,
    };
}

bool cli_path_info(const char *path, cli_file_info *info) {
    struct stat file;
    if (stat(path, &file) != 0)
        return false;
    *info = info_of(&file);
    return true;
}

bool cli_stream_info(FILE *stream, cli_file_info *info) {
    struct stat file;
    if (fstat(fileno(stream), &file) != 0)
        return false;
    *info = info_of(&file);
    return true;
}

bool cli_is_same_name(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

char *cli_real_path(const char *path) {
    return realpath(path, NULL);
}

char *cli_follow_links(const char *path) {
    char *link = strdup(path);
    for (int links = 0; link && links < MOST_LINKS; links++) {
        char target[KWIT_MAX_PATH_BYTES + 1] = {0};
        if (readlink(link, target, KWIT_MAX_PATH_BYTES) < 0)
            break;
        const char *slash = target[0] == '/' ? NULL : strrchr(link, '/');
        size_t folder = slash ? (size_t)(slash + 1 - link) : 0, size = folder + strlen(target) + 1;
        char *next = malloc(size);
        if (next)
            (void)snprintf(next, size, "%.*s%s", (int)folder, link, target);
        free(link);
        link = next;
    }
    return link;
}

FILE *cli_create_temporary(char *path, const cli_file_info *old) {
    int descriptor = mkstemp(path);
    if (descriptor < 0)
        return NULL;
    mode_t mask = umask(0);
    (void)umask(mask);
    (void)fchmod(descriptor, old ? (mode_t)old->permissions : NEW_FILE_MODE & ~mask);
    FILE *file = fdopen(descriptor, "wb");
    if (!file) {
        (void)close(descriptor);
        (void)unlink(path);
    }
    return file;
}

bool cli_replace_file(const char *from, const char *to) {
    return rename(from, to) == 0;
}

/* ---- Interrupts ---- */

/* A signal that the tool's parent ignores, as nohup does, stays ignored. */
cli_interrupt_handler *cli_catch_interrupts(cli_interrupt_handler *handler) {
    static cli_interrupt_handler *current;
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < KWIT_COUNT(INTERRUPTS); i++) {
        struct sigaction former;
        if (sigaction(INTERRUPTS[i], NULL, &former) == 0 && former.sa_handler != SIG_IGN)
            (void)sigaction(INTERRUPTS[i], &action, NULL);
    }
    cli_interrupt_handler *replaced = current;
    current = handler;
    return replaced;
}

static sigset_t mask_before_hold;

void cli_hold_interrupts(void) {
    sigset_t interrupts;
    (void)sigemptyset(&interrupts);
    for (size_t i = 0; i < KWIT_COUNT(INTERRUPTS); i++)
        (void)sigaddset(&interrupts, INTERRUPTS[i]);
    (void)pthread_sigmask(SIG_BLOCK, &interrupts, &mask_before_hold);
}

void cli_release_interrupts(void) {
    (void)pthread_sigmask(SIG_SETMASK, &mask_before_hold, NULL);
}

void cli_end_by_interrupt(int number) {
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

/* ---- Time and the terminal ---- */

int64_t cli_now(void) {
    struct timespec now;
    (void)timespec_get(&now, TIME_UTC);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

void cli_sleep(int32_t milliseconds) {
    struct timespec time = {.tv_sec = milliseconds / 1000, .tv_nsec = milliseconds % 1000 * 1000000L};
    (void)nanosleep(&time, NULL);
}

double cli_stopwatch(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

bool cli_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}
