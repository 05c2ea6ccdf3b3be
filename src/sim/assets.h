/* Tracks, behaviours, vehicles and lines, each loaded once and freed together. What it hands out never
 * changes, so threads may share that; the loading itself is for one thread. */
#ifndef KWIT_SIM_ASSETS_H
#define KWIT_SIM_ASSETS_H

#include "base/loader.h"
#include "sim/named_tracks.h"

#include <kartwit/director.h>
#include <kartwit/style.h>

enum {
    SIM_MOST_ASSETS = 1024
};

/* Returns NULL after reporting why not through the host. */
typedef kwit_track *sim_track_opener(const char *path, bool reverse, const kwit_host *host);

typedef struct sim_assets {
    kwit_host host;
    sim_track_opener *open_track; /* for more formats than the library reads; may be NULL */
    kwit_arena arena;
    struct sim_asset *newest;
    int32_t count;
    kwit_error error; /* of the latest failure, which the host has also heard */
} sim_assets;

sim_assets sim_assets_make(const kwit_host *host, sim_track_opener *open_track);
void sim_assets_free(sim_assets *assets);

/* Each returns NULL on failure. */
const kwit_track *sim_load_track(sim_assets *assets, const char *path, bool reverse);
const kwit_track *sim_load_named_track(sim_assets *assets, const char *name, bool reverse);
const kwit_track *sim_load_track_text(sim_assets *assets, const kwit_builtin *file, bool reverse);
const kwit_behaviour *sim_load_behaviour(sim_assets *assets, const char *path);
/* One that is built into the library, whatever files there are. */
const kwit_behaviour *sim_load_shipped(sim_assets *assets, const char *name);
/* A behaviour file given as text, which may extend the shipped ones. */
const kwit_behaviour *sim_load_behaviour_text(sim_assets *assets, const char *text);
/* From a path, or with `shipped` by the name of one that is built into the library. */
const kwit_director *sim_load_director(sim_assets *assets, const char *path, bool shipped);
/* The default kart for a NULL path. */
const kwit_vehicle *sim_load_vehicle(sim_assets *assets, const char *path);
const kwit_ghost *sim_load_ghost(sim_assets *assets, const char *path);
const kwit_style *sim_load_style(sim_assets *assets, const char *path);
/* Lines are told apart by the addresses of what they are made from. `style` may be NULL. */
const kwit_line *sim_make_line(sim_assets *assets, const kwit_track *track, const kwit_vehicle *vehicle,
                               const kwit_style *style);

#endif
