/* Sensors of the items that a racer holds. */
#include "sense/sensors.h"

#include "perceive/items.h"

#include <string.h>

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
    const kwit_pose *pose = &s->self->pose;
    float running = s->view->world->rules.boosts_add_up ? kwit_maxf(pose->speed_factor - 1.0f, 0.0f) : 0.0f;
    float gain = 0.0f;
    for (int i = 1; i <= BOOST_SAMPLES; i++) {
        /* A boost that fades is worth half of that time at its full speed. */
        float seconds = item->duration + 0.5f * item->fade;
        float ahead = seconds * top * (float)i / BOOST_SAMPLES;
        float had = ahead < pose->factor_seconds * top ? running * top : 0.0f;
        const kwit_lane_point *line =
            &s->view->route_line
                 ->lanes[KWIT_LANE_RACING][kwit_strip_cursor(s->view->strip, s->distance + ahead).index];
        gain += kwit_minf(line->limit, item->boost * top + had) - kwit_minf(line->limit, line->speed + had);
    }
    return gain / (BOOST_SAMPLES * (item->boost - 1.0f) * top);
}

float kwit_sense_boosts_add_up(const kwit_senses *s) {
    return s->view->world->rules.boosts_add_up;
}

float kwit_sense_overwrite_seconds(const kwit_senses *s) {
    const kwit_world *world = s->view->world;
    if (!world->rules.box_replaces_item || kwit_sense_item_free_slots(s) > 0.0f) {
        return KWIT_NEVER;
    }
    kwit_target spots[KWIT_LIST_MOST];
    float soonest = KWIT_NEVER;
    for (int32_t i = 0, count = kwit_list_spots(s->view, KWIT_LIST_MOST, spots); i < count; i++) {
        if (strcmp(world->track->spots[spots[i].id].tag, KWIT_ITEM_BOX_TAG) == 0) {
            soonest = kwit_minf(soonest, kwit_maxf(spots[i].gap, 0.0f) / s->speed);
        }
    }
    for (int32_t i = 0; i < s->view->hazards->count; i++) {
        const kwit_seen_hazard *seen = &s->view->hazards->list[i];
        if (seen->hazard->kind == KWIT_HAZARD_PICKUP && seen->gap > 0.0f) {
            soonest = kwit_minf(soonest, seen->gap / s->speed);
        }
    }
    return soonest;
}

float kwit_sense_attachment_role(const kwit_senses *s) {
    const kwit_item *item = kwit_attachment_of(s->view->world, s->self);
    return item ? item->role_code : 0.0f;
}

float kwit_sense_attachment_seconds(const kwit_senses *s) {
    const kwit_pose *pose = &s->self->pose;
    bool known = pose->attached_item != 0 && pose->attached_seconds > 0.0f;
    return known ? kwit_minf(pose->attached_seconds, KWIT_NEVER) : KWIT_NEVER;
}

float kwit_sense_attachment_hurts_rivals(const kwit_senses *s) {
    return kwit_hurts_those_near(kwit_attachment_of(s->view->world, s->self));
}

float kwit_sense_rival_attachment_role(const kwit_senses *s) {
    const kwit_item *item = kwit_attachment_of(s->view->world, kwit_body_of(s->view, s->target->rival));
    return item ? item->role_code : 0.0f;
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
