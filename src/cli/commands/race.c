/* kartwit race: one race in the reference game, one after each edit, or many in one table. */
#include "cli/commands/race_many.h"
#include "cli/commands/race_recording.h"

static int run(const cli_call *call) {
    const char *page = cli_text(call, "--report", NULL);
    if (cli_asks_for_many_races(call))
        return cli_run_many_races(call);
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
    {"--seeds", "N|FIRST-LAST", "Race each of these seeds on each track, and print one table"},
    {"--behaviour", "FILE", "Every racer's behaviour (default: the built-in racer.yaml)"},
    {"--vehicle", "FILE", "Every racer's vehicle (default: the built-in kart)"},
    {"--director", "FILE", "The director (default: the race file's, or none)"},
    {"--reverse", NULL, "Race the track the other way"},
    {"--no-items", NULL, "Leave out the item boxes"},
    {"--rolling-start", NULL, "Roll up to the line in formation, instead of starting from the grid"},
    {"--rate", "HZ", "Physics steps a second (default: 60)"},
    {"--threads", "N", "Threads to use (default: 1, or all cores for many races); no result depends on it"},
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
    {"--merge", NULL, "Add up the JSON files of many races, instead of racing"},
    {NULL, NULL, NULL},
};

const cli_command cli_race_command = {
    .name = "race",
    .operands = "TRACK-or-RACE [TRACK...]",
    .least = 1,
    .most = -1,
    .summary = "Run a race in the reference kart game, or sum up many",
    .details =
        "TRACK is a CSV file, a YAML track, a SuperTuxKart track folder, or a name such as quarry or\n"
        "generated:7 (see kartwit track --help). RACE is a YAML file that names a track and lists the\n"
        "racers; options override it. A race that cannot finish ends by itself, and the racers that\n"
        "have not finished are ranked by progress.\n"
        "\n"
        "With --seeds or several tracks, it prints one table of each racer's places, laps, passes and hits,\n"
        "and of where it loses time. A race file's field then runs on the tracks that follow it.\n"
        "\n"
        "Examples:\n"
        "  kartwit race circuit.csv --racers 12 --behaviour hard.yaml --json\n"
        "  kartwit race cup.yaml generated:1-10+all --seeds 20\n"
        "  parallel kartwit race cup.yaml --json --seeds {} ::: 1-100 101-200 >runs.json\n"
        "  kartwit race --merge runs.json",
    .options = OPTIONS,
    .run = run,
};
