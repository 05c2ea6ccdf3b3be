/* KartwitCoreRacer: one racer's place in a race, its state and its controls. */
#include "core.h"

/* Bits of switches(). The game's buttons follow them. */
enum {
    SWITCH_REVERSE = 1 << 0,
    SWITCH_DRIFT = 1 << 1,
    SWITCH_HANDBRAKE = 1 << 2,
    BUTTONS_SHIFT = 8,
};

/* (race, behaviour or null, entry, vehicle) */
static variant join(method_call *call) {
    racer_object *self = call->self;
    race_object *race = instance_of(call->arguments[0], &race_class);
    if (self->race || !race || !race->race)
        return from_text("a racer joins one race, which must have been created");
    kwit_vehicle vehicle;
    kwit_error error;
    if (read_vehicle(call, call->arguments[3], &race->track->host, &vehicle, &error) != KWIT_OK)
        return outcome(error.status, &error);

    const yaml_object *yaml = instance_of(call->arguments[1], &yaml_class);
    const variant *entry = call->arguments[2];
    kwit_racer_desc desc = kwit_racer_desc_default();
    desc.id = (uint32_t)int_field(entry, "id", 0);
    desc.name = text_field(call, entry, "name");
    desc.behaviour = yaml ? yaml->behaviour : NULL;
    desc.vehicle = &vehicle;
    desc.team = int_field(entry, "team", 0);
    desc.team_rank = int_field(entry, "team_rank", desc.team_rank);
    desc.calibrate = int_field(entry, "calibrate", 1);
    desc.calibration_group = (uint64_t)int_field(entry, "calibration_group", 0);
    kwit_racer racer;
    kwit_status status = kwit_race_add_racer(race->race, &desc, &racer);
    if (status != KWIT_OK)
        return outcome(status, kwit_race_error(race->race));

    *self = (racer_object){
        .mind = {.behaviour_reference = variant_copy(call->arguments[1]),
                 .behaviour = desc.behaviour,
                 .race = race->race,
                 .racer = racer},
        .race_reference = variant_copy(call->arguments[0]),
        .race = race,
        .next = race->racers,
        .id = desc.id,
        .width = vehicle.width,
        .state = kwit_state_default(),
        .controls = kwit_controls_default(),
    };
    race->racers = self;
    return mind_outcome(&self->mind, KWIT_OK);
}

static void destroy(void *object) {
    racer_object *self = object;
    if (!self->race)
        return;
    racer_object **link = &self->race->racers;
    while (*link != self)
        link = &(*link)->next;
    *link = self->next;
    kwit_race_remove_racer(self->mind.race, self->mind.racer);
    variant_destroy(&self->mind.behaviour_reference);
    variant_destroy(&self->race_reference);
    *self = (racer_object){0};
}

static variant leave(method_call *call) {
    destroy(call->self);
    return NIL;
}

/* ---- State. The next set_state sends what the other setters have noted. ---- */

/* (position, forward, velocity, condition, Vector3(speed_factor, factor_seconds, drift_seconds), drift) */
static variant set_state(method_call *call) {
    racer_object *self = call->self;
    kwit_state *state = &self->state;
    kwit_vec3 figures = to_vec3(call->arguments[4]);
    state->position = to_vec3(call->arguments[0]);
    state->forward = to_vec3(call->arguments[1]);
    state->velocity = to_vec3(call->arguments[2]);
    state->condition = (uint32_t)to_int(call->arguments[3]);
    state->speed_factor = (float)figures.x;
    state->factor_seconds = (float)figures.y;
    state->drift_seconds = (float)figures.z;
    state->drift = to_int(call->arguments[5]);
    return mind_outcome(&self->mind, kwit_race_set_state(self->mind.race, self->mind.racer, state));
}

/* (slot, item, charges) */
static variant set_item(method_call *call) {
    racer_object *self = call->self;
    int32_t slot = to_int(call->arguments[0]);
    if (slot >= 0 && slot < KWIT_ITEM_SLOTS) {
        self->state.items[slot] = to_int(call->arguments[1]);
        self->state.charges[slot] = to_int(call->arguments[2]);
    }
    return NIL;
}

/* (item, seconds) */
static variant set_attached(method_call *call) {
    racer_object *self = call->self;
    self->state.attached_item = to_int(call->arguments[0]);
    self->state.attached_seconds = (float)to_float(call->arguments[1]);
    return NIL;
}

/* (meter, level) */
static variant set_meter(method_call *call) {
    const mind_object *self = call->self;
    float level = (float)to_float(call->arguments[1]);
    return mind_outcome(self,
                        kwit_race_set_meter(self->race, self->racer, to_int(call->arguments[0]), level));
}

/* (vehicle, relearn) */
static variant set_vehicle(method_call *call) {
    racer_object *self = call->self;
    if (!self->race)
        return mind_outcome(&self->mind, KWIT_BAD_ARGUMENT);
    kwit_vehicle vehicle;
    kwit_error error;
    if (read_vehicle(call, call->arguments[0], &self->race->track->host, &vehicle, &error) != KWIT_OK)
        return outcome(error.status, &error);
    self->width = vehicle.width;
    bool relearn = to_bool(call->arguments[1]);
    return mind_outcome(&self->mind,
                        kwit_race_set_vehicle(self->mind.race, self->mind.racer, &vehicle, relearn));
}

/* ---- What the race says ---- */

static variant pad(method_call *call) {
    const kwit_controls *controls = &((const racer_object *)call->self)->controls;
    return from_vec4(controls->steer, controls->throttle, controls->brake, controls->power);
}

static variant switches(method_call *call) {
    const kwit_controls *controls = &((const racer_object *)call->self)->controls;
    return from_int((controls->reverse ? SWITCH_REVERSE : 0) | (controls->drift ? SWITCH_DRIFT : 0) |
                    (controls->handbrake ? SWITCH_HANDBRAKE : 0) |
                    (int64_t)controls->buttons << BUTTONS_SHIFT);
}

static variant held_slot(method_call *call) {
    const racer_object *self = call->self;
    return from_int(self->race ? self->controls.hold_slot : -1);
}

static variant warp_pose(method_call *call) {
    const kwit_controls *controls = &((const racer_object *)call->self)->controls;
    variant pose = variant_create(TYPE(DICTIONARY));
    put(&pose, "position", from_vec3(controls->warp_position));
    put(&pose, "forward", from_vec3(controls->warp_forward));
    put(&pose, "up", from_vec3(controls->warp_up));
    return pose;
}

static variant standing(method_call *call) {
    const mind_object *self = call->self;
    kwit_standing now = kwit_standing_default();
    kwit_race_get_standing(self->race, self->racer, &now);
    variant result = variant_create(TYPE(DICTIONARY));
    put(&result, "place", from_int(now.place));
    put(&result, "laps", from_int(now.laps));
    put(&result, "road", from_int(now.ribbon));
    put(&result, "progress", from_float(now.progress));
    put(&result, "time", from_float(now.time));
    put(&result, "last_lap", from_float(now.last_lap));
    put(&result, "best_lap", from_float(now.best_lap));
    put(&result, "finished", from_bool(now.finished));
    put(&result, "wrong_way", from_bool(now.wrong_way));
    put(&result, "off_road", from_bool(now.off_road));
    return result;
}

static variant findings(method_call *call) {
    const mind_object *self = call->self;
    variant list = variant_create(TYPE(ARRAY));
    kwit_finding finding = kwit_finding_default();
    for (int32_t i = 0; kwit_race_get_finding(self->race, self->racer, i, &finding) == KWIT_OK; i++) {
        variant told = variant_create(TYPE(DICTIONARY));
        put(&told, "id", from_text(finding.id));
        put(&told, "text", from_text(finding.text));
        put(&told, "advice", from_text(finding.advice));
        if (finding.has_place)
            put(&told, "position", from_vec3(finding.position));
        append(&list, told);
    }
    return list;
}

/* ---- What it has learnt. The two that write give "" for a racer that does not calibrate. ---- */

static variant calibration_yaml(method_call *call) {
    const mind_object *self = call->self;
    text_buffer buffer = {0};
    kwit_race_write_calibration(self->race, self->racer, sink_into(&buffer));
    return take_text(&buffer);
}

static variant vehicle_yaml(method_call *call) {
    const racer_object *self = call->self;
    text_buffer buffer = {0};
    kwit_vehicle vehicle = kwit_vehicle_default();
    if (self->race && kwit_race_get_learnt_vehicle(self->mind.race, self->mind.racer, &vehicle) == KWIT_OK)
        kwit_vehicle_write(&vehicle, sink_into(&buffer), &self->race->track->host, NULL);
    return take_text(&buffer);
}

/* (path, bytes) */
static variant load_calibration(method_call *call) {
    const mind_object *self = call->self;
    kwit_bytes bytes = to_bytes(call->arguments[1]);
    const char *path = text_argument(call, 0);
    return mind_outcome(self,
                        kwit_race_parse_calibration(self->race, self->racer, path, bytes.data, bytes.length));
}

static const method_row methods[] = {
    {"join", join, "oodd:s"},
    {"leave", leave, ":"},
    {"set_state", set_state, "vvvivi:s"},
    {"set_item", set_item, "iii:"},
    {"set_attached", set_attached, "if:"},
    {"set_meter", set_meter, "if:s"},
    {"set_vehicle", set_vehicle, "db:s"},
    {"pad", pad, ":q"},
    {"switches", switches, ":i"},
    {"held_slot", held_slot, ":i"},
    {"warp_pose", warp_pose, ":d"},
    {"standing", standing, ":d"},
    {"findings", findings, ":a"},
    {"calibration_yaml", calibration_yaml, ":s"},
    {"vehicle_yaml", vehicle_yaml, ":s"},
    {"load_calibration", load_calibration, "s*:s"},
};

const core_class racer_class = {"KartwitCoreRacer", &mind_class, sizeof(racer_object), destroy, methods,
                                COUNT(methods)};
