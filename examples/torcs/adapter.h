// SPDX-License-Identifier: GPL-2.0-or-later
// Translates between TORCS and kartwit. Both use metres and a right-handed frame with z up.
#ifndef KARTWIT_TORCS_ADAPTER_H
#define KARTWIT_TORCS_ADAPTER_H

#include <kartwit/kartwit.h>

#include <tgf.h>

#include <car.h>
#include <raceman.h>
#include <robot.h>
#include <robottools.h>
#include <track.h>

kwit_track *make_track(const tTrack *track, kwit_error *error);

kwit_vehicle describe_car(const tCarElt *car);
kwit_state read_state(const tCarElt *car);
// Adds what only the car's own driver can feel: wheel slip and flight.
void read_wheels(const tCarElt *car, kwit_state *state);
void apply_controls(const kwit_controls &controls, tCarElt *car);

#endif
