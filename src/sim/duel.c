#include "sim/duel.h"

#include "base/loader.h"

static void count_race(const sim_game *game, int32_t swap, sim_tally *tally) {
    for (int32_t i = 0; i < game->kart_count; i++) {
        const sim_result *result = &game->karts[i].result;
        sim_side_tally *side = &tally->sides[(i + swap) % 2];
        int32_t place = sim_place(game, i);
        side->places += place;
        side->wins += place == 1;
        side->finishers += result->finished;
        side->seconds += result->finished ? result->time : 0.0;
        side->contacts += result->contacts;
        side->resets += result->resets;
        side->switches += result->switches;
    }
}

static bool race_once(const sim_desc *desc, int32_t swap, sim_tally *tally, kwit_error *error) {
    sim_game *game = sim_create(desc, error);
    if (!game) {
        return false;
    }
    sim_run(game);
    count_race(game, swap, tally);
    tally->motion += game->clock->hash;
    bool sound = game->clock->status == KWIT_OK;
    if (!sound && error) {
        *error = *kwit_race_error(game->race);
    }
    sim_destroy(game);
    return sound;
}

bool sim_duel(const sim_desc *desc, const kwit_behaviour *const sides[2], sim_tally *tally,
              kwit_error *error) {
    sim_racer *racers = kwit_allocate(&desc->host, (size_t)desc->racer_count, sizeof *racers);
    if (!racers) {
        kwit_error_set(error, KWIT_OUT_OF_MEMORY, "out of memory");
        return false;
    }
    sim_desc race = *desc;
    race.racers = racers;
    race.count_actions = false;
    sim_tally pair = {.pairs = 1, .entries = desc->racer_count};
    bool sound = true;
    for (int32_t swap = 0; swap < 2 && sound; swap++) {
        for (int32_t i = 0; i < desc->racer_count; i++) {
            racers[i] = desc->racers[i];
            racers[i].behaviour = sides[(i + swap) % 2];
            racers[i].param_count = 0;
        }
        sound = race_once(&race, swap, &pair, error);
    }
    kwit_release(&desc->host, racers);
    pair.lead = (pair.sides[1].places - pair.sides[0].places) / pair.entries;
    pair.lead_square = pair.lead * pair.lead;
    sim_tally_add(tally, &pair);
    return sound;
}

void sim_tally_add(sim_tally *sum, const sim_tally *more) {
    sum->pairs += more->pairs;
    sum->entries += more->entries;
    sum->motion += more->motion;
    sum->lead += more->lead;
    sum->lead_square += more->lead_square;
    for (int i = 0; i < 2; i++) {
        sim_side_tally *side = &sum->sides[i];
        side->places += more->sides[i].places;
        side->wins += more->sides[i].wins;
        side->finishers += more->sides[i].finishers;
        side->seconds += more->sides[i].seconds;
        side->contacts += more->sides[i].contacts;
        side->resets += more->sides[i].resets;
        side->switches += more->sides[i].switches;
    }
}

double sim_tally_lead(const sim_tally *tally) {
    return tally->lead / tally->pairs;
}

/* Tabled for few degrees of freedom, and Fisher's expansion beyond. */
double sim_student(double freedom) {
    static const double FEW[] = {12.706, 4.303, 3.182, 2.776, 2.571};
    if (freedom <= 5) {
        return FEW[(int)freedom - 1];
    }
    return 1.95996 + (2.37227 + (2.8225 + 2.5558 / freedom) / freedom) / freedom;
}

double sim_tally_margin(const sim_tally *tally) {
    if (tally->pairs < 2) {
        return NAN;
    }
    double variance = (tally->lead_square - tally->lead * sim_tally_lead(tally)) / (tally->pairs - 1);
    return variance > 0 ? sim_student(tally->pairs - 1) * sqrt(variance / tally->pairs) : 0.0;
}
