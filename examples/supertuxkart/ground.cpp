// SPDX-License-Identifier: GPL-3.0-or-later
// The ray cast with which the library finds edges, slow ground and pads.
#include "adapter.h"

#include <graphics/material.hpp>
#include <physics/triangle_mesh.hpp>
#include <tracks/track.hpp>
#include <tracks/track_object_manager.hpp>

static const float SLOW_GROUND = 0.9f; // a factor on the top speed below this is not road

static kwit_ground ground_of(const Material *material) {
    if (material->isDriveReset() || material->getCollisionReaction() == Material::RESCUE) {
        return KWIT_GROUND_DROP;
    }
    return material->getMaxSpeedFraction() < SLOW_GROUND ? KWIT_GROUND_RUN_OFF : KWIT_GROUND_ROAD;
}

static bool cast_ray(void *, const kwit_vec3 *from, const kwit_vec3 *to, kwit_hit *hit) {
    const Track *track = Track::getCurrentTrack();
    btVector3 position, normal;
    const Material *material = nullptr;
    bool found =
        track->getTriangleMesh().castRay(to_game(*from), to_game(*to), &position, &material, &normal);
    found |=
        track->getTrackObjectManager()->castRay(to_game(*from), to_game(*to), &position, &material, &normal);
    if (!found) {
        return false;
    }
    hit->position = to_kartwit(position);
    hit->normal = to_kartwit(normal);
    if (material) {
        hit->ground = ground_of(material);
        hit->speed = material->getMaxSpeedFraction();
        hit->grip = 1;
        hit->tag = material->isZipper() ? "boost_pad" : nullptr;
    }
    return true;
}

kwit_probe_desc describe_ground() {
    kwit_probe_desc probe = kwit_probe_desc_default();
    probe.probe = cast_ray;
    probe.gravity = Track::getCurrentTrack()->getGravity();
    return probe;
}
