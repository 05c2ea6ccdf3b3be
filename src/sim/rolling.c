/* A rolling start: the field drives off from a grid that is set back from the line, and the green light
 * comes at the end of the countdown. */
#include "sim/parts.h"

#include <kartwit/start.h>

static float pace_speed(const sim_game *game) {
    float slowest = INFINITY;
    for (int32_t i = 0; i < game->kart_count; i++) {
        slowest = kwit_minf(slowest, game->karts[i].vehicle.top_speed);
    }
    return kwit_minf(PACE_SHARE * slowest, MOST_SETBACK * (float)game->track.length / ROLLING_SECONDS);
}

/* The first kart's vehicle, made as long and as wide as any. */
static kwit_vehicle largest_vehicle(const sim_game *game) {
    kwit_vehicle largest = game->karts[0].vehicle;
    for (int32_t i = 1; i < game->kart_count; i++) {
        largest.length = kwit_maxf(largest.length, game->karts[i].vehicle.length);
        largest.width = kwit_maxf(largest.width, game->karts[i].vehicle.width);
    }
    return largest;
}

kwit_status sim_line_up_to_roll(sim_game *game, const sim_racer *racers, kwit_error *error) {
    kwit_vehicle largest = largest_vehicle(game);
    float pace = pace_speed(game);
    kwit_grid_desc grid = kwit_grid_desc_default();
    grid.count = game->kart_count;
    grid.vehicle = &largest;
    float lost_from_rest = pace * pace / (2.0f * sim_at_speed(&game->karts[0].vehicle.acceleration, 0.0f));
    grid.setback = kwit_maxf(pace * ROLLING_SECONDS - lost_from_rest, 0.0f);
    for (int32_t i = 0; i < game->kart_count; i++) {
        kwit_grid_slot slot = kwit_grid_slot_default();
        kwit_status status = kwit_track_get_grid_slot(game->desc.track, &grid, i, &slot, error);
        if (status != KWIT_OK) {
            return status;
        }
        sim_kart *kart = &game->karts[i];
        if (!racers[i].start.given) {
            sim_put(game, i,
                    (sim_start){.given = true,
                                .at = sim_point_in(game, slot.position),
                                .forward = sim_vector_in(game, slot.forward)});
            kart->record = kart->progress;
            kart->safe = kart->ground.location;
        }
    }
    sim_sort_karts(game);
    /* A formation lap is never driven. It keeps the library from giving the green light before the game does.
     */
    sim_check(game, kwit_race_begin_rolling_start(game->race, pace, game->track.closed ? 1 : 0));
    return KWIT_OK;
}
