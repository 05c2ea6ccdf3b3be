/* Directing: each racer's lead over where it should be becomes a skill and a power. It all goes by the
 * ranking, so the order in which racers were added never shows. */
#include "race/director.h"

#define LOOKS_PER_SECOND 10.0
#define LEAST_FACTOR 0.1f /* a curve's points may reach beyond its `to` */
#define MOST_FACTOR 3.0f

/* The field as a whole. Racers that have finished, or are free, count for nothing. */
typedef struct survey {
    int32_t directed, players;
    double first, last; /* m of progress of the players; without any, both are the middle of the field */
    double finish;      /* m; 0 for none */
    bool player_finished;
} survey;

static float respond(const kwit_response *response, float value) {
    float x = kwit_rampf(value, response->range[0], response->range[1]);
    return kwit_lerpf(response->to[0], response->to[1],
                      kwit_blackboard_curve((kwit_blackboard){0}, &response->curve, x));
}

/* With KWIT_ROLE_USUAL only for a racer that is directed. */
static kwit_role role_of(const kwit_race *race, int32_t slot) {
    const kwit_racer_setup *setup = &race->setups[slot];
    return setup->role == KWIT_ROLE_USUAL && !setup->group ? KWIT_ROLE_PLAYER : setup->role;
}

static bool races_as(const kwit_race *race, int32_t rank, kwit_role role) {
    int32_t slot = race->world.ranking[rank].slot;
    return role_of(race, slot) == role && !race->world.bodies[slot].laps.finished;
}

static double progress_at(const kwit_race *race, int32_t rank) {
    return race->world.bodies[race->world.ranking[rank].slot].laps.progress;
}

/* The median, so that one racer in a ditch does not make the rest wait. */
static double middle_of_field(const kwit_race *race, int32_t directed) {
    double sum = 0.0;
    for (int32_t rank = 0, seen = 0; seen <= directed / 2 && rank < race->world.state->racer_count; rank++) {
        if (races_as(race, rank, KWIT_ROLE_USUAL)) {
            sum += progress_at(race, rank) * ((seen == (directed - 1) / 2) + (seen == directed / 2));
            seen++;
        }
    }
    return 0.5 * sum;
}

static survey survey_field(const kwit_race *race) {
    const kwit_strip *main = kwit_main_strip(&race->world);
    survey field = {.finish = (double)main->length * (main->closed ? race->world.laps : 1)};
    for (int32_t rank = 0; rank < race->world.state->racer_count; rank++) {
        field.directed += races_as(race, rank, KWIT_ROLE_USUAL);
        if (races_as(race, rank, KWIT_ROLE_PLAYER)) {
            field.last = progress_at(race, rank);
            field.first = field.players++ == 0 ? field.last : field.first;
        } else {
            field.player_finished |= role_of(race, race->world.ranking[rank].slot) == KWIT_ROLE_PLAYER;
        }
    }
    if (field.players == 0) {
        field.first = field.last = middle_of_field(race, field.directed);
    }
    return field;
}

/* The players either side of a rank, found in one pass down the ranking. */
typedef struct bracket {
    int32_t ahead, behind; /* ranks; -1 and the number of racers where there is none */
} bracket;

static void move_bracket(const kwit_race *race, bracket *players, int32_t rank) {
    while (players->behind < rank) {
        players->ahead = players->behind;
        do {
            players->behind++;
        } while (players->behind < race->world.state->racer_count &&
                 !races_as(race, players->behind, KWIT_ROLE_PLAYER));
    }
}

/* m of progress that the racer at `rank` is measured against. */
static double reference_for(const kwit_race *race, const survey *field, bracket *players, int32_t rank) {
    double own = progress_at(race, rank);
    if (race->director->focus == KWIT_FOCUS_LEADER || own >= field->first) {
        return field->first;
    }
    if (own <= field->last) {
        return field->last;
    }
    if (race->director->focus == KWIT_FOCUS_SPAN) {
        return own;
    }
    move_bracket(race, players, rank);
    double ahead = progress_at(race, players->ahead);
    double behind = progress_at(race, players->behind);
    return ahead - own <= own - behind ? ahead : behind;
}

static float share_run(const survey *field, double progress) {
    return field->finish > 0.0 ? (float)(progress / field->finish) : 0.0f;
}

static void ease(float *factor, float wanted, float strength, float blend) {
    wanted = kwit_clampf(kwit_lerpf(1.0f, wanted, strength), LEAST_FACTOR, MOST_FACTOR);
    *factor = fabsf(wanted - *factor) < 1e-4f ? wanted : kwit_lerpf(*factor, wanted, blend);
}

/* `order` is the racer's place among the directed, from 0 at the front to 1 at the back. */
static void direct_racer(kwit_race *race, const survey *field, int32_t slot, double reference, float order,
                         float blend) {
    const kwit_director *director = race->director;
    const kwit_body *body = &race->world.bodies[slot];
    kwit_racer_state *state = &race->states[slot];
    float lead = (float)(body->laps.progress - reference) / body->top_speed;
    if (field->players > 0) {
        lead -= director->spread * (respond(&director->script, share_run(field, reference)) - order);
    }
    float beyond = fabsf(lead) - director->dead_zone;
    float run = kwit_maxf(share_run(field, reference), share_run(field, body->laps.progress));
    bool idle = beyond <= 0.0f || (field->players == 0 && field->player_finished);
    float strength = idle ? 0.0f : respond(&director->fade, run);
    const kwit_band *band = lead > 0.0f ? &director->ahead : &director->behind;
    /* Skill stops where the racer drives at the limit of the road: any more would only run it wide. */
    float most_skill = kwit_maxf(1.0f / state->driver.intent.pace, 1.0f);
    ease(&state->driver.skill, respond(&band->skill, beyond), strength, blend);
    state->driver.skill = kwit_minf(state->driver.skill, most_skill);
    ease(&state->power, respond(&band->power, beyond), strength, blend);
}

/* For a player, or any other racer that is not directed. */
static void leave_alone(kwit_race *race, const survey *field, int32_t rank, float blend) {
    const kwit_director *director = race->director;
    int32_t slot = race->world.ranking[rank].slot;
    float behind = (float)(field->first - progress_at(race, rank)) / race->world.bodies[slot].top_speed;
    float beyond = behind - director->dead_zone;
    bool helped = races_as(race, rank, KWIT_ROLE_PLAYER) && beyond > 0.0f;
    float strength = helped ? respond(&director->fade, share_run(field, field->first)) : 0.0f;
    ease(&race->states[slot].driver.skill, 1.0f, 0.0f, blend);
    ease(&race->states[slot].power, respond(&director->trailing_player, beyond), strength, blend);
}

void kwit_race_direct(kwit_race *race) {
    double now = race->world.state->clock;
    double looks = floor(now * LOOKS_PER_SECOND) - floor((now - race->dt) * LOOKS_PER_SECOND);
    if (!race->director || looks < 1.0) {
        return;
    }
    float elapsed = (float)(looks / LOOKS_PER_SECOND);
    float blend = elapsed / (race->director->smoothing + elapsed);
    survey field = survey_field(race);
    bracket players = {-1, -1};
    int32_t directed = 0;
    for (int32_t rank = 0; rank < race->world.state->racer_count; rank++) {
        if (!races_as(race, rank, KWIT_ROLE_USUAL)) {
            leave_alone(race, &field, rank, blend);
            continue;
        }
        float order = ((float)directed++ + 0.5f) / (float)field.directed;
        double reference = reference_for(race, &field, &players, rank);
        direct_racer(race, &field, race->world.ranking[rank].slot, reference, order, blend);
    }
}

kwit_status kwit_race_set_director(kwit_race *race, const kwit_director *director) {
    if (kwit_race_check_phase(race, KWIT_RACE_TELLING, __func__) != KWIT_OK) {
        return KWIT_BAD_ARGUMENT;
    }
    race->director = director;
    for (int32_t slot = 0; !director && slot < race->slot_end; slot++) {
        race->states[slot].driver.skill = race->states[slot].power = 1.0f;
    }
    return KWIT_OK;
}

kwit_status kwit_race_set_role(kwit_race *race, kwit_racer racer, kwit_role role) {
    kwit_status status = kwit_race_check_change(race, racer, __func__);
    if (status != KWIT_OK) {
        return status;
    }
    if ((uint32_t)role > KWIT_ROLE_FREE) {
        return kwit_race_fail(race, KWIT_BAD_ARGUMENT, "%s: the role is %d; give a kwit_role", __func__,
                              (int)role);
    }
    race->setups[racer.slot].role = role;
    race->world.bodies[racer.slot].stands_in = role == KWIT_ROLE_PLAYER;
    return KWIT_OK;
}

kwit_status kwit_race_get_skill(kwit_race *race, kwit_racer racer, float *skill) {
    kwit_status status = kwit_race_check(race, racer, __func__);
    if (status != KWIT_OK) {
        return status;
    }
    if (!skill) {
        return kwit_race_fail(race, KWIT_BAD_ARGUMENT, "%s: give somewhere to put the skill", __func__);
    }
    *skill = race->states[racer.slot].driver.skill;
    return KWIT_OK;
}
