/* Vehicles that slide, and the figures that any vehicle may have beside them, against arithmetic. */
#include "base/random.h"
#include "sim/scene.h"

#include <stdio.h>

#define FIELD STRAIGHT(1000) "edge: open\n"

static const char *const SLIDERS[] = {"sphere_kart", "kinematic_kart", "hover", "boat"};

static kwit_vehicle preset(const char *name) {
    char text[64];
    int length = snprintf(text, sizeof text, "kartwit: 1\npreset: %s\n", name);
    kwit_vehicle vehicle = kwit_vehicle_default();
    assert_int_equal(kwit_vehicle_parse(&vehicle, "vehicle.yaml", text, (size_t)length, NULL, NULL), KWIT_OK);
    return vehicle;
}

static sim_game *on_field(void **state, const kwit_vehicle *vehicle, float speed) {
    const kwit_track *track = scene_track(state, FIELD);
    sim_racer racer = {.vehicle = vehicle, .start = sim_start_on(track, 500, 0, speed)};
    return scene_game(state, track, &racer, 1);
}

/* Radians by which the nose points left of the course. */
static double slip_of(const sim_kart *kart) {
    return atan2f(v3_cross(kart->velocity, kart->forward).z, v3_dot(kart->velocity, kart->forward));
}

/* Radians/s to the left in one more step. */
static double turn_of(sim_game *game) {
    kwit_v3 before = game->karts[0].forward;
    sim_step(game);
    return asinf(v3_cross(before, game->karts[0].forward).z) / game->desc.dt;
}

static void only_vehicles_that_say_so_slide(void **state) {
    (void)state;
    for (size_t i = 0; i < KWIT_COUNT(SLIDERS); i++) {
        kwit_vehicle vehicle = preset(SLIDERS[i]);
        assert_true(sim_slides(&vehicle));
    }
    kwit_vehicle kart = kwit_vehicle_default(), bike = preset("bike");
    kart.input_delay = kart.damping = 0.1f;
    assert_false(sim_slides(&kart) || sim_slides(&bike));
}

static void each_reaches_its_top_speed_and_brakes_to_rest(void **state) {
    for (size_t i = 0; i < KWIT_COUNT(SLIDERS); i++) {
        kwit_vehicle vehicle = preset(SLIDERS[i]);
        sim_game *game = on_field(state, &vehicle, 0);
        sim_kart *kart = &game->karts[0];
        kart->controls.throttle = 1;
        scene_step(game, 14);
        assert_near(sim_speed(kart) / vehicle.top_speed, 1, 0.01);
        kart->controls.throttle = 0;
        kart->controls.brake = 1;
        scene_step(game, vehicle.top_speed / vehicle.braking.value[0] + 0.5);
        assert_near(sim_speed(kart), 0, 1e-3);
    }
}

/* A ball that is damped at the rate k, and pushed along a nose that turns at w, trails the nose by atan(w /
 * k) and keeps the cosine of that of its top speed. */
static void a_sphere_kart_circles_at_the_slip_and_speed_that_its_damping_gives(void **state) {
    kwit_vehicle sphere = preset("sphere_kart");
    sim_game *game = on_field(state, &sphere, 0);
    sim_kart *kart = &game->karts[0];
    kart->controls.throttle = 1;
    kart->controls.steer = -0.5f;
    scene_step(game, 12);
    double rate = 0.5 * sphere.turn_rate.value[0], slip = atan(rate / sphere.damping);
    assert_near(turn_of(game), rate, 0.01);
    assert_near(slip_of(kart), slip, 0.03);
    assert_near(sim_speed(kart) / sphere.top_speed, cos(slip), 0.02);
}

static void a_slide_dies_away_in_the_slip_lag(void **state) {
    kwit_vehicle hover = preset("hover");
    sim_game *game = on_field(state, &hover, 20);
    game->karts[0].velocity.y = 5;
    scene_step(game, hover.slip_lag.value[0]);
    assert_near(game->karts[0].velocity.y / 5, exp(-1), 0.02);
}

static void a_hover_craft_turns_on_the_spot_and_a_kinematic_kart_does_not(void **state) {
    kwit_vehicle vehicles[] = {preset("hover"), preset("kinematic_kart")};
    for (size_t i = 0; i < KWIT_COUNT(vehicles); i++) {
        sim_game *game = on_field(state, &vehicles[i], 0);
        game->karts[0].controls.steer = 1;
        scene_step(game, 3);
        assert_near(turn_of(game), i == 0 ? -1.8 : 0, 0.01);
        assert_near(sim_speed(&game->karts[0]), 0, 1e-6);
    }
}

static void a_shut_throttle_takes_its_share_of_the_turn(void **state) {
    kwit_vehicle jet = preset("hover");
    jet.throttle_steering = 0.75f;
    sim_game *game = on_field(state, &jet, 0);
    game->karts[0].controls.steer = -1;
    scene_step(game, 3);
    assert_near(turn_of(game), 0.25 * jet.turn_rate.value[0], 0.01);
}

static void wheels_hold_a_slide_at_full_lock_without_spinning(void **state) {
    kwit_vehicle rally = preset("car");
    rally.slip_lag = kwit_at_any_speed(0.4f);
    sim_game *game = on_field(state, &rally, 30);
    sim_kart *kart = &game->karts[0];
    kart->controls.steer = -1;
    kart->controls.throttle = 0.5f;
    double widest = 0;
    for (int step = 0; step < 600; step++) {
        kwit_v3 before = kart->velocity;
        sim_step(game);
        widest = fmax(widest, slip_of(kart));
        float drag = rally.drag * v3_dot(before, before);
        assert_between(v3_length(v3_sub(kart->velocity, before)) / game->desc.dt, 0, 10.1 + drag);
    }
    assert_between(widest, 0.2, 0.9);
}

static void a_handbrake_swings_a_cars_tail_out_and_does_nothing_for_a_hover_craft(void **state) {
    kwit_vehicle vehicles[] = {preset("car"), preset("car"), preset("hover")};
    vehicles[1].slip_lag = kwit_at_any_speed(0.1f);
    for (size_t i = 0; i < KWIT_COUNT(vehicles); i++) {
        double slips[2];
        for (int pulled = 0; pulled < 2; pulled++) {
            sim_game *game = on_field(state, &vehicles[i], 18);
            game->karts[0].controls.steer = -1;
            game->karts[0].controls.handbrake = pulled;
            scene_step(game, 0.8);
            slips[pulled] = slip_of(&game->karts[0]);
        }
        if (vehicles[i].thrust > 0) {
            assert_near(slips[1], slips[0], 0);
        } else {
            assert_between(slips[0], 0, 0.25);
            assert_between(slips[1], 0.5, 0.9);
        }
    }
}

static void controls_act_after_the_delay_on_tyres_and_hulls_alike(void **state) {
    kwit_vehicle vehicles[] = {preset("kart"), preset("boat")};
    for (size_t i = 0; i < KWIT_COUNT(vehicles); i++) {
        sim_game *prompt = on_field(state, &vehicles[i], 0);
        vehicles[i].input_delay = 0.1f;
        sim_game *late = on_field(state, &vehicles[i], 0);
        prompt->karts[0].controls.throttle = late->karts[0].controls.throttle = 1;
        prompt->karts[0].controls.steer = late->karts[0].controls.steer = 0.4f;
        scene_step(prompt, 2);
        scene_step(late, 2.1);
        assert_true(sim_speed(&prompt->karts[0]) > 5);
        assert_memory_equal(&prompt->karts[0].position, &late->karts[0].position, sizeof(kwit_vec3));
    }
}

static void damping_slows_a_kart_on_tyres(void **state) {
    kwit_vehicle kart = kwit_vehicle_default();
    kart.damping = 0.5f;
    sim_game *game = on_field(state, &kart, 20);
    scene_step(game, 2);
    assert_near(sim_speed(&game->karts[0]), 20 * exp(-1), 0.1);
}

static void a_model_of_a_boat_takes_the_same_path_in_small(void **state) {
    kwit_vehicle boat = preset("boat"), model = sim_vehicle_scaled(&boat, 0.1f);
    sim_game *games[] = {on_field(state, &boat, 0), on_field(state, &model, 0)};
    for (int i = 0; i < 2; i++) {
        games[i]->karts[0].controls.throttle = 1;
        games[i]->karts[0].controls.steer = -0.3f;
        scene_step(games[i], 6);
    }
    assert_true(games[0]->karts[0].position.y > 20);
    assert_near(games[1]->karts[0].position.y / games[0]->karts[0].position.y, 0.1, 1e-3);
}

static void random_controls_never_pass_the_top_speed_or_the_turn_rate(void **state) {
    for (uint64_t i = 0; i < KWIT_COUNT(SLIDERS); i++) {
        kwit_vehicle vehicle = preset(SLIDERS[i]);
        sim_game *game = on_field(state, &vehicle, 0);
        sim_kart *kart = &game->karts[0];
        for (uint64_t step = 0; step < 6000; step++) {
            kart->controls.steer = kwit_draw(i, 0, 0, step / 40) * 2.4f - 1.2f;
            kart->controls.throttle = kwit_draw(i, 0, 1, step / 25) * 3.0f;
            kart->controls.brake = kwit_draw(i, 0, 2, step / 30) * 8.0f - 7.0f;
            kart->controls.reverse = kwit_draw(i, 0, 3, step / 300) < 0.2f;
            kart->position = (kwit_vec3){500, 0, 0};
            assert_between(turn_of(game), -2.001, 2.001);
            assert_between(sim_speed(kart), 0, 1.002 * vehicle.top_speed);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(only_vehicles_that_say_so_slide),
        SCENE_TEST(each_reaches_its_top_speed_and_brakes_to_rest),
        SCENE_TEST(a_sphere_kart_circles_at_the_slip_and_speed_that_its_damping_gives),
        SCENE_TEST(a_slide_dies_away_in_the_slip_lag),
        SCENE_TEST(a_hover_craft_turns_on_the_spot_and_a_kinematic_kart_does_not),
        SCENE_TEST(a_shut_throttle_takes_its_share_of_the_turn),
        SCENE_TEST(wheels_hold_a_slide_at_full_lock_without_spinning),
        SCENE_TEST(a_handbrake_swings_a_cars_tail_out_and_does_nothing_for_a_hover_craft),
        SCENE_TEST(controls_act_after_the_delay_on_tyres_and_hulls_alike),
        SCENE_TEST(damping_slows_a_kart_on_tyres),
        SCENE_TEST(a_model_of_a_boat_takes_the_same_path_in_small),
        SCENE_TEST(random_controls_never_pass_the_top_speed_or_the_turn_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
