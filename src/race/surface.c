#include "race/surface.h"

#include "line/resurface.h"
#include "race/calibration_pool.h"

#include <string.h>

#define LEAST_GRIP 0.01f /* factor; on less, no speed is low enough */
#define MOST_GRIP 10.0f

typedef struct line_copy {
    const kwit_line *original;
    kwit_line *line;
    int32_t users;
    struct line_copy *next;
} line_copy;

typedef struct kwit_surface {
    kwit_arena arena;
    kwit_track track; /* with ribbons and stations of its own; it borrows the rest */
    line_copy *lines;
    kwit_grip_patches applied;
} kwit_surface;

/* ---- The copies ---- */

static bool copy_track(kwit_surface *surface, const kwit_track *original) {
    kwit_ribbon *ribbons = kwit_arena_take(&surface->arena, (size_t)original->ribbon_count, sizeof *ribbons);
    for (int32_t i = 0; ribbons && i < original->ribbon_count; i++) {
        const kwit_ribbon *given = &original->ribbons[i];
        size_t count = (size_t)given->route.count + 1;
        kwit_station *stations = kwit_arena_take(&surface->arena, count, sizeof *stations);
        if (!stations) {
            return false;
        }
        memcpy(stations, given->route.stations, count * sizeof *stations);
        ribbons[i] = *given;
        ribbons[i].route.stations = stations;
        ribbons[i].strip.stations = stations + (given->strip.stations - given->route.stations);
    }
    surface->track = *original;
    surface->track.ribbons = ribbons;
    return ribbons != NULL;
}

const kwit_line *kwit_surface_take_line(kwit_race *race, const kwit_line *given) {
    kwit_surface *surface = race->surface;
    if (!surface) {
        return given;
    }
    line_copy *copy = surface->lines;
    while (copy && copy->original != given) {
        copy = copy->next;
    }
    if (!copy) {
        kwit_line *line = kwit_line_copy(given, &surface->track, &race->arena.host);
        copy = line ? kwit_arena_take(&line->arena, 1, sizeof *copy) : NULL;
        if (!copy) {
            kwit_line_destroy(line);
            return NULL;
        }
        *copy = (line_copy){.original = given, .line = line, .next = surface->lines};
        surface->lines = copy;
    }
    copy->users++;
    return copy->line;
}

void kwit_surface_release_line(kwit_race *race, const kwit_line *line) {
    if (!race->surface) {
        return;
    }
    for (line_copy **link = &race->surface->lines; *link; link = &(*link)->next) {
        line_copy *copy = *link;
        if (copy->line == line && --copy->users == 0) {
            *link = copy->next;
            kwit_line_destroy(copy->line);
            return;
        }
    }
}

void kwit_surface_close(kwit_race *race) {
    kwit_surface *surface = race->surface;
    if (!surface) {
        return;
    }
    for (int32_t i = 0; i < race->racer_count; i++) {
        kwit_racer_setup *setup = &race->setups[race->by_id[i].slot];
        setup->line = setup->given_line;
    }
    for (line_copy *copy = surface->lines, *next; copy; copy = next) {
        next = copy->next;
        kwit_line_destroy(copy->line);
    }
    race->world.track = race->desc.track;
    kwit_calibrations_link(race);
    race->surface = NULL;
    kwit_arena arena = surface->arena;
    kwit_arena_free(&arena);
}

bool kwit_surface_open(kwit_race *race) {
    if (race->surface) {
        return true;
    }
    kwit_arena arena = kwit_arena_make(&race->arena.host);
    race->surface = kwit_arena_take(&arena, 1, sizeof *race->surface);
    if (!race->surface) {
        return false;
    }
    race->surface->arena = arena;
    bool whole = copy_track(race->surface, race->desc.track);
    for (int32_t i = 0; whole && i < race->racer_count; i++) {
        kwit_racer_setup *setup = &race->setups[race->by_id[i].slot];
        setup->line = kwit_surface_take_line(race, setup->given_line);
        whole = setup->line != NULL;
    }
    race->world.track = &race->surface->track;
    if (!whole) {
        kwit_surface_close(race);
    }
    kwit_calibrations_link(race);
    return whole;
}

/* ---- Patches ---- */

/* A station stands for the road within half a spacing of it, so even the shortest patch covers one. */
static bool covers(const kwit_grip_patch *patch, const kwit_track *track, const kwit_station *station) {
    if (patch->ribbon == KWIT_ALL_RIBBONS) {
        return true;
    }
    if (patch->ribbon != station->ribbon) {
        return false;
    }
    const kwit_strip *strip = &track->ribbons[patch->ribbon].strip;
    float from = patch->from - 0.5f * strip->spacing;
    float length = patch->to - patch->from + strip->spacing;
    if (!strip->closed) {
        return station->distance >= from && station->distance <= from + length;
    }
    length += patch->to < patch->from ? strip->length : 0.0f;
    return kwit_strip_wrap(strip, station->distance - from) <= length;
}

static void lay_patches(kwit_surface *surface, const kwit_track *original) {
    const kwit_grip_patches *patches = &surface->applied;
    for (int32_t r = 0; r < original->ribbon_count; r++) {
        const kwit_strip *given = &original->ribbons[r].route;
        kwit_station *stations = (kwit_station *)surface->track.ribbons[r].route.stations;
        for (int32_t i = 0; i <= given->count; i++) {
            float factor = 1.0f;
            for (int32_t p = 0; p < patches->count; p++) {
                factor *= covers(&patches->list[p], original, &stations[i]) ? patches->list[p].grip : 1.0f;
            }
            stations[i].grip = given->stations[i].grip * kwit_clampf(factor, LEAST_GRIP, MOST_GRIP);
        }
    }
}

bool kwit_surface_refresh(kwit_race *race) {
    kwit_surface *surface = race->surface;
    size_t bytes = kwit_patches_used(race->patches);
    if (!surface || memcmp(&surface->applied, race->patches, bytes) == 0) {
        return false;
    }
    memcpy(&surface->applied, race->patches, bytes);
    lay_patches(surface, race->desc.track);
    for (line_copy *copy = surface->lines; copy; copy = copy->next) {
        kwit_line_resurface(copy->line, copy->original);
    }
    return true;
}

/* What is wrong with a patch, or NULL. */
static const char *fault_in(const kwit_grip_patch *patch, const kwit_track *track) {
    if (!kwit_is_index(patch->number, KWIT_GRIP_PATCHES)) {
        return "the patch's number is out of range; give 0 to 63";
    }
    if (!(patch->grip >= LEAST_GRIP && patch->grip <= MOST_GRIP)) {
        return "the grip is out of range; give a factor from 0.01 to 10";
    }
    if (patch->ribbon == KWIT_ALL_RIBBONS) {
        return NULL;
    }
    if (!kwit_is_index(patch->ribbon, track->ribbon_count)) {
        return "the track has no such ribbon; give 0 for the main road, or KWIT_ALL_RIBBONS";
    }
    if (!isfinite(patch->from) || !isfinite(patch->to)) {
        return "`from` or `to` is NaN or infinite; give distances along the ribbon";
    }
    if (patch->to < patch->from && !track->ribbons[patch->ribbon].strip.closed) {
        return "`to` is before `from`, and that ribbon is no loop; swap them";
    }
    return NULL;
}

static void put_patch(kwit_grip_patches *patches, kwit_grip_patch patch) {
    int32_t at = 0;
    while (at < patches->count && patches->list[at].number < patch.number) {
        at++;
    }
    int32_t rest = at + (at < patches->count && patches->list[at].number == patch.number);
    int32_t kept = patch.grip != 1.0f;
    memmove(&patches->list[at + kept], &patches->list[rest], (size_t)(patches->count - rest) * sizeof patch);
    patches->count += at + kept - rest;
    if (kept) {
        patches->list[at] = patch;
    }
}

kwit_status kwit_race_set_grip(kwit_race *race, int32_t patch, int32_t ribbon, float from, float to,
                               float grip) {
    _Static_assert(KWIT_GRIP_PATCHES == 64, "the message in fault_in gives the range");
    if (kwit_race_check_phase(race, KWIT_RACE_TELLING, __func__) != KWIT_OK) {
        return KWIT_BAD_ARGUMENT;
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    float metres = (float)race->desc.track->space.metres_per_unit;
    kwit_grip_patch given = {.number = patch, .ribbon = ribbon, .grip = grip};
    if (ribbon != KWIT_ALL_RIBBONS) {
        given.from = from * metres;
        given.to = to * metres;
    }
    const char *fault = fault_in(&given, race->desc.track);
    kwit_status status = KWIT_OK;
    if (fault) {
        status = kwit_race_fail(race, KWIT_BAD_ARGUMENT, "%s: %s", __func__, fault);
    } else if (grip != 1.0f && !kwit_surface_open(race)) {
        status =
            kwit_race_fail(race, KWIT_OUT_OF_MEMORY, "%s: out of memory for the race's own lines", __func__);
    } else {
        put_patch(race->patches, given);
        if (kwit_surface_refresh(race)) {
            kwit_calibrations_sweep_all(race);
        }
    }
    kwit_float_mode_leave(mode);
    return status;
}

bool kwit_patches_valid(const kwit_race *race, const void *record) {
    const kwit_grip_patches *patches = record;
    bool valid = kwit_is_index(patches->count, KWIT_GRIP_PATCHES + 1);
    for (int32_t i = 0; valid && i < patches->count; i++) {
        valid = !fault_in(&patches->list[i], race->desc.track) &&
                (i == 0 || patches->list[i - 1].number < patches->list[i].number);
    }
    return valid;
}

size_t kwit_patches_used(const void *record) {
    const kwit_grip_patches *patches = record;
    return offsetof(kwit_grip_patches, list) + (size_t)patches->count * sizeof(kwit_grip_patch);
}
