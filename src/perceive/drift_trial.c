#include "perceive/drift_trial.h"

#include "vehicle/limits.h"

#define STEP_SECONDS 0.07f
#define SHORTEST_STEP 0.005f   /* s */
#define STICK_USE 0.93f        /* share of the steering that is counted on, so that some is left for errors */
#define STEEPEST_APPROACH 0.6f /* radians; this and the next are as control has them */
#define SPEED_GAIN 6.0f        /* 1/s */
#define STEEPEST_HEADING 1.4f  /* radians from the lane, up to which the series below hold */
#define LEAST_ADVANCE 0.3f     /* inside a tight bend, a metre of the lane is at least this long */
#define BOOST_FADE 1.0f        /* s in which a boost that has run out is taken to die away */
#define SLOWEST_DRIFT 1.15f    /* times the least speed of a drift, below which it is taken to break off */
#define FLYING_WIDTHS 0.25f    /* above the road, from which the wheels neither steer nor drive */
#define RAMP_LAGS 1.6f         /* from the middle to a stop at least, since games ramp large moves */
#define FELT_SHARE 0.8f        /* of the stick that is taken from the yaw, and not from what was sent */
#define KICK_WIDTHS 0.3f       /* more room for each radian/s of a kick, whose size is never exact */
#define TIER_RESERVE 0.03f     /* s of charge that are not counted on */

/* Costs, in seconds for each second. Distances are in widths of the vehicle. */
#define STRAY_COST 0.004f     /* for the square of the distance from the lane */
#define EDGE_COST 4.0f        /* for the distance beyond the room, and for its square */
#define SHORT_JUMP_COST 20.0f /* for the share of a jump's speed that is lacking */
#define WAITING_COST 0.02f    /* until the release, since the next drift must wait for this one */
/* Trouble this far ahead counts for half, since there is time to find a better plan. */
#define HALF_COST_SECONDS 3.0f

/* Seconds for starting a drift that earns no boost. Its plan would otherwise win by any small gain from its
 * steering alone. */
#define BARREN_COST 0.06f

/* What the state at the end of a trial is worth. */
#define SPEED_SECONDS 0.8f /* for which extra speed lasts */
#define BOOST_USE 0.5f     /* share of a boost's remaining speed that the road will allow */

typedef struct boost {
    float extra; /* share of the top speed */
    float until; /* s */
} boost;

typedef struct trial {
    const kwit_drift_course *course;
    const kwit_vehicle *vehicle;
    const kwit_drift_plan *plan;
    float time, cost;                 /* s */
    float gap, error, heading, speed; /* m along the lane, m and radians to its left, and m/s */
    float height, rise;               /* m and m/s above the road */
    float swung;                      /* radians from the course to the nose, in flight */
    float stick;                      /* as it acts */
    float direction, charge;          /* of the drift under way */
    kwit_drift_span span;
    kwit_kick kick;
    boost earned, other; /* from drifts, and from anything else */
    bool pressed;        /* the plan's drift has begun */
    int32_t next_thing;
} trial;

float kwit_drift_felt_stick(const kwit_view *view, const kwit_drift_state *state) {
    const kwit_body *self = view->self;
    float expected = view->perception->last.stick;
    float rate = kwit_turn_rate_at(view->vehicle, self->speed);
    if (rate <= 0.0f || (self->pose.condition & (KWIT_AIRBORNE | KWIT_TOUCHING))) {
        return expected;
    }
    float yaw = self->yaw_rate - (state->kick.seconds > 0.0f ? state->kick.rate : 0.0f);
    float shown = kwit_stick_for_turn(kwit_drift_span_of(view->vehicle, (float)self->pose.drift), yaw / rate);
    return kwit_lerpf(expected, kwit_clampf(shown, -1.0f, 1.0f), FELT_SHARE);
}

static trial begin(const kwit_drift_course *course, const kwit_drift_plan *plan) {
    const kwit_view *view = course->view;
    const kwit_pose *pose = &view->self->pose;
    const kwit_drift *drift = &view->vehicle->drift;
    trial t = {
        .course = course,
        .vehicle = view->vehicle,
        .plan = plan,
        .error = course->error,
        .heading = course->heading,
        .speed = course->speed,
        .stick = kwit_drift_felt_stick(view, course->state),
        .direction = (float)pose->drift,
        .charge = course->state->charge,
        .span = kwit_drift_span_of(view->vehicle, (float)pose->drift),
        .kick = course->state->kick,
        .pressed = pose->drift != 0 || plan->direction == 0,
        .next_thing = course->moving_count,
    };
    if (pose->condition & KWIT_AIRBORNE) {
        const kwit_motion *m = &view->perception->motion;
        t.swung = kwit_atan2f(m->along * m->nose_across - m->across * m->nose_along,
                              m->along * m->nose_along + m->across * m->nose_across);
        t.height = view->self->place.height;
        t.rise = v3_dot(pose->velocity, kwit_station_at(view, view->perception->motion.distance)->up);
    }
    if (course->state->boost_seconds > 0.0f && drift->tier_count > 0) {
        t.earned = (boost){kwit_clampf(pose->speed_factor - 1.0f, 0.0f, drift->tiers[0].boost - 1.0f),
                           course->state->boost_seconds};
    }
    t.other = (boost){pose->speed_factor - 1.0f - t.earned.extra, pose->factor_seconds};
    return t;
}

static float extra_of(boost b, float time) {
    return b.extra * kwit_clampf(1.0f - (time - b.until) * (1.0f / BOOST_FADE), 0.0f, 1.0f);
}

static float speed_factor(const trial *t) {
    float earned = extra_of(t->earned, t->time), other = extra_of(t->other, t->time);
    bool add_up = t->course->view->world->rules.boosts_add_up || other < 0.0f;
    return 1.0f + (add_up ? earned + other : kwit_maxf(earned, other));
}

static void end_drift(trial *t) {
    t->direction = t->charge = 0.0f;
    t->span = kwit_drift_span_of(t->vehicle, 0.0f);
}

static void release(trial *t) {
    const kwit_vehicle *vehicle = t->vehicle;
    int32_t tiers = kwit_drift_tiers_earned(&vehicle->drift, t->charge - TIER_RESERVE);
    t->kick = kwit_kick_after(vehicle, kwit_turn_of_stick(t->span, t->stick), t->charge);
    if (tiers > 0) {
        const kwit_drift_tier *tier = &vehicle->drift.tiers[tiers - 1];
        t->earned = (boost){tier->boost - 1.0f, t->time + tier->duration};
        t->speed += vehicle->drift_boost_at_once * t->earned.extra * vehicle->top_speed;
    }
    end_drift(t);
}

/* Works the drift button, and returns the seconds until that or the kick next changes anything. */
static float work_button(trial *t) {
    const kwit_drift_plan *plan = t->plan;
    float sent = t->time - t->vehicle->input_delay + SHORTEST_STEP; /* when what acts now was asked for */
    if (!t->pressed && sent >= plan->start) {
        t->pressed = true;
        t->direction = plan->direction;
        t->span = kwit_drift_span_of(t->vehicle, t->direction);
    }
    if (t->direction != 0.0f && t->speed < SLOWEST_DRIFT * t->vehicle->drift.min_speed) {
        end_drift(t);
    }
    if (t->direction != 0.0f && sent >= plan->release) {
        release(t);
    }
    float dt = kwit_minf(STEP_SECONDS, KWIT_TRIAL_SECONDS - t->time);
    if (!t->pressed || t->direction != 0.0f) {
        dt = kwit_minf(dt, (t->pressed ? plan->release : plan->start) - sent + SHORTEST_STEP);
    }
    return t->kick.seconds > 0.0f ? kwit_clampf(t->kick.seconds, SHORTEST_STEP, dt) : dt;
}

static float slice_at(const kwit_drift_course *course, float gap) {
    return kwit_clampf(gap * course->slices_a_metre, 0.0f, KWIT_COURSE_SLICES - 1.001f);
}

static float curvature_at(const kwit_drift_course *course, float gap) {
    float at = slice_at(course, gap);
    const kwit_course_slice *slice = &course->slices[(int32_t)at];
    return kwit_lerpf(slice->curvature, slice[1].curvature, at - (float)(int32_t)at);
}

/* Moves the stick, and returns the mean rate of yaw over the step. */
static float steer(trial *t, const kwit_course_ability *can, bool airborne, float dt) {
    bool kicking = t->kick.seconds > 0.0f;
    float kick = kicking ? t->kick.rate : 0.0f;
    float rate = can->lock_rate;
    float approach =
        kwit_clampf(can->offset_gain * t->error / t->speed, -STEEPEST_APPROACH, STEEPEST_APPROACH);
    float mending = airborne ? 0.0f : can->course_gain * (t->heading + approach);
    float wanted = t->speed * curvature_at(t->course, t->gap + t->speed * t->course->preview) - mending;
    float turn = (wanted - kick) / rate + kwit_plan_bias(t->plan, t->time, kicking);
    float asked = kwit_clampf(kwit_stick_for_turn(t->span, turn), -STICK_USE, STICK_USE);
    float lag = t->course->lag;
    float moved = (asked - t->stick) * dt / kwit_maxf(lag + 0.5f * dt, dt);
    float furthest = dt / kwit_maxf(RAMP_LAGS * lag, SHORTEST_STEP);
    moved = kwit_clampf(moved, -furthest, furthest);
    float steered = rate * kwit_turn_of_stick(t->span, t->stick + 0.5f * moved);
    float most = can->grip_rate * (t->direction != 0.0f ? t->vehicle->drift.grip : 1.0f);
    t->stick += moved;
    if (airborne) { /* a kick turns only the nose, and the course follows it on landing */
        t->swung += kick * dt;
        return 0.0f;
    }
    t->heading += t->swung;
    t->swung = 0.0f;
    return kick + kwit_clampf(steered, -most, most);
}

static void work_pedals(trial *t, const kwit_course_slice *slice, const kwit_course_ability *can, float dt) {
    float factor = speed_factor(t);
    float haste = kwit_plan_haste(t->plan, t->time, t->kick.seconds > 0.0f);
    float limit = t->course->slices[(int32_t)slice_at(t->course, t->gap + t->speed / SPEED_GAIN)].limit;
    float wanted = kwit_maxf(haste * limit, slice->least_speed);
    float coasting = slice->pull - can->drag;
    float gain = kwit_clampf(SPEED_GAIN * (wanted - t->speed), coasting - can->braking,
                             coasting + can->engine * kwit_maxf(factor, 1.0f));
    float top = t->vehicle->top_speed * factor * slice->ground * kwit_minf(t->course->pace, 1.0f);
    top *= t->direction != 0.0f ? t->vehicle->drift.speed : 1.0f;
    t->speed = kwit_minf(t->speed + gain * dt, kwit_maxf(top, t->speed - can->braking * dt));
    t->speed = kwit_maxf(t->speed, KWIT_CRAWL * t->vehicle->top_speed);
}

/* Over a crest or a gap the road falls away. Returns whether it has. Downforce is not counted on in flight.
 */
static bool fly(trial *t, const kwit_course_slice *slice, float dt) {
    bool airborne = slice->gap || t->height > FLYING_WIDTHS * t->vehicle->width;
    float dip = slice->dip + (airborne ? 0.0f : t->vehicle->downforce);
    t->rise -= (dip * t->speed * t->speed + slice->weight) * dt;
    t->height += t->rise * dt;
    if (t->height <= 0.0f) {
        t->height = t->rise = 0.0f;
    }
    return airborne;
}

static void move(trial *t, float yaw, float dt) {
    float curvature = curvature_at(t->course, t->gap + 0.5f * t->speed * dt);
    float pace = t->speed / kwit_maxf(1.0f - curvature * t->error, LEAST_ADVANCE);
    float midway =
        kwit_clampf(t->heading + 0.5f * dt * (yaw - curvature * pace), -STEEPEST_HEADING, STEEPEST_HEADING);
    float squared = midway * midway;
    float advance = pace * dt * (1.0f - squared * (0.5f - squared * (1.0f / 24.0f)));
    t->gap += advance;
    t->error += t->speed * dt * midway * (1.0f - squared * (1.0f / 6.0f));
    t->heading += yaw * dt - curvature * advance;
    t->time += dt;
    t->charge += t->direction != 0.0f ? dt : 0.0f;
    t->kick.seconds -= dt;
}

/* From 0 at the side of a thing to 1 half-way to its middle, so that a search can feel its way out. */
static float overlap(const kwit_course_thing *thing, float offset) {
    return kwit_clampf(2.0f * (1.0f - fabsf(offset - thing->offset) / thing->width), 0.0f, 1.0f);
}

static float cost_of_things(trial *t, float offset, float dt) {
    const kwit_drift_course *course = t->course;
    float cost = 0.0f;
    for (const kwit_course_thing *thing = course->things; thing < course->things + course->moving_count;
         thing++) {
        if (fabsf(thing->gap + thing->speed * t->time - t->gap) < thing->length) {
            float closing = fabsf(t->speed - thing->speed) + KWIT_LEAST_ROAD_SPEED * t->speed;
            cost += thing->cost * overlap(thing, offset) * closing * dt / (2.0f * thing->length);
        }
    }
    for (; t->next_thing < course->thing_count && course->things[t->next_thing].gap <= t->gap;
         t->next_thing++) {
        const kwit_course_thing *thing = &course->things[t->next_thing];
        float past = t->gap - thing->gap;
        float there = course->slices[(int32_t)(slice_at(course, thing->gap) + 0.5f)].offset;
        cost += thing->cost * overlap(thing, there + t->error - past * t->heading);
    }
    return cost;
}

static void count_costs(trial *t, const kwit_course_slice *slice, float dt) {
    float per_width = 1.0f / t->vehicle->width;
    int side = t->error > 0.0f ? KWIT_LEFT : KWIT_RIGHT;
    float kick = t->kick.seconds > 0.0f ? kwit_maxf(kwit_side_sign(side) * t->kick.rate, 0.0f) : 0.0f;
    float beyond = kwit_maxf((fabsf(t->error) - slice->room[side]) * per_width + KICK_WIDTHS * kick, 0.0f);
    float rate = STRAY_COST * kwit_squaref(t->error * per_width) +
                 EDGE_COST * slice->harm[side] * (beyond + beyond * beyond);
    if (t->speed < slice->least_speed) {
        rate += SHORT_JUMP_COST * (1.0f - t->speed / slice->least_speed);
    }
    float nearness = HALF_COST_SECONDS / (HALF_COST_SECONDS + t->time);
    t->cost += nearness * (rate * dt + cost_of_things(t, slice->offset + t->error, dt));
}

/* Seconds of the lane that the trial has covered, and that its speed and boost will yet save. */
static float worth_of_end(const trial *t) {
    float at = slice_at(t->course, t->gap);
    const kwit_course_slice *slice = &t->course->slices[(int32_t)at];
    float seconds = kwit_lerpf(slice->seconds, slice[1].seconds, at - (float)(int32_t)at);
    float speed = kwit_minf(t->speed, slice->limit) / t->vehicle->top_speed;
    float boosted = BOOST_USE * t->earned.extra * kwit_maxf(t->earned.until - t->time, 0.0f);
    return seconds + SPEED_SECONDS * speed + boosted;
}

float kwit_drift_trial(const kwit_drift_course *course, const kwit_drift_plan *plan, float to_beat) {
    trial t = begin(course, plan);
    /* No trial is worth more than one that reaches the end of the course at a great speed. */
    float hopeless = to_beat + course->slices[KWIT_COURSE_SLICES - 1].seconds + 2.0f * SPEED_SECONDS;
    t.cost = WAITING_COST * plan->release;
    if (!t.pressed && kwit_drift_tiers_earned(&t.vehicle->drift, plan->release - plan->start) == 0) {
        t.cost += BARREN_COST;
    }
    while (t.time < KWIT_TRIAL_SECONDS - SHORTEST_STEP) {
        float dt = work_button(&t);
        const kwit_course_slice *slice = &course->slices[(int32_t)(slice_at(course, t.gap) + 0.5f)];
        const kwit_course_ability *can = &course->abilities[(int32_t)kwit_clampf(
            t.speed * course->abilities_a_speed, 0.0f, KWIT_COURSE_SPEEDS - 1)];
        bool airborne = fly(&t, slice, dt);
        float yaw = steer(&t, can, airborne, dt);
        if (!airborne) {
            work_pedals(&t, slice, can, dt);
        }
        move(&t, yaw, dt);
        count_costs(&t, &course->slices[(int32_t)(slice_at(course, t.gap) + 0.5f)], dt);
        if (t.cost > hopeless) {
            return INFINITY;
        }
    }
    return t.cost - worth_of_end(&t);
}
