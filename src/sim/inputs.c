/* Feeds the game's own inputs with the values that the race gives them over time. */
#include "sim/parts.h"

#include <kartwit/custom.h>

#include <string.h>

bool sim_is_rival_input(const char *name) {
    return strncmp(name, "rival.", strlen("rival.")) == 0;
}

static bool has_input(const sim_game *game, int32_t index, const char *name) {
    return game->behaviours[index] &&
           kwit_behaviour_find(game->behaviours[index], KWIT_PART_INPUT, name) >= 0;
}

/* The first kart whose behaviour has the input, or -1. */
static int32_t first_reader(const sim_game *game, const char *name) {
    for (int32_t i = 0; i < game->kart_count; i++) {
        if (has_input(game, i, name)) {
            return i;
        }
    }
    return -1;
}

/* A word's value is the one that the behaviour of the kart `reader` gives it. */
static float value_now(const sim_game *game, const sim_input *input, int32_t number, int32_t reader) {
    float time = (float)game->clock->time;
    const sim_input_point *point = input->points;
    const sim_input_point *last = input->points + input->point_count - 1;
    while (point < last && point[1].time <= time) {
        point++;
    }
    float category = kwit_race_category(game->race, game->karts[reader].racer, number, point->word);
    if (!isnan(category)) {
        return category;
    }
    if (point == last || !point->is_number || !point[1].is_number || time <= point->time) {
        return point->value;
    }
    return kwit_lerpf(point->value, point[1].value, kwit_rampf(time, point->time, point[1].time));
}

/* To the karts from `first` up to `end`. */
static void tell_input(sim_game *game, const sim_input *input, int32_t first, int32_t end) {
    int32_t number = kwit_race_input(game->race, input->name);
    bool shown = sim_is_rival_input(input->name);
    int32_t onlooker = shown ? first_reader(game, input->name) : -1;
    for (int32_t i = first; i < end; i++) {
        int32_t reader = !shown && has_input(game, i, input->name) ? i : onlooker;
        if (reader < 0) {
            continue;
        }
        kwit_status status = kwit_race_set_input(game->race, game->karts[i].racer, number,
                                                 value_now(game, input, number, reader));
        /* One behaviour may declare a name that another reads as a built-in input. */
        sim_check(game, status == KWIT_NOT_FOUND ? KWIT_OK : status);
    }
}

void sim_tell_inputs(sim_game *game) {
    for (int32_t k = 0; k < game->desc.inputs.count; k++) {
        tell_input(game, &game->desc.inputs.list[k], 0, game->kart_count);
    }
    for (int32_t i = 0; game->inputs && i < game->kart_count; i++) {
        for (int32_t k = 0; k < game->inputs[i].count; k++) {
            tell_input(game, &game->inputs[i].list[k], i, i + 1);
        }
    }
}
