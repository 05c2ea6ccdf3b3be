/* Sensors of the items that a racer holds. */
#include "sense/sensors.h"

#include "perceive/items.h"

enum {
    BOOST_SAMPLES = 5 /* places on the road that a boost would cover */
};

static const kwit_item *first_item(const kwit_senses *s, kwit_item_test *test) {
    int32_t slot = kwit_first_slot(s->view->world, s->self, test);
    return slot < 0 ? NULL : kwit_item_in(s->view->world, s->self, slot);
}

float kwit_sense_item_role(const kwit_senses *s) {
    const kwit_item *item = first_item(s, kwit_item_any);
    return item ? item->role_code : 0.0f;
}

static float count_items(const kwit_senses *s, kwit_item_test *test) {
    int count = 0;
    for (int slot = 0; slot < KWIT_ITEM_SLOTS; slot++) {
        const kwit_item *item = kwit_item_in(s->view->world, s->self, slot);
        count += item && test(item);
    }
    return (float)count;
}

float kwit_sense_item_count(const kwit_senses *s) {
    return count_items(s, kwit_item_any);
}

float kwit_sense_item_free_slots(const kwit_senses *s) {
    return kwit_maxf((float)s->view->world->rules.item_slots - kwit_sense_item_count(s), 0.0f);
}

float kwit_sense_item_boosts(const kwit_senses *s) {
    return count_items(s, kwit_item_boosts);
}

float kwit_sense_item_guards(const kwit_senses *s) {
    return count_items(s, kwit_item_guards);
}

float kwit_sense_boost_gain(const kwit_senses *s) {

    const kwit_item *item = first_item(s, kwit_item_boosts);
    if (!item) {
        return 0.0f;
    }
    float top = s->self->top_speed;
    float gain = 0.0f;
    for (int i = 1; i <= BOOST_SAMPLES; i++) {
        float ahead = item->duration * top * (float)i / BOOST_SAMPLES;
        const kwit_lane_point *line =
            &s->view->route_line
                 ->lanes[KWIT_LANE_RACING][kwit_strip_cursor(s->view->strip, s->distance + ahead).index];
        gain += kwit_minf(line->limit, item->boost * top) - line->speed;
    }
    return gain / (BOOST_SAMPLES * (item->boost - 1.0f) * top);
}

static const kwit_item *slot_item(const kwit_senses *s) {
    return kwit_item_in(s->view->world, s->self, (int32_t)s->target->id);
}

float kwit_sense_slot_role(const kwit_senses *s) {
    return slot_item(s)->role_code;
}

float kwit_sense_slot_name(const kwit_senses *s) {
    return slot_item(s)->name_code;
}

float kwit_sense_slot_charges(const kwit_senses *s) {
    int32_t left = s->self->pose.charges[s->target->id];
    return (float)(left > 0 ? left : slot_item(s)->charges);
}

float kwit_sense_slot_held_seconds(const kwit_senses *s) {
    return s->self->held_seconds[s->target->id];
}

float kwit_sense_slot_backwards_role(const kwit_senses *s) {
    return kwit_sent_backwards(slot_item(s))->role_code;
}

float kwit_sense_slot_hits(const kwit_senses *s) {
    return (float)slot_item(s)->hits;
}

float kwit_sense_slot_victims(const kwit_senses *s) {
    const kwit_settings *settings = s->view->settings;
    kwit_victims victims = kwit_count_victims(s->view, slot_item(s));
    bool spares_team = victims.team_mates == 0 || kwit_is_on(settings->friendly_fire);
    bool noticed = s->self->held_seconds[s->target->id] >= settings->reaction;
    return spares_team && noticed ? (float)victims.rivals : 0.0f;
}

float kwit_sense_slot_team_victims(const kwit_senses *s) {
    return (float)kwit_count_victims(s->view, slot_item(s)).team_mates;
}
