/* What makes a driver human: its mistakes, and the limits and variation of its style. */
#include "drive/manoeuvres/manoeuvres.h"

#include "base/random.h"
#include "drive/path.h"

#define LANE_WIDTHS 0.3f     /* road widths from the racing line to a side lane, on average */
#define WIDEST_WANDER 0.8f   /* of the way to a side lane */
#define MOST_PACE_NOISE 0.5f /* share of speed; it cuts off the tails of a style with a wide spread */
#define FORM_HELD 0.8f       /* share of a lap for which its form holds, before it blends into the next */
#define LEAST_KNOTS 4        /* draws in a lap */

/* One draw for each corner of each lap. Half of the mistakes are too timid and half too bold. */
static float misjudgement(const kwit_view *view) {
    float chance = view->settings->mistakes;
    const kwit_corner *corner =
        chance > 0.0f ? kwit_corner_ahead(view, view->perception->motion.distance, 0) : NULL;
    if (!corner) {
        return 0.0f;
    }
    uint64_t seed = view->world->seed;
    uint64_t visit = (uint64_t)view->self->laps.done << 32 | (uint64_t)(corner - view->route_line->corners);
    if (kwit_draw(seed, view->self->id, KWIT_DRAW_MISTAKE, visit) >= chance) {
        return 0.0f;
    }
    float size = 2.0f * kwit_draw(seed, view->self->id, KWIT_DRAW_MISTAKE_SIZE, visit) - 1.0f;
    return view->settings->mistake_size * size;
}

/* A normal deviate that drifts along the race, with a fresh draw about once a corner. */
static float wander(const kwit_view *view, uint64_t purpose) {
    const kwit_line *line = view->line;
    double knots = kwit_maxi(line->routes[0].corner_count, LEAST_KNOTS);
    double at = view->self->laps.progress * knots / line->track->ribbons[0].strip.length;
    uint64_t knot = (uint64_t)(int64_t)floor(at);
    float t = (float)(at - floor(at));
    t = t * t * (3.0f - 2.0f * t);
    float from = kwit_draw_normal(view->world->seed, view->self->id, purpose, knot);
    float to = kwit_draw_normal(view->world->seed, view->self->id, purpose, knot + 1);
    return kwit_lerpf(from, to, t) / sqrtf(kwit_squaref(1.0f - t) + t * t);
}

/* The factor on its pace. It is drawn for each lap, and blends into the next lap's. */
static float form(const kwit_view *view) {
    float spread = view->settings->form_spread;
    if (spread == 0.0f || view->world->state->racer_count < 2) {
        return 1.0f;
    }
    double at = view->self->laps.progress / kwit_main_strip(view->world)->length;
    uint64_t lap = (uint64_t)(int64_t)floor(at);
    float now = kwit_draw(view->world->seed, view->self->id, KWIT_DRAW_FORM, lap);
    float next = kwit_draw(view->world->seed, view->self->id, KWIT_DRAW_FORM, lap + 1);
    return 1.0f - spread * kwit_lerpf(now, next, kwit_rampf((float)(at - floor(at)), FORM_HELD, 1.0f));
}

static void apply_style(const kwit_view *view, const kwit_habit *habit, kwit_intent *intent) {
    kwit_caps caps = view->line->caps;
    intent->care = kwit_maxf(intent->care, 1.0f - caps.contact);
    if (intent->block_side != 0.0f && caps.blocking < 1.0f) {
        intent->lane = kwit_clampf(intent->lane, -caps.blocking, caps.blocking);
    } else if (intent->lane == 0.0f && intent->base == KWIT_LANE_RACING) {
        float lanes = habit->place_spread / (LANE_WIDTHS * view->line->track->width);
        intent->lane =
            kwit_clampf(lanes * wander(view, KWIT_DRAW_HABIT_PLACE), -WIDEST_WANDER, WIDEST_WANDER);
    }
    intent->pace_noise = kwit_clampf(habit->pace_spread * wander(view, KWIT_DRAW_HABIT_PACE),
                                     -MOST_PACE_NOISE, MOST_PACE_NOISE);
}

void kwit_intent_humanise(const kwit_view *view, kwit_intent *intent) {
    intent->pace *= form(view);
    intent->misjudged = misjudgement(view);
    const kwit_habit *habit = kwit_habit_at(view, view->perception->motion.distance);
    if (habit) {
        apply_style(view, habit, intent);
    }
}
