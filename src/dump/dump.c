/* Creates and destroys a dump, keeps track of the agents that it follows, and decides when it writes. */
#include "dump/entries.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_RING = 4096 /* bytes */
};

void kwit_dump_desc_init(kwit_dump_desc *desc, uint32_t size) {
    static const kwit_dump_desc defaults = {.rate = 10, .to = INFINITY, .keep_bytes = 8u << 20};
    kwit_sized_init(desc, size, &defaults, sizeof defaults);
}

static bool is_flight_recorder(const kwit_dump *dump) {
    return dump->ring.bytes != NULL;
}

static const char *fault_in(const kwit_dump_desc *desc, bool has_emitter) {
    if (!(desc->rate >= 0 && desc->rate < INFINITY))
        return "a dump's rate must be 0 or more; give records a second, or 0 for all";
    if (!(desc->from <= desc->to))
        return "a dump's `from` is after its `to`; swap them";
    if (desc->id_count < 0 || (desc->id_count > 0 && !desc->ids))
        return "a dump's `ids` do not match its `id_count`; give both or neither";
    if (!(desc->keep_seconds >= 0))
        return "a dump's `keep_seconds` must be 0 or more";
    if (!has_emitter && (desc->keep_seconds > 0) == (desc->sink.write != NULL))
        return "a dump needs a sink, or `keep_seconds` for a flight recorder; set one of the two";
    if (desc->keep_seconds > 0 && desc->keep_bytes < LEAST_RING)
        return "a flight recorder needs `keep_bytes` of 4096 or more";
    return NULL;
}

static int compare_ids(const void *a, const void *b) {
    uint32_t x = *(const uint32_t *)a, y = *(const uint32_t *)b;
    return (x > y) - (x < y);
}

kwit_dump *kwit_dump_create_for(const kwit_dump_desc *desc, kwit_emitter emitter, const kwit_host *host,
                                kwit_error *error) {
    kwit_dump_desc full = kwit_dump_desc_default();
    const char *fault = "the dump's description is not set up; start from kwit_dump_desc_default()";
    if (kwit_sized_read(&full, sizeof full, desc))
        fault = fault_in(&full, emitter.put != NULL);
    if (fault) {
        kwit_error_set(error, KWIT_BAD_ARGUMENT, "%s", fault);
        return NULL;
    }
    kwit_host resolved = kwit_host_resolve(host);
    size_t id_bytes = (size_t)full.id_count * sizeof *full.ids;
    kwit_dump *dump = kwit_allocate(&resolved, 1, sizeof *dump + id_bytes);
    unsigned char *ring = dump && full.keep_seconds > 0 ? kwit_allocate(&resolved, 1, full.keep_bytes) : NULL;
    if (!dump || (full.keep_seconds > 0 && !ring)) {
        kwit_release(&resolved, dump);
        kwit_error_set(error, KWIT_OUT_OF_MEMORY, "there is no memory for a dump");
        return NULL;
    }
    if (id_bytes > 0) {
        full.ids = memcpy(dump + 1, full.ids, id_bytes);
        qsort(dump + 1, (size_t)full.id_count, sizeof *full.ids, compare_ids);
    }
    dump->host = resolved;
    dump->desc = full;
    dump->props.fresh = true;
    dump->ring = (kwit_ring){.bytes = ring, .capacity = ring ? full.keep_bytes : 0};
    if (full.sink.write)
        kwit_json_begin(&dump->json, full.sink);
    if (ring)
        dump->emitter = (kwit_emitter){kwit_ring_put, &dump->ring};
    else if (emitter.put)
        dump->emitter = emitter;
    else
        dump->emitter = (kwit_emitter){kwit_token_print, &dump->json};
    return dump;
}

kwit_dump *kwit_dump_create(const kwit_dump_desc *desc, const kwit_host *host, kwit_error *error) {
    return kwit_dump_create_for(desc, (kwit_emitter){0}, host, error);
}

kwit_status kwit_dump_destroy(kwit_dump *dump) {
    if (!dump)
        return KWIT_OK;
    kwit_dump_detach(dump);
    kwit_status status = kwit_dump_status(dump);
    kwit_host host = dump->host;
    kwit_entries_free(dump);
    kwit_release(&host, dump->subjects);
    kwit_release(&host, dump->traces);
    kwit_release(&host, dump->ring.bytes);
    kwit_release(&host, dump);
    return status;
}

kwit_status kwit_dump_status(const kwit_dump *dump) {
    if (!dump)
        return KWIT_BAD_ARGUMENT;
    return dump->json.failed ? KWIT_IO_FAILED : dump->status;
}

kwit_status kwit_dump_set_muted(kwit_dump *dump, bool muted) {
    if (!dump)
        return KWIT_BAD_ARGUMENT;
    dump->muted = muted;
    return KWIT_OK;
}

kwit_status kwit_dump_write(kwit_dump *dump, kwit_sink sink) {
    if (!dump || !is_flight_recorder(dump) || !sink.write)
        return KWIT_BAD_ARGUMENT;
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_json json;
    kwit_json_begin(&json, sink);
    kwit_emitter emitter = {kwit_token_print, &json};
    kwit_write_header(dump, &emitter);
    kwit_ring_play(&dump->ring, &emitter);
    kwit_float_mode_leave(mode);
    return json.failed ? KWIT_IO_FAILED : KWIT_OK;
}

kwit_status kwit_dump_note(kwit_dump *dump, uint32_t id, const char *text) {
    if (!dump || !text || !dump->owner)
        return KWIT_BAD_ARGUMENT;
    for (int32_t slot = 0; slot < dump->subject_count; slot++) {
        const kwit_subject *subject = kwit_dump_subject(dump, slot);
        if (!subject || subject->id != id)
            continue;
        kwit_float_mode mode = kwit_float_mode_enter();
        if (kwit_dump_reach(dump, dump->now)) {
            const kwit_emitter *emitter = kwit_dump_open_line(dump, "event", subject);
            emit_text(emitter, "event", "note");
            emit_text(emitter, "what", text);
            kwit_dump_close_line(dump);
        }
        kwit_float_mode_leave(mode);
        return kwit_dump_status(dump);
    }
    return KWIT_NOT_FOUND;
}

/* ---- Owners and subjects ---- */

kwit_status kwit_dump_attach(kwit_dump *dump, kwit_dump **list, uint64_t seed, kwit_describer scene,
                             const void *context) {
    if (!dump || dump->used)
        return KWIT_BAD_ARGUMENT;
    if (scene && !(dump->scene = kwit_entry_pack(dump, scene, context, 0)))
        return KWIT_OUT_OF_MEMORY;
    dump->used = true;
    dump->seed = seed;
    dump->owner = list;
    dump->next = *list;
    *list = dump;
    return KWIT_OK;
}

/* Writes the header, and any entries that have come since. A flight recorder does that only when it is read.
 */
static void write_descriptions(kwit_dump *dump) {
    if (is_flight_recorder(dump))
        return;
    if (!dump->started)
        kwit_write_header(dump, &dump->emitter);
    dump->started = true;
    if (dump->unwritten)
        kwit_write_entries(dump);
}

void kwit_dump_detach(kwit_dump *dump) {
    if (!dump->owner)
        return;
    kwit_dump **list = dump->owner, **link = list;
    while (*link != dump) {
        KWIT_ASSERT(*link);
        link = &(*link)->next;
    }
    *link = dump->next;
    dump->owner = NULL;
    kwit_float_mode mode = kwit_float_mode_enter();
    write_descriptions(dump);
    kwit_float_mode_leave(mode);
    for (int32_t slot = 0; slot < dump->subject_count; slot++)
        kwit_dump_unfollow(dump, slot);
    if (dump->on_detach)
        dump->on_detach(list);
}

/* Makes an array at least `wanted` long. Returns where it now is, or NULL after noting that memory ran out.
 */
static void *grow(kwit_dump *dump, void *array, int32_t *count, int32_t wanted, size_t size) {
    if (array && wanted <= *count)
        return array;
    wanted = kwit_maxi(wanted, *count + *count / 2);
    void *larger = kwit_allocate(&dump->host, (size_t)wanted, size);
    if (!larger) {
        dump->status = KWIT_OUT_OF_MEMORY;
        return NULL;
    }
    if (array)
        memcpy(larger, array, (size_t)*count * size);
    kwit_release(&dump->host, array);
    *count = wanted;
    return larger;
}

static bool prepare_for(kwit_dump *dump, kwit_subject *subject, const kwit_behaviour *behaviour) {
    kwit_dump_describe(dump, subject, KWIT_TOPIC_BEHAVIOUR, behaviour, kwit_describe_behaviour, behaviour);
    kwit_release(&dump->host, subject->before);
    subject->before = NULL;
    if (!behaviour)
        return true;
    kwit_trace *traces = grow(dump, dump->traces, &dump->trace_count, behaviour->node_count, sizeof *traces);
    if (traces)
        dump->traces = traces;
    subject->before = grow(dump, NULL, &(int32_t){0}, behaviour->row_count, sizeof *subject->before);
    return traces && subject->before && subject->entries[KWIT_TOPIC_BEHAVIOUR];
}

kwit_subject *kwit_dump_follow(kwit_dump *dump, int32_t slot, uint32_t id, const kwit_behaviour *behaviour) {
    const kwit_dump_desc *desc = &dump->desc;
    if (desc->id_count > 0 && !bsearch(&id, desc->ids, (size_t)desc->id_count, sizeof id, compare_ids))
        return NULL;
    kwit_subject *subjects = grow(dump, dump->subjects, &dump->subject_count, slot + 1, sizeof *subjects);
    if (!subjects)
        return NULL;
    dump->subjects = subjects;
    kwit_subject *subject = &subjects[slot];
    subject->followed = subject->fresh = true;
    subject->decided = false;
    subject->id = id;
    if (prepare_for(dump, subject, behaviour))
        return subject;
    kwit_dump_unfollow(dump, slot);
    return NULL;
}

void kwit_dump_unfollow(kwit_dump *dump, int32_t slot) {
    kwit_subject *subject = kwit_dump_subject(dump, slot);
    if (!subject)
        return;
    for (kwit_topic topic = 0; topic < KWIT_TOPICS; topic++)
        kwit_dump_describe(dump, subject, topic, NULL, NULL, NULL);
    kwit_release(&dump->host, subject->before);
    *subject = (kwit_subject){0};
}

/* ---- In a tick ---- */

void kwit_dump_before(const kwit_dump *list, int32_t slot, kwit_blackboard blackboard) {
    for (const kwit_dump *dump = list; dump; dump = dump->next) {
        kwit_subject *subject = kwit_dump_subject(dump, slot);
        if (!subject || !subject->before ||
            subject->entries[KWIT_TOPIC_BEHAVIOUR]->thing != blackboard.behaviour)
            continue;
        subject->decided = !dump->muted && dump->now <= dump->desc.to;
        if (subject->decided)
            kwit_blackboard_save(blackboard, subject->before);
    }
}

bool kwit_dump_reach(kwit_dump *dump, double time) {
    dump->now = dump->ring.time = time;
    if (dump->muted || time < dump->desc.from || time > dump->desc.to || kwit_dump_status(dump) != KWIT_OK)
        return false;
    kwit_ring_forget(&dump->ring, time - dump->desc.keep_seconds);
    return true;
}

bool kwit_dump_wants(const kwit_dump *dump, kwit_subject *subject, bool urgent) {
    /* A clock that is summed from floats falls just short of a period's start as often as just after it. */
    const double slack = 0.01; /* periods */
    double period = floor(dump->now * dump->desc.rate + slack);
    bool is_due = subject->fresh || dump->desc.rate == 0 || period != subject->period;
    if (!is_due && !urgent)
        return false;
    subject->period = period;
    subject->fresh = false;
    return true;
}

const kwit_emitter *kwit_dump_open_line(kwit_dump *dump, const char *type, const kwit_subject *subject) {
    write_descriptions(dump);
    emit_object(&dump->emitter, NULL);
    emit_text(&dump->emitter, "type", type);
    emit_fine(&dump->emitter, "t", dump->now);
    if (subject)
        emit_whole(&dump->emitter, "agent", subject->id);
    return &dump->emitter;
}

void kwit_dump_close_line(kwit_dump *dump) {
    emit_object_end(&dump->emitter);
    emit_line_end(&dump->emitter);
}

void kwit_dump_event(kwit_dump *dump, const kwit_subject *subject, const char *event, const char *what,
                     uint32_t other) {
    const kwit_emitter *emitter = kwit_dump_open_line(dump, "event", subject);
    emit_text(emitter, "event", event);
    if (what)
        emit_text(emitter, "what", what);
    if (other != KWIT_NO_TARGET)
        emit_whole(emitter, "other", other);
    kwit_dump_close_line(dump);
}
