#include "perceive/standings.h"

#include "perceive/items.h"

typedef bool racer_test(const kwit_body *self, const kwit_body *other);

/* `position` is in the ranking, from 0. */
static const kwit_body *racer_at(const kwit_world *world, int32_t position) {
    return &world->bodies[world->ranking[position].slot];
}

static bool is_solid(const kwit_body *body) {
    return body->present && !(body->pose.condition & KWIT_GHOST);
}

static kwit_target target_at(const kwit_world *world, int32_t position) {
    const kwit_ordered *entry = &world->ranking[position];
    return (kwit_target){.family = KWIT_FAMILY_RIVAL, .id = entry->id, .slot = entry->slot};
}

int32_t kwit_list_race_leader(const kwit_view *view, int32_t most, kwit_target *targets) {
    const kwit_world *world = view->world;
    for (int32_t position = 0; most > 0 && position < world->state->racer_count; position++) {
        const kwit_body *body = racer_at(world, position);
        if (is_solid(body) && !body->laps.finished) {
            targets[0] = target_at(world, position);
            return body == view->self ? 0 : 1;
        }
    }
    return 0;
}

/* Walks outwards from our own place, and takes the racer ahead first of two that are as near. */
static int32_t list_nearest(const kwit_view *view, racer_test *test, int32_t most, kwit_target *targets) {
    const kwit_world *world = view->world;
    int32_t racers = world->state->racer_count;
    int32_t own = view->self->rank - 1;
    int32_t count = 0;
    for (int32_t step = 1; step <= kwit_maxi(own, racers - 1 - own); step++) {
        for (int32_t position = own - step; position <= own + step; position += 2 * step) {
            if (position < 0 || position >= racers) {
                continue;
            }
            const kwit_body *other = racer_at(world, position);
            if (test(view->self, other) && is_solid(other)) {
                targets[count++] = target_at(world, position);
            }
            if (count == most) {
                return count;
            }
        }
    }
    return count;
}

static bool is_a_player(const kwit_body *self, const kwit_body *other) {
    (void)self;
    return kwit_counts_as_player(other);
}

int32_t kwit_list_players(const kwit_view *view, int32_t most, kwit_target *targets) {
    return list_nearest(view, is_a_player, most, targets);
}

int32_t kwit_list_team_mates(const kwit_view *view, int32_t most, kwit_target *targets) {
    return view->self->team == 0 ? 0 : list_nearest(view, kwit_are_team_mates, most, targets);
}
