/* Converts between the game's axes and units and the library's inner frame, which is in metres from an
 * origin, with x east, y north and z up. */
#ifndef KWIT_BASE_SPACE_H
#define KWIT_BASE_SPACE_H

#include "base/vec.h"

#include <kartwit/base.h>

typedef struct kwit_space {
    kwit_axes axes;
    double metres_per_unit, units_per_metre;
    kwit_vec3 origin; /* m, in the files' frame; near the track, so that floats stay precise */
} kwit_space;

/* With the origin at zero. */
kwit_space kwit_space_of(const kwit_host *host);
/* Whether a host may be used with a track in this space: it names the same axes and units, or none. */
bool kwit_space_suits(const kwit_space *space, const kwit_host *host, kwit_error *error);

/* The game's axes to the files' and back, with no change of unit. */
static inline kwit_vec3 kwit_axes_in(kwit_axes axes, kwit_vec3 v) {
    switch (axes) {
    case KWIT_AXES_GODOT:
        return (kwit_vec3){v.x, -v.z, v.y};
    case KWIT_AXES_UNITY:
        return (kwit_vec3){v.x, v.z, v.y};
    case KWIT_AXES_UNREAL:
        return (kwit_vec3){v.y, v.x, v.z};
    case KWIT_AXES_2D_SCREEN:
        return (kwit_vec3){v.x, -v.y, v.z};
    default:
        return v;
    }
}
static inline kwit_vec3 kwit_axes_out(kwit_axes axes, kwit_vec3 v) {
    /* All the other presets are their own inverse. */
    return axes == KWIT_AXES_GODOT ? (kwit_vec3){v.x, v.z, -v.y} : kwit_axes_in(axes, v);
}

static inline kwit_v3 kwit_point_in(const kwit_space *space, kwit_vec3 point) {
    kwit_vec3 p = kwit_axes_in(space->axes, point);
    double m = space->metres_per_unit;
    return v3((float)(p.x * m - space->origin.x), (float)(p.y * m - space->origin.y),
              (float)(p.z * m - space->origin.z));
}
static inline kwit_vec3 kwit_point_out(const kwit_space *space, kwit_v3 p) {
    double u = space->units_per_metre;
    return kwit_axes_out(space->axes, (kwit_vec3){(p.x + space->origin.x) * u, (p.y + space->origin.y) * u,
                                                  (p.z + space->origin.z) * u});
}
static inline kwit_v3 kwit_direction_in(const kwit_space *space, kwit_vec3 direction) {
    kwit_vec3 d = kwit_axes_in(space->axes, direction);
    return v3((float)d.x, (float)d.y, (float)d.z);
}
static inline kwit_vec3 kwit_direction_out(const kwit_space *space, kwit_v3 d) {
    return kwit_axes_out(space->axes, (kwit_vec3){d.x, d.y, d.z});
}
static inline kwit_v3 kwit_velocity_in(const kwit_space *space, kwit_vec3 velocity) {
    return v3_scale(kwit_direction_in(space, velocity), (float)space->metres_per_unit);
}
static inline kwit_vec3 kwit_velocity_out(const kwit_space *space, kwit_v3 velocity) {
    return kwit_direction_out(space, v3_scale(velocity, (float)space->units_per_metre));
}

#endif
