/* What the tool's time and memory come to when an input is ten times as large, and when it is past a limit.
 * Usage: bench_growth TOOL [PART OF A NAME] */
#define _DEFAULT_SOURCE /* NOLINT: wait4 */

#include "shapes.h"

#include "base/maths.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define MOST_RATIO 20.0 /* a cost that is quadratic gives 100 */
#define MOST_REFUSAL_SECONDS 1.0
#define MOST_REFUSAL_MB 256.0
#define ENOUGH_SECONDS 0.3 /* of rounds, of which the quickest counts */

enum {
    MOST_ROUNDS = 7,
    MOST_WORDS = 12,
    MOST_CPU_SECONDS = 20,
};

typedef struct cost {
    double seconds, megabytes; /* of processor time, and resident at the peak */
    bool as_expected;
} cost;

static char *tool;

static void write_sign(FILE *file, char sign, int time, int count) {
    bool once_round = sign == '@' || sign == '~';
    double radius = once_round ? 5 * count / (2 * KWIT_PI) : 80;
    double turns = once_round ? (double)time / count : time / 100.0;
    double x = radius * cos(2 * KWIT_PI * turns), y = radius * sin(2 * KWIT_PI * turns);
    if (sign == '@' || sign == '?')
        fprintf(file, "%.2f, %.2f", x, y);
    else if (sign == '~')
        fprintf(file, "%.2fe-6, %.2fe-6", x, y);
    else if (sign == '|')
        fprintf(file, "%.2fe-5, %.2fe-5", x, y);
    else if (sign == '^')
        fprintf(file, "lon=\"%.2fe-5\" lat=\"%.2fe-5\"", x, y);
    else
        fprintf(file, "%d", sign == '`' ? count : time + (sign == '%'));
}

/* Up to the end of the text, or the first of `stops`. */
static const char *write_text(FILE *file, const char *text, const char *stops, int time, int count) {
    for (; *text && !strchr(stops, *text); text++) {
        if (strchr("#%`@?~|^", *text))
            write_sign(file, *text, time, count);
        else
            (void)putc_unlocked(*text, file);
    }
    return text;
}

static bool write_part(FILE **file, const char *text, int time, int count) {
    while (*(text = *file ? write_text(*file, text, "\f", time, count) : text)) {
        char name[64];
        FILE *naming = fmemopen(name, sizeof name, "w");
        if (!naming)
            return false;
        text = write_text(naming, text + 1, "\n", time, count) + 1;
        if (fclose(naming) != 0 || !(*file = *file ? freopen(name, "wb", *file) : fopen(name, "wb")))
            return false;
    }
    return true;
}

static bool write_files(const shape *s, int count) {
    FILE *file = NULL;
    bool ok = true;
    for (int part = 0; part < MOST_PARTS && s->parts[part]; part++)
        for (int time = 1; ok && time <= (part % 2 ? count : 1); time++)
            ok = write_part(&file, s->parts[part], time, count);
    return file && fclose(file) == 0 && ok;
}

static void remove_files(void) {
    glob_t found = {0};
    (void)glob("*", 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        (void)remove(found.gl_pathv[i]);
    globfree(&found);
}

static bool errors_hold(const char *part) {
    char text[4096] = {0};
    FILE *file = fopen("errors", "rb");
    bool read = file && fread(text, 1, sizeof text - 1, file) > 0;
    if (file)
        (void)fclose(file);
    if (read && part && strstr(text, part))
        return true;
    fprintf(stderr, "%.300s\n", text);
    return false;
}

/* Runs the tool with the arguments up to a ';'. */
static cost run(const char *command, const char *refusal) {
    char line[128], *words[MOST_WORDS] = {tool};
    (void)snprintf(line, sizeof line, "%.*s", (int)strcspn(command, ";"), command);
    for (int i = 1; i + 1 < MOST_WORDS; i++)
        words[i] = strtok(i == 1 ? line : NULL, " ");
    (void)fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        if (setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_CPU_SECONDS, MOST_CPU_SECONDS}) == 0 &&
            freopen("/dev/null", "w", stdout) && freopen("errors", "w", stderr))
            (void)execv(tool, words);
        _exit(127);
    }
    int status = 0;
    struct rusage used = {0};
    int code =
        child > 0 && wait4(child, &status, 0, &used) == child && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    return (cost){(double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                      1e-6 * (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec),
                  (double)used.ru_maxrss / 1024,
                  (code == 0 && !refusal) || (errors_hold(refusal) && code == 1)};
}

static cost measure(const shape *s, int count) {
    const char *last = strchr(s->command, ';');
    cost best = {INFINITY, 0, write_files(s, count) && (!last || run(s->command, NULL).as_expected)};
    double spent = 0;
    for (int round = 0; best.as_expected && round < MOST_ROUNDS && spent < ENOUGH_SECONDS; round++) {
        cost now = run(last ? last + 1 : s->command, s->refusal);
        best = (cost){fmin(best.seconds, now.seconds), now.megabytes, now.as_expected};
        spent += now.seconds;
    }
    remove_files();
    return best;
}

static bool verdict(bool as_expected, bool within) {
    puts(!as_expected ? "  UNEXPECTED RESULT" : within ? "" : "  TOO MUCH");
    return as_expected && within;
}

/* What the tool needs to start is taken off both sides, or it would hide growth. */
static bool print_growth(const shape *s, cost idle) {
    const double least_seconds = 2e-4, least_megabytes = 0.5; /* below these, the rest is noise */
    cost small = measure(s, s->count / 10), large = measure(s, s->count);
    double time = (large.seconds - idle.seconds) / fmax(small.seconds - idle.seconds, least_seconds);
    double memory =
        (large.megabytes - idle.megabytes) / fmax(small.megabytes - idle.megabytes, least_megabytes);
    printf("%-36s %9d %9.1f %7.1f %7.1f %7.1f", s->name, s->count, 1e3 * large.seconds, large.megabytes, time,
           memory);
    return verdict(small.as_expected && large.as_expected, time <= MOST_RATIO && memory <= MOST_RATIO);
}

static bool print_refusal(const shape *s) {
    cost c = measure(s, s->count);
    printf("%-36s %9d %9.1f %7.1f", s->name, s->count, 1e3 * c.seconds, c.megabytes);
    return verdict(c.as_expected, c.seconds <= MOST_REFUSAL_SECONDS && c.megabytes <= MOST_REFUSAL_MB);
}

int main(int argc, char **argv) {
    char folder[] = "/tmp/kartwit-growth-XXXXXX";
    if (argc < 2 || !(tool = realpath(argv[1], NULL)) || !mkdtemp(folder) || chdir(folder) != 0) {
        fputs("usage: bench_growth TOOL [PART OF A NAME]\n", stderr);
        return 2;
    }
    const char *wanted = argc > 2 ? argv[2] : "";
    cost idle = measure(&(shape){"", 1, "--version", NULL, {"\fnone\n"}}, 1);
    bool ok = idle.as_expected;
    printf("%-36s %9s %9s %7s %7s %7s\n", "Within the limits, over a tenth", "count", "ms", "MB", "x time",
           "x MB");
    for (const shape *s = GROWING; s->name; s++)
        ok &= !strstr(s->name, wanted) || print_growth(s, idle);
    printf("\n%-36s %9s %9s %7s\n", "Past a limit", "count", "ms", "MB");
    for (const shape *s = TOO_LARGE; s->name; s++)
        ok &= !strstr(s->name, wanted) || print_refusal(s);
    free(tool);
    return rmdir(folder) == 0 && ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
