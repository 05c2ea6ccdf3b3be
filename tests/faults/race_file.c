/* Reads a race file among the few small files that it may name. */
#include "faults/readers.h"

#include "sim/race_file.h"

#include <string.h>

#define RACE_PATH "race.yaml"

static const struct {
    const char *path, *text;
} NEIGHBOURS[] = {
    {"t.csv", "0,0,6,6\n40,0,6,6\n40,30,6,6\n0,30,6,6\n"},
    {"b.yaml", "{kartwit: 1, params: {pace: 1}, inputs: {mood: {range: [0, 1]}}, "
               "actions: {go: {score: {input: mood}, do: {follow: {pace: $pace}}}}}"},
    {"v.yaml", "{kartwit: 1, top_speed: 20, acceleration: 6, braking: 9, grip: 9}"},
    {"s.yaml", "{kartwit: 1, overall: {cornering: 0.8}}"},
    {"d.yaml", "{kartwit: 1, dead_zone: 1}"},
    {"g.csv", "time,x,y\n0,0,0\n1,10,0\n2,20,0\n"},
};

/* Stands in for the test's host, so that its calls have both the race's bytes and the test's own data. */
typedef struct folder {
    const kwit_host *host;
    kwit_bytes race;
} folder;

static void *allocate(void *user, size_t bytes) {
    const kwit_host *host = ((const folder *)user)->host;
    return host->allocate(host->user, bytes);
}

static void release(void *user, void *block) {
    const kwit_host *host = ((const folder *)user)->host;
    host->release(host->user, block);
}

static void report(void *user, const kwit_error *diagnostic) {
    const kwit_host *host = ((const folder *)user)->host;
    host->report(host->user, diagnostic);
}

static bool read_file(void *user, const char *path, kwit_bytes *content) {
    for (size_t i = 0; i < KWIT_COUNT(NEIGHBOURS); i++) {
        if (strcmp(path, NEIGHBOURS[i].path) == 0) {
            *content = (kwit_bytes){NEIGHBOURS[i].text, strlen(NEIGHBOURS[i].text)};
            return true;
        }
    }
    *content = ((const folder *)user)->race;
    return strcmp(path, RACE_PATH) == 0;
}

bool read_race_file(const void *data, size_t length, const kwit_host *host, kwit_error *error) {
    folder files = {host, {data, length}};
    kwit_host within = kwit_host_default();
    within.user = &files;
    within.allocate = allocate;
    within.release = release;
    within.report = report;
    within.read_file = read_file;
    sim_assets assets = sim_assets_make(&within, NULL);
    sim_desc desc;
    bool taken = sim_load_race(&assets, RACE_PATH, NULL, &desc);
    if (!taken)
        *error = assets.error;
    sim_assets_free(&assets);
    return taken;
}
