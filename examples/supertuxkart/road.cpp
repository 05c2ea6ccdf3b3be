// SPDX-License-Identifier: GPL-3.0-or-later
// The game's drive quads, which are what its minimap shows, as rough paths for the library to probe.
#include "adapter.h"

#include <tracks/drive_graph.hpp>
#include <tracks/drive_node.hpp>
#include <tracks/track.hpp>

static const float UPRIGHT = 0.85f; // cosine of the tilt at which wheels slide, unless the road holds them

static void add_point(Road *road, const DriveNode *quad, bool at_exit) {
    const DriveNode &corners = *quad;
    int first = at_exit != DriveGraph::get()->isReverse() ? 2 : 0;
    road->points.push_back(to_kartwit((corners[first] + corners[first + 1]) / 2));
    road->ups.push_back(to_kartwit(quad->getNormal()));
    road->half_widths.push_back(corners[first].distance(corners[first + 1]) / 2);
}

// Takes the quads from `first` on, until they reach one that a road has.
static void add_road(Course *course, unsigned first, std::vector<bool> *taken) {
    Road road;
    const DriveNode *quad = DriveGraph::get()->getNode(first);
    for (unsigned next = first; !(*taken)[next]; next = quad->getSuccessor(0)) {
        (*taken)[next] = true;
        quad = DriveGraph::get()->getNode(next);
        road.barred |= !course->roads.empty() && quad->letAIIgnore();
        add_point(&road, quad, false);
    }
    if (!course->roads.empty()) {
        add_point(&road, quad, true);
    }
    course->roads.push_back(road);
}

static void mark_anti_gravity(Course *course, size_t ribbon) {
    const std::vector<kwit_vec3> &ups = course->roads[ribbon].ups;
    for (size_t first = 0, end = 0; first < ups.size(); first = end + 1) {
        for (end = first; end < ups.size() && ups[end].y < UPRIGHT;) {
            end++;
        }
        if (end > first) {
            kwit_section_desc section = kwit_section_desc_default();
            section.ribbon = static_cast<int32_t>(ribbon);
            section.from = static_cast<double>(first > 0 ? first - 1 : 0);
            section.to = static_cast<double>(std::min(end + 1, ups.size() - 1));
            section.holds = 1;
            course->sections.push_back(section);
        }
    }
}

Course read_course() {
    const DriveGraph *graph = DriveGraph::get();
    Course course;
    std::vector<bool> taken(graph->getNumNodes());
    add_road(&course, graph->getStartNode(), &taken);
    // A branch may fork from another branch, so this goes round until it finds no more.
    for (size_t known = 0; known < course.roads.size();) {
        known = course.roads.size();
        for (unsigned fork = 0; fork < taken.size(); fork++) {
            const DriveNode *quad = graph->getNode(fork);
            for (unsigned way = 1; taken[fork] && way < quad->getNumberOfSuccessors(); way++) {
                if (!taken[quad->getSuccessor(way)]) {
                    add_road(&course, quad->getSuccessor(way), &taken);
                }
            }
        }
    }
    for (size_t ribbon = 0; ribbon < course.roads.size(); ribbon++) {
        mark_anti_gravity(&course, ribbon);
    }
    return course;
}

kwit_track *probe_course(const Course &course, const kwit_host &host, kwit_error *error) {
    std::vector<kwit_ribbon_desc> ribbons;
    for (const Road &road : course.roads) {
        kwit_ribbon_desc ribbon = kwit_ribbon_desc_default();
        ribbon.count = static_cast<int32_t>(road.points.size());
        ribbon.points = road.points.data();
        ribbon.ups = road.ups.data();
        ribbon.left_widths = ribbon.right_widths = road.half_widths.data();
        ribbon.access = road.barred ? KWIT_ACCESS_BARRED : KWIT_ACCESS_BOTH;
        ribbons.push_back(ribbon);
    }
    kwit_track_desc desc = kwit_track_desc_default();
    desc.name = Track::getCurrentTrack()->getIdent().c_str();
    desc.ribbons = ribbons.data();
    desc.ribbon_count = static_cast<int32_t>(ribbons.size());
    desc.sections = course.sections.data();
    desc.section_count = static_cast<int32_t>(course.sections.size());
    desc.spots = course.spots.data();
    desc.spot_count = static_cast<int32_t>(course.spots.size());
    kwit_probe_desc probe = describe_ground();
    return kwit_track_create_probed(&desc, &probe, &host, error);
}
