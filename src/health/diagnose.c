#include "health/diagnose.h"

/* The game and the library do not agree on what the numbers mean. */
static void check_wiring(const kwit_checkup *racer, kwit_health_report *report) {
    kwit_check_units(racer, report);
    if (!racer->body->told) {
        kwit_report_add(report, KWIT_FAULT_NO_STATE, 0.0f, 0.0f, "The game has not told this racer's state.");
    }
    kwit_check_velocity(racer, report);
    /* Each of these three makes nonsense of the next one's evidence. */
    int32_t before = report->count;
    kwit_check_axes(racer, report);
    if (report->count == before) {
        kwit_check_nose(racer, report);
    }
    if (report->count == before) {
        kwit_check_steering(racer, report);
    }
}

void kwit_diagnose(const kwit_checkup *racer, kwit_health_report *report) {
    report->count = 0;
    check_wiring(racer, report);
    if (report->count > 0) {
        return; /* all else follows from that, and would bury it */
    }
    kwit_check_walls(racer, report);
    kwit_check_stuck(racer, report);
    kwit_check_speed(racer, report);
    kwit_check_delay(racer, report);
    kwit_check_figures(racer, report);
    kwit_check_weaving(racer, report);
    kwit_check_corners(racer, report);
}
