/* A line on a road whose grip has changed: the same lanes, with the speeds that the road now allows. */
#ifndef KWIT_LINE_RESURFACE_H
#define KWIT_LINE_RESURFACE_H

#include "line/line.h"

/* A copy with lanes of its own, on `track`, which has the stations of the original's track but for their
 * grip. It borrows the rest, so the original must outlive it. kwit_line_destroy frees it. NULL if memory runs
 * out. */
kwit_line *kwit_line_copy(const kwit_line *original, const kwit_track *track, const kwit_host *host);

/* Works out the copy's speeds, and what its branches save, for its track's stations as they are now. The
 * result depends on nothing that the copy held before. Allocates nothing. */
void kwit_line_resurface(kwit_line *copy, const kwit_line *original);

#endif
