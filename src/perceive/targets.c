#include "perceive/targets.h"

#include "perceive/hazards.h"
#include "perceive/locate.h"
#include "perceive/neighbours.h"
#include "perceive/standings.h"

#define FORK_SECONDS 4.0f /* a branch is offered this long before its fork */
#define SPOT_SECONDS 2.0f /* and a spot this long before we reach it */
/* A spot is ranked by its distance plus this many times its distance from the racing line, so that the
 * handiest of a row of boxes come first. */
#define DETOUR_WEIGHT 3.0f

/* A short list that keeps the `most` targets with the lowest keys. */
typedef struct shortlist {
    kwit_target *targets;
    int32_t count, most;
    float keys[KWIT_LIST_MOST];
} shortlist;

static void offer(shortlist *list, kwit_target target, float key) {
    int32_t at = list->count;
    list->count = kwit_mini(list->count + 1, list->most);
    for (; at > 0 && key < list->keys[at - 1]; at--) {
        if (at < list->most) {
            list->targets[at] = list->targets[at - 1];
            list->keys[at] = list->keys[at - 1];
        }
    }
    if (at < list->most) {
        list->targets[at] = target;
        list->keys[at] = key;
    }
}

static kwit_target target_of(const kwit_neighbour *rival) {
    return (kwit_target){.family = KWIT_FAMILY_RIVAL,
                         .id = rival->id,
                         .gap = rival->gap,
                         .offset = rival->offset,
                         .along = rival->along,
                         .rival = rival};
}

void kwit_measure_target(const kwit_view *view, kwit_target *target, kwit_neighbour *room) {
    *room = kwit_measure_racer(view, target->slot);
    *target = target_of(room);
}

/* `direction` is 1 for those ahead, -1 for those behind and 0 for both. One that is level is in either list.
 */
static int32_t rivals_towards(const kwit_view *view, float direction, int32_t most, kwit_target *targets) {
    shortlist list = {.targets = targets, .most = most};
    for (int32_t i = 0; i < view->perception->neighbour_count; i++) {
        const kwit_neighbour *rival = &view->perception->neighbours[i];
        if (rival->same_road && direction * rival->gap > -rival->reach_along) {
            offer(&list, target_of(rival), fabsf(rival->gap));
        }
    }
    return list.count;
}

static int32_t list_rivals(const kwit_view *view, int32_t most, kwit_target *targets) {
    return rivals_towards(view, 0.0f, most, targets);
}

static int32_t list_rivals_ahead(const kwit_view *view, int32_t most, kwit_target *targets) {
    return rivals_towards(view, 1.0f, most, targets);
}

static int32_t list_rivals_behind(const kwit_view *view, int32_t most, kwit_target *targets) {
    return rivals_towards(view, -1.0f, most, targets);
}

static int32_t list_branches(const kwit_view *view, int32_t most, kwit_target *targets) {
    const kwit_track *track = view->world->track;
    shortlist list = {.targets = targets, .most = most};
    for (int32_t b = 1; b < track->ribbon_count; b++) {
        const kwit_ribbon *ribbon = &track->ribbons[b];
        float distance = view->perception->motion.distance;
        if (ribbon->barred || !view->line->routes[b].passable ||
            (b != view->perception->route && !kwit_route_distance(track, b, view->self->place, &distance))) {
            continue;
        }
        float gap = ribbon->route_fork - distance;
        if (distance < ribbon->route_commit && gap < FORK_SECONDS * view->vehicle->top_speed) {
            offer(&list, (kwit_target){.family = KWIT_FAMILY_BRANCH, .id = (uint32_t)b, .gap = gap}, gap);
        }
    }
    return list.count;
}

static int32_t first_spot_from(const kwit_track *track, float progress) {
    int32_t low = 0;
    int32_t high = track->spot_count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (track->spots[middle].progress < progress) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

int32_t kwit_list_spots(const kwit_view *view, int32_t most, kwit_target *targets) {
    const kwit_world *world = view->world;
    const kwit_track *track = world->track;
    shortlist list = {.targets = targets, .most = most};
    float speed = kwit_road_speed(view);
    int32_t first = first_spot_from(track, view->self->lap_progress);
    for (int32_t i = 0; i < track->spot_count; i++) {
        int32_t index = (first + i) % track->spot_count;
        const kwit_spot *spot = &track->spots[index];
        float gap = kwit_strip_gap(kwit_main_strip(world), spot->progress - view->self->lap_progress);
        if (gap < 0.0f || gap > SPOT_SECONDS * speed) {
            break;
        }
        kwit_place place;
        if (world->spots[index].ready_at <= world->state->clock + gap / speed && spot->draws &&
            kwit_project_on_route(view, spot->position, spot->place, spot->progress, 0.0f, &place)) {
            gap = kwit_strip_gap(view->strip, place.distance - view->perception->motion.distance);
            float line = view->route_line
                             ->lanes[KWIT_LANE_RACING][kwit_strip_cursor(view->strip, place.distance).index]
                             .offset;
            kwit_target target = {
                .family = KWIT_FAMILY_SPOT, .id = (uint32_t)index, .gap = gap, .offset = place.offset};
            offer(&list, target, gap + DETOUR_WEIGHT * fabsf(place.offset - line));
        }
    }
    return list.count;
}

/* m to add to a hazard's gap, so that those in the way come first and the harmless last. The rest go by their
 * distance, since a behaviour may be looking for pick-ups as well as for traps. */
static float hazard_handicap(const kwit_view *view, const kwit_seen_hazard *seen) {
    float beyond_sight = 2.0f * (kwit_sight_range(view) + view->world->state->widest_hazard);
    switch (kwit_threat_of(view, seen)) {
    case KWIT_THREAT_IN_THE_WAY:
        return 0.0f;
    case KWIT_THREAT_NONE:
        return 2.0f * beyond_sight;
    default:
        return beyond_sight;
    }
}

static int32_t list_hazards(const kwit_view *view, int32_t most, kwit_target *targets) {
    shortlist list = {.targets = targets, .most = most};
    for (int32_t i = 0; i < view->hazards->count; i++) {
        const kwit_seen_hazard *seen = &view->hazards->list[i];
        kwit_target target = {.family = KWIT_FAMILY_HAZARD,
                              .id = seen->hazard->serial,
                              .gap = seen->gap,
                              .offset = seen->offset,
                              .along = seen->along,
                              .hazard = seen->hazard};
        offer(&list, target, fabsf(seen->gap) + hazard_handicap(view, seen));
    }
    return list.count;
}

static int32_t list_slots(const kwit_view *view, int32_t most, kwit_target *targets) {
    int32_t count = 0;
    for (uint32_t slot = 0; slot < KWIT_ITEM_SLOTS && count < most; slot++) {
        if (view->self->pose.items[slot] != 0) {
            targets[count++] = (kwit_target){
                .family = KWIT_FAMILY_SLOT, .id = slot, .offset = view->perception->motion.offset};
        }
    }
    return count;
}

static int32_t list_meters(const kwit_view *view, int32_t most, kwit_target *targets) {
    int32_t count = kwit_mini(view->world->meter_count, most);
    for (int32_t i = 0; i < count; i++) {
        targets[i] = (kwit_target){
            .family = KWIT_FAMILY_METER, .id = (uint32_t)i, .offset = view->perception->motion.offset};
    }
    return count;
}

/* clang-format off */
static const kwit_target_list LISTS[] = {
    {{"rival", "rival", 4, "The nearest racers on our road, ahead or behind."}, list_rivals},
    {{"rival_ahead", "rival", 2, "The nearest racers ahead of us or level with us."}, list_rivals_ahead},
    {{"rival_behind", "rival", 2, "The nearest racers behind us or level with us."}, list_rivals_behind},
    {{"branch", "branch", 3, "The branches that fork soon, are open to the AI and suit the vehicle."}, list_branches},
    {{"spot", "spot", 3, "The boxes, boost pads and tagged places of the next two seconds that will not be empty when we get there, the easiest to reach first."}, kwit_list_spots},
    {{"hazard", "hazard", 4, "The hazards and pick-ups that we have noticed: those in our way, then others on the road, then the rest, and the nearest of each first."}, list_hazards},
    {{"slot", "slot", KWIT_ITEM_SLOTS, "The inventory slots that hold an item."}, list_slots},
    {{"race_leader", "rival", 1, "The first racer that has not finished, at any distance. It is empty when that is us."}, kwit_list_race_leader},
    {{"race_player", "rival", 4, "The players and their stand-ins, at any distance, those nearest to us in the standings first."}, kwit_list_players},
    {{"team_mate", "rival", 4, "Our team-mates, at any distance, those nearest to us in the standings first."}, kwit_list_team_mates},
    {{"our_meter", "our_meter", KWIT_METERS, "The game's meters, such as nitro or fuel, in the order in which it added them."}, list_meters},
};
/* clang-format on */

kwit_table kwit_target_lists(void) {
    return (kwit_table)KWIT_TABLE(LISTS);
}

bool kwit_find_target(const kwit_view *view, int32_t list, uint32_t id, kwit_target *target,
                      kwit_neighbour *room) {
    if (list < 0 || list >= (int32_t)KWIT_COUNT(LISTS)) {
        return false;
    }
    kwit_target targets[KWIT_LIST_MOST];
    int32_t count = LISTS[list].fill(view, LISTS[list].about.most, targets);
    for (int32_t i = 0; i < count; i++) {
        if (targets[i].id == id) {
            *target = targets[i];
            kwit_complete_target(view, target, room);
            return true;
        }
    }
    return false;
}
