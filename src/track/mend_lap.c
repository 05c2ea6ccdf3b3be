/* Mends the place where a recorded lap ends: it may run on past its start, come in beside it, or have set
 * out from the pits and so never come back to it. */
#include "track/knots.h"

/* In road widths. */
#define AWAY 2.0f          /* from the start, beyond which the lap has left it */
#define SAME_ROAD 1.0f     /* within which a later pass is on the same road */
#define LEAST_OVERLAP 0.1f /* a shorter step past the start is only noise */
#define LEAST_JOG 0.05f    /* sideways, between the end of a lap and its start */
#define LONGEST_SEAM 2.0f  /* a longer step back to the start takes up a jog by itself */
#define SEAM_BLEND 5.0f    /* over which the end of a lap is drawn across */

#define HEIGHT_WEIGHT 4.0f  /* on differences of height, so that a deck overhead is another road */
#define STEEPEST_SEAM 0.15f /* m sideways in each m along that the step back to the start may take */
#define SAME_HEADING 0.5f   /* cosine within which the end of a lap runs the way that its start does */
#define MERGED 0.95f        /* cosine within which it runs along an earlier part of itself */

enum {
    MOST_RETURNS = 8, /* passes of the start that are tried as the end of the lap */
    MOST_STEPS = 512, /* spans of the first lap that are searched for each later point */
};

typedef struct approach {
    int32_t span;
    kwit_v3 at;
    float distance; /* m, with height weighted */
} approach;

static approach approach_on(const kwit_knots *line, int32_t span, kwit_v3 point) {
    kwit_v3 a = line->items[span].at;
    kwit_v3 b = line->items[span + 1].at;
    kwit_v3 at = v3_lerp(a, b, kwit_segment_foot(a, b, point));
    kwit_v3 gap = v3_sub(at, point);
    return (approach){span, at, v3_length(v3(gap.x, gap.y, HEIGHT_WEIGHT * gap.z))};
}

/* The nearest approach to the start on the next pass after span `from`. Its span is -1 if there is none. The
 * step that closes the loop does not count. */
static approach next_return(const kwit_knots *line, int32_t from) {
    kwit_v3 start = line->items[0].at;
    approach best = {.span = -1, .distance = SAME_ROAD * line->width};
    bool has_left = false;
    for (int32_t i = from; i + 1 < line->count; i++) {
        approach here = approach_on(line, i, start);
        if (has_left && here.distance < best.distance) {
            best = here;
        }
        bool away = v3_length(v3_sub(line->items[i + 1].at, start)) > AWAY * line->width;
        if (away && best.span >= 0) {
            break;
        }
        has_left = has_left || away;
    }
    return best;
}

/* Where the earlier road passes a point, searching on from `last` for as far as the point has moved. */
static approach follow(const kwit_knots *line, approach last, kwit_v3 point, float moved, int32_t end) {
    approach best = approach_on(line, last.span, point);
    for (int32_t i = last.span + 1; i < kwit_mini(end, last.span + MOST_STEPS); i++) {
        if (v3_length(v3_sub(line->items[i].at, last.at)) > moved + line->width) {
            break;
        }
        approach here = approach_on(line, i, point);
        best = here.distance < best.distance ? here : best;
    }
    return best;
}

/* Whether everything after a return to the start runs forwards over the road that came before. */
static bool retraces(const kwit_knots *line, approach back) {
    approach earlier = {0, line->items[0].at, 0};
    kwit_v3 later = back.at;
    float furthest = 0;
    for (int32_t i = back.span + 1; i < line->count; i++) {
        kwit_v3 point = line->items[i].at;
        earlier = follow(line, earlier, point, v3_length(v3_sub(point, later)), i - 1);
        if (earlier.distance > SAME_ROAD * line->width) {
            return false;
        }
        later = point;
        float along = v3_length(v3_sub(earlier.at, line->items[0].at));
        furthest = kwit_maxf(furthest, kwit_minf(along, v3_length(v3_sub(point, back.at))));
    }
    return furthest > LEAST_OVERLAP * line->width;
}

static bool cut_tail(kwit_knots *line) {
    approach back = next_return(line, 0);
    for (int tries = 1; back.span >= 0 && !retraces(line, back); tries++) {
        back = tries < MOST_RETURNS ? next_return(line, back.span + 1) : (approach){.span = -1};
    }
    int32_t last = back.span;
    while (last > 0 && v3_length(v3_sub(line->items[last].at, back.at)) < LEAST_OVERLAP * line->width) {
        last--;
    }
    if (last < 2) {
        return false;
    }
    float ends[2] = {line->items[last + 1].point, line->items[line->count - 1].point};
    kwit_knots_tell(line,
                    "runs on past its start, so points %d to %d (counting from 0) are left out; end the lap "
                    "before it reaches its first point again",
                    (int)kwit_minf(ends[0], ends[1]), (int)kwit_maxf(ends[0], ends[1]));
    line->items[last + 1] = line->items[line->count];
    line->count = last + 1;
    return true;
}

/* The nearest approach to the last point on the pass before it. Its span is -1 if there is none. */
static approach previous_pass(const kwit_knots *line) {
    kwit_v3 end = line->items[line->count - 1].at;
    approach best = {.span = -1, .distance = 0.5f * line->width};
    bool has_left = false;
    for (int32_t i = line->count - 2; i >= 0; i--) {
        approach here = approach_on(line, i, end);
        if (has_left && here.distance < best.distance) {
            best = here;
        }
        bool away = v3_length(v3_sub(line->items[i].at, end)) > AWAY * line->width;
        if (away && best.span >= 0) {
            break;
        }
        has_left = has_left || away;
    }
    return best;
}

/* A line that ends on itself, far from its first point, is a loop with a way in. */
static bool cut_way_in(kwit_knots *line) {
    int32_t last = line->count - 1;
    if (v3_length(kwit_knots_chord(line, last)) < LONGEST_SEAM * line->width) {
        return false;
    }
    approach joined = previous_pass(line);
    int32_t first = joined.span + 1;
    if (joined.span < 0 || last - first < 3 ||
        v3_dot(kwit_knots_heading(line, last, -1), kwit_knots_heading(line, first, 1)) < MERGED) {
        return false;
    }
    float ends[2] = {line->items[first].point, line->items[last].point};
    kwit_knots_tell(
        line,
        "ends on an earlier part of itself, so the lap is points %d to %d (counting from 0), and the "
        "others are left out; begin and end it at the start line",
        (int)kwit_minf(ends[0], ends[1]), (int)kwit_maxf(ends[0], ends[1]));
    line->items += first;
    line->count -= first;
    kwit_knots_close(line);
    if (v3_length(kwit_knots_chord(line, line->count - 1)) < LEAST_OVERLAP * line->width) {
        line->items[line->count - 1] = line->items[line->count];
        line->count--;
    }
    return true;
}

static bool cut_end(kwit_knots *line, bool backwards) {
    if (backwards) {
        kwit_knots_flip(line);
    }
    bool cut = cut_tail(line) || cut_way_in(line);
    if (cut) {
        kwit_mend_seam(line);
    }
    if (backwards) {
        kwit_knots_flip(line);
    }
    return cut;
}

/* A lap that has been reversed about its first point has the overshoot at its beginning. A file that was
 * written from such a track does not say so, and so both ends are tried. */
bool kwit_mend_overshoot(kwit_knots *line) {
    return line->closed && (cut_end(line, line->reversed) || cut_end(line, !line->reversed));
}

void kwit_mend_seam(kwit_knots *line) {
    int32_t last = line->count - 1;
    kwit_v3 step = kwit_knots_chord(line, last);
    if (!line->closed || v3_length(step) > LONGEST_SEAM * line->width ||
        v3_length(kwit_knots_chord(line, last - 1)) > line->width || kwit_knots_are_noisy(line)) {
        return;
    }
    kwit_v3 arriving = v3_unit(kwit_knots_chord(line, last - 1), v3(0, 0, 0));
    kwit_v3 leaving = v3_unit(kwit_knots_chord(line, 0), v3(0, 0, 0));
    kwit_v3 forward = v3_unit(v3_add(arriving, leaving), leaving);
    kwit_v3 jog = v3_move(step, forward, -v3_dot(step, forward));
    float least = kwit_maxf(LEAST_JOG * line->width, STEEPEST_SEAM * v3_dot(step, forward));
    /* Half of the turn between the two ends may lie on either side of the step. */
    least += 0.5f * v3_length(v3_sub(arriving, leaving)) * v3_length(step);
    if (v3_dot(arriving, leaving) < SAME_HEADING || v3_length(jog) < least) {
        return;
    }
    float behind = 0;
    for (int32_t i = last; i > 0 && behind < SEAM_BLEND * line->width; i--) {
        float t = 1.0f - behind / (SEAM_BLEND * line->width);
        behind += v3_length(kwit_knots_chord(line, i - 1));
        line->items[i].at = v3_move(line->items[i].at, jog, t * t * (3.0f - 2.0f * t));
    }
    if (v3_length(kwit_knots_chord(line, last)) < LEAST_OVERLAP * line->width && line->count > 3) {
        line->items[last] = line->items[line->count--];
    }
    kwit_knots_tell(line,
                    "ends %.2g m to one side of its start, so its last %.3g m are drawn across to meet it; "
                    "end the lap in line with its first point",
                    (double)v3_length(jog), (double)behind);
}
