/* A healthy racer gets no finding, at any moment of its race. */
#include "health/findings.h"
#include "sim/assets.h"
#include "sim/sim.h"

enum {
    FIELD = 8,
    STEPS_A_LOOK = 30
};

static void assert_healthy(kwit_race *race, kwit_racer racer, const char *where, double time) {
    kwit_finding finding;
    if (find(race, racer, NULL, &finding))
        fail_msg("%s at %.1f s: %s", where, time, finding.text);
}

static void check_host(const host_setup *setup) {
    host_game *game = host_open(setup);
    while (host_step(game)) {
        for (int i = 0; i < setup->cars && game->world.frame % STEPS_A_LOOK == 0; i++)
            assert_healthy(game->race, game->racers[i], host_kind_name(setup->rules.vehicle.kind),
                           game->world.time);
    }
    assert_true(host_world_finished(&game->world));
    host_close(game);
}

static void vehicles_told_only_their_size_and_top_speed_are_healthy_alone_and_in_traffic(void **state) {
    (void)state;
    for (int i = 0; i < 2 * HOST_KINDS; i++) {
        host_setup setup = host_setup_of((host_kind)(i / 2));
        setup.cars = i % 2 ? FIELD : 1;
        setup.laps = 3;
        setup.loop = 1 + (uint32_t)i;
        setup.tells_touching = i % 3 != 0;
        check_host(&setup);
    }
}

static void a_toy_car_in_other_units_and_axes_is_healthy(void **state) {
    (void)state;
    host_setup setup = host_setup_of(HOST_CAR);
    setup.scale = 0.1;
    setup.metres_per_unit = 0.01;
    setup.axes = KWIT_AXES_UNITY;
    setup.rules.frame_rate = 30;
    setup.laps = 3;
    check_host(&setup);
}

/* With items, shortcuts, jumps, gates and posts, and a mixture of paces and tempers. */
static void the_shipped_behaviours_are_healthy_on_the_shipped_tracks(void **state) {
    (void)state;
    static const char *const BEHAVIOURS[] = {"racer.yaml", "easy.yaml", "bully.yaml", "daredevil.yaml"};
    sim_assets assets = sim_assets_make(NULL, NULL);
    for (const kwit_builtin *file = sim_shipped_tracks; file->name; file++) {
        const kwit_track *track = sim_load_track_text(&assets, file, false);
        sim_racer racers[FIELD];
        for (int i = 0; i < FIELD; i++)
            racers[i] =
                (sim_racer){.behaviour = sim_load_shipped(&assets, BEHAVIOURS[i % 4]), .calibrate = i >= 4};
        sim_obstacle post = {sim_start_on(track, 200, 0, 0).at, 1.5f, false};
        sim_desc desc = sim_desc_default(track, racers, FIELD);
        desc.obstacles = &post;
        desc.obstacle_count = 1;
        sim_game *game = sim_create(&desc, NULL);
        while (sim_step(game)) {
            for (int i = 0; i < FIELD && game->clock->steps % STEPS_A_LOOK == 0; i++)
                assert_healthy(game->race, game->karts[i].racer, file->name, game->clock->time);
        }
        assert_int_equal(game->clock->finished, FIELD);
        sim_destroy(game);
    }
    sim_assets_free(&assets);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vehicles_told_only_their_size_and_top_speed_are_healthy_alone_and_in_traffic),
        cmocka_unit_test(a_toy_car_in_other_units_and_axes_is_healthy),
        cmocka_unit_test(the_shipped_behaviours_are_healthy_on_the_shipped_tracks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
