/* KartwitCoreRace: a race, with its items, meters, hazards, gates and dump. */
#include "core.h"

#include <stdlib.h>

static variant race_outcome(const race_object *self, kwit_status status) {
    if (!self->race)
        return from_text("the race has not been created");
    return outcome(status, kwit_race_error(self->race));
}

/* What a method that adds something returns: its number, or the error as a String. */
static variant number_or_error(const race_object *self, kwit_status status, int32_t number) {
    return status == KWIT_OK ? from_int(number) : race_outcome(self, status);
}

static void read_spots(race_object *self) {
    kwit_track_info info = kwit_track_info_default();
    kwit_track_get_info(self->track->track, &info);
    self->spots = calloc((size_t)info.spot_count + 1, sizeof *self->spots);
    self->spot_count = self->spots ? info.spot_count : 0;
    for (int32_t i = 0; i < self->spot_count; i++) {
        self->spots[i] = kwit_spot_info_default();
        kwit_track_get_spot(self->track->track, i, &self->spots[i]);
    }
}

/* (track, rules) */
static variant create(method_call *call) {
    race_object *self = call->self;
    const track_object *track = instance_of(call->arguments[0], &track_class);
    if (self->race || !track)
        return from_text("a race is created once, from a track");
    const variant *rules = call->arguments[1];
    kwit_race_desc desc = kwit_race_desc_default();
    desc.track = track->track;
    desc.laps = int_field(rules, "laps", desc.laps);
    desc.seed = (uint64_t)int_field(rules, "random_seed", 1);
    desc.max_racers = desc.calibration_slots = int_field(rules, "max_racers", desc.max_racers);
    desc.max_hazards = int_field(rules, "max_hazards", desc.max_hazards);
    desc.decision_rate = (float)float_field(rules, "decision_rate", desc.decision_rate);
    desc.can_warp = int_field(rules, "can_warp", desc.can_warp);
    desc.item_slots = int_field(rules, "item_slots", desc.item_slots);
    desc.slipstream_gain = float_field(rules, "slipstream_gain", desc.slipstream_gain);
    desc.warp_seconds = float_field(rules, "warp_seconds", desc.warp_seconds);
    desc.box_replaces_item = int_field(rules, "box_replaces_item", desc.box_replaces_item);
    desc.boosts_add_up = int_field(rules, "boosts_add_up", desc.boosts_add_up);
    kwit_error error;
    self->race = kwit_race_create(&desc, &track->host, &error);
    if (!self->race)
        return outcome(error.status, &error);
    self->track = track;
    self->track_reference = variant_copy(call->arguments[0]);
    read_spots(self);
    return race_outcome(self, KWIT_OK);
}

/* (seconds) */
static variant update(method_call *call) {
    race_object *self = call->self;
    kwit_status status = kwit_race_update(self->race, to_float(call->arguments[0]));
    for (racer_object *racer = self->racers; racer && status == KWIT_OK; racer = racer->next)
        kwit_race_get_controls(self->race, racer->mind.racer, &racer->controls);
    return race_outcome(self, status);
}

/* (director or null) */
static variant set_director(method_call *call) {
    race_object *self = call->self;
    const yaml_object *yaml = instance_of(call->arguments[0], &yaml_class);
    kwit_status status = kwit_race_set_director(self->race, yaml ? yaml->director : NULL);
    if (status == KWIT_OK) {
        variant_destroy(&self->director_reference);
        self->director_reference = variant_copy(call->arguments[0]);
    }
    return race_outcome(self, status);
}

/* (pace_speed, formation_laps) */
static variant begin_rolling_start(method_call *call) {
    race_object *self = call->self;
    float pace_speed = (float)to_float(call->arguments[0]);
    return race_outcome(self,
                        kwit_race_begin_rolling_start(self->race, pace_speed, to_int(call->arguments[1])));
}

static variant is_rolling(method_call *call) {
    const race_object *self = call->self;
    return from_bool(self->race && kwit_race_is_rolling(self->race));
}

/* ---- Items and meters ---- */

/* (item, number of what it is when sent backwards) */
static variant add_item(method_call *call) {
    race_object *self = call->self;
    const variant *item = call->arguments[0];
    kwit_item_desc desc = kwit_item_desc_default();
    desc.name = text_field(call, item, "name");
    desc.role = text_field(call, item, "role");
    desc.charges = int_field(item, "charges", desc.charges);
    desc.speed = (float)float_field(item, "speed", 0);
    desc.range = (float)float_field(item, "reach", 0);
    desc.homing = (float)float_field(item, "homing", 0);
    desc.area = (float)float_field(item, "area", 0);
    desc.boost = (float)float_field(item, "boost", desc.boost);
    desc.duration = (float)float_field(item, "duration", 0);
    desc.fade = (float)float_field(item, "fade", 0);
    desc.forwards = int_field(item, "forwards", 0);
    desc.backwards = int_field(item, "backwards", 0);
    desc.can_hold = int_field(item, "can_hold", 0);
    desc.hits = (kwit_item_hits)int_field(item, "hits", KWIT_HITS_NEARBY);
    desc.blast = (float)float_field(item, "blast", 0);
    desc.aims_itself = int_field(item, "aims_itself", 0);
    desc.passes_on_touch = int_field(item, "passes_on_touch", 0);
    desc.backwards_item = to_int(call->arguments[1]);
    int32_t number = 0;
    kwit_status status = kwit_race_add_item(self->race, &desc, &number);
    return number_or_error(self, status, number);
}

/* (name) */
static variant add_button(method_call *call) {
    race_object *self = call->self;
    int32_t bit = 0;
    kwit_status status = kwit_race_add_button(self->race, text_argument(call, 0), &bit);
    return number_or_error(self, status, bit);
}

/* (meter, button) */
static variant add_meter(method_call *call) {
    race_object *self = call->self;
    const variant *meter = call->arguments[0];
    kwit_meter_desc desc = kwit_meter_desc_default();
    desc.button = to_int(call->arguments[1]);
    desc.name = text_field(call, meter, "name");
    desc.role = text_field(call, meter, "role");
    desc.capacity = (float)float_field(meter, "capacity", desc.capacity);
    desc.drain = (float)float_field(meter, "drain", desc.drain);
    desc.boost = (float)float_field(meter, "boost", desc.boost);
    desc.acceleration = (float)float_field(meter, "acceleration", desc.acceleration);
    desc.fade = (float)float_field(meter, "fade", desc.fade);
    desc.refill = (float)float_field(meter, "refill", 0);
    desc.drift_refill = (float)float_field(meter, "drift_refill", 0);
    int32_t number = 0;
    kwit_status status = kwit_race_add_meter(self->race, &desc, &number);
    return number_or_error(self, status, number);
}

/* (meter, tag, amount) */
static variant add_meter_pickup(method_call *call) {
    race_object *self = call->self;
    return race_outcome(self, kwit_race_add_meter_pickup(self->race, to_int(call->arguments[0]),
                                                         text_argument(call, 1),
                                                         (float)to_float(call->arguments[2])));
}

/* ---- Hazards. A script holds a handle as an Array of its two numbers, which is empty until it is added.
 * ---- */

static kwit_racer racer_in(const race_object *self, const variant *value) {
    const racer_object *racer = instance_of(value, &racer_class);
    return racer && racer->race == self ? racer->mind.racer : (kwit_racer){0, 0};
}

static kwit_hazard to_hazard(const variant *handle) {
    variant slot = get_element(handle, 0), generation = get_element(handle, 1);
    return (kwit_hazard){(uint32_t)to_int(&slot), (uint32_t)to_int(&generation)};
}

/* (handle, position, velocity, Vector3(kind, radius, strength), sender, target): adds it, or moves it. */
static variant put_hazard(method_call *call) {
    race_object *self = call->self;
    kwit_vec3 figures = to_vec3(call->arguments[3]);
    variant kind = from_float(figures.x);
    kwit_hazard_desc desc = kwit_hazard_desc_default();
    desc.position = to_vec3(call->arguments[1]);
    desc.velocity = to_vec3(call->arguments[2]);
    desc.kind = (kwit_hazard_kind)to_int(&kind);
    desc.radius = (float)figures.y;
    desc.strength = (float)figures.z;
    desc.owner = racer_in(self, call->arguments[4]);
    desc.target = racer_in(self, call->arguments[5]);
    variant *handle = (variant *)call->arguments[0];
    if (element_count(handle) > 0)
        return race_outcome(self, kwit_race_set_hazard(self->race, to_hazard(handle), &desc));
    kwit_hazard hazard;
    kwit_status status = kwit_race_add_hazard(self->race, &desc, &hazard);
    if (status == KWIT_OK) {
        append(handle, from_int((int32_t)hazard.slot));
        append(handle, from_int((int32_t)hazard.generation));
    }
    return race_outcome(self, status);
}

/* (handle) */
static variant remove_hazard(method_call *call) {
    race_object *self = call->self;
    return race_outcome(self, kwit_race_remove_hazard(self->race, to_hazard(call->arguments[0])));
}

/* (victim, attacker or null, item) */
static variant report_hit(method_call *call) {
    race_object *self = call->self;
    return race_outcome(self,
                        kwit_race_report_hit(self->race, racer_in(self, call->arguments[0]),
                                             racer_in(self, call->arguments[1]), to_int(call->arguments[2])));
}

/* ---- The changing parts of the track ---- */

/* (spot, seconds) */
static variant set_spot(method_call *call) {
    race_object *self = call->self;
    float seconds = (float)to_float(call->arguments[1]);
    return race_outcome(self, kwit_race_set_spot(self->race, to_int(call->arguments[0]), seconds, 0));
}

/* (gate, open, seconds) */
static variant set_gate(method_call *call) {
    race_object *self = call->self;
    return race_outcome(self,
                        kwit_race_set_gate(self->race, to_int(call->arguments[0]),
                                           to_bool(call->arguments[1]), (float)to_float(call->arguments[2])));
}

/* (patch, ribbon, from, to, grip) */
static variant set_grip(method_call *call) {
    race_object *self = call->self;
    const variant *const *given = call->arguments;
    return race_outcome(self, kwit_race_set_grip(self->race, to_int(given[0]), to_int(given[1]),
                                                 (float)to_float(given[2]), (float)to_float(given[3]),
                                                 (float)to_float(given[4])));
}

/* ---- The dump ---- */

/* (rate) */
static variant begin_dump(method_call *call) {
    race_object *self = call->self;
    kwit_error error;
    if (recording_begin(&self->recording, to_float(call->arguments[0]), &error) != KWIT_OK)
        return outcome(error.status, &error);
    return race_outcome(self, kwit_race_record(self->race, self->recording.dump));
}

static variant take_dump(method_call *call) {
    race_object *self = call->self;
    return take_text(&self->recording.lines);
}

static variant end_dump(method_call *call) {
    race_object *self = call->self;
    recording_end(&self->recording);
    return NIL;
}

static void destroy(void *object) {
    race_object *self = object;
    recording_end(&self->recording);
    kwit_race_destroy(self->race);
    free(self->spots);
    variant_destroy(&self->director_reference);
    variant_destroy(&self->track_reference);
}

static const method_row methods[] = {
    {"create", create, "o*:s"},
    {"update", update, "f:s"},
    {"poll", race_poll, ":a"},
    {"draw", race_draw, "oi:a"},
    {"set_director", set_director, "o:s"},
    {"begin_rolling_start", begin_rolling_start, "fi:s"},
    {"is_rolling", is_rolling, ":b"},
    {"add_item", add_item, "oi:*"},
    {"add_button", add_button, "s:*"},
    {"add_meter", add_meter, "oi:*"},
    {"add_meter_pickup", add_meter_pickup, "isf:s"},
    {"put_hazard", put_hazard, "avvvoo:s"},
    {"remove_hazard", remove_hazard, "a:s"},
    {"report_hit", report_hit, "ooi:s"},
    {"set_spot", set_spot, "if:s"},
    {"set_gate", set_gate, "ibf:s"},
    {"set_grip", set_grip, "iifff:s"},
    {"begin_dump", begin_dump, "f:s"},
    {"take_dump", take_dump, ":s"},
    {"end_dump", end_dump, ":"},
};

const core_class race_class = {"KartwitCoreRace", NULL,    sizeof(race_object),
                               destroy,           methods, COUNT(methods)};
