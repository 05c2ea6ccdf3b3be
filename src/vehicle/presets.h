/* Typical vehicles of each common kind, at any size and top speed. */
#ifndef KWIT_VEHICLE_PRESETS_H
#define KWIT_VEHICLE_PRESETS_H

#include <kartwit/vehicle.h>

typedef enum kwit_preset {
    KWIT_PRESET_KART,
    KWIT_PRESET_CAR,
    KWIT_PRESET_SPHERE_KART,
    KWIT_PRESET_KINEMATIC_KART,
    KWIT_PRESET_HOVER,
    KWIT_PRESET_BOAT,
    KWIT_PRESET_BIKE,
    KWIT_PRESET_COUNT,
} kwit_preset;

/* Ends in NULL. */
extern const char *const kwit_preset_names[KWIT_PRESET_COUNT + 1];

/* In metres, at its own size and top speed. */
const kwit_vehicle *kwit_preset_vehicle(kwit_preset preset);

/* The same kind at another size (m) and top speed (m/s). */
kwit_vehicle kwit_preset_resized(kwit_preset preset, float length, float width, float top_speed);

#endif
