/* kartwit replay: every recorded decision made again, with the same behaviour or another. */
#include "cli/replay/sandbox.h"
#include "text/json.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    SANDBOXES = 1024, /* recorded behaviours that stay loaded at once: as many as a race file can name */
    MOST_LOADED_BYTES = 128 << 20,
    USUAL_LIMIT = 20,
    MOST_KINDS = 256,
    NAME_BYTES = 160,
};

/* A change from one action to another, whatever the targets. */
typedef struct change_kind {
    char from[NAME_BYTES], to[NAME_BYTES];
    int64_t count;
} change_kind;

typedef struct replay {
    dump_reader reader;
    sandbox recorded[SANDBOXES], fresh;
    int32_t loaded[SANDBOXES]; /* each one's place among the dump's behaviours */
    size_t loaded_bytes;       /* since all were last closed */
    int64_t limit, decisions, changed, listed;
    bool as_json, incomplete;
    kwit_json json;
    change_kind kinds[MOST_KINDS];
    int32_t kind_count;
} replay;

/* A channel's winner. */
typedef struct choice {
    const kwit_behaviour *behaviour;
    int32_t action;
    uint32_t target;
    double score;
} choice;

static const char *action_name(choice c) {
    return c.action < 0 ? NULL : c.behaviour->actions[c.action].name;
}

static choice recorded_choice(const sandbox *s, const cJSON *decision, const char *channel) {
    choice c = {s->behaviour, -1, KWIT_NO_TARGET, 0};
    int32_t index = kwit_behaviour_find(s->behaviour, KWIT_PART_CHANNEL, channel);
    double action = cJSON_GetNumberValue(cJSON_GetArrayItem(json_get(decision, "winners"), index));
    double target = cJSON_GetNumberValue(cJSON_GetArrayItem(json_get(decision, "targets"), index));
    if (action >= 0 && action < s->behaviour->action_count) {
        c.action = (int32_t)action;
        c.target = target >= 0 && target < KWIT_NO_TARGET ? (uint32_t)target : KWIT_NO_TARGET;
        c.score = cJSON_GetNumberValue(cJSON_GetArrayItem(json_get(decision, "scores"), c.action));
    }
    return c;
}

static choice fresh_choice(const sandbox *s, const char *channel) {
    choice c = {s->behaviour, -1, KWIT_NO_TARGET, 0};
    int32_t index = kwit_behaviour_find(s->behaviour, KWIT_PART_CHANNEL, channel);
    if (index >= 0 && (c.action = kwit_blackboard_winner(s->blackboard, index)) >= 0) {
        c.target = kwit_blackboard_target(s->blackboard, index);
        c.score = kwit_blackboard_best_score(s->blackboard, &s->behaviour->actions[c.action], NULL);
    }
    return c;
}

static void count_kind(replay *r, choice was, choice now) {
    change_kind kind = {.count = 0};
    sandbox_choice_name(was.behaviour, was.action, KWIT_NO_TARGET, kind.from, sizeof kind.from);
    sandbox_choice_name(now.behaviour, now.action, KWIT_NO_TARGET, kind.to, sizeof kind.to);
    int32_t i = 0;
    while (i < r->kind_count &&
           (strcmp(r->kinds[i].from, kind.from) != 0 || strcmp(r->kinds[i].to, kind.to) != 0))
        i++;
    if (i == MOST_KINDS)
        return;
    if (i == r->kind_count)
        r->kinds[r->kind_count++] = kind;
    /* The list stays sorted, commonest first. */
    for (r->kinds[i].count++; i > 0 && r->kinds[i].count > r->kinds[i - 1].count; i--) {
        kind = r->kinds[i];
        r->kinds[i] = r->kinds[i - 1];
        r->kinds[i - 1] = kind;
    }
}

static void write_choice(kwit_json *json, const char *key, choice c) {
    kwit_json_object(json, key);
    kwit_json_text(json, "action", action_name(c));
    kwit_json_double(json, "target", c.target == KWIT_NO_TARGET ? NAN : (double)c.target);
    kwit_json_fixed(json, "score", c.score, 4);
    kwit_json_object_end(json);
}

static void print_padded(const char *text, int width) {
    printf("%*s  ", kwit_maxi(width - cli_print_text(text, stdout), 0), "");
}

static void list_change(replay *r, const cJSON *decision, const char *channel, choice was, choice now) {
    count_kind(r, was, now);
    if (r->listed++ >= r->limit)
        return;
    if (r->as_json) {
        kwit_json_object(&r->json, NULL);
        kwit_json_double(&r->json, "t", json_number(decision, "t"));
        kwit_json_double(&r->json, "agent", json_number(decision, "agent"));
        kwit_json_text(&r->json, "channel", channel);
        write_choice(&r->json, "was", was);
        write_choice(&r->json, "now", now);
        kwit_json_object_end(&r->json);
        return;
    }
    char name[NAME_BYTES];
    if (r->listed == 1)
        printf("%9s  %5s  %-8s  %-28s  %s\n", "time", "racer", "channel", "was", "now");
    printf("%9.3f  %5.0f  ", json_number(decision, "t"), json_number(decision, "agent"));
    print_padded(channel, 8);
    print_padded(sandbox_choice_name(was.behaviour, was.action, was.target, name, sizeof name), 28);
    cli_print_text(sandbox_choice_name(now.behaviour, now.action, now.target, name, sizeof name), stdout);
    putchar('\n');
}

static bool same_choice(choice a, choice b) {
    if (a.action < 0 || b.action < 0)
        return a.action == b.action;
    return a.target == b.target && strcmp(action_name(a), action_name(b)) == 0;
}

static bool compare_channel(replay *r, const cJSON *decision, const char *channel, const sandbox *then,
                            const sandbox *now) {
    choice was = recorded_choice(then, decision, channel), is = fresh_choice(now, channel);
    bool same = same_choice(was, is);
    if (!same)
        list_change(r, decision, channel, was, is);
    return !same;
}

static void close_recorded(replay *r) {
    for (int i = 0; i < SANDBOXES; i++)
        sandbox_close(&r->recorded[i]);
    r->loaded_bytes = 0;
}

static sandbox *sandbox_for(replay *r, const cJSON *decision) {
    int32_t index = dump_reader_behaviour(&r->reader, decision);
    sandbox *s = &r->recorded[index % SANDBOXES];
    if (s->before && r->loaded[index % SANDBOXES] == index)
        return s;
    if (r->loaded_bytes > MOST_LOADED_BYTES)
        close_recorded(r);
    sandbox_close(s);
    r->loaded[index % SANDBOXES] = index;
    if (!sandbox_load_recorded(s, &r->reader, index))
        return NULL;
    r->loaded_bytes +=
        s->behaviour->arena.bytes + (size_t)s->behaviour->row_count * KWIT_BLOCK * sizeof(kwit_cell);
    if (r->fresh.behaviour && !r->incomplete)
        r->incomplete = sandbox_warn_of_missing(&r->fresh, s);
    return s;
}

static bool replay_decision(replay *r, const cJSON *decision) {
    sandbox *then = sandbox_for(r, decision), *now = r->fresh.behaviour ? &r->fresh : then;
    if (!then || !sandbox_read_decision(then, &r->reader, decision))
        return false;
    if (now != then)
        sandbox_copy_state(now, then);
    sandbox_decide(now);
    bool changed = false;
    for (int32_t c = 0; c < then->behaviour->channel_count; c++)
        changed |= compare_channel(r, decision, then->behaviour->channels[c].name, then, now);
    for (int32_t c = 0; c < now->behaviour->channel_count; c++) {
        const char *channel = now->behaviour->channels[c].name;
        if (kwit_behaviour_find(then->behaviour, KWIT_PART_CHANNEL, channel) < 0)
            changed |= compare_channel(r, decision, channel, then, now);
    }
    r->decisions++;
    r->changed += changed;
    return true;
}

static void print_totals(replay *r) {
    if (r->as_json) {
        kwit_json_array_end(&r->json);
        kwit_json_integer(&r->json, "decisions", r->decisions);
        kwit_json_integer(&r->json, "changed", r->changed);
        kwit_json_flag(&r->json, "inputs_missing", r->incomplete);
        kwit_json_object_end(&r->json);
        (void)kwit_json_end_line(&r->json);
        return;
    }
    if (r->listed > r->limit)
        printf("... and %" PRId64 " more; --limit 0 lists them all\n", r->listed - r->limit);
    printf("%s%" PRId64 " of %" PRId64 " decisions change%s\n", r->changed > 0 ? "\n" : "", r->changed,
           r->decisions, r->changed > 0 ? ":" : ".");
    for (const change_kind *kind = r->kinds; kind < r->kinds + r->kind_count; kind++) {
        printf("%9" PRId64 "  ", kind->count);
        cli_print_text(kind->from, stdout);
        fputs(" -> ", stdout);
        cli_print_text(strcmp(kind->from, kind->to) == 0 ? "another target" : kind->to, stdout);
        putchar('\n');
    }
}

static bool replay_dump(replay *r, const cli_call *call, int64_t agent) {
    const char *path = cli_text(call, "--behaviour", NULL);
    if (!dump_reader_open(&r->reader, call->operands[0]))
        return false;
    if (path && !sandbox_load(&r->fresh, path, dump_is_racing(&r->reader), r->reader.seed, &call->host))
        return false;
    if (r->as_json) {
        kwit_json_begin(&r->json, cli_sink(stdout));
        kwit_json_object(&r->json, NULL);
        kwit_json_array(&r->json, "changes");
    }
    r->reader.only_agent = agent;
    for (const cJSON *line; (line = dump_reader_next(&r->reader));) {
        bool wanted =
            dump_line_is(line, "decision") && (agent < 0 || json_number(line, "agent") == (double)agent);
        if (wanted && !replay_decision(r, line))
            return false;
    }
    if (!r->reader.failed)
        print_totals(r);
    return !r->reader.failed;
}

static int run(const cli_call *call) {
    bool as_json = cli_flag(call, "--json");
    int64_t agent = -1, limit = as_json ? 0 : USUAL_LIMIT;
    if (!cli_integer(call, "--racer", 0, UINT32_MAX, &agent) ||
        !cli_integer(call, "--limit", 0, INT32_MAX, &limit))
        return CLI_BAD_CALL;
    replay *r = calloc(1, sizeof *r);
    if (!r)
        return cli_failed("out of memory");
    r->as_json = as_json;
    r->limit = limit > 0 ? limit : INT64_MAX;
    bool done = replay_dump(r, call, agent) && !(cli_flag(call, "--check") && r->changed > 0);
    close_recorded(r);
    sandbox_close(&r->fresh);
    dump_reader_close(&r->reader);
    free(r);
    return done ? CLI_OK : CLI_FAILED;
}

static const cli_option OPTIONS[] = {
    {"--behaviour", "FILE", "The behaviour to try (default: those in the dump)"},
    {"--racer", "ID", "Replay only this racer or agent"},
    {"--limit", "N", "List at most N changes; 0 for all (default: 20, and all with --json)"},
    {"--check", NULL, "Exit with 1 if any decision changes"},
    {"--json", NULL, "Print changes, decisions and changed as JSON"},
    {0},
};

const cli_command cli_replay_command = {
    .name = "replay",
    .operands = "DUMP",
    .least = 1,
    .most = 1,
    .summary = "List the recorded decisions that another behaviour would change",
    .details =
        "Each decision is made again from its own recorded inputs and state, so one change does not affect\n"
        "the next decision. Race again to see where a change leads. If the behaviour reads an input that "
        "the\n"
        "dump does not have, a warning names it.\n\n"
        "Example:\n"
        "  kartwit replay race.jsonl --behaviour bolder.yaml\n",
    .options = OPTIONS,
    .run = run,
};
