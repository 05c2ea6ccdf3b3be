/* Invariants: what holds unless the library itself has a bug. A user's mistake gets a status instead.
 * They are checked only when the build option `asserts` is on, as it is in debug and sanitized builds. */
#ifndef KWIT_BASE_ASSERT_H
#define KWIT_BASE_ASSERT_H

#ifdef KWIT_ASSERTS
#undef NDEBUG
#include <assert.h>
#define KWIT_ASSERT(condition) assert(condition)
#else
/* The condition is still compiled, so that it cannot go stale, but it is never evaluated. */
#define KWIT_ASSERT(condition) ((void)sizeof(!(condition)))
#endif

#endif
