/* kartwit reference: prints one page of the generated reference, or writes them all into a folder. */
#include "cli/docs/pages.h"
#include "race/vocabulary.h"

#include <string.h>

#define MARKDOWN_MARK "Written by `kartwit reference"
#define SCHEMA_MARK "Written by 'kartwit reference'"

static const struct {
    const char *name, *file;
    cli_page_writer *write;
    const char *mark; /* by which an earlier copy is known */
} PAGES[] = {
    {"keys", "keys.md", cli_write_keys_page, MARKDOWN_MARK},
    {"inputs", "inputs.md", cli_write_inputs_page, MARKDOWN_MARK},
    {"manoeuvres", "manoeuvres.md", cli_write_manoeuvres_page, MARKDOWN_MARK},
    {"curves", "curves.md", cli_write_curves_page, MARKDOWN_MARK},
    {"pictures", "curves.svg", cli_write_curve_sheet, ".name{font:bold 13px monospace;"},
    {"schema", "behaviour.schema.json", cli_write_schema, SCHEMA_MARK},
    {"race-schema", "race.schema.json", cli_write_race_schema, SCHEMA_MARK},
    {"track-schema", "track.schema.json", cli_write_track_schema, SCHEMA_MARK},
    {"vehicle-schema", "vehicle.schema.json", cli_write_vehicle_schema, SCHEMA_MARK},
    {"director-schema", "director.schema.json", cli_write_director_schema, SCHEMA_MARK},
};

static bool write_page(size_t page, const char *folder) {
    char path[KWIT_MAX_PATH_BYTES + 64];
    cli_output output = {0};
    (void)kwit_format(path, sizeof path, "%s/%s", folder ? folder : "", PAGES[page].file);
    kwit_vocabulary vocabulary = kwit_racing_vocabulary();
    cli_unnamed unnamed = {PAGES[page].mark, "move it, or write into another folder"};
    return cli_output_open_unnamed(&output, folder ? path : NULL, &unnamed) &&
           cli_output_close(&output, PAGES[page].write(output.file, &vocabulary));
}

static int run(const cli_call *call) {
    const char *folder = cli_text(call, "-o", NULL);
    int32_t page =
        call->operand_count > 0 ? kwit_table_find((kwit_table)KWIT_TABLE(PAGES), call->operands[0]) : -1;
    if (page < 0 && (call->operand_count > 0 || !folder))
        return cli_bad_call(
            call, "name one of keys, inputs, manoeuvres, curves, pictures, schema, race-schema, "
                  "track-schema, vehicle-schema and director-schema, or write them all with -o FOLDER");
    if (folder && (!*folder || strlen(folder) > KWIT_MAX_PATH_BYTES))
        return cli_bad_call(call, "-o needs the path of a folder");
    for (size_t i = 0; i < KWIT_COUNT(PAGES); i++) {
        if ((page < 0 || (size_t)page == i) && !write_page(i, folder))
            return CLI_FAILED;
    }
    return CLI_OK;
}

static const cli_option OPTIONS[] = {
    {"-o", "FOLDER", "Write the page, or all of them, into a folder that exists"},
    {0},
};

const cli_command cli_reference_command = {
    .name = "reference",
    .operands = "[PAGE]",
    .most = 1,
    .summary = "Print the reference for behaviour files, or a JSON Schema",
    .details =
        "PAGE is keys, inputs, manoeuvres or curves (Markdown), pictures (SVG), or a JSON Schema for an\n"
        "editor: schema (of behaviours), race-schema, track-schema, vehicle-schema or director-schema. They\n"
        "are generated from the loaders' own tables, so they always match this release.\n\n"
        "Example:\n"
        "  kartwit reference inputs | grep rival\n"
        "  kartwit reference schema > behaviour.schema.json\n",
    .options = OPTIONS,
    .run = run,
};
