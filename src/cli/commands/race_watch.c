/* kartwit race --watch: races again whenever a file that the last run read, or looked for, is saved. */
#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE

#include "cli/commands/race_recording.h"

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
    POLL_NANOSECONDS = 40000000,
    MOST_FILES = 4096,
};

/* Editors save in place or by renaming, so a change in any of these is a save. All are zero for a missing
 * file. */
typedef struct stamp {
    int64_t seconds, nanoseconds, size, node;
} stamp;

typedef struct watch {
    kwit_host outer;
    char *paths[MOST_FILES];
    stamp stamps[MOST_FILES];
    int count;
    char errors[8192];
} watch;

/* For the signal handler, which takes the status file away so that the page stops saying "watching". */
static const char *volatile status_path = "";
static void (*volatile next_handler)(int);

static void on_interrupt(int number) {
    (void)unlink(status_path);
    next_handler(number);
}

static void catch_interrupts(void) {
    static const int INTERRUPTS[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < KWIT_COUNT(INTERRUPTS); i++) {
        void (*old)(int) = signal(INTERRUPTS[i], SIG_IGN);
        bool chains = old != SIG_IGN && old != SIG_DFL;
        if (chains)
            next_handler = old;
        (void)signal(INTERRUPTS[i], chains ? on_interrupt : old);
    }
}

static stamp stamp_of(const char *path) {
    struct stat about;
    if (stat(path, &about) != 0 || S_ISDIR(about.st_mode))
        return (stamp){0};
    return (stamp){about.st_mtim.tv_sec, about.st_mtim.tv_nsec, about.st_size, (int64_t)about.st_ino};
}

/* The stamp is taken before the file is read, so a save during a race is not missed. */
static void remember(void *user, const char *path) {
    watch *w = user;
    cli_input_note(path);
    for (int i = 0; i < w->count; i++) {
        if (strcmp(w->paths[i], path) == 0)
            return;
    }
    if (w->count < MOST_FILES && (w->paths[w->count] = strdup(path)))
        w->stamps[w->count++] = stamp_of(path);
}

static void on_diagnostic(void *user, const kwit_error *diagnostic) {
    watch *w = user;
    size_t used = strlen(w->errors);
    if (diagnostic->status != KWIT_OK)
        kwit_format(w->errors + used, sizeof w->errors - used, "%s\n", diagnostic->text);
    w->outer.report(w->outer.user, diagnostic);
}

static bool anything_changed(watch *w) {
    bool changed = false;
    for (int i = 0; i < w->count; i++) {
        stamp now = stamp_of(w->paths[i]);
        changed = changed || memcmp(&now, &w->stamps[i], sizeof now) != 0;
        w->stamps[i] = now;
    }
    return changed;
}

/* Waits for a change and then for quiet, since a save may take several writes. */
static void await_save(watch *w) {
    for (bool saved = false;;) {
        (void)nanosleep(&(struct timespec){0, POLL_NANOSECONDS}, NULL);
        bool changed = anything_changed(w);
        if (saved && !changed)
            break;
        saved = saved || changed;
    }
    while (w->count > 0)
        free(w->paths[--w->count]);
}

static bool write_status(const char *path, const char *run, const char *error) {
    static const cli_unnamed STATUS = {"kartwitStatus(", "move it, or give the page another name"};
    cli_output output;
    if (!cli_output_open_unnamed(&output, path, &STATUS))
        return false;
    report_write_status(run, error, output.file);
    return cli_output_close(&output, true);
}

static int keep_racing(watch *w, const cli_call *call, const char *path) {
    const char *slash = strrchr(path, '/');
    char good_run[48] = "";
    for (;; await_save(w)) {
        /* Named by the time, so that a page left open from an earlier watch follows this one too. */
        struct timespec now;
        char run[sizeof good_run];
        (void)timespec_get(&now, TIME_UTC);
        kwit_format(run, sizeof run, "%012lld.%09lld", (long long)now.tv_sec, (long long)now.tv_nsec);
        w->errors[0] = '\0';
        remember(w, call->operands[0]);
        int status =
            cli_record_race(call, (report_about){.status_file = slash ? slash + 1 : path, .run = run});
        if (status == CLI_BAD_CALL)
            return status;
        if (!cli_outputs_end(status == CLI_OK))
            status = CLI_FAILED;
        if (status == CLI_OK)
            memcpy(good_run, run, sizeof run);
        const char *errors = *w->errors ? w->errors : "The race failed; the terminal says why.";
        if (!cli_outputs_end(write_status(path, good_run, status == CLI_OK ? "" : errors)))
            return CLI_FAILED;
        status_path = path;
        cli_inputs_forget(); /* a save by renaming frees an inode, which an output may be given */
        fprintf(stderr, "kartwit: %s %s; waiting for a save (Ctrl-C stops)\n",
                status == CLI_OK ? "wrote" : "kept", cli_plain(cli_text(call, "--report", "")).text);
    }
}

int cli_watch_race(const cli_call *call, const char *page) {
    size_t size = strlen(page) + sizeof ".watch.js";
    watch *w = calloc(1, sizeof *w + size);
    if (!w)
        return cli_failed("out of memory");
    char *path = (char *)(w + 1);
    kwit_format(path, size, "%s.watch.js", page);
    cli_call watched = *call;
    w->outer = call->host;
    watched.host.user = w;
    watched.host.opening_file = remember;
    watched.host.report = on_diagnostic;
    catch_interrupts();
    int status = keep_racing(w, &watched, path);
    status_path = "";
    while (w->count > 0)
        free(w->paths[--w->count]);
    free(w);
    return status;
}
