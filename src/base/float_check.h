/* Notices the compiler flags that change results and that no macro shows, so that strict_float.h cannot
 * refuse them. */
#ifndef KWIT_BASE_FLOAT_CHECK_H
#define KWIT_BASE_FLOAT_CHECK_H

#include <kartwit/base.h>

/* Whether this build rounds each operation as it is written. If not, `error` names the flag. */
bool kwit_float_check_build(kwit_error *error);

#endif
