#include "base/space.h"

#include "base/memory.h"

kwit_space kwit_space_of(const kwit_host *host) {
    kwit_host full = kwit_host_resolve(host);
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_space space = {full.axes, full.metres_per_unit, 1.0 / full.metres_per_unit, {0, 0, 0}};
    kwit_float_mode_leave(mode);
    return space;
}
