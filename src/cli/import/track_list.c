/* The TRACK operands of a command that takes many. */
#include "cli/import/track_list.h"

#include "generator/generator.h"
#include "sim/named_tracks.h"

static int add_generated(const cli_call *call, const char *operand, kwit_arena *arena, cli_track_list *list) {
    gen_range range;
    kwit_error error;
    if (!gen_parse_name(operand, &range, &error)) {
        return cli_bad_call(call, "%s", error.message);
    }
    if (range.count > (uint32_t)(CLI_MOST_GENERATED - list->generated)) {
        return cli_bad_call(call, "more than %d generated tracks; divide them between several runs",
                            CLI_MOST_GENERATED);
    }
    list->generated += (int32_t)range.count;
    for (uint32_t i = 0; i < range.count; i++) {
        char *name = kwit_arena_take(arena, GEN_NAME_BYTES, 1);
        if (!name) {
            return cli_failed("out of memory");
        }
        gen_print_name(name, (gen_recipe){range.first.seed + i, range.first.features});
        list->names[list->count++] = name;
    }
    return CLI_OK;
}

int cli_list_tracks(const cli_call *call, int first, kwit_arena *arena, cli_track_list *list) {
    size_t room = (size_t)call->operand_count + CLI_MOST_GENERATED;
    *list = (cli_track_list){.names = kwit_arena_take(arena, room, sizeof *list->names)};
    if (!list->names) {
        return cli_failed("out of memory");
    }
    int status = CLI_OK;
    for (int i = first; i < call->operand_count && status == CLI_OK; i++) {
        const char *operand = call->operands[i];
        if (gen_is_name(operand) && sim_means_named_track(operand, &call->host)) {
            status = add_generated(call, operand, arena, list);
        } else {
            list->names[list->count++] = operand;
        }
    }
    return status;
}
