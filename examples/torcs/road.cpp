// SPDX-License-Identifier: GPL-2.0-or-later
// The game's straights and arcs, as one ribbon.
#include "adapter.h"

#include <algorithm>
#include <cmath>
#include <vector>

static const double POINT_SPACING = 2.0; // m, at most
static const float TYRE_GRIP = 2.5f;     // times gravity: what a racing car has at speed

// `share` is of the segment's length. The height leaves out the surface's roughness, which is no slope.
static kwit_vec3 centre_of(tTrackSeg *segment, double share) {
    tTrkLocPos place = {};
    place.seg = segment;
    place.toStart = share * (segment->type == TR_STR ? segment->length : segment->arc);
    place.toRight = segment->width / 2;
    float x, y;
    RtTrackLocal2Global(&place, &x, &y, TR_TORIGHT);
    double bank = segment->angle[TR_XS] + place.toStart * segment->Kzw;
    return {x, y, segment->vertex[TR_SR].z + place.toStart * segment->Kzl + place.toRight * tan(bank)};
}

// The game's banking pulls a car inwards but never presses it down, as a real bank would. So the road is
// handed over level from side to side, and the pull counts as grip.
static float grip_of(const tTrackSeg *segment) {
    float rise_to_left = tanf((segment->angle[TR_XS] + segment->angle[TR_XE]) / 2);
    float inwards = segment->type == TR_STR ? 0 : segment->type == TR_RGT ? rise_to_left : -rise_to_left;
    return std::max(segment->surface->kFriction + inwards / TYRE_GRIP, segment->surface->kFriction / 2);
}

// m from the road's edge to the first wall: the pit wall, or the barrier.
static float run_off(const tTrackSeg *segment, int side) {
    float width = 0;
    for (const tTrackSeg *strip = segment->side[side]; strip && strip->style <= TR_CURB;
         strip = strip->side[side]) {
        width += std::min(strip->startWidth, strip->endWidth);
    }
    return width;
}

kwit_track *make_track(const tTrack *track, kwit_error *error) {
    std::vector<kwit_vec3> points;
    std::vector<float> half_widths;
    std::vector<kwit_section_desc> sections;
    tTrackSeg *segment = track->seg->next; // track->seg is the last one
    for (int i = 0; i < track->nseg; i++, segment = segment->next) {
        kwit_section_desc section = kwit_section_desc_default();
        section.from = points.size();
        int steps = std::max(1, (int)ceil(segment->length / POINT_SPACING));
        for (int step = 0; step < steps; step++) {
            points.push_back(centre_of(segment, (double)step / steps));
        }
        half_widths.resize(points.size(), segment->width / 2);
        section.to = points.size();
        section.grip = grip_of(segment);
        section.left_run_off = run_off(segment, TR_SIDE_LFT);
        section.right_run_off = run_off(segment, TR_SIDE_RGT);
        sections.push_back(section);
    }
    kwit_ribbon_desc ribbon = kwit_ribbon_desc_default();
    ribbon.count = points.size();
    ribbon.points = points.data();
    ribbon.left_widths = ribbon.right_widths = half_widths.data();
    ribbon.smooth = false;

    kwit_track_desc desc = kwit_track_desc_default();
    desc.name = track->name;
    desc.ribbons = &ribbon;
    desc.ribbon_count = 1;
    desc.sections = sections.data();
    desc.section_count = sections.size();
    return kwit_track_create(&desc, nullptr, error);
}
