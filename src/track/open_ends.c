/* Tells a loop from a stage, for formats that cannot say which they hold. */
#include "track/source.h"

#define OPEN_GAP 5.0      /* times the longest step: a closing step this long suggests a stage */
#define TURNS_BACK (-0.3) /* cosine of a turn onto or off the closing step that no lap would make */
#define SIDE_TURN 0.5     /* cosine of a turn there that only the corner of a polygon would make */

static kwit_vec3 between(kwit_vec3 from, kwit_vec3 to) {
    return (kwit_vec3){to.x - from.x, to.y - from.y, to.z - from.z};
}

static double dot(kwit_vec3 a, kwit_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static double length_of(kwit_vec3 v) {
    return sqrt(dot(v, v));
}

/* From one end of the road to its first point that is over `reach` away. */
static kwit_vec3 inward_from(const kwit_source_ribbon *road, int32_t end, double reach) {
    kwit_vec3 step = {0};
    int32_t way = end == 0 ? 1 : -1;
    for (int32_t i = end + way; i >= 0 && i < road->count && length_of(step) <= reach; i += way) {
        step = between(road->points[end].at, road->points[i].at);
    }
    return step;
}

/* Whether the last point lies on or beside the road before it, as when a lap runs on past its start. */
static bool ends_on_itself(const kwit_source_ribbon *road, double reach) {
    kwit_vec3 last = road->points[road->count - 1].at;
    bool has_left = false;
    for (int32_t i = road->count - 2; i >= 0; i--) {
        double distance = length_of(between(road->points[i].at, last));
        if (has_left && distance < reach) {
            return true;
        }
        has_left = has_left || distance > 2 * reach;
    }
    return false;
}

/* Whether the closing step crosses the road, seen from above. */
static bool closing_crosses(const kwit_source_ribbon *road, kwit_vec3 closing) {
    kwit_vec3 last = road->points[road->count - 1].at;
    for (int32_t i = 1; i + 2 < road->count; i++) {
        kwit_vec3 a = between(last, road->points[i].at);
        kwit_vec3 b = between(last, road->points[i + 1].at);
        bool changes_side = (closing.x * a.y > closing.y * a.x) != (closing.x * b.y > closing.y * b.x);
        if (changes_side && dot(a, closing) > 0 && dot(a, closing) < dot(closing, closing)) {
            return true;
        }
    }
    return false;
}

void kwit_source_judge_ends(kwit_loader *loader, kwit_source *source, kwit_origin last) {
    const kwit_source_ribbon *road = &source->ribbons[0];
    double width = road->points[0].width[0] + road->points[0].width[1];
    double longest = width;
    for (int32_t i = 1; i < road->count; i++) {
        longest = fmax(length_of(between(road->points[i - 1].at, road->points[i].at)), longest);
    }
    kwit_vec3 closing = between(road->points[road->count - 1].at, road->points[0].at);
    double gap = length_of(closing);
    if (gap <= OPEN_GAP * longest || ends_on_itself(road, longest)) {
        return;
    }
    kwit_vec3 leaving = inward_from(road, 0, width);
    kwit_vec3 behind = inward_from(road, road->count - 1, width);
    double sharpest =
        fmin(dot(leaving, closing) / length_of(leaving), -dot(behind, closing) / length_of(behind)) / gap;
    if (sharpest < TURNS_BACK || (sharpest < SIDE_TURN && closing_crosses(road, closing))) {
        source->closed = false;
        source->opened = true;
        kwit_warn(
            loader, last,
            "the last point is %.0f m from the first and does not lead back to it, so the road is a stage; "
            "convert it to a YAML track with 'closed: false', or for a loop, end with the first point again",
            gap);
        return;
    }
    kwit_warn(loader, last,
              "the last point is %.0f m from the first, and a straight road closes the loop; for a stage, "
              "use a YAML track with 'closed: false'",
              gap);
}
