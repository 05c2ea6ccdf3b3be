/* Sensors of the branches ahead. */
#include "sense/sensors.h"

#include "perceive/gates.h"
#include "perceive/items.h"
#include "perceive/setbacks.h"

/* `branch.risk` sums up three facts that have inputs of their own, for a designer who weighs them otherwise.
 */
#define SAFE_WIDTHS 8.0f   /* a road this many vehicles wide has no risk */
#define TIGHT_WIDTHS 2.0f  /* and one this narrow has it in full */
#define WALLED_RISK 0.6f   /* share of that where there is no drop to fall from */
#define JUMP_RISK 0.5f     /* the least for a branch with a jump */
#define LEDGE_LENGTHS 2.0f /* above the road that it joins, from which a branch ends in a leap */
enum {
    RISK_SAMPLES = 8
};

float kwit_sense_branch_plain_saving(const kwit_senses *s) {
    int32_t branch = (int32_t)s->target->id;
    return s->view->line->routes[branch].saving - kwit_branch_wait(s->view, branch);
}

float kwit_sense_branch_boosted_saving(const kwit_senses *s) {
    int32_t branch = (int32_t)s->target->id;
    return s->view->line->routes[branch].boosted_saving - kwit_branch_wait(s->view, branch);
}

float kwit_sense_branch_saving(const kwit_senses *s) {
    bool boost = kwit_first_slot(s->view->world, s->self, kwit_item_boosts) >= 0;
    return boost ? kwit_sense_branch_boosted_saving(s) : kwit_sense_branch_plain_saving(s);
}

/* m to where a branch starts, round the lap if need be; 0 on it. */
static float gap_to_branch(const kwit_senses *s, int32_t branch) {
    const kwit_ribbon *ribbon = &s->view->world->track->ribbons[branch];
    float gap = ribbon->strip.stations[0].progress - s->self->lap_progress;
    if (s->view->perception->route == branch && s->distance < ribbon->route_join) {
        return kwit_maxf(gap, 0.0f);
    }
    return gap < 0.0f ? gap + kwit_main_strip(s->view->world)->length : gap;
}

float kwit_sense_boost_cut_seconds(const kwit_senses *s) {
    const kwit_track *track = s->view->world->track;
    float soonest = KWIT_NEVER * s->self->top_speed;
    for (int32_t b = 1; b < track->ribbon_count; b++) {
        const kwit_route_line *route = &s->view->line->routes[b];
        float worthwhile = kwit_maxf(route->saving, 0.0f) + s->view->settings->boost_cut_gain;
        if (track->ribbons[b].barred || !route->passable || route->boosted_saving < worthwhile) {
            continue;
        }
        float gap = gap_to_branch(s, b);
        if (gap < kwit_sense_laps_left(s) * kwit_main_strip(s->view->world)->length) {
            soonest = kwit_minf(soonest, gap);
        }
    }
    return soonest / s->self->top_speed;
}

static const kwit_strip *target_strip(const kwit_senses *s) {
    return &s->view->world->track->ribbons[s->target->id].strip;
}

static float widths_at(const kwit_senses *s, const kwit_station *station) {
    return (station->width[KWIT_LEFT] + station->width[KWIT_RIGHT]) / s->self->width;
}

static bool has_drop(const kwit_station *station) {
    return station->edge[KWIT_LEFT] == KWIT_EDGE_DROP || station->edge[KWIT_RIGHT] == KWIT_EDGE_DROP;
}

static bool has_jump(const kwit_station *station) {
    return station->least_speed > 0.0f;
}

/* Whether the branch stops in the air above the road that it joins. The racer cannot steer on the way down,
 * and nothing says where it will land. */
static bool ends_at_a_ledge(const kwit_senses *s) {
    const kwit_track *track = s->view->world->track;
    const kwit_ribbon *branch = &track->ribbons[s->target->id];
    const kwit_strip *parent = &track->ribbons[branch->join.ribbon].strip;
    kwit_v3 end = branch->outline.rungs[branch->outline.count].centre;
    return kwit_strip_project(parent, end, branch->join.distance).height > LEDGE_LENGTHS * s->self->length;
}

float kwit_sense_branch_risk(const kwit_senses *s) {
    if (ends_at_a_ledge(s)) {
        return 1.0f;
    }
    const kwit_strip *strip = target_strip(s);
    float risk = 0.0f;
    for (int32_t i = 1; i <= RISK_SAMPLES; i++) {
        const kwit_station *station = &strip->stations[i * strip->count / (RISK_SAMPLES + 1)];
        float narrow = kwit_rampf(widths_at(s, station), SAFE_WIDTHS, TIGHT_WIDTHS);
        risk = kwit_maxf(risk, has_drop(station) ? narrow : narrow * WALLED_RISK);
        if (has_jump(station)) {
            risk = kwit_maxf(risk, JUMP_RISK);
        }
    }
    return risk;
}

float kwit_sense_branch_narrowest(const kwit_senses *s) {
    const kwit_strip *strip = target_strip(s);
    float narrowest = INFINITY;
    for (int32_t i = 0; i <= strip->count; i++) {
        narrowest = kwit_minf(narrowest, widths_at(s, &strip->stations[i]));
    }
    return narrowest;
}

static bool anywhere_on(const kwit_strip *strip, bool (*holds)(const kwit_station *station)) {
    for (int32_t i = 0; i <= strip->count; i++) {
        if (holds(&strip->stations[i])) {
            return true;
        }
    }
    return false;
}

float kwit_sense_branch_has_drop(const kwit_senses *s) {
    return anywhere_on(target_strip(s), has_drop);
}

float kwit_sense_branch_has_jump(const kwit_senses *s) {
    return ends_at_a_ledge(s) || anywhere_on(target_strip(s), has_jump);
}

float kwit_sense_branch_setbacks(const kwit_senses *s) {
    return (float)kwit_failures_on(s->view, (int32_t)s->target->id);
}

float kwit_sense_branch_name(const kwit_senses *s) {
    const char *name = s->view->world->track->ribbons[s->target->id].name;
    return kwit_category(name ? name : "");
}
