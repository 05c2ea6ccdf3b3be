/* Spots that every racer must pass through, such as a checkpoint or a cannon's mouth. Each narrows the part
 * of the road that lanes may use to a funnel, and bars the branches that go round it. */
#include "track/build.h"

#include <string.h>

#define FUNNEL_IN 0.12f /* m by which the funnel widens for each m before the spot */
#define FUNNEL_OUT 0.4f /* and after it, where nothing has to be aimed at */
#define AIMED_SHARE                                                                                          \
    0.7f /* of the spot's radius that lanes use; the rest is for a racer that is off its lane */

/* Road widths before the spot over which the funnel runs straight, so that a racer has settled by then. */
#define THROAT_WIDTHS 2.5f

static bool is_checkpoint(const kwit_spot *spot) {
    return strcmp(spot->tag, KWIT_MUST_PASS_TAG) == 0;
}

/* False once the funnel is wider than the road on both sides. `reach` is the metres to each side of `offset`.
 */
static bool narrow(kwit_station *station, float offset, float reach) {
    bool narrows = false;
    for (int side = 0; side < 2; side++) {
        float inset = station->width[side] - (kwit_side_sign(side) * offset + reach);
        station->inset[side] = kwit_maxf(station->inset[side], inset);
        narrows = narrows || inset > 0.0f;
    }
    return narrows;
}

static void lay_funnel(kwit_draft *route, kwit_place place, float radius, float throat) {
    const kwit_strip *strip = &route->strip;
    int32_t middle = kwit_strip_cursor(strip, place.distance).index;
    for (int32_t way = -1; way <= 1; way += 2) {
        for (int32_t step = 0; step <= strip->count / 2; step++) {
            int32_t index = middle + (way > 0 ? step + 1 : -step);
            if (!strip->closed && (index < 0 || index > strip->count)) {
                break;
            }
            index = strip->closed ? (index + strip->count) % strip->count : index;
            float away = (float)step * strip->spacing;
            float widening = way > 0 ? FUNNEL_OUT * away : FUNNEL_IN * kwit_maxf(away - throat, 0.0f);
            float reach = AIMED_SHARE * radius + widening;
            if (!narrow(&route->stations[index], place.offset, reach)) {
                break;
            }
        }
    }
    if (strip->closed) {
        memcpy(route->stations[strip->count].inset, route->stations[0].inset,
               sizeof route->stations[0].inset);
    }
}

/* Whether a racer on the route can pass through the spot, and if so where. */
static bool find_on_route(const kwit_track *track, int32_t route, const kwit_spot *spot, kwit_place *place) {
    const kwit_strip *strip = &track->ribbons[route].route;
    float near = spot->place.distance;
    if (!(route == 0 && spot->place.ribbon == 0) && !kwit_route_distance(track, route, spot->place, &near)) {
        return false;
    }
    *place = kwit_strip_project(strip, spot->position, near);
    return kwit_strip_miss(strip, *place) < spot->radius;
}

static bool lies_beside(const kwit_track *track, const kwit_ribbon *branch, const kwit_spot *spot) {
    const kwit_strip *lap = &track->ribbons[0].strip;
    float from = branch->strip.stations[0].progress;
    float span = branch->strip.stations[branch->strip.count].progress - from;
    float into = spot->progress - from;
    if (lap->closed) {
        span = kwit_strip_wrap(lap, span);
        into = kwit_strip_wrap(lap, into);
    }
    return into > 0.0f && into < span;
}

/* A branch that has such a spot of its own is the game's other way through, and so stays open. */
static void judge_route(kwit_builder *builder, int32_t route) {
    const kwit_track *track = builder->track;
    kwit_ribbon *ribbon = &builder->ribbons[route];
    bool skips_one = false, has_its_own = false;
    for (const kwit_spot *spot = track->spots; spot < track->spots + track->spot_count; spot++) {
        if (!is_checkpoint(spot)) {
            continue;
        }
        kwit_place place;
        if (find_on_route(track, route, spot, &place)) {
            lay_funnel(&builder->routes[route], place, spot->radius, THROAT_WIDTHS * track->width);
            has_its_own = has_its_own || spot->place.ribbon == route;
        } else if (route > 0 && (spot->place.ribbon == 0 || spot->place.ribbon == ribbon->fork.ribbon)) {
            skips_one = skips_one || lies_beside(track, ribbon, spot);
        }
    }
    ribbon->barred = ribbon->barred || (skips_one && !has_its_own);
}

void kwit_build_checkpoints(kwit_builder *builder) {
    for (int32_t route = 0; route < builder->track->ribbon_count; route++) {
        judge_route(builder, route);
    }
}
