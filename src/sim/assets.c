/* The files that races are made of, each loaded once and freed together. */
#include "sim/assets.h"

#include "base/space.h"
#include "sim/sim.h"

#include <string.h>

#define TEXT_NAME "(text)"

typedef enum asset_kind {
    TRACK,
    REVERSED_TRACK,
    BEHAVIOUR,
    SHIPPED_BEHAVIOUR,
    TEXT_BEHAVIOUR,
    VEHICLE,
    STYLE,
    GHOST,
    DIRECTOR,
    SHIPPED_DIRECTOR,
    LINE,
} asset_kind;

typedef struct sim_asset {
    asset_kind kind;
    const char *name;       /* a path, or a behaviour's text */
    const void *made_of[3]; /* a line's track, vehicle and style; a built-in track's file */
    void *object;
    struct sim_asset *older;
} sim_asset;

/* The host of a behaviour that comes from no file. */
typedef struct fileless {
    const kwit_host *host;
    const char *text;
} fileless;

sim_assets sim_assets_make(const kwit_host *host, sim_track_opener *open_track) {
    return (sim_assets){
        .host = kwit_host_resolve(host), .open_track = open_track, .arena = kwit_arena_make(host)};
}

void sim_assets_free(sim_assets *assets) {
    for (const sim_asset *asset = assets->newest; asset; asset = asset->older) {
        if (asset->kind == LINE) {
            kwit_line_destroy(asset->object);
        } else if (asset->kind == TRACK || asset->kind == REVERSED_TRACK) {
            kwit_track_destroy(asset->object);
        } else if (asset->kind == DIRECTOR || asset->kind == SHIPPED_DIRECTOR) {
            kwit_director_destroy(asset->object);
        } else if (asset->kind == GHOST) {
            kwit_ghost_destroy(asset->object);
        } else if (asset->kind == STYLE) {
            kwit_style_destroy(asset->object);
        } else if (asset->kind != VEHICLE) {
            kwit_behaviour_destroy(asset->object);
        }
    }
    kwit_arena_free(&assets->arena);
    *assets = sim_assets_make(&assets->host, assets->open_track);
}

static void *refuse(sim_assets *assets, kwit_status status, const char *message) {
    kwit_error_set(&assets->error, status, "%s", message);
    if (assets->host.report) {
        assets->host.report(assets->host.user, &assets->error);
    }
    return NULL;
}

static bool read_text(void *user, const char *path, kwit_bytes *content) {
    const char *text = ((const fileless *)user)->text;
    if (!text || strcmp(path, TEXT_NAME) != 0) {
        return false;
    }
    *content = (kwit_bytes){text, strlen(text)};
    return true;
}

static void pass_on(void *user, const kwit_error *diagnostic) {
    const kwit_host *host = ((const fileless *)user)->host;
    if (host->report) {
        host->report(host->user, diagnostic);
    }
}

static kwit_host fileless_host(fileless *source) {
    kwit_host host = kwit_host_default();
    host.user = source;
    host.read_file = read_text;
    host.report = pass_on;
    return host;
}

static kwit_behaviour *load_without_files(sim_assets *assets, const char *name, const char *text) {
    fileless source = {&assets->host, text};
    kwit_host host = fileless_host(&source);
    return kwit_racing_load(name, &host, &assets->error);
}

static kwit_director *load_director(sim_assets *assets, const char *name, bool shipped) {
    fileless source = {&assets->host, NULL};
    kwit_host host = shipped ? fileless_host(&source) : assets->host;
    return kwit_director_load(name, &host, &assets->error);
}

/* Stands in `made_of` for a track whose name is not a path. */
static const char NAMED = 0;

static kwit_track *read_track(sim_assets *assets, const char *path, const void *source) {
    if (source == &NAMED) {
        return sim_create_named_track(path, &assets->host, &assets->error);
    }
    const kwit_builtin *file = source;
    return file ? kwit_track_parse(file->name, file->text, file->length, &assets->host, &assets->error)
                : kwit_track_load(path, &assets->host, &assets->error);
}

static kwit_track *load_track(sim_assets *assets, const char *path, const void *source, bool reverse) {
    if (assets->open_track && !source) {
        kwit_error_set(&assets->error, KWIT_BAD_FILE, "cannot load the track '%s'", path);
        return assets->open_track(path, reverse, &assets->host);
    }
    kwit_track *track = read_track(assets, path, source);
    if (!track || !reverse) {
        return track;
    }
    kwit_track *reversed = kwit_track_create_reversed(track, &assets->error);
    kwit_track_destroy(track);
    return reversed;
}

static kwit_vehicle *load_vehicle(sim_assets *assets, const char *path) {
    kwit_vehicle *vehicle = kwit_arena_take(&assets->arena, 1, sizeof *vehicle);
    if (!vehicle) {
        return refuse(assets, KWIT_OUT_OF_MEMORY, "out of memory");
    }
    *vehicle = kwit_vehicle_default();
    if (!path) {
        *vehicle = sim_vehicle_scaled(vehicle, (float)kwit_space_of(&assets->host).units_per_metre);
        return vehicle;
    }
    return kwit_vehicle_load(vehicle, path, &assets->host, &assets->error) == KWIT_OK ? vehicle : NULL;
}

static void *load(sim_assets *assets, const sim_asset *asset) {
    kwit_line_desc line = kwit_line_desc_default();
    switch (asset->kind) {
    case TRACK:
    case REVERSED_TRACK:
        return load_track(assets, asset->name, asset->made_of[0], asset->kind == REVERSED_TRACK);
    case BEHAVIOUR:
        return kwit_racing_load(asset->name, &assets->host, &assets->error);
    case SHIPPED_BEHAVIOUR:
        return load_without_files(assets, asset->name, NULL);
    case TEXT_BEHAVIOUR:
        return load_without_files(assets, TEXT_NAME, asset->name);
    case VEHICLE:
        return load_vehicle(assets, asset->name);
    case DIRECTOR:
    case SHIPPED_DIRECTOR:
        return load_director(assets, asset->name, asset->kind == SHIPPED_DIRECTOR);
    case GHOST:
        return kwit_ghost_load(asset->name, &assets->host, &assets->error);
    case STYLE:
        return kwit_style_load(asset->name, &assets->host, &assets->error);
    default:
        line.vehicle = asset->made_of[1];
        line.style = asset->made_of[2];
        return kwit_line_create(asset->made_of[0], &line, &assets->host, &assets->error);
    }
}

static bool is_same(const sim_asset *a, const sim_asset *b) {
    if (a->kind != b->kind || memcmp(a->made_of, b->made_of, sizeof a->made_of) != 0) {
        return false;
    }
    return a->name == b->name || (a->name && b->name && strcmp(a->name, b->name) == 0);
}

static void *find_or_load(sim_assets *assets, sim_asset wanted) {
    for (const sim_asset *asset = assets->newest; asset; asset = asset->older) {
        if (is_same(asset, &wanted)) {
            return asset->object;
        }
    }
    if (assets->count == SIM_MOST_ASSETS) {
        return refuse(assets, KWIT_OVER_LIMIT,
                      "more than 1024 different files and lines; let racers share them");
    }
    sim_asset *asset = kwit_arena_take(&assets->arena, 1, sizeof *asset);
    const char *name = wanted.name ? kwit_arena_text(&assets->arena, wanted.name, strlen(wanted.name)) : NULL;
    if (!asset || (wanted.name && !name)) {
        return refuse(assets, KWIT_OUT_OF_MEMORY, "out of memory");
    }
    *asset = wanted;
    asset->name = name;
    asset->older = assets->newest;
    asset->object = load(assets, asset);
    if (asset->object) {
        assets->newest = asset;
        assets->count++;
    }
    return asset->object;
}

const kwit_track *sim_load_track(sim_assets *assets, const char *path, bool reverse) {
    return find_or_load(assets, (sim_asset){.kind = reverse ? REVERSED_TRACK : TRACK, .name = path});
}

const kwit_track *sim_load_named_track(sim_assets *assets, const char *name, bool reverse) {
    return find_or_load(
        assets, (sim_asset){.kind = reverse ? REVERSED_TRACK : TRACK, .name = name, .made_of = {&NAMED}});
}

const kwit_track *sim_load_track_text(sim_assets *assets, const kwit_builtin *file, bool reverse) {
    return find_or_load(assets, (sim_asset){.kind = reverse ? REVERSED_TRACK : TRACK, .made_of = {file}});
}

const kwit_behaviour *sim_load_behaviour(sim_assets *assets, const char *path) {
    return find_or_load(assets, (sim_asset){.kind = BEHAVIOUR, .name = path});
}

const kwit_behaviour *sim_load_shipped(sim_assets *assets, const char *name) {
    return find_or_load(assets, (sim_asset){.kind = SHIPPED_BEHAVIOUR, .name = name});
}

const kwit_behaviour *sim_load_behaviour_text(sim_assets *assets, const char *text) {
    return find_or_load(assets, (sim_asset){.kind = TEXT_BEHAVIOUR, .name = text});
}

const kwit_director *sim_load_director(sim_assets *assets, const char *path, bool shipped) {
    return find_or_load(assets, (sim_asset){.kind = shipped ? SHIPPED_DIRECTOR : DIRECTOR, .name = path});
}

const kwit_vehicle *sim_load_vehicle(sim_assets *assets, const char *path) {
    return find_or_load(assets, (sim_asset){.kind = VEHICLE, .name = path});
}

const kwit_ghost *sim_load_ghost(sim_assets *assets, const char *path) {
    return find_or_load(assets, (sim_asset){.kind = GHOST, .name = path});
}

const kwit_style *sim_load_style(sim_assets *assets, const char *path) {
    return find_or_load(assets, (sim_asset){.kind = STYLE, .name = path});
}

const kwit_line *sim_make_line(sim_assets *assets, const kwit_track *track, const kwit_vehicle *vehicle,
                               const kwit_style *style) {
    return find_or_load(assets, (sim_asset){.kind = LINE, .made_of = {track, vehicle, style}});
}
