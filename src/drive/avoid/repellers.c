#include "drive/avoid/repellers.h"

#include "base/assert.h"
#include "perceive/forecast.h"
#include "perceive/lane_change.h"
#include "perceive/neighbours.h"

#define SOONEST_SECONDS 0.3f  /* no change of lane has any effect sooner, so nothing is judged sooner */
#define LEVEL_SECONDS 0.35f   /* a racer that is alongside is judged this far ahead */
#define ARRIVING_SECONDS 0.5f /* one from behind that will be alongside by then counts as being so */
#define MOST_BESIDE_SECONDS                                                                                  \
    0.5f                         /* of the time beside a racer that is judged; later decisions see the rest  \
                                  */
#define LEAST_URGENCY_SPAN 0.01f /* s from the horizon to full urgency, whatever the settings */
/* Shares of our speed at which a gap is taken to close, at the least, so that times stay finite: */
#define RIVAL_CLOSING 0.01f
#define HAZARD_CLOSING 0.1f
#define PASS_CLOSING 0.2f /* and at which a pass hopes to close, when it judges how soon to be out */

/* How the vehicle is moving across the road now. */
typedef struct approach {
    const kwit_view *view;
    const kwit_intent *intent;
    kwit_section here;
    float sideways; /* m/s away from its lane */
    float rate;     /* 1/s at which steering closes on a lane */
} approach;

/* For each lane, our offset less `theirs` after `seconds`, at `gap` metres ahead. Steering closes on a lane
 * like a critically damped spring: an error e with rate r leaves (e + (r + w e) t) exp(-w t). */
static kwit_section offsets_from(const approach *a, float theirs, float seconds, float gap) {
    const kwit_view *view = a->view;
    const kwit_motion *motion = &view->perception->motion;
    kwit_section there = kwit_section_at(view, a->intent->base, motion->distance + gap);
    float x = a->rate * kwit_maxf(seconds - view->vehicle->steering_lag, 0.0f);
    float decay = kwit_decay(x);
    for (int i = 0; i < KWIT_SECTION_LANES; i++) {
        float error = motion->offset - a->here.offsets[i];
        there.offsets[i] += (error * (1.0f + x) + a->sideways * seconds) * decay;
        there.offsets[i] -= theirs;
    }
    return there;
}

static float horizon_of(const kwit_settings *settings) {
    return kwit_maxf(settings->avoid_horizon_seconds, settings->avoid_urgent_seconds + LEAST_URGENCY_SPAN);
}

static float urgency(const kwit_settings *settings, float seconds) {
    return kwit_rampf(seconds, horizon_of(settings), settings->avoid_urgent_seconds);
}

/* A rival that we are beside is taken to leave us the width of our vehicle, as most do. */
static float leaving_room(const kwit_view *view, const kwit_neighbour *rival, float side, float offset,
                          float gap) {
    const kwit_station *station = kwit_station_at(view, view->perception->motion.distance + gap);
    float most =
        station->width[side > 0.0f ? KWIT_LEFT : KWIT_RIGHT] - view->self->width - rival->reach_across;
    return side * kwit_minf(side * offset, kwit_maxf(most, side * rival->offset));
}

/* For a racer ahead that no action is passing: `meeting` is the seconds until we reach it. */
static void weigh_going_round(const approach *a, float meeting, kwit_repeller *r) {
    const kwit_view *view = a->view;
    const kwit_settings *settings = view->settings;
    bool slow_enough = kwit_closing_speed(view, r->rival) >= a->intent->go_round * kwit_road_speed(view);
    r->reflex = KWIT_REFLEX_GOES_ROUND;
    r->weight *= slow_enough && kwit_is_on(settings->pass_by_reflex) ? urgency(settings, meeting) : 0.0f;
    int32_t side = (int32_t)settings->reflex_pass_side;
    if (side != KWIT_SIDE_ANY) {
        r->side = kwit_chosen_side(view, side, view->perception->motion.distance + r->rival->gap);
    }
}

/* False for one that does not matter. */
static bool repel_rival(const approach *a, const kwit_neighbour *rival, kwit_repeller *r) {
    const kwit_view *view = a->view;
    const kwit_intent *intent = a->intent;
    float speed = kwit_road_speed(view);
    float closing = kwit_closing_speed(view, rival);
    float between = kwit_gap_between(rival);
    float meeting = kwit_maxf(between, 0.0f) / kwit_maxf(closing, RIVAL_CLOSING * speed);
    bool arriving = rival->gap < 0.0f && meeting < ARRIVING_SECONDS &&
                    fabsf(kwit_offset_from(view, rival)) > rival->reach_across;
    bool level = arriving || kwit_is_level(view, rival);
    if (!level && rival->gap < 0.0f) {
        return false;
    }
    *r = (kwit_repeller){.touch = rival->reach_across,
                         .margin = view->settings->clearance * view->self->width,
                         .weight = intent->care,
                         .rival = rival};
    bool passing = intent->pulled_out && rival->id == intent->pass_target;
    float clear_seconds = view->settings->pass_clear_seconds;
    float start = kwit_maxf(meeting, SOONEST_SECONDS);
    if (level) {
        r->side = kwit_side_of(view, rival);
        r->reflex = passing ? 0 : KWIT_REFLEX_GIVES_ROOM;
        start = LEVEL_SECONDS;
    } else if (passing) {
        r->side = intent->pass_side;

        start = kwit_minf(start, kwit_maxf(clear_seconds, between / (PASS_CLOSING * speed)));
    } else {
        weigh_going_round(a, meeting, r);
        start = r->weight > 0.0f ? start : kwit_minf(start, clear_seconds);
    }
    float beside = kwit_minf(2.0f * rival->reach_along / kwit_maxf(fabsf(closing), RIVAL_CLOSING * speed),
                             MOST_BESIDE_SECONDS);
    for (int i = 0; i < 2; i++) {
        float seconds = start + (float)i * beside;
        float offset = kwit_predict_offset(view, rival, seconds);
        if (level) {
            offset = leaving_room(view, rival, r->side, offset, speed * seconds);
        }
        /* Compared where the rival will be, since both paths bend with the road. */
        r->beside[i] = offsets_from(a, offset, seconds, rival->gap + rival->along * seconds);
    }
    return true;
}

static float factor_for(const kwit_settings *settings, kwit_hazard_kind kind) {
    switch (kind) {
    case KWIT_HAZARD_PICKUP:
        return -settings->greed;
    case KWIT_HAZARD_SOLID:
        return settings->solid_cost_factor;
    default:
        return 1.0f;
    }
}

/* False for one that is too far off, or that homes on us, which no lane escapes. */
static bool repel_hazard(const approach *a, const kwit_seen_hazard *seen, kwit_repeller *r) {
    const kwit_view *view = a->view;
    const kwit_settings *settings = view->settings;
    const kwit_hazard_state *hazard = seen->hazard;
    float speed = kwit_road_speed(view);
    float closing = kwit_signf(seen->gap) * (speed - seen->along);
    float extent = hazard->radius + 0.5f * view->self->length;
    float between = fabsf(seen->gap) - extent;
    if (between > kwit_maxf(closing, 0.0f) * horizon_of(settings) || hazard->target == view->self->id) {
        return false;
    }
    closing = kwit_maxf(closing, HAZARD_CLOSING * speed);
    *r = (kwit_repeller){.touch = hazard->radius + 0.5f * view->self->width,
                         .margin = settings->clearance * view->self->width,
                         .weight = hazard->strength * urgency(settings, between / closing) *
                                   factor_for(settings, hazard->kind),
                         .reflex =
                             hazard->kind == KWIT_HAZARD_PICKUP ? KWIT_REFLEX_DETOURS : KWIT_REFLEX_SWERVES,
                         .seen = seen};
    for (int i = 0; i < 2; i++) {
        /* A circle is widest at its middle, so both looks stay near that. */
        float seconds = kwit_maxf(fabsf(seen->gap) + (i ? 0.5f : -0.5f) * extent, 0.0f) / closing;
        r->beside[i] = offsets_from(a, seen->offset + seen->across * seconds, seconds, speed * seconds);
    }
    return true;
}

void kwit_repellers_gather(const kwit_view *view, const kwit_intent *intent, float lane,
                           const kwit_seen_hazard *remembered, int32_t remembered_count,
                           kwit_repellers *repellers) {
    const kwit_perception *perception = view->perception;
    const kwit_motion *motion = &perception->motion;
    KWIT_ASSERT(remembered_count <= KWIT_MOST_REMEMBERED && view->hazards->count <= KWIT_SEEN_HAZARDS);
    approach a = {.view = view,
                  .intent = intent,
                  .here = kwit_section_at(view, intent->base, motion->distance),
                  .sideways = motion->across -
                              motion->along * kwit_lane_at(view, intent->base, lane, motion->distance).aside,
                  .rate = kwit_closing_rate(view)};
    int32_t count = 0;
    for (int32_t i = 0; i < perception->neighbour_count; i++) {
        const kwit_neighbour *rival = &perception->neighbours[i];
        if (rival->close || (rival->same_road && rival->id == intent->pass_target)) {
            count += repel_rival(&a, rival, &repellers->list[count]);
        }
    }
    for (int32_t i = 0; i < view->hazards->count; i++) {
        count += repel_hazard(&a, &view->hazards->list[i], &repellers->list[count]);
    }
    for (int32_t i = 0; i < remembered_count; i++) {
        count += repel_hazard(&a, &remembered[i], &repellers->list[count]);
    }
    repellers->count = count;
}
