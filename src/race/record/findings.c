#include "race/record/findings.h"

#include "race/health.h"
#include "race/record/outline.h"

#define CHECK_PERIOD 0.5   /* s */
#define REFRESH_PERIOD 5.0 /* s; the numbers move on, and a reader may have only a part of the dump */

_Static_assert(KWIT_FAULT_COUNT <= 32, "a bit for each");

static void write_symptom(const kwit_emitter *emitter, const kwit_track *track, const kwit_symptom *symptom) {
    emit_object(emitter, NULL);
    emit_text(emitter, "id", kwit_fault_id(symptom->fault));
    emit_text(emitter, "text", symptom->text);
    emit_text(emitter, "advice", kwit_fault_advice(symptom->fault));
    emit_rounded(emitter, "measured", symptom->measured);
    emit_rounded(emitter, "expected", symptom->expected);
    if (symptom->has_place) {
        kwit_write_position(emitter, track, kwit_track_point(track, symptom->place));
        emit_rounded(emitter, "distance", kwit_track_progress(track, symptom->place));
    }
    emit_object_end(emitter);
}

/* A flight recorder must always hold at least one line. */
static double refresh_period(const kwit_dump *dump) {
    double kept = 0.5 * dump->desc.keep_seconds;
    return kept > 0.0 && kept < REFRESH_PERIOD ? kept : REFRESH_PERIOD;
}

void kwit_record_findings(kwit_dump *dump, const kwit_race *race, int32_t slot, kwit_health_told *told) {
    bool finished = race->world.bodies[slot].laps.finished;
    if (!told->begun) {
        /* The first check is at once, but a clean report waits for the second, when there is some evidence.
         */
        *told =
            (kwit_health_told){-INFINITY, dump->now + CHECK_PERIOD - refresh_period(dump), 0, true, finished};
    }
    bool due = finished != told->finished || fabs(dump->now - told->written) >= refresh_period(dump);
    if (!due && fabs(dump->now - told->checked) < CHECK_PERIOD) {
        return;
    }
    told->checked = dump->now;
    kwit_health_report report;
    kwit_health_report_on(race, slot, &report);
    uint32_t faults = 0;
    for (int32_t i = 0; i < report.count; i++) {
        faults |= 1u << report.symptoms[i].fault;
    }
    if (!due && faults == told->faults) {
        return;
    }
    *told = (kwit_health_told){dump->now, dump->now, faults, true, finished};
    const kwit_emitter *emitter = kwit_dump_open_line(dump, "health", kwit_dump_subject(dump, slot));
    emit_array(emitter, "findings");
    for (int32_t i = 0; i < report.count; i++) {
        write_symptom(emitter, race->world.track, &report.symptoms[i]);
    }
    emit_array_end(emitter);
    kwit_dump_close_line(dump);
}
