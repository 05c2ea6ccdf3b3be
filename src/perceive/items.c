#include "perceive/items.h"

#include "perceive/rival_path.h"
#include "vehicle/limits.h"

#define SURPRISE_GRIP 0.15f /* share of its grip with which a rival strays from where we expect it */
#define AIM_WIDTHS 0.25f    /* of error even at no range */
#define HOMING_CHANCE 0.95f /* that a shot which homes perfectly hits */
#define SURE_BLAST 0.8f     /* share of a blast's radius within which it is sure to hit */
#define LEAST_CLOSING 0.02f /* share of our top speed; a shot that gains more slowly never arrives */

bool kwit_item_any(const kwit_item *item) {
    (void)item;
    return true;
}

bool kwit_item_boosts(const kwit_item *item) {
    return item->boost > 1.0f;
}

bool kwit_item_shoots_ahead(const kwit_item *item) {
    return item->forwards && item->speed > 0.0f && item->hits == KWIT_HITS_NEARBY;
}

bool kwit_item_shoots_back(const kwit_item *item) {
    const kwit_item *sent = kwit_sent_backwards(item);
    return sent->backwards && sent->speed > 0.0f && sent->hits == KWIT_HITS_NEARBY;
}

bool kwit_item_guards(const kwit_item *item) {
    return item->can_hold;
}

int32_t kwit_first_slot(const kwit_world *world, const kwit_body *body, kwit_item_test *test) {
    for (int32_t slot = 0; slot < KWIT_ITEM_SLOTS; slot++) {
        const kwit_item *item = kwit_item_in(world, body, slot);
        if (item && test(item)) {
            return slot;
        }
    }
    return -1;
}

/* Near to the chance that a normal error of that deviation leaves a miss inside the radius. The
 * polynomial stands in for the tails of the distribution. */
static float chance_within(float radius, float miss, float deviation) {
    float spread = radius * radius + deviation * deviation;
    float x = miss * miss / spread;
    return radius / sqrtf(spread) / (1.0f + x * x * 2.0f + 0.3f * x);
}

static float chance_to_hit(const kwit_view *view, const kwit_item *held, const kwit_neighbour *rival) {
    const kwit_item *item = rival->gap < 0.0f ? kwit_sent_backwards(held) : held;
    if (item->hits != KWIT_HITS_NEARBY) {
        return 0.0f;
    }
    const kwit_body *self = view->self;
    const kwit_body *other = kwit_body_of(view, rival);
    float direction = kwit_signf(rival->gap);
    float radius = item->area + 0.5f * other->width;
    if (!item->forwards && !item->backwards) {
        /* A blast around the user, if it has an area at all. */
        float distance = v3_length(v3_sub(other->pose.position, self->pose.position));
        return item->area > 0.0f ? kwit_rampf(distance, radius, SURE_BLAST * radius) : 0.0f;
    }
    float closing = item->speed - direction * rival->along;
    bool can_be_sent = direction > 0.0f ? item->forwards : item->backwards;
    if (!can_be_sent || !rival->same_road || closing < LEAST_CLOSING * self->top_speed) {
        return 0.0f;
    }
    float seconds = fabsf(rival->gap) / closing;
    if (item->speed > 0.0f && item->range > 0.0f && item->speed * seconds > item->range) {
        return 0.0f;
    }
    float distance = view->perception->motion.distance + rival->gap + rival->along * seconds;
    kwit_v3 there = kwit_strip_point(view->strip, distance, kwit_predict_offset(view, rival, seconds));
    kwit_v3 aside = v3_cross(kwit_station_at(view, distance)->up, self->pose.forward);
    float miss = v3_dot(v3_sub(there, self->pose.position), aside);
    float deviation =
        AIM_WIDTHS * other->width +
        0.5f * SURPRISE_GRIP * kwit_grip_at(kwit_vehicle_of(view, rival), rival->along) * seconds * seconds;
    bool level = fabsf(rival->gap) < rival->reach_along;
    return level ? 0.0f : kwit_lerpf(chance_within(radius, miss, deviation), HOMING_CHANCE, item->homing);
}

float kwit_team_risk(const kwit_view *view, int32_t slot, const kwit_neighbour *rival) {
    const kwit_item *item = kwit_item_in(view->world, view->self, slot);
    float risk = 0.0f;
    for (int32_t i = 0; view->self->team != 0 && i < view->perception->neighbour_count; i++) {
        const kwit_neighbour *mate = &view->perception->neighbours[i];
        bool nearer = mate->gap * rival->gap > 0.0f && fabsf(mate->gap) < fabsf(rival->gap) + item->area;
        if (mate->id != rival->id && mate->same_road && nearer &&
            kwit_are_team_mates(view->self, kwit_body_of(view, mate))) {
            risk = kwit_maxf(risk, chance_to_hit(view, item, mate));
        }
    }
    return risk;
}

/* Among the items that have been held for `reaction` seconds and risk a team-mate by at most `most_risk`. */
static kwit_shot likeliest_within(const kwit_view *view, const kwit_neighbour *rival, float reaction,
                                  float most_risk) {
    kwit_shot best = {.slot = -1};
    for (int32_t slot = 0; slot < KWIT_ITEM_SLOTS; slot++) {
        const kwit_item *item = kwit_item_in(view->world, view->self, slot);
        if (!item || view->self->held_seconds[slot] < reaction) {
            continue;
        }
        float chance = chance_to_hit(view, item, rival);
        if (chance > best.chance && kwit_team_risk(view, slot, rival) <= most_risk) {
            best = (kwit_shot){slot, chance};
        }
    }
    return best;
}

kwit_shot kwit_likeliest_shot(const kwit_view *view, const kwit_neighbour *rival) {
    return likeliest_within(view, rival, 0.0f, 1.0f);
}

kwit_shot kwit_best_shot(const kwit_view *view, const kwit_neighbour *rival) {
    const kwit_settings *settings = view->settings;
    const kwit_body *other = kwit_body_of(view, rival);
    bool spares_team = !kwit_is_on(settings->friendly_fire);
    if ((other->pose.condition & KWIT_IMMUNE) || (spares_team && kwit_are_team_mates(view->self, other))) {
        return (kwit_shot){.slot = -1};
    }
    return likeliest_within(view, rival, settings->reaction, spares_team ? settings->team_mate_risk : 1.0f);
}

/* Those who have finished rank first. */
static int32_t first_still_racing(const kwit_world *world) {
    int32_t low = 0;
    int32_t high = world->state->racer_count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (world->bodies[world->ranking[middle].slot].laps.finished) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static int32_t first_solid_from(const kwit_world *world, int32_t rank) {
    int32_t end = kwit_mini(rank + KWIT_MOST_VICTIMS, world->state->racer_count);
    while (rank < end && (world->bodies[world->ranking[rank].slot].pose.condition & KWIT_GHOST)) {
        rank++;
    }
    return rank;
}

kwit_victims kwit_count_victims(const kwit_view *view, const kwit_item *item) {
    kwit_victims victims = {0};
    if (item->hits == KWIT_HITS_NEARBY) {
        return victims;
    }
    const kwit_world *world = view->world;
    const kwit_body *self = view->self;
    int32_t first = first_still_racing(world);
    int32_t end = kwit_mini(self->rank - 1, world->state->racer_count);
    if (item->hits == KWIT_HITS_LEADER) {
        first = first_solid_from(world, first);
        end = kwit_mini(end, first + 1);
    }
    for (int32_t rank = kwit_maxi(first, end - KWIT_MOST_VICTIMS); rank < end; rank++) {
        const kwit_body *other = &world->bodies[world->ranking[rank].slot];
        bool in_range = item->range == 0.0f || other->laps.progress - self->laps.progress <= item->range;
        if (in_range && !(other->pose.condition & (KWIT_IMMUNE | KWIT_GHOST))) {
            bool is_mate = kwit_are_team_mates(self, other);
            victims.team_mates += is_mate;
            victims.rivals += !is_mate;
        }
    }
    return victims;
}
