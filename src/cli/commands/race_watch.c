/* kartwit race --watch: races again whenever a file that the last run read, or looked for, is saved. */
#define _XOPEN_SOURCE 700

#include "cli/commands/race_recording.h"
#include "cli/system.h"

#include <stdlib.h>
#include <string.h>

#define NANOSECONDS 1000000000 /* in a second */

enum {
    POLL_MILLISECONDS = 40,
    MOST_FILES = 4096,
};

/* Editors save in place or by renaming, so a change in any of these is a save. All are zero for a missing
 * file. */
typedef struct stamp {
    uint64_t modified, size, node;
} stamp;

typedef struct reports {
    char errors[8192], warnings[8192];
} reports;

typedef struct watch {
    kwit_host outer;
    char *paths[MOST_FILES];
    stamp stamps[MOST_FILES];
    int count;
    reports heard, told; /* of the run under way, and of the last one */
    const char *status_path;
    report_status status; /* as its file has it; the time is 0 until there is one */
} watch;

static stamp stamp_of(const char *path) {
    cli_file_info file;
    if (!cli_path_info(path, &file) || file.kind == CLI_FILE_FOLDER)
        return (stamp){0};
    return (stamp){file.modified, file.size, file.node};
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
    char *list = diagnostic->status == KWIT_OK ? w->heard.warnings : w->heard.errors;
    size_t used = strlen(list);
    if (!strstr(list, diagnostic->text))
        kwit_format(list + used, sizeof w->heard.errors - used, "%s\n", diagnostic->text);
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

/* A killed tool leaves its status file behind, so a live one changes the time in it every second. That keeps
 * the file's length, so it is written in place, even while a race has its outputs open. */
static void pulse(void *user) {
    watch *w = user;
    int64_t now = cli_now() / NANOSECONDS;
    FILE *file = w->status.time != 0 && w->status.time != now ? fopen(w->status_path, "r+b") : NULL;
    if (!file)
        return;
    w->status.time = now;
    report_write_status(&w->status, file);
    (void)fclose(file);
}

/* Waits for a change and then for quiet, since a save may take several writes. */
static void await_save(watch *w) {
    for (bool saved = false;;) {
        cli_sleep(POLL_MILLISECONDS);
        pulse(w);
        bool changed = anything_changed(w);
        if (saved && !changed)
            break;
        saved = saved || changed;
    }
    while (w->count > 0)
        free(w->paths[--w->count]);
}

static bool write_status(watch *w, bool racing) {
    static const cli_unnamed STATUS = {"kartwitStatus(", "move it, or give the page another name"};
    cli_output output;
    if (!cli_output_open_unnamed(&output, w->status_path, &STATUS))
        return false;
    w->status.time = cli_now() / NANOSECONDS;
    w->status.racing = racing;
    report_write_status(&w->status, output.file);
    return cli_output_close(&output, true);
}

static int keep_racing(watch *w, const cli_call *call) {
    char good_run[48] = "";
    w->status = (report_status){.run = good_run, .errors = w->told.errors, .warnings = w->told.warnings};
    for (;; await_save(w)) {
        /* Named by the time, so that a page left open from an earlier watch follows this one too. */
        int64_t now = cli_now();
        char run[sizeof good_run];
        kwit_format(run, sizeof run, "%012lld.%09lld", (long long)(now / NANOSECONDS),
                    (long long)(now % NANOSECONDS));
        if (w->status.time != 0 && !cli_outputs_end(write_status(w, true)))
            return CLI_FAILED;
        w->heard = (reports){0};
        remember(w, call->operands[0]);
        int status = cli_record_race_with_pulse(call, (report_about){.run = run}, pulse, w);
        if (status == CLI_BAD_CALL)
            return status;
        if (!cli_outputs_end(status == CLI_OK))
            status = CLI_FAILED;
        if (status == CLI_OK)
            memcpy(good_run, run, sizeof run);
        w->told = w->heard;
        if (status == CLI_OK || !*w->told.errors)
            kwit_format(w->told.errors, sizeof w->told.errors, "%s",
                        status == CLI_OK ? "" : "The race failed; the terminal says why.");
        if (!cli_outputs_end(write_status(w, false)))
            return CLI_FAILED;
        cli_remove_on_interrupt(w->status_path);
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
    w->status_path = path;
    int status = keep_racing(w, &watched);
    cli_remove_on_interrupt(NULL);
    while (w->count > 0)
        free(w->paths[--w->count]);
    free(w);
    return status;
}
