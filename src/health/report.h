/* The health report as the checks write it: each reads its evidence, and adds what it finds. */
#ifndef KWIT_HEALTH_REPORT_H
#define KWIT_HEALTH_REPORT_H

#include "base/format.h"
#include "health/evidence.h"
#include "line/line.h"
#include "world/body.h"

#include <kartwit/health.h>

enum {
    KWIT_MOST_FINDINGS = 16
};

/* One row each in report.c. */
typedef enum kwit_fault {
    KWIT_FAULT_NO_STATE,
    KWIT_FAULT_UNITS,
    KWIT_FAULT_AXES,
    KWIT_FAULT_VELOCITY,
    KWIT_FAULT_FORWARD,
    KWIT_FAULT_NOT_MOVING,
    KWIT_FAULT_STEERING_REVERSED,
    KWIT_FAULT_STEERING_IGNORED,
    KWIT_FAULT_WALL,
    KWIT_FAULT_STUCK,
    KWIT_FAULT_TOP_SPEED_UNREACHED,
    KWIT_FAULT_TOP_SPEED_EXCEEDED,
    KWIT_FAULT_DELAY,
    KWIT_FAULT_SLIDING,
    KWIT_FAULT_LEARNT_GRIP,
    KWIT_FAULT_LEARNT_BRAKING,
    KWIT_FAULT_LEARNT_ACCELERATION,
    KWIT_FAULT_LEARNT_TURNING,
    KWIT_FAULT_WEAVING,
    KWIT_FAULT_CHATTER,
    KWIT_FAULT_SLOW_CORNER,
    KWIT_FAULT_COUNT,
} kwit_fault;

/* A kwit_finding in the inner frame. */
typedef struct kwit_symptom {
    kwit_fault fault;
    float measured, expected;
    bool has_place;
    kwit_place place;
    char text[sizeof(((kwit_finding *)0)->text)];
} kwit_symptom;

typedef struct kwit_health_report {
    int32_t count;
    kwit_symptom symptoms[KWIT_MOST_FINDINGS];
} kwit_health_report;

/* All that the checks may read of a racer. */
typedef struct kwit_checkup {
    const kwit_monitor *monitor;
    const kwit_body *body;
    const kwit_line *line; /* that the monitor was given */
    const kwit_vehicle *told;
    const kwit_vehicle *learnt; /* NULL unless it calibrates */
} kwit_checkup;

const char *kwit_fault_id(kwit_fault fault);
const char *kwit_fault_advice(kwit_fault fault);

/* Adds a finding, and returns it for a place to be set. A full report loses its last. */
KWIT_PRINTF(5)
kwit_symptom *kwit_report_add(kwit_health_report *report, kwit_fault fault, float measured, float expected,
                              const char *format, ...);

void kwit_check_units(const kwit_checkup *racer, kwit_health_report *report);
void kwit_check_axes(const kwit_checkup *racer, kwit_health_report *report);
void kwit_check_velocity(const kwit_checkup *racer, kwit_health_report *report);
void kwit_check_nose(const kwit_checkup *racer, kwit_health_report *report);
void kwit_check_steering(const kwit_checkup *racer, kwit_health_report *report);
void kwit_check_walls(const kwit_checkup *racer, kwit_health_report *report);
void kwit_check_stuck(const kwit_checkup *racer, kwit_health_report *report);
void kwit_check_speed(const kwit_checkup *racer, kwit_health_report *report);
void kwit_check_delay(const kwit_checkup *racer, kwit_health_report *report);
void kwit_check_figures(const kwit_checkup *racer, kwit_health_report *report);
void kwit_check_weaving(const kwit_checkup *racer, kwit_health_report *report);
void kwit_check_corners(const kwit_checkup *racer, kwit_health_report *report);

#endif
