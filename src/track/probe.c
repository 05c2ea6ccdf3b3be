/* A track from rough paths and a probe of the game's world. */
#include "track/probe.h"

#include <string.h>

#define HEADROOM 1.5f /* m */
#define GRAVITY 9.81f /* m/s^2 */
#define LEAST_HEADROOM 1e-3f
#define MOST_HEADROOM 1e3f

static const kwit_probe_desc default_probe = {.size = sizeof default_probe};

void kwit_probe_desc_init(kwit_probe_desc *desc, uint32_t size) {
    kwit_sized_init(desc, size, &default_probe, sizeof default_probe);
}

/* NULL, or what is wrong with it. */
static const char *read_probe(kwit_prober *prober, const kwit_probe_desc *callers) {
    prober->desc = default_probe;
    if (!kwit_sized_read(&prober->desc, sizeof prober->desc, callers)) {
        return "the probe's description is NULL or has no size; start from kwit_probe_desc_default()";
    }
    float metres = (float)prober->space.metres_per_unit;
    prober->headroom = prober->desc.headroom == 0 ? HEADROOM : metres * prober->desc.headroom;
    prober->gravity = prober->desc.gravity == 0 ? GRAVITY : metres * prober->desc.gravity;
    if (!prober->desc.probe) {
        return "there is no probe; set `probe` to a ray cast or a tile lookup";
    }
    if (!(prober->headroom >= LEAST_HEADROOM && prober->headroom <= MOST_HEADROOM)) {
        return "the probe's headroom is not from 1 mm to 1 km; give about a vehicle's height, or 0";
    }
    if (!(prober->gravity > 0 && isfinite(prober->gravity))) {
        return "the probe's gravity is negative or not finite; give its strength, or 0";
    }
    return NULL;
}

static float mean_or(kwit_mean mean, float otherwise) {
    return mean.count > 0 ? (float)kwit_source_round(mean.sum / mean.count) : otherwise;
}

/* The game's sections come last, so that they win. Its spots come first, so that they keep their numbers. */
static void add_findings(kwit_prober *prober) {
    kwit_source *source = prober->source;
    memcpy(prober->sections + prober->section_count, source->sections,
           (size_t)source->section_count * sizeof *source->sections);
    source->sections = prober->sections;
    source->section_count += prober->section_count;
    memmove(prober->spots + source->spot_count, prober->spots,
            (size_t)prober->spot_count * sizeof *source->spots);
    source->spots = memcpy(prober->spots, source->spots, (size_t)source->spot_count * sizeof *source->spots);
    source->spot_count += prober->spot_count;
    source->off_road_grip = mean_or(prober->run_off_grip, source->off_road_grip);
    source->off_road_speed = mean_or(prober->run_off_speed, source->off_road_speed);
}

static kwit_track *create(kwit_loader *loader, const kwit_track_desc *desc, const kwit_probe_desc *probe) {
    kwit_source source;
    kwit_prober prober = {.loader = loader, .space = kwit_space_of(&loader->host), .source = &source};
    if (!kwit_check_host_space(loader)) {
        return NULL;
    }
    const char *fault = read_probe(&prober, probe);
    if (fault) {
        kwit_fail(loader, KWIT_BAD_ARGUMENT, KWIT_NOWHERE, "%s", fault);
        return NULL;
    }
    prober.sections = kwit_loader_take(loader, &loader->scratch, KWIT_MAX_SECTIONS, sizeof *prober.sections);
    prober.spots = kwit_loader_take(loader, &loader->scratch, KWIT_MAX_SPOTS, sizeof *prober.spots);
    if (!prober.sections || !prober.spots || !kwit_source_convert(loader, desc, false, &source)) {
        return NULL;
    }
    prober.space.origin = source.ribbons[0].points[0].at;
    for (int32_t i = 0; i < source.ribbon_count; i++) {
        if (!kwit_probe_road(&prober, i)) {
            return NULL;
        }
    }
    add_findings(&prober);
    return kwit_track_build(loader, &source);
}

kwit_track *kwit_track_create_probed(const kwit_track_desc *desc, const kwit_probe_desc *probe,
                                     const kwit_host *host, kwit_error *error) {
    kwit_loader loader = kwit_loader_begin(host, error);
    kwit_track *track = create(&loader, desc, probe);
    kwit_loader_end(&loader);
    return track;
}
