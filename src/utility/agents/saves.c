/* A saved agent is a header, its behaviour's row map and a cell for each row, in the machine's byte order. */
#include "base/random.h"
#include "utility/agents/agents.h"
#include "utility/run/row_map.h"

#include <string.h>

#define SAVED_MAGIC 0x4157494bu /* "KIWA" on a little-endian machine; the other order does not match */
#define SAVED_VERSION 1u

/* Every later version keeps the first two fields. */
typedef struct saved_header {
    uint32_t magic, version;
    uint64_t checksum; /* of all that follows it */
} saved_header;

static size_t body_size(const kwit_row_map *row_map) {
    return row_map->size + row_map->head.rows * sizeof(kwit_cell);
}

size_t kwit_agents_save_size(const kwit_agents *agents) {
    return agents ? sizeof(saved_header) + body_size(agents->group.behaviour->row_map) : 0;
}

kwit_status kwit_agents_save(kwit_agents *agents, kwit_agent agent, void *data, size_t capacity,
                             size_t *length) {
    kwit_status status = kwit_agents_check(agents, agent, true);
    if (status != KWIT_OK)
        return status;
    size_t size = kwit_agents_save_size(agents);
    if (!data || capacity < size)
        return kwit_error_set(&agents->error, KWIT_FULL,
                              "a saved agent takes %zu bytes; see kwit_agents_save_size", size);
    const kwit_row_map *row_map = agents->group.behaviour->row_map;
    char *body = (char *)data + sizeof(saved_header);
    memcpy(body, row_map->bytes, row_map->size);
    kwit_blackboard_save(kwit_group_blackboard(&agents->group, (int32_t)agent.slot), body + row_map->size);
    saved_header header = {SAVED_MAGIC, SAVED_VERSION, kwit_hash_bytes(0, body, body_size(row_map))};
    memcpy(data, &header, sizeof header);
    if (length)
        *length = size;
    return KWIT_OK;
}

static kwit_status refuse(kwit_agents *agents, const char *why) {
    return kwit_error_set(&agents->error, KWIT_MISMATCH, "%s", why);
}

static kwit_status read_body(kwit_agents *agents, int32_t slot, const char *body, size_t length,
                             uint64_t checksum) {
    static const char DAMAGED[] = "the saved agent is cut short or damaged; use another copy";
    kwit_row_map row_map;
    if (!kwit_row_map_open(&row_map, body, length) || body_size(&row_map) > length ||
        checksum != kwit_hash_bytes(0, body, body_size(&row_map)))
        return refuse(agents, DAMAGED);
    if (!kwit_row_map_fits(&row_map, agents->group.behaviour))
        return refuse(agents, "the agent was saved with another behaviour; restore it under that one, then "
                              "change the behaviour");
    if (!kwit_group_can_load(&agents->group, slot, &row_map, body + row_map.size))
        return refuse(agents, DAMAGED);
    kwit_blackboard_load(kwit_group_blackboard(&agents->group, slot), &row_map, body + row_map.size);
    return KWIT_OK;
}

kwit_status kwit_agents_restore(kwit_agents *agents, kwit_agent agent, const void *data, size_t length) {
    kwit_status status = kwit_agents_check(agents, agent, true);
    if (status != KWIT_OK)
        return status;
    saved_header header = {0};
    if (data && length >= sizeof header)
        memcpy(&header, data, sizeof header);
    if (header.magic != SAVED_MAGIC)
        return refuse(agents, "the data are not a saved agent; pass what kwit_agents_save wrote");
    if (header.version != SAVED_VERSION)
        return kwit_error_set(
            &agents->error, KWIT_MISMATCH,
            "the saved agent has format version %u, and this kartwit reads %u; use a newer kartwit",
            header.version, SAVED_VERSION);
    return read_body(agents, (int32_t)agent.slot, (const char *)data + sizeof header, length - sizeof header,
                     header.checksum);
}
