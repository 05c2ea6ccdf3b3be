#include "perceive/items.h"

#include "perceive/neighbours.h"
#include "perceive/rival_path.h"
#include "vehicle/limits.h"

#define SURPRISE_GRIP 0.15f   /* share of its grip with which a rival strays from where we expect it */
#define AIM_WIDTHS 0.25f      /* of error even at no range */
#define HOMING_CHANCE 0.95f   /* that a shot which homes perfectly hits */
#define SURE_BLAST 0.8f       /* share of a blast's radius within which it is sure to hit */
#define FORESEEN_SECONDS 2.0f /* for which a gap is taken to go on closing as it is */
#define LEAST_CLOSING 0.02f   /* share of our top speed; a shot that gains more slowly never arrives */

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

float kwit_danger_round(const kwit_view *view, const kwit_body *other) {
    const kwit_body *self = view->self;
    const kwit_item *theirs = kwit_attachment_of(view->world, other);
    const kwit_item *ours = kwit_attachment_of(view->world, self);
    /* One that is immune, or out to touch somebody itself, has nothing to keep away from. */
    if (!kwit_hurts_those_near(theirs) || kwit_hurts_those_near(ours) ||
        (self->pose.condition & KWIT_IMMUNE)) {
        return 0.0f;
    }
    return kwit_maxf(theirs->area, theirs->passes_on_touch ? 0.5f * (self->length + other->length) : 0.0f);
}

/* For an item that acts round its user. One that lasts also hits a rival that we shall have reached by then.
 */
static float chance_nearby(const kwit_view *view, const kwit_item *item, const kwit_neighbour *rival) {
    const kwit_body *other = kwit_body_of(view, rival);
    if (item->area == 0.0f) {
        return 0.0f;
    }
    float radius = item->area + 0.5f * other->width;
    float distance = v3_length(v3_sub(other->pose.position, view->self->pose.position));
    float closed =
        kwit_maxf(kwit_closing_speed(view, rival), 0.0f) * kwit_minf(item->duration, FORESEEN_SECONDS);
    return kwit_rampf(distance - (rival->same_road ? closed : 0.0f), radius, SURE_BLAST * radius);
}

/* s that a shot takes to reach a rival; infinite if it cannot. */
static float seconds_in_flight(const kwit_view *view, const kwit_item *item, const kwit_neighbour *rival) {
    float direction = kwit_signf(rival->gap);
    float closing = item->speed - direction * rival->along;
    bool can_be_sent = direction > 0.0f ? item->forwards : item->backwards;
    if (!can_be_sent || !rival->same_road || closing < LEAST_CLOSING * view->self->top_speed) {
        return INFINITY;
    }
    float seconds = fabsf(rival->gap) / closing;
    float reach = item->aims_itself ? fabsf(rival->gap) : item->speed * seconds;
    return item->range > 0.0f && reach > item->range ? INFINITY : seconds;
}

static bool is_nearest_on_its_side(const kwit_view *view, const kwit_neighbour *rival) {
    for (int32_t i = 0; i < view->perception->neighbour_count; i++) {
        const kwit_neighbour *other = &view->perception->neighbours[i];
        if (other->id != rival->id && other->same_road && other->gap * rival->gap > 0.0f &&
            fabsf(other->gap) < fabsf(rival->gap)) {
            return false;
        }
    }
    return true;
}

/* m by which a shot passes a rival that keeps to its path. One that aims itself leads the rival as if that
 * went straight on; any other flies along our nose. */
static float expected_miss(const kwit_view *view, const kwit_item *item, const kwit_neighbour *rival,
                           float seconds) {
    const kwit_pose *ours = &view->self->pose, *theirs = &kwit_body_of(view, rival)->pose;
    float distance = view->perception->motion.distance + rival->gap + rival->along * seconds;
    kwit_v3 there = kwit_strip_point(view->strip, distance, kwit_predict_offset(view, rival, seconds));
    kwit_v3 aim = ours->forward;
    if (item->aims_itself) {
        aim = v3_unit(v3_sub(v3_move(theirs->position, theirs->velocity, seconds), ours->position), aim);
    }
    return v3_dot(v3_sub(there, ours->position), v3_cross(kwit_station_at(view, distance)->up, aim));
}

static const kwit_item *sent_at(const kwit_item *held, const kwit_neighbour *rival) {
    return rival->gap < 0.0f ? kwit_sent_backwards(held) : held;
}

static float chance_to_hit(const kwit_view *view, const kwit_item *held, const kwit_neighbour *rival) {
    const kwit_item *item = sent_at(held, rival);
    if (item->hits != KWIT_HITS_NEARBY) {
        return 0.0f;
    }
    if (!item->forwards && !item->backwards) {
        return chance_nearby(view, item, rival);
    }
    float seconds = seconds_in_flight(view, item, rival);
    bool level = fabsf(rival->gap) < rival->reach_along;
    if (seconds == INFINITY || level || (item->aims_itself && !is_nearest_on_its_side(view, rival))) {
        return 0.0f;
    }
    const kwit_body *other = kwit_body_of(view, rival);
    float deviation =
        AIM_WIDTHS * other->width +
        0.5f * SURPRISE_GRIP * kwit_grip_at(kwit_vehicle_of(view, rival), rival->along) * seconds * seconds;
    float radius = item->area + 0.5f * other->width;
    return kwit_lerpf(chance_within(radius, expected_miss(view, item, rival, seconds), deviation),
                      HOMING_CHANCE, item->homing);
}

/* Whether we shall be within `margin` times its blast when a shot reaches the rival. */
static bool blast_reaches_us(const kwit_view *view, const kwit_item *held, const kwit_neighbour *rival,
                             float margin) {
    const kwit_item *item = sent_at(held, rival);
    if (item->blast == 0.0f || (view->self->pose.condition & KWIT_IMMUNE)) {
        return false;
    }
    float seconds = seconds_in_flight(view, item, rival);
    return seconds < INFINITY &&
           fabsf(rival->gap) - kwit_closing_speed(view, rival) * seconds < margin * item->blast;
}

float kwit_team_risk(const kwit_view *view, int32_t slot, const kwit_neighbour *rival) {
    const kwit_item *item = kwit_item_in(view->world, view->self, slot);
    float risk = 0.0f;
    for (int32_t i = 0; view->self->team != 0 && i < view->perception->neighbour_count; i++) {
        const kwit_neighbour *mate = &view->perception->neighbours[i];
        bool nearer =
            mate->gap * rival->gap > 0.0f && fabsf(mate->gap) < fabsf(rival->gap) + item->area + item->blast;
        if (mate->id != rival->id && mate->same_road && nearer &&
            kwit_are_team_mates(view->self, kwit_body_of(view, mate))) {
            bool in_blast = fabsf(mate->gap - rival->gap) < item->blast;
            risk = kwit_maxf(risk, chance_to_hit(view, item, in_blast ? rival : mate));
        }
    }
    return risk;
}

/* Among the items that have been held for `reaction` seconds, risk a team-mate by at most `most_risk`, and
 * leave us `blast_margin` times their blast. */
static kwit_shot likeliest_within(const kwit_view *view, const kwit_neighbour *rival, float reaction,
                                  float most_risk, float blast_margin) {
    kwit_shot best = {.slot = -1};
    for (int32_t slot = 0; slot < KWIT_ITEM_SLOTS; slot++) {
        const kwit_item *item = kwit_item_in(view->world, view->self, slot);
        if (!item || view->self->held_seconds[slot] < reaction) {
            continue;
        }
        float chance = chance_to_hit(view, item, rival);
        if (chance > best.chance && kwit_team_risk(view, slot, rival) <= most_risk &&
            !blast_reaches_us(view, item, rival, blast_margin)) {
            best = (kwit_shot){slot, chance};
        }
    }
    return best;
}

kwit_shot kwit_likeliest_shot(const kwit_view *view, const kwit_neighbour *rival) {
    return likeliest_within(view, rival, 0.0f, 1.0f, 0.0f);
}

kwit_shot kwit_best_shot(const kwit_view *view, const kwit_neighbour *rival) {
    const kwit_settings *settings = view->settings;
    const kwit_body *other = kwit_body_of(view, rival);
    bool spares_team = !kwit_is_on(settings->friendly_fire);
    if ((other->pose.condition & KWIT_IMMUNE) || (spares_team && kwit_are_team_mates(view->self, other))) {
        return (kwit_shot){.slot = -1};
    }
    return likeliest_within(view, rival, settings->reaction, spares_team ? settings->team_mate_risk : 1.0f,
                            settings->blast_margin);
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
