/* Copying, reversing and hashing a track's source. */
#include "track/source.h"

#include "base/number.h"
#include "base/random.h"

#include <string.h>

const char *const kwit_edge_names[] = {"wall", "open", "drop", NULL};
const char *const kwit_access_names[] = {"both", "forward", "reverse", "barred", NULL};
const char *const kwit_gate_kind_names[] = {"barrier", "platform", NULL};

kwit_source kwit_source_make(const char *name) {
    return (kwit_source){.name = name,
                         .closed = true,
                         .off_road_grip = KWIT_OFF_ROAD_GRIP,
                         .off_road_speed = KWIT_OFF_ROAD_SPEED};
}

kwit_source_section kwit_source_section_make(kwit_stretch stretch) {
    return (kwit_source_section){.stretch = stretch,
                                 .grip = -1,
                                 .speed = -1,
                                 .jump_speed = -1,
                                 .run_off = {-1, -1},
                                 .edge = {-1, -1},
                                 .holds = -1};
}

double kwit_source_end(const kwit_source *source, int32_t ribbon) {
    return source->ribbons[ribbon].count - (ribbon == 0 && source->closed ? 0 : 1);
}

const char *kwit_branch_name(kwit_loader *loader, int32_t ribbon) {
    static const char stem[] = "branch ";
    char *name = kwit_loader_take(loader, &loader->scratch, sizeof stem + KWIT_NUMBER_TEXT, 1);
    if (name) {
        memcpy(name, stem, sizeof stem);
        kwit_print_fixed(name + sizeof stem - 1, ribbon, 0);
    }
    return name;
}

static void *duplicate(kwit_loader *loader, kwit_arena *arena, const void *items, size_t count, size_t size) {
    void *copy = kwit_loader_take(loader, arena, count, size);
    if (copy && count > 0) {
        memcpy(copy, items, count * size);
    }
    return copy;
}

static bool keep_text(kwit_loader *loader, kwit_arena *arena, const char **text) {
    const char *original = *text ? *text : "";
    *text = duplicate(loader, arena, original, strlen(original) + 1, 1);
    return *text != NULL;
}

kwit_source *kwit_source_copy(kwit_loader *loader, kwit_arena *arena, const kwit_source *source) {
    kwit_source *copy = duplicate(loader, arena, source, 1, sizeof *source);
    if (!copy) {
        return NULL;
    }
    copy->ribbons = duplicate(loader, arena, source->ribbons, source->ribbon_count, sizeof *copy->ribbons);
    copy->sections =
        duplicate(loader, arena, source->sections, source->section_count, sizeof *copy->sections);
    copy->spots = duplicate(loader, arena, source->spots, source->spot_count, sizeof *copy->spots);
    copy->gates = duplicate(loader, arena, source->gates, source->gate_count, sizeof *copy->gates);
    bool ok = copy->ribbons && copy->sections && copy->spots && copy->gates;
    for (int32_t i = 0; ok && i < copy->ribbon_count; i++) {
        kwit_source_ribbon *ribbon = &copy->ribbons[i];
        ribbon->at = KWIT_NOWHERE;
        ribbon->points = duplicate(loader, arena, ribbon->points, ribbon->count, sizeof *ribbon->points);
        ok = ribbon->points && keep_text(loader, arena, &ribbon->name);
    }
    for (int32_t i = 0; ok && i < copy->spot_count; i++) {
        ok = keep_text(loader, arena, &copy->spots[i].tag);
    }
    for (int32_t i = 0; ok && i < copy->gate_count; i++) {
        ok = keep_text(loader, arena, &copy->gates[i].name);
    }
    return ok && keep_text(loader, arena, &copy->name) ? copy : NULL;
}

static void swap_floats(float *pair) {
    float first = pair[0];
    pair[0] = pair[1];
    pair[1] = first;
}

static void swap_integers(int32_t *pair) {
    int32_t first = pair[0];
    pair[0] = pair[1];
    pair[1] = first;
}

/* A loop keeps its first point, so that the start line stays where it is. */
static void reverse_ribbon(kwit_source_ribbon *ribbon, bool closed) {
    for (int32_t i = closed ? 1 : 0, j = ribbon->count - 1; i < j; i++, j--) {
        kwit_source_point point = ribbon->points[i];
        ribbon->points[i] = ribbon->points[j];
        ribbon->points[j] = point;
    }
    for (int32_t i = 0; i < ribbon->count; i++) {
        kwit_source_point *point = &ribbon->points[i];
        swap_floats(point->width);
        point->bank = 0.0f - point->bank;
        point->across = v3_sub(v3(0, 0, 0), point->across);
    }
    swap_integers(ribbon->parents);
    if (ribbon->access == KWIT_ACCESS_FORWARD || ribbon->access == KWIT_ACCESS_REVERSE) {
        ribbon->access = ribbon->access == KWIT_ACCESS_FORWARD ? KWIT_ACCESS_REVERSE : KWIT_ACCESS_FORWARD;
    }
}

static kwit_stretch reverse_stretch(const kwit_source *source, kwit_stretch stretch) {
    double end = kwit_source_end(source, stretch.ribbon);
    return (kwit_stretch){stretch.ribbon, end - stretch.to, end - stretch.from};
}

void kwit_source_reverse(kwit_source *source) {
    source->reversed = !source->reversed;
    for (int32_t i = 0; i < source->ribbon_count; i++) {
        reverse_ribbon(&source->ribbons[i], i == 0 && source->closed);
    }
    for (int32_t i = 0; i < source->section_count; i++) {
        kwit_source_section *section = &source->sections[i];
        section->stretch = reverse_stretch(source, section->stretch);
        swap_floats(section->run_off);
        swap_integers(section->edge);
    }
    for (int32_t i = 0; i < source->spot_count; i++) {
        kwit_source_spot *spot = &source->spots[i];
        if (spot->ribbon >= 0) {
            spot->point = kwit_source_end(source, spot->ribbon) - spot->point;
            spot->offset = 0.0f - spot->offset;
        }
    }
    for (int32_t i = 0; i < source->gate_count; i++) {
        source->gates[i].stretch = reverse_stretch(source, source->gates[i].stretch);
    }
}

#define JOIN(hash, ...)                                                                                      \
    join_numbers(hash, (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

static uint64_t join_numbers(uint64_t hash, const double *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        double value = values[i] + 0.0; /* never -0 */
        uint64_t bits = 0;
        memcpy(&bits, &value, sizeof bits);
        hash = kwit_hash_join(hash, bits);
    }
    return hash;
}

uint64_t kwit_source_hash(const kwit_source *source, kwit_vec3 origin) {
    uint64_t hash =
        JOIN(0, origin.x, origin.y, origin.z, source->closed, source->off_road_grip, source->off_road_speed);
    for (int32_t i = 0; i < source->ribbon_count; i++) {
        const kwit_source_ribbon *r = &source->ribbons[i];
        hash = JOIN(hash, r->count, r->parents[0], r->parents[1], r->access, r->smooth);
        for (const kwit_source_point *p = r->points; p < r->points + r->count; p++) {
            hash = JOIN(hash, p->at.x, p->at.y, p->at.z, p->width[0], p->width[1], p->bank, p->up.x, p->up.y,
                        p->up.z, p->across.x, p->across.y, p->across.z);
        }
    }
    for (int32_t i = 0; i < source->section_count; i++) {
        const kwit_source_section *s = &source->sections[i];
        hash = JOIN(hash, s->stretch.ribbon, s->stretch.from, s->stretch.to, s->grip, s->speed, s->jump_speed,
                    s->run_off[0], s->run_off[1], s->edge[0], s->edge[1], s->holds);
    }
    for (int32_t i = 0; i < source->spot_count; i++) {
        const kwit_source_spot *s = &source->spots[i];
        hash = JOIN(kwit_hash_join(hash, kwit_hash_text(s->tag)), s->at.x, s->at.y, s->at.z, s->ribbon,
                    s->point, s->offset, s->radius, s->drop);
    }
    for (int32_t i = 0; i < source->gate_count; i++) {
        const kwit_source_gate *g = &source->gates[i];
        hash = JOIN(hash, g->stretch.ribbon, g->stretch.from, g->stretch.to, g->kind, g->open, g->shut,
                    g->phase);
    }
    return kwit_mix(hash);
}
