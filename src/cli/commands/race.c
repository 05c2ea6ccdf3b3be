/* kartwit race: one race in the reference game or, with --watch, one after each edit. */
#include "cli/commands/race_recording.h"

static int run(const cli_call *call) {
    const char *page = cli_text(call, "--report", NULL);
    if (!cli_flag(call, "--watch"))
        return cli_record_race(call, (report_about){0});
    if (!page)
        return cli_bad_call(call, "--watch has no page to keep up; add --report PAGE.html");
    return cli_watch_race(call, page);
}

static const cli_option OPTIONS[] = {
    {"--racers", "N", "How many racers (default: 8); a race file's list is cut short or repeated to fit"},
    {"--laps", "N", "How many laps (default: 3)"},
    {"--seed", "N", "The random seed for the items and the racers' choices (default: 1)"},
    {"--behaviour", "FILE", "Every racer's behaviour (default: the built-in racer.yaml)"},
    {"--vehicle", "FILE", "Every racer's vehicle (default: the built-in kart)"},
    {"--reverse", NULL, "Race the track the other way"},
    {"--no-items", NULL, "Leave out the item boxes"},
    {"--rolling-start", NULL, "Roll up to the line in formation, instead of starting from the grid"},
    {"--rate", "HZ", "Physics steps a second (default: 60)"},
    {"--threads", "N", "Threads for the racers' AI (default: 1); the result does not depend on it"},
    {"--trace", "FILE.csv", "Write every kart's position and speed, 20 times a second"},
    {"--report", "PAGE.html", "Write the inspector's page for the race"},
    {"--watch", NULL, "With --report, race again whenever a file is saved, and reload the open page"},
    {"--dump", "FILE.jsonl", "Write every racer's decisions as JSON Lines"},
    {"--dump-rate", "HZ",
     "Decisions to record a second, or 'all' (default: 10); every change of winner is recorded too"},
    {"--dump-racers", "IDS", "Record only these racers, as in 0,3"},
    {"--dump-from", "S", "Record from this time on; the clock starts with the countdown"},
    {"--dump-to", "S", "Record up to this time"},
    {"--dump-candidates", NULL, "Also record each lane that avoidance considered, with its costs"},
    {"--json", NULL, "Print the results as JSON"},
    {NULL, NULL, NULL},
};

const cli_command cli_race_command = {
    .name = "race",
    .operands = "TRACK-or-RACE",
    .least = 1,
    .most = 1,
    .summary = "Run a race in the reference kart game",
    .details =
        "TRACK is a CSV file, a YAML track, a SuperTuxKart track folder, or a name such as quarry or\n"
        "generated:7 (see kartwit track --help). RACE is a YAML file that names a track and lists the\n"
        "racers; options override it. A race that cannot finish ends by itself, and the racers that\n"
        "have not finished are ranked by progress.\n"
        "\n"
        "Example:\n"
        "  kartwit race circuit.csv --racers 12 --behaviour hard.yaml --json",
    .options = OPTIONS,
    .run = run,
};
