/* A kart against its vehicle's figures, and against the road. */
#include "base/random.h"
#include "base/space.h"
#include "sim/pilot.h"
#include "sim/scene.h"

#include <stdlib.h>

#define FIELD_TRACK STRAIGHT(400)

static const float GRAVITY = 9.81f;

/* The turn that the path made in the last step, as an acceleration. */
static float sideways(kwit_v3 before, kwit_v3 after, float dt) {
    return fabsf(v3_cross(v3_unit(v3_add(before, after), before), v3_sub(after, before)).z) / dt;
}

static void check_random_drive(void **state, const kwit_vehicle *vehicle, uint64_t seed) {
    const kwit_track *track = scene_track(state, FIELD_TRACK "edge: open\n");
    sim_racer racer = {.vehicle = vehicle, .start = sim_start_on(track, 700, 0, 0)};
    sim_game *game = scene_game(state, track, &racer, 1);
    sim_kart *kart = &game->karts[0];
    float dt = game->desc.dt;
    float fastest = 0;
    float hardest = 0;
    for (uint64_t step = 0; step < 12000; step++) {
        uint64_t hold = step / (1 + seed * 20);
        kart->controls.steer = (kwit_draw(seed, 0, 0, hold) * 2.4f - 1.2f) * (float)(hold % 3 == 0);
        kart->controls.throttle = kwit_draw(seed, 0, 1, hold) * 3.0f;
        kart->controls.brake = kwit_draw(seed, 0, 2, hold) * 12.0f - 10.5f;
        kart->controls.reverse = kwit_draw(seed, 0, 3, step / 400) < 0.15f;
        kart->position = (kwit_vec3){700, 0, 0};
        kwit_v3 before = kart->velocity;
        kwit_v3 nose = kart->forward;
        float speed = v3_length(before);
        sim_step(game);

        float load = 1 + vehicle->downforce * speed * speed / GRAVITY;
        kwit_v3 force = v3_scale(v3_sub(kart->velocity, before), 1 / dt);
        float drag = vehicle->drag * speed * speed;
        kwit_v3 path = v3_unit(before, kart->forward);
        float along = fmaxf(fabsf(v3_dot(force, path)) - drag, 0) / sim_at_speed(&vehicle->braking, speed);
        float across = v3_cross(path, force).z / sim_at_speed(&vehicle->grip, speed);
        float used = sqrtf(along * along + across * across) / load;
        assert_between(used, 0, 1.02);
        assert_between(sim_speed(kart), 0, vehicle->top_speed * 1.001);
        assert_true((sim_speed(kart) - speed) / dt <=
                    sim_at_speed(&vehicle->acceleration, speed) * 1.01f + 0.01f);
        float turned = fabsf(v3_cross(nose, kart->forward).z);
        assert_true(turned <= speed * dt / sim_at_speed(&vehicle->turn_radius, speed) * 1.001f + 1e-6f);
        fastest = fmaxf(fastest, speed);
        hardest = fmaxf(hardest, used);
    }
    assert_between(fastest / vehicle->top_speed, 0.5, 1.001);
    assert_between(hardest, 0.99, 1.02);
}

static void random_controls_keep_within_the_vehicles_limits(void **state) {
    kwit_vehicle kart = kwit_vehicle_default();
    kwit_vehicle car = kart;
    car.top_speed = 50;
    car.braking = kwit_at_any_speed(10);
    car.grip = kwit_at_any_speed(13);
    car.acceleration = kwit_at_any_speed(7);
    car.drag = 0.0005f;
    car.downforce = 0.002f;
    for (uint64_t seed = 0; seed < 4; seed++) {
        check_random_drive(state, &kart, seed);
        check_random_drive(state, &car, seed);
    }
}

static void the_kart_reaches_top_speed_in_four_seconds_and_brakes_as_stated(void **state) {
    sim_game *game = scene_solo(state, STRAIGHT(10), 10, 0, 0);
    sim_kart *kart = &game->karts[0];
    kart->controls.throttle = 1;
    scene_step(game, 3.8);
    assert_between(sim_speed(kart), 23, 24.9);
    scene_step(game, 0.4);
    assert_near(sim_speed(kart), 25, 1e-3);
    double from = kart->position.x;
    kart->controls.throttle = 0;
    kart->controls.brake = 1;
    scene_step(game, 3);
    assert_near(kart->position.x - from, 25.0 * 25.0 / (2 * 16), 0.3);
    kart->controls = kwit_controls_default();
    kart->controls.throttle = 1;
    kart->controls.reverse = true;
    scene_step(game, 3);
    assert_near(kart->velocity.x, -7.5, 1e-3);
}

/* At full right lock, with the speed held from outside. */
static float radius_at(void **state, float speed, bool drift) {
    sim_game *game = scene_solo(state, FIELD_TRACK, 700, 0, speed);
    sim_kart *kart = &game->karts[0];
    kwit_v3 before = kart->velocity;
    kart->controls.steer = 1;
    kart->controls.drift = drift;
    for (int i = 0; i < 90; i++) {
        before = kart->velocity = v3_scale(kart->velocity, speed / sim_speed(kart));
        sim_step(game);
    }
    assert_true(v3_cross(before, kart->velocity).z < 0);
    return speed * speed / sideways(before, kart->velocity, game->desc.dt);
}

static void full_lock_turns_at_the_larger_of_the_turn_radius_and_what_grip_allows(void **state) {
    assert_near(radius_at(state, 5, false), (2.3 + 8.6) / 2, 0.05);
    assert_near(radius_at(state, 10, false), 8.6, 0.1);
    assert_between(radius_at(state, 20, false) / (20 * 20 / 16.0), 0.99, 1.05);
}

static void steering_past_the_grip_scrubs_speed_and_steering_within_it_does_not(void **state) {
    for (int hard = 0; hard < 2; hard++) {
        sim_game *game = scene_solo(state, FIELD_TRACK, 700, 0, 24);
        game->karts[0].controls.steer = hard ? 1.0f : 0.4f;
        scene_step(game, 1);
        assert_between(sim_speed(&game->karts[0]), hard ? 18 : 23.9, hard ? 21 : 24.001);
    }
}

static void a_turn_builds_up_over_the_steering_lag(void **state) {
    const kwit_track *track = scene_track(state, FIELD_TRACK);
    kwit_vehicle vehicle = kwit_vehicle_default();
    vehicle.steering_lag = 0.2f;
    sim_game *game = scene_game(
        state, track, &(sim_racer){.vehicle = &vehicle, .start = sim_start_on(track, 700, 0, 10)}, 1);
    sim_kart *kart = &game->karts[0];
    kart->controls.steer = 0.5f;
    scene_step(game, 0.2);
    kwit_v3 before = kart->velocity;
    sim_step(game);
    assert_near(sideways(before, kart->velocity, game->desc.dt) / (0.5 * 10 * 10 / 8.6), 0.63, 0.05);
}

static void a_drift_locks_its_direction_tightens_the_turn_and_boosts_by_tier(void **state) {
    kwit_drift drift = kwit_vehicle_default().drift;
    assert_near(radius_at(state, 20, true) / radius_at(state, 20, false), 1 / drift.grip, 0.03);
    for (int tier = 0; tier <= drift.tier_count; tier++) {
        sim_game *game = scene_solo(state, FIELD_TRACK, 700, 0, 20);
        sim_kart *kart = &game->karts[0];
        kart->controls.throttle = 1;
        kart->controls.drift = true;
        kart->controls.steer = -0.3f;
        sim_step(game);
        kart->controls.steer = 1;
        scene_step(game, tier > 0 ? drift.tiers[tier - 1].charge + 0.05 : 0.3);
        assert_int_equal(kart->drift, -1);
        assert_true(kart->velocity.y > 0);
        kart->controls.drift = false;
        sim_step(game);
        assert_int_equal(kart->drift, 0);
        assert_near(kart->boost, tier > 0 ? drift.tiers[tier - 1].duration : 0, 1e-6);
    }
}

static void slow_ground_halves_the_speed_unless_boosted(void **state) {
    sim_game *game = scene_solo(state, STRAIGHT(10) "run_off: 20\n", 10, 12, 25);
    sim_kart *kart = &game->karts[0];
    kart->controls.throttle = 1;
    scene_step(game, 3);
    assert_near(sim_speed(kart), 12.5, 0.01);
    assert_near(kart->result.off_track, 3, 0.02);
    sim_grant(game, 0, SIM_BOOST);
    kart->controls.use_slot = 0;
    scene_step(game, 1.9);
    assert_between(sim_speed(kart), 27, 32.5);
    scene_step(game, 2.5);
    assert_near(sim_speed(kart), 12.5, 0.01);
}

static void a_kart_coasts_downhill_as_energy_says_and_stands_still_on_a_bank(void **state) {
    sim_game *hill = scene_solo(
        state, "kartwit: 1\nclosed: false\nwidth: 10\npoints: [[0, 0, 20], [200, 0, 0]]\n", 10, 0, 0);
    double top = hill->karts[0].position.z;
    scene_step(hill, 10);
    assert_near(sim_speed(&hill->karts[0]), sqrt(2 * GRAVITY * (top - hill->karts[0].position.z)), 0.05);
    sim_game *bank = scene_solo(state,
                                "kartwit: 1\nclosed: false\nwidth: 10\n"
                                "points: [{at: [0, 0], bank: 30}, {at: [200, 0], bank: 30}]\n",
                                50, 0, 0);
    scene_step(bank, 5);
    assert_near(bank->karts[0].ground.location.offset, 0, 0.01);
}

static void a_wall_stops_the_kart_and_touches_within_half_a_second_are_one_contact(void **state) {
    const kwit_track *track = scene_track(state, STRAIGHT(10) "run_off: 0\n");
    sim_start start = sim_start_turned(sim_start_on(track, 50, 0, 20), 90);
    sim_game *game = scene_game(state, track, &(sim_racer){.start = start}, 1);
    sim_kart *kart = &game->karts[0];
    scene_step(game, 0.3);
    assert_near(kart->velocity.y, -6, 0.1);
    kart->controls.throttle = 1;
    scene_step(game, 6);
    assert_near(kart->position.y, 5 - 0.7, 0.02);
    int32_t contacts = kart->result.contacts;
    assert_in_range(contacts, 2, 3);
    scene_step(game, 3);
    assert_int_equal(kart->result.contacts, contacts);
    assert_near(kart->result.off_track, 0, 0);
}

static void an_obstacle_is_solid_at_any_speed(void **state) {
    sim_game *game = scene_solo(state, STRAIGHT(10), 50, 0, 25);
    sim_add_obstacle(game, (sim_obstacle){.at = {80, 0, 0}, .radius = 0.3f});
    game->karts[0].controls.throttle = 1;
    scene_step(game, 8);
    assert_near(game->karts[0].position.x, 80 - 0.3 - 0.7, 0.05);
    assert_true(game->karts[0].result.contacts >= 1);
}

static void a_kart_over_a_drop_falls_and_is_rescued_on_to_the_road(void **state) {
    const kwit_track *track = scene_track(state, STRAIGHT(10) "run_off: 0\nedge: drop\n");
    sim_start start = sim_start_turned(sim_start_on(track, 50, 0, 10), 90);
    sim_game *game = scene_game(state, track, &(sim_racer){.start = start}, 1);
    sim_kart *kart = &game->karts[0];
    scene_step(game, 1.0);
    assert_near(kart->position.z, -0.5 * GRAVITY * 0.5 * 0.5, 0.15);
    scene_step(game, 1.0);
    assert_int_equal(kart->result.falls, 1);
    assert_int_equal(kart->result.resets, 1);
    assert_false(kart->ground.off_road || kart->airborne);
}

static void a_gap_needs_the_speed_that_the_track_states(void **state) {
    const float speeds[] = {10, 13, 15.2f, 20, 25};
    for (size_t i = 0; i < KWIT_COUNT(speeds); i++) {
        sim_game *game = scene_solo(state, STRAIGHT(10) "sections: [{from: 1, to: 1.12, jump_speed: 15}]\n",
                                    90, 0, speeds[i]);
        scene_step(game, 4);
        assert_int_equal(game->karts[0].result.falls, speeds[i] < 15);
    }
}

/* A ring of 10 m radius in the vertical plane, entered from a straight. */
static const char *loop_track(char *text, size_t size, bool holds) {
    size_t used = kwit_format(text, size,
                              "kartwit: 1\nclosed: false\nwidth: 6\nholds: %s\npoints:\n"
                              "- [-60, 0, 0]\n- [-30, 0, 0]\n- [-8, 0, 0]\n",
                              holds ? "true" : "false");
    for (int i = 0; i <= 16; i++) {
        double angle = KWIT_PI * i / 8;
        used += kwit_format(text + used, size - used, "- {at: [%.3f, 0, %.3f], up: [%.3f, 0, %.3f]}\n",
                            10 * sin(angle) + 0.2 * i, 10 - 10 * cos(angle), -sin(angle), cos(angle));
    }
    kwit_format(text + used, size - used, "- [12, 0, 0]\n- [40, 0, 0]\n- [300, 0, 0]\n");
    return text;
}

/* Coasting round takes v^2 >= 5 g r, which is 22 m/s. */
static void a_vertical_loop_needs_speed_unless_it_holds_the_kart(void **state) {
    const struct {
        float speed;
        bool holds, passes;
    } cases[] = {{24.5f, false, true}, {19, false, false}, {8, true, true}};
    for (size_t i = 0; i < KWIT_COUNT(cases); i++) {
        char text[2048];
        sim_game *game =
            scene_solo(state, loop_track(text, sizeof text, cases[i].holds), 40, 0, cases[i].speed);
        const sim_kart *kart = &game->karts[0];
        bool flew = false;
        while (game->clock->time < 15 && kart->progress < 150 && !flew) {
            sim_step(game);
            flew = kart->airborne && kart->position.z > 5;
        }
        assert_int_equal(!flew, cases[i].passes);
        assert_int_equal(kart->progress >= 150, cases[i].passes);
    }
}

static void gates_keep_their_timetable(void **state) {
    sim_game *game = scene_solo(
        state, STRAIGHT(10) "gates: [{from: 1, to: 1.05, open: 5, shut: 5, phase: 5}]\n", 90, 0, 0);
    game->karts[0].controls.throttle = 0.5f;
    scene_step(game, 4.9);
    assert_between(game->karts[0].position.x, 95, 99.4);
    scene_step(game, 4);
    assert_between(game->karts[0].position.x, 106, 200);
    for (int open = 0; open < 2; open++) {
        sim_game *bridge =
            scene_solo(state, STRAIGHT(10) "gates: [{from: 1, to: 1.2, kind: platform}]\n", 90, 0, 15);
        sim_set_gate(bridge, 0, open);
        scene_step(bridge, 3);
        assert_int_equal(bridge->karts[0].result.falls, !open);
    }
}

static void karts_collide_keeping_their_momentum_and_part_even_from_one_spot(void **state) {
    const kwit_track *track = scene_track(state, STRAIGHT(10));
    sim_racer racers[] = {{.start = sim_start_on(track, 50, 0, 20)},
                          {.start = sim_start_on(track, 55, 0, 10)},
                          {.start = sim_start_on(track, 300, 0, 0)},
                          {.start = sim_start_on(track, 300, 0, 0)}};
    sim_game *game = scene_game(state, track, racers, 4);
    scene_step(game, 1);
    assert_near(game->karts[0].velocity.x, 15 - 0.3 * 5, 0.01);
    assert_near(game->karts[1].velocity.x, 15 + 0.3 * 5, 0.01);
    assert_int_equal(game->karts[0].result.contacts, 1);
    assert_int_equal(game->karts[1].result.contacts, 1);
    assert_near(fabs(game->karts[2].position.y - game->karts[3].position.y), 0.8, 0.01);
}

static void the_slipstream_works_only_behind_another_kart(void **state) {
    const kwit_track *track = scene_track(state, STRAIGHT(10));
    sim_racer racers[] = {{.start = sim_start_on(track, 60, 0, 25)},
                          {.start = sim_start_on(track, 50, 0, 25)},
                          {.start = sim_start_on(track, 50, 3, 25)}};
    sim_game *game = scene_game(state, track, racers, 3);
    for (int i = 0; i < 3; i++) {
        game->karts[i].controls.throttle = 1;
    }
    scene_step(game, 2);
    assert_near(sim_speed(&game->karts[0]), 25, 0.01);
    assert_near(sim_speed(&game->karts[1]), 25 * 1.06, 0.01);
    assert_near(sim_speed(&game->karts[2]), 25, 0.01);
}

/* The scripted pilot's flying lap, over the line's own time. `metres` is the size of the model. */
static double piloted_lap(kwit_axes axes, double metres, double far_out, float dt, double *line_time) {
    static const double PLAN[][3] = {{0, 0, 0},   {90, 0, 1},   {130, 30, 3}, {100, 70, 4}, {50, 50, 2},
                                     {10, 90, 0}, {-60, 80, 0}, {-90, 30, 0}, {-60, 0, 0}};
    kwit_host host = kwit_host_default();
    host.axes = axes;
    double scale = metres * kwit_space_of(&host).units_per_metre;
    kwit_vec3 points[KWIT_COUNT(PLAN)];
    float widths[KWIT_COUNT(PLAN)];
    for (size_t i = 0; i < KWIT_COUNT(PLAN); i++) {
        points[i] = kwit_axes_out(
            axes, (kwit_vec3){PLAN[i][0] * scale + far_out, PLAN[i][1] * scale, PLAN[i][2] * scale});
        widths[i] = (float)(10 * scale);
    }
    kwit_vehicle kart = kwit_vehicle_default();
    kart = sim_vehicle_scaled(&kart, (float)scale);
    kwit_line_desc plan = kwit_line_desc_default();
    plan.vehicle = &kart;
    kwit_track *track = kwit_track_create_loop(points, widths, KWIT_COUNT(PLAN), &host, NULL);
    kwit_line *line = kwit_line_create(track, &plan, &host, NULL);
    sim_racer racer = {.vehicle = &kart, .line = line};
    sim_desc desc = sim_desc_default(track, &racer, 1);
    desc.host = host;
    desc.dt = dt;
    desc.race.laps = 2;
    sim_game *game = sim_create(&desc, NULL);
    assert_non_null(game);
    do {
        pilot_drive(game, 0, line, 0.985f);
    } while (sim_step(game));
    sim_result result = game->karts[0].result;
    *line_time = kwit_line_lap_time(line, KWIT_LANE_RACING);
    sim_destroy(game);
    kwit_line_destroy(line);
    kwit_track_destroy(track);
    assert_true(result.finished);
    assert_int_equal(result.contacts, 0);
    assert_near(result.off_track, 0, 0);
    return result.last_lap;
}

static void a_plain_pilot_comes_within_three_per_cent_of_the_point_mass(void **state) {
    (void)state;
    double ideal;
    double lap = piloted_lap(KWIT_AXES_Z_UP, 1, 0, 1 / 60.0f, &ideal);
    assert_between(lap / ideal, 1.0, 1.03);
}

static void the_lap_is_the_same_in_any_axes_at_any_scale_and_step(void **state) {
    (void)state;
    double ideal;
    double lap = piloted_lap(KWIT_AXES_Z_UP, 1, 0, 1 / 60.0f, &ideal);
    for (kwit_axes axes = KWIT_AXES_GODOT; axes <= KWIT_AXES_2D_SCREEN; axes++) {
        assert_near(piloted_lap(axes, 1, 0, 1 / 60.0f, &ideal) / lap, 1, 0.002);
    }
    assert_near(piloted_lap(KWIT_AXES_Z_UP, 0.1, 0, 1 / 60.0f, &ideal) / lap, 1, 0.005);
    assert_near(piloted_lap(KWIT_AXES_Z_UP, 1, 20000, 1 / 60.0f, &ideal) / lap, 1, 0.002);
    assert_near(piloted_lap(KWIT_AXES_Z_UP, 1, 0, 1 / 30.0f, &ideal) / lap, 1, 0.01);
    assert_near(piloted_lap(KWIT_AXES_Z_UP, 1, 0, 1 / 240.0f, &ideal) / lap, 1, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(random_controls_keep_within_the_vehicles_limits),
        SCENE_TEST(the_kart_reaches_top_speed_in_four_seconds_and_brakes_as_stated),
        SCENE_TEST(full_lock_turns_at_the_larger_of_the_turn_radius_and_what_grip_allows),
        SCENE_TEST(steering_past_the_grip_scrubs_speed_and_steering_within_it_does_not),
        SCENE_TEST(a_turn_builds_up_over_the_steering_lag),
        SCENE_TEST(a_drift_locks_its_direction_tightens_the_turn_and_boosts_by_tier),
        SCENE_TEST(slow_ground_halves_the_speed_unless_boosted),
        SCENE_TEST(a_kart_coasts_downhill_as_energy_says_and_stands_still_on_a_bank),
        SCENE_TEST(a_wall_stops_the_kart_and_touches_within_half_a_second_are_one_contact),
        SCENE_TEST(an_obstacle_is_solid_at_any_speed),
        SCENE_TEST(a_kart_over_a_drop_falls_and_is_rescued_on_to_the_road),
        SCENE_TEST(a_gap_needs_the_speed_that_the_track_states),
        SCENE_TEST(a_vertical_loop_needs_speed_unless_it_holds_the_kart),
        SCENE_TEST(gates_keep_their_timetable),
        SCENE_TEST(karts_collide_keeping_their_momentum_and_part_even_from_one_spot),
        SCENE_TEST(the_slipstream_works_only_behind_another_kart),
        SCENE_TEST(a_plain_pilot_comes_within_three_per_cent_of_the_point_mass),
        SCENE_TEST(the_lap_is_the_same_in_any_axes_at_any_scale_and_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
