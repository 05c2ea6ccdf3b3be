/* kartwit inspect: turns a dump into the inspector's page. */
#include "cli/replay/forward.h"
#include "inspector/report.h"

#include <string.h>

static int write_page(dump_reader *reader, report *page, const char *path) {
    cli_output output;
    if (!cli_output_open(&output, path))
        return CLI_FAILED;
    kwit_emitter emitter = report_emitter(page);
    for (const cJSON *line = reader->header; line; line = dump_reader_next(reader))
        dump_forward_line(line, &emitter);
    const char *slash = strrchr(reader->path, '/');
    report_about about = {.name = slash ? slash + 1 : reader->path,
                          .warning = *reader->warning ? reader->warning : NULL};
    bool written = !reader->failed && report_write(page, &about, output.file);
    if (!written && !reader->failed)
        cli_failed("out of memory; filter the dump by racer or time first");
    return cli_output_close(&output, written) ? CLI_OK : CLI_FAILED;
}

static int run(const cli_call *call) {
    const char *path = cli_text(call, "-o", NULL);
    if (!path)
        return cli_bad_call(call, "there is nowhere to write the page; add -o PAGE.html");
    dump_reader reader;
    int status = CLI_FAILED;
    if (dump_reader_open(&reader, call->operands[0])) {
        report *page = report_create(REPORT_USUAL_BUDGET);
        status = page ? write_page(&reader, page, path) : cli_failed("out of memory");
        report_destroy(page);
    }
    dump_reader_close(&reader);
    return status;
}

static const cli_option OPTIONS[] = {
    {"-o", "PAGE.html", "Where to write the page"},
    {0},
};

const cli_command cli_inspect_command = {
    .name = "inspect",
    .operands = "DUMP -o PAGE.html",
    .least = 1,
    .most = 1,
    .summary = "Turn a dump into a page that shows why each decision was made",
    .details =
        "The page is one file that opens from disk, with no network. The dump may come from any game, and\n"
        "may be gzipped; '-' reads standard input. For a long dump, the page keeps only some records,\nand "
        "says so.\n\n"
        "Example:\n"
        "  kartwit race track.csv --dump race.jsonl\n"
        "  kartwit inspect race.jsonl -o race.html\n",
    .options = OPTIONS,
    .run = run,
};
