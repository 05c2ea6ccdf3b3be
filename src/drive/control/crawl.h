/* The controls for a recovery's slow arcs. */
#ifndef KWIT_DRIVE_CONTROL_CRAWL_H
#define KWIT_DRIVE_CONTROL_CRAWL_H

#include "drive/control/tick.h"

kwit_driver_controls kwit_crawl_controls(const kwit_control_tick *tick, const kwit_crawl *crawl);

#endif
