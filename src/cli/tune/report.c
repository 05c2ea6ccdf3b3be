/* What `kartwit tune` prints and writes. */
#include "cli/tune/tuning.h"
#include "text/json.h"

#include <inttypes.h>
#include <string.h>

enum {
    COMMENT_COLUMNS = 100
};

static const char *const VERDICTS[] = {"interrupted", "met", "nearly", "out_of_reach"};

static const char *plural(int32_t count) {
    return count == 1 ? "" : "s";
}

void tune_print_plan(const tune_run *run) {
    int32_t searched = run->searched.courses.count;
    int32_t checked = run->checked.courses.count;
    if (run->checked.courses.items == run->searched.courses.items) {
        printf("Searching and checking on the one track of the recorded lap");
    } else {
        printf("Searching on %d track%s and checking on %d other%s", searched, plural(searched), checked,
               plural(checked));
    }
    printf(", in at most %" PRId64 " races.\n", run->budget);
    (void)fflush(stdout);
}

static void print_tracks(const tune_run *run, const tune_tracks *tracks, const char *use) {
    for (int32_t i = 0; i < tracks->courses.count; i++) {
        const cli_sample *found = &tracks->found[i];
        if (found->count > 0) {
            printf("%-8s %6.0f %14.2f  %s\n", use, found->count * run->goal->races_per_trial,
                   cli_sample_mean(found), cli_plain(tracks->courses.items[i].name).text);
        }
    }
}

static void print_knobs(const tune_run *run) {
    puts("\n     Value        Was  Parameter");
    for (int32_t i = 0; i < run->subject.knobs.count; i++) {
        const tune_knob *knob = &run->subject.knobs.items[i];
        double value = knob->idle ? knob->original : tune_knob_value(knob, run->best.at[i]);
        const char *remark = "";
        if (knob->idle) {
            remark = ", which changes nothing in these races";
        } else if (value == knob->low || value == knob->high) {
            remark = ", at the end of its range";
        }
        printf("%10g %10g  %s%s\n", value, knob->original, cli_plain(knob->name).text, remark);
    }
}

static void print_text(const tune_run *run, bool written) {
    if (run->has_best) {
        print_knobs(run);
    }
    if (run->verdict != TUNE_INTERRUPTED) {
        printf("\n%-8s %6s %14s  Track\n", "", "Races", run->goal->column);
        print_tracks(run, &run->searched, "searched");
        print_tracks(run, &run->checked, "checked");
    }
    printf("\n%s\n", cli_plain(run->sentence).text);
    printf("%s %s after %" PRId64 " races.\n", written ? "Wrote" : "Did not write",
           cli_plain(run->subject.output).text, run->spent);
}

static void write_tracks(kwit_json *json, const char *key, const tune_tracks *tracks) {
    kwit_json_array(json, key);
    for (int32_t i = 0; i < tracks->courses.count; i++) {
        kwit_json_object(json, NULL);
        kwit_json_text(json, "track", tracks->courses.items[i].name);
        kwit_json_fixed(json, "result", cli_sample_mean(&tracks->found[i]), 4);
        kwit_json_object_end(json);
    }
    kwit_json_array_end(json);
}

static void print_json(const tune_run *run, bool written) {
    kwit_json json;
    kwit_json_begin(&json, cli_sink(stdout));
    kwit_json_object(&json, NULL);
    kwit_json_text(&json, "verdict", VERDICTS[run->verdict]);
    kwit_json_text(&json, "summary", run->sentence);
    kwit_json_flag(&json, "written", written);
    kwit_json_object(&json, "params");
    for (int32_t i = 0; run->has_best && i < run->subject.knobs.count; i++) {
        const tune_knob *knob = &run->subject.knobs.items[i];
        if (!knob->idle) {
            kwit_json_float(&json, knob->name, (float)tune_knob_value(knob, run->best.at[i]));
        }
    }
    kwit_json_object_end(&json);
    kwit_json_fixed(&json, "result", cli_sample_mean(&run->check), 4);
    /* A lap time has no bounds. It is judged by its worst track instead. */
    cli_interval interval = isnan(run->check.most) ? (cli_interval){NAN, NAN} : cli_interval_of(&run->check);
    cli_write_interval(&json, interval);
    kwit_json_integer(&json, "budget", run->budget);
    kwit_json_integer(&json, "races", run->spent);
    write_tracks(&json, "searched", &run->searched);
    write_tracks(&json, "checked", &run->checked);
    kwit_json_object_end(&json);
    kwit_json_end_line(&json);
}

void tune_print_outcome(const tune_run *run, bool written) {
    if (cli_flag(run->call, "--json")) {
        print_json(run, written);
    } else {
        print_text(run, written);
    }
}

/* In ASCII, since YAML ends a comment at more characters than a newline. */
static void write_comment(FILE *file, const char *text) {
    size_t column = COMMENT_COLUMNS;
    for (const char *word = text; *word; word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        if (column + length >= COMMENT_COLUMNS) {
            fputs(word == text ? "#" : "\n#", file);
            column = 1;
        }
        fputc(' ', file);
        column += 1 + length;
        for (const char *end = word + length; word < end; word++) {
            fputc(*word > ' ' && *word <= '~' ? *word : '?', file);
        }
    }
    fputc('\n', file);
}

void tune_write_answer(const tune_run *run, FILE *file) {
    char comment[2 * TUNE_SENTENCE_BYTES];
    kwit_format(comment, sizeof comment, "Written by 'kartwit tune'. %s", run->sentence);
    write_comment(file, comment);
    (void)tune_write_subject(cli_sink(file), &run->subject, &run->best);
}
