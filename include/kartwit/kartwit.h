/* All of kartwit. Each header below also stands alone. */
#ifndef KARTWIT_KARTWIT_H
#define KARTWIT_KARTWIT_H

#include <kartwit/agents.h>
#include <kartwit/base.h>
#include <kartwit/behaviour.h>
#include <kartwit/calibration.h>
#include <kartwit/changes.h>
#include <kartwit/custom.h>
#include <kartwit/decisions.h>
#include <kartwit/detail.h>
#include <kartwit/director.h>
#include <kartwit/dump.h>
#include <kartwit/events.h>
#include <kartwit/health.h>
#include <kartwit/line.h>
#include <kartwit/meters.h>
#include <kartwit/plan.h>
#include <kartwit/probe.h>
#include <kartwit/race.h>
#include <kartwit/snapshot.h>
#include <kartwit/start.h>
#include <kartwit/style.h>
#include <kartwit/track.h>
#include <kartwit/vehicle.h>

#endif
