/* Attaches a dump file, a report page or both to a race, through the race's hooks. */
#include "cli/commands/race_recording.h"

#include "cli/commands/race_run.h"
#include "dump/dump.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_IDS = 1024
};

typedef struct recording {
    const cli_call *call;
    report_about about;
    kwit_dump_desc desc;
    uint32_t ids[MOST_IDS];
    cli_output dump_file, page_file;
    kwit_dump *to_file, *to_page;
    report *page;
    void (*pulse)(void *user);
    void *user;
} recording;

static bool read_ids(recording *r, const char *text) {
    r->desc.ids = r->ids;
    for (char *end = NULL;; text = end + 1) {
        unsigned long long id = *text >= '0' && *text <= '9' ? strtoull(text, &end, 10) : UINT32_MAX;
        if (id >= UINT32_MAX || (*end && *end != ',') || r->desc.id_count == MOST_IDS) {
            cli_bad_call(r->call, "--dump-racers takes up to %d ids with commas between, as in 0,3",
                         MOST_IDS);
            return false;
        }
        r->ids[r->desc.id_count++] = (uint32_t)id;
        if (!*end)
            return true;
    }
}

static bool read_options(recording *r) {
    static const char *const FILTERS[] = {"--dump-rate", "--dump-racers", "--dump-from", "--dump-to",
                                          "--dump-candidates"};
    const cli_call *call = r->call;
    const char *dump = cli_text(call, "--dump", NULL), *page = cli_text(call, "--report", NULL);
    for (size_t i = 0; !dump && !page && i < KWIT_COUNT(FILTERS); i++) {
        if (cli_flag(call, FILTERS[i]))
            return cli_call_error(call, "%s has nothing to act on; add --dump or --report", FILTERS[i]);
    }
    if (dump && page && strcmp(dump, page) == 0)
        return cli_call_error(call, "--dump and --report name the same file; give each its own");
    if ((dump && strcmp(dump, "-") == 0) || (page && strcmp(page, "-") == 0))
        return cli_call_error(call, "the results go to standard output; name a file for --dump and --report");
    r->desc = kwit_dump_desc_default();
    r->desc.candidates = cli_flag(call, "--dump-candidates");
    bool all = strcmp(cli_text(call, "--dump-rate", ""), "all") == 0;
    double rate = all ? 0 : r->desc.rate;
    const char *ids = cli_text(call, "--dump-racers", NULL);
    bool good = (all || cli_number(call, "--dump-rate", 0.001, 1000, &rate)) &&
                cli_number(call, "--dump-from", 0, 1e9, &r->desc.from) &&
                cli_number(call, "--dump-to", r->desc.from, 1e9, &r->desc.to) && (!ids || read_ids(r, ids));
    r->desc.rate = (float)rate;
    return good;
}

static bool attach(sim_game *game, kwit_dump *dump) {
    if (!dump || kwit_race_record(game->race, dump) != KWIT_OK)
        return cli_error("out of memory");
    return true;
}

static bool created(void *user, sim_game *game) {
    recording *r = user;
    const char *dump = cli_text(r->call, "--dump", NULL), *page = cli_text(r->call, "--report", NULL);
    for (int32_t i = 0; i < r->desc.id_count; i++) {
        if (r->ids[i] >= (uint32_t)game->kart_count)
            return cli_error("--dump-racers names racer %u; the ids run from 0 to %d", r->ids[i],
                             game->kart_count - 1);
    }
    if ((dump && !cli_output_open(&r->dump_file, dump)) || (page && !cli_output_open(&r->page_file, page)))
        return false;
    if (dump) {
        kwit_dump_desc desc = r->desc;
        desc.sink = cli_sink(r->dump_file.file);
        r->to_file = kwit_dump_create(&desc, NULL, NULL);
    }
    if (page && (r->page = report_create(REPORT_USUAL_BUDGET)))
        r->to_page = kwit_dump_create_for(&r->desc, report_emitter(r->page), NULL, NULL);
    return (!dump || attach(game, r->to_file)) && (!page || attach(game, r->to_page));
}

/* A full disk ends the race at once; closing the file then says so. */
static bool stepped(void *user, sim_game *game) {
    const recording *r = user;
    (void)game;
    if (r->pulse)
        r->pulse(r->user);
    return !r->to_file || kwit_dump_status(r->to_file) != KWIT_IO_FAILED;
}

static bool ended(void *user, sim_game *game, bool ok) {
    recording *r = user;
    (void)game;
    bool out_of_memory = kwit_dump_destroy(r->to_file) == KWIT_OUT_OF_MEMORY;
    out_of_memory = kwit_dump_destroy(r->to_page) == KWIT_OUT_OF_MEMORY || out_of_memory;
    r->about.name = r->call->operands[0];
    if (ok && (out_of_memory || (r->page && !report_write(r->page, &r->about, r->page_file.file))))
        ok = cli_error("out of memory; record fewer racers or a shorter time");
    report_destroy(r->page);
    ok = cli_output_close(&r->dump_file, ok);
    return cli_output_close(&r->page_file, ok);
}

int cli_record_race(const cli_call *call, report_about about) {
    return cli_record_race_with_pulse(call, about, NULL, NULL);
}

int cli_record_race_with_pulse(const cli_call *call, report_about about, void (*pulse)(void *user),
                               void *user) {
    recording r = {.call = call, .about = about, .pulse = pulse, .user = user};
    r.about.run = about.run ? about.run : "";
    if (!read_options(&r))
        return CLI_BAD_CALL;
    return cli_run_race(call, &(cli_race_hooks){&r, created, stepped, ended});
}
