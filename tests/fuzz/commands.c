#include "fuzz/commands.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static char behaviour[] = SAMPLES "behaviour.yaml", circuit[] = SAMPLES "circuit.csv",
            gps_log[] = SAMPLES "table.csv";

tool_reader TOOL_READERS[] = {
    {"dump",
     "dump.jsonl",
     {"dump.jsonl"},
     {{"kartwit", "explain", "dump.jsonl", "--why-not", "fetch"},
      {"kartwit", "explain", "dump.jsonl", "--time", "0", "--json"},
      {"kartwit", "replay", "dump.jsonl", "--json"},
      {"kartwit", "export", "dump.jsonl"},
      {"kartwit", "replay", "dump.jsonl", "--behaviour", behaviour},
      {"kartwit", "inspect", "dump.jsonl", "-o", "-"}}},
    {"rows", "rows.csv", {"rows.csv"}, {{"kartwit", "score", behaviour, "--inputs", "rows.csv"}}},
    {"laps",
     "laps.csv",
     {"laps.csv"},
     {{"kartwit", "learn", circuit, "laps.csv", "-o", "-", "--vehicle-out", "/dev/null", "--ghost",
       "/dev/null"}}},
    {"supertuxkart",
     "supertuxkart.txt",
     {"quads.xml", "graph.xml", "scene.xml", "track.xml"},
     {{"kartwit", "check", "--load-only", "."}}},
    {"geojson",
     "geojson.json",
     {"road.geojson"},
     {{"kartwit", "learn", "road.geojson", gps_log, "-o", "-", "--vehicle-out", "/dev/null"}}},
    /* learn reads the file twice: as a track, and then as a log. */
    {"gpx",
     "gpx.gpx",
     {"road.gpx"},
     {{"kartwit", "learn", "road.gpx", "road.gpx", "--width", "8", "-o", "-", "--vehicle-out", "/dev/null"}}},
    {"table",
     "table.csv",
     {"road.csv"},
     {{"kartwit", "learn", "road.csv", "road.csv", "--width", "8", "-o", "-", "--vehicle-out", "/dev/null"}}},
    {0},
};

tool_reader *find_tool_reader(const char *name) {
    tool_reader *reader = TOOL_READERS;
    while (reader->name && strcmp(reader->name, name) != 0)
        reader++;
    return reader->name ? reader : NULL;
}

static bool write_files(const tool_reader *reader, const char *data, size_t length) {
    for (int i = 0; data; i++) {
        bool last = i + 1 == MOST_FILES || !reader->files[i + 1];
        const char *feed = last ? NULL : memchr(data, '\f', length);
        size_t part = feed ? (size_t)(feed - data) : length;
        FILE *file = fopen(reader->files[i], "wb");
        bool written = file && fwrite(data, 1, part, file) == part;
        if (!file || fclose(file) != 0 || !written)
            return false;
        data = feed ? feed + 1 : NULL;
        length -= part + (feed != NULL);
    }
    return true;
}

int run_tool_reader(tool_reader *reader, const void *data, size_t length) {
    int highest = write_files(reader, data, length) ? 0 : -1;
    for (int i = 0; highest >= 0 && i < MOST_COMMANDS && reader->commands[i][0]; i++) {
        int count = 0;
        while (reader->commands[i][count])
            count++;
        int code = cli_main(count, reader->commands[i]);
        highest = code > highest ? code : highest;
    }
    for (int i = 0; i < MOST_FILES && reader->files[i]; i++)
        (void)remove(reader->files[i]);
    return highest;
}
