#include "perceive/scenario.h"

#include "perceive/targets.h"
#include "vehicle/limits.h"

#include <string.h>

#define RIVAL_SECONDS 1.6f    /* rivals further off than this play no part */
#define THING_SECONDS 2.0f    /* nor do things */
#define RIVAL_LANE_KEPT 0.88f /* share of a rival's way back to the racing line that is left after a step */
#define DOUBTED_FORM 0.04f    /* a rival that seems slower than us by less than this is just held up */
#define ROOM_WIDTHS 0.35f     /* between two racers, for one to get by */
#define FOLLOW_LENGTHS 1.5f   /* from centre to centre when following */
#define BEATEN_PACE 0.93f     /* of a rival's speed, when it leads by a nose where two do not fit */
#define TOW_SECONDS 1.0f      /* in which a slipstream comes and goes */
#define SWERVE_GRIP 0.25f     /* share of the grip with which a rival goes for a box */
#define GRAB_CHANCE 0.85f     /* that it takes the handiest, if it can reach it */

/* ---- Following ---- */

/* A small speed factor with no end in sight is the slipstream's. */
kwit_follower kwit_follower_of(const kwit_prospect *prospect, const kwit_body *body, kwit_runner runner) {
    float extra = runner.factor - 1.0f, gain = prospect->premises.tow_gain;
    if (extra <= 0.0f || extra > 1.5f * gain || body->pose.factor_seconds > 0.0f) {
        return (kwit_follower){.runner = runner};
    }
    runner.factor_seconds = 0.0f;
    return (kwit_follower){.runner = runner, .tow = kwit_minf(extra / gain, 1.0f), .sheltered = true};
}

static void wait_at_gate(const kwit_prospect *prospect, kwit_follower *follower) {
    const kwit_gate_ahead *gate = &prospect->gate;
    float stop = gate->gap - prospect->view->self->length;
    bool shut = gate->wait > 0.0f && (float)follower->steps * KWIT_FORECAST_STEP < gate->seconds + gate->wait;
    if (shut && follower->before <= stop && follower->runner.at > stop) {
        follower->runner.at = stop;
        follower->runner.speed = 0.0f;
    }
}

void kwit_follower_step(const kwit_prospect *prospect, kwit_follower *follower, float lane) {
    float change = KWIT_FORECAST_STEP / TOW_SECONDS, top = follower->runner.top;
    follower->tow = kwit_clampf(follower->tow + (follower->sheltered ? change : -change), 0.0f, 1.0f);
    follower->sheltered = false;
    follower->before = follower->runner.at;
    follower->steps++;
    follower->runner.top *= 1.0f + prospect->premises.tow_gain * follower->tow;
    kwit_runner_step(prospect->view, &follower->runner, lane);
    follower->runner.top = top;
    wait_at_gate(prospect, follower);
}

void kwit_follower_meet(const kwit_prospect *prospect, kwit_follower *follower, const kwit_course *other,
                        float apart) {
    const kwit_body *self = prospect->view->self;
    const kwit_neighbour *rival = other->rival;
    const kwit_waypoint *theirs = &other->after[follower->steps - 1];
    kwit_runner *runner = &follower->runner;
    float lead = (follower->steps > 1 ? theirs[-1].at : rival->gap) - follower->before;
    if (lead < 0.0f || fabsf(apart) > rival->reach_across + ROOM_WIDTHS * self->width) {
        return;
    }
    float furthest = kwit_maxf(theirs->at - kwit_minf(FOLLOW_LENGTHS * self->length, lead), follower->before);
    if (lead <= rival->reach_along) {
        runner->speed = kwit_minf(runner->speed, BEATEN_PACE * theirs->speed);
        runner->at = kwit_minf(runner->at, theirs->at - lead);
    } else if (runner->at > furthest) {
        runner->at = furthest;
        runner->speed = kwit_minf(runner->speed, theirs->speed);
    }
    follower->sheltered |= lead > rival->reach_along && lead < prospect->premises.tow_reach;
}

/* ---- Rivals ---- */

static kwit_section section_ahead(const kwit_view *view, float gap) {
    return kwit_section_at(view, KWIT_LANE_RACING, view->outlook->motion.distance + gap);
}

/* Those that are further ahead have been added, and can hold it up. */
static void add_course(kwit_prospect *p, const kwit_neighbour *rival) {
    const kwit_view *view = p->view;
    if (!rival->same_road || fabsf(rival->gap) > RIVAL_SECONDS * kwit_road_speed(view)) {
        return;
    }
    kwit_neighbour judged = *rival;
    judged.form = kwit_maxf(rival->form, kwit_minf(rival->form + DOUBTED_FORM, p->premises.pace));
    kwit_course *course = &p->courses[p->course_count++];
    course->rival = rival;
    course->slowness = kwit_slowness(view, &judged, p->premises.pace);
    kwit_follower follower = kwit_follower_of(p, kwit_body_of(view, rival), kwit_runner_rival(view, &judged));
    float stray = rival->offset - section_ahead(view, rival->gap).offsets[KWIT_SECTION_BASE];
    for (int step = 0; step < KWIT_PROSPECT_STEPS; step++) {
        kwit_follower_step(p, &follower, 0.0f);
        stray *= RIVAL_LANE_KEPT;
        for (const kwit_course *other = p->courses; other < course; other++) {
            const kwit_waypoint *theirs = &other->after[step];
            kwit_follower_meet(p, &follower, other,
                               theirs->section.offsets[KWIT_SECTION_BASE] + stray - theirs->offset);
        }
        kwit_section section = section_ahead(view, follower.runner.at);
        course->after[step] = (kwit_waypoint){follower.runner.at, section.offsets[KWIT_SECTION_BASE] + stray,
                                              follower.runner.speed, section};
    }
}

static void add_courses(kwit_prospect *p) {
    const kwit_outlook *outlook = p->view->outlook;
    for (int32_t i = outlook->neighbour_count - 1; i >= 0; i--) {
        if (outlook->neighbours[i].gap > 0.0f) {
            add_course(p, &outlook->neighbours[i]);
        }
    }
    for (int32_t i = 0; i < outlook->neighbour_count; i++) {
        if (outlook->neighbours[i].gap <= 0.0f) {
            add_course(p, &outlook->neighbours[i]);
        }
    }
}

/* ---- Things ---- */

static void add_thing(kwit_prospect *p, bool is_box, float gap, float offset, float radius) {
    const kwit_view *view = p->view;
    if (gap > 0.0f && gap < THING_SECONDS * kwit_road_speed(view) && p->thing_count < KWIT_PROSPECT_THINGS) {
        p->things[p->thing_count++] = (kwit_thing){
            is_box, gap, offset, radius + 0.5f * view->self->width, 1.0f, section_ahead(view, gap)};
    }
}

static void add_things(kwit_prospect *p, const kwit_sightings *sightings) {
    for (const kwit_sighting *seen = sightings->list; seen < sightings->list + sightings->count; seen++) {
        const kwit_hazard_state *hazard = seen->hazard;
        if (hazard->kind != KWIT_HAZARD_SHOT) {
            add_thing(p, hazard->kind == KWIT_HAZARD_PICKUP, seen->gap, seen->offset, hazard->radius);
        }
    }
    kwit_target spots[KWIT_LIST_MOST];
    for (int32_t i = 0, count = kwit_list_spots(p->view, sightings, KWIT_LIST_MOST, spots); i < count; i++) {
        const kwit_spot *spot = &p->view->world->track->spots[spots[i].id];
        if (strcmp(spot->tag, "item_box") == 0) {
            add_thing(p, true, spots[i].gap, spots[i].offset, spot->radius);
        }
    }
}

/* Of the boxes that a rival comes to before us, it goes for the one nearest to its path. */
static void give_a_box(kwit_prospect *p, const kwit_neighbour *rival) {
    const kwit_view *view = p->view;
    kwit_thing *handiest = NULL;
    float least = INFINITY, chance = 0.0f;
    for (kwit_thing *box = p->things; box < p->things + p->thing_count; box++) {
        float seconds = (box->gap - rival->gap) / kwit_maxf(rival->along, 0.15f * view->self->top_speed);
        if (!box->is_box || box->chance < 0.5f || seconds < 0.0f ||
            seconds > box->gap / kwit_road_speed(view)) {
            continue;
        }
        float miss = fabsf(kwit_predict_offset(view, rival, seconds) - box->offset);
        if (miss < least) {
            float swerve = 0.5f * SWERVE_GRIP * kwit_grip_at(view->vehicle, rival->along) * seconds * seconds;
            handiest = box;
            least = miss;
            chance = GRAB_CHANCE * kwit_rampf(miss, 1.2f * box->touch + swerve, box->touch);
        }
    }
    if (handiest) {
        handiest->chance *= 1.0f - chance;
    }
}

void kwit_prospect_make(kwit_prospect *prospect, const kwit_view *view, const kwit_sightings *sightings,
                        kwit_premises premises) {
    prospect->view = view;
    prospect->premises = premises;
    prospect->gate = kwit_next_gate(view);
    prospect->course_count = prospect->thing_count = 0;
    add_courses(prospect);
    add_things(prospect, sightings);
    for (int32_t i = 0; i < prospect->course_count && prospect->courses[i].rival->gap > 0.0f; i++) {
        give_a_box(prospect, prospect->courses[i].rival);
    }
}
