/* Sensors of a racer's meters, and of the spots that refill them. */
#include "sense/sensors.h"

#include "perceive/meters.h"

static const kwit_meter *target_meter(const kwit_senses *s) {
    return &s->view->world->meters[s->target->id];
}

static float target_level(const kwit_senses *s) {
    return s->self->meter_levels[s->target->id];
}

float kwit_sense_meter_name(const kwit_senses *s) {
    return target_meter(s)->name_code;
}

float kwit_sense_meter_role(const kwit_senses *s) {
    return target_meter(s)->role_code;
}

float kwit_sense_meter_fill(const kwit_senses *s) {
    return target_level(s) / target_meter(s)->capacity;
}

float kwit_sense_meter_seconds(const kwit_senses *s) {
    return kwit_minf(target_level(s) / target_meter(s)->drain, KWIT_NEVER);
}

float kwit_sense_meter_full_seconds(const kwit_senses *s) {
    const kwit_meter *meter = target_meter(s);
    float room = meter->capacity - target_level(s);
    float rate = meter->refill + (s->self->pose.drift != 0 ? meter->drift_refill : 0.0f);
    if (room <= 0.0f) {
        return 0.0f;
    }
    return rate > 0.0f ? kwit_minf(room / rate, KWIT_NEVER) : KWIT_NEVER;
}

float kwit_sense_meter_finish_share(const kwit_senses *s) {
    const kwit_strip *main = kwit_main_strip(s->view->world);
    int32_t laps = main->closed ? s->view->world->laps : 1;
    float to_go = (float)((double)laps * main->length - s->self->laps.progress);
    if (laps == 0 || to_go <= 0.0f) {
        return 0.0f;
    }
    return kwit_minf(target_level(s) / target_meter(s)->drain * s->self->top_speed / to_go, 1.0f);
}

float kwit_sense_meter_gain(const kwit_senses *s) {
    return target_level(s) > 0.0f ? kwit_meter_gain(s->view, target_meter(s)) : 0.0f;
}

float kwit_sense_spot_refill(const kwit_senses *s) {
    const kwit_world *world = s->view->world;
    if (world->meter_pickup_count == 0) {
        return 0.0f;
    }
    float tag = kwit_sense_spot_tag(s);
    float most = 0.0f;
    for (int32_t i = 0; i < world->meter_pickup_count; i++) {
        const kwit_meter_pickup *pickup = &world->meter_pickups[i];
        if (pickup->tag_code == tag) {
            float capacity = world->meters[pickup->meter].capacity;
            float room = capacity - s->self->meter_levels[pickup->meter];
            most = kwit_maxf(most, kwit_minf(pickup->amount, room) / capacity);
        }
    }
    return most;
}
