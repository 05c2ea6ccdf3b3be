/* What agents have decided, the game's reports on it, and saved agents. */
#include "base/random.h"
#include "utility/agents.h"

#include <string.h>

static kwit_status find_mind(kwit_agents *agents, kwit_agent agent, int32_t channel, bool changes,
                             kwit_mind *mind) {
    kwit_status status = kwit_agents_check(agents, agent, changes);
    if (status != KWIT_OK)
        return status;
    *mind = kwit_group_mind(&agents->group, (int32_t)agent.slot);
    return kwit_check_channel(agents->group.behaviour, channel, &agents->error);
}

kwit_status kwit_agents_get_decision(kwit_agents *agents, kwit_agent agent, int32_t channel,
                                     kwit_decision *callers) {
    kwit_mind mind;
    kwit_status status = find_mind(agents, agent, channel, false, &mind);
    if (status != KWIT_OK)
        return status;
    return kwit_write_decision(callers, kwit_mind_decision(mind, channel), &agents->error);
}

kwit_status kwit_agents_get_winners(kwit_agents *agents, int32_t channel, int32_t *actions, size_t count) {
    if (!agents || kwit_check_channel(agents->group.behaviour, channel, &agents->error) != KWIT_OK)
        return KWIT_BAD_ARGUMENT;
    if (!actions && count > 0)
        return kwit_error_set(&agents->error, KWIT_BAD_ARGUMENT,
                              "the array is NULL; pass room for the actions");
    const kwit_group *group = &agents->group;
    int32_t slot = 0;
    /* Where ids are slots, a block's winners lie side by side, with -1 in its free slots. */
    for (; agents->displaced == 0 && slot < group->end && (size_t)slot + KWIT_BLOCK <= count;
         slot += KWIT_BLOCK)
        memcpy(actions + slot, kwit_mind_channel(kwit_group_mind(group, slot), channel, KWIT_CHANNEL_ACTION),
               KWIT_BLOCK * sizeof *actions);
    for (size_t id = (size_t)slot; id < count; id++)
        actions[id] = agents->displaced == 0 && id < (size_t)group->end
                          ? kwit_mind_winner(kwit_group_mind(group, (int32_t)id), channel)
                          : -1;
    for (; agents->displaced > 0 && slot < group->end; slot++) {
        if (agents->seats[slot].generation % 2 == 1 && agents->seats[slot].id < count)
            actions[agents->seats[slot].id] = kwit_mind_winner(kwit_group_mind(group, slot), channel);
    }
    return KWIT_OK;
}

kwit_status kwit_agents_get_argument(kwit_agents *agents, kwit_agent agent, int32_t channel, const char *name,
                                     float *value, const char **text) {
    kwit_mind mind;
    kwit_status status = find_mind(agents, agent, channel, false, &mind);
    if (status != KWIT_OK)
        return status;
    return kwit_get_argument(mind, channel, name, value, text, &agents->error);
}

kwit_status kwit_agents_get_scores(kwit_agents *agents, kwit_agent agent, int32_t channel, kwit_score *scores,
                                   int32_t capacity, int32_t *count) {
    kwit_mind mind;
    kwit_status status = find_mind(agents, agent, channel == -1 ? 0 : channel, false, &mind);
    if (status != KWIT_OK)
        return status;
    return kwit_get_scores(mind, channel, scores, capacity, count, &agents->error);
}

kwit_status kwit_agents_report_outcome(kwit_agents *agents, kwit_agent agent, int32_t channel,
                                       kwit_outcome outcome) {
    kwit_mind mind;
    kwit_status status = find_mind(agents, agent, channel, true, &mind);
    if (status != KWIT_OK)
        return status;
    return kwit_give_outcome(mind, channel, outcome, &agents->error);
}

kwit_status kwit_agents_release_action(kwit_agents *agents, kwit_agent agent, int32_t channel) {
    kwit_mind mind;
    kwit_status status = find_mind(agents, agent, channel, true, &mind);
    if (status == KWIT_OK)
        kwit_mind_force(mind, channel, -1, KWIT_NO_TARGET);
    return status;
}

/* ---- Saved agents: this header, then a cell for each row, all in the machine's byte order ---- */

#define SAVED_MAGIC 0x4157494bu /* "KIWA" on a little-endian machine; the other order does not match */
#define SAVED_VERSION 1u

typedef struct saved_header {
    uint32_t magic, version;
    uint64_t behaviour, checksum;
} saved_header;

size_t kwit_agents_save_size(const kwit_agents *agents) {
    return agents ? sizeof(saved_header) + (size_t)agents->group.behaviour->row_count * sizeof(kwit_cell) : 0;
}

kwit_status kwit_agents_save(kwit_agents *agents, kwit_agent agent, void *data, size_t capacity,
                             size_t *length) {
    kwit_mind mind;
    kwit_status status = find_mind(agents, agent, 0, true, &mind);
    if (status != KWIT_OK)
        return status;
    size_t size = kwit_agents_save_size(agents);
    if (!data || capacity < size)
        return kwit_error_set(&agents->error, KWIT_FULL,
                              "a saved agent takes %zu bytes; see kwit_agents_save_size", size);
    char *cells = (char *)data + sizeof(saved_header);
    for (int32_t row = 0; row < mind.behaviour->row_count; row++)
        memcpy(cells + (size_t)row * sizeof(kwit_cell), kwit_mind_cell(mind, row), sizeof(kwit_cell));
    saved_header header = {SAVED_MAGIC, SAVED_VERSION, mind.behaviour->hash,
                           kwit_hash_bytes(0, cells, size - sizeof header)};
    memcpy(data, &header, sizeof header);
    if (length)
        *length = size;
    return KWIT_OK;
}

static saved_header header_of(const void *data, size_t length) {
    saved_header header = {0};
    if (data && length >= sizeof header)
        memcpy(&header, data, sizeof header);
    return header;
}

/* NULL if there is nothing wrong. */
static const char *fault_in(const kwit_agents *agents, const char *data, size_t length) {
    saved_header header = header_of(data, length);
    size_t size = kwit_agents_save_size(agents);
    if (header.magic != SAVED_MAGIC)
        return "the data are not a saved agent; pass what kwit_agents_save wrote";
    if (header.behaviour != agents->group.behaviour->hash)
        return "the agent was saved with another behaviour; restore it under that one, then change the "
               "behaviour";
    if (length < size || header.checksum != kwit_hash_bytes(0, data + sizeof header, size - sizeof header) ||
        !kwit_cells_valid(agents->group.behaviour, data + sizeof header, 1))
        return "the saved agent is cut short or damaged; use another copy";
    return NULL;
}

kwit_status kwit_agents_restore(kwit_agents *agents, kwit_agent agent, const void *data, size_t length) {
    kwit_mind mind;
    kwit_status status = find_mind(agents, agent, 0, true, &mind);
    if (status != KWIT_OK)
        return status;
    saved_header header = header_of(data, length);
    if (header.magic == SAVED_MAGIC && header.version != SAVED_VERSION)
        return kwit_error_set(
            &agents->error, KWIT_MISMATCH,
            "the saved agent has format version %u, and this kartwit reads %u; use a newer kartwit",
            header.version, SAVED_VERSION);
    const char *fault = fault_in(agents, data, length);
    if (fault)
        return kwit_error_set(&agents->error, KWIT_MISMATCH, "%s", fault);
    for (int32_t row = KWIT_ROW_DUE; row < mind.behaviour->row_count; row++)
        memcpy(kwit_mind_cell(mind, row),
               (const char *)data + sizeof(saved_header) + (size_t)row * sizeof(kwit_cell),
               sizeof(kwit_cell));
    return KWIT_OK;
}
