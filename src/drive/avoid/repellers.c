#include "drive/avoid/repellers.h"

#include "base/assert.h"
#include "perceive/forecast.h"
#include "perceive/lane_change.h"
#include "perceive/neighbours.h"
#include "perceive/rival_path.h"

#define SOONEST_SECONDS 0.3f /* no change of lane has any effect sooner, so nothing is judged sooner */
#define LEVEL_SECONDS 0.35f  /* a racer that is alongside is judged this far ahead */
/* Of the time beside a racer, only this much is judged; later decisions see the rest. */
#define MOST_BESIDE_SECONDS 0.5f
#define RACING_CLOSING 0.3f   /* share of our speed; a racer that differs by more is only an obstacle */
#define LEFT_ROOM_WIDTHS 0.5f /* that a rival is expected to leave between itself and our side lane */
#define WIDEST_PASS 1.5f      /* lane; a pass that needs more waits for the road to open */
#define WIDEST_IN_A_TURN 1.5f /* times the lane of a pass: the same where a turn takes all of the grip */
/* Times the clearance, beside a racer that we rush past: there is no second chance. */
#define OBSTACLE_MARGIN 2.0f
#define NEAR_LIMIT 1.1f          /* times our speed, beyond which the limit is not what sets that speed */
#define LEAST_URGENCY_SPAN 0.01f /* s from the horizon to full urgency, whatever the settings */
/* The second look at a hazard allows for this much more steering, so that a racer which is clear of it does
 * not turn back so soon that it grazes it. */
#define HOLD_OUT_SECONDS 0.25f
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
    float delay;    /* s before it starts to */
} approach;

/* For each lane, our offset less `theirs` after `seconds`, when we are `there`. Steering closes on a lane
 * like a critically damped spring: an error e with rate r leaves (e + (r + w e) t) exp(-w t). */
static kwit_section offsets_from(const approach *a, kwit_section there, float theirs, float seconds) {
    const kwit_motion *motion = &a->view->perception->motion;
    float x = a->rate * kwit_maxf(seconds - a->delay, 0.0f);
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

/* A rival that we are beside is taken to leave us our side lane, as most do. `there` is where it will be. */
static float leaving_room(const kwit_view *view, const kwit_repeller *r, const kwit_section *there,
                          float offset) {
    float most =
        r->side * kwit_section_offset(there, r->side) - r->touch - LEFT_ROOM_WIDTHS * view->self->width;
    return r->side * kwit_minf(r->side * offset, kwit_maxf(most, r->side * r->rival->offset));
}

/* m/s by which a racer ahead is slower than we shall be where it is. One that has only reached a corner first
 * is not slow. */
static float speed_in_hand(const kwit_view *view, const kwit_neighbour *rival) {
    float here = view->perception->motion.distance;
    float speed = view->perception->motion.along;
    float limit_here =
        kwit_minf(kwit_lane_limit(view, KWIT_LANE_RACING, 0.0f, here), NEAR_LIMIT * kwit_road_speed(view));
    float limit_there = kwit_lane_limit(view, KWIT_LANE_RACING, 0.0f, here + rival->gap);
    return speed * kwit_minf(limit_there / limit_here, 1.0f) - rival->along;
}

/* For a racer ahead that no action is passing: `meeting` is the seconds until we reach it. */
static void weigh_going_round(const approach *a, float meeting, kwit_repeller *r) {
    const kwit_view *view = a->view;
    const kwit_settings *settings = view->settings;
    float go_round = a->intent->go_round;
    /* A pass that has given way to a block does not then dive past it by reflex. */
    if (a->intent->shut_out && r->rival->id == a->intent->pass_target &&
        kwit_body_of(view, r->rival)->blocks) {
        go_round = kwit_maxf(go_round, RACING_CLOSING);
    }
    bool slow_enough = speed_in_hand(view, r->rival) >= go_round * kwit_road_speed(view);
    r->reflex = KWIT_REFLEX_GOES_ROUND;
    r->weight *= slow_enough && kwit_is_on(settings->pass_by_reflex) ? urgency(settings, meeting) : 0.0f;
    int32_t side = (int32_t)settings->reflex_pass_side;
    if (side != KWIT_SIDE_ANY) {
        r->side = kwit_chosen_side(view, side, view->perception->motion.distance + r->rival->gap);
    }
}

/* The gap within which a rival that is out of our line counts as beside us: so many lengths, and what it
 * closes in so many seconds. */
typedef struct claim {
    float lengths, seconds;
} claim;

/* The racer in front allows for more than the one behind counts on, so that it is leaving room in time. In a
 * block, both know that it allows no more than it must. */
static const claim ROOM_ALLOWED = {0.8f, 1.0f};
static const claim ROOM_CLAIMED = {0.5f, 0.7f};
static const claim ROOM_IN_A_BLOCK = {0.2f, 0.4f};

/* Whether a rival is at our side, or out of our line and about to be. */
static bool is_abreast(const approach *a, const kwit_neighbour *rival, bool races_us) {
    const kwit_view *view = a->view;
    if (kwit_is_level(view, rival)) {
        return true;
    }
    bool behind = rival->gap < 0.0f;
    /* A racer that is all but parked is easiest to miss if it stays where it is. */
    if (!races_us || (!behind && !kwit_is_on(view->settings->expects_room))) {
        return false;
    }
    claim within = behind ? ROOM_ALLOWED : ROOM_CLAIMED;
    if (behind ? a->intent->block_side != 0.0f : a->intent->shut_out) {
        within = ROOM_IN_A_BLOCK;
    }
    float reach = within.lengths * view->self->length + within.seconds * kwit_closing_speed(view, rival);
    return fabsf(kwit_offset_from(view, rival)) > rival->reach_across && kwit_gap_between(rival) < reach;
}

/* Side by side, each racer keeps the same share of the way to its own side lane. The two lines then stay
 * apart through any bend, and each has a speed that its racer knows before it has to brake. */
static void share_the_road(const kwit_view *view, const kwit_repeller *r, kwit_repellers *repellers) {
    float share = r->weight * kwit_abreast_lane(view);
    if (share > 0.0f && r->side > 0.0f) {
        repellers->least_lane = kwit_maxf(repellers->least_lane, share);
    } else if (share > 0.0f) {
        repellers->most_lane = kwit_minf(repellers->most_lane, -share);
    }
}

/* Fills in where each lane has us beside the rival, from `start` seconds on. */
static void meet_rival(const approach *a, float start, bool leaves_room, kwit_repeller *r) {
    const kwit_view *view = a->view;
    const kwit_neighbour *rival = r->rival;
    float closing = kwit_maxf(fabsf(kwit_closing_speed(view, rival)), RIVAL_CLOSING * kwit_road_speed(view));
    float beside = kwit_minf(2.0f * rival->reach_along / closing, MOST_BESIDE_SECONDS);
    kwit_rival_path path = kwit_watch_rival(view, rival);
    for (int i = 0; i < 2; i++) {
        float seconds = start + (float)i * beside;
        /* Compared where the rival will be, since both paths bend with the road. */
        float distance = view->perception->motion.distance + rival->gap + rival->along * seconds;
        kwit_section there = kwit_section_at(view, path.base, distance);
        float offset = kwit_rival_offset_in(&path, &there, seconds);
        if (leaves_room) {
            offset = leaving_room(view, r, &there, offset);
        }
        if (a->intent->base != path.base) {
            there = kwit_section_at(view, a->intent->base, distance);
        }
        r->beside[i] = offsets_from(a, there, offset, seconds);
    }
}

/* For the target of a pass that has pulled out: `meeting` is the seconds until we reach it. */
static void pass_rival(const approach *a, float meeting, bool races_us, kwit_repeller *r) {
    const kwit_view *view = a->view;
    float side = a->intent->pass_side;
    float hoped = kwit_gap_between(r->rival) / (PASS_CLOSING * kwit_road_speed(view));
    meet_rival(a, kwit_minf(meeting, kwit_maxf(view->settings->pass_clear_seconds, hoped)), false, r);
    /* There is no time to cross the path of one that is nearly parked, so either side will do. */
    r->side = races_us || side * kwit_offset_from(view, r->rival) > r->touch ? side : 0.0f;
    float widest = kwit_lerpf(WIDEST_PASS, WIDEST_IN_A_TURN * kwit_abreast_lane(view),
                              kwit_minf(kwit_turning_load(view), 1.0f));
    if (races_us && kwit_room_in_lane(r, side, side * kwit_minf(widest, WIDEST_PASS)) < 0.0f) {
        r->weight = 0.0f;
    }
}

/* Adds a repeller for it, unless it does not matter. */
static void repel_rival(const approach *a, const kwit_neighbour *rival, kwit_repellers *repellers) {
    const kwit_view *view = a->view;
    const kwit_intent *intent = a->intent;
    float speed = kwit_road_speed(view);
    float closing = kwit_closing_speed(view, rival);
    bool races_us = fabsf(closing) < RACING_CLOSING * speed;
    bool abreast = is_abreast(a, rival, races_us);
    if (!abreast && rival->gap < 0.0f) {
        return;
    }
    kwit_repeller *r = &repellers->list[repellers->count++];
    *r = (kwit_repeller){.touch = rival->reach_across,
                         .margin = view->settings->clearance * view->self->width,
                         .weight = intent->care,
                         .rival = rival};
    if (kwit_is_obstacle(view, rival)) {
        r->margin *= OBSTACLE_MARGIN;
    }
    bool passing = intent->pulled_out && rival->id == intent->pass_target;
    float meeting = kwit_maxf(kwit_gap_between(rival), 0.0f) / kwit_maxf(closing, RIVAL_CLOSING * speed);
    float start = kwit_maxf(meeting, SOONEST_SECONDS);
    if (abreast) {
        r->side = kwit_side_of(view, rival);
        r->reflex = passing ? 0 : KWIT_REFLEX_GIVES_ROOM;
        meet_rival(a, LEVEL_SECONDS, rival->gap < 0.0f || kwit_is_on(view->settings->expects_room), r);
        if (races_us && intent->base == KWIT_LANE_RACING) {
            share_the_road(view, r, repellers);
        }
    } else if (passing) {
        pass_rival(a, start, races_us, r);
    } else {
        weigh_going_round(a, meeting, r);
        meet_rival(a, r->weight > 0.0f ? start : kwit_minf(start, view->settings->pass_clear_seconds), false,
                   r);
    }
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
        kwit_section there =
            kwit_section_at(view, a->intent->base, view->perception->motion.distance + speed * seconds);
        float steering = seconds + (i == 1 && r->weight > 0.0f ? HOLD_OUT_SECONDS : 0.0f);
        r->beside[i] = offsets_from(a, there, seen->offset + seen->across * seconds, steering);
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
                  .rate = kwit_closing_rate(view),
                  .delay = kwit_lane_change_delay(view)};
    repellers->count = 0;
    repellers->least_lane = -KWIT_EDGE_LANE;
    repellers->most_lane = KWIT_EDGE_LANE;
    for (int32_t i = 0; i < perception->neighbour_count; i++) {
        const kwit_neighbour *rival = &perception->neighbours[i];
        if (rival->close || (rival->same_road && rival->id == intent->pass_target)) {
            repel_rival(&a, rival, repellers);
        }
    }
    int32_t count = repellers->count;
    for (int32_t i = 0; i < view->hazards->count; i++) {
        count += repel_hazard(&a, &view->hazards->list[i], &repellers->list[count]);
    }
    for (int32_t i = 0; i < remembered_count; i++) {
        count += repel_hazard(&a, &remembered[i], &repellers->list[count]);
    }
    repellers->count = count;
}
