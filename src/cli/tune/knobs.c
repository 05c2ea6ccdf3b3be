#include "cli/tune/knobs.h"

#include "base/number.h"

#include <string.h>

#define LEAST_STEPS 200.0    /* in a range that names no step of its own */
#define NARROWEST_SHARE 1e-5 /* of its ends, that a range must span: a parameter has only 7 digits */

enum {
    NAME_TEXT = 128,
    NAMES_TEXT = 1024,
};

bool tune_parse_range(const char *text, size_t length, double *low, double *high) {
    const char *dots = strstr(text, "..");
    if (!dots || dots + 2 > text + length || dots[2] == '.') {
        return false;
    }
    size_t before = (size_t)(dots - text);
    return kwit_parse_number(text, before, low) && kwit_parse_number(dots + 2, length - before - 2, high);
}

static bool refuse_name(const cli_call *call, const char *path, const kwit_behaviour *file,
                        const char *name) {
    if (file->param_count == 0) {
        return cli_call_error(
            call, "%s has no parameters to vary; declare '%s' under its 'params', and use it as $%s", path,
            name, name);
    }
    const char *nearest =
        kwit_suggest(name, &file->params->name, (size_t)file->param_count, sizeof *file->params);
    if (nearest) {
        return cli_call_error(call, "%s has no parameter '%s'; did you mean '%s'?", path, name, nearest);
    }
    char names[NAMES_TEXT];
    size_t used = 0;
    for (int32_t i = 0; i < file->param_count; i++) {
        used +=
            kwit_format(names + used, sizeof names - used, "%s%s", i > 0 ? ", " : "", file->params[i].name);
    }
    return cli_call_error(call, "%s has no parameter '%s'; declare it under 'params', or vary one of %s",
                          path, name, names);
}

static bool read_range(const cli_call *call, const char *given, const char *range, tune_knob *knob) {
    size_t length = strcspn(range, ":");
    if (!tune_parse_range(range, length, &knob->low, &knob->high)) {
        return cli_call_error(
            call, "--vary %s has no range; write two numbers, as in %s=0.5..1%s", given, knob->name,
            strchr(range, ',') ? ", with decimal points and one --vary for each parameter" : "");
    }
    double width = knob->high - knob->low;
    double size = fmax(fabs(knob->low), fabs(knob->high));
    if (width < 0) {
        return cli_call_error(call, "the range of --vary %s runs backwards; put the lower end first", given);
    }
    if (size > KWIT_LARGEST) {
        return cli_call_error(call, "the range of --vary %s is too large; stay within %g of 0", given,
                              KWIT_LARGEST);
    }
    if (width <= NARROWEST_SHARE * fmax(size, NARROWEST_SHARE)) {
        return cli_call_error(call, "the range of --vary %s leaves nothing to search; widen it", given);
    }
    if (!range[length]) {
        knob->step = pow(10.0, floor(log10(width / LEAST_STEPS)));
        return true;
    }
    const char *step = range + length + 1;
    knob->grid = knob->low;
    if (!kwit_parse_number(step, strlen(step), &knob->step) || knob->step < NARROWEST_SHARE * width ||
        (float)knob->step > (float)width) {
        return cli_call_error(call, "the step of --vary %s cannot be '%s'; give a number from %g to %g",
                              given, step, NARROWEST_SHARE * width, width);
    }
    return true;
}

/* A behaviour also answers to the old names of its parameters. */
static int32_t find_param(const kwit_behaviour *file, const char *name) {
    for (int32_t i = 0; i < file->param_count; i++) {
        if (strcmp(file->params[i].name, name) == 0) {
            return i;
        }
    }
    return kwit_behaviour_find(file, KWIT_PART_PARAM, name);
}

static bool add_knob(const cli_call *call, const char *path, const kwit_behaviour *file, const char *given,
                     tune_knobs *knobs) {
    const char *equals = strchr(given, '=');
    if (!equals) {
        return cli_call_error(call, "--vary cannot be '%s'; give a name and a range, as in pace=0.7..1",
                              given);
    }
    if (knobs->count == TUNE_MOST_KNOBS) {
        return cli_call_error(call, "more than %d parameters to vary; tune a few at a time", TUNE_MOST_KNOBS);
    }
    char name[NAME_TEXT];
    kwit_format(name, sizeof name, "%.*s", (int)(equals - given), given);
    int32_t index = find_param(file, name);
    if (index < 0) {
        return refuse_name(call, path, file, name);
    }
    const kwit_param *param = &file->params[index];
    for (int32_t i = 0; i < knobs->count; i++) {
        if (knobs->items[i].name == param->name) {
            return cli_call_error(call, "--vary names '%s' twice; give it one range", param->name);
        }
    }
    tune_knob *knob = &knobs->items[knobs->count++];
    *knob = (tune_knob){.name = param->name, .original = param->value};
    return read_range(call, given, equals + 1, knob);
}

bool tune_read_knobs(const cli_call *call, const char *path, const kwit_behaviour *file, tune_knobs *knobs) {
    knobs->count = 0;
    for (int i = 0; i < call->option_count; i++) {
        if (strcmp(call->names[i], "--vary") == 0 && !add_knob(call, path, file, call->values[i], knobs)) {
            return false;
        }
    }
    return knobs->count > 0 ||
           cli_call_error(call, "there is nothing to vary; name a parameter, as in --vary pace=0.7..1");
}

double tune_knob_value(const tune_knob *knob, double share) {
    double exact = knob->low + share * (knob->high - knob->low);
    double rounded = knob->grid + knob->step * round((exact - knob->grid) / knob->step);
    return fmin(fmax(rounded, knob->low), knob->high) + 0.0; /* adding zero turns -0 into 0 */
}

tune_point tune_original_point(const tune_knobs *knobs) {
    tune_point point = {0};
    for (int32_t i = 0; i < knobs->count; i++) {
        const tune_knob *knob = &knobs->items[i];
        point.at[i] = fmin(fmax((knob->original - knob->low) / (knob->high - knob->low), 0.0), 1.0);
    }
    return point;
}
