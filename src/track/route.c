/* A branch's route: a lead along its parent, the branch, and a lead along the road that it joins, as one
 * smooth strip that keeps to the roads. The branch's own strip is the middle of it. */
#include "track/build.h"

#include <string.h>

#define LEAD 15.0f         /* road widths */
#define BLEND 2.0f         /* road widths either side of a junction that are smoothed */
#define BLUR 0.9f          /* road widths: the most smoothing that a junction gets */
#define KEPT_ROOM 0.6f     /* share of its room that smoothing must leave the centre line */
#define LEAST_FREEDOM 0.3f /* of a node to move, where it has no room */
#define VEER 2.5f          /* m along the parent for each m sideways, on the way to a branch's end */
#define WIDEST 0.75f       /* of the parent's width: the most that one side of a junction takes */
#define TAPER 0.6f         /* m of width gained in each m along */
#define FINEST 0.4f        /* of the main road's spacing: the least that a narrow branch gets */
#define LOOSE_END 1.0f     /* road widths from its parent at which a branch's end earns a warning */
#define LOST_END 5.0f      /* and an error */
#define AGAINST (-0.5f)    /* cosine of the angle past which a branch runs against its parent */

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
    float way;              /* 1 at the join, where the lead runs on; -1 at the fork */
    float meets;            /* m along `road` at which the route is back on its centre line */
    float lead;             /* m */
    float parent_mark;      /* the mark at `meets` */
    float branch_mark;      /* the mark at the branch's end */
    float width;            /* m, of the parent there */
} junction;

typedef struct joiner {
    kwit_builder *builder;
    int32_t ribbon;
    float width, spacing; /* m; the branch's median, and between its stations */
    junction ends[2];
    kwit_draft alone; /* the branch before it is joined */
    kwit_path path;
    kwit_draft *route;
} joiner;

static const kwit_station *station_at(const kwit_strip *strip, float distance) {
    return kwit_strip_station(strip, kwit_strip_cursor(strip, distance));
}

/* ---- Finding the parents ---- */

/* Gives the place on the parent's route. */
static bool find_parent(joiner *job, int end, const kwit_rung *tip, kwit_v3 forward, kwit_place *place) {
    const kwit_track *track = job->builder->track;
    const kwit_source_ribbon *source = &job->builder->source->ribbons[job->ribbon];
    const char *verb = end == FORK ? "starts" : "ends";
    kwit_search search = kwit_search_make(tip->centre, INFINITY);
    search.forward = forward;
    for (int32_t i = 0; i < job->ribbon; i++) {
        if ((source->parents[end] < 0 || source->parents[end] == i) &&
            kwit_search_ribbon(track, i, &search)) {
            search.cost -= 0.1f * track->width; /* the earlier ribbon, where two overlap */
        }
    }
    const kwit_ribbon *parent = &track->ribbons[search.place.ribbon];
    *place = kwit_strip_project(&parent->route, tip->centre, parent->route_fork + search.place.distance);
    float gap = kwit_maxf(kwit_strip_miss(&parent->route, *place), fabsf(place->height)) +
                kwit_strip_overrun(&parent->route, place->distance);
    if (!(gap <= LOST_END * track->width)) {
        return kwit_fail(
            job->builder->loader, KWIT_BAD_FILE, source->at,
            "the branch '%s' does not join: it %s %.1f m from '%s'; put that end on a road that is "
            "listed before it",
            source->name, verb, (double)gap, parent->name);
    }
    if (gap > LOOSE_END * track->width) {
        kwit_warn(
            job->builder->loader, source->at,
            "the branch '%s' does not join: it %s %.1f m from '%s', so road is added; move that end onto it",
            source->name, verb, (double)gap, parent->name);
    }
    const kwit_station *there = station_at(&parent->route, place->distance);
    if (v3_dot(there->forward, forward) < AGAINST) {
        kwit_warn(job->builder->loader, source->at,
                  "the branch '%s' %s against the direction of '%s'; list its points in driving order",
                  source->name, verb, parent->name);
    }
    job->ends[end] = (junction){.parent = search.place.ribbon,
                                .road = &parent->route,
                                .way = end == JOIN ? 1.0f : -1.0f,
                                .width = there->width[0] + there->width[1]};
    return true;
}

/* A rung that carries the branch's end on until it is well on the parent; false if it already is. Either way,
 * this settles where the route meets the parent's centre line. */
static bool carry_on(junction *end, const kwit_rung *tip, kwit_v3 forward, kwit_place place,
                     kwit_rung *rung) {
    const kwit_station *there = station_at(end->road, place.distance);
    float half = 0.5f * v3_length(v3_sub(tip->edge[0], tip->edge[1]));
    float offset = kwit_clampf(place.offset, -kwit_maxf(there->width[KWIT_RIGHT] - half, 0.0f),
                               kwit_maxf(there->width[KWIT_LEFT] - half, 0.0f));
    float shift = kwit_maxf(fabsf(place.offset - offset), fabsf(place.height));
    float inward = -end->way * kwit_signf(place.offset) * v3_dot(forward, there->left);
    float slant = kwit_clampf(v3_dot(forward, there->forward) / kwit_maxf(inward, 0.01f), 0.0f, VEER);
    bool needed = shift > 0.1f * half;
    float distance = place.distance + (needed ? end->way * slant * shift : 0.0f);
    end->meets = distance + end->way * VEER * fabsf(offset);
    if (!end->road->closed) {
        distance = kwit_strip_wrap(end->road, distance);
        end->meets = kwit_strip_wrap(end->road, end->meets);
    }
    kwit_v3 centre = kwit_strip_point(end->road, distance, offset);
    kwit_v3 up = station_at(end->road, distance)->up;
    kwit_v3 left = v3_unit(v3_cross(up, v3_scale(v3_sub(centre, tip->centre), end->way)), there->left);
    *rung =
        (kwit_rung){centre, {v3_move(centre, left, half), v3_move(centre, left, -half)}, up, 0, tip->point};
    return needed;
}

/* A branch that runs past its parent's centre line ends where it crosses it. `tip` moves along the rungs,
 * short of `other`, and `place` follows it. */
static void cut_overshoot(const joiner *job, const junction *end, kwit_rung **tip, const kwit_rung *other,
                          kwit_place *place) {
    const kwit_track *track = job->builder->track;
    ptrdiff_t inward = end->way > 0 ? -1 : 1;
    kwit_place outer = *place;
    for (kwit_rung *rung = *tip; rung != other && fabsf(rung->distance - (*tip)->distance) < track->width;
         rung += inward) {
        const kwit_rung *next = rung + inward;
        kwit_place inner = kwit_strip_project(end->road, next->centre, outer.distance);
        float t = outer.offset / (outer.offset - inner.offset);
        if (inner.offset * outer.offset < 0 && t * fabsf(next->distance - rung->distance) < track->width &&
            fabsf(outer.height) < KWIT_LEVEL * track->width) {
            t = kwit_minf(t, 0.9f); /* leaves the last span some length */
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

static bool sample_alone(joiner *job) {
    kwit_builder *builder = job->builder;
    kwit_outline *outline = &builder->ribbons[job->ribbon].outline;
    if (!kwit_outline_make(builder, job->ribbon, job->spacing, outline)) {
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
        if (!find_parent(job, i, tips[i], forward, &place)) {
            return false;
        }
        cut_overshoot(job, &job->ends[i], &tips[i], tips[!i], &place);
        kwit_rung *beyond = i == FORK ? tips[i] - 1 : tips[i] + 1;
        tips[i] = carry_on(&job->ends[i], tips[i], forward, place, beyond) ? beyond : tips[i];
    }
    tips[FORK]->distance = 0;
    for (kwit_rung *rung = tips[FORK]; rung < tips[JOIN]; rung++) {
        rung[1].distance = rung->distance + v3_length(v3_sub(rung[1].centre, rung->centre));
    }
    kwit_outline whole = {tips[FORK], (int32_t)(tips[JOIN] - tips[FORK]), false};
    return kwit_outline_sample(builder, job->ribbon, &whole, job->spacing, &builder->loader->scratch,
                               &job->alone);
}

/* ---- The centre line ---- */

static kwit_node node_at_mark(const joiner *job, float mark) {
    const junction *end = &job->ends[mark > job->ends[JOIN].branch_mark ? JOIN : FORK];
    kwit_node node = kwit_strip_node(&job->alone.strip, mark - job->ends[FORK].branch_mark);
    float past = end->way * (mark - end->parent_mark);
    if (past >= 0) {
        node = kwit_strip_node(end->road, end->meets + end->way * past);
    } else if (end->way * (mark - end->branch_mark) > 0) {
        /* Sideways along the parent rather than straight, which would cut across a bend. */
        kwit_place tip = kwit_strip_project(end->road, node.at, end->meets);
        float t = kwit_rampf(mark, end->branch_mark, end->parent_mark);
        float distance = end->meets + kwit_progress_between(end->road, end->meets, tip.distance) * (1.0f - t);
        node.at = kwit_strip_point(end->road, distance, tip.offset * (1.0f - t));
        node.up = station_at(end->road, distance)->up;
    }
    node.mark = mark;
    return node;
}

static bool lay_path(joiner *job) {
    const kwit_track *track = job->builder->track;
    float mark = 0;
    for (int i = FORK; i <= JOIN; i++) {
        junction *end = &job->ends[i];
        end->lead = kwit_minf(LEAD * track->width, 0.25f * track->ribbons[0].strip.length);
        if (!end->road->closed) {
            end->lead = kwit_minf(end->lead, i == FORK ? end->meets : end->road->length - end->meets);
        }
        kwit_v3 tip = job->alone.stations[i == FORK ? 0 : job->alone.strip.count].centre;
        float veer = v3_length(v3_sub(tip, kwit_strip_point(end->road, end->meets, 0)));
        end->branch_mark = i == FORK ? end->lead + veer : mark + job->alone.strip.length;
        end->parent_mark = end->branch_mark + end->way * veer;
        mark = end->branch_mark;
    }
    float length = job->ends[JOIN].parent_mark + job->ends[JOIN].lead;
    int32_t count = (int32_t)(length / job->spacing) + 2;
    job->path =
        (kwit_path){kwit_build_scratch(job->builder, (size_t)count + 1, sizeof(kwit_node)), count, false};
    for (int32_t i = 0; job->path.nodes && i <= count; i++) {
        job->path.nodes[i] = node_at_mark(job, length * (float)i / (float)count);
    }
    return job->path.nodes != NULL;
}

/* 1 between the parent's centre line and the branch's end, falling to 0 at the ends of the blend. */
static float blend_weight(const joiner *job, const junction *end, float mark) {
    float beyond = kwit_maxf(end->way * (mark - end->parent_mark), end->way * (end->branch_mark - mark));
    float t = kwit_rampf(beyond, BLEND * job->builder->track->width, 0.0f);
    return t * t * (3.0f - 2.0f * t);
}

static kwit_place on_parent(const junction *end, kwit_v3 point, float mark) {
    return kwit_strip_project(end->road, point, end->meets + mark - end->parent_mark);
}

static kwit_place on_branch(const joiner *job, kwit_v3 point, float mark) {
    return kwit_strip_project(&job->alone.strip, point, mark - job->ends[FORK].branch_mark);
}

/* m that a place is inside a road; negative outside it. */
static float room_on(const joiner *job, const kwit_strip *strip, kwit_place place) {
    float off = kwit_maxf(kwit_strip_overrun(strip, place.distance) - 0.01f * job->spacing,
                          fabsf(place.height) - KWIT_LEVEL * job->builder->track->width);
    float room = -kwit_strip_miss(strip, place);
    return off > 0 ? kwit_minf(room, -off) : room;
}

/* The same for the branch and the parents that blend with it at a mark. */
static float room_at(const joiner *job, kwit_v3 point, float mark) {
    float room = room_on(job, &job->alone.strip, on_branch(job, point, mark));
    for (int i = FORK; i <= JOIN; i++) {
        const junction *end = &job->ends[i];
        if (blend_weight(job, end, mark) > 0) {
            room = kwit_maxf(room, room_on(job, end->road, on_parent(end, point, mark)));
        }
    }
    return room;
}

/* Rounds one junction for as long as the centre line keeps its room on the roads. */
static bool round_junction(joiner *job, const junction *end) {
    kwit_path part = job->path;
    while (part.count > 2 && blend_weight(job, end, part.nodes[1].mark) == 0) {
        part.nodes++;
        part.count--;
    }
    while (part.count > 2 && blend_weight(job, end, part.nodes[part.count - 1].mark) == 0) {
        part.count--;
    }
    float *weights = kwit_build_scratch(job->builder, 2 * ((size_t)part.count + 1), sizeof *weights);
    if (!weights) {
        return false;
    }
    float *least_room = weights + part.count + 1;
    for (int32_t i = 0; i <= part.count; i++) {
        float room = kwit_minf(room_at(job, part.nodes[i].at, part.nodes[i].mark), 0.5f * job->width);
        /* A pinch moves less than the rest, or it would stop the rounding at once. */
        float freedom = kwit_clampf(room / (0.5f * kwit_minf(job->width, job->builder->track->width)),
                                    LEAST_FREEDOM, 1.0f);
        weights[i] = blend_weight(job, end, part.nodes[i].mark) * freedom * freedom;
        least_room[i] = room - (1.0f - KEPT_ROOM) * fabsf(room);
    }
    int32_t passes = (int32_t)(2.0f * kwit_squaref(BLUR * job->builder->track->width / job->spacing));
    bool roomy = true;
    for (int32_t pass = 0; pass < LEAST_BLUR_PASSES || (pass < passes && roomy); pass++) {
        kwit_path_relax(&part, weights);
        for (int32_t i = 1; i < part.count && roomy; i++) {
            roomy = room_at(job, part.nodes[i].at, part.nodes[i].mark) >= least_room[i];
        }
    }
    return true;
}

/* ---- The stations ---- */

static bool is_blended(const joiner *job, float mark) {
    return blend_weight(job, &job->ends[FORK], mark) > 0 || blend_weight(job, &job->ends[JOIN], mark) > 0;
}

static const junction *nearer_end(const joiner *job, float mark) {
    return &job->ends[2.0f * mark > job->ends[FORK].branch_mark + job->ends[JOIN].branch_mark ? JOIN : FORK];
}

/* m along the route's normal to the first ground that neither road covers. */
static float drivable_width(const joiner *job, float distance, float mark, int side) {
    float most = WIDEST * kwit_maxf(nearer_end(job, mark)->width, job->width);
    float step = most / WIDTH_STEPS;
    float width = 0;
    for (int halved = 0; halved <= WIDTH_BISECTIONS && width < most;) {
        kwit_v3 point = kwit_strip_point(&job->route->strip, distance, kwit_side_sign(side) * (width + step));
        bool on_road = room_at(job, point, mark) >= 0;
        width += on_road ? step : 0.0f;
        if (!on_road || halved > 0) {
            step *= 0.5f;
            halved++;
        }
    }
    return width;
}

/* A station takes its surface from the road under its centre, and from the parent where both are. */
static void fill_station(joiner *job, int32_t index) {
    kwit_station *station = &job->route->stations[index];
    float mark = job->path.nodes[index].mark;
    const junction *end = nearer_end(job, mark);
    bool in_lead = end->way * (mark - end->branch_mark) > 0;
    bool blended = is_blended(job, mark);
    kwit_place own = in_lead && !blended ? (kwit_place){.distance = mark - job->ends[FORK].branch_mark}
                                         : on_branch(job, station->centre, mark);
    kwit_place under = in_lead || blended ? on_parent(end, station->centre, mark) : own;
    bool borrowed = blended ? room_on(job, end->road, under) >= 0 : in_lead;
    const kwit_strip *strip = borrowed ? end->road : &job->alone.strip;
    kwit_place place = borrowed ? under : own;
    kwit_cursor at = kwit_strip_cursor(strip, place.distance);
    const kwit_station *from = kwit_strip_station(strip, at);
    for (int side = 0; side < 2; side++) {
        float width = blended ? drivable_width(job, station->distance, mark, side)
                              : kwit_strip_width(strip, at, side) - kwit_side_sign(side) * place.offset;
        station->width[side] = kwit_maxf(kwit_minf(width, kwit_draft_reach(job->route, index, side)), 0.0f);
        station->run_off[side] = from->run_off[side];
        station->edge[side] = from->edge[side];
    }
    station->grip = from->grip;
    station->speed = from->speed;
    station->least_speed = from->least_speed;
    station->flags = from->flags;
    kwit_cursor own_at = kwit_strip_cursor(&job->alone.strip, own.distance);
    float point = kwit_lerpf(job->alone.points[own_at.index], job->alone.points[own_at.index + 1], own_at.t);
    job->route->points[index] = index > 0 ? kwit_maxf(point, job->route->points[index - 1]) : point;
}

/* Where the two roads part, their edges make a corner, which may fall between stations. */
static void trim_junctions(joiner *job) {
    kwit_draft *route = job->route;
    int32_t count = route->strip.count;
    for (int side = 0; side < 2; side++) {
        for (int32_t k = 1; k < 2 * count; k++) {
            int32_t i = k <= count ? k : 2 * count - k;
            const kwit_station *neighbour = &route->stations[k <= count ? i - 1 : i + 1];
            float *width = &route->stations[i].width[side];
            if (is_blended(job, job->path.nodes[i].mark)) {
                *width = kwit_minf(*width, neighbour->width[side] + TAPER * route->strip.spacing);
            }
        }
        for (int32_t i = 0; i < count; i++) {
            for (int quarter = 1; quarter < 4; quarter++) {
                float t = 0.25f * (float)quarter;
                float mark = kwit_lerpf(job->path.nodes[i].mark, job->path.nodes[i + 1].mark, t);
                if (is_blended(job, mark)) {
                    float width = drivable_width(job, ((float)i + t) * route->strip.spacing, mark, side);
                    kwit_draft_exclude(route, (kwit_cursor){i, t}, side, width);
                }
            }
        }
    }
}

/* The last station of a lead: the route is on the parent's centre line up to it. */
static int32_t lead_end(const joiner *job, int which) {
    const junction *end = &job->ends[which];
    int32_t step = which == FORK ? 1 : -1;
    int32_t i = which == FORK ? 0 : job->path.count;
    float blend = 0.75f * BLEND * job->builder->track->width; /* its outer quarter hardly moves */
    while (end->way * (job->path.nodes[i + step].mark - end->parent_mark) >= blend) {
        i += step;
    }
    return i;
}

bool kwit_build_branch(kwit_builder *builder, int32_t ribbon) {
    const kwit_track *track = builder->track;
    joiner job = {.builder = builder, .ribbon = ribbon, .route = &builder->routes[ribbon]};
    job.width = kwit_source_median_width(&builder->source->ribbons[ribbon], false);
    job.spacing = kwit_clampf(job.width, FINEST * track->width, track->width) / KWIT_STATIONS_PER_WIDTH;
    job.spacing = kwit_maxf(job.spacing, builder->least_spacing);
    if (!sample_alone(&job) || !lay_path(&job) || !round_junction(&job, &job.ends[FORK]) ||
        !round_junction(&job, &job.ends[JOIN])) {
        return false;
    }
    kwit_path rounded = job.path;
    if (!kwit_path_resample(builder, &rounded, job.spacing, true, &job.path) ||
        !kwit_path_draft(builder, &job.path, &builder->track->arena, job.route)) {
        return false;
    }
    for (int32_t i = 0; i <= job.path.count; i++) {
        fill_station(&job, i);
    }
    trim_junctions(&job);
    kwit_attachment ends[2];
    for (int i = FORK; i <= JOIN; i++) {
        const junction *end = &job.ends[i];
        int32_t station = lead_end(&job, i);
        kwit_place place = on_parent(end, job.route->stations[station].centre, job.path.nodes[station].mark);
        ends[i] = (kwit_attachment){end->parent, station, place.distance};
    }
    return kwit_attach_branch(builder, ribbon, ends);
}
