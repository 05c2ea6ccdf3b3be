#include "base/space.h"

#include "base/loader.h"
#include "base/memory.h"

kwit_space kwit_space_of(const kwit_host *host) {
    kwit_host full = kwit_host_resolve(host);
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_space space = {full.axes, full.metres_per_unit, 1.0 / full.metres_per_unit, {0, 0, 0}};
    kwit_float_mode_leave(mode);
    return space;
}

bool kwit_space_suits(const kwit_space *space, const kwit_host *host, kwit_error *error) {
    kwit_host full = kwit_host_resolve(host);
    if ((full.axes == KWIT_AXES_Z_UP && full.metres_per_unit == 1.0) ||
        (full.axes == space->axes && full.metres_per_unit == space->metres_per_unit))
        return true;
    kwit_error_set(error, KWIT_BAD_ARGUMENT,
                   "the track was made with other axes or units than this host's; give the same kwit_host to "
                   "the call that makes the track");
    return false;
}
