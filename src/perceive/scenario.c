#include "perceive/scenario.h"

#include "perceive/hazards.h"
#include "perceive/rival_path.h"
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
#define GRAB_REACH 1.2f /* times the distance at contact, within which it may take one without swerving */
#define TAKEN 0.5f      /* chance of being left, below which a box tempts no further rival */
#define TOW_DOUBT 1.5f  /* times the expected gain, up to which a speed factor is taken for the slipstream */

/* ---- Traffic ---- */

/* A small speed factor with no end in sight is the slipstream's. */
kwit_traffic_mass kwit_traffic_mass_of(const kwit_scenario *scenario, const kwit_body *body,
                                       kwit_point_mass mass) {
    float extra = mass.factor - 1.0f, gain = scenario->view->settings->tow_gain;
    if (extra <= 0.0f || extra > TOW_DOUBT * gain || body->pose.factor_seconds > 0.0f) {
        return (kwit_traffic_mass){.mass = mass};
    }
    mass.factor_seconds = 0.0f;
    return (kwit_traffic_mass){.mass = mass, .tow = kwit_minf(extra / gain, 1.0f), .sheltered = true};
}

static void wait_at_gate(const kwit_scenario *scenario, kwit_traffic_mass *racer) {
    const kwit_gate_ahead *gate = &scenario->gate;
    float stop = gate->gap - scenario->view->self->length;
    bool shut = gate->wait > 0.0f && (float)racer->steps * KWIT_FORECAST_STEP < gate->seconds + gate->wait;
    if (shut && racer->before <= stop && racer->mass.at > stop) {
        racer->mass.at = stop;
        racer->mass.speed = 0.0f;
    }
}

void kwit_traffic_mass_step(const kwit_scenario *scenario, kwit_traffic_mass *racer, float lane) {
    float change = KWIT_FORECAST_STEP / TOW_SECONDS, top = racer->mass.top;
    racer->tow = kwit_clampf(racer->tow + (racer->sheltered ? change : -change), 0.0f, 1.0f);
    racer->sheltered = false;
    racer->before = racer->mass.at;
    racer->steps++;
    racer->mass.top *= 1.0f + scenario->view->settings->tow_gain * racer->tow;
    kwit_forecast_step(scenario->view, &racer->mass, lane);
    racer->mass.top = top;
    wait_at_gate(scenario, racer);
}

void kwit_traffic_mass_meet(const kwit_scenario *scenario, kwit_traffic_mass *racer, const kwit_course *other,
                            float apart) {
    const kwit_body *self = scenario->view->self;
    const kwit_neighbour *rival = other->rival;
    const kwit_escapepoint *theirs = &other->after[racer->steps - 1];
    kwit_point_mass *mass = &racer->mass;
    float lead = (racer->steps > 1 ? theirs[-1].at : rival->gap) - racer->before;
    if (lead < 0.0f || fabsf(apart) > rival->reach_across + ROOM_WIDTHS * self->width) {
        return;
    }
    float furthest = kwit_maxf(theirs->at - kwit_minf(FOLLOW_LENGTHS * self->length, lead), racer->before);
    if (lead <= rival->reach_along) {
        mass->speed = kwit_minf(mass->speed, BEATEN_PACE * theirs->speed);
        mass->at = kwit_minf(mass->at, theirs->at - lead);
    } else if (mass->at > furthest) {
        mass->at = furthest;
        mass->speed = kwit_minf(mass->speed, theirs->speed);
    }
    racer->sheltered |=
        lead > rival->reach_along && lead < scenario->view->settings->tow_lengths * self->length;
}

/* ---- Rivals ---- */

static kwit_section section_ahead(const kwit_view *view, float gap) {
    return kwit_section_at(view, KWIT_LANE_RACING, view->perception->motion.distance + gap);
}

/* Those that are further ahead have been added, and can hold it up. */
static void add_course(kwit_scenario *p, const kwit_neighbour *rival) {
    const kwit_view *view = p->view;
    if (!rival->same_road || fabsf(rival->gap) > RIVAL_SECONDS * kwit_road_speed(view)) {
        return;
    }
    kwit_neighbour judged = *rival;
    judged.form = kwit_maxf(rival->form, kwit_minf(rival->form + DOUBTED_FORM, view->perception->last.pace));
    kwit_course *course = &p->courses[p->course_count++];
    course->rival = rival;
    course->slowness = kwit_slowness(view, &judged, view->perception->last.pace);
    kwit_traffic_mass racer =
        kwit_traffic_mass_of(p, kwit_body_of(view, rival), kwit_forecast_rival(view, &judged));
    float stray = rival->offset - section_ahead(view, rival->gap).offsets[KWIT_SECTION_BASE];
    for (int step = 0; step < KWIT_SCENARIO_STEPS; step++) {
        kwit_traffic_mass_step(p, &racer, 0.0f);
        stray *= RIVAL_LANE_KEPT;
        for (const kwit_course *other = p->courses; other < course; other++) {
            const kwit_escapepoint *theirs = &other->after[step];
            kwit_traffic_mass_meet(p, &racer, other,
                                   theirs->section.offsets[KWIT_SECTION_BASE] + stray - theirs->offset);
        }
        kwit_section section = section_ahead(view, racer.mass.at);
        course->after[step] = (kwit_escapepoint){racer.mass.at, section.offsets[KWIT_SECTION_BASE] + stray,
                                                 racer.mass.speed, section};
    }
}

static void add_courses(kwit_scenario *p) {
    const kwit_perception *perception = p->view->perception;
    for (int32_t i = perception->neighbour_count - 1; i >= 0; i--) {
        if (perception->neighbours[i].gap > 0.0f) {
            add_course(p, &perception->neighbours[i]);
        }
    }
    for (int32_t i = 0; i < perception->neighbour_count; i++) {
        if (perception->neighbours[i].gap <= 0.0f) {
            add_course(p, &perception->neighbours[i]);
        }
    }
}

/* ---- Things ---- */

static void add_thing(kwit_scenario *p, bool is_box, float gap, float offset, float radius) {
    const kwit_view *view = p->view;
    if (gap > 0.0f && gap < THING_SECONDS * kwit_road_speed(view) && p->thing_count < KWIT_SCENARIO_THINGS) {
        p->things[p->thing_count++] = (kwit_thing){
            is_box, gap, offset, radius + 0.5f * view->self->width, 1.0f, section_ahead(view, gap)};
    }
}

static void add_hazards(kwit_scenario *p, kwit_threat threat, const kwit_threat *threats) {
    const kwit_seen_hazards *hazards = p->view->hazards;
    for (int32_t i = 0; i < hazards->count; i++) {
        const kwit_seen_hazard *seen = &hazards->list[i];
        if (threats[i] == threat && seen->hazard->kind != KWIT_HAZARD_SHOT) {
            add_thing(p, threat == KWIT_THREAT_PICKUP, seen->gap, seen->offset, seen->hazard->radius);
        }
    }
}

static void add_boxes(kwit_scenario *p) {
    kwit_target spots[KWIT_LIST_MOST];
    for (int32_t i = 0, count = kwit_list_spots(p->view, KWIT_LIST_MOST, spots); i < count; i++) {
        const kwit_spot *spot = &p->view->world->track->spots[spots[i].id];
        if (strcmp(spot->tag, KWIT_ITEM_BOX_TAG) == 0) {
            add_thing(p, true, spots[i].gap, spots[i].offset, spot->radius);
        }
    }
}

/* They may not all fit, so those that matter most come first. */
static void add_things(kwit_scenario *p) {
    kwit_threat threats[KWIT_SEEN_HAZARDS];
    for (int32_t i = 0; i < p->view->hazards->count; i++) {
        threats[i] = kwit_threat_of(p->view, &p->view->hazards->list[i]);
    }
    add_hazards(p, KWIT_THREAT_IN_THE_WAY, threats);
    add_hazards(p, KWIT_THREAT_ON_THE_ROAD, threats);
    add_hazards(p, KWIT_THREAT_PICKUP, threats);
    add_boxes(p);
}

/* Of the boxes that a rival comes to before us, it goes for the one nearest to its path. */
static void give_a_box(kwit_scenario *p, const kwit_neighbour *rival) {
    const kwit_view *view = p->view;
    kwit_thing *handiest = NULL;
    float least = INFINITY, chance = 0.0f;
    for (kwit_thing *box = p->things; box < p->things + p->thing_count; box++) {
        float seconds =
            (box->gap - rival->gap) / kwit_maxf(rival->along, KWIT_LEAST_ROAD_SPEED * view->self->top_speed);
        if (!box->is_box || box->chance < TAKEN || seconds < 0.0f ||
            seconds > box->gap / kwit_road_speed(view)) {
            continue;
        }
        float miss = fabsf(kwit_predict_offset(view, rival, seconds) - box->offset);
        if (miss < least) {
            float swerve = 0.5f * SWERVE_GRIP * kwit_grip_at(kwit_vehicle_of(view, rival), rival->along) *
                           seconds * seconds;
            handiest = box;
            least = miss;
            chance = GRAB_CHANCE * kwit_rampf(miss, GRAB_REACH * box->touch + swerve, box->touch);
        }
    }
    if (handiest) {
        handiest->chance *= 1.0f - chance;
    }
}

void kwit_scenario_make(kwit_scenario *scenario, const kwit_view *view) {
    scenario->view = view;

    scenario->gate = kwit_next_gate(view);
    scenario->course_count = scenario->thing_count = 0;
    add_courses(scenario);
    add_things(scenario);
    for (int32_t i = 0; i < scenario->course_count && scenario->courses[i].rival->gap > 0.0f; i++) {
        give_a_box(scenario, scenario->courses[i].rival);
    }
}
