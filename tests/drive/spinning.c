/* A vehicle that can turn on the spot gets out of trouble that way. */
#include "hosts/game.h"
#include "support/check.h"

#include <kartwit/kartwit.h>

typedef struct outcome {
    double seconds;  /* until it is ten lengths down the road; infinite if that takes over 20 */
    double reversed; /* s in reverse gear */
    int warps;
} outcome;

static void tell_turn_rate(void *rate, kwit_vehicle *vehicle) {
    vehicle->turn_rate = kwit_at_any_speed((float)*(double *)rate);
}

/* From rest at `turned` degrees to the road, `across` of the way to the left wall. */
static outcome recover(host_kind kind, bool told, double turned, double across, double obstacle_lengths) {
    host_setup setup = host_setup_of(kind);
    setup.calibrate = false;
    setup.hooks =
        (host_hooks){.user = &setup.rules.vehicle.turn_rate, .vehicle = told ? tell_turn_rate : NULL};
    host_game *game = host_open(&setup);
    const host_point *start = &game->world.loop.points[5];
    double length = setup.rules.vehicle.length;
    double offset = across * (start->left_wall - 0.6 * length);
    double x = start->x - start->forward_y * offset, y = start->y + start->forward_x * offset;
    host_world_place(&game->world, 0, x, y,
                     atan2(start->forward_y, start->forward_x) + turned * HOST_PI / 180);
    if (obstacle_lengths > 0.0) {
        kwit_hazard_desc rock = kwit_hazard_desc_default();
        double ahead = obstacle_lengths * length;
        rock.position = host_to_game(&setup, x + ahead * start->forward_x, y + ahead * start->forward_y);
        rock.radius = (float)(0.5 * length);
        kwit_hazard handle;
        assert_int_equal(kwit_race_add_hazard(game->race, &rock, &handle), KWIT_OK);
    }
    const host_car *car = &game->world.cars[0];
    double goal = car->place.distance + 10.0 * length;
    outcome result = {.seconds = INFINITY};
    while (game->world.time < 20.0 && result.seconds == INFINITY && host_step(game)) {
        bool reversing = game->controls[0].reverse && game->controls[0].throttle > 0.0f;
        result.reversed += reversing / setup.rules.frame_rate;
        result.seconds = car->place.distance > goal ? game->world.time : INFINITY;
    }
    result.warps = car->tally.warps;
    host_close(game);
    return result;
}

static void turned_round_or_facing_a_wall_it_needs_no_three_point_turn(void **state) {
    (void)state;
    static const host_kind kinds[] = {HOST_TANK, HOST_HOVER};
    static const double starts[][2] = {{180, 0}, {135, 1}, {90, 1}, {-150, -1}};
    for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++) {
        double spinning = 0.0, shunting = 0.0;
        for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
            outcome told = recover(kinds[k], true, starts[i][0], starts[i][1], 0.0);
            assert_between(told.seconds, 1.0, 10.0);
            /* It may back off a wall that its corners would hit. */
            assert_between(told.reversed, 0.0, starts[i][1] == 0.0 ? 0.0 : 1.0);
            assert_int_equal(told.warps, 0);
            spinning += told.seconds;
            shunting += fmin(recover(kinds[k], false, starts[i][0], starts[i][1], 0.0).seconds, 20.0);
        }
        assert_true(spinning < shunting);
    }
}

/* This game's sphere kart turns only while it rolls. */
static void one_that_cannot_after_all_still_gets_out(void **state) {
    (void)state;
    for (int degrees = 90; degrees <= 180; degrees += 45) {
        outcome told = recover(HOST_SPHERE, true, degrees, 1.0, 0.0);
        assert_between(told.seconds, 1.0, 10.0);
        assert_int_equal(told.warps, 0);
    }
}

static void obstacle_at_its_nose_is_got_round(void **state) {
    (void)state;
    outcome told = recover(HOST_TANK, true, 0.0, 0.0, 1.3);
    assert_between(told.seconds, 1.0, 12.0);
    assert_int_equal(told.warps, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(turned_round_or_facing_a_wall_it_needs_no_three_point_turn),
        cmocka_unit_test(one_that_cannot_after_all_still_gets_out),
        cmocka_unit_test(obstacle_at_its_nose_is_got_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
