#include "cli/tune/subject.h"

#include "base/number.h"
#include "cli/director_kind.h"
#include "cli/system.h"
#include "race/director.h"
#include "text/yaml.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define PLAIN_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./"

static bool write_text(kwit_sink sink, const char *text) {
    return sink.write(sink.user, text, strlen(text));
}

/* In quotes, unless YAML would read it as it is. */
static bool write_scalar(kwit_sink sink, const char *text) {
    if (text[0] != '-' && text[strspn(text, PLAIN_LETTERS "-")] == '\0') {
        return write_text(sink, text);
    }
    bool ok = write_text(sink, "\"");
    for (const unsigned char *c = (const unsigned char *)text; ok && *c; c++) {
        char shown[sizeof "\\x00"] = {(char)*c};
        if (*c < ' ' || *c == '"' || *c == '\\' || *c == 0x7f) {
            kwit_format(shown, sizeof shown, "\\x%02x", *c);
        }
        ok = write_text(sink, shown);
    }
    return ok && write_text(sink, "\"");
}

static bool write_params(kwit_sink sink, const tune_knobs *knobs, const tune_point *point) {
    const char *separator = "";
    bool ok = write_text(sink, "params: {");
    for (int32_t i = 0; ok && i < knobs->count; i++) {
        if (knobs->items[i].idle) {
            continue;
        }
        char number[KWIT_NUMBER_TEXT];
        kwit_print_float(number, (float)tune_knob_value(&knobs->items[i], point->at[i]));
        ok = write_text(sink, separator) && write_scalar(sink, knobs->items[i].name) &&
             write_text(sink, ": ") && write_text(sink, number);
        separator = ", ";
    }
    return ok && write_text(sink, "}\n");
}

bool tune_write_subject(kwit_sink sink, const tune_subject *subject, const tune_point *point) {
    char version[sizeof "kartwit: \n" + KWIT_NUMBER_TEXT];
    kwit_format(version, sizeof version, "kartwit: %d\n", KWIT_FORMAT_VERSION);
    return write_text(sink, version) && write_text(sink, "extends: ") && write_scalar(sink, subject->base) &&
           write_text(sink, "\n") && write_params(sink, &subject->knobs, point);
}

typedef struct buffer {
    char *bytes;
    size_t length;
} buffer;

static bool append(void *user, const void *data, size_t length) {
    buffer *text = user;
    char *longer = realloc(text->bytes, text->length + length + 1);
    if (!longer) {
        return false;
    }
    memcpy(longer + text->length, data, length);
    *text = (buffer){longer, text->length + length};
    return true;
}

bool tune_load_candidate(const tune_subject *subject, const tune_point *point, tune_candidate *candidate,
                         kwit_error *error) {
    *candidate = (tune_candidate){0};
    buffer text = {0};
    const kwit_host *host = &subject->host;
    if (!tune_write_subject((kwit_sink){append, &text}, subject, point)) {
        kwit_error_set(error, KWIT_OUT_OF_MEMORY, "out of memory");
    } else if (subject->is_director) {
        candidate->director = kwit_director_parse(subject->output, text.bytes, text.length, host, error);
    } else {
        candidate->behaviour = kwit_racing_parse(subject->output, text.bytes, text.length, host, error);
    }
    free(text.bytes);
    return candidate->director || candidate->behaviour;
}

void tune_free_candidate(tune_candidate *candidate) {
    kwit_behaviour_destroy(candidate->behaviour);
    kwit_director_destroy(candidate->director);
    *candidate = (tune_candidate){0};
}

static const char *name_in(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool is_built_in(const char *path) {
    return strncmp(path, KWIT_BUILTIN_FOLDER, strlen(KWIT_BUILTIN_FOLDER)) == 0;
}

/* The real path of the folder that holds `path`, ending with a slash. */
static bool find_folder(const char *path, char folder[KWIT_MAX_PATH_BYTES + 1]) {
    kwit_format(folder, KWIT_MAX_PATH_BYTES + 1, "%.*s.", (int)(name_in(path) - path), path);
    char *real = cli_real_path(folder);
    if (!real) {
        return cli_error("cannot find the folder of %s: %s; create it first", path, strerror(errno));
    }
    kwit_format(folder, KWIT_MAX_PATH_BYTES + 1, "%s%s", real, real[strlen(real) - 1] == '/' ? "" : "/");
    free(real);
    return true;
}

/* By a relative path, so that the two files can move together. There is none between two of Windows' drives,
 * which start as C:/ or //server/share/. */
static bool name_base(tune_subject *subject) {
    char from[KWIT_MAX_PATH_BYTES + 1];
    char to[KWIT_MAX_PATH_BYTES + 1];
    if (!find_folder(subject->output, from) || !find_folder(subject->path, to)) {
        return false;
    }
    size_t shared = 0;
    int shared_slashes = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++) {
        if (from[i] == '/') {
            shared = i + 1;
            shared_slashes++;
        }
    }
    int slashes_in_root = strncmp(to, "//", 2) == 0 ? 4 : 1;
    if (shared_slashes < slashes_in_root) {
        kwit_format(subject->base, sizeof subject->base, "%s%s", to, name_in(subject->path));
        return true;
    }
    size_t used = 0;
    for (const char *slash = strchr(from + shared, '/'); slash; slash = strchr(slash + 1, '/')) {
        used += kwit_format(subject->base + used, sizeof subject->base - used, "../");
    }
    kwit_format(subject->base + used, sizeof subject->base - used, "%s%s", to + shared,
                name_in(subject->path));
    return true;
}

/* A file hides the built-in one of the same name from the files beside it. */
static bool name_built_in_base(tune_subject *subject, const char *name) {
    const char *output = subject->output;
    char beside[KWIT_MAX_PATH_BYTES + 1];
    kwit_format(beside, sizeof beside, "%.*s%s", (int)(name_in(output) - output), output, name);
    kwit_format(subject->base, sizeof subject->base, "%s", name);
    cli_file_info info;
    return !cli_path_info(beside, &info) ||
           cli_error(
               "%s would extend %s, and not the built-in %s; tune that file, or write to another folder",
               output, beside, name);
}

static bool find_base(tune_subject *subject, const kwit_behaviour *original) {
    for (int32_t i = 0; i < original->file_count; i++) {
        const char *path = original->files[i].path;
        if (is_built_in(path) && strcmp(name_in(path), name_in(subject->output)) == 0) {
            return cli_error(
                "%s would hide the built-in %s, which it must extend; give the output another name",
                subject->output, name_in(path));
        }
    }
    return is_built_in(original->path) ? name_built_in_base(subject, name_in(original->path))
                                       : name_base(subject);
}

/* Each end is tried with the other parameters in the middle of their ranges. */
bool tune_try_ranges(const cli_call *call, const tune_subject *subject) {
    const tune_knobs *knobs = &subject->knobs;
    for (int32_t i = 0; i < 2 * knobs->count; i++) {
        tune_point point = {0};
        for (int32_t k = 0; k < knobs->count; k++) {
            point.at[k] = k == i / 2 ? i % 2 : 0.5;
        }
        tune_candidate candidate;
        kwit_error error;
        if (!tune_load_candidate(subject, &point, &candidate, &error)) {
            return cli_call_error(call, "a range of --vary goes beyond what %s allows: %s", subject->path,
                                  error.message);
        }
        tune_free_candidate(&candidate);
    }
    return true;
}

/* A director keeps its parameters and its files as a behaviour does. */
static const kwit_behaviour *load_original(sim_assets *assets, const tune_subject *subject) {
    if (!subject->is_director) {
        return sim_load_behaviour(assets, subject->path);
    }
    const kwit_director *director = sim_load_director(assets, subject->path, false);
    return director ? &director->store : NULL;
}

static bool is_behaviour(const tune_subject *subject) {
    kwit_behaviour *behaviour = kwit_racing_load(subject->path, &subject->host, NULL);
    bool loads = behaviour != NULL;
    kwit_behaviour_destroy(behaviour);
    return loads;
}

int tune_open_subject(const cli_call *call, sim_assets *assets, tune_subject *subject) {
    subject->host = call->host;
    subject->host.report = NULL;
    if (!subject->is_director && cli_is_director_path(&call->host, subject->path)) {
        return cli_bad_call(call, "%s is a director; its goal is a band of places, as in --places 2..4",
                            subject->path);
    }
    if (subject->is_director && is_behaviour(subject)) {
        return cli_bad_call(call,
                            "--places tunes a director, and %s is a behaviour; name one such as climb.yaml",
                            subject->path);
    }
    const kwit_behaviour *original = load_original(assets, subject);
    if (!original) {
        return CLI_FAILED;
    }
    if (!tune_read_knobs(call, subject->path, original, &subject->knobs)) {
        return CLI_BAD_CALL;
    }
    return find_base(subject, original) ? CLI_OK : CLI_FAILED;
}
