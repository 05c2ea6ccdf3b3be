/* --set NAME=VALUE: a parameter, or an input by the name that `kartwit score` gives it. */
#include "base/number.h"
#include "cli/replay/explanation.h"
#include "utility/run/address.h"

#include <float.h>
#include <string.h>

static void set_matching_feeds(sandbox *s, const kwit_address *address, int32_t list, float value) {
    const kwit_behaviour *behaviour = s->behaviour;
    const kwit_list *targets = list < 0 ? NULL : &behaviour->lists[list];
    if (targets && (!targets->used || address->place >= s->before[targets->count_row].i))
        return;
    const kwit_feed *feeds = targets ? targets->feeds : behaviour->feeds;
    int32_t feed_count = targets ? targets->feed_count : behaviour->feed_count;
    int32_t place = targets ? address->place : 0;
    for (int32_t i = 0; i < feed_count; i++) {
        if (feeds[i].input == address->input)
            sandbox_set_input(s, (sandbox_input){feeds[i], list, place}, value);
    }
    for (int32_t i = 0; i < behaviour->signal_count; i++) {
        const kwit_signal *signal = &behaviour->signals[i];
        /* Another list may have another target at this place. */
        if (signal->kind == KWIT_SIGNAL_VARIABLE && signal->input == address->input && signal->list == list &&
            (!targets || kwit_blackboard_target_at(s->blackboard, list, place) ==
                             kwit_address_target(s->blackboard, address)))
            sandbox_set_input(s, (sandbox_input){sandbox_variable_feed(signal), list, place}, value);
    }
}

static bool set_input(sandbox *s, const cli_call *call, const char *name, const kwit_address *address,
                      const char *text) {
    kwit_cell value;
    if (!kwit_address_parse(address, text, &value))
        return cli_call_error(call, "%s cannot be '%s'; give it %s", name, text, kwit_address_wants(address));
    if (address->about && address->input < 0)
        fprintf(stderr, "kartwit: warning: the behaviour does not read %s\n", cli_plain(name).text);
    kwit_blackboard_restore(s->blackboard, s->before);
    kwit_blackboard_give(s->blackboard, address, value);
    kwit_blackboard_save(s->blackboard, s->before);
    for (int32_t list = -1; list < s->behaviour->list_count; list++) {
        if (address->list < 0 || address->list == list)
            set_matching_feeds(s, address, list, value.f);
    }
    return true;
}

static bool set_param(sandbox *s, const cli_call *call, int32_t param, const char *text) {
    double number;
    if (!kwit_parse_number(text, strlen(text), &number) || fabs(number) > FLT_MAX)
        return cli_call_error(call, "%s cannot be '%s'; give it a number", s->behaviour->params[param].name,
                              text);
    s->before[KWIT_ROW_PARAMS + param].f = (float)number;
    return true;
}

static bool set_one(sandbox *s, const cli_call *call, const char *text) {
    const char *equals = strchr(text, '=');
    if (!equals)
        return cli_call_error(call, "--set takes NAME=VALUE, not '%s'", text);
    char name[256];
    kwit_format(name, sizeof name, "%.*s", (int)(equals - text), text);
    kwit_address address;
    /* The "$" is optional, since a shell would expand it. */
    int32_t param = kwit_behaviour_find(s->behaviour, KWIT_PART_PARAM, name + (name[0] == '$'));
    if (kwit_address_find(s->behaviour, name, &address) && (address.input >= 0 || param < 0))
        return set_input(s, call, name, &address, equals + 1);
    if (param >= 0)
        return set_param(s, call, param, equals + 1);
    const char *nearest = kwit_address_suggest(s->behaviour, name);
    if (nearest)
        return cli_call_error(call, "there is no input '%s'; did you mean '%s'?", name, nearest);
    return cli_call_error(
        call, "there is no input or parameter '%s'; without --set, the tree shows those that are read", name);
}

bool sandbox_apply_overrides(sandbox *s, const cli_call *call) {
    for (int i = 0; i < call->option_count; i++) {
        if (strcmp(call->names[i], "--set") == 0 && !set_one(s, call, call->values[i]))
            return false;
    }
    kwit_blackboard_restore(s->blackboard, s->before);
    if (!kwit_blackboard_targets_distinct(s->blackboard))
        return cli_call_error(
            call, "two targets in a list have the same id; give each its own, as in rival[1].id=7");
    return true;
}
