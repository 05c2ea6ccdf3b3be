/* Replays what fuzzing found in the readers that only the tool has. faults.c replays the library's. */
#define _XOPEN_SOURCE 700

#include "support/check.h"

#include "cli/cli.h"
#include "faults/readers.h"
#include "fuzz/commands.h"

#include <glob.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_CASE_BYTES = 1 << 16,
    MOST_SECONDS = 120, /* far past any honest run, so that a hang names its case */
    CRASHED = 99,
};

/* Runs the built tool, with its output kept out of ours. */
int cli_main(int argc, char **argv) {
    (void)argc;
    const char *path = getenv("KARTWIT");
    pid_t child = fork();
    if (child == 0) {
        (void)alarm(MOST_SECONDS);
        /* A sanitizer's finding must not pass for the tool's own exit status 1. */
        if (setenv("ASAN_OPTIONS", "exitcode=99", 1) == 0 &&
            setenv("UBSAN_OPTIONS", "halt_on_error=1:exitcode=99", 1) == 0 &&
            freopen("/dev/null", "w", stdout))
            (void)execv(path ? path : KWIT_SOURCE_DIR "/build/kartwit", argv);
        _exit(CRASHED);
    }
    int status = 0;
    return child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status)
                                                                                 : CRASHED;
}

static int exit_code_for(tool_reader *tool, const char *path) {
    static char bytes[MOST_CASE_BYTES];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t length = fread(bytes, 1, sizeof bytes, file);
    assert_int_equal(fclose(file), 0);
    assert_true(length < sizeof bytes);
    return run_tool_reader(tool, bytes, length);
}

/* Else a target would only ever fuzz a refusal. */
static void the_samples_that_fuzzing_starts_from_are_good(void **state) {
    (void)state;
    char behaviour[] = SAMPLES "behaviour.yaml", rows[] = SAMPLES "rows.csv", dump[] = "sample.jsonl";
    assert_int_equal(
        cli_main(7, (char *[]){"kartwit", "score", behaviour, "--inputs", rows, "--dump", dump, NULL}),
        CLI_OK);
    for (tool_reader *tool = TOOL_READERS; tool->name; tool++) {
        char path[KWIT_MAX_PATH_BYTES];
        (void)kwit_format(path, sizeof path, SAMPLES "%s", tool->sample);
        if (exit_code_for(tool, strcmp(tool->name, "dump") == 0 ? dump : path) != CLI_OK)
            fail_msg("%s is refused", path);
    }
    assert_int_equal(remove(dump), 0);
}

static void what_fuzzing_found_stays_mended(void **state) {
    (void)state;
    glob_t found;
    assert_int_equal(glob(KWIT_SOURCE_DIR "/tests/fuzz/cases/*", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *file = strrchr(found.gl_pathv[i], '/') + 1;
        char name[32];
        (void)kwit_format(name, sizeof name, "%.*s", (int)strcspn(file, "."), file);
        tool_reader *tool = find_tool_reader(name);
        int code = tool ? exit_code_for(tool, found.gl_pathv[i]) : CLI_OK;
        if (code < CLI_OK || code > CLI_BAD_CALL || (!tool && !find_reader(name)))
            fail_msg("%s crashes, or is for no reader", file);
    }
    globfree(&found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_samples_that_fuzzing_starts_from_are_good),
        cmocka_unit_test(what_fuzzing_found_stays_mended),
    };
    char folder[] = "/tmp/kartwit-cases-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0)
        return EXIT_FAILURE;
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    return rmdir(folder) == 0 ? failed : EXIT_FAILURE;
}
