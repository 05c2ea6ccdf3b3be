/* Copying, reversing, renumbering and hashing a track's source. */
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
        for (int32_t k = 0; ok && k < ribbon->count; k++) {
            ok = !ribbon->points[k].name || keep_text(loader, arena, &ribbon->points[k].name);
        }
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

bool kwit_new_points_reserve(kwit_loader *loader, kwit_new_points *fresh, int32_t most) {
    *fresh = (kwit_new_points){
        .points = kwit_loader_take(loader, &loader->scratch, (size_t)most + 1, sizeof *fresh->points),
        .marks = kwit_loader_take(loader, &loader->scratch, (size_t)most + 1, sizeof *fresh->marks)};
    return fresh->points && fresh->marks;
}

double kwit_source_round(double value) {
    const double steps = 1e4; /* in a metre */
    return floor(value * steps + 0.5) / steps;
}

kwit_source_point kwit_source_rung(kwit_vec3 origin, kwit_v3 middle, kwit_v3 across) {
    const float least_half = 1e-4f; /* m; edges may touch, but a road must have some width */
    float half = kwit_maxf((float)kwit_source_round(0.5f * v3_length(across)), least_half);
    kwit_v3 unit = v3_unit(across, v3(0, 0, 0));
    return (kwit_source_point){
        .at = {kwit_source_round(origin.x + middle.x), kwit_source_round(origin.y + middle.y),
               kwit_source_round(origin.z + middle.z)},
        .width = {half, half},
        .across = v3((float)kwit_source_round(unit.x), (float)kwit_source_round(unit.y),
                     (float)kwit_source_round(unit.z))};
}

/* `end` is the last mark's index. */
static double renumber(const kwit_new_points *fresh, int32_t end, double point) {
    if (point <= fresh->marks[0]) {
        return 0;
    }
    if (point >= fresh->marks[end]) {
        return end;
    }
    int32_t low = 0;
    int32_t high = end;
    while (high - low > 1) {
        int32_t middle = low + (high - low) / 2;
        if (fresh->marks[middle] <= point) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return kwit_source_round(low + (double)kwit_rampf((float)point, fresh->marks[low], fresh->marks[high]));
}

static void renumber_stretch(const kwit_new_points *fresh, int32_t ribbon, int32_t end,
                             kwit_stretch *stretch) {
    if (stretch->ribbon == ribbon) {
        *stretch =
            (kwit_stretch){ribbon, renumber(fresh, end, stretch->from), renumber(fresh, end, stretch->to)};
    }
}

void kwit_source_replace_points(kwit_source *source, int32_t ribbon, const kwit_new_points *fresh) {
    source->ribbons[ribbon].points = fresh->points;
    source->ribbons[ribbon].count = fresh->count;
    source->ribbons[ribbon].smooth = false;
    int32_t end = (int32_t)kwit_source_end(source, ribbon);
    for (int32_t i = 0; i < source->section_count; i++) {
        renumber_stretch(fresh, ribbon, end, &source->sections[i].stretch);
    }
    for (int32_t i = 0; i < source->gate_count; i++) {
        renumber_stretch(fresh, ribbon, end, &source->gates[i].stretch);
    }
    for (int32_t i = 0; i < source->spot_count; i++) {
        if (source->spots[i].ribbon == ribbon) {
            source->spots[i].point = renumber(fresh, end, source->spots[i].point);
        }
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
    uint64_t hash = JOIN(0, origin.x, origin.y, origin.z, source->closed || source->opened,
                         source->off_road_grip, source->off_road_speed);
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
