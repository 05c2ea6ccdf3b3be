/* Reflexes: the bounds on speed and sideways motion that keep a vehicle from touching things. */
#include "drive/avoid/avoid.h"

#include "perceive/gates.h"
#include "perceive/neighbours.h"
#include "vehicle/limits.h"

#define LANE_CHANGE_SECONDS 0.5f /* time constant with which the lane being left stops limiting the speed */
#define BRAKING_CHANGE_SECONDS 1.5f /* the same under hard braking */
#define HARD_BRAKING 0.5f           /* share of the brakes */
#define NEAR_THE_LINE 0.2f /* lanes from the racing line, up to which no reserve of speed is needed */
#define OFF_THE_LINE 0.6f  /* and from which all of it is */
#define SAME_LANE 0.01f    /* lanes apart, at which a change is over */

/* Beside a racer */
#define SIDE_RATE 2.5f /* 1/s at which the room at our side may be used up */
/* Share of the clearance that is defended; the choice of lane aims for the rest. */
#define KEPT_CLEARANCE 0.6f
#define EDGE_WIDTHS 0.6f /* from our centre to an edge, when making room: half a width and a margin */
/* How much further off a rival seems to a driver with no care, so that it can ram. */
#define CARELESS_WIDTHS 4.0f
#define WARNING_SECONDS 0.3f /* a rival that will be level by then is given room already */
/* Share of the overlap by which a rival must lead for us to be the one to back out. */
#define SQUEEZING_LEAD 0.25f
/* Share of our speed below which we do not drop back, even behind one that stops. */
#define SLOWEST_DROP 0.5f
#define TURN_IN_SECONDS 0.6f /* looked ahead beside a rival that leaves no room */
/* Share of our speed; a racer that is slower by more is no rival for the corner. */
#define CONCEDE_CLOSING 0.3f

/* Behind one */
#define FOLLOW_SECONDS 0.35f   /* in which a following distance is made good */
#define NOSE_LENGTHS 0.25f     /* kept free ahead even at rest */
#define CARELESS_LENGTHS 2.0f  /* further off that a rival seems to a driver with no care */
#define FORESEEN_SECONDS 0.7f  /* for which a rival's braking is expected to go on */
#define RIVAL_CORNER_PACE 0.9f /* share of our own corner speed that a rival is expected to slow to */
/* Share of its speed: a rival that is about to lose this is braking for a corner. */
#define SURE_BRAKING 0.15f
#define LATE_SECONDS 0.06f     /* after a rival, at which we see that it brakes */
#define EASING 0.03f           /* share of a rival's speed by which we drop back to regain the headway */
#define CROWDED_LENGTHS 2.0f   /* from nose to tail, within which a racer to one side hems us in */
#define MOST_SLANT 1.25f       /* times its speed along the road, up to which a rival's own speed counts */
#define LEAST_CLOSING 0.01f    /* share of the top speed, so that the time to meet stays finite */
#define DRIFT_SECONDS 0.4f     /* for which two vehicles' sideways motion is taken to go on */
#define TRUST_FROM 0.25f       /* s before meeting, from which the planned lane starts to be trusted */
#define TRUST_FULL 0.7f        /* and from which it is trusted in full */
#define USUAL_CLEARANCE 0.5f   /* widths; a driver that keeps more stops trusting the plan sooner */
#define LEAST_ROOM_WIDTHS 0.1f /* beside a rival, to go by rather than follow */

/* Stopping */
#define TRAIL_BRAKING 0.3f /* share of the brakes that is there on top of what a turn leaves of the tyres */
#define MEAN_SPEED 0.7f    /* share of its first speed at which a stop covers most of its ground */
/* Times our speed: a bound this near is braked for already, to allow for the lag. */
#define BRAKING_FROM 1.1f
/* The time from a shut gate within which a lack of progress is waiting and not being stuck. */
#define AT_GATE_SECONDS 2.0f

/* The bounds so far. */
typedef struct bounding {
    const kwit_view *view;
    const kwit_intent *intent;
    kwit_bounds bounds;
    kwit_reflex slowest; /* the one that set `bounds.speed` */
    float braking;       /* m/s^2 that can be counted on */
    bool crowded;        /* another racer is near enough to limit where we can go */
} bounding;

static void limit_speed(bounding *b, kwit_reflex reflex, float speed, float acceleration) {
    if (speed < b->bounds.speed) {
        b->bounds.speed = speed;
        b->bounds.acceleration = acceleration;
        b->slowest = reflex;
    }
}

static float speed_to_drop_behind(const kwit_view *view, const kwit_neighbour *rival, float pace) {
    return pace * kwit_maxf(rival->along, kwit_road_speed(view) * SLOWEST_DROP);
}

static void give_room(bounding *b, const kwit_neighbour *rival) {
    const kwit_view *view = b->view;
    const kwit_settings *settings = view->settings;
    kwit_bounds *bounds = &b->bounds;
    float side = kwit_side_of(view, rival);
    float room = fabsf(kwit_offset_from(view, rival)) - rival->reach_across;
    float wanted = KEPT_CLEARANCE * settings->clearance * view->self->width;
    float slack = (1.0f - b->intent->care) * CARELESS_WIDTHS * view->self->width;
    float away = side * kwit_matching_across(view, rival) - SIDE_RATE * (room + slack - wanted);
    float way_out;
    if (side > 0.0f) {
        bounds->least_across = kwit_maxf(bounds->least_across, away);
        way_out = kwit_minf(bounds->left_out, bounds->most_across);
    } else {
        bounds->most_across = kwit_minf(bounds->most_across, -away);
        way_out = kwit_minf(bounds->right_out, -bounds->least_across);
    }
    /* One that leaves no room goes on coming across, so the gap must be judged before it has closed. */
    if (!kwit_is_on(settings->expects_room)) {
        float coming = kwit_maxf(side * kwit_matching_across(view, rival), 0.0f);
        away += SIDE_RATE * TURN_IN_SECONDS * coming;
    }
    bool squeezed = away > kwit_maxf(way_out, 0.0f) && rival->gap > SQUEEZING_LEAD * rival->reach_along;
    if (squeezed && kwit_is_on(settings->back_out_of_gaps)) {
        limit_speed(b, KWIT_REFLEX_BACKS_OUT, speed_to_drop_behind(view, rival, settings->back_out_pace),
                    0.0f);
    }
}

/* Side by side, a corner is slower for both; the one that is behind loses least by falling in. A pass
 * on the inside goes on, since the corner is its chance, unless the rival would turn in regardless. */
static void concede(bounding *b, const kwit_neighbour *rival) {
    const kwit_view *view = b->view;
    const kwit_settings *settings = view->settings;
    const kwit_intent *intent = b->intent;
    const kwit_motion *motion = &view->perception->motion;
    bool contends = fabsf(kwit_offset_from(view, rival)) < settings->concede_widths * rival->reach_across &&
                    rival->along >= (1.0f - CONCEDE_CLOSING) * motion->along;
    bool gets_room = kwit_is_on(settings->expects_room);
    /* With no room to count on, what matters is who leads when the rival turns in. */
    float lead = rival->gap - (gets_room ? 0.0f : TURN_IN_SECONDS * (motion->along - rival->along));
    bool leads = lead >= intent->concede * view->self->length;
    bool inside = kwit_side_of(view, rival) == kwit_inside_side(view, motion->distance + rival->gap);
    if (!contends || !leads || (rival->id == intent->pass_target && inside && gets_room)) {
        return;
    }
    float ahead = motion->distance + settings->concede_seconds * motion->along;
    float cornering = kwit_maxf(motion->along, settings->concede_corner_speed * view->vehicle->top_speed);
    if (kwit_lane_limit(view, intent->base, 0.0f, ahead) < cornering) {
        limit_speed(b, KWIT_REFLEX_CONCEDES, speed_to_drop_behind(view, rival, settings->concede_pace),
                    kwit_minf(kwit_body_of(view, rival)->acceleration, 0.0f));
    }
}

/* Far off, the plan is the better guess; close up, what the vehicles are really doing. */
static bool is_in_the_way(const bounding *b, const kwit_neighbour *rival, float planned_room) {
    const kwit_view *view = b->view;
    const kwit_motion *motion = &view->perception->motion;
    float braking = kwit_maxf(view->self->acceleration - kwit_body_of(view, rival)->acceleration, 0.0f);
    float closing = motion->along - rival->along + WARNING_SECONDS * braking;
    float meeting = kwit_gap_between(rival) / kwit_maxf(closing, LEAST_CLOSING * view->vehicle->top_speed);
    float drift =
        (motion->across - kwit_matching_across(view, rival)) * kwit_clampf(meeting, 0.0f, DRIFT_SECONDS);
    float real_room = fabsf(kwit_offset_from(view, rival) + drift) - rival->reach_across;
    float doubt = kwit_maxf(view->settings->clearance / USUAL_CLEARANCE, 1.0f);
    float room = kwit_lerpf(real_room, planned_room, kwit_rampf(meeting / doubt, TRUST_FROM, TRUST_FULL));
    /* In a crowd, a plan to miss a racer that is nearly parked may find somebody else in its way. */
    if (b->crowded && kwit_is_obstacle(view, rival)) {
        room = kwit_minf(real_room, planned_room);
    }
    return room < LEAST_ROOM_WIDTHS * doubt * view->self->width;
}

/* m/s of a rival down the road, by its own course: one that cuts across a bend is not slow. */
static float speed_of(const kwit_neighbour *rival) {
    float along = kwit_maxf(rival->along, 0.0f);
    return kwit_minf(sqrtf(along * along + rival->across * rival->across), MOST_SLANT * along);
}

/* m/s to which a rival may be about to slow: for the coming corner, or as it is slowing already. */
static float slowest_of(const kwit_view *view, const kwit_neighbour *rival, float speed, float slowing) {
    float there = view->perception->motion.distance + rival->gap;
    float soon = kwit_lane_limit(view, KWIT_LANE_RACING, 0.0f, there + FORESEEN_SECONDS * speed);
    float slowest = kwit_minf(RIVAL_CORNER_PACE * soon, speed + FORESEEN_SECONDS * slowing);
    const kwit_corner *corner = kwit_corner_ahead(view, there, 0);
    if (corner && slowest < speed && kwit_strip_gap(view->strip, corner->apex - there) > 0.0f) {
        float braking = kwit_rampf(speed - slowest, 0.0f, SURE_BRAKING * speed);
        slowest = kwit_lerpf(slowest, kwit_minf(slowest, RIVAL_CORNER_PACE * corner->speed), braking);
    }
    return kwit_clampf(slowest, 0.0f, speed);
}

/* The rival may brake down to `slowest`. If we then brake as hard, but late, we must still end up behind it:
 * (v - slowest)^2 <= (theirs - slowest)^2 + 2 b gap. */
static void follow(bounding *b, const kwit_neighbour *rival) {
    const kwit_view *view = b->view;
    const kwit_motion *motion = &view->perception->motion;
    float care = b->intent->care;
    float slowing = kwit_minf(kwit_body_of(view, rival)->acceleration, 0.0f);
    float theirs = speed_of(rival);
    float slowest = slowest_of(view, rival, theirs, slowing);
    float late = LATE_SECONDS + view->vehicle->input_delay;
    float slack = (1.0f - care) * CARELESS_LENGTHS * view->self->length;
    /* One that comes the wrong way takes a second's worth of the gap too. */
    float spare = kwit_gap_between(rival) - care * NOSE_LENGTHS * view->self->length + slack +
                  kwit_minf(rival->along, 0.0f);
    float room = spare - care * late * (theirs - slowest);
    float safe = slowest + sqrtf(kwit_maxf(kwit_squaref(theirs - slowest) + 2.0f * b->braking * room, 0.0f));
    /* The headway is a comfort, which is regained by easing off and never by braking hard. */
    float comfort = (spare - care * b->intent->headway * fabsf(motion->along)) / FOLLOW_SECONDS;
    float bound =
        kwit_minf(safe, theirs + kwit_minf(spare / FOLLOW_SECONDS, kwit_maxf(comfort, -EASING * theirs)));
    float closing = kwit_maxf(kwit_course_speed(view->self) - theirs, 0.0f);
    float needed = closing * closing / (2.0f * kwit_maxf(spare, view->self->length));
    limit_speed(b, KWIT_REFLEX_FOLLOWS, kwit_maxf(bound, 0.0f), slowing - needed);
}

static void keep_off(bounding *b, const kwit_neighbour *rival, float planned_room) {
    const kwit_view *view = b->view;
    bool level = kwit_is_level(view, rival);
    bool nearly =
        kwit_gap_between(rival) < WARNING_SECONDS * kwit_maxf(kwit_closing_speed(view, rival), 0.0f) &&
        fabsf(kwit_offset_from(view, rival)) > rival->reach_across;
    if (level || nearly) {
        give_room(b, rival);
    }
    if (level && kwit_is_on(view->settings->concede_corners)) {
        concede(b, rival);
    }
    if (!level && rival->gap > 0.0f && is_in_the_way(b, rival, planned_room)) {
        follow(b, rival);
    }
}

/* Of an obstacle `gap` metres ahead, or of a gate before it. Returns whether the driver is waiting at a gate.
 */
static bool stop_short(bounding *b, float gap) {
    const kwit_view *view = b->view;
    bool waiting = false;
    if (kwit_is_on(view->settings->stop_at_gates)) {
        kwit_gate_ahead gate = kwit_next_gate(view);
        if (gate.wait > 0.0f && gate.gap - view->self->length < gap) {
            gap = gate.gap - view->self->length;
            waiting = gate.seconds < AT_GATE_SECONDS;
        }
    }
    float speed = sqrtf(2.0f * b->braking * kwit_maxf(gap - NOSE_LENGTHS * view->self->length, 0.0f));
    limit_speed(b, KWIT_REFLEX_STOPS, speed, speed < BRAKING_FROM * view->self->speed ? -b->braking : 0.0f);
    return waiting;
}

static bool is_crowded(const kwit_view *view) {
    for (int32_t i = 0; i < view->perception->neighbour_count; i++) {
        const kwit_neighbour *other = &view->perception->neighbours[i];
        bool keeps_up = !kwit_is_obstacle(view, other);
        if (other->close && keeps_up && kwit_gap_between(other) < CROWDED_LENGTHS * view->self->length &&
            fabsf(kwit_offset_from(view, other)) > KWIT_BESIDE_SHARE * other->reach_across) {
            return true;
        }
    }
    return false;
}

static bounding open_road(const kwit_view *view, const kwit_intent *intent) {
    const kwit_motion *motion = &view->perception->motion;
    const kwit_station *station = kwit_station_at(view, motion->distance);
    float keep = EDGE_WIDTHS * view->self->width;
    float speed = fabsf(view->self->speed);
    float curvature = view->perception->last.curvature;
    float left =
        kwit_minf(kwit_ellipse_left(view->vehicle, station, speed, curvature, 1.0f) + TRAIL_BRAKING, 1.0f);
    return (bounding){
        .view = view,
        .intent = intent,
        .crowded = is_crowded(view),
        .bounds = {.least_across = -INFINITY,
                   .most_across = INFINITY,
                   .left_out = SIDE_RATE * (station->width[KWIT_LEFT] - keep - motion->offset),
                   .right_out = SIDE_RATE * (station->width[KWIT_RIGHT] - keep + motion->offset),
                   .speed = INFINITY},
        .braking = left * view->settings->reflex_braking * kwit_braking_at(view->vehicle, speed) *
                   kwit_traction_at(view->vehicle, station, MEAN_SPEED * speed),
    };
}

/* The share of its corner speed that a driver holds back in traffic, off the racing line. The speeds of the
 * lanes between are only estimates, and leave nothing for getting across to them or for a neighbour's shove.
 */
static float held_in_reserve(const kwit_view *view, const kwit_path *path) {
    if (view->perception->neighbour_count == 0) {
        return 0.0f;
    }
    float off_line = fabsf(path->lane) + fabsf(path->lane - path->leaving_lane);
    float reserve = view->settings->side_lane_reserve * kwit_rampf(off_line, NEAR_THE_LINE, OFF_THE_LINE);
    return kwit_clampf(path->pace - (1.0f - reserve), 0.0f, reserve);
}

/* Under hard braking the tyres have little to spare, and the vehicle stays where it was for longer. */
static float lane_change_seconds(const kwit_view *view) {
    float braking = -view->self->acceleration / kwit_braking_at(view->vehicle, fabsf(view->self->speed));
    return kwit_lerpf(LANE_CHANGE_SECONDS, BRAKING_CHANGE_SECONDS, kwit_rampf(braking, 0.0f, HARD_BRAKING));
}

static void take_wishes(const kwit_intent *intent, float skill, kwit_path *path) {
    path->base = intent->base;
    float pace = intent->pace * skill;
    path->pace = kwit_maxf(pace, kwit_minf(pace + intent->outbrake, 1.0f));
    path->most_speed = intent->most_speed;
    path->misjudged = intent->misjudged;
    path->pace_noise = intent->pace_noise;
    path->lean = intent->lean;
    path->drifts = intent->drifts;
    path->drifts_by_plan = intent->drifts_by_plan && !intent->recovers;
    path->handbrake = intent->handbrake;
    path->racing = !intent->recovers;
}

void kwit_avoid_tick(const kwit_view *view, const kwit_intent *intent, float skill, kwit_path *path,
                     float dt) {
    take_wishes(intent, skill, path);
    path->misjudged -= held_in_reserve(view, path);
    path->leaving_lane = kwit_lerpf(path->leaving_lane, path->lane, dt / (lane_change_seconds(view) + dt));
    if (fabsf(path->leaving_lane - path->lane) < SAME_LANE) {
        path->leaving_lane = path->lane;
    }
    bounding b = open_road(view, intent);
    for (int32_t i = 0; i < view->perception->neighbour_count; i++) {
        if (view->perception->neighbours[i].close) {
            keep_off(&b, &view->perception->neighbours[i], path->planned_room[i]);
        }
    }
    path->waiting = stop_short(&b, path->stop_gap);
    path->bounds = b.bounds;
    path->speed_reflexes = b.bounds.speed < view->self->speed ? b.slowest : 0;
    if (path->running_up && (path->pace != 1.0f || path->misjudged != 0.0f)) {
        path->pace = 1.0f;
        path->misjudged = 0.0f;
        path->speed_reflexes |= KWIT_REFLEX_RUNS_UP;
    }
}
