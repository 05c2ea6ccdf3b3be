#include "race/health.h"

#include <string.h>

void kwit_health_take_sample(kwit_race *race, int32_t slot) {
    const kwit_racer_state *state = &race->states[slot];
    const kwit_driver *driver = &state->driver;
    bool held_back = !driver->intent.drives || driver->intent.most_speed < INFINITY;
    const kwit_yaw_response *response = &driver->controller.stick.response;
    kwit_demand demand = {
        .wheel = driver->controls.wheel,
        .throttle = driver->controls.throttle,
        .reverse = driver->controls.reverse,
        .pace = held_back ? 0.0f : driver->intent.pace * driver->skill * state->power,
        .delay = response->delay,
        .lag = response->lag,
        .trust = response->trust,
    };
    kwit_monitor_sample(&race->monitors[slot], &race->world, slot, race->setups[slot].line, &demand);
}

void kwit_health_report_on(const kwit_race *race, int32_t slot, kwit_health_report *report) {
    const kwit_line *line = race->setups[slot].line;
    const kwit_view view = kwit_race_view(race, slot);
    kwit_checkup checkup = {
        .monitor = &race->monitors[slot],
        .body = &race->world.bodies[slot],
        .line = line,
        .told = kwit_told_vehicle(&view),
        .learnt = view.learnt.vehicle,
    };
    kwit_diagnose(&checkup, report);
}

void kwit_finding_init(kwit_finding *finding, uint32_t size) {
    static const kwit_finding defaults = {.id = "", .advice = ""};
    kwit_sized_init(finding, size, &defaults, sizeof defaults);
}

static kwit_finding finding_of(const kwit_track *track, const kwit_symptom *symptom) {
    kwit_finding finding = {
        .has_place = symptom->has_place,
        .id = kwit_fault_id(symptom->fault),
        .advice = kwit_fault_advice(symptom->fault),
        .measured = symptom->measured,
        .expected = symptom->expected,
    };
    if (symptom->has_place) {
        finding.position = kwit_point_out(&track->space, kwit_track_point(track, symptom->place));
    }
    memcpy(finding.text, symptom->text, sizeof finding.text);
    return finding;
}

kwit_status kwit_race_get_finding(kwit_race *race, kwit_racer racer, int32_t index, kwit_finding *finding) {
    kwit_status status = kwit_race_check_bot(race, racer, __func__);
    if (status != KWIT_OK) {
        return status;
    }
    if (!finding || finding->size < sizeof finding->size) {
        return kwit_race_bad_struct(race, __func__, "kwit_finding");
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_health_report report;
    kwit_health_report_on(race, (int32_t)racer.slot, &report);
    if (kwit_is_index(index, report.count)) {
        kwit_finding full = finding_of(race->world.track, &report.symptoms[index]);
        status = kwit_sized_write(finding, &full, sizeof full)
                     ? KWIT_OK
                     : kwit_race_bad_struct(race, __func__, "kwit_finding");
    } else {
        status = kwit_race_fail(race, KWIT_NOT_FOUND, "%s: there is no finding %d; racer %u has %d", __func__,
                                (int)index, race->world.bodies[racer.slot].id, (int)report.count);
    }
    kwit_float_mode_leave(mode);
    return status;
}
