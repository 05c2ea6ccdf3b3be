/* What a race tells its scripts after an update: events, and debug drawing. */
#include "core.h"

#include <math.h>

/* NULL for a kind that scripts are not told of. */
static const char *kind_name(kwit_event_kind kind) {
    static const char *const names[] = {
        [KWIT_EVENT_WINNER] = "action", [KWIT_EVENT_LAP] = "lap", [KWIT_EVENT_FINISH] = "finish",
        [KWIT_EVENT_WARP] = "warp",     [KWIT_EVENT_HIT] = "hit", [KWIT_EVENT_TOUCH] = "touch",
        [KWIT_EVENT_PASS] = "pass",
    };
    return (int32_t)kind < COUNT(names) ? names[kind] : NULL;
}

static variant new_event(const char *kind, uint32_t id) {
    variant event = variant_create(TYPE(DICTIONARY));
    put(&event, "kind", from_text(kind));
    put(&event, "id", from_int(id));
    return event;
}

static variant from_event(kwit_race *race, const kwit_event *event) {
    variant told = new_event(kind_name(event->kind), event->id);
    if (event->kind == KWIT_EVENT_WINNER) {
        const kwit_behaviour *behaviour = kwit_race_behaviour(race, event->racer);
        put(&told, "channel", part_name(behaviour, KWIT_PART_CHANNEL, event->channel));
        put(&told, "action", part_name(behaviour, KWIT_PART_ACTION, event->action));
    } else {
        put(&told, "other", from_target(event->other_id));
        put(&told, "item", from_int(event->item));
    }
    return told;
}

static kwit_vec3 between(kwit_vec3 from, kwit_vec3 to) {
    return (kwit_vec3){to.x - from.x, to.y - from.y, to.z - from.z};
}

static double dot(kwit_vec3 a, kwit_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* The whole of the racer's step is tested, since a fast one can cross a spot between two updates. */
static bool has_entered(const racer_object *racer, const kwit_spot_info *spot) {
    double reach = spot->radius + racer->width / 2;
    kwit_vec3 step = between(racer->last_position, racer->state.position);
    kwit_vec3 to_spot = between(racer->last_position, spot->position);
    double along = dot(to_spot, step);
    if (along <= 0 || dot(to_spot, to_spot) <= reach * reach)
        return false;
    double share = fmin(along / dot(step, step), 1);
    kwit_vec3 miss = between((kwit_vec3){step.x * share, step.y * share, step.z * share}, to_spot);
    return dot(miss, miss) <= reach * reach;
}

static void find_spots_entered(const race_object *race, racer_object *racer, variant *events) {
    bool has_driven = racer->has_last_position && !(racer->state.condition & KWIT_WARPED);
    for (int32_t i = 0; has_driven && i < race->spot_count; i++) {
        if (!has_entered(racer, &race->spots[i]))
            continue;
        variant event = new_event("spot", racer->id);
        put(&event, "spot", from_int(i));
        append(events, event);
    }
    racer->last_position = racer->state.position;
    racer->has_last_position = true;
}

/* The library's events, and two of our own: a racer enters a spot, and a bot uses an item. */
variant race_poll(method_call *call) {
    race_object *self = call->self;
    variant events = variant_create(TYPE(ARRAY));
    for (kwit_event event = kwit_event_default(); self->race && kwit_race_poll(self->race, &event);) {
        if (kind_name(event.kind))
            append(&events, from_event(self->race, &event));
    }
    for (racer_object *racer = self->racers; racer; racer = racer->next) {
        if (racer->controls.use_slot >= 0) {
            variant event = new_event("use", racer->id);
            put(&event, "slot", from_int(racer->controls.use_slot));
            put(&event, "backwards", from_bool(racer->controls.backwards));
            append(&events, event);
        }
        find_spots_entered(self, racer, &events);
    }
    return events;
}

static void draw_line(void *shapes, const kwit_vec3 *from, const kwit_vec3 *to, uint32_t colour) {
    append(shapes, from_vec3(*from));
    append(shapes, from_vec3(*to));
    append(shapes, from_int(colour));
}

/* (racer or null, layers): three elements for each line, which are its ends and its colour. */
variant race_draw(method_call *call) {
    race_object *self = call->self;
    const racer_object *racer = instance_of(call->arguments[0], &racer_class);
    variant lines = variant_create(TYPE(ARRAY));
    kwit_canvas canvas = kwit_canvas_default();
    canvas.layers = (uint32_t)to_int(call->arguments[1]);
    canvas.user = &lines;
    canvas.line = draw_line;
    kwit_race_draw(self->race, racer ? racer->mind.racer : (kwit_racer){0, 0}, &canvas);
    return lines;
}
