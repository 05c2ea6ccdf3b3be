#include "cli/replay/sandbox.h"

#include "utility/run/row_map.h"
#include "utility/run/select.h"
#include "utility/run/variables.h"

#include <kartwit/race.h>
#include <stdlib.h>
#include <string.h>

bool sandbox_set_up(sandbox *s, uint64_t seed) {
    s->group = kwit_group_make(s->behaviour, seed, NULL);
    s->before = calloc((size_t)s->behaviour->row_count, sizeof *s->before);
    if (!s->before || kwit_group_add(&s->group, 0) < 0)
        return cli_error("out of memory");
    s->blackboard = kwit_group_blackboard(&s->group, 0);
    kwit_blackboard_save(s->blackboard, s->before);
    return true;
}

bool sandbox_load(sandbox *s, const char *path, bool racing, uint64_t seed, const kwit_host *host) {
    *s = (sandbox){.behaviour =
                       racing ? kwit_racing_load(path, host, NULL) : kwit_behaviour_load(path, host, NULL)};
    return s->behaviour && sandbox_set_up(s, seed);
}

void sandbox_close(sandbox *s) {
    if (s->group.behaviour)
        kwit_group_free(&s->group);
    kwit_behaviour_destroy(s->behaviour);
    kwit_arena_free(&s->maps);
    free(s->before);
    *s = (sandbox){0};
}

/* ---- Deciding ---- */

void sandbox_copy_state(sandbox *to, const sandbox *from) {
    for (int32_t row = KWIT_ROW_DUE; row < to->behaviour->row_count; row++)
        kwit_blackboard_unset(to->blackboard, row);
    kwit_blackboard_cell(to->blackboard, KWIT_ROW_ID)->u = from->before[KWIT_ROW_ID].u;
    kwit_blackboard_restore(from->blackboard, from->before);
    kwit_blackboard_inherit(to->blackboard, from->blackboard);
    kwit_blackboard_save(to->blackboard, to->before);
}

void sandbox_decide(sandbox *s) {
    kwit_blackboard_restore(s->blackboard, s->before);
    kwit_group_decide(&s->group, 0, 1);
    kwit_group_commit(&s->group, 0);
}

float sandbox_get_input(sandbox *s, sandbox_input input) {
    if (input.feed.row >= 0)
        return s->before[input.feed.row + kwit_place_offset(s->behaviour, input.list, input.place)].f;
    sandbox_decide(s);
    return kwit_variable_get(s->blackboard, s->behaviour->inputs[input.feed.input].variable,
                             kwit_blackboard_target_at(s->blackboard, input.list, input.place));
}

static void set_variable(sandbox *s, sandbox_input input, float value) {
    kwit_blackboard_restore(s->blackboard, s->before);
    kwit_variable_set(s->blackboard, s->behaviour->inputs[input.feed.input].variable,
                      kwit_blackboard_target_at(s->blackboard, input.list, input.place), value);
    kwit_blackboard_save(s->blackboard, s->before);
}

void sandbox_set_input(sandbox *s, sandbox_input input, float value) {
    const kwit_behaviour *behaviour = s->behaviour;
    int32_t offset = kwit_place_offset(behaviour, input.list, input.place);
    if (input.feed.row >= 0)
        s->before[input.feed.row + offset].f = value;
    else
        set_variable(s, input, value);
    for (const kwit_signal *signal = behaviour->signals;
         signal < behaviour->signals + behaviour->signal_count; signal++) {
        if (signal->input != input.feed.input || signal->list != input.list)
            continue;
        /* A target's filters are still at its previous index in the list, so move them first. */
        if (input.list >= 0) {
            kwit_blackboard_restore(s->blackboard, s->before);
            kwit_blackboard_follow_targets(s->blackboard, input.list);
            kwit_blackboard_save(s->blackboard, s->before);
        }
        s->before[signal->row + offset].f = value;
        if (signal->queue_row >= 0) {
            s->before[signal->queue_row + offset].f = value;
            s->before[signal->queue_row + offset + 1].i = 0;
        }
    }
}

/* ---- Names ---- */

static bool has_feed(const kwit_behaviour *behaviour, const kwit_feed *feeds, int32_t count,
                     const char *name) {
    for (int32_t i = 0; i < count; i++) {
        if (strcmp(behaviour->inputs[feeds[i].input].about.name, name) == 0)
            return true;
    }
    return false;
}

static KWIT_PRINTF(1) bool warn(const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)kwit_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    fputs("kartwit: warning: ", stderr);
    cli_print_text(text, stderr);
    fputc('\n', stderr);
    return true;
}

bool sandbox_warn_of_missing(const sandbox *fresh, const sandbox *recorded) {
    const kwit_behaviour *now = fresh->behaviour, *then = recorded->behaviour;
    bool missing = false;
    for (int32_t i = 0; i < now->feed_count; i++) {
        const char *name = now->inputs[now->feeds[i].input].about.name;
        if (!has_feed(then, then->feeds, then->feed_count, name))
            missing = warn("the dump lacks the input '%s', so it is unset; record a race with this behaviour",
                           name);
    }
    for (const kwit_list *list = now->lists; list < now->lists + now->list_count; list++) {
        int32_t found = kwit_behaviour_find(then, KWIT_PART_TARGETS, list->about.name);
        const kwit_list *old = found >= 0 && then->lists[found].used ? &then->lists[found] : NULL;
        if (list->used && !old)
            missing =
                warn("the dump lacks the targets '%s', so there are none; record a race with this behaviour",
                     list->about.name);
        for (int32_t i = 0; list->used && i < list->feed_count; i++) {
            const char *name = now->inputs[list->feeds[i].input].about.name;
            if (!old || !has_feed(then, old->feeds, old->feed_count, name))
                missing = warn("the dump lacks the input '%s' of '%s', so it is unset; record a race with "
                               "this behaviour",
                               name, list->about.name);
        }
    }
    return missing;
}

const char *sandbox_choice_name(const kwit_behaviour *behaviour, int32_t action, uint32_t target, char *out,
                                size_t size) {
    const kwit_action *about = action < 0 ? NULL : &behaviour->actions[action];
    if (about && about->list >= 0 && target != KWIT_NO_TARGET)
        kwit_format(out, size, "%s (%s %u)", about->name, behaviour->lists[about->list].about.family, target);
    else
        kwit_format(out, size, "%s", about ? about->name : "nothing");
    return out;
}
