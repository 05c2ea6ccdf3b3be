#include "cli/trials/courses.h"

#include "base/random.h"
#include "cli/import/track_list.h"

static uint64_t join_item(uint64_t hash, const sim_item_rule *item) {
    const int32_t choices[] = {
        (int32_t)item->kind, (int32_t)item->hits,        item->charges, item->homing, item->backwards,
        item->can_hold,      (int32_t)item->backwards_as};
    const float figures[] = {
        item->seconds,         item->speed,     item->radius,    item->boost,
        item->harm.speed_kept, item->harm.spin, item->harm.slow, item->harm.slow_seconds};
    hash = kwit_hash_bytes(kwit_hash_join(hash, kwit_hash_text(item->role)), choices, sizeof choices);
    hash = kwit_hash_bytes(hash, item->odds, (size_t)item->odds_count * sizeof *item->odds);
    return kwit_hash_bytes(hash, figures, sizeof figures);
}

static uint64_t join_meter(uint64_t hash, const sim_meter_rule *meter) {
    const kwit_meter_desc *desc = &meter->desc;
    const float figures[] = {desc->capacity,     desc->drain,  desc->boost,
                             desc->acceleration, desc->linger, desc->refill,
                             desc->drift_refill, meter->start, meter->least};
    for (int32_t i = 0; i < meter->pickup_count; i++) {
        const sim_pickup *pickup = &meter->pickups[i];
        hash = kwit_hash_bytes(kwit_hash_join(hash, kwit_hash_text(pickup->tag)), &pickup->amount,
                               sizeof pickup->amount);
    }
    return kwit_hash_bytes(kwit_hash_join(hash, kwit_hash_text(desc->role)), figures, sizeof figures);
}

/* The stock items, slots and lack of meters add nothing, so that results from 1.0.0 still merge. */
static uint64_t join_kit(uint64_t hash, const sim_desc *desc) {
    for (int32_t i = 0; desc->items != sim_stock_items && i < desc->item_count; i++) {
        hash = join_item(hash, &desc->items[i]);
    }
    for (int32_t i = 0; i < desc->meter_count; i++) {
        hash = join_meter(hash, &desc->meters[i]);
    }
    return desc->race.item_slots == SIM_SLOTS ? hash : kwit_hash_join(hash, (uint64_t)desc->race.item_slots);
}

uint64_t cli_hash_setup(const sim_desc *desc) {
    kwit_track_info track = {.size = sizeof track};
    kwit_track_get_info(desc->track, &track);
    const int32_t rules[] = {desc->racer_count, desc->race.laps, desc->boxes, desc->obstacle_count};
    uint64_t hash = track.hash;
    for (size_t i = 0; i < KWIT_COUNT(rules); i++) {
        hash = kwit_hash_join(hash, (uint64_t)rules[i]);
    }
    if (desc->rolling_start) {
        hash = kwit_hash_join(hash, kwit_hash_text("rolling start"));
    }
    for (int32_t i = 0; i < desc->racer_count; i++) {
        hash = kwit_hash_join(
            hash, (uint64_t)(1000.0f * kwit_line_lap_time(desc->racers[i].line, KWIT_LANE_RACING)));
    }
    return kwit_mix(join_kit(hash, desc));
}

const cli_course *cli_find_course(const cli_courses *courses, const cli_course *course) {
    for (int32_t i = 0; i < courses->count; i++) {
        if (courses->items[i].track_hash == course->track_hash) {
            return &courses->items[i];
        }
    }
    return NULL;
}

static bool make_room(sim_assets *assets, int32_t count, cli_courses *courses) {
    courses->count = 0;
    courses->items = kwit_arena_take(&assets->arena, (size_t)count, sizeof *courses->items);
    return courses->items || cli_error("out of memory");
}

/* Counts the course that has just been described. */
static int keep_course(const cli_call *call, const char *name, cli_courses *courses) {
    cli_course *course = &courses->items[courses->count];
    kwit_track_info track = {.size = sizeof track};
    kwit_track_get_info(course->race.track, &track);
    course->name = name;
    course->track_hash = track.hash;
    course->race.count_actions = false;
    const cli_course *twin = cli_find_course(courses, course);
    if (twin) {
        return cli_bad_call(call, "%s is the same track as %s; give it once", name, twin->name);
    }
    courses->count++;
    return CLI_OK;
}

static int add_course(const cli_call *call, const char *name, sim_assets *assets,
                      const sim_overrides *overrides, cli_courses *courses) {
    sim_overrides elsewhere = *overrides;
    elsewhere.track = name;
    sim_desc *race = &courses->items[courses->count].race;
    bool loaded = sim_load_race(assets, courses->field ? courses->field : name, &elsewhere, race);
    return loaded ? keep_course(call, name, courses) : CLI_FAILED;
}

int cli_load_courses_on(const cli_call *call, const char *const *tracks, int count, sim_assets *assets,
                        const sim_overrides *overrides, cli_courses *courses) {
    cli_call listing = *call;
    listing.operands = (char **)tracks;
    listing.operand_count = count;
    cli_track_list list;
    int status = cli_list_tracks(&listing, 0, &assets->arena, &list);
    if (status == CLI_OK && !make_room(assets, list.count, courses)) {
        return CLI_FAILED;
    }
    for (int32_t i = 0; status == CLI_OK && i < list.count; i++) {
        const char *name = list.names[i];
        if (sim_is_race_file(assets, name)) {
            return cli_bad_call(
                call, "%s is a race file where a track belongs; give one race file, before the tracks", name);
        }
        status = add_course(call, name, assets, overrides, courses);
    }
    return status;
}

static int load_shipped(const cli_call *call, sim_assets *assets, const sim_overrides *overrides,
                        cli_courses *courses) {
    int32_t count = 0;
    while (sim_shipped_tracks[count].name) {
        count++;
    }
    int status = make_room(assets, count, courses) ? CLI_OK : CLI_FAILED;
    for (const kwit_builtin *file = sim_shipped_tracks; status == CLI_OK && file->name; file++) {
        const kwit_track *track = sim_load_track_text(assets, file, overrides->reverse);
        bool loaded = sim_race_on(assets, track, overrides, &courses->items[courses->count].race);
        status = loaded ? keep_course(call, file->name, courses) : CLI_FAILED;
    }
    return status;
}

int cli_load_courses(const cli_call *call, int first, sim_assets *assets, const sim_overrides *overrides,
                     cli_courses *courses) {
    *courses = (cli_courses){0};
    if (first < call->operand_count && sim_is_race_file(assets, call->operands[first])) {
        courses->field = call->operands[first++];
    }
    if (first < call->operand_count) {
        return cli_load_courses_on(call, (const char *const *)call->operands + first,
                                   call->operand_count - first, assets, overrides, courses);
    }
    if (!courses->field) {
        return load_shipped(call, assets, overrides, courses);
    }
    if (!make_room(assets, 1, courses) ||
        !sim_load_race(assets, courses->field, overrides, &courses->items->race)) {
        return CLI_FAILED;
    }
    return keep_course(call, courses->field, courses);
}
