/* Measuring and narrowing a strip that is still being built. */
#include "track/build.h"

#define FOLD_LIMIT 0.98f /* a bend's inner width over its radius, at which the road is cut off */
#define PINCH 0.9f       /* of its width that a station keeps when the next one is too wide */

float kwit_draft_reach(const kwit_draft *draft, int32_t index, int side) {
    const kwit_strip *strip = &draft->strip;
    const kwit_station *here = &strip->stations[index];
    float reach = INFINITY;
    for (int32_t step = -1; step <= 1; step += 2) {
        const kwit_station *other =
            &strip->stations[kwit_index_around(index + step, strip->count, strip->closed)];
        float turn = (float)step * kwit_side_sign(side) * v3_dot(other->forward, here->left);
        float gap = fabsf(v3_dot(v3_sub(other->centre, here->centre), other->forward));
        if (other != here && turn > 0) {
            reach = kwit_minf(FOLD_LIMIT * gap / turn, reach);
        }
    }
    return reach;
}

void kwit_draft_exclude(kwit_draft *draft, kwit_cursor at, int side, float width) {
    KWIT_ASSERT(at.index >= 0 && at.index < draft->strip.count);
    float excess = kwit_strip_width(&draft->strip, at, side) - width;
    if (!(excess > 0)) {
        return;
    }
    /* Both stations are narrowed, the nearer one more. A step in the edge must not pinch the narrower one
     * shut. */
    float *ends[2] = {&draft->stations[at.index].width[side], &draft->stations[at.index + 1].width[side]};
    int wide = *ends[1] > *ends[0];
    float fraction = wide ? at.t : 1.0f - at.t;
    float given = excess * (1.0f - fraction) / (kwit_squaref(fraction) + kwit_squaref(1.0f - fraction));
    *ends[!wide] = kwit_maxf(*ends[!wide] - given, PINCH * kwit_minf(*ends[!wide], width));
    if (fraction > 0) {
        *ends[wide] = kwit_clampf((width - (1.0f - fraction) * *ends[!wide]) / fraction, 0.0f, *ends[wide]);
    }
    if (draft->strip.closed && at.index == 0) {
        draft->stations[draft->strip.count].width[side] = *ends[0];
    } else if (draft->strip.closed && at.index + 1 == draft->strip.count) {
        draft->stations[0].width[side] = *ends[1];
    }
}

float kwit_draft_distance(const kwit_draft *draft, double point) {
    int32_t low = 0;
    int32_t high = draft->strip.count;
    while (high - low > 1) {
        int32_t middle = low + (high - low) / 2;
        if (draft->points[middle] <= point) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return ((float)low + kwit_rampf((float)point, draft->points[low], draft->points[high])) *
           draft->strip.spacing;
}
