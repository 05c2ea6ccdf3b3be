/* kartwit explain: one decision as a tree, and what would have changed it. */
#include "base/number.h"
#include "cli/replay/explanation.h"
#include "text/yaml.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define NEW_AGENT_DT 0.1f /* s that a new agent's one decision covers, as in `kartwit score` */
enum {
    MOST_CHANGES = 5
};

typedef struct explain_run {
    dump_reader reader;
    cJSON *decision;
    sandbox recorded, fresh;
} explain_run;

/* Seconds, or minutes and seconds as the inspector shows them. */
static bool read_time(const char *text, double *time) {
    const char *colon = strchr(text, ':'), *seconds = colon ? colon + 1 : text;
    double minutes = 0;
    if ((colon && !kwit_parse_number(text, (size_t)(colon - text), &minutes)) ||
        !kwit_parse_number(seconds, strlen(seconds), time))
        return false;
    *time += 60 * minutes;
    return *time >= 0;
}

/* The agent's last decision up to `time`, or its first if that is later. With no agent given, the first to
 * decide. */
static bool find_decision(explain_run *m, int64_t agent, double time) {
    const double slack = 1e-6; /* s, for the sum in read_time */
    m->reader.only_agent = agent;
    for (const cJSON *line; (line = dump_reader_next(&m->reader));) {
        if (!dump_line_is(line, "decision") || (agent >= 0 && json_number(line, "agent") != (double)agent))
            continue;
        m->reader.only_agent = agent = (int64_t)json_number(line, "agent");
        if (m->decision && json_number(line, "t") > time + slack)
            return true;
        cJSON_Delete(m->decision);
        m->decision = dump_reader_take(&m->reader);
    }
    if (m->reader.failed)
        return false;
    if (!m->decision && agent >= 0)
        return cli_error("%s holds no decision of agent %" PRId64 "; pick another with --racer",
                         m->reader.path, agent);
    if (!m->decision)
        return cli_error("%s holds no decisions; record a longer time", m->reader.path);
    if (isfinite(time) && time > json_number(m->decision, "t") + 1)
        fprintf(stderr, "kartwit: warning: the agent's last decision is at %.3f s\n",
                json_number(m->decision, "t"));
    return true;
}

static int prepare_sandbox(explain_run *m, const cli_call *call, sandbox **chosen) {
    const char *path = call->operands[0], *other = cli_text(call, "--behaviour", NULL),
               *at = cli_text(call, "--time", NULL);
    *chosen = &m->fresh;
    if (kwit_is_yaml_path(path)) {
        if (other || at || cli_flag(call, "--racer"))
            return cli_bad_call(
                call, "--racer, --time and --behaviour are for a dump; give inputs with --set NAME=VALUE");
        if (!sandbox_load(&m->fresh, path, true, 1, &call->host))
            return CLI_FAILED;
        m->fresh.before[KWIT_ROW_DUE].f = NEW_AGENT_DT;
        return CLI_OK;
    }
    int64_t agent = -1;
    double time = INFINITY;
    if (!cli_integer(call, "--racer", 0, UINT32_MAX, &agent))
        return CLI_BAD_CALL;
    if (at && !read_time(at, &time))
        return cli_bad_call(call, "--time takes seconds, as in 83.5 or 1:23.5, not '%s'", at);
    if (!dump_reader_open(&m->reader, path) || !find_decision(m, agent, time) ||
        !sandbox_load_recorded(&m->recorded, &m->reader, dump_reader_behaviour(&m->reader, m->decision)) ||
        !sandbox_read_decision(&m->recorded, &m->reader, m->decision))
        return CLI_FAILED;
    if (!other) {
        *chosen = &m->recorded;
        return CLI_OK;
    }
    if (!sandbox_load(&m->fresh, other, dump_is_racing(&m->reader), m->reader.seed, &call->host))
        return CLI_FAILED;
    (void)sandbox_warn_of_missing(&m->fresh, &m->recorded);
    sandbox_copy_state(&m->fresh, &m->recorded);
    return CLI_OK;
}

static int unknown_action(const cli_call *call, const kwit_behaviour *behaviour, const char *name) {
    const char *nearest = kwit_suggest(name, &behaviour->actions->name, (size_t)behaviour->action_count,
                                       sizeof *behaviour->actions);
    if (nearest)
        return cli_bad_call(call, "there is no action '%s'; did you mean '%s'?", name, nearest);
    return cli_bad_call(call, "there is no action '%s'; without --why-not, the tree lists them all", name);
}

static int answer(const cli_call *call, sandbox *s, const explain_run *m) {
    if (!sandbox_apply_overrides(s, call))
        return CLI_BAD_CALL;
    sandbox_decide(s);
    input_change changes[MOST_CHANGES];
    const char *name = cli_text(call, "--why-not", NULL);
    explain_request request = {
        .decision = m->decision,
        .why_not = name ? kwit_behaviour_find(s->behaviour, KWIT_PART_ACTION, name) : -1,
        .changes = changes,
        .reader = &m->reader,
        .call = call,
    };
    if (name && request.why_not < 0)
        return unknown_action(call, s->behaviour, name);
    if (name && kwit_blackboard_winner(s->blackboard, s->behaviour->actions[request.why_not].channel) !=
                    request.why_not)
        request.change_count = find_winning_changes(s, request.why_not, changes, MOST_CHANGES);
    if (request.change_count < 0)
        return cli_failed("out of memory");
    if (cli_flag(call, "--json"))
        print_explanation_json(s, &request);
    else
        print_explanation(s, &request);
    return CLI_OK;
}

static int run(const cli_call *call) {
    explain_run m = {0};
    sandbox *chosen = NULL;
    int status = prepare_sandbox(&m, call, &chosen);
    if (status == CLI_OK)
        status = answer(call, chosen, &m);
    sandbox_close(&m.recorded);
    sandbox_close(&m.fresh);
    cJSON_Delete(m.decision);
    dump_reader_close(&m.reader);
    return status;
}

static const cli_option OPTIONS[] = {
    {"--racer", "ID", "The racer or agent whose decision to explain (default: the first in the dump)"},
    {"--time", "T", "Explain the decision in force at this time, such as 83.5 or 1:23.5 (default: the last)"},
    {"--set", "NAME=VALUE", "Give an input or a parameter a value; may be repeated"},
    {"--behaviour", "FILE", "Make the recorded decision again with this behaviour"},
    {"--why-not", "ACTION", "Find the smallest change to one input that would make this action win"},
    {"--json", NULL, "Print winners, rows and why_not as JSON"},
    {0},
};

const cli_command cli_explain_command = {
    .name = "explain",
    .operands = "DUMP-or-BEHAVIOUR",
    .least = 1,
    .most = 1,
    .summary = "Print the tree of one decision, or say why an action lost",
    .details =
        "A file that ends in .yaml is a behaviour, scored for a new agent on the inputs given with --set.\n"
        "An input of a target, such as rival.gap_seconds, is set for the first target of each list;\n"
        "rival_ahead[1].gap_seconds sets it for the second of that list.\n\n"
        "Examples:\n"
        "  kartwit explain race.jsonl --racer 3 --time 41.2 --why-not overtake_inside\n"
        "  kartwit explain villager.yaml --set hunger=80 --set has_food=yes\n",
    .options = OPTIONS,
    .run = run,
};
