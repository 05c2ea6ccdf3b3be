/* Runs the health checks in the order in which their faults should be mended. */
#ifndef KWIT_HEALTH_DIAGNOSE_H
#define KWIT_HEALTH_DIAGNOSE_H

#include "health/report.h"

void kwit_diagnose(const kwit_checkup *racer, kwit_health_report *report);

#endif
