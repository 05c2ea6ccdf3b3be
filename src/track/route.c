/* Builds a branch's route: a lead-in along its parent, the branch itself, and a lead-out along the road that
 * it joins. The three are blended into one smooth strip that stays on the roads. */
#include "track/build.h"

#include <string.h>

/* The leads. */
#define LEAD_LENGTH 15.0f       /* road widths: room to brake and line up for the branch */
#define LEAD_LAP_FRACTION 0.25f /* the most of a short lap that one lead may cover */
/* The share of its usual length to which a lead may be cut so that it ends on open road. */
#define SHORTEST_LEAD 0.6f
#define CRAMPED 0.6f /* a bend's inner width over its radius, from which it is too tight to end a lead in */
#define VEER 2.5f    /* m along the parent for each m sideways, on the way to a branch's end */

/* Finding the parents. */
#define LOOSE_END 1.0f     /* road widths from its parent at which a branch's end gets a warning */
#define LOST_END 5.0f      /* road widths at which it gets an error */
#define AGAINST (-0.5f)    /* cosine of the angle past which a branch runs against its parent */
#define EARLIER_BONUS 0.1f /* road widths; where two roads overlap, the earlier one is the parent */
/* A share of the branch's half width; a smaller gap to the parent needs no added road. */
#define LEAST_EXTENSION 0.1f
#define LEAST_INWARD 0.01f /* sine; avoids dividing by 0 for an end that runs parallel to its parent */
#define MOST_CUT 0.9f      /* of a span that is cut off an overshoot, so that the span keeps some length */

/* Smoothing the junctions. */
#define BLEND 2.0f          /* road widths either side of a junction that are smoothed */
#define MOVING_BLEND 0.75f  /* of that length; the outer quarter hardly moves */
#define BLUR 0.9f           /* road widths: the most smoothing that a junction gets */
#define KEPT_ROOM 0.6f      /* of the centre line's distance to the edge, which smoothing must leave it */
#define LEAST_FREEDOM 0.3f  /* of its usual movement, for a vertex with no room */
#define END_TOLERANCE 0.01f /* station spacings past a road's end that still count as on it */

/* The stations. */
#define WIDEST 0.75f /* of the parent's width: the most that one side of a junction takes */
#define TAPER 0.6f   /* m of width gained in each m along */
#define FINEST 0.4f  /* of the main road's spacing: the least that a narrow branch gets */

enum {
    FORK = 0,
    JOIN = 1,
    LEAST_BLUR_PASSES = 4,
    WIDTH_STEPS = 24,
    WIDTH_BISECTIONS = 8,
};

/* One end of the branch. Marks are m along the route before it is smoothed. */
typedef struct junction {
    int32_t parent;
    const kwit_strip *road; /* the parent's route */
    float direction;        /* 1 at the join, where the lead runs on; -1 at the fork */
    float meets;            /* m along `road` at which the route is back on its centre line */
    float lead;             /* m */
    float parent_mark;      /* the mark at `meets` */
    float branch_mark;      /* the mark at the branch's end */
    float width;            /* m, of the parent there */
} junction;

typedef struct branch_builder {
    kwit_builder *builder;
    int32_t ribbon;
    float width, spacing; /* m; the branch's median, and between its stations */
    junction ends[2];
    kwit_draft unjoined; /* the branch before it is joined */
    kwit_polyline polyline;
    kwit_draft *route;
} branch_builder;

static const kwit_station *station_at(const kwit_strip *strip, float distance) {
    return kwit_strip_station(strip, kwit_strip_cursor(strip, distance));
}

/* ---- Finding the parents ---- */

/* Gives the place on the parent's route. */
static bool find_parent(branch_builder *branch, int end, const kwit_rung *tip, kwit_v3 forward,
                        kwit_place *place) {
    const kwit_track *track = branch->builder->track;
    const kwit_source_ribbon *source = &branch->builder->source->ribbons[branch->ribbon];
    const char *verb = end == FORK ? "starts" : "ends";
    kwit_road_search search = kwit_search_make(tip->centre, INFINITY);
    search.forward = forward;
    for (int32_t i = 0; i < branch->ribbon; i++) {
        if ((source->parents[end] < 0 || source->parents[end] == i) &&
            kwit_search_ribbon(track, i, &search)) {
            search.cost -= EARLIER_BONUS * track->width;
        }
    }
    const kwit_ribbon *parent = &track->ribbons[search.place.ribbon];
    *place = kwit_strip_project(&parent->route, tip->centre, parent->route_fork + search.place.distance);
    float gap = kwit_maxf(kwit_strip_miss(&parent->route, *place), fabsf(place->height)) +
                kwit_strip_overrun(&parent->route, place->distance);
    if (!(gap <= LOST_END * track->width)) {
        return kwit_fail(
            branch->builder->loader, KWIT_BAD_FILE, source->at,
            "the branch '%s' does not join: it %s %.1f m from '%s'; put that end on a road that is "
            "listed before it",
            source->name, verb, (double)gap, parent->name);
    }
    if (gap > LOOSE_END * track->width) {
        kwit_warn(
            branch->builder->loader, source->at,
            "the branch '%s' does not join: it %s %.1f m from '%s', so road is added; move that end onto it",
            source->name, verb, (double)gap, parent->name);
    }
    const kwit_station *there = station_at(&parent->route, place->distance);
    if (v3_dot(there->forward, forward) < AGAINST) {
        kwit_warn(branch->builder->loader, source->at,
                  "the branch '%s' %s against the direction of '%s'; list its points in driving order",
                  source->name, verb, parent->name);
    }
    branch->ends[end] = (junction){.parent = search.place.ribbon,
                                   .road = &parent->route,
                                   .direction = end == JOIN ? 1.0f : -1.0f,
                                   .width = there->width[0] + there->width[1]};
    return true;
}

/* Makes a rung that extends the branch's end until it is well on the parent, and returns whether it is
 * needed. It also sets where the route meets the parent's centre line. */
static bool extend_onto_parent(junction *end, const kwit_rung *tip, kwit_v3 forward, kwit_place place,
                               kwit_rung *rung) {
    const kwit_station *there = station_at(end->road, place.distance);
    float half = 0.5f * v3_length(v3_sub(tip->edge[0], tip->edge[1]));
    float offset = kwit_clampf(place.offset, -kwit_maxf(there->width[KWIT_RIGHT] - half, 0.0f),
                               kwit_maxf(there->width[KWIT_LEFT] - half, 0.0f));
    float shift = kwit_maxf(fabsf(place.offset - offset), fabsf(place.height));
    float inward = -end->direction * kwit_signf(place.offset) * v3_dot(forward, there->left);
    float slant = kwit_clampf(v3_dot(forward, there->forward) / kwit_maxf(inward, LEAST_INWARD), 0.0f, VEER);
    bool needed = shift > LEAST_EXTENSION * half;
    float distance = place.distance + (needed ? end->direction * slant * shift : 0.0f);
    end->meets = distance + end->direction * VEER * fabsf(offset);
    if (!end->road->closed) {
        distance = kwit_strip_wrap(end->road, distance);
        end->meets = kwit_strip_wrap(end->road, end->meets);
    }
    kwit_v3 centre = kwit_strip_point(end->road, distance, offset);
    kwit_v3 up = station_at(end->road, distance)->up;
    kwit_v3 left = v3_unit(v3_cross(up, v3_scale(v3_sub(centre, tip->centre), end->direction)), there->left);
    *rung =
        (kwit_rung){centre, {v3_move(centre, left, half), v3_move(centre, left, -half)}, up, 0, tip->point};
    return needed;
}

/* A branch that runs past its parent's centre line ends where it crosses it. `tip` moves along the rungs,
 * short of `other`, and `place` follows it. */
static void cut_overshoot(const branch_builder *branch, const junction *end, kwit_rung **tip,
                          const kwit_rung *other, kwit_place *place) {
    const kwit_track *track = branch->builder->track;
    ptrdiff_t inward = end->direction > 0 ? -1 : 1;
    kwit_place outer = *place;
    for (kwit_rung *rung = *tip; rung != other && fabsf(rung->distance - (*tip)->distance) < track->width;
         rung += inward) {
        const kwit_rung *next = rung + inward;
        kwit_place inner = kwit_strip_project(end->road, next->centre, outer.distance);
        float t = outer.offset / (outer.offset - inner.offset);
        if (inner.offset * outer.offset < 0 && t * fabsf(next->distance - rung->distance) < track->width &&
            fabsf(outer.height) < KWIT_LEVEL * track->width) {
            t = kwit_minf(t, MOST_CUT);
            rung->centre = v3_lerp(rung->centre, next->centre, t);
            rung->edge[KWIT_LEFT] = v3_lerp(rung->edge[KWIT_LEFT], next->edge[KWIT_LEFT], t);
            rung->edge[KWIT_RIGHT] = v3_lerp(rung->edge[KWIT_RIGHT], next->edge[KWIT_RIGHT], t);
            rung->point = kwit_lerpf(rung->point, next->point, t);
            *tip = rung;
            *place = kwit_strip_project(end->road, rung->centre, outer.distance);
            return;
        }
        outer = inner;
    }
}

static bool sample_unjoined(branch_builder *branch) {
    kwit_builder *builder = branch->builder;
    kwit_outline *outline = &builder->ribbons[branch->ribbon].outline;
    if (!kwit_outline_make(builder, branch->ribbon, branch->spacing, outline)) {
        return false;
    }
    kwit_rung *rungs = kwit_build_scratch(builder, (size_t)outline->count + 3, sizeof *rungs);
    if (!rungs) {
        return false;
    }
    memcpy(rungs + 1, outline->rungs, ((size_t)outline->count + 1) * sizeof *rungs);
    kwit_rung *tips[2] = {rungs + 1, rungs + 1 + outline->count};
    for (int i = FORK; i <= JOIN; i++) {
        const kwit_rung *span = &outline->rungs[i == FORK ? 0 : outline->count - 1];
        kwit_v3 forward = v3_unit(v3_sub(span[1].centre, span->centre), v3(1, 0, 0));
        kwit_place place;
        if (!find_parent(branch, i, tips[i], forward, &place)) {
            return false;
        }
        cut_overshoot(branch, &branch->ends[i], &tips[i], tips[!i], &place);
        kwit_rung *beyond = i == FORK ? tips[i] - 1 : tips[i] + 1;
        if (extend_onto_parent(&branch->ends[i], tips[i], forward, place, beyond)) {
            tips[i] = beyond;
        }
    }
    tips[FORK]->distance = 0;
    for (kwit_rung *rung = tips[FORK]; rung < tips[JOIN]; rung++) {
        rung[1].distance = rung->distance + v3_length(v3_sub(rung[1].centre, rung->centre));
    }
    kwit_outline whole = {tips[FORK], (int32_t)(tips[JOIN] - tips[FORK]), false};
    return kwit_outline_sample(builder, branch->ribbon, &whole, branch->spacing, &builder->loader->scratch,
                               &branch->unjoined);
}

/* ---- The centre line ---- */

static kwit_vertex vertex_at_mark(const branch_builder *branch, float mark) {
    const junction *end = &branch->ends[mark > branch->ends[JOIN].branch_mark ? JOIN : FORK];
    kwit_vertex vertex = kwit_strip_vertex(&branch->unjoined.strip, mark - branch->ends[FORK].branch_mark);
    float past = end->direction * (mark - end->parent_mark);
    if (past >= 0) {
        vertex = kwit_strip_vertex(end->road, end->meets + end->direction * past);
    } else if (end->direction * (mark - end->branch_mark) > 0) {
        /* Sideways along the parent rather than straight, which would cut across a bend. */
        kwit_place tip = kwit_strip_project(end->road, vertex.at, end->meets);
        float t = kwit_rampf(mark, end->branch_mark, end->parent_mark);
        float distance = end->meets + kwit_progress_between(end->road, end->meets, tip.distance) * (1.0f - t);
        vertex.at = kwit_strip_point(end->road, distance, tip.offset * (1.0f - t));
        vertex.up = station_at(end->road, distance)->up;
    }
    vertex.mark = mark;
    return vertex;
}

/* Whether the road within a width of `distance` bends so tightly that its inside is bunched up. */
static bool is_cramped(const junction *end, float distance) {
    int32_t reach = (int32_t)(end->width * end->road->per_metre) + 1;
    for (int32_t i = -reach; i <= reach; i++) {
        const kwit_station *station = station_at(end->road, distance + (float)i * end->road->spacing);
        float inner_width = station->width[station->curvature > 0.0f ? KWIT_LEFT : KWIT_RIGHT];
        if (fabsf(station->curvature) * inner_width > CRAMPED) {
            return true;
        }
    }
    return false;
}

/* A route's lines are pinned to its parent's at both ends, and pins round the inside of a hairpin are too
 * close together to give a direction. So a lead that would end there is cut short, if that helps. */
static float lead_to_open_road(const junction *end, float usual) {
    int32_t steps = (int32_t)((1.0f - SHORTEST_LEAD) * usual * end->road->per_metre);
    for (int32_t i = 0; i <= steps; i++) {
        float lead = usual - (float)i * end->road->spacing;
        if (!is_cramped(end, end->meets + end->direction * lead)) {
            return lead;
        }
    }
    return usual;
}

static bool make_centre_line(branch_builder *branch) {
    const kwit_track *track = branch->builder->track;
    float mark = 0;
    for (int i = FORK; i <= JOIN; i++) {
        junction *end = &branch->ends[i];
        end->lead = kwit_minf(LEAD_LENGTH * track->width, LEAD_LAP_FRACTION * track->ribbons[0].strip.length);
        if (!end->road->closed) {
            end->lead = kwit_minf(end->lead, i == FORK ? end->meets : end->road->length - end->meets);
        }
        end->lead = lead_to_open_road(end, end->lead);
        kwit_v3 tip = branch->unjoined.stations[i == FORK ? 0 : branch->unjoined.strip.count].centre;
        float veer = v3_length(v3_sub(tip, kwit_strip_point(end->road, end->meets, 0)));
        end->branch_mark = i == FORK ? end->lead + veer : mark + branch->unjoined.strip.length;
        end->parent_mark = end->branch_mark + end->direction * veer;
        mark = end->branch_mark;
    }
    float length = branch->ends[JOIN].parent_mark + branch->ends[JOIN].lead;
    int32_t count = (int32_t)(length / branch->spacing) + 2;
    branch->polyline = (kwit_polyline){
        kwit_build_scratch(branch->builder, (size_t)count + 1, sizeof(kwit_vertex)), count, false};
    for (int32_t i = 0; branch->polyline.vertices && i <= count; i++) {
        branch->polyline.vertices[i] = vertex_at_mark(branch, length * (float)i / (float)count);
    }
    return branch->polyline.vertices != NULL;
}

/* 1 between the parent's centre line and the branch's end, falling to 0 at the ends of the blend. */
static float blend_weight(const branch_builder *branch, const junction *end, float mark) {
    float beyond =
        kwit_maxf(end->direction * (mark - end->parent_mark), end->direction * (end->branch_mark - mark));
    float t = kwit_rampf(beyond, BLEND * branch->builder->track->width, 0.0f);
    return t * t * (3.0f - 2.0f * t);
}

static kwit_place on_parent(const junction *end, kwit_v3 point, float mark) {
    return kwit_strip_project(end->road, point, end->meets + mark - end->parent_mark);
}

static kwit_place on_branch(const branch_builder *branch, kwit_v3 point, float mark) {
    return kwit_strip_project(&branch->unjoined.strip, point, mark - branch->ends[FORK].branch_mark);
}

/* m that a place is inside a road; negative outside it. */
static float room_on(const branch_builder *branch, const kwit_strip *strip, kwit_place place) {
    float off = kwit_maxf(kwit_strip_overrun(strip, place.distance) - END_TOLERANCE * branch->spacing,
                          fabsf(place.height) - KWIT_LEVEL * branch->builder->track->width);
    float room = -kwit_strip_miss(strip, place);
    return off > 0 ? kwit_minf(room, -off) : room;
}

/* The same, for whichever has the most room: the branch, or a parent that blends with it at this mark. */
static float room_at(const branch_builder *branch, kwit_v3 point, float mark) {
    float room = room_on(branch, &branch->unjoined.strip, on_branch(branch, point, mark));
    for (int i = FORK; i <= JOIN; i++) {
        const junction *end = &branch->ends[i];
        if (blend_weight(branch, end, mark) > 0) {
            room = kwit_maxf(room, room_on(branch, end->road, on_parent(end, point, mark)));
        }
    }
    return room;
}

/* Rounds one junction for as long as the centre line keeps its room on the roads. */
static bool round_junction(branch_builder *branch, const junction *end) {
    kwit_polyline part = branch->polyline;
    while (part.count > 2 && blend_weight(branch, end, part.vertices[1].mark) == 0) {
        part.vertices++;
        part.count--;
    }
    while (part.count > 2 && blend_weight(branch, end, part.vertices[part.count - 1].mark) == 0) {
        part.count--;
    }
    float *weights = kwit_build_scratch(branch->builder, 2 * ((size_t)part.count + 1), sizeof *weights);
    if (!weights) {
        return false;
    }
    float *least_room = weights + part.count + 1;
    for (int32_t i = 0; i <= part.count; i++) {
        float room =
            kwit_minf(room_at(branch, part.vertices[i].at, part.vertices[i].mark), 0.5f * branch->width);
        /* A vertex in a narrow place moves less, or it would run out of room and stop the rounding at once.
         */
        float freedom = kwit_clampf(room / (0.5f * kwit_minf(branch->width, branch->builder->track->width)),
                                    LEAST_FREEDOM, 1.0f);
        weights[i] = blend_weight(branch, end, part.vertices[i].mark) * freedom * freedom;
        least_room[i] = room - (1.0f - KEPT_ROOM) * fabsf(room);
    }
    int32_t passes = (int32_t)(2.0f * kwit_squaref(BLUR * branch->builder->track->width / branch->spacing));
    bool has_room = true;
    for (int32_t pass = 0; pass < LEAST_BLUR_PASSES || (pass < passes && has_room); pass++) {
        kwit_polyline_relax(&part, weights);
        for (int32_t i = 1; i < part.count && has_room; i++) {
            has_room = room_at(branch, part.vertices[i].at, part.vertices[i].mark) >= least_room[i];
        }
    }
    return true;
}

/* ---- The stations ---- */

static bool is_blended(const branch_builder *branch, float mark) {
    return blend_weight(branch, &branch->ends[FORK], mark) > 0 ||
           blend_weight(branch, &branch->ends[JOIN], mark) > 0;
}

static const junction *nearer_end(const branch_builder *branch, float mark) {
    return &branch
                ->ends[2.0f * mark > branch->ends[FORK].branch_mark + branch->ends[JOIN].branch_mark ? JOIN
                                                                                                     : FORK];
}

/* m along the route's normal to the first ground that neither road covers. */
static float drivable_width(const branch_builder *branch, float distance, float mark, int side) {
    float most = WIDEST * kwit_maxf(nearer_end(branch, mark)->width, branch->width);
    float step = most / WIDTH_STEPS;
    float width = 0;
    for (int halved = 0; halved <= WIDTH_BISECTIONS && width < most;) {
        kwit_v3 point =
            kwit_strip_point(&branch->route->strip, distance, kwit_side_sign(side) * (width + step));
        bool on_road = room_at(branch, point, mark) >= 0;
        width += on_road ? step : 0.0f;
        if (!on_road || halved > 0) {
            step *= 0.5f;
            halved++;
        }
    }
    return width;
}

/* A station takes its surface from the road under its centre, and from the parent where both are. */
static void fill_station(branch_builder *branch, int32_t index) {
    kwit_station *station = &branch->route->stations[index];
    float mark = branch->polyline.vertices[index].mark;
    const junction *end = nearer_end(branch, mark);
    bool in_lead = end->direction * (mark - end->branch_mark) > 0;
    bool blended = is_blended(branch, mark);
    kwit_place own = {.distance = mark - branch->ends[FORK].branch_mark};
    if (blended || !in_lead) {
        own = on_branch(branch, station->centre, mark);
    }
    kwit_place under = in_lead || blended ? on_parent(end, station->centre, mark) : own;
    bool from_parent = blended ? room_on(branch, end->road, under) >= 0 : in_lead;
    const kwit_strip *strip = from_parent ? end->road : &branch->unjoined.strip;
    kwit_place place = from_parent ? under : own;
    kwit_cursor at = kwit_strip_cursor(strip, place.distance);
    const kwit_station *from = kwit_strip_station(strip, at);
    for (int side = 0; side < 2; side++) {
        float width = blended ? drivable_width(branch, station->distance, mark, side)
                              : kwit_strip_width(strip, at, side) - kwit_side_sign(side) * place.offset;
        station->width[side] =
            kwit_maxf(kwit_minf(width, kwit_draft_reach(branch->route, index, side)), 0.0f);
        station->run_off[side] = from->run_off[side];
        station->edge[side] = from->edge[side];
    }
    station->grip = from->grip;
    station->speed = from->speed;
    station->least_speed = from->least_speed;
    station->flags = from->flags;
    kwit_cursor own_at = kwit_strip_cursor(&branch->unjoined.strip, own.distance);
    float point = kwit_lerpf(branch->unjoined.points[own_at.index], branch->unjoined.points[own_at.index + 1],
                             own_at.t);
    branch->route->points[index] = index > 0 ? kwit_maxf(point, branch->route->points[index - 1]) : point;
}

/* Where the two roads part, their edges make a corner, which may fall between stations. */
static void trim_junctions(branch_builder *branch) {
    kwit_draft *route = branch->route;
    int32_t count = route->strip.count;
    for (int side = 0; side < 2; side++) {
        for (int32_t k = 1; k < 2 * count; k++) {
            int32_t i = k <= count ? k : 2 * count - k;
            const kwit_station *neighbour = &route->stations[k <= count ? i - 1 : i + 1];
            float *width = &route->stations[i].width[side];
            if (is_blended(branch, branch->polyline.vertices[i].mark)) {
                *width = kwit_minf(*width, neighbour->width[side] + TAPER * route->strip.spacing);
            }
        }
        for (int32_t i = 0; i < count; i++) {
            for (int quarter = 1; quarter < 4; quarter++) {
                float t = 0.25f * (float)quarter;
                float mark =
                    kwit_lerpf(branch->polyline.vertices[i].mark, branch->polyline.vertices[i + 1].mark, t);
                if (is_blended(branch, mark)) {
                    float width = drivable_width(branch, ((float)i + t) * route->strip.spacing, mark, side);
                    kwit_draft_exclude(route, (kwit_cursor){i, t}, side, width);
                }
            }
        }
    }
}

/* The last station of a lead: the route is on the parent's centre line up to it. */
static int32_t lead_end(const branch_builder *branch, int which) {
    const junction *end = &branch->ends[which];
    int32_t step = which == FORK ? 1 : -1;
    int32_t i = which == FORK ? 0 : branch->polyline.count;
    float blend = MOVING_BLEND * BLEND * branch->builder->track->width;
    while (end->direction * (branch->polyline.vertices[i + step].mark - end->parent_mark) >= blend) {
        i += step;
    }
    return i;
}

bool kwit_build_branch(kwit_builder *builder, int32_t ribbon) {
    const kwit_track *track = builder->track;
    KWIT_ASSERT(ribbon >= 1 && ribbon == track->ribbon_count); /* every possible parent is built */
    branch_builder branch = {.builder = builder, .ribbon = ribbon, .route = &builder->routes[ribbon]};
    branch.width = kwit_source_median_width(&builder->source->ribbons[ribbon], false);
    branch.spacing = kwit_clampf(branch.width, FINEST * track->width, track->width) / KWIT_STATIONS_PER_WIDTH;
    branch.spacing = kwit_maxf(branch.spacing, builder->least_spacing);
    if (!sample_unjoined(&branch) || !make_centre_line(&branch) ||
        !round_junction(&branch, &branch.ends[FORK]) || !round_junction(&branch, &branch.ends[JOIN])) {
        return false;
    }
    kwit_polyline rounded = branch.polyline;
    if (!kwit_polyline_resample(builder, &rounded, branch.spacing, true, &branch.polyline) ||
        !kwit_polyline_draft(builder, &branch.polyline, &builder->track->arena, branch.route)) {
        return false;
    }
    for (int32_t i = 0; i <= branch.polyline.count; i++) {
        fill_station(&branch, i);
    }
    trim_junctions(&branch);
    kwit_attachment ends[2];
    for (int i = FORK; i <= JOIN; i++) {
        const junction *end = &branch.ends[i];
        int32_t station = lead_end(&branch, i);
        kwit_place place =
            on_parent(end, branch.route->stations[station].centre, branch.polyline.vertices[station].mark);
        ends[i] = (kwit_attachment){end->parent, station, place.distance};
    }
    return kwit_attach_branch(builder, ribbon, ends);
}
