/* From a source to a track: the order of the steps, and the spots, gates and hash. */
#include "track/build.h"

#include "base/random.h"

#include <stdlib.h>
#include <string.h>

#define MOST_STATIONS 100000.0 /* over all ribbons, leads aside; a longer track has them further apart */
#define MOST_WIDTHS 100000.0   /* in the length of all ribbons: about one station a width */
#define LEAST_WIDTH 1e-4f      /* m */
#define SPOT_RADIUS 0.1f       /* road widths, for a spot that gives none */
/* Road widths. Anything shorter probably has its points and its widths in different units. */
#define SHORTEST_LOOP 2.0
#define SHORTEST_STAGE 0.5

enum {
    /* Runs of stations that the searches for all spots may examine together. A spot near a road needs only a
     * few, but one in the middle of a ring would examine them all. */
    SPOTS_EFFORT = 64 * KWIT_MAX_SPOTS
};

/* Unlike fmin and fmax, these choose between 0 and -0 in the same way on every platform. */
static double smaller(double a, double b) {
    return a < b ? a : b;
}

static double larger(double a, double b) {
    return a > b ? a : b;
}

/* The middle of the main road's bounding box. */
static kwit_vec3 middle_of(const kwit_source_ribbon *ribbon) {
    kwit_vec3 low = ribbon->points[0].at;
    kwit_vec3 high = low;
    for (int32_t i = 1; i < ribbon->count; i++) {
        kwit_vec3 p = ribbon->points[i].at;
        low = (kwit_vec3){smaller(p.x, low.x), smaller(p.y, low.y), smaller(p.z, low.z)};
        high = (kwit_vec3){larger(p.x, high.x), larger(p.y, high.y), larger(p.z, high.z)};
    }
    return (kwit_vec3){0.5 * (low.x + high.x), 0.5 * (low.y + high.y), 0.5 * (low.z + high.z)};
}

static bool check_counts(kwit_loader *loader, const kwit_source *source) {
    int64_t points = 0;
    for (int32_t i = 0; i < source->ribbon_count; i++) {
        const kwit_source_ribbon *ribbon = &source->ribbons[i];
        int least = i == 0 && source->closed ? 3 : 2;
        points += ribbon->count;
        if (ribbon->count < least) {
            return kwit_fail(loader, KWIT_BAD_FILE, ribbon->at,
                             "'%s' has too few points; give it at least %d", ribbon->name, least);
        }
        if (points > KWIT_MAX_TRACK_POINTS) {
            return kwit_fail(loader, KWIT_OVER_LIMIT, ribbon->at,
                             "the track has over %d points; thin them out", KWIT_MAX_TRACK_POINTS);
        }
    }
    return true;
}

/* Takes the track's scale from its main road. */
static bool measure(kwit_builder *builder) {
    const kwit_source *source = builder->source;
    const kwit_source_ribbon *road = &source->ribbons[0];
    kwit_track *track = builder->track;
    track->space.origin = middle_of(road);
    track->width = kwit_source_median_width(road, source->closed);
    track->source_length = kwit_source_length(road, source->closed);
    double length = track->source_length;
    for (int32_t i = 1; i < source->ribbon_count; i++) {
        length += kwit_source_length(&source->ribbons[i], false);
    }
    builder->least_spacing = (float)(length / MOST_STATIONS);
    if (!(track->width >= LEAST_WIDTH)) {
        return kwit_fail(builder->loader, KWIT_BAD_FILE, road->at,
                         "the road has no width; give it one above 0");
    }
    if (track->source_length < (source->closed ? SHORTEST_LOOP : SHORTEST_STAGE) * track->width) {
        return kwit_fail(
            builder->loader, KWIT_BAD_FILE, road->at,
            "the road is %.3g m long and %.3g m wide; give its points and widths in the same unit "
            "(not in degrees of latitude and longitude)",
            track->source_length, (double)track->width);
    }
    return length <= MOST_WIDTHS * track->width ||
           kwit_fail(
               builder->loader, KWIT_OVER_LIMIT, road->at,
               "the roads are %.3g m long, over %.0f times their width of %.3g m; look for a stray point, "
               "and give points and widths in the same unit",
               length, MOST_WIDTHS, (double)track->width);
}

static bool build_main(kwit_builder *builder) {
    kwit_ribbon *road = &builder->ribbons[0];
    float spacing = kwit_maxf(builder->track->width / KWIT_STATIONS_PER_WIDTH, builder->least_spacing);
    if (!kwit_outline_make(builder, 0, spacing, &road->outline) ||
        !kwit_outline_sample(builder, 0, &road->outline, spacing, &builder->track->arena,
                             &builder->drafts[0])) {
        return false;
    }
    builder->routes[0] = builder->drafts[0];
    road->strip = road->route = builder->drafts[0].strip;
    road->route_join = road->route_merge = road->strip.length;
    road->fork = road->join = (kwit_junction){-1, 0};
    return true;
}

static bool build_ribbons(kwit_builder *builder) {
    kwit_track *track = builder->track;
    size_t count = (size_t)builder->source->ribbon_count;
    track->ribbons = builder->ribbons = kwit_build_keep(builder, count, sizeof(kwit_ribbon));
    builder->drafts = kwit_build_scratch(builder, 2 * count, sizeof(kwit_draft));
    if (!builder->ribbons || !builder->drafts) {
        return false;
    }
    builder->routes = builder->drafts + count;
    for (int32_t i = 0; i < builder->source->ribbon_count; i++) {
        const kwit_source_ribbon *source = &track->source->ribbons[i];
        builder->ribbons[i].name = source->name;
        builder->ribbons[i].barred =
            i > 0 && (source->access == KWIT_ACCESS_BARRED || source->access == KWIT_ACCESS_REVERSE);
        bool built = i == 0 ? build_main(builder) : kwit_build_branch(builder, i);
        if (!built || !kwit_build_bounds(builder, i)) {
            return false;
        }
        track->ribbon_count = i + 1;
    }
    return kwit_build_roadside(builder);
}

static kwit_spot place_spot(const kwit_builder *builder, const kwit_source_spot *source) {
    const kwit_track *track = builder->track;
    kwit_spot spot = {.tag = source->tag,
                      .radius = source->radius > 0 ? source->radius : SPOT_RADIUS * track->width};
    if (source->ribbon < 0) {
        spot.position = kwit_build_point(builder, source->at);
        kwit_road_search search = kwit_search_make(spot.position, INFINITY);
        search.effort = SPOTS_EFFORT / track->source->spot_count;
        spot.place = kwit_search_track(track, search);
        if (source->drop) {
            spot.place.height = 0;
            spot.position = kwit_track_point(track, spot.place);
        }
    } else {
        const kwit_draft *draft = &builder->drafts[source->ribbon];
        float distance = kwit_strip_wrap(&draft->strip, kwit_draft_distance(draft, source->point));
        spot.place = (kwit_place){source->ribbon, distance, source->offset, 0};
        spot.position = kwit_strip_point(&draft->strip, distance, source->offset);
    }
    spot.progress = kwit_track_progress(track, spot.place);
    spot.draws = strcmp(spot.tag, KWIT_FIXED_TRAP_TAG) != 0 && strcmp(spot.tag, KWIT_MUST_PASS_TAG) != 0;
    return spot;
}

typedef struct spot_order {
    float progress;
    int32_t index;
} spot_order;

static int compare_spots(const void *first, const void *second) {
    const spot_order *a = first;
    const spot_order *b = second;
    if (a->progress != b->progress) {
        return (a->progress > b->progress) - (a->progress < b->progress);
    }
    return a->index - b->index;
}

static bool build_spots(kwit_builder *builder) {
    kwit_track *track = builder->track;
    size_t count = (size_t)track->source->spot_count;
    kwit_spot *spots = kwit_build_keep(builder, count, sizeof *spots);
    kwit_spot *unsorted = kwit_build_scratch(builder, count, sizeof *unsorted);
    spot_order *order = kwit_build_scratch(builder, count, sizeof *order);
    int32_t *given_spots = kwit_build_keep(builder, count, sizeof *given_spots);
    if (!spots || !unsorted || !order || !given_spots) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        unsorted[i] = place_spot(builder, &track->source->spots[i]);
        order[i] = (spot_order){unsorted[i].progress, (int32_t)i};
    }
    qsort(order, count, sizeof *order, compare_spots);
    for (size_t i = 0; i < count; i++) {
        spots[i] = unsorted[order[i].index];
        given_spots[order[i].index] = (int32_t)i;
    }
    track->given_spots = given_spots;
    track->spots = spots;
    track->spot_count = (int32_t)count;
    return true;
}

static bool build_gates(kwit_builder *builder) {
    kwit_track *track = builder->track;
    kwit_gate *gates = kwit_build_keep(builder, (size_t)track->source->gate_count, sizeof *gates);
    for (int32_t i = 0; gates && i < track->source->gate_count; i++) {
        const kwit_source_gate *gate = &track->source->gates[i];
        const kwit_draft *draft = &builder->drafts[gate->stretch.ribbon];
        gates[i] = (kwit_gate){.name = gate->name,
                               .ribbon = gate->stretch.ribbon,
                               .from = kwit_draft_distance(draft, gate->stretch.from),
                               .to = kwit_draft_distance(draft, gate->stretch.to),
                               .kind = gate->kind,
                               .open = gate->open,
                               .shut = gate->shut,
                               .phase = gate->phase};
    }
    track->gates = gates;
    track->gate_count = track->source->gate_count;
    return gates != NULL;
}

static uint64_t hash_floats(uint64_t hash, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &values[i], sizeof bits);
        hash = kwit_hash_join(hash, bits);
    }
    return hash;
}

static uint64_t hash_ribbon(uint64_t hash, const kwit_ribbon *ribbon) {
    hash = kwit_hash_join(hash, 2 * (uint64_t)ribbon->barred + ribbon->strip.closed);
    for (int32_t i = 0; i <= ribbon->strip.count; i++) {
        const kwit_station *s = &ribbon->strip.stations[i];
        const float values[] = {s->centre.x,    s->centre.y, s->centre.z,   s->up.x,       s->up.y, s->up.z,
                                s->width[0],    s->width[1], s->run_off[0], s->run_off[1], s->grip, s->speed,
                                s->least_speed, s->edge[0],  s->edge[1],    s->flags};
        hash = hash_floats(hash, values, KWIT_COUNT(values));
    }
    return hash;
}

static uint64_t hash_track(const kwit_track *track) {
    const float ground[] = {track->off_road_grip, track->off_road_speed};
    uint64_t hash = hash_floats(0, ground, KWIT_COUNT(ground));
    for (int32_t i = 0; i < track->ribbon_count; i++) {
        hash = hash_ribbon(hash, &track->ribbons[i]);
    }
    for (int32_t i = 0; i < track->spot_count; i++) {
        const kwit_spot *spot = &track->spots[i];
        const float values[] = {spot->position.x, spot->position.y, spot->position.z, spot->radius};
        hash = kwit_hash_join(hash_floats(hash, values, KWIT_COUNT(values)), kwit_hash_text(spot->tag));
    }
    for (int32_t i = 0; i < track->gate_count; i++) {
        const kwit_gate *gate = &track->gates[i];
        const float values[] = {(float)gate->ribbon, (float)gate->kind, gate->from, gate->to,
                                gate->open,          gate->shut,        gate->phase};
        hash = hash_floats(hash, values, KWIT_COUNT(values));
    }
    return hash;
}

static bool build(kwit_builder *builder) {
    kwit_track *track = builder->track;
    KWIT_ASSERT(builder->source->ribbon_count >= 1 && builder->source->ribbon_count <= KWIT_MAX_RIBBONS);
    if (!check_counts(builder->loader, builder->source) || !measure(builder)) {
        return false;
    }
    track->source = kwit_source_copy(builder->loader, &track->arena, builder->source);
    if (!track->source) {
        return false;
    }
    track->name = track->source->name;
    track->reversed = track->source->reversed;
    track->off_road_grip = track->source->off_road_grip;
    track->off_road_speed = track->source->off_road_speed;
    if (!build_ribbons(builder) || !build_spots(builder) || !build_gates(builder)) {
        return false;
    }
    kwit_build_checkpoints(builder);
    track->hash = hash_track(track);
    track->identity = kwit_source_hash(track->source, track->space.origin);
    return true;
}

bool kwit_check_host_space(kwit_loader *loader) {
    return loader->host.axes != KWIT_AXES_INVALID ||
           kwit_fail(
               loader, KWIT_BAD_ARGUMENT, KWIT_NOWHERE,
               "the host's axes or unit make no sense; give a kwit_axes, and a metres_per_unit above 0, or 0 "
               "for the usual one");
}

kwit_track *kwit_track_build(kwit_loader *loader, const kwit_source *source) {
    if (!kwit_check_host_space(loader)) {
        return NULL;
    }
    kwit_arena arena = kwit_arena_make(&loader->host);
    kwit_track *track = kwit_loader_take(loader, &arena, 1, sizeof *track);
    if (!track) {
        return NULL;
    }
    track->arena = arena;
    track->space = kwit_space_of(&loader->host);
    /* A reversed track's mending was reported when it was first built, with the right point numbers. */
    kwit_builder builder = {.loader = loader, .source = source, .track = track, .quiet = source->reversed};
    if (!build(&builder)) {
        kwit_track_destroy(track);
        return NULL;
    }
    return track;
}

void kwit_track_destroy(kwit_track *track) {
    if (track) {
        kwit_arena_free(&track->arena);
    }
}
