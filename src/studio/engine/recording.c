/* The commands that make a recording: `race` and `open`. Each fills the archive, and attaches what the
 * inspector shows: the outline's lines, the details' lines, and the length of each decision's detail, which
 * is 0 if it has been thinned away. */
#include "cli/commands/race_run.h"
#include "cli/replay/forward.h"
#include "dump/dump.h"
#include "inspector/store.h"
#include "studio/engine/archive.h"
#include "studio/engine/bridge.h"

#include <stdlib.h>
#include <string.h>

static bool attach_report(const report *page) {
    const stored_line *lines = (const stored_line *)(const void *)page->index.data;
    size_t count = page->index.length / sizeof *lines, decisions = 0;
    uint32_t *lengths = page->failed ? NULL : calloc(count + 1, sizeof *lengths);
    if (!lengths)
        return cli_error("out of memory; record fewer racers or a shorter time");
    for (size_t i = 0; i < count; i++) {
        if (lines[i].is_decision)
            lengths[decisions++] = lines[i].length[SHELF_DETAIL];
    }
    for (int s = 0; s < SHELVES; s++)
        studio_attach(page->shelves[s].lines.data, page->shelves[s].lines.length);
    studio_attach(lengths, decisions * sizeof *lengths);
    free(lengths);
    return true;
}

/* ---- A race ---- */

typedef struct race_recorder {
    report *page;
    kwit_emitter to_page;
    kwit_dump *dump;
    bool in_decision, failed;
} race_recorder;

/* The race frees its behaviours when it ends, so the shelf loads its own. */
static archive_shelf *shelf_for_entry(const kwit_entry *entry, uint64_t seed) {
    archive_shelf *shelf = archive_find(entry->id);
    if (shelf)
        return shelf;
    shelf = archive_add_shelf(entry->id);
    if (!shelf)
        return NULL;
    shelf->recorded.behaviour = kwit_behaviour_reload(entry->thing, NULL);
    return shelf->recorded.behaviour && sandbox_set_up(&shelf->recorded, seed) ? shelf : NULL;
}

/* The dump holds the cells from before the decision that it is writing. A racer's slot is its id. */
static bool archive_racer(const kwit_dump *dump, int32_t racer) {
    const kwit_subject *subject = kwit_dump_subject(dump, racer);
    archive_shelf *shelf = shelf_for_entry(subject->entries[KWIT_TOPIC_BEHAVIOUR], dump->seed);
    return shelf && archive_add(shelf, dump->now, subject->before);
}

/* A decision's line starts with its "type", its "t" and its "agent". */
static void put(void *user, const kwit_token *token) {
    race_recorder *r = user;
    r->to_page.put(r->to_page.user, token);
    if (token->kind == KWIT_TOKEN_TEXT && token->key && strcmp(token->key, "type") == 0) {
        r->in_decision = strcmp(token->text, "decision") == 0;
    } else if (r->in_decision && token->kind == KWIT_TOKEN_WHOLE) {
        r->in_decision = false;
        r->failed = r->failed || !archive_racer(r->dump, (int32_t)token->number);
    }
}

static bool created(void *user, sim_game *game) {
    race_recorder *r = user;
    kwit_dump_desc desc = kwit_dump_desc_default();
    r->dump = kwit_dump_create_for(&desc, (kwit_emitter){put, r}, NULL, NULL);
    return (r->dump && kwit_race_record(game->race, r->dump) == KWIT_OK) || cli_error("out of memory");
}

static bool ended(void *user, sim_game *game, bool ok) {
    race_recorder *r = user;
    (void)game;
    if (kwit_dump_destroy(r->dump) == KWIT_OUT_OF_MEMORY || r->failed)
        r->page->failed = true;
    return ok && attach_report(r->page);
}

int studio_race(const cli_call *call) {
    race_recorder r = {.page = report_create(REPORT_USUAL_BUDGET)};
    if (!r.page)
        return cli_failed("out of memory");
    r.to_page = report_emitter(r.page);
    int status = cli_run_race(call, &(cli_race_hooks){.user = &r, .created = created, .ended = ended});
    report_destroy(r.page);
    return status;
}

/* ---- A dump ---- */

static bool archive_line(dump_reader *reader, const cJSON *decision) {
    int32_t id = (int32_t)json_number(decision, "behaviour");
    archive_shelf *shelf = archive_find(id);
    if (!shelf) {
        shelf = archive_add_shelf(id);
        if (!shelf)
            return cli_error("out of memory");
        if (!sandbox_load_recorded(&shelf->recorded, reader, dump_reader_behaviour(reader, decision)))
            return false;
    }
    return sandbox_read_decision(&shelf->recorded, reader, decision) &&
           (archive_add(shelf, json_number(decision, "t"), shelf->recorded.before) ||
            cli_error("out of memory"));
}

/* A dump whose decisions cannot be made again can still be looked at, so that is only a warning. */
static bool read_dump(dump_reader *reader, report *page) {
    kwit_emitter emitter = report_emitter(page);
    bool archiving = true;
    for (const cJSON *line = reader->header; line; line = dump_reader_next(reader)) {
        dump_forward_line(line, &emitter);
        if (archiving && dump_line_is(line, "decision")) {
            archiving = archive_line(reader, line);
            reader->failed = false;
        }
    }
    printf("{\"rescorable\":%s}\n", archiving ? "true" : "false");
    return !reader->failed && attach_report(page);
}

int studio_open(const cli_call *call) {
    report *page = report_create(REPORT_USUAL_BUDGET);
    if (!page)
        return cli_failed("out of memory");
    dump_reader reader;
    bool ok = dump_reader_open(&reader, call->operands[0]) && read_dump(&reader, page);
    dump_reader_close(&reader);
    report_destroy(page);
    return ok ? CLI_OK : CLI_FAILED;
}
