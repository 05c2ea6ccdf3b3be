#include "race/snapshot/validate.h"

#include "race/rails.h"

#define FARTHEST 1e13f       /* m or m/s; beyond anything that kwit_race_set_state lets in */
#define MOST_TIMES (1 << 30) /* leaves a counter room to count on */

static bool is_bounded(float value) {
    return fabsf(value) < FARTHEST;
}

static bool is_vector(kwit_v3 v) {
    return is_bounded(v.x) && is_bounded(v.y) && is_bounded(v.z);
}

static bool is_counter(int32_t value) {
    return value > -MOST_TIMES && value < MOST_TIMES;
}

static bool is_place(const kwit_race *race, kwit_place place) {
    return kwit_is_index(place.ribbon, race->world.track->ribbon_count) && isfinite(place.distance) &&
           isfinite(place.offset) && isfinite(place.height);
}

static bool is_lane(float lane) {
    return fabsf(lane) <= KWIT_EDGE_LANE;
}

static bool is_item_slot(int32_t slot) {
    return slot == -1 || kwit_is_index(slot, KWIT_ITEM_SLOTS);
}

static bool are_flags(const bool *const *flags, size_t count) {
    bool valid = true;
    for (size_t i = 0; i < count; i++) {
        valid = valid && kwit_is_flag(flags[i]);
    }
    return valid;
}

bool kwit_body_valid(const kwit_race *race, const void *record) {
    const kwit_body *body = record;
    const bool *flags[] = {&body->told,      &body->present,         &body->player,
                           &body->stands_in, &body->keeps_to_centre, &body->blocks,
                           &body->moved,     &body->laps.finished,   &body->formation.placed};
    bool valid = are_flags(flags, KWIT_COUNT(flags)) && (body->told || !body->present);
    for (int slot = 0; slot < KWIT_ITEM_SLOTS; slot++) {
        valid = valid && body->pose.items[slot] < race->world.item_count;
    }
    for (int meter = 0; meter < KWIT_METERS; meter++) {
        valid = valid && kwit_is_amount(body->meter_levels[meter]);
    }
    return valid && is_place(race, body->place) && is_vector(body->pose.position) &&
           is_vector(body->pose.forward) && is_vector(body->pose.velocity) && is_counter(body->laps.done) &&
           is_counter(body->laps.crossings) && is_bounded(body->length) && is_bounded(body->width) &&
           is_bounded(body->formation.behind) && fabsf(body->formation.across) <= 1.0f &&
           kwit_is_index(body->pose.attached_item, race->world.item_count) && is_counter(body->rank) &&
           body->pose.drift >= -1 && body->pose.drift <= 1;
}

static bool setbacks_are_valid(const kwit_race *race, const kwit_setbacks *setbacks) {
    int32_t routes = race->world.track->ribbon_count;
    bool valid = kwit_is_flag(&setbacks->has_walls) && kwit_is_flag(&setbacks->in_trouble) &&
                 kwit_is_flag(&setbacks->landing) && setbacks->oldest_wall < KWIT_LEARNT_WALLS;
    for (const kwit_failure *failure = setbacks->failures; failure < setbacks->failures + KWIT_FAILURES;
         failure++) {
        valid = valid && kwit_is_index(failure->route, routes) && is_bounded(failure->distance) &&
                is_bounded(failure->length);
    }
    for (const kwit_wall *wall = setbacks->walls; wall < setbacks->walls + KWIT_LEARNT_WALLS; wall++) {
        valid = valid && kwit_is_flag(&wall->known) && is_bounded(wall->distance) && is_bounded(wall->offset);
    }
    return valid;
}

static bool drift_is_valid(const kwit_drift_state *drift) {
    const float numbers[] = {drift->plan.start,   drift->plan.release, drift->charge,
                             drift->turn,         drift->kick.rate,    drift->kick.seconds,
                             drift->kick.lockout, drift->boost_seconds};
    bool valid = drift->plan.direction >= -1 && drift->plan.direction <= 1;
    for (size_t i = 0; i < KWIT_COUNT(numbers); i++) {
        valid = valid && is_bounded(numbers[i]);
    }
    return valid;
}

static bool perception_is_valid(const kwit_race *race, const kwit_perception *perception) {
    const kwit_progress *progress = &perception->progress;
    bool valid = kwit_is_index(perception->route, race->world.track->ribbon_count) &&
                 kwit_is_index(progress->good_route, race->world.track->ribbon_count) &&
                 is_counter(progress->warps) && kwit_is_flag(&progress->started) &&
                 setbacks_are_valid(race, &perception->setbacks) && drift_is_valid(&perception->drift) &&
                 kwit_is_index(perception->neighbour_count, KWIT_NEIGHBOURS + 1);
    for (int32_t i = 0; valid && i < perception->neighbour_count; i++) {
        valid = kwit_is_flag(&perception->neighbours[i].same_road) &&
                kwit_is_flag(&perception->neighbours[i].close);
    }
    return valid;
}

static bool intent_is_valid(const kwit_race *race, const kwit_intent *intent) {
    const bool *flags[] = {&intent->pulled_out, &intent->shut_out, &intent->drives,  &intent->recovers,
                           &intent->warps,      &intent->drifts,   &intent->waits,   &intent->backwards,
                           &intent->handbrake,  &intent->escapes,  &intent->blocked, &intent->drifts_by_plan};
    return are_flags(flags, KWIT_COUNT(flags)) && (uint32_t)intent->base < KWIT_LANE_COUNT &&
           (uint32_t)intent->method <= KWIT_RECOVER_BY_MERGE && is_lane(intent->lane) &&
           kwit_is_index(intent->branch, race->world.track->ribbon_count) && is_item_slot(intent->use_slot) &&
           is_item_slot(intent->hold_slot);
}

bool kwit_hazard_valid(const kwit_race *race, const void *record) {
    const kwit_hazard_state *hazard = record;
    return (uint32_t)hazard->kind <= KWIT_HAZARD_PICKUP && !(hazard->serial & KWIT_FIXED_TRAP_BIT) &&
           is_place(race, hazard->place) && is_vector(hazard->position) && is_vector(hazard->velocity) &&
           is_bounded(hazard->radius) && is_bounded(hazard->lap_progress);
}

static bool is_move(int move) {
    return move > -KWIT_MOVE_SPIN_RIGHT && move <= KWIT_LAST_MOVE;
}

static bool recovery_is_valid(const kwit_race *race, const kwit_recovery *recovery) {
    const kwit_escape *escape = &recovery->escape;
    bool valid = (uint32_t)recovery->stage <= KWIT_RECOVERY_SHUNTS && kwit_is_flag(&recovery->reversing) &&
                 kwit_is_flag(&recovery->spin_failed) && kwit_is_flag(&recovery->giving_way) &&
                 kwit_is_flag(&recovery->escaped) && is_counter(recovery->failures) &&
                 kwit_is_index(escape->count, KWIT_ESCAPE_MOVES + 1) &&
                 kwit_is_index(escape->index,
                               kwit_mini(escape->count + 1,
                                         KWIT_ESCAPE_MOVES + (recovery->stage != KWIT_RECOVERY_FOLLOWS)));
    for (int32_t i = 0; valid && i < escape->count; i++) {
        valid = is_move(escape->moves[i]);
    }
    for (int i = 0; i < KWIT_MARKS; i++) {
        valid = valid && is_place(race, recovery->marks[i].place);
    }
    return valid;
}

static bool path_is_valid(const kwit_path *path) {
    const bool *flags[] = {&path->drifts,     &path->handbrake, &path->racing,
                           &path->running_up, &path->waiting,   &path->drifts_by_plan};
    return are_flags(flags, KWIT_COUNT(flags)) && (uint32_t)path->base < KWIT_LANE_COUNT &&
           is_lane(path->lane) && is_lane(path->leaving_lane);
}

static bool control_is_valid(const kwit_controller *controller, const kwit_driver_controls *controls) {
    const bool *flags[] = {&controls->reverse,           &controls->drift,
                           &controls->handbrake,         &controller->gave_room,
                           &controller->effort.racing,   &controller->effort.settled,
                           &controller->effort.pressing, &controller->effort.following,
                           &controller->effort.held_back};
    return are_flags(flags, KWIT_COUNT(flags));
}

static bool driver_is_valid(const kwit_race *race, const kwit_driver *driver) {
    return kwit_settings_valid(&driver->settings) && perception_is_valid(race, &driver->perception) &&
           intent_is_valid(race, &driver->intent) && path_is_valid(&driver->path) &&
           control_is_valid(&driver->controller, &driver->controls) &&
           recovery_is_valid(race, &driver->recovery) &&
           kwit_is_index(driver->lane_costs.count, KWIT_CANDIDATES + 1);
}

bool kwit_racer_valid(const kwit_race *race, const void *record) {
    const kwit_racer_state *state = record;
    return kwit_is_flag(&state->fresh) && kwit_is_flag(&state->decides) &&
           driver_is_valid(race, &state->driver) && is_bounded(state->power) &&
           state->since_decision >= 0.0f &&
           kwit_is_index(state->calibration, race->desc.calibration_slots + 1);
}

bool kwit_rail_valid(const kwit_race *race, const void *record) {
    const kwit_rail *rail = record;
    const bool *flags[] = {&rail->laid, &rail->carried, &rail->asleep};
    return are_flags(flags, KWIT_COUNT(flags)) && rail->detail <= KWIT_DETAIL_RAILS &&
           rail->fixed <= KWIT_DETAIL_BY_VIEW && (uint32_t)rail->base < KWIT_LANE_COUNT &&
           kwit_is_index(rail->route, race->world.track->ribbon_count) && is_lane(rail->lane) &&
           is_vector(rail->position) && is_vector(rail->forward) && is_vector(rail->velocity);
}

bool kwit_viewers_valid(const kwit_race *race, const void *record) {
    (void)race;
    return kwit_is_index(((const kwit_viewer_list *)record)->count, KWIT_MAX_VIEWERS + 1);
}

size_t kwit_viewers_used(const void *record) {
    return offsetof(kwit_viewer_list, list) +
           (size_t)((const kwit_viewer_list *)record)->count * sizeof(kwit_viewer_state);
}

bool kwit_search_slot_valid(const kwit_race *race, const void *record) {
    return kwit_search_valid(record, race->world.track);
}

size_t kwit_search_used(const void *record) {
    const kwit_search *search = record;
    return search->ticket != 0 ? sizeof *search : sizeof search->ticket;
}

/* Of a hazard that has gone, only the generation matters, which keeps its handles stale. */
size_t kwit_hazard_used(const void *record) {
    const kwit_hazard_state *hazard = record;
    return hazard->generation % 2 == 1 ? sizeof *hazard : sizeof hazard->generation;
}

bool kwit_spot_valid(const kwit_race *race, const void *record) {
    return kwit_is_index(((const kwit_spot_state *)record)->item, race->world.item_count);
}

bool kwit_gate_valid(const kwit_race *race, const void *record) {
    (void)race;
    return kwit_is_flag(&((const kwit_gate_state *)record)->shut);
}

bool kwit_clock_valid(const kwit_race *race, const void *record) {
    (void)race;
    double clock = ((const kwit_world_state *)record)->clock;
    const kwit_rolling_state *rolling = &((const kwit_world_state *)record)->rolling;
    return clock >= 0.0 && clock < FARTHEST && is_bounded(rolling->pace_speed) &&
           is_bounded(rolling->green_at) &&
           kwit_is_index(rolling->formation_laps, KWIT_MOST_FORMATION_LAPS + 1);
}
