#include "dump/entries.h"

static const struct {
    const char *type, *header_key;
} TOPICS[KWIT_TOPICS] = {{"behaviour", "behaviours"}, {"line", "lines"}, {"agent", "agents"}};

static void clear_places(const kwit_behaviour *behaviour, bool *is_state, int32_t list, int32_t row) {
    int32_t places = kwit_list_capacity(behaviour, list);
    for (int32_t place = 0; row >= 0 && place < places; place++)
        is_state[row + kwit_place_offset(behaviour, list, place)] = false;
}

static void find_state_rows(const kwit_behaviour *behaviour, bool *is_state) {
    for (int32_t row = 0; row < behaviour->row_count; row++)
        is_state[row] = row >= KWIT_ROW_CLOCK;
    for (int32_t i = 0; i < behaviour->param_count; i++)
        is_state[KWIT_ROW_PARAMS + i] = false;
    for (int32_t i = 0; i < behaviour->feed_count; i++)
        is_state[behaviour->feeds[i].row] = false;
    for (int32_t l = 0; l < behaviour->list_count; l++) {
        const kwit_list *list = &behaviour->lists[l];
        if (!list->used)
            continue;
        is_state[list->count_row] = false;
        clear_places(behaviour, is_state, l, list->id_row);
        for (int32_t i = 0; i < list->feed_count; i++)
            clear_places(behaviour, is_state, l, list->feeds[i].row);
    }
    for (int32_t i = 0; i < behaviour->action_count; i++) {
        const kwit_action *action = &behaviour->actions[i];
        clear_places(behaviour, is_state, action->list, action->score_row);
        clear_places(behaviour, is_state, action->list, action->keep_row);
    }
}

kwit_entry *kwit_entry_pack(kwit_dump *dump, kwit_describer describe, const void *context, size_t rows) {
    size_t length = 0;
    describe(&(kwit_emitter){kwit_token_measure, &length}, context);
    kwit_entry *entry = kwit_allocate(&dump->host, 1, sizeof *entry + rows * sizeof(bool) + length);
    if (!entry) {
        dump->status = KWIT_OUT_OF_MEMORY;
        return NULL;
    }
    entry->is_state = (bool *)(entry + 1);
    entry->tokens = (unsigned char *)(entry->is_state + rows);
    entry->length = length;
    unsigned char *cursor = entry->tokens;
    describe(&(kwit_emitter){kwit_token_pack, (void *)&cursor}, context);
    KWIT_ASSERT(cursor == entry->tokens + length);
    return entry;
}

/* Frees the entries that no agent uses and no line that is still to be written can name. */
static void prune(kwit_dump *dump) {
    for (kwit_entry **link = &dump->entries; *link;) {
        kwit_entry *entry = *link;
        if (entry->users > 0 || entry->retired >= kwit_ring_oldest(&dump->ring)) {
            link = &entry->next;
        } else {
            *link = entry->next;
            kwit_release(&dump->host, entry);
        }
    }
}

static kwit_entry *find_or_add(kwit_dump *dump, kwit_topic topic, const void *thing, kwit_describer describe,
                               const void *context) {
    kwit_entry **link = &dump->entries;
    for (; *link; link = &(*link)->next) {
        if ((*link)->thing == thing && (*link)->topic == topic)
            return *link;
    }
    const kwit_behaviour *behaviour = topic == KWIT_TOPIC_BEHAVIOUR ? thing : NULL;
    kwit_entry *entry =
        kwit_entry_pack(dump, describe, context, behaviour ? (size_t)behaviour->row_count : 0);
    if (!entry)
        return NULL;
    if (behaviour)
        find_state_rows(behaviour, entry->is_state);
    entry->topic = topic;
    entry->thing = thing;
    entry->id = dump->next_id[topic]++;
    dump->unwritten = true;
    *link = entry;
    return entry;
}

void kwit_dump_describe(kwit_dump *dump, kwit_subject *subject, kwit_topic topic, const void *thing,
                        kwit_describer describe, const void *context) {
    kwit_entry *old = subject->entries[topic];
    kwit_entry *entry = thing ? find_or_add(dump, topic, thing, describe, context) : NULL;
    subject->entries[topic] = entry;
    if (entry)
        entry->users++;
    KWIT_ASSERT(!old || old->users > 0);
    if (old && --old->users == 0) {
        /* The game may now destroy the thing, and another may come to lie at its address. */
        old->thing = NULL;
        old->retired = dump->now;
        prune(dump);
    }
}

void kwit_entries_free(kwit_dump *dump) {
    while (dump->entries) {
        kwit_entry *entry = dump->entries;
        dump->entries = entry->next;
        kwit_release(&dump->host, entry);
    }
    kwit_release(&dump->host, dump->scene);
}

static void write_entry(kwit_entry *entry, const kwit_emitter *emitter) {
    emit_object(emitter, NULL);
    emit_text(emitter, "type", TOPICS[entry->topic].type);
    if (entry->topic != KWIT_TOPIC_AGENT)
        emit_whole(emitter, "id", entry->id);
    kwit_tokens_play(entry->tokens, entry->length, emitter);
    emit_object_end(emitter);
    entry->written = true;
}

void kwit_write_header(kwit_dump *dump, const kwit_emitter *emitter) {
    emit_object(emitter, NULL);
    emit_text(emitter, "type", "header");
    emit_whole(emitter, "kartwit", KWIT_DUMP_VERSION);
    emit_text(emitter, "library", kwit_version());
    emit_exact(emitter, "rate", dump->desc.rate);
    kwit_emitter_bits(emitter, "seed", dump->seed);
    if (dump->scene)
        kwit_tokens_play(dump->scene->tokens, dump->scene->length, emitter);
    for (kwit_topic topic = 0; topic < KWIT_TOPICS; topic++) {
        emit_array(emitter, TOPICS[topic].header_key);
        for (kwit_entry *entry = dump->entries; entry; entry = entry->next) {
            if (entry->topic == topic)
                write_entry(entry, emitter);
        }
        emit_array_end(emitter);
    }
    emit_object_end(emitter);
    emit_line_end(emitter);
}

void kwit_write_entries(kwit_dump *dump) {
    for (kwit_entry *entry = dump->entries; entry; entry = entry->next) {
        if (!entry->written) {
            write_entry(entry, &dump->emitter);
            emit_line_end(&dump->emitter);
        }
    }
    dump->unwritten = false;
}
